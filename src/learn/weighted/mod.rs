//! The default model: a few rules, each of which multiplies the odds of its decision.
//!
//! It is boosting on the log-likelihood in which all weights are refitted and old rules are rewritten or dropped, after
//! Dembczyński, Kotłowski and Słowiński, *Maximum Likelihood Rule Ensembles*, 2008. Each condition has a price that
//! falls with what is still unexplained, so a noisy table gets a few rules and a clean one all it needs.

mod boost;
mod grid;
mod odds;
mod search;

use boost::Booster;
use grid::Grid;

use super::ModelConfig;
use super::answers::winner;
use super::folds::Deck;
use super::voting::{Count, Voters};
use crate::control::{Halt, Watch, try_vec};
use crate::error::Result;
use crate::rules::{Assembly, Draft};
use crate::table::{Row, Table, Value};

/// The price of a condition while nothing is explained, in nats: usually, and where that proves to be too high.
const CAUTIOUS: f64 = 5.0;
const BOLD: f64 = 1.0;
/// On more rows than this, either price is small beside what any real rule gains.
const FEW_ROWS: usize = 5000;

/// How far a model is from its training rows.
#[derive(Clone, Copy)]
struct Misfit {
    /// The probability that they give to wrong classes, as a share of what they gave without rules.
    unexplained: f64,
    /// Those whose own class is less likely than not.
    doubted: usize,
}

/// What is taken from the log-likelihood.
#[derive(Clone, Copy)]
struct Penalty {
    /// For each weight, and for half its square.
    linear: f64,
    square: f64,
    /// For each condition.
    condition: f64,
    /// For a rule that was found among all pairs of conditions.
    scouted: f64,
    /// What the search adds to a rule's curvature.
    damping: f64,
}

impl Penalty {
    /// A table of a few rows is taken at its word.
    fn new(rows: usize, caution: f64, Misfit { unexplained, doubted }: Misfit) -> Self {
        let scale = rows as f64 / (rows as f64 + 100.0);
        // Among hundreds of wrong labels some always lie together, however small a share of the table they are.
        let chance = 2.5 * (1.0 - 1.0 / (1.0 + (doubted as f64 / 200.0).powi(2)));
        let condition = scale * (0.02 + chance.max(caution * unexplained * unexplained));
        Self { linear: 0.4 * scale, square: 0.3 * scale, condition, scouted: 2.0 * scale, damping: 3.0 * scale }
    }

    fn price(self, conditions: usize) -> f64 {
        self.condition * conditions as f64
    }
}

pub(super) fn fit(table: &Table, config: &ModelConfig, watch: &Watch) -> Result<Voters> {
    watch.phase("fitting rules");
    let (grid, rows) = (Grid::new(table.numeric(), watch)?, try_vec(0..table.rows() as u32)?);
    let (labels, schema) = (&table.decisions().labels, &grid.coded.schema);
    let most = config.max_rules.unwrap_or(200.max(25 * schema.decisions.size()));
    let mut booster = Booster::new(&grid, labels, &rows, CAUTIOUS, watch)?;
    let outcome = booster.run(most).and_then(|()| {
        if rows.len() <= FEW_ROWS
            && booster.misfit()?.unexplained > 0.5
            && boldness_pays(table, &grid, config.seed, most, watch)?
        {
            let mut bold = Booster::new(&grid, labels, &rows, BOLD, watch)?;
            bold.run(most)?;
            booster = bold;
        }
        Ok(())
    });
    let (ending, unlimited) = (watch.finish(outcome)?, Watch::unlimited());
    let mut assembly = Assembly::new(schema, &unlimited);
    booster.rules.sort_by(|a, b| a.class.cmp(&b.class).then(b.weight.total_cmp(&a.weight)));
    for rule in &booster.rules {
        // The weights that are printed are those that are used.
        let (weight, matched, support) = ((rule.weight * 100.0).round() / 100.0, rule.rows.len(), rule.support);
        let conditions: Vec<_> = rule.literals.iter().map(|&literal| grid.condition(literal)).collect();
        if weight > 0.0 {
            assembly
                .add(&Draft { conditions: &conditions, decision: Value::new(rule.class), matched, support }, weight)?;
        }
    }
    if let [only] = (0..booster.priors().len()).filter(|&class| booster.priors()[class] > 0.0).collect::<Vec<_>>()[..] {
        let (decision, all) = (Value::new(only), rows.len());
        assembly.add(&Draft { conditions: &[], decision, matched: all, support: all }, 0.0)?;
    }
    Ok(Voters::new(assembly.finish(table, schema, ending), Count::Odds))
}

/// Whether the bold price is right about clearly more rows that were set aside than the cautious one, by McNemar's test.
/// A table looks like noise at first if its attributes say something only together.
fn boldness_pays(table: &Table, grid: &Grid, seed: u64, most: usize, watch: &Watch) -> Halt<bool> {
    let (labels, mut lead, mut disputed) = (&table.decisions().labels, 0.0, 0.0f64);
    for split in Deck::new(table, seed, watch)?.inner() {
        let split = split?;
        let train: Vec<_> = split.train.iter().map(|row| row.0).collect();
        let right = |caution: f64| -> Halt<Vec<bool>> {
            let mut booster = Booster::new(grid, labels, &train, caution, watch)?;
            booster.run(most)?;
            let right = |row: &Row| {
                let mut scores: Vec<_> = booster.priors().iter().map(|prior| prior.ln()).collect();
                let fired =
                    booster.rules.iter().filter(|rule| rule.literals.iter().all(|&each| grid.test(each)(row.0)));
                fired.for_each(|rule| scores[rule.class] += rule.weight);
                winner(&scores) == labels[row.index()] as usize
            };
            Ok(split.test.iter().map(right).collect())
        };
        for (bold, _) in right(BOLD)?.into_iter().zip(right(CAUTIOUS)?).filter(|(bold, cautious)| bold != cautious) {
            (lead, disputed) = (lead + if bold { 1.0 } else { -1.0 }, disputed + 1.0);
        }
    }
    Ok(lead > 2.0 * disputed.sqrt())
}
