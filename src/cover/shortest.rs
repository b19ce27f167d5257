//! The hitting sets of one size, given that there is no smaller one.
//!
//! Then each of them is minimal, so nothing but the uncovered clauses is kept. A node branches on the clause with the
//! fewest candidates, most frequent element first, and each branch excludes those before it. With an oracle the
//! clauses may be a sample: a list that runs low is refilled, and a set is checked before it counts.

use std::sync::Arc;

use super::agenda::{Exit, QUANTUM, Shift, Sink, Step, explore};
use super::shard::{Branch, Shard};
use super::triples::{self, Triples};
use super::{Family, Oracle};
use crate::bits::{Mask, Portable, SLACK, Sieve, Wide, padded, with_isa, with_mask};
use crate::control::{Halt, Lease, Watch};

/// How many clauses, of a list that is sorted by size, are looked at to choose a branch or to bound it.
const HORIZON: usize = 512;
/// A sampled list of fewer clauses than this is refilled, with all that are missed if they are at most `REFILL`.
const LOW: usize = 256;
const REFILL: usize = 1 << 15;

/// Finds the hitting sets of `size` elements, which must be at least 1. There must be none with fewer. `oracle` is
/// for when `family` is only a sample.
pub(super) fn of_size(
    family: &Family,
    oracle: Option<&dyn Oracle>,
    size: usize,
    shard: Option<Shard>,
    watch: &Watch,
    sink: Sink,
) -> Halt {
    with_isa!(watch.vector(), |isa| with_mask!(family.width(), |M| start::<M, _>(
        isa, family, oracle, size, shard, watch, sink
    )))
}

/// A lower bound on the size of a hitting set: a number of clauses that share no element.
pub(super) fn packing(family: &Family) -> usize {
    let Some(first) = family.clauses().next() else { return 0 };
    let (everything, mut used) = (Wide::full(family.width()), Wide::empty(family.width()));
    used.unite(first);
    pack(Portable, &family.words, &everything, &mut used, usize::MAX)
}

/// Counts, greedily and up to `enough`, clauses whose candidates do not meet. `used` holds those of the first, and gets
/// those of the others.
#[inline(always)]
fn pack<M: Mask<Word = u64>>(isa: impl Sieve, list: &[u64], candidates: &M, used: &mut M, enough: usize) -> usize {
    let (mut count, mut start) = (1, 0);
    while count < enough
        && let Some(index) = isa.first_apart(list, start, used)
    {
        let own = candidates.intersection(candidates.at(list, index));
        if own.is_empty() {
            return enough;
        }
        used.unite(own.words());
        (count, start) = (count + 1, index + 1);
    }
    count
}

fn start<M: Mask<Word = u64>, I: Sieve>(
    isa: I,
    family: &Family,
    oracle: Option<&dyn Oracle>,
    size: usize,
    shard: Option<Shard>,
    watch: &Watch,
    sink: Sink,
) -> Halt {
    let (width, mut lease) = (family.width(), watch.lease());
    let mut list = List {
        words: lease.filled(u64::MAX, family.words.len() + SLACK)?,
        len: family.words.len(),
        complete: oracle.is_none(),
    };
    list.words[..list.len].copy_from_slice(&family.words);
    let node = Node { chosen: M::empty(width), candidates: M::of(width, 0..family.universe()), picks: size };
    let worker = || Search {
        isa,
        oracle,
        spare: Vec::new(),
        order: Vec::new(),
        triples: None,
        learned: Vec::new(),
        lease: watch.lease(),
    };
    explore(Task { list: Arc::new(list), node, element: None }, shard, watch, sink, worker, |search, task, shift| {
        match task.element {
            None => search.node(task.node, &task.list, shift),
            Some(element) => isa.run(
                #[inline(always)]
                || search.child(&task.node, &task.list, element, shift),
            ),
        }
    })
}

/// The clauses that a node's elements miss.
#[derive(Clone, Default)]
struct List {
    /// The clauses, their padding, and then anything.
    words: Vec<u64>,
    len: usize,
    complete: bool,
}

