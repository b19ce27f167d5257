//! Names the shared library for the dynamic linker, and tells the tests which target to compile C for.

use std::env::var;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-env=REDUCTA_TARGET={}", var("TARGET").expect("Cargo sets it"));
    // Before 1.0 a minor version may change the ABI.
    let abi = match env!("CARGO_PKG_VERSION_MAJOR") {
        "0" => concat!("0.", env!("CARGO_PKG_VERSION_MINOR")),
        major => major,
    };
    println!("cargo::rustc-env=REDUCTA_ABI={abi}");
    if var("CARGO_CFG_TARGET_VENDOR").as_deref() == Ok("apple") {
        println!("cargo::rustc-cdylib-link-arg=-Wl,-install_name,@rpath/libreducta.{abi}.dylib");
    } else if var("CARGO_CFG_UNIX").is_ok() {
        println!("cargo::rustc-cdylib-link-arg=-Wl,-soname,libreducta.so.{abi}");
    }
}
