//! The recipes that need more than `cc`, run as docs/recipes.md prints them.

use std::fs;

use crate::shell::{ROOT, Shell};

/// The first block in `language` under a heading.
fn block(heading: &str, language: &str) -> String {
    let page = fs::read_to_string(format!("{ROOT}/docs/recipes.md")).unwrap();
    let section = page.split("\n## ").find(|section| section.starts_with(heading)).unwrap();
    let start = section.split_once(&format!("```{language}\n")).unwrap().1;
    start.split_once("```").unwrap().0.into()
}

fn beside_examples() -> Shell {
    let shell = Shell::new();
    shell.run(r#"ln -s "$ROOT/examples" ."#).output();
    shell
}

#[test]
#[ignore = "needs C++ and Python 3"]
fn grading_leaves_a_table_and_a_report_for_each_submission() {
    let (shell, table) = (beside_examples(), block("Grade", "text"));
    // Starting Python for each query would add most of a minute.
    let recipe = block("Grade", "sh").replace("class reports", "class reports --batch");
    assert_eq!(shell.run(&recipe).output(), table);
    let saved = |name: &str| shell.run(&format!("cat reports/{name}.txt")).output();
    assert_eq!(saved("table"), table);
    for (name, evidence) in [
        ("01.c", "false-impossible"),
        ("02.cpp", "0 failed"),
        ("03.py", "false-impossible"),
        ("04.c", "error"),
    ] {
        assert!(saved(name).contains(evidence), "{}", saved(name));
    }
}

#[test]
fn grading_passes_flags_on_and_leaves_no_file_out() {
    let shell = beside_examples();
    shell.run("mkdir class && cp examples/buggy-solver.c 'class/a name.c'").output();
    shell.write("class/notes.txt", "");
    shell.run("examples/grade class reports --suite sample").expect(
        0,
        &["a name.c     1 query: 1 accepted", "notes.txt    is not C, C++, Java or Python"],
    );
    shell.run("sed 's/while (scanf/if (scanf/' examples/buggy-solver.c > class/one.c").output();
    shell
        .run("examples/grade class reports --batch")
        .expect(0, &["one.c        error: the solver answers only its first query"]);
    shell.run("examples/grade absent reports").expect(2, &["usage"]);
}

#[test]
#[ignore = "needs hyperfine"]
fn speeds_are_compared_only_if_both_builds_are_right() {
    let (shell, recipe) = (beside_examples(), block("Compare", "sh"));
    shell.run(&recipe).expect(0, &["Benchmark 2", "times faster than"]);
    let with_bug = recipe.replace("-o new solver.c", "-o new examples/buggy-solver.c");
    shell.run(&with_bug).expect(1, &["wrong answer"]).without(&["Benchmark"]);
}

#[test]
#[ignore = "needs git"]
fn a_merge_keeps_the_queries_of_both_branches_and_holds_the_solver_to_both() {
    let recipe = block("Merge", "sh");
    let forced = recipe.replace("--baseline other", "--force --baseline other");
    for (recipe, their_bugs, merged_bugs, code) in [
        (&recipe, "", "", 0),
        (&recipe, "", "exit '3 5 4'", 1),
        (&recipe, "exit '3 5 4'", "", 0),
        (&forced, "exit '3 5 4'", "exit '3 5 4'", 0),
        (&forced, "", "exit '3 5 4'", 1),
        (&forced, "", "exit '2 4 3'", 1),
    ] {
        let shell = Shell::with_solver();
        let history = format!(
            r#"git init -q -b ours . && git config user.name test && git config user.email test@example.com
            add() {{
                query=$1; shift
                echo $query | pots test --input - --force --save-baseline solver.pots ./solver "$@"
                git add solver.pots && git commit -qm "$query"
            }}
            add '1 1 1'; git checkout -qb theirs; add '3 5 4' {their_bugs}
            git checkout -q ours; add '2 4 3'; git merge theirs"#
        );
        shell.run(&history).expect(1, &["CONFLICT"]);
        shell
            .run(&recipe.replace(" ./solver", &format!(" ./solver {merged_bugs}")))
            .expect(code, &[]);
        assert_eq!(shell.run("git ls-files --unmerged").output().is_empty(), code == 0);
        if code == 0 {
            let queries = shell.run("pots report solver.pots --each | cut -f1").output();
            assert_eq!(queries, "1 1 1\n2 4 3\n3 5 4\n");
        }
    }
}
