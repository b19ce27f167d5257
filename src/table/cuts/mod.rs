//! Cuts, which turn numbers into intervals.
//!
//! A numeric column's codes are already the ranks of its numbers, so every method sorts by counting, and none looks at
//! pairs of rows. The cuts become the attribute's [`Domain`], and so travel with every result that keeps the schema.

mod boolean;
mod entropy;
mod even;

use std::sync::Arc;

use super::{Attribute, Code, Coded, Codes, Decisions, Domain, Field, Kind, Missing, Schema, Value, with_codes};
use crate::choice::choice;
use crate::control::{Halt, Lease, Watch, try_vec};
use crate::error::{Error, Result};

/// The most intervals that `bins` may ask for.
pub const MAX_BINS: usize = 1 << 16;
const DEFAULT_BINS: usize = 5;
/// Ordered whole numbers with no more values than this may be codes, which cuts would merge.
const FEW_CODES: usize = 16;

choice! {
    /// A way to find cuts.
    pub enum Discretize {
        /// Each column by itself, by class entropy, until a cut no longer shortens the description of the decisions.
        Entropy = "entropy",
        /// Boolean reasoning: the cut that discerns the most pairs of rows, until none is left that a cut can discern.
        Global = "global",
        /// Boolean reasoning, with a cut of its own for each group of rows. It makes more cuts, in fewer passes.
        Local = "local",
        /// Intervals of equal width.
        Width = "width",
        /// Intervals with about equally many rows.
        Frequency = "frequency",
        /// Numbers stay as they are.
        None = "none",
    }
}

/// How numbers are cut into intervals.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct CutsConfig {
    /// The method for every numeric column that is neither nominal nor ordered. Without one, columns with fractions
    /// get entropy cuts, which methods that choose their own thresholds ignore.
    pub method: Option<Discretize>,
    /// The number of intervals of equal width or frequency; 5 by default.
    pub bins: Option<usize>,
    /// Columns with cuts of their own, in any order. A column with none is left in one piece.
    pub given: Vec<(String, Vec<f64>)>,
}

impl CutsConfig {
    /// The cuts of one table or result, to make the same intervals in another table and no others.
    pub fn like(schema: &Schema) -> Self {
        let cut = schema.fields.iter().filter(|field| field.domain.kind() == Kind::Intervals);
        let given = cut.map(|field| (field.name.clone(), field.domain.numbers().to_vec())).collect();
        Self { method: Some(Discretize::None), bins: None, given }
    }

    fn bins(&self) -> Result<usize> {
        match (self.bins, self.method) {
            (None, _) => Ok(DEFAULT_BINS),
            (Some(bins @ 1..=MAX_BINS), Some(Discretize::Width | Discretize::Frequency)) => Ok(bins),
            (Some(1..=MAX_BINS), _) => {
                Err(Error::Option("`bins` goes with `discretize` = `width` or `frequency`".to_owned()))
            }
            (Some(bins), _) => Err(Error::Option(format!("`bins` cannot be {bins}: it is from 1 to {MAX_BINS}"))),
        }
    }
}

/// Some attributes, each with its cuts in any order.
type Cuts = Vec<(Attribute, Vec<f64>)>;

/// The discrete and the numeric view of a table. `cuttable` marks the numeric attributes that the caller declared
/// neither nominal nor ordered.
pub(super) fn views(
    uncut: Coded,
    cuttable: &[bool],
    decisions: &Decisions,
    config: &CutsConfig,
    watch: &Watch,
) -> Result<(Coded, Coded)> {
    watch.phase("cutting");
    let (bins, method) = (config.bins()?, config.method.unwrap_or_default());
    let coded = apply(&uncut, given(&uncut.schema, cuttable, config)?, watch)?;
    let is_chosen = |attribute: &Attribute| match coded.schema[*attribute].domain.kind() {
        Kind::Fractional => cuttable[attribute.index()],
        Kind::Whole => {
            let field = &coded.schema[*attribute];
            cuttable[attribute.index()]
                && (config.method.is_some() || field.ordered && field.domain.known() > FEW_CODES)
        }
        _ => false,
    };
    let chosen: Vec<_> = coded.attributes().filter(is_chosen).collect();
    let each = |cuts: &(dyn Fn(Attribute, &Domain) -> Halt<Vec<f64>> + Sync)| {
        let job = |(): &mut (), index: usize| cuts(chosen[index], &coded.schema[chosen[index]].domain);
        watch.map(chosen.len(), 20 * chosen.len() * coded.rows, || (), job)
    };
    let found = match method {
        _ if chosen.is_empty() => Vec::new(),
        Discretize::None => Vec::new(),
        Discretize::Entropy => {
            let bits = entropy::Bits::new(coded.rows, watch)?;
            each(&|attribute, domain| entropy::cuts(&coded[attribute], domain, decisions, &bits, watch))?
        }
        Discretize::Width => each(&|_, domain| Ok(even::by_width(domain.numbers(), bins)))?,
        Discretize::Frequency => each(&|attribute, domain| Ok(even::by_frequency(&coded[attribute], domain, bins)))?,
        Discretize::Global | Discretize::Local => {
            let schema = &coded.schema;
            if schema.missing == Missing::Any && schema.fields.iter().any(|field| field.domain.missing().is_some()) {
                return Err(Error::Option(format!(
                    "`discretize` = `{}` does not go with `missing` = `any`, since a row would lie on both sides of a \
                     cut; use another method, or `value` or `impute`",
                    method.name()
                )));
            }
            // Without a cut, a column still discerns its missing cells from its known ones.
            let before = apply(&coded, chosen.iter().map(|&attribute| (attribute, Vec::new())).collect(), watch)?;
            boolean::cuts(&coded, &chosen, &before, decisions, method == Discretize::Local, watch)?
        }
    };
    let discrete = apply(&coded, chosen.into_iter().zip(found).collect(), watch)?;
    Ok((discrete.clone(), if config.method.is_some() { discrete } else { coded }))
}

