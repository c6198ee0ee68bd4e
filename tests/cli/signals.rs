//! Signals to `pots`, and the processes that solvers leave.

use std::fs;
use std::process::Child;
use std::thread::sleep;
use std::time::Duration;

use crate::shell::{Ran, Shell, wait_until};

/// Answers at once, except that on the fourth query of `edge` it notes its ID and waits for `go`.
const WAITER: &str = r#"read q
if [ "$q" = '1 3 1' ]; then echo $$ > p; mv p pids; until [ -e go ]; do sleep 0.01; done; fi
exec pots $q"#;

/// Starts `command`, and returns once its solver waits.
fn waiting(shell: &Shell, command: &str) -> Child {
    let script = format!("exec {command} --jobs 1 sh solver > out 2>&1");
    let mut pots = shell.write("solver", WAITER).command(&script).spawn().unwrap();
    wait_until(|| {
        assert_eq!(pots.try_wait().unwrap(), None);
        shell.path("pids").exists()
    });
    pots
}

fn send(signal: &str, pots: &Child) {
    Shell::new().run(&format!("kill -s {signal} {}", pots.id())).output();
}

fn finish(shell: &Shell, pots: Child) -> Ran {
    let ran = Ran::from(pots.wait_with_output().unwrap());
    Ran { stdout: fs::read_to_string(shell.path("out")).unwrap(), ..ran }
}

/// Asserts that none of the processes listed in the file `pids` is alive.
fn assert_all_dead(shell: &Shell) {
    let alive = "test -s pids && for pid in $(cat pids); do ! kill -0 $pid 2>&- || echo $pid; done";
    assert_eq!(shell.run(alive).output(), "");
}

