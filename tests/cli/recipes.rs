//! The checker scripts that docs/contest-systems.md has a jury copy, called as their systems do.

use crate::shell::Shell;

/// Answers to `2 4 2`, each with whether it is right.
const SUBMISSIONS: [(&str, bool); 4] =
    [("1\nFILL(1)\n", true), ("", false), ("impossible\n", false), ("2\nFILL(1)\n", false)];

/// A judge's container has the system's programs, but no `pots`.
const IN_CONTAINER: &str = "mkdir -p bin; ln -sf \"$(command -v dirname)\" bin; PATH=$PWD/bin";

/// A directory whose folder `problem` holds `script`, `pots` and one case.
fn with_problem(script: &str) -> Shell {
    let shell = Shell::new();
    let copy =
        format!(r#"mkdir problem; cp "$ROOT"/examples/{script} "$(command -v pots)" problem"#);
    shell.run(&copy).output();
    shell.write("problem/1.in", "2 4 2\n").write("problem/1.out", "1\nFILL(1)\n");
    shell
}

#[test]
fn hustoj_hears_only_accepted_or_wrong_answer() {
    let shell = with_problem("hustoj/spj");
    let judge = format!(r#"{IN_CONTAINER} "$PWD"/problem/spj problem/1.in problem/1.out user.out"#);
    for (submission, is_right) in SUBMISSIONS {
        let (code, phrase) = if is_right { (0, "accepted") } else { (1, "wrong") };
        shell.write("user.out", submission).run(&judge).expect(code, &[phrase]);
    }
    shell.write("problem/1.out", "impossible\n").run(&judge).expect(1, &["FAIL"]);
}

#[test]
#[ignore = "needs python3"]
fn dmoj_hears_a_verdict_or_an_exception() {
    let shell = with_problem("dmoj/checker.py");
    let call = "import runpy, os
os.environ['PATH'] = '/nowhere'
read = lambda name: open(name, 'rb').read()
check = runpy.run_path(os.path.abspath('problem/checker.py'))['check']
print(check(read('user.out'), read('problem/1.out'), judge_input=read('problem/1.in'), batch=0))";
    shell.write("call.py", call);
    for (submission, is_right) in SUBMISSIONS {
        let printed = shell.write("user.out", submission).run("python3 call.py").output();
        assert_eq!(printed, if is_right { "True\n" } else { "False\n" }, "{submission:?}");
    }
    shell.write("problem/1.in", "2 4\n").run("python3 call.py").expect(1, &["RuntimeError: FAIL"]);
}
