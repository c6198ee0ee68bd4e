use super::{AMPLE, BLENDS, Solver};
use crate::shell::sh;

const READ: &str = r#"if (scanf("%d %d %d", &a, &b, &c) != 3) return 9;"#;

/// `compile` is a command with `@` where the adapter goes.
fn built(file: &str, source: &str, compile: &str) -> Solver {
    let [bare, adapted] = ["", "adapter.c"].map(|adapter| compile.replace('@', adapter));
    let generate = "pots generate adapter --language c -o adapter.c";
    let build = format!("{generate} && {bare} -o bare && {adapted} -o adapted");
    Solver::new(file, &format!("#include \"search.h\"\n{source}"), &build, ["./bare", "./adapted"])
}

fn with_main(body: &str) -> Solver {
    let headers =
        "#include <signal.h>\n#include <sys/mman.h>\n#include <sys/stat.h>\n#include <unistd.h>";
    built("s.c", &format!("{headers}\nint main(void) {{ int a, b, c; {body} }}"), "cc s.c @")
}

fn with_fault(fault: &str) -> Solver {
    with_main(&format!("{READ} if (c == 4) {{ {fault} }} solve(a, b, c);"))
}

#[test]
fn right_solvers_pass() {
    let mapped = r#"struct stat in; fstat(0, &in);
        char *text = mmap(0, in.st_size, PROT_READ, MAP_PRIVATE, 0, 0);
        int len; sscanf(text, "%d %d %d%n", &a, &b, &c, &len);
        if (len + 1 == in.st_size) solve(a, b, c);"#;
    for body in [
        &format!("{READ} solve(a, b, c); exit(0);"),
        &format!("{READ} solve(a, b, c); fclose(stdin); fclose(stdout); _exit(0);"),
        // Its globals would spoil a second query, if it could read one.
        r#"while (scanf("%d %d %d", &a, &b, &c) == 3) solve(a, b, c);"#,
        mapped,
    ] {
        with_main(body).is_right();
    }
}

#[test]
fn every_query_of_edge_passes() {
    let solver = with_fault("");
    solver.shell.run("pots cases > queries").output();
    solver.test_adapted(AMPLE).expect(0, &["381 accepted"]);
}

#[test]
fn a_solver_may_have_the_names_of_system_calls() {
    let source = r#"int open, close, dup, wait, pipe, signal;
        int read(void) { int number; scanf("%d", &number); return number; }
        void write(int a, int b, int c) { solve(a, b, c); }
        int main(void) { int a = read(), b = read(), c = read(); write(a, b, c); }"#;
    built("s.c", source, "cc -w s.c @").is_right();
}

#[test]
fn faults_get_their_own_verdicts() {
    for (fault, verdict, phrase) in [
        ("c = 7;", "false-impossible", ""),
        ("solve(a, b, c); exit(3);", "crash", "status 3"),
        ("raise(SIGSEGV);", "crash", "SIGSEGV"),
        ("raise(SIGKILL);", "crash", "SIGKILL"),
        ("return 0;", "malformed", ""),
        ("solve(a, b, c); _exit(0);", "malformed", ""),
        (r#"puts("DEBUG");"#, "malformed", "DEBUG"),
        (r#"for (;;) puts("FILL(1)");"#, "output-limit", ""),
    ] {
        with_fault(fault).fails_once(verdict, phrase);
    }
}

#[test]
fn a_solver_that_waits_for_more_input_hangs() {
    with_fault("while (getchar() != '9') {}").hangs_once(1);
}

#[test]
fn outputs_cannot_shift() {
    let body =
        r#"if (c == 5) return !puts(" "); solve(a, b, c); if (c == 4) puts("\nimpossible");"#;
    with_main(&format!("{READ} {body}")).is_caught_shifting();

    let early = with_fault(r#"puts("FILL(1)");"#);
    early.shell.run("./adapted < queries 1<> out").expect(1, &[BLENDS]);
}

#[test]
fn a_baseline_serves_the_bare_solver() {
    with_fault("c = 3;").shares_a_baseline();
}

#[test]
fn it_works_by_hand_too() {
    let solver = with_fault("");
    solver.answers_by_hand();
    solver.shell.run("seq -s ' ' 200 | ./adapted").expect(1, &["too long to be a query"]);
}

#[test]
fn it_refuses_to_compile_for_windows() {
    let ran = sh("pots generate adapter --language c -o a.c && cc -D_WIN32 -c a.c");
    ran.expect(1, &["needs fork, which Windows lacks"]);
}

#[test]
#[ignore = "needs g++"]
fn static_constructors_run_for_each_query_in_any_link_order() {
    let source = "#include <iostream>
        struct Query {
            int a, b, c;
            Query() { std::ios::sync_with_stdio(false); std::cin >> a >> b >> c; }
            ~Query() { solve(a, b, c); }
        } query;
        int main() {}";
    for compile in ["g++ -O2 s.cpp @", "g++ -std=c++98 @ s.cpp", "g++ -O2 -flto -static s.cpp @"] {
        built("s.cpp", source, compile).is_right();
    }
}

#[test]
#[ignore = "needs sanitizers"]
fn a_sanitizer_still_names_the_line() {
    let source = format!(
        "int main(void) {{ int a, b, c; {READ}
        volatile char *four = malloc(4); if (c < 5) four[c] = 1;
        free((char *)four); solve(a, b, c); }}"
    );
    let solver = built("s.c", &source, "cc -g -fsanitize=address,undefined s.c @");
    solver.fails_once("crash", "s.c:3");
}
