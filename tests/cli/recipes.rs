//! The checker script that docs/contest-systems.md has a jury copy, called as HUSTOJ calls it.

use crate::shell::Shell;

#[test]
fn hustoj_hears_only_accepted_or_wrong_answer() {
    let shell = Shell::new();
    let set_up = r#"mkdir problem bin && ln -s "$(command -v dirname)" bin &&
        cp "$ROOT"/examples/hustoj/spj "$(command -v pots)" problem"#;
    shell.run(set_up).output();
    shell.write("problem/1.in", "2 4 2\n");
    // The judge's container has the system's programs, but no `pots`.
    let judge = r#"PATH="$PWD"/bin "$PWD"/problem/spj problem/1.in problem/1.out user.out"#;

    let right = "1\nFILL(1)\n";
    for (jury, submission, code, message) in [
        (right, right, 0, "accepted"),
        (right, "", 1, "malformed"),
        (right, "impossible\n", 1, "false-impossible"),
        ("impossible\n", right, 1, "FAIL"),
    ] {
        shell.write("problem/1.out", jury).write("user.out", submission);
        shell.run(judge).expect(code, &[message]);
    }
}
