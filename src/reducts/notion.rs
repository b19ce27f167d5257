//! What a set of attributes must achieve to be a test.
//!
//! Every notion is a demand on the groups of distinct rows that agree on the set. The three classical ones differ only
//! in how they label the rows; the searches see none of this but the clauses.

use std::sync::Arc;

use crate::choice::choice;
use crate::control::{Halt, Watch, try_filled, try_vec};
use crate::error::{Error, Result};
use crate::fraction::Fraction;
use crate::regions::{Atoms, Leanings, Weights, check_target};
use crate::table::{
    Attribute, Coded, Codes, Conflicts, Distinct, Goal, Missing, Partition, Row, Table, Value, Verdict,
};

choice! {
    /// What a reduct must preserve where equal rows have different decisions. All agree on consistent tables,
    /// unless a target is set.
    pub enum Notion {
        /// The set of decisions among the rows equal to each row.
        GeneralizedDecision = "generalized-decision",
        /// Which rows have no equal with another decision, and their decisions.
        PositiveRegion = "positive-region",
        /// That any two rows which differ both in the decision and in some attribute still differ.
        AllPairs = "all-pairs",
        /// That rows which agree on the reduct have a decision in common.
        ManyValued = "many-valued",
        /// The dependency [lambda](crate::regions::Regions::lambda), of the target or of the whole decision.
        Lambda = "lambda",
    }
}

/// Which sets of attributes are tests.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct TestConfig {
    /// By default [`Notion::AllPairs`] under [`Missing::Any`], [`Notion::ManyValued`] if rows were given sets of
    /// decisions, and otherwise [`Notion::GeneralizedDecision`].
    pub notion: Option<Notion>,
    /// The share of the pairs of distinct rows with different decisions that each group of agreeing rows may hold.
    pub alpha: Fraction,
    /// Makes `alpha` bound the pairs in all groups together, which gives partial tests.
    pub partial: bool,
    /// The decision whose lambda [`Notion::Lambda`] preserves. By default it is that of the whole decision.
    pub target: Option<Value>,
    /// For [`Notion::Lambda`], the position among the table's [columns](Table::columns) of one that holds each row's
    /// weight or probability. That column is in no reduct.
    pub weights: Option<usize>,
}

impl TestConfig {
    /// The notion that holds for a table, if the settings go together.
    pub(crate) fn notion_for(&self, table: &Table) -> Result<Notion> {
        let tolerant = table.schema().missing == Missing::Any;
        let notion = self.notion.unwrap_or(match () {
            () if tolerant => Notion::AllPairs,
            () if table.is_many_valued() => Notion::ManyValued,
            () => Notion::GeneralizedDecision,
        });
        if notion != Notion::AllPairs {
            table.require_known_cells(&format!("the notion `{}` (`all-pairs` goes with it)", notion.name()))?;
        }
        if notion == Notion::Lambda {
            check_target(table, self.target, self.weights)?;
        } else if self.target.is_some() || self.weights.is_some() {
            return Err(Error::Option("`target` and `weights` go with `notion` = `lambda`".to_owned()));
        }
        if self.alpha == Fraction::ONE {
            return Err(Error::Option("`alpha` must be less than 1".to_owned()));
        }
        if self.alpha > Fraction::ZERO {
            table.require_known_cells("`alpha`")?;
            if matches!(notion, Notion::ManyValued | Notion::Lambda) {
                return Err(Error::Option(format!(
                    "`alpha` counts pairs of rows, which do not decide a `{}` test; choose another `notion`",
                    notion.name()
                )));
            }
        }
        Ok(notion)
    }
}

/// What is asked of the groups of rows that agree on a test.
pub(super) enum Demand {
    /// Each has one class.
    OneClass,
    /// Each has a decision in common. Some classes stand for several.
    CommonDecision(Goal),
    /// None has a row that makes some decision more likely and another that makes it less so.
    SameLeaning(Leanings),
    /// Each holds at most this many pairs of different classes.
    PairsInEach(u64),
    /// They hold at most this many pairs of different classes in all.
    PairsInAll(u64),
    /// There are no groups, since a missing cell agrees with everything: two rows of different classes that differ
    /// where both are known must still do so.
    KnownCells,
}

/// The distinct rows of a table, and what a test must tell apart among them.
pub(crate) struct Discerner {
    pub(super) coded: Coded,
    /// A class for each row. Rows of one class need never be told apart.
    pub(super) classes: Vec<u32>,
    pub(super) class_count: usize,
    pub(super) demand: Demand,
}

