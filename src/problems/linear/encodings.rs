//! Problems of discrete optimisation as linear attributes. In each, the signs in a row tell which answers are optimal.

use super::form::{Attributes, BigRational, Form, Probe, check_size, combine, whole};
use super::{Goal, Linear, parse};
use crate::control::Watch;
use crate::error::{Error, Result};
use crate::problems::size::factorial;
use crate::problems::{advance, letter};

const ALWAYS: Probe = Probe::constant(1);

/// Answers of which the best are wanted.
#[derive(Clone, Debug)]
pub(super) struct Contest {
    /// For each pair of answers, two signs whose product is negative if the first is better and zero if they tie.
    pairs: Vec<[Probe; 2]>,
    /// For each answer, a sign that is positive if it is not allowed.
    excess: Vec<Probe>,
}

impl Contest {
    /// Adds the answers that are optimal in a row.
    pub fn winners(&self, row: &[i8], winners: &mut Vec<usize>) {
        for answer in (0..self.excess.len()).filter(|&answer| self.excess[answer].sign(row) <= 0) {
            let against = |&best: &usize| self.pairs[answer * self.excess.len() + best].map(|probe| probe.sign(row));
            match winners.first().map(against).map_or(0, |[first, second]| first * second) {
                0 => winners.push(answer),
                ..0 => *winners = vec![answer],
                _ => {}
            }
        }
    }

    /// `compare` gives the signs for an answer and a later one.
    fn new(excess: Vec<Probe>, mut compare: impl FnMut(usize, usize) -> Result<[Probe; 2]>) -> Result<Self> {
        let count = excess.len();
        let mut pairs = vec![[Probe::constant(0); 2]; count * count];
        for (i, j) in (0..count).flat_map(|i| (i + 1..count).map(move |j| (i, j))) {
            let [first, second] = compare(i, j)?;
            (pairs[i * count + j], pairs[j * count + i]) = ([first, second], [first.negated(), second]);
        }
        Ok(Self { pairs, excess })
    }
}

/// The answers of least cost. `difference` gives that between the costs of two, which is an attribute.
fn cheapest(
    mut attributes: Attributes,
    decision: &'static str,
    answers: Vec<String>,
    difference: impl Fn(usize, usize) -> Result<Form>,
) -> Result<Linear> {
    let compare = |i: usize, j: usize| {
        Ok([attributes.push(format!("{}-{}", answers[i], answers[j]), difference(i, j)?)?, ALWAYS])
    };
    let contest = Contest::new(vec![ALWAYS.negated(); answers.len()], compare)?;
    Ok(Linear::new(attributes, decision, answers, Goal::Best(contest)))
}

fn pairs(count: f64) -> f64 {
    count * (count - 1.0) / 2.0
}

fn at_least(least: usize, size: usize, things: &str) -> Result<f64> {
    if size < least {
        return Err(Error::Argument(format!("the number of {things} starts at {least}, and cannot be {size}")));
    }
    Ok(size as f64)
}

fn permutations(size: usize) -> impl Iterator<Item = Vec<usize>> {
    std::iter::successors(Some((0..size).collect::<Vec<_>>()), |order| {
        let mut next = order.clone();
        advance(&mut next).then_some(next)
    })
}

fn numbered(prefix: char, count: usize) -> impl Iterator<Item = String> {
    (1..=count).map(move |number| format!("{prefix}{number}"))
}

/// The members of a set of items.
fn members(set: usize) -> impl Iterator<Item = usize> {
    crate::bits::ones([set as u64])
}

fn spell_set(set: usize) -> String {
    format!("{{{}}}", members(set).map(|item| (item + 1).to_string()).collect::<Vec<_>>().join(" "))
}

/// Each way to put the items in two piles, by the pile of the first, with the difference of their weights.
fn piles(attributes: &Attributes, size: usize) -> (Vec<String>, Vec<Form>) {
    let difference =
        |set: usize| attributes.form((0..size).map(|item| (item, if set >> item & 1 == 1 { 1 } else { -1 })));
    (1..1 << size).step_by(2).map(|set| (spell_set(set), difference(set))).unzip()
}

pub(super) fn post_office(text: &str, watch: &Watch) -> Result<Linear> {
    let (names, points): (Vec<_>, Vec<_>) = parse::points(text, watch)?.into_iter().unzip();
    check_size(pairs(at_least(2, points.len(), "post offices")?), points[0].len() as f64)?;
    // The squared distance to a point, without the squares of the coordinates, which all share.
    let distance = |point: &Vec<BigRational>| -> Vec<BigRational> {
        std::iter::once(point.iter().map(|p| p * p).sum()).chain(point.iter().map(|p| -(p + p))).collect()
    };
    let distances: Vec<_> = points.iter().map(distance).collect();
    cheapest(Attributes::over(numbered('x', points[0].len())), "office", names, |i, j| {
        watch.check()?;
        Ok(whole(&distances[i].iter().zip(&distances[j]).map(|(a, b)| a - b).collect::<Vec<_>>()))
    })
}

