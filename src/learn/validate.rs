//! How well a kind of model predicts rows that it has not seen.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::folds::{Deck, Split};
use super::{Details, ModelConfig, fit};
use crate::control::{Control, Ending, Watch, try_filled};
use crate::error::{Error, Result};
use crate::fraction::Fraction;
use crate::frame::{Frame, NO_INTEGER, Series};
use crate::table::{Row, Schema, Table, Value};

/// Which rows are tested. Either way each decision keeps its share, and the model's seed draws them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Partitioning {
    /// Each of this many folds, on a model of the others. The default is 10.
    Folds(usize),
    /// This share of the rows, on a model of the rest.
    HoldOut(Fraction),
}

impl Default for Partitioning {
    fn default() -> Self {
        Self::Folds(10)
    }
}

/// The test of one model.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fold {
    /// The rows that it was tested on.
    pub rows: usize,
    /// Those that got their own decision.
    pub right: usize,
    /// Those that got a fallback answer, right or wrong.
    pub fallbacks: usize,
    /// The model's [size](super::Model::size).
    pub size: usize,
}

/// What [`Table::validate`] found. If a limit stopped it, it holds the folds that were finished.
#[derive(Clone, Debug)]
pub struct Validation {
    schema: Arc<Schema>,
    config: ModelConfig,
    identifiers: Vec<String>,
    folds: Vec<Fold>,
    /// The tested rows of each actual and predicted decision.
    confusion: BTreeMap<(Value, Value), usize>,
    /// The fold and the predicted decision of each row that was tested.
    tested: Vec<Option<(u32, Value)>>,
    ending: Ending,
}

impl Table {
    /// Fits and tests a model for each fold. Nothing that a model holds comes from the rows that it is tested on: its
    /// cuts, its imputed values and its pruning are made inside the fold. Every fold leaves out the identifiers that
    /// [`fit`](Self::fit) would.
    pub fn validate(&self, config: &ModelConfig, partitioning: Partitioning, control: &Control) -> Result<Validation> {
        fit::check(self, config)?;
        let (watch, rows) = (Watch::new(control), self.rows());
        let count = match partitioning {
            Partitioning::Folds(folds) if (2..=rows).contains(&folds) => folds,
            Partitioning::HoldOut(share) if (1..rows as u64).contains(&share.of(rows as u64)) => 1,
            Partitioning::Folds(folds) => {
                return Err(Error::Option(format!(
                    "`folds` cannot be {folds}: it is from 2 to the table's {rows} rows"
                )));
            }
            Partitioning::HoldOut(_) => {
                return Err(Error::Option(format!("`hold-out` must take some of the {rows} rows, and leave some")));
            }
        };
        let (deck, schema, config) = (Deck::new(self, config.seed, &watch)?, self.schema().clone(), config.clone());
        let ((folds, confusion, ending), identifiers) = (Default::default(), fit::identifiers(self, &config, &watch)?);
        let mut found =
            Validation { schema, config, identifiers, folds, confusion, tested: try_filled(None, rows)?, ending };
        let outcome = Error::halt((0..count).try_for_each(|fold| {
            watch.report(|progress| progress.found = fold as u64);
            let split = match partitioning {
                Partitioning::Folds(folds) => deck.fold(fold, folds),
                Partitioning::HoldOut(share) => deck.hold_out(share),
            };
            found.test(self, &split?, &watch)
        }))?;
        outcome.or_else(|stop| if found.folds.is_empty() { Err(stop) } else { Ok(()) })?;
        found.ending = watch.finish(outcome)?;
        Ok(found)
    }
}

impl Validation {
    fn test(&mut self, table: &Table, split: &Split, watch: &Watch) -> Result<()> {
        watch.check()?;
        let model = fit::fit(table, Some(&split.train), self.identifiers.clone(), &self.config, watch)?;
        model.ending().whole()?;
        let answers =
            model.predict(&table.columns().select_within(&split.test, watch)?, Details::default(), &watch.rest())?;
        let (predictions, decisions) = (answers.predictions(), &self.schema.decisions);
        // The model knows only the decisions of its own rows, and numbers them otherwise.
        let numbers: foldhash::HashMap<_, _> = Value::all(decisions.size()).map(|d| (decisions.label(d), d)).collect();
        let mut fold = Fold { rows: split.test.len(), right: 0, fallbacks: 0, size: model.size() };
        for (place, row) in Row::all(fold.rows).zip(&split.test) {
            let (actual, predicted) = (table.decisions_of(*row)[0], numbers[&predictions.label(place)]);
            fold.right += usize::from(actual == predicted);
            fold.fallbacks += usize::from(predictions.fallbacks()[place.index()]);
            *self.confusion.entry((actual, predicted)).or_default() += 1;
            self.tested[row.index()] = Some((self.folds.len() as u32, predicted));
        }
        self.folds.push(fold);
        Ok(())
    }

