//! The options of regions, of hierarchies, and of the notion `lambda`.

use super::{Options, Type, options};
use crate::error::{Error, Result};
use crate::fraction::Fraction;
use crate::regions::{HierarchyConfig, Limits, RegionsConfig};
use crate::table::{Attribute, Schema, Table, Value};

const PROBABILISTIC: &[&str] =
    &["regions", "hierarchy", "core", "reducts", "check", "clauses", "characteristic", "dynamic", "dynamic-rules"];
const REGIONS: &[&str] = &["regions", "hierarchy"];
const HIERARCHY: &[&str] = &["hierarchy"];

options! {
    /// The decision whose regions are found, or whose lambda the notion `lambda` preserves.
    TARGET = "target", Type::Text, default "the whole decision", for PROBABILISTIC;
    /// The column that holds each row's weight or probability, for regions and the notion `lambda`.
    WEIGHTS = "weights", Type::Text, default "every row counts once", for PROBABILISTIC;
    /// The attributes on which the rows of an elementary set agree, or that a hierarchy may choose from.
    ATTRIBUTES = "attributes", Type::NAMES, default "all", for REGIONS;
    /// A set is negative if the target's probability in it is at most this.
    LOWER = "lower", Type::Fraction, default "0", for REGIONS;
    /// A set is positive if the target's probability in it is at least this.
    UPPER = "upper", Type::Fraction, default "1", for REGIONS;
    /// In place of `lower` and `upper`, a set is positive or negative if the target is more or less likely in it than
    /// in the table.
    BAYESIAN = "bayesian", Type::Flag, default "false", for REGIONS;
    /// Also measures how much gamma and lambda fall without each attribute.
    SIGNIFICANCE = "significance", Type::Flag, default "false", for &["regions"];
    /// The attributes of each layer from the top, joined by `+`. A backslash makes the next character part of a name.
    LAYERS = "layers", Type::List(&Type::Text), default "chosen greedily", for HIERARCHY;
    /// The most attributes that a layer chooses.
    MAX_ATTRIBUTES = "max-attributes", Type::POSITIVE, default "3", for HIERARCHY;
    /// The most layers.
    MAX_LAYERS = "max-layers", Type::POSITIVE, default "none", for HIERARCHY;
    /// The least lambda that a layer must have on its own rows.
    MIN_DEPENDENCY = "min-dependency", Type::Fraction, default "0", for HIERARCHY;
    /// The fewest rows that a layer is built on.
    MIN_SUPPORT = "min-support", Type::COUNT, default "0", for HIERARCHY;
}

/// Reads attributes like `a+b`.
fn layer(text: &str, schema: &Schema) -> Result<Vec<Attribute>> {
    let (mut names, mut name, mut characters) = (Vec::new(), String::new(), text.chars());
    while let Some(character) = characters.next() {
        match character {
            '+' => names.push(std::mem::take(&mut name)),
            '\\' => name.extend(characters.next()),
            _ => name.push(character),
        }
    }
    schema.named(names.into_iter().chain([name]))
}

impl Options {
    pub(super) fn target(&self, table: &Table) -> Result<Option<Value>> {
        self.get::<String>(&TARGET)?.map(|label| table.target(&label)).transpose()
    }

    pub(super) fn weights(&self, table: &Table) -> Result<Option<usize>> {
        self.get::<String>(&WEIGHTS)?.map(|name| table.columns().named_by(WEIGHTS.name, &name)).transpose()
    }

    /// Which regions to find in this table.
    pub fn regions_config(&self, table: &Table) -> Result<RegionsConfig> {
        let limits = match (self.flag(&BAYESIAN)?, self.get(&LOWER)?, self.get(&UPPER)?) {
            (true, None, None) => Limits::Bayesian,
            (true, ..) => return Err(Error::Option("`bayesian` regions have no `lower` or `upper` limit".to_owned())),
            (false, lower, upper) => {
                Limits::Precision { lower: lower.unwrap_or(Fraction::ZERO), upper: upper.unwrap_or(Fraction::ONE) }
            }
        };
        Ok(RegionsConfig {
            attributes: self.attributes(&ATTRIBUTES, table.schema())?,
            target: self.target(table)?,
            limits,
            weights: self.weights(table)?,
            significance: self.flag(&SIGNIFICANCE)?,
        })
    }

    /// How a hierarchy of this table gets its layers.
    pub fn hierarchy_config(&self, table: &Table) -> Result<HierarchyConfig> {
        let layers = || self.list::<String>(&LAYERS)?.iter().map(|text| layer(text, table.schema())).collect();
        Ok(HierarchyConfig {
            regions: self.regions_config(table)?,
            layers: self.is_set(&LAYERS).then(layers).transpose()?,
            max_attributes: self.get(&MAX_ATTRIBUTES)?,
            max_layers: self.get(&MAX_LAYERS)?,
            min_dependency: self.get(&MIN_DEPENDENCY)?.unwrap_or_default(),
            min_support: self.get(&MIN_SUPPORT)?.unwrap_or(0),
        })
    }
}
