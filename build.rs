//! Searches every valid query and writes both tables to `OUT_DIR`.

use std::path::PathBuf;
use std::{env, fs, io};

// The library's own sources, so that the writer and the reader cannot drift apart.
#[path = "src/layout/mod.rs"]
mod layout;
#[path = "src/notation.rs"]
mod notation;
#[allow(dead_code)]
#[path = "src/plan.rs"]
mod plan;
#[allow(dead_code)]
#[path = "src/puzzle.rs"]
mod puzzle;
#[path = "src/generator"]
mod generator {
    pub(crate) mod compact;
    pub(crate) mod search;
    pub(crate) mod table;
}

fn main() -> io::Result<()> {
    // Cargo itself rebuilds and reruns this script when a module above changes.
    println!("cargo::rerun-if-changed=build.rs");

    let pairs = generator::search::all_pairs(puzzle::MAX_TABLE_CAPACITY);
    let table = generator::table::encode(&pairs);
    let mut index = phf_codegen::Map::new();
    for (key, entry) in table.index {
        index.entry(key, format!("{entry:?}"));
    }

    // The fields of a map depend on phf's `ptrhash` feature. If a dependant turns that on for phf
    // or phf_codegen alone, rustc's error quotes a field's line, so that is where the remedy goes.
    let remedy = "// Turn on `ptrhash` for both phf and phf_codegen, or for neither.";
    let index = index.build().to_string().replace(": &[\n", &format!(": &[ {remedy}\n"));

    let out = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
    fs::write(out.join("index.rs"), index)?;
    fs::write(out.join("rows.bin"), table.rows)?;
    fs::write(out.join("compact.bin"), generator::compact::encode(&pairs))
}
