//! Random sequences of calls. A caller for each function is written from the header, so a new one is tried at once;
//! trace.c makes the arguments and judges the outcomes.

use std::path::Path;

use crate::header::{Function, Header, Parameter};
use crate::native::{ROOT, build, run, under_valgrind};

/// The types of arrays, and what makes one in arguments.h.
const ARRAYS: [(&str, &str); 7] = [
    ("const void *", "some_int64"),
    ("const char *const *", "some_texts"),
    ("const double *", "some_doubles"),
    ("const int32_t *", "some_int32"),
    ("const int64_t *", "some_int64"),
    ("const size_t *", "some_sizes"),
    ("const uint8_t *", "some_bits"),
];

/// The handle type that `kind` points to, with that many stars.
fn handle<'a>(handles: &[&str], kind: &'a str, stars: &str) -> Option<&'a str> {
    kind.trim_start_matches("const ").strip_suffix(stars).map(str::trim).filter(|name| handles.contains(name))
}

/// The C expression for the parameter at `index`, and a statement for after the call.
fn argument(handles: &[&str], function: &Function, index: usize) -> (String, String) {
    let Parameter { kind, name } = &function.parameters[index];
    let (before, after) = (&function.parameters[..index], function.parameters.get(index + 1));
    let is_array = |other: &Parameter| other.kind.starts_with("const ") && handle(handles, &other.kind, "*").is_none();
    let is_length = |parameter: &Parameter| parameter.name == "length";
    let output = |then: String| (format!("output(&out[{index}])"), then);
    let expression = match kind.as_str() {
        "reducta_error **" => "some_error()".to_owned(),
        "char **" if function.result == "reducta_status" => return output(format!("got_text(&out[{index}]);")),
        "reducta_column *" => return output(format!("got_column(&out[{index}]);")),
        "size_t *" | "const size_t **" | "const uint32_t **" => return output(format!("got_plain(&out[{index}]);")),
        "char *" if function.name == "reducta_text_free" => "take_text()".to_owned(),
        "const char *const *" if name == "shards" => "some_results()".to_owned(),
        "const reducta_options *" => "some_options()".to_owned(),
        "const char *" if after.is_some_and(is_length) => "some_bytes()".to_owned(),
        "const char *" => format!("some_text(\"{name}\")"),
        "size_t" if is_length(&function.parameters[index]) && before.iter().any(is_array) => "byte_count()".to_owned(),
        "size_t" if before.iter().any(is_array) => format!("some_length(\"{name}\")"),
        "size_t" | "int64_t" | "uint64_t" | "uint32_t" => format!("({kind})some_number()"),
        "double" => "some_double()".to_owned(),
        "bool" => "one_in(2)".to_owned(),
        "reducta_progress_callback" => "one_in(9) ? NULL : on_progress".to_owned(),
        "reducta_reduct_callback" => "one_in(9) ? NULL : on_reduct".to_owned(),
        "reducta_circuit_callback" => "one_in(9) ? NULL : on_circuit".to_owned(),
        _ => match (handle(handles, kind, "*"), handle(handles, kind, "**")) {
            (Some(handle), _) if function.name == format!("{handle}_free") => format!("take(POOL_{handle})"),
            (Some(handle), _) => format!("some_handle(POOL_{handle})"),
            (_, Some(handle)) => return output(format!("got_handle(POOL_{handle}, &out[{index}]);")),
            // A pointer of any other type is NULL, which is a wrong call.
            _ => ARRAYS.iter().find(|(known, _)| known == kind).map_or("0".to_owned(), |(_, make)| format!("{make}()")),
        },
    };
    (expression, String::new())
}

fn caller(handles: &[&str], function: &Function) -> String {
    let Function { result, name, parameters } = function;
    let (mut code, mut after) = (format!("static void call_{name}(void) {{\n"), String::new());
    // C leaves the order of a call's arguments open, and a seed must give one sequence.
    for (index, Parameter { kind, .. }) in parameters.iter().enumerate() {
        let (expression, then) = argument(handles, function, index);
        code += &format!("    {kind} a{index} = {expression};\n");
        after += &then;
    }
    let arguments: Vec<_> = (0..parameters.len()).map(|index| format!("a{index}")).collect();
    let call = format!("{name}({})", arguments.join(", "));
    let statement = match (result.as_str(), handle(handles, result, "*")) {
        ("reducta_status", _) if parameters.iter().any(|p| p.kind == "reducta_error **") => format!("judge({call})"),
        ("const char *", _) => format!("read_text({call})"),
        (_, Some(handle)) if !result.starts_with("const") => format!("keep(POOL_{handle}, {call})"),
        _ => call,
    };
    format!("{code}    {statement};\n    {after}\n}}\n")
}

/// Writes pools.inc, which lists the types of handles, and calls.inc.
fn generate(header: &Header, folder: &Path) {
    let is_freed = |name: &&str| header.functions.iter().any(|function| function.name == format!("{name}_free"));
    let handles: Vec<_> = header.handles.iter().map(String::as_str).filter(is_freed).collect();
    let pools: String = handles.iter().map(|handle| format!("POOL({handle})\n")).collect();
    let callers: String = header.functions.iter().map(|function| caller(&handles, function)).collect();
    let list: String = header.functions.iter().map(|f| format!("{{\"{0}\", call_{0}}},\n", f.name)).collect();
    std::fs::write(folder.join("pools.inc"), pools).unwrap();
    std::fs::write(folder.join("calls.inc"), format!("{callers}static const function FUNCTIONS[] = {{\n{list}}};\n"))
        .unwrap();
}

/// `CALLS` and `SEED` choose another run, and `VALGRIND=no` makes it a fast one that checks only the outcomes.
#[test]
fn random_calls_keep_the_contract_and_run_clean_under_valgrind() {
    let folder = tempfile::tempdir().unwrap();
    generate(&Header::current(), folder.path());
    let program = build(&Path::new(ROOT).join("tests/host/trace.c"), folder.path());
    let setting = |name, default: &str| std::env::var(name).unwrap_or(default.to_owned());
    let mut command =
        if setting("VALGRIND", "") == "no" { std::process::Command::new(program) } else { under_valgrind(&program) };
    print!("{}", run(command.current_dir(&folder).args([setting("CALLS", "12000"), setting("SEED", "1")])));
}