#[test]
#[cfg(target_os = "linux")]
fn no_child_outlives_the_run_even_in_its_own_session() {
    let shell = Shell::new();
    let solver =
        "sleep 100 & echo $! >> pids; setsid sleep 100 & echo $! >> pids; sleep 0.02; pots";
    for mode in ["", "--batch"] {
        shell.run(&format!("pots test {mode} --random 6 -- sh -c '{solver}'")).output();
        assert_all_dead(&shell);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_flood_that_has_left_its_group_is_ended_before_the_next_query() {
    for wrapper in ["timeout 100", "env -i timeout 100", "setsid -w"] {
        // The second process fails if the first one's flood is still there.
        let solver = format!(
            "if [ -e pids ]; then kill -0 $(cat pids) 2>&- || exec pots; exit 1; fi
             {wrapper} sh -c 'echo $$ > pids; exec yes'; true"
        );
        let test = "pots test --random 2 --jobs 1 --timeout 60 --format json sh s";
        let verdicts = Shell::new().write("s", solver).run(test).report(1)["verdicts"].take();
        assert_eq!([&verdicts["output-limit"], &verdicts["accepted"]], [1, 1], "{wrapper}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_server_that_the_first_solver_starts_lives_until_the_run_ends() {
    // It logs to the stdout and the stderr that it inherited, once its solver is gone.
    let server = "echo $$ > p; mv p pids; until [ -e go ]; do sleep 0.01; done
        while :; do echo; echo log >&2; touch logged; sleep 0.01; done";
    let solver = "if mkdir first 2>&-; then
            setsid sh server & until [ -e pids ]; do sleep 0.01; done
        else
            touch go; until [ -e logged ]; do kill -0 $(cat pids) || exit 1; sleep 0.01; done
        fi
        kill -0 $(cat pids) && exec pots";
    let shell = Shell::new();
    shell.write("server", server).write("s", solver);
    // These are more queries than one wave has.
    shell.run("pots test --random 300 --jobs 1 --timeout 60 sh s").expect(0, &["300 accepted"]);
    assert_all_dead(&shell);
}

#[test]
#[cfg(target_os = "linux")]
fn a_server_that_floods_after_its_solver_has_ended_is_killed() {
    let solver = "if mkdir first 2>&-; then
            setsid sh -c 'echo $$ > p; mv p pids; until [ -e go ]; do sleep 0.01; done; exec yes' &
            until [ -e pids ]; do sleep 0.01; done
        else
            touch go; while kill -0 $(cat pids) 2>&-; do sleep 0.01; done
        fi
        exec pots";
    let test = "pots test --random 2 --jobs 1 --timeout 10 sh s";
    Shell::new().write("s", solver).run(test).expect(0, &["2 accepted"]);
}

#[test]
#[cfg(target_os = "linux")]
fn servers_that_every_solver_leaves_do_not_pile_up() {
    let solver =
        "alive=0; for pid in $(cat pids); do kill -0 $pid 2>&- && alive=$((alive + 1)); done
        echo $alive > alive
        setsid sh -c 'echo $$ >> pids; touch up; exec sleep 100' &
        until rm up 2>&-; do :; done; exec pots";
    let shell = Shell::new();
    shell.write("s", solver).write("pids", "");
    shell.run("pots test --random 80 --jobs 1 --timeout 60 sh s").expect(0, &["80 accepted"]);
    assert!(shell.run("cat alive").output().trim().parse::<u32>().unwrap() < 72);
    assert_all_dead(&shell);
}

#[test]
#[cfg(target_os = "linux")]
fn an_orphan_is_reaped_as_soon_as_it_has_exited() {
    // A process that has exited keeps its folder in /proc until it is reaped.
    for wrapper in ["", "setsid", "env -i timeout 100"] {
        let solver = format!(
            "({wrapper} true & echo $! > pid); while [ -e /proc/$(cat pid) ]; do sleep 0.01; done; pots"
        );
        let test = "pots test --random 2 --jobs 1 --timeout 10 sh s";
        Shell::new().write("s", solver).run(test).expect(0, &["2 accepted"]);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn the_end_of_one_process_spares_the_orphans_of_another() {
    // Its helper is an orphan, and answers only once the other query's process has come and gone.
    let solver = "if mkdir first 2>&-; then
            read q; (setsid sh -c \"touch orphan; until [ -d third ]; do sleep 0.01; done; pots $q\" &) | cat
        else
            until [ -e orphan ]; do sleep 0.01; done; mkdir second 2>&- || mkdir third; exec pots
        fi";
    let test = "pots test --random 3 --jobs 2 --timeout 60 sh s";
    Shell::new().write("s", solver).run(test).expect(0, &["3 accepted"]);
}

#[test]
#[cfg(target_os = "linux")]
fn an_interrupt_prints_the_report_so_far_and_saves_nothing() {
    for signal in ["INT", "TERM", "QUIT", "HUP"] {
        let shell = Shell::new();
        // The tests may themselves be running under nohup.
        let pots =
            waiting(&shell, "env --default-signal pots test --timeout 100 --save-baseline b");
        send(signal, &pots);
        finish(&shell, pots).expect(130, &["3 queries: 3 accepted", "Stopped early", "not saved"]);
        assert_eq!(shell.run("ls -A").output(), "out\npids\nsolver\n");
        assert_all_dead(&shell);
    }
}

#[test]
fn a_long_run_names_its_first_new_failure_while_a_solver_still_hangs() {
    let shell = Shell::new();
    shell.write("queries", "1 1 1\n1 2 2\n2 4 3\n3 5 4\n");
    let wrong_on_first = r#"sh -c 'pots | sed "s/FILL(1)/DROP(1)/"'"#;
    let save =
        format!("echo 1 1 1 | pots test --input - --force --save-baseline old {wrong_on_first}");
    shell.run(&save).expect(1, &["Saved"]);
    shell.write("solver", "read q; [ \"$q\" = '3 5 4' ] && sleep 1000; echo impossible");
    for (flags, first, counts) in [
        ("", "1 1 1", "3 queries: 1 accepted, 2 failed"),
        ("--baseline old", "1 2 2", "1 new and failing, 1 still-failing, 1 new and accepted"),
    ] {
        let test = format!("pots test --jobs 1 --timeout 1000 --input queries {flags} sh solver");
        let script = format!("exec {test} > out 2>&1");
        let pots = shell.write("out", "").command(&script).spawn().unwrap();
        wait_until(|| fs::read_to_string(shell.path("out")).unwrap().contains("Ctrl-C prints"));
        send("TERM", &pots);
        let note = format!("a first failure: false-impossible on {first}.");
        finish(&shell, pots).expect(130, &[&note, counts]);
    }
}

#[test]
fn a_long_run_with_a_process_a_query_points_to_batches_once() {
    let shell = Shell::new();
    let script = "exec pots test --suite all sh -c 'sleep 0.01; exec pots' > out 2>&1";
    let pots = shell.write("out", "").command(script).spawn().unwrap();
    wait_until(|| fs::read_to_string(shell.path("out")).unwrap().contains("over a minute"));
    sleep(Duration::from_millis(300));
    send("TERM", &pots);
    let ran = finish(&shell, pots).expect(130, &["--batch is faster"]);
    assert_eq!(ran.stdout.matches("pots generate adapter").count(), 1);
}

/// Runs `pots test`, and interrupts it once its `solver` has made the file `waiting`.
fn interrupted(flags: &str, solver: &str) -> Ran {
    let shell = Shell::with_solver();
    let script = format!("exec pots test --timeout 1000 {flags} sh s > out 2>&1");
    let pots = shell.write("s", solver).command(&script).spawn().unwrap();
    wait_until(|| shell.path("waiting").exists());
    send("TERM", &pots);
    finish(&shell, pots)
}

#[test]
fn an_interrupt_reports_what_a_running_batch_has_answered() {
    let shell = Shell::new();
    // The answer before the hang is not known to be whole, so it does not count.
    shell.write("s", "while read q; do [ \"$q\" = '2 1 1' ] && sleep 1000; echo 0; done");
    let test = "pots test --batch --suite all --max-capacity 3 --timeout 1000 sh s";
    let pots = shell.write("out", "").command(&format!("exec {test} > out 2>&1")).spawn().unwrap();
    wait_until(|| fs::read_to_string(shell.path("out")).unwrap().contains("Ctrl-C prints"));
    send("TERM", &pots);
    let told = ["a first failure: misses-target on 1 1 1", "5 queries: 0 accepted, 5 failed"];
    finish(&shell, pots).expect(130, &told);
}

#[test]
fn an_interrupt_during_a_search_reports_the_right_answers_too() {
    // It crashes on the targets 10, 20 and so on, and waits once it is asked for 1 20 20 alone.
    let solver = r#"cat > input; [ "$(cat input)" = '1 20 20' ] && touch waiting && sleep 1000
        grep -q '0$' input && exit 7; exec pots < input"#;
    let ran = interrupted("--batch --suite all --jobs 1", solver);
    let search = "looking into a process of 4000 queries: it ended with exit status 7";
    ran.expect(130, &["209 queries: 198 accepted, 11 failed", search, "crash: 11,", "Reproduce"]);
}

#[test]
fn an_interrupt_reports_a_batch_failure_that_waits_for_a_slow_batch() {
    // The first batch never ends, and the second crashes. The fourth shows that the third is done.
    let solver = r#"cat > input.$$
        case $(head -n 1 input.$$):$(wc -l < input.$$) in
            '1 1 1':4000) sleep 1000 ;;
            "$(pots cases --suite all | sed -n '4001{p;q}')":4000) exit 7 ;;
            "$(pots cases --suite all | sed -n '12001{p;q}')":4000) touch waiting; sleep 1000 ;;
        esac
        exec pots < input.$$"#;
    let failure = "Batch failure: crash, when one process gets 4000 queries";
    interrupted("--batch --suite all --jobs 2", solver).expect(130, &[failure, "Stopped early"]);
}

#[test]
fn an_interrupt_during_the_test_for_a_solver_of_one_query_is_no_error() {
    // Only that test asks for a query twice.
    let solver = r#"cat > input; [ "$(sort input | uniq -d)" ] && touch waiting && sleep 1000
        exec ./solver quit '*' < input"#;
    interrupted("--batch --jobs 1", solver)
        .expect(130, &["Batch failure: malformed", "Stopped early, at an interrupt"]);
}

#[test]
#[cfg(target_os = "linux")]
fn no_solver_outlives_us_even_if_we_abort_or_are_killed() {
    for (signal, code) in [("ABRT", 2), ("KILL", -1)] {
        let shell = Shell::new();
        let pots = waiting(&shell, "pots test --timeout 1000");
        send(signal, &pots);
        finish(&shell, pots).expect(code, &[]);
        wait_until(|| !shell.run("cat /proc/$(cat pids)/cmdline").stdout.contains("solver"));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_solver_that_has_just_started_or_left_its_group_does_not_outlive_us() {
    // The first process kills us while other jobs are starting theirs.
    let solver = "echo $$ >> pids; setsid sleep 1000 & echo $! >> pids; kill -KILL $PPID; wait";
    let alive = "for pid in $(cat pids); do cat /proc/$pid/cmdline; done 2>&-";
    for _ in 0..5 {
        let shell = Shell::new();
        let ran =
            shell.write("s", solver).run("exec pots test --jobs 8 --timeout 1000 sh s >&- 2>&-");
        assert_eq!(ran.code, -1, "no solver killed us");
        assert!(shell.run("cat pids").output().lines().count() >= 2);
        wait_until(|| shell.run(alive).stdout.is_empty());
    }
}

#[test]
#[cfg(target_os = "linux")]
fn too_little_memory_for_the_jobs_is_an_error_that_leaves_no_solver() {
    let shell = Shell::new();
    let test = "ulimit -v 100000; pots test --jobs 64 sh -c 'echo $$ >> pids; exec sleep 100'";
    // The limit is met by a thread's stack, or by an allocation just after one.
    let told = shell.run(test).expect(2, &[]).stderr;
    let causes =
        ["cannot start 64 jobs; lower --jobs", "memory allocation of", "failed to allocate"];
    assert!(causes.iter().any(|cause| told.contains(cause)), "{told}");
    assert!(!shell.path("pids").exists());
}

#[test]
fn an_interrupt_after_the_last_query_is_told() {
    let shell = Shell::new();
    let solver = "mkdir first 2>&- && exit 1; touch rerunning; sleep 1000";
    let script = "exec pots test --suite sample --timeout 1000 sh s > out 2>&1";
    let pots = shell.write("s", solver).command(script).spawn().unwrap();
    wait_until(|| shell.path("rerunning").exists());
    send("TERM", &pots);
    finish(&shell, pots).expect(130, &["1 query: 0 accepted", "Interrupted", "Reproduce"]);
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs flock, from util-linux"]
fn an_interrupt_during_the_wait_to_save_is_no_error() {
    // The solver lets this shell take the lock once the run has begun.
    let script = "mkdir d; exec 9< d; pots test --suite sample --timeout 60 --save-baseline d/b \
        sh -c 'touch running; until [ -e locked ]; do sleep 0.01; done; pots' 9<&- 2> told & \
        until [ -e running ]; do sleep 0.01; done; flock 9; touch locked; \
        until grep -qs waiting told; do sleep 0.1; done; kill $!; wait $!; echo exit $?; ls d";
    assert!(Shell::new().run(script).output().ends_with("exit 130\n"));
}

#[test]
fn under_nohup_a_hangup_changes_nothing() {
    let shell = Shell::new();
    let pots = waiting(&shell, "nohup pots test --timeout 100");
    send("HUP", &pots);
    shell.write("go", "");
    finish(&shell, pots).expect(0, &["381 accepted"]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_suspension_stops_the_solver_too_and_is_no_timeout() {
    let shell = Shell::new();
    let pots = waiting(&shell, "pots test --timeout 3");
    send("TSTP", &pots);
    let solver = fs::read_to_string(shell.path("pids")).unwrap();
    for pid in [solver.trim(), &pots.id().to_string()] {
        // A shell that was stopped while it started a child waits for that child, in state D.
        let stat = || fs::read_to_string(format!("/proc/{pid}/stat")).unwrap();
        wait_until(|| stat().contains(") T ") || stat().contains("(sh) D "));
    }
    sleep(Duration::from_secs(4));
    send("CONT", &pots);
    shell.write("go", "");
    finish(&shell, pots).expect(0, &["381 accepted"]);
}

#[test]
fn an_interrupt_leaves_no_cases() {
    let shell = Shell::new();
    let pots = shell.command("exec pots cases --suite all --dir d > out 2>&1").spawn().unwrap();
    wait_until(|| fs::read_dir(shell.path("d")).is_ok_and(|mut files| files.next().is_some()));
    send("TERM", &pots);
    finish(&shell, pots).expect(130, &["nothing was written"]);
    assert_eq!(shell.run("ls -A d").output(), "");
}

#[test]
#[cfg(target_os = "linux")]
fn an_ignored_sigchld_loses_no_exit_status() {
    let test = |solver| {
        Shell::new().run(&format!("env --ignore-signal=CHLD pots test --random 3 {solver}"))
    };
    test("pots").expect(0, &["3 accepted"]);
    test("sh -c 'pots; exit 3'").expect(1, &["crash: 3,", "exit status 3"]);
}

#[test]
#[cfg(target_os = "linux")]
fn what_no_solver_started_is_left_running() {
    let shell = Shell::new();
    // The first becomes a child of pots through exec, and the second as an orphan during the run.
    let others = "exec > out 2>&1; sleep 100 & echo $! > pids; \
        (until [ -e started ]; do sleep 0.01; done; sleep 100 & echo $! >> pids) &";
    let solver =
        "touch started; until [ $(wc -l < pids) = 2 ]; do sleep 0.01; done; sleep 0.1; pots";
    shell
        .run(&format!("{others} exec pots test --suite sample --timeout 60 sh -c '{solver}'"))
        .output();
    shell.run("for pid in $(cat pids); do grep -q ') S ' /proc/$pid/stat && kill $pid || exit 1; done").output();
}
