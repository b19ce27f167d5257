//! Cells against Fourier-Motzkin elimination, and optimal answers against trying them all.

use std::collections::{BTreeMap, BTreeSet};

use num_bigint::BigInt;
use num_traits::{Signed, Zero};

use crate::{facts, rows, table, witnesses};

pub type Q = num_rational::Ratio<BigInt>;

/// Whether some point gives each form, whose constant comes first, its sign.
fn feasible(forms: &[Vec<BigInt>], signs: &[i8]) -> bool {
    // Each is a form that is above zero if it is strict, and otherwise at least zero.
    let mut system = BTreeSet::new();
    for (form, &sign) in forms.iter().zip(signs) {
        let scaled = |factor: i8| (form.iter().map(|term| term * factor).collect::<Vec<_>>(), sign != 0);
        system.extend(if sign == 0 { vec![scaled(1), scaled(-1)] } else { vec![scaled(sign)] });
    }
    for axis in 1..forms[0].len() {
        let having =
            |sign: i8| system.iter().filter(move |(form, _): &&(Vec<BigInt>, _)| form[axis].signum() == sign.into());
        let mut next: BTreeSet<_> = having(0).cloned().collect();
        for ((a, strict), (b, other)) in having(1).flat_map(|a| having(-1).map(move |b| (a, b))) {
            next.insert((a.iter().zip(b).map(|(x, y)| y * &a[axis] - x * &b[axis]).collect(), *strict || *other));
        }
        system = next;
    }
    system.iter().all(|(form, strict)| form[0].is_positive() || (!strict && form[0].is_zero()))
}

pub fn whole(number: i64) -> Q {
    Q::from_integer(number.into())
}

pub fn points(problem: &str, options: &[&str]) -> Vec<Vec<Q>> {
    witnesses(problem, options).iter().map(|point| point.iter().map(|text| text.parse().unwrap()).collect()).collect()
}

/// The sign of an attribute like `w1+2*w2-c`, from the values of the names in it.
pub fn sign_of(name: &str, value: &dyn Fn(&str) -> Q) -> String {
    let factor = |text: &str| text.parse().unwrap_or_else(|_| value(text));
    let terms = name.replace('-', "+-1*");
    terms
        .split('+')
        .filter(|term| !term.is_empty())
        .map(|term| term.split('*').map(factor).product::<Q>())
        .sum::<Q>()
        .signum()
        .to_string()
}

#[test]
fn the_rows_are_the_feasible_sign_vectors_and_each_has_its_witness() {
    for seed in 0..120 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let (variables, positive) = (rng.usize(1..=3), seed % 3 == 0);
        // Every fourth case overflows machine words, and has forms that differ by less than a double can tell.
        let scale = if seed % 4 == 0 { BigInt::from(10).pow(18) } else { 1.into() };
        let term = |rng: &mut fastrand::Rng| rng.i64(-2..=2) * &scale + rng.i64(0..=1) * i64::from(seed % 4 == 0);
        let forms: BTreeSet<Vec<_>> =
            (0..rng.usize(1..=6)).map(|_| (0..=variables).map(|_| term(&mut rng)).collect()).collect();
        let spell = |form: &Vec<BigInt>| {
            form.iter().zip(["", "*x", "*y", "*z"]).map(|(c, name)| format!("{c:+}{name}")).collect()
        };
        let problem = format!("linear:{}", forms.iter().map(spell).collect::<Vec<String>>().join(", "));
        let unit = |axis: usize| (0..=variables).map(|other| u8::from(other == axis).into()).collect();
        let given = if positive { variables } else { 0 };
        let all: Vec<Vec<BigInt>> = (1..=given).map(unit).chain(forms.iter().cloned()).collect();
        let mut expected = vec![vec![1; given]];
        for _ in &forms {
            let longer = expected.iter().flat_map(|signs| [-1, 0, 1].map(|sign| [&signs[..], &[sign]].concat()));
            expected = longer.filter(|signs| feasible(&all, signs)).collect();
        }
        let options = [if positive { "positive-inputs=true" } else { "positive-inputs=false" }];
        let (table, points) = (table(&problem, &options), points(&problem, &options));
        assert_eq!((table.rows(), points.len()), (expected.len(), expected.len()), "{problem}");
        for ((row, signs), point) in rows(&table).iter().zip(&expected).zip(&points) {
            assert_eq!(row.0, signs[given..].iter().map(i8::to_string).collect::<Vec<_>>(), "{problem}");
            let value = |name: &str| point[usize::from(name.as_bytes()[0] - b'x')].clone();
            assert_eq!(row.0, table.schema().names().map(|name| sign_of(name, &value)).collect::<Vec<_>>());
            assert!(!positive || point.iter().all(Q::is_positive));
        }
    }
}

