//! The model that every kind of classifier is, and what it reports of itself.

use std::borrow::Cow;
use std::sync::Arc;

use super::answers::{Form, winner};
use super::lazy::Memory;
use super::voting::{Count, Voters};
use super::{Answers, Details, ModelConfig, tree};
use crate::control::{Control, Ending, Watch};
use crate::error::Result;
use crate::fraction::Fraction;
use crate::frame::{Frame, Series};
use crate::table::{Attribute, Columns, Schema, Value};
use crate::trees::Tree;

/// A classifier, with the names, labels, cuts and treatment of missing cells that it needs to take raw rows. It is
/// immutable, outlives its table, and may be shared between threads.
#[derive(Clone, Debug)]
pub struct Model {
    pub(super) config: ModelConfig,
    pub(super) ending: Ending,
    /// The training rows of each decision.
    pub(super) classes: Vec<u32>,
    pub(super) identifiers: Vec<String>,
    pub(super) body: Body,
}

/// What a model has learned.
#[derive(Clone, Debug)]
pub(super) enum Body {
    Voters(Voters),
    Tree(Tree),
    Memory(Memory),
}

impl Model {
    /// The attributes and decisions that the model speaks of.
    pub fn schema(&self) -> &Arc<Schema> {
        match &self.body {
            Body::Voters(voters) => voters.rules.schema(),
            Body::Tree(tree) => tree.schema(),
            Body::Memory(memory) => &memory.coded.schema,
        }
    }

    /// The settings that it was fitted with. They include the `alpha` that validation chose.
    pub fn config(&self) -> &ModelConfig {
        &self.config
    }

    /// The attributes that were left out because they name the training rows, and say nothing of new ones.
    pub fn identifiers(&self) -> &[String] {
        &self.identifiers
    }

    /// Whether a limit cut the fitting short.
    pub fn ending(&self) -> &Ending {
        &self.ending
    }

    /// The number of rules or leaves; for a lazy model, of the rows that it keeps.
    pub fn size(&self) -> usize {
        match &self.body {
            Body::Voters(voters) => voters.rules.len(),
            Body::Tree(tree) => tree.nodes().iter().filter(|node| node.is_leaf()).count(),
            Body::Memory(memory) => memory.coded.rows,
        }
    }

    /// The training rows of each of the schema's decisions.
    pub fn classes(&self) -> &[u32] {
        &self.classes
    }

    /// The label of the answer for a row of which nothing is known: the most common decision, or in a hierarchy the one
    /// that is most likely among undecided rows.
    pub fn fallback(&self) -> Option<Cow<'_, str>> {
        let best = match &self.body {
            Body::Voters(Voters { count: Count::First(rest), .. }) => winner(rest),
            _ => winner(&Form { classes: &self.classes, details: Details::default() }.priors()),
        };
        self.schema().decisions.label(Value::new(best))
    }

    /// The tree, if the model is one.
    pub fn tree(&self) -> Option<&Tree> {
        if let Body::Tree(tree) = &self.body { Some(tree) } else { None }
    }

    /// The rules that vote, if the model has any.
    pub(crate) fn voters(&self) -> Option<&crate::rules::Rules> {
        if let Body::Voters(voters) = &self.body { Some(&voters.rules) } else { None }
    }

    /// A table with a row for each rule, if the model has rules: `conditions`, `decision`, `weight`, `matched`,
    /// `support` and `confidence`.
    pub fn rules(&self) -> Option<Frame> {
        if let Body::Voters(voters) = &self.body { Some(voters.frame()) } else { None }
    }

    /// A record of the kind of `model`, its `size`, its `body` (`rules`, `tree` or `rows`), the training `rows`, its
    /// `classes` with the rows of each, the `attributes`, the `identifiers` that were left out, the `seed` and `alpha`,
    /// how fitting ended, and the cuts.
    pub fn info(&self) -> Frame {
        let (schema, rows) = (self.schema(), self.classes.iter().map(|&rows| rows as usize));
        let labels = Value::all(self.classes.len()).map(|class| schema.decisions.label(class));
        let classes = Frame::table().with("class", Series::texts(labels)).with("rows", Series::sizes(rows.clone()));
        let body = match self.body {
            Body::Voters(_) => "rules",
            Body::Tree(_) => "tree",
            Body::Memory(_) => "rows",
        };
        Frame::record()
            .with("model", self.config.kind.name())
            .with("size", self.size())
            .with("body", body)
            .with("rows", rows.sum::<usize>())
            .with("classes", classes)
            .with("attributes", Series::lists([schema.names()]))
            .with("identifiers", Series::lists([&self.identifiers]))
            .with("seed", num_bigint::BigUint::from(self.config.seed))
            .with("alpha", self.config.alpha.map(Fraction::to_f64))
            .and(self.ending.record())
            .and(schema.record())
    }

    /// The attributes that classifying reads, in order. A lazy model reads all.
    pub fn used_attributes(&self) -> Vec<Attribute> {
        match &self.body {
            Body::Voters(voters) => voters.rules.used_attributes(),
            Body::Tree(tree) => tree.used_attributes(),
            Body::Memory(_) => self.schema().attributes().collect(),
        }
    }

    /// Classifies rows. Columns match by name and values by label, and only those that the model uses are needed.
    pub fn predict(&self, columns: &Columns, details: Details, control: &Control) -> Result<Answers> {
        let (form, watch) = (Form { classes: &self.classes, details }, Watch::new(control));
        match &self.body {
            Body::Voters(voters) => voters.predict(columns, form, &watch),
            Body::Tree(tree) => tree::predict(tree, columns, form, &watch),
            Body::Memory(memory) => memory.predict(&self.config, columns, form, &watch),
        }
    }
}
