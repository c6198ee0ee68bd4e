//! Nothing that the user has is lost, and a baseline only gets stronger.

use std::fs;

use crate::baselines::{OLD, with_old};
use crate::shell::Shell;

#[test]
fn one_file_for_both_flags_is_compared_and_then_saved_through_a_link() {
    let shell = with_old();
    let both = "pots test --batch --baseline link --save-baseline link -- ./solver";
    shell.run(&format!("ln -s old link; {both}")).expect(0, &["2 fixed"]);
    shell.run("test -L link && pots report old").expect(0, &["1222 accepted"]);
}

#[test]
fn a_file_that_is_saved_to_is_the_baseline_unless_another_is_named() {
    let shell = with_old();
    let save = |rest: &str| shell.run(&format!("pots test --save-baseline old {rest}"));
    save(OLD).expect(0, &["2 still-failing, 1220 unchanged", "using --batch", "is up to date"]);
    // This query is in the file, and is not in the default suite.
    save(&format!("{OLD} exit '7 11 9'")).expect(1, &["1 regressed", "not saved"]);
    save(&format!("{OLD} exit '#9'")).expect(1, &["a batch failure", "not saved"]);
    save(&format!("--strict {OLD} other-tie '1 4 2'")).expect(1, &["1 changed", "not saved"]);
    shell.run("pots test --strict pots").expect(2, &["--baseline"]);

    shell
        .run("pots test --problem pour1 --suite sample --save-baseline b -- pots --problem pour1")
        .expect(0, &[]);
    shell.run("pots test --save-baseline b -- pots --problem pour1").expect(0, &["2 unchanged"]);
}

#[test]
fn a_first_save_in_which_nothing_is_accepted_needs_force() {
    let shell = Shell::new();
    shell
        .run("pots test --save-baseline b sh solvr.sh")
        .expect(1, &["no query was accepted", "--force"]);
    assert!(!shell.path("b").exists());
    shell.run("pots test --force --save-baseline b sh solvr.sh").expect(1, &["Saved"]);
}

#[test]
fn a_failure_that_passes_when_it_is_run_again_is_saved_only_by_force() {
    // The second has a real hang too, which is the example in the report.
    for (misstep, bug) in [("exit 1", ""), ("sleep 100", "hang '1 1 1'")] {
        let shell = Shell::with_solver();
        let solver = format!(
            r#"read q; [ "$q" = '2 2 1' ] && mkdir once 2>&- && {misstep}; echo $q | ./solver {bug}"#
        );
        let save = |force| {
            let flags =
                format!("--suite all --max-capacity 2 --timeout 1 {force} --save-baseline b");
            shell.write("s", &solver).run(&format!("rm -rf once; pots test {flags} sh s"))
        };
        save("").expect(1, &["b was not saved, since 2 2 1 failed but passed", "--force"]);
        assert!(!shell.path("b").exists());
        save("--force").expect(1, &["Saved"]);
    }
}

#[test]
fn a_solver_whose_failures_vary_stays_green_once_its_worst_are_saved() {
    for mode in ["--batch", "--no-batch"] {
        let shell = Shell::with_solver();
        let save = |flags: &str, [first, second]: [&str; 2]| {
            let flags = format!("{mode} --suite all --max-capacity 3 {flags} --save-baseline b");
            shell.run(&format!("pots test {flags} ./solver {first} '1 2 1' {second} '2 3 1'"))
        };
        save("", ["signal", "signal"]).expect(1, &["Saved"]);
        for faults in [["impossible", "signal"], ["signal", "waste"], ["debug"; 2], ["signal"; 2]] {
            save("", faults).expect(0, &["2 still-failing", "is up to date"]);
        }
        save("--force", ["impossible", "signal"]).expect(0, &["Saved"]);
        save("", ["signal", "signal"]).expect(1, &["1 regressed"]);
    }
}

#[test]
fn a_batch_does_not_erase_a_failure_that_needs_a_process_of_its_own() {
    for problem in ["pots", "pour1"] {
        let solver = format!(
            r#"cat > q.$$; [ "$(echo $(cat q.$$) | sed 's/^1 \(.* .* \)/\1/')" = '4 5 2' ] && echo 0 && exit
            exec pots --problem {problem} < q.$$"#
        );
        let shell = Shell::new();
        let flags = format!("--problem {problem} --suite all --max-capacity 5 --no-batch");
        let first = format!("pots test {flags} --save-baseline b sh s; cp b before");
        shell.write("s", solver).run(&first).expect(0, &[" 1 failed", "Saved"]);
        let ran = shell.run("pots test --batch --save-baseline b sh s");
        ran.expect(1, &["one process gets only 4 5 2", "not saved"]).without(&["fixed"]);
        shell.run("cmp b before").output();
    }
}