impl List {
    /// The first `most` clauses, a multiple of four, or all with their padding.
    #[inline(always)]
    fn head<M: Mask>(&self, mask: &M, most: usize) -> &[u64] {
        &self.words[..padded(mask, self.len).min(most.saturating_mul(mask.width()))]
    }
}

#[derive(Clone)]
struct Node<M> {
    chosen: M,
    candidates: M,
    /// The elements still to choose.
    picks: usize,
}

/// The branch of a node that adds `element`, or the whole node.
struct Task<M> {
    list: Arc<List>,
    node: Node<M>,
    element: Option<usize>,
}

impl<M: Mask> Branch for Task<M> {
    fn size(&self) -> (usize, usize) {
        (self.node.candidates.count(), self.node.picks)
    }

    /// The last three picks are made in one step.
    fn divides(&self) -> bool {
        self.element.is_none() || self.node.picks > 4
    }
}

struct Search<'a, I> {
    isa: I,
    oracle: Option<&'a dyn Oracle>,
    /// Lists whose space is used again.
    spare: Vec<List>,
    /// The branches of all nodes on the path: an element below the number of clauses that it misses.
    order: Vec<u64>,
    triples: Option<Box<Triples>>,
    /// Clauses that the oracle gave against sets that met the whole sample. They spare it the next such set.
    learned: Vec<u64>,
    lease: Lease<'a>,
}

