//! Links the release binary so that it starts sooner on Linux. docs/performance.md gives the gain.

use std::env;
use std::path::Path;
use std::process::Command;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let setting = |name| env::var(name).unwrap_or_default();
    let is_usual_linux = setting("TARGET") == "x86_64-unknown-linux-gnu"
        && setting("HOST") == setting("TARGET")
        && setting("RUSTC_LINKER").is_empty()
        && setting("CARGO_ENCODED_RUSTFLAGS").is_empty();
    if !is_usual_linux || setting("PROFILE") != "release" {
        return;
    }
    // At a fixed address, the loader has no tables to rewrite.
    println!("cargo::rustc-link-arg-bins=-no-pie");
    // With the compiler's unwinder inside, it has one library fewer to load.
    let found = Command::new("cc").arg("-print-file-name=libgcc_eh.a").output().map(|output| output.stdout);
    if let Some(unwinder) = found.ok().and_then(|path| String::from_utf8(path).ok())
        && Path::new(unwinder.trim()).is_absolute()
    {
        println!("cargo::rustc-link-arg-bins=-Wl,--whole-archive,{},--no-whole-archive", unwinder.trim());
    }
}
