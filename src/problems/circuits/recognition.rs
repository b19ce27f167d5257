//! Telling the AND gates of an iteration-free circuit from its OR gates, with one query for each.
//!
//! Any part of such a circuit gives 0 on zeros and 1 on ones. So a gate whose first subcircuit gets zeros and whose
//! others get ones gives 1 only if it is an OR, and the known gates above it can be made to pass that on.

use super::{Circuit, Function, spell};
use crate::control::{Control, Stop, Watch};
use crate::error::{Error, Result};
use crate::frame::{Frame, Series};
use crate::problems::text::quoted;

/// One gate that was recognised.
#[derive(Clone, Debug, PartialEq)]
pub struct Recognition {
    /// The gate's name.
    pub gate: String,
    /// The query, with a digit for each input.
    pub pattern: String,
    /// The circuit's answer: true for an OR gate, and false for an AND gate.
    pub is_or: bool,
}

impl Recognition {
    /// A table of `gate`, `function`, `pattern` and `output`.
    pub fn frame(gates: &[Self]) -> Frame {
        Frame::table()
            .with("gate", Series::texts(gates.iter().map(|found| Some(&found.gate))))
            .with("function", Series::texts(gates.iter().map(|found| Some(if found.is_or { "OR" } else { "AND" }))))
            .with("pattern", Series::texts(gates.iter().map(|found| Some(&found.pattern))))
            .with("output", Series::sizes(gates.iter().map(|found| usize::from(found.is_or))))
    }
}

impl Circuit {
    /// Finds which gates are AND and which are OR in a device that is wired like this circuit, whose own AND and OR
    /// gates only hold the places. `query` gets a value for each input, once for each gate, and gives the device's
    /// output, or `None` to stop. The gates come in the order of the queries.
    ///
    /// ```
    /// use reducta::Control;
    /// use reducta::problems::Circuit;
    ///
    /// let control = Control::default();
    /// let wiring = Circuit::load("INPUT(a, b, c)\nOUTPUT(f)\ng = AND(a, b)\nf = AND(g, c)", &control)?;
    /// let gates = wiring.recognise(&control, |x| Some((x[0] || x[1]) && x[2]))?;
    /// assert_eq!(gates.iter().map(|found| (&*found.gate, found.is_or)).collect::<Vec<_>>(), [("f", false), ("g", true)]);
    /// # Ok::<(), reducta::Error>(())
    /// ```
    pub fn recognise(
        &self,
        control: &Control,
        mut query: impl FnMut(&[bool]) -> Option<bool>,
    ) -> Result<Vec<Recognition>> {
        self.check_wiring()?;
        let (watch, inputs) = (Watch::new(control), self.inputs().len());
        let mut lease = watch.lease();
        lease.charge(self.gates.len().saturating_mul(inputs + 100))?;
        watch.phase("querying");
        let mut readers = vec![None; self.names.len()];
        self.sites().for_each(|(gate, signal)| readers[signal] = Some(inputs + gate));
        let (mut is_or, mut found) = (vec![false; self.names.len()], Vec::new());
        for asked in (inputs..self.names.len()).rev() {
            watch.check()?;
            let (mut is_above, mut values) = (vec![false; self.names.len()], vec![false; self.names.len()]);
            std::iter::successors(readers[asked], |&signal| readers[signal]).for_each(|signal| is_above[signal] = true);
            for (signal, gate) in (inputs..self.names.len()).zip(&self.gates).rev() {
                let passed = if is_above[signal] { !is_or[signal] } else { values[signal] };
                for (position, &input) in gate.inputs.iter().enumerate() {
                    values[input] = if signal == asked { position > 0 } else { passed };
                }
            }
            is_or[asked] = query(&values[..inputs]).ok_or(Stop::Cancelled)?;
            let pattern = spell(values[..inputs].iter().copied());
            found.push(Recognition { gate: self.names[asked].clone(), pattern, is_or: is_or[asked] });
        }
        Ok(found)
    }

    fn check_wiring(&self) -> Result<()> {
        let refusal = |why: String| Err(Error::Data(format!("the gates cannot be recognised: {why}")));
        let [output] = self.outputs[..] else {
            return refusal(format!("the circuit has {} outputs, and must have one", self.outputs.len()));
        };
        for (signal, edges) in self.fan_outs().into_iter().enumerate() {
            let name = || quoted(&self.names[signal]);
            let gate = signal.checked_sub(self.inputs().len()).map(|gate| &self.gates[gate]);
            if edges > 1 {
                return refusal(format!("{} is used {edges} times, so the circuit is not iteration-free", name()));
            }
            if gate.is_some_and(|gate| !matches!(gate.function, Function::And | Function::Or) || gate.inputs.len() < 2)
            {
                return refusal(format!("{} is not an AND or an OR of two or more inputs", name()));
            }
            if gate.is_some() && edges == 0 && signal != output {
                return refusal(format!("{} does not lead to the output", name()));
            }
        }
        Ok(())
    }
}
