//! The page's build script. `tools/finish-page` needs the linker's relocations to split it.

fn main() {
    println!("cargo::rerun-if-changed=tools/link.rs");
    if std::env::var("CARGO_CFG_TARGET_FAMILY").is_ok_and(|family| family == "wasm") {
        println!("cargo::rustc-link-arg-bins=--emit-relocs");
    }
}
