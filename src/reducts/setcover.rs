//! Set cover on its own: few or cheap subsets that hold all elements, or all but a share of them.
//!
//! The greedy algorithm takes the subset with the most new elements for its cost. The exact one is the hitting-set
//! search: an element is the clause of the subsets that hold it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::choice::choice;
use crate::control::{Control, Ending, Halt, Watch, try_filled, try_vec};
use crate::cover::costs::{Costs, Weights};
use crate::cover::{Family, Keep, Oracle, Request, Sample, Wanted, cheapest};
use crate::error::{Error, Result};
use crate::fraction::Fraction;
use crate::frame::{Frame, Series};
use crate::table::{Columns, MAX_COLUMNS, Row};

choice! {
    /// How a cover is found.
    pub enum CoverMethod {
        /// Quickly, within a logarithmic factor of the least cost.
        Greedy = "greedy",
        /// One of the least cost.
        Exact = "exact",
    }
}

/// Which cover to find.
#[derive(Clone, Debug, Default)]
pub struct CoverConfig {
    /// How it is found.
    pub method: CoverMethod,
    /// The share of the elements that may stay uncovered.
    pub alpha: Fraction,
    /// What each subset costs. By default each costs 1.
    pub costs: Option<Costs>,
}

/// Named subsets. Their union is what is to be covered.
///
/// ```
/// use reducta::Control;
/// use reducta::reducts::{CoverConfig, CoverMethod, SetCover};
///
/// let problem = SetCover::new([("wide", vec![1, 2, 4, 5]), ("top", vec![1, 2, 3]), ("bottom", vec![4, 5, 6])])?;
/// let config = CoverConfig { method: CoverMethod::Exact, ..CoverConfig::default() };
/// assert_eq!(problem.solve(&config, &Control::default())?.names, ["top", "bottom"]);
/// # Ok::<(), reducta::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct SetCover {
    names: Vec<String>,
    /// Each is ascending, and below `elements`.
    subsets: Vec<Vec<u32>>,
    elements: usize,
}

/// Subsets that cover enough elements.
#[derive(Clone, Debug)]
pub struct Cover {
    /// Their positions: in the order of choice for a greedy cover, and otherwise ascending.
    pub subsets: Vec<usize>,
    /// Their names.
    pub names: Vec<String>,
    /// How many elements they hold.
    pub covered: usize,
    /// How many there are.
    pub elements: usize,
    /// What they cost together.
    pub cost: f64,
    /// What any cover is proven to cost at least.
    pub lower_bound: f64,
    /// How the call ended.
    pub ending: Ending,
    method: CoverMethod,
    alpha: Fraction,
}

impl Cover {
    /// A record of the `cover`, as names, of its `size`, `cost` and `lower_bound`, of how many of the `elements` are
    /// `covered`, and of how it was found.
    pub fn frame(&self) -> Frame {
        Frame::record()
            .with("cover", Series::lists([&self.names]))
            .with("size", self.subsets.len())
            .with("cost", self.cost)
            .with("lower_bound", self.lower_bound)
            .with("covered", self.covered)
            .with("elements", self.elements)
            .with("method", self.method.name())
            .with("alpha", self.alpha.to_f64())
            .and(self.ending.record())
    }
}

impl SetCover {
    /// From each subset's name and elements, which may be any numbers in any order.
    pub fn new<S: Into<String>>(subsets: impl IntoIterator<Item = (S, Vec<u32>)>) -> Result<Self> {
        let (names, mut subsets): (Vec<_>, Vec<_>) = subsets.into_iter().map(|(name, set)| (name.into(), set)).unzip();
        if subsets.len() > MAX_COLUMNS {
            return Err(Error::TooLarge(format!("a set cover has at most {MAX_COLUMNS} subsets")));
        }
        let mut union = Vec::new();
        union.try_reserve_exact(subsets.iter().map(Vec::len).sum())?;
        subsets.iter().for_each(|subset| union.extend_from_slice(subset));
        union.sort_unstable();
        union.dedup();
        for subset in &mut subsets {
            subset.iter_mut().for_each(|element| *element = union.partition_point(|other| other < element) as u32);
            subset.sort_unstable();
            subset.dedup();
        }
        Ok(Self { names, subsets, elements: union.len() })
    }

