//! Choosing hypotheses without listing them.
//!
//! A hypothesis names one part of each split and leads to all the others, so the best names the costliest parts. The
//! search takes the one that is best by the lower bounds, searches its answers, and chooses again with what it learnt.

use super::cost::{Bounds, Hypotheses, UNKNOWN};
use super::solver::{Flow, Solver};
use super::space::Space;
use super::visit::Visit;

impl<S: Space> Solver<'_, '_, S> {
    /// Tries hypotheses until none can be of use, and returns a lower bound on the cost of them all.
    pub(super) fn try_hypotheses(&mut self, visit: &mut Visit<S::State>) -> Flow<u128> {
        let task = self.task;
        if !task.attributes && !task.is_depth() {
            // Such costs dwarf every prior bound, so nearly every part has to be solved anyway.
            self.solve_parts(visit)?;
        }
        loop {
            // No proper hypothesis beats the best of all, which is much quicker to find.
            self.weigh(visit, |bounds| bounds.lower);
            self.name_heaviest_parts(visit);
            let least = self.least_cost(visit);
            if least > visit.budget {
                return Ok(least);
            }
            if !self.is_replayed() && visit.looked_up.contains(&false) {
                (0..visit.looked_up.len()).try_for_each(|split| self.look_up(visit, split))?;
            } else {
                self.refine(visit, task.measure.leaf() > 0)?;
                let least = self.least_cost(visit);
                if least > visit.budget {
                    return Ok(least);
                }
                for &polite in self.passes() {
                    self.attempt(visit, polite)?;
                }
                // It was the best by its lower bounds, so if it met them no other is better.
                if visit.bounds.upper == least {
                    return Ok(least);
                }
            }
            if self.is_finished(visit) {
                return Ok(0);
            }
        }
    }

    /// Makes the query under way the hypothesis that is best if each part costs its upper bound.
    pub(super) fn name_by_upper_bounds(&mut self, visit: &mut Visit<S::State>) -> Flow {
        self.weigh(visit, |bounds| bounds.upper);
        self.name_heaviest_parts(visit);
        self.refine(visit, self.task.measure.leaf() > 0)
    }

    /// Makes the query under way the hypothesis that leaves the fewest pairs in its answers.
    pub(super) fn name_greedily(&mut self, visit: &mut Visit<S::State>) -> Flow {
        self.weights.clear();
        self.weights.extend(visit.division.parts.iter().map(|part| u128::from(part.size.pairs)));
        self.name_heaviest_parts(visit);
        self.refine(visit, false)
    }

    /// Whether a row confirms the hypothesis under way.
    pub(super) fn is_row(&mut self, visit: &Visit<S::State>) -> Flow<bool> {
        self.allowed.clear();
        self.allowed.resize(visit.parts.len(), false);
        visit.named.iter().for_each(|&part| self.allowed[part] = true);
        Ok(self.task.hypotheses == Hypotheses::Proper || self.only_rows_are_allowed(visit)?)
    }

    fn solve_parts(&mut self, visit: &mut Visit<S::State>) -> Flow {
        visit.named.clear();
        for &polite in self.passes() {
            for split in 0..visit.division.splits.len() {
                self.look_up(visit, split)?;
                for part in visit.division.splits[split].parts.clone() {
                    self.settle(visit, part, UNKNOWN - 1, polite)?;
                }
            }
        }
        Ok(())
    }

    /// A lower bound on the cost of every hypothesis, given that the one under way is the heaviest.
    fn least_cost(&self, visit: &Visit<S::State>) -> u128 {
        let cost = visit.query_cost(self.task, |part| part.lower);
        // Weights only tell the parts that are too deep from the others.
        if self.task.is_depth() { cost.min(visit.budget + 1) } else { cost }
    }

    /// Weighs each part by what a hypothesis gains from naming it.
    fn weigh(&mut self, visit: &Visit<S::State>, bound: impl Fn(&Bounds) -> u128) {
        self.weights.clear();
        if !self.task.is_depth() {
            return self.weights.extend(visit.parts.iter().map(bound));
        }
        // A part that is too deep must be named. Among the doubtful ones, the largest are the likeliest to be.
        self.weights.extend(visit.parts.iter().zip(&visit.division.parts).map(|(bounds, part)| match bounds {
            _ if bound(bounds) >= visit.budget => 1 << 100,
            _ if bounds.upper < visit.budget => 0,
            _ => u128::from(part.size.pairs),
        }));
    }

    fn name_heaviest_parts(&mut self, visit: &mut Visit<S::State>) {
        let heaviest = |parts: std::ops::Range<usize>| {
            parts.rev().max_by_key(|&part| (self.weights[part], visit.division.parts[part].size.pairs))
        };
        visit.named.clear();
        visit.named.extend(visit.division.splits.iter().filter_map(|split| heaviest(split.parts.clone())));
        visit.ask_hypothesis(false);
    }

    /// Turns the heaviest parts into the best hypothesis that may be asked. If `leaves_count`, that takes the leaf for
    /// "confirmed" into account.
    fn refine(&mut self, visit: &mut Visit<S::State>, leaves_count: bool) -> Flow {
        let confirmed = match self.task.hypotheses {
            Hypotheses::Proper => {
                self.spend(self.space.effort(&visit.state) * visit.named.len() / 2)?;
                let Visit { state, division, named, .. } = visit;
                let meter = (!self.is_covered(state)).then_some(&mut self.meter);
                self.space.heaviest_row(state, &mut self.scratch, division, &self.weights, named, meter)?;
                true
            }
            _ => leaves_count && !self.avoid_rows(visit)?,
        };
        visit.ask_hypothesis(confirmed);
        self.spend(10 * visit.parts.len())
    }

    /// Breaks the ties among the heaviest parts so that the hypothesis is not a row, if that can be done.
    fn avoid_rows(&mut self, visit: &mut Visit<S::State>) -> Flow<bool> {
        let Visit { division, named, .. } = &*visit;
        let heaviest =
            |(part, &weight): (&super::space::Part, &u128)| weight == self.weights[named[part.split as usize]];
        self.allowed.clear();
        self.allowed.extend(division.parts.iter().zip(&self.weights).map(heaviest));
        if self.only_rows_are_allowed(visit)? {
            return Ok(false);
        }
        // Fixes one split after the other, always keeping a combination that is no row.
        for split in 0..visit.named.len() {
            let (parts, first) = (visit.division.splits[split].parts.clone(), visit.named[split]);
            let mut others: Vec<_> = parts.clone().filter(|&part| self.allowed[part] && part != first).collect();
            self.allowed[parts].fill(false);
            self.allowed[first] = true;
            while !others.is_empty() && self.only_rows_are_allowed(visit)? {
                self.allowed[visit.named[split]] = false;
                visit.named[split] = others.pop().expect("not empty");
                self.allowed[visit.named[split]] = true;
            }
        }
        Ok(true)
    }

    /// Whether every combination of allowed parts, one of each split, is a row.
    fn only_rows_are_allowed(&mut self, visit: &Visit<S::State>) -> Flow<bool> {
        let choices = |parts: std::ops::Range<usize>| self.allowed[parts].iter().filter(|&&allowed| allowed).count();
        let splits = visit.division.splits.iter();
        let combinations =
            splits.fold(1u64, |product, split| product.saturating_mul(choices(split.parts.clone()) as u64));
        self.spend(visit.parts.len())?;
        if combinations > visit.size.rows.into() {
            return Ok(false);
        }
        self.spend(2 * self.space.effort(&visit.state))?;
        Ok(self.space.count_rows(&visit.state, &mut self.scratch, &visit.division, &self.allowed) == combinations)
    }
}
