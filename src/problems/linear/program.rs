//! The text of an acyclic program over {x+y, x-y, 1; sign x}. Every jump goes forward, so there can be no cycle.

use super::form::check_size;
use crate::control::Watch;
use crate::error::{Error, Result};
use crate::problems::text::{Place, Scanner, Word, for_lines};

const VARIABLE: &str = "a variable";

/// One statement. Unless it jumps, the next one follows it.
pub(super) enum Statement<'a> {
    /// `z = 1`.
    One(Word<'a>),
    /// `z = x + y`, or `z = x - y`.
    Sum { target: Word<'a>, terms: [Word<'a>; 2], subtract: bool },
    /// `sign x: A, B, C` jumps by whether x is negative, zero or positive.
    Test(Word<'a>),
    /// `goto A, B` may go on at any of the labels. `fail` has none.
    Choice,
    /// `output ANSWER`.
    Output(&'a str),
}

pub(super) struct Program<'a> {
    pub inputs: Vec<Word<'a>>,
    /// Each statement with those that may follow it.
    pub statements: Vec<(Statement<'a>, Vec<usize>)>,
}

impl<'a> Program<'a> {
    pub fn parse(text: &'a str, watch: &Watch) -> Result<Self> {
        let (mut inputs, mut read, mut labels) = (Vec::<Word>::new(), Vec::new(), foldhash::HashMap::default());
        for_lines(text, watch, |line| {
            let mut first = line.word("a statement", ":=,")?;
            while line.eat(":") {
                if labels.insert(first.text, read.len()).is_some() {
                    return Err(first.error("labels two statements"));
                }
                if line.is_done() {
                    return Ok(());
                }
                first = line.word("a statement", ":=,")?;
            }
            if line.rest.starts_with('=') || !first.is("input") {
                read.push((first.place, statement(first, line)?));
                return Ok(());
            }
            loop {
                let name = line.name(VARIABLE)?;
                if inputs.iter().any(|other| other.text == name.text) {
                    return Err(name.error("is an input twice"));
                }
                inputs.push(name);
                check_size(1.0, inputs.len() as f64)?;
                if !line.eat(",") && line.is_done() {
                    return Ok(());
                }
            }
        })?;
        let count = read.len();
        if inputs.is_empty() || count == 0 {
            return Err(Error::Data("a program needs a line like `input x, y`, and then its statements".to_owned()));
        }
        let link = |(index, (place, (statement, jumps))): (usize, (Place, (Statement<'a>, Vec<Word>)))| {
            let target = |label: &Word| match labels.get(label.text) {
                Some(&target) if target <= index => Err(label.error("is not further down, so the program could loop")),
                Some(&target) if target < count => Ok(target),
                _ => Err(label.error("labels no statement")),
            };
            let next = match statement {
                Statement::One(_) | Statement::Sum { .. } if index + 1 == count => {
                    return Err(place.error("the program ends without an `output`"));
                }
                Statement::One(_) | Statement::Sum { .. } => vec![index + 1],
                _ => jumps.iter().map(target).collect::<Result<_>>()?,
            };
            Ok((statement, next))
        };
        Ok(Self { inputs, statements: read.into_iter().enumerate().map(link).collect::<Result<_>>()? })
    }

    /// The most assignments and tests on a path from the first statement to an output, if there is one.
    pub fn depth(&self) -> Option<usize> {
        let mut depths = vec![None; self.statements.len()];
        for (index, (statement, next)) in self.statements.iter().enumerate().rev() {
            let after: Option<usize> = next.iter().filter_map(|&next| depths[next]).max();
            depths[index] = match statement {
                Statement::Output(_) => Some(0),
                Statement::Choice => after,
                _ => after.map(|depth| depth + 1),
            };
        }
        depths[0]
    }
}

/// Reads the statement that begins with `first`, and the labels that it jumps to.
fn statement<'a>(first: Word<'a>, line: &mut Scanner<'a>) -> Result<(Statement<'a>, Vec<Word<'a>>)> {
    let mut jumps = Vec::new();
    let statement = if line.eat("=") {
        if line.eat("1") {
            return Ok((Statement::One(first), jumps));
        }
        let (left, subtract) = (line.name("`1`, or a sum or a difference of two variables")?, line.eat("-"));
        if !subtract && !line.eat("+") {
            return Err(line.expected("`+` or `-`"));
        }
        Statement::Sum { target: first, terms: [left, line.name(VARIABLE)?], subtract }
    } else if first.is("sign") {
        let tested = line.name(VARIABLE)?;
        for (before, case) in [(":", "negative"), (",", "zero"), (",", "positive")] {
            let wanted = format!("the label for a {case} value");
            if !line.eat(before) {
                return Err(line.expected(&format!("`{before}` and {wanted}")));
            }
            jumps.push(line.word(&wanted, ":=,")?);
        }
        Statement::Test(tested)
    } else if first.is("goto") {
        while jumps.is_empty() || line.eat(",") {
            jumps.push(line.word("a label", ":=,")?);
        }
        Statement::Choice
    } else if first.is("fail") {
        Statement::Choice
    } else if first.is("output") {
        Statement::Output(line.word("an answer", "|")?.text)
    } else {
        return Err(first.error("is not `input`, `sign`, `goto`, `fail` or `output`, and no `=` or `:` follows it"));
    };
    Ok((statement, jumps))
}
