//! Adds, reweighs, rewrites and drops rules, each time so as to raise the likelihood less the penalties.

use super::grid::{Grid, Literal, sift};
use super::odds::Odds;
use super::search::{Pull, Search};
use super::{Misfit, Penalty};
use crate::control::{Halt, Lease, Meter, Watch, try_vec};

/// A search for a rule sees about this many rows at most. Its result is then judged on all of them.
const SAMPLE: usize = 16_384;
/// For a rare class it sees only this many for each of the class's own, so that many classes cost no more than a few.
const SAMPLE_FOR_A_ROW: usize = 32;
/// A row whose probability is wrong by less than this does not steer a search.
const SETTLED: f64 = 1e-3;

/// The steps that one round of scouting may take.
const SCOUTING: usize = 1 << 25;

/// A rule with the rows that it matches.
pub(super) struct Rule {
    pub literals: Vec<Literal>,
    pub class: usize,
    pub weight: f64,
    pub rows: Vec<u32>,
    /// Those of its rows that have its class.
    pub support: usize,
}

/// A rule, and what adding it would gain.
type Offer = (Rule, f64);

/// A model while it is fitted to some rows of a grid.
pub(super) struct Booster<'a> {
    grid: &'a Grid<'a>,
    labels: &'a [u32],
    rows: &'a [u32],
    watch: &'a Watch,
    meter: Meter<'a>,
    lease: Lease<'a>,
    pub rules: Vec<Rule>,
    odds: Odds,
    caution: f64,
    penalty: Penalty,
}

impl<'a> Booster<'a> {
    pub fn new(grid: &'a Grid, labels: &'a [u32], rows: &'a [u32], caution: f64, watch: &'a Watch) -> Halt<Self> {
        let (mut priors, mut lease) = (vec![0.0; grid.coded.schema.decisions.size()], watch.lease());
        rows.iter().for_each(|&row| priors[labels[row as usize] as usize] += 1.0);
        priors.iter_mut().for_each(|prior| *prior /= rows.len() as f64);
        let odds = Odds::new(priors, labels.len(), &mut lease)?;
        let (meter, penalty) =
            (watch.meter(), Penalty::new(rows.len(), caution, Misfit { unexplained: 1.0, doubted: 0 }));
        Ok(Self { grid, labels, rows, watch, meter, lease, rules: Vec::new(), odds, caution, penalty })
    }

    pub fn priors(&self) -> &[f64] {
        &self.odds.priors
    }

    pub fn misfit(&self) -> Halt<Misfit> {
        let right = self.odds.of_own_classes(self.labels, &self.rules)?;
        let wrong = self.rows.iter().map(|&row| 1.0 - right[row as usize]);
        let (wrong, doubted) = wrong.fold((0.0, 0), |(sum, count), each| (sum + each, count + usize::from(each > 0.5)));
        let at_first = self.rows.len() as f64 * (1.0 - self.priors().iter().map(|prior| prior * prior).sum::<f64>());
        Ok(Misfit { unexplained: wrong / at_first.max(1e-9), doubted })
    }

    /// The rows that steer the search for a class. If they are many, each is taken with a chance in proportion to its
    /// slope, and stands for those that were not.
    fn pulls(&self, class: usize) -> Halt<Vec<Pull>> {
        let (prior, factors) = (self.priors()[class], self.odds.factors(class, &self.rules)?);
        let most = ((prior * self.rows.len() as f64) as usize * SAMPLE_FOR_A_ROW).clamp(SAMPLE / 16, SAMPLE);
        let (mut pulls, mut pull) = (Vec::new(), 0.0);
        for &row in self.rows {
            let probability = prior * factors[row as usize] / self.odds.totals[row as usize];
            let slope = f64::from(self.labels[row as usize] as usize == class) - probability;
            if slope.abs() > SETTLED.min(prior / 2.0) {
                pulls.push(Pull { row, sums: [slope as f32, (probability * (1.0 - probability)).max(1e-5) as f32] });
                pull += slope.abs();
            }
        }
        if pulls.len() > most {
            let (step, mut due) = ((pull / most as f64) as f32, (self.rules.len() as f32 * 0.618).fract());
            pulls.retain_mut(|pull| {
                let chance = (pull.sums[0].abs() / step).min(1.0);
                (pull.sums, due) = (pull.sums.map(|sum| sum / chance), due + chance);
                let taken = due >= 1.0;
                due -= f32::from(taken);
                taken
            });
        }
        Ok(pulls)
    }

