//! Finds the conditions under which more weight for one decision would help most.

use super::Penalty;
use super::grid::{Grid, Literal, sift};
use crate::control::{Halt, Meter};
use crate::rules::Relation;

/// The most conditions in a rule.
const LONGEST: usize = 12;

/// A row, with the slope and the curvature of its log-likelihood in the weight of one decision.
#[derive(Clone, Copy)]
pub(super) struct Pull {
    pub row: u32,
    pub sums: Sums,
}

/// A slope and a curvature.
pub(super) type Sums = [f32; 2];

#[inline(always)]
fn add(a: Sums, b: Sums) -> Sums {
    [a[0] + b[0], a[1] + b[1]]
}

fn less(a: Sums, b: Sums) -> Sums {
    [a[0] - b[0], a[1] - b[1]]
}

/// Conditions, and what a rule with them is estimated to gain, less its price.
#[derive(Clone)]
pub(super) struct Premise {
    pub literals: Vec<Literal>,
    pub merit: f32,
}

pub(super) struct Search<'a> {
    pub grid: &'a Grid<'a>,
    pub penalty: Penalty,
    pub meter: Meter<'a>,
}

impl Search<'_> {
    /// The gain of one Newton step on some rows. It is damped, which favours rules with many of them.
    #[inline(always)]
    fn gain(&self, [slope, curvature]: Sums) -> f32 {
        let slope = slope - self.penalty.linear as f32;
        if slope <= 0.0 { slope } else { slope * slope / (curvature + self.penalty.damping as f32) / 2.0 }
    }

    /// The condition that leaves the best part of some rows, and the gain on that part.
    fn best(&mut self, pulls: &[Pull]) -> Halt<Option<(Literal, f32)>> {
        let (grid, mut total) = (self.grid, [0.0; 2]);
        let mut histogram = vec![[0.0; 2]; grid.starts[grid.axes.len()]];
        for run in pulls.chunks(256) {
            for &Pull { row, sums } in run {
                total = add(total, sums);
                for (&bin, start) in grid.row(row).iter().zip(&grid.starts) {
                    let cell = &mut histogram[start + usize::from(bin)];
                    *cell = add(*cell, sums);
                }
            }
            self.meter.spend(run.len() * grid.axes.len())?;
        }
        self.meter.spend(4 * histogram.len() + 100)?;
        let mut best = None::<(Literal, f32)>;
        for ((attribute, axis), &start) in grid.coded.attributes().zip(&grid.axes).zip(&grid.starts) {
            let mut weigh = |relation, bin: usize, sums: Sums| {
                let gain = self.gain(sums);
                if best.is_none_or(|(_, most)| gain > most + 1e-5) && sums[1] > 1e-6 && sums[1] < 0.9999 * total[1] {
                    best = Some((Literal { attribute, relation, bin: bin as u8 }, gain));
                }
            };
            let bins = &histogram[start..][..axis.values.len()];
            if !axis.ordered {
                (0..bins.len()).for_each(|bin| weigh(Relation::Is, bin, bins[bin]));
                let negatable = (0..bins.len()).filter(|&bin| bins.len() > 2 && bins[bin][1] > 0.0);
                negatable.for_each(|bin| weigh(Relation::IsNot, bin, less(total, bins[bin])));
                continue;
            }
            let (known, mut below, mut last) =
                (less(total, bins.get(axis.known).copied().unwrap_or_default()), [0.0; 2], None);
            for bin in (0..axis.known).filter(|&bin| bins[bin][1] > 0.0) {
                // A threshold lies half way through the bins that none of the rows is in.
                if let Some(middle) = last.replace(bin).map(|last| (last + bin - 1) / 2) {
                    weigh(Relation::AtMost, middle, below);
                    weigh(Relation::Above, middle, less(known, below));
                }
                below = add(below, bins[bin]);
            }
            bins.get(axis.known).into_iter().for_each(|&missing| weigh(Relation::Is, axis.known, missing));
        }
        Ok(best)
    }

    /// Adds conditions to those that `pulls` meet, until `patience` in a row have not helped, and keeps the best start.
    fn grow(&mut self, mut pulls: Vec<Pull>, mut literals: Vec<Literal>, patience: usize) -> Halt<Premise> {
        let own = self.gain(pulls.iter().fold([0.0; 2], |total, pull| add(total, pull.sums)));
        let merit = |gain: f32, length: usize, penalty: Penalty| gain - penalty.price(length) as f32;
        let mut best =
            (literals.len(), if literals.is_empty() { f32::MIN } else { merit(own, literals.len(), self.penalty) });
        while literals.len() < LONGEST.min(best.0 + patience) {
            let Some((literal, gain)) = self.best(&pulls)? else { break };
            literals.push(literal);
            let (meets, merit) = (self.grid.test(literal), merit(gain, literals.len(), self.penalty));
            sift(&mut pulls, |pull| meets(pull.row));
            best = if merit > best.1 { (literals.len(), merit) } else { best };
        }
        literals.truncate(best.0);
        Ok(Premise { literals, merit: best.1 })
    }

    /// The best premise that grows from one of many first conditions, whether or not that helps by itself. This finds
    /// attributes that say something only together. If there are over `most` such starts, `turn` picks among them.
    pub fn scout(&mut self, pulls: &[Pull], most: usize, turn: usize) -> Halt<Vec<Literal>> {
        let mut starts = Vec::new();
        for (attribute, axis) in self.grid.coded.attributes().zip(&self.grid.axes).filter(|(_, axis)| axis.known > 1) {
            starts.extend((0..axis.known).step_by(axis.known.div_ceil(8)).map(|bin| match (axis.ordered, bin as u8) {
                (false, bin) => Literal { attribute, relation: Relation::Is, bin },
                (true, 0) => Literal { attribute, relation: Relation::AtMost, bin: 0 },
                (true, bin) => Literal { attribute, relation: Relation::Above, bin: bin - 1 },
            }));
        }
        let (mut best, stride) =
            (Premise { literals: Vec::new(), merit: f32::MIN }, starts.len().div_ceil(most).max(1));
        for &start in starts.iter().skip(turn % stride).step_by(stride) {
            let (mut part, meets) = (pulls.to_vec(), self.grid.test(start));
            sift(&mut part, |pull| meets(pull.row));
            best = Some(self.grow(part, vec![start], 2)?).filter(|grown| grown.merit > best.merit).unwrap_or(best);
        }
        Ok(best.literals)
    }

    /// For each of the rows, the literals that it fails, as bits.
    fn failures(&mut self, pulls: &[Pull], literals: &[Literal]) -> Halt<Vec<u16>> {
        let mut failed = vec![0; pulls.len()];
        for (bit, &literal) in literals.iter().enumerate() {
            let meets = self.grid.test(literal);
            failed.iter_mut().zip(pulls).for_each(|(failed, pull)| *failed |= u16::from(!meets(pull.row)) << bit);
        }
        self.meter.spend(2 * pulls.len() * literals.len())?;
        Ok(failed)
    }

    /// Grows a premise from some literals, and then drops or replaces each in turn as long as that helps.
    pub fn improve(&mut self, pulls: &[Pull], literals: Vec<Literal>) -> Halt<Premise> {
        let meeting = |failed: &[u16], spared: u16| {
            let (mut kept, mut count) = (pulls.to_vec(), 0);
            for (&pull, failed) in pulls.iter().zip(failed) {
                kept[count] = pull;
                count += usize::from(failed & !spared == 0);
            }
            kept.truncate(count);
            kept
        };
        let start = meeting(&self.failures(pulls, &literals)?, 0);
        let mut best = self.grow(start, literals, 2)?;
        let (mut failed, mut at, mut changes) = (self.failures(pulls, &best.literals)?, 0, 0);
        while at < best.literals.len() && changes < LONGEST {
            let mut others = best.literals.clone();
            others.remove(at);
            let other = self.grow(meeting(&failed, 1 << at), others, 1)?;
            at += 1;
            if other.merit > best.merit + 1e-4 * (1.0 + best.merit.abs()) {
                (failed, at, changes) = (self.failures(pulls, &other.literals)?, 0, changes + 1);
                best = other;
            }
        }
        best.literals.sort_unstable();
        Ok(best)
    }
}
