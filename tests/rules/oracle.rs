//! The definitions, on plain vectors.

use std::collections::{BTreeMap, BTreeSet};

use reducta::rules::{Rule, Rules, RulesConfig};
use reducta::table::{Conflicts, Domain, Test, Value, Verdict};

use crate::common::{MISSING, Plain};

/// What a rule concludes: some decisions, or not one.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Answer {
    OneOf(Vec<i64>),
    Not(i64),
}

impl Answer {
    pub fn is_true(&self, decisions: &[i64]) -> bool {
        match self {
            Self::OneOf(some) => some.iter().any(|d| decisions.contains(d)),
            Self::Not(d) => !decisions.contains(d),
        }
    }
}

/// A rule of `=` conditions: pairs of attribute and value, ascending, and its answer.
pub type Equations = (Vec<(usize, i64)>, Answer);

fn number(domain: &Domain, value: Value) -> i64 {
    domain.label(value).map_or(MISSING, |label| label.parse().unwrap())
}

pub fn answer(rules: &Rules, verdict: &Verdict) -> Answer {
    let number = |value: &Value| number(&rules.schema().decisions, *value);
    match verdict {
        Verdict::Is(value) => Answer::OneOf(vec![number(value)]),
        Verdict::OneOf(values) => Answer::OneOf(values.iter().map(number).collect()),
        Verdict::Not(value) => Answer::Not(number(value)),
    }
}

pub fn equations(rules: &Rules) -> BTreeSet<Equations> {
    let equations = |rule: Rule| {
        let pair = |condition: &reducta::table::Condition| match condition.test {
            Test::Is(value) => {
                (condition.attribute.index(), number(&rules.schema()[condition.attribute].domain, value))
            }
            other => panic!("{other:?} is no equation"),
        };
        (rule.conditions.iter().map(pair).collect::<BTreeSet<_>>().into_iter().collect(), answer(rules, rule.verdict))
    };
    let all: BTreeSet<_> = rules.iter().map(equations).collect();
    assert_eq!(all.len(), rules.len(), "a rule is there twice");
    all
}

/// Whether a row meets each condition of a rule.
pub fn meets(rules: &Rules, rule: Rule, row: &[i64]) -> Vec<bool> {
    let meets = |condition: &reducta::table::Condition| {
        let (cell, domain) = (row[condition.attribute.index()], &rules.schema()[condition.attribute].domain);
        match condition.test {
            Test::Is(value) => cell == number(domain, value),
            Test::IsNot(value) => {
                cell != number(domain, value) && Value::all(domain.size()).any(|v| number(domain, v) == cell)
            }
            Test::AtMost(threshold) => cell != MISSING && cell as f64 <= threshold,
            Test::Above(threshold) => cell != MISSING && cell as f64 > threshold,
        }
    };
    rule.conditions.iter().map(meets).collect()
}

pub fn matches(rules: &Rules, rule: Rule, row: &[i64]) -> bool {
    !meets(rules, rule, row).contains(&false)
}

/// Checks every rule's figures against the rows.
pub fn check_figures(plain: &Plain, rules: &Rules) {
    for rule in rules.iter() {
        let answer = answer(rules, rule.verdict);
        let matched: Vec<_> = (0..plain.rows.len()).filter(|&row| matches(rules, rule, &plain.rows[row])).collect();
        let support = matched.iter().filter(|&&row| answer.is_true(&plain.decisions[row])).count();
        assert_eq!((rule.matched, rule.support), (matched.len(), support), "{plain:?} {rule:?}");
        let class = plain.decisions.iter().filter(|set| answer.is_true(set)).count() as f64;
        let confidence = support as f64 / matched.len() as f64;
        assert_eq!((rule.confidence(), rule.coverage()), (confidence, support as f64 / class));
        assert!((rule.lift() - confidence / (class / plain.rows.len() as f64)).abs() < 1e-9);
    }
}

/// The distinct rows of a table, each with its right answers.
pub struct Exact<'a> {
    pub plain: &'a Plain,
    pub config: &'a RulesConfig,
    pub rows: BTreeMap<Vec<i64>, Vec<Answer>>,
}

