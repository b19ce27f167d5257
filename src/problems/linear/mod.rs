//! Problems whose attributes are signs of affine forms, with the values -1, 0 and 1. There is a row for each *cell*: the
//! inputs at which all forms have the same signs.

mod cells;
mod cone;
mod encodings;
mod form;
mod parse;
mod paths;
mod program;

use cells::{Arrangement, Cells};
use encodings::Contest;
use form::Attributes;
pub use form::{MAX_FORMS, MAX_VARIABLES};
pub use paths::MAX_STATES;
use paths::Paths;

use super::measure::Gauge;
use super::{labelled, text};
use crate::control::{Control, Ending, Watch};
use crate::error::Result;
use crate::frame::{Frame, Series};
use crate::table::{Column, Columns, Row};

/// The decision of a row in which no answer is right.
const NO_ANSWER: &str = "(none)";

/// A problem with linear attributes. Its input is any real numbers, unless it is made [`positive`](Self::positive).
#[derive(Clone, Debug)]
pub struct Linear {
    attributes: Attributes,
    decision: &'static str,
    answers: Vec<String>,
    goal: Goal,
    positive: bool,
}

/// Which answers are right in a cell.
#[derive(Clone, Debug)]
enum Goal {
    /// Each has its own.
    Cell,
    Best(Contest),
    /// The second if some form is zero, and otherwise the first.
    AnyZero,
    Outputs(Paths),
}

impl Linear {
    fn new(attributes: Attributes, decision: &'static str, answers: Vec<String>, goal: Goal) -> Self {
        Self { attributes, decision, answers, goal, positive: false }
    }

    /// To find the signs of expressions like `x - y, 2x + y/3 - 0.5`. The decision `cell` reads like `(-0)`.
    pub fn of_expressions(expressions: &str, control: &Control) -> Result<Self> {
        let attributes = text::inline(expressions, &Watch::new(control), parse::expressions)?;
        Ok(Self::new(attributes, "cell", Vec::new(), Goal::Cell))
    }

    /// To find the nearest of some points, written like `0 0, 4 0` or `west = 0 0, east = 4 0`. The attribute
    /// `west-east` is negative where `west` is nearer.
    pub fn post_office(points: &str, control: &Control) -> Result<Self> {
        text::inline(points, &Watch::new(control), encodings::post_office)
    }

    /// To find a shortest tour of the cities `a`, `b`, ... from the distances `ab`, `ac`, ... The attribute
    /// `abcd-abdc` compares two tours.
    pub fn salesman(cities: usize) -> Result<Self> {
        encodings::salesman(cities)
    }

    /// To find a most valuable set of items, like `{1 3}`, from the values `v1`, ..., weights `w1`, ... and capacity `c`.
    pub fn knapsack(items: usize) -> Result<Self> {
        encodings::knapsack(items)
    }

    /// To divide stones of the weights `w1`, ... into two piles as evenly as can be. An answer is the pile of the first.
    pub fn stones(count: usize) -> Result<Self> {
        encodings::stones(count)
    }

    /// To tell whether the numbers `w1`, ... fall into two parts with the same sum.
    pub fn partition(count: usize) -> Result<Self> {
        encodings::partition(count)
    }

    /// To put the facilities 1, 2, ... in the places `a`, `b`, ... at the least sum of flow times distance. The input is
    /// the products, like `a12*b31`.
    pub fn assignment(size: usize) -> Result<Self> {
        encodings::assignment(size)
    }

    /// To give an output of an acyclic program. An argument with a line break is its text, and any other its file.
    pub fn program(file_or_text: &str, control: &Control) -> Result<Self> {
        text::load(file_or_text, &Watch::new(control), paths::execute)
    }

    /// The problem on the inputs whose numbers are all above zero.
    #[must_use]
    pub fn positive(self) -> Self {
        Self { positive: true, ..self }
    }

    pub(super) fn columns(&self, watch: &Watch) -> Result<Columns> {
        Ok(self.solve(false, watch)?.columns)
    }

