//! From a regular expression to its smallest source. `regex-automata` makes an automaton on bytes, whose paths through
//! the bytes of one letter become the edges.

use regex_automata::dfa::{Automaton, StartKind, dense};
use regex_automata::nfa::thompson;
use regex_automata::util::primitives::StateID;
use regex_automata::util::start;
use regex_automata::{Anchored, MatchKind};

use super::{MAX_NODES, Node, Source, too_many_nodes};
use crate::control::{Halt, Watch};
use crate::error::{Error, Result};
use crate::problems::text::Place;

/// The longest expression, and the most that each stage of its automaton may take, in bytes.
const MAX_BYTES: usize = 1 << 16;
const STAGE_BYTES: usize = 1 << 20;
/// The most letters that may follow one beginning of a word.
const MAX_LETTERS: usize = 256;

type Dfa = dense::DFA<Vec<u32>>;

pub(super) fn compile(expression: &str, watch: &Watch) -> Result<Source> {
    let dfa = automaton(expression)?;
    let first = dfa.start_state(&start::Config::new().anchored(Anchored::Yes)).map_err(unsupported)?;
    let (mut states, mut nodes) = (vec![first], Vec::new());
    let mut numbers: foldhash::HashMap<_, _> = [(first, 0)].into_iter().collect();
    while let Some(&state) = states.get(nodes.len()) {
        watch.check()?;
        let mut edges = Vec::new();
        for (letter, target) in letters(&dfa, state)? {
            let number = *numbers.entry(target).or_insert(states.len());
            states.extend((number == states.len()).then_some(target));
            edges.push((letter, number));
        }
        // The automaton notes a match one byte late, which may double its states.
        if states.len() > 2 * MAX_NODES + 2 {
            return Err(too_many_nodes());
        }
        nodes.push(Node { accepts: dfa.is_match_state(dfa.next_eoi_state(state)), edges });
    }
    let nodes = merged(&Source::reduced(&nodes)?.nodes, watch)?;
    if nodes.len() > MAX_NODES { Err(too_many_nodes()) } else { Ok(Source { nodes }) }
}

fn unsupported(error: impl std::fmt::Display) -> Error {
    Error::Data(format!("the expression has no automaton: {error}"))
}

fn automaton(expression: &str) -> Result<Dfa> {
    let too_large = || Error::TooLarge(format!("the expression's automaton takes over {STAGE_BYTES} bytes, the limit"));
    if expression.len() > MAX_BYTES {
        return Err(Error::TooLarge(format!("the expression has more than {MAX_BYTES} bytes, which is the limit")));
    }
    let mut parser = regex_syntax::ParserBuilder::new();
    let syntax = parser.unicode(!expression.is_ascii()).utf8(false).build().parse(expression).map_err(|error| {
        let place = |span: &regex_syntax::ast::Span| Place { line: span.start.line, column: span.start.column };
        match error {
            regex_syntax::Error::Parse(error) => place(error.span()).error(error.kind()),
            regex_syntax::Error::Translate(error) => place(error.span()).error(error.kind()),
            other => unsupported(other),
        }
    })?;
    let config = thompson::Config::new().utf8(false).which_captures(thompson::WhichCaptures::None);
    let nfa = thompson::Compiler::new().configure(config.nfa_size_limit(Some(STAGE_BYTES))).build_from_hir(&syntax);
    let nfa = nfa.map_err(|error| if error.size_limit().is_some() { too_large() } else { unsupported(error) })?;
    let config = dense::Config::new().match_kind(MatchKind::All).start_kind(StartKind::Anchored).accelerate(false);
    let config = config.dfa_size_limit(Some(4 * STAGE_BYTES)).determinize_size_limit(Some(STAGE_BYTES));
    let dfa = dense::Builder::new().configure(config).build_from_nfa(&nfa);
    dfa.map_err(|error| if error.is_size_limit_exceeded() { too_large() } else { unsupported(error) })
}

/// The letters that a word may go on with in a state, ascending, and the states after them.
fn letters(dfa: &Dfa, state: StateID) -> Result<Vec<(char, StateID)>> {
    // The state that only notes a match of the text before its byte goes nowhere.
    let goes_on = |state: StateID| {
        let mut classes = dfa.byte_classes().representatives(..=u8::MAX).filter_map(|unit| unit.as_u8());
        dfa.is_match_state(dfa.next_eoi_state(state))
            || classes.any(|byte| !dfa.is_dead_state(dfa.next_state(state, byte)))
    };
    let (mut letters, mut open, mut alive) = (Vec::new(), vec![(Vec::new(), state)], foldhash::HashMap::default());
    while let Some((begun, state)) = open.pop() {
        for byte in 0..=u8::MAX {
            let next = dfa.next_state(state, byte);
            if dfa.is_dead_state(next) || !*alive.entry(next).or_insert_with(|| goes_on(next)) {
                continue;
            }
            let bytes = [&begun[..], &[byte]].concat();
            match std::str::from_utf8(&bytes) {
                Ok(text) if letters.len() < MAX_LETTERS => letters.extend(text.chars().map(|letter| (letter, next))),
                Err(error) if error.error_len().is_none() => open.push((bytes, next)),
                _ => {
                    return Err(Error::Data(format!(
                        "the expression allows more than {MAX_LETTERS} letters in one place; in place of `.` or \
                         `[^0]`, list the alphabet, as in `[01]`"
                    )));
                }
            }
        }
    }
    letters.sort_unstable();
    Ok(letters)
}

/// Merges the nodes that accept the same words, by Moore's refinement. The first stays first.
fn merged(nodes: &[Node], watch: &Watch) -> Halt<Vec<Node>> {
    let (mut classes, mut count, mut meter) = (vec![0; nodes.len()], 1, watch.meter());
    loop {
        let mut numbers = foldhash::HashMap::default();
        let mut refined = Vec::new();
        for node in nodes {
            meter.spend(100 + 5 * node.edges.len())?;
            let (Node { accepts, edges }, next) = (node.renumbered(|to| Some(classes[to])), numbers.len());
            refined.push(*numbers.entry((accepts, edges)).or_insert(next));
        }
        if numbers.len() == count {
            let mut merged = vec![Node::default(); count];
            numbers.into_iter().for_each(|((accepts, edges), class)| merged[class] = Node { accepts, edges });
            return Ok(merged);
        }
        (classes, count) = (refined, numbers.len());
    }
}
