//! All minimal hitting sets, by Murakami and Uno's MMCS (*Efficient Algorithms for Dualizing Large-Scale
//! Hypergraphs*, 2014) on masks.
//!
//! A node has the chosen elements, the candidates, the uncovered clauses, and for each chosen element its *private*
//! clauses, which no other chosen element meets. An element that lies in all private clauses of a chosen one would
//! make it redundant, and one that lies in all uncovered clauses completes a set. Both kinds leave the candidates on
//! the way into a node, so no set is ever tested for minimality.

use std::collections::BTreeMap;
use std::sync::Arc;

use num_traits::AsPrimitive;

use super::agenda::{Exit, QUANTUM, Shift, Sink, Step, explore};
use super::shard::{Branch, Shard};
use super::truth::{self, TruthTable};
use super::{Family, Oracle};
use crate::bits::{Kept, Mask, SLACK, Sieve, Word, padded, with_isa, with_mask};
use crate::control::{Halt, Lease, Watch};

/// With an oracle, a subtree is searched on masks once each of its lists has at most this many clauses.
const LOCAL_CLAUSES: usize = 1 << 14;

/// Where the clauses come from.
#[derive(Clone)]
pub(super) enum Source<'a> {
    /// They hold every clause that meets the chosen elements at most once.
    Clauses(Arc<Family>),
    Oracle(&'a dyn Oracle),
}

/// Finds the minimal hitting sets of at most `longest` of `universe` elements.
pub(super) fn minimal(
    source: Source,
    universe: usize,
    longest: usize,
    shard: Option<Shard>,
    watch: &Watch,
    sink: Sink,
) -> Halt {
    with_isa!(watch.vector(), |isa| match universe {
        ..=32 => start::<[u32; 1], _>(isa, source, universe, longest, shard, watch, sink),
        _ => with_mask!(universe.div_ceil(64), |M| start::<M, _>(isa, source, universe, longest, shard, watch, sink)),
    })
}

fn start<M: Mask, I: Sieve>(
    isa: I,
    source: Source,
    universe: usize,
    longest: usize,
    shard: Option<Shard>,
    watch: &Watch,
    sink: Sink,
) -> Halt {
    let width = universe.div_ceil(64).max(1);
    let root = Task { chosen: M::empty(width), candidates: M::of(width, 0..universe), source: source.clone() };
    let worker = || Search {
        isa,
        longest,
        source: source.clone(),
        arena: Vec::new(),
        private: Vec::new(),
        table: TruthTable::new(),
        lease: watch.lease(),
    };
    explore(root, shard, watch, sink, worker, Search::run)
}

/// A subtree: the sets that hold `chosen`, and otherwise only candidates.
struct Task<'a, M> {
    chosen: M,
    candidates: M,
    source: Source<'a>,
}

impl<M: Mask> Branch for Task<'_, M> {
    fn size(&self) -> (usize, usize) {
        // The work grows about as the number of subsets of a typical size.
        (self.candidates.count(), 8)
    }

    fn divides(&self) -> bool {
        true
    }
}

/// A list in the arena.
#[derive(Clone, Copy)]
struct Span {
    start: usize,
    len: usize,
}

impl Span {
    #[inline(always)]
    fn end<M: Mask>(self, mask: &M) -> usize {
        self.start + padded(mask, self.len)
    }

    #[inline(always)]
    fn padded<'a, M: Mask>(self, arena: &'a [M::Word], mask: &M) -> &'a [M::Word] {
        &arena[self.start..self.end(mask)]
    }

    #[inline(always)]
    fn exact<W>(self, arena: &[W]) -> &[W] {
        &arena[self.start..][..self.len]
    }
}

struct Node<M> {
    chosen: M,
    candidates: M,
    /// How many more elements may be chosen.
    room: usize,
    uncovered: Span,
    /// Where this node's lists begin in [`Search::private`], which they end.
    private: usize,
    /// Where the arena is free.
    top: usize,
}

struct Search<'a, M: Mask, I> {
    isa: I,
    longest: usize,
    source: Source<'a>,
    /// The lists of all nodes on the path, as a stack.
    arena: Vec<M::Word>,
    /// Their private lists. One that has a clause with no candidate can never run out, and is left out.
    private: Vec<Span>,
    table: TruthTable,
    lease: Lease<'a>,
}

#[inline(always)]
fn emit<M: Mask>(found: &mut Vec<u64>, set: &M) {
    found.extend(set.words().iter().map(|word| word.as_()));
}

/// Emits `chosen` with each of `last` in turn.
#[inline(always)]
fn emit_each<M: Mask>(found: &mut Vec<u64>, chosen: &M, mut last: M) {
    while let Some(element) = last.pop() {
        emit(found, &chosen.with(element));
    }
}

