//! Compares the ABI with abi.txt. Additions pass, and `make abi-baseline` adds them to it.
//!
//! Other tests hold the header to the source and the library to the header, so the header stands for the ABI. The names
//! of parameters are no part of it.

use crate::header::{Function, Header};
use crate::native::ROOT;

/// A line for each thing that a compiled client relies on. A struct is one line, since its callers allocate it.
fn facts(header: &Header) -> Vec<String> {
    let signature = |kind: &str, function: &Function| {
        let parameters: Vec<_> = function.parameters.iter().map(|parameter| parameter.kind.as_str()).collect();
        format!("{kind} {}({}) -> {}", function.name, parameters.join(", "), function.result)
    };
    let mut facts = vec![format!("abi {}", env!("REDUCTA_ABI"))];
    facts.extend(header.constants.iter().map(|constant| format!("constant {constant}")));
    facts.extend(header.structs.iter().map(|(name, fields)| {
        let fields: Vec<_> = fields.iter().map(|field| format!("{}: {}", field.name, field.kind)).collect();
        format!("struct {name} {{ {} }}", fields.join(", "))
    }));
    facts.extend(header.callbacks.iter().map(|callback| signature("callback", callback)));
    facts.extend(header.functions.iter().map(|function| signature("function", function)));
    facts.sort();
    facts
}

fn lost(baseline: &str, header: &Header) -> Vec<String> {
    let facts = facts(header);
    baseline.lines().map(str::to_owned).filter(|line| !facts.contains(line)).collect()
}

#[test]
fn nothing_of_the_baseline_has_changed_or_gone() {
    let (path, header) = (format!("{ROOT}/tests/host/abi.txt"), Header::current());
    if std::env::var_os("REDUCTA_UPDATE").is_some() {
        std::fs::write(&path, facts(&header).join("\n") + "\n").unwrap();
    }
    let baseline = std::fs::read_to_string(path).unwrap();
    let lost = lost(&baseline, &header).join("\n");
    assert!(baseline.lines().count() > 100);
    assert!(lost.is_empty(), "these are changed or gone; if that is meant, run `make abi-baseline`:\n{lost}");
}

#[test]
fn a_change_is_seen_and_an_addition_is_not() {
    let text = "#define N 1\ntypedef enum { A = 0, } e; typedef struct { int x; } s; /* a; b */\n\
                typedef int (*c)(void *context); int f(const s *in, size_t n);";
    let baseline = facts(&Header::parse(text)).join("\n");
    let losses = |(from, to): (&str, &str)| lost(&baseline, &Header::parse(&text.replace(from, to))).len();
    let changes = [("N 1", "N 2"), ("A = 0", "A = 1"), ("x;", "x; int y;"), ("void *", "int "), ("size_t", "int")];
    assert_eq!(changes.map(losses), [1; 5]);
    assert_eq!(losses(("int f(", "int g(")), 1);
    assert_eq!([("0,", "0, B = 1,"), ("int f(", "void g(void); int f("), ("*in", "*other")].map(losses), [0; 3]);
}
