//! Combinational circuits, and the diagnosis of constant faults on the inputs of their gates.
//!
//! The *signals* are the circuit's inputs and then its gates, each after those that feed it. A *site* is one input of
//! one gate, and a *pattern* gives a value to each input of the circuit.

mod bench;
mod diagnosis;
mod faults;
mod function;
mod patterns;
mod recognition;
mod simulator;

pub use diagnosis::Diagnosis;
pub use faults::Faults;
pub use function::Basis;
use function::Function;
pub use patterns::Patterns;
pub use recognition::Recognition;

use super::text::{self, quoted};
use crate::control::{Control, Watch};
use crate::error::{Error, Result};
use crate::frame::{Frame, Series};

/// A combinational circuit. It displays in the `.bench` format.
#[derive(Clone, Debug, PartialEq)]
pub struct Circuit {
    /// The name of each signal.
    names: Vec<String>,
    gates: Vec<Gate>,
    outputs: Vec<usize>,
}

#[derive(Clone, Debug, PartialEq)]
struct Gate {
    function: Function,
    inputs: Vec<usize>,
}

impl Circuit {
    /// Reads a file in the ISCAS `.bench` format. An argument with a line break is the text itself.
    pub fn load(file_or_text: &str, control: &Control) -> Result<Self> {
        text::load(file_or_text, &Watch::new(control), bench::parse)
    }

    /// The names of the inputs, in the order of a pattern's bits.
    pub fn inputs(&self) -> &[String] {
        &self.names[..self.names.len() - self.gates.len()]
    }

    /// The names of the gates, each after those that feed it.
    pub fn gate_names(&self) -> &[String] {
        &self.names[self.inputs().len()..]
    }

    /// The class of the gates' functions.
    pub fn basis(&self) -> Basis {
        Basis::of(self.gates.iter().map(|gate| (gate.function, gate.inputs.len())))
    }

    /// Whether at most one edge leaves each input and each gate.
    pub fn is_iteration_free(&self) -> bool {
        self.fan_outs().iter().all(|&edges| edges <= 1)
    }

    /// The iteration-free circuit in which each use of an input `x` has a copy of its own: `x.1`, `x.2`, ... The
    /// circuit must be a formula, in which at most one edge leaves each gate.
    pub fn split_inputs(&self) -> Result<Self> {
        let (fan_outs, inputs) = (self.fan_outs(), self.inputs().len());
        if let Some(gate) = (inputs..self.names.len()).find(|&signal| fan_outs[signal] > 1) {
            return Err(Error::Data(format!(
                "`split-inputs` needs a formula, but gate {} feeds {} inputs of other gates",
                quoted(&self.names[gate]),
                fan_outs[gate]
            )));
        }
        let mut taken: foldhash::HashSet<String> = self.names.iter().cloned().collect();
        let (mut names, mut firsts) = (Vec::new(), Vec::new());
        for (name, &edges) in self.names.iter().zip(&fan_outs) {
            firsts.push(names.len());
            let copies = (1..).map(|copy| format!("{name}.{copy}")).filter(|copy| taken.insert(copy.clone()));
            if edges > 1 { names.extend(copies.take(edges)) } else { names.push(name.clone()) }
        }
        let outputs = self.outputs.iter().map(|&signal| firsts[signal]).collect();
        let mut gates = self.gates.clone();
        for input in gates.iter_mut().flat_map(|gate| &mut gate.inputs) {
            firsts[*input] += 1;
            *input = firsts[*input] - 1;
        }
        Ok(Self { names, gates, outputs })
    }

    /// The number of edges that leave each signal.
    fn fan_outs(&self) -> Vec<usize> {
        let mut edges = vec![0; self.names.len()];
        self.sites().for_each(|(_, signal)| edges[signal] += 1);
        edges
    }

    /// The gate of each site, and the signal that feeds it.
    fn sites(&self) -> impl Iterator<Item = (usize, usize)> {
        self.gates.iter().enumerate().flat_map(|(index, gate)| gate.inputs.iter().map(move |&signal| (index, signal)))
    }

    fn named(&self, signals: &[usize]) -> impl Iterator<Item = &str> {
        signals.iter().map(|&signal| self.names[signal].as_str())
    }

    pub(super) fn facts(&self) -> Frame {
        let gates = Frame::table()
            .with("gate", Series::texts(self.gate_names().iter().map(Some)))
            .with("function", Series::texts(self.gates.iter().map(|gate| Some(gate.function.to_string()))))
            .with("inputs", Series::lists(self.gates.iter().map(|gate| self.named(&gate.inputs))));
        Frame::record()
            .with("inputs", Series::lists([self.inputs()]))
            .with("outputs", Series::lists([self.named(&self.outputs)]))
            .with("single_faults", 2 * self.sites().count())
            .with("basis", self.basis().name())
            .with("formula", self.fan_outs()[self.inputs().len()..].iter().all(|&edges| edges <= 1))
            .with("iteration_free", self.is_iteration_free())
            .with("gates", gates)
    }
}

/// Bits as text, like `0110`.
fn spell(bits: impl IntoIterator<Item = bool>) -> String {
    bits.into_iter().map(|bit| if bit { '1' } else { '0' }).collect()
}
