//! The best split of one attribute at one node.
//!
//! The node's items are first summed by value and label, in an array if that is small and otherwise by sorting. All
//! splits are then judged in a pass or two over those sums.

use super::sample::{Sample, resize};
use super::tally::{Entry, Tally, Weight};
use crate::control::{Halt, Meter};
use crate::table::{Attribute, Code, Codes, Domain, Value, with_codes};
use crate::trees::split::Shape;
use crate::trees::{Criterion, Judge, Splits, TreeConfig};

/// Scores this close are a tie, which goes to the earlier attribute or value. It is above the rounding of entropy.
pub(super) const TIE: f64 = 1e-6;

/// The attributes that are counted in one pass. With one alone, each addition to a frequent value waits for the last.
pub(super) const TOGETHER: usize = 4;

/// Whether a score beats the best so far.
#[inline(always)]
pub(super) fn is_better<T>(score: f64, best: &Option<(f64, T)>) -> bool {
    best.as_ref().is_none_or(|(least, _)| score < least - TIE)
}

/// Which splits are allowed, and how they are judged.
#[derive(Clone, Copy)]
pub(super) struct Rules<'a> {
    pub config: &'a TreeConfig,
    pub judge: Judge,
    pub branches: usize,
}

impl Rules<'_> {
    #[inline(always)]
    pub fn combine(self, a: f64, b: f64) -> f64 {
        if self.judge == Judge::Worst { if a > b { a } else { b } } else { a + b }
    }

    /// The uncertainty of one answer, if it has enough rows.
    #[inline(always)]
    fn answer(self, tally: &mut Tally, sample: &Sample) -> Option<f64> {
        (tally.rows() >= self.config.min_leaf.unwrap_or(1)).then(|| tally.uncertainty(sample))
    }
}

/// What an attribute that is not constant offers.
pub(super) struct Finding {
    pub attribute: Attribute,
    /// The score and the shape of its best split, if any is allowed.
    pub best: Option<(f64, Shape)>,
    /// After a multiway split, its most uncertain value, and the uncertainty of that one and of the next.
    pub hardest: Value,
    pub worst: [f64; 2],
}

impl Finding {
    #[inline(always)]
    fn offer(&mut self, sides: Option<(f64, f64)>, rules: Rules, shape: Shape) {
        if let Some(score) = sides.map(|(a, b)| rules.combine(a, b)).filter(|&score| is_better(score, &self.best)) {
            self.best = Some((score, shape));
        }
    }
}

/// The working space of one thread.
#[derive(Default)]
pub(super) struct Scanner {
    /// The weight of each value and label. All zero between calls.
    grid: Vec<Weight>,
    keys: Vec<u64>,
    spare_keys: Vec<u64>,
    /// The sums, by ascending value.
    entries: Vec<Entry>,
    /// For each value from the last down, the uncertainty of the side that starts with it.
    high_sides: Vec<Option<f64>>,
    part: Tally,
    rest: Tally,
}

fn by_value(entries: &[Entry]) -> impl DoubleEndedIterator<Item = &[Entry]> {
    entries.chunk_by(|a, b| a.value == b.value)
}

impl Scanner {
    /// The uncertainty of the whole node.
    pub fn whole(&mut self, sample: &Sample) -> f64 {
        self.rest.fill(sample);
        self.rest.uncertainty(sample)
    }

    /// Judges every split of up to [`TOGETHER`] attributes. Those that are constant give nothing.
    pub fn scan(
        &mut self,
        sample: &Sample,
        attributes: &[Attribute],
        rules: Rules,
        meter: &mut Meter,
        findings: &mut Vec<Finding>,
    ) -> Halt {
        let (coded, items, labels) = (&sample.subject.distinct.coded, sample.rows.len(), sample.totals.len());
        let size = |attribute| coded.values(attribute).saturating_mul(labels);
        let dense = |attribute| size(attribute) <= (8 * items + 32).min(1 << 20);
        let stride = attributes.iter().map(|&a| if dense(a) { size(a) } else { 0 }).max().unwrap_or(0);
        grow_to(&mut self.grid, TOGETHER * stride)?;
        grow_to(&mut self.entries, items + 1)?;
        let (mut columns, mut bytes) = ([&[][..]; TOGETHER], 0);
        for &attribute in attributes {
            if let Codes::U8(cells) = &coded[attribute]
                && dense(attribute)
            {
                (columns[bytes], bytes) = (cells, bytes + 1);
            }
        }
        if bytes == TOGETHER {
            count(sample, columns, &mut self.grid, stride);
        }
        for (place, &attribute) in attributes.iter().enumerate() {
            meter.spend(50 + 4 * items)?;
            let sums = if dense(attribute) {
                let grid = &mut self.grid[place * stride..][..size(attribute)];
                if bytes < TOGETHER {
                    with_codes!(&coded[attribute], |cells| count(sample, [&cells[..]], grid, 0));
                }
                drain(grid, labels, &mut self.entries)
            } else {
                self.sort_items(sample, attribute)?
            };
            if self.entries[0].value < self.entries[sums - 1].value {
                let entries = std::mem::take(&mut self.entries);
                let finding = self.judge(&entries[..sums], sample, attribute, rules, meter);
                self.entries = entries;
                findings.push(finding?);
            }
        }
        Ok(())
    }

