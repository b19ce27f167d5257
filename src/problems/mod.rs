//! Classical problems as decision tables, and tables as information systems.
//!
//! A problem is written `kind:argument`, as in `sorting:7`. Its table is an ordinary one, so every call works on it. The
//! definitions are those of Moshkov and Zielosko, *Combinatorial Machine Learning*, 2011.

mod circuits;
mod linear;
mod measure;
mod monotone;
mod parse;
mod size;
mod sorting;
mod system;
mod text;
mod words;

pub use circuits::{Basis, Circuit, Diagnosis, Faults, Patterns, Recognition};
pub use linear::{Linear, MAX_FORMS, MAX_STATES, MAX_VARIABLES};
use measure::Gauge;
pub use parse::ProblemConfig;
pub use system::{MAX_SETS, Shannon, System};
pub use text::MAX_TEXT_BYTES;
pub use words::{Class, Classification, Growth, MAX_NODES, Source};

use crate::control::{Control, Ending, Watch};
use crate::error::{Error, Result};
use crate::frame::Frame;
use crate::table::label::Strings;
use crate::table::{Column, Columns, Domain, MAX_COLUMNS, Table, TableConfig};
use crate::trees::{Tree, TreeConfig};

/// The longest words of a language's table.
pub const MAX_WORD_LENGTH: usize = MAX_COLUMNS / 4;

/// A problem whose table can be generated.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Problem {
    /// `sorting:N`: to find the order of N different elements `a`, `b`, ... The attribute `a<b` is 1 if `a` comes
    /// first, and the decision `order` reads like `b<a<c`.
    Sorting(usize),
    /// `monotone:N`: to recognise a monotone Boolean function of N variables `a`, `b`, ... The attribute `f(01)` is its
    /// value at a = 0, b = 1, and the decision `function` is its shortest formula, like `ab+c`.
    Monotone(usize),
    /// `circuit:FILE`: to find the function of a faulty circuit. The attribute `f(01)` holds the outputs for that
    /// pattern, and the decision `fault` names the fewest faults that give the function.
    Circuit(Circuit, Diagnosis),
    /// `words:EXPRESSION` or `source:FILE`: to recognise a word of the given length by its letters `x1`, `x2`, ...
    /// Without a length there are only facts.
    Words(Source, Option<usize>),
    /// A problem whose attributes are the signs of linear expressions.
    Linear(Linear),
}

impl Problem {
    /// The columns of the problem's table; the last is the decision. A table that would not fit in memory is refused
    /// at once.
    pub fn columns(&self, control: &Control) -> Result<Columns> {
        let watch = &Watch::new(control);
        match self {
            Self::Sorting(elements) => sorting::columns(*elements, watch),
            Self::Monotone(variables) => monotone::columns(*variables, watch),
            Self::Circuit(circuit, diagnosis) => diagnosis.columns(circuit, watch),
            Self::Words(source, Some(length)) => source.columns(word_length(*length)?, watch),
            Self::Words(_, None) => Err(Error::Option("the table of a language needs a `word-length`".to_owned())),
            Self::Linear(linear) => linear.columns(watch),
        }
    }

    /// The problem's table.
    pub fn table(&self, control: &Control) -> Result<Table> {
        let watch = Watch::new(control);
        Table::new(self.columns(control)?, &TableConfig::default(), &watch.rest())
    }

    /// What [`Table::tree`] gives for the problem's table, but without building that where the problem has a better
    /// way: optimal trees for sorting come from partial orders, and their nodes have no class counts.
    pub fn tree(&self, config: &TreeConfig, control: &Control) -> Result<Tree> {
        config.check()?;
        let watch = &Watch::new(control);
        match *self {
            Self::Sorting(elements) if sorting::has_shortcut(config) => sorting::tree(elements, config, watch),
            _ => self.table(control)?.tree(config, &watch.rest()),
        }
    }

    /// A record of what is known about the problem, such as the class of a circuit's basis or of a language, or the depth
    /// of a program. With `witnesses` it has a table of that name: for each row of the problem's table, its `decision`
    /// and as `witness` the faults or the input that give the row.
    pub fn facts(&self, witnesses: bool, control: &Control) -> Result<(Frame, Ending)> {
        let (gauge, complete) = (&Gauge::new(control), Watch::new(control).finish(Ok(()))?);
        let (facts, ending) = match self {
            Self::Linear(linear) => linear.facts(witnesses, gauge)?,
            Self::Circuit(circuit, diagnosis) if witnesses => {
                (circuit.facts().with("witnesses", diagnosis.witnesses(circuit, &gauge.watch)?), complete)
            }
            Self::Circuit(circuit, _) => (circuit.facts(), complete),
            _ if witnesses => {
                let message =
                    "`witnesses` is for circuits and linear attributes; here each decision is its row's witness";
                return Err(Error::Option(message.to_owned()));
            }
            Self::Words(source, length) => source.facts(length.map_or(Ok(0), word_length)?, gauge)?,
            Self::Sorting(_) | Self::Monotone(_) => {
                let columns = self.columns(control)?;
                (
                    Frame::record().with("attributes", columns.as_slice().len() - 1).with("rows", columns.rows()),
                    complete,
                )
            }
        };
        Ok((facts.and(ending.record()), ending))
    }
}

fn word_length(length: usize) -> Result<usize> {
    if (1..=MAX_WORD_LENGTH).contains(&length) {
        return Ok(length);
    }
    Err(Error::Option(format!("`word-length` cannot be {length}: it is from 1 to {MAX_WORD_LENGTH}")))
}

/// A column of symbols that takes a while to spell.
fn labelled(name: &str, labels: impl Iterator<Item = String>, watch: &Watch) -> Result<Column> {
    Column::of_labels(name, labels.map(Some), watch)
}

/// Makes a permutation the next in lexicographic order, unless it is the last.
fn advance(order: &mut [usize]) -> bool {
    let Some(pivot) = order.array_windows().rposition(|[a, b]| a < b) else { return false };
    order[pivot + 1..].reverse();
    let larger = pivot + 1 + order[pivot + 1..].partition_point(|&element| element < order[pivot]);
    order.swap(pivot, larger);
    true
}

/// The name of an element or a variable.
fn letter(index: usize) -> char {
    char::from(b'a' + index as u8)
}

/// The values 0 and 1.
fn bits() -> Domain {
    Domain::numeric(vec![0.0, 1.0], Strings::default(), false)
}
