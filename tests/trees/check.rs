//! Following a tree by its definition, and checking that it is a tree for its table.

use reducta::render::{Format, Render};
use reducta::table::{Row, Table, TableConfig, Test, Value};
use reducta::trees::{Branch, Cost, Query, Tree};

use crate::common::{MISSING, Plain};

/// The table with its even attributes ordered, or with none.
pub fn table(plain: &Plain, ordered: bool) -> Table {
    let ordered = (0..plain.width).filter(|&a| ordered && a % 2 == 0).map(|a| format!("a{a}")).collect();
    plain.table_with(&TableConfig { ordered, ..TableConfig::default() })
}

fn number(label: Option<std::borrow::Cow<str>>) -> i64 {
    label.map_or(MISSING, |label| label.parse().unwrap())
}

pub fn decision(tree: &Tree, value: Value) -> i64 {
    number(tree.schema().decisions.label(value))
}

/// Whether a row may give the answer of a branch.
pub fn takes(tree: &Tree, query: &Query, branch: &Branch, row: &[i64]) -> bool {
    let holds = |a: usize, value| row[a] == number(tree.schema().fields[a].domain.label(value));
    let Some(condition) = branch.condition else {
        let Query::Hypothesis(values) = query else { panic!("only a hypothesis is confirmed") };
        return values.iter().enumerate().all(|(a, &value)| holds(a, value));
    };
    let a = condition.attribute.index();
    match condition.test {
        Test::Is(value) => holds(a, value),
        Test::IsNot(value) => !holds(a, value),
        _ if row[a] == MISSING => branch.takes_missing,
        Test::AtMost(threshold) => row[a] as f64 <= threshold,
        Test::Above(threshold) => row[a] as f64 > threshold,
    }
}

/// Each node as often as a path reaches it, with its depth and its rows.
pub fn visits(tree: &Tree, plain: &Plain) -> Vec<(usize, usize, Vec<usize>)> {
    let (mut visits, mut next) = (vec![(0, 0, (0..plain.rows.len()).collect::<Vec<_>>())], 0);
    while let Some((index, depth, rows)) = visits.get(next).cloned() {
        next += 1;
        let node = &tree.nodes()[index];
        let Some(query) = &node.query else { continue };
        for &row in &rows {
            let taken = node.branches.iter().filter(|branch| takes(tree, query, branch, &plain.rows[row])).count();
            let answers = match query {
                Query::Attribute(_) => 1,
                Query::Hypothesis(values) => {
                    let named = tree.schema().fields.iter().zip(values).map(|(f, &v)| number(f.domain.label(v)));
                    named.zip(&plain.rows[row]).filter(|(named, cell)| named != *cell).count().max(1)
                }
            };
            assert_eq!(taken, answers, "every answer that a row can give has one branch");
        }
        for branch in &node.branches {
            let part: Vec<_> = rows.iter().copied().filter(|&r| takes(tree, query, branch, &plain.rows[r])).collect();
            assert!(branch.node > index && !part.is_empty() && part.len() < rows.len());
            visits.push((branch.node, depth + 1, part));
        }
    }
    visits
}

/// The different rows among some.
pub fn distinct<'a>(plain: &'a Plain, rows: &[usize]) -> Vec<&'a [i64]> {
    let rows: std::collections::BTreeSet<_> = rows.iter().map(|&row| &plain.rows[row][..]).collect();
    rows.into_iter().collect()
}

/// Checks the counts, the limits, the cost, the predictions and the saved form of a tree.
pub fn check(tree: &Tree, plain: &Plain, table: &Table) {
    let (config, visits) = (tree.config(), visits(tree, plain));
    let leaves: Vec<_> = visits.iter().filter(|visit| tree.nodes()[visit.0].is_leaf()).collect();
    for (index, _, rows) in &visits {
        let node = &tree.nodes()[*index];
        let having = |d: Value| rows.iter().filter(|&&r| plain.decisions[r].contains(&decision(tree, d))).count();
        let counts = Value::all(tree.schema().decisions.size()).map(|d| (d, having(d) as u32));
        assert_eq!((node.rows, node.counts.to_vec()), (rows.len(), counts.filter(|c| c.1 > 0).collect()));
    }
    let depth = leaves.iter().map(|leaf| leaf.1).max().unwrap();
    assert!(depth <= config.max_depth.unwrap_or(depth) && leaves.len() <= config.max_leaves.unwrap_or(leaves.len()));
    assert!(depth == 0 || leaves.iter().all(|leaf| leaf.2.len() >= config.min_leaf.unwrap_or(1)));
    let measures = tree.measures().unwrap();
    assert_eq!((measures.depth, measures.nodes, measures.leaves), (depth, visits.len().into(), leaves.len().into()));

    let is_wrong = |node: usize, row: usize| {
        !table.decisions_of(Row::new(row)).iter().any(|&decision| tree.nodes()[node].verdict.admits(decision))
    };
    let cost = match config.cost {
        Cost::Depth => depth,
        Cost::Nodes => visits.len(),
        Cost::Leaves => leaves.len(),
        Cost::WorkingNodes => visits.len() - leaves.len(),
        Cost::PathLength => leaves.iter().map(|(_, depth, rows)| depth * distinct(plain, rows).len()).sum(),
        Cost::Errors => leaves.iter().map(|(node, _, rows)| rows.iter().filter(|&&r| is_wrong(*node, r)).count()).sum(),
    };
    assert_eq!(*tree.cost(), cost.into());

    let loaded = Tree::from_bytes(&tree.to_bytes()).unwrap();
    assert_eq!(loaded.render(Format::Json).unwrap(), tree.render(Format::Json).unwrap());
    for tree in [tree, &loaded] {
        for (row, node) in tree.reach(table.columns(), &Default::default()).unwrap().into_iter().enumerate() {
            assert!(leaves.iter().any(|leaf| leaf.0 == node as usize && leaf.2.contains(&row)));
        }
    }
}

/// Every way in which one attribute may divide the rows.
pub fn splits(plain: &Plain, rows: &[usize], a: usize, ordered: bool, binary: bool) -> Vec<Vec<Vec<usize>>> {
    let values: std::collections::BTreeSet<_> = rows.iter().map(|&row| plain.rows[row][a]).collect();
    let those =
        |test: &dyn Fn(i64) -> bool| rows.iter().copied().filter(|&r| test(plain.rows[r][a])).collect::<Vec<_>>();
    let in_two = |test: &dyn Fn(i64) -> bool| vec![those(test), those(&|cell| !test(cell))];
    let mut splits: Vec<Vec<Vec<usize>>> = if ordered && a.is_multiple_of(2) {
        let sides = values.iter().flat_map(|&last| [(last, false), (last, true)]);
        sides.map(|(last, low)| in_two(&|cell| if cell == MISSING { low } else { cell <= last })).collect()
    } else if binary {
        values.iter().map(|&value| in_two(&|cell| cell == value)).collect()
    } else {
        vec![values.iter().map(|&value| those(&|cell| cell == value)).collect()]
    };
    splits.retain(|parts| parts.len() > 1 && parts.iter().all(|part| !part.is_empty()));
    splits
}
