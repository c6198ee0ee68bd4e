//! The header on the machine that runs the tests.

use crate::compiler::{IMPLEMENTATION, PROBE, SOURCES, STRICT, compile, with_header};
use crate::probe::{Request, check};
use crate::requests::{self, WIDTH_EDGES};

// The shell that runs each command reads the variables.
const CC: &str = "${CC:-cc}";
const CXX: &str = "${CXX:-c++}";
const BOARD: &str = r#"-I"$ROOT"/tests/header/c/host"#;

fn plain() -> String {
    format!("{CC} -std=c99")
}

fn sanitised() -> String {
    format!("{CC} -std=c99 -fsanitize=address,undefined -fno-sanitize-recover=all")
}

fn check_with(compiler: &str, source: &str, max_capacity: u32, requests: &[Request]) {
    let shell = with_header(source, max_capacity);
    compile(&shell, &format!("{compiler} -O1 {BOARD}"), PROBE);
    check(&shell, "./program", max_capacity, requests);
}

fn check_both_sources(compiler: &str) {
    let requests = [
        requests::every_query(u32::MAX),
        requests::every_position(16),
        requests::samples(100, 50_000),
    ];
    let requests = requests.concat();
    SOURCES.into_iter().for_each(|source| check_with(compiler, source, 100, &requests));
}

fn check_smaller_tables(compiler: &str) {
    for max_capacity in [1, 12] {
        let requests = [requests::every_position(13), requests::samples(max_capacity, 2_000)];
        check_with(compiler, "compact", max_capacity, &requests.concat());
    }
}

fn check_each_width(compiler: &str) {
    for (max_capacity, ..) in WIDTH_EDGES {
        check_with(compiler, "formula", max_capacity, &requests::samples(max_capacity, 20_000));
    }
}

#[test]
fn both_sources_agree_with_the_library() {
    check_both_sources(&plain());
}

#[test]
fn a_smaller_table_refuses_larger_pots() {
    check_smaller_tables(&plain());
}

#[test]
fn the_formula_is_exact_at_the_edges_of_each_width() {
    check_each_width(&plain());
}

#[test]
#[ignore = "needs the C compiler's address and undefined-behaviour sanitisers"]
fn the_sanitisers_find_no_fault() {
    check_both_sources(&sanitised());
    check_smaller_tables(&sanitised());
    check_each_width(&sanitised());
}

#[test]
#[ignore = "needs a C++ compiler"]
fn as_cpp_both_sources_agree_with_the_library() {
    let requests = [requests::every_pair(100), requests::samples(100, 20_000)].concat();
    for source in SOURCES {
        check_with(&format!("{CXX} -std=c++11 -x c++"), source, 100, &requests);
    }
}

#[test]
#[ignore = "needs a C++ compiler"]
fn as_cpp_only_the_programs_own_old_style_casts_warn() {
    let compiler = format!("{CXX} {STRICT} -Wold-style-cast -fsyntax-only -x c++");
    for source in SOURCES {
        let shell = with_header(source, 100);
        shell.run(&format!("{compiler} {IMPLEMENTATION}")).output();
        shell.write("own.cpp", "int whole(double litres) { return (int)litres; }\n");
        let own = shell.run(&format!("{compiler} -include {IMPLEMENTATION} own.cpp"));
        own.expect(1, &["own.cpp:1", "old-style-cast"]);
    }
}

#[test]
fn the_formula_has_the_narrowest_types() {
    for (max_capacity, litres_bytes, count_bytes) in WIDTH_EDGES {
        let sizes = format!(
            "#include \"pots.h\"
            _Static_assert(sizeof(pots_position) == 5 * {litres_bytes}, \"position\");
            _Static_assert(sizeof(pots_count) == {count_bytes}, \"count\");\n"
        );
        let shell = with_header("formula", max_capacity);
        shell.write("sizes.c", sizes).run(&format!("{CC} -std=c11 {STRICT} -c sizes.c")).output();
    }
}

#[test]
fn an_edited_capacity_does_not_compile() {
    for source in SOURCES {
        for edit in ["/define POTS_MAX_CAPACITY/s/12/20/", "s/12/20/g", "s/12/9/g"] {
            let script = format!("sed '{edit}' pots.h > edited.c; {CC} -fsyntax-only edited.c");
            with_header(source, 12).run(&script).expect(1, &["Generate this header again"]);
        }
    }
}

#[test]
fn the_table_can_be_placed_and_read_by_the_program() {
    let shell = with_header("compact", 100);
    let program = r#"
        static int reads;
        #define POTS_IN_FLASH __attribute__((aligned(4096)))
        #define POTS_READ(address) (reads++, *(address))
        #define POTS_IMPLEMENTATION
        #include "pots.h"
        int main(void) {
            pots_plan plan;
            pots_solve(3, 5, 4, &plan);
            return !(plan.steps == 6 && reads == 1 && __alignof__(pots_table) == 4096);
        }
    "#;
    // C requires a file to end in a newline, and Clang holds to that.
    shell.write("own.c", format!("{}\n", program.trim_end()));
    shell.run(&format!("{CC} {STRICT} own.c && ./a.out")).output();
}

/// A compiler sees more, and warns of more, when the implementation is in the caller's file.
#[test]
fn no_level_of_optimisation_warns() {
    for source in SOURCES {
        let shell = with_header(source, 100);
        for level in ["-O0", "-O2", "-O3", "-Os"] {
            let options = format!("{level} {BOARD} -include {IMPLEMENTATION}");
            shell.run(&format!("{CC} -std=c99 {STRICT} {options} -c {PROBE}")).output();
        }
    }
}
