//! The cells of a table as small bins, over which the search for a rule adds up gradients.

use crate::control::{Halt, Lease, Watch, try_vec};
use crate::rules::Relation;
use crate::table::{Attribute, Code, Coded, Condition, Value, with_codes};

/// The most bins of known values that an attribute has. One more is for missing cells, and the last for rare symbols.
const BINS: usize = 254;
/// Among more labels than this, one that a single row has is that row's name. Conditions on it would learn by heart.
const FEW_LABELS: usize = 30;

/// A condition on bins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Literal {
    pub attribute: Attribute,
    pub relation: Relation,
    pub bin: u8,
}

/// The bins of one attribute.
pub(super) struct Axis {
    pub ordered: bool,
    /// The number of bins of known values.
    pub known: usize,
    /// The value of each bin that a condition may name: of a symbol, the last of an ordered run, or the missing one.
    pub values: Vec<Value>,
    /// The bin of each row.
    pub column: Vec<u8>,
}

/// A table in bins, by column and by row.
pub(super) struct Grid<'a> {
    pub coded: &'a Coded,
    pub axes: Vec<Axis>,
    /// Where the bins of each attribute start among those of all, and at last their number.
    pub starts: Vec<usize>,
    cells: Vec<u8>,
    _lease: Lease<'a>,
}

impl Axis {
    fn new(coded: &Coded, attribute: Attribute) -> Halt<Self> {
        let (field, codes) = (&coded.schema[attribute], &coded[attribute]);
        let (domain, counts) = (&field.domain, codes.counts(field.domain.size()));
        let mut values: Vec<_> = Value::all(domain.known()).collect();
        if field.ordered {
            let (many, mut since) = (values.len() > BINS, 0);
            values.retain(|&value| {
                since += counts[value.index()];
                let parted = || domain.position(value) < domain.position(Value(value.0 + 1));
                let ends =
                    value.index() + 1 == domain.known() || (!many || since * (BINS - 1) > coded.rows) && parted();
                since *= usize::from(!ends);
                ends
            });
        } else if values.len() > FEW_LABELS {
            values.retain(|value| counts[value.index()] > 1);
        }
        if !field.ordered && values.len() > BINS {
            values.select_nth_unstable_by_key(BINS, |value| (std::cmp::Reverse(counts[value.index()]), *value));
            values.truncate(BINS);
            values.sort_unstable();
        }
        let known = values.len();
        values.extend(domain.missing());
        let bin =
            |value| values.binary_search(&value).unwrap_or_else(|next| if field.ordered { next } else { values.len() });
        let bins = try_vec(Value::all(domain.size()).map(|value| bin(value) as u8))?;
        let column = with_codes!(codes, |cells| try_vec(cells.iter().map(|cell| bins[cell.index()])))?;
        Ok(Self { ordered: field.ordered, known, values, column })
    }
}

impl<'a> Grid<'a> {
    pub fn new(coded: &'a Coded, watch: &'a Watch) -> Halt<Self> {
        let (width, mut lease, mut meter) = (coded.width(), watch.lease(), watch.meter());
        lease.charge(width.saturating_mul(coded.rows))?;
        let mut cells = lease.filled_large(0, width * coded.rows)?;
        let axes = watch.map(width, 3 * cells.len(), || (), |(), index| Axis::new(coded, Attribute::new(index)))?;
        const RUN: usize = 512;
        for (run, cells) in cells.chunks_mut(RUN * width.max(1)).enumerate() {
            for (index, axis) in axes.iter().enumerate() {
                let column = cells[index..].iter_mut().step_by(width).zip(&axis.column[run * RUN..]);
                column.for_each(|(cell, &bin)| *cell = bin);
                meter.spend(RUN)?;
            }
        }
        let mut starts = vec![0];
        axes.iter().for_each(|axis| starts.push(starts[starts.len() - 1] + axis.values.len() + 1));
        Ok(Self { coded, axes, starts, cells, _lease: lease })
    }

    /// The bins of one row.
    #[inline(always)]
    pub fn row(&self, row: u32) -> &[u8] {
        &self.cells[row as usize * self.axes.len()..][..self.axes.len()]
    }

    /// Tells whether a row meets a literal.
    #[inline(always)]
    pub fn test(&self, Literal { attribute, relation, bin }: Literal) -> impl Fn(u32) -> bool + '_ {
        let axis = &self.axes[attribute.index()];
        // Each relation is one run of bins, which for `IsNot` wraps around.
        let (first, more) = match relation {
            Relation::Is => (bin, 0),
            Relation::IsNot => (bin.wrapping_add(1), u8::MAX - 1),
            Relation::Above => (bin + 1, axis.known as u8 - bin - 2),
            Relation::AtMost => (0, bin),
        };
        move |row| axis.column[row as usize].wrapping_sub(first) <= more
    }

    /// A literal in the terms of the schema.
    pub fn condition(&self, Literal { attribute, relation, bin }: Literal) -> Condition {
        let value = self.axes[attribute.index()].values[usize::from(bin)];
        let threshold = || {
            let threshold = self.coded.schema[attribute].domain.threshold(value, Value(value.0 + 1));
            threshold.expect("a bin ends only where the position rises")
        };
        Condition { attribute, test: relation.test(value, threshold) }
    }
}

/// The items that pass a test, without a jump for the processor to mispredict.
#[inline(always)]
pub(super) fn sift<T: Copy>(items: &mut Vec<T>, keep: impl Fn(T) -> bool) {
    let mut kept = 0;
    for at in 0..items.len() {
        let item = items[at];
        items[kept] = item;
        kept += usize::from(keep(item));
    }
    items.truncate(kept);
}
