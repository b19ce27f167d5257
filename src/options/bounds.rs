//! The options of bounds, proof-trees, characteristic functions and set covers.

use super::{Options, Spec, Type, options};
use crate::bounds::{BoundsConfig, CharacteristicConfig};
use crate::choice::Choice;
use crate::error::{Error, Result};
use crate::reducts::{Costs, CoverConfig, CoverMethod};
use crate::table::{Conflicts, Row, Table};

const CHARACTERISTIC: &[&str] = &["characteristic"];
const COVER: &[&str] = &["cover"];

options! {
    /// The right answer for equal rows with different decisions: the `most-common` one, their set as one label
    /// (`generalized`), or any of them (`many-valued`).
    CONFLICTS = "conflicts", Type::Choice(Conflicts::NAMES), default "most-common, or many-valued for sets",
        for &["bounds", "proof", "verify", "characteristic"];
    /// A subtable is settled once it holds at most this share of the table's pairs of rows with different decisions.
    /// Bounds are then reported both with it and without.
    ALPHA = "alpha", Type::Fraction, default "0", for &["bounds", "proof", "verify"];
    /// The depth that every tree is to be shown to reach.
    DEPTH = "depth", Type::POSITIVE, default "the least depth of a tree", for &["proof"];
    /// Gives the function of the table and this row, counted from 1.
    ROW = "row", Type::Integer(1, u32::MAX as u64), default "none", for CHARACTERISTIC;
    /// The decision that the row's rules conclude.
    CONCLUSION = "conclusion", Type::Text, default "the row's only decision", for CHARACTERISTIC;
    /// A `greedy` cover, or an `exact` one of the least cost.
    METHOD = "method", Type::Choice(CoverMethod::NAMES), default "greedy", for COVER;
    /// The share of the elements that may stay uncovered.
    UNCOVERED = "alpha", Type::Fraction, default "0", for COVER;
    /// What each subset costs: a number for each in order, or items like `north=2.5`, and then the others cost 1.
    COSTS = "costs", Type::List(&Type::Text), default "1 for each", for COVER;
}

impl Options {
    /// Which subtables are settled, for bounds and proof-trees.
    pub fn bounds_config(&self) -> Result<BoundsConfig> {
        Ok(BoundsConfig { conflicts: self.choice(&CONFLICTS)?, alpha: self.get(&ALPHA)?.unwrap_or_default() })
    }

    /// The depth that a proof-tree is to show.
    pub fn proof_depth(&self) -> Result<Option<usize>> {
        self.get(&DEPTH)
    }

    /// Which characteristic function is meant.
    pub fn characteristic_config(&self, table: &Table) -> Result<CharacteristicConfig> {
        Ok(CharacteristicConfig {
            test: self.test_config(table)?,
            row: self.get(&ROW)?.map(|row: usize| Row::new(row - 1)),
            conclusion: self.get(&CONCLUSION)?,
            conflicts: self.choice(&CONFLICTS)?,
        })
    }

    /// Which set cover to find.
    pub fn cover_config(&self) -> Result<CoverConfig> {
        Ok(CoverConfig {
            method: self.choice(&METHOD)?.unwrap_or_default(),
            alpha: self.get(&UNCOVERED)?.unwrap_or_default(),
            costs: self.costs(&COSTS)?,
        })
    }

    /// A list of plain numbers, or of `name=number`.
    pub(super) fn costs(&self, spec: &Spec) -> Result<Option<Costs>> {
        let items: Vec<String> = self.list(spec)?;
        let Some(first) = items.first() else { return Ok(None) };
        let (named, mut names, mut costs) = (first.contains('='), Vec::new(), Vec::new());
        for item in &items {
            let parts = if named { item.rsplit_once('=') } else { Some(("", item.as_str())) };
            let Some((name, Ok(cost))) = parts.map(|(name, cost)| (name, cost.trim().parse::<f64>())) else {
                let message =
                    format!("`costs` cannot hold `{item}`: its items are all numbers, or all like `name=2.5`");
                return Err(Error::Option(message));
            };
            names.push(name.to_owned());
            costs.push(cost);
        }
        Ok(Some(if named { Costs::Named(names.into_iter().zip(costs).collect()) } else { Costs::Each(costs) }))
    }
}
