//! Generated files are committed. `make generated` runs these tests with `REDUCTA_UPDATE` set, which rewrites them.

use std::path::Path;

fn assert_current(path: &str, fresh: &[u8]) {
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join(path);
    if std::env::var_os("REDUCTA_UPDATE").is_some() {
        std::fs::write(&file, fresh).unwrap();
    }
    assert!(std::fs::read(&file).unwrap() == fresh, "{path} is stale: run `make generated`");
}

#[test]
fn the_header_is_current() {
    let ffi = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/ffi");
    let config = cbindgen::Config::from_file(ffi.join("cbindgen.toml")).unwrap();
    let mut header = Vec::new();
    cbindgen::Builder::new().with_config(config).with_src(ffi.join("mod.rs")).generate().unwrap().write(&mut header);
    assert_current("include/reducta.h", &header);
}

#[test]
fn the_page_of_options_is_current() {
    assert_current("docs/options.md", reducta::options::reference().as_bytes());
}
