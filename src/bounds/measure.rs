//! Finds the parameters, each with the engine that suits it.
//!
//! The greedy algorithms run first, and the inequalities then often settle a parameter without a search. Under a time
//! limit a greedy step may take half of what is left, since it ends soon and gives nothing until it does. A search gets
//! an equal share with the other steps. One that runs out starts again if they leave it clearly more.

use std::collections::VecDeque;
use std::time::Duration;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::Quantity::{self, *};
use super::ground::{Ground, relabelled, table_of_row};
use super::inequalities::round_up;
use super::report::Term;
use super::{Bounds, BoundsConfig, Interval, tuples};
use crate::choice::Choice;
use crate::control::{Control, Ending, Halt, Stop, Watch, try_vec};
use crate::cover::{self, Family, Keep, Request, Wanted};
use crate::error::{Error, Result};
use crate::fraction::Fraction;
use crate::reducts::{self, ReductsConfig, TestConfig};
use crate::rules::{self, RulesConfig};
use crate::table::{Column, Conflicts, Partition, Row, Table, Test};
use crate::trees::{self, Boundaries, Query, Subject, Tree, TreeConfig};

/// From the quickest to the slowest. M comes after L and h, which it lies between.
const ORDER: [Quantity; 10] = [
    GreedyReduct,
    GreedyTest,
    GreedyTree,
    GreedyRule,
    Representatives,
    ReductLength,
    RuleLength,
    HalvingTree,
    Depth,
    TupleLength,
];

#[derive(Clone, Copy)]
enum Step {
    Boundaries,
    Find(Term),
}

impl Table {
    /// The parameters of the table, what the greedy algorithms give, and the bounds between them. A parameter that a
    /// limit cuts short is left as the interval that was proved.
    pub fn bounds(&self, config: &BoundsConfig, control: &Control) -> Result<Bounds> {
        let watch = Watch::new(control);
        let subject = config.subject(self, &watch)?;
        let mut study = Study::new(&subject, config, &watch)?;
        let terms = study.bounds.terms();
        let ordered =
            ORDER.into_iter().flat_map(|quantity| terms.clone().filter(move |term| term.quantity == quantity));
        let steps = [Step::Boundaries].into_iter().chain(ordered.map(Step::Find));
        // Each step that is to be run, with the time that it has had.
        let mut queue: VecDeque<_> = steps.map(|step| (step, Duration::ZERO)).collect();
        let mut unfinished = Vec::new();
        loop {
            study.bounds.tighten();
            queue.retain(|&(step, _)| !study.is_done(step));
            let Some((step, had)) = queue.pop_front() else { break };
            let greedy =
                matches!(step, Step::Find(Term { quantity: GreedyReduct | GreedyTest | GreedyTree | GreedyRule, .. }));
            let share = watch.share(1 + if greedy { queue.len().min(1) } else { queue.len() });
            let outcome = match watch.check() {
                Err(stop) => Err(stop),
                Ok(()) if share.time_limit.is_some_and(|time| time <= had.saturating_add(had / 4)) => Err(Stop::Time),
                Ok(()) => match study.run(step, &share) {
                    Ok(()) => Ok(()),
                    Err(Error::Stopped(Stop::Time)) => {
                        queue.push_back((step, share.time_limit.unwrap_or_default()));
                        continue;
                    }
                    Err(Error::Stopped(stop)) => Err(watch.stop(stop)),
                    Err(Error::Memory) if control.memory_limit.is_some() => Err(Stop::Memory),
                    Err(error) => return Err(error),
                },
            };
            unfinished.extend(outcome.err().map(|stop| (step, stop)));
        }
        let last = unfinished.into_iter().rfind(|&(step, _)| !study.is_done(step));
        Ok(Bounds { ending: watch.finish(last.map_or(Ok(()), |(_, stop)| Err(stop)))?, ..study.bounds })
    }
}

/// The length of the greedy test before any attribute is dropped, and the lower bound from its run.
fn greedy_test(table: &Table, config: &TestConfig, control: &Control) -> Result<(usize, usize)> {
    let mut figures = (0, 0);
    let origin = table.discern(config, control, |discerner, watch| {
        discerner.greedy_test(watch).map(|test| figures = (test.attributes.len(), test.lower_bound))
    })?;
    origin.ending.whole()?;
    Ok(figures)
}

