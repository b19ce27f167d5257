//! Weka's ARFF, with dense and sparse rows, and KEEL's dialect of it.

use super::cells::{Declared, Grid};
use super::labels::Label;
use super::words::{Lines, Words, bare, quoted};
use super::{Job, at_cell, at_line, shown};
use crate::error::{Error, Result, suggestion};
use crate::table::Columns;

/// Whether the text begins as an ARFF file does.
pub(super) fn opens(text: &str) -> bool {
    Lines::new(text).next().is_some_and(|mut words| words.keyword("@relation") || words.keyword("@attribute"))
}

/// What the header says of one column.
struct Attribute {
    /// The declared values of a nominal column.
    values: Option<foldhash::HashSet<String>>,
    /// The raw text of a cell that a sparse row leaves out, and its code once it has one.
    zero: (String, Option<u32>),
    /// Texts with lower codes than this are known to be declared.
    checked: u32,
}

struct Reader<'a> {
    grid: Grid<'a>,
    attributes: Vec<Attribute>,
}

pub(super) fn read(text: &str, job: Job) -> Result<Columns> {
    let mut reader = Reader { grid: Grid::new(job), attributes: Vec::new() };
    let (mut lines, mut meter) = (Lines::new(text), job.watch.meter());
    let (mut inputs, mut outputs) = (None, Vec::new());
    loop {
        let mut words = lines.next().ok_or_else(|| Error::Data("the file has no `@data` line".to_owned()))?;
        meter.spend(100 + 20 * words.rest.len())?;
        if words.keyword("@data") {
            break;
        } else if words.keyword("@attribute") {
            reader.attribute(words)?;
        } else if words.keyword("@inputs") || words.keyword("@input") {
            inputs = Some(reader.names(words)?);
        } else if words.keyword("@outputs") || words.keyword("@output") {
            outputs = reader.names(words)?;
        } else if !words.keyword("@relation") {
            return Err(at_line(
                words.line,
                format!("`{}` stands where `@attribute` or `@data` should", shown(words.rest)),
            ));
        }
    }
    if reader.attributes.is_empty() {
        return Err(at_line(lines.number, "`@data` comes before any `@attribute`"));
    }
    // A few bytes of sparse rows can stand for any number of cells, so they are counted before any is stored.
    for (before, words) in lines.clone().enumerate() {
        reader.grid.check_rows(before + 1, words.line)?;
        meter.spend(20 + words.rest.len() / 8)?;
    }
    let mut cells = Vec::new();
    for words in lines {
        meter.spend(20 * (words.rest.len() + reader.attributes.len()))?;
        reader.row(words, &mut cells)?;
    }

    let mut columns = reader.grid.finish(&|raw| label(raw, job))?;
    let name = |index: usize| columns.as_slice()[index].name().to_owned();
    // Other outputs would give the decision away.
    let mut is_input = vec![inputs.is_none(); reader.attributes.len()];
    inputs.into_iter().flatten().for_each(|index| is_input[index] = true);
    outputs.iter().for_each(|&index| is_input[index] = false);
    let decision = outputs.last().copied().unwrap_or(is_input.len() - 1);
    let ignored = (0..is_input.len()).filter(|&index| !is_input[index] && index != decision).map(name).collect();
    (columns.decision, columns.ignored) = (outputs.last().map(|&index| name(index)), ignored);
    Ok(columns)
}

fn label<'a>(raw: &'a str, job: Job) -> Label<'a> {
    let is_listed = |text: &str| job.config.missing_labels.iter().flatten().any(|label| label == text);
    match quoted(raw) {
        Some(text) if !is_listed(&text) => Label::Exact(text),
        // `<null>` is KEEL's.
        None if !["?", "<null>", ""].contains(&raw) && !is_listed(raw) => Label::Exact(raw.into()),
        _ => Label::Missing,
    }
}

