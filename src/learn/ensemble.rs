//! Ensembles of reducts. Each member brings its rules, and each rule that a row meets is a vote.

use rand_pcg::Pcg64Dxsm;
use rand_pcg::rand_core::{Rng, SeedableRng};

use super::voting::{Count, Voters};
use super::{ModelConfig, fit};
use crate::control::Watch;
use crate::error::{Error, Result};
use crate::fraction::Fraction;
use crate::reducts::dynamic::{DynamicConfig, Sampling, Stable, Subtables};
use crate::reducts::{Costs, ReductsConfig, TestConfig};
use crate::rules::{Assembly, Draft, Method, Rules};
use crate::table::Table;

const MEMBERS: usize = 20;
const SAMPLES: usize = 20;

/// Greedy alpha-reducts, which differ because each gives the attributes costs of its own.
pub(super) fn approximate(table: &Table, config: &mut ModelConfig, watch: &Watch) -> Result<Voters> {
    let alpha = *config.alpha.get_or_insert(Fraction::new(1, 1000)?);
    let (test, mut random) = (TestConfig { alpha, ..TestConfig::default() }, Pcg64Dxsm::seed_from_u64(config.seed));
    let member = |_| {
        let costs = table.schema().attributes().map(|_| f64::from(128 + (random.next_u32() >> 22))).collect();
        let config = ReductsConfig { test, costs: Some(Costs::Each(costs)), ..ReductsConfig::default() };
        fit::reduct_rules(table, &config, watch)
    };
    vote(table, (0..config.members.unwrap_or(MEMBERS)).map(member), watch)
}

/// The reducts that are reducts of the most subtables, and among equals the shortest. Few new rows
/// agree with an old one on a whole reduct, so each brings the greedy rules within its attributes.
pub(super) fn dynamic(table: &Table, config: &ModelConfig, watch: &Watch) -> Result<Voters> {
    let sampling = Sampling { samples: config.samples.unwrap_or(SAMPLES), seed: config.seed, ..Sampling::default() };
    let settings = DynamicConfig { subtables: Subtables::Drawn(sampling), ..DynamicConfig::default() };
    let dynamic = table.dynamic(&settings, &watch.rest())?;
    dynamic.ending().whole()?;
    let stable = dynamic.stabilities().take(config.members.unwrap_or(MEMBERS));
    let member = |stable: Stable| {
        fit::rules(&table.confined(&stable.reduct.attributes().collect::<Vec<_>>())?, Method::Greedy, watch)
    };
    vote(table, stable.map(member), watch)
}

/// The rules of all members that are found before any limit. A rule's weight is the number of members that have it.
fn vote(table: &Table, mut members: impl Iterator<Item = Result<Rules>>, watch: &Watch) -> Result<Voters> {
    let (mut assembly, mut meter) = (Assembly::new(table.schema(), watch), watch.meter());
    let outcome = members.try_for_each(|rules| {
        let rules = rules?;
        for draft in rules.iter().filter_map(Draft::of) {
            assembly.add(&draft, 1.0)?;
            meter.spend(100 + 20 * draft.conditions.len())?;
        }
        Ok(rules.ending().stop.map_or_else(|| watch.check(), Err)?)
    });
    let ending = watch.finish(Error::halt(outcome)?)?;
    Ok(Voters::new(assembly.finish(table, table.schema(), ending), Count::Votes))
}
