//! Dynamic reducts and cores: those that stay when the rows are sampled (Bazan, Skowron and Synak, *Dynamic Reducts as
//! a Tool for Extracting Laws from Decision Tables*, 1994).
//!
//! A set that must be a reduct of k subtables out of m is one of some among the first m - k + 1. So only those add
//! candidates, and the reducts of the others are looked up and forgotten.
//!
//! ```
//! use reducta::reducts::dynamic::DynamicConfig;
//! use reducta::table::Column;
//! use reducta::{Control, Table};
//!
//! let column = |name, cell: fn(i64) -> i64| Column::from_integers(name, (0..60).map(move |row| Some(cell(row.into()))));
//! let table = Table::from_columns([
//!     column("signal", |row| row % 2)?,
//!     column("fluke", |row| i64::from(row == 0))?,
//!     column("class", |row| row % 2 + i64::from(row == 0))?,
//! ])?;
//! let dynamic = table.dynamic(&DynamicConfig::default(), &Control::default())?;
//! assert_eq!(dynamic.core(), [table.schema().attribute("signal")?]);
//! # Ok::<(), reducta::Error>(())
//! ```

mod candidates;
mod family;
mod result;
mod shards;

use std::cmp::Reverse;
use std::ops::{ControlFlow, Range};

use candidates::{Candidates, Packed};
pub use family::{MAX_SAMPLES, Quality, Sampling, Subtables};
use result::Entry;
pub(crate) use result::stable_table;
pub use result::{Dynamic, Stable};

use super::result::Origin;
use super::{Discerner, Method, Notion, ReductsConfig, TestConfig};
use crate::control::{Control, Halt, Lease, Stop, Watch, try_filled, try_vec};
use crate::cover::Keep;
use crate::error::{Error, Result};
use crate::fraction::Fraction;
use crate::table::{Attribute, Row, Table};

/// A call that was stopped leaves the ties among more reducts than this in any order, so as to return at once.
const SORTED_AT_ONCE: usize = 100_000;
/// The words of reducts that are collected before they are looked up among the candidates.
const LOOKED_UP_AT_ONCE: usize = 4096;

/// Which dynamic reducts and cores to find.
#[derive(Clone, Debug)]
pub struct DynamicConfig {
    /// Which sets of attributes are tests. It is applied afresh to each subtable.
    pub test: TestConfig,
    /// The family.
    pub subtables: Subtables,
    /// The least stability, above 1/2. The default, 1, gives the F-dynamic reducts and cores.
    pub lambda: Fraction,
    /// Finds the cores alone, which takes no search.
    pub cores_only: bool,
    /// Leaves out reducts of more attributes.
    pub max_length: Option<usize>,
}

impl Default for DynamicConfig {
    fn default() -> Self {
        let (test, subtables) = Default::default();
        Self { test, subtables, lambda: Fraction::ONE, cores_only: false, max_length: None }
    }
}

impl DynamicConfig {
    fn check(&self, table: &Table) -> Result<()> {
        if self.lambda.share_cmp(1, 2).is_ge() {
            let lambda = self.lambda.to_f64();
            return Err(Error::Option(format!("`lambda` cannot be {lambda}: it is above 0.5, and at most 1")));
        }
        if self.cores_only && self.max_length.is_some() {
            return Err(Error::Option("`max-length` limits reducts, so it does not go with `cores-only`".to_owned()));
        }
        self.subtables.check(table)
    }

    fn settings(&self) -> Settings {
        let sampling = if let Subtables::Drawn(sampling) = &self.subtables { Some(sampling.clone()) } else { None };
        Settings { lambda: self.lambda, sampling, max_length: self.max_length, cores_only: self.cores_only }
    }
}

/// What a result keeps of its configuration.
#[derive(Clone, serde::Serialize, serde::Deserialize)]
struct Settings {
    lambda: Fraction,
    sampling: Option<Sampling>,
    max_length: Option<usize>,
    cores_only: bool,
}

impl Settings {
    /// The fewest of `samples` subtables that make up the share lambda.
    fn quorum(&self, samples: usize) -> usize {
        let floor = self.lambda.of(samples as u64);
        floor as usize + usize::from(self.lambda.share_cmp(floor, samples as u64).is_lt())
    }
}

/// What the search of one subtable gave.
struct Sampled<'a> {
    rows: Vec<Row>,
    core: Vec<Attribute>,
    /// Its reducts, if they may be new candidates.
    reducts: Packed,
    /// The candidates among its reducts.
    hits: Vec<u32>,
    lease: Lease<'a>,
}