/// The caller's cuts, with one entry for each attribute.
fn given(schema: &Schema, cuttable: &[bool], config: &CutsConfig) -> Result<Cuts> {
    if config.given.is_empty() {
        return Ok(Vec::new());
    }
    let attributes = schema.named(config.given.iter().map(|(name, _)| name))?;
    let mut all = std::collections::BTreeMap::<_, Vec<f64>>::new();
    for (attribute, (name, cuts)) in attributes.into_iter().zip(&config.given) {
        let field = &schema[attribute];
        if !(field.domain.is_numeric() && (cuttable[attribute.index()] || field.ordered)) {
            return Err(Error::Option(format!("`cuts` names `{name}`, which holds symbols, not numbers")));
        }
        if let Some(cut) = cuts.iter().find(|cut| !cut.is_finite()) {
            return Err(Error::Option(format!("`cuts` gives `{name}` the cut {cut}, which is not a finite number")));
        }
        all.entry(attribute).or_default().extend(cuts);
    }
    Ok(all.into_iter().collect())
}

/// The view with these attributes cut into intervals.
fn apply(coded: &Coded, cuts: Cuts, watch: &Watch) -> Halt<Coded> {
    if cuts.is_empty() {
        return Ok(coded.clone());
    }
    let cut = |(): &mut (), index: usize| {
        let (attribute, field) = (cuts[index].0, &coded.schema[cuts[index].0]);
        // Adding zero turns -0 into 0.
        let mut cuts = try_vec(cuts[index].1.iter().map(|cut| cut + 0.0))?;
        cuts.sort_unstable_by(f64::total_cmp);
        cuts.dedup();
        let mut below = 0;
        let interval = |value| {
            let number = field.domain.position(value);
            below += cuts[below..].iter().take_while(|&&cut| cut < number).count();
            (if number.is_nan() { cuts.len() + 1 } else { below }) as u32
        };
        let new = try_vec(Value::all(field.domain.size()).map(interval))?;
        let domain = Arc::new(Domain::intervals(cuts, field.domain.missing().is_some()));
        let codes = Arc::new(coded[attribute].recode(&new, domain.size())?);
        let fill = field.fill.map(|fill| Value(new[fill.index()]));
        Ok((Field { name: field.name.clone(), domain, ordered: true, fill }, codes))
    };
    let columns = watch.map(cuts.len(), 2 * cuts.len() * coded.rows, || (), cut)?;
    let (mut schema, mut codes) = (Schema::clone(&coded.schema), coded.codes.to_vec());
    for ((attribute, _), column) in cuts.iter().zip(columns) {
        (schema.fields[attribute.index()], codes[attribute.index()]) = column;
    }
    Ok(Coded { schema: Arc::new(schema), codes: codes.into(), rows: coded.rows })
}

/// The value of each known cell with what `payload` says of its row, in ascending order of the values.
fn sorted(
    codes: &Codes,
    domain: &Domain,
    payload: impl Fn(usize) -> u32,
    lease: &mut Lease,
    watch: &Watch,
) -> Halt<Vec<(Value, u32)>> {
    let (mut next, mut meter) = (lease.filled(0u32, domain.size())?, watch.meter());
    let mut entries = lease.filled((Value(0), 0), codes.len())?;
    with_codes!(codes, |cells| {
        for stretch in cells.chunks(STRETCH) {
            stretch.iter().for_each(|cell| next[cell.index()] += 1);
            meter.spend(4 * STRETCH)?;
        }
        next.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));
        for (stretch, first) in cells.chunks(STRETCH).zip((0..).step_by(STRETCH)) {
            for (cell, row) in stretch.iter().zip(first..) {
                let place = &mut next[cell.index()];
                entries[*place as usize] = (Value::new(cell.index()), payload(row));
                *place += 1;
            }
            meter.spend(8 * STRETCH)?;
        }
    });
    entries.truncate(domain.known().checked_sub(1).map_or(0, |last| next[last] as usize));
    lease.release(size_of_val(&next[..]));
    Ok(entries)
}

/// Rows handled between two looks at the meter.
const STRETCH: usize = 1 << 12;
