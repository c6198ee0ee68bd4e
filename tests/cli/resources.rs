//! The solver's time and memory.

use crate::shell::{Shell, test_script};

/// Also gives the lines that [`Shell`] drops.
fn told(flags: &str, solver: &str) -> crate::shell::Ran {
    test_script(&format!("2>&1 --timeout 60 {flags}"), solver)
}

#[test]
fn memory_is_the_solvers_own_or_null() {
    let hungry = "dd if=/dev/zero of=/dev/null bs=83886080 count=1 2>&-; right";
    let measured =
        test_script("--suite sample --timeout 60 --format json", hungry).report(0)["resources"]
            .take();
    if cfg!(target_os = "linux") {
        let megabytes = measured["max_memory_bytes"].as_u64().unwrap() >> 20;
        assert!((80..90).contains(&megabytes), "{measured}");
        told("--suite sample", hungry)
            .expect(0, &["Peak memory: 8", "Over the statement's limit of 64 MB of memory."]);
        let batch = "pots test --batch --random 3 --timeout 60 sh s 2>&1";
        let ran = Shell::new().write("s", hungry.replace("right", "pots")).run(batch);
        ran.expect(0, &["64 MB of memory, but a batch may need more"]);
    }
    // Here the harness is much the larger.
    let batch = "pots test --format json --batch --random 300000 ./solver";
    let measured = Shell::with_solver().run(batch).report(0)["resources"].take();
    assert!(measured["max_seconds"].is_null() && measured["max_memory_bytes"].is_null());
    let told = Shell::with_solver().run(&format!("{batch} 2>&1 >/dev/null"));
    told.expect(0, &["CPU time: "]).without(&["memory"]);
}

#[test]
fn cpu_time_is_that_of_the_counted_run() {
    let shell = Shell::with_solver();
    // The solver spins until its own clock says 20 ms, so load on the machine does not matter.
    for flags in ["", "--batch", "--batch --max-failures 20"] {
        let test = format!(
            "pots test --random 20 --timeout 60 --format json {flags} ./solver spin '*' miscount '*'"
        );
        let seconds = shell.run(&test).report(1)["resources"]["cpu_seconds"].as_f64().unwrap();
        assert!((0.39..0.6).contains(&seconds), "{seconds} with {flags}");
    }
}

#[test]
fn the_statements_limit_is_on_cpu_time() {
    let over = "Over the statement's limit of 1 s: ";
    told("--suite sample", "sleep 1.2; right").expect(0, &["CPU time: "]).without(&[over]);
    let busy = "yes 3 5 4 | head -n 55 | ./solver spin '*' > /dev/null; right";
    told("--suite sample", busy).expect(0, &[&format!("{over}3 5 4 took 1.")]);
}

#[test]
fn pour1s_limit_is_on_a_whole_input() {
    let test = "pots test --problem pour1 --random 100 --max-capacity 9 --timeout 60 \
                ./solver pour1 '*' spin '*' 2>&1";
    let whole = ["the input of 100 cases from ", " on took 2."];
    Shell::with_solver().run(test).expect(0, &whole);
}

#[test]
fn a_process_that_never_finished_is_not_said_to_have_taken_a_time() {
    let busy = "yes 3 5 4 | head -n 55 | ./solver spin '*' > /dev/null";
    for (ending, verdict) in [("exec yes", "output-limit: 1"), ("kill -SEGV $$", "crash: 1")] {
        told("--suite sample", &format!("{busy}; {ending}"))
            .expect(1, &[verdict, "CPU time: 1."])
            .without(&["took"]);
    }
}
