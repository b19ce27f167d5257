//! CSV and its relatives. Rows are split a batch at a time, and each batch is coded column by column.

use super::cells::{Declared, Grid};
use super::header::Header;
use super::labels::Label;
use super::records::{Dialect, Place, Records, cell, split_line};
use super::{Format, Job, at_line, dialect, shown};
use crate::error::{Error, Result};
use crate::table::Columns;
use crate::table::marks::{MISSING_LABELS, unmarked};

/// A batch holds about this many cells, so that its bounds and its text stay in the cache.
const BATCH: usize = 1 << 12;
const FEWEST_BATCH_ROWS: usize = 32;
/// The name of a first column that has none, as data frames write their row names.
const ROW_NAMES: &str = "row";

pub(super) fn read(text: &str, job: Job) -> Result<Columns> {
    let config = job.config;
    let declared = dialect::declared(text);
    let start = after_lines(text, config.skip.unwrap_or(0).max(usize::from(declared.is_some())));
    let separator = match config.separator.or(declared) {
        Some(separator) if !separator.is_ascii() || b"\0\n\r\"".contains(&separator) => {
            return Err(Error::Option("`separator` must be an ASCII character, and no quote or line end".to_owned()));
        }
        Some(separator) => separator,
        None => dialect::separator(text, start, config.quote)?,
    };
    if config.format == Format::Auto && separator == b'\t' && is_from_orange(&text[start.at..]) {
        let problem = "the types of Orange's .tab format, which is not read; save the table as CSV, or set `input-format` to \
                       `csv` if this line is data";
        return Err(at_line(start.line + 1, problem));
    }
    table(Records::new(text, Dialect::new(separator, config.quote), start), job)
}

pub(super) fn after_lines(text: &str, lines: usize) -> Place {
    let (mut rest, mut line) = (text, 1);
    while line as usize <= lines && !rest.is_empty() {
        (rest, line) = (split_line(rest).1, line + 1);
    }
    Place { at: text.len() - rest.len(), line }
}

/// Orange puts a line of types and a line of roles below the names, which would pass for two rows.
fn is_from_orange(text: &str) -> bool {
    let (types, rest) = split_line(split_line(text).1);
    let roles = || split_line(rest).0.split('\t').map(str::trim);
    let is_type = |word: &str| ["c", "d", "s", "t", "continuous", "discrete", "string", "time"].contains(&word);
    types.split('\t').any(is_type)
        && roles().any(|role| role == "class")
        && roles().all(|role| ["", "class", "meta", "ignore", "weight", "m", "i", "w"].contains(&role))
}

/// Reads the header and the rows that follow it.
pub(super) fn table(mut records: Records, job: Job) -> Result<Columns> {
    let header = Header::find(&mut records, job.config)?;
    let mut grid = Grid::new(job);
    for name in &header.names {
        grid.add_column(name, Declared::Nothing, header.line)?;
    }
    rows(&mut records, &mut grid, job)?;

    let dialect = records.dialect;
    grid.columns.retain(|column| !column.name.is_empty() || column.texts().any(|raw| !dialect.bare(raw).is_empty()));
    let mut ignored = Vec::new();
    let is_taken = header.names.iter().any(|name| name == ROW_NAMES);
    if let Some(first) = grid.columns.first_mut().filter(|first| first.name.is_empty() && first.is_key()) {
        first.name = if is_taken { format!("{ROW_NAMES} name") } else { ROW_NAMES.to_owned() };
        first.declared = Declared::Labels;
        ignored.push(first.name.clone());
    }
    if let Some(unnamed) = grid.columns.iter().position(|column| column.name.is_empty()) {
        let place = unnamed.checked_sub(1).map(|before| shown(&grid.columns[before].name));
        let place = place.map_or("the first column".to_owned(), |before| format!("the column after `{before}`"));
        let remedy =
            "name it, or set `skip` if the names are on a later line, or `header` to `false` if there are none";
        return Err(at_line(header.line, format!("{place} has no name; {remedy}")));
    }
    let missing: Vec<&str> = match &job.config.missing_labels {
        Some(labels) => labels.iter().map(String::as_str).collect(),
        None => MISSING_LABELS.to_vec(),
    };
    let mut columns = grid.finish(&|raw| label(raw, dialect, &missing))?;
    header.check(&columns.as_slice()[ignored.len()..], &missing, job)?;
    columns.ignored = ignored;
    Ok(columns)
}

/// The text of a cell that this library wrote with a mark.
fn marked(raw: &str, dialect: Dialect) -> Option<String> {
    unmarked(&dialect.quoted(raw)?).map(str::to_owned)
}

pub(super) fn name(raw: &str, dialect: Dialect) -> String {
    marked(raw, dialect).unwrap_or_else(|| dialect.bare(raw).into_owned())
}

fn label<'a>(raw: &'a str, dialect: Dialect, missing: &[&str]) -> Label<'a> {
    let is_bare = raw.starts_with(|c: char| c.is_ascii_alphanumeric()) && raw.ends_with(|c: char| c.is_ascii_graphic());
    if !is_bare && let Some(text) = marked(raw, dialect) {
        return Label::Exact(text.into());
    }
    let text = if is_bare { raw.into() } else { dialect.bare(raw) };
    if text.is_empty() || missing.contains(&&*text) { Label::Missing } else { Label::Text(text) }
}

fn rows(records: &mut Records, grid: &mut Grid, job: Job) -> Result<()> {
    let (text, dialect, width) = (records.text, records.dialect, grid.columns.len());
    let batch = (BATCH / width).max(FEWEST_BATCH_ROWS) * (width + 1);
    let (mut bounds, mut meter) = (Vec::new(), job.watch.meter());
    loop {
        let start = bounds.len();
        let Some(line) = records.next(&mut bounds)? else { return grid.add_batch(text, &bounds) };
        let row = &bounds[start..];
        meter.spend(16 + 4 * (row[row.len() - 1] - row[0]) as usize)?;
        let is_empty = |bounds: &[u32]| {
            let raw = cell(text, bounds[0], bounds[1]);
            !raw.as_bytes().first().is_some_and(u8::is_ascii_alphanumeric) && dialect.bare(raw).is_empty()
        };
        let cells = row.len() - 1;
        let is_whole = if cells < width { records.is_sheet } else { row[width..].windows(2).all(is_empty) };
        if row.windows(2).all(is_empty) || !grid.start_row(line, if is_whole { width } else { cells })? {
            bounds.truncate(start);
            continue;
        }
        bounds.resize(start + width + 1, bounds[bounds.len() - 1]);
        if bounds.len() >= batch {
            grid.add_batch(text, &bounds)?;
            bounds.clear();
        }
    }
}
