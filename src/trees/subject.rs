//! A table as the exact notions of tree see it: distinct rows, each with its right answers.

use super::{Census, Node, TreeConfig};
use crate::control::Watch;
use crate::error::{Error, Result};
use crate::fraction::Fraction;
use crate::table::{Coded, Conflicts, Distinct, Goal, Row, Table, Tallies, Verdict};

/// What a tree must get right.
#[derive(Clone, Debug)]
pub(crate) struct Subject {
    pub table: Table,
    pub distinct: Distinct,
    pub goal: Goal,
    /// The labels of each row's copies, unless the distinct rows are the rows, and their answers their decisions.
    tallies: Option<Tallies>,
}

impl Subject {
    /// Merges the equal rows of one view of the table, and refuses the settings that its decisions rule out.
    pub fn new(table: &Table, view: &Coded, config: &TreeConfig, watch: &Watch) -> Result<Self> {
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
        let decisive = goal.is_one_valued() && goal.verdicts.iter().all(|verdict| matches!(verdict, Verdict::Is(_)));
        let plain = decisive && !table.is_many_valued() && distinct.len() == table.rows();
        let tallies = (!plain).then(|| Tallies::of(distinct.copies.iter(), table.decisions(), watch)).transpose()?;
        Ok(Self { table: table.clone(), distinct, goal, tallies })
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
        Leaves { subject: self, census: Census::new(&self.table), votes: vec![0; self.goal.verdicts.len()] }
    }
}

/// Turns sets of distinct rows into leaves.
pub(crate) struct Leaves<'a> {
    subject: &'a Subject,
    census: Census<'a>,
    votes: Vec<u64>,
}

impl Leaves<'_> {
    /// The leaf for some distinct rows, with the class counts of all their copies. Its verdict is the answer that is
    /// right for the most copies, which is the first common one if they have any.
    pub fn of(&mut self, rows: &[Row]) -> Node {
        let Subject { distinct, goal, tallies: Some(tallies), .. } = self.subject else {
            return self.census.leaf(rows);
        };
        let mut best = (0, 0);
        for &row in rows {
            for &answer in goal.answers(row) {
                let votes = &mut self.votes[answer as usize];
                *votes += distinct.copies.get(row.index()).len() as u64;
                best = best.max((*votes, !answer));
            }
        }
        rows.iter().flat_map(|&row| goal.answers(row)).for_each(|&answer| self.votes[answer as usize] = 0);
        let copies = rows.iter().flat_map(|&row| tallies.get(row)).copied();
        Node { verdict: goal.verdicts[!best.1 as usize].clone(), ..self.census.leaf_of(copies) }
    }
}
