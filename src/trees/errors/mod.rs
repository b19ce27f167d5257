//! The tree of bounded depth with the fewest errors, and the front of nodes against errors.
//!
//! The greedy tree comes first. Its subtrees are replaced by optimal ones from the bottom up, so that a time limit
//! finds a good tree, and the search of the whole table starts from a tight limit.

mod agenda;
mod cache;
mod data;
mod improve;
mod matrix;
mod pairs;
mod parts;
mod plan;
mod roots;
mod search;
mod subtable;
mod sweep;

use super::grow::Grown;
use super::{Census, Cost, Criterion, Front, Method, Outcome, Point, Subject, Tree, TreeConfig, greedy};
use crate::control::{Ending, Halt, Lease, Watch, try_vec};
use crate::error::{Error, Result};
use crate::table::{Conflicts, Row, Table};
use cache::{Cache, Recent};
use data::{Data, UNLIMITED};
use matrix::Matrix;
use plan::Plan;
use search::{Floor, Problem};
use sweep::Orders;

/// The search recurses once for each level, so its depth has a fixed limit.
const MOST_DEPTH: usize = 64;

/// The greedy tree that a search starts from, and the rows that it was grown on.
fn start(table: &Table, config: &TreeConfig, watch: &Watch) -> Result<(Subject, Grown)> {
    let greedy = TreeConfig {
        method: Method::Greedy,
        criterion: Some(Criterion::Gini),
        conflicts: Some(Conflicts::MostCommon),
        max_depth: Some(depth_of(table, config).min(MOST_DEPTH)),
        ..config.clone()
    };
    let subject = Subject::new(table, table.numeric(), &greedy, watch)?;
    let grown = greedy::grow(&subject, &greedy, watch)?;
    Ok((subject, grown))
}

/// The depth that a tree can reach within the limits.
fn depth_of(table: &Table, config: &TreeConfig) -> usize {
    let coded = table.numeric();
    let asked = |attribute| match coded.schema[attribute].ordered || config.splits == super::Splits::Binary {
        true => coded.values(attribute) - 1,
        false => 1,
    };
    let leaves = (table.rows() / config.min_leaf.unwrap_or(1)).min(config.max_leaves.unwrap_or(usize::MAX));
    config.max_depth.unwrap_or(usize::MAX).min(leaves.saturating_sub(1)).min(coded.attributes().map(asked).sum())
}

fn too_deep() -> Error {
    Error::TooLarge(format!(
        "the search for the fewest errors goes {MOST_DEPTH} levels deep at most; lower `max-depth`"
    ))
}

impl<'a> Problem<'a> {
    fn new(mut data: Data, depth: usize, limited: bool, lease: &mut Lease, watch: &'a Watch) -> Halt<Self> {
        // Pairs know neither the size of a multiway split, nor how many rows stand behind the items.
        let countable = !(limited && data.arity > 2) && (data.min_leaf == 1 || data.firsts.is_none());
        let floor = match Matrix::suits(&data, watch) {
            true if countable && depth > 1 => Floor::Pairs(Matrix::new(&data, lease, watch)?),
            true => Floor::Search,
            false => Floor::Sweep(Orders::new(&data, lease, watch)?),
        };
        data.sized_by_nodes &= data.arity > 2;
        let deeper = |&(size, leaves): &(u32, u32)| {
            let size = size.saturating_mul(data.arity).saturating_add(data.size_of_split(data.arity as usize));
            Some((size, leaves.saturating_mul(data.arity)))
        };
        let largest = std::iter::successors(Some((0, 1)), deeper).take(depth + 1).collect();
        let shares =
            watch.threads() > 1 && lease.charge((depth + 1) * Recent::capacity(data.words) * 8 * data.words).is_ok();
        let shared = (0..=depth).filter(|_| shares).map(|_| Default::default()).collect();
        Ok(Self { data, floor, shared, cache: Cache::new(watch), watch, limited, largest })
    }

    /// The errors of rows, given those of items.
    fn row_errors(&self, table: &Table, errors: u32) -> usize {
        (errors as usize).saturating_sub(self.data.items() - table.rows())
    }
}

/// The tree of a plan. With no `bound` its errors are proven to be the fewest.
fn tree_of(table: &Table, config: &TreeConfig, plan: &Plan, bound: Option<usize>, ending: Ending) -> Result<Tree> {
    let (coded, mut nodes) = (table.numeric(), Vec::new());
    let errors = plan.build(&try_vec(Row::all(table.rows()))?, coded, &mut Census::new(table), &mut nodes)?;
    let outcome = Outcome { cost: errors.into(), lower_bound: Some(bound.unwrap_or(errors).into()), ending };
    Ok(Tree::new(coded.schema.clone(), config, nodes, 0, outcome))
}

fn budget_of(config: &TreeConfig) -> u32 {
    config.max_leaves.map_or(UNLIMITED, |leaves| u32::try_from(leaves - 1).unwrap_or(UNLIMITED))
}

