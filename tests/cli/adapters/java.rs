use super::{AMPLE, Solver};

const PRINT: &str = "System.out.println(Search.solve(a, b, c));";
const TASK: &str = "new TimerTask() { public void run() {} }";

fn compiled(source: &str) -> Solver {
    let build = "pots generate adapter --language java -o Adapter.java \
        && javac -d classes Main.java Search.java && javac -d adapter Adapter.java";
    let commands = ["java -cp classes Main", "java -cp adapter Adapter classes Main"];
    Solver::new("Main.java", source, build, commands)
}

/// Since compiling is slow, one class holds all the `bodies`. The one that `check` gets begins on
/// line 4 plus its index.
fn each_of(bodies: &[&str], check: impl Fn(usize, &Solver)) {
    let case = |(index, body)| format!("case {index}: {{ {body} }} break;\n");
    let cases = String::from_iter(bodies.iter().enumerate().map(case));
    let solver = compiled(&format!(
        "import java.io.*; import java.nio.file.*; import java.util.*;
        class Main {{ public static void main(String[] args) throws Exception {{ Scanner in = new Scanner(System.in);
        int a = in.nextInt(), b = in.nextInt(), c = in.nextInt(); switch (Files.readAllBytes(Paths.get(\"case\"))[0]) {{
        {cases} }} }} }}"
    ));
    for index in 0..bodies.len() {
        solver.shell.write("case", [index as u8]);
        check(index, &solver);
    }
}

#[test]
#[ignore = "needs a JDK"]
fn right_solvers_pass() {
    let bodies = [
        PRINT,
        "PrintWriter out = new PrintWriter(System.out); out.print(Search.solve(a, b, c)); out.close(); in.close();",
        "new Thread(null, () -> System.out.println(Search.solve(a, b, c)), \"\", 1 << 26).start();",
    ];
    each_of(&bodies, |_, solver| solver.is_right());
}

#[test]
#[ignore = "needs a JDK"]
fn faults_get_their_own_verdicts() {
    let faults = [
        ("in.nextInt();", "crash", "Main.java:4"),
        ("throw new IllegalStateException(new IOException());", "crash", "Main.java:5"),
        ("System.out.println(\"impossible\");", "false-impossible", ""),
        ("System.exit(3);", "crash", "status 3"),
        ("System.exit(0);", "malformed", ""),
        ("new PrintWriter(System.out).print(Search.solve(a, b, c));", "malformed", ""),
        ("System.out.close(); System.out.println(Search.solve(a, b, c));", "malformed", ""),
        ("new Thread(() -> in.nextInt()).start();", "malformed", "Main.java:11"),
    ];
    let bodies = faults.map(|(fault, ..)| format!("if (c == 4) {{ {fault} }} else {PRINT}"));
    each_of(&bodies.each_ref().map(String::as_str), |index, solver| {
        let (_, verdict, phrase) = faults[index];
        solver.fails_once(verdict, phrase);
    });
}

#[test]
#[ignore = "needs a JDK"]
fn a_thread_that_never_ends_hangs() {
    let body = format!("{PRINT} if (c == 4) new Timer().schedule({TASK}, 999_000);");
    each_of(&[&body], |_, solver| solver.hangs_once(4));
}

#[test]
#[ignore = "needs a JDK"]
fn outputs_cannot_shift_and_a_baseline_serves_the_bare_solver() {
    let body = format!("if (c != 5) {PRINT} System.out.println(c == 4 ? \"impossible\" : \"\");");
    each_of(&[&body], |_, solver| {
        solver.is_caught_shifting();
        solver.shares_a_baseline();
    });
}

#[test]
#[ignore = "needs a JDK"]
fn what_it_cannot_do_is_a_clear_failure() {
    let exit = format!("{PRINT} System.exit(0);");
    let daemon = format!("{PRINT} new Timer(true).schedule({TASK}, 999_000);");
    let phrases = ["System.exit ends the whole batch", "a daemon thread"];
    each_of(&[&exit, &daemon], |index, solver| solver.is_refused(phrases[index]));

    let direct =
        "new PrintStream(new FileOutputStream(FileDescriptor.out)).println(Search.solve(a, b, c));";
    each_of(&[direct], |_, solver| solver.is_refused("Main goes around System.in or System.out"));
}

#[test]
#[ignore = "needs a JDK"]
fn a_solver_that_java_would_not_start_fails() {
    let solver = compiled(
        "class Main { public static int main(String[] args) { Search.main(args); return 0; } }",
    );
    solver.test_adapted(AMPLE).expect(1, &["needs a public static void main"]);
    solver.shell.run("rm classes/Main.class").output();
    solver
        .test_adapted(AMPLE)
        .expect(1, &["ClassNotFoundException: Main in classes"])
        .without(&["Where"]);
    solver.shell.run("java -cp adapter Adapter").expect(1, &["name the solver"]);
}
