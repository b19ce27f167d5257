//! Which attributes of a test cannot be left out: the core, and the step from a test to a reduct.
//!
//! Trying each attribute alone would refine by all the others each time. Halving the attributes instead shares that
//! work, so each is used about log n times, on ever fewer rows.

use super::notion::{Demand, Discerner};
use super::oracle::TableOracle;
use crate::control::{Halt, Watch};
use crate::table::{Attribute, Partition};

/// What becomes of an attribute that the others make superfluous.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Superfluous {
    /// It still counts when the next ones are tried, so those that are left form the core of the test.
    Stays,
    /// It is gone, so those that are left form a reduct.
    Goes,
}

impl Discerner {
    /// Appends to `needed`, in order, the attributes of a test that are not superfluous.
    pub(super) fn necessary(
        &self,
        test: &[Attribute],
        superfluous: Superfluous,
        needed: &mut Vec<Attribute>,
        watch: &Watch,
    ) -> Halt {
        if !matches!(self.demand, Demand::KnownCells) {
            return self.halve(self.partition(&[], watch)?, test, superfluous, needed, watch);
        }
        let oracle = TableOracle::new(self, watch)?;
        // An attribute that one reduct can do without is in no core.
        let whole_core = superfluous == Superfluous::Stays && test.len() == self.coded.width();
        let suspects = if whole_core { self.greedy_reduct(watch)?.attributes } else { test.to_vec() };
        for (index, &attribute) in test.iter().enumerate().filter(|(_, attribute)| suspects.contains(attribute)) {
            let before = if superfluous == Superfluous::Stays { &test[..index] } else { &needed[..] };
            if !oracle.is_test(&[before, &test[index + 1..]].concat(), watch)? {
                needed.push(attribute);
            }
        }
        Ok(())
    }

    /// `partition` is by the attributes that count besides those `tried`.
    fn halve(
        &self,
        mut partition: Partition,
        tried: &[Attribute],
        superfluous: Superfluous,
        needed: &mut Vec<Attribute>,
        watch: &Watch,
    ) -> Halt {
        if self.passes(&partition)? {
            return Ok(());
        }
        if tried.len() < 2 {
            needed.extend(tried);
            return Ok(());
        }
        watch.check()?;
        let ((first, second), start) = (tried.split_at(tried.len() / 2), needed.len());
        let mut by_second = partition.try_clone()?;
        self.refine(&mut by_second, second, watch)?;
        self.halve(by_second, first, superfluous, needed, watch)?;
        self.refine(&mut partition, if superfluous == Superfluous::Stays { first } else { &needed[start..] }, watch)?;
        self.halve(partition, second, superfluous, needed, watch)
    }

    /// Appends the core to `core`, in order.
    pub fn core(&self, core: &mut Vec<Attribute>, watch: &Watch) -> Halt {
        watch.phase("finding the core");
        self.necessary(&self.coded.attributes().collect::<Vec<_>>(), Superfluous::Stays, core, watch)
    }

    pub fn is_test(&self, attributes: &[Attribute], watch: &Watch) -> Halt<bool> {
        match self.demand {
            Demand::KnownCells => TableOracle::new(self, watch)?.is_test(attributes, watch),
            _ => self.passes(&self.partition(attributes, watch)?),
        }
    }
}
