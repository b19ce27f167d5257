//! The layers of `docs/architecture.md`.

use std::path::Path;

const ROOT: &str = include_str!("../../src/lib.rs");

/// The modules in the order in which the crate declares them.
fn layers() -> Vec<&'static str> {
    ROOT.lines().filter_map(|line| line.trim_start_matches("pub ").strip_prefix("mod ")?.strip_suffix(';')).collect()
}

/// The module behind a name in the crate's root, which may be one that the root exports again.
fn module_of(name: &str) -> &str {
    let mut exports = ROOT.lines().filter_map(|line| line.strip_prefix("pub use ")?.split_once("::"));
    let export = exports.find(|(_, names)| names.split(|c: char| !c.is_alphanumeric()).any(|each| each == name));
    export.map_or(name, |(module, _)| module)
}

/// Checks the file or folder of a module that is `depth` below the root, and returns the number of paths that it saw.
fn check(path: &Path, depth: usize, allowed: &[&str]) -> usize {
    if path.is_dir() {
        let entries = path.read_dir().unwrap().map(|entry| entry.unwrap().path());
        return entries.map(|entry| check(&entry, depth + usize::from(!entry.ends_with("mod.rs")), allowed)).sum();
    }
    let text = std::fs::read_to_string(path).unwrap();
    let code: Vec<_> = text.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
    let code = code.join("\n").replace(&"super::".repeat(depth), "crate::");
    let check = |rest: &str| {
        let name = rest.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap();
        assert!(allowed.contains(&module_of(name)), "{} uses `crate::{name}`, which is not above it", path.display());
    };
    code.split("crate::").skip(1).map(check).count()
}

#[test]
fn a_module_imports_only_from_those_above_it() {
    let (layers, source) = (layers(), Path::new(env!("CARGO_MANIFEST_DIR")).join("src"));
    let seen = layers.iter().enumerate().map(|(place, name)| {
        let path = Some(source.join(name)).filter(|folder| folder.is_dir());
        check(&path.unwrap_or_else(|| source.join(format!("{name}.rs"))), 1, &layers[..=place])
    });
    assert!(seen.sum::<usize>() > layers.len());
}

#[test]
fn the_manual_lists_the_layers_in_their_order() {
    let (_, section) = include_str!("../../docs/architecture.md").split_once("## Layers").unwrap();
    let rows = section.lines().take_while(|line| !line.starts_with("## ")).filter_map(|line| line.split('|').nth(1));
    let listed: Vec<_> = rows.flat_map(|cell| cell.split('`').skip(1).step_by(2)).collect();
    assert_eq!(listed, [layers(), vec!["bin/reducta"]].concat());
}