pub(super) fn salesman(cities: usize) -> Result<Linear> {
    let roads = pairs(at_least(4, cities, "cities")?);
    check_size(pairs(factorial(cities - 1) / 2.0), roads)?;
    let attributes =
        Attributes::over((0..cities).flat_map(|j| (0..j).map(move |i| format!("{}{}", letter(i), letter(j)))));
    let road = |i: usize, j: usize| (i.max(j) * (i.max(j) - 1) / 2 + i.min(j), 1);
    let tours = permutations(cities).filter(|tour| tour[0] == 0 && tour[1] < tour[cities - 1]);
    let length = |tour: &[usize]| attributes.form((0..cities).map(|stop| road(tour[stop], tour[(stop + 1) % cities])));
    let (names, lengths): (Vec<String>, Vec<_>) =
        tours.map(|tour| (tour.iter().copied().map(letter).collect::<String>(), length(&tour))).unzip();
    cheapest(attributes, "tour", names, |i, j| Ok(combine(&lengths[i], &lengths[j], true)))
}

pub(super) fn assignment(size: usize) -> Result<Linear> {
    check_size(pairs(factorial(size)), at_least(2, size, "facilities")?.powi(4))?;
    let cells = || (0..size).flat_map(|i| (0..size).map(move |j| (i, j)));
    let product =
        |(i, j): (usize, usize)| cells().map(move |(k, l)| format!("a{}{}*b{}{}", i + 1, j + 1, k + 1, l + 1));
    let attributes = Attributes::over(cells().flat_map(product));
    let cost = |place: &[usize]| {
        attributes.form(cells().map(|(i, j)| (((i * size + j) * size + place[i]) * size + place[j], 1)))
    };
    let (names, costs): (Vec<String>, Vec<_>) =
        permutations(size).map(|place| (place.iter().copied().map(letter).collect::<String>(), cost(&place))).unzip();
    cheapest(attributes, "places", names, |i, j| Ok(combine(&costs[i], &costs[j], true)))
}

pub(super) fn knapsack(items: usize) -> Result<Linear> {
    let size = at_least(1, items, "items")?;
    check_size(size.exp2() + (3f64.powf(size) - 1.0) / 2.0, 2.0 * size + 1.0)?;
    let mut attributes = Attributes::over(numbered('v', items).chain(numbered('w', items)).chain(["c".to_owned()]));
    let (mut excess, mut values) = (Vec::new(), Vec::new());
    for set in 0..1 << items {
        let weight = attributes.form(members(set).map(|item| (items + item, 1)).chain([(2 * items, -1)]));
        excess.push(attributes.probe(&weight)?);
        values.push(attributes.form(members(set).map(|item| (item, 1))));
    }
    let contest = Contest::new(excess, |i, j| Ok([attributes.probe(&combine(&values[j], &values[i], true))?, ALWAYS]))?;
    Ok(Linear::new(attributes, "items", (0..1 << items).map(spell_set).collect(), Goal::Best(contest)))
}

pub(super) fn stones(count: usize) -> Result<Linear> {
    let size = at_least(2, count, "stones")?;
    check_size((3f64.powf(size) - 3.0) / 2.0, size)?;
    let mut attributes = Attributes::over(numbered('w', count));
    let (answers, differences) = piles(&attributes, count);
    // |a| - |b| has the sign of (a - b)(a + b).
    let compare = |i: usize, j: usize| {
        let [less, plus] =
            [true, false].map(|subtract| attributes.probe(&combine(&differences[i], &differences[j], subtract)));
        Ok([less?, plus?])
    };
    let contest = Contest::new(vec![ALWAYS.negated(); answers.len()], compare)?;
    Ok(Linear::new(attributes, "pile", answers, Goal::Best(contest)))
}

pub(super) fn partition(count: usize) -> Result<Linear> {
    let size = at_least(1, count, "numbers")?;
    check_size((size - 1.0).exp2(), size)?;
    let mut attributes = Attributes::over(numbered('w', count));
    for difference in piles(&attributes, count).1 {
        attributes.probe(&difference)?;
    }
    Ok(Linear::new(attributes, "even", vec!["no".to_owned(), "yes".to_owned()], Goal::AnyZero))
}
