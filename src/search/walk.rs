//! From costs to a tree: a walk from the root that chooses a query at each state. A state that is reached again keeps
//! its subtree, so a tree with hypotheses is no larger than the set of its states.

use super::cost::{Hypotheses, UNKNOWN};
use super::solver::{Boxed, Flow, Solver};
use super::space::Space;
use super::store::{Store, from_words, to_words};
use super::visit::Visit;
use crate::control::{Lease, Watch};
use crate::table::{Attribute, Value};

/// What a working node asks, and where the answers lead.
pub(crate) struct Step {
    /// For a hypothesis, its value of each attribute that varies; empty for an attribute.
    pub named: Vec<(Attribute, Value)>,
    /// The answers in ascending order, each with the index of its node.
    pub answers: Vec<(Attribute, Value, usize)>,
    /// The index of the leaf for the row that confirms the hypothesis.
    pub confirmed: Option<usize>,
}

/// Makes the nodes of a tree.
pub(crate) trait Artist<State> {
    type Node;

    /// The node for a state, and the memory that it holds. It is a leaf if there is no step.
    fn draw(&mut self, state: &State, step: Option<Step>) -> (Self::Node, usize);
}

/// A tree, each node after its children.
pub(crate) struct Drawing<'a, Node> {
    /// None, if there was no artist.
    pub nodes: Vec<Node>,
    pub cost: u128,
    lease: Lease<'a>,
}

impl<'a, Node> Drawing<'a, Node> {
    pub(super) fn blank(cost: u128, watch: &'a Watch) -> Self {
        Self { nodes: Vec::new(), cost, lease: watch.lease() }
    }
}

/// A state whose query has been chosen, with the node and the cost of each answer that is done.
struct Open<S: Space> {
    visit: Boxed<S>,
    done: Vec<(usize, u128)>,
}

struct Walk<'s, 'a, 'w, S: Space, A: Artist<S::State>> {
    solver: &'s mut Solver<'a, 'w, S>,
    artist: Option<&'s mut A>,
    drawing: Drawing<'w, A::Node>,
    /// For each state that is done, its node plus one and its cost.
    drawn: Store<'w>,
    open: Vec<Open<S>>,
}

/// A tree that costs at most `budget`, which must be the optimum unless the cost is depth. Without a budget nothing is
/// searched: the tree follows the upper bounds in the cache where there are any, and is greedy elsewhere.
pub(super) fn walk<'w, S: Space, A: Artist<S::State>>(
    solver: &mut Solver<'_, 'w, S>,
    artist: Option<&mut A>,
    budget: Option<u128>,
    watch: &'w Watch,
) -> Flow<Drawing<'w, A::Node>> {
    let (task, root, drawn) = (solver.task, solver.root(), Store::new(solver.space.words(), 3, watch));
    let mut walk = Walk { solver, artist, drawing: Drawing::blank(0, watch), drawn, open: Vec::new() };
    let mut finished = walk.reach(root, budget)?;
    while let Some(Open { visit, done }) = walk.open.last_mut() {
        done.extend(finished);
        finished = if let Some(&part) = visit.answers.get(done.len()) {
            let budget = budget.map(|_| if task.is_depth() { visit.budget - 1 } else { visit.parts[part].upper });
            let child = walk.solver.child(visit, part)?;
            walk.reach(child, budget)?
        } else {
            Some(walk.close()?)
        };
    }
    walk.drawing.cost = finished.expect("the root is done last").1;
    Ok(walk.drawing)
}

