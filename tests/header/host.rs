//! The header on this machine, under the address and undefined-behaviour sanitisers.

use crate::compiler::{
    IMPLEMENTATION, PROBE, SOURCES, STRICT, assert_no_growth, compile, with_header,
};
use crate::probe::check;
use crate::requests::{self, WIDTH_EDGES};
use crate::shell::Shell;

const SANITISED: &str = r#"cc -std=c99 -O1 -fsanitize=address,undefined -fno-sanitize-recover=all \
    -I"$ROOT"/tests/header/c/host"#;

fn with_probe(source: &str, max_capacity: u32) -> Shell {
    let shell = with_header(source, max_capacity);
    compile(&shell, SANITISED, PROBE);
    shell
}

#[test]
fn both_sources_agree_with_the_library() {
    let requests = [
        requests::every_query(u32::MAX),
        requests::every_position(16),
        requests::samples(100, 50_000),
    ];
    for source in SOURCES {
        let shell = with_probe(source, 100);
        requests.iter().for_each(|requests| check(&shell, "./program", 100, requests));
    }
}

#[test]
fn a_smaller_table_refuses_larger_pots() {
    for max_capacity in [1, 12] {
        let requests = [requests::every_position(13), requests::samples(max_capacity, 2_000)];
        check(&with_probe("compact", max_capacity), "./program", max_capacity, &requests.concat());
    }
}

#[test]
fn the_formula_has_the_narrowest_types_and_is_exact_in_them() {
    for (max_capacity, litres_bytes, count_bytes) in WIDTH_EDGES {
        let shell = with_probe("formula", max_capacity);
        check(&shell, "./program", max_capacity, &requests::samples(max_capacity, 20_000));
        let sizes = format!(
            "#include \"pots.h\"
            _Static_assert(sizeof(pots_position) == 5 * {litres_bytes}, \"position\");
            _Static_assert(sizeof(pots_count) == {count_bytes}, \"count\");"
        );
        shell.write("sizes.c", sizes).run("cc -c sizes.c").output();
    }
}

#[test]
fn an_edited_capacity_does_not_compile() {
    for source in SOURCES {
        for edit in ["/define POTS_MAX_CAPACITY/s/12/20/", "s/12/20/g", "s/12/9/g"] {
            let script = format!("sed '{edit}' pots.h > edited.c; cc -fsyntax-only edited.c");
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
    shell.write("own.c", program).run(&format!("cc {STRICT} own.c && ./a.out")).output();
}

/// A compiler sees more, and warns of more, when the implementation is in the caller's file.
#[test]
fn no_level_of_optimisation_warns() {
    for source in SOURCES {
        let shell = with_header(source, 100);
        for level in ["-O0", "-O2", "-O3", "-Os"] {
            let options =
                format!(r#"{level} -I"$ROOT"/tests/header/c/host -include {IMPLEMENTATION}"#);
            shell.run(&format!("cc -std=c99 {STRICT} {options} -c {PROBE}")).output();
        }
    }
}

#[test]
#[ignore = "depends on the compiler; run by examples/c/run"]
fn released_programs_grow_no_larger() {
    assert_no_growth(r#"gcc -I"$ROOT"/tests/header/c/host"#);
}
