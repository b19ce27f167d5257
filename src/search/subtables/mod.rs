//! The separable subtables of a table.
//!
//! A subtable is a list of rows, kept in order of class so that one pass counts every class in every part. Its key is
//! the OR of its rows' signatures. A signature holds the bits of each cell and their complements, so the key tells
//! which attributes are constant and at which values, and that identifies a separable subtable. Where it is shorter,
//! a signature is one bit for the row itself.

mod layout;

pub(crate) use layout::Subtables;

use super::space::{Division, Shape, Size, Space};
use crate::control::{Halt, Lease, Meter};
use crate::table::{Attribute, Code, Row, Value, with_codes};

/// Cells handled between two looks at the meter.
const STRETCH: usize = 1 << 16;

/// A state of [`Subtables`].
#[derive(Default)]
pub(crate) struct Subtable {
    rows: Vec<Row>,
    /// The attributes that may vary, and all of their conditions that a row may meet. Both ascend.
    live: Vec<Attribute>,
    conditions: Vec<u32>,
    /// The rows in order of the parts of the split `sorted_by`, and where each part ends.
    sorted: Vec<Row>,
    ends: Vec<u32>,
    sorted_by: Option<u32>,
}

impl Subtable {
    pub fn rows(&self) -> &[Row] {
        &self.rows
    }
}

/// The rows that meet one condition.
#[derive(Clone, Copy, Default)]
struct Tally {
    rows: u32,
    /// The classes among them that have a single answer.
    singles: u32,
    /// The sum of the squared sizes of the classes.
    squares: u64,
}

impl Tally {
    #[inline]
    fn add_class(&mut self, rows: u32, single: bool) {
        self.rows += rows;
        self.singles += u32::from(single & (rows > 0));
        self.squares += u64::from(rows) * u64::from(rows);
    }

    #[inline]
    fn pairs(self) -> u64 {
        (u64::from(self.rows) * u64::from(self.rows) - self.squares) / 2
    }
}

/// An entry for each condition. Between calls, all but `places` are as they began.
pub(crate) struct Counters {
    /// The rows of the class being counted.
    class: Vec<u32>,
    tallies: Vec<Tally>,
    /// The answers that all the rows have.
    shared: Vec<u64>,
    places: Vec<u32>,
}

impl Subtables<'_> {
    #[inline]
    fn cells_of(&self, row: Row) -> &[u32] {
        &self.cells[row.index() * self.width..][..self.width]
    }

    #[inline]
    fn condition(&self, division: &Division, part: usize) -> u32 {
        let (attribute, value) = division.condition(part);
        self.firsts[attribute.index()] + value.0
    }

    /// Notes for the condition of each of the parts its position among them.
    #[inline]
    fn place(&self, counters: &mut Counters, division: &Division, parts: std::ops::Range<usize>) {
        parts.zip(0..).for_each(|(part, place)| counters.places[self.condition(division, part) as usize] = place);
    }

    /// The part of each split that holds a row, once all parts have been placed.
    #[inline]
    fn parts_of(&self, row: Row, counters: &Counters, division: &Division) -> impl Iterator<Item = usize> {
        let cells = self.cells_of(row);
        division.splits.iter().map(|split| counters.places[cells[split.attribute.index()] as usize] as usize)
    }

    /// Adds the rows of one class to the tallies.
    #[inline]
    fn tally(&self, state: &Subtable, rows: &[Row], counters: &mut Counters, mut meter: Option<&mut Meter>) -> Halt {
        let Counters { class: counts, tallies, shared, .. } = counters;
        let (counts, tallies, live) = (&mut counts[..], &mut tallies[..], &state.live[..]);
        for stretch in rows.chunks(STRETCH >> live.len().max(1).ilog2().min(16)) {
            meter.as_mut().map_or(Ok(()), |meter| meter.spend(stretch.len() * live.len()))?;
            for &row in stretch {
                let cells = self.cells_of(row);
                live.iter().for_each(|attribute| counts[cells[attribute.index()] as usize] += 1);
            }
        }
        let class = self.goal.classes[rows[0].index()] as usize;
        let (words, single) = (self.answer_words, self.goal.sets[class].len() == 1);
        let answers = &self.answers[class * words..][..words];
        let mut collect = |condition: u32| {
            let count = std::mem::take(&mut counts[condition as usize]);
            tallies[condition as usize].add_class(count, single);
            if words > 0 && count > 0 {
                shared[condition as usize * words..].iter_mut().zip(answers).for_each(|(word, own)| *word &= own);
            }
        };
        if rows.len() * live.len() < state.conditions.len() {
            rows.iter().for_each(|&row| live.iter().for_each(|a| collect(self.cells_of(row)[a.index()])));
        } else {
            state.conditions.iter().copied().for_each(collect);
        }
        Ok(())
    }
}