    fn solve<'a>(&self, witnesses: bool, watch: &'a Watch) -> Result<Solved<'a>> {
        let cells = Arrangement::new(&self.attributes, self.positive, watch)?.cells(witnesses, watch)?;
        watch.phase("building the table");
        let (width, mut columns) = (self.attributes.names.len(), Columns::default());
        let rows = (0..cells.count).map(|cell| &cells.signs[cell * width..][..width]);
        for (index, name) in self.attributes.names.iter().enumerate() {
            watch.check()?;
            columns.push(Column::from_integers(name, rows.clone().map(|row| Some(i64::from(row[index]))))?)?;
        }
        let mut name = self.decision.to_owned();
        while columns.get(&name).is_some() {
            name.push('_');
        }
        let (decision, total) = self.decisions(&name, rows, watch)?;
        columns.push(decision)?;
        Ok(Solved { columns, cells, total })
    }

    /// The decision column, and whether every row has an answer.
    fn decisions<'a>(&self, name: &str, rows: impl Iterator<Item = &'a [i8]>, watch: &Watch) -> Result<(Column, bool)> {
        let (mut meter, mut lease) = (watch.meter(), watch.lease());
        let (mut numbers, mut codes, mut set) =
            (foldhash::HashMap::<Vec<usize>, usize>::default(), Vec::new(), Vec::new());
        let mut rows = rows.peekable();
        while let Some(&row) = rows.peek() {
            set.clear();
            meter.spend(50 + 10 * self.answers.len())?;
            match &self.goal {
                Goal::Cell => {
                    let spell =
                        |row: &[i8]| row.iter().map(|sign| ['-', '0', '+'][(sign + 1) as usize]).collect::<String>();
                    return Ok((labelled(name, rows.map(|row| format!("({})", spell(row))), watch)?, true));
                }
                Goal::Best(contest) => contest.winners(row, &mut set),
                Goal::AnyZero => set.push(usize::from(row.contains(&0))),
                Goal::Outputs(paths) => meter.spend(30 * paths.outputs(row, &mut set))?,
            }
            if !numbers.contains_key(&set) {
                lease.charge(200 + 100 * set.len())?;
                numbers.insert(set.clone(), numbers.len());
            }
            lease.reserve(&mut codes, 1)?;
            codes.push(Row::new(numbers[&set]));
            rows.next();
        }
        let mut sets = vec![Vec::new(); numbers.len()];
        for (set, &number) in &numbers {
            sets[number].extend(
                set.iter().map(|&answer| self.answers[answer].as_str()).chain(set.is_empty().then_some(NO_ANSWER)),
            );
        }
        let column = Column::from_sets(name, sets)?;
        Ok((Column { codes: column.codes.gather(&codes)?.into(), ..column }, !numbers.contains_key(&Vec::new())))
    }

    pub(super) fn facts(&self, witnesses: bool, gauge: &Gauge) -> Result<(Frame, Ending)> {
        let Solved { columns, cells, total } = self.solve(witnesses, &gauge.watch)?;
        let mut facts = Frame::record()
            .with("inputs", Series::lists([&self.attributes.variables]))
            .with("attributes", self.attributes.names.len())
            .with("rows", cells.count);
        let (table, mut outcome) = (gauge.table(columns)?, Ok(()));
        if let Goal::Outputs(paths) = &self.goal {
            let (mut rule, mut depth) = (None, None);
            outcome = gauge.rule_length(&table).and_then(|length| {
                rule = Some(length);
                gauge.depth(&table).map(|least| depth = Some(least))
            });
            facts = facts
                .with("deterministic", paths.deterministic)
                .with("total", total)
                .with("depth", paths.depth)
                .with("L", rule)
                .with("h", depth)
                .with("L_bound", total.then_some(paths.depth))
                .with("h_bound", (total && paths.deterministic).then_some(paths.depth));
        }
        if witnesses {
            let labels = &table.schema().decisions;
            let decisions =
                Row::all(cells.count).map(|row| table.decisions_of(row).iter().filter_map(|&d| labels.label(d)));
            let points = cells.witnesses.iter().map(|point| point.iter().map(ToString::to_string));
            let rows = Frame::table().with("decision", Series::lists(decisions)).with("witness", Series::lists(points));
            facts = facts.with("witnesses", rows);
        }
        Ok((facts, gauge.finish(outcome)?))
    }
}

struct Solved<'a> {
    columns: Columns,
    cells: Cells<'a>,
    /// Whether every row has an answer.
    total: bool,
}
