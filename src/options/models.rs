//! The options of fitting, validating and using models.

use super::{Options, Type, options};
use crate::choice::Choice;
use crate::control::Ending;
use crate::error::{Error, Result};
use crate::frame::Frame;
use crate::learn::{Details, MAX_MEMBERS, ModelConfig, ModelKind, Partitioning};
use crate::reducts::dynamic::MAX_SAMPLES;
use crate::rules::Method;
use crate::table::Table;
use crate::trees::{Criterion, Splits};

const FIT: &[&str] = &["fit", "validate"];
const VALIDATE: &[&str] = &["validate"];
const CLASSIFY: &[&str] = &["model-predict"];

options! {
    /// The kind of classifier.
    MODEL = "model", Type::Choice(ModelKind::NAMES), default "weighted-rules", for FIT;
    /// The same seed draws the same folds, the same rows for pruning and the same members, on every platform.
    SEED = "seed", Type::Integer(0, u64::MAX), default "0", for FIT;
    /// Also learns from the columns that name their rows, which a model otherwise leaves out and lists as `identifiers`.
    KEEP_IDENTIFIERS = "keep-identifiers", Type::Flag, default "false", for FIT;
    /// The most `weighted-rules`.
    MAX_RULES = "max-rules", Type::POSITIVE, default "200, or 25 for each decision", for FIT;
    /// How `rules` and `pruned-rules` are found. `reduct` takes a greedy one.
    METHOD = "method", Type::Choice(Method::NAMES), default "covering; greedy for pruning", for FIT;
    /// The share of the pairs of rows with different decisions that one of `pruned-rules`, a leaf of a `tree` or a group
    /// of `approximate-reducts` may hold.
    ALPHA = "alpha", Type::Fraction, default "chosen by validation; 0.001 for reducts", for FIT;
    /// How a `tree` measures uncertainty.
    CRITERION = "criterion", Type::Choice(Criterion::NAMES), default "entropy", for FIT;
    /// Whether a tree gives an attribute without an order a branch for each value, or sets one against the others.
    SPLITS = "splits", Type::Choice(Splits::NAMES), default "binary", for FIT;
    /// The most queries on a path of a tree.
    MAX_DEPTH = "max-depth", Type::COUNT, default "3 for an optimal tree, else no limit", for FIT;
    /// The most leaves of a tree.
    MAX_LEAVES = "max-leaves", Type::POSITIVE, default "no limit", for FIT;
    /// The fewest rows in a leaf of a tree.
    MIN_LEAF = "min-leaf", Type::POSITIVE, default "1", for FIT;
    /// The most reducts in an ensemble.
    MEMBERS = "members", Type::Integer(1, MAX_MEMBERS as u64), default "20", for FIT;
    /// The subtables that judge the stability of `dynamic-reducts`.
    SAMPLES = "samples", Type::Integer(1, MAX_SAMPLES as u64), default "20", for FIT;
    /// The share of the way from a decision's probability to 0 or 1 that a set of a `hierarchy` must go to decide.
    PRECISION = "precision", Type::Fraction, default "0.8", for FIT;
    /// The most attributes in a layer of a `hierarchy`.
    MAX_ATTRIBUTES = "max-attributes", Type::POSITIVE, default "3", for FIT;
    /// The most layers of a `hierarchy`.
    MAX_LAYERS = "max-layers", Type::POSITIVE, default "no limit", for FIT;
    /// The number of nearest rows that vote, along with all that tie with the last.
    NEIGHBOURS = "neighbours", Type::POSITIVE, default "3", for FIT;
    /// The number of folds.
    FOLDS = "folds", Type::Integer(2, i64::MAX as u64), default "10", for VALIDATE;
    /// In place of `folds`, tests this share of the rows on one model of the rest.
    HOLD_OUT = "hold-out", Type::Fraction, default "none", for VALIDATE;
    /// Also gives the fold and the prediction of each row.
    PREDICTIONS = "predictions", Type::Flag, default "false", for VALIDATE;
    /// Also gives the probability of each decision.
    PROBABILITIES = "probabilities", Type::Flag, default "false", for CLASSIFY;
    /// Also gives the reason: the rules that fired, or the path that was taken.
    REASONS = "reasons", Type::Flag, default "false", for CLASSIFY;
}

impl Options {
    /// Which model to fit.
    pub fn model_config(&self) -> Result<ModelConfig> {
        Ok(ModelConfig {
            kind: self.choice(&MODEL)?.unwrap_or_default(),
            seed: self.get(&SEED)?.unwrap_or(0),
            keep_identifiers: self.flag(&KEEP_IDENTIFIERS)?,
            max_rules: self.get(&MAX_RULES)?,
            method: self.choice(&METHOD)?,
            alpha: self.get(&ALPHA)?,
            criterion: self.choice(&CRITERION)?,
            splits: self.choice(&SPLITS)?,
            max_depth: self.get(&MAX_DEPTH)?,
            max_leaves: self.get(&MAX_LEAVES)?,
            min_leaf: self.get(&MIN_LEAF)?,
            members: self.get(&MEMBERS)?,
            samples: self.get(&SAMPLES)?,
            precision: self.get(&PRECISION)?,
            max_attributes: self.get(&MAX_ATTRIBUTES)?,
            max_layers: self.get(&MAX_LAYERS)?,
            neighbours: self.get(&NEIGHBOURS)?,
        })
    }

    /// What a model is to say of each row besides its class.
    pub fn details(&self) -> Result<Details> {
        Ok(Details { probabilities: self.flag(&PROBABILITIES)?, reasons: self.flag(&REASONS)? })
    }

    /// The report that the options of the call `validate` ask for, and how it ended.
    pub fn validate(&self, table: &Table) -> Result<(Frame, Ending)> {
        let control = self.control(VALIDATE)?;
        let partitioning = match (self.get(&FOLDS)?, self.get(&HOLD_OUT)?) {
            (folds, None) => folds.map_or_else(Partitioning::default, Partitioning::Folds),
            (None, Some(share)) => Partitioning::HoldOut(share),
            _ => return Err(Error::Option("set either `folds` or `hold-out`".to_owned())),
        };
        let validation = table.validate(&self.model_config()?, partitioning, &control)?;
        Ok((validation.frame(self.flag(&PREDICTIONS)?), validation.ending().clone()))
    }
}