impl<S: Space, A: Artist<S::State>> Walk<'_, '_, '_, S, A> {
    /// The node and the cost of a state, unless it has to be opened first.
    fn reach(&mut self, mut visit: Boxed<S>, budget: Option<u128>) -> Flow<Option<(usize, u128)>> {
        let (space, task) = (self.solver.space, self.solver.task);
        // Without an artist only the cost matters, which states with the same key share.
        let name = if self.artist.is_some() { S::identity } else { S::key };
        name(space, &visit.state, &mut visit.key);
        let drawn = self.drawn.get(&visit.key, |value| (value[0] as usize - 1, from_words(&value[1..])));
        if let Some(drawn) = drawn.filter(|&(_, cost)| cost <= budget.unwrap_or(UNKNOWN)) {
            self.solver.recycle(visit);
            return Ok(Some(drawn));
        }
        if visit.size.is_leaf() {
            return self.draw(visit, None, task.measure.leaf()).map(Some);
        }
        match budget {
            Some(budget) => self.solver.replay(&mut visit, budget)?,
            None => guess(self.solver, &mut visit)?,
        }
        visit.answers.sort_unstable();
        visit.confirmed = !visit.named.is_empty() && self.solver.is_row(&visit)?;
        self.open.push(Open { done: Vec::with_capacity(visit.answers.len()), visit });
        Ok(None)
    }

    /// Draws the last open state, all of whose answers are done.
    fn close(&mut self) -> Flow<(usize, u128)> {
        let Open { visit, done } = self.open.pop().expect("a state is open");
        let (measure, division) = (self.solver.task.measure, &visit.division);
        let mut confirmed = None;
        if visit.confirmed {
            let mut row = self.solver.visit();
            self.solver.space.single(&visit.state, division, &visit.named, &mut row.state);
            row.size = super::space::Size::default();
            confirmed = self.reach(row, None)?;
        }
        let cost = measure.node(visit.size.rows, done.iter().chain(&confirmed).map(|&(_, cost)| cost));
        let answer = |(&part, &(node, _)): (&usize, &(usize, u128))| {
            let (attribute, value) = division.condition(part);
            (attribute, value, node)
        };
        let step = Step {
            named: visit.named.iter().map(|&part| division.condition(part)).collect(),
            answers: visit.answers.iter().zip(&done).map(answer).collect(),
            confirmed: confirmed.map(|(node, _)| node),
        };
        self.draw(visit, Some(step), cost)
    }

    fn draw(&mut self, visit: Boxed<S>, step: Option<Step>, cost: u128) -> Flow<(usize, u128)> {
        let Drawing { nodes, lease, .. } = &mut self.drawing;
        let index = nodes.len();
        if let Some(artist) = &mut self.artist {
            let (node, bytes) = artist.draw(&visit.state, step);
            lease.charge(bytes)?;
            lease.reserve(nodes, 1)?;
            nodes.push(node);
        }
        let [low, high] = to_words(cost);
        self.drawn.update(&visit.key, |value| value.copy_from_slice(&[index as u64 + 1, low, high]))?;
        self.solver.spend(4 * self.solver.space.effort(&visit.state) + 300)?;
        self.solver.recycle(visit);
        Ok((index, cost))
    }
}

/// Chooses a query without searching.
fn guess<S: Space>(solver: &mut Solver<S>, visit: &mut Visit<S::State>) -> Flow {
    let (task, mut key) = (solver.task, visit.key.clone());
    solver.space.key(&visit.state, &mut key);
    let known = solver.cache.get(&key).map_or(UNKNOWN, |bounds| bounds.upper);
    solver.divide(visit)?;
    visit.rank_splits(task, UNKNOWN);
    if known < task.prior(visit.size, super::space::Shape { width: visit.order.len(), arity: 2 }).upper {
        visit.budget = known;
        for position in 0..visit.order.len() {
            let split = visit.order[position].1;
            solver.look_up(visit, split)?;
            if task.attributes && visit.split_cost(task, split, |part| part.upper) <= known {
                visit.ask_attribute(split);
                return Ok(());
            }
        }
        if task.hypotheses != Hypotheses::None {
            solver.name_by_upper_bounds(visit)?;
            if visit.query_cost(task, |part| part.upper) <= known {
                return Ok(());
            }
        }
    }
    if task.attributes {
        visit.ask_attribute(visit.order[0].1);
        return Ok(());
    }
    solver.name_greedily(visit)
}