impl<'a, M: Mask, I: Sieve> Search<'a, M, I> {
    fn run(&mut self, task: Task<'a, M>, shift: &mut Shift<Task<'a, M>>) -> Step {
        let Some(room) = self.longest.checked_sub(task.chosen.count()) else { return Ok(()) };
        let family = match &task.source {
            Source::Clauses(family) => family.clone(),
            Source::Oracle(oracle) => match ask(*oracle, &task, room, shift)? {
                Some(family) => Arc::new(family),
                None => return Ok(()),
            },
        };
        self.source = Source::Clauses(family.clone());
        shift.spend(4 * family.words.len());
        let Task { chosen, mut candidates, .. } = task;

        // The lists follow from the chosen elements. The uncovered clauses go under no element, and so come first.
        let mut lists = BTreeMap::<Option<usize>, Vec<M::Word>>::from([(None, Vec::new())]);
        let (mut clause, mut meter) = (chosen.clone(), shift.watch.meter());
        for words in family.clauses() {
            meter.spend(4 * words.len())?;
            clause.words_mut().iter_mut().zip(words).for_each(|(mine, &word)| *mine = M::Word::truncate(word));
            if chosen.count_in(clause.words()) <= 1 {
                lists.entry(chosen.intersection(clause.words()).pop()).or_default().extend_from_slice(clause.words());
            }
        }
        if lists.len() <= chosen.count() {
            return Ok(());
        }
        self.private.clear();
        let (mut top, mut completing) = (0, M::full(chosen.width()));
        for (owner, list) in &lists {
            meter.spend(4 * list.len())?;
            let span = Span { start: top, len: list.len() };
            top = span.end(&chosen);
            self.reserve(top)?;
            self.arena[span.start..][..span.len].copy_from_slice(list);
            self.arena[span.start + span.len..top].fill(M::Word::truncate(u64::MAX));
            let mut shared = M::full(chosen.width());
            chosen.each(list).for_each(|clause| shared.intersect(clause));
            if owner.is_some() {
                candidates.subtract(shared.words());
                self.private.push(span);
            } else {
                completing = shared;
            }
        }
        let uncovered = Span { start: 0, len: lists[&None].len() };
        if uncovered.len == 0 {
            emit(&mut shift.found, &chosen);
        } else if room > 0 {
            emit_each(&mut shift.found, &chosen, candidates.intersection(completing.words()));
            candidates.subtract(completing.words());
            if room > 1 {
                return self.node(Node { chosen, candidates, room, uncovered, private: 0, top }, shift);
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn reserve(&mut self, len: usize) -> Halt {
        if let Some(more) = len.checked_sub(self.arena.len()) {
            self.lease.reserve(&mut self.arena, more + 1)?;
            self.arena.resize(self.arena.capacity(), M::Word::default());
        }
        Ok(())
    }

    /// Searches below a node that has room for two more elements, and whose candidates neither complete it nor make
    /// a chosen element redundant.
    fn node(&mut self, node: Node<M>, shift: &mut Shift<Task<'a, M>>) -> Step {
        self.isa.run(
            #[inline(always)]
            || self.branch(node, shift),
        )
    }

    #[inline(always)]
    fn branch(&mut self, mut node: Node<M>, shift: &mut Shift<Task<'a, M>>) -> Step {
        let uncovered = node.uncovered.exact(&self.arena);
        if node.candidates.count() <= truth::VARIABLES {
            let private = self.private[node.private..].iter().map(|span| span.exact(&self.arena));
            shift.spend(256 + uncovered.len());
            self.table.solve(
                self.isa,
                (&node.chosen, &node.candidates),
                node.room,
                uncovered,
                private,
                &mut shift.found,
            );
            return Ok(());
        }
        let (smallest, _) = self.isa.smallest(node.uncovered.padded(&self.arena, &node.chosen), &node.candidates);
        let mut branches = node.candidates.intersection(node.chosen.at(uncovered, smallest));
        node.candidates.subtract(branches.words());
        let words = node.top - node.uncovered.start;
        self.reserve(node.top + words + node.uncovered.len + 4 * SLACK)?;

        // Each branch may use the elements of those before it, so that a set is found under its last one.
        let (lists, mut yielding) = (self.private.len(), false);
        while let Some(element) = branches.pop() {
            if !yielding {
                match shift.enter(element, 16 + words / 2) {
                    Ok(()) => {
                        let step = self.child(&node, element, shift);
                        self.private.truncate(lists);
                        shift.leave();
                        yielding = Exit::yields(step)?;
                        node.candidates.insert(element);
                        continue;
                    }
                    refused => yielding = Exit::yields(refused)?,
                }
            }
            let (chosen, candidates) = (node.chosen.with(element), node.candidates.clone());
            shift.defer(element, Task { chosen, candidates, source: self.source.clone() });
            node.candidates.insert(element);
        }
        if yielding { Err(Exit::Yield) } else { Ok(()) }
    }

    #[inline(always)]
    fn child(&mut self, parent: &Node<M>, element: usize, shift: &mut Shift<Task<'a, M>>) -> Step {
        let (isa, width, lists) = (self.isa, parent.chosen.width(), self.private.len());
        let (old, new) = self.arena.split_at_mut(parent.top);
        let chosen = parent.chosen.with(element);
        let uncovered = parent.uncovered.padded(old, &chosen);

        // Most children end here, so the candidates are settled before any list is copied.
        let (mut candidates, mut spoiling) = (parent.candidates.clone(), M::full(width));
        if parent.room == 2 && !isa.any_common(uncovered, element, &mut candidates) {
            return Ok(());
        }
        isa.common::<M, true>(uncovered, element, &mut spoiling);
        candidates.subtract(spoiling.words());
        for span in &self.private[parent.private..] {
            spoiling = M::full(width);
            isa.common::<M, false>(span.padded(old, &chosen), element, &mut spoiling);
            candidates.subtract(spoiling.words());
        }
        let mut completing = candidates.clone();
        isa.common::<M, false>(uncovered, element, &mut completing);
        candidates.subtract(completing.words());
        emit_each(&mut shift.found, &chosen, completing);
        if parent.room == 2 || candidates.count() < 2 {
            return Ok(());
        }

        let kept = isa.sieve::<M, false>(uncovered, parent.uncovered.len, element, &candidates, new);
        if kept.stuck {
            return Ok(());
        }
        let mut used = padded(&chosen, kept.len);
        let own = isa.sieve::<M, true>(uncovered, parent.uncovered.len, element, &candidates, &mut new[used..]);
        let keep = |private: &mut Vec<Span>, used: &mut usize, kept: Kept| {
            private.push(Span { start: parent.top + *used, len: kept.len });
            private.truncate(private.len() - usize::from(kept.stuck));
            *used += if kept.stuck { 0 } else { padded(&chosen, kept.len) };
        };
        keep(&mut self.private, &mut used, own);
        for index in parent.private..lists {
            let span = self.private[index];
            let kept =
                isa.sieve::<M, false>(span.padded(old, &chosen), span.len, element, &candidates, &mut new[used..]);
            keep(&mut self.private, &mut used, kept);
        }
        let uncovered = Span { start: parent.top, len: kept.len };
        self.node(
            Node { chosen, candidates, room: parent.room - 1, uncovered, private: lists, top: parent.top + used },
            shift,
        )
    }
}

/// Asks an oracle for the clauses that a task needs. If they are too many, this branches on one of them instead.
fn ask<'a, M: Mask>(
    oracle: &dyn Oracle,
    task: &Task<'a, M>,
    room: usize,
    shift: &mut Shift<Task<'a, M>>,
) -> Halt<Option<Family>> {
    let (watch, chosen) = (shift.watch, task.chosen.elements().collect::<Vec<_>>());
    shift.spend(QUANTUM / 4);
    let missed = oracle.missed(&chosen, LOCAL_CLAUSES, watch)?;
    let passes = missed.clauses.is_empty();
    if room == 0 && !passes {
        return Ok(None);
    }
    let (mut local, mut complete) = (missed.clauses.clone(), missed.complete);
    for (index, &element) in chosen.iter().enumerate().filter(|_| missed.complete) {
        let others = [&chosen[..index], &chosen[index + 1..]].concat();
        let without = oracle.missed(&others, if passes { 1 } else { 4 * LOCAL_CLAUSES }, watch)?;
        let private = without.clauses.clauses().filter(|clause| clause[element / 64] >> (element % 64) & 1 == 1);
        let (before, mut meter) = (local.len(), watch.meter());
        private.into_iter().try_for_each(|clause| meter.spend(4 * clause.len()).and_then(|()| local.extend(clause)))?;
        if without.complete && local.len() == before {
            return Ok(None);
        }
        complete &= without.complete || passes;
    }
    if complete {
        local.absorb(1024, watch)?;
        return Ok(Some(local));
    }
    let within =
        |clause: &[u64]| M::of(task.chosen.width(), super::elements(clause)).intersection(task.candidates.words());
    let mut branches =
        missed.clauses.clauses().map(within).min_by_key(M::count).expect("a set that fails misses a clause");
    // Here a set is found under its first element, since the first branches should not be the barren ones.
    let mut candidates = task.candidates.clone();
    while let Some(element) = branches.pop() {
        candidates.remove(element);
        shift.defer(
            element,
            Task { chosen: task.chosen.with(element), candidates: candidates.clone(), source: task.source.clone() },
        );
    }
    Ok(None)
}
