//! The options of cuts.

use super::{Options, Type, options};
use crate::choice::Choice;
use crate::error::{Error, Result};
use crate::table::Schema;
use crate::table::cuts::{CutsConfig, Discretize, MAX_BINS};
use crate::table::label::spell;

const TABLE: &[&str] = &["table"];

options! {
    /// How every numeric column is cut into intervals, unless it is `nominal` or `ordered`: by `entropy`, by `global`
    /// or `local` Boolean reasoning, by equal `width` or `frequency`, or not at all.
    DISCRETIZE = "discretize", Type::Choice(Discretize::NAMES),
        default "entropy, for columns with fractions and methods that choose no thresholds", for TABLE;
    /// The number of intervals of equal width or frequency.
    BINS = "bins", Type::Integer(1, MAX_BINS as u64), default "5", for TABLE;
    /// Columns with cuts of their own, each like `length=2.45 4.75`. `length=` leaves the column in one piece.
    CUTS = "cuts", Type::List(&Type::Text), default "none", for TABLE;
}

impl Options {
    /// How numbers are cut into intervals.
    pub fn cuts_config(&self) -> Result<CutsConfig> {
        let column = |item: String| {
            let malformed = || Error::Option(format!("`cuts` cannot hold `{item}`: each is like `length=2.45 4.75`"));
            let (name, cuts) = item.rsplit_once('=').ok_or_else(malformed)?;
            let cuts = cuts.split_whitespace().map(|cut| cut.parse().map_err(|_| malformed()));
            Ok((name.to_owned(), cuts.collect::<Result<_>>()?))
        };
        let given = self.list(&CUTS)?.into_iter().map(column).collect::<Result<_>>()?;
        Ok(CutsConfig { method: self.choice(&DISCRETIZE)?, bins: self.get(&BINS)?, given })
    }

    /// The value of `cuts` that gives another table the intervals of this one.
    pub fn spell_cuts(schema: &Schema) -> String {
        let item = |(name, cuts): (String, Vec<f64>)| {
            let item = format!("{name}={}", cuts.into_iter().map(spell).collect::<Vec<_>>().join(" "));
            if item.contains([',', '"', '\n', '\r']) { format!("\"{}\"", item.replace('"', "\"\"")) } else { item }
        };
        CutsConfig::like(schema).given.into_iter().map(item).collect::<Vec<_>>().join(",")
    }
}
