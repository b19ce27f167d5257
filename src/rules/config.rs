//! Which rules to find, and which of those choices go together.

use serde::{Deserialize, Serialize};

use crate::choice::choice;
use crate::error::{Error, Result};
use crate::fraction::Fraction;
use crate::table::{Attribute, Conflicts, Row};

choice! {
    /// How rules are found.
    pub enum Method {
        /// Few general rules that cover the table together, with thresholds on ordered attributes.
        Covering = "covering",
        /// For each row, the rule that the greedy algorithm for set cover gives.
        Greedy = "greedy",
        /// For each row, a rule of the least length.
        Shortest = "shortest",
        /// For each row, every rule from which no condition can be dropped: its local reducts.
        Irreducible = "irreducible",
        /// For each row, a rule that is best by a [`Cost`].
        Optimal = "optimal",
        /// A rule for each group of rows that agree on the given attributes.
        Reduct = "reduct",
        /// A rule for each path of a tree.
        Tree = "tree",
    }
}

choice! {
    /// What an optimal rule is best at. Its coverage, here, is the number of rows that support it.
    pub enum Cost {
        /// The least length, and among those rules the greatest coverage.
        LengthCoverage = "length-coverage",
        /// The greatest coverage, and among those rules the least length.
        CoverageLength = "coverage-length",
        /// The least length.
        Length = "length",
        /// The greatest coverage.
        Coverage = "coverage",
        /// A rule for each pair of length and coverage that no other pair beats in both.
        Front = "front",
    }
}

choice! {
    /// What a covering system says of rows that cannot be told from rows with another decision.
    pub enum Certainty {
        /// Certain rules cover the lower approximations, and possible rules the remaining rows.
        Both = "both",
        /// Certain rules cover the lower approximations, and the remaining rows have no rule.
        Certain = "certain",
        /// Possible rules, which stay within the upper approximations, cover every row.
        Possible = "possible",
    }
}

/// Which rules to find. The default is the covering system.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct RulesConfig {
    /// How rules are found.
    pub method: Method,
    /// The one row to find rules for. By default every row gets them.
    pub row: Option<Row>,
    /// What an optimal rule is best at. The default is [`Cost::LengthCoverage`].
    pub cost: Option<Cost>,
    /// Count the irreducible rules that reach each optimum.
    pub count: bool,
    /// The attributes of [`Method::Reduct`].
    pub attributes: Option<Vec<Attribute>>,
    /// What rules must say of equal rows with different decisions. By default a covering system has possible rules for
    /// them, and other methods take their most common decision, unless rows were given sets of decisions.
    pub conflicts: Option<Conflicts>,
    /// Which rules a covering system has. The default is [`Certainty::Both`].
    pub certainty: Option<Certainty>,
    /// Let a covering system use `!=`.
    pub negations: bool,
    /// A rule may leave this share of the table's pairs of rows with different decisions, and concludes the most common
    /// decision of the rows that it matches.
    pub alpha: Fraction,
    /// A rule may match this share of the rows with another decision than its row's.
    pub partial: Fraction,
    /// Rules conclude "not d".
    pub inhibitory: bool,
    /// The most conditions in an irreducible rule.
    pub max_length: Option<usize>,
    /// Stop, with a partial result, on finding more irreducible rules than this.
    pub max_count: Option<usize>,
}

impl RulesConfig {
    /// Whether rules may match rows of which they are untrue.
    pub(super) fn is_approximate(&self) -> bool {
        self.alpha > Fraction::ZERO || self.partial > Fraction::ZERO
    }

    /// Refuses the combinations that have no meaning, whatever the table.
    pub(super) fn check(&self) -> Result<()> {
        let (alpha, partial, method) = (self.alpha > Fraction::ZERO, self.partial > Fraction::ZERO, self.method);
        let by_row = matches!(method, Method::Greedy | Method::Shortest | Method::Irreducible | Method::Optimal);
        let faults = [
            (self.alpha == Fraction::ONE || self.partial == Fraction::ONE, "`alpha` and `partial` must be less than 1"),
            (alpha && partial, "`alpha` and `partial` are two kinds of approximate rule; set one of them"),
            (
                !by_row && (self.row.is_some() || partial || (alpha && method != Method::Tree)),
                "`row`, `alpha` and `partial` speak of the rules of a row; set `method` to `greedy`, `shortest`, \
                 `irreducible` or `optimal`",
            ),
            (
                method != Method::Optimal && (self.cost.is_some() || self.count),
                "`cost` and `count` go with `method` = `optimal`",
            ),
            (
                (method == Method::Reduct) != self.attributes.is_some(),
                "`method` = `reduct` and `attributes` go together; to keep an attribute out of other rules, `ignore` it",
            ),
            (
                method != Method::Covering && (self.certainty.is_some() || self.negations),
                "`certainty` and `negations` go with `method` = `covering`",
            ),
            (
                method != Method::Irreducible && (self.max_length.is_some() || self.max_count.is_some()),
                "only the search of `method` = `irreducible` ends at a length or a count; filter other rules afterwards",
            ),
            (
                self.certainty.is_some() && (self.conflicts.is_some() || self.inhibitory),
                "`conflicts` and `inhibitory` give every row a right answer, so no rule is merely possible; leave \
                 `certainty` out",
            ),
            (
                self.inhibitory && (alpha || partial),
                "an inhibitory rule may give a row any of several answers, so it goes with neither `alpha` nor `partial`",
            ),
            (
                self.inhibitory && self.conflicts.is_some_and(|conflicts| conflicts != Conflicts::ManyValued),
                "an inhibitory rule excludes no decision of a row or of its equals; leave `conflicts` out",
            ),
        ];
        faults.iter().find(|(found, _)| *found).map_or(Ok(()), |&(_, fault)| Err(Error::Option(fault.into())))
    }
}
