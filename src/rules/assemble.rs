//! Weighted rules that were found outside this module.

use std::sync::Arc;

use super::collect::{Collector, Measure};
use super::{Rule, Rules, RulesConfig};
use crate::control::{Ending, Halt, Watch};
use crate::table::{Condition, Schema, Table, Value, Verdict};

/// A rule for one decision, with its figures.
pub(crate) struct Draft<'a> {
    pub conditions: &'a [Condition],
    pub decision: Value,
    pub matched: usize,
    pub support: usize,
}

impl<'a> Draft<'a> {
    /// A rule of another set, if it concludes one decision.
    pub fn of(rule: Rule<'a>) -> Option<Self> {
        let &Verdict::Is(decision) = rule.verdict else { return None };
        Some(Self { conditions: rule.conditions, decision, matched: rule.matched, support: rule.support })
    }
}

/// Keeps each rule once, in the order in which they come, with the sum of the weights that it was given.
pub(crate) struct Assembly<'a> {
    collector: Collector<'a>,
    weights: Vec<f64>,
}

impl<'a> Assembly<'a> {
    pub fn new(schema: &Schema, watch: &'a Watch) -> Self {
        let verdicts = Value::all(schema.decisions.size()).map(Verdict::Is).collect();
        Self { collector: Collector::new(verdicts, &RulesConfig::default(), watch), weights: Vec::new() }
    }

    pub fn add(&mut self, draft: &Draft, weight: f64) -> Halt {
        self.weights.try_reserve(1)?;
        let measure = || Measure { matched: draft.matched as u32, support: draft.support as u32, doubtful: false };
        let number = self.collector.add(draft.conditions, draft.decision.0, measure)? as usize;
        self.weights.resize(self.weights.len().max(number + 1), 0.0);
        self.weights[number] += weight;
        Ok(())
    }

    pub fn finish(self, table: &Table, schema: &Arc<Schema>, ending: Ending) -> (Rules, Vec<f64>) {
        (self.collector.in_order(table, schema, RulesConfig::default(), ending), self.weights)
    }
}
