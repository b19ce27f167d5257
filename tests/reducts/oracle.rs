//! Tests and reducts by their definitions, with no cleverness.

use std::collections::{BTreeMap, BTreeSet};

use reducta::reducts::{Notion, TestConfig};

use crate::common::{MISSING, Plain};

pub struct Oracle<'a> {
    pub plain: &'a Plain,
    pub config: TestConfig,
    /// Whether a missing cell discerns nothing.
    pub any: bool,
}

impl Oracle<'_> {
    fn differ(&self, x: usize, y: usize, set: &[usize]) -> bool {
        let (x, y) = (&self.plain.rows[x], &self.plain.rows[y]);
        set.iter().any(|&a| x[a] != y[a] && !(self.any && (x[a] == MISSING || y[a] == MISSING)))
    }

    /// For each row, the decisions of the rows that equal it on the set.
    fn generalized(&self, set: &[usize]) -> Vec<BTreeSet<i64>> {
        let key = |row: &Vec<i64>| set.iter().map(|&a| row[a]).collect::<Vec<_>>();
        let mut groups = BTreeMap::<_, BTreeSet<i64>>::new();
        for (row, decisions) in self.plain.rows.iter().zip(&self.plain.decisions) {
            groups.entry(key(row)).or_default().extend(decisions);
        }
        self.plain.rows.iter().map(|row| groups[&key(row)].clone()).collect()
    }

    /// The expected gain of the target, or of each decision, times the square of the number of rows.
    fn expected_gains(&self, set: &[usize]) -> Vec<usize> {
        let Plain { rows, decisions, .. } = self.plain;
        let mut groups = BTreeMap::<Vec<i64>, Vec<i64>>::new();
        for (row, decision) in rows.iter().zip(decisions) {
            groups.entry(set.iter().map(|&a| row[a]).collect()).or_default().push(decision[0]);
        }
        let all = decisions.concat();
        let count = |among: &[i64], decision: i64| among.iter().filter(|&&each| each == decision).count();
        let gain = |d: i64| groups.values().map(|e| (count(e, d) * all.len()).abs_diff(count(&all, d) * e.len())).sum();
        let labels = all.iter().copied().collect::<BTreeSet<_>>().into_iter().enumerate();
        labels
            .filter(|&(value, _)| self.config.target.is_none_or(|t| t.index() == value))
            .map(|(_, d)| gain(d))
            .collect()
    }

    pub fn is_test(&self, set: &[usize]) -> bool {
        let (rows, all) = (self.plain.rows.len(), (0..self.plain.width).collect::<Vec<_>>());
        let pairs = || (0..rows).flat_map(|x| (0..x).map(move |y| (x, y)));
        if self.config.alpha.numerator() > 0 {
            // Each distinct row counts once, with its generalized decision.
            let labels = self.generalized(&all);
            let first = |x: usize| (0..x).all(|y| self.differ(x, y, &all));
            let to_discern: Vec<_> = pairs().filter(|&(x, y)| first(x) && first(y) && labels[x] != labels[y]).collect();
            let left: Vec<_> = to_discern.iter().filter(|&&(x, y)| !self.differ(x, y, set)).collect();
            let beside =
                |row: usize| left.iter().filter(|pair| self.config.partial || !self.differ(pair.0, row, set)).count();
            return (0..rows).all(|row| beside(row) as u64 <= self.config.alpha.of(to_discern.len() as u64));
        }
        match self.config.notion.unwrap() {
            Notion::GeneralizedDecision => self.generalized(set) == self.generalized(&all),
            Notion::PositiveRegion => {
                let pure = |set| self.generalized(set).iter().map(|decisions| decisions.len() == 1).collect::<Vec<_>>();
                pure(set) == pure(&all)
            }
            Notion::AllPairs => pairs().all(|(x, y)| {
                self.plain.decisions[x] == self.plain.decisions[y] || self.differ(x, y, set) || !self.differ(x, y, &all)
            }),
            Notion::Lambda => self.expected_gains(set) == self.expected_gains(&all),
            Notion::ManyValued => {
                let allowed = self.generalized(&all);
                let shared = |x: usize, d: &i64| (0..rows).all(|y| self.differ(x, y, set) || allowed[y].contains(d));
                (0..rows).all(|x| allowed[x].iter().any(|d| shared(x, d)))
            }
        }
    }

    pub fn reducts(&self) -> Vec<Vec<usize>> {
        minimal_sets(self.plain.width, |set| self.is_test(set))
    }

    /// The minimal sets without which no test is left.
    pub fn clauses(&self) -> Vec<Vec<usize>> {
        minimal_sets(self.plain.width, |set| {
            !self.is_test(&(0..self.plain.width).filter(|a| !set.contains(a)).collect::<Vec<_>>())
        })
    }
}

