//! Lower bounds on the scores of 32 attributes at once, so that only those that may win a node are scanned.
//!
//! A bound is nearly always the score itself, so one attribute is left. The scan still makes every choice.

#![allow(clippy::needless_range_loop, reason = "plain loops over lanes are what the compiler vectorises")]

use super::sample::Sample;
use super::scan::Rules;
use super::tally::Scale;
use crate::bits::counts::{BLOCK, Block, Blocks, Op};
use crate::bits::{Isa, with_isa};
use crate::control::{Halt, Lease, Meter, Watch};
use crate::table::{Attribute, Coded, Tile, Value};
use crate::trees::{Criterion, Splits, TreeConfig};

/// With more labels than this, the counters of a tile outgrow the processor's cache.
const MOST_LABELS: usize = 256;

/// The most items whose counts fit in a byte.
const BATCH: usize = 255;

type Lanes = [f64; BLOCK];

/// The splits that the attributes of a tile have.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Thresholds,
    OneValue,
    Multiway,
}

impl Kind {
    /// `None` for an ordered attribute with missing cells, or with values that no threshold tells apart.
    fn of(coded: &Coded, attribute: Attribute, splits: Splits) -> Option<Self> {
        let field = &coded.schema[attribute];
        if !field.ordered {
            return Some(if splits == Splits::Binary { Self::OneValue } else { Self::Multiway });
        }
        let positions = Value::all(coded.values(attribute)).map(|value| field.domain.position(value));
        positions.take(Tile::MOST_VALUES).is_sorted_by(|a, b| a < b).then_some(Self::Thresholds)
    }
}

/// The attributes that have bounds.
pub(super) struct Screen<'a> {
    tiles: Vec<(Kind, Tile)>,
    /// What each branch must count for. Pairs count distinct rows, which say nothing of a least size of leaves.
    least: f64,
    counters: Counters,
    watch: &'a Watch,
    _lease: Lease<'a>,
}

/// The items of each label and value, for one tile.
#[derive(Default)]
struct Counters {
    /// Those not yet in `counts`. All zero between calls.
    recent: Vec<Block<u8>>,
    counts: Vec<Block<u32>>,
    /// The rows of one batch.
    gathered: Vec<Block<u8>>,
}

impl<'a> Screen<'a> {
    pub fn new(sample: &Sample, config: &TreeConfig, watch: &'a Watch) -> Self {
        let (coded, rows) = (&sample.subject.distinct.coded, sample.subject.table.rows());
        let (criterion, mut tiles, mut lease) = (sample.scale.criterion, Vec::new(), watch.lease());
        // Under a memory limit the nodes have the first claim.
        let suits = !sample.many_valued
            && !config.queries.asks_hypotheses()
            && criterion != Criterion::Misclassification
            && sample.most_labels() <= MOST_LABELS
            && i32::try_from(rows).is_ok()
            && watch.memory_limit().is_none_or(|limit| limit / 16 >= coded.rows * (coded.width() + BLOCK));
        for kind in [Kind::Thresholds, Kind::OneValue, Kind::Multiway].into_iter().filter(|_| suits) {
            let alike = coded.attributes().filter(|&attribute| Kind::of(coded, attribute, config.splits) == Some(kind));
            // A stop here is met again at the root, which is then returned as a leaf.
            let made = Tile::all(coded, alike, &mut lease, watch).unwrap_or_default();
            tiles.extend(made.into_iter().map(|tile| (kind, tile)));
        }
        let least = config.min_leaf.filter(|_| criterion != Criterion::Pairs || coded.rows == rows).unwrap_or(1);
        Self { tiles, least: least.max(1) as f64, counters: Counters::default(), watch, _lease: lease }
    }

    pub fn attributes(&self) -> impl Iterator<Item = Attribute> {
        self.tiles.iter().flat_map(|(_, tile)| &tile.members).copied()
    }

    /// Lists each attribute that may have a split, with what its score is at least.
    pub fn bound(
        &mut self,
        sample: &Sample,
        rules: Rules,
        meter: &mut Meter,
        bounds: &mut Vec<(f64, Attribute)>,
    ) -> Halt {
        let (tiles, watch, least) = (&self.tiles, self.watch, self.least);
        let of_tile = |counters: &mut Counters, meter: &mut Meter, index: usize| {
            let (kind, tile) = &tiles[index];
            with_isa!(watch.vector(), |isa| isa.run(
                #[inline(always)]
                || {
                    counters.count(isa, tile, sample, meter)?;
                    Ok(counters.judge(*kind, tile.values, sample, rules, least))
                }
            ))
        };
        bounds.clear();
        let mut list = |index: usize, lanes: Lanes| {
            let members = &tiles[index].1.members;
            for lane in 0..members.len() {
                if lanes[lane] < f64::INFINITY {
                    bounds.push((lanes[lane], members[lane]));
                }
            }
            Ok(())
        };
        let work = 4 * tiles.len() * sample.rows.len();
        if work < super::LARGE_NODE {
            return (0..tiles.len()).try_for_each(|index| list(index, of_tile(&mut self.counters, meter, index)?));
        }
        let scratch = || (Counters::default(), watch.meter());
        watch.for_each(tiles.len(), work, scratch, |(counters, meter), index| of_tile(counters, meter, index), list)
    }
}