/// Adds the signature of each row to the key at its place.
#[inline(always)]
fn sign(rows: impl Iterator<Item = (usize, usize)>, signatures: &[u64], words: usize, keys: &mut [u64]) {
    for (row, place) in rows {
        let (key, signature) = (&mut keys[place * words..][..words], &signatures[row * words..][..words]);
        key.iter_mut().zip(signature).for_each(|(word, bits)| *word |= bits);
    }
}

#[inline]
fn size(tally: Tally, shares_answer: bool, tolerance: u64) -> Size {
    let pairs = if shares_answer || tally.pairs() <= tolerance { 0 } else { tally.pairs() };
    // A leaf that may be impure can serve several decisions.
    Size { rows: tally.rows, decisions: if tolerance == 0 { tally.singles.max(2) } else { 2 }, pairs }
}

impl Space for Subtables<'_> {
    type State = Subtable;
    type Scratch = Counters;

    fn scratch(&self, lease: &mut Lease) -> Halt<Counters> {
        let conditions = self.firsts[self.width] as usize;
        Ok(Counters {
            class: lease.filled(0, conditions)?,
            tallies: lease.filled(Tally::default(), conditions)?,
            shared: lease.filled(u64::MAX, conditions.saturating_mul(self.answer_words))?,
            places: lease.filled(0, conditions)?,
        })
    }

    fn outline(&self) -> (Size, Shape) {
        self.outline
    }

    fn whole(&self, state: &mut Subtable) {
        state.rows.clone_from(&self.by_class);
        (state.live, state.conditions) = (Attribute::all(self.width).collect(), (0..self.firsts[self.width]).collect());
    }

    fn words(&self) -> usize {
        self.words
    }

    fn key(&self, state: &Subtable, key: &mut [u64]) {
        for (index, word) in key.iter_mut().enumerate() {
            *word = state.rows.iter().fold(0, |word, row| word | self.signatures[row.index() * self.words + index]);
        }
    }

    fn keys(&self, state: &Subtable, counters: &mut Counters, division: &Division, split: usize, keys: &mut [u64]) {
        let split = &division.splits[split];
        self.place(counters, division, split.parts.clone());
        keys.fill(0);
        let places = &counters.places[self.firsts[split.attribute.index()] as usize..];
        with_codes!(&self.coded[split.attribute], |codes| {
            let rows = state.rows.iter().map(|row| (row.index(), places[codes[row.index()].index()] as usize));
            match self.words {
                1 => sign(rows, &self.signatures, 1, keys),
                2 => sign(rows, &self.signatures, 2, keys),
                words => sign(rows, &self.signatures, words, keys),
            }
        });
    }

    fn divide(
        &self,
        state: &mut Subtable,
        counters: &mut Counters,
        division: &mut Division,
        meter: Option<&mut Meter>,
    ) -> Halt {
        let mut meter = meter.filter(|_| state.rows.len() * state.live.len() > STRETCH);
        let classes = &self.goal.classes[..];
        let mut rest = &state.rows[..];
        while let Some(first) = rest.first() {
            let class = classes[first.index()];
            let (rows, later) = rest.split_at(rest.iter().take_while(|row| classes[row.index()] == class).count());
            self.tally(state, rows, counters, meter.as_deref_mut())?;
            rest = later;
        }
        state.sorted_by = None;
        division.clear();
        let mut conditions = &state.conditions[..];
        for &attribute in &state.live {
            let (first, end) = (self.firsts[attribute.index()], self.firsts[attribute.index() + 1]);
            while let Some((&condition, later)) = conditions.split_first().filter(|(first, _)| **first < end) {
                conditions = later;
                let tally = std::mem::take(&mut counters.tallies[condition as usize]);
                if tally.rows > 0 {
                    let shared = &mut counters.shared[condition as usize * self.answer_words..][..self.answer_words];
                    let common = shared.iter_mut().fold(0, |any, word| any | std::mem::replace(word, u64::MAX));
                    division.push(Value(condition - first), size(tally, common != 0, self.tolerance));
                }
            }
            division.close(attribute);
        }
        Ok(())
    }

    fn narrow(
        &self,
        state: &mut Subtable,
        counters: &mut Counters,
        division: &Division,
        part: usize,
        child: &mut Subtable,
    ) {
        let index = division.parts[part].split;
        let split = &division.splits[index as usize];
        if state.sorted_by.replace(index) != Some(index) {
            state.ends.clear();
            let mut end = 0;
            for part in split.parts.clone() {
                counters.places[self.condition(division, part) as usize] = end;
                end += division.parts[part].size.rows;
                state.ends.push(end);
            }
            state.sorted.resize(state.rows.len(), Row(0));
            let (places, sorted) =
                (&mut counters.places[self.firsts[split.attribute.index()] as usize..], &mut state.sorted[..]);
            with_codes!(&self.coded[split.attribute], |codes| for &row in &state.rows {
                let place = &mut places[codes[row.index()].index()];
                sorted[*place as usize] = row;
                *place += 1;
            });
        }
        let (end, rows) = (state.ends[part - split.parts.start] as usize, division.parts[part].size.rows as usize);
        child.rows.clear();
        child.rows.extend_from_slice(&state.sorted[end - rows..end]);
        child.live.clear();
        child.conditions.clear();
        if division.parts[part].size.is_leaf() {
            return;
        }
        // A few rows meet few of the conditions of attributes with many values.
        let sparse = 4 * rows * division.splits.len() < division.parts.len();
        for other in division.splits.iter().filter(|other| other.attribute != split.attribute) {
            let attribute = other.attribute.index();
            child.live.push(other.attribute);
            if sparse {
                child.conditions.extend(child.rows.iter().map(|&row| self.cells_of(row)[attribute]));
            } else {
                let first = self.firsts[attribute];
                child.conditions.extend(division.parts[other.parts.clone()].iter().map(|part| first + part.value.0));
            }
        }
        if sparse {
            child.conditions.sort_unstable();
            child.conditions.dedup();
        }
    }

    fn single(&self, state: &Subtable, division: &Division, named: &[usize], child: &mut Subtable) {
        let meets =
            |row: Row, part| self.cells_of(row)[division.condition(part).0.index()] == self.condition(division, part);
        child.rows.clear();
        child.rows.extend(state.rows.iter().find(|&&row| named.iter().all(|&part| meets(row, part))));
    }

    fn heaviest_row(
        &self,
        state: &Subtable,
        counters: &mut Counters,
        division: &Division,
        weights: &[u128],
        named: &mut [usize],
        meter: Option<&mut Meter>,
    ) -> Halt {
        self.place(counters, division, 0..division.parts.len());
        let weight = |row| self.parts_of(row, counters, division).fold(0u128, |sum, p| sum.saturating_add(weights[p]));
        let (mut meter, mut most, mut heaviest) =
            (meter.filter(|_| state.rows.len() * named.len() > STRETCH), 0, Row(0));
        for &row in &state.rows {
            meter.as_mut().map_or(Ok(()), |meter| meter.spend(2 * named.len()))?;
            let own = weight(row);
            if own >= most {
                (most, heaviest) = (own, row);
            }
        }
        named.iter_mut().zip(self.parts_of(heaviest, counters, division)).for_each(|(named, part)| *named = part);
        Ok(())
    }

    fn count_rows(&self, state: &Subtable, counters: &mut Counters, division: &Division, allowed: &[bool]) -> u64 {
        self.place(counters, division, 0..division.parts.len());
        state.rows.iter().filter(|&&row| self.parts_of(row, counters, division).all(|part| allowed[part])).count()
            as u64
    }

    fn effort(&self, state: &Subtable) -> usize {
        state.rows.len() * (1 + self.words) + 20
    }

    fn heap_bytes(&self, state: &Subtable) -> usize {
        let Subtable { rows, live, conditions, ends, .. } = state;
        // The rows count twice, since `sorted` grows to their length later.
        4 * (2 * rows.capacity() + live.capacity() + conditions.capacity() + ends.capacity())
    }
}
