//! Makes a rule that matches no enemy as general as it can be: drops the conditions that later ones made needless, and
//! moves each threshold half way to the nearest enemy.

use std::borrow::Cow;

use super::bitmaps::{Literal, Relation};
use super::grow::Ground;
use super::rowset::RowSet;
use crate::table::{Code, Condition, Row, Value, with_codes};

/// A rule, and the rows that it matches.
pub(crate) struct Grown {
    pub conditions: Vec<Condition>,
    pub matched: RowSet,
    /// The rows that it might match, if those can be more.
    pub reach: Option<RowSet>,
}

impl Ground<'_> {
    /// Drops the needless conditions, the earliest first, and then widens the thresholds.
    #[inline(always)]
    pub(super) fn generalize(&self, mut literals: Vec<Literal>, enemies: &[u64]) -> Grown {
        let Self { bitmaps, everything, .. } = self;
        let mut columns: Vec<_> = literals.iter().map(|&literal| self.reach(literal)).collect();
        let (later, mut earlier, mut kept) = (suffixes(&columns, enemies), everything.clone(), Vec::new());
        for (column, later) in columns.iter().zip(later.chunks_exact(bitmaps.words)) {
            kept.push(earlier.iter().zip(later).fold(0, |any, (a, b)| any | (a & b)) != 0);
            if kept.ends_with(&[true]) {
                intersect(&mut earlier, column);
            }
        }
        let (mut literals_kept, mut columns_kept) = (kept.iter(), kept.iter());
        literals.retain(|_| literals_kept.next() == Some(&true));
        columns.retain(|_| columns_kept.next() == Some(&true));

        let mut thresholds = vec![0.0; literals.len()];
        if literals.iter().any(|literal| matches!(literal.relation, Relation::AtMost | Relation::Above)) {
            let mut later = suffixes(&columns, everything);
            earlier.copy_from_slice(everything);
            for (at, others) in later.chunks_exact_mut(bitmaps.words).enumerate() {
                if matches!(literals[at].relation, Relation::AtMost | Relation::Above) {
                    intersect(others, &earlier);
                    thresholds[at] = self.widen(&mut literals[at], &RowSet::of(others), enemies);
                    columns[at] = self.reach(literals[at]);
                }
                intersect(&mut earlier, &columns[at]);
            }
        }
        let reach = self.any.then(|| RowSet::of(&earlier));
        if self.any {
            literals.iter().for_each(|&literal| intersect(&mut earlier, &bitmaps.column(literal)));
        }
        let mut parts: Vec<_> = literals.into_iter().zip(thresholds).collect();
        parts.sort_unstable_by_key(|&(literal, _)| literal);
        let condition = |(Literal { attribute, relation, value }, threshold)| Condition {
            attribute,
            test: relation.test(value, || threshold),
        };
        Grown { conditions: parts.into_iter().map(condition).collect(), matched: RowSet::of(&earlier), reach }
    }

    /// Moves a threshold to between the nearest enemy among `others`, which meet the other conditions, and the last row
    /// before it.
    fn widen(&self, literal: &mut Literal, others: &RowSet, enemies: &[u64]) -> f64 {
        let coded = &self.bitmaps.coded;
        let (domain, codes) = (&coded.schema[literal.attribute].domain, &coded[literal.attribute]);
        let known = domain.known();
        // Values count from the side that the condition keeps, so that one search serves both kinds.
        let turned = |index: usize| if literal.relation == Relation::AtMost { index } else { known - 1 - index };
        let (mut enemy, mut last) = (known, 0);
        with_codes!(codes, |cells| {
            let values = |row: Row| Some(cells[row.index()].index()).filter(|&index| index < known).map(turned);
            others.within(enemies).rows().filter_map(values).for_each(|value| enemy = enemy.min(value));
            others.rows().filter_map(values).filter(|&value| value < enemy).for_each(|value| last = last.max(value));
        });
        let gap = (enemy < known).then(|| (Value::new(turned(enemy)), Value::new(turned(last))));
        let gap = gap.map(|(enemy, last)| (enemy.min(last), enemy.max(last)));
        let (low, high) = gap.unwrap_or((literal.value, Value(literal.value.0 + 1)));
        let threshold = domain.threshold(low, high).expect("only attributes whose positions rise take thresholds");
        let inside = if domain.is_numeric() { &domain.numbers()[low.index() + 1..high.index()] } else { &[] };
        literal.value = Value::new(low.index() + inside.partition_point(|&number| number <= threshold));
        threshold
    }
}

#[inline(always)]
fn intersect(column: &mut [u64], other: &[u64]) {
    column.iter_mut().zip(other).for_each(|(word, other)| *word &= other);
}

/// For each column in turn, the rows of `rows` that all the later columns hold.
#[inline(always)]
fn suffixes(columns: &[Cow<[u64]>], rows: &[u64]) -> Vec<u64> {
    let (mut all, words) = (rows.repeat(columns.len()), rows.len());
    for (at, column) in columns.iter().enumerate().skip(1).rev() {
        let (before, after) = all.split_at_mut(at * words);
        let both = before[(at - 1) * words..].iter_mut().zip(&after[..words]);
        both.zip(column.iter()).for_each(|((word, later), held)| *word = later & held);
    }
    all
}