    /// Writes an entry for each item to the start of `entries`, and returns their number.
    fn sort_items(&mut self, sample: &Sample, attribute: Attribute) -> Halt<usize> {
        let coded = &sample.subject.distinct.coded;
        let (items, values) = (sample.rows.len(), coded.values(attribute));
        self.keys.clear();
        self.keys.try_reserve(items)?;
        with_codes!(&coded[attribute], |cells| {
            self.keys.extend(sample.rows.iter().zip(0..).map(|(row, i)| (cells[row.index()].index() as u64) << 32 | i));
        });
        self.sort_keys(values)?;
        for (entry, &key) in self.entries.iter_mut().zip(&self.keys) {
            let item = key as u32 as usize;
            *entry = Entry { value: (key >> 32) as u32, label: sample.labels[item], weight: sample.weights[item] };
        }
        Ok(items)
    }

    /// Sorts the keys by their high halves, which are below `values`.
    fn sort_keys(&mut self, values: usize) -> Halt {
        const DIGIT: u32 = 11;
        if self.keys.len() < 1 << DIGIT {
            self.keys.sort_unstable();
            return Ok(());
        }
        resize(&mut self.spare_keys, self.keys.len())?;
        for shift in (0..=values.ilog2()).step_by(DIGIT as usize) {
            let digit = |key: u64| (key >> (32 + shift)) as usize % (1 << DIGIT);
            let mut starts = [0u32; 1 << DIGIT];
            self.keys.iter().for_each(|&key| starts[digit(key)] += 1);
            starts.iter_mut().fold(0, |start, entry| start + std::mem::replace(entry, start));
            for &key in &self.keys {
                self.spare_keys[starts[digit(key)] as usize] = key;
                starts[digit(key)] += 1;
            }
            std::mem::swap(&mut self.keys, &mut self.spare_keys);
        }
        Ok(())
    }

    fn judge(
        &mut self,
        entries: &[Entry],
        sample: &Sample,
        attribute: Attribute,
        rules: Rules,
        meter: &mut Meter,
    ) -> Halt<Finding> {
        let (first, last) = (Value(entries[0].value), Value(entries[entries.len() - 1].value));
        let field = &sample.subject.distinct.coded.schema[attribute];
        let mut finding = Finding { attribute, best: None, hardest: first, worst: [f64::NEG_INFINITY; 2] };
        let by_label = sample.many_valued || sample.scale.criterion == Criterion::Misclassification;
        let work = 20 + if by_label { sample.totals.len() + sample.boundaries.work() } else { 0 };
        let mut step = || meter.spend(work);
        // Large whole numbers may share a position, and then only their labels tell them apart.
        let ordered = field.ordered
            && !rules.config.queries.asks_hypotheses()
            && field.domain.position(first) != field.domain.position(last);
        if ordered {
            self.thresholds(entries, &field.domain, sample, rules, &mut finding, &mut step)?;
        } else if rules.config.splits == Splits::Binary {
            self.each_against_the_rest(by_value(entries), sample, rules, &mut finding, &mut step)?;
        } else {
            self.multiway(entries, sample, rules, &mut finding, &mut step)?;
        }
        Ok(finding)
    }