struct Job<'a> {
    table: &'a Table,
    config: &'a DynamicConfig,
    notion: Notion,
    watch: &'a Watch,
}

impl<'a> Job<'a> {
    /// Finds the core and reducts of some rows. With `known`, it only notes which of those are among the reducts.
    fn search(&self, rows: Vec<Row>, known: Option<&Candidates>) -> Halt<Sampled<'a>> {
        let Self { table, config, notion, watch } = *self;
        let discerner = Discerner::new(table, rows.iter().copied(), notion, &config.test, watch)?;
        let (mut core, mut reducts, mut hits, mut lease) = (Vec::new(), Packed::default(), Vec::new(), watch.lease());
        if config.cores_only || config.max_length.is_some() {
            discerner.core(&mut core, watch)?;
        }
        if !config.cores_only {
            let mut kept = Ok(());
            let mut keep = |reduct: &[u32]| {
                kept = reducts.push(reduct, &mut lease).and_then(|place| match known {
                    Some(known) if place >= LOOKED_UP_AT_ONCE => known.find_all(&mut reducts, &mut hits, &mut lease),
                    _ => Ok(()),
                });
                if kept.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            };
            let all = ReductsConfig { method: Method::All, max_length: config.max_length, ..ReductsConfig::default() };
            let found = discerner.reducts(&all, Keep::Stream(&mut keep), watch)?;
            kept.and(found.outcome)?;
            known.map_or(Ok(()), |known| known.find_all(&mut reducts, &mut hits, &mut lease))?;
            if config.max_length.is_none() {
                let count = found.tally.total();
                core.extend(table.schema().attributes().filter(|a| found.tally.holding[a.index()] == count));
            }
        }
        Ok(Sampled { rows, core, reducts, hits, lease })
    }

    /// Estimates the steps that a subtable takes, if the table has this many reducts.
    fn work(&self, reducts: usize) -> usize {
        (16 * self.table.rows()).saturating_mul(self.table.schema().fields.len()) + 500 * reducts + 20_000
    }

    /// Searches some subtables, on all threads. `work` estimates the steps that one takes.
    fn sweep(
        &self,
        range: Range<usize>,
        known: Option<&Candidates>,
        work: usize,
        receive: &mut dyn FnMut(usize, Sampled<'a>) -> Halt,
    ) -> Halt {
        let search = |(): &mut (), index: usize| {
            self.search(self.config.subtables.checked_rows(self.table, range.start + index)?, known)
        };
        let work = work.saturating_mul(range.len());
        self.watch.for_each(range.len(), work, || (), search, |index, sampled| receive(range.start + index, sampled))
    }
}

/// The sums over the subtables that are finished.
struct Counts<'a> {
    /// How many have each row, have each attribute in their core, and have each candidate as a reduct.
    rows: Vec<u32>,
    cores: Vec<u32>,
    reducts: Vec<u32>,
    sizes: Vec<(usize, usize)>,
    lease: Lease<'a>,
}

impl<'a> Counts<'a> {
    fn new(rows: usize, width: usize, watch: &'a Watch) -> Halt<Self> {
        let (rows, cores) = (try_filled(0, rows)?, try_filled(0, width)?);
        Ok(Self { rows, cores, reducts: Vec::new(), sizes: Vec::new(), lease: watch.lease() })
    }

    /// Counts all of a subtable or, on failure, none of it.
    fn add(&mut self, index: usize, sampled: &Sampled, candidates: usize, job: &Job) -> Halt {
        let new = candidates - self.reducts.len();
        self.lease.reserve(&mut self.sizes, 1)?;
        self.lease.reserve(&mut self.reducts, new)?;
        self.reducts.resize(candidates, 0);
        self.sizes.push((index, sampled.rows.len()));
        sampled.rows.iter().for_each(|row| self.rows[row.index()] += 1);
        sampled.core.iter().for_each(|attribute| self.cores[attribute.index()] += 1);
        sampled.hits.iter().for_each(|&number| self.reducts[number as usize] += 1);
        job.watch.phase("searching subtables");
        let done = self.sizes.len() as f64 / job.config.subtables.count() as f64;
        job.watch.report(|progress| progress.fraction = Some(done));
        Ok(())
    }

