//! The class of a source, which settles how hard its words are to recognise.
//!
//! In a simple source no two cycles share a node, and W(q) is the infinite word that is read round the cycle from q. A
//! *shift* is a path from q to another cycle that ends at a node with the same W, and whose length is a multiple of the
//! period of W(q).

use std::cmp::Reverse;

use super::{Node, reached};
use crate::bits::BitSet;
use crate::choice::choice;
use crate::control::{Halt, Watch};

choice! {
    /// What the cycles of a source are like.
    pub enum Class {
        /// Simple, and without a shift.
        Independent = "independent",
        /// Simple, and with a shift.
        Dependent = "dependent",
        /// Dependent, and two of its words differ only in that one takes shifts where the other stays on a cycle.
        StronglyDependent = "strongly-dependent",
        /// Two cycles share a node.
        NotSimple = "not-simple",
    }
}

choice! {
    /// How a figure grows with the length of the words.
    pub enum Growth {
        /// O(1).
        Bounded = "bounded",
        /// Θ(log n).
        Logarithmic = "logarithmic",
        /// Θ(n).
        Linear = "linear",
    }
}

/// The class of a source.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Classification {
    /// What its cycles are like.
    pub class: Class,
    /// The most cycles that one accepting path meets, if the source is simple.
    pub cyclic_length: Option<usize>,
}

impl Classification {
    /// The growth of H(n), the greatest least depth of a tree for words of up to n letters.
    pub fn depth_growth(self) -> Growth {
        match (self.class, self.cyclic_length) {
            (Class::Independent, Some(0 | 1)) => Growth::Bounded,
            (Class::Independent, _) => Growth::Logarithmic,
            _ => Growth::Linear,
        }
    }

    /// The growth of L(n), the same for the length of rules.
    pub fn rule_growth(self) -> Growth {
        if matches!(self.class, Class::Independent | Class::Dependent) { Growth::Bounded } else { Growth::Linear }
    }
}

/// The cycles of a simple source.
struct Cycles<'a> {
    nodes: &'a [Node],
    /// The edge by which each node goes on round its cycle.
    onward: Vec<Option<(char, usize)>>,
    /// For each node on a cycle, a number that it shares with those of the same W.
    words: Vec<Option<usize>>,
}

/// Where two walkers are in their search for a shift.
#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Before,
    /// The first stays on its cycle, while the second has left its own.
    During,
    After,
}

pub(super) fn classify(nodes: &[Node], watch: &Watch) -> Halt<Classification> {
    let (mut reach, mut lease) = (Vec::new(), watch.lease());
    lease.charge(2 * nodes.len() * nodes.len())?;
    for node in 0..nodes.len() {
        watch.check()?;
        reach.push(reached(nodes.len(), vec![node], |node| nodes[node].targets()));
    }
    let mut onward = Vec::new();
    for (index, node) in nodes.iter().enumerate() {
        let mut returning = node.edges.iter().filter(|&&(_, to)| reach[to][index]);
        onward.push(returning.next().copied());
        if returning.next().is_some() {
            return Ok(Classification { class: Class::NotSimple, cyclic_length: None });
        }
    }
    let mut cycles = Cycles { nodes, onward, words: Vec::new() };
    cycles.words = cycles.number_words(watch)?;
    let class = if !cycles.shifts(0..nodes.len(), |_, _| true, watch)? {
        Class::Independent
    } else if cycles.shifts(0..1, |p, q| nodes[p].accepts && nodes[q].accepts, watch)? {
        Class::StronglyDependent
    } else {
        Class::Dependent
    };

    // A node reaches more nodes than any that it leads to on another cycle, so those come after it.
    let (mut order, mut met) = ((0..nodes.len()).collect::<Vec<_>>(), vec![0; nodes.len()]);
    order.sort_by_cached_key(|&node| Reverse(reach[node].iter().filter(|&&is| is).count()));
    for &node in order.iter().rev() {
        let later = (0..nodes.len()).filter(|&other| reach[node][other] && !reach[other][node]);
        met[node] = usize::from(cycles.onward[node].is_some()) + later.map(|other| met[other]).max().unwrap_or(0);
        watch.check()?;
    }
    Ok(Classification { class, cyclic_length: Some(met[0]) })
}

impl Cycles<'_> {
    /// Two infinite periodic words are equal if their shortest periods are.
    fn number_words(&self, watch: &Watch) -> Halt<Vec<Option<usize>>> {
        let (mut numbers, mut words) = (foldhash::HashMap::default(), Vec::new());
        for node in 0..self.nodes.len() {
            watch.check()?;
            let edges = std::iter::successors(self.onward[node], |&(_, to)| self.onward[to].filter(|_| to != node));
            let (round, next) = (edges.map(|(letter, _)| letter).collect::<Vec<_>>(), numbers.len());
            let is_period =
                |&length: &usize| round.len() % length == 0 && round[length..] == round[..round.len() - length];
            let period = (1..=round.len()).find(is_period).map(|length| String::from_iter(&round[..length]));
            words.push(period.map(|period| *numbers.entry(period).or_insert(next)));
        }
        Ok(words)
    }

    /// Whether two walkers that start together at one of the nodes, and read the same letters except while the second
    /// takes a shift, can reach a wanted pair after at least one. A shift is taken to begin where it leaves the cycle
    /// and to end wherever the two have the same W: from there they could go round together to its proper end and back.
    fn shifts(
        &self,
        starts: std::ops::Range<usize>,
        wanted: impl Fn(usize, usize) -> bool,
        watch: &Watch,
    ) -> Halt<bool> {
        let (count, mut lease, mut meter) = (self.nodes.len(), watch.lease(), watch.meter());
        let mut seen = BitSet::empty(3 * count * count);
        let (mut open, mut next): (Vec<_>, Vec<_>) =
            (Vec::new(), starts.map(|node| (node, node, Stage::Before)).collect());
        loop {
            lease.reserve(&mut open, next.len())?;
            for (p, q, stage) in next.drain(..) {
                let key = (p * count + q) * 3 + stage as usize;
                if seen.words()[key / 64] >> (key % 64) & 1 == 0 {
                    seen.insert(key);
                    open.push((p, q, stage));
                }
            }
            let Some((p, q, stage)) = open.pop() else { return Ok(false) };
            if stage == Stage::After && wanted(p, q) {
                return Ok(true);
            }
            let (alike, edges) = (self.words[p].is_some() && self.words[p] == self.words[q], &self.nodes[q].edges);
            meter.spend(20 + 20 * edges.len())?;
            if let Some((_, ahead)) = self.onward[p].filter(|_| alike || stage == Stage::During) {
                let leaving = edges.iter().filter(|&&edge| stage == Stage::During || Some(edge) != self.onward[q]);
                next.extend(leaving.map(|&(_, to)| (ahead, to, Stage::During)));
            }
            if stage == Stage::During {
                next.extend(alike.then_some((p, q, Stage::After)));
            } else {
                let own = &self.nodes[p].edges;
                let same =
                    |letter: char| own.binary_search_by_key(&letter, |edge| edge.0).ok().map(|index| own[index].1);
                next.extend(edges.iter().filter_map(|&(letter, to)| Some((same(letter)?, to, stage))));
            }
        }
    }
}
