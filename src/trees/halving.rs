//! The tree of the halving algorithm, whose depth is at most M log2 N.
//!
//! A round takes each attribute's most frequent value, and asks the fewest attributes on which those values would leave
//! rows with a common answer. Either every reply is that value and the rows are settled, or one is not, and then at
//! most half of them are left for the next round.

use std::rc::Rc;

use super::grow::{self, Chooser, Grown, Plan, Question};
use super::split::{Shape, Split};
use super::{Subject, TreeConfig};
use crate::control::{Halt, Watch};
use crate::cover::{self, Family, Keep, Request, Wanted};
use crate::table::{Attribute, Row, Value};

/// Grows the tree. A limit leaves some leaves unfinished.
pub(super) fn grow(subject: &Subject, config: &TreeConfig, watch: &Watch) -> Halt<Grown> {
    watch.phase("halving tree");
    grow::grow(subject, config, Halving { subject, watch }, watch)
}

struct Halving<'a> {
    subject: &'a Subject,
    watch: &'a Watch,
}

/// The attributes of a round, each with its most frequent value.
type Round = Rc<[(Attribute, Value)]>;

impl Chooser for Halving<'_> {
    type Note = Round;

    fn choose(&mut self, rows: &[Row], parent: Option<&Round>, _: usize) -> Halt<Option<Plan<Round>>> {
        let coded = &self.subject.distinct.coded;
        let having = |&(attribute, value): &(Attribute, Value)| {
            rows.iter().filter(|&&row| coded[attribute].get(row) == value).count()
        };
        let round = match parent {
            Some(round) if round.iter().all(|condition| having(condition) > 0) => round.clone(),
            _ => self.round(rows)?,
        };
        let open = round.iter().find(|condition| having(condition) < rows.len());
        let (attribute, _) = *open.expect("rows that meet every condition of a round have a common answer");
        Ok(Some(Plan { question: Question::Split(Split { attribute, shape: Shape::Each }), gain: 0.0, note: round }))
    }
}

impl Halving<'_> {
    /// The conditions that witness M(T, x) for the tuple x of the most frequent values.
    fn round(&self, rows: &[Row]) -> Halt<Round> {
        let (Subject { distinct, goal, .. }, watch) = (self.subject, self.watch);
        let (coded, mut meter, mut lease) = (&distinct.coded, watch.meter(), watch.lease());
        let mut frequent = Vec::new();
        for attribute in coded.attributes() {
            meter.spend(20 * rows.len())?;
            let mut values: Vec<_> = rows.iter().map(|&row| coded[attribute].get(row)).collect();
            values.sort_unstable();
            let most = values.chunk_by(Value::eq).rev().max_by_key(|equal| equal.len());
            frequent.extend(most.filter(|equal| equal.len() < rows.len()).map(|equal| (attribute, equal[0])));
        }
        let mut differences = Family::new(frequent.len());
        lease.charge(2 * size_of::<u64>() * differences.width() * rows.len())?;
        for &row in rows {
            meter.spend(2 * frequent.len())?;
            differences.push((0..frequent.len()).filter(|&at| coded[frequent[at].0].get(row) != frequent[at].1))?;
        }
        // If x is a row, no condition removes it, so the common answer is one of its own.
        let equal = differences.clauses().position(|clause| cover::size(clause) == 0);
        let sources = equal.map_or(rows, |at| &rows[at..=at]);
        let mut answers: Vec<_> = sources.iter().flat_map(|&row| goal.answers(row)).collect();
        answers.sort_unstable();
        answers.dedup();
        let mut shortest: Vec<u32> = (0..frequent.len() as u32).collect();
        for answer in answers {
            meter.spend(10 * rows.len())?;
            if shortest.len() == 1 {
                break;
            }
            let mut family = Family::new(frequent.len());
            let mut wrong = differences.clauses().zip(rows).filter(|(_, row)| !goal.answers(**row).contains(answer));
            wrong.try_for_each(|(clause, _)| family.extend(clause))?;
            family.absorb(usize::MAX, watch)?;
            let request = Request { longest: Some(shortest.len() - 1), ..Request::new(Wanted::Shortest) };
            let found = cover::search(&family, request, Keep::List, watch);
            found.outcome?;
            shortest = found.sets.get(0).map_or(shortest, <[u32]>::to_vec);
        }
        Ok(shortest.iter().map(|&at| frequent[at as usize]).collect())
    }
}
