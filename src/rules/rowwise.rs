//! Systems that hold the rules of each row: greedy, shortest, irreducible or optimal.

use super::collect::{Collector, share};
use super::optimal::{self, Best, Found, Keeper};
use super::sample::{Aim, Sample};
use super::tally::Tally;
use super::{Cost, Optimum, RulesConfig, greedy};
use crate::control::{Halt, Meter};
use crate::cover::{Request, Wanted};
use crate::fraction::Fraction;
use crate::table::Row;

/// The rows whose rules are wanted, and where those go.
pub(super) struct System<'a, 'c> {
    pub sample: &'a Sample<'a>,
    pub config: &'a RulesConfig,
    /// Ascending.
    pub rows: Vec<Row>,
    pub collector: &'c mut Collector<'a>,
}

/// The rule that a row has so far. The least is the best.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
struct Held {
    length: usize,
    answer: u32,
    rule: u32,
}

/// Passes on every rule up to a length.
struct Every<'a> {
    max_length: usize,
    send: &'a mut dyn FnMut(Found) -> Halt,
}

impl Keeper for Every<'_> {
    fn request(&self) -> Option<Request<'static>> {
        Some(Request { longest: Some(self.max_length), ..Request::new(Wanted::Minimal) })
    }

    fn wants(&self, length: usize, _: u32) -> bool {
        length <= self.max_length
    }

    fn keep(&mut self, rule: Found, _: u32) -> Halt {
        (self.send)(rule)
    }
}

fn add(collector: &mut Collector, sample: &Sample, row: Row, rule: &Found) -> Halt<Held> {
    let Found { ref attributes, answer, measure } = *rule;
    let measured = || sample.measure(&sample.subtable(row, attributes), &sample.goal.verdicts[answer as usize]);
    let conditions: Vec<_> = sample.conditions(row, attributes).collect();
    let rule = collector.add(&conditions, answer, || measure.unwrap_or_else(measured))?;
    Ok(Held { length: attributes.len(), answer, rule })
}

impl System<'_, '_> {
    fn work(&self) -> usize {
        self.rows.len().saturating_mul((self.sample.bitmaps.words + 20) * self.sample.bitmaps.coded.width())
    }

    /// A greedy rule for each row; or, with `shortest`, one of the least length. A row whose search was cut short keeps
    /// its greedy rule.
    pub fn one_for_each_row(&mut self, shortest: bool) -> Halt {
        let mut lease = self.sample.watch.lease();
        let mut held = lease.filled(None, self.sample.len())?;
        let outcome = self.greedy(&mut held).and_then(|()| if shortest { self.shorten(&mut held) } else { Ok(()) });
        self.collector.retain(held.iter().flatten().map(|held| held.rule));
        outcome
    }

    fn greedy(&mut self, held: &mut [Option<Held>]) -> Halt {
        let (sample, config, watch) = (self.sample, self.config, self.sample.watch);
        watch.phase("greedy rules");
        let mut by_answer = vec![Vec::new(); sample.goal.verdicts.len()];
        for &row in &self.rows {
            // Alpha-rules choose their conditions alike, whatever the row's answer.
            let answers = if config.alpha > Fraction::ZERO { &[0] } else { sample.goal.answers(row) };
            answers.iter().for_each(|&answer| by_answer[answer as usize].push(row));
        }
        let most = self.rows.len().div_ceil(2 * watch.threads() - 1).max(1024);
        let chunks =
            by_answer.iter().zip(0..).flat_map(|(rows, answer)| rows.chunks(most).map(move |rows| (answer, rows)));
        let jobs: Vec<_> = chunks.collect();
        // It repays its making only over many rows, and without room for it the columns serve.
        let is_worthwhile = self.rows.len() >= 64 && config.alpha == Fraction::ZERO;
        let tally = is_worthwhile.then(|| Tally::new(&sample.bitmaps, watch).ok()).flatten();
        let job = |index: usize, meter: &mut Meter, send: &mut dyn FnMut((Vec<Row>, Found)) -> Halt| {
            let aim = Aim::new(sample, jobs[index].0, config);
            greedy::rules(&aim, tally.as_ref(), jobs[index].1, meter, |attributes, rows, set| {
                let (answer, measure) = aim.conclude(set);
                send((rows, Found { attributes: attributes.to_vec(), answer, measure: Some(measure) }))
            })
        };
        share(watch, jobs.len(), self.work(), job, |(rows, rule)| {
            let new = add(self.collector, sample, rows[0], &rule)?;
            for row in rows {
                let held = &mut held[row.index()];
                *held = held.filter(|&old| old < new).or(Some(new));
            }
            Ok(())
        })
    }

