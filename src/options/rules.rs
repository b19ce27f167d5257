//! The options of rules.

use super::{Options, Type, options};
use crate::choice::Choice;
use crate::error::Result;
use crate::rules::{Certainty, Cost, Filter, Method, Order, RulesConfig};
use crate::table::{Conflicts, Row, Schema};

const RULES: &[&str] = &["rules"];
const FILTER: &[&str] = &["rules", "filter"];

options! {
    /// How rules are found: a compact `covering` system; for each row a `greedy` rule, a `shortest` one, all
    /// `irreducible` ones, or one that is `optimal` by `cost`; a rule for each group of a `reduct`, or for each path of
    /// the greedy `tree`.
    METHOD = "method", Type::Choice(Method::NAMES), default "covering", for RULES;
    /// The one row to find rules for, counted from 1.
    ROW = "row", Type::Integer(1, u32::MAX as u64), default "every row", for RULES;
    /// What an optimal rule is best at: its length, its coverage (the rows that support it), one and then the other, or
    /// each point of their Pareto `front`.
    COST = "cost", Type::Choice(Cost::NAMES), default "length-coverage", for RULES;
    /// Count the irreducible rules that reach each row's optimum.
    COUNT = "count", Type::Flag, default "false", for RULES;
    /// The attributes of the `reduct` whose rules are wanted.
    ATTRIBUTES = "attributes", Type::NAMES, default "none", for RULES;
    /// What rules say of equal rows with different decisions: the `most-common` one, the set of them as one
    /// `generalized` decision, or any one of them (`many-valued`).
    CONFLICTS = "conflicts", Type::Choice(Conflicts::NAMES),
        default "possible rules if covering, else most-common; many-valued for sets of decisions", for RULES;
    /// Which rules a covering system has: `certain` ones for the lower approximations, `possible` ones for the upper,
    /// or `both`, with possible ones only where there is no certain one.
    CERTAINTY = "certainty", Type::Choice(Certainty::NAMES), default "both", for RULES;
    /// Let a covering system use `!=`.
    NEGATIONS = "negations", Type::Flag, default "false", for RULES;
    /// A rule may leave this share of the table's pairs of rows with different decisions.
    ALPHA = "alpha", Type::Fraction, default "0", for RULES;
    /// A rule may match this share of the rows with another decision than its row's.
    PARTIAL = "partial", Type::Fraction, default "0", for RULES;
    /// Rules conclude "not d".
    INHIBITORY = "inhibitory", Type::Flag, default "false", for RULES;
    /// Stop, with a partial result, on finding more irreducible rules than this.
    MAX_COUNT = "max-count", Type::POSITIVE, default "none", for RULES;
    /// Keep the rules with at most this many conditions. The search for irreducible rules looks no further.
    MAX_LENGTH = "max-length", Type::COUNT, default "none", for FILTER;
    /// Keep the rules that at least this many rows support.
    MIN_SUPPORT = "min-support", Type::COUNT, default "0", for FILTER;
    /// Keep the rules with at least this confidence.
    MIN_CONFIDENCE = "min-confidence", Type::Fraction, default "0", for FILTER;
    /// Keep the rules that match at least this share of the rows with their decision.
    MIN_COVERAGE = "min-coverage", Type::Fraction, default "0", for FILTER;
    /// Keep the rules with at least this lift.
    MIN_LIFT = "min-lift", Type::Real, default "0", for FILTER;
    /// Keep the rules whose conclusion names one of these decisions.
    CONCLUDES = "concludes", Type::NAMES, default "any", for FILTER;
    /// What to sort the rules by, best first. Each later key breaks the ties of those before it.
    SORT = "sort", Type::List(&Type::Choice(Order::NAMES)), default "their order so far", for FILTER;
    /// Keep this many of the first rules, after sorting.
    TOP = "top", Type::COUNT, default "all", for FILTER;
}

impl Options {
    /// Which rules to find in a table with this schema. [`rules_filter`](Self::rules_filter) holds the other options of
    /// the call.
    pub fn rules_config(&self, schema: &Schema) -> Result<RulesConfig> {
        let method = self.choice(&METHOD)?.unwrap_or_default();
        Ok(RulesConfig {
            method,
            row: self.get(&ROW)?.map(|row: usize| Row::new(row - 1)),
            cost: self.choice(&COST)?,
            count: self.flag(&COUNT)?,
            attributes: self.attributes(&ATTRIBUTES, schema)?,
            conflicts: self.choice(&CONFLICTS)?,
            certainty: self.choice(&CERTAINTY)?,
            negations: self.flag(&NEGATIONS)?,
            alpha: self.get(&ALPHA)?.unwrap_or_default(),
            partial: self.get(&PARTIAL)?.unwrap_or_default(),
            inhibitory: self.flag(&INHIBITORY)?,
            max_length: self.get(&MAX_LENGTH)?.filter(|_| method == Method::Irreducible),
            max_count: self.get(&MAX_COUNT)?,
        })
    }

    /// Which rules to keep, and in what order.
    pub fn rules_filter(&self) -> Result<Filter> {
        Ok(Filter {
            min_support: self.get(&MIN_SUPPORT)?.unwrap_or(0),
            min_confidence: self.get(&MIN_CONFIDENCE)?.unwrap_or_default(),
            min_coverage: self.get(&MIN_COVERAGE)?.unwrap_or_default(),
            min_lift: self.get(&MIN_LIFT)?.unwrap_or(0.0),
            max_length: self.get(&MAX_LENGTH)?,
            concludes: self.list(&CONCLUDES)?,
            sort: self.items(&SORT, Order::named)?,
            top: self.get(&TOP)?,
        })
    }

    /// The rules that the options of the call `rules` ask for: found, and then filtered.
    pub fn find_rules(&self, table: &crate::Table) -> Result<crate::rules::Rules> {
        let (control, filter) = (self.control(RULES)?, self.rules_filter()?);
        let rules = table.rules(&self.rules_config(table.schema())?, &control)?;
        if filter == Filter::default() { Ok(rules) } else { rules.filter(&filter) }
    }
}
