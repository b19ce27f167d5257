//! The options of cores and reducts.

use super::{Options, Type, options};
use crate::choice::Choice;
use crate::error::Result;
use crate::reducts::{Method, Notion, ReductsConfig, TestConfig};
use crate::table::Table;

const TESTS: &[&str] = &["core", "reducts", "check", "clauses", "characteristic", "dynamic", "dynamic-rules"];
const REDUCTS: &[&str] = &["reducts"];

options! {
    /// One `greedy` reduct, `all` of them, one `shortest`, or `all-shortest`.
    METHOD = "method", Type::Choice(Method::NAMES), default "greedy", for REDUCTS;
    /// What a reduct must preserve where equal rows have different decisions.
    NOTION = "notion", Type::Choice(Notion::NAMES),
        default "generalized-decision; many-valued for sets of decisions; all-pairs if missing is any", for TESTS;
    /// The share of the pairs of rows with different decisions that each group of agreeing rows may keep.
    ALPHA = "alpha", Type::Fraction, default "0", for TESTS;
    /// Makes `alpha` bound the pairs in all groups together, which gives partial tests.
    PARTIAL = "partial", Type::Flag, default "false", for TESTS;
    /// What each attribute costs: a number for each in order, or items like `weight=2.5`, and then the others cost 1.
    /// `greedy` goes by gain for cost, and `shortest` means cheapest.
    COSTS = "costs", Type::List(&Type::Text), default "none", for REDUCTS;
    /// Leaves out reducts of more attributes.
    MAX_LENGTH = "max-length", Type::COUNT, default "none", for REDUCTS;
    /// Stops, with a partial result, on finding more reducts than this.
    MAX_COUNT = "max-count", Type::POSITIVE, default "none", for REDUCTS;
    /// Only counts the reducts, by length and by attribute, in constant memory.
    COUNT = "count", Type::Flag, default "false", for REDUCTS;
    /// The most clauses to keep; past it the search works on a sample and consults the rows. It changes the speed, and
    /// which of several shortest reducts is picked.
    MAX_CLAUSES = "max-clauses", Type::POSITIVE, default "as many as take 32 MB", for REDUCTS;
}

impl Options {
    /// Which sets of attributes are tests.
    pub fn test_config(&self, table: &Table) -> Result<TestConfig> {
        Ok(TestConfig {
            notion: self.choice(&NOTION)?,
            alpha: self.get(&ALPHA)?.unwrap_or_default(),
            partial: self.flag(&PARTIAL)?,
            target: self.target(table)?,
            weights: self.weights(table)?,
        })
    }

    /// Which reducts to find.
    pub fn reducts_config(&self, table: &Table) -> Result<ReductsConfig> {
        Ok(ReductsConfig {
            test: self.test_config(table)?,
            method: self.choice(&METHOD)?.unwrap_or_default(),
            costs: self.costs(&COSTS)?,
            max_length: self.get(&MAX_LENGTH)?,
            max_count: self.get(&MAX_COUNT)?,
            count: self.flag(&COUNT)?,
            max_clauses: self.get(&MAX_CLAUSES)?,
        })
    }
}
