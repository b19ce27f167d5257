//! Proof-trees: they exist when they should, and a wrong one is found out.

use reducta::bounds::{BoundsConfig, ProofTree};
use reducta::render::{Format, Render};
use reducta::table::Attribute;
use reducta::{Control, Table};
use serde_json::{Value, json};

use crate::common::{MISSING, Plain};
use crate::oracle::Oracle;
use crate::{EXAMPLE, case, mask, members};

/// Follows every path, with no sharing.
fn holds(tree: &ProofTree, table: &Table, oracle: &Oracle, node: usize, rows: usize, edges: usize) -> bool {
    let answers = tree.nodes().nth(node).unwrap();
    if edges == 0 {
        return answers.is_empty() && !oracle.is_settled(rows);
    }
    answers.len() == oracle.width
        && answers.iter().enumerate().all(|(attribute, &(value, next))| {
            let label = table.schema()[Attribute::new(attribute)].domain.label(value);
            let value = label.map_or(MISSING, |label| label.parse().unwrap());
            let rows = mask(members(rows).filter(|&row| oracle.rows[row][attribute] == value));
            holds(tree, table, oracle, next as usize, rows, edges - 1)
        })
}

#[test]
fn a_proof_exists_just_up_to_the_least_depth_and_verifies() {
    for seed in 0..200 {
        let ((plain, config), control) = (case(seed), Control::default());
        let (table, oracle) = (plain.table(), Oracle::new(&plain, config.conflicts.unwrap(), config.alpha));
        let least = oracle.depth(oracle.all());
        assert_eq!(table.proof(None, &config, &control).unwrap().depth, least);
        for depth in 1..=plain.width + 1 {
            let proof = table.proof(Some(depth), &config, &control).unwrap();
            assert_eq!(proof.tree.is_some(), depth <= least, "{plain:?} {config:?}");
            let Some(tree) = &proof.tree else { continue };
            assert!(holds(tree, &table, &oracle, 0, oracle.all(), depth - 1));
            let json = proof.frame().render(Format::Json).unwrap();
            assert_eq!(&ProofTree::from_json(json.as_bytes(), &table).unwrap(), tree);
            assert_eq!(table.verify(tree, &config, &control).unwrap().fault, None);
        }
    }
}

#[test]
fn an_altered_proof_verifies_only_if_every_path_still_holds() {
    let mut refused = 0;
    for seed in 0..400 {
        let ((plain, config), control, mut rng) = (case(seed), Control::default(), fastrand::Rng::with_seed(seed));
        let (table, oracle) = (plain.table(), Oracle::new(&plain, config.conflicts.unwrap(), config.alpha));
        let mut saved = serde_json::to_value(table.proof(None, &config, &control).unwrap().frame()).unwrap();
        let nodes = saved["nodes"].as_u64().unwrap();
        let edges = saved["edges"].as_array_mut().unwrap();
        let Some(edge) = rng.choice(0..edges.len()) else { continue };
        if rng.bool() {
            let cell = plain.rows[rng.usize(..plain.rows.len())][edge % plain.width];
            edges[edge]["value"] = json!((cell != MISSING).then(|| cell.to_string()));
        } else {
            edges[edge]["next"] = json!(rng.u64(..nodes));
        }
        let tree = ProofTree::from_json(saved.to_string().as_bytes(), &table).unwrap();
        let valid = table.verify(&tree, &config, &control).unwrap().fault.is_none();
        assert_eq!(valid, holds(&tree, &table, &oracle, 0, oracle.all(), tree.depth() - 1));
        refused += usize::from(!valid);
    }
    assert!(refused > 20);
}

#[test]
fn sharing_makes_the_proof_for_parity_a_chain() {
    let rows: Vec<Vec<i64>> = (0..256).map(|row| (0..8).map(|bit| row >> bit & 1).collect()).collect();
    let decisions = rows.iter().map(|row| vec![row.iter().sum::<i64>() % 2]).collect();
    let table = Plain { width: 8, rows, decisions }.table();
    let tree = table.proof(Some(8), &BoundsConfig::default(), &Control::default()).unwrap().tree.unwrap();
    assert_eq!(tree.nodes().len(), 8);
}

#[test]
fn a_damaged_proof_is_an_error_that_says_why() {
    let table = Plain::parse(EXAMPLE).table();
    let edge = |attribute, value, next| json!({"node": 0, "attribute": attribute, "value": value, "next": next});
    let read = |depth, edges: &[Value]| {
        ProofTree::from_json(json!({"depth": depth, "edges": edges}).to_string().as_bytes(), &table)
    };
    for (edge, words) in [
        (edge("b", "0", 1), "no attribute `b`"),
        (edge("a0", "7", 1), "no value `7`"),
        (edge("a0", "0", 9), "cannot reach node 9"),
        (edge("a0", "0", 1), "one edge for each attribute"),
    ] {
        assert!(read(2, &[edge]).unwrap_err().to_string().contains(words));
    }
    let cycle = ["a0", "a1", "a2"].map(|attribute| edge(attribute, "1", 0));
    for depth in [0, 2, usize::MAX] {
        let verdict = table.verify(&read(depth, &cycle).unwrap(), &BoundsConfig::default(), &Control::default());
        assert!(verdict.unwrap().fault.is_some());
    }
    let other = Plain::parse("0:1 1:2").table();
    assert!(other.verify(&read(1, &[]).unwrap(), &BoundsConfig::default(), &Control::default()).is_err());
}
