//! One run of a verb: its arguments, which come from the table of options, and its output.

use std::io::{self, BufWriter, Write};

use clap::{Arg, ArgAction, ArgMatches, Command};
use reducta::options::{Options, Spec, Type, specs};
use reducta::render::{Format, Render};
use reducta::{Control, Error, Result};

use crate::progress::Bar;
use crate::source;
use crate::verbs::{Input, Verb};

/// What a verb works with.
pub struct Job<'a> {
    pub matches: &'a ArgMatches,
    /// The options of the verb's own calls.
    pub options: Options,
    /// The limits of the verb's own calls.
    pub control: Control,
    /// The options for reading the table.
    pub source_options: Options,
    pub format: Format,
    bar: Bar,
}

/// The options that a verb takes, each name once.
fn options_of(verb: &Verb) -> Vec<&'static Spec> {
    let source = match verb.input {
        Input::None => &[],
        Input::Columns => source::COLUMN_CALLS,
        Input::Table => source::CALLS,
    };
    let mut chosen: Vec<&Spec> = Vec::new();
    let own = specs().filter(|spec| !spec.calls.is_empty() && spec.applies_to(verb.calls));
    // Every table that a verb reads has a decision, or the verb knows that it has none.
    for spec in own.chain(specs().filter(|spec| spec.applies_to(source) && spec.name != "unlabelled")) {
        if chosen.iter().all(|other| other.name != spec.name) {
            chosen.push(spec);
        }
    }
    chosen
}

/// Gives a verb's command its arguments.
pub fn arguments(verb: &Verb, command: Command) -> Command {
    let flag = |spec: &Spec| {
        let heading = match spec.calls {
            [] => Some("Limits"),
            _ if spec.applies_to(verb.calls) => None,
            ["problem"] => Some("Problems"),
            _ => Some("Reading the table"),
        };
        let arg = Arg::new(spec.name).long(spec.name).help_heading(heading).value_name("VALUE");
        let help = format!("{} [{}; default: {}]", spec.help, spec.kind.describe(), spec.default);
        match spec.kind {
            Type::Flag if spec.default == "false" => {
                arg.help(spec.help).action(ArgAction::Set).num_args(0).default_missing_value("true")
            }
            Type::List(_) => arg.help(help).action(ArgAction::Append),
            _ => arg.help(help).allow_negative_numbers(true),
        }
    };
    let json = Arg::new("json").long("json").action(ArgAction::SetTrue).help("Print one JSON object");
    let csv = Arg::new("csv").long("csv").action(ArgAction::SetTrue).help("Print comma-separated values");
    let command = if verb.input == Input::None { command } else { source::arguments(command) };
    (verb.arguments)(command).args([json, csv.conflicts_with("json")]).args(options_of(verb).into_iter().map(flag))
}

/// The flags of a verb that prints a tree.
pub fn picture_flags() -> [Arg; 2] {
    let flag = |name| Arg::new(name).long(name).action(ArgAction::SetTrue).conflicts_with_all(["json", "csv"]);
    [flag("svg").help("Draw the tree as SVG"), flag("dot").conflicts_with("svg").help("Print the tree for Graphviz")]
}

impl<'a> Job<'a> {
    pub fn new(verb: &Verb, matches: &'a ArgMatches) -> Result<Self> {
        let (mut options, bar) = (Options::default(), Bar::new());
        for spec in options_of(verb) {
            if let Some(values) = matches.get_many::<String>(spec.name) {
                options.set(spec.name, &values.cloned().collect::<Vec<_>>().join(","))?;
            }
        }
        options.progress = bar.callback();
        let source_options = options.extract(source::CALLS);
        let asked = |format: &Format| matches!(matches.try_get_one(format.name()), Ok(Some(true)));
        let chosen = [Format::Json, Format::Csv, Format::Svg, Format::Dot].into_iter().find(asked);
        let control = options.control(verb.calls)?;
        Ok(Self { matches, options, control, source_options, format: chosen.unwrap_or_default(), bar })
    }

    /// Prints a result in the format that was asked for.
    pub fn print(&self, result: &impl Render) -> Result<()> {
        self.write(|out| {
            result.write(self.format, out)?;
            if self.format == Format::Json { writeln!(out) } else { Ok(()) }
        })
    }

    /// Writes to standard output.
    pub fn write(&self, body: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        self.bar.clear();
        let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
        let written = body(&mut out).and_then(|()| out.flush());
        let failed = |source| Error::Io { path: "standard output".to_owned(), source };
        written.map_err(|error| error.downcast().unwrap_or_else(failed))
    }
}
