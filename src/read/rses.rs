//! The `.tab` files of the Rough Set Exploration System.

use super::cells::{Declared, Grid};
use super::labels::Label;
use super::words::{Lines, Words, bare, quoted};
use super::{Job, at_cell, at_line, over_limit, shown};
use crate::error::{Error, Result};
use crate::table::{Columns, MAX_COLUMNS};

/// Whether the text begins as an RSES table does.
pub(super) fn opens(text: &str) -> bool {
    let mut lines = Lines::new(text);
    ["TABLE", "ATTRIBUTES"].iter().all(|keyword| lines.next().is_some_and(|mut words| words.keyword(keyword)))
}

pub(super) fn read(text: &str, job: Job) -> Result<Columns> {
    let (mut lines, mut grid, mut meter) = (Lines::new(text), Grid::new(job), job.watch.meter());
    heading(&mut lines, "TABLE")?;
    let (width, line) = count(&mut lines, "ATTRIBUTES")?;
    if width > MAX_COLUMNS {
        return Err(over_limit(line, MAX_COLUMNS, "columns"));
    }
    if width == 0 {
        return Err(at_line(line, "the table has no columns"));
    }
    for mut words in lines.by_ref().take(width) {
        let name = bare(word(&mut words)?);
        let declared = match () {
            () if words.keyword("numeric") => Declared::Numbers,
            () if words.keyword("symbolic") => Declared::Symbols,
            () => {
                let problem =
                    format!("the type must be `numeric` or `symbolic`; line {line} announces {width} attributes");
                return Err(at_cell(words.line, &name, problem));
            }
        };
        grid.add_column(&name, declared, words.line)?;
        meter.spend(200)?;
    }

    let (announced, line) = count(&mut lines, "OBJECTS")?;
    grid.check_rows(announced, line)?;
    let (mut cells, mut found) = (Vec::new(), 0);
    for mut words in lines {
        meter.spend(20 * (words.rest.len() + width))?;
        found += 1;
        cells.clear();
        while cells.len() <= width && !words.is_done() {
            cells.push(word(&mut words)?);
        }
        if grid.start_row(words.line, cells.len())? {
            cells.resize(width, "");
            for (column, raw) in cells.iter().enumerate() {
                let code = grid.code(column, raw)?;
                grid.add_code(column, code)?;
            }
        }
    }
    if found != announced {
        return Err(at_line(line, format!("`OBJECTS` announces {announced} rows, but {found} follow")));
    }
    grid.finish(&|raw| label(raw, job))
}

fn word<'a>(words: &mut Words<'a>) -> Result<&'a str> {
    words.raw(|byte| byte.is_ascii_whitespace())
}

/// The rest of the next line, which opens with this keyword.
fn heading<'a>(lines: &mut Lines<'a>, keyword: &str) -> Result<Words<'a>> {
    let mut words = lines.next().ok_or_else(|| Error::Data(format!("the file ends before its `{keyword}` line")))?;
    if !words.keyword(keyword) {
        return Err(at_line(words.line, format!("`{}` stands where `{keyword}` should", shown(words.rest))));
    }
    Ok(words)
}

/// The number on the next line after this keyword, and the line.
fn count(lines: &mut Lines, keyword: &str) -> Result<(usize, u32)> {
    let mut words = heading(lines, keyword)?;
    let digits = word(&mut words)?;
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(at_line(words.line, format!("`{keyword}` needs a count, not `{}`", shown(digits))));
    }
    Ok((digits.parse().unwrap_or(usize::MAX), words.line))
}

fn label<'a>(raw: &'a str, job: Job) -> Label<'a> {
    let text = bare(raw);
    let is_missing = match &job.config.missing_labels {
        Some(labels) => labels.iter().any(|label| *label == text),
        None => quoted(raw).is_none() && ["?", "missing", "null"].iter().any(|word| word.eq_ignore_ascii_case(raw)),
    };
    if is_missing || raw.is_empty() { Label::Missing } else { Label::Text(text) }
}
