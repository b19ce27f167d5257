//! What a model says of new rows, and the sheets on which classifiers write it.

use std::borrow::Cow;
use std::sync::Arc;

use crate::control::{Halt, Lease, Watch, try_filled};
use crate::frame::{Dictionary, Frame, Series};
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
        let frame = self.with_probabilities(self.predictions.frame());
        self.reasons.iter().fold(frame, |frame, reasons| frame.with("reason", reasons.clone()))
    }

    /// [`frame`](Self::frame) without a copy of the classes and reasons.
    pub fn into_frame(self) -> Frame {
        let probabilities = self.with_probabilities(Frame::table());
        let frame = self.predictions.into_frame().and(probabilities);
        self.reasons.into_iter().fold(frame, |frame, reasons| frame.with("reason", reasons))
    }

    fn with_probabilities(&self, mut frame: Frame) -> Frame {
        let schema = &self.predictions.schema;
        if let Some(all) = &self.probabilities {
            let classes = schema.decisions.size();
            let mut columns: Vec<_> = (0..classes).map(|_| Vec::with_capacity(self.predictions.rows())).collect();
            // A few rows at a time, which stay in the cache until each column has had its part.
            for rows in all.chunks(64 * classes) {
                for (class, column) in columns.iter_mut().enumerate() {
                    column.extend(rows.chunks_exact(classes).map(|row| row[class]));
                }
            }
            for (class, column) in Value::all(classes).zip(columns) {
                frame = frame.with(&format!("probability_{}", spelled(schema, class)), Series::Reals(column));
            }
        }
        frame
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
    /// The row and the code in `texts` of each part of a reason. Those of one row are in order.
    parts: Vec<(u32, u32)>,
    texts: Dictionary,
}

impl<'a> Sheet<'a> {
    pub fn new(form: Form<'a>, rows: usize) -> Halt<Self> {
        let probabilities = form.details.probabilities;
        Ok(Self {
            form,
            answers: try_filled(0, rows)?,
            fallbacks: try_filled(false, rows)?,
            probabilities: try_filled(0.0, if probabilities { rows.saturating_mul(form.classes.len()) } else { 0 })?,
            parts: Vec::new(),
            texts: Dictionary::default(),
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
    pub fn explain(&mut self, row: usize, parts: impl IntoIterator<Item = impl AsRef<str>>) {
        if self.form.details.reasons {
            parts.into_iter().for_each(|part| self.explain_all([row], part.as_ref()));
        }
    }

    /// Adds one part to the reasons of several rows.
    pub fn explain_all(&mut self, rows: impl IntoIterator<Item = usize>, part: &str) {
        let code = self.texts.code(part);
        self.parts.extend(rows.into_iter().map(|row| (row as u32, code)));
    }

    /// Takes in the sheet of the rows from `start` on.
    pub fn paste(&mut self, start: usize, part: Self) {
        self.answers[start..][..part.answers.len()].copy_from_slice(&part.answers);
        self.fallbacks[start..][..part.answers.len()].copy_from_slice(&part.fallbacks);
        if self.form.details.probabilities {
            let cells = &mut self.probabilities[start * self.form.classes.len()..];
            cells[..part.probabilities.len()].copy_from_slice(&part.probabilities);
        }
        let codes: Vec<_> = part.texts.texts.iter().map(|text| self.texts.code(text)).collect();
        self.parts.extend(part.parts.iter().map(|&(row, code)| (start as u32 + row, codes[code as usize])));
    }

    pub fn finish(self, schema: &Arc<Schema>) -> Answers {
        let Self { form, answers, fallbacks, probabilities, parts, texts } = self;
        let reasons = form.details.reasons.then(|| reasons(answers.len(), &parts, texts.texts));
        let verdicts = Value::all(form.classes.len()).map(Verdict::Is).collect();
        Answers {
            predictions: Predictions { schema: schema.clone(), verdicts, answers, fallbacks },
            probabilities: form.details.probabilities.then_some(probabilities),
            reasons,
        }
    }
}

/// The parts row by row. Texts are numbered anew as they appear, since sheets are pasted in any order.
fn reasons(rows: usize, parts: &[(u32, u32)], mut texts: Vec<String>) -> Series {
    let (mut ends, mut codes) = (vec![0; rows], vec![0; parts.len()]);
    parts.iter().for_each(|&(row, _)| ends[row as usize] += 1);
    // Each entry starts as its row's start, and moves to its end as the parts are placed.
    ends.iter_mut().fold(0, |start, entry| start + std::mem::replace(entry, start));
    for &(row, code) in parts {
        codes[ends[row as usize]] = code;
        ends[row as usize] += 1;
    }
    let (mut numbers, mut labels) = (vec![None; texts.len()], Vec::new());
    for code in &mut codes {
        *code = *numbers[*code as usize].get_or_insert_with(|| {
            labels.push(std::mem::take(&mut texts[*code as usize]));
            labels.len() as u32 - 1
        });
    }
    Series::Lists { ends, codes, labels }
}
