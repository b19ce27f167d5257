//! Tables as CSV and ARFF, written so that they read back the same.

use std::borrow::Cow;
use std::io::{self, Write};
use std::path::Path;

use super::replace_file;
use crate::choice::{Choice, choice};
use crate::control::{Control, Watch};
use crate::error::{Error, Result};
use crate::read::Decimal;
use crate::read::notation::plain;
use crate::table::label::{Numeral, Strings, truth_word};
use crate::table::marks::needs_mark;
use crate::table::{Attribute, Column, Columns, Row, Table, Value};

choice! {
    /// A format in which a table is written.
    pub enum TableFormat {
        /// Comma-separated values.
        Csv = "csv",
        /// Tab-separated values.
        Tsv = "tsv",
        /// Weka's format.
        Arff = "arff",
    }
}

/// How a table is written.
#[derive(Clone, Debug, Default)]
pub struct WriteConfig {
    /// The format. By default it is the one that the file's extension names, or else CSV.
    pub format: Option<TableFormat>,
    /// The attributes to write, by name, such as those of a reduct. By default all of them.
    pub attributes: Option<Vec<String>>,
    /// Write the intervals of attributes that were cut, in place of their numbers.
    pub intervals: bool,
    /// Write CSV cells as they are, although a spreadsheet may run them as formulas.
    pub verbatim: bool,
}

impl Table {
    /// Writes the attributes and then the decision, as [`Columns::save`] does. Ignored columns are left out.
    pub fn save(&self, path: impl AsRef<Path>, config: &WriteConfig, control: &Control) -> Result<()> {
        save(&self.projection(config)?, path.as_ref(), config, control)
    }

    /// Writes to any destination what [`save`](Self::save) writes to a file.
    pub fn write(&self, out: &mut dyn Write, config: &WriteConfig, control: &Control) -> Result<()> {
        write(&self.projection(config)?, out, config.format.unwrap_or_default(), config, control, "the output")
    }

    fn projection(&self, config: &WriteConfig) -> Result<Vec<Column>> {
        let schema = self.schema();
        let attributes = match &config.attributes {
            Some(names) => schema.named(names)?,
            None => schema.attributes().collect(),
        };
        let source = |name: &str| self.columns().get(name).expect("a table keeps its columns").clone();
        let column = |attribute: Attribute| {
            let (field, codes) = (&schema[attribute], &self.discrete().codes[attribute.index()]);
            let column = source(&field.name);
            let is_cut = config.intervals && field.domain.interval(Value(0)).is_some();
            if is_cut { Column { domain: field.domain.clone(), codes: codes.clone(), ..column } } else { column }
        };
        Ok(attributes.into_iter().map(column).chain([source(&schema.decision)]).collect())
    }
}

impl Columns {
    /// Writes the columns to a file, which is replaced only once the new one is whole. The path `-` is standard output.
    pub fn save(&self, path: impl AsRef<Path>, config: &WriteConfig, control: &Control) -> Result<()> {
        let column = |name: &String| Ok(self.as_slice()[self.named_by("attributes", name)?].clone());
        let chosen = config.attributes.as_ref().map(|names| names.iter().map(column).collect::<Result<Vec<_>>>());
        save(chosen.transpose()?.as_deref().unwrap_or(self.as_slice()), path.as_ref(), config, control)
    }
}

fn save(columns: &[Column], path: &Path, config: &WriteConfig, control: &Control) -> Result<()> {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let format = match config.format.or(TableFormat::named(&extension)) {
        None if ["xlsx", "xls", "ods", "tab", "json", "parquet", "gz", "zip"].contains(&&*extension) => {
            let known = TableFormat::NAMES.join(", ");
            return Err(Error::Option(format!(
                "a table is not written as .{extension}: `output-format` is one of {known}"
            )));
        }
        format => format.unwrap_or_default(),
    };
    if path == Path::new("-") {
        return write(columns, &mut io::stdout().lock(), format, config, control, "standard output");
    }
    replace_file(path, |out| write(columns, out, format, config, control, &path.display().to_string()))
}

