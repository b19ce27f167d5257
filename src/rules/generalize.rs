//! Makes a rule that matches no enemy as general as it can be: drops the conditions that later ones made needless, and
//! moves each threshold half way to the nearest enemy.

use super::bitmaps::{Literal, Relation};
use super::grow::Ground;
use super::rowset::RowSet;
use super::screen::Blocks;
use crate::table::{Code, Condition, Row, Value, with_codes};

/// A rule, and the rows that it matches.
pub(crate) struct Grown {
    pub conditions: Vec<Condition>,
    pub matched: RowSet,
    /// The rows that it might match, if those can be more.
    pub reach: Option<RowSet>,
}

impl Ground<'_> {
    /// Drops the needless conditions, the earliest first, and then widens the thresholds. Each row is either `allowed`
    /// or among the `enemies`.
    pub(super) fn generalize(&self, literals: Vec<Literal>, allowed: &Blocks, enemies: &Blocks) -> Grown {
        let screens = &self.screens;
        // Each condition in turn leaves at the front, and comes back at the end if it is needed.
        let mut kept: Vec<_> = literals.iter().map(|&literal| screens.reach(literal)).collect();
        for _ in literals {
            let screen = kept.remove(0);
            if screens.finds(enemies, &kept) {
                kept.push(screen);
            }
        }
        let mut parts = Vec::with_capacity(kept.len());
        for at in 0..kept.len() {
            let (mut literal, mut threshold) = (kept[at].literal, 0.0);
            if matches!(literal.relation, Relation::AtMost | Relation::Above) {
                kept.remove(at);
                threshold = self.widen(&mut literal, &screens.select(&screens.everything, &kept), enemies.column());
                kept.insert(at, screens.reach(literal));
            }
            parts.push((literal, threshold));
        }
        let (mut matched, mut reach) = (screens.select(allowed, &kept), None);
        if self.any {
            reach = Some(matched.clone());
            parts.iter().for_each(|&(literal, _)| matched = screens.narrow(&matched, &screens.sure(literal)));
        }
        parts.sort_unstable_by_key(|&(literal, _)| literal);
        let condition = |(Literal { attribute, relation, value }, threshold)| Condition {
            attribute,
            test: relation.test(value, || threshold),
        };
        Grown { conditions: parts.into_iter().map(condition).collect(), matched, reach }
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
