//! A source as text: `start NODE`, `accept NODE...`, and a line `FROM LETTER TO` for each edge.

use std::collections::BTreeMap;

use super::{MAX_NODES, Node, Source, too_many_nodes};
use crate::control::Watch;
use crate::error::{Error, Result};
use crate::problems::text::{Scanner, for_lines, quoted};

const NODE: &str = "the name of a node";

pub(super) fn parse(text: &str, watch: &Watch) -> Result<Source> {
    let (mut start, mut accepting, mut edges) = (None, Vec::new(), Vec::new());
    for_lines(text, watch, |line: &mut Scanner| {
        let first = line.word("`start`, `accept` or an edge like `A 0 B`", "")?;
        if first.is("start") {
            if start.replace(line.word(NODE, ",")?).is_some() {
                return Err(first.error("comes twice, but a source has one start"));
            }
        } else if first.is("accept") {
            accepting.push(line.word(NODE, ",")?);
            while line.eat(",") || !line.is_done() {
                accepting.push(line.word(NODE, ",")?);
            }
        } else {
            edges.push((first, line.word("a letter", "")?, line.word(NODE, ",")?));
        }
        Ok(())
    })?;
    let start = start.ok_or_else(|| Error::Data("the source has no line like `start A`".to_owned()))?;
    let mut numbers = foldhash::HashMap::default();
    for name in [start].into_iter().chain(edges.iter().flat_map(|&(from, _, to)| [from, to])) {
        let next = numbers.len();
        if *numbers.entry(name.text).or_insert(next) >= MAX_NODES {
            return Err(too_many_nodes());
        }
    }
    let (mut nodes, mut targets) = (vec![Node::default(); numbers.len()], BTreeMap::new());
    for name in accepting {
        nodes[*numbers.get(name.text).ok_or_else(|| name.error("is neither the start nor on an edge"))?].accepts = true;
    }
    for (from, word, to) in edges {
        let letter: char = word.text.parse().map_err(|_| word.error("is not one letter"))?;
        let to = numbers[to.text];
        if targets.insert((numbers[from.text], letter), to).is_some_and(|other| other != to) {
            return Err(word
                .error(format_args!("leads from {} to two nodes, but a source is deterministic", quoted(from.text))));
        }
    }
    targets.into_iter().for_each(|((from, letter), to)| nodes[from].edges.push((letter, to)));
    Source::reduced(&nodes)
}