fn write(
    columns: &[Column],
    out: &mut dyn Write,
    format: TableFormat,
    config: &WriteConfig,
    control: &Control,
    destination: &str,
) -> Result<()> {
    const PIECE: usize = 1 << 16;
    let rows = Columns::new(columns.iter().cloned())?.rows();
    if format != TableFormat::Arff && columns.iter().any(|column| column.name().is_empty()) {
        return Err(Error::Data(
            "a column has an empty name, which CSV cannot keep; name it, or write ARFF".to_owned(),
        ));
    }
    let watch = Watch::new(control);
    watch.phase("writing");
    let (mut meter, mut lease) = (watch.meter(), watch.lease());
    let separator = if format == TableFormat::Tsv { "\t" } else { "," };
    let csv = Csv { is_alone: columns.len() == 1, verbatim: config.verbatim };

    // Each value is spelled once, and the rows copy the spellings.
    let mut spellings = Vec::new();
    for column in columns {
        let domain = column.domain();
        let marked = if format == TableFormat::Arff { Vec::new() } else { keep_symbols(column) };
        let mut spelled = Strings::default();
        for value in Value::all(domain.size()) {
            let label = domain.label(value);
            let cell = match label.as_deref() {
                None => "?".into(),
                Some(number) if domain.is_numeric() => number.into(),
                Some(label) if format == TableFormat::Arff => arff_word(label),
                Some(label) => csv.cell(label, marked.contains(&value)),
            };
            meter.spend(100 + cell.len())?;
            lease.charge(cell.len() + size_of::<usize>())?;
            spelled.push(&cell)?;
        }
        spellings.push(spelled);
    }

    let mut text = String::new();
    if format == TableFormat::Arff {
        text.push_str("@relation table\n\n");
        for (column, spelled) in columns.iter().zip(&spellings) {
            let values =
                || format!("{{{}}}", spelled.iter().take(column.domain().known()).collect::<Vec<_>>().join(","));
            let kind = if column.domain().is_numeric() { "numeric".to_owned() } else { values() };
            text += &format!("@attribute {} {kind}\n", arff_word(column.name()));
        }
        text.push_str("\n@data");
    } else {
        text += &columns.iter().map(|column| csv.cell(column.name(), false)).collect::<Vec<_>>().join(separator);
    }
    let failed = |source| Error::Io { path: destination.to_owned(), source };
    for row in Row::all(rows) {
        for (index, (column, spelled)) in columns.iter().zip(&spellings).enumerate() {
            text.push_str(if index == 0 { "\n" } else { separator });
            text.push_str(spelled.get(column.value(row).index()));
            if text.len() >= PIECE {
                out.write_all(text.as_bytes()).map_err(failed)?;
                text.clear();
                watch.check()?;
            }
        }
    }
    text.push('\n');
    out.write_all(text.as_bytes()).and_then(|()| out.flush()).map_err(failed)
}

struct Csv {
    /// In a file of one column, a space could be taken for the separator.
    is_alone: bool,
    verbatim: bool,
}

impl Csv {
    fn cell<'a>(&self, text: &'a str, is_marked: bool) -> Cow<'a, str> {
        let mark = if !self.verbatim && (is_marked || needs_mark(text)) { "'" } else { "" };
        let is_plain = !text.is_empty()
            && !text.starts_with(['#', '%', '@', '\u{feff}'])
            && !text.contains(|c| ",;|\"\t\n\r".contains(c) || (self.is_alone && c == ' '));
        if is_plain && mark.is_empty() {
            text.into()
        } else {
            format!("\"{mark}{}\"", text.replace('"', "\"\"")).into()
        }
    }
}

/// The few labels to mark as text so that a column of symbols is not merged or respelled: further spellings of a truth
/// word, and one that would change if the column were read as numbers.
fn keep_symbols(column: &Column) -> Vec<Value> {
    let domain = column.domain();
    let symbols = Value::all(if domain.is_numeric() { 0 } else { domain.known() });
    let (mut numbers, mut truths) = (foldhash::HashSet::default(), Vec::new());
    let (mut marked, mut changed, mut are_numbers) = (Vec::new(), None, true);
    for (value, label) in symbols.filter_map(|value| Some((value, domain.label(value)?))) {
        let is_changed = match Numeral::parse(&label) {
            Some(numeral) => !numbers.insert(numeral.value.to_bits()),
            None => {
                let is_number = label.parse::<f64>().is_ok()
                    || [Decimal::Point, Decimal::Comma].iter().any(|&mark| plain(&label, mark).is_some());
                are_numbers &= is_number;
                is_number
            }
        };
        changed = changed.or(is_changed.then_some(value));
        if let Some(word) = truth_word(&label) {
            if truths.contains(&word) { marked.push(value) } else { truths.push(word) }
        }
    }
    marked.extend(changed.filter(|_| are_numbers));
    marked
}

/// A name or a label, in quotes if it needs them.
fn arff_word(text: &str) -> Cow<'_, str> {
    if !text.is_empty() && text.chars().all(|c| c.is_alphanumeric() || "_-.+".contains(c)) {
        return text.into();
    }
    let mut quoted = String::from("'");
    for c in text.chars() {
        match c {
            '\\' | '\'' | '"' | '\n' | '\r' | '\t' => quoted.extend(c.escape_default()),
            _ => quoted.push(c),
        }
    }
    (quoted + "'").into()
}
