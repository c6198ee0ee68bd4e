//! What a sanitizer of GCC or Clang found, and where in the solver's own code.

use super::Finding;

const REPORTER: &str = "A sanitizer";
/// Parts of the paths of the sanitizers' own sources, and of the C and C++ libraries'.
const LIBRARIES: [&str; 6] =
    ["/libsanitizer/", "/compiler-rt/", "sysdeps/", "csu/", "/usr/include/", "/include/c++/"];

pub(super) fn finding(stderr: &str) -> Option<Finding> {
    with_frames(stderr).or_else(|| {
        let (place, error) =
            stderr.lines().find_map(|line| line.split_once(": runtime error: "))?;
        // Other text can stand before the path, and "panic: runtime error" is Go's.
        let place = place.rsplit(' ').next().filter(|it| ends_in_line_number(it))?;
        Some(Finding::new(REPORTER, error, Some(place)))
    })
}

/// `==1==ERROR: AddressSanitizer: stack-overflow on address ...`, and then the frames from the
/// innermost: `#0 0x55 in solve /home/s.c:17`.
fn with_frames(stderr: &str) -> Option<Finding> {
    let mut lines = stderr.lines();
    let error = lines.find_map(|line| {
        let (_, headline) = line.split_once("==ERROR: ").or(line.split_once("==WARNING: "))?;
        headline.split_once("Sanitizer: ")?.1.split(" on ").next()
    })?;
    let mut places = lines
        .filter(|line| line.trim_start().starts_with('#'))
        .filter_map(|frame| frame.rsplit(' ').next())
        .filter(|place| ends_in_line_number(place));
    let own = places.find(|place| !LIBRARIES.iter().any(|library| place.contains(library)));
    Some(Finding::new(REPORTER, error, own.or(Some("a line that a build with -g would name"))))
}

fn ends_in_line_number(place: &str) -> bool {
    place.rsplit_once(':').is_some_and(|(_, number)| number.parse::<u32>().is_ok())
}

#[test]
fn the_solvers_own_line_is_found_among_the_librarys() {
    let told = |stderr| finding(stderr).map(|it| it.to_string());
    let address = "==7==ERROR: AddressSanitizer: heap-buffer-overflow on address 0x60 at pc 0x55\n\
        \x20   #0 0x7f in memset ../../src/libsanitizer/common/interceptors.inc:799\n\
        \x20   #1 0x55 in std::fill(int*, int*) /usr/include/c++/12/bits/stl_algobase.h:921\n\
        \x20   #2 0x55 in solve(int, int) /home/s.cpp:17:3\n\
        \x20   #3 0x55 in main /home/s.cpp:40\nShadow byte legend\n  Addressable: 00\n";
    assert_eq!(
        told(address).unwrap(),
        "A sanitizer says \"heap-buffer-overflow\", at /home/s.cpp:17:3"
    );
    let no_lines =
        "==7==ERROR: AddressSanitizer: SEGV on unknown address\n  #0 0x55 in main (/s+0x11)\n";
    assert!(told(no_lines).unwrap().ends_with("with -g would name"));
    let undefined = "at 3 s.c:4:9: runtime error: division by zero\n";
    assert_eq!(told(undefined).unwrap(), "A sanitizer says \"division by zero\", at s.c:4:9");
    assert_eq!(told("panic: runtime error: index out of range\n"), None);
}
