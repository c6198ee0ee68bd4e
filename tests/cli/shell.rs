//! A scratch directory in which to run shell commands, with `pots` on the `PATH`.

use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use tempfile::TempDir;

pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");

pub struct Shell {
    folder: TempDir,
    /// Its `TMPDIR`.
    temporary: TempDir,
}

#[derive(Debug, PartialEq)]
pub struct Ran {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Shell {
    pub fn new() -> Self {
        let [folder, temporary] = [(); 2].map(|()| tempfile::tempdir().unwrap());
        // Some tests act as another user.
        fs::set_permissions(&temporary, PermissionsExt::from_mode(0o1777)).unwrap();
        Self { folder, temporary }
    }

    /// A directory with `./solver`, compiled from `solver.c`.
    pub fn with_solver() -> Self {
        static SOLVER: LazyLock<PathBuf> = LazyLock::new(|| {
            let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("solver");
            // Renamed into place, since a test runner may build it from several processes.
            let build = r#"cc -O1 -o "$TO.$$" "$ROOT/tests/cli/solver.c" && mv "$TO.$$" "$TO""#;
            Ran::from(Shell::new().command(build).env("TO", &path).output().unwrap()).output();
            path
        });
        let shell = Self::new();
        std::os::unix::fs::symlink(&*SOLVER, shell.path("solver")).unwrap();
        shell
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> &Self {
        fs::write(self.path(name), bytes).unwrap();
        self
    }

    pub fn command(&self, script: &str) -> Command {
        // CI also runs these tests on the static build.
        let binary = env::var("POTS_UNDER_TEST").unwrap_or(env!("CARGO_BIN_EXE_pots").into());
        let binaries = Path::new(&binary).parent().unwrap();
        let path = format!("{}:{}", binaries.display(), env::var("PATH").unwrap());
        let mut command = Command::new("sh");
        command.args(["-c", script]).current_dir(self.folder.path()).stdin(Stdio::null());
        command.env("PATH", path).env("ROOT", ROOT).env_remove("CLICOLOR_FORCE");
        command.env("TMPDIR", self.temporary.path());
        command
    }

    pub fn run(&self, script: &str) -> Ran {
        self.command(script).output().unwrap().into()
    }
}

/// Waits for something that is sure to happen, and so is no timed test.
#[track_caller]
pub fn wait_until(mut has_happened: impl FnMut() -> bool) {
    let start = Instant::now();
    while !has_happened() {
        assert!(start.elapsed() < Duration::from_secs(120), "it never happened");
        thread::sleep(Duration::from_millis(5));
    }
}

impl From<std::process::Output> for Ran {
    fn from(output: std::process::Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        let code = output.status.code().unwrap_or(-1);
        // These lines depend on how fast the machine is. Their own tests redirect them.
        let timed =
            ["CPU time: ", "Over the statement's", "note: a first failure", "note: at this rate"];
        let stderr: String = text(output.stderr);
        let stderr = stderr
            .split_inclusive('\n')
            .filter(|line| !timed.iter().any(|it| line.starts_with(it)));
        Self { code, stdout: text(output.stdout), stderr: stderr.collect() }
    }
}

impl Ran {
    /// Asserts the exit status, and that stdout or stderr holds each of `phrases`.
    #[track_caller]
    pub fn expect(self, code: i32, phrases: &[&str]) -> Self {
        let both = format!("{}{}", self.stdout, self.stderr);
        assert_eq!(self.code, code, "{both}");
        for phrase in phrases {
            assert!(both.contains(phrase), "{phrase:?} is not in:\n{both}");
        }
        self
    }

    /// The JSON report of a command that exited with `code`.
    #[track_caller]
    pub fn report(self, code: i32) -> serde_json::Value {
        json(&self.expect(code, &[]).stdout)
    }

    /// The first command that a text report gives to repeat a failure.
    #[track_caller]
    pub fn reproduce(&self) -> &str {
        self.stdout.split_once("Reproduce: ").unwrap().1.lines().next().unwrap()
    }

    /// Asserts that neither stdout nor stderr holds any of `phrases`.
    #[track_caller]
    pub fn without(self, phrases: &[&str]) -> Self {
        let both = format!("{}{}", self.stdout, self.stderr);
        assert!(!phrases.iter().any(|it| both.contains(it)), "one of {phrases:?} is in:\n{both}");
        self
    }

    /// The lines of a `pots report --each` that succeeded, whatever it noted of the run.
    #[track_caller]
    pub fn each(self) -> String {
        let others = self.stderr.lines().filter(|line| !line.starts_with("note: this run "));
        let stderr = others.collect();
        Self { stderr, ..self }.output()
    }

    /// The stdout of a command that succeeded and said nothing else.
    #[track_caller]
    pub fn output(self) -> String {
        assert_eq!((self.code, self.stderr.as_str()), (0, ""), "{}", self.stdout);
        self.stdout
    }
}

/// Tests a shell script that has the query in `$a`, `$b` and `$c`, and can call `right`.
pub fn test_script(flags: &str, solver: &str) -> Ran {
    let script = format!("read a b c; right() {{ pots $a $b $c; }}; {solver}");
    Shell::with_solver().write("s", script).run(&format!("pots test {flags} sh s"))
}

/// Runs a command that needs no files.
pub fn sh(script: &str) -> Ran {
    Shell::new().run(script)
}

pub fn data(name: &str) -> String {
    fs::read_to_string(format!("{ROOT}/data/{name}")).unwrap()
}

pub fn json(text: &str) -> serde_json::Value {
    serde_json::from_str(text).unwrap_or_else(|error| panic!("{error} in:\n{text}"))
}

/// The failures in a JSON report, each as `A B C verdict`.
pub fn failures(report: &serde_json::Value) -> Vec<String> {
    let line = |it: &serde_json::Value| {
        format!("{} {} {} {}", it["a"], it["b"], it["c"], it["verdict"].as_str().unwrap())
    };
    report["failures"].as_array().unwrap().iter().map(line).collect()
}
