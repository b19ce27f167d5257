//! What counts as a right answer for each distinct row, once equal rows with different decisions are merged.

use std::hash::Hash;

use super::{DecisionCounter, Decisions, Distinct, Row, Table, Value, Verdict};
use crate::choice::choice;
use crate::control::{Halt, try_vec};

choice! {
    /// What exact rules and trees must say of equal rows that have different decisions.
    pub enum Conflicts {
        /// Their most common decision.
        MostCommon = "most-common",
        /// The set of their decisions, as one label.
        Generalized = "generalized",
        /// Any one of their decisions.
        ManyValued = "many-valued",
    }
}

impl Conflicts {
    /// The caller's choice, or else the default: the most common decision, unless rows were given sets of decisions.
    pub(crate) fn or_default(chosen: Option<Self>, table: &Table) -> Self {
        chosen.unwrap_or(if table.is_many_valued() { Self::ManyValued } else { Self::MostCommon })
    }
}

/// The right answers of each distinct row. An *answer* is an index into `verdicts`, and rows with the same set of
/// answers have the same *class*.
#[derive(Clone, Debug)]
pub(crate) struct Goal {
    /// The class of each distinct row.
    pub classes: Vec<u32>,
    /// The ascending, nonempty set of answers of each class. If all have one, class `c` has the answer `c`.
    pub sets: Vec<Box<[u32]>>,
    /// What each answer says, in the order that breaks ties.
    pub verdicts: Vec<Verdict>,
}

impl Goal {
    pub fn new(distinct: &Distinct, decisions: &Decisions, conflicts: Conflicts) -> Halt<Self> {
        let mut counter = DecisionCounter::new(decisions);
        let mut kinds = Kinds::default();
        let mut of_label = vec![u32::MAX; decisions.sets.len()];
        let classes = try_vec(distinct.copies.iter().map(|rows| {
            let label = decisions.labels[rows[0].index()];
            let uniform = rows.iter().all(|row| decisions.labels[row.index()] == label);
            if uniform && of_label[label as usize] != u32::MAX {
                return of_label[label as usize];
            }
            let counts = counter.count(decisions.singly(rows)).0.iter();
            let class = kinds.number(if conflicts == Conflicts::MostCommon {
                counts
                    .rev()
                    .max_by_key(|(_, rows)| rows)
                    .map(|&(decision, _)| Box::from([decision]))
                    .unwrap_or_default()
            } else {
                counts.map(|&(decision, _)| decision).collect::<Box<[Value]>>()
            });
            if uniform {
                of_label[label as usize] = class;
            }
            class
        }))?;
        let (classes, sets) = kinds.sorted(classes);
        if conflicts == Conflicts::ManyValued {
            return Ok(Self::of_sets(classes, &sets, Verdict::Is));
        }
        let verdict = |set: Box<[Value]>| if set.len() == 1 { Verdict::Is(set[0]) } else { Verdict::OneOf(set) };
        let verdicts: Vec<_> = sets.into_iter().map(verdict).collect();
        Ok(Self { classes, sets: (0..verdicts.len() as u32).map(|class| Box::from([class])).collect(), verdicts })
    }

    /// A goal in which any decision of a row's set is an answer. `sets` must be in ascending order.
    fn of_sets(classes: Vec<u32>, sets: &[Box<[Value]>], verdict: fn(Value) -> Verdict) -> Self {
        let mut used = sets.concat();
        used.sort_unstable();
        used.dedup();
        let answer = |value: &Value| used.partition_point(|other| other < value) as u32;
        let sets = sets.iter().map(|set| set.iter().map(answer).collect()).collect();
        Self { classes, sets, verdicts: used.into_iter().map(verdict).collect() }
    }

    /// The goal of inhibitory rules and trees: "not d" is right for a row if none of its copies has the decision d.
    pub fn inhibitory(
        distinct: &Distinct,
        decisions: &Decisions,
        watch: &crate::control::Watch,
    ) -> crate::Result<Self> {
        let allowed = Self::new(distinct, decisions, Conflicts::ManyValued)?;
        let count = distinct.coded.schema.decisions.size();
        watch.lease().charge(allowed.sets.len().saturating_mul(count * 3 * size_of::<Value>()))?;
        let mut kinds = Kinds::default();
        for set in &allowed.sets {
            let has =
                |value: &Value| set.iter().any(|&answer| allowed.verdicts[answer as usize] == Verdict::Is(*value));
            kinds.number(Value::all(count).filter(|value| !has(value)).collect::<Box<[Value]>>());
        }
        let (classes, sets) = kinds.sorted(allowed.classes);
        if let Some(row) = classes.iter().position(|&class| sets[class as usize].is_empty()) {
            return Err(crate::Error::Data(format!(
                "row {} and its equals have every decision, so nothing inhibitory is true of them",
                distinct.copies.get(row)[0].0 + 1
            )));
        }
        Ok(Self::of_sets(classes, &sets, Verdict::Not))
    }

    /// Whether every row has exactly one answer, which is then its class.
    pub fn is_one_valued(&self) -> bool {
        self.sets.iter().all(|set| set.len() == 1)
    }

    /// The right answers of a distinct row.
    #[inline]
    pub fn answers(&self, row: Row) -> &[u32] {
        &self.sets[self.classes[row.index()] as usize]
    }

    /// The first answer that is right for all the rows, of which there must be some.
    pub fn common(&self, rows: &[Row]) -> Option<u32> {
        let shared = |answer: &u32| rows[1..].iter().all(|&row| self.answers(row).binary_search(answer).is_ok());
        self.answers(rows[0]).iter().copied().find(shared)
    }
}

/// Numbers different things as they come, and later renumbers them in their own order.
struct Kinds<T>(foldhash::HashMap<T, u32>);

impl<T> Default for Kinds<T> {
    fn default() -> Self {
        Self(foldhash::HashMap::default())
    }
}

impl<T: Hash + Ord> Kinds<T> {
    fn number(&mut self, kind: T) -> u32 {
        let next = self.0.len() as u32;
        *self.0.entry(kind).or_insert(next)
    }

    /// The kinds in ascending order, and `numbers` as indices of them.
    fn sorted(self, mut numbers: Vec<u32>) -> (Vec<u32>, Vec<T>) {
        let mut kinds: Vec<_> = self.0.into_iter().collect();
        kinds.sort_unstable();
        let mut ranks = vec![0; kinds.len()];
        kinds.iter().zip(0..).for_each(|((_, number), rank)| ranks[*number as usize] = rank);
        numbers.iter_mut().for_each(|number| *number = ranks[*number as usize]);
        (numbers, kinds.into_iter().map(|(kind, _)| kind).collect())
    }
}
