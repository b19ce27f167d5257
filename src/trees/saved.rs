//! Trees as bytes. Whatever loads is a tree that every method of [`Tree`] is safe on.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::{Node, Outcome, Query, Tree, TreeConfig};
use crate::control::Ending;
use crate::error::Result;
use crate::table::saved::{self, check_condition, check_verdict, damaged};
use crate::table::{Condition, Schema, Test};

const KIND: &str = "tree";
/// No cost is longer, and reading a number takes time that grows with the square of its length.
const MOST_DIGITS: usize = 10_000;

/// A tree without its schema. Costs are text, since they may pass 2^64.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SavedTree<'a> {
    config: Cow<'a, TreeConfig>,
    cost: String,
    lower_bound: Option<String>,
    ending: Ending,
    nodes: Cow<'a, [Node]>,
}

impl SavedTree<'_> {
    /// Checks the tree against a schema.
    pub fn load(self, schema: std::sync::Arc<Schema>) -> Result<Tree> {
        let number = |text: String| {
            let number = Some(text).filter(|text| text.len() <= MOST_DIGITS).and_then(|text| text.parse().ok());
            number.ok_or_else(|| damaged("a cost is not a whole number"))
        };
        let lower_bound = self.lower_bound.map(number).transpose()?;
        let outcome = Outcome { cost: number(self.cost)?, lower_bound, ending: self.ending };
        let mut reached = vec![false; self.nodes.len()];
        for (index, node) in self.nodes.iter().enumerate() {
            if index > 0 && !reached[index] {
                return Err(damaged(format_args!("no branch leads to node {index}")));
            }
            for branch in &node.branches {
                let later = reached.get_mut(branch.node).filter(|_| branch.node > index);
                *later.ok_or_else(|| damaged(format_args!("a branch of node {index} leads to no later node")))? = true;
                branch.condition.map_or(Ok(()), |condition| check_condition(&schema, condition))?;
            }
            check_verdict(&schema, &node.verdict)?;
            if !is_sound(node, &schema) {
                return Err(damaged(format_args!("the query, the branches and the counts of node {index} disagree")));
            }
        }
        Ok(Tree { schema, config: self.config.into_owned(), outcome, nodes: self.nodes.into_owned() })
    }
}

/// Whether a node has a form that some method makes.
fn is_sound(node: &Node, schema: &Schema) -> bool {
    let Node { counts, branches, .. } = node;
    let counted = counts.is_sorted_by(|a, b| a.0 < b.0)
        && counts.iter().all(|&(decision, count)| {
            decision.index() < schema.decisions.size() && (1..=node.rows).contains(&(count as usize))
        });
    let each_value = || {
        let is_value = |condition: Condition| matches!(condition.test, Test::Is(_));
        !branches.is_empty()
            && branches.is_sorted_by(|a, b| a.rank() < b.rank())
            && branches.iter().all(|branch| !branch.takes_missing && branch.condition.is_none_or(is_value))
    };
    let asked = match &node.query {
        None => branches.is_empty(),
        Some(Query::Hypothesis(values)) => {
            let exist = values.iter().zip(&schema.fields).all(|(value, field)| value.index() < field.domain.size());
            values.len() == schema.fields.len() && exist && each_value()
        }
        Some(Query::Attribute(attribute)) => {
            let own = |condition: Option<Condition>| condition.filter(|c| c.attribute == *attribute).map(|c| c.test);
            let tests: Option<Vec<_>> = branches.iter().map(|branch| own(branch.condition)).collect();
            let taking_missing = branches.iter().filter(|branch| branch.takes_missing).count();
            tests.is_some_and(|tests| match tests[..] {
                [Test::Is(one), Test::IsNot(same)] => one == same && taking_missing == 0,
                [Test::AtMost(threshold), Test::Above(same)] => threshold == same && taking_missing < 2,
                _ => each_value(),
            })
        }
    };
    counted && asked
}

impl Tree {
    /// The tree without its schema, and the conditions that the saved schema must be able to express.
    pub(crate) fn saved(&self) -> (SavedTree<'_>, impl Iterator<Item = Condition>) {
        let conditions = self.nodes.iter().flat_map(|node| {
            let named = if let Some(Query::Hypothesis(values)) = &node.query { &values[..] } else { &[] };
            let named = self.schema.attributes().zip(named);
            let named = named.map(|(attribute, &value)| Condition { attribute, test: Test::Is(value) });
            node.branches.iter().filter_map(|branch| branch.condition).chain(named)
        });
        let body = SavedTree {
            config: Cow::Borrowed(&self.config),
            cost: self.cost().to_string(),
            lower_bound: self.lower_bound().map(ToString::to_string),
            ending: self.ending().clone(),
            nodes: Cow::Borrowed(&self.nodes),
        };
        (body, conditions)
    }

    /// The tree as versioned JSON, which [`from_bytes`](Self::from_bytes) reads back.
    pub fn to_bytes(&self) -> Vec<u8> {
        let (body, conditions) = self.saved();
        saved::to_bytes(KIND, &self.schema, conditions, &body)
    }

    /// Reads a saved tree. Damaged bytes are an error.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let (schema, body): (_, SavedTree) = saved::from_bytes(KIND, bytes)?;
        body.load(schema)
    }
}
