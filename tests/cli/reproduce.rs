//! A report's command fails as the run did.

use crate::shell::Shell;

#[test]
fn the_command_works_whatever_the_arguments() {
    let shell = Shell::with_solver();
    let ran = shell.run(r#"pots test -- ./solver one-way '2 3 3' "it's" '$(x);'"#).expect(1, &[]);
    assert_eq!(shell.run(ran.reproduce()).output(), "4\nFILL(1)\nPOUR(1,2)\nFILL(1)\nPOUR(1,2)\n");

    let script = r#"pots test --suite sample -- echo "$(printf '%%\033[2J\n\047')""#;
    let ran = shell.run(script).expect(1, &[]).without(&["\x1b"]);
    assert_eq!(shell.run(ran.reproduce()).output(), "%\x1b[2J\n'\n");
}

#[test]
fn a_solver_that_maps_its_stdin_gets_the_input_that_it_failed_on() {
    let shell = Shell::with_solver();
    shell.run(r#"cc -o map "$ROOT/tests/cli/map.c""#).output();
    shell.write("s", r#"./map | tee "$TMPDIR/given" | ./solver "$@""#);
    for (flags, bug, given) in [
        ("--suite sample", "exit '*'", "3 5 4\n"),
        ("--suite sample --problem pour1", "pour1 '*' exit '5 2 3'", "1\n5\n2\n3\n"),
        ("--suite all --max-capacity 3 --batch", "exit '#3'", "1 2 1\n1 2 2\n1 3 1\n"),
    ] {
        let before = shell.run("ls -A").output();
        let ran = shell.run(&format!("pots test {flags} sh s {bug}")).expect(1, &[]);
        shell.run(ran.reproduce()).expect(7, &["luck"]);
        assert_eq!(shell.run(r#"cat "$TMPDIR/given""#).output(), given);
        assert_eq!(shell.run("ls -A").output(), before);
    }
}

#[test]
fn inputs_do_not_pile_up() {
    let shell = Shell::new();
    let folder = r#""$TMPDIR/pots-inputs-$(id -u)""#;
    let fill = "for n in $(seq 250); do echo > $n.in; done; touch -t 200001010000 *; touch notes";
    shell.run(&format!("mkdir {folder} && cd {folder} && {fill}")).output();
    shell.run("pots test --suite sample false").expect(1, &[]);
    let left = shell.run(&format!("ls -A {folder}")).expect(0, &["notes", "pots-3-5-4.in"]);
    assert_eq!(left.stdout.lines().count(), 201);
}

#[test]
fn a_folder_that_is_not_ours_is_not_written_to() {
    let shell = Shell::new();
    shell.run(r#"mkdir work && ln -s "$PWD/work" "$TMPDIR/pots-inputs-$(id -u)""#).output();
    shell.run("pots test --suite sample false").expect(1, &["crash: 1"]).without(&["Reproduce"]);
    assert_eq!(shell.run("ls -A work").output(), "");
}
