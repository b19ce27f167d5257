//! The rows of one node as a criterion sees them: items, each with a label and a weight.
//!
//! Pairs count each distinct row once, under its class. The other criteria count every row, so a distinct row whose
//! copies disagree is an item for each of their decisions.

use super::boundary::Boundaries;
use super::tally::{Scale, Weight};
use crate::control::{Halt, Watch, try_vec};
use crate::table::{Conflicts, Row};
use crate::trees::{Criterion, Subject, TreeConfig};

const UNSEEN: u32 = u32::MAX;

/// The items of the node that is being scanned. Labels are numbered afresh in each node, so that they are few.
pub(super) struct Sample<'a> {
    pub subject: &'a Subject,
    pub scale: &'a Scale,
    /// The distinct row of each item.
    pub rows: Vec<Row>,
    pub labels: Vec<u32>,
    pub weights: Vec<Weight>,
    /// The weight of each label.
    pub totals: Vec<Weight>,
    /// The class or the decision that each label stands for.
    pub meanings: Vec<u32>,
    /// If rows have several answers and pairs are counted, the sets of labels that make boundary subtables.
    pub boundaries: Boundaries,
    pub many_valued: bool,
    /// The meaning and the weight of the items of all distinct rows, and where those of each start.
    item_meanings: Vec<u32>,
    item_weights: Vec<Weight>,
    starts: Vec<u32>,
    /// Whether each row is distinct, and so one item of weight 1.
    plain: bool,
    /// The label of each meaning.
    numbers: Vec<u32>,
}

impl<'a> Sample<'a> {
    pub fn new(subject: &'a Subject, config: &TreeConfig, scale: &'a Scale) -> Halt<Self> {
        let Subject { table, distinct, goal, .. } = subject;
        let pairs = scale.criterion == Criterion::Pairs;
        let own_decisions = !pairs
            && !config.inhibitory
            && !table.is_many_valued()
            && Conflicts::or_default(config.conflicts, table) == Conflicts::MostCommon;
        let (mut items, mut starts, mut decisions) = (Vec::new(), Vec::new(), Vec::new());
        items.try_reserve_exact(if own_decisions { table.rows() } else { distinct.len() })?;
        starts.try_reserve_exact(distinct.len() + 1)?;
        for (copies, &class) in distinct.copies.iter().zip(&goal.classes) {
            starts.push(items.len() as u32);
            if !own_decisions {
                items.push((class, Weight::new(if pairs { 1 } else { copies.len() }, copies.len())));
                continue;
            }
            decisions.clear();
            decisions.extend(copies.iter().map(|row| table.decisions().labels[row.index()]));
            decisions.sort_unstable();
            items.extend(decisions.chunk_by(u32::eq).map(|equal| (equal[0], Weight::new(equal.len(), equal.len()))));
        }
        starts.push(items.len() as u32);
        Ok(Self {
            subject,
            scale,
            rows: Vec::new(),
            labels: Vec::new(),
            weights: Vec::new(),
            totals: Vec::new(),
            meanings: Vec::new(),
            boundaries: Boundaries::default(),
            many_valued: !goal.is_one_valued(),
            item_meanings: try_vec(items.iter().map(|&(meaning, _)| meaning))?,
            item_weights: try_vec(items.iter().map(|&(_, weight)| weight))?,
            plain: distinct.len() == table.rows(),
            starts,
            numbers: vec![UNSEEN; goal.sets.len().max(table.decisions().sets.len())],
        })
    }

    /// Moves to the node of these distinct rows.
    pub fn load(&mut self, rows: &[Row], watch: &Watch) -> Halt {
        self.meanings.drain(..).for_each(|meaning| self.numbers[meaning as usize] = UNSEEN);
        self.totals.clear();
        self.gather(rows)?;
        for (label, &weight) in self.labels.iter_mut().zip(&self.weights) {
            let number = &mut self.numbers[*label as usize];
            if *number == UNSEEN {
                *number = self.meanings.len() as u32;
                self.meanings.push(*label);
                self.totals.push(Weight::default());
            }
            *label = *number;
            self.totals[*label as usize] += weight;
        }
        if self.many_valued && self.scale.criterion == Criterion::Pairs {
            let sets: Vec<_> = (0..self.meanings.len()).map(|label| self.answers(label)).collect();
            self.boundaries = Boundaries::of(&sets, watch)?;
        }
        Ok(())
    }

    /// Lists the items of some rows, with their meanings in place of labels.
    fn gather(&mut self, rows: &[Row]) -> Halt {
        let own = |row: &Row| self.starts[row.index()] as usize..self.starts[row.index() + 1] as usize;
        let count = if self.plain { rows.len() } else { rows.iter().map(|row| own(row).len()).sum() };
        resize(&mut self.rows, count)?;
        resize(&mut self.labels, count)?;
        resize(&mut self.weights, count)?;
        if self.plain {
            self.rows.copy_from_slice(rows);
            self.weights.fill(Weight::new(1, 1));
            self.labels.iter_mut().zip(rows).for_each(|(label, row)| *label = self.item_meanings[row.index()]);
            return Ok(());
        }
        let mut place = 0;
        for row in rows {
            for item in own(row) {
                (self.rows[place], self.labels[place]) = (*row, self.item_meanings[item]);
                self.weights[place] = self.item_weights[item];
                place += 1;
            }
        }
        Ok(())
    }

    /// The most labels that a node can have.
    pub fn most_labels(&self) -> usize {
        self.numbers.len()
    }

    /// The right answers of the rows with a label, if rows may have several.
    pub fn answers(&self, label: usize) -> &'a [u32] {
        &self.subject.goal.sets[self.meanings[label] as usize]
    }
}

/// `Vec::resize` that fails instead of aborting.
pub(super) fn resize<T: Clone + Default>(items: &mut Vec<T>, len: usize) -> Halt {
    items.try_reserve(len.saturating_sub(items.len()))?;
    items.resize(len, T::default());
    Ok(())
}
