//! The one place that chooses among the kinds of model.

use super::lazy::Memory;
use super::model::Body;
use super::voting::Voters;
use super::{Model, ModelConfig, ModelKind, ensemble, layers, pruning, weighted};
use crate::control::{Control, Halt, Watch};
use crate::error::{Error, Result};
use crate::reducts::ReductsConfig;
use crate::rules::{self, Rules, RulesConfig};
use crate::table::{Conflicts, Kind, Row, Table};
use crate::trees::{self, Cost, Criterion, Splits, TreeConfig};

/// More decisions than this may be no classes at all.
const MANY_DECISIONS: usize = 100;

impl Table {
    /// Fits a classifier. Whole numbers count as ordered, unless the table declares them nominal, and
    /// [identifiers](Model::identifiers) are left out. If a limit stops it, the model has what was learned by then.
    pub fn fit(&self, config: &ModelConfig, control: &Control) -> Result<Model> {
        let watch = Watch::new(control);
        check(self, config)?;
        fit(self, None, identifiers(self, config, &watch)?, config, &watch)
    }
}

/// Refuses the tables and settings that no model can be fitted with.
pub(super) fn check(table: &Table, config: &ModelConfig) -> Result<()> {
    config.check()?;
    table.require_known_cells("models")?;
    if table.is_many_valued() {
        let message = "a model needs one decision in each row, but some have several; give each a row of its own";
        return Err(Error::Data(message.to_owned()));
    }
    let (schema, rows) = (table.schema(), table.rows());
    let (name, decisions) = (&schema.decision, schema.decisions.size());
    // These kinds pass over all rows for each decision.
    if matches!(config.kind, ModelKind::WeightedRules | ModelKind::Hierarchy)
        && decisions > MANY_DECISIONS
        && (2 * decisions > rows || schema.decisions.kind() == Kind::Fractional)
    {
        return Err(Error::Data(format!(
            "the decision `{name}` has {decisions} different values in {rows} rows, so it holds measurements or \
             identifiers, not classes; name another column as the `decision`, group its values, or set `model` to `tree`"
        )));
    }
    Ok(())
}

/// The attributes that a model leaves out.
pub(super) fn identifiers(table: &Table, config: &ModelConfig, watch: &Watch) -> Halt<Vec<String>> {
    if config.keep_identifiers { Ok(Vec::new()) } else { table.identifiers(watch) }
}

/// Fits a model to all rows or to some, without the `identifiers`.
pub(super) fn fit(
    table: &Table,
    rows: Option<&[Row]>,
    identifiers: Vec<String>,
    config: &ModelConfig,
    watch: &Watch,
) -> Result<Model> {
    let (table, mut config) = (&*table.training(rows, &identifiers, watch)?, config.clone());
    let body = match config.kind {
        ModelKind::WeightedRules => Body::Voters(weighted::fit(table, &config, watch)?),
        ModelKind::Rules => Body::Voters(Voters::equal(rules(table, config.method.unwrap_or_default(), watch)?)?),
        ModelKind::PrunedRules => Body::Voters(pruning::rules(table, &mut config, watch)?),
        ModelKind::Tree => Body::Tree(pruning::tree(table, &mut config, watch)?),
        ModelKind::OptimalTree => Body::Tree(table.tree(&tree_config(&config), &watch.rest())?),
        ModelKind::ApproximateReducts => Body::Voters(ensemble::approximate(table, &mut config, watch)?),
        ModelKind::DynamicReducts => Body::Voters(ensemble::dynamic(table, &config, watch)?),
        ModelKind::Hierarchy => Body::Voters(layers::fit(table, &config, watch)?),
        _ => Body::Memory(Memory::of(table, config.kind == ModelKind::LazyReducts, watch)?),
    };
    let stop = match &body {
        Body::Voters(voters) => voters.rules.ending().stop,
        Body::Tree(tree) => tree.ending().stop,
        Body::Memory(_) => None,
    };
    Ok(Model { config, ending: watch.finish(stop.map_or(Ok(()), Err))?, classes: classes(table), identifiers, body })
}

/// The rows of each decision.
pub(super) fn classes(table: &Table) -> Vec<u32> {
    let counts = table.decisions().counts(table.schema().decisions.size(), Row::all(table.rows()));
    counts.iter().map(|&rows| rows as u32).collect()
}

/// The rules of a method, each of which concludes one decision.
pub(super) fn rules(table: &Table, method: rules::Method, watch: &Watch) -> Result<Rules> {
    if method == rules::Method::Reduct {
        return reduct_rules(table, &ReductsConfig::default(), watch);
    }
    let conflicts = (method != rules::Method::Covering).then_some(Conflicts::MostCommon);
    table.rules(&RulesConfig { method, conflicts, ..RulesConfig::default() }, &watch.rest())
}

/// The rules of the one reduct that a greedy search finds.
pub(super) fn reduct_rules(table: &Table, search: &ReductsConfig, watch: &Watch) -> Result<Rules> {
    let found = table.reducts(search, &watch.rest())?;
    found.ending().whole()?;
    let attributes = found.get(0).map(|reduct| reduct.attributes().collect());
    let (method, conflicts) = (rules::Method::Reduct, Some(Conflicts::MostCommon));
    table.rules(&RulesConfig { method, attributes, conflicts, ..RulesConfig::default() }, &watch.rest())
}

/// The tree that a model of either kind of tree builds.
pub(super) fn tree_config(config: &ModelConfig) -> TreeConfig {
    let &ModelConfig { max_depth, max_leaves, min_leaf, .. } = config;
    let splits = config.splits.unwrap_or(Splits::Binary);
    let tree = TreeConfig { splits, max_depth, max_leaves, min_leaf, ..TreeConfig::default() };
    if config.kind == ModelKind::OptimalTree {
        return TreeConfig {
            method: trees::Method::Optimal,
            cost: Cost::Errors,
            max_depth: max_depth.or(Some(3)),
            ..tree
        };
    }
    let (criterion, alpha) = (config.criterion.or(Some(Criterion::Entropy)), config.alpha.unwrap_or_default());
    TreeConfig { cost: Cost::Leaves, criterion, alpha, ..tree }
}
