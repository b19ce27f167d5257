//! The tuples of constant faults that a diagnosis must tell apart.

use super::function::WORD_INPUTS;
use super::simulator::Simulator;
use super::{Circuit, Gate};
use crate::error::{Error, Result, suggestion};
use crate::problems::text::quoted;

/// The name of the tuple without faults.
pub(super) const SOUND: &str = "sound";

/// The tuples of faults that may occur. The sound circuit is always among them.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Faults {
    /// One input of one gate is stuck.
    #[default]
    Single,
    /// Any inputs of any gates are stuck.
    All,
    /// These tuples, like `g:a/0 h:g/1`, in which input `a` of gate `g` is stuck at 0 and input `g` of `h` at 1.
    Given(Vec<String>),
}

/// A site, and the value that it is stuck at.
pub(super) type Fault = (usize, bool);

/// A set of tuples: all ways to take one alternative of each factor. The first alternative has no faults.
pub(super) struct Tuples {
    factors: Vec<Vec<Vec<Fault>>>,
}

impl Faults {
    /// The number of tuples that will be simulated.
    pub(super) fn count(&self, circuit: &Circuit) -> f64 {
        match self {
            Self::Single => (1 + 2 * circuit.sites().count()) as f64,
            Self::Given(tuples) => (1 + tuples.len()) as f64,
            Self::All => {
                let mut product = 1f64;
                for gate in &circuit.gates {
                    product *= match gate.inputs.len() {
                        _ if product.is_infinite() => break,
                        ..=WORD_INPUTS => variants(gate, 0).len() as f64,
                        inputs => 3f64.powf(inputs as f64),
                    };
                }
                product
            }
        }
    }

    pub(super) fn tuples(&self, circuit: &Circuit, site_names: &[String]) -> Result<Tuples> {
        let with_sound = |tuples: Vec<Vec<Fault>>| vec![std::iter::once(Vec::new()).chain(tuples).collect()];
        let factors = match self {
            Self::Single => {
                with_sound((0..2 * site_names.len()).map(|fault| vec![(fault / 2, fault % 2 == 1)]).collect())
            }
            Self::Given(texts) => {
                let sites = site_names.iter().map(String::as_str).zip(0..).collect();
                let (mut seen, mut tuples) = (foldhash::HashSet::default(), Vec::new());
                for text in texts.iter().filter(|text| text.trim() != SOUND) {
                    let tuple = parse(text, site_names, &sites)?;
                    tuples.extend((!tuple.is_empty() && seen.insert(tuple.clone())).then_some(tuple));
                }
                with_sound(tuples)
            }
            Self::All => {
                let of_gate = |first: &mut usize, gate: &Gate| {
                    Some(variants(gate, std::mem::replace(first, *first + gate.inputs.len())))
                };
                circuit.gates.iter().scan(0, of_gate).filter(|variants| variants.len() > 1).collect()
            }
        };
        Ok(Tuples { factors })
    }
}

/// For each function that faults can give a gate, the fewest faults that do. A wide gate gets all its tuples.
fn variants(gate: &Gate, first_site: usize) -> Vec<Vec<Fault>> {
    let inputs = gate.inputs.len();
    let pin = |number: usize, pin: usize| [None, Some(false), Some(true)][number / 3usize.pow(pin as u32) % 3];
    let mut all: Vec<Vec<_>> =
        (0..3usize.pow(inputs as u32)).map(|number| (0..inputs).map(|index| pin(number, index)).collect()).collect();
    all.sort_by_key(|stuck| stuck.iter().flatten().count());
    let mut seen = foldhash::HashSet::default();
    all.retain(|stuck| inputs > WORD_INPUTS || seen.insert(gate.function.truth_table(stuck)));
    all.iter()
        .map(|stuck| (first_site..).zip(stuck).filter_map(|(site, &value)| Some((site, value?))).collect())
        .collect()
}

fn parse(text: &str, names: &[String], sites: &foldhash::HashMap<&str, usize>) -> Result<Vec<Fault>> {
    let mut tuple = Vec::new();
    for word in text.split_whitespace() {
        let refusal = |why: &str| Error::Option(format!("`faults` cannot hold {}: {why}", quoted(word)));
        let Some((site, value @ ("0" | "1"))) = word.rsplit_once('/') else {
            return Err(refusal("it is `single`, `all`, or a list of faults like `gate:input/0`"));
        };
        let nearest = || suggestion(site, names.iter().map(String::as_str));
        let site = sites.get(site).ok_or_else(|| refusal(&format!("no gate has such an input{}", nearest())))?;
        tuple.push((*site, value == "1"));
    }
    tuple.sort_unstable();
    tuple.dedup();
    match tuple.array_windows().find(|[a, b]| a.0 == b.0) {
        Some(pair) => Err(Error::Option(format!("`faults` has {} stuck at both 0 and 1", quoted(&names[pair[0].0])))),
        None => Ok(tuple),
    }
}

/// The name of each site: `gate:input`, with `#` and its position in the gate if that name is taken.
pub(super) fn site_names(circuit: &Circuit) -> Vec<String> {
    let (mut names, mut taken) = (Vec::new(), foldhash::HashSet::default());
    for (name, gate) in circuit.gate_names().iter().zip(&circuit.gates) {
        for (input, position) in circuit.named(&gate.inputs).zip(1..) {
            let numbered = (position..).map(|number: usize| format!("{name}:{input}#{number}"));
            names.extend(
                std::iter::once(format!("{name}:{input}")).chain(numbered).find(|name| taken.insert(name.clone())),
            );
        }
    }
    names
}

impl Tuples {
    /// Gives the simulator each tuple in turn, the sound one first, and calls `each` with it. The last factor changes
    /// most often, since the last gates feed the fewest others.
    pub fn visit(
        &self,
        simulator: &mut Simulator,
        mut each: impl FnMut(&mut Simulator, &[Fault]) -> Result<()>,
    ) -> Result<()> {
        let (mut chosen, mut tuple) = (vec![0; self.factors.len()], Vec::new());
        loop {
            each(simulator, &tuple)?;
            let mut factors = self.factors.iter().zip(&mut chosen).rev();
            let advanced = factors.any(|(alternatives, index)| {
                let kept = tuple.len() - alternatives[*index].len();
                tuple.drain(kept..).for_each(|(site, _)| simulator.stick(site, None));
                *index = (*index + 1) % alternatives.len();
                alternatives[*index].iter().for_each(|&(site, value)| simulator.stick(site, Some(value)));
                tuple.extend_from_slice(&alternatives[*index]);
                *index > 0
            });
            if !advanced {
                return Ok(());
            }
        }
    }
}
