//! Diagnosis tables against a simulator of one pattern at a time.

use std::collections::BTreeSet;

use reducta::Control;
use reducta::bounds::{BoundsConfig, Quantity};
use reducta::reducts::{self, ReductsConfig};
use reducta::trees::{self, TreeConfig};

use crate::{rows, table, witnesses};

/// Signal `k` is named `s{k}`; the inputs come first.
struct Net {
    inputs: usize,
    gates: Vec<(String, Vec<usize>)>,
    outputs: Vec<usize>,
}

/// A gate, one of its inputs by position, and a value.
type Fault = (usize, usize, bool);

impl Net {
    fn random(seed: u64, inputs: usize, gates: usize) -> Self {
        let mut rng = fastrand::Rng::with_seed(seed);
        let (inputs, count) = (rng.usize(1..=inputs), rng.usize(1..=gates));
        let gate = |index: usize| {
            let kinds = ["AND", "NAND", "OR", "NOR", "XOR", "XNOR", "NOT", "BUFF", "LUT", "VDD", "GND"];
            let (kind, width) = (kinds[rng.usize(..kinds.len())], if rng.u8(..4) == 0 { 3 } else { 2 });
            let (kind, width) = match kind {
                "NOT" | "BUFF" => (kind.to_owned(), 1),
                "VDD" | "GND" => (kind.to_owned(), 0),
                "LUT" => (format!("LUT {:#x}", rng.u32(..1 << (1 << width))), width),
                _ => (kind.to_owned(), width),
            };
            (kind, (0..width).map(|_| rng.usize(..inputs + index)).collect())
        };
        let gates = (0..count).map(gate).collect();
        let outputs = (0..rng.usize(..3)).map(|_| rng.usize(..inputs + count)).chain([inputs + count - 1]).collect();
        Self { inputs, gates, outputs }
    }

    /// The gates are written last first, so that the reader must sort them.
    fn problem(&self) -> String {
        let mut lines: Vec<_> = (0..self.inputs).map(|input| format!("INPUT(s{input})")).collect();
        lines.extend(self.outputs.iter().map(|output| format!("OUTPUT(s{output})")));
        for (index, (kind, feeds)) in self.gates.iter().enumerate().rev() {
            let feeds = feeds.iter().map(|feed| format!("s{feed}")).collect::<Vec<_>>().join(", ");
            let feeds = if feeds.is_empty() { feeds } else { format!("({feeds})") };
            lines.push(format!("s{} = {kind}{feeds}", self.inputs + index));
        }
        format!("circuit:{}", lines.join("\n"))
    }

    fn run(&self, pattern: &str, faults: &[Fault]) -> String {
        let mut values: Vec<bool> = pattern.chars().map(|digit| digit == '1').collect();
        for (gate, (kind, feeds)) in self.gates.iter().enumerate() {
            let stuck = |pin| faults.iter().find(|fault| (fault.0, fault.1) == (gate, pin)).map(|fault| fault.2);
            let given: Vec<_> = (0..feeds.len()).map(|pin| stuck(pin).unwrap_or(values[feeds[pin]])).collect();
            let ones = given.iter().filter(|&&one| one).count();
            values.push(match kind.as_str() {
                "AND" | "VDD" => ones == given.len(),
                "NAND" => ones < given.len(),
                "OR" | "BUFF" | "GND" => ones > 0,
                "NOR" | "NOT" => ones == 0,
                "XOR" => ones % 2 == 1,
                "XNOR" => ones % 2 == 0,
                table => {
                    let position: usize = given.iter().enumerate().map(|(pin, &one)| usize::from(one) << pin).sum();
                    u32::from_str_radix(&table[6..], 16).unwrap() >> position & 1 == 1
                }
            });
        }
        self.outputs.iter().map(|&output| if values[output] { '1' } else { '0' }).collect()
    }

    fn sites(&self) -> Vec<(usize, usize)> {
        self.gates
            .iter()
            .enumerate()
            .flat_map(|(gate, (_, feeds))| (0..feeds.len()).map(move |pin| (gate, pin)))
            .collect()
    }

    fn name(&self, &(gate, pin, value): &Fault) -> String {
        let feeds = &self.gates[gate].1;
        let position = if feeds[..pin].contains(&feeds[pin]) { format!("#{}", pin + 1) } else { String::new() };
        format!("s{}:s{}{position}/{}", self.inputs + gate, feeds[pin], u8::from(value))
    }

    fn singles(&self) -> Vec<Fault> {
        self.sites().into_iter().flat_map(|(gate, pin)| [(gate, pin, false), (gate, pin, true)]).collect()
    }

