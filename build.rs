//! The corpus is built into the binary, so a new entry must trigger a rebuild.

fn main() {
    println!("cargo::rerun-if-changed=corpus");
}
