//! The definitions, by brute force: every hypothesis is tried, and every tree is listed.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use reducta::table::{Conflicts, Table, Verdict};
use reducta::trees::{Cost, Method, Queries, Query, Tree, TreeConfig};

use crate::check;
use crate::common::Plain;

pub const COSTS: [Cost; 5] = [Cost::Depth, Cost::Nodes, Cost::Leaves, Cost::WorkingNodes, Cost::PathLength];

pub fn optimal(cost: Cost, queries: Queries) -> TreeConfig {
    TreeConfig { method: Method::Optimal, cost, queries, ..TreeConfig::default() }
}

/// The costs that go with a kind of query.
pub fn costs_of(queries: Queries) -> &'static [Cost] {
    &COSTS[..if queries == Queries::Attributes { 5 } else { 4 }]
}

/// An irreducible tree: its attributes in brackets, and each of [`COSTS`] for it and for each subtree, root first.
#[derive(Clone)]
pub struct Listed {
    pub shape: String,
    pub subtrees: Vec<(Vec<usize>, [u64; 5])>,
}

impl Listed {
    pub fn cost(&self, cost: Cost) -> u64 {
        self.subtrees[0].1[cost as usize]
    }
}

/// The [`Listed::shape`] of a tree.
pub fn shape(tree: &Tree, node: usize) -> String {
    let node = &tree.nodes()[node];
    let Some(Query::Attribute(attribute)) = node.query else { return ".".to_owned() };
    format!("({}{})", attribute.0, node.branches.iter().map(|branch| shape(tree, branch.node)).collect::<String>())
}

/// The distinct rows of a table with their right answers. An answer is a set of decisions.
pub struct Oracle<'a> {
    plain: &'a Plain,
    config: TreeConfig,
    rows: Vec<(&'a [i64], BTreeSet<Vec<i64>>)>,
}

impl<'a> Oracle<'a> {
    pub fn new(plain: &'a Plain, config: &TreeConfig) -> Self {
        let mut pooled = BTreeMap::<&[i64], Vec<i64>>::new();
        plain.rows.iter().zip(&plain.decisions).for_each(|(row, set)| pooled.entry(row).or_default().extend(set));
        let sets = plain.decisions.iter().any(|set| set.len() > 1);
        let conflicts = config.conflicts.unwrap_or(if sets { Conflicts::ManyValued } else { Conflicts::MostCommon });
        let answers = |all: Vec<i64>| {
            let set: BTreeSet<_> = all.iter().copied().collect();
            let votes = |d: &&i64| all.iter().filter(|other| other == d).count();
            match conflicts {
                _ if config.inhibitory => {
                    plain.decisions.iter().flatten().filter(|d| !set.contains(d)).map(|&d| vec![d]).collect()
                }
                Conflicts::MostCommon => BTreeSet::from([vec![*set.iter().rev().max_by_key(votes).unwrap()]]),
                Conflicts::Generalized => BTreeSet::from([set.into_iter().collect()]),
                Conflicts::ManyValued => set.into_iter().map(|d| vec![d]).collect(),
            }
        };
        Self { plain, config: config.clone(), rows: pooled.into_iter().map(|(row, all)| (row, answers(all))).collect() }
    }

    /// Whether every row has an answer.
    pub fn is_solvable(&self) -> bool {
        self.rows.iter().all(|(_, answers)| !answers.is_empty())
    }

    fn all(&self) -> Vec<usize> {
        (0..self.rows.len()).collect()
    }

    fn pairs(&self, rows: &[usize]) -> u64 {
        rows.iter().map(|&a| rows.iter().filter(|&&b| a < b && self.rows[a].1 != self.rows[b].1).count() as u64).sum()
    }

    fn is_right(&self, rows: &[usize], answer: &Vec<i64>) -> bool {
        rows.iter().all(|&row| self.rows[row].1.contains(answer))
    }

    fn is_leaf(&self, rows: &[usize]) -> bool {
        self.rows[rows[0]].1.iter().any(|answer| self.is_right(rows, answer))
            || self.pairs(rows) <= self.config.alpha.of(self.pairs(&self.all()))
    }

    fn parts(&self, rows: &[usize], attribute: usize) -> BTreeMap<i64, Vec<usize>> {
        let mut parts = BTreeMap::<_, Vec<_>>::new();
        rows.iter().for_each(|&row| parts.entry(self.rows[row].0[attribute]).or_default().push(row));
        parts
    }

    /// Every tuple of the columns' values.
    fn hypotheses(&self) -> Vec<Vec<i64>> {
        (0..self.plain.width).fold(vec![Vec::new()], |starts, attribute| {
            let values = self.parts(&self.all(), attribute).into_keys();
            values.flat_map(|value| starts.iter().map(move |start| [&start[..], &[value]].concat())).collect()
        })
    }

