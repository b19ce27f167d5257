//! Which regions to find, and how a hierarchy gets its layers.

use super::Weights;
use crate::error::{Error, Result, suggestion};
use crate::fraction::Fraction;
use crate::table::label::Numeral;
use crate::table::{Attribute, Table, Value};

/// How likely the target must be in an elementary set for it to be positive, and how unlikely for it to be negative.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Limits {
    /// The variable precision model. The target's probability in the table must lie strictly between the limits. The
    /// default, 0 and 1, gives the classical regions.
    Precision {
        /// A set is negative if the target's probability in it is at most this.
        lower: Fraction,
        /// A set is positive if it is at least this.
        upper: Fraction,
    },
    /// A set is positive or negative if the target is more or less likely in it than in the table.
    Bayesian,
}

impl Default for Limits {
    fn default() -> Self {
        Self::Precision { lower: Fraction::ZERO, upper: Fraction::ONE }
    }
}

/// Which regions to find.
#[derive(Clone, Debug, Default)]
pub struct RegionsConfig {
    /// The attributes on which the rows of an elementary set agree, or those that a hierarchy may choose from. By
    /// default they are all but the column of `weights`.
    pub attributes: Option<Vec<Attribute>>,
    /// The decision to approximate. Without one, the figures are those of the whole decision, and a set is positive if
    /// it has one decision and in the boundary otherwise.
    pub target: Option<Value>,
    /// Where the regions of the target begin.
    pub limits: Limits,
    /// The position among the table's [columns](Table::columns) of one that holds each row's weight or probability.
    pub weights: Option<usize>,
    /// Also measure what leaving out each attribute costs. It does not go with a hierarchy.
    pub significance: bool,
}

/// How a hierarchy of decision tables gets its layers.
#[derive(Clone, Debug, Default)]
pub struct HierarchyConfig {
    /// The target, which a hierarchy needs, and what holds for every layer.
    pub regions: RegionsConfig,
    /// The attributes of each layer, from the top. By default each layer chooses among those that none above it has.
    pub layers: Option<Vec<Vec<Attribute>>>,
    /// The most attributes that a layer chooses. The default is 3.
    pub max_attributes: Option<usize>,
    /// The most layers.
    pub max_layers: Option<usize>,
    /// The least lambda that a layer must have on its own rows.
    pub min_dependency: Fraction,
    /// The fewest rows that a layer is built on.
    pub min_support: usize,
}

impl Table {
    /// The decision that has this label. `?` stands for the missing one, where that was kept.
    pub fn target(&self, label: &str) -> Result<Value> {
        let decisions = &self.schema().decisions;
        let labels: Vec<_> =
            Value::all(decisions.size()).map(|each| decisions.label(each).unwrap_or("?".into())).collect();
        let alike = |known: &str| match Numeral::parse(known).zip(Numeral::parse(label)) {
            Some((known, given)) => known.compare(&given).is_eq(),
            None => ["true", "false"].contains(&&*label.to_lowercase()) && known.eq_ignore_ascii_case(label),
        };
        let found =
            labels.iter().position(|known| known == label).or_else(|| labels.iter().position(|known| alike(known)));
        found.map(Value::new).ok_or_else(|| {
            let (decision, nearest) = (&self.schema().decision, suggestion(label, labels.iter().map(|known| &**known)));
            Error::Option(format!("`target` cannot be `{label}`, which is no value of `{decision}`{nearest}"))
        })
    }
}

/// Checks that a table has probabilities, and has the target and the weights.
pub(crate) fn check_target(table: &Table, target: Option<Value>, weights: Option<usize>) -> Result<()> {
    table.require_known_cells("probabilities")?;
    if table.is_many_valued() {
        let message = "probabilities need one decision in each row, but some have several; give each a row of its own";
        return Err(Error::Data(message.to_owned()));
    }
    let count = table.schema().decisions.size();
    if let Some(target) = target.filter(|target| target.index() >= count) {
        return Err(Error::Argument(format!(
            "there is no decision {}: the table has {count}, counted from 0",
            target.0
        )));
    }
    Weights::check(table, weights)
}

impl RegionsConfig {
    /// Checks the settings, and gives the attributes in ascending order.
    pub(super) fn settle(&self, table: &Table) -> Result<Vec<Attribute>> {
        check_target(table, self.target, self.weights)?;
        if self.target.is_none() && self.limits != Limits::default() {
            let message = "`lower`, `upper` and `bayesian` speak of one decision; name it as the `target`";
            return Err(Error::Option(message.to_owned()));
        }
        let weights = Weights::attribute(table, self.weights);
        match &self.attributes {
            Some(attributes) => self.ascending(table, attributes),
            None => Ok(table.schema().attributes().filter(|&attribute| Some(attribute) != weights).collect()),
        }
    }

    /// A caller's attributes, checked and in order.
    pub(super) fn ascending(&self, table: &Table, attributes: &[Attribute]) -> Result<Vec<Attribute>> {
        table.schema().check(attributes)?;
        if let Some(weights) = Weights::attribute(table, self.weights).filter(|each| attributes.contains(each)) {
            let name = &table.schema()[weights].name;
            return Err(Error::Option(format!("`{name}` holds the `weights`, so it cannot be an attribute too")));
        }
        let mut attributes = attributes.to_vec();
        attributes.sort_unstable();
        attributes.dedup();
        Ok(attributes)
    }
}

impl HierarchyConfig {
    /// Refuses the combinations that have no meaning, whatever the table.
    pub(super) fn check(&self) -> Result<()> {
        let chooses = self.max_attributes.is_some() || self.regions.attributes.is_some();
        let faults = [
            (self.regions.target.is_none(), "a hierarchy decides on one decision; name it as the `target`"),
            (self.regions.significance, "`significance` is that of one set of attributes, which a hierarchy lacks"),
            (
                self.layers.is_some() && chooses,
                "`attributes` and `max-attributes` guide the choice of layers, so they do not go with `layers`",
            ),
        ];
        faults.iter().find(|(found, _)| *found).map_or(Ok(()), |&(_, fault)| Err(Error::Option(fault.into())))
    }
}