impl<I: Sieve> Search<'_, I> {
    fn node<M: Mask<Word = u64>>(&mut self, node: Node<M>, list: &List, shift: &mut Shift<Task<M>>) -> Step {
        if !list.complete && node.picks >= 3 && list.len < LOW * node.chosen.width() {
            let refilled = self.refill(&node, list, shift)?;
            return self.branch(node, &refilled, shift);
        }
        self.branch(node, list, shift)
    }

    #[cold]
    fn refill<M: Mask<Word = u64>>(&mut self, node: &Node<M>, list: &List, shift: &mut Shift<Task<M>>) -> Halt<List> {
        let oracle = self.oracle.expect("only an oracle's list is incomplete");
        let mut missed = oracle.missed(&node.chosen.elements().collect::<Vec<_>>(), REFILL, shift.watch)?;
        shift.spend(QUANTUM / 4);
        missed.clauses.extend(&list.words[..list.len])?;
        missed.clauses.absorb(LOW, shift.watch)?;
        let len = missed.clauses.words.len();
        missed.clauses.extend(&[u64::MAX; SLACK])?;
        Ok(List { words: missed.clauses.words, len, complete: missed.complete })
    }

    #[inline(always)]
    fn branch<M: Mask<Word = u64>>(&mut self, mut node: Node<M>, list: &List, shift: &mut Shift<Task<M>>) -> Step {
        self.isa.run(
            #[inline(always)]
            || {
                let start = self.order.len();
                let step = match self.plan(&mut node, list) {
                    None => Ok(()),
                    Some(last) if node.picks == 1 => self.finish(&node.chosen, last, list, shift),
                    Some(branches) => {
                        self.arrange(branches, &node, list);
                        self.try_each(node, list, start, shift)
                    }
                };
                self.order.truncate(start);
                step
            },
        )
    }

    /// The elements to branch on, unless the node is hopeless. It may narrow the candidates.
    #[inline(always)]
    fn plan<M: Mask<Word = u64>>(&self, node: &mut Node<M>, list: &List) -> Option<M> {
        let Node { candidates, picks, .. } = node;
        if *picks == 1 || list.len == 0 {
            let mut shared = candidates.clone();
            candidates.each(&list.words[..list.len]).for_each(|clause| shared.intersect(clause));
            return Some(shared);
        }
        let head = list.head(candidates, if *picks == 2 { 32 } else { 8 * HORIZON });
        let (smallest, count) = self.isa.smallest(head, candidates);
        let branches = candidates.intersection(candidates.at(head, smallest));
        // Disjoint clauses need an element each, and if there are just enough, no other element is of use.
        if count > 0 && *picks > 2 && count * *picks <= candidates.count() {
            let mut used = branches.clone();
            let disjoint = pack(self.isa, head, candidates, &mut used, *picks + 1);
            if disjoint > *picks {
                return None;
            } else if disjoint == *picks {
                candidates.intersect(used.words());
            }
        }
        (count > 0).then_some(branches)
    }

    /// Puts the branches on [`order`](Self::order), those that cover most first.
    #[inline(always)]
    fn arrange<M: Mask<Word = u64>>(&mut self, mut branches: M, node: &Node<M>, list: &List) {
        let start = self.order.len();
        let head = if node.picks > 3 && branches.count() > 1 { list.head(&branches, HORIZON) } else { &[] };
        while let Some(element) = branches.pop() {
            let word = branches.place(element).0;
            let missed: u64 = branches.each(head).map(|clause| !clause[word] >> (element % 64) & 1).sum();
            self.order.push(missed << 32 | element as u64);
        }
        if !head.is_empty() {
            self.order[start..].sort_unstable();
        }
    }

    #[inline(always)]
    fn try_each<M: Mask<Word = u64>>(
        &mut self,
        mut node: Node<M>,
        list: &List,
        start: usize,
        shift: &mut Shift<Task<M>>,
    ) -> Step {
        let mut shared: Option<Arc<List>> = None;
        let mut yielding = false;
        for index in start..self.order.len() {
            let element = self.order[index] as u32 as usize;
            node.candidates.remove(element);
            if !yielding {
                let work = if node.picks == 2 { 8 * node.chosen.width() } else { 16 + list.len / 2 };
                yielding = Exit::yields(shift.enter(index - start, work))?;
                if !yielding {
                    let step = self.child(&node, list, element, shift);
                    shift.leave();
                    yielding = Exit::yields(step)?;
                    continue;
                }
            }
            let copy = || Arc::new(List { words: list.words[..list.len + SLACK].to_vec(), ..*list });
            let list = shared.get_or_insert_with(copy).clone();
            shift.defer(index - start, Task { list, node: node.clone(), element: Some(element) });
        }
        if yielding { Err(Exit::Yield) } else { Ok(()) }
    }

    /// Searches the branch that adds `element`, which is no longer among the parent's candidates.
    #[inline(always)]
    fn child<M: Mask<Word = u64>>(
        &mut self,
        parent: &Node<M>,
        list: &List,
        element: usize,
        shift: &mut Shift<Task<M>>,
    ) -> Step {
        let (isa, width) = (self.isa, parent.chosen.width());
        let node = Node {
            chosen: parent.chosen.with(element),
            candidates: parent.candidates.clone(),
            picks: parent.picks - 1,
        };
        let clauses = list.head(&node.chosen, usize::MAX);
        if node.picks == 1 {
            return self.last_one(&parent.chosen, element, node.candidates, list, shift);
        }
        let mut below = self.spare.pop().unwrap_or_default();
        if let Some(more) = (clauses.len() + SLACK).checked_sub(below.words.len()).filter(|&more| more > 0) {
            self.lease.reserve(&mut below.words, more)?;
            below.words.resize(below.words.capacity(), 0);
        }
        // If the first clauses will refute nearly every triple, the others need not be copied.
        let turned = node.picks == 3 && triples::suit(&list.words[..list.len], &node.candidates);
        let (enough, stretch) =
            if turned { (triples::CLAUSES * width, 128 * width) } else { (usize::MAX, clauses.len()) };
        let (mut read, mut stuck) = (0, false);
        (below.len, below.complete) = (0, list.complete);
        loop {
            let part = &clauses[read..clauses.len().min(read + stretch)];
            let kept = isa.sieve::<M, false>(
                part,
                part.len().min(list.len - read),
                element,
                &node.candidates,
                &mut below.words[below.len..],
            );
            (below.len, read, stuck) = (below.len + kept.len, read + part.len(), stuck | kept.stuck);
            if stuck || read == clauses.len() || below.len >= enough {
                break;
            }
        }
        let step = if stuck {
            Ok(())
        } else if turned && below.len >= triples::WORTHWHILE * width && (list.complete || below.len >= enough) {
            self.last_three(&node, &below.words[..below.len], &list.words[read.min(list.len)..list.len], list, shift)
        } else if node.picks == 2 && width <= 2 {
            self.last_two(node, &below, shift)
        } else {
            self.node(node, &below, shift)
        };
        self.spare.push(below);
        step
    }

    /// The last element lies in every clause that `element` misses, so nothing need be copied.
    #[inline(always)]
    fn last_one<M: Mask<Word = u64>>(
        &mut self,
        chosen: &M,
        element: usize,
        mut candidates: M,
        list: &List,
        shift: &mut Shift<Task<M>>,
    ) -> Step {
        let any = self.isa.any_common(list.head(chosen, usize::MAX), element, &mut candidates);
        if any { self.finish(&chosen.with(element), candidates, list, shift) } else { Ok(()) }
    }

    /// A node of two picks among few elements is too small to share, and is searched with no bookkeeping.
    #[inline(always)]
    fn last_two<M: Mask<Word = u64>>(&mut self, mut node: Node<M>, list: &List, shift: &mut Shift<Task<M>>) -> Step {
        let Some(mut branches) = self.plan(&mut node, list) else { return Ok(()) };
        while let Some(element) = branches.pop() {
            node.candidates.remove(element);
            shift.spend(16);
            self.last_one(&node.chosen, element, node.candidates.clone(), list, shift)?;
        }
        Ok(())
    }

    /// Tries the triples that meet the `first` clauses that a node misses against the `later` ones of its parent's list.
    #[inline(never)]
    fn last_three<M: Mask<Word = u64>>(
        &mut self,
        node: &Node<M>,
        first: &[u64],
        later: &[u64],
        list: &List,
        shift: &mut Shift<Task<M>>,
    ) -> Step {
        let (isa, watch, mut meter) = (self.isa, shift.watch, shift.watch.meter());
        let mut triples = self.triples.take().unwrap_or_else(|| Box::new(Triples::new(node.chosen.width())));
        let beyond = first.get(triples::CLAUSES * node.chosen.width()..).unwrap_or_default();
        shift.spend(1024 * node.chosen.width());
        let step = isa.run(
            #[inline(always)]
            || {
                triples.search(isa, first, &node.candidates, watch, |[a, b, c]| {
                    meter.spend(64 + later.len() / 8)?;
                    let set = node.chosen.with(a).with(b).with(c);
                    let hits = |stretch| set.each(stretch).fold(true, |all, clause| all & set.meets(clause));
                    if hits(beyond) && later.chunks(32 * set.width()).all(hits) {
                        self.accept(&set, list, shift)
                    } else {
                        Ok(())
                    }
                })
            },
        );
        self.triples = Some(triples);
        step
    }

    /// Accepts `chosen` with each of `last` in turn.
    #[inline(never)]
    fn finish<M: Mask<Word = u64>>(&mut self, chosen: &M, last: M, list: &List, shift: &mut Shift<Task<M>>) -> Step {
        last.elements().try_for_each(|element| self.accept(&chosen.with(element), list, shift))
    }

    /// Emits a set that meets every clause of a list, if it meets the others too.
    #[inline(never)]
    fn accept<M: Mask<Word = u64>>(&mut self, set: &M, list: &List, shift: &mut Shift<Task<M>>) -> Step {
        if let Some(oracle) = self.oracle.filter(|_| !list.complete) {
            shift.spend(self.learned.len());
            if !set.each(&self.learned).rev().all(|clause| set.meets(clause)) {
                return Ok(());
            }
            shift.spend(QUANTUM / 4);
            shift.watch.check()?;
            let missed = oracle.missed(&set.elements().collect::<Vec<_>>(), 16, shift.watch)?.clauses;
            if !missed.is_empty() {
                if self.learned.len() > 4096 * set.width() {
                    self.learned.drain(..2048 * set.width());
                }
                self.learned.extend(missed.clauses().take(16).flatten());
                return Ok(());
            }
        }
        shift.emit(set.words())
    }
}
