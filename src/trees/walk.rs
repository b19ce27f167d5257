//! Going down a tree one answer at a time, as a questionnaire does.

use super::{Node, Query, Tree};
use crate::control::Watch;
use crate::error::{Error, Result};
use crate::table::{Attribute, Column, Columns, Matched, Row, Verdict};

/// A place in a tree. An answer that has no branch is an error, and leaves the walk where it was; the
/// [`verdict`](Node::verdict) of that node is the best guess.
#[derive(Clone, Copy, Debug)]
pub struct Walk<'a> {
    pub(super) tree: &'a Tree,
    index: usize,
}

impl Tree {
    /// Starts a walk at the root.
    pub fn walk(&self) -> Result<Walk<'_>> {
        self.walk_from(0)
    }

    /// Starts a walk at the node of this index.
    pub fn walk_from(&self, index: usize) -> Result<Walk<'_>> {
        let count = self.require_nodes()?.len();
        if index >= count {
            return Err(Error::Argument(format!("there is no node {index}: the tree has {count}, counted from 0")));
        }
        Ok(Walk { tree: self, index })
    }
}

impl<'a> Walk<'a> {
    /// The index of the current node.
    pub fn index(&self) -> usize {
        self.index
    }

    /// The current node.
    pub fn node(&self) -> &'a Node {
        &self.tree.nodes[self.index]
    }

    /// What is asked here; `None` at a leaf.
    pub fn query(&self) -> Option<&'a Query> {
        self.node().query.as_ref()
    }

    /// The decision, once a leaf is reached.
    pub fn decision(&self) -> Option<&'a Verdict> {
        self.node().is_leaf().then(|| &self.node().verdict)
    }

    /// Gives the value of the attribute that is asked: a label, a number as text, or `None` if it is missing.
    pub fn answer(&mut self, value: Option<&str>) -> Result<()> {
        match self.query() {
            Some(&Query::Attribute(attribute)) => self.tell(attribute, value),
            _ => Err(self.mismatch()),
        }
    }

    /// Confirms the hypothesis that is asked.
    pub fn confirm(&mut self) -> Result<()> {
        let Some(Query::Hypothesis(_)) = self.query() else { return Err(self.mismatch()) };
        self.go(self.node().confirmation(), || "equals the hypothesis".to_owned())
    }

    /// Refutes the hypothesis that is asked with the true value of one attribute.
    pub fn counterexample(&mut self, attribute: &str, value: Option<&str>) -> Result<()> {
        let Some(Query::Hypothesis(_)) = self.query() else { return Err(self.mismatch()) };
        self.tell(self.tree.schema.attribute(attribute)?, value)
    }

    fn tell(&mut self, attribute: Attribute, value: Option<&str>) -> Result<()> {
        let schema = &self.tree.schema;
        let name = &schema[attribute].name;
        let cell = Matched::new(
            schema,
            attribute,
            &Columns::new([Column::from_labels(name, [value])?])?,
            &Watch::unlimited(),
        )?
        .cell(Row(0));
        if let Some(Query::Hypothesis(values)) = self.query()
            && cell.value == Some(values[attribute.index()])
        {
            return Err(Error::Argument(format!(
                "the hypothesis gives `{name}` that value, so it is no counterexample"
            )));
        }
        let what = || value.map_or(format!("lacks `{name}`"), |value| format!("has `{name}` = `{value}`"));
        self.go(self.node().answer(schema, attribute, cell), what)
    }

    fn go(&mut self, child: Option<usize>, what: impl Fn() -> String) -> Result<()> {
        let fault = || format!("node {} has no branch for that answer: no row that reaches it {}", self.index, what());
        self.index = child.ok_or_else(|| Error::Data(fault()))?;
        Ok(())
    }

    fn mismatch(&self) -> Error {
        let wanted = match self.query() {
            None => "is a leaf, which asks nothing".to_owned(),
            Some(&Query::Attribute(attribute)) => {
                format!("asks for the value of `{}`", self.tree.schema[attribute].name)
            }
            Some(Query::Hypothesis(_)) => "asks a hypothesis; confirm it, or give a counterexample".to_owned(),
        };
        Error::Argument(format!("node {} {wanted}", self.index))
    }
}
