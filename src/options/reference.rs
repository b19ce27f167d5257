//! The table of options, for programs and for people.

use std::fmt::Write;

use super::{TOPICS, specs};
use crate::frame::{Frame, Series};

/// Every option, as a table of `name`, `values`, `default`, `calls` and `help`.
pub fn frame() -> Frame {
    Frame::table()
        .with("name", Series::texts(specs().map(|spec| Some(spec.name))))
        .with("values", Series::texts(specs().map(|spec| Some(spec.kind.describe()))))
        .with("default", Series::texts(specs().map(|spec| Some(spec.default))))
        .with("calls", Series::lists(specs().map(|spec| spec.calls)))
        .with("help", Series::texts(specs().map(|spec| Some(spec.help))))
}

/// The reference page, in Markdown.
pub fn reference() -> String {
    let mut page = "\
# Options

<!-- Generated from src/options by `make generated`. -->

An option has one name everywhere: `--max-length 5` on the command line, `\"max-length\"` in C and C++, and
`max_length = 5` as a keyword argument. As text, a list is written like a line of CSV: `a,b,\"c, d\"`. An option that is
unknown, or that does not apply to the call, is an error.
"
    .to_owned();
    for (topic, specs) in TOPICS.iter().filter(|(_, specs)| !specs.is_empty()) {
        let _ =
            write!(page, "\n## {topic}\n\n| Option | Values | Default | Calls | Meaning |\n|---|---|---|---|---|\n");
        for spec in *specs {
            let calls = if spec.calls.is_empty() { "all".to_owned() } else { spec.calls.join(", ") };
            let cells = [&format!("`{}`", spec.name), &spec.kind.describe(), spec.default, &calls, spec.help];
            let _ = writeln!(page, "| {} |", cells.map(|cell| cell.replace('|', "\\|")).join(" | "));
        }
    }
    page
}