fn in_order(mut sets: Vec<Vec<usize>>) -> Vec<Vec<usize>> {
    sets.sort_by_key(|set| (set.len(), set.clone()));
    sets
}

/// Tries every subset.
fn minimal_sets(width: usize, passes: impl Fn(&[usize]) -> bool) -> Vec<Vec<usize>> {
    let members = |mask: usize| (0..width).filter(|a| mask >> a & 1 == 1).collect::<Vec<_>>();
    let passing: Vec<bool> = (0..1 << width).map(|mask| passes(&members(mask))).collect();
    let minimal = |&mask: &usize| passing[mask] && members(mask).iter().all(|a| !passing[mask ^ 1 << a]);
    in_order((0..1 << width).filter(minimal).map(members).collect())
}

/// The clause of every pair of rows with different decisions, for a table too wide to try every subset.
pub fn pair_clauses(plain: &Plain) -> Vec<Vec<usize>> {
    let pairs = (0..plain.rows.len()).flat_map(|x| (0..x).map(move |y| (x, y)));
    let clause =
        |(x, y): (usize, usize)| (0..plain.width).filter(|&a| plain.rows[x][a] != plain.rows[y][a]).collect::<Vec<_>>();
    let clauses = pairs.filter(|&(x, y)| plain.decisions[x] != plain.decisions[y]).map(clause);
    clauses.filter(|clause| !clause.is_empty()).collect::<BTreeSet<_>>().into_iter().collect()
}

pub fn without_supersets(sets: Vec<Vec<usize>>) -> Vec<Vec<usize>> {
    let mut kept: Vec<Vec<usize>> = Vec::new();
    for set in in_order(sets) {
        if !kept.iter().any(|smaller| smaller.iter().all(|a| set.binary_search(a).is_ok())) {
            kept.push(set);
        }
    }
    kept
}

/// The minimal hitting sets of at most `longest` elements: every way to meet the first clause that is still missed.
pub fn hitting_sets(clauses: &[Vec<usize>], longest: usize) -> Vec<Vec<usize>> {
    fn extend(set: &[usize], missed: &[&Vec<usize>], mut barred: Vec<usize>, room: usize, found: &mut Vec<Vec<usize>>) {
        let Some(clause) = missed.first() else { return found.push(set.to_vec()) };
        for &a in clause.iter().filter(|_| room > 0) {
            if !barred.contains(&a) {
                let left: Vec<_> = missed.iter().copied().filter(|clause| !clause.contains(&a)).collect();
                extend(&[set, &[a]].concat(), &left, barred.clone(), room - 1, found);
                barred.push(a);
            }
        }
    }
    let mut found = Vec::new();
    extend(&[], &clauses.iter().collect::<Vec<_>>(), Vec::new(), longest, &mut found);
    let needed =
        |set: &[usize], a: usize| clauses.iter().any(|clause| set.iter().all(|b| (*b == a) == clause.contains(b)));
    found.retain(|set| set.iter().all(|&a| needed(set, a)));
    found.iter_mut().for_each(|set| set.sort_unstable());
    in_order(found)
}
