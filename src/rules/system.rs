//! The set of rules that every method returns, and its saved form.

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};

use super::RulesConfig;
use super::index::Index;
use crate::control::{Ending, Stop};
use crate::error::Result;
use crate::table::{Condition, Row, Schema, Value, Verdict, saved};

const KIND: &str = "rules";

/// Decision rules. They are immutable, and outlive their table.
#[derive(Clone, Debug)]
pub struct Rules {
    pub(super) schema: Arc<Schema>,
    pub(super) origin: Arc<Origin>,
    pub(super) entries: Vec<Entry>,
    pub(super) conditions: Vec<Condition>,
    /// Built by the first prediction.
    pub(super) index: OnceLock<Index>,
}

/// What a set of rules shares with every selection from it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Origin {
    pub config: RulesConfig,
    pub ending: Ending,
    /// The rows of the table.
    pub rows: usize,
    pub fallback: Value,
    /// What rules may conclude, each with the number of the table's rows that it is true of.
    pub verdicts: Vec<(Verdict, usize)>,
    pub optima: Vec<Optimum>,
}

/// One rule, whose conditions lie in an array that all share.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Entry {
    pub start: usize,
    pub length: u32,
    /// An index into [`Origin::verdicts`].
    pub verdict: u32,
    pub matched: u32,
    pub support: u32,
    pub certain: bool,
}

impl Entry {
    pub fn of<'a>(&self, conditions: &'a [Condition]) -> &'a [Condition] {
        &conditions[self.start..][..self.length as usize]
    }
}

/// What the best rules of one row achieve. A row has one optimum, or one for each point of its front.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Optimum {
    /// The row; of equal rows the first, unless one row was asked for.
    pub row: Row,
    /// The length of the rule that was kept.
    pub length: usize,
    /// Its support.
    pub support: usize,
    /// The number of the row's irreducible rules that are as good, under [`RulesConfig::count`].
    pub count: Option<u64>,
}

/// One of some [`Rules`]. Its figures count every row of the table, equal ones included.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rule<'a> {
    /// What a row must meet.
    pub conditions: &'a [Condition],
    /// What the rule concludes.
    pub verdict: &'a Verdict,
    /// The rows that meet the conditions.
    pub matched: usize,
    /// Those among them of which the verdict is true.
    pub support: usize,
    /// Whether the verdict is true of every row that matches, or that might where a missing cell is any value.
    pub certain: bool,
    pub(super) class_rows: usize,
    table_rows: usize,
}

impl Rule<'_> {
    /// The share of the matched rows that support the rule.
    pub fn confidence(&self) -> f64 {
        self.support as f64 / self.matched as f64
    }

    /// The share of the rows with the rule's decision that it matches.
    pub fn coverage(&self) -> f64 {
        self.support as f64 / self.class_rows as f64
    }

    /// The confidence, over the share of the table's rows that have the rule's decision.
    pub fn lift(&self) -> f64 {
        (self.support as f64 * self.table_rows as f64) / (self.matched as f64 * self.class_rows as f64)
    }
}

/// Rules without their schema.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SavedRules<'a> {
    origin: Cow<'a, Origin>,
    rules: Cow<'a, [Entry]>,
    conditions: Cow<'a, [Condition]>,
}

impl Rules {
    pub(super) fn new(schema: Arc<Schema>, origin: Arc<Origin>, entries: Vec<Entry>, all: Vec<Condition>) -> Self {
        Self { schema, origin, entries, conditions: all, index: OnceLock::new() }
    }

    /// The rules as the partial result of a longer job.
    pub(crate) fn stopped(mut self, stop: Stop) -> Self {
        Arc::make_mut(&mut self.origin).ending.stop = Some(stop);
        self
    }

    /// The attributes and decisions that the rules speak of.
    pub fn schema(&self) -> &Arc<Schema> {
        &self.schema
    }

    /// The settings that the rules were found with.
    pub fn config(&self) -> &RulesConfig {
        &self.origin.config
    }