    fn total(&self, figure: fn(&Fold) -> usize) -> f64 {
        self.folds.iter().map(figure).sum::<usize>() as f64
    }

    /// The share of the tested rows that got their own decision.
    pub fn accuracy(&self) -> f64 {
        self.total(|fold| fold.right) / self.total(|fold| fold.rows)
    }

    /// The mean of that share over the decisions that some tested row has.
    pub fn balanced_accuracy(&self) -> f64 {
        let mut classes = BTreeMap::<Value, (usize, usize)>::new();
        for (actual, predicted, rows) in self.confusion() {
            let (right, all) = classes.entry(actual).or_default();
            (*right, *all) = (*right + rows * usize::from(actual == predicted), *all + rows);
        }
        classes.values().map(|&(right, all)| right as f64 / all as f64).sum::<f64>() / classes.len() as f64
    }

    /// The share of the tested rows whose answer was no fallback.
    pub fn coverage(&self) -> f64 {
        self.total(|fold| fold.rows - fold.fallbacks) / self.total(|fold| fold.rows)
    }

    /// The mean size of the models.
    pub fn size(&self) -> f64 {
        self.total(|fold| fold.size) / self.folds.len() as f64
    }

    /// The figures of each fold.
    pub fn folds(&self) -> &[Fold] {
        &self.folds
    }

    /// The cells of the confusion matrix that are not zero: an actual decision, a predicted one, and their rows.
    pub fn confusion(&self) -> impl Iterator<Item = (Value, Value, usize)> + Clone {
        self.confusion.iter().map(|(&(actual, predicted), &rows)| (actual, predicted, rows))
    }

    /// The fold that tested a row, counted from 0, and the decision that it got there.
    pub fn tested(&self, row: Row) -> Option<(usize, Value)> {
        self.tested[row.index()].map(|(fold, predicted)| (fold as usize, predicted))
    }

    /// The attributes that the models [left out](super::Model::identifiers).
    pub fn identifiers(&self) -> &[String] {
        &self.identifiers
    }

    /// How the call ended.
    pub fn ending(&self) -> &Ending {
        &self.ending
    }

    /// A record of `model`, `accuracy`, `balanced_accuracy`, `coverage`, `size`, `identifiers`, `seed` and how it ended,
    /// with the tables `folds` and `confusion`. With `predictions`, one more has each row's `fold` and `prediction`.
    pub fn frame(&self, predictions: bool) -> Frame {
        let (label, each) = (|class| self.schema.decisions.label(class), self.folds.iter());
        let folds = Frame::table()
            .with("fold", Series::sizes(1..=self.folds.len()))
            .with("rows", Series::sizes(each.clone().map(|fold| fold.rows)))
            .with("right", Series::sizes(each.clone().map(|fold| fold.right)))
            .with("fallbacks", Series::sizes(each.clone().map(|fold| fold.fallbacks)))
            .with("size", Series::sizes(each.map(|fold| fold.size)));
        let confusion = Frame::table()
            .with("actual", Series::texts(self.confusion().map(|cell| label(cell.0))))
            .with("predicted", Series::texts(self.confusion().map(|cell| label(cell.1))))
            .with("rows", Series::sizes(self.confusion().map(|cell| cell.2)));
        let record = Frame::record()
            .with("model", self.config.kind.name())
            .with("accuracy", self.accuracy())
            .with("balanced_accuracy", self.balanced_accuracy())
            .with("coverage", self.coverage())
            .with("size", self.size())
            .with("identifiers", Series::lists([&self.identifiers]))
            .with("seed", num_bigint::BigUint::from(self.config.seed))
            .and(self.ending.record())
            .with("folds", folds)
            .with("confusion", confusion);
        if !predictions {
            return record;
        }
        let folds = self.tested.iter().map(|tested| tested.map_or(NO_INTEGER, |(fold, _)| i64::from(fold) + 1));
        let rows = Frame::table()
            .with("fold", Series::Integers(folds.collect()))
            .with("prediction", Series::texts(self.tested.iter().map(|tested| label((*tested)?.1))));
        record.with("predictions", rows)
    }
}
