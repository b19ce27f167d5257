//! Filtering, sorting and picking rules. Each gives a new set, which still prints and predicts if it is empty.

use std::cmp::Ordering;

use super::system::Entry;
use super::{Rule, Rules};
use crate::choice::choice;
use crate::error::{Error, Result, suggestion};
use crate::fraction::Fraction;
use crate::table::{Value, Verdict};

choice! {
    /// What rules are sorted by. Rules that tie keep their order.
    pub enum Order {
        /// The greatest support first.
        Support = "support",
        /// The greatest confidence first.
        Confidence = "confidence",
        /// The greatest coverage first.
        Coverage = "coverage",
        /// The greatest lift first.
        Lift = "lift",
        /// The fewest conditions first.
        Length = "length",
        /// In the order of their decisions.
        Decision = "decision",
    }
}

impl Order {
    fn compare(self, a: &Rule, b: &Rule) -> Ordering {
        match self {
            Self::Support => b.support.cmp(&a.support),
            Self::Confidence => b.confidence().total_cmp(&a.confidence()),
            Self::Coverage => b.coverage().total_cmp(&a.coverage()),
            Self::Lift => b.lift().total_cmp(&a.lift()),
            Self::Length => a.conditions.len().cmp(&b.conditions.len()),
            Self::Decision => a.verdict.cmp(b.verdict),
        }
    }
}

/// Which rules to keep, and in what order. The default keeps them all as they are.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Filter {
    /// The least support.
    pub min_support: usize,
    /// The least confidence.
    pub min_confidence: Fraction,
    /// The least coverage.
    pub min_coverage: Fraction,
    /// The least lift.
    pub min_lift: f64,
    /// The most conditions.
    pub max_length: Option<usize>,
    /// The labels of decisions, one of which a rule's conclusion must name. None means any.
    pub concludes: Vec<String>,
    /// What to sort by; each later key breaks the ties of those before it.
    pub sort: Vec<Order>,
    /// How many of the first rules to keep, after sorting.
    pub top: Option<usize>,
}

impl Rules {
    /// The rules that pass a filter, in its order.
    pub fn filter(&self, filter: &Filter) -> Result<Self> {
        let named = filter.concludes.iter().map(|label| self.decision(label)).collect::<Result<Vec<_>>>()?;
        let is_named = |verdict: &Verdict| match verdict {
            Verdict::Not(value) => named.contains(value),
            _ => named.iter().any(|&value| verdict.admits(value)),
        };
        let passes = |entry: &&Entry| {
            let rule = self.rule(entry);
            let reaches = |least: Fraction, whole: usize| least.share_cmp(rule.support as u64, whole as u64).is_ge();
            rule.support >= filter.min_support
                && reaches(filter.min_confidence, rule.matched)
                && reaches(filter.min_coverage, rule.class_rows)
                && rule.lift() >= filter.min_lift
                && filter.max_length.is_none_or(|most| rule.conditions.len() <= most)
                && (named.is_empty() || is_named(rule.verdict))
        };
        let mut kept = Vec::new();
        kept.try_reserve_exact(self.len())?;
        kept.extend(self.entries.iter().filter(passes));
        for order in filter.sort.iter().rev() {
            kept.sort_by(|a, b| order.compare(&self.rule(a), &self.rule(b)));
        }
        kept.truncate(filter.top.unwrap_or(usize::MAX));
        self.with_entries(kept)
    }

    /// The rules at these positions, counted from 0, in that order.
    pub fn select(&self, positions: &[usize]) -> Result<Self> {
        let entry = |&position: &usize| {
            self.entries.get(position).copied().ok_or_else(|| {
                Error::Argument(format!("there is no rule {position}: there are {}, counted from 0", self.len()))
            })
        };
        self.with_entries(positions.iter().map(entry).collect::<Result<_>>()?)
    }

    fn with_entries(&self, mut entries: Vec<Entry>) -> Result<Self> {
        let mut conditions = Vec::new();
        conditions.try_reserve_exact(entries.iter().map(|entry| entry.length as usize).sum())?;
        for entry in &mut entries {
            let start = conditions.len();
            conditions.extend_from_slice(entry.of(&self.conditions));
            entry.start = start;
        }
        Ok(Self::new(self.schema.clone(), self.origin.clone(), entries, conditions))
    }

    fn decision(&self, label: &str) -> Result<Value> {
        let decisions = &self.schema.decisions;
        let labels: Vec<_> = Value::all(decisions.size()).map(|d| decisions.label(d).unwrap_or("?".into())).collect();
        labels.iter().position(|known| known == label).map(Value::new).ok_or_else(|| {
            let nearest = suggestion(label, labels.iter().map(|known| &**known));
            Error::Option(format!("`concludes` names `{label}`, but there is no such decision{nearest}"))
        })
    }
}
