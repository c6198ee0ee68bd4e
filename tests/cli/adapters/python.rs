use super::{AMPLE, Solver};

const READ: &str = "a, b, c = map(int, input().split())";
const PRINT: &str = "print(solve(a, b, c))";

/// The solver and the module that it imports are in a folder of their own. `body` begins on line 3.
fn solver(body: &str) -> Solver {
    let source = format!(
        "import atexit, gc, io, os, sys, threading, time\nfrom search import solve\n{body}\n"
    );
    let build = "mkdir own && mv s.py search.py own && pots generate adapter --language python -o adapter.py";
    // With -E, PYTHONUNBUFFERED has no effect.
    Solver::new(
        "s.py",
        &source,
        build,
        ["python3 -E \"$PWD\"/own/s.py", "python3 -E adapter.py \"$PWD\"/own/s.py"],
    )
}

/// The fault is on line 4.
fn with_fault(fault: &str) -> Solver {
    solver(&format!("{READ}\nif c == 4: {fault}\n{PRINT}"))
}

#[test]
#[ignore = "needs Python 3"]
fn any_way_to_read_passes() {
    for text in [
        "open(0).read()",
        "sys.stdin.buffer.read()",
        "''.join(sys.stdin)",
        "os.read(0, os.fstat(0).st_size)",
        "open('/dev/stdin').read()",
    ] {
        solver(&format!("a, b, c = map(int, {text}.split())\n{PRINT}")).is_right();
    }
}

#[test]
#[ignore = "needs Python 3"]
fn any_way_to_write_and_end_passes() {
    for ending in [
        "print(text); exit(); print('more')",
        "print(text); sys.exit(0)",
        "if __name__ == '__main__' and len(sys.argv) == 1 and __file__.endswith('s.py'): print(text)",
        "sys.stdout.write(text)",
        "sys.stdout.buffer.write(text.encode()); sys.stdout.close()",
        "sys.stdout = io.TextIOWrapper(sys.stdout.detach()); print(text)",
        "out = open(1, 'w'); out.write(text)\ndef refers_to_globals(): pass",
        "sys.stdout = kept = io.StringIO(); print(text)\n\
         atexit.register(lambda: sys.__stdout__.write(kept.getvalue()))",
        "def deep(n): return deep(n - 1) if n else (time.sleep(0.1), print(text))\n\
         sys.setrecursionlimit(10**6); threading.stack_size(2**27)\n\
         threading.Thread(target=deep, args=[50_000]).start()",
    ] {
        solver(&format!("{READ}\ntext = solve(a, b, c)\n{ending}")).is_right();
    }
}

#[test]
#[ignore = "needs Python 3"]
fn faults_get_their_own_verdicts() {
    for (fault, verdict, phrase) in [
        ("c = 7", "false-impossible", ""),
        ("[][0]", "crash", "s.py\", line 4"),
        ("input()", "crash", "EOFError"),
        ("print(solve(a, b, c)); sys.exit(3)", "crash", "status 3"),
        ("print(solve(a, b, c)); sys.exit(0.0)", "crash", "status 1"),
        ("sys.exit('impossible')", "crash", "status 1"),
        ("os._exit(3)", "crash", "status 3"),
        ("os.abort()", "crash", "SIGABRT"),
        ("print(solve(a, b, c)); os._exit(0)", "malformed", ""),
        ("threading.Thread(target=lambda: [][0]).start(); exit()", "malformed", "line 4"),
        ("sys.stdout.detach().write(solve(a, b, c).encode()); exit()", "crash", "status 120"),
        // Python itself loses this output, since the file is collected before its buffer.
        (
            "cycle = [open(1, 'w')]; cycle += [cycle]; cycle[0].write(solve(a, b, c)); del cycle; exit()",
            "malformed",
            "",
        ),
    ] {
        with_fault(fault).fails_once(verdict, phrase);
    }
}

#[test]
#[ignore = "needs Python 3"]
fn a_thread_that_never_ends_hangs() {
    with_fault("threading.Thread(target=time.sleep, args=[999]).start()").hangs_once(3);
}

#[test]
#[ignore = "needs Python 3"]
fn it_works_by_hand_too() {
    solver(&format!("{READ}\nsys.stdout.write(solve(a, b, c))")).answers_by_hand();
}

#[test]
#[ignore = "needs Python 3"]
fn python_still_writes_at_once_with_u() {
    let split = "count, *rest = solve(a, b, c).split()";
    let body = format!("{READ}\n{split}\nprint(count)\nos.write(1, ' '.join(rest).encode())");
    let [bare, adapted] = ["python3 -u own/s.py", "python3 -u adapter.py own/s.py"];
    Solver { bare, adapted, ..solver(&body) }.is_right();
}

#[test]
#[ignore = "needs Python 3"]
fn a_recursion_limit_does_not_help_the_next_query() {
    let deep = "def deep(n): return n and deep(n - 1)";
    let source =
        format!("{READ}\n{deep}\nif c != 4: sys.setrecursionlimit(5000)\ndeep(2000)\n{PRINT}");
    solver(&source).fails_once("crash", "RecursionError");
}

#[test]
#[ignore = "needs Python 3"]
fn an_error_outside_the_solvers_frames_is_not_placed_in_the_adapter() {
    let solver = solver("print(");
    solver.test_adapted(AMPLE).expect(1, &["SyntaxError", "s.py\", line 3"]);
    solver.shell.run("rm own/s.py").output();
    solver.test_adapted(AMPLE).expect(1, &["No such file", "s.py"]).without(&["Where"]);
    solver.shell.run("python3 adapter.py").expect(1, &["name the solver"]);
}

#[test]
#[ignore = "needs Python 3"]
fn outputs_cannot_shift() {
    let body = "print(solve(a, b, c) if c != 5 else '')\nif c == 4: print('impossible')";
    solver(&format!("{READ}\n{body}")).is_caught_shifting();
}

#[test]
#[ignore = "needs Python 3"]
fn a_baseline_serves_the_bare_solver() {
    with_fault("c = 3").shares_a_baseline();
}

#[test]
#[ignore = "needs Python 3"]
fn what_it_cannot_do_is_a_clear_failure() {
    for (ending, phrase) in [
        ("sys.stdout.flush(); os._exit(0)", "os._exit ends the whole batch"),
        ("threading.Thread(target=time.sleep, args=[999], daemon=True).start()", "a daemon thread"),
        ("import search; assert not hasattr(search, 'used'); search.used = 1", "Batch failure"),
    ] {
        solver(&format!("{READ}\n{PRINT}\n{ending}")).is_refused(phrase);
    }
}
