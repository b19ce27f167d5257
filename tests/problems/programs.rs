//! Tables of programs against running them.

use std::collections::{BTreeMap, BTreeSet};

use num_traits::{Signed, ToPrimitive};

use crate::linear::{Q, points, sign_of, whole};
use crate::{facts, rows, table};

const NAMES: [&str; 3] = ["x", "y", "z"];

enum Step {
    One(usize),
    Sum(usize, usize, bool, usize),
    Sign(usize, [usize; 3]),
    Either([usize; 2]),
    Fail,
    Output(usize),
}

/// The variable z starts as 1. The last three steps are outputs.
fn random(seed: u64) -> Vec<Step> {
    let mut rng = fastrand::Rng::with_seed(seed);
    let count = rng.usize(2..12);
    let step = |index: usize| {
        let [a, b, c] = [(); 3].map(|()| rng.usize(..3));
        let later = [(); 3].map(|()| rng.usize(index + 1..(index + 5).min(count + 3)));
        match rng.u8(..if seed.is_multiple_of(2) { 8 } else { 10 }) {
            _ if index == 0 => Step::One(2),
            0..4 => Step::Sum(a, b, rng.bool(), c),
            4..8 => Step::Sign(a, later),
            8 => Step::Either([later[0], later[1]]),
            _ if index > 3 => Step::Fail,
            _ => Step::One(a),
        }
    };
    (0..count).map(step).chain((0..3).map(Step::Output)).collect()
}

fn text(steps: &[Step]) -> String {
    let line = |(index, step): (usize, &Step)| match *step {
        Step::One(a) => format!("{index}: {} = 1\n", NAMES[a]),
        Step::Sum(a, b, minus, c) => {
            format!("{index}: {} = {} {} {}\n", NAMES[a], NAMES[b], if minus { '-' } else { '+' }, NAMES[c])
        }
        Step::Sign(a, [less, zero, more]) => format!("{index}: sign {}: {less}, {zero}, {more}\n", NAMES[a]),
        Step::Either([one, other]) => format!("{index}: goto {one}, {other}\n"),
        Step::Fail => format!("{index}:\nfail\n"),
        Step::Output(answer) => format!("{index}: output o{answer}\n"),
    };
    format!("program:input x, y\n{}", steps.iter().enumerate().map(line).collect::<String>())
}

fn run(steps: &[Step], at: usize, mut values: [Q; 3]) -> BTreeSet<String> {
    match steps[at] {
        Step::One(a) => values[a] = whole(1),
        Step::Sum(a, b, minus, c) => values[a] = if minus { &values[b] - &values[c] } else { &values[b] + &values[c] },
        Step::Sign(a, next) => {
            return run(steps, next[(values[a].numer().signum().to_i64().unwrap() + 1) as usize], values);
        }
        Step::Either(next) => return next.iter().flat_map(|&next| run(steps, next, values.clone())).collect(),
        Step::Fail => return BTreeSet::new(),
        Step::Output(answer) => return [format!("o{answer}")].into(),
    }
    run(steps, at + 1, values)
}

fn depth(steps: &[Step], at: usize) -> Option<usize> {
    let longest = |next: &[usize]| next.iter().filter_map(|&next| depth(steps, next)).max();
    match &steps[at] {
        Step::One(_) | Step::Sum(..) => Some(longest(&[at + 1])? + 1),
        Step::Sign(_, next) => Some(longest(next)? + 1),
        Step::Either(next) => longest(next),
        Step::Fail => None,
        Step::Output(_) => Some(0),
    }
}

#[test]
fn a_row_has_the_outputs_of_its_inputs_and_the_depth_bounds_h_and_l() {
    let mut kinds = BTreeSet::new();
    for steps in (0..200).map(random).filter(|steps| depth(steps, 0).is_some()) {
        let problem = text(&steps);
        let (table, facts) = (table(&problem, &[]), facts(&problem, &[]));
        let (rows, mut total) = (rows(&table), true);
        let decisions: BTreeMap<_, _> = rows.iter().cloned().collect();
        let grid = (0..49).map(|index| vec![whole(index / 7 - 3), whole(index % 7 - 3) / whole(2)]);
        for (index, point) in points(&problem, &[]).into_iter().chain(grid).enumerate() {
            let value = |name: &str| point[usize::from(name == "y")].clone();
            let signs: Vec<_> = table.schema().names().map(|name| sign_of(name, &value)).collect();
            let outputs = run(&steps, 0, [value("x"), value("y"), whole(0)]);
            total &= !outputs.is_empty();
            let expected = if outputs.is_empty() { vec!["(none)".to_owned()] } else { outputs.into_iter().collect() };
            assert_eq!(decisions[&signs], expected, "{problem}");
            assert!(rows.get(index).is_none_or(|row| row.0 == signs));
        }
        let figure = |name: &str| facts[name].as_u64().map(|figure| figure as usize);
        let (depth, deterministic) = (depth(&steps, 0), facts["deterministic"] == true);
        assert_eq!((figure("depth"), facts["total"] == true), (depth, total));
        assert_eq!(
            (figure("L_bound"), figure("h_bound")),
            (depth.filter(|_| total), depth.filter(|_| total && deterministic))
        );
        assert!(!total || figure("L") <= depth && (!deterministic || figure("h") <= depth), "{problem}");
        kinds.insert((total, deterministic));
    }
    assert_eq!(kinds.len(), 4);
}

#[test]
fn paths_that_meet_with_the_same_values_are_followed_once() {
    let tests: String = (0..200).map(|step| format!("{step}: sign x: {0}, {0}, {0}\n", step + 1)).collect();
    let facts = facts(&format!("program:input x\n{tests}200: output done"), &[]);
    assert_eq!(["depth", "rows", "h"].map(|name| facts[name].clone()), [200, 3, 0]);
}
