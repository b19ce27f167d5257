//! Recognising a monotone Boolean function: a row for each function, and an attribute for each point of the cube.
//!
//! A function is a word with a bit for each point; the first variable is the highest bit of a point.

use super::size::admit;
use super::{bits, labelled, letter};
use crate::bits::ones;
use crate::control::{Halt, Lease, Watch};
use crate::error::{Error, Result};
use crate::table::{Codes, Column, Columns};

/// The numbers of monotone functions of 1, 2, ... variables, which are Dedekind's; the larger ones are rounded.
const FUNCTIONS: [f64; 9] = [3.0, 6.0, 20.0, 168.0, 7581.0, 7_828_354.0, 2.4e12, 5.6e22, 2.9e41];

/// The functions, ascending. Each is two functions of one variable fewer, of which the first implies the second.
fn functions(variables: usize, lease: &mut Lease, watch: &Watch) -> Halt<Vec<u64>> {
    let (mut functions, mut meter) = (vec![0, 1], watch.meter());
    for known in 0..variables {
        let mut larger = Vec::new();
        for &high in &functions {
            meter.spend(functions.len())?;
            lease.reserve(&mut larger, functions.len())?;
            larger.extend(functions.iter().filter(|&&low| low & !high == 0).map(|&low| high << (1 << known) | low));
        }
        functions = larger;
    }
    Ok(functions)
}

/// The sum of the function's prime implicants, which are its least true points.
fn formula(function: u64, variables: usize) -> String {
    let is_least = |&point: &usize| ones([point as u64]).all(|bit| function >> (point ^ 1 << bit) & 1 == 0);
    let term = |point: usize| (0..variables).filter(|v| point >> (variables - 1 - v) & 1 == 1).map(letter).collect();
    let mut terms: Vec<String> = ones([function]).filter(is_least).map(term).collect();
    terms.reverse();
    match terms.join("+") {
        sum if sum.is_empty() => (function & 1).to_string(),
        sum => sum,
    }
}

pub(super) fn columns(variables: usize, watch: &Watch) -> Result<Columns> {
    let Some(index) = variables.checked_sub(1) else {
        return Err(Error::Argument("`monotone:0` has no variables: the size starts at 1".to_owned()));
    };
    let rows = FUNCTIONS.get(index).copied().unwrap_or(f64::INFINITY);
    let mut lease =
        admit(&format!("`monotone:{variables}` has"), "table", rows, (variables as f64).exp2() + 250.0, watch)?;
    let functions = functions(variables, &mut lease, watch)?;
    let mut columns = Columns::default();
    for point in 0..1usize << variables {
        watch.check()?;
        let cells = Codes::collect(2, functions.iter().map(|function| (function >> point & 1) as usize))?;
        columns.push(Column::new(&format!("f({point:0variables$b})"), bits(), cells)?)?;
    }
    columns.push(labelled("function", functions.iter().map(|&function| formula(function, variables)), watch)?)?;
    Ok(columns)
}
