//! The words for the parts of a tree, which its text and its pictures share. Users' text in them is already [`plain`].

use std::cmp::Reverse;

use super::picture::Colour;
use super::plain;
use crate::table::label::spell;
use crate::table::{Operand, Value, Verdict};
use crate::trees::{Branch, Edge, Node, Tree};

/// Okabe and Ito's colours, which stay apart for the colour-blind, and four more.
const CLASS_COLOURS: [u32; 11] =
    [0x0072b2, 0xe69f00, 0x009e73, 0xcc79a7, 0x56b4e9, 0xd55e00, 0xf0e442, 0x332288, 0x882255, 0x999933, 0x777777];

/// A list goes on in a new line once it has this many characters.
const LINE_LENGTH: usize = 60;

/// One line on what the tree costs, and what is proven of that.
pub(super) fn summary(tree: &Tree) -> String {
    let config = tree.config();
    let mut line = format!("{} tree: {} {}", config.method.name(), config.cost.name(), tree.cost());
    match (tree.ending().stop, tree.lower_bound()) {
        (Some(stop), Some(bound)) => {
            line = format!("partial: the search was stopped by the {stop}; the least is at least {bound}");
            line += &format!("\nbest tree so far: {} {}", config.cost.name(), tree.cost());
        }
        (Some(stop), None) => line = format!("partial: stopped by the {stop}, so some leaves are unfinished\n{line}"),
        (None, Some(bound)) if bound == tree.cost() => line += ", proven least",
        (None, _) => {}
    }
    if let Some(size) = tree.measures() {
        let others = [("depth", size.depth.into()), ("nodes", size.nodes), ("leaves", size.leaves)];
        let others = others.iter().filter(|(name, _)| *name != config.cost.name());
        line += &format!(" ({})", others.map(|(name, n)| format!("{name} {n}")).collect::<Vec<_>>().join(", "));
    }
    line
}

/// A branch as it is read out, such as `2.45 < length <= 4.75`, or without the name `> 2.45, <= 4.75`.
pub(super) fn branch_text(tree: &Tree, branch: &Branch, named: bool) -> String {
    let Edge { attribute, op, operand, above } = Edge::new(branch, tree.schema());
    let Some(attribute) = attribute else { return op.to_owned() };
    let operand = match operand {
        Operand::Missing => "?".to_owned(),
        Operand::Label(label) => label.into_owned(),
        Operand::Number(number) => spell(number),
    };
    let start = match (above.map(spell), named) {
        (Some(cut), true) => format!("{cut} < {attribute} "),
        (Some(cut), false) => format!("> {cut}, "),
        (None, true) => format!("{attribute} "),
        (None, false) => String::new(),
    };
    plain(&format!("{start}{op} {operand}{}", if branch.takes_missing { " or ?" } else { "" })).into_owned()
}

/// A branch of a node that shows its own question.
pub(super) fn answer(tree: &Tree, node: &Node, branch: &Branch) -> String {
    branch_text(tree, branch, tree.attribute_name(node).is_none())
}

pub(super) fn verdict(tree: &Tree, node: &Node) -> String {
    plain(&node.verdict.label(tree.schema()).unwrap_or("?".into())).into_owned()
}

/// Each `attribute = value` of the node's hypothesis, if it has one.
pub(super) fn hypothesis(tree: &Tree, node: &Node) -> Vec<String> {
    let values = tree.hypothesis(node).map(|(name, label)| format!("{name} = {}", label.unwrap_or("?".into())));
    values.map(|value| plain(&value).into_owned()).collect()
}

/// The lines that say what a working node asks.
pub(super) fn question(tree: &Tree, node: &Node) -> Vec<String> {
    match tree.attribute_name(node) {
        Some(name) => vec![plain(name).into_owned()],
        None => [vec!["suppose".to_owned()], wrap(hypothesis(tree, node))].concat(),
    }
}

/// The node's class counts, largest first.
pub(super) fn ranked_counts(node: &Node) -> Vec<(Value, u32)> {
    let mut counts = node.counts.to_vec();
    counts.sort_by_key(|&(_, count)| Reverse(count));
    counts
}

/// The lines that give a leaf's class counts, or just its rows if they all have its answer.
pub(super) fn tally(tree: &Tree, leaf: &Node) -> Vec<String> {
    if leaf.counts.iter().all(|&(class, _)| leaf.verdict == Verdict::Is(class)) {
        return vec![format!("{} row{}", leaf.rows, if leaf.rows == 1 { "" } else { "s" })];
    }
    let label = |class| tree.schema().decisions.label(class).unwrap_or("?".into());
    wrap(ranked_counts(leaf).into_iter().map(|(class, count)| format!("{}: {count}", plain(&label(class)))))
}

pub(super) fn class_colour(class: Value) -> Colour {
    Colour(CLASS_COLOURS[class.index() % CLASS_COLOURS.len()])
}

fn wrap(items: impl IntoIterator<Item = String>) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for item in items {
        match lines.last_mut() {
            Some(line) if line.chars().count() + item.chars().count() < LINE_LENGTH => *line += &format!(", {item}"),
            _ => lines.push(item),
        }
    }
    lines
}