/// The tree with the fewest errors, or the best one found within the limits.
pub(super) fn build(table: &Table, config: &TreeConfig, watch: &Watch) -> Result<Tree> {
    let (subject, grown) = start(table, config, watch)?;
    let mut plan = Plan::of(&grown.nodes, 0, &table.numeric().schema);
    let (depth, mut bound, mut deep) = (depth_of(table, config), 0, false);
    let mut search = || {
        grown.outcome?;
        // An identifier ends here, where its many branches would make the search ask for much memory.
        if grown.cost == 0u8.into() && plan.size() == grown.nodes.len() {
            return Ok(());
        }
        watch.phase("fewest errors");
        let (mut lease, levels) = (watch.lease(), depth.min(MOST_DEPTH));
        let data = Data::new(&subject, config, &mut lease, watch)?;
        let problem = Problem::new(data, levels, config.max_leaves.is_some(), &mut lease, watch)?;
        let whole = problem.data.whole();
        problem.lead(|searcher, crew| {
            let room = problem.room(levels as u32, budget_of(config));
            let least = if depth > levels { whole.doomed } else { searcher.plain_bound(&whole, room).errors };
            bound = problem.row_errors(table, least);
            let report = |fraction, errors| {
                let bounds = (Some(bound as f64), Some(problem.row_errors(table, errors) as f64));
                watch.report(|now| (now.fraction, (now.lower_bound, now.upper_bound)) = (Some(fraction), bounds));
            };
            for height in 1..=room.depth {
                let (errors, _) = searcher.measure(&plan, &whole)?;
                report(0.0, errors);
                deep = depth > levels && errors > least;
                if errors == least || deep {
                    break;
                } else if height < room.depth {
                    searcher.improve_below(crew, &mut plan, &whole, room.depth - height, height)?;
                } else {
                    searcher.improve(crew, &mut plan, &whole, room, errors, &report)?;
                }
            }
            Ok(())
        })
    };
    let ending = watch.finish(search())?;
    if deep {
        return Err(too_deep());
    }
    tree_of(table, config, &plan, ending.stop.map(|_| bound), ending)
}

/// For each number of nodes, the tree with the fewest errors, where that beats every smaller tree. A partial front
/// lacks its largest trees.
pub(crate) fn front(table: &Table, config: &TreeConfig, watch: &Watch) -> Result<Front> {
    let config = &TreeConfig { method: Method::Optimal, cost: Cost::Errors, ..config.clone() };
    config.check()?;
    let depth = Some(depth_of(table, config)).filter(|&depth| depth <= MOST_DEPTH).ok_or_else(too_deep)?;
    let common = TreeConfig { conflicts: Some(Conflicts::MostCommon), ..config.clone() };
    let (subject, mut lease) = (Subject::new(table, table.numeric(), &common, watch)?, watch.lease());
    let mut data = Data::new(&subject, config, &mut lease, watch)?;
    if data.arity > 2 && config.max_leaves.is_some() {
        return Err(Error::Option(
            "with multiway splits the number of nodes does not fix the number of leaves, so their front does not go \
             with `max-leaves`; leave it out, or set `splits` to `binary`"
                .to_owned(),
        ));
    }
    data.sized_by_nodes = true;
    watch.phase("front");
    let mut plans = vec![Plan::default()];
    let search = || {
        let problem = Problem::new(data, depth, true, &mut lease, watch)?;
        let whole = problem.data.whole();
        problem.lead(|searcher, crew| {
            let widest = problem.room(depth as u32, budget_of(config));
            let (mut errors, mut least) = (whole.leaf, searcher.plain_bound(&whole, widest).errors);
            let mut least_is_exact = false;
            for budget in 1..=widest.budget.min(problem.largest[widest.depth as usize].0) {
                if errors == least {
                    break;
                }
                let mut plan = Plan::default();
                searcher.improve(crew, &mut plan, &whole, problem.room(widest.depth, budget), errors, &|_, _| ())?;
                let (found, _) = searcher.measure(&plan, &whole)?;
                if found < errors {
                    errors = found;
                    plans.push(plan);
                    watch.report(|progress| progress.found = plans.len() as u64);
                } else if !std::mem::replace(&mut least_is_exact, true) {
                    // The first size that gains nothing may be past the end, which the best tree of any size tells.
                    searcher.improve(crew, &mut plan, &whole, widest, errors, &|_, _| ())?;
                    least = searcher.measure(&plan, &whole)?.0.min(errors);
                }
            }
            Ok(())
        })
    };
    let ending = watch.finish(search())?;
    let point = |plan| {
        // The nodes are needed to count them.
        let full = TreeConfig { value_only: false, ..config.clone() };
        let tree = tree_of(table, &full, plan, None, watch.finish(Ok(()))?)?;
        let costs = [tree.nodes().len().into(), tree.cost().clone()];
        Ok(Point { costs, tree: Tree::new(tree.schema, config, tree.nodes, 0, tree.outcome) })
    };
    Ok(Front { axes: [Cost::Nodes, Cost::Errors], points: plans.iter().map(point).collect::<Result<_>>()?, ending })
}
