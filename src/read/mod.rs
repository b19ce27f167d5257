//! Tables from files: CSV, xlsx, ARFF and RSES.
//!
//! Each format only finds the cells. They are numbered by their raw text as they arrive, so that quotes, padding,
//! missing cells and numbers are looked at once for each different text, not once for each cell.

mod arff;
mod cache;
mod cells;
mod config;
mod csv;
mod dialect;
mod header;
mod labels;
pub(crate) mod notation;
mod records;
mod rows;
mod rses;
mod source;
mod words;
mod xlsx;

use std::borrow::Cow;
use std::fmt::Display;
use std::path::Path;

pub use config::{Decimal, Format, Quote, Ragged, ReadConfig, RepeatedNames};
pub(crate) use rows::Rows;
pub use rows::rows_for;

use crate::control::{Control, Watch};
use crate::error::{Error, Result, shown};
use crate::table::label::composed;
pub use crate::table::{Case, StrayWords};
use crate::table::{Columns, Domain, Table, TableConfig};

/// The largest file, in bytes. It also bounds the text once it is decoded, and a workbook once it is unpacked.
pub const MAX_FILE_BYTES: usize = 4_000_000_000;
/// The most cells that a file may hold, counting those that sparse rows leave out.
pub const MAX_CELLS: usize = 2_000_000_000;

/// Reads the columns of a file. The path `-` is standard input.
pub fn columns(path: impl AsRef<Path>, config: &ReadConfig, control: &Control) -> Result<Columns> {
    let (roles, watch) = (TableConfig::default(), Watch::new(control));
    Job::new(config, &roles, &watch).file(path.as_ref()).map_err(|error| in_file(path.as_ref(), error))
}

/// Reads a decision table from a file. The path `-` is standard input.
pub fn table(path: impl AsRef<Path>, config: &ReadConfig, roles: &TableConfig, control: &Control) -> Result<Table> {
    let watch = &Watch::new(control);
    let columns = Job::new(config, roles, watch).file(path.as_ref());
    columns.and_then(|columns| Table::new(columns, roles, &watch.rest())).map_err(|error| in_file(path.as_ref(), error))
}

/// Reads columns from the contents of a file.
pub fn columns_from_bytes(bytes: &[u8], config: &ReadConfig, control: &Control) -> Result<Columns> {
    Job::new(config, &TableConfig::default(), &Watch::new(control)).bytes(bytes)
}

/// Reads a decision table from the contents of a file.
pub fn table_from_bytes(bytes: &[u8], config: &ReadConfig, roles: &TableConfig, control: &Control) -> Result<Table> {
    let watch = &Watch::new(control);
    Table::new(Job::new(config, roles, watch).bytes(bytes)?, roles, &watch.rest())
}

/// What one reading goes by.
#[derive(Clone, Copy)]
struct Job<'a> {
    config: &'a ReadConfig,
    /// Columns that are ignored or nominal are spared some checks.
    roles: &'a TableConfig,
    /// For rows to classify, the values that each attribute had in training.
    learned: Option<&'a foldhash::HashMap<Cow<'a, str>, &'a Domain>>,
    watch: &'a Watch,
}

impl<'a> Job<'a> {
    fn new(config: &'a ReadConfig, roles: &'a TableConfig, watch: &'a Watch) -> Self {
        Self { config, roles, learned: None, watch }
    }

    /// The values that a column had in training.
    fn domain(self, name: &str) -> Option<&'a Domain> {
        self.learned?.get(&*composed(name)).copied()
    }

    fn had_numbers(self, name: &str) -> bool {
        self.domain(name).is_some_and(|domain| !domain.has_labels())
    }

    fn file(self, path: &Path) -> Result<Columns> {
        let mut lease = self.watch.lease();
        self.bytes(&source::load(path, &mut lease, self.watch)?)
    }

    fn bytes(self, bytes: &[u8]) -> Result<Columns> {
        self.watch.phase("reading");
        let format = self.config.format;
        if format == Format::Xlsx || (format == Format::Auto && xlsx::is_archive(bytes)) {
            return xlsx::read(bytes, self);
        }
        let mut lease = self.watch.lease();
        let text = source::decode(bytes, self.config.encoding.as_deref(), &mut lease, self.watch)?;
        match format {
            Format::Arff => arff::read(&text, self),
            Format::Rses => rses::read(&text, self),
            Format::Auto if arff::opens(&text) => arff::read(&text, self),
            Format::Auto if rses::opens(&text) => rses::read(&text, self),
            _ => csv::read(&text, self),
        }
    }
}

/// Names the file in a message about its contents.
fn in_file(path: &Path, error: Error) -> Error {
    error.within(&source::name(path))
}

fn at_line(line: u32, problem: impl Display) -> Error {
    Error::Data(format!("line {line}: {problem}"))
}

fn at_cell(line: u32, column: &str, problem: impl Display) -> Error {
    Error::Data(format!("line {line}, column `{}`: {problem}", shown(column)))
}

fn over_limit(line: u32, limit: usize, things: &str) -> Error {
    Error::TooLarge(format!("line {line}: more than {limit} {things}, which is the limit"))
}