/// Counts the boundary subtables among some rows.
struct Counter<'a> {
    subject: &'a Subject,
    /// `None` if they are the pairs of different decisions.
    boundaries: Option<Boundaries>,
}

impl<'a> Counter<'a> {
    fn new(subject: &'a Subject, watch: &Watch) -> Halt<Self> {
        let sets: Vec<&[u32]> = subject.goal.sets.iter().map(|set| &set[..]).collect();
        let boundaries = (!subject.goal.is_one_valued()).then(|| Boundaries::of(&sets, watch)).transpose()?;
        Ok(Self { subject, boundaries })
    }

    fn count(&self, rows: &[Row], watch: &Watch) -> Halt<f64> {
        if rows.len() < 2 {
            return Ok(0.0);
        }
        watch.check()?;
        Ok(match &self.boundaries {
            Some(boundaries) => boundaries.count(&rows_of_each_class(self.subject, rows)),
            None => self.subject.pairs(rows) as f64,
        })
    }
}

fn rows_of_each_class(subject: &Subject, rows: &[Row]) -> Vec<u32> {
    let mut counts = vec![0; subject.goal.sets.len()];
    rows.iter().for_each(|row| counts[subject.goal.classes[row.index()] as usize] += 1);
    counts
}

/// How many choices it takes at least to remove all boundary subtables, if the best leaves so many of them.
fn choices_needed(before: f64, after: f64) -> usize {
    // Larger counts are rounded, and their difference proves nothing.
    if before < 1e15 && after < before { round_up(before / (before - after)) } else { 1 }
}

struct Study<'a> {
    subject: &'a Subject,
    all: Vec<Row>,
    /// The distinct rows with their right answers as decisions, so that every engine sees one and the same table.
    plain: Table,
    /// A row that the longest greedy rule matches, without alpha and with it.
    hardest: [Option<Row>; 2],
    bounds: Bounds,
}

impl<'a> Study<'a> {
    fn new(subject: &'a Subject, config: &BoundsConfig, watch: &Watch) -> Result<Self> {
        let (Subject { table, distinct, goal, .. }, all) = (subject, try_vec(Row::all(subject.distinct.len()))?);
        let (name, one_valued) = (&table.schema().decision, goal.is_one_valued());
        let decision = if one_valued {
            Column::from_integers(name, goal.classes.iter().map(|&class| Some(i64::from(class))))?
        } else {
            Column::from_sets(name, all.iter().map(|&row| goal.answers(row).iter().map(u32::to_string)))?
        };
        let plain = relabelled(&distinct.coded, &all, decision, watch)?;
        let mut having = vec![0; goal.verdicts.len()];
        all.iter().flat_map(|&row| goal.answers(row)).for_each(|&answer| having[answer as usize] += 1);
        let pairs = one_valued.then(|| subject.pairs(&all));
        let degenerate = having.contains(&all.len());
        let mut bounds = Bounds {
            rows: all.len(),
            values: plain.schema().fields.iter().fold(2, |most, field| field.domain.size().max(most)),
            decisions: having.len(),
            lacking: all.len() - having.iter().min().unwrap_or(&0),
            pairs,
            boundaries: pairs.or(degenerate.then_some(0)).map(BigUint::from),
            ending: Ending::default(),
            known: [[None; Quantity::ALL.len()]; 2],
            floors: [None; Quantity::ALL.len()],
            config: BoundsConfig { conflicts: Some(Conflicts::or_default(config.conflicts, table)), ..*config },
            schema: table.schema().clone(),
        };
        for term in bounds.terms() {
            match term.quantity {
                Representatives if degenerate => bounds.narrow(term, Interval::point(1)),
                Representatives => bounds
                    .narrow(term, Interval { lower: if one_valued { having.len() } else { 2 }, upper: having.len() }),
                _ if degenerate => bounds.narrow(term, Interval::point(0)),
                optimum if optimum.is_optimum() => {
                    bounds.narrow(term, Interval { lower: 1, upper: distinct.coded.width() })
                }
                _ => {}
            }
        }
        Ok(Self { subject, all, plain, hardest: [None; 2], bounds })
    }

    fn is_done(&self, step: Step) -> bool {
        match step {
            Step::Boundaries => self.bounds.boundaries.is_some(),
            Step::Find(term) => self.bounds.of(term).and_then(Interval::value).is_some(),
        }
    }