    /// Checks that the table has one row for each function of these tuples, named by a tuple of the fewest faults.
    fn check(&self, options: &[&str], tuples: &[Vec<Fault>]) -> usize {
        let table = table(&self.problem(), options);
        let patterns: Vec<_> = table.schema().names().map(|name| &name[2..name.len() - 1]).collect();
        let function = |faults: &[Fault]| patterns.iter().map(|pattern| self.run(pattern, faults)).collect::<Vec<_>>();
        let functions: Vec<_> = tuples.iter().map(|tuple| function(tuple)).collect();
        assert_eq!(table.rows(), functions.iter().collect::<BTreeSet<_>>().len(), "{}", self.problem());
        let parse = |text: &str| -> Vec<Fault> {
            self.singles().into_iter().filter(|fault| text.split(' ').any(|word| word == self.name(fault))).collect()
        };
        let rows = rows(&table);
        assert_eq!(rows.iter().map(|row| &row.0).collect::<BTreeSet<_>>().len(), rows.len());
        for ((cells, decisions), witness) in rows.iter().zip(witnesses(&self.problem(), options)) {
            assert_eq!(decisions[0], witness[0]);
            witness.iter().for_each(|tuple| assert_eq!(&function(&parse(tuple)), cells));
            let lengths = tuples.iter().zip(&functions).filter(|(_, own)| *own == cells).map(|(tuple, _)| tuple.len());
            assert_eq!(Some(parse(&decisions[0]).len()), lengths.min());
        }
        patterns.len()
    }
}

fn with_sound(faults: Vec<Fault>) -> Vec<Vec<Fault>> {
    std::iter::once(Vec::new()).chain(faults.into_iter().map(|fault| vec![fault])).collect()
}

#[test]
fn single_faults_give_the_functions_of_brute_force_on_all_patterns_or_some() {
    for seed in 0..60 {
        let net = Net::random(seed, 8, 9);
        let tuples = with_sound(net.singles());
        assert_eq!(net.check(&[], &tuples), 1 << net.inputs);
        assert_eq!(
            net.check(&["random-patterns=70", &format!("pattern-seed={seed}")], &tuples),
            70.min(1 << net.inputs)
        );
        let ones = "1".repeat(net.inputs);
        assert_eq!(net.check(&[&format!("patterns={ones},{ones}")], &tuples), 1);
    }
}

#[test]
fn all_tuples_and_listed_tuples_give_the_functions_of_brute_force() {
    for seed in 0..60 {
        let net = Net::random(seed, 3, 3);
        let mut tuples = vec![Vec::new()];
        for (gate, pin) in net.sites() {
            let faulty = |tuple: &Vec<Fault>| [false, true].map(|value| [&tuple[..], &[(gate, pin, value)]].concat());
            tuples.extend(tuples.iter().flat_map(faulty).collect::<Vec<_>>());
        }
        net.check(&["faults=all"], &tuples);
        fastrand::Rng::with_seed(seed).shuffle(&mut tuples[1..]);
        tuples.truncate(6);
        let spell = |tuple: &Vec<Fault>| tuple.iter().map(|fault| net.name(fault)).collect::<Vec<_>>().join(" ");
        net.check(&[&format!("faults=sound,{}", tuples[1..].iter().map(spell).collect::<Vec<_>>().join(","))], &tuples);
    }
}

#[test]
fn one_and_gate_has_five_rows_and_needs_three_queries() {
    let table = table("circuit:INPUT(a)\nINPUT(b)\nOUTPUT(g)\ng = AND(a, b)", &["faults=all"]);
    let bounds = table.bounds(&BoundsConfig::default(), &Control::default()).unwrap();
    let value = |quantity| bounds.get(quantity).unwrap().value().unwrap();
    assert_eq!((table.rows(), value(Quantity::Depth), value(Quantity::ReductLength)), (5, 3, 3));
}

#[test]
fn detection_keeps_the_rows_and_has_two_decisions() {
    for seed in 0..20 {
        let problem = Net::random(seed, 4, 6).problem();
        let (named, detected) = (rows(&table(&problem, &[])), rows(&table(&problem, &["detect=true"])));
        assert_eq!(named.len(), detected.len());
        for (named, detected) in named.iter().zip(&detected) {
            assert_eq!(named.0, detected.0);
            assert_eq!(detected.1, [if named.1 == ["sound"] { "sound" } else { "faulty" }]);
        }
    }
}

#[test]
fn a_seed_settles_the_patterns() {
    let net = Net { inputs: 90, gates: vec![("AND".to_owned(), vec![0, 89])], outputs: vec![90] };
    let names = |seed: &str| table(&net.problem(), &["random-patterns=3", seed]).schema().names().collect::<String>();
    assert_eq!(names("pattern-seed=1"), names("pattern-seed=1"));
    assert_ne!(names("pattern-seed=1"), names("pattern-seed=2"));
}

/// Each of the 16 inputs stuck at 1 shows on one pattern alone, and so does any stuck at 0.
#[test]
fn a_table_of_65536_columns_has_a_shortest_test_and_an_optimal_tree() {
    let net = Net { inputs: 16, gates: vec![("AND".to_owned(), (0..16).collect())], outputs: vec![16] };
    let (table, control) = (table(&net.problem(), &[]), Control::default());
    assert_eq!((table.schema().fields.len(), table.rows()), (65_536, 18));
    let config = ReductsConfig { method: reducts::Method::Shortest, ..ReductsConfig::default() };
    assert_eq!(table.reducts(&config, &control).unwrap().lengths().next().unwrap().0, 17);
    for method in [trees::Method::Greedy, trees::Method::Optimal] {
        let tree = table.tree(&TreeConfig { method, ..TreeConfig::default() }, &control).unwrap();
        assert_eq!((tree.measures().unwrap().depth, tree.nodes().len()), (17, 35));
    }
}
