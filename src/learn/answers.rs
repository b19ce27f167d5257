//! What a model says of new rows, and the sheets on which classifiers write it.

use std::borrow::Cow;
use std::sync::Arc;

use crate::control::{Halt, Lease, Watch, try_filled};
use crate::frame::{Frame, Series};
use crate::table::{Predictions, Row, Schema, Value, Verdict};

/// What to find out about each row besides its class.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Details {
    /// The probability of each decision.
    pub probabilities: bool,
    /// The rules that fired, or the path that was taken.
    pub reasons: bool,
}

/// A model's answers for some rows.
#[derive(Clone, Debug)]
pub struct Answers {
    pub(super) predictions: Predictions,
    /// Row after row.
    pub(super) probabilities: Option<Vec<f64>>,
    pub(super) reasons: Option<Series>,
}

impl Answers {
    /// The class of each row, and whether it is a fallback.
    pub fn predictions(&self) -> &Predictions {
        &self.predictions
    }

    /// The number of rows whose answer is a fallback.
    pub fn fallbacks(&self) -> usize {
        self.predictions.fallbacks().iter().filter(|&&fallback| fallback).count()
    }

    /// The probability of each of the schema's decisions for a row, if they were asked for.
    pub fn probabilities(&self, row: Row) -> Option<&[f64]> {
        let classes = self.predictions.schema.decisions.size();
        self.probabilities.as_ref().map(|all| &all[row.index() * classes..][..classes])
    }

    /// The parts of the reason for a row's class, if reasons were asked for.
    pub fn reason(&self, row: Row) -> Option<impl Iterator<Item = &str>> {
        self.reasons.as_ref().map(|reasons| reasons.texts_at(row.index()))
    }

    /// A table of `prediction` and `fallback`; then, if they were asked for, of `probability_LABEL` for each decision
    /// in order, and of `reason`, a list of texts.
    pub fn frame(&self) -> Frame {
        let (mut frame, schema) = (self.predictions.frame(), &self.predictions.schema);
        if let Some(all) = &self.probabilities {
            for class in Value::all(schema.decisions.size()) {
                let cells = all.chunks_exact(schema.decisions.size()).map(|row| row[class.index()]);
                frame = frame.with(&format!("probability_{}", spelled(schema, class)), Series::Reals(cells.collect()));
            }
        }
        self.reasons.iter().fold(frame, |frame, reasons| frame.with("reason", reasons.clone()))
    }
}

/// A decision as reasons spell it.
pub(super) fn spelled(schema: &Schema, class: Value) -> Cow<'_, str> {
    schema.decisions.label(class).unwrap_or(Cow::Borrowed("?"))
}

/// The first position of the greatest score.
pub(super) fn winner(scores: &[f64]) -> usize {
    (1..scores.len()).fold(0, |best, at| if scores[at] > scores[best] { at } else { best })
}

/// What is to be written of each row.
#[derive(Clone, Copy)]
pub(super) struct Form<'a> {
    /// The training rows of each decision.
    pub classes: &'a [u32],
    pub details: Details,
}

impl Form<'_> {
    /// The scores of a row of which nothing is known.
    pub fn priors(self) -> Vec<f64> {
        self.classes.iter().copied().map(f64::from).collect()
    }

    /// Charges what the sheet of all rows will hold.
    pub fn lease(self, rows: usize, watch: &Watch) -> Halt<Lease<'_>> {
        let each = 5 + 16 * self.classes.len() * usize::from(self.details.probabilities);
        let mut lease = watch.lease();
        lease.charge(rows.saturating_mul(each + 200 * usize::from(self.details.reasons)))?;
        Ok(lease)
    }
}

/// The answers for some rows, while they are written.
pub(super) struct Sheet<'a> {
    form: Form<'a>,
    answers: Vec<u32>,
    fallbacks: Vec<bool>,
    probabilities: Vec<f64>,
    reasons: Vec<Vec<Cow<'a, str>>>,
}

impl<'a> Sheet<'a> {
    pub fn new(form: Form<'a>, rows: usize) -> Halt<Self> {
        let Details { probabilities, reasons } = form.details;
        Ok(Self {
            form,
            answers: try_filled(0, rows)?,
            fallbacks: try_filled(false, rows)?,
            probabilities: try_filled(0.0, if probabilities { rows.saturating_mul(form.classes.len()) } else { 0 })?,
            reasons: try_filled(Vec::new(), if reasons { rows } else { 0 })?,
        })
    }

    /// Gives a row the decision of the greatest score, and probabilities in proportion to the scores. If they are all
    /// zero, it gets the most common decision as a fallback.
    pub fn score(&mut self, row: usize, scores: &[f64], fallback: bool) {
        let best = winner(scores);
        if scores[best] <= 0.0 {
            return self.score(row, &self.form.priors(), true);
        }
        (self.answers[row], self.fallbacks[row]) = (best as u32, fallback);
        if self.form.details.probabilities {
            let (total, shares) = (scores.iter().sum::<f64>(), &mut self.probabilities[row * scores.len()..]);
            shares.iter_mut().zip(scores).for_each(|(share, score)| *share = score / total);
        }
    }

    /// Adds to the reason of a row, if reasons are wanted.
    pub fn explain<T: Into<Cow<'a, str>>>(&mut self, row: usize, parts: impl IntoIterator<Item = T>) {
        if let Some(reason) = self.reasons.get_mut(row) {
            reason.extend(parts.into_iter().map(Into::into));
        }
    }

    /// Takes in the sheet of the rows from `start` on.
    pub fn paste(&mut self, start: usize, part: Self) {
        self.answers[start..][..part.answers.len()].copy_from_slice(&part.answers);
        self.fallbacks[start..][..part.answers.len()].copy_from_slice(&part.fallbacks);
        if self.form.details.probabilities {
            let cells = &mut self.probabilities[start * self.form.classes.len()..];
            cells[..part.probabilities.len()].copy_from_slice(&part.probabilities);
        }
        self.reasons.iter_mut().skip(start).zip(part.reasons).for_each(|(reason, found)| *reason = found);
    }

    pub fn finish(self, schema: &Arc<Schema>) -> Answers {
        let Self { form, answers, fallbacks, probabilities, reasons } = self;
        let verdicts = Value::all(form.classes.len()).map(Verdict::Is).collect();
        Answers {
            predictions: Predictions { schema: schema.clone(), verdicts, answers, fallbacks },
            probabilities: form.details.probabilities.then_some(probabilities),
            reasons: form.details.reasons.then(|| Series::lists(reasons)),
        }
    }
}
