//! Classifying new rows by the votes of the rules that they match.

use std::ops::Range;

use super::Rules;
use super::index::{BLOCK, Index, Mask};
use crate::bits::ones;
use crate::control::{Control, Halt, Watch, try_filled};
use crate::error::Result;
use crate::table::{Columns, Predictions, Value, Verdict};

/// The votes for an answer, and then the summed support of the rules that cast them.
type Score = (i64, i64);

/// The answers that rows may get, and the vote that each of the rules' verdicts stands for.
struct Ballot {
    /// Ascending.
    answers: Vec<Verdict>,
    /// The answer that a verdict speaks of, and 1 or -1.
    votes: Vec<(u32, i64)>,
    fallback: u32,
    /// Whether some rules vote against an answer, so that one which no rule names may win.
    inhibitory: bool,
}

impl Ballot {
    fn new(rules: &Rules) -> Self {
        let verdicts = rules.origin.verdicts.iter().map(|(verdict, _)| verdict);
        let vote = |verdict: &Verdict| match *verdict {
            Verdict::Not(value) => (Verdict::Is(value), -1),
            _ => (verdict.clone(), 1),
        };
        let mut answers: Vec<_> = Value::all(rules.schema.decisions.size()).map(Verdict::Is).collect();
        answers.extend(verdicts.clone().filter(|verdict| matches!(verdict, Verdict::OneOf(_))).cloned());
        answers.sort_unstable();
        let place = |(answer, sign)| (answers.partition_point(|other| *other < answer) as u32, sign);
        let votes: Vec<_> = verdicts.map(vote).map(place).collect();
        let inhibitory = votes.iter().any(|&(_, sign)| sign < 0);
        Self { answers, votes, fallback: rules.fallback().0, inhibitory }
    }

    /// The winning answer for each row of a block that some rule matches. `hits` are the answer, score and rows of each
    /// such rule.
    fn count(&self, hits: &mut [(u32, Score, Mask)]) -> [Option<u32>; BLOCK] {
        hits.sort_unstable_by_key(|hit| hit.0);
        let union = |hits: &[(u32, Score, Mask)]| {
            hits.iter().fold(Mask::default(), |all, hit| std::array::from_fn(|word| all[word] | hit.2[word]))
        };
        let (mut scores, mut best) = ([(0, 0); BLOCK], [None::<(Score, u32)>; BLOCK]);
        let mut weigh = |answer: u32, hits: &[(u32, Score, Mask)], rows: Mask| {
            for &(_, (vote, support), mask) in hits {
                ones(mask).for_each(|row| scores[row] = (scores[row].0 + vote, scores[row].1 + support));
            }
            ones(rows).for_each(|row| {
                let score = std::mem::take(&mut scores[row]);
                if best[row].is_none_or(|(most, _)| score > most) {
                    best[row] = Some((score, answer));
                }
            });
        };
        if self.inhibitory {
            let (matched, start) = (union(hits), |answer| hits.partition_point(|hit| hit.0 < answer));
            (0..self.answers.len() as u32).for_each(|a| weigh(a, &hits[start(a)..start(a + 1)], matched));
        } else {
            hits.chunk_by(|a, b| a.0 == b.0).for_each(|hits| weigh(hits[0].0, hits, union(hits)));
        }
        best.map(|best| best.map(|(_, answer)| answer))
    }
}

impl Rules {
    /// Classifies rows, whose columns match by name and values by label.
    ///
    /// Each rule that a row matches casts one vote; an inhibitory one votes against its decision. A tie goes to the
    /// greater summed support, and then to the first decision. A row that matches no rule gets the
    /// [`fallback`](Self::fallback), and is marked.
    pub fn predict(&self, columns: &Columns, control: &Control) -> Result<Predictions> {
        let (ballot, rows) = (Ballot::new(self), columns.rows());
        let (mut answers, mut fallbacks) = (try_filled(ballot.fallback, rows)?, try_filled(true, rows)?);
        let count = |_, hits: &[(u32, Mask)]| {
            let vote = |&(rule, mask): &(u32, Mask)| {
                let entry = &self.entries[rule as usize];
                let (answer, sign) = ballot.votes[entry.verdict as usize];
                (answer, (sign, sign * i64::from(entry.support)), mask)
            };
            Ok(ballot.count(&mut hits.iter().map(vote).collect::<Vec<_>>()))
        };
        self.match_blocks(columns, &Watch::new(control), count, |rows, winners| {
            for (row, winner) in rows.zip(winners) {
                (answers[row], fallbacks[row]) = (winner.unwrap_or(ballot.fallback), winner.is_none());
            }
        })?;
        Ok(Predictions { schema: self.schema.clone(), verdicts: ballot.answers, answers, fallbacks })
    }

    /// For each [`BLOCK`] of rows, gives `judge` their number and the rules that match some of them, each with those
    /// rows. Its results go to `receive` on this thread, in any order.
    pub(crate) fn match_blocks<T: Send>(
        &self,
        columns: &Columns,
        watch: &Watch,
        judge: impl Fn(usize, &[(u32, Mask)]) -> Halt<T> + Sync,
        mut receive: impl FnMut(Range<usize>, T),
    ) -> Result<()> {
        watch.phase("predicting");
        let index = match self.index.get() {
            Some(index) => index,
            None => Index::new(self, watch).map(|index| self.index.get_or_init(|| index))?,
        };
        let (matcher, blocks) = (index.bind(&self.schema, columns, watch)?, columns.rows().div_ceil(BLOCK));
        let rows = |block: usize| block * BLOCK..columns.rows().min((block + 1) * BLOCK);
        Ok(watch.for_each(
            blocks,
            blocks.saturating_mul(index.work() + 20 * BLOCK),
            || (Vec::new(), Vec::new(), watch.meter()),
            |(masks, hits, meter), block| {
                hits.clear();
                matcher.visit(rows(block), masks, meter, |rule, mask| hits.push((rule, mask)))?;
                meter.spend(50 * hits.len())?;
                judge(rows(block).len(), hits)
            },
            |block, judged| {
                receive(rows(block), judged);
                Ok(())
            },
        )?)
    }
}
