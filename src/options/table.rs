//! The options that turn columns into a table.

use super::{Options, Type, options};
use crate::choice::Choice;
use crate::error::{Error, Result};
use crate::table::{Missing, MissingDecision, TableConfig};

const TABLE: &[&str] = &["table"];

options! {
    /// The name of the decision column.
    DECISION = "decision", Type::Text, default "the one the file declares, else the last", for TABLE;
    /// Splits each decision at this text into a set of decisions, any of which is right.
    DECISION_SEPARATOR = "decision-separator", Type::Text, default "none", for TABLE;
    /// Columns to leave out.
    IGNORE = "ignore", Type::NAMES, default "none", for TABLE;
    /// Columns whose values are symbols, whatever they look like.
    NOMINAL = "nominal", Type::NAMES, default "text and whole numbers", for TABLE;
    /// Columns that thresholds apply to, and that are not cut beforehand.
    ORDERED = "ordered", Type::NAMES, default "those declared as ordered", for TABLE;
    /// What a missing cell is: a `value` of its own, `any` value (it discerns nothing), or a gap to `impute` with the
    /// column's most common value or median.
    MISSING = "missing", Type::Choice(Missing::NAMES), default "value", for TABLE;
    /// What to do with a row whose decision is missing: stop with an `error`, `drop` the row, or `keep` "missing" as
    /// one more decision.
    MISSING_DECISION = "missing-decision", Type::Choice(MissingDecision::NAMES), default "error", for TABLE;
    /// The rows are only to be classified, so no column is the decision. A file is then read by the attributes of
    /// whatever classifies it. Of the other options of tables and cuts, only `ignore` goes with it.
    UNLABELLED = "unlabelled", Type::Flag, default "false", for TABLE;
}

impl Options {
    /// How columns become a table.
    pub fn table_config(&self) -> Result<TableConfig> {
        Ok(TableConfig {
            decision: self.get(&DECISION)?,
            decision_separator: self.get(&DECISION_SEPARATOR)?,
            ignore: self.list(&IGNORE)?,
            nominal: self.list(&NOMINAL)?,
            ordered: self.list(&ORDERED)?,
            missing: self.choice(&MISSING)?.unwrap_or_default(),
            missing_decision: self.choice(&MISSING_DECISION)?.unwrap_or_default(),
            cuts: self.cuts_config()?,
        })
    }

    /// Whether the columns are only rows to classify. Options that would then do nothing are an error.
    pub fn unlabelled(&self) -> Result<bool> {
        if !self.flag(&UNLABELLED)? {
            return Ok(false);
        }
        let mut names = OPTIONS.iter().chain(super::cuts::OPTIONS).map(|spec| spec.name);
        match names.find(|name| self.values.contains_key(name) && ![IGNORE.name, UNLABELLED.name].contains(name)) {
            None => Ok(true),
            Some(name) => Err(Error::Option(format!(
                "`{name}` does not apply to `unlabelled` rows: a classifier keeps the settings of its training table"
            ))),
        }
    }
}
