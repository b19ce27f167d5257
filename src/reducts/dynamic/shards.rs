//! A family of subtables in shards. The whole table and then each subtable is a unit of work, and a shard takes a run
//! of them. It reports every reduct that it meets, since it cannot know which are stable elsewhere.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::candidates::Candidates;
use super::{Counts, Dynamic, DynamicConfig, Job, MAX_SAMPLES, Settings, admit};
use crate::control::{Control, Watch, try_vec};
use crate::error::Result;
use crate::reducts::TestConfig;
use crate::reducts::result::Origin;
use crate::reducts::shards::text::{Parts, Writer, damaged};
use crate::reducts::shards::{self, Shard};
use crate::table::{Attribute, Row, Table};

/// What a shard says besides its numbers, which are: the rows of each of its subtables; the subtables that have each
/// row, and each attribute in their core; and its reducts, each after twice its count, plus one if the table has it.
#[derive(Serialize, Deserialize)]
struct Summary {
    settings: Settings,
    samples: usize,
    rows: usize,
    /// In the shard that has the whole table, its core.
    core: Vec<u32>,
}

/// The subtables of a shard.
fn subtables(number: usize, count: usize, samples: usize) -> Range<usize> {
    let end = |number: usize| ((samples as u64 + 1) * number as u64).div_ceil(count as u64).saturating_sub(1) as usize;
    end(number - 1)..end(number)
}

impl Table {
    /// One shard of [`dynamic`](Self::dynamic). A shard is whole, so reaching a limit is an error.
    pub fn dynamic_shard(&self, config: &DynamicConfig, shard: Shard, control: &Control) -> Result<String> {
        config.check(self)?;
        let (watch, width, samples) = (&Watch::new(control), self.schema().fields.len(), config.subtables.count());
        let job = Job { table: self, config, notion: config.test.notion_for(self)?, watch };
        let (mut candidates, mut core) = (Candidates::new(width, watch.lease()), Vec::new());
        if shard.number() == 1 {
            let mut whole = job.search(try_vec(Row::all(self.rows()))?, None)?;
            admit(&mut whole, &mut candidates, watch)?;
            core.extend(whole.core.iter().map(|attribute| attribute.0));
        }
        let (own, mut counts) = (candidates.places.len(), Counts::new(self.rows(), width, watch)?);
        job.sweep(
            subtables(shard.number(), shard.count(), samples),
            None,
            job.work(own),
            &mut |index, mut sampled| {
                admit(&mut sampled, &mut candidates, watch)?;
                counts.add(index, &sampled, candidates.places.len(), &job)
            },
        )?;

        let test = TestConfig { notion: Some(job.notion), ..config.test };
        let summary = Summary { settings: config.settings(), samples, rows: self.rows(), core };
        let config = DynamicConfig { test, ..config.clone() };
        let mut writer = Writer::new(shards::Job::Dynamic, self, (test, &config), shard, &summary);
        counts.sizes.sort_unstable();
        counts.sizes.iter().try_for_each(|&(_, rows)| writer.number(rows))?;
        counts.rows.iter().chain(&counts.cores).try_for_each(|&count| writer.number(count as usize))?;
        // Threads number the candidates in any order.
        let set = |number: usize| candidates.sets.at(candidates.places[number]);
        let mut order = try_vec(0..candidates.places.len())?;
        watch.sort(&mut order, |&a, &b| set(a).cmp(set(b)))?;
        for number in order {
            let count = counts.reducts.get(number).map_or(0, |&count| count as usize);
            writer.number(2 * count + usize::from(number < own))?;
            writer.set(set(number))?;
        }
        writer.finish()
    }
}

impl Dynamic {
    /// Puts together what [`Table::dynamic_shard`] gave. It is an error if a shard is missing, repeated, damaged, or of
    /// another job, and if a limit is reached.
    pub fn merge<S: AsRef<str>>(shards: &[S], control: &Control) -> Result<Self> {
        let watch = Watch::new(control);
        let Parts { schema, test, parts } = Parts::<Summary>::read(shards::Job::Dynamic, shards, &watch)?;
        let (first, count, width) = (&parts[0].0, parts.len(), schema.fields.len());
        let (settings, samples, rows) = (first.settings.clone(), first.samples, first.rows);
        let core: Vec<_> = first.core.iter().copied().map(Attribute).collect();
        if !(1..=MAX_SAMPLES).contains(&samples) || rows > shards[0].as_ref().len() {
            return Err(damaged("its sizes are out of range"));
        }
        let (mut counts, mut candidates) = (Counts::new(rows, width, &watch)?, Candidates::new(width, watch.lease()));
        let (mut own, mut set, mut meter) = (Vec::new(), Vec::new(), watch.meter());
        for ((_, mut numbers), number) in parts.into_iter().zip(1..) {
            let range = subtables(number, count, samples);
            counts.lease.reserve(&mut counts.sizes, range.len())?;
            for index in range.clone() {
                counts.sizes.push((index, numbers.number(rows)?));
            }
            for sum in counts.rows.iter_mut().chain(&mut counts.cores) {
                meter.spend(4)?;
                *sum += numbers.number(range.len())? as u32;
            }
            // A set that no subtable has had so far can be stable only if enough of them are left.
            let adding = number == 1 || samples - range.start >= settings.quorum(samples);
            while !numbers.is_empty() {
                meter.spend(100)?;
                let mark = numbers.number(2 * range.len() + 1)?;
                numbers.set(width, &mut set)?;
                let Some(place) = (if adding { Some(candidates.number(&set)?) } else { candidates.get(&set) }) else {
                    continue;
                };
                if place as usize == own.len() {
                    counts.lease.reserve(&mut own, 1)?;
                    counts.lease.reserve(&mut counts.reducts, 1)?;
                    own.push(mark % 2 == 1);
                    counts.reducts.push(0);
                }
                let sum = &mut counts.reducts[place as usize];
                *sum = sum.saturating_add((mark / 2) as u32);
            }
        }
        let origin = Origin { schema, test, ending: watch.finish(Ok(()))? };
        let merged = counts.conclude(origin, settings, core, candidates, |number| own[number], &watch)?;
        merged.ending().stop.map_or(Ok(merged), |stop| Err(stop.into()))
    }
}