    /// From an incidence matrix: a column for each subset, a row for each element, and cells of 0 and 1, or of false
    /// and true.
    pub fn from_columns(columns: &Columns) -> Result<Self> {
        let (mut names, mut subsets, mut held) = (Vec::new(), Vec::new(), try_filled(false, columns.rows())?);
        for column in columns.as_slice() {
            let truth = |value| match column.domain().label(value)?.to_lowercase().as_str() {
                "true" => Some(true),
                "false" => Some(false),
                label => label.parse::<f64>().ok().filter(|&n| n == 0.0 || n == 1.0).map(|n| n == 1.0),
            };
            let (mut truths, mut subset) = (try_filled(None, column.domain().size())?, Vec::new());
            for row in Row::all(columns.rows()) {
                let known = &mut truths[column.value(row).index()];
                *known = known.or_else(|| truth(column.value(row)));
                let Some(holds) = *known else {
                    let (place, name) = (columns.locate(row), column.name());
                    return Err(Error::Data(format!(
                        "{place}, column `{name}`: each column of a set cover is a subset, with 1 for its elements \
                         and 0 for the others"
                    )));
                };
                subset.try_reserve(1)?;
                subset.extend(holds.then_some(row.0));
                held[row.index()] |= holds;
            }
            names.push(column.name().to_owned());
            subsets.push(subset);
        }
        if let Some(row) = held.iter().position(|held| !held) {
            let place = columns.locate(Row::new(row));
            return Err(Error::Data(format!("{place}: no subset holds this element; remove it, or add one that does")));
        }
        Ok(Self { names, subsets, elements: columns.rows() })
    }

    /// Finds a cover. If a limit stops the exact search, the result is the best cover that is known.
    pub fn solve(&self, config: &CoverConfig, control: &Control) -> Result<Cover> {
        if config.alpha == Fraction::ONE {
            return Err(Error::Option("`alpha` must be less than 1".to_owned()));
        }
        let (weights, watch) =
            (Weights::new(config.costs.as_ref(), self.names.iter().map(String::as_str))?, Watch::new(control));
        let needed = self.elements - config.alpha.of(self.elements as u64) as usize;
        let task = Task { problem: self, needed, weights: &weights };
        let (mut chosen, mut floor) = task.greedy(&watch)?;
        let exact = config.method == CoverMethod::Exact;
        let ending = watch.finish(if exact { task.improve(&mut chosen, &mut floor, &watch) } else { Ok(()) })?;
        let subsets: Vec<_> = chosen.iter().map(|&subset| subset as usize).collect();
        Ok(Cover {
            names: subsets.iter().map(|&subset| self.names[subset].clone()).collect(),
            covered: Coverage::of(self, subsets.iter().copied())?.covered,
            elements: self.elements,
            cost: weights.cost(weights.sum(&chosen)),
            lower_bound: weights.cost(floor),
            method: config.method,
            alpha: config.alpha,
            subsets,
            ending,
        })
    }
}

/// How many chosen subsets hold each element.
struct Coverage<'a> {
    subsets: &'a [Vec<u32>],
    holders: Vec<u32>,
    covered: usize,
}

impl<'a> Coverage<'a> {
    fn of(problem: &'a SetCover, chosen: impl IntoIterator<Item = usize>) -> Halt<Self> {
        let mut coverage = Self { subsets: &problem.subsets, holders: try_filled(0, problem.elements)?, covered: 0 };
        chosen.into_iter().for_each(|subset| coverage.add(subset));
        Ok(coverage)
    }

    /// The elements of a subset that have this many holders.
    fn held(&self, subset: usize, times: u32) -> usize {
        self.subsets[subset].iter().filter(|&&element| self.holders[element as usize] == times).count()
    }

    fn add(&mut self, subset: usize) {
        self.covered += self.held(subset, 0);
        self.subsets[subset].iter().for_each(|&element| self.holders[element as usize] += 1);
    }

    fn remove(&mut self, subset: usize) {
        self.covered -= self.held(subset, 1);
        self.subsets[subset].iter().for_each(|&element| self.holders[element as usize] -= 1);
    }
}

