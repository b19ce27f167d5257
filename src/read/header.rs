//! The top of a CSV file or a sheet: a title, and the names of the columns.
//!
//! Lines are passed over as a title only if they cannot be rows of the table, and the guess is checked against the
//! columns afterwards, so that no row is lost to it in silence.

use super::records::{Place, Records, cell};
use super::{Job, ReadConfig, at_line, shown};
use crate::error::{Error, Result};
use crate::table::label::Numeral;
use crate::table::{Column, Value};

/// A title has at most this many lines that are not blank.
const LONGEST_TITLE: usize = 30;

/// The first row of a table.
pub(super) struct Header {
    pub names: Vec<String>,
    pub line: u32,
    /// How it was found.
    below: Below,
}

#[derive(Clone, Copy, PartialEq)]
enum Below {
    Nothing,
    Title,
    /// One cell right above two, which may as well be a single column whose cells hold the separator.
    DoubtfulTitle,
}

/// One of the first records that are not blank.
struct Opening {
    start: Place,
    /// The cells up to the last that is not empty.
    width: usize,
    filled: usize,
    is_comment: bool,
    follows_blank: bool,
}

impl Header {
    /// Finds the header, and leaves `records` at the first row of data.
    pub fn find(records: &mut Records, config: &ReadConfig) -> Result<Self> {
        let openings = openings(records)?;
        let (first, below) = if config.skip.is_some() { (0, Below::Nothing) } else { below_title(&openings) };
        let start = openings.get(first).ok_or_else(|| Error::Data("the file holds no table".to_owned()))?.start;
        let mut bounds = Vec::new();
        records.place = start;
        records.next(&mut bounds)?;
        if config.header == Some(false) {
            records.place = start;
            let widest = openings[first..].iter().map(|opening| opening.width).max().unwrap_or(0);
            let width = if records.is_sheet { widest } else { widest.min(bounds.len() - 1) };
            return Ok(Self { names: (1..=width).map(|index| format!("a{index}")).collect(), line: start.line, below });
        }
        let name = |bounds: &[u32]| super::csv::name(cell(records.text, bounds[0], bounds[1]), records.dialect);
        let names = bounds.windows(2).take(openings[first].width).map(name).collect();
        Ok(Self { names, line: start.line, below })
    }

    /// Refuses a header that was only presumed, and that the columns below it make look like data.
    pub fn check(&self, columns: &[Column], job: Job) -> Result<()> {
        let (line, config) = (self.line, job.config);
        let after_title = self.below != Below::Nothing;
        if config.header.is_some() {
            if after_title && config.header == Some(false) {
                let problem = "the lines above this one are shorter; if they are a title, set `skip` to";
                return Err(at_line(line, format!("{problem} {}, and otherwise to 0", line - 1)));
            }
            return Ok(());
        }
        let is_named = |column: &&Column| {
            (column.domain().is_numeric() || job.domain(column.name()).is_some())
                && Numeral::parse(column.name()).is_none()
        };
        if columns.iter().filter(|column| column.domain().known() > 0).any(|column| is_named(&column)) {
            return Ok(());
        }
        let like_cells = columns.iter().filter(|column| is_like_its_cells(column)).count();
        if self.below == Below::DoubtfulTitle || (after_title && like_cells > 0) {
            return Err(at_line(
                line,
                format!(
                    "this row is longer than those above it; if they are a title and it is the header, set `skip` to \
                     {}, and otherwise mend the header or set `separator`",
                    line - 1
                ),
            ));
        }
        // Data frames without names are saved with their columns numbered.
        let is_numbered = |from: usize| self.names.iter().zip(from..).all(|(name, index)| *name == index.to_string());
        let is_numbered = self.names.len() > 3 && (is_numbered(0) || is_numbered(1));
        if 4 * like_cells >= 3 * columns.len() && !is_numbered && columns.first().is_some_and(|first| first.rows() > 0)
        {
            let names = shown(&self.names.join(", ")).into_owned();
            let remedy = "set `header` to `false` if it is data, or to `true` if it names the columns";
            return Err(at_line(line, format!("`{names}` looks like a row of data; {remedy}")));
        }
        Ok(())
    }
}

fn is_like_its_cells(column: &Column) -> bool {
    let (name, domain) = (column.name(), column.domain());
    if domain.is_numeric() {
        return Numeral::parse(name).is_some();
    }
    Value::all(domain.known()).any(|value| domain.label(value).is_some_and(|label| label == name))
}

/// The first records that are not blank. A malformed one ends them, to be reported when its turn comes.
fn openings(records: &mut Records) -> Result<Vec<Opening>> {
    let (mut openings, mut bounds, mut follows_blank) = (Vec::new(), Vec::new(), false);
    while openings.len() < 2 * LONGEST_TITLE {
        let start = records.place;
        bounds.clear();
        match records.next(&mut bounds) {
            Ok(Some(_)) => {}
            Err(error) if openings.is_empty() => return Err(error),
            _ => break,
        }
        let bare = |index: usize| records.dialect.bare(cell(records.text, bounds[index], bounds[index + 1]));
        let filled = (0..bounds.len() - 1).filter(|&index| !bare(index).is_empty());
        let (filled, width) = filled.fold((0, 0), |(count, _), index| (count + 1, index + 1));
        if filled > 0 {
            openings.push(Opening { start, width, filled, is_comment: bare(0).starts_with('#'), follows_blank });
        }
        follows_blank = filled == 0;
    }
    Ok(openings)
}

/// Which of the records is the header. A title is single cells or comments, or a block of shorter lines that a blank
/// line sets off.
fn below_title(openings: &[Opening]) -> (usize, Below) {
    let widest_from = |index: usize| openings[index..].iter().map(|opening| opening.width).max().unwrap_or(0);
    let fits = |&index: &usize| {
        let (title, header) = (&openings[..index], &openings[index]);
        let is_title = |line: &Opening| {
            let is_short = line.filled < header.filled && (line.filled == 1 || header.follows_blank);
            is_short || (line.is_comment && line.width != header.width)
        };
        header.width == widest_from(index) && !header.is_comment && title.iter().all(is_title)
    };
    // A header has rows below it.
    match (0..openings.len().saturating_sub(1).min(LONGEST_TITLE)).find(fits) {
        None | Some(0) => (0, Below::Nothing),
        Some(index) if openings[index].filled > 2 || openings[index].follows_blank || openings[0].is_comment => {
            (index, Below::Title)
        }
        Some(index) => (index, Below::DoubtfulTitle),
    }
}
