//! The parameters by their definitions. Sets of rows and of attributes are bits.

use std::collections::{BTreeMap, BTreeSet};

use reducta::fraction::Fraction;
use reducta::table::Conflicts;

use crate::common::Plain;
use crate::{mask, members};

pub struct Oracle {
    pub width: usize,
    pub rows: Vec<Vec<i64>>,
    /// The right answers of each distinct row. A generalized decision is the bits of its decisions.
    pub answers: Vec<BTreeSet<i64>>,
    allowed: u64,
}

impl Oracle {
    pub fn new(plain: &Plain, conflicts: Conflicts, alpha: Fraction) -> Self {
        let mut merged = BTreeMap::<_, Vec<i64>>::new();
        plain
            .rows
            .iter()
            .zip(&plain.decisions)
            .for_each(|(row, set)| merged.entry(row.clone()).or_default().extend(set));
        let answers = |all: &Vec<i64>| match conflicts {
            Conflicts::ManyValued => all.iter().copied().collect(),
            Conflicts::Generalized => [mask(all.iter().map(|&d| d as usize)) as i64].into(),
            Conflicts::MostCommon => {
                [*all.iter().max_by_key(|&d| (all.iter().filter(|&e| e == d).count(), -d)).unwrap()].into()
            }
        };
        let answers = merged.values().map(answers).collect();
        let mut oracle = Self { width: plain.width, rows: merged.into_keys().collect(), answers, allowed: 0 };
        oracle.allowed = alpha.of(oracle.pairs(oracle.all()));
        oracle
    }

    pub fn all(&self) -> usize {
        (1 << self.rows.len()) - 1
    }

    pub fn decisions(&self) -> BTreeSet<i64> {
        self.answers.iter().flatten().copied().collect()
    }

    /// The rows that lack a decision.
    pub fn lacking(&self, decision: i64) -> usize {
        mask(members(self.all()).filter(|&row| !self.answers[row].contains(&decision)))
    }

    pub fn pairs(&self, rows: usize) -> u64 {
        let unlike = |x: usize| members(rows).filter(|&y| y < x && self.answers[x] != self.answers[y]).count() as u64;
        members(rows).map(unlike).sum()
    }

    pub fn is_settled(&self, rows: usize) -> bool {
        let Some(first) = members(rows).next() else { return true };
        if self.allowed > 0 {
            return self.pairs(rows) <= self.allowed;
        }
        self.answers[first].iter().any(|decision| members(rows).all(|row| self.answers[row].contains(decision)))
    }

    /// The rows that agree with a tuple on some attributes.
    pub fn agreeing(&self, tuple: &[i64], set: usize) -> usize {
        mask(members(self.all()).filter(|&row| members(set).all(|a| self.rows[row][a] == tuple[a])))
    }

    pub fn is_test(&self, set: usize) -> bool {
        self.rows.iter().all(|row| self.is_settled(self.agreeing(row, set)))
    }

    fn fewest(&self, passes: impl Fn(usize) -> bool) -> usize {
        let mut sets: Vec<usize> = (0..1 << self.width).collect();
        sets.sort_by_key(|set| set.count_ones());
        sets.into_iter().find(|&set| passes(set)).unwrap().count_ones() as usize
    }

    fn conditions(&self, tuple: &[i64]) -> usize {
        self.fewest(|set| self.is_settled(self.agreeing(tuple, set)))
    }

    fn values(&self, attribute: usize) -> BTreeSet<i64> {
        self.rows.iter().map(|row| row[attribute]).collect()
    }

    pub fn most_values(&self) -> usize {
        (0..self.width).map(|attribute| self.values(attribute).len()).fold(2, usize::max)
    }

    pub fn depth(&self, rows: usize) -> usize {
        if self.is_settled(rows) {
            return 0;
        }
        let ask = |attribute: usize| {
            let part = |value| mask(members(rows).filter(|&row| self.rows[row][attribute] == value));
            let parts: Vec<_> = self.values(attribute).into_iter().map(part).collect();
            (!parts.contains(&rows)).then(|| 1 + parts.into_iter().map(|part| self.depth(part)).max().unwrap())
        };
        (0..self.width).filter_map(ask).min().unwrap()
    }

    /// L, M, h and R.
    pub fn parameters(&self) -> [usize; 4] {
        let longer = |tuples: Vec<Vec<i64>>, attribute| {
            let with = |value| tuples.iter().map(move |tuple| [&tuple[..], &[value]].concat());
            self.values(attribute).into_iter().flat_map(with).collect()
        };
        let hardest = |tuples: &[Vec<i64>]| tuples.iter().map(|tuple| self.conditions(tuple)).max().unwrap();
        let tuples = (0..self.width).fold(vec![Vec::new()], longer);
        [hardest(&self.rows), hardest(&tuples), self.depth(self.all()), self.fewest(|set| self.is_test(set))]
    }

    pub fn representatives(&self) -> usize {
        let decisions: Vec<_> = self.decisions().into_iter().collect();
        let meets = |&set: &usize| self.answers.iter().all(|own| members(set).any(|at| own.contains(&decisions[at])));
        (0..1 << decisions.len()).filter(meets).map(usize::count_ones).min().unwrap() as usize
    }

    /// The boundary subtables that add rows from `from` on to a degenerate one.
    pub fn boundaries(&self, rows: usize, from: usize) -> u64 {
        let with = |row: usize| match rows | 1 << row {
            // Rows with the same answers are never both needed.
            _ if members(rows).any(|other| self.answers[other] == self.answers[row]) => 0,
            more if self.is_settled(more) => self.boundaries(more, row + 1),
            more => u64::from(members(more).all(|other| self.is_settled(more ^ 1 << other))),
        };
        (from..self.rows.len()).map(with).sum()
    }
}
