//! A solver that cannot start, and command lines that are nearly right.

use crate::shell::{Shell, sh};

/// With many jobs, chance decides which call meets the limit. With one job, each call meets it in
/// turn as the limit rises.
#[test]
fn whichever_call_runs_out_of_descriptors_the_advice_is_the_same() {
    let mut errors = String::new();
    for limit in 3..=32 {
        let ran = sh(&format!("ulimit -n {limit}; pots test --suite sample --jobs 1 pots"));
        // The lowest limits can stop `pots` before it has any job.
        if ran.stderr.contains("temporary folder") || ran.stderr.contains("cannot start") {
            errors += &ran.expect(2, &["lower --jobs"]).stderr;
        }
    }
    assert!(errors.contains("temporary folder") && errors.contains("cannot start"), "{errors}");
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs root or sudo, and setpriv and prlimit from util-linux"]
fn so_it_is_if_processes_run_out() {
    let shell = Shell::new();
    shell.run(r#"cp "$(command -v pots)" . && chmod 755 ."#).output();
    let user =
        r#"$([ "$(id -u)" = 0 ] || echo sudo) setpriv --reuid 4003 --regid 4003 --clear-groups"#;
    let test = "./pots test --suite sample --jobs 1 ./pots";
    let errors =
        (1..=8).map(|limit| shell.run(&format!("{user} prlimit --nproc={limit} {test}")).stderr);
    let error = String::from_iter(errors.filter(|error| error.contains("cannot start ./pots")));
    assert!(error.contains("lower --jobs") && !error.contains("compiled"), "{error}");
}

#[test]
fn a_query_may_be_one_argument() {
    for query in ["3,5,4", "'3, 5, 4'", "'3 5 4'", "solve 3,5,4", "--from 0,0 3,5,4"] {
        assert_eq!(sh(&format!("pots {query} --format count")).output(), "6\n");
    }
    sh("pots 1,500 7").expect(2, &["1,500"]);
}

#[test]
fn a_value_typed_as_a_flag_is_pointed_to_its_flag() {
    for (command, tip) in [
        ("3 5 4 --json", "write '--format json'"),
        ("test --json pots", "write '--format json'"),
        ("cases --all", "write '--suite all'"),
    ] {
        sh(&format!("pots {command}")).expect(2, &[tip]).without(&["-- --"]);
    }
    // This is clap's own tip, which ours replaces.
    sh("pots 3 5 4 --xml").expect(2, &["-- --xml"]);
}

#[test]
fn a_bare_name_for_two_programs_is_refused() {
    let shell = Shell::new();
    let test = |solver: &str| shell.run(&format!("pots test --suite sample {solver}"));
    shell.write("pots", "#!/bin/sh\necho impossible\n");
    test("pots").expect(0, &["1 accepted"]);

    shell.run("chmod +x pots").output();
    let refusal = test("pots").expect(2, &["two programs: write ./pots for"]).stderr;
    test("./pots").expect(1, &["false-impossible"]);
    test(refusal.rsplit_once(", or ").unwrap().1).expect(0, &["1 accepted"]);

    shell.run(r#"ln -sf "$(command -v pots)" pots"#).output();
    test("pots").expect(0, &["1 accepted"]);
}

#[test]
fn a_file_typed_as_a_query_is_pointed_to_input() {
    let shell = Shell::new();
    shell.write("queries.txt", "3 5 4\n").write("1.in", "3 5 4\n");
    for (before, file) in
        [("", "queries.txt"), ("", "./queries.txt"), ("solve", "1.in"), ("cases", "1.in")]
    {
        shell
            .run(&format!("pots {before} {file}"))
            .expect(2, &[&format!("write '--input {file}'")]);
    }
    shell.run("pots absent.txt").expect(2, &[]).without(&["--input"]);
}