#[test]
fn a_run_cut_short_leaves_the_old_file() {
    let shell = with_old();
    let before = fs::read(shell.path("old")).unwrap();
    shell.run("pots test --fail-fast --save-baseline old -- false").expect(1, &["not saved"]);
    shell.run("pots test --save-baseline old -- ./absent").expect(2, &[]);
    assert_eq!(fs::read(shell.path("old")).unwrap(), before);
    assert_eq!(shell.run("ls -A").output(), "old\nsolver\n");
}

#[test]
fn a_solver_that_is_removed_after_its_last_query_still_gets_its_baseline() {
    let shell = Shell::new();
    shell.write("s", "#!/bin/sh\nrm s\necho 0\n");
    let ran = shell.run("chmod +x s; pots test --random 1 --force --save-baseline b ./s");
    ran.expect(1, &["note: the failures could not be looked into", "cannot start ./s", "Saved"]);
    shell.run("pots report b").expect(1, &["1 failed"]);
}

#[test]
fn a_bad_destination_is_reported_before_the_run() {
    let shell = Shell::new();
    shell.write("notes", "mine").write("newer", b"POTSBASE\x04\0\0\0").run("mkfifo pipe").output();
    for (path, cause) in [
        ("absent/b", "No such file"),
        ("absent/", "directory"),
        (".", "not a regular file"),
        ("pipe", "not a regular file"),
        ("-", "name a file"),
        ("notes", "not a baseline"),
        ("newer", "version 4"),
    ] {
        shell
            .run(&format!("pots test --save-baseline {path} -- touch ran"))
            .expect(2, &[path, cause]);
    }
    assert_eq!(shell.run("ls -A; cat notes").output(), "newer\nnotes\npipe\nmine");
}

#[test]
fn a_smaller_selection_is_merged_into_the_file_that_it_is_compared_with() {
    let shell = with_old();
    let before = shell.run("pots report old --each").each();
    let both = r"printf '13 1 1\n2 3 3\n' | pots test --input - --baseline old --save-baseline ./old ./solver";
    shell.run(both).expect(0, &["1 fixed", "Saved"]);
    let after = before.replace(
        "2 3 3\tnot-shortest\t4 steps from FILL(1)",
        "2 3 3\taccepted\t1 step from FILL(2)",
    );
    assert_ne!(after, before);
    assert_eq!(
        shell.run("pots report old --each").each(),
        after + "13 1 1\taccepted\t1 step from FILL(2)\n"
    );
}

#[test]
fn a_run_that_fails_against_the_file_is_saved_only_by_force() {
    for (flags, solver) in [
        ("", format!("{OLD} impossible '3 5 4'")),
        ("--suite edge", format!("{OLD} impossible '100 100 100'")),
        ("--strict", format!("{OLD} other-tie '1 4 2'")),
        ("--suite sample", "sh solvr.sh".into()),
    ] {
        let shell = with_old();
        let before = fs::read(shell.path("old")).unwrap();
        let both = format!("pots test --baseline old --save-baseline old {flags}");
        for _ in 0..2 {
            shell
                .run(&format!("{both} {solver}"))
                .expect(1, &["not saved", "on 1 query", "--force"]);
            assert_eq!(fs::read(shell.path("old")).unwrap(), before);
        }
        shell.run(&format!("{both} --force {solver}")).expect(1, &["Saved"]);
        shell.run(&format!("{both} {solver}")).expect(0, &["is up to date"]);
    }
}

#[test]
fn the_file_that_is_saved_to_is_compared_whatever_the_baseline() {
    let shell = with_old();
    let worse = "./solver impossible '3 5 4'";
    shell
        .run(&format!("pots test --suite sample --force --save-baseline other {worse}"))
        .expect(1, &[]);
    for flags in ["--suite sample", "--baseline other"] {
        let ran = shell.run(&format!("pots test {flags} --save-baseline old {worse}"));
        ran.expect(1, &["old was not saved", "first on 3 5 4"]);
    }
}