    /// The best conditions near some given ones, or else near the best of many starts, and their merit.
    fn search(&self, class: usize, from: Option<Vec<Literal>>) -> Halt<(Vec<Literal>, f32)> {
        let mut search = Search { grid: self.grid, penalty: self.penalty, meter: self.watch.meter() };
        self.watch.check()?;
        let pulls = self.pulls(class)?;
        let each =
            self.priors().len() * (pulls.len() * self.grid.axes.len() + 4 * self.grid.starts[self.grid.axes.len()]);
        let from = from.map_or_else(|| search.scout(&pulls, (SCOUTING / each.max(1)).max(1), self.rules.len()), Ok)?;
        search.improve(&pulls, from).map(|premise| (premise.literals, premise.merit))
    }

    /// A rule that is not in the model yet, with its best weight, and what adding it would gain.
    fn draft(&mut self, class: usize, literals: Vec<Literal>) -> Halt<Option<Offer>> {
        if literals.is_empty() {
            return Ok(None);
        }
        let mut rows = try_vec(self.rows.iter().copied())?;
        for &literal in &literals {
            self.meter.spend(2 * rows.len())?;
            sift(&mut rows, self.grid.test(literal));
        }
        rows.shrink_to_fit();
        // A rule that only moves the thresholds of another, and past no row, would say nothing new to a reader.
        let shape = |literal: &Literal| (literal.attribute, literal.relation);
        let same_shape = |rule: &Rule| rule.literals.iter().map(shape).eq(literals.iter().map(shape));
        if self.rules.iter().any(|rule| rule.class == class && same_shape(rule) && rule.rows == rows) {
            return Ok(None);
        }
        let support = rows.iter().filter(|&&row| self.labels[row as usize] as usize == class).count();
        let rule = Rule { literals, class, weight: 0.0, rows, support };
        self.weigh(&rule).map(|(weight, gain)| Some((Rule { weight, ..rule }, gain)))
    }

    /// The best weight of a rule that is not in the model, by Newton's method, and what it would gain.
    fn weigh(&mut self, rule: &Rule) -> Halt<(f64, f64)> {
        self.odds.turn_to(rule.class, &self.rules);
        let chances = try_vec(self.odds.chances(rule))?;
        let (Penalty { linear, square, .. }, mut weight) = (self.penalty, rule.weight);
        for _ in 0..12 {
            let (factor, mut slope, mut curvature) =
                (weight.exp(), rule.support as f64 - linear - square * weight, square);
            for before in &chances {
                let after = before * factor / (1.0 + before * (factor - 1.0));
                (slope, curvature) = (slope - after, curvature + after * (1.0 - after));
            }
            let step = (slope / curvature).clamp(-1.5, 1.5);
            weight = (weight + step).max(0.0);
            self.meter.spend(3 * chances.len())?;
            if step.abs() < 0.01 || weight == 0.0 {
                break;
            }
        }
        // A product of eight such factors cannot overflow, and saves seven logarithms.
        let factor = weight.exp() - 1.0;
        let log = |run: &[f64]| run.iter().map(|before| 1.0 + before * factor).product::<f64>().ln();
        let gain =
            (rule.support as f64 - linear - square * weight / 2.0) * weight - chances.chunks(8).map(log).sum::<f64>();
        Ok((weight, gain - self.penalty.price(rule.literals.len())))
    }

    fn insert(&mut self, at: usize, rule: Rule) -> Halt {
        self.lease.charge(size_of_val(&*rule.rows))?;
        self.odds.turn_to(rule.class, &self.rules);
        self.odds.shift(&rule, rule.weight);
        self.rules.insert(at, rule);
        Ok(())
    }

