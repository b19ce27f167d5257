//! Parameters and bounds, proof-trees, characteristic functions, costs and set covers.

#[path = "../common/mod.rs"]
mod common;

mod command;
mod covers;
mod functions;
mod oracle;
mod parameters;
mod proofs;

use reducta::bounds::BoundsConfig;
use reducta::fraction::Fraction;
use reducta::table::Conflicts;

use common::Plain;

const EXAMPLE: &str = "111:1 010:2 110:2 001:3 100:3";

fn fraction(part: u64, whole: u64) -> Fraction {
    Fraction::new(part, whole).unwrap()
}

/// A small table, with each kind of decision in turn, and with alpha wherever that is defined.
fn case(seed: u64) -> (Plain, BoundsConfig) {
    let plain = Plain::small(seed, 24, 5);
    let alpha = fraction(1 + seed / 4 % 3, [4, 10, 40][(seed / 12 % 3) as usize]);
    let (plain, conflicts, alpha) = match seed % 4 {
        0 => (plain, Conflicts::MostCommon, alpha),
        1 => (plain.with_missing(seed, 6), Conflicts::Generalized, alpha),
        2 => (plain, Conflicts::ManyValued, Fraction::ZERO),
        _ => (plain.many_valued(seed), Conflicts::ManyValued, Fraction::ZERO),
    };
    (plain, BoundsConfig { conflicts: Some(conflicts), alpha })
}

/// The members of a set that is given as bits.
fn members(mask: usize) -> impl Iterator<Item = usize> + Clone {
    (0..usize::BITS as usize).take_while(move |bit| mask >> bit > 0).filter(move |bit| mask >> bit & 1 == 1)
}

fn mask(members: impl IntoIterator<Item = usize>) -> usize {
    members.into_iter().fold(0, |mask, member| mask | 1 << member)
}
