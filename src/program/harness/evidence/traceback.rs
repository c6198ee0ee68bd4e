//! The line of a Python or Java traceback that names the error, and where the solver raised it.

use super::Finding;

pub(super) fn finding(stderr: &str) -> Option<Finding> {
    let lines = Vec::from_iter(stderr.lines());
    let (error, place) = python(&lines).or_else(|| java(&lines))?;
    Some(Finding::new("Its traceback", error, place))
}

/// The frames come first, the innermost last.
fn python<'a>(lines: &[&'a str]) -> Option<(&'a str, Option<&'a str>)> {
    let frame = |line: &&'a str| line.strip_prefix("  File ").filter(|it| it.contains("\", line "));
    let innermost = lines.iter().rposition(|line| frame(line).is_some())?;
    let error = lines[innermost..].iter().find(|line| !line.starts_with(' '))?;
    let is_own =
        |frame: &&str| !["/lib/python", "\\Lib\\", "<frozen"].iter().any(|it| frame.contains(it));
    Some((error, lines.iter().rev().filter_map(frame).find(is_own)))
}

/// The error comes first, and then the frames from the innermost.
fn java<'a>(lines: &[&'a str]) -> Option<(&'a str, Option<&'a str>)> {
    let (start, error) = lines.iter().enumerate().find_map(|(at, line)| {
        Some((at, line.split_once("Exception in thread \"")?.1.split_once("\" ")?.1))
    })?;
    let mut frames = lines[start..].iter().filter_map(|line| line.trim_start().strip_prefix("at "));
    Some((error, frames.find(|frame| !["java.", "jdk."].iter().any(|it| frame.starts_with(it)))))
}

#[test]
fn the_solvers_own_frame_is_found_among_the_librarys() {
    let told =
        |stderr: &str| finding(stderr).map(|it| format!("{}, at {}", it.error, it.place.unwrap()));
    let python = "Traceback (most recent call last):\n  File \"s.py\", line 9, in <module>\n    f()\n  \
                  File \"s.py\", line 4, in f\n    heappop(q)\n  \
                  File \"/usr/lib/python3/heapq.py\", line 1, in heappop\nIndexError: empty\r\n";
    assert_eq!(told(python).unwrap(), "IndexError: empty, at \"s.py\", line 4, in f");
    let java = "seen 3Exception in thread \"main\" java.util.NoSuchElementException\n\
                \tat java.base/java.util.Scanner.next(Scanner.java:1594)\n\
                \tat Main.read(Main.java:7)\n\tat Main.main(Main.java:3)\n";
    assert_eq!(told(java).unwrap(), "java.util.NoSuchElementException, at Main.read(Main.java:7)");
    assert_eq!(told("  File not found\nAborted"), None);
}
