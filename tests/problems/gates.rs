//! Bases, formulas, and the recognition of gates.

use std::assert_matches;

use reducta::problems::{Basis, Circuit};
use reducta::{Control, Error};

use crate::{facts, rows, table};

fn circuit(text: &str) -> Circuit {
    Circuit::load(text, &Control::default()).unwrap()
}

fn basis(gates: &[&str]) -> Basis {
    let gates: String = gates.iter().enumerate().map(|(index, gate)| format!("g{index} = {gate}\n")).collect();
    circuit(&format!("INPUT(a, b, c)\nOUTPUT(a)\n{gates}")).basis()
}

#[test]
fn the_usual_bases_are_classified() {
    assert_eq!(basis(&["VDD", "GND"]), Basis::Degenerate);
    assert_eq!(basis(&["AND(a, b)", "BUFF(a)", "GND", "AND(a, b, c, a, b, c, a, b)"]), Basis::Primitive);
    assert_eq!(basis(&["XOR(a, b)", "NOT(a)", "XNOR(a, b, c)"]), Basis::Primitive);
    assert_eq!(basis(&["AND(a, b)", "OR(a, b)"]), Basis::Quasiprimitive);
    assert_eq!(basis(&["NAND(a, b)"]), Basis::Quasiprimitive);
    assert_eq!(basis(&["AND(a, b)", "XOR(a, b)"]), Basis::General);
}

#[test]
fn every_function_of_three_variables_is_classified_as_by_the_definitions() {
    for bits in 0..256usize {
        let value = |point: usize| bits >> point & 1 == 1;
        let is =
            |function: &dyn Fn(usize, usize) -> bool| (1..8).any(|set| (0..8).all(|x| value(x) == function(set, x)));
        let linear = |set: usize, x: usize| ((set & x).count_ones() % 2 == 1) != value(0);
        let monotone_after =
            |flips: usize| (0..8).all(|x| (0..8).all(|y| x & y != x || value(x ^ flips) <= value(y ^ flips)));
        let expected = match bits {
            0 | 255 => Basis::Degenerate,
            _ if is(&|set, x| set & x != 0) || is(&|set, x| set & x == set) || is(&linear) => Basis::Primitive,
            _ if (0..8).any(monotone_after) => Basis::Quasiprimitive,
            _ => Basis::General,
        };
        assert_eq!(basis(&[&format!("LUT {bits:#x} (a, b, c)")]), expected, "{bits:#x}");
    }
}

#[test]
fn a_split_formula_is_iteration_free_and_agrees_where_the_copies_do() {
    let text = "INPUT(a, a.1, b)\nOUTPUT(f)\ng = NAND(a, b)\nh = XOR(a, a.1)\nf = OR(g, h)";
    let (whole, split) = (circuit(text), circuit(text).split_inputs().unwrap());
    assert!(!whole.is_iteration_free() && split.is_iteration_free());
    assert_eq!(split.inputs(), ["a.2", "a.3", "a.1", "b"]);
    assert_eq!(circuit(&split.to_string()), split);
    let problem = format!("circuit:{text}");
    let copied = table(&problem, &["split-inputs=true", "patterns=0000,0001,0010,0011,1100,1101,1110,1111"]);
    assert_eq!(rows(&copied)[0], rows(&table(&problem, &[]))[0]);
    assert_eq!(facts(&problem, &["split-inputs=true"])["iteration_free"], true);
    let shared = circuit("INPUT(a)\nOUTPUT(f)\ng = NOT(a)\nf = OR(g, g)");
    assert!(shared.split_inputs().unwrap_err().to_string().contains("`g` feeds 2"));
}

#[test]
fn gates_are_recognised_with_one_query_each() {
    for seed in 0..200 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let inputs = rng.usize(2..12);
        let (mut loose, mut gates) = ((0..inputs).collect::<Vec<_>>(), Vec::new());
        while loose.len() > 1 {
            rng.shuffle(&mut loose);
            gates.push((rng.bool(), loose.split_off(loose.len() - rng.usize(2..=loose.len().min(3)))));
            loose.push(inputs + gates.len() - 1);
        }
        let list = |signals: &[usize]| signals.iter().map(usize::to_string).collect::<Vec<_>>().join(", ");
        let mut text = format!("INPUT({})\nOUTPUT({})\n", list(&(0..inputs).collect::<Vec<_>>()), loose[0]);
        text.extend(gates.iter().zip(inputs..).map(|((_, feeds), name)| format!("{name} = AND({})\n", list(feeds))));
        let mut queries = 0;
        let device = |given: &[bool]| {
            let mut values = given.to_vec();
            for (is_or, feeds) in &gates {
                values.push(if *is_or { feeds.iter().any(|&f| values[f]) } else { feeds.iter().all(|&f| values[f]) });
            }
            queries += 1;
            values.pop()
        };
        let found = circuit(&text).recognise(&Control::default(), device).unwrap();
        assert_eq!((queries, found.len()), (gates.len(), gates.len()));
        found.iter().for_each(|found| assert_eq!(found.is_or, gates[found.gate.parse::<usize>().unwrap() - inputs].0));
    }
}

#[test]
fn recognition_refuses_other_circuits_and_can_be_stopped() {
    let outcome =
        |gates: &str| circuit(&format!("INPUT(a, b)\nOUTPUT(f)\n{gates}")).recognise(&Control::default(), |_| None);
    assert_matches!(outcome("f = AND(a, b)"), Err(Error::Stopped(_)));
    for (gates, words) in
        [("f = AND(a, a)", "iteration-free"), ("f = XOR(a, b)", "an AND"), ("f = OR(a, b)\nOUTPUT(a)", "2 outputs")]
    {
        assert!(outcome(gates).unwrap_err().to_string().contains(words), "{gates}");
    }
}
