//! Shrinks the stack from 1 MB, so that the module's whole memory is one 64 KB page.

fn main() {
    println!("cargo::rustc-link-arg-cdylib=-zstack-size=16384");
}
