//! The table of a diagnosis: a row for each function that the faults can give, and an attribute for each pattern.

use std::hash::BuildHasher;

use super::faults::{Fault, SOUND, site_names};
use super::simulator::Simulator;
use super::{Circuit, Faults, Patterns, spell};
use crate::control::{Lease, Watch};
use crate::error::{Error, Result};
use crate::frame::{Frame, Series};
use crate::problems::size::{admit, figure};
use crate::table::{Codes, Column, Columns, Interner, Reading};

/// The most tuples of faults that are simulated, times the words that hold the patterns.
const MAX_SIMULATIONS: f64 = (1u64 << 28) as f64;
/// The most inputs of a gate whose tuples are all listed.
const MAX_FAN_IN: usize = 10;
/// What a column takes beside its name and its cells.
const COLUMN_BYTES: usize = 600;

/// What is to be found out about a circuit, and by which means.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Diagnosis {
    /// The tuples of faults that may occur.
    pub faults: Faults,
    /// The input vectors that may be applied.
    pub patterns: Patterns,
    /// The decision is only `sound` or `faulty`, and not the function.
    pub detect: bool,
}

/// The different responses of the faulty circuits. The first is that of the sound one.
struct Responses<'a> {
    patterns: Vec<String>,
    site_names: Vec<String>,
    /// The words of one output.
    words: usize,
    /// The words of each output, response after response.
    bits: Vec<u64>,
    /// Each response's number, with the tuples that give it, of which the first has the fewest faults.
    rows: Vec<(usize, Vec<Vec<Fault>>)>,
    _lease: Lease<'a>,
}

impl Diagnosis {
    /// Refuses a job that is too large. Returns the number of patterns, and the bytes that a row of the table takes.
    fn check(&self, circuit: &Circuit, watch: &Watch) -> Result<(usize, usize)> {
        let (patterns, tuples) = (self.patterns.count(circuit.inputs().len())?, self.faults.count(circuit));
        let (words, outputs) = (patterns.div_ceil(64), circuit.outputs.len());
        // Each cell is a code, and about one in four has a label of its own.
        let row_bytes = patterns.saturating_mul(if outputs <= 4 { 1 } else { 4 + outputs / 4 }) + 200;
        if self.faults != Faults::All {
            let bytes = row_bytes as f64 + (8 * words * outputs) as f64;
            admit("the diagnosis has up to", "table", tuples, bytes, watch)?;
        } else if tuples * words as f64 > MAX_SIMULATIONS
            || circuit.gates.iter().any(|gate| gate.inputs.len() > MAX_FAN_IN)
        {
            return Err(Error::TooLarge(format!(
                "`faults` = `all` gives {} tuples to simulate; the limits are {} on {patterns} patterns, and gates of \
                 {MAX_FAN_IN} inputs; use `single`, or list the faults",
                figure(tuples),
                figure(MAX_SIMULATIONS / words as f64)
            )));
        }
        Ok((patterns, row_bytes))
    }

