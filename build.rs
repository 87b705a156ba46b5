//! Links a release for Linux with `layout.ld`. Linux maps the pages around each one that a program touches, so code that
//! lies together takes less memory and starts sooner. docs/performance.md gives the gain.

fn main() {
    println!("cargo::rerun-if-changed=layout.ld");
    let setting = |name| std::env::var(name).unwrap_or_default();
    // Not every linker reads such a script.
    let has_usual_linker = setting("RUSTC_LINKER").is_empty() && !setting("CARGO_ENCODED_RUSTFLAGS").contains("link");
    if setting("TARGET") == "x86_64-unknown-linux-gnu" && setting("PROFILE") == "release" && has_usual_linker {
        println!("cargo::rustc-link-arg-bins=-T{}/layout.ld", setting("CARGO_MANIFEST_DIR"));
    }
}