impl Reader<'_> {
    /// The rest of an `@attribute` line.
    fn attribute(&mut self, mut words: Words) -> Result<()> {
        let name = bare(words.raw(|byte| byte.is_ascii_whitespace() || byte == b'{')?);
        let line = words.line;
        let mut attribute = Attribute { values: None, zero: ("0".to_owned(), None), checked: 0 };
        let declared = if words.take('{') {
            // Values that no comma parts are parted by blanks.
            let has_commas = words.rest.contains(',');
            let mut values = foldhash::HashSet::default();
            while !words.take('}') {
                if words.is_done() {
                    return Err(at_cell(line, &name, "the list of values has no closing `}`"));
                }
                let raw = words.raw(|byte| b",}".contains(&byte) || (!has_commas && byte.is_ascii_whitespace()))?;
                if values.is_empty() {
                    attribute.zero.0 = raw.to_owned();
                }
                values.try_reserve(1)?;
                values.insert(bare(raw).into_owned());
                words.take(',');
            }
            attribute.values = Some(values);
            Declared::Labels
        } else if ["numeric", "real", "integer"].iter().any(|kind| words.keyword(kind)) {
            Declared::Numbers
        } else if words.keyword("string") || words.keyword("date") {
            Declared::Labels
        } else {
            let known = "`numeric`, `real`, `integer`, `string`, `date` or a list in braces";
            return Err(at_cell(line, &name, format!("the type is `{}`, but must be {known}", shown(words.rest))));
        };
        self.grid.add_column(&name, declared, line)?;
        self.attributes.push(attribute);
        Ok(())
    }

    /// The columns on an `@inputs` or `@outputs` line.
    fn names(&self, mut words: Words) -> Result<Vec<usize>> {
        let names = || self.grid.columns.iter().map(|column| column.name.as_str());
        let positions: foldhash::HashMap<_, _> = names().zip(0..).collect();
        let mut found = Vec::new();
        while !words.is_done() {
            let name = bare(words.raw(|byte| byte == b',' || byte.is_ascii_whitespace())?);
            found.push(*positions.get(&*name).ok_or_else(|| {
                let name = shown(&name);
                at_line(words.line, format!("no `@attribute` is named `{name}`{}", suggestion(&name, names())))
            })?);
            words.take(',');
        }
        Ok(found)
    }

    /// One line of data. `cells` is working space.
    fn row<'t>(&mut self, mut words: Words<'t>, cells: &mut Vec<Option<&'t str>>) -> Result<()> {
        let (line, width) = (words.line, self.attributes.len());
        cells.clear();
        if words.take('{') {
            cells.resize(width, None);
            sparse(&mut words, cells)?;
        } else {
            dense(&mut words, cells, width)?;
        }
        words.take(',');
        if words.take('{') {
            let weight = words.raw(|byte| byte == b'}')?;
            if weight.parse() != Ok(1.0) || !words.take('}') {
                return Err(at_line(
                    line,
                    format!("the row has the weight `{}`, but every row counts once", shown(weight)),
                ));
            }
        }
        let found = cells.len() + usize::from(!words.is_done());
        if !self.grid.start_row(line, found)? {
            return Ok(());
        }
        cells.resize(width, Some("?"));
        cells.iter().enumerate().try_for_each(|(column, &raw)| self.cell(column, raw, line))
    }

    fn cell(&mut self, column: usize, raw: Option<&str>, line: u32) -> Result<()> {
        let Attribute { values, zero, checked } = &mut self.attributes[column];
        let code = match (raw, zero.1) {
            (Some(raw), _) => self.grid.code(column, raw)?,
            (None, Some(code)) => code,
            (None, None) => *zero.1.insert(self.grid.code(column, &zero.0)?),
        };
        if let Some(values) = values.as_ref().filter(|_| code >= *checked) {
            if let Label::Exact(text) = label(raw.unwrap_or(&zero.0), self.grid.job)
                && !values.contains(&*text)
            {
                let problem = format!(
                    "`{}` is not declared; add it to the `@attribute` line or to `missing-labels`",
                    shown(&text)
                );
                return Err(at_cell(line, &self.grid.columns[column].name, problem));
            }
            *checked = code + 1;
        }
        self.grid.add_code(column, code)
    }
}

/// Up to `width` values, with commas between them or else blanks.
fn dense<'t>(words: &mut Words<'t>, cells: &mut Vec<Option<&'t str>>, width: usize) -> Result<()> {
    let by_blanks = width > 1 && !words.rest.contains(',');
    let mut is_due = true;
    while cells.len() < width && (is_due || !words.is_done()) && !words.rest.trim_start().starts_with('{') {
        let mut previous = b',';
        let raw = words.raw(|byte| {
            // `50%` is a value, and a comment follows a blank.
            let ends = byte == b',' || (previous.is_ascii_whitespace() && b"%{".contains(&byte));
            previous = byte;
            ends || (by_blanks && byte.is_ascii_whitespace())
        })?;
        cells.push(Some(raw));
        is_due = cells.len() < width && words.take(',');
    }
    Ok(())
}

/// Pairs of an index and a value, up to the closing brace.
fn sparse<'t>(words: &mut Words<'t>, cells: &mut [Option<&'t str>]) -> Result<()> {
    let (line, width) = (words.line, cells.len());
    while !words.take('}') {
        if words.is_done() {
            return Err(at_line(line, "the sparse row has no closing `}`"));
        }
        let index = words.raw(|byte| byte.is_ascii_whitespace() || b",}".contains(&byte))?;
        let cell = index.parse().ok().and_then(|index: usize| cells.get_mut(index));
        let cell =
            cell.ok_or_else(|| at_line(line, format!("`{}` is not an index from 0 to {}", shown(index), width - 1)))?;
        let raw = words.raw(|byte| b",}".contains(&byte))?;
        if raw.is_empty() || cell.replace(raw).is_some() {
            return Err(at_line(line, format!("index {index} must have exactly one value")));
        }
        words.take(',');
    }
    Ok(())
}