    /// The result, given the core of the whole table and which candidates are its `own` reducts.
    fn conclude(
        mut self,
        mut origin: Origin,
        settings: Settings,
        static_core: Vec<Attribute>,
        candidates: Candidates,
        own: impl Fn(usize) -> bool,
        watch: &Watch,
    ) -> Result<Dynamic> {
        let (finished, sets) = (self.sizes.len(), candidates.sets);
        let quorum = settings.quorum(finished);
        let entry = |number| Entry { place: candidates.places[number], count: self.reducts[number], own: own(number) };
        let mut entries = try_vec((0..self.reducts.len()).map(entry))?;
        entries.retain(|entry| entry.own || entry.count as usize >= quorum);
        entries.sort_unstable_by_key(|entry| Reverse(entry.count));
        if origin.ending.stop.is_none() || entries.len() <= SORTED_AT_ONCE {
            let by_attributes = |entry: &Entry| (sets.at(entry.place).len(), sets.at(entry.place));
            let sorter = if entries.len() <= SORTED_AT_ONCE { &Watch::unlimited() } else { watch };
            let mut meter = sorter.meter();
            let sorted = entries.chunk_by_mut(|a, b| a.count == b.count).try_for_each(|ties| {
                meter.spend(200 * ties.len())?;
                sorter.sort(ties, |a, b| by_attributes(a).cmp(&by_attributes(b)))
            });
            origin.ending.stop = origin.ending.stop.or(sorted.err());
        }
        self.sizes.sort_unstable();
        let having = |least: usize| self.rows.iter().filter(|&&count| count as usize >= least).count();
        let (rows, entire, central) = (self.rows.len(), having(1), having(finished));
        let Settings { lambda, sampling, max_length, cores_only } = settings;
        Ok(Dynamic {
            origin,
            lambda,
            sampling,
            max_length,
            quorum,
            static_core,
            cores: self.cores,
            reducts: (!cores_only).then_some((sets, entries)),
            quality: Quality { rows, entire, central, sizes: self.sizes },
        })
    }
}

/// Makes candidates of the reducts of a subtable.
fn admit(sampled: &mut Sampled, candidates: &mut Candidates, watch: &Watch) -> Halt {
    let mut meter = watch.meter();
    for reduct in sampled.reducts.iter() {
        meter.spend(100)?;
        sampled.lease.reserve(&mut sampled.hits, 1)?;
        sampled.hits.push(candidates.number(reduct)?);
    }
    Ok(())
}

impl Table {
    /// The dynamic reducts and cores. If a limit stops the call, the result is exactly that of the subtables which were
    /// finished, and an error if there are none.
    pub fn dynamic(&self, config: &DynamicConfig, control: &Control) -> Result<Dynamic> {
        self.dynamic_within(config, &Watch::new(control))
    }

    pub(crate) fn dynamic_within(&self, config: &DynamicConfig, watch: &Watch) -> Result<Dynamic> {
        config.check(self)?;
        let job = Job { table: self, config, notion: config.test.notion_for(self)?, watch };
        let stopped = |stop: Stop| match stop {
            Stop::Memory if !config.cores_only => Error::TooLarge(
                "the reducts of the table and of one subtable need more memory than the budget; set `max-length`, or \
                 `cores-only`, which needs no search, or a higher `memory-limit`"
                    .to_owned(),
            ),
            _ => Error::from(stop),
        };
        let width = self.schema().fields.len();
        let mut candidates = Candidates::new(width, watch.lease());
        let mut whole = job.search(try_vec(Row::all(self.rows()))?, None).map_err(stopped)?;
        admit(&mut whole, &mut candidates, watch).map_err(stopped)?;
        let (core, own) = (std::mem::take(&mut whole.core), candidates.places.len());
        drop(whole);

        let (mut counts, settings) = (Counts::new(self.rows(), width, watch)?, config.settings());
        let (samples, work) = (config.subtables.count(), job.work(own));
        let adding = if config.cores_only { 0 } else { samples - settings.quorum(samples) + 1 };
        let mut outcome = job.sweep(0..adding, None, work, &mut |index, mut sampled| {
            admit(&mut sampled, &mut candidates, watch)?;
            counts.add(index, &sampled, candidates.places.len(), &job)
        });
        outcome = outcome.and_then(|()| {
            let mut count = |index, sampled| counts.add(index, &sampled, candidates.places.len(), &job);
            job.sweep(adding..samples, Some(&candidates), work, &mut count)
        });
        if counts.sizes.is_empty() {
            outcome.map_err(stopped)?;
        }

        let test = TestConfig { notion: Some(job.notion), ..config.test };
        let origin = Origin { schema: self.schema().clone(), test, ending: watch.finish(outcome)? };
        counts.conclude(origin, settings, core, candidates, |number| number < own, watch)
    }
}