impl Counters {
    #[inline(always)]
    fn count(&mut self, isa: impl Blocks, tile: &Tile, sample: &Sample, meter: &mut Meter) -> Halt {
        let (values, size, items) = (tile.values, tile.values * sample.totals.len(), sample.rows.len());
        self.recent.resize(size.max(self.recent.len()), isa.zero());
        self.counts.clear();
        self.counts.resize(size, isa.zero());
        let (recent, counts) = (&mut self.recent[..size], &mut self.counts[..size]);
        let (rows, labels, weights) = (&sample.rows[..], &sample.labels[..items], &sample.weights[..items]);
        let (gathered, one) = (&mut self.gathered, isa.all(1u8));
        gathered.resize(BATCH, isa.zero());
        for start in (0..items).step_by(BATCH) {
            let len = BATCH.min(items - start);
            meter.spend(len * (8 + values) + BLOCK * size)?;
            // In a loop of their own, many rows are on their way from memory at once.
            for item in 0..len {
                gathered[item] = tile.rows[rows[start + item].index()];
            }
            for item in 0..len {
                let (cells, weight) = (gathered[item], weights[start + item].count());
                let first = labels[start + item] as usize * values;
                let mut value = isa.zero();
                for index in first..first + values {
                    let equal = isa.apply(Op::Equal, cells, value);
                    if weight == 1 {
                        recent[index] = isa.minus(recent[index], equal);
                    } else {
                        let mask = isa.minus(isa.zero(), isa.widen(isa.min(equal, one)));
                        counts[index] = isa.plus(counts[index], isa.min(mask, isa.all(weight)));
                    }
                    value = isa.plus(value, one);
                }
            }
            for index in 0..size {
                counts[index] = isa.plus(counts[index], isa.widen(std::mem::replace(&mut recent[index], isa.zero())));
            }
        }
        Ok(())
    }

    /// The least score of each lane, or infinity if it has no split.
    #[inline(always)]
    fn judge(&mut self, kind: Kind, values: usize, sample: &Sample, rules: Rules, least: f64) -> Lanes {
        let (scale, counts) = (sample.scale, &mut self.counts[..]);
        let whole: u32 = sample.totals.iter().map(|total| total.count()).sum();
        let mut scores = [if kind == Kind::Multiway { 0.0 } else { f64::INFINITY }; BLOCK];
        for value in 0..values - usize::from(kind == Kind::Thresholds) {
            let (mut sizes, mut sums, mut other_sums) = ([0; BLOCK], [0.0; BLOCK], [0.0; BLOCK]);
            for label in 0..sample.totals.len() {
                let (own, total) = (counts[label * values + value].0, sample.totals[label].count());
                sizes = lanes(|lane| sizes[lane] + own[lane]);
                add_terms(scale, &mut sums, own);
                if kind != Kind::Multiway {
                    add_terms(scale, &mut other_sums, lanes(|lane| total - own[lane]));
                }
                if kind == Kind::Thresholds {
                    let next = &mut counts[label * values + value + 1].0;
                    *next = lanes(|lane| next[lane] + own[lane]);
                }
            }
            let own = uncertainties(scale, sizes, sums);
            let others = match kind {
                Kind::Multiway => scores,
                _ => uncertainties(scale, lanes(|lane| whole - sizes[lane]), other_sums),
            };
            for lane in 0..BLOCK {
                let size = float(sizes[lane]);
                let allowed = (size >= least) & (float(whole) - size >= least);
                let score = if allowed { rules.combine(own[lane], others[lane]) } else { f64::INFINITY };
                let keeps = if kind == Kind::Multiway { size == 0.0 } else { scores[lane] < score };
                scores[lane] = if keeps { scores[lane] } else { score };
            }
        }
        scores
    }
}

/// `array::from_fn`, which is not always inlined into a kernel.
#[inline(always)]
fn lanes<T: Copy + Default>(of: impl Fn(usize) -> T) -> [T; BLOCK] {
    let mut lanes = [T::default(); BLOCK];
    for lane in 0..BLOCK {
        lanes[lane] = of(lane);
    }
    lanes
}

/// Only signed numbers have a vector conversion.
#[inline(always)]
fn float(count: u32) -> f64 {
    f64::from(count as i32)
}

#[inline(always)]
fn add_terms(scale: &Scale, sums: &mut Lanes, counts: [u32; BLOCK]) {
    *sums = match scale.criterion {
        Criterion::Entropy => lanes(|lane| sums[lane] + scale.term(counts[lane]) as i64 as f64),
        _ => lanes(|lane| sums[lane] + float(counts[lane]) * float(counts[lane])),
    };
}

#[inline(always)]
fn uncertainties(scale: &Scale, sizes: [u32; BLOCK], sums: Lanes) -> Lanes {
    let mut spreads = lanes(|lane| -sums[lane]);
    add_terms(scale, &mut spreads, sizes);
    lanes(|lane| spreads[lane] / scale.unit(float(sizes[lane])))
}