    /// Runs one step. What it proves before a limit stops it is kept.
    fn run(&mut self, step: Step, control: &Control) -> Result<()> {
        let watch = &Watch::new(control);
        let Step::Find(term) = step else { return Ok(self.count_boundaries(watch)?) };
        let alpha = if term.approximate { self.bounds.config.alpha } else { Fraction::ZERO };
        let test = TestConfig { alpha, ..TestConfig::default() };
        let tree =
            |method| TreeConfig { method, alpha, value_only: method != trees::Method::Greedy, ..TreeConfig::default() };
        let depth = |cost: &BigUint| cost.to_usize().unwrap_or(usize::MAX);
        let value = match term.quantity {
            Representatives => return Ok(self.representatives(term, watch)?),
            GreedyRule | RuleLength => self.longest_rule(term, alpha, watch)?,
            GreedyTest if term.approximate => {
                greedy_test(&self.plain, &TestConfig { partial: true, ..test }, control)?.0
            }
            GreedyTest => {
                let by_pairs = self.subject.goal.is_one_valued();
                let (length, floor) =
                    if by_pairs { greedy_test(&self.plain, &test, control)? } else { self.cover_boundaries(watch)? };
                self.bounds.floors[ReductLength as usize] = Some(floor);
                length
            }
            GreedyReduct | ReductLength => {
                let method =
                    if term.quantity == GreedyReduct { reducts::Method::Greedy } else { reducts::Method::Shortest };
                let found = self.plain.reducts(&ReductsConfig { method, test, ..ReductsConfig::default() }, control)?;
                let upper = found.lengths().next().map_or(usize::MAX, |(length, _)| length);
                self.bounds.narrow(
                    Term { quantity: ReductLength, ..term },
                    Interval { lower: found.lower_bound().unwrap_or(0), upper },
                );
                found.ending().whole().map(|()| upper)?
            }
            GreedyTree => {
                let grown = self.plain.tree(&tree(trees::Method::Greedy), control)?;
                grown.ending().whole()?;
                if !term.approximate {
                    self.bounds.floors[TupleLength as usize] = Some(self.floor_from_tree(&grown, watch)?);
                }
                depth(grown.cost())
            }
            HalvingTree => {
                let grown = self.plain.tree(&tree(trees::Method::Halving), control)?;
                grown.ending().whole().map(|()| depth(grown.cost()))?
            }
            Depth => {
                let best = self.plain.tree(&tree(trees::Method::Optimal), control)?;
                self.bounds
                    .narrow(term, Interval { lower: best.lower_bound().map_or(0, depth), upper: depth(best.cost()) });
                return Ok(best.ending().whole()?);
            }
            TupleLength => {
                let mut known = self.bounds.of(term).expect("every optimum has an interval");
                let outcome = tuples::search(Ground::new(self.subject, alpha), &mut known, watch);
                self.bounds.narrow(term, known);
                return Ok(outcome?);
            }
        };
        self.bounds.narrow(term, Interval::point(value));
        Ok(())
    }

    fn count_boundaries(&mut self, watch: &Watch) -> Halt {
        watch.phase("counting boundary subtables");
        let (counts, mut total, mut meter) =
            (rows_of_each_class(self.subject, &self.all), BigUint::ZERO, watch.meter());
        for family in Counter::new(self.subject, watch)?.boundaries.iter().flat_map(Boundaries::families) {
            meter.spend(50 * family.len())?;
            total += family.iter().map(|&class| counts[class as usize]).product::<BigUint>();
        }
        self.bounds.boundaries = Some(total);
        Ok(())
    }

    fn representatives(&mut self, term: Term, watch: &Watch) -> Halt {
        let (goal, mut lease) = (&self.subject.goal, watch.lease());
        let mut family = Family::new(goal.verdicts.len());
        lease.charge((8 * family.width()).saturating_mul(goal.sets.len()))?;
        goal.sets.iter().try_for_each(|set| family.push(set.iter().map(|&answer| answer as usize)))?;
        family.absorb(1 << 14, watch)?;
        let found = cover::search(&family, Request::new(Wanted::Shortest), Keep::List, watch);
        self.bounds.narrow(
            term,
            Interval { lower: found.lower_bound, upper: found.sets.get(0).map_or(usize::MAX, <[u32]>::len) },
        );
        found.outcome
    }