impl Discerner {
    /// For some rows of a table. `notion` comes from [`TestConfig::notion_for`].
    pub fn new(
        table: &Table,
        rows: impl ExactSizeIterator<Item = Row>,
        notion: Notion,
        config: &TestConfig,
        watch: &Watch,
    ) -> Halt<Self> {
        watch.phase("merging equal rows");
        let distinct = Distinct::of_rows(&without_weights(table, config)?, rows, watch)?;
        if notion == Notion::Lambda {
            return Self::by_leaning(table, distinct, config, watch);
        }
        let label = |row: &Row| table.decisions().labels[row.index()];
        let agree = |copies: &[Row]| copies[1..].iter().all(|row| label(row) == label(&copies[0]));
        let mut discerner = if !table.is_many_valued() && distinct.copies.iter().all(agree) {
            let (classes, class_count) =
                (try_vec(distinct.copies.iter().map(|copies| label(&copies[0])))?, table.decisions().sets.len());
            Self { coded: distinct.coded, classes, class_count, demand: Demand::OneClass }
        } else {
            Self::by_pooled_decisions(table, distinct, notion)?
        };
        if matches!(discerner.demand, Demand::CommonDecision(_)) {
            return Ok(discerner);
        }
        let schema = table.schema();
        if schema.missing == Missing::Any && schema.fields.iter().any(|field| field.domain.missing().is_some()) {
            discerner.demand = Demand::KnownCells;
        } else if config.alpha > Fraction::ZERO {
            discerner.demand = match config.alpha.of(discerner.counter().pairs(Row::all(discerner.rows()))) {
                0 => Demand::OneClass,
                pairs if config.partial => Demand::PairsInAll(pairs),
                pairs => Demand::PairsInEach(pairs),
            };
        }
        Ok(discerner)
    }

    /// Where a row or its copies have several decisions, the notion says what its class is.
    fn by_pooled_decisions(table: &Table, distinct: Distinct, notion: Notion) -> Halt<Self> {
        let conflicts = if notion == Notion::ManyValued { Conflicts::ManyValued } else { Conflicts::Generalized };
        let goal = Goal::new(&distinct, table.decisions(), conflicts)?;
        let (coded, mut class_count) = (distinct.coded, goal.sets.len());
        if !goal.is_one_valued() {
            let classes = goal.classes.clone();
            return Ok(Self { coded, classes, class_count, demand: Demand::CommonDecision(goal) });
        }
        let Goal { mut classes, verdicts, .. } = goal;
        for class in classes.iter_mut().filter(|class| matches!(verdicts[**class as usize], Verdict::OneOf(_))) {
            match notion {
                Notion::PositiveRegion => (*class, class_count) = (verdicts.len() as u32, verdicts.len() + 1),
                Notion::AllPairs => (*class, class_count) = (class_count as u32, class_count + 1),
                Notion::GeneralizedDecision | Notion::ManyValued | Notion::Lambda => {}
            }
        }
        Ok(Self { coded, classes, class_count, demand: Demand::OneClass })
    }

    /// Rows that lean no way may join any group, so they are left out. Unless some of the others leave one decision
    /// exactly as likely as it was, their leanings are just one more labelling.
    fn by_leaning(table: &Table, distinct: Distinct, config: &TestConfig, watch: &Watch) -> Halt<Self> {
        let atoms = Atoms::of(&distinct.copies, table, &Weights::new(table, config.weights, watch)?, watch)?;
        let (of_rows, leanings) = Leanings::of(&atoms, config.target, watch)?;
        let (mut rows, mut classes) = (Vec::new(), Vec::new());
        rows.try_reserve_exact(of_rows.len())?;
        classes.try_reserve_exact(of_rows.len())?;
        for (row, class) in Row::all(of_rows.len()).zip(of_rows) {
            // The searches need a row even if none leans.
            if class.is_some() || (row == Row(0) && leanings.count() == 0) {
                rows.push(row);
                classes.push(class.unwrap_or(0));
            }
        }
        let coded = if rows.len() == distinct.len() { distinct.coded } else { distinct.coded.gather(&rows, watch)? };
        let class_count = leanings.count().max(1);
        let demand = if leanings.are_all_opposed() { Demand::OneClass } else { Demand::SameLeaning(leanings) };
        Ok(Self { coded, classes, class_count, demand })
    }

    pub(super) fn rows(&self) -> usize {
        self.coded.rows
    }

    #[inline]
    pub(super) fn class(&self, row: Row) -> u32 {
        self.classes[row.index()]
    }

