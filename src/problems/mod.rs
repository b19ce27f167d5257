//! Classical problems as decision tables.
//!
//! A problem is written `kind:argument`, as in `sorting:7`. Its table is an ordinary one, so every call works on it.

mod monotone;
mod sorting;

use std::fmt;
use std::str::FromStr;

use crate::control::{Control, Lease, Watch};
use crate::error::{Error, Result, suggestion};
use crate::table::label::Strings;
use crate::table::{Columns, Domain, MAX_ROWS, Table, TableConfig};
use crate::trees::{Tree, TreeConfig};

/// A problem whose table can be generated.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Problem {
    /// `sorting:N`: to find the order of N different elements `a`, `b`, ... The attribute `a<b` is 1 if `a` comes
    /// first, and the decision `order` reads like `b<a<c`.
    Sorting(usize),
    /// `monotone:N`: to recognise a monotone Boolean function of N variables `a`, `b`, ... The attribute `f(01)` is its
    /// value at a = 0, b = 1, and the decision `function` is its shortest formula, like `ab+c`.
    Monotone(usize),
}

/// Makes a problem from the text after the colon.
type Parser = fn(&str) -> Result<Problem>;

const KINDS: &[(&str, Parser)] = &[
    ("sorting", |text| Ok(Problem::Sorting(size("sorting", text)?))),
    ("monotone", |text| Ok(Problem::Monotone(size("monotone", text)?))),
];

fn size(kind: &str, text: &str) -> Result<usize> {
    let fault = |_| Error::Argument(format!("the problem `{kind}` needs a size, as in `{kind}:4`, not `{text}`"));
    text.trim().parse().map_err(fault)
}

impl FromStr for Problem {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (kind, argument) = text.split_once(':').unwrap_or((text, ""));
        let (_, parse) = KINDS.iter().find(|(name, _)| *name == kind).ok_or_else(|| {
            Error::Argument(format!("there is no problem `{kind}`{}", suggestion(kind, KINDS.iter().map(|k| k.0))))
        })?;
        parse(argument)
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Sorting(elements) => write!(f, "sorting:{elements}"),
            Self::Monotone(variables) => write!(f, "monotone:{variables}"),
        }
    }
}

impl Problem {
    /// The columns of the problem's table; the last is the decision. A table that would not fit in memory is refused
    /// at once.
    pub fn columns(&self, control: &Control) -> Result<Columns> {
        let watch = &Watch::new(control);
        match *self {
            Self::Sorting(elements) => sorting::columns(elements, watch),
            Self::Monotone(variables) => monotone::columns(variables, watch),
        }
    }

    /// The problem's table.
    pub fn table(&self, control: &Control) -> Result<Table> {
        Table::new(self.columns(control)?, &TableConfig::default(), control)
    }

    /// What [`Table::tree`] gives for the problem's table, but without building that where the problem has a better
    /// way: optimal trees for sorting come from partial orders, and their nodes have no class counts.
    pub fn tree(&self, config: &TreeConfig, control: &Control) -> Result<Tree> {
        config.check()?;
        match *self {
            Self::Sorting(elements) if sorting::has_shortcut(config) => {
                sorting::tree(elements, config, &Watch::new(control))
            }
            _ => self.table(control)?.tree(config, control),
        }
    }

    /// Reserves the memory of something that has `row_bytes` for each row, or refuses it with the estimate.
    fn admit<'a>(&self, thing: &str, rows: f64, row_bytes: f64, watch: &'a Watch) -> Result<Lease<'a>> {
        let (mut lease, bytes) = (watch.lease(), rows * row_bytes);
        if rows <= MAX_ROWS as f64 && lease.charge(bytes as usize).is_ok() {
            return Ok(lease);
        }
        let figure = |number: f64| match number {
            ..1e9 => format!("{number:.0}"),
            f64::INFINITY => "over 1e308".to_owned(),
            _ => format!("{number:.1e}"),
        };
        let megabytes = |bytes: f64| figure((bytes / 1_048_576.0).ceil());
        Err(Error::TooLarge(format!(
            "`{self}` has {} rows, and its {thing} would take about {} MB; the limits are {MAX_ROWS} rows and a \
             `memory-limit` of {} MB",
            figure(rows),
            megabytes(bytes),
            megabytes(watch.budget() as f64)
        )))
    }
}

/// The name of an element or a variable.
fn letter(index: usize) -> char {
    char::from(b'a' + index as u8)
}

/// The values 0 and 1.
fn bits() -> Domain {
    Domain::numeric(vec![0.0, 1.0], Strings::default(), false)
}
