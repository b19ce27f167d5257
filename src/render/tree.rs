//! Trees in every format. Each stored node is written once, however many paths reach it.

use std::io::{self, Write};

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::captions::{branch_text, hypothesis, summary, verdict};
use super::{Render, dot, json, layout};
use crate::frame::Frame;
use crate::table::Operand;
use crate::trees::{Branch, Edge, Node, Tree};

/// A subtree this far down starts again at the margin, so that the text does not grow with the square of the depth.
const MOST_INDENTS: usize = 32;

impl Render for Tree {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        if !self.nodes().is_empty() {
            Outline::new(self, out).write()?;
            writeln!(out)?;
        }
        writeln!(out, "{}", summary(self))
    }

    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        #[derive(serde::Serialize)]
        struct Document<'a> {
            #[serde(flatten)]
            info: Frame,
            #[serde(skip_serializing_if = "Vec::is_empty")]
            nodes: Vec<Json<'a, Node>>,
        }
        let nodes = self.nodes().iter().map(|node| Json(self, node)).collect();
        json::write(out, &Document { info: self.info(), nodes })
    }

    fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        self.node_frame().write_csv(out)
    }

    fn write_svg(&self, out: &mut dyn Write) -> io::Result<()> {
        layout::picture(self).map_err(io::Error::other)?.write_svg(out)
    }

    fn write_dot(&self, out: &mut dyn Write) -> io::Result<()> {
        dot::write(self, out)
    }
}

/// A tree as indented lines. A subtree that is shared, or too far down, is named by its node and written below.
struct Outline<'a> {
    tree: &'a Tree,
    out: &'a mut dyn Write,
    /// Whether each node starts a part of its own.
    apart: Vec<bool>,
}

impl<'a> Outline<'a> {
    fn new(tree: &'a Tree, out: &'a mut dyn Write) -> Self {
        let nodes = tree.nodes();
        let (mut seen, mut apart) = (vec![false; nodes.len()], vec![false; nodes.len()]);
        for branch in nodes.iter().flat_map(|node| &node.branches) {
            apart[branch.node] = std::mem::replace(&mut seen[branch.node], true) && !nodes[branch.node].is_leaf();
        }
        Self { tree, out, apart }
    }

    fn write(mut self) -> io::Result<()> {
        if self.tree.nodes()[0].is_leaf() {
            return self.leaf("always", &self.tree.nodes()[0]);
        }
        self.part(0)?;
        for node in 1..self.apart.len() {
            if self.apart[node] {
                writeln!(self.out, "\nnode {node}:")?;
                self.part(node)?;
            }
        }
        Ok(())
    }

    fn part(&mut self, top: usize) -> io::Result<()> {
        let (tree, nodes) = (self.tree, self.tree.nodes());
        self.hypothesis(&nodes[top], 0)?;
        let mut open = vec![nodes[top].branches.iter()];
        while let Some(branches) = open.last_mut() {
            let Some(branch) = branches.next() else {
                open.pop();
                continue;
            };
            let child = &nodes[branch.node];
            let line = "|   ".repeat(open.len() - 1) + &branch_text(tree, branch, true);
            if child.is_leaf() {
                self.leaf(&line, child)?;
            } else if self.apart[branch.node] || open.len() == MOST_INDENTS {
                self.apart[branch.node] = true;
                writeln!(self.out, "{line}: see node {}", branch.node)?;
            } else {
                writeln!(self.out, "{line}")?;
                self.hypothesis(child, open.len())?;
                open.push(child.branches.iter());
            }
        }
        Ok(())
    }

    fn hypothesis(&mut self, node: &Node, indents: usize) -> io::Result<()> {
        let values = hypothesis(self.tree, node);
        if values.is_empty() {
            return Ok(());
        }
        writeln!(self.out, "{}suppose {}", "|   ".repeat(indents), values.join(", "))
    }

    fn leaf(&mut self, line: &str, leaf: &Node) -> io::Result<()> {
        let right = if leaf.errors() > 0 { format!("{} of ", leaf.rows - leaf.errors()) } else { String::new() };
        writeln!(self.out, "{line} -> {} ({right}{})", verdict(self.tree, leaf), leaf.rows)
    }
}

/// A part of a tree, with labels in place of indices.
struct Json<'a, T>(&'a Tree, &'a T);

/// Pairs as an object.
struct Object<I>(I);

impl<K: Serialize, V: Serialize> Serialize for Object<Vec<(K, V)>> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

impl Serialize for Json<'_, Node> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let &Self(tree, node) = self;
        let schema = tree.schema();
        let mut map = serializer.serialize_map(None)?;
        if let Some(name) = tree.attribute_name(node) {
            map.serialize_entry("attribute", name)?;
        } else if !node.is_leaf() {
            map.serialize_entry("hypothesis", &Object(tree.hypothesis(node).collect::<Vec<_>>()))?;
        }
        if !node.is_leaf() {
            let branches: Vec<_> = node.branches.iter().map(|branch| Json(tree, branch)).collect();
            map.serialize_entry("branches", &branches)?;
        }
        map.serialize_entry(if node.is_leaf() { "decision" } else { "fallback" }, &node.verdict.label(schema))?;
        map.serialize_entry("rows", &node.rows)?;
        let counts = node.counts.iter().map(|&(value, n)| (schema.decisions.label(value).unwrap_or("?".into()), n));
        map.serialize_entry("counts", &Object(counts.collect::<Vec<_>>()))?;
        map.end()
    }
}

impl Serialize for Json<'_, Branch> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let &Self(tree, branch) = self;
        let edge = Edge::new(branch, tree.schema());
        let mut map = serializer.serialize_map(None)?;
        if let Some(attribute) = edge.attribute.filter(|_| tree.config().queries.asks_hypotheses()) {
            map.serialize_entry("attribute", attribute)?;
        }
        map.serialize_entry("op", edge.op)?;
        match edge.operand {
            Operand::Missing => map.serialize_entry("value", &())?,
            Operand::Label(label) => map.serialize_entry("value", &label)?,
            Operand::Number(number) => map.serialize_entry("value", &number)?,
        }
        if let Some(cut) = edge.above {
            map.serialize_entry("above", &cut)?;
        }
        if branch.takes_missing {
            map.serialize_entry("takes_missing", &true)?;
        }
        map.serialize_entry("node", &branch.node)?;
        map.end()
    }
}