    fn multiway(
        &mut self,
        entries: &[Entry],
        sample: &Sample,
        rules: Rules,
        finding: &mut Finding,
        step: &mut impl FnMut() -> Halt,
    ) -> Halt {
        self.part.reset(sample);
        let (mut score, mut branches) = (0.0, 0);
        for group in by_value(entries) {
            step()?;
            self.part.add(sample, group);
            let Some(uncertainty) = rules.answer(&mut self.part, sample) else { return Ok(()) };
            self.part.forget(group);
            if uncertainty > finding.worst[0] + TIE {
                (finding.hardest, finding.worst) = (Value(group[0].value), [uncertainty, finding.worst[0]]);
            } else {
                finding.worst[1] = finding.worst[1].max(uncertainty);
            }
            (score, branches) = (rules.combine(score, uncertainty), branches + 1);
        }
        finding.best = (branches <= rules.branches).then_some((score, Shape::Each));
        Ok(())
    }

    fn each_against_the_rest<'a>(
        &mut self,
        groups: impl Iterator<Item = &'a [Entry]>,
        sample: &Sample,
        rules: Rules,
        finding: &mut Finding,
        step: &mut impl FnMut() -> Halt,
    ) -> Halt {
        self.part.reset(sample);
        self.rest.fill(sample);
        for group in groups {
            step()?;
            self.part.add(sample, group);
            self.rest.remove(sample, group);
            let sides = rules.answer(&mut self.part, sample).zip(rules.answer(&mut self.rest, sample));
            finding.offer(sides, rules, Shape::One(Value(group[0].value)));
            self.part.forget(group);
            self.rest.add(sample, group);
        }
        Ok(())
    }

    fn thresholds(
        &mut self,
        entries: &[Entry],
        domain: &Domain,
        sample: &Sample,
        rules: Rules,
        finding: &mut Finding,
        step: &mut impl FnMut() -> Halt,
    ) -> Halt {
        let (known, missing) =
            entries.split_at(entries.partition_point(|entry| (entry.value as usize) < domain.known()));
        let position = |entry: &Entry| domain.position(Value(entry.value));
        let crowded = [&known[0], &known[known.len() - 1]].iter().any(|end| position(end).abs() >= (1u64 << 53) as f64);
        for missing_low in [false, true].into_iter().take(if missing.is_empty() { 1 } else { 2 }) {
            self.high_sides.clear();
            self.high_sides.try_reserve(known.len())?;
            self.rest.reset(sample);
            self.part.reset(sample);
            (if missing_low { &mut self.part } else { &mut self.rest }).add(sample, missing);
            for group in by_value(known).rev() {
                step()?;
                self.rest.add(sample, group);
                self.high_sides.push(rules.answer(&mut self.rest, sample));
            }
            let mut taken = 0;
            for (group, &high) in by_value(known).zip(self.high_sides.iter().rev().skip(1)) {
                step()?;
                self.part.add(sample, group);
                taken += group.len();
                if !crowded || position(&group[0]) < position(&known[taken]) {
                    let shape = Shape::UpTo { last: Value(group[0].value), missing_low };
                    finding.offer(rules.answer(&mut self.part, sample).zip(high), rules, shape);
                }
            }
        }
        if missing.is_empty() {
            return Ok(());
        }
        self.each_against_the_rest(std::iter::once(missing), sample, rules, finding, step)
    }
}

/// Adds the weight of each item to its value and label, in a grid for each column. The grids lie `stride` apart.
#[inline(never)]
#[allow(clippy::needless_range_loop, reason = "the loops index several arrays at once")]
fn count<C: Code, const N: usize>(sample: &Sample, columns: [&[C]; N], grids: &mut [Weight], stride: usize) {
    let (rows, labels) = (&sample.rows[..], sample.totals.len());
    let (own_labels, weights) = (&sample.labels[..rows.len()], &sample.weights[..rows.len()]);
    for item in 0..rows.len() {
        let (row, label, weight) = (rows[item].index(), own_labels[item] as usize, weights[item]);
        for column in 0..N {
            grids[column * stride + columns[column][row].index() * labels + label] += weight;
        }
    }
}

/// Moves the sums that are not zero from a grid to the start of `entries`, and returns their number.
fn drain(grid: &mut [Weight], labels: usize, entries: &mut [Entry]) -> usize {
    let (mut count, mut value, mut label) = (0, 0, 0);
    for weight in grid {
        entries[count] = Entry { value, label, weight: *weight };
        count += usize::from(std::mem::take(weight) != Weight::default());
        (value, label) = if label as usize + 1 == labels { (value + 1, 0) } else { (value, label + 1) };
    }
    count
}

fn grow_to<T: Clone + Default>(items: &mut Vec<T>, len: usize) -> Halt {
    if items.len() < len { resize(items, len) } else { Ok(()) }
}
