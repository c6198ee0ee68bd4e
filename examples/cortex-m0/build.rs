//! Links with cortex-m-rt's script or with `bare.x`. Both read `memory.x`.

fn main() {
    let script = if cfg!(feature = "bare") { "bare.x" } else { "link.x" };
    println!("cargo::rustc-link-search={}", env!("CARGO_MANIFEST_DIR"));
    println!("cargo::rustc-link-arg=-T{script}");
}
