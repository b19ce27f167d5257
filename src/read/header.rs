//! The top of a CSV file or a sheet: a title, and the names of the columns.
//!
//! Lines are passed over as a title only if they cannot be rows of the table, and the guess is checked against the
//! columns afterwards, so that no row is lost to it in silence.

use super::notation::plain;
use super::records::{Place, Records, cell};
use super::{Decimal, Job, ReadConfig, at_line, shown};
use crate::error::{Error, Result};
use crate::table::Column;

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
    pub fn check(&self, columns: &[Column], missing: &[&str], job: Job) -> Result<()> {
        let (line, config) = (self.line, job.config);
        let after_title = self.below != Below::Nothing;
        if config.header.is_some() {
            if after_title && config.header == Some(false) {
                let problem = "the lines above this one are shorter; if they are a title, set `skip` to";
                return Err(at_line(line, format!("{problem} {}, and otherwise to 0", line - 1)));
            }
            return Ok(());
        }
        if columns.iter().any(|column| Sign::is_name(column, missing, job)) {
            return Ok(());
        }
        let signs: Vec<_> = columns.iter().map(Sign::of).collect();
        let count = |wanted: &[Sign]| signs.iter().filter(|sign| wanted.contains(sign)).count();
        let like_cells = count(&[Sign::Common, Sign::Recurs, Sign::Weak]);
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
        // One name may recur in its column by chance, but hardly two, or one in a tenth of the rows.
        let recurring = count(&[Sign::Common, Sign::Recurs]);
        let recurs = recurring > count(&[Sign::Absent]) && (recurring > 1 || count(&[Sign::Common]) > 0);
        let is_data = recurs || 4 * like_cells >= 3 * columns.len();
        if is_data && !is_numbered && columns.first().is_some_and(|first| first.rows() > 0) {
            let names = shown(&self.names.join(", ")).into_owned();
            let cause = if recurs { ", since its cells occur again in their columns" } else { "" };
            let remedy = "set `header` to `false` if it is data, or to `true` if it names the columns";
            return Err(at_line(line, format!("`{names}` looks like a row of data{cause}; {remedy}")));
        }
        Ok(())
    }
}

/// How the first cell of a column compares with those below it.
#[derive(Clone, Copy, PartialEq)]
enum Sign {
    /// It is the label of several rows, and of at least a tenth of them.
    Common,
    /// It is the label of some row.
    Recurs,
    /// It is like them as a name may be too: a year above numbers, or the only label of a column of ticked boxes.
    Weak,
    /// It is no label, although most rows share theirs with another.
    Absent,
    /// The column does not tell.
    Nothing,
}

impl Sign {
    /// Whether the cell can only be a name: a word above numbers, or an attribute of the classifier.
    fn is_name(column: &Column, missing: &[&str], job: Job) -> bool {
        let (name, domain) = (column.name(), column.domain());
        let is_expected = job.domain(name).is_some() || (domain.is_numeric() && !missing.contains(&name));
        domain.known() > 0 && is_expected && !is_number(name)
    }

    fn of(column: &Column) -> Self {
        let (name, domain) = (column.name(), column.domain());
        if domain.is_numeric() {
            return if is_number(name) { Self::Weak } else { Self::Nothing };
        }
        match domain.texts().position(|label| label == name) {
            None if 2 * domain.known() > column.rows() => Self::Nothing,
            None => Self::Absent,
            Some(_) if domain.known() == 1 && domain.missing().is_some() => Self::Weak,
            Some(value) if column.codes.counts(domain.size())[value] >= column.rows().div_ceil(10).max(2) => {
                Self::Common
            }
            Some(_) => Self::Recurs,
        }
    }
}

fn is_number(text: &str) -> bool {
    [Decimal::Point, Decimal::Comma].into_iter().any(|decimal| plain(text, decimal).is_some())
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