    /// Whether a limit cut the work short.
    pub fn ending(&self) -> &Ending {
        &self.origin.ending
    }

    /// The answer for a row that no rule matches: the table's most common decision.
    pub fn fallback(&self) -> Value {
        self.origin.fallback
    }

    /// What the best rules of each row achieve, by row and then by length. Only optimal rules have this.
    pub fn optima(&self) -> &[Optimum] {
        &self.origin.optima
    }

    /// The number of rules.
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether there are no rules.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// The rule at this position, counted from 0.
    pub fn get(&self, index: usize) -> Option<Rule<'_>> {
        self.entries.get(index).map(|entry| self.rule(entry))
    }

    /// The rules, in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Rule<'_>> + Clone {
        self.entries.iter().map(|entry| self.rule(entry))
    }

    pub(super) fn rule(&self, entry: &Entry) -> Rule<'_> {
        let (verdict, class_rows) = &self.origin.verdicts[entry.verdict as usize];
        Rule {
            conditions: entry.of(&self.conditions),
            verdict,
            matched: entry.matched as usize,
            support: entry.support as usize,
            certain: entry.certain,
            class_rows: *class_rows,
            table_rows: self.origin.rows,
        }
    }

    /// The rules without their schema, and the conditions that the saved schema must be able to express.
    pub(crate) fn saved(&self) -> (SavedRules<'_>, impl Iterator<Item = Condition>) {
        let (rules, conditions) = (Cow::from(&self.entries), Cow::from(&self.conditions));
        (SavedRules { origin: Cow::Borrowed(&self.origin), rules, conditions }, self.conditions.iter().copied())
    }

    /// The rules as versioned JSON, with all that is needed to print them and to predict.
    pub fn to_bytes(&self) -> Vec<u8> {
        let (body, conditions) = self.saved();
        saved::to_bytes(KIND, &self.schema, conditions, &body)
    }

    /// What [`to_bytes`](Self::to_bytes) saved. Bytes that are damaged, or from a newer version, are an error.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let (schema, body) = saved::from_bytes::<SavedRules>(KIND, bytes)?;
        body.load(schema)
    }
}

impl SavedRules<'_> {
    /// Checks the rules against a schema.
    pub fn load(self, schema: Arc<Schema>) -> Result<Rules> {
        let (origin, rules, conditions) =
            (self.origin.into_owned(), self.rules.into_owned(), self.conditions.into_owned());
        conditions.iter().try_for_each(|&condition| saved::check_condition(&schema, condition))?;
        origin.verdicts.iter().try_for_each(|(verdict, _)| saved::check_verdict(&schema, verdict))?;
        saved::check_verdict(&schema, &Verdict::Is(origin.fallback))?;
        if schema.check(origin.config.attributes.as_deref().unwrap_or_default()).is_err() {
            return Err(saved::damaged("the settings name an attribute that does not exist"));
        }
        // Rules that shared conditions could make a small file stand for a huge set.
        if rules.iter().map(|entry| u64::from(entry.length)).sum::<u64>() > conditions.len() as u64 {
            return Err(saved::damaged("the rules have more conditions than were saved"));
        }
        let sound = |entry: &Entry| {
            let (matched, support) = (entry.matched as usize, entry.support as usize);
            let fits = |&(_, class_rows): &(Verdict, usize)| (support.max(1)..=origin.rows).contains(&class_rows);
            entry.start <= conditions.len() - entry.length as usize
                && (support.max(1)..=origin.rows).contains(&matched)
                && origin.verdicts.get(entry.verdict as usize).is_some_and(fits)
        };
        match rules.iter().position(|entry| !sound(entry)) {
            Some(rule) => Err(saved::damaged(format_args!("rule {rule} has impossible figures"))),
            None => Ok(Rules::new(schema, Arc::new(origin), rules, conditions)),
        }
    }
}

impl PartialEq for Rules {
    fn eq(&self, other: &Self) -> bool {
        self.schema == other.schema && self.origin == other.origin && self.iter().eq(other.iter())
    }
}