    /// Takes one Newton step on the weight of each rule in turn.
    fn reweigh(&mut self) -> Halt {
        let Penalty { linear, square, .. } = self.penalty;
        for at in 0..self.rules.len() {
            self.odds.turn_to(self.rules[at].class, &self.rules);
            let (count, rule) = (self.rules.len(), &mut self.rules[at]);
            let (mut slope, mut curvature) = (rule.support as f64 - linear - square * rule.weight, square);
            for probability in self.odds.chances(rule) {
                (slope, curvature) = (slope - probability, curvature + probability * (1.0 - probability));
            }
            let step = (slope / curvature).clamp(-1.0, 1.0).max(-rule.weight);
            rule.weight += step;
            self.odds.shift(rule, step);
            self.meter.spend(6 * rule.rows.len() + 2 * count)?;
        }
        Ok(())
    }

    /// The weight and the gain of a rule that was taken out, and a better rule like it if there is one.
    fn rewritten(&mut self, old: &Rule) -> Halt<((f64, f64), Option<Offer>)> {
        let ((literals, _), kept) = (self.search(old.class, Some(old.literals.clone()))?, self.weigh(old)?);
        let new = if literals == old.literals { None } else { self.draft(old.class, literals)? };
        Ok((kept, new.filter(|new| new.1 > kept.1)))
    }

    /// Takes out each rule in turn, and puts back the best of it, a rewritten one, and none.
    fn revise(&mut self) -> Halt {
        let mut at = 0;
        while at < self.rules.len() {
            self.odds.turn_to(self.rules[at].class, &self.rules);
            let mut old = self.rules.remove(at);
            self.odds.shift(&old, -old.weight);
            self.lease.release(size_of_val(&*old.rows));
            let (rule, gain) = match self.rewritten(&old) {
                Ok((_, Some(new))) => new,
                Ok(((weight, gain), None)) => {
                    old.weight = weight;
                    (old, gain)
                }
                Err(stop) => {
                    self.rules.push(old);
                    return Err(stop);
                }
            };
            if gain > 0.0 {
                self.insert(at, rule)?;
                at += 1;
            }
        }
        Ok(())
    }

    /// Searches a rule for each class, and adds those that gain at least half as much as the best.
    fn extend(&mut self, most: usize, scouting: bool) -> Halt<bool> {
        if self.rules.len() >= most {
            return Ok(false);
        }
        let least = if scouting { self.penalty.scouted } else { 0.0 };
        let classes: Vec<_> = (0..self.priors().len()).filter(|&class| self.priors()[class] > 0.0).collect();
        let work = classes.len() * (5 * self.rows.len() + 3 * self.rows.len().min(SAMPLE) * self.grid.axes.len());
        let search = |(): &mut (), at: usize| Ok((classes[at], self.search(classes[at], (!scouting).then(Vec::new))?));
        let (mut found, mut best) = (self.watch.map(classes.len(), work, || (), search)?, 0.0);
        found.sort_by(|(_, a), (_, b)| b.1.total_cmp(&a.1));
        for (class, (literals, _)) in found {
            if self.rules.len() < most
                && let Some((rule, gain)) = self.draft(class, literals)?
                && gain > least.max(best / 2.0)
            {
                best = gain.max(best);
                self.insert(self.rules.len(), rule)?;
            }
        }
        Ok(best > 0.0)
    }

    /// Fits up to `most` rules. After a stop, those so far are still a model.
    pub fn run(&mut self, most: usize) -> Halt {
        let (mut next_revision, mut next_weighing, mut stalls) = (4, 0, 0);
        for _ in 0..most.saturating_mul(3) {
            self.penalty = Penalty::new(self.rows.len(), self.caution, self.misfit()?);
            let stalled = !self.extend(most, false)? && !self.extend(most, true)?;
            let count = self.rules.len();
            self.watch.report(|progress| progress.found = count as u64);
            if stalled || count >= next_weighing {
                self.reweigh()?;
                next_weighing = count + count / 16;
            }
            if stalled || count >= next_revision {
                self.reweigh().and_then(|()| self.revise()).and_then(|()| self.reweigh())?;
                next_revision = next_revision.max(self.rules.len() * 3 / 2);
                stalls += usize::from(stalled);
            }
            if stalls == 2 {
                break;
            }
        }
        (0..5).try_for_each(|_| self.reweigh())
    }
}
