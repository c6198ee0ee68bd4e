//! Adapters. A solver must get the same verdicts through its adapter as by itself, or a clear failure.
//! The solvers here are built on the right ones in `adapters/`.

mod c;
mod java;
mod python;

use serde_json::Value;

use crate::shell::{Ran, Shell, failures, sh};

/// Faults are planted at `3 5 4`, which is neither first nor last. Lines grow and shrink.
const QUERIES: &str = "2 3 1\n99 100 50\n3 5 4\n6 9 5\n1 1 1\n";
/// Only a solver that hangs gets near this.
const AMPLE: &str = "--timeout 60";
const BLENDS: &str = "adapter error: an output does not begin with an answer";

/// A solver, with the commands that run it by itself and through its adapter.
struct Solver {
    shell: Shell,
    bare: &'static str,
    adapted: &'static str,
}

impl Solver {
    fn new(file: &str, source: &str, build: &str, [bare, adapted]: [&'static str; 2]) -> Self {
        let shell = Shell::new();
        shell.write(file, source).write("queries", QUERIES);
        shell.run(&format!(r#"cp "$ROOT"/tests/cli/adapters/[Ss]earch.* . && {build}"#)).output();
        Self { shell, bare, adapted }
    }

    fn test_bare(&self, flags: &str) -> Ran {
        self.shell.run(&format!("pots test --no-batch --input queries {flags} -- {}", self.bare))
    }

    fn test_adapted(&self, flags: &str) -> Ran {
        self.shell.run(&format!("pots test --batch --input queries {flags} -- {}", self.adapted))
    }

    /// Asserts that just these queries fail, and in the same words either way. Gives the words.
    #[track_caller]
    fn fails_with(&self, flags: &str, expected: &[&str]) -> String {
        let flags = format!("{flags} --format json");
        let code = i32::from(!expected.is_empty());
        let bare = self.test_bare(&flags).report(code);
        let adapted = self.test_adapted(&flags).report(code);
        assert_eq!(failures(&bare), expected);
        assert_eq!(adapted["batch_failure"], Value::Null);
        assert_eq!(adapted["verdicts"], bare["verdicts"]);
        assert_eq!(adapted["failures"], bare["failures"]);
        adapted["failures"][0]["message"].as_str().unwrap_or_default().into()
    }

    #[track_caller]
    fn is_right(&self) {
        self.fails_with(AMPLE, &[]);
    }

    /// Asserts that only `3 5 4` fails, with this verdict, and with `phrase` in its message.
    #[track_caller]
    fn fails_once(&self, verdict: &str, phrase: &str) {
        let message = self.fails_with(AMPLE, &[&format!("3 5 4 {verdict}")]);
        assert!(message.contains(phrase), "{phrase:?} is not in {message:?}");
    }

    /// The `seconds` must be enough for the other queries on a busy machine.
    #[track_caller]
    fn hangs_once(&self, seconds: u32) {
        self.fails_with(&format!("--timeout {seconds}"), &["3 5 4 timeout"]);
    }

    /// For a solver that is right, but does something that its adapter cannot.
    #[track_caller]
    fn is_refused(&self, phrase: &str) {
        self.test_bare(AMPLE).expect(0, &["5 accepted"]);
        self.test_adapted(AMPLE).expect(1, &[phrase]);
    }

    /// For a solver that prints `impossible` after its answer to `3 5 4`, and only a blank for `6 9 5`.
    /// Joined, its outputs are exactly the right answers.
    #[track_caller]
    fn is_caught_shifting(&self) {
        self.fails_with(AMPLE, &["3 5 4 malformed", "6 9 5 malformed"]);
        // Witnesses cover so few queries. Among many, only the adapter's own check would tell.
        self.shell.run(&format!("{} < queries 1<> out", self.adapted)).expect(1, &[BLENDS]);
    }

    /// For a right solver. Its stdout is a pipe, and then a file that cannot be read back.
    #[track_caller]
    fn answers_by_hand(&self) {
        for rest in ["| cat > out", "> out"] {
            let answer = format!("cat queries | {} {rest}", self.adapted);
            self.shell.run(&format!("{answer}; pots check queries out")).expect(0, &["ok "]);
        }
    }

    /// For a solver that fails on some queries.
    #[track_caller]
    fn shares_a_baseline(&self) {
        self.test_adapted(&format!("{AMPLE} --save-baseline saved")).expect(1, &["Saved"]);
        let compared = self.test_bare(&format!("{AMPLE} --strict --baseline saved"));
        compared.expect(0, &["still-failing"]);
    }
}

#[test]
fn an_adapter_says_how_to_make_it_again() {
    for (language, file) in [("c", "adapter.c"), ("python", "adapter.py"), ("java", "Adapter.java")]
    {
        let source = sh(&format!("pots generate adapter --language {language}")).output();
        let command = source.split_once("again:").unwrap().1.lines().next().unwrap();
        assert_eq!(sh(&format!("{command}; cat {file}")).output(), source);
    }
}
