//! Where a verb's table comes from.

use std::path::PathBuf;

use clap::{Arg, Command, value_parser};
use reducta::table::Columns;
use reducta::{Result, Table};

use crate::job::Job;

/// The calls of the library that make a table.
pub const CALLS: &[&str] = &["read", "table"];

pub fn arguments(command: Command) -> Command {
    let file = Arg::new("FILE").value_parser(value_parser!(PathBuf)).required(true);
    command.arg(file.help("The table: CSV, TSV, xlsx, ARFF or RSES; - is standard input"))
}

impl Job<'_> {
    /// The columns of the verb's file.
    pub fn columns(&self) -> Result<Columns> {
        let (options, path) = (&self.source_options, self.matches.get_one::<PathBuf>("FILE").expect("it is required"));
        options.check(CALLS)?;
        Err(reducta::Error::Argument(format!("{}: this build reads no files", path.display())))
    }

    /// The verb's table.
    pub fn table(&self) -> Result<Table> {
        Table::new(self.columns()?, &self.source_options.table_config()?, &self.source_options.control(CALLS)?)
    }
}
