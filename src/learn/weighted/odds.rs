//! The odds that a model gives each class in each row: its prior, times a factor for each of its rules that matches.
//!
//! The factors follow from the rules, so where classes times rows are many, only some classes have a column of them.

use std::borrow::Cow;

use super::boost::Rule;
use crate::control::{Halt, Lease, try_filled, try_vec};

/// The factors that are kept, and the classes that have a column however long that is.
const CELLS: usize = 1 << 22;
const CLASSES: usize = 16;

/// Every method that takes `rules` must get all those whose weights have been [added](Self::shift).
pub(super) struct Odds {
    /// The share of the rows that each class has.
    pub priors: Vec<f64>,
    /// For each row, the sum of the odds of all classes.
    pub totals: Vec<f64>,
    /// A class and its factors. Classes whose numbers leave the same remainder take turns at one place.
    columns: Vec<(usize, Vec<f64>)>,
}

fn multiply(factors: &mut [f64], class: usize, rules: &[Rule]) {
    for rule in rules.iter().filter(|rule| rule.class == class) {
        let factor = rule.weight.exp();
        rule.rows.iter().for_each(|&row| factors[row as usize] *= factor);
    }
}

impl Odds {
    /// The odds without any rule.
    pub fn new(priors: Vec<f64>, rows: usize, lease: &mut Lease) -> Halt<Self> {
        let places = 0..priors.len().min(CLASSES.max(CELLS / rows));
        let columns = places.map(|class| Ok((class, lease.filled(1.0, rows)?))).collect::<Halt<_>>()?;
        Ok(Self { priors, totals: lease.filled(1.0, rows)?, columns })
    }

    fn place(&self, class: usize) -> usize {
        class % self.columns.len()
    }

    /// The factor of a class in each row.
    pub fn factors(&self, class: usize, rules: &[Rule]) -> Halt<Cow<'_, [f64]>> {
        let (held, factors) = &self.columns[self.place(class)];
        if *held == class {
            return Ok(Cow::Borrowed(factors));
        }
        let mut factors = try_filled(1.0, factors.len())?;
        multiply(&mut factors, class, rules);
        Ok(Cow::Owned(factors))
    }

    /// Gives a class a column, which [`chances`](Self::chances) and [`shift`](Self::shift) need.
    pub fn turn_to(&mut self, class: usize, rules: &[Rule]) {
        let place = self.place(class);
        let (held, factors) = &mut self.columns[place];
        if *held != class {
            let touched = rules.iter().filter(|rule| rule.class == *held).flat_map(|rule| &rule.rows);
            touched.for_each(|&row| factors[row as usize] = 1.0);
            multiply(factors, class, rules);
            *held = class;
        }
    }

    /// The probability of a rule's class in each of its rows.
    pub fn chances(&self, rule: &Rule) -> impl ExactSizeIterator<Item = f64> {
        let (prior, (held, factors)) = (self.priors[rule.class], &self.columns[self.place(rule.class)]);
        debug_assert_eq!(*held, rule.class);
        rule.rows.iter().map(move |&row| prior * factors[row as usize] / self.totals[row as usize])
    }

    /// Follows a change in the weight of a rule.
    pub fn shift(&mut self, rule: &Rule, change: f64) {
        let (place, prior, by) = (self.place(rule.class), self.priors[rule.class], change.exp());
        let (held, factors) = &mut self.columns[place];
        debug_assert_eq!(*held, rule.class);
        for &row in &rule.rows {
            let (factor, total) = (&mut factors[row as usize], &mut self.totals[row as usize]);
            let others = (*total - prior * *factor).max(1e-12 * prior * *factor);
            *factor *= by;
            *total = others + prior * *factor;
        }
    }

    /// For each row, the probability of its own class.
    pub fn of_own_classes(&self, labels: &[u32], rules: &[Rule]) -> Halt<Vec<f64>> {
        let plain = labels.iter().zip(&self.totals).map(|(&label, total)| self.priors[label as usize] / total);
        let mut chances = try_vec(plain)?;
        for rule in rules {
            let factor = rule.weight.exp();
            for &row in &rule.rows {
                chances[row as usize] *= if labels[row as usize] as usize == rule.class { factor } else { 1.0 };
            }
        }
        Ok(chances)
    }
}