#[test]
fn arrangements_have_their_known_numbers_of_cells() {
    // The comparisons of five numbers have a cell for each of the 541 orders with ties.
    let differences: Vec<_> = (0..5).flat_map(|j| (0..j).map(move |i| format!("x{i}-x{j}"))).collect();
    assert_eq!(table(&format!("linear:{}", differences.join(",")), &[]).rows(), 541);
    // There are 104 threshold functions of three variables, and 1882 of four.
    for (size, regions) in [(4, 104), (5, 1882)] {
        assert_eq!(
            rows(&table(&format!("partition:{size}"), &[])).iter().filter(|row| row.1 == ["no"]).count(),
            regions
        );
    }
    // n tangents of a parabola make 2n^2 + 1 cells. With 70, one cell has more walls than a word has bits.
    let tangents: Vec<_> = (0..70).map(|t| format!("y - {}x + {}", 2 * t, t * t)).collect();
    assert_eq!(table(&format!("linear:{}", tangents.join(",")), &[]).rows(), 2 * 70 * 70 + 1);
}

#[test]
fn numbers_are_read_exactly() {
    assert_eq!(table("linear:x - 0.1 - 0.2, 10x - 3; 1/3 x - 1e-1\n x/.3 - 1,", &[]).rows(), 3);
    assert_eq!(table("linear:3x - 1, x - 0.33333333333333333333", &[]).rows(), 5);
}

/// The value of each input by its name.
type Input<'a> = &'a dyn Fn(&str) -> Q;
/// The cost of each allowed answer by its name.
type Costs = BTreeMap<String, Q>;

/// Checks the witness of every row, and random inputs with many ties. `best` gives the optimal answers.
fn check(problem: &str, positive: bool, costs: impl Fn(Input) -> Costs, best: fn(&Costs) -> Vec<String>) {
    let options = [if positive { "positive-inputs=true" } else { "positive-inputs=false" }];
    let (table, names): (_, Vec<String>) =
        (table(problem, &options), serde_json::from_value(facts(problem, &options)["inputs"].take()).unwrap());
    let (rows, points, mut rng) = (rows(&table), points(problem, &options), fastrand::Rng::with_seed(1));
    let decisions: BTreeMap<_, _> = rows.iter().cloned().collect();
    assert_eq!((decisions.len(), points.len()), (rows.len(), rows.len()));
    let random = (0..200).map(|_| names.iter().map(|_| whole(rng.i64(if positive { 1..6 } else { -3..4 }))).collect());
    for (index, point) in points.into_iter().chain(random).enumerate() {
        let input = |name: &str| point[names.iter().position(|known| known == name).unwrap()].clone();
        let costs = costs(&input);
        let value = |name: &str| costs.get(name).cloned().unwrap_or_else(|| input(name));
        let signs: Vec<_> = table.schema().names().map(|name| sign_of(name, &value)).collect();
        assert_eq!(decisions[&signs], best(&costs), "{problem} at {point:?}");
        assert!(rows.get(index).is_none_or(|row| row.0 == signs));
    }
}

