//! The probabilities and the reasons that a tree gives.

use super::Answers;
use super::answers::Form;
use crate::control::{Halt, Watch, try_filled};
use crate::error::Result;
use crate::frame::Series;
use crate::table::Columns;
use crate::trees::{Branch, Tree};

/// The parent of each node but the root, and the branch from it.
pub(super) fn parents(tree: &Tree) -> Halt<Vec<Option<(usize, Branch)>>> {
    let mut parents = try_filled(None, tree.nodes().len())?;
    for (index, node) in tree.nodes().iter().enumerate() {
        node.branches.iter().for_each(|branch| parents[branch.node] = Some((index, *branch)));
    }
    Ok(parents)
}

pub(super) fn predict(tree: &Tree, columns: &Columns, form: Form, watch: &Watch) -> Result<Answers> {
    let (_lease, reached) = (form.lease(columns.rows(), watch)?, tree.reach(columns, &watch.rest())?);
    let probabilities = form.details.probabilities.then(|| shares(tree, &reached, form.classes.len(), watch));
    let reasons = form.details.reasons.then(|| paths(tree, &reached, watch));
    let (probabilities, reasons) = (probabilities.transpose()?, reasons.transpose()?);
    Ok(Answers { predictions: tree.predictions(reached)?, probabilities, reasons })
}

/// The share of each decision among the training rows of each of these nodes.
fn shares(tree: &Tree, reached: &[u32], classes: usize, watch: &Watch) -> Halt<Vec<f64>> {
    let (mut shares, mut meter) = (try_filled(0.0, reached.len().saturating_mul(classes))?, watch.meter());
    for (shares, &node) in shares.chunks_exact_mut(classes).zip(reached) {
        let node = &tree.nodes()[node as usize];
        node.counts.iter().for_each(|&(class, rows)| shares[class.index()] = f64::from(rows) / node.rows as f64);
        meter.spend(20 + classes)?;
    }
    Ok(shares)
}

/// The conditions from the root to each of these nodes.
fn paths(tree: &Tree, reached: &[u32], watch: &Watch) -> Halt<Series> {
    let (parents, mut lease, mut meter) = (parents(tree)?, watch.lease(), watch.meter());
    let text = |(): &mut (), node: usize| {
        let spell = |(_, branch): (usize, Branch)| {
            let text = branch.condition.map(|condition| condition.text(tree.schema())).unwrap_or_default();
            if branch.takes_missing { text + " or missing" } else { text }
        };
        Ok(parents[node].map(spell))
    };
    let texts = watch.map(parents.len(), 500 * parents.len(), || (), text)?;
    let Series::Labels { codes: steps, labels } = Series::texts(texts) else { unreachable!("`texts` makes labels") };
    let (mut ends, mut codes) = (lease.filled(0, reached.len())?, Vec::new());
    for (end, &last) in ends.iter_mut().zip(reached) {
        let (start, mut node) = (codes.len(), last as usize);
        while let Some((parent, _)) = parents[node] {
            lease.reserve(&mut codes, 1)?;
            codes.push(steps[node]);
            node = parent;
        }
        codes[start..].reverse();
        *end = codes.len();
        meter.spend(20 * (*end - start + 1))?;
    }
    Ok(Series::Lists { ends, codes, labels })
}
