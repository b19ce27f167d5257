//! Reads the declarations of include/reducta.h, which has the few forms that cbindgen writes.

use crate::native::ROOT;

pub struct Parameter {
    /// Like `const char *`.
    pub kind: String,
    pub name: String,
}

/// A function, or the type of a callback.
pub struct Function {
    pub result: String,
    pub name: String,
    pub parameters: Vec<Parameter>,
}

#[derive(Default)]
pub struct Header {
    /// Each macro and enumerator, as `NAME = VALUE`.
    pub constants: Vec<String>,
    /// The name of each opaque struct.
    pub handles: Vec<String>,
    /// The name and the fields of each other struct.
    pub structs: Vec<(String, Vec<Parameter>)>,
    pub callbacks: Vec<Function>,
    pub functions: Vec<Function>,
}

/// Splits `const char *name`.
fn parameter(text: &str) -> Parameter {
    let text = text.trim();
    let (kind, name) = text.split_at(text.rfind([' ', '*']).map_or(0, |end| end + 1));
    Parameter { kind: kind.trim().to_owned(), name: name.to_owned() }
}

fn list(text: &str, separator: char) -> Vec<Parameter> {
    text.split(separator).filter(|item| !["", "void"].contains(&item.trim())).map(parameter).collect()
}

fn function(text: &str) -> Function {
    let (start, parameters) = text.trim_end_matches(')').split_once('(').unwrap();
    let Parameter { kind: result, name } = parameter(start);
    Function { result, name, parameters: list(parameters, ',') }
}

impl Header {
    pub fn current() -> Self {
        Self::parse(&std::fs::read_to_string(format!("{ROOT}/include/reducta.h")).unwrap())
    }

    pub fn parse(text: &str) -> Self {
        let bare: String = text.split("/*").map(|part| part.split_once("*/").map_or(part, |(_, rest)| rest)).collect();
        let (mut header, mut words) = (Self::default(), Vec::new());
        for line in bare.lines().filter(|line| !line.contains("extern \"C\"")) {
            match line.split_whitespace().collect::<Vec<_>>()[..] {
                ["#define", name, value] => header.constants.push(format!("{name} = {value}")),
                ref code if !line.starts_with('#') => words.extend_from_slice(code),
                _ => {}
            }
        }
        let (code, mut depth) = (words.join(" "), 0);
        let is_end = |c: char| {
            depth += i32::from(c == '{') - i32::from(c == '}');
            c == ';' && depth == 0
        };
        code.split_terminator(is_end).for_each(|declaration| header.add(declaration.trim()));
        header
    }

    fn add(&mut self, declaration: &str) {
        if let Some((start, rest)) = declaration.split_once('{') {
            let (body, end) = rest.rsplit_once('}').unwrap();
            if start.contains("enum") {
                let items = body.split(',').map(str::trim).filter(|item| !item.is_empty());
                self.constants.extend(items.map(str::to_owned));
            } else {
                self.structs.push((parameter(&format!("{start}{end}")).name, list(body, ';')));
            }
        } else if let Some(callback) = declaration.strip_prefix("typedef ").filter(|rest| rest.contains("(*")) {
            self.callbacks.push(function(&callback.replacen("(*", "", 1).replacen(')', "", 1)));
        } else if declaration.contains('(') {
            self.functions.push(function(declaration));
        } else {
            assert!(declaration.contains("struct "), "`{declaration}` has a form that this does not know");
            self.handles.push(parameter(declaration).name);
        }
    }
}
