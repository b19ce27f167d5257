//! Tables of words against trying every word, and classes of sources against their definitions.

use std::collections::BTreeSet;

use reducta::Control;
use reducta::problems::{Class, Source};

use crate::{facts, oracle, rows, table};

/// Where `a` and `b` lead from each node, and whether it accepts. Node 0 is the start.
struct Automaton(Vec<([Option<usize>; 2], bool)>);

impl Automaton {
    /// A chain of short cycles, with an edge back now and then. Every node reaches the last, which accepts.
    fn random(seed: u64) -> Self {
        let (mut rng, mut nodes) = (fastrand::Rng::with_seed(seed), Vec::new());
        for _ in 0..rng.usize(1..=3) {
            let (first, length) = (nodes.len(), rng.usize(0..=3));
            for place in 0..length.max(1) {
                let mut edges = [(length > 0).then(|| first + (place + 1) % length), None];
                edges.rotate_left(usize::from(rng.u8(..4) == 0));
                nodes.push((edges, rng.u8(..3) == 0));
            }
            let exit = first + rng.usize(..length.max(1));
            *nodes[exit].0.iter_mut().find(|edge| edge.is_none()).unwrap() = Some(nodes.len());
        }
        let count = nodes.len();
        nodes.push(([rng.bool().then_some(count), None], true));
        let node = rng.usize(..=count);
        if let Some(edge) = nodes[node].0.iter_mut().find(|edge| edge.is_none()).filter(|_| rng.bool()) {
            *edge = Some(rng.usize(..=count));
        }
        Self(nodes)
    }

    fn text(&self) -> String {
        let mut text = "start 0\n".to_owned();
        for (node, (edges, accepts)) in self.0.iter().enumerate() {
            text.extend(accepts.then(|| format!("accept {node}\n")));
            text.extend(
                edges.iter().zip(['a', 'b']).filter_map(|(to, letter)| Some(format!("{node} {letter} {}\n", (*to)?))),
            );
        }
        text
    }

    fn words(&self, length: usize) -> Vec<String> {
        let accepts = |word: &String| {
            word.bytes()
                .try_fold(0, |node, letter| self.0[node].0[usize::from(letter - b'a')])
                .is_some_and(|node| self.0[node].1)
        };
        let word = |bits: usize| (0..length).rev().map(|bit| ['a', 'b'][bits >> bit & 1]).collect();
        (0..1 << length).map(word).filter(accepts).collect()
    }

    /// The nodes at the end of the paths of exactly this length.
    fn after(&self, node: usize, length: usize) -> BTreeSet<usize> {
        (0..length).fold([node].into(), |nodes: BTreeSet<_>, _| {
            nodes.iter().flat_map(|&node| self.0[node].0).flatten().collect()
        })
    }

    fn class(&self) -> Class {
        const LONG: usize = 36;
        let nodes = 0..self.0.len();
        let reach: Vec<BTreeSet<_>> =
            nodes.clone().map(|node| nodes.clone().flat_map(|n| self.after(node, n)).collect()).collect();
        let round = |node: usize| -> Vec<(usize, usize)> {
            (0..2)
                .filter_map(|letter| Some((letter, self.0[node].0[letter]?)))
                .filter(|edge| reach[edge.1].contains(&node))
                .collect()
        };
        if nodes.clone().any(|node| round(node).len() > 1) {
            return Class::NotSimple;
        }
        let walk =
            |node: usize| std::iter::successors(round(node).pop(), |edge| round(edge.1).pop()).take(LONG).collect();
        let walks: Vec<Vec<(usize, usize)>> = nodes.clone().map(walk).collect();
        let word = |node: usize| walks[node].iter().map(|edge| edge.0).collect::<Vec<_>>();
        let shifts_from = |q: usize| {
            let own = word(q);
            let lengths = (1..own.len()).find(|&d| own[d..] == own[..LONG - d]).map(|d| (d..=LONG).step_by(d));
            let ends = lengths
                .into_iter()
                .flatten()
                .flat_map(|length| self.after(q, length).into_iter().map(move |end| (length, end)));
            ends.filter(|&(_, end)| word(end) == own && !reach[end].contains(&q)).collect::<Vec<_>>()
        };
        let shifts: Vec<_> = nodes.clone().map(shifts_from).collect();
        let (mut open, mut seen) = (vec![(0, 0, false)], BTreeSet::new());
        while let Some((p, q, shifted)) = open.pop() {
            if seen.insert((p, q, shifted)) {
                open.extend((0..2).filter_map(|letter| Some((self.0[p].0[letter]?, self.0[q].0[letter]?, shifted))));
                open.extend(
                    shifts[q]
                        .iter()
                        .filter(|_| word(p) == word(q))
                        .map(|&(length, end)| (walks[p][length - 1].1, end, true)),
                );
            }
        }
        match shifts.iter().all(Vec::is_empty) {
            true => Class::Independent,
            _ if seen.iter().any(|&(p, q, shifted)| shifted && self.0[p].1 && self.0[q].1) => Class::StronglyDependent,
            _ => Class::Dependent,
        }
    }
}

