//! The checker scripts that docs/contest-systems.md has a jury copy, called as their systems do.

use crate::shell::{Ran, Shell};

/// The judge's container has the system's programs, but no `pots`.
const HUSTOJ: &str = r#"PATH="$PWD"/bin "$PWD"/spj 001.in 001.out user.out"#;

/// A folder with a copy of `script`, and `pots` beside it.
fn installed(script: &str) -> Shell {
    let shell = Shell::new();
    shell.run(&format!(r#"cp "$ROOT"/examples/{script} "$(command -v pots)" ."#)).output();
    shell.run(r#"mkdir bin && ln -s "$(command -v dirname)" bin"#).output();
    shell
}

/// Asserts the statuses for a right and a wrong answer to each problem. One line of `file` is all
/// that changes between the problems.
fn judges_the_problem_that_it_names(shell: &Shell, file: &str, judge: &str, statuses: [i32; 2]) {
    let script = std::fs::read_to_string(shell.path(file)).unwrap();
    let naming = Vec::from_iter(script.lines().filter(|line| line.contains("pour1")));
    let [line] = naming[..] else { panic!("pour1 should be on one line of:\n{script}") };

    for (problem, wrong) in [("pots", "impossible\n"), ("pour1", "4\n-1\n")] {
        shell.write(file, script.replace(line, &line.replacen("pots", problem, 1)));
        let data = format!("pots cases --problem {problem} --suite sample --dir . --force");
        shell.run(&format!("{data} && cp 001.out user.out")).expect(0, &[]);
        shell.run(judge).expect(statuses[0], &[]);
        shell.write("user.out", wrong).run(judge).expect(statuses[1], &[]);
    }
}

#[test]
fn hustoj_hears_only_accepted_or_wrong_answer_and_no_word_of_the_query() {
    let shell = installed("hustoj/spj");
    shell.write("001.in", "2 4 2\n");
    let right = "1\nFILL(1)\n";
    for (jury, submission, code) in
        [(right, right, 0), (right, "", 1), (right, "impossible\n", 1), ("impossible\n", right, 1)]
    {
        let ran = shell.write("001.out", jury).write("user.out", submission).run(HUSTOJ);
        assert_eq!(ran, Ran { code, stdout: String::new(), stderr: String::new() });
    }
}

#[test]
fn hustojs_script_judges_either_problem() {
    judges_the_problem_that_it_names(&installed("hustoj/spj"), "spj", HUSTOJ, [0, 1]);
}

#[test]
fn kattiss_script_judges_either_problem() {
    let shell = installed("kattis/pots/output_validators/pots/*");
    let judge = "./build && ./run 001.in 001.out . < user.out";
    judges_the_problem_that_it_names(&shell, "run", judge, [42, 43]);
}

#[test]
#[ignore = "needs Python 3"]
fn dmojs_script_judges_either_problem() {
    let shell = installed("dmoj/checker.py");
    let call = "import checker, sys
output, answer, queries = (open(name, 'rb').read() for name in sys.argv[1:])
sys.exit(0 if checker.check(output, answer, judge_input=queries) else 7)";
    shell.write("judge.py", call);
    let judge = "python3 -B judge.py user.out 001.out 001.in";
    judges_the_problem_that_it_names(&shell, "checker.py", judge, [0, 7]);
}
