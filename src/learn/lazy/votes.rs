//! The lazy classifiers that start from each kept row's *difference*: the attributes on which it is not the new row.
//!
//! The rows that share with r all that r shares with the new row are those whose difference lies within r's. So the
//! minimal differences of each decision say which rules r and the new row have in common (Delimata, Moshkov, Skowron and
//! Suraj, *Inhibitory Rules in Data Analysis*, 2009).

use std::ops::Range;

use super::{Memory, Queries};
use crate::control::{Halt, Meter, Watch, try_vec};
use crate::cover::{Family, SubsetIndex, size};
use crate::learn::answers::{Form, Sheet, spelled};
use crate::learn::{ModelConfig, ModelKind};
use crate::table::{Code, Value, with_codes};

const NEIGHBOURS: usize = 3;

pub(super) struct Poll<'a> {
    pub memory: &'a Memory,
    pub config: &'a ModelConfig,
    /// The minimal clauses of the kept rows, and their index.
    pub clauses: &'a Family,
    pub index: &'a SubsetIndex,
    pub watch: &'a Watch,
}

/// The different differences among the rows of one decision, and how many rows have each.
struct Class {
    decision: usize,
    differences: Family,
    rows: Vec<u32>,
}

impl Poll<'_> {
    pub fn take<'a>(&self, queries: &Queries, block: Range<usize>, form: Form<'a>) -> Halt<Sheet<'a>> {
        let (coded, mut sheet, mut meter) = (&self.memory.coded, Sheet::new(form, block.len())?, self.watch.meter());
        let (mut differences, mut lease) = (Family::new(coded.width()), self.watch.lease());
        differences.words = lease.filled_large(0, coded.rows * differences.width())?;
        let mut bytes = lease.filled(0, coded.rows)?;
        for (place, query) in block.enumerate() {
            self.compare(queries, query, &mut differences, &mut bytes, &mut meter)?;
            let mut scores = vec![0.0; form.classes.len()];
            let said = |scores: &[f64], figure: &str| -> Vec<String> {
                let classes = Value::all(scores.len()).filter(|_| form.details.reasons);
                classes.map(|d| format!("{}: {figure} {}", spelled(&coded.schema, d), scores[d.index()])).collect()
            };
            match self.config.kind {
                ModelKind::LazyDeterministic => {
                    self.shared_rules(&differences, &mut meter, |decision, rows, present| {
                        scores[decision] += if present.len() == 1 { f64::from(rows) } else { 0.0 };
                    })?;
                    sheet.explain(place, said(&scores, "votes for"));
                }
                ModelKind::LazyInhibitory => {
                    self.shared_rules(&differences, &mut meter, |_, rows, present| {
                        present.iter().for_each(|&decision| scores[decision] += f64::from(rows));
                    })?;
                    let against: Vec<_> = scores.iter().map(|spared| coded.rows as f64 - spared).collect();
                    sheet.explain(place, said(&against, "votes against"));
                    if scores.len() > 1 && against.iter().all(|&votes| votes == against[0]) {
                        scores.fill(0.0);
                    }
                }
                ModelKind::LazyReducts if differences.clauses().all(|difference| size(difference) > 0) => {
                    self.changes(&differences, &mut scores, &mut meter)?;
                    sheet.explain(place, said(&scores, "clauses changed"));
                    let tied = scores.len() > 1 && scores.iter().all(|&changes| changes == scores[0]);
                    scores.iter_mut().for_each(|score| *score = if tied { 0.0 } else { 1.0 / (1.0 + *score) });
                }
                kind => {
                    let wanted =
                        if kind == ModelKind::LazyReducts { 1 } else { self.config.neighbours.unwrap_or(NEIGHBOURS) };
                    let nearest = nearest(&differences, &self.memory.copies, wanted)?;
                    nearest.iter().for_each(|&(_, row)| {
                        scores[self.memory.decisions[row].index()] += f64::from(self.memory.copies[row])
                    });
                    sheet.explain(place, nearest.iter().map(|&(distance, row)| self.neighbour(row, distance)));
                }
            }
            sheet.score(place, &scores, false);
        }
        Ok(sheet)
    }

    /// Finds the difference of each row, eight attributes at a time so that a vector holds many rows.
    fn compare(
        &self,
        queries: &Queries,
        query: usize,
        differences: &mut Family,
        bytes: &mut [u8],
        meter: &mut Meter,
    ) -> Halt {
        let (coded, width) = (&self.memory.coded, differences.width());
        differences.words.fill(0);
        for first in (0..coded.width()).step_by(8) {
            bytes.fill(0);
            for attribute in coded.attributes().skip(first).take(8) {
                let bit = 1 << (attribute.index() % 8);
                match queries.value(query, attribute) {
                    Some(value) => with_codes!(&coded[attribute], |cells| mark(bytes, cells, value, bit)),
                    None => bytes.iter_mut().for_each(|byte| *byte |= bit),
                }
            }
            let place = |(word, &byte): (&mut u64, &u8)| *word |= u64::from(byte) << (first % 64);
            match width {
                1 => differences.words.iter_mut().zip(&*bytes).for_each(place),
                _ => differences.words[first / 64..].iter_mut().step_by(width).zip(&*bytes).for_each(place),
            }
            meter.spend(4 * bytes.len())?;
        }
        meter.spend(4 * bytes.len())
    }

    fn neighbour(&self, row: usize, distance: usize) -> String {
        let Memory { coded, decisions, origins, copies, .. } = self.memory;
        let more = if copies[row] > 1 { format!(" and {} like it", copies[row] - 1) } else { String::new() };
        format!(
            "row {}{more} ({}): distance {distance}",
            origins[row].index() + 1,
            spelled(&coded.schema, decisions[row])
        )
    }

    /// The differences that pass a test, for each decision that some row has.
    fn classes(&self, all: &Family, wanted: impl Fn(&[u64]) -> bool, meter: &mut Meter) -> Halt<Vec<Class>> {
        let (mut classes, mut rest, width) = (Vec::new(), all.clauses(), all.width());
        let (hasher, mut places) = (foldhash::fast::FixedState::default(), hashbrown::HashTable::<u32>::new());
        let hash =
            |words: &[u64]| words.iter().fold(0, |hash, &word| std::hash::BuildHasher::hash_one(&hasher, hash ^ word));
        for run in self.memory.decisions.chunk_by(Value::eq) {
            let mut class =
                Class { decision: run[0].index(), differences: Family::new(all.universe()), rows: Vec::new() };
            places.clear();
            for difference in rest.by_ref().take(run.len()).filter(|difference| wanted(difference)) {
                let held = |place: &u32| &class.differences.words[*place as usize * width..][..width];
                let same = |place: &u32| held(place).iter().eq(difference);
                if let Some(&place) = places.find(hash(difference), same) {
                    class.rows[place as usize] += 1;
                    continue;
                }
                places.insert_unique(hash(difference), class.rows.len() as u32, |place| hash(held(place)));
                class.differences.extend(difference)?;
                class.rows.push(1);
            }
            meter.spend(20 * run.len())?;
            classes.push(class);
        }
        Ok(classes)
    }

    /// Calls `each` with a decision, a number of its rows, and the decisions of all rows that agree with those wherever
    /// the new row does.
    fn shared_rules(
        &self,
        differences: &Family,
        meter: &mut Meter,
        mut each: impl FnMut(usize, u32, &[usize]),
    ) -> Halt {
        let (classes, mut present) = (self.classes(differences, |_| true, meter)?, Vec::new());
        let minimal = |class: &Class| class.differences.clone().absorb(usize::MAX, self.watch);
        let minimal = classes.iter().map(minimal).collect::<Halt<Vec<_>>>()?;
        // A row with company has no vote for its decision, however much company it has.
        let enough = if self.config.kind == ModelKind::LazyDeterministic { 1 } else { classes.len() };
        for class in &classes {
            for (difference, &rows) in class.differences.clauses().zip(&class.rows) {
                let others = classes.iter().zip(&minimal).filter(|(other, _)| other.decision != class.decision);
                let within = others.filter(|(_, minimal)| minimal.absorbs(difference)).map(|(other, _)| other.decision);
                present.clear();
                present.extend(within.take(enough).chain([class.decision]));
                each(class.decision, rows, &present);
                meter.spend(30 * classes.len())?;
            }
        }
        Ok(())
    }

    /// For each decision, the minimal clauses that come and go if the new row is added with it.
    fn changes(&self, differences: &Family, changes: &mut [f64], meter: &mut Meter) -> Halt {
        meter.spend(differences.len() * (1 + self.index.len() / 32))?;
        let classes = self.classes(differences, |difference| !self.index.absorbs(difference), meter)?;
        for (decision, changes) in changes.iter_mut().enumerate() {
            let mut added = Family::new(differences.universe());
            let mut others = classes.iter().filter(|class| class.decision != decision);
            others.try_for_each(|class| added.extend(&class.differences.words))?;
            if !added.is_empty() {
                let index = added.absorb(usize::MAX, self.watch)?;
                *changes = (added.len() + self.clauses.clauses().filter(|clause| index.absorbs(clause)).count()) as f64;
            }
            meter.spend(20 * self.clauses.len() + classes.len())?;
        }
        Ok(())
    }
}

