//! Hierarchies of probabilistic decision tables as a classifier: one for each decision, which gives its probability.

use super::ModelConfig;
use super::fit::classes;
use super::voting::{Count, Voters};
use crate::control::Watch;
use crate::error::{Error, Result};
use crate::fraction::Fraction;
use crate::regions::{HierarchyConfig, Limits, Region, RegionsConfig};
use crate::rules::{Assembly, Draft};
use crate::table::{Condition, Table, Test, Value};

const PRECISION: f64 = 0.8;

/// A rule for each positive or negative set, from the top layer down. Its weight is the decision's probability in the
/// set, which counts the table's own as one more row.
pub(super) fn fit(table: &Table, config: &ModelConfig, watch: &Watch) -> Result<Voters> {
    let (precision, mut meter) = (config.precision.map_or(PRECISION, Fraction::to_f64), watch.meter());
    let (mut assembly, classes) = (Assembly::new(table.schema(), watch), classes(table));
    let mut rest: Vec<_> = classes.iter().map(|&rows| f64::from(rows) / table.rows() as f64).collect();
    let outcome = Value::all(classes.len()).try_for_each(|decision| {
        let (prior, mut left) = (rest[decision.index()], (table.rows(), classes[decision.index()] as usize));
        let probability = |(matched, support): (usize, usize)| (support as f64 + prior) / (matched + 1) as f64;
        if left.1 == left.0 || left.1 == 0 {
            let draft = Draft { conditions: &[], decision, matched: left.0, support: left.1 };
            return if left.1 > 0 { Ok(assembly.add(&draft, 1.0)?) } else { Ok(()) };
        }
        let lower = prior * (1.0 - precision);
        let limits = Limits::Precision {
            lower: Fraction::from_f64(lower)?,
            upper: Fraction::from_f64((lower + precision).min(1.0))?,
        };
        let regions = RegionsConfig { target: Some(decision), limits, ..RegionsConfig::default() };
        let &ModelConfig { max_attributes, max_layers, .. } = config;
        let settings = HierarchyConfig { regions, max_attributes, max_layers, ..HierarchyConfig::default() };
        let hierarchy = table.hierarchy(&settings, &watch.rest())?;
        for layer in hierarchy.layers() {
            for set in layer.sets().filter(|set| set.region != Region::Boundary) {
                let condition =
                    |&attribute| Condition { attribute, test: Test::Is(table.value(set.rows[0], attribute)) };
                let conditions: Vec<_> = layer.attributes().iter().map(condition).collect();
                let support = set.rows.iter().filter(|&&row| table.decisions_of(row)[0] == decision).count();
                let draft = Draft { conditions: &conditions, decision, matched: set.rows.len(), support };
                assembly.add(&draft, probability((draft.matched, support)))?;
                left = (left.0 - draft.matched, left.1 - support);
                meter.spend(200 + 5 * draft.matched)?;
            }
        }
        rest[decision.index()] = probability(left);
        Ok(hierarchy.ending().stop.map_or_else(|| watch.check(), Err)?)
    });
    let ending = watch.finish(Error::halt(outcome)?)?;
    Ok(Voters::new(assembly.finish(table, table.schema(), ending), Count::First(rest)))
}