fn cheapest(costs: &Costs) -> Vec<String> {
    let best = costs.iter().filter(|&(_, cost)| Some(cost) == costs.values().min()).map(|(name, _)| name.clone());
    if costs.is_empty() { vec!["(none)".to_owned()] } else { best.collect() }
}

/// Each set of items by its name.
fn sets(count: usize) -> Vec<(String, Vec<usize>)> {
    let name = |set: &[usize]| format!("{{{}}}", set.iter().map(usize::to_string).collect::<Vec<_>>().join(" "));
    crate::oracle::subsets(&(1..=count).collect::<Vec<_>>()).into_iter().map(|set| (name(&set), set)).collect()
}

fn sum(input: Input, prefix: char, items: impl IntoIterator<Item = usize>) -> Q {
    items.into_iter().map(|item| input(&format!("{prefix}{item}"))).sum()
}

fn imbalances(input: Input, count: usize) -> Costs {
    let piles = sets(count).into_iter().filter(|(_, set)| set.contains(&1));
    piles.map(|(name, set)| (name, (sum(input, 'w', set) * whole(2) - sum(input, 'w', 1..=count)).abs())).collect()
}

#[test]
fn the_nearest_post_offices_are_the_decisions() {
    let offices = [("a", 0, 0), ("b", 4, 0), ("c", 0, 4), ("d", 4, 4), ("e", -1, 2)];
    let distances = |input: Input| {
        let square = |name, at| (input(name) - whole(at) / whole(2)).pow(2);
        offices.iter().map(|&(name, x, y)| (name.to_owned(), square("x1", x) + square("x2", y))).collect()
    };
    check("post-office:a = 0 0, b = 2 0, c = 0 2, d = 2 2, e = -1/2 1", false, distances, cheapest);
}

#[test]
fn the_shortest_tours_are_the_decisions() {
    let tours = [("abcd", "ab bc cd ad"), ("abdc", "ab bd cd ac"), ("acbd", "ac bc bd ad")];
    let lengths = |input: Input| {
        tours.iter().map(|(name, roads)| (name.to_string(), roads.split(' ').map(input).sum())).collect()
    };
    check("salesman:4", true, lengths, cheapest);
    assert!(points("salesman:4", &[]).iter().flatten().all(Q::is_positive));
}

#[test]
fn the_most_valuable_knapsacks_are_the_decisions() {
    for (count, positive) in [(2, false), (3, true)] {
        let values = |input: Input| {
            let fitting = sets(count).into_iter().filter(|(_, set)| sum(input, 'w', set.clone()) <= input("c"));
            fitting.map(|(name, set)| (name, -sum(input, 'v', set))).collect()
        };
        check(&format!("knapsack:{count}"), positive, values, cheapest);
    }
}

#[test]
fn the_most_even_piles_are_the_decisions() {
    for (count, positive) in [(2, false), (3, false), (4, true)] {
        check(&format!("stones:{count}"), positive, |input| imbalances(input, count), cheapest);
        let even = |costs: &Costs| vec![if costs.values().any(Q::is_zero) { "yes" } else { "no" }.to_owned()];
        check(&format!("partition:{count}"), positive, |input| imbalances(input, count), even);
    }
}

#[test]
fn the_cheapest_assignments_are_the_decisions() {
    for places in [&["ab", "ba"][..], &["abc", "acb", "bac", "bca", "cab", "cba"]] {
        let size = places[0].len();
        let cost = |input: Input, name: &str| {
            let place = |facility: usize| name.as_bytes()[facility - 1] - b'a' + 1;
            let pairs = (1..=size).flat_map(|i| (1..=size).map(move |j| (i, j)));
            pairs.map(|(i, j)| input(&format!("a{i}{j}*b{}{}", place(i), place(j)))).sum()
        };
        let costs = |input: Input| places.iter().map(|name| (name.to_string(), cost(input, name))).collect();
        check(&format!("assignment:{size}"), false, costs, cheapest);
    }
}