    fn simulate<'a>(&self, circuit: &Circuit, watch: &'a Watch) -> Result<Responses<'a>> {
        let ((count, row_bytes), inputs, mut lease) =
            (self.check(circuit, watch)?, circuit.inputs().len(), watch.lease());
        watch.phase("simulating faults");
        lease.charge(count.saturating_mul(COLUMN_BYTES + 4 * inputs))?;
        let site_bytes =
            |(gate, signal): (usize, usize)| 300 + 4 * (circuit.gate_names()[gate].len() + circuit.names[signal].len());
        lease.charge(circuit.sites().map(site_bytes).sum())?;
        let (patterns, site_names) = (self.patterns.list(inputs, count, watch)?, site_names(circuit));
        let (tuples, mut simulator) =
            (self.faults.tuples(circuit, &site_names)?, Simulator::new(circuit, &patterns, watch)?);
        let (words, size) = (simulator.words, simulator.words * circuit.outputs.len());
        let (mut response, mut bits) = (lease.filled(0u64, size)?, Vec::new());
        let (mut index, hasher) = (hashbrown::HashTable::<usize>::new(), foldhash::fast::RandomState::default());
        let mut rows: Vec<(usize, Vec<Vec<Fault>>)> = Vec::new();
        tuples.visit(&mut simulator, |simulator, tuple| {
            simulator.respond(&mut response)?;
            let hash = hasher.hash_one(&response[..]);
            match index.find(hash, |&row| bits[row * size..][..size] == response[..]) {
                Some(&row) => {
                    let known = &mut rows[row].1;
                    let is_shorter = tuple.len() < known[0].len();
                    if self.faults != Faults::All {
                        known.insert(if is_shorter { 0 } else { known.len() }, tuple.to_vec());
                    } else if is_shorter {
                        known[0] = tuple.to_vec();
                    }
                }
                None => {
                    lease.charge(row_bytes + 64 * tuple.len())?;
                    lease.reserve(&mut bits, size)?;
                    lease.reserve(&mut rows, 1)?;
                    bits.extend_from_slice(&response);
                    let rehash = |&row: &usize| hasher.hash_one(&bits[row * size..][..size]);
                    index.try_reserve(1, rehash).map_err(|_| Error::Memory)?;
                    index.insert_unique(hash, rows.len(), rehash);
                    rows.push((rows.len(), vec![tuple.to_vec()]));
                }
            }
            Ok(())
        })?;
        rows.sort_unstable_by(|(_, a), (_, b)| (a[0].len(), &a[0]).cmp(&(b[0].len(), &b[0])));
        Ok(Responses { patterns, site_names, words, bits, rows, _lease: lease })
    }

    pub(in crate::problems) fn columns(&self, circuit: &Circuit, watch: &Watch) -> Result<Columns> {
        let (responses, mut columns) = (self.simulate(circuit, watch)?, Columns::default());
        watch.phase("building the table");
        for word in 0..responses.words {
            watch.report(|progress| progress.fraction = Some(word as f64 / responses.words as f64));
            responses.push_attributes(word, circuit.outputs.len(), &mut columns, watch)?;
        }
        let decisions = responses.rows.iter().map(|(_, tuples)| Some(self.decision(&responses, &tuples[0])));
        columns.push(Column::from_labels(if self.detect { "state" } else { "fault" }, decisions)?)?;
        Ok(columns)
    }

    fn decision(&self, responses: &Responses, tuple: &[Fault]) -> String {
        if self.detect && !tuple.is_empty() { "faulty".to_owned() } else { responses.name(tuple) }
    }

    /// For each row its `decision`, and as `witness` the tuples that give it.
    pub(in crate::problems) fn witnesses(&self, circuit: &Circuit, watch: &Watch) -> Result<Frame> {
        let responses = self.simulate(circuit, watch)?;
        let rows = responses.rows.iter().map(|(_, tuples)| tuples);
        Ok(Frame::table()
            .with("decision", Series::lists(rows.clone().map(|tuples| [self.decision(&responses, &tuples[0])])))
            .with("witness", Series::lists(rows.map(|tuples| tuples.iter().map(|tuple| responses.name(tuple))))))
    }
}

impl Responses<'_> {
    fn name(&self, tuple: &[Fault]) -> String {
        let faults: Vec<_> =
            tuple.iter().map(|&(site, value)| format!("{}/{}", self.site_names[site], u8::from(value))).collect();
        if faults.is_empty() { SOUND.to_owned() } else { faults.join(" ") }
    }

    /// Adds the attributes of the patterns in one word. Most cells hold the sound output, and cost no label.
    fn push_attributes(&self, word: usize, outputs: usize, columns: &mut Columns, watch: &Watch) -> Result<()> {
        let (mut lease, mut meter) = (watch.lease(), watch.meter());
        let (mut block, mut wrong) = (Vec::new(), lease.filled(0, self.rows.len())?);
        lease.reserve(&mut block, self.rows.len() * outputs)?;
        for (&(response, _), wrong) in self.rows.iter().zip(&mut wrong) {
            meter.spend(20 * outputs)?;
            block.extend((0..outputs).map(|output| self.bits[(response * outputs + output) * self.words + word]));
            *wrong = block[block.len() - outputs..].iter().zip(&block).fold(0, |any, (own, sound)| any | (own ^ sound));
        }
        for (bit, pattern) in self.patterns[64 * word..].iter().take(64).enumerate() {
            let (name, is_set) = (format!("f({pattern})"), |word: &u64| word >> bit & 1 == 1);
            meter.spend(1000 + 4 * self.rows.len())?;
            if outputs == 1 {
                columns.push(Column::from_integers(&name, block.iter().map(|word| Some(i64::from(is_set(word)))))?)?;
                continue;
            }
            let (mut interner, mut codes) = (Interner::default(), Codes::default());
            interner.code(&spell(block[..outputs].iter().map(is_set)))?;
            for (own, wrong) in block.chunks(outputs).zip(&wrong) {
                if is_set(wrong) {
                    meter.spend(50 + 2 * outputs)?;
                    codes.push(interner.code(&spell(own.iter().map(is_set)))?)?;
                } else {
                    codes.push(0)?;
                }
            }
            let labels: Vec<_> = interner.labels.iter().map(Some).collect();
            columns.push(Column::from_coded(&name, &codes, &labels, Reading::Symbols)?)?;
        }
        Ok(())
    }
}
