//! Where the parts of a tree lie in its picture.
//!
//! The root is at the left, and leaves are stacked down the page. Each subtree has a band of the page to itself, so
//! nothing overlaps, and one walk places everything. A shared subtree is drawn once, and later named by its node.

use super::captions::{answer, class_colour, question, ranked_counts, summary, tally, verdict};
use super::picture::{Colour, Picture, text_width};
use crate::error::{Error, Result};
use crate::frame::Frame;
use crate::trees::{Node, Tree};

/// The most branches, class counts and values of hypotheses in a picture.
const MOST_PARTS: usize = 500_000;

const LINE: f64 = 15.0;
/// The room around a text, and between the bands of two subtrees.
const GAP: f64 = 6.0;
const BAR: [f64; 2] = [30.0, 10.0];

const INK: Colour = Colour(0x1f2328);
const FAINT: Colour = Colour(0x59636e);
const BRANCH: Colour = Colour(0x9aa4ae);
const QUESTION: Colour = Colour(0xe4ebf2);

impl Tree {
    /// The picture that [`Format::Svg`](super::Format::Svg) draws, for a program that draws it itself.
    ///
    /// It is a record of `width`, `height`, `font_size` and `shapes`, a table of `shape`, `x0`, `y0`, `x1`, `y1`,
    /// `colour` and `text`. A shape is a `line`, a filled `box`, or a `text` or `bold` text that has the room from `x0`
    /// to `x1` and its middle at `y0`. `y` grows downwards.
    pub fn layout(&self) -> Result<Frame> {
        Ok(picture(self)?.frame())
    }
}

pub(super) fn picture(tree: &Tree) -> Result<Picture> {
    let nodes = tree.nodes();
    let (mut parents, mut parts) = (vec![0u32; nodes.len()], 0);
    for node in nodes {
        parts += tree.hypothesis(node).count();
        for branch in &node.branches {
            let child = &nodes[branch.node];
            parents[branch.node] += 1;
            parts += 1 + if child.is_leaf() { child.counts.len() } else { 0 };
        }
        if parts > MOST_PARTS {
            return Err(Error::TooLarge(format!(
                "the tree is too large to draw, with over {MOST_PARTS} parts: set `max-depth`, or ask for `dot`"
            )));
        }
    }
    let mut page = Page { tree, picture: Picture::default(), bottom: GAP, drawn: vec![false; nodes.len()], parents };
    if !nodes.is_empty() {
        page.draw();
    }
    for line in summary(tree).lines() {
        page.bottom += LINE;
        page.picture.text(0.0, page.bottom, line.to_owned(), false, FAINT);
    }
    Ok(page.picture)
}

struct Page<'a> {
    tree: &'a Tree,
    picture: Picture,
    /// Where the next band starts.
    bottom: f64,
    parents: Vec<u32>,
    drawn: Vec<bool>,
}

/// A working node whose children are being drawn.
struct Open<'a> {
    node: &'a Node,
    lines: Vec<String>,
    top: f64,
    /// Where its box starts and ends, and where its children start.
    left: f64,
    right: f64,
    children: f64,
    /// The height at which each branch so far meets its child.
    ends: Vec<f64>,
}

impl<'a> Page<'a> {
    fn draw(&mut self) {
        let mut open = Vec::new();
        self.enter(0, 0.0, &mut open);
        while let Some(last) = open.last() {
            match last.node.branches.get(last.ends.len()) {
                Some(branch) => self.enter(branch.node, last.children, &mut open),
                None => {
                    let middle = open.pop().map(|node| self.close(node));
                    open.last_mut().into_iter().for_each(|parent| parent.ends.extend(middle));
                }
            }
        }
    }

    /// Opens a working node, or draws a node that has nothing below it.
    fn enter(&mut self, index: usize, left: f64, open: &mut Vec<Open<'a>>) {
        let (tree, node) = (self.tree, &self.tree.nodes()[index]);
        if node.is_leaf() || std::mem::replace(&mut self.drawn[index], true) {
            let middle = self.bottom + LINE / 2.0;
            if node.is_leaf() {
                self.leaf(node, left, middle);
            } else {
                self.picture.text(left + GAP, middle, format!("see node {index}"), false, FAINT);
                self.bottom += LINE + GAP;
            }
            return open.last_mut().into_iter().for_each(|parent| parent.ends.push(middle));
        }
        let mut lines = question(tree, node);
        lines.extend((self.parents[index] > 1).then(|| format!("node {index}")));
        let width = lines.iter().enumerate().map(|(at, line)| text_width(line, at == 0)).fold(0.0, f64::max);
        let answers = node.branches.iter().map(|branch| text_width(&answer(tree, node, branch), false));
        let right = left + width + 2.0 * GAP;
        let children = right + answers.fold(0.0, f64::max) + 3.0 * GAP;
        open.push(Open { node, lines, top: self.bottom, left, right, children, ends: Vec::new() });
    }

    fn leaf(&mut self, leaf: &Node, left: f64, middle: f64) {
        let (counts, mut x) = (ranked_counts(leaf), left);
        let total: f64 = counts.iter().map(|&(_, count)| f64::from(count)).sum();
        for (class, count) in counts {
            let end = x + BAR[0] * f64::from(count) / total.max(1.0);
            self.picture.fill([x, middle - BAR[1] / 2.0, end, middle + BAR[1] / 2.0], class_colour(class));
            x = end;
        }
        let end = self.picture.text(x + GAP, middle, verdict(self.tree, leaf), true, INK);
        for line in tally(self.tree, leaf) {
            self.picture.text(end + GAP, self.bottom + LINE / 2.0, line, false, FAINT);
            self.bottom += LINE;
        }
        self.bottom += GAP;
    }

    /// Draws a node's box and branches, and returns the height of its middle.
    fn close(&mut self, Open { node, lines, top, left, right, children, ends }: Open) -> f64 {
        let half = (lines.len() as f64 * LINE + GAP / 2.0) / 2.0;
        let (first, last) = (*ends.first().unwrap_or(&top), *ends.last().unwrap_or(&top));
        let (middle, trunk) = (((first + last) / 2.0).max(top + half), right + GAP);
        self.bottom = self.bottom.max(middle + half + GAP);
        self.picture.fill([left, middle - half, right, middle + half], QUESTION);
        let start = middle - (lines.len() - 1) as f64 * LINE / 2.0;
        for (at, line) in lines.into_iter().enumerate() {
            self.picture.text(left + GAP, start + at as f64 * LINE, line, at == 0, INK);
        }
        self.picture.line([right, middle, trunk, middle], BRANCH);
        self.picture.line([trunk, first.min(middle), trunk, last.max(middle)], BRANCH);
        for (branch, y) in node.branches.iter().zip(ends) {
            self.picture.line([trunk, y, children, y], BRANCH);
            self.picture.text(trunk + GAP, y - LINE / 2.0, answer(self.tree, node, branch), false, INK);
        }
        middle
    }
}