impl<'a> Exact<'a> {
    /// `None` if some row has no right answer.
    pub fn new(plain: &'a Plain, config: &'a RulesConfig) -> Option<Self> {
        let mut pooled = BTreeMap::<_, Vec<i64>>::new();
        plain
            .rows
            .iter()
            .zip(&plain.decisions)
            .for_each(|(row, set)| pooled.entry(row.clone()).or_default().extend(set));
        let every: BTreeSet<_> = plain.decisions.iter().flatten().copied().collect();
        let answers = |all: Vec<i64>| {
            let set: BTreeSet<_> = all.iter().copied().collect();
            let most = set.iter().rev().max_by_key(|&d| all.iter().filter(|&other| other == d).count());
            match config.conflicts {
                _ if config.inhibitory => every.difference(&set).map(|&d| Answer::Not(d)).collect(),
                Some(Conflicts::ManyValued) => set.iter().map(|&d| Answer::OneOf(vec![d])).collect(),
                Some(Conflicts::Generalized) => vec![Answer::OneOf(set.iter().copied().collect())],
                _ => vec![Answer::OneOf(vec![*most.unwrap()])],
            }
        };
        let rows: BTreeMap<_, Vec<_>> = pooled.into_iter().map(|(row, all)| (row, answers(all))).collect();
        rows.values().all(|answers| !answers.is_empty()).then_some(Self { plain, config, rows })
    }

    fn subtable(&self, row: &[i64], attributes: &[usize]) -> Vec<&Vec<Answer>> {
        let agrees = |other: &[i64]| attributes.iter().all(|&a| other[a] == row[a]);
        self.rows.iter().filter(|(other, _)| agrees(other)).map(|(_, answers)| answers).collect()
    }

    fn left(&self, row: &[i64], attributes: &[usize], answer: &Answer) -> u64 {
        let rows = self.subtable(row, attributes);
        if self.config.alpha.numerator() > 0 {
            return rows.iter().map(|a| rows.iter().filter(|b| a < b).count() as u64).sum();
        }
        rows.iter().filter(|answers| !answers.contains(answer)).count() as u64
    }

    fn suffices(&self, row: &[i64], attributes: &[usize], answer: &Answer) -> bool {
        let share = self.config.alpha.max(self.config.partial);
        self.left(row, attributes, answer) * share.denominator() <= self.left(row, &[], answer) * share.numerator()
    }

    fn rule(&self, row: &[i64], attributes: &[usize], answer: &Answer) -> Equations {
        let rows = self.subtable(row, attributes);
        let votes = |answer: &&Answer| {
            (rows.iter().filter(|all| all[0] == **answer).count(), std::cmp::Reverse((*answer).clone()))
        };
        let answer = if self.config.alpha.numerator() > 0 {
            rows.iter().map(|all| &all[0]).max_by_key(votes).unwrap()
        } else {
            answer
        };
        let mut pairs: Vec<_> = attributes.iter().map(|&a| (a, row[a])).collect();
        pairs.sort_unstable();
        (pairs, answer.clone())
    }

    pub fn greedy(&self, row: &[i64]) -> Equations {
        let for_answer = |answer| {
            let mut chosen = Vec::new();
            while !self.suffices(row, &chosen, answer) {
                let left = |&a: &usize| self.left(row, &[&chosen[..], &[a]].concat(), answer);
                chosen.push((0..self.plain.width).min_by_key(left).unwrap());
            }
            self.rule(row, &chosen, answer)
        };
        self.rows[row].iter().map(for_answer).min_by_key(|rule| rule.0.len()).unwrap()
    }

    /// The rules of a row among all sets of these attributes, each with whether it is irreducible.
    pub fn all(&self, row: &[i64], attributes: &[usize]) -> Vec<(Equations, bool)> {
        let mut found = Vec::new();
        for answer in &self.rows[row] {
            let set = |mask: usize| {
                (0..attributes.len()).filter(|at| mask >> at & 1 == 1).map(|at| attributes[at]).collect::<Vec<_>>()
            };
            let good: Vec<_> = (0..1 << attributes.len()).map(|mask| self.suffices(row, &set(mask), answer)).collect();
            for mask in (0..good.len()).filter(|&mask| good[mask]) {
                let irreducible = (0..attributes.len()).all(|at| mask >> at & 1 == 0 || !good[mask ^ 1 << at]);
                found.push((self.rule(row, &set(mask), answer), irreducible));
            }
        }
        found
    }

    pub fn irreducible(&self, row: &[i64]) -> BTreeSet<Equations> {
        let varies = |&a: &usize| self.rows.keys().any(|other| other[a] != row[a]);
        let all = self.all(row, &(0..self.plain.width).filter(varies).collect::<Vec<_>>());
        all.into_iter().filter(|(_, irreducible)| *irreducible).map(|(rule, _)| rule).collect()
    }

    pub fn support(&self, (pairs, answer): &Equations) -> usize {
        let rows = self.plain.rows.iter().zip(&self.plain.decisions);
        rows.filter(|(row, set)| pairs.iter().all(|&(a, value)| row[a] == value) && answer.is_true(set)).count()
    }
}
