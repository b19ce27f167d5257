//! Symbolic execution of a program. Every value is an affine form of the inputs, and the tested ones are the attributes.

use num_traits::One;

use super::form::{Attributes, Form, Probe, combine};
use super::program::{Program, Statement};
use super::{Goal, Linear};
use crate::control::Watch;
use crate::error::{Error, Result};
use crate::problems::text::Word;

/// The most states of a program's execution: statements, each with the values that it is reached with.
pub const MAX_STATES: usize = 1 << 20;
/// The most bits of a coefficient.
const MAX_BITS: u64 = 4096;

/// A statement, reached with certain values.
#[derive(Clone, Debug)]
enum State {
    /// The next states for a negative, a zero and a positive value.
    Test(Probe, Vec<usize>),
    Any(Vec<usize>),
    Output(usize),
}

/// The paths through a program, which share a state where they meet with the same values.
#[derive(Clone, Debug)]
pub(super) struct Paths {
    states: Vec<State>,
    pub depth: usize,
    pub deterministic: bool,
}

impl Paths {
    /// Adds the outputs of the paths that a row enables, and returns the number of states on them.
    pub fn outputs(&self, row: &[i8], outputs: &mut Vec<usize>) -> usize {
        let (mut open, mut seen) = (vec![0], foldhash::HashSet::default());
        while let Some(state) = open.pop() {
            match &self.states[state] {
                _ if !seen.insert(state) => {}
                State::Test(probe, next) => open.push(next[(probe.sign(row) + 1) as usize]),
                State::Any(next) => open.extend(next),
                State::Output(answer) => outputs.push(*answer),
            }
        }
        outputs.sort_unstable();
        outputs.dedup();
        seen.len()
    }
}

/// Numbers things in the order in which they are first met.
struct Numbering<T> {
    items: Vec<T>,
    numbers: foldhash::HashMap<T, usize>,
}

impl<T: Clone + Eq + std::hash::Hash> Numbering<T> {
    fn new() -> Self {
        Self { items: Vec::new(), numbers: Default::default() }
    }

    fn number(&mut self, item: T) -> usize {
        let items = &mut self.items;
        *self.numbers.entry(item).or_insert_with_key(|item| {
            items.push(item.clone());
            items.len() - 1
        })
    }
}

pub(super) fn execute(text: &str, watch: &Watch) -> Result<Linear> {
    let program = Program::parse(text, watch)?;
    let depth = program.depth().ok_or_else(|| Error::Data("no path of the program reaches an `output`".to_owned()))?;
    let mut attributes = Attributes::over(program.inputs.iter().map(|input| input.text.to_owned()));
    // A value is forgotten below the last statement that reads it, so that more paths meet.
    let mut last_reads = foldhash::HashMap::default();
    for (index, (statement, _)) in program.statements.iter().enumerate() {
        match statement {
            Statement::Sum { terms, .. } => last_reads.extend(terms.map(|term| (term.text, index))),
            Statement::Test(tested) => last_reads.extend([(tested.text, index)]),
            _ => {}
        }
    }
    let (mut forms, mut answers, mut reached) = (Numbering::<Form>::new(), Numbering::new(), Numbering::new());
    let input = |(index, name): (usize, &Word<'_>)| (name.text.to_owned(), forms.number(attributes.form([(index, 1)])));
    let given: Vec<_> = program.inputs.iter().enumerate().map(input).collect();
    let mut values: Vec<(&str, usize)> = given.iter().map(|(name, form)| (name.as_str(), *form)).collect();
    values.sort_unstable();
    reached.number((0, values));

    let (mut states, mut deterministic, mut lease, mut meter) = (Vec::new(), true, watch.lease(), watch.meter());
    while let Some((index, mut values)) = reached.items.get(states.len()).cloned() {
        let (statement, next) = &program.statements[index];
        let read = |name: &Word| match values.binary_search_by_key(&name.text, |&(name, _)| name) {
            Ok(position) => Ok(&forms.items[values[position].1]),
            Err(_) => Err(name.error("may be read before it has a value")),
        };
        let (mut assigned, mut probe) = (None, None);
        match statement {
            Statement::One(target) => {
                let mut one = attributes.form([]);
                one[0].set_one();
                assigned = Some((target, one));
            }
            Statement::Sum { target, terms: [left, right], subtract } => {
                assigned = Some((target, combine(read(left)?, read(right)?, *subtract)));
            }
            Statement::Test(tested) => probe = Some(attributes.probe(read(tested)?)?),
            Statement::Choice => deterministic &= next.iter().all(|&other| other == next[0]),
            Statement::Output(answer) => {
                states.push(State::Output(answers.number(*answer)));
                continue;
            }
        }
        if let Some((target, form)) = assigned {
            let bits = form.iter().map(|term| term.bits()).max().unwrap_or(0);
            if bits > MAX_BITS {
                return Err(target.error(format_args!("gets a coefficient of more than {MAX_BITS} bits, the limit")));
            }
            lease.charge(2 * form.len() * (48 + bits as usize / 8))?;
            values.retain(|&(name, _)| name != target.text);
            values.insert(values.partition_point(|&(name, _)| name < target.text), (target.text, forms.number(form)));
        }
        let mut successors = Vec::new();
        for &next in next {
            meter.spend(200 * (program.inputs.len() + values.len()))?;
            lease.charge(200 + 48 * values.len())?;
            let alive = values.iter().filter(|(name, _)| last_reads.get(name).is_some_and(|&last| last >= next));
            successors.push(reached.number((next, alive.copied().collect())));
        }
        if reached.items.len() > MAX_STATES {
            return Err(Error::TooLarge(format!(
                "the program's paths have over {MAX_STATES} states, which is the limit"
            )));
        }
        states.push(match probe {
            Some(probe) => State::Test(probe, successors),
            None => State::Any(successors),
        });
    }
    let answers = answers.items.into_iter().map(str::to_owned).collect();
    Ok(Linear::new(attributes, "output", answers, Goal::Outputs(Paths { states, depth, deterministic })))
}
