//! Which decisions each elementary set makes more likely than they are overall, and which less.
//!
//! Merging sets keeps lambda exactly if no decision is more likely in one of them and less likely in another. That
//! turns lambda-reducts into a matter of telling rows apart.

use super::atoms::{Atoms, inside, weight};
use crate::control::{Halt, Watch, try_vec};
use crate::table::Value;

/// The decisions that a set does not make less likely, ascending, and whether it makes each more likely.
type Leaning = [(Value, bool)];

/// The different ways in which sets lean. A *class* is the index of one.
pub(crate) struct Leanings(Vec<Box<Leaning>>);

impl Leanings {
    /// The class of each set, or `None` if it leans no way, and what the classes stand for.
    pub fn of(atoms: &Atoms, target: Option<Value>, watch: &Watch) -> Halt<(Vec<Option<u32>>, Self)> {
        let (mut numbers, mut leanings) = (foldhash::HashMap::<Box<Leaning>, u32>::default(), Vec::new());
        let (mut classes, mut leaning, mut meter) = (try_vec(atoms.sets().map(|_| None))?, Vec::new(), watch.meter());
        for (set, class) in atoms.sets().zip(&mut classes) {
            meter.spend(32 + 8 * set.len())?;
            let weight = weight(set);
            leaning.clear();
            if let Some(target) = target {
                // The target and the rest are two decisions, of which a set that leans favours one.
                let excess = atoms.excess(target, inside(set, target), weight);
                leaning.push((Value(u32::from(excess > 0)), excess != 0));
            } else {
                let excesses = set.iter().map(|atom| (atom.decision, atoms.excess(atom.decision, atom.weight, weight)));
                leaning.extend(excesses.filter(|&(_, excess)| excess >= 0).map(|(each, excess)| (each, excess > 0)));
            }
            if leaning.iter().any(|&(_, favoured)| favoured) {
                *class = Some(numbers.get(&leaning[..]).copied().unwrap_or_else(|| {
                    numbers.insert(leaning[..].into(), leanings.len() as u32);
                    leanings.push(leaning[..].into());
                    leanings.len() as u32 - 1
                }));
            }
        }
        Ok((classes, Self(leanings)))
    }

    /// The number of classes.
    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// Whether no class leaves a decision as likely as it was, so that any two of them are opposed.
    pub fn are_all_opposed(&self) -> bool {
        self.0.iter().flatten().all(|&(_, favoured)| favoured)
    }

    /// Whether a class makes a decision more likely; `None` if it makes it less so.
    fn favours(&self, class: u32, decision: Value) -> Option<bool> {
        let leaning = &self.0[class as usize];
        leaning.binary_search_by_key(&decision, |&(each, _)| each).ok().map(|place| leaning[place].1)
    }

    /// Whether the first class makes some decision more likely that the second makes less so.
    fn outdoes(&self, first: u32, second: u32) -> bool {
        self.0[first as usize].iter().any(|&(decision, favoured)| favoured && self.favours(second, decision).is_none())
    }

    /// Whether two classes lean opposite ways on some decision.
    pub fn are_opposed(&self, first: u32, second: u32) -> bool {
        self.outdoes(first, second) || self.outdoes(second, first)
    }

    /// Whether no two of these classes are opposed.
    pub fn agree(&self, classes: impl Iterator<Item = u32> + Clone) -> bool {
        let Some(first) = classes.clone().next() else { return true };
        let disputed = |&(decision, _): &(Value, bool)| {
            let mut views = classes.clone().map(|class| self.favours(class, decision));
            views.clone().any(|view| view.is_none()) && views.any(|view| view == Some(true))
        };
        !classes.clone().any(|class| self.outdoes(class, first)) && !self.0[first as usize].iter().any(disputed)
    }
}
