//! Where a verb's table comes from.

use std::path::PathBuf;

use clap::{Arg, Command, value_parser};
use reducta::table::Columns;
use reducta::{Result, Table, read};

use crate::job::Job;

/// The calls of the library that make a table.
pub const CALLS: &[&str] = &["read", "table"];

pub fn arguments(command: Command) -> Command {
    let file = Arg::new("FILE").value_parser(value_parser!(PathBuf)).required(true);
    command.arg(file.help("The table: CSV, TSV, xlsx, ARFF or RSES; - is standard input"))
}

impl Job<'_> {
    /// The verb's file.
    pub fn path(&self) -> &PathBuf {
        self.matches.get_one("FILE").expect("it is required")
    }

    /// The columns of the verb's file.
    pub fn columns(&self) -> Result<Columns> {
        let options = &self.source_options;
        read::columns(self.path(), &options.read_config()?, &options.control(CALLS)?)
    }

    /// The verb's table.
    pub fn table(&self) -> Result<Table> {
        let options = &self.source_options;
        read::table(self.path(), &options.read_config()?, &options.table_config()?, &options.control(CALLS)?)
    }
}