#[test]
fn a_plain_save_drops_no_query_and_no_batching() {
    let shell = with_old();
    let save = "echo 13 1 1 | pots test --input - --save-baseline old ./solver";
    shell.run(save).expect(0, &["Saved"]);
    let again = shell.run(&format!("pots test --baseline old {OLD}"));
    again.expect(0, &["2 still-failing, 1221 unchanged", "using --batch"]);

    let alone =
        |force| format!("pots test --suite sample --no-batch {force} --save-baseline old pots");
    shell.run(&alone("")).expect(0, &["up to date"]);
    shell.run(&alone("--force")).expect(0, &["Saved"]);
    let again = shell.run(&format!("pots test --baseline old --steps 20.. {OLD}"));
    again.expect(0, &["Not run: 1221"]).without(&["using --batch"]);
}

#[test]
fn a_save_that_changes_nothing_leaves_the_file_untouched() {
    let shell = Shell::new();
    let state = || shell.run("ls -i b; cksum b").output();
    shell.run(r#"cp "$ROOT/data/format-1.pots" b"#).output();
    let before = state();
    let right =
        "pots report b --list accepted | sort -r | pots test --input - --save-baseline b pots";
    shell.run(right).expect(0, &["up to date"]);
    assert_eq!(state(), before);
}

#[test]
fn a_file_that_is_damaged_or_of_another_problem_is_refused_before_the_run() {
    let shell = with_old();
    shell.run("cp old damaged; echo >> damaged; cksum old damaged > sums").output();
    for (flags, cause) in [
        ("--problem pour1 --save-baseline old", "is for --problem pots"),
        ("--save-baseline damaged", "bytes follow"),
    ] {
        for force in ["", "--force"] {
            let ran = shell.run(&format!("pots test {force} {flags} touch ran"));
            ran.expect(2, &[cause, "delete it"]);
        }
    }
    shell.run("cksum old damaged | cmp - sums && ! test -e ran").output();
}

#[test]
#[cfg(target_os = "linux")]
fn a_regression_that_cannot_be_shown_is_not_saved() {
    let shell = with_old();
    let test = "pots test --baseline old --save-baseline old --force ./solver impossible '3 5 4'";
    shell.run(&format!("cp old before; {test} > /dev/full")).expect(2, &["No space left"]);
    shell.run("cmp old before").output();
    // A reader that leaves has seen all that it wants.
    let left = shell.run(&format!("{{ {test}; echo $? > status; }} | true; cat status"));
    assert_eq!(left.expect(0, &["Saved"]).stdout, "1\n");
}

#[test]
fn a_write_past_the_size_limit_leaves_the_old_files_and_no_others() {
    let shell = with_old();
    shell.run("mkdir d; echo mine | tee d/001.in d/001.out d/300.out header > /dev/null").output();
    let state = || shell.run("find . | sort; cat d/* header; cksum old").output();
    let before = state();
    for command in [
        "test --suite small --save-baseline old pots",
        "test --batch --suite small --save-baseline old pots",
        "cases --dir d --force",
        "generate c -o header",
    ] {
        shell.run(&format!("ulimit -f 1; pots {command}")).expect(2, &["File too large"]);
        assert_eq!(state(), before, "{command}");
    }
}

#[test]
fn cases_are_written_all_or_none() {
    let shell = Shell::new();
    let force = "mkdir -p d/200.out; echo mine > d/001.in; pots cases --dir d --force";
    shell.run(force).expect(2, &["200.out", "not a regular file"]);
    assert_eq!(shell.run("ls -A d; cat d/001.in").output(), "001.in\n200.out\nmine\n");
    let huge = "echo 4294967295 4294967294 2147483647 | pots cases --input - --dir e";
    shell.run(huge).expect(2, &["8589934586 steps", "limit of 200000000"]);
    assert!(!shell.path("e").exists());
}

#[test]
fn runs_that_merge_at_the_same_time_all_count() {
    let shell = Shell::new();
    let merge = "echo $n 200 1 | pots test --input - --baseline b --save-baseline b pots";
    let script =
        format!(r#"cp "$ROOT/data/all.pots" b; for n in 1 2 3 4; do {merge} & done; wait"#);
    assert_eq!(shell.run(&script).stderr.matches("Saved").count(), 4);
    assert_eq!(shell.run("pots report b --format json").report(0)["total"], 671_654);
    assert_eq!(shell.run("ls -A").output(), "b\n");
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs root or sudo, and setpriv from util-linux"]
fn a_teammates_baseline_keeps_its_group() {
    let script = r#"cp "$(command -v pots)" . && chmod 777 . &&
        ./pots test --suite sample --save-baseline b ./pots && chmod 660 b &&
        root=$([ "$(id -u)" = 0 ] || echo sudo) && $root chown 4001:4000 b &&
        $root setpriv --reuid 4002 --regid 4002 --groups 4000 \
            ./pots test --random 1 --save-baseline b ./pots && stat -c '%u %g %a' b"#;
    Shell::new().run(script).expect(0, &["4002 4000 660"]);
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs setfacl"]
fn a_save_keeps_the_files_acl_and_takes_none_from_its_folder() {
    for grant in ["setfacl -m u:4001:rw b", "setfacl -d -m u:4001:rw ."] {
        let shell = Shell::new();
        shell.run("pots test --suite sample --save-baseline b pots").expect(0, &[]);
        let before = shell.run(&format!("chmod 640 b && {grant} && getfacl -n b")).output();
        shell.run("pots test --random 1 --save-baseline b pots").expect(0, &["Saved"]);
        assert_eq!(shell.run("getfacl -n b").output(), before, "{grant}");
    }
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs root or sudo, setfacl, and setpriv from util-linux"]
fn a_group_that_cannot_be_kept_does_not_pass_its_rights_to_another() {
    for (owner, grant) in [("4002", "true"), ("4001", "setfacl -m u:4002:rw b")] {
        let script = format!(
            r#"cp "$(command -v pots)" . && chmod 777 . &&
            ./pots test --suite sample --save-baseline b ./pots && chmod 660 b && {grant} &&
            root=$([ "$(id -u)" = 0 ] || echo sudo) && $root chown {owner}:4000 b &&
            $root setpriv --reuid 4002 --regid 4002 --clear-groups \
                ./pots test --random 1 --save-baseline b ./pots && getfacl -n b"#
        );
        Shell::new().run(&script).expect(0, &["# group: 4002", "group::---"]);
    }
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs flock, from util-linux"]
fn waiting_for_the_lock_is_said() {
    let script = "exec 9< .; flock 9; pots test --suite sample --save-baseline b pots 9<&- 2> told & \
        for _ in $(seq 500); do grep -qs waiting told && break; sleep 0.1; done; \
        exec 9<&-; wait $!; cat told";
    Shell::new().run(script).expect(0, &["another process's lock on b", "Saved"]);
}

#[test]
fn one_run_of_a_query_stands_for_all_its_repeats() {
    let shell = Shell::new();
    shell
        .write("q", "3 5 4\n1 1 1\n3 5 4\n")
        .run("pots test --input q --save-baseline b pots 1 1 1")
        .expect(1, &[]);
    let merge = "pots test --suite sample --baseline b --save-baseline b pots";
    shell.run(merge).expect(0, &["Not run: 1 query", "Saved"]);
    shell.run("pots report b").expect(0, &["3 accepted"]);
}

#[test]
fn a_merge_past_the_limit_is_refused_before_the_run() {
    let shell = with_old();
    let merge = "pots test --random 5000000 --max-capacity 1000000 --baseline old --save-baseline old touch ran";
    shell.run(merge).expect(2, &["over 5000000"]);
    assert!(!shell.path("ran").exists());
}

#[test]
fn a_run_that_fails_fast_on_its_last_query_is_whole() {
    let test =
        "pots test --suite small --batch --fail-fast --save-baseline b ./solver exit '12 12 12'";
    Shell::with_solver().run(test).expect(1, &["Saved"]).without(&["cut short", "Stopped"]);
}

#[test]
fn a_name_for_stdout_is_not_taken_for_the_file_behind_it() {
    let shell = Shell::new();
    let expected = format!("mine\n{}end\n", shell.run("pots generate c").output());
    for name in ["/dev/stdout", "/dev/fd/1", "link"] {
        let append = format!(
            "ln -sf /dev/stdout link; echo mine > log; (pots generate c -o {name}; echo end) >> log; cat log"
        );
        assert!(shell.run(&append).output() == expected, "{name}");
    }
    for command in
        ["generate c -o /dev/fd/3 3>> log", "test --save-baseline /dev/stdout pots >> log"]
    {
        shell.run(&format!("pots {command}")).expect(2, &["/dev/"]);
        assert!(shell.run("cat log").output() == expected, "{command}");
    }
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs root or sudo, and setpriv from util-linux"]
fn a_lock_that_cannot_be_taken_is_named() {
    let script = r#"cp "$(command -v pots)" . && chmod 755 . && mkdir -m 733 unreadable &&
        $([ "$(id -u)" = 0 ] || echo sudo) setpriv --reuid 4002 --regid 4002 --clear-groups \
            ./pots test --save-baseline unreadable/b ./pots"#;
    Shell::new().run(script).expect(2, &["the lock on its folder, unreadable: Permission denied"]);
}