#[test]
fn a_source_has_the_class_that_the_definitions_give() {
    let (control, mut met) = (Control::default(), BTreeSet::new());
    for automaton in (0..500).map(Automaton::random) {
        let class = Source::load(&automaton.text(), &control).unwrap().classify(&control).unwrap().class;
        assert_eq!(class, automaton.class(), "{}", automaton.text());
        met.insert(class.name());
    }
    assert_eq!(met.len(), 4);
}

#[test]
fn the_table_and_its_figures_are_those_of_all_accepted_words() {
    for automaton in (0..40).map(Automaton::random) {
        let (problem, mut most) = (format!("source:{}", automaton.text()), (0, 0));
        let facts = facts(&problem, &["word-length=6"]);
        for length in 1..=6 {
            let (words, positions) = (automaton.words(length), (0..length).collect::<Vec<_>>());
            let lines: Vec<_> = words.iter().map(|word| word.bytes().collect()).zip(0..).collect();
            let (depth, rule) = (oracle::depth(&lines, &positions), oracle::rule_length(&lines, &positions));
            most = (most.0.max(depth), most.1.max(rule));
            let found = ["words", "h", "L", "H(n)", "L(n)"].map(|name| facts["lengths"][length - 1][name].clone());
            assert_eq!(found, [words.len(), depth, rule, most.0, most.1]);
            if !words.is_empty() {
                let rows = rows(&table(&problem, &[&format!("word-length={length}")]));
                assert_eq!(rows.iter().map(|row| row.0.concat()).collect::<Vec<_>>(), words);
                assert_eq!(rows.iter().map(|row| row.1.concat()).collect::<Vec<_>>(), words);
            }
        }
    }
}

#[test]
#[cfg(feature = "regex")]
fn the_four_examples_have_their_growth_and_their_values_at_length_seven() {
    let examples = [
        ("0*", "independent", Some(1), ["bounded", "bounded"], [0, 0]),
        ("0*1*", "independent", Some(2), ["logarithmic", "bounded"], [3, 2]),
        ("0*10*", "dependent", Some(2), ["linear", "bounded"], [6, 1]),
        ("0*|0*10*", "strongly-dependent", Some(2), ["linear", "linear"], [7, 7]),
        ("[01]*", "not-simple", None, ["linear", "linear"], [7, 7]),
    ];
    for (expression, class, cycles, growth, values) in examples {
        let facts = facts(&format!("words:{expression}"), &["word-length=7"]);
        assert_eq!((facts["class"].as_str().unwrap(), facts["cyclic_length"].as_u64()), (class, cycles));
        assert_eq!(["depth_growth", "rule_growth"].map(|name| facts[name].clone()), growth);
        assert_eq!(["h", "L"].map(|name| facts["lengths"][6][name].clone()), values);
    }
}

#[test]
#[cfg(feature = "regex")]
fn an_expression_matches_whole_words_of_letters_by_its_smallest_source() {
    let words = |expression: &str, length: &str| {
        rows(&table(&format!("words:{expression}"), &[length])).iter().map(|row| row.0.join(".")).collect::<Vec<_>>()
    };
    assert_eq!(words("a|ab|a+?c", "word-length=2"), ["a.b", "a.c"]);
    assert_eq!(words("^[αβ]*ж$", "word-length=2"), ["α.ж", "β.ж"]);
    assert_eq!(words(r"\d", "word-length=1").len(), 10);
    assert_eq!(facts("words:(00)*|0(00)*", &[])["nodes"], 1);
    assert_eq!(facts("words:[01]*1[01]{4}", &[])["nodes"], 32);
}