    pub(super) fn counter(&self) -> PairCounter<'_> {
        PairCounter { classes: &self.classes, counts: vec![0; self.class_count] }
    }

    /// All rows, class by class.
    pub(super) fn rows_by_class(&self) -> Halt<Vec<Row>> {
        let mut next = try_filled(0, self.class_count)?;
        self.classes.iter().for_each(|&class| next[class as usize] += 1);
        next.iter_mut().fold(0, |start, entry| start + std::mem::replace(entry, start));
        let mut rows = try_filled(Row(0), self.rows())?;
        for row in Row::all(self.rows()) {
            let place = &mut next[self.class(row) as usize];
            (rows[*place], *place) = (row, *place + 1);
        }
        Ok(rows)
    }

    /// Whether a group needs no more splitting, whatever the others are like. It must not be empty.
    pub(super) fn is_settled(&self, rows: &[Row], counter: &mut PairCounter) -> bool {
        match &self.demand {
            Demand::CommonDecision(goal) => goal.common(rows).is_some(),
            Demand::SameLeaning(leanings) => leanings.agree(rows.iter().map(|&row| self.class(row))),
            &Demand::PairsInEach(most) => counter.pairs(rows.iter().copied()) <= most,
            _ => rows.iter().all(|&row| self.class(row) == self.class(rows[0])),
        }
    }

    /// Whether every unsettled part of a group has a pair of rows that [conflict](Self::conflict).
    pub(super) fn pairs_suffice(&self, rows: &[Row]) -> bool {
        match &self.demand {
            Demand::OneClass | Demand::SameLeaning(_) | Demand::KnownCells => true,
            Demand::PairsInEach(_) | Demand::PairsInAll(_) => false,
            // Sets that meet in pairs and share nothing are at least three, and none has a single decision.
            Demand::CommonDecision(goal) => {
                let several = rows.iter().filter(|&&row| goal.answers(row).len() > 1).map(|&row| self.class(row));
                let mut seen = Vec::new();
                several.into_iter().all(|class| {
                    seen.extend((!seen.contains(&class)).then_some(class));
                    seen.len() < 3
                })
            }
        }
    }

    /// Whether rows of two different classes must be told apart.
    #[inline]
    pub(super) fn conflict(&self, a: Row, b: Row) -> bool {
        match &self.demand {
            Demand::CommonDecision(goal) => goal.common(&[a, b]).is_none(),
            Demand::SameLeaning(leanings) => leanings.are_opposed(self.class(a), self.class(b)),
            _ => true,
        }
    }

    /// The unsettled groups of the rows that agree on the attributes.
    pub(super) fn partition(&self, attributes: &[Attribute], watch: &Watch) -> Halt<Partition> {
        let mut partition = Partition::whole(Row::all(self.rows()))?;
        if attributes.is_empty() {
            self.drop_settled(&mut partition)?;
        }
        self.refine(&mut partition, attributes, watch)?;
        Ok(partition)
    }

    /// Splits the groups by more attributes, and drops those that become settled.
    pub(super) fn refine(&self, partition: &mut Partition, mut attributes: &[Attribute], watch: &Watch) -> Halt {
        while !attributes.is_empty() && !partition.is_empty() {
            attributes = partition.refine_by_some(&self.coded, attributes, watch)?;
            self.drop_settled(partition)?;
        }
        Ok(())
    }

    pub(super) fn drop_settled(&self, partition: &mut Partition) -> Halt {
        let mut unsettled = try_filled(false, partition.count())?;
        if matches!(self.demand, Demand::CommonDecision(_) | Demand::SameLeaning(_) | Demand::PairsInEach(_)) {
            let mut counter = self.counter();
            partition
                .groups()?
                .iter()
                .zip(&mut unsettled)
                .for_each(|(rows, flag)| *flag = !self.is_settled(rows, &mut counter));
        } else {
            let (members, mut class) =
                (partition.rows().iter().zip(partition.group_numbers()), try_filled(0, partition.count())?);
            members.clone().for_each(|(&row, &group)| class[group as usize] = self.class(row));
            members.for_each(|(&row, &group)| unsettled[group as usize] |= class[group as usize] != self.class(row));
        }
        partition.retain(&unsettled)
    }

    /// Whether the attributes that left these unsettled groups are a test.
    pub(super) fn passes(&self, partition: &Partition) -> Halt<bool> {
        Ok(match self.demand {
            Demand::PairsInAll(most) => self.counter().pairs_within(partition.groups()?.iter()) <= most,
            _ => partition.is_empty(),
        })
    }
}

/// The attributes of a table, with a column of weights made constant, so that it tells no rows apart.
fn without_weights(table: &Table, config: &TestConfig) -> Halt<Coded> {
    let mut coded = table.discrete().clone();
    if let Some(weights) = Weights::attribute(table, config.weights) {
        Arc::make_mut(&mut coded.codes)[weights.index()] = Arc::new(Codes::U8(try_filled(0, coded.rows)?));
    }
    Ok(coded)
}

/// Counts pairs of rows with different classes.
pub(super) struct PairCounter<'a> {
    classes: &'a [u32],
    /// Zero between calls.
    counts: Vec<u32>,
}

impl PairCounter<'_> {
    pub fn pairs(&mut self, rows: impl Iterator<Item = Row> + Clone) -> u64 {
        let mut pairs = 0;
        for (before, row) in rows.clone().enumerate() {
            let alike = &mut self.counts[self.classes[row.index()] as usize];
            pairs += before as u64 - u64::from(*alike);
            *alike += 1;
        }
        rows.for_each(|row| self.counts[self.classes[row.index()] as usize] = 0);
        pairs
    }

    pub fn pairs_within<'r>(&mut self, groups: impl Iterator<Item = &'r [Row]>) -> u64 {
        groups.map(|rows| self.pairs(rows.iter().copied())).sum()
    }
}
