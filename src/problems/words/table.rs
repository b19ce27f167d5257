//! The table of the words of one length: a row for each, in order, and an attribute for each position.

use super::Source;
use crate::control::{Lease, Watch};
use crate::error::{Error, Result};
use crate::problems::labelled;
use crate::problems::size::admit;
use crate::table::Columns;

/// How many words of each length lead from each node to an accepting one.
pub(super) struct Census<'a> {
    source: &'a Source,
    /// A count for each node, length after length. Large ones are rounded.
    counts: Vec<f64>,
    _lease: Lease<'a>,
}

impl Source {
    pub(in crate::problems) fn columns(&self, length: usize, watch: &Watch) -> Result<Columns> {
        Census::new(self, length, watch)?.columns(length, watch)
    }
}

impl<'a> Census<'a> {
    /// Counts the words of up to `longest` letters, and refuses them if the table of that length is too large.
    pub fn new(source: &'a Source, longest: usize, watch: &'a Watch) -> Result<Self> {
        let (nodes, mut lease, mut meter) = (&source.nodes, watch.lease(), watch.meter());
        let mut counts: Vec<f64> = nodes.iter().map(|node| f64::from(node.accepts)).collect();
        lease.reserve(&mut counts, longest.saturating_mul(nodes.len()))?;
        for shorter in (0..longest).map(|length| length * nodes.len()) {
            for node in nodes {
                meter.spend(2 + node.edges.len())?;
                counts.push(node.targets().fold(0.0, |sum, to| sum + counts[shorter + to]));
            }
        }
        let census = Self { source, counts, _lease: lease };
        census.admit(longest, watch)?;
        Ok(census)
    }

    pub fn words(&self, length: usize) -> f64 {
        self.counts[length * self.source.nodes.len()]
    }

    fn admit<'w>(&self, length: usize, watch: &'w Watch) -> Result<Lease<'w>> {
        let subject = format!("at length {length} the language has");
        admit(&subject, "table", self.words(length), 8.0 * length as f64 + 100.0, watch)
    }

    pub fn columns(&self, length: usize, watch: &Watch) -> Result<Columns> {
        if self.words(length) == 0.0 {
            return Err(Error::Data(format!(
                "the language has no words of length {length}; set another `word-length`"
            )));
        }
        let mut lease = self.admit(length, watch)?;
        let (nodes, rows, mut meter) = (&self.source.nodes, self.words(length) as usize, watch.meter());
        // The letters are charged as they are allocated.
        lease.release(4 * rows * length);
        let mut letters = lease.filled_large('\0', rows * length)?;
        // The beginnings of words, in order: the node that each leads to, and the first of its rows.
        let (mut begun, mut columns) = (vec![(0, 0)], Columns::default());
        for position in 0..length {
            let (counts, mut longer) = (&self.counts[(length - 1 - position) * nodes.len()..], Vec::new());
            longer.try_reserve(rows)?;
            for (node, mut row) in begun {
                meter.spend(4 * nodes[node].edges.len())?;
                for &(letter, to) in nodes[node].edges.iter().filter(|&&(_, to)| counts[to] > 0.0) {
                    meter.spend(4 * counts[to] as usize)?;
                    longer.push((to, row));
                    (row..row + counts[to] as usize).for_each(|row| letters[row * length + position] = letter);
                    row += counts[to] as usize;
                }
            }
            begun = longer;
            let cells = letters.chunks(length).map(|word| word[position].to_string());
            columns.push(labelled(&format!("x{}", position + 1), cells, watch)?)?;
        }
        let words = (0..rows).map(|row| String::from_iter(&letters[row * length..][..length]));
        columns.push(labelled("word", words, watch)?)?;
        Ok(columns)
    }
}
