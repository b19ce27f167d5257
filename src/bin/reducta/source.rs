//! Where a verb's table comes from.

use std::path::PathBuf;

use clap::{Arg, Command, value_parser};
use reducta::problems::Problem;
use reducta::table::{Columns, Schema};
use reducta::{Result, Table, read};

use crate::job::Job;

/// The calls of the library that make a table.
pub const CALLS: &[&str] = &["read", "problem", "table"];
/// Those that make its columns.
pub const COLUMN_CALLS: &[&str] = &["read", "problem"];
const FROM_FILE: &[&str] = &["read", "table"];
const FROM_PROBLEM: &[&str] = &["problem", "table"];

/// The problems, as the help lists them.
pub const PROBLEMS: &str = "circuit:FILE, words:EXPRESSION, source:FILE, program:FILE, linear:EXPRESSIONS, \
    post-office:POINTS, salesman:N, knapsack:N, stones:N, partition:N, assignment:N, sorting:N or monotone:N";

pub fn arguments(command: Command) -> Command {
    let file = Arg::new("FILE").value_parser(value_parser!(PathBuf)).required_unless_present("problem");
    let problem = Arg::new("problem").long("problem").value_name("PROBLEM");
    command
        .arg(file.help("The table: CSV, TSV, xlsx, ARFF or RSES; - is standard input"))
        .arg(problem.conflicts_with("FILE").help(format!("A generated table in place of FILE: {PROBLEMS}")))
}

impl Job<'_> {
    /// The verb's file. There is one unless there is a problem.
    fn path(&self) -> &PathBuf {
        self.matches.get_one("FILE").expect("it is required")
    }

    /// The problem that stands in for the file, if there is one.
    fn problem(&self) -> Result<Option<Problem>> {
        let (options, text) = (&self.source_options, self.matches.get_one::<String>("problem"));
        text.map(|text| options.problem(text, &options.control(FROM_PROBLEM)?)).transpose()
    }

    /// The same, if no option changes its table.
    pub fn plain_problem(&self) -> Result<Option<Problem>> {
        if self.source_options.check(&["problem"]).is_ok() { self.problem() } else { Ok(None) }
    }

    /// The columns of the verb's file.
    pub fn columns(&self) -> Result<Columns> {
        let options = &self.source_options;
        match self.problem()? {
            Some(problem) => problem.columns(&options.control(FROM_PROBLEM)?),
            None => read::columns(self.path(), &options.read_config()?, &options.control(FROM_FILE)?),
        }
    }

    /// The same, as rows to classify.
    pub fn rows_for(&self, schema: &Schema) -> Result<Columns> {
        let options = &self.source_options;
        if self.matches.contains_id("problem") {
            return self.columns();
        }
        read::rows_for(schema, self.path(), &options.read_config()?, &options.control(FROM_FILE)?)
    }

    /// The verb's table.
    pub fn table(&self) -> Result<Table> {
        let options = &self.source_options;
        if self.matches.contains_id("problem") {
            return Table::new(self.columns()?, &options.table_config()?, &options.control(FROM_PROBLEM)?);
        }
        read::table(self.path(), &options.read_config()?, &options.table_config()?, &options.control(FROM_FILE)?)
    }
}
