//! Sorting and monotone functions.

use std::assert_matches;

use reducta::choice::Choice;
use reducta::problems::Problem;
use reducta::table::{Row, Table};
use reducta::trees::{Cost, Queries, Query, Tree, TreeConfig};
use reducta::{Control, Error};

use crate::check;
use crate::common::{Plain, controls};
use crate::oracle::{costs_of, optimal};

fn table(problem: &str) -> Table {
    problem.parse::<Problem>().unwrap().table(&Control::default()).unwrap()
}

fn decision(table: &Table, row: Row) -> String {
    table.schema().decisions.label(table.decisions_of(row)[0]).unwrap().into_owned()
}

/// The rows, with their numbers as decisions.
fn plain(table: &Table) -> Plain {
    let cells = |row| table.schema().attributes().map(|a| table.value(row, a).0.into()).collect();
    let decisions = (0..table.rows() as i64).map(|row| vec![row]).collect();
    Plain { width: table.schema().fields.len(), rows: Row::all(table.rows()).map(cells).collect(), decisions }
}

fn least(problem: &Problem, cost: Cost) -> Vec<u64> {
    let value = |&queries| {
        let config = TreeConfig { value_only: true, ..optimal(cost, queries) };
        problem.tree(&config, &Control::default()).unwrap().cost().try_into().unwrap()
    };
    Queries::ALL.iter().map(value).collect()
}

#[test]
fn a_row_of_sorting_compares_as_its_decision_says() {
    let table = table("sorting:4");
    assert_eq!((table.rows(), table.schema().decisions.size(), table.schema().fields.len()), (24, 24, 6));
    for row in Row::all(24) {
        for (attribute, name) in table.schema().attributes().zip(table.schema().names()) {
            let places: Vec<_> = name.split('<').map(|element| decision(&table, row).find(element).unwrap()).collect();
            assert_eq!(table.value(row, attribute).0 == 1, places[0] < places[1]);
        }
    }
}

#[test]
fn a_row_of_monotone_holds_the_values_of_its_formula() {
    for (variables, functions) in [(1, 3), (2, 6), (3, 20), (4, 168)] {
        let table = table(&format!("monotone:{variables}"));
        assert_eq!((table.rows(), table.schema().decisions.size()), (functions, functions));
        for row in Row::all(functions) {
            for (attribute, name) in table.schema().attributes().zip(table.schema().names()) {
                let holds = |c: u8| c == b'1' || c != b'0' && name.as_bytes()[2 + usize::from(c - b'a')] == b'1';
                let value = decision(&table, row).split('+').any(|term| term.bytes().all(holds));
                assert_eq!(table.value(row, attribute).0 == 1, value);
            }
        }
    }
}

/// Checks a tree for sorting on the rows of the table, which it was built without.
fn sorts(tree: &Tree, plain: &Plain) {
    let visits = check::visits(tree, plain);
    for (index, _, rows) in &visits {
        let node = &tree.nodes()[*index];
        assert!(node.rows == rows.len() && node.is_leaf() == (rows.len() == 1));
        assert!(node.verdict.admits(reducta::table::Value::new(rows[0])));
        let proper = tree.config().queries.is_proper() && matches!(node.query, Some(Query::Hypothesis(_)));
        assert!(!proper || node.branches[0].condition.is_none());
    }
    let (size, cost) = (tree.measures().unwrap(), tree.config().cost);
    let length: usize = visits.iter().filter(|visit| visit.2.len() > 1).map(|visit| visit.2.len()).sum();
    let costs = [size.depth.into(), size.nodes, size.leaves, size.working_nodes, length.into()];
    assert_eq!(*tree.cost(), costs[cost as usize]);
}

#[test]
fn partial_orders_give_the_costs_and_valid_trees_of_the_sorting_table() {
    for elements in 2..=5 {
        let table = Problem::Sorting(elements).table(&Control::default()).unwrap();
        for &queries in Queries::ALL {
            for &cost in costs_of(queries) {
                let config = optimal(cost, queries);
                let [tree, other] =
                    controls().map(|control| Problem::Sorting(elements).tree(&config, &control).unwrap());
                assert!(tree == other && tree.schema() == table.schema());
                assert_eq!(tree.cost(), table.tree(&config, &Control::default()).unwrap().cost());
                sorts(&tree, &plain(&table));
            }
        }
    }
}

#[test]
fn sorting_and_monotone_functions_have_their_known_optima() {
    assert_eq!(least(&Problem::Sorting(6), Cost::Depth), [10, 9, 9, 9, 9]);
    assert_eq!(least(&Problem::Sorting(7), Cost::Nodes), [10079, 1_544_785_012, 8399, 1_548_717_284, 8399]);
    assert_eq!(least(&Problem::Monotone(3), Cost::Depth), [6, 3, 3, 3, 3]);
    assert_eq!(least(&Problem::Monotone(3), Cost::Nodes), [39, 76, 33, 76, 33]);
}

#[test]
fn equal_subtrees_are_stored_once() {
    let tree = Problem::Sorting(6).tree(&optimal(Cost::Nodes, Queries::Proper), &Control::default()).unwrap();
    assert!(tree.measures().unwrap().nodes == 2_886_752u32.into() && tree.nodes().len() < 130_023);
}

#[test]
fn a_size_past_what_can_be_built_is_refused_with_the_estimate() {
    let refusal =
        |text: &str| text.parse::<Problem>().and_then(|problem| problem.table(&Control::default())).unwrap_err();
    let estimates = [("sorting:12", "479001600 rows"), ("monotone:7", "2.4e12 rows"), ("sorting:99999999999", "1e308")];
    for (text, estimate) in estimates {
        assert_matches!(refusal(text), Error::TooLarge(message) if message.contains(estimate));
    }
    assert!(refusal("sortng:3").to_string().contains("did you mean `sorting`"));
    for text in ["sorting", "sorting:1", "sorting:-2", "monotone:0", "monotone:x"] {
        assert_matches!(refusal(text), Error::Argument(_), "{text}");
    }
    for elements in [12, 13] {
        let outcome = Problem::Sorting(elements).tree(&optimal(Cost::Depth, Queries::Both), &Control::default());
        assert_matches!(outcome, Err(Error::TooLarge(_)));
    }
}
