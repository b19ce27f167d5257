//! Bit-parallel simulation, 64 patterns to a word. After a change of faults only the gates that it reaches are
//! computed again.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use super::Circuit;
use crate::control::{Halt, Lease, Meter, Watch};

pub(super) struct Simulator<'a> {
    circuit: &'a Circuit,
    pub words: usize,
    /// The words of each signal, and then of the constants 0 and 1. Spare bits repeat the last pattern.
    values: Vec<u64>,
    /// The gate of each site, and the signal that feeds it when it is sound.
    sites: Vec<(usize, usize)>,
    /// What feeds each site now.
    feeds: Vec<usize>,
    /// The sites of each gate.
    spans: Vec<Range<usize>>,
    /// The gates that each signal feeds.
    readers: Vec<Vec<usize>>,
    /// The gates to compute again, and for each gate whether it is among them.
    agenda: BinaryHeap<Reverse<usize>>,
    waiting: Vec<bool>,
    output: Vec<u64>,
    meter: Meter<'a>,
    _lease: Lease<'a>,
}

impl<'a> Simulator<'a> {
    pub fn new(circuit: &'a Circuit, patterns: &[String], watch: &'a Watch) -> Halt<Self> {
        let (words, signals, gates) = (patterns.len().div_ceil(64), circuit.names.len(), circuit.gates.len());
        let (mut lease, mut meter) = (watch.lease(), watch.meter());
        let mut values = lease.filled_large(0, (signals + 2).saturating_mul(words))?;
        values[(signals + 1) * words..].fill(u64::MAX);
        for bit in 0..64 * words {
            let pattern = &patterns[bit.min(patterns.len() - 1)];
            meter.spend(2 * pattern.len())?;
            for (input, digit) in pattern.bytes().enumerate() {
                values[input * words + bit / 64] |= u64::from(digit == b'1') << (bit % 64);
            }
        }
        let (sites, mut readers): (Vec<_>, _) = (circuit.sites().collect(), vec![Vec::new(); signals]);
        sites.iter().for_each(|&(gate, signal)| readers[signal].push(gate));
        let span = |end: &mut usize, inputs: usize| Some(std::mem::replace(end, *end + inputs)..*end);
        Ok(Self {
            circuit,
            words,
            values,
            feeds: sites.iter().map(|&(_, signal)| signal).collect(),
            sites,
            spans: circuit.gates.iter().map(|gate| gate.inputs.len()).scan(0, span).collect(),
            readers,
            agenda: (0..gates).map(Reverse).collect(),
            waiting: vec![true; gates],
            output: vec![0; words],
            meter,
            _lease: lease,
        })
    }

    /// Fixes a site at a value, or makes it sound.
    pub fn stick(&mut self, site: usize, value: Option<bool>) {
        let (gate, sound) = self.sites[site];
        self.feeds[site] = value.map_or(sound, |one| self.circuit.names.len() + usize::from(one));
        if !std::mem::replace(&mut self.waiting[gate], true) {
            self.agenda.push(Reverse(gate));
        }
    }

    /// Writes the words of each output in turn, under the present faults.
    pub fn respond(&mut self, response: &mut [u64]) -> Halt {
        let (words, inputs) = (self.words, self.circuit.inputs().len());
        while let Some(Reverse(gate)) = self.agenda.pop() {
            self.waiting[gate] = false;
            let (feeds, readers) = (&self.feeds[self.spans[gate].clone()], &self.readers[inputs + gate]);
            self.meter.spend(20 + (2 + feeds.len()) * words + readers.len())?;
            let values = feeds.iter().map(|&signal| &self.values[signal * words..][..words]);
            self.circuit.gates[gate].function.evaluate(values, &mut self.output);
            let own = &mut self.values[(inputs + gate) * words..][..words];
            if *own != *self.output {
                own.copy_from_slice(&self.output);
                let fresh = readers.iter().filter(|&&reader| !std::mem::replace(&mut self.waiting[reader], true));
                self.agenda.extend(fresh.map(|&reader| Reverse(reader)));
            }
        }
        for (out, &signal) in response.chunks_mut(words).zip(&self.circuit.outputs) {
            out.copy_from_slice(&self.values[signal * words..][..words]);
        }
        self.meter.spend(50 + 3 * response.len())
    }
}
