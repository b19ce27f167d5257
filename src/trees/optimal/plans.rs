//! What families and fronts share: the graph of a table's irreducible trees, and the way from its plans to trees.

use crate::control::{Lease, Watch};
use crate::error::{Error, Result};
use crate::search::{Graph, Measure, Plan, Subtables};
use crate::table::{Row, Table, Test};
use crate::trees::{Branch, Cost, Method, Node, Query, Subject, TreeConfig};

/// The costs as the search knows them.
pub(super) fn measures(costs: &[Cost], option: &str) -> Result<Vec<Measure>> {
    let fault = || {
        Error::Option(format!(
            "`{option}` cannot hold `errors` here: these trees make none. The front of `nodes,errors` trades one for \
             the other"
        ))
    };
    costs.iter().map(|&cost| super::measure(cost).ok_or_else(fault)).collect()
}

/// The configuration of one tree from the graph, which reports this cost.
pub(super) fn tree_config(config: &TreeConfig, cost: Cost) -> TreeConfig {
    TreeConfig { method: Method::Optimal, cost, max_depth: None, ..config.clone() }
}

/// The table's irreducible trees within `max_depth`; no graph if there are none.
pub(super) fn graph(
    table: &Table,
    config: &TreeConfig,
    lease: &mut Lease,
    watch: &Watch,
) -> Result<(Subject, Option<Graph>)> {
    if config.queries.asks_hypotheses() {
        return Err(Error::Option(
            "counting and fronts go through every query at every subtable, and there are too many hypotheses for \
             that; leave `queries` out"
                .to_owned(),
        ));
    }
    tree_config(config, Cost::Depth).check()?;
    table.require_known_cells("trees")?;
    let subject = Subject::new(table, table.discrete(), config, watch)?;
    watch.phase("listing subtables");
    let mut graph =
        Graph::of(&Subtables::new(&subject.distinct.coded, &subject.goal, config.alpha, watch)?, lease, watch)?;
    watch.phase("optimising");
    if let Some(depth) = config.max_depth {
        if graph.least_depth(watch)? > depth as u64 {
            return Ok((subject, None));
        }
        graph.keep_within(depth as u64, lease, watch)?;
    }
    Ok((subject, Some(graph)))
}

/// The nodes of a plan, root first, and their cost.
pub(super) fn nodes(subject: &Subject, plan: &Plan, cost: Cost) -> (Vec<Node>, u64) {
    let (coded, mut leaves) = (&subject.distinct.coded, subject.leaves());
    let mut rows: Vec<_> = Row::all(coded.rows).collect();
    let (mut nodes, mut total) = (Vec::<Node>::with_capacity(plan.len()), 0);
    // The rows of each subtree to come, its depth, and the branch that leads to it.
    let mut pending = vec![(0..rows.len(), 0, None::<(usize, usize)>)];
    for (index, &attribute) in plan.iter().enumerate() {
        let (range, depth, branch) = pending.pop().expect("a plan is a tree of this table");
        if let Some((parent, branch)) = branch {
            nodes[parent].branches[branch].node = index;
        }
        let rows = &mut rows[range.clone()];
        let mut node = leaves.of(rows);
        total = match (cost, attribute) {
            (Cost::Depth, _) => total.max(depth),
            (Cost::PathLength, Some(_)) => total + rows.len() as u64,
            (Cost::Nodes, _) | (Cost::Leaves, None) | (Cost::WorkingNodes, Some(_)) => total + 1,
            _ => total,
        };
        if let Some(attribute) = attribute {
            let value = |row: &Row| coded[attribute].get(*row);
            rows.sort_by_key(value);
            let (mut start, mut branches, first) = (range.start, Vec::new(), pending.len());
            for part in rows.chunk_by(|a, b| value(a) == value(b)) {
                pending.push((start..start + part.len(), depth + 1, Some((index, branches.len()))));
                branches.push(Branch::new(attribute, Test::Is(value(&part[0])), 0));
                start += part.len();
            }
            pending[first..].reverse();
            node.ask(Query::Attribute(attribute), branches);
        }
        nodes.push(node);
    }
    (nodes, total)
}