    /// The longest of the rows' greedy or shortest rules.
    fn longest_rule(&mut self, term: Term, alpha: Fraction, watch: &Watch) -> Result<usize> {
        let method = if term.quantity == GreedyRule { rules::Method::Greedy } else { rules::Method::Shortest };
        let longest = |row| -> Result<Vec<_>> {
            let found =
                self.plain.rules(&RulesConfig { method, alpha, row, ..RulesConfig::default() }, &watch.rest())?;
            found.ending().whole()?;
            Ok(found.iter().map(|rule| rule.conditions).max_by_key(|rule| rule.len()).unwrap_or_default().to_vec())
        };
        let hardest = &mut self.hardest[usize::from(term.approximate)];
        if term.quantity == RuleLength {
            // One row gives a lower bound at once, and often that is the greedy length already.
            let lower = if hardest.is_some() { longest(*hardest)?.len() } else { 0 };
            self.bounds.narrow(term, Interval { lower, upper: usize::MAX });
            return self.bounds.of(term).and_then(Interval::value).map_or_else(|| Ok(longest(None)?.len()), Ok);
        }
        let rule = longest(None)?;
        let matches = |row: &Row| rule.iter().all(|one| one.test == Test::Is(self.plain.value(*row, one.attribute)));
        *hardest = self.all.iter().copied().find(matches);
        if let Some(row) = hardest.filter(|_| !term.approximate) {
            let mut floor = usize::MAX;
            for &answer in self.subject.goal.answers(row) {
                let table = table_of_row(self.subject, row, answer, watch)?;
                floor = floor.min(greedy_test(&table, &TestConfig::default(), &watch.rest())?.1);
            }
            self.bounds.floors[RuleLength as usize] = Some(floor);
        }
        Ok(rule.len())
    }

    /// [`greedy_test`] over boundary subtables. With sets of decisions the usual one counts pairs of different sets,
    /// which is faster but has no guarantee.
    fn cover_boundaries(&self, watch: &Watch) -> Halt<(usize, usize)> {
        let (coded, counter) = (&self.subject.distinct.coded, Counter::new(self.subject, watch)?);
        let (mut partition, mut unused) =
            (Partition::whole(self.all.iter().copied())?, coded.attributes().collect::<Vec<_>>());
        let (mut before, mut floor) = (counter.count(&self.all, watch)?, 0);
        while before > 0.0 {
            let mut best = None::<(f64, usize, Partition)>;
            for (place, &attribute) in unused.iter().enumerate() {
                let mut finer = partition.try_clone()?;
                finer.refine(coded, &[attribute], watch)?;
                let after = finer.groups()?.iter().map(|rows| counter.count(rows, watch)).sum::<Halt<f64>>()?;
                best = best.filter(|(least, ..)| *least <= after).or(Some((after, place, finer)));
            }
            let (after, place, finer) = best.expect("all attributes together leave one row in a group");
            unused.remove(place);
            (floor, before, partition) = (floor.max(choices_needed(before, after)), after, finer);
        }
        Ok((coded.width() - unused.len(), floor))
    }

    /// What the greedy tree proves of M: at each node, no attribute removes more from its worst branch.
    fn floor_from_tree(&self, tree: &Tree, watch: &Watch) -> Halt<usize> {
        let (counter, mut floor) = (Counter::new(self.subject, watch)?, 0);
        let mut rows = try_vec(self.all.iter().copied())?;
        let mut pending = vec![(0, counter.count(&rows, watch)?, &mut rows[..])];
        while let Some((node, before, rows)) = pending.pop() {
            let node = &tree.nodes()[node];
            let Some(Query::Attribute(attribute)) = node.query else { continue };
            let (value, mut worst) = (|row: &Row| self.plain.value(*row, attribute), 0.0);
            rows.sort_unstable_by_key(value);
            for (part, branch) in rows.chunk_by_mut(|a, b| value(a) == value(b)).zip(&node.branches) {
                let after = counter.count(part, watch)?;
                worst = after.max(worst);
                pending.push((branch.node, after, part));
            }
            floor = choices_needed(before, worst).max(floor);
        }
        Ok(floor)
    }
}