struct Task<'a> {
    problem: &'a SetCover,
    /// How many elements must be covered.
    needed: usize,
    weights: &'a Weights,
}

impl Task<'_> {
    /// The greedy cover, and what its run proves of the weight of any cover.
    fn greedy(&self, watch: &Watch) -> Halt<(Vec<u32>, u64)> {
        watch.phase("greedy cover");
        let (subsets, mut meter) = (&self.problem.subsets, watch.meter());
        let (mut coverage, mut chosen, mut floor) = (Coverage::of(self.problem, [])?, Vec::new(), 0);
        // A rank only falls, so one that is still right when it comes to the top is the best.
        let first = |subset: usize| self.weights.rank(subset, subsets[subset].len() as u64, self.needed as u64);
        let mut ranks = BinaryHeap::from(try_vec((0..subsets.len()).map(first))?);
        while coverage.covered < self.needed {
            let (old, wanted) =
                (ranks.pop().expect("every element is in a subset"), (self.needed - coverage.covered) as u64);
            meter.spend(2 * subsets[old.element].len() + 50)?;
            let rank = self.weights.rank(old.element, coverage.held(old.element, 0) as u64, wanted);
            if rank == old {
                floor = rank.floor(wanted).max(floor);
                coverage.add(rank.element);
                chosen.push(rank.element as u32);
            } else {
                ranks.push(rank);
            }
        }
        Ok((chosen, floor))
    }

    /// Turns a cover into one of the least weight, and raises the bound on that.
    fn improve(&self, chosen: &mut Vec<u32>, floor: &mut u64, watch: &Watch) -> Halt {
        let mut coverage = Coverage::of(self.problem, chosen.iter().map(|&subset| subset as usize))?;
        chosen.sort_by_key(|&subset| Reverse(self.weights.of(subset as usize)));
        chosen.retain(|&subset| {
            let superfluous = coverage.covered - coverage.held(subset as usize, 1) >= self.needed;
            if superfluous {
                coverage.remove(subset as usize);
            }
            !superfluous
        });
        chosen.sort_unstable();
        if self.weights.sum(chosen) == *floor {
            return Ok(());
        }
        let (SetCover { subsets, elements, .. }, mut lease) = (self.problem, watch.lease());
        let partial = self.needed < *elements;
        let mut family = Family::new(subsets.len());
        if partial {
            family = self.missed(&[], 1, watch)?.clauses;
        } else {
            let (width, mut meter) = (family.width(), watch.meter());
            family.words = lease.filled(0, width.saturating_mul(*elements))?;
            for (index, subset) in subsets.iter().enumerate() {
                meter.spend(4 * subset.len())?;
                subset.iter().for_each(|&at| family.words[at as usize * width + index / 64] |= 1 << (index % 64));
            }
            family.absorb(1 << 14, watch)?;
        }
        let oracle = partial.then_some(self as &dyn Oracle);
        let request = Request { oracle, known: Some(&chosen[..]), ..Request::new(Wanted::Shortest) };
        let (found, proven) = cheapest::search(&family, self.weights, request, Keep::List, watch);
        if let Some(best) = found.sets.get(0) {
            *chosen = best.to_vec();
        }
        *floor = proven.max(*floor);
        found.outcome
    }
}

/// A cover that may leave elements out has no clause for an element. Subsets are added to a set that falls short for as
/// long as it still does, the smallest first, and those that could not be added are a clause.
impl Oracle for Task<'_> {
    fn missed(&self, set: &[usize], _: usize, watch: &Watch) -> Halt<Sample> {
        let (subsets, mut coverage) = (&self.problem.subsets, Coverage::of(self.problem, set.iter().copied())?);
        let mut sample = Sample { clauses: Family::new(subsets.len()), complete: coverage.covered >= self.needed };
        watch.check()?;
        if !sample.complete {
            let mut clause: Vec<_> = (0..subsets.len()).collect();
            clause.sort_by_cached_key(|&subset| coverage.held(subset, 0));
            clause.retain(|&subset| {
                let enough = coverage.covered + coverage.held(subset, 0) >= self.needed;
                if !enough {
                    coverage.add(subset);
                }
                enough
            });
            sample.clauses.push(clause)?;
        }
        Ok(sample)
    }
}
