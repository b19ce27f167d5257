//! The options of dynamic reducts and cores.

use super::{Options, Spec, Type, options};
use crate::error::{Error, Result};
use crate::fraction::Fraction;
use crate::reducts::dynamic::{DynamicConfig, MAX_SAMPLES, Sampling, Subtables};
use crate::rules::Rules;
use crate::table::{Row, Table};

const DYNAMIC: &[&str] = &["dynamic", "dynamic-rules"];
const RULES: &[&str] = &["dynamic-rules"];

options! {
    /// The least share of the subtables that must have a reduct, or have an attribute in their core. It is above 0.5.
    LAMBDA = "lambda", Type::Fraction, default "1", for DYNAMIC;
    /// The number of subtables to draw.
    SAMPLES = "samples", Type::Integer(1, MAX_SAMPLES as u64), default "100", for DYNAMIC;
    /// In place of `samples`, draws as many subtables as estimate a stability to within this.
    ERROR = "error", Type::Fraction, default "none", for DYNAMIC;
    /// The confidence at which `error` holds.
    CONFIDENCE = "confidence", Type::Fraction, default "0.95", for DYNAMIC;
    /// The share of the rows that a subtable has. Several take turns.
    SIZES = "sizes", Type::List(&Type::Fraction), default "0.9", for DYNAMIC;
    /// Draws that share of each decision's rows.
    STRATIFIED = "stratified", Type::Flag, default "false", for DYNAMIC;
    /// The same seed draws the same subtables, on every platform.
    SEED = "seed", Type::Integer(0, u64::MAX), default "0", for DYNAMIC;
    /// In place of drawing them, the rows of each subtable, counted from 1, like `1-4 7`.
    SUBTABLES = "subtables", Type::List(&Type::Text), default "none", for DYNAMIC;
    /// Leaves out reducts of more attributes.
    MAX_LENGTH = "max-length", Type::COUNT, default "none", for DYNAMIC;
    /// Finds the cores alone, which takes no search and so works on any table.
    CORES_ONLY = "cores-only", Type::Flag, default "false", for &["dynamic"];
    /// Takes the rules of the generalized dynamic reducts, which need not be reducts of the whole table.
    GENERALIZED = "generalized", Type::Flag, default "false", for RULES;
}

/// Reads rows like `1-4 7`.
fn row_list(text: &str, rows: usize) -> Result<Vec<Row>> {
    let mut list = Vec::new();
    for word in text.split_whitespace() {
        let (first, last) = word.split_once('-').unwrap_or((word, word));
        let range = first.parse::<usize>().ok().zip(last.parse::<usize>().ok());
        let (first, last) =
            range.filter(|&(first, last)| 1 <= first && first <= last && last <= rows).ok_or_else(|| {
                Error::Option(format!(
                    "`subtables` cannot have `{word}`: rows are from 1 to {rows}, and listed like `1-4 7`"
                ))
            })?;
        list.try_reserve(last + 1 - first)?;
        list.extend((first - 1..last).map(Row::new));
    }
    Ok(list)
}

impl Options {
    /// Which dynamic reducts and cores to find in this table.
    pub fn dynamic_config(&self, table: &Table) -> Result<DynamicConfig> {
        Ok(DynamicConfig {
            test: self.test_config(table)?,
            subtables: self.subtables(table)?,
            lambda: self.get(&LAMBDA)?.unwrap_or(Fraction::ONE),
            cores_only: self.flag(&CORES_ONLY)?,
            max_length: self.get(&MAX_LENGTH)?,
        })
    }

    fn subtables(&self, table: &Table) -> Result<Subtables> {
        if let Some(lists) = self.list_if_set::<String>(&SUBTABLES)? {
            // A seed is let through, since a binding may give one to every call that takes it.
            let drawing = [SAMPLES, ERROR, CONFIDENCE, SIZES, STRATIFIED];
            if let Some(Spec { name, .. }) = drawing.iter().find(|spec| self.is_set(spec)) {
                return Err(Error::Option(format!("`{name}` is for drawing subtables, but `subtables` lists them")));
            }
            return lists.iter().map(|list| row_list(list, table.rows())).collect::<Result<_>>().map(Subtables::Given);
        }
        let share = |spec| Ok::<_, Error>(self.get(spec)?.map(Fraction::to_f64));
        let default = Sampling::default();
        let samples = match (self.get(&SAMPLES)?, share(&ERROR)?, share(&CONFIDENCE)?) {
            (samples, None, None) => samples.unwrap_or(default.samples),
            (None, Some(error), confidence) => Sampling::samples_for(error, confidence.unwrap_or(0.95))?,
            _ => return Err(Error::Option("set either `samples`, or `error` with any `confidence`".to_owned())),
        };
        Ok(Subtables::Drawn(Sampling {
            samples,
            sizes: self.list_if_set(&SIZES)?.unwrap_or(default.sizes),
            stratified: self.flag(&STRATIFIED)?,
            seed: self.get(&SEED)?.unwrap_or(default.seed),
        }))
    }

    /// The rules that the options of the call `dynamic-rules` ask for.
    pub fn find_dynamic_rules(&self, table: &Table) -> Result<Rules> {
        let control = self.control(RULES)?;
        table.dynamic_rules(&self.dynamic_config(table)?, self.flag(&GENERALIZED)?, &control)
    }
}