    fn shorten(&mut self, held: &mut [Option<Held>]) -> Halt {
        let (sample, config) = (self.sample, self.config);
        sample.watch.phase("shortest rules");
        // The greedy algorithm finds a rule of one condition if there is one, so two are already the least.
        let length = |row: Row| held[row.index()].map_or(0, |held| held.length);
        let jobs: Vec<_> = self.rows.iter().map(|&row| (row, length(row))).filter(|&(_, length)| length > 2).collect();
        let job = |index: usize, meter: &mut Meter, send: &mut dyn FnMut((Row, Found)) -> Halt| {
            let (row, below) = jobs[index];
            let mut best = Best { cost: Cost::Length, counting: false, below: Some(below), points: Vec::new() };
            let outcome = search(sample, config, row, &mut best, meter);
            best.points.pop().map_or(Ok(()), |point| send((row, point.rule))).and(outcome)
        };
        share(sample.watch, jobs.len(), self.work(), job, |(row, rule)| {
            held[row.index()] = Some(add(self.collector, sample, row, &rule)?);
            Ok(())
        })
    }

    /// Every irreducible rule of each row.
    pub fn irreducible(&mut self) -> Halt {
        let (sample, config, rows) = (self.sample, self.config, &self.rows);
        sample.watch.phase("irreducible rules");
        let max_length = config.max_length.unwrap_or(sample.bitmaps.coded.width());
        let job = |index: usize, meter: &mut Meter, send: &mut dyn FnMut((Row, Found)) -> Halt| {
            let send = &mut |rule| send((rows[index], rule));
            search(sample, config, rows[index], &mut Every { max_length, send }, meter)
        };
        share(sample.watch, rows.len(), self.work(), job, |(row, rule)| {
            add(self.collector, sample, row, &rule).map(drop)
        })
    }

    /// The best rule of each row, or one for each point of its front. A row whose search was cut short gets its best
    /// rules so far, and no optimum.
    pub fn optimal(&mut self) -> Halt {
        let (sample, config, rows) = (self.sample, self.config, &self.rows);
        sample.watch.phase("optimal rules");
        let job = |index: usize, meter: &mut Meter, send: &mut dyn FnMut((Row, Found, Option<Optimum>)) -> Halt| {
            let (row, cost) = (rows[index], config.cost.unwrap_or_default());
            let mut best = Best { cost, counting: config.count, below: None, points: Vec::new() };
            let outcome = search(sample, config, row, &mut best, meter);
            for point in best.points {
                let optimum = outcome.is_ok().then(|| Optimum {
                    row: config.row.unwrap_or(sample.copies(row)[0]),
                    length: point.rule.attributes.len(),
                    support: point.support as usize,
                    count: config.count.then_some(point.count),
                });
                send((row, point.rule, optimum))?;
            }
            outcome
        };
        share(sample.watch, rows.len(), self.work(), job, |(row, rule, optimum)| {
            add(self.collector, sample, row, &rule)?;
            self.collector.optima.try_reserve(1)?;
            self.collector.optima.extend(optimum);
            Ok(())
        })
    }
}

/// Searches the rules of a row for each of its right answers.
fn search(sample: &Sample, config: &RulesConfig, row: Row, keeper: &mut dyn Keeper, meter: &mut Meter) -> Halt {
    let mut aims = sample.goal.answers(row).iter().map(|&answer| Aim::new(sample, answer, config));
    aims.try_for_each(|aim| optimal::search(&aim, row, keeper, meter))
}
