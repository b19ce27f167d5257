//! A table as the exact notions of tree see it: distinct rows, each with its right answers.

use super::{Census, Node, TreeConfig};
use crate::control::Watch;
use crate::error::{Error, Result};
use crate::fraction::Fraction;
use crate::table::{Coded, Conflicts, Distinct, Goal, Row, Table, Verdict};

/// What a tree must get right.
pub(crate) struct Subject<'a> {
    pub table: &'a Table,
    pub distinct: Distinct,
    pub goal: Goal,
}

impl<'a> Subject<'a> {
    /// Merges the equal rows of one view of the table, and refuses the settings that its decisions rule out.
    pub fn new(table: &'a Table, view: &Coded, config: &TreeConfig, watch: &Watch) -> Result<Self> {
        let distinct = Distinct::of(view, watch)?;
        let goal = if config.inhibitory {
            Goal::inhibitory(&distinct, table.decisions(), watch)?
        } else {
            Goal::new(&distinct, table.decisions(), Conflicts::or_default(config.conflicts, table))?
        };
        if !goal.is_one_valued() && (config.alpha > Fraction::ZERO || config.queries.asks_hypotheses()) {
            let option = if config.alpha > Fraction::ZERO { "`alpha`" } else { "`queries` other than `attributes`" };
            return Err(Error::Option(format!(
                "{option} needs one right answer for each row, but some rows have several; set `conflicts` to \
                 `most-common` or `generalized`"
            )));
        }
        Ok(Self { table, distinct, goal })
    }

    /// P: the pairs of these distinct rows that have different classes.
    pub fn pairs(&self, rows: &[Row]) -> u64 {
        let mut classes: Vec<_> = rows.iter().map(|row| self.goal.classes[row.index()]).collect();
        classes.sort_unstable();
        let square = |count: usize| count as u64 * count as u64;
        (square(rows.len()) - classes.chunk_by(u32::eq).map(|equal| square(equal.len())).sum::<u64>()) / 2
    }

    /// The most pairs that a leaf of an alpha-tree may hold.
    pub fn settled(&self, alpha: Fraction) -> u64 {
        if alpha == Fraction::ZERO {
            return 0;
        }
        alpha.of(self.pairs(&Row::all(self.distinct.len()).collect::<Vec<_>>()))
    }

    /// Makes the leaves of a tree for this subject.
    pub fn leaves(&self) -> Leaves<'_> {
        let Self { table, goal, .. } = self;
        let decisive = goal.is_one_valued() && goal.verdicts.iter().all(|verdict| matches!(verdict, Verdict::Is(_)));
        let plain = decisive && !table.is_many_valued() && self.distinct.len() == table.rows();
        Leaves { subject: self, census: Census::new(table), votes: vec![0; goal.verdicts.len()], plain }
    }
}

/// Turns sets of distinct rows into leaves.
pub(crate) struct Leaves<'a> {
    subject: &'a Subject<'a>,
    census: Census<'a>,
    votes: Vec<u64>,
    /// Whether the distinct rows are the rows, and their answers their decisions.
    plain: bool,
}

impl Leaves<'_> {
    /// The leaf for some distinct rows, with the class counts of all their copies. Its verdict is the answer that is
    /// right for the most copies, which is the first common one if they have any.
    pub fn of(&mut self, rows: &[Row]) -> Node {
        if self.plain {
            return self.census.leaf(rows.iter().copied());
        }
        let Subject { distinct, goal, .. } = self.subject;
        let mut best = (0, 0);
        for &row in rows {
            for &answer in goal.answers(row) {
                let votes = &mut self.votes[answer as usize];
                *votes += distinct.copies.get(row.index()).len() as u64;
                best = best.max((*votes, !answer));
            }
        }
        rows.iter().flat_map(|&row| goal.answers(row)).for_each(|&answer| self.votes[answer as usize] = 0);
        let copies = rows.iter().flat_map(|row| distinct.copies.get(row.index())).copied();
        Node { verdict: goal.verdicts[!best.1 as usize].clone(), ..self.census.leaf(copies) }
    }
}
