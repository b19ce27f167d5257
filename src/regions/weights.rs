//! The weight of each row, as a whole number.

use std::sync::Arc;

use crate::control::{Halt, Watch, try_vec};
use crate::error::{Error, Result};
use crate::fraction::Fraction;
use crate::table::{Attribute, Codes, Row, Table};

/// What the weights add up to at most, give or take one for each row, so that a double holds every sum exactly.
const LARGEST_TOTAL: f64 = (1u64 << 52) as f64;

/// What each row counts for: 1, or a multiple of its cell in some column.
#[derive(Clone, Debug, Default)]
pub(crate) struct Weights(Option<(Arc<Codes>, Vec<u64>)>);

impl Weights {
    /// Checks that the column at this position holds weights.
    pub fn check(table: &Table, position: Option<usize>) -> Result<()> {
        let (Some(position), columns) = (position, table.columns()) else { return Ok(()) };
        let column = columns.as_slice().get(position).ok_or_else(|| {
            Error::Argument(format!("there is no column {position}: the table has {}", columns.as_slice().len()))
        })?;
        let (name, domain) = (column.name(), column.domain());
        if name == table.schema().decision {
            return Err(Error::Option(format!("`{name}` is both `weights` and the decision; name another `decision`")));
        }
        let number = |row: Row| if domain.is_numeric() { domain.position(column.value(row)) } else { f64::NAN };
        if let Some(row) = Row::all(table.rows()).find(|&row| !(0.0..f64::INFINITY).contains(&number(row))) {
            let place = if domain.is_numeric() { columns.locate(row) + ", " } else { String::new() };
            return Err(Error::Data(format!("{place}column `{name}`: every weight must be a number from 0")));
        }
        if Row::all(table.rows()).all(|row| number(row) == 0.0) {
            return Err(Error::Data(format!("column `{name}`: every weight is 0, so no row counts")));
        }
        Ok(())
    }

    /// The weights of a column that has passed the [check](Self::check).
    pub fn new(table: &Table, position: Option<usize>, watch: &Watch) -> Halt<Self> {
        let Some(column) = position.map(|position| &table.columns().as_slice()[position]) else {
            return Ok(Self(None));
        };
        let numbers = column.domain().numbers();
        // The total is taken in units of the largest weight, so that it cannot overflow.
        let largest = numbers.last().copied().unwrap_or(1.0);
        let total: f64 = Row::all(table.rows()).map(|row| numbers[column.value(row).index()] / largest).sum();
        let weights = match common_denominator(numbers, LARGEST_TOTAL / total / largest, watch)? {
            Some(scale) => try_vec(numbers.iter().map(|number| (number * scale as f64).round() as u64))?,
            None => try_vec(numbers.iter().map(|number| (number / largest / total * LARGEST_TOTAL).ceil() as u64))?,
        };
        Ok(Self(Some((column.codes.clone(), weights))))
    }

    /// The attribute that the column of weights is, unless it was ignored. It must not tell rows apart.
    pub fn attribute(table: &Table, position: Option<usize>) -> Option<Attribute> {
        let name = table.columns().as_slice()[position?].name();
        table.schema().names().position(|known| known == name).map(Attribute::new)
    }

    #[inline]
    pub fn of(&self, row: Row) -> u64 {
        self.0.as_ref().map_or(1, |(codes, weights)| weights[codes.get(row).index()])
    }
}

/// The least number that makes all weights whole, where each stands for the simplest fraction that rounds to it.
fn common_denominator(numbers: &[f64], most: f64, watch: &Watch) -> Halt<Option<u64>> {
    let (mut common, mut meter) = (1u64, watch.meter());
    for &number in numbers.iter().filter(|number| number.fract() != 0.0) {
        meter.spend(500)?;
        // Dividing by a power of two loses nothing.
        let shift = (number.ceil() as u64).next_power_of_two();
        let fraction = Fraction::from_f64(number / shift as f64).unwrap_or_default();
        let denominator = fraction.denominator() / num_integer::gcd(fraction.denominator(), shift);
        match common.checked_mul(denominator / num_integer::gcd(common, denominator)) {
            Some(next) if fraction > Fraction::ZERO && next as f64 <= most => common = next,
            _ => return Ok(None),
        }
    }
    Ok((common as f64 <= most).then_some(common))
}
