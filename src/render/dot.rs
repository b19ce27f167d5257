//! Trees in the DOT language of Graphviz, which lays them out itself.

use std::io::{self, Write};

use super::captions::{answer, class_colour, question, ranked_counts, summary, tally, verdict};
use super::picture::xml_text;
use crate::trees::Tree;

/// Graphviz reads a quoted string of at most 16,384 bytes, so a long one is written in pieces of this many characters.
const PIECE: usize = 2000;

pub(super) fn write(tree: &Tree, out: &mut dyn Write) -> io::Result<()> {
    let font = r#"fontname="Helvetica", fontsize=11"#;
    let caption: Vec<_> = summary(tree).lines().map(str::to_owned).collect();
    writeln!(
        out,
        "digraph tree {{\n  graph [rankdir=LR, ordering=out, nodesep=0.1, {font}, label={}];",
        label(&caption)
    )?;
    writeln!(out, r##"  node [shape=box, style=filled, fillcolor="#e4ebf2", color="#9aa4ae", height=0.3, {font}];"##)?;
    writeln!(out, r##"  edge [color="#9aa4ae", {font}];"##)?;
    for (index, node) in tree.nodes().iter().enumerate() {
        if node.is_leaf() {
            let text = label(&[vec![verdict(tree, node)], tally(tree, node)].concat());
            let fill = ranked_counts(node).first().map(|&(class, _)| format!("{}55", class_colour(class)));
            let fill = fill.as_deref().unwrap_or("white");
            writeln!(out, r#"  {index} [label={text}, style="rounded,filled", fillcolor="{fill}"];"#)?;
        } else {
            writeln!(out, "  {index} [label={}];", label(&question(tree, node)))?;
        }
        for branch in &node.branches {
            writeln!(out, "  {index} -> {} [label={}];", branch.node, label(&[answer(tree, node, branch)]))?;
        }
    }
    writeln!(out, "}}")
}

/// Lines as one quoted string. Graphviz reads both backslash escapes, such as `\N`, and XML's entities in it.
fn label(lines: &[String]) -> String {
    let characters: Vec<char> = lines.join("\n").chars().collect();
    let escape = |piece: &[char]| {
        xml_text(&String::from_iter(piece)).replace('\\', r"\\").replace('"', r#"\""#).replace('\n', r"\n")
    };
    format!("\"{}\"", characters.chunks(PIECE).map(escape).collect::<Vec<_>>().join("\" + \""))
}
