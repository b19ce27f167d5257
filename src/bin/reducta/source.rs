//! Where a verb's table comes from.

use std::path::PathBuf;

use clap::{Arg, Command, value_parser};
use reducta::problems::Problem;
use reducta::table::Columns;
use reducta::{Result, Table, read};

use crate::job::Job;

/// The calls of the library that make a table.
pub const CALLS: &[&str] = &["read", "table"];

pub fn arguments(command: Command) -> Command {
    let file = Arg::new("FILE").value_parser(value_parser!(PathBuf)).required_unless_present("problem");
    let problem = Arg::new("problem").long("problem").value_name("PROBLEM").value_parser(str::parse::<Problem>);
    command
        .arg(file.help("The table: CSV, TSV, xlsx, ARFF or RSES; - is standard input"))
        .arg(problem.conflicts_with("FILE").help("A generated table in place of FILE: sorting:N or monotone:N"))
}

impl Job<'_> {
    /// The verb's file. There is one unless there is a problem.
    fn path(&self) -> &PathBuf {
        self.matches.get_one("FILE").expect("it is required")
    }

    /// The problem that stands in for the file, if no option changes its table.
    pub fn plain_problem(&self) -> Option<&Problem> {
        self.matches.get_one("problem").filter(|_| self.source_options.check(&[]).is_ok())
    }

    /// The columns of the verb's file.
    pub fn columns(&self) -> Result<Columns> {
        let options = &self.source_options;
        match self.matches.get_one::<Problem>("problem") {
            Some(problem) => problem.columns(&options.control(&["table"])?),
            None => read::columns(self.path(), &options.read_config()?, &options.control(CALLS)?),
        }
    }

    /// The verb's table.
    pub fn table(&self) -> Result<Table> {
        let options = &self.source_options;
        if self.matches.contains_id("problem") {
            return Table::new(self.columns()?, &options.table_config()?, &options.control(CALLS)?);
        }
        read::table(self.path(), &options.read_config()?, &options.table_config()?, &options.control(CALLS)?)
    }
}
