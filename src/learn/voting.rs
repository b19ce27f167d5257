//! Rules that vote: the body of every model that is neither a tree nor lazy.

use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use super::Answers;
use super::answers::{Form, Sheet, spelled};
use crate::bits::ones;
use crate::control::{Halt, Watch, try_filled, try_vec};
use crate::error::Result;
use crate::frame::{Frame, Series};
use crate::rules::{BLOCK, Draft, Mask, Rules, holds};
use crate::table::{Columns, Row, Value};

/// How the weights of the rules that match a row make its scores.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Count {
    /// Each multiplies the training rows of its decision by e to its power.
    Odds,
    /// They are votes. A tie goes to the greater summed support.
    Votes,
    /// That of a decision's first rule is its probability. A decision with no rule has the one that is listed here.
    First(Vec<f64>),
}

/// Rules that each conclude one decision, with a weight for each.
#[derive(Clone, Debug)]
pub(super) struct Voters {
    pub rules: Rules,
    pub weights: Vec<f64>,
    pub count: Count,
    /// Each rule as a reason spells it, from the first time that one is asked for.
    texts: OnceLock<Vec<String>>,
}

impl Voters {
    pub fn new((rules, weights): (Rules, Vec<f64>), count: Count) -> Self {
        Self { rules, weights, count, texts: OnceLock::new() }
    }

    /// Rules with one vote each.
    pub fn equal(rules: Rules) -> Halt<Self> {
        let weights = try_filled(1.0, rules.len())?;
        Ok(Self::new((rules, weights), Count::Votes))
    }

    fn draft(&self, rule: u32) -> Draft<'_> {
        self.rules.get(rule as usize).and_then(Draft::of).expect("each rule of a model concludes one decision")
    }

    pub fn frame(&self) -> Frame {
        let rules = self.rules.frame();
        let copy =
            |frame: Frame, name: &&str| rules.column(name).into_iter().fold(frame, |f, c| f.with(name, c.clone()));
        let frame = ["conditions", "decision"].iter().fold(Frame::table(), copy);
        ["matched", "support", "confidence"]
            .iter()
            .fold(frame.with("weight", Series::Reals(self.weights.clone())), copy)
    }

    fn texts(&self, watch: &Watch) -> Halt<&[String]> {
        if let Some(texts) = self.texts.get() {
            return Ok(texts);
        }
        let schema = self.rules.schema();
        let text = |(): &mut (), index: usize| {
            let premise = self.rules.get(index).map(|rule| self.rules.premise(rule)).unwrap_or_default();
            let (class, weight) = (spelled(schema, self.draft(index as u32).decision), self.weights[index]);
            Ok(match self.count {
                Count::Odds => format!("IF {premise} THEN {} = {class} (weight {weight})", schema.decision),
                Count::Votes => format!("IF {premise} THEN {} = {class}", schema.decision),
                Count::First(_) => format!("IF {premise} THEN P({} = {class}) = {weight:.3}", schema.decision),
            })
        };
        let texts = watch.map(self.rules.len(), 1000 * self.rules.len(), || (), text)?;
        Ok(self.texts.get_or_init(|| texts))
    }

    pub fn predict(&self, columns: &Columns, form: Form, watch: &Watch) -> Result<Answers> {
        let _lease = form.lease(columns.rows().saturating_add(BLOCK), watch)?;
        let texts = if form.details.reasons { self.texts(watch)? } else { &[] };
        let mut sheet = Sheet::new(form, columns.rows())?;
        let judge = |rows: usize, hits: &[(u32, Mask)]| self.judge(rows, hits, form, texts, watch);
        self.rules.match_blocks(columns, watch, judge, |rows, part| sheet.paste(rows.start, part))?;
        Ok(sheet.finish(self.rules.schema()))
    }

    /// The sheet of one block, from the rules that match some of its rows.
    fn judge<'a>(
        &self,
        rows: usize,
        hits: &[(u32, Mask)],
        form: Form<'a>,
        texts: &[String],
        watch: &Watch,
    ) -> Halt<Sheet<'a>> {
        let (classes, mut hits, mut meter) = (form.classes.len(), try_vec(hits.iter().copied())?, watch.meter());
        let (mut sheet, mut sums) = (Sheet::new(form, rows)?, watch.lease().filled_large(0.0, rows * classes)?);
        let (mut matched, mut settled) = (Mask::default(), try_filled(Mask::default(), classes)?);
        // Sums of reals depend on their order.
        hits.sort_unstable_by_key(|&(rule, _)| rule);
        for (rule, mut mask) in hits {
            let (Draft { decision, support, .. }, mut weight) = (self.draft(rule), self.weights[rule as usize]);
            let settled = &mut settled[decision.index()];
            for word in 0..mask.len() {
                mask[word] &= if matches!(self.count, Count::First(_)) { !settled[word] } else { u64::MAX };
                (settled[word], matched[word]) = (settled[word] | mask[word], matched[word] | mask[word]);
            }
            if matches!(self.count, Count::Votes) {
                weight += support as f64 / (1u64 << 40) as f64;
            }
            ones(mask).for_each(|row| sums[row * classes + decision.index()] += weight);
            if let Some(text) = texts.get(rule as usize) {
                sheet.explain_all(ones(mask), text);
            }
            meter.spend(BLOCK)?;
        }
        for (row, scores) in sums.chunks_exact_mut(classes).enumerate() {
            match &self.count {
                Count::Odds => {
                    let top = scores.iter().copied().fold(0.0, f64::max);
                    let odds = |(score, &rows): (&mut f64, &u32)| *score = f64::from(rows) * (*score - top).exp();
                    scores.iter_mut().zip(form.classes).for_each(odds);
                }
                Count::Votes => {}
                Count::First(rest) => Value::all(classes)
                    .filter(|class| !holds(&settled[class.index()], Row::new(row)))
                    .for_each(|class| scores[class.index()] = rest[class.index()]),
            }
            sheet.score(row, scores, !holds(&matched, Row::new(row)));
            meter.spend(10 * classes)?;
        }
        Ok(sheet)
    }
}