    pub fn least(&self) -> u64 {
        let queries = self.config.queries;
        let mut hypotheses = if queries.asks_hypotheses() { self.hypotheses() } else { Vec::new() };
        hypotheses.retain(|values| !queries.is_proper() || self.rows.iter().any(|(row, _)| row == values));
        self.least_of(&self.all(), &hypotheses, &mut HashMap::new())
    }

    fn least_of(&self, rows: &[usize], hypotheses: &[Vec<i64>], known: &mut HashMap<Vec<usize>, u64>) -> u64 {
        let cost = self.config.cost;
        if let Some(&least) = known.get(rows) {
            return least;
        }
        if self.is_leaf(rows) {
            return LEAF[cost as usize];
        }
        // A part that is the whole makes no progress, and has no cost.
        let mut cost_of = |part: Vec<usize>| (part != rows).then(|| self.least_of(&part, hypotheses, known));
        let parts = (0..self.plain.width).map(|a| self.parts(rows, a).into_iter());
        let parts: Vec<Vec<_>> =
            parts.map(|parts| parts.map(|(value, part)| (value, cost_of(part))).collect()).collect();
        let attributes = parts.iter().filter(|_| self.config.queries.asks_attributes());
        let attributes = attributes.map(|parts| parts.iter().map(|part| part.1).collect::<Option<Vec<_>>>());
        let answers = |values: &Vec<i64>| {
            let others =
                parts.iter().zip(values).flat_map(|(parts, &named)| parts.iter().filter(move |p| p.0 != named));
            let confirmed = rows.iter().filter(|&&row| self.rows[row].0 == values).map(|_| Some(LEAF[cost as usize]));
            others.map(|part| part.1).chain(confirmed).collect()
        };
        let queries = attributes.chain(hypotheses.iter().map(answers)).flatten();
        let least = queries.map(|children| combine(cost, rows.len(), &children)).min().unwrap();
        known.insert(rows.to_vec(), least);
        least
    }

    pub fn trees(&self) -> Vec<Listed> {
        self.trees_of(&self.all())
    }

    fn trees_of(&self, rows: &[usize]) -> Vec<Listed> {
        if self.is_leaf(rows) {
            return vec![Listed { shape: ".".to_owned(), subtrees: vec![(rows.to_vec(), LEAF)] }];
        }
        let mut trees = Vec::new();
        for attribute in (0..self.plain.width).filter(|&a| self.parts(rows, a).len() > 1) {
            let each: Vec<_> = self.parts(rows, attribute).values().map(|part| self.trees_of(part)).collect();
            let choices = each.iter().fold(vec![Vec::<&Listed>::new()], |starts, trees| {
                trees.iter().flat_map(|tree| starts.iter().map(move |start| [&start[..], &[tree]].concat())).collect()
            });
            trees.extend(choices.into_iter().map(|children| {
                let costs = |cost| children.iter().map(|child| child.cost(cost)).collect::<Vec<_>>();
                let mut subtrees = vec![(rows.to_vec(), COSTS.map(|cost| combine(cost, rows.len(), &costs(cost))))];
                subtrees.extend(children.iter().flat_map(|child| child.subtrees.clone()));
                let below: String = children.iter().map(|child| child.shape.as_str()).collect();
                Listed { shape: format!("({attribute}{below})"), subtrees }
            }));
        }
        trees
    }

    /// Checks that a tree has the cost that it claims, asks only what it may, and ends exactly where it should.
    pub fn check(&self, tree: &Tree, table: &Table) {
        check::check(tree, self.plain, table);
        let queries = self.config.queries;
        for (index, _, copies) in check::visits(tree, self.plain) {
            let (node, distinct) = (&tree.nodes()[index], check::distinct(self.plain, &copies));
            let rows: Vec<_> = self.all().into_iter().filter(|&row| distinct.contains(&self.rows[row].0)).collect();
            assert_eq!(node.is_leaf(), self.is_leaf(&rows));
            match (&node.query, &node.verdict) {
                (Some(Query::Attribute(_)), _) => assert!(queries.asks_attributes()),
                (Some(_), _) => {
                    assert!(
                        queries.asks_hypotheses() && (!queries.is_proper() || node.branches[0].condition.is_none())
                    );
                }
                (None, _) if self.config.alpha.numerator() > 0 => {}
                (None, Verdict::Is(value) | Verdict::Not(value)) => {
                    assert_eq!(matches!(node.verdict, Verdict::Not(_)), self.config.inhibitory);
                    assert!(self.is_right(&rows, &vec![check::decision(tree, *value)]));
                }
                (None, Verdict::OneOf(values)) => {
                    assert!(self.is_right(&rows, &values.iter().map(|&value| check::decision(tree, value)).collect()));
                }
            }
        }
    }
}

const LEAF: [u64; 5] = [0, 1, 1, 0, 0];

fn combine(cost: Cost, rows: usize, children: &[u64]) -> u64 {
    let sum: u64 = children.iter().sum();
    match cost {
        Cost::Depth => 1 + children.iter().max().unwrap(),
        Cost::Leaves => sum,
        Cost::PathLength => rows as u64 + sum,
        _ => 1 + sum,
    }
}
