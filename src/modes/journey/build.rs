//! Cargo cannot see which files `include_dir!` reads, so a new level would not cause a rebuild.

fn main() {
    println!("cargo::rerun-if-changed=src/modes/journey/levels");
}
