//! What rules or a tree say of new rows.

use std::borrow::Cow;
use std::sync::Arc;

use super::{Row, Schema, Value, Verdict};
use crate::frame::{Frame, NO_LABEL, Series};

/// An answer for each row that was classified.
#[derive(Clone, Debug)]
pub struct Predictions {
    pub(crate) schema: Arc<Schema>,
    /// The answers that rows may get.
    pub(crate) verdicts: Vec<Verdict>,
    /// For each row, an index into `verdicts`.
    pub(crate) answers: Vec<u32>,
    pub(crate) fallbacks: Vec<bool>,
}

impl Predictions {
    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.answers.len()
    }

    /// The answer for a row.
    pub fn verdict(&self, row: Row) -> &Verdict {
        &self.verdicts[self.answers[row.index()] as usize]
    }

    /// The answer for a row, as a label.
    pub fn label(&self, row: Row) -> Option<Cow<'_, str>> {
        self.verdict(row).label(&self.schema)
    }

    /// For each row, whether no rule or branch applied to it, so that its answer is only the most common decision.
    pub fn fallbacks(&self) -> &[bool] {
        &self.fallbacks
    }

    /// A table of `prediction` and `fallback`. The labels of `prediction` start with every decision, in order.
    pub fn frame(&self) -> Frame {
        self.clone().into_frame()
    }

    /// [`frame`](Self::frame) without a copy of the answers.
    pub fn into_frame(self) -> Frame {
        let decisions = &self.schema.decisions;
        let known = Value::all(decisions.known()).map(|value| decisions.label(value));
        let all = Series::texts(known.chain(self.verdicts.iter().map(|verdict| verdict.label(&self.schema))));
        let Series::Labels { codes, labels } = all else { unreachable!("`texts` makes labels") };
        let code = |answer: u32| codes.get(decisions.known() + answer as usize).copied().unwrap_or(NO_LABEL);
        Frame::table()
            .with("prediction", Series::Labels { codes: self.answers.into_iter().map(code).collect(), labels })
            .with("fallback", Series::Flags(self.fallbacks))
    }
}