fn mark<C: Code>(bytes: &mut [u8], cells: &[C], value: Value, bit: u8) {
    let value = C::new(value.index());
    bytes.iter_mut().zip(cells).for_each(|(byte, &cell)| *byte |= if cell == value { 0 } else { bit });
}

/// The distance and the position of the nearest rows, with all that tie with the last of them. Each counts as
/// often as it has `copies`. If even the nearest has
/// nothing in common with the new row, there are none.
fn nearest(differences: &Family, copies: &[u32], wanted: usize) -> Halt<Vec<(usize, usize)>> {
    let distances = match differences.width() {
        1 => try_vec(differences.words.iter().map(|word| word.count_ones()))?,
        _ => try_vec(differences.clauses().map(|difference| size(difference) as u32))?,
    };
    let (mut rows_at, mut within) = (vec![0; differences.universe() + 1], 0);
    distances.iter().zip(copies).for_each(|(&distance, &rows)| rows_at[distance as usize] += rows as usize);
    if differences.universe() > 0 && rows_at[..differences.universe()].iter().all(|&rows| rows == 0) {
        return Ok(Vec::new());
    }
    let is_enough = |rows: &usize| {
        within += rows;
        within >= wanted
    };
    let reach = rows_at.iter().position(is_enough).unwrap_or(usize::MAX);
    let all = distances.iter().map(|&distance| distance as usize).zip(0..);
    let mut nearest: Vec<_> = all.filter(|&(distance, _)| distance <= reach).collect();
    nearest.sort_unstable();
    Ok(nearest)
}
