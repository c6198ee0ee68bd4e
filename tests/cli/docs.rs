//! Runs the `console` blocks of the README and the docs. The blocks of a page share a directory.

use std::fs;
use std::path::PathBuf;

use crate::shell::{ROOT, Shell};

fn pages() -> Vec<(PathBuf, String)> {
    let docs = fs::read_dir(format!("{ROOT}/docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = docs.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    let pages = pages.chain([format!("{ROOT}/README.md").into()]);
    pages.map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

/// Each `$ ` command, with its `> ` lines, and the output shown below it.
fn examples(page: &str, fence: &str) -> Vec<(String, String)> {
    let mut examples: Vec<(String, String)> = Vec::new();
    for block in page.split(&format!("```{fence}\n")).skip(1) {
        for line in block.lines().take_while(|&line| line != "```") {
            match line.split_at_checked(2) {
                Some(("$ ", command)) => examples.push((command.into(), String::new())),
                Some(("> ", more)) => examples.last_mut().unwrap().0 += &format!("\n{more}"),
                _ => examples.last_mut().unwrap().1 += &format!("{line}\n"),
            }
        }
    }
    examples
}

fn without_times(output: &str) -> Vec<&str> {
    output
        .split('\n')
        .map(|it| if it.starts_with("CPU time: ") { "CPU time" } else { it })
        .collect()
}

fn run_blocks(fence: &str) {
    let mut count = 0;
    for (path, page) in pages() {
        let shell = Shell::new();
        shell.run("ln -s \"$ROOT/examples\" .").output();
        let inputs = shell.run(r#"printf %s "$TMPDIR/pots-inputs-$(id -u)""#).output();
        for (command, shown) in examples(&page, fence) {
            let printed = shell.run(&format!("exec 2>&1; {command}")).stdout;
            let printed = printed.replace(&inputs, "/tmp/pots-inputs-1000");
            let is_same = without_times(&printed) == without_times(&shown);
            assert!(is_same, "{}: `{command}` printed:\n{printed}", path.display());
            count += 1;
        }
    }
    assert!(count > 0);
}

#[test]
fn console_examples_print_what_they_show() {
    run_blocks("console");
}

#[test]
#[ignore = "needs git"]
fn those_with_git_do_too() {
    run_blocks("console needs-git");
}

#[test]
#[ignore = "needs sanitizers"]
fn those_with_sanitizers_do_too() {
    run_blocks("console needs-sanitizers");
}

#[test]
fn links_between_pages_lead_somewhere() {
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.replace(|it: char| !it.is_alphanumeric() && !"-_".contains(it), "")
    };
    for (path, page) in pages() {
        let links = page.split("](").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0));
        for link in links.filter(|link| !link.contains("://")) {
            let (file, section) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            let has_section =
                |text: String| text.lines().any(|it| it.starts_with('#') && anchor(it) == section);
            let is_there = target.exists()
                && (section.is_empty() || has_section(fs::read_to_string(target).unwrap()));
            assert!(is_there, "{}: {link}", path.display());
        }
    }
}

#[test]
fn the_readmes_figures_are_the_manuals() {
    // The words around a figure in the README; its page; and the start of its line there, with the
    // words around it on that line.
    let figures = [
        (["ATtiny85 in ", " bytes"], "embedding", "| ATtiny85", ["| ", " / "]),
        (["hints in ", "."], "embedding", "| ATtiny85", [" / ", " |"]),
        (["table takes ", " bytes"], "performance", "| **Main table**", ["** | ", " |"]),
        (["lookup is ", " times"], "performance", "| **Main table**", ["| ", " |\n"]),
        (["answers from ", " bytes"], "performance", "| **Compact table**", ["** | ", " |"]),
        (["and is ", " times"], "performance", "| **Compact table**", ["| ", " |\n"]),
        (["answers, ", " MB"], "performance", "| `pots check`", ["on ", " MB"]),
        (["print in ", " s"], "performance", "So all answers", ["in ", " s"]),
        ([" s: ", " times"], "performance", "So all answers", [", ", " times"]),
    ];
    let read = |name: &str| fs::read_to_string(format!("{ROOT}/{name}.md")).unwrap();
    let readme = read("README");
    for ([before, after], page, start, [left, right]) in figures {
        let figure = readme.split_once(before).unwrap().1.split_once(after).unwrap().0;
        let page = read(&format!("docs/{page}"));
        let line = page.split_inclusive('\n').find(|line| line.starts_with(start)).unwrap();
        assert!(line.contains(&format!("{left}{figure}{right}")), "{figure} is not in {line}");
    }
}
