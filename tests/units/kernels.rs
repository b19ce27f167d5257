//! The vector kernels against their plain twins.

use crate::bits::{Portable, Sieve, Word, padded, with_isa};

/// The results of every pass over one random list.
fn passes<W: Word + std::fmt::Debug>(isa: impl Sieve, seed: u64) -> String {
    let mut rng = fastrand::Rng::with_seed(seed);
    let (len, element, candidates) =
        (rng.usize(1..40), rng.usize(..W::BITS), [W::truncate(rng.u64(..) & rng.u64(..) | 1)]);
    let mut list: Vec<W> = (0..len).map(|_| W::truncate((rng.u64(..) & rng.u64(..)) | (seed % 2))).collect();
    list.resize(padded(&candidates, len), W::truncate(u64::MAX));
    let (mut holding, mut lacking) = (candidates, candidates);
    isa.common::<_, true>(&list, element, &mut holding);
    isa.common::<_, false>(&list, element, &mut lacking);
    let (mut held, mut lacked) = (vec![W::default(); 48], vec![W::default(); 48]);
    let kept = [
        isa.sieve::<_, true>(&list, len, element, &candidates, &mut held),
        isa.sieve::<_, false>(&list, len, element, &candidates, &mut lacked),
    ];
    let lists = [&held[..padded(&candidates, kept[0].len)], &lacked[..padded(&candidates, kept[1].len)]];
    let bits = (isa.extract(seed * 77_777, candidates[0].as_()), isa.deposit(seed, candidates[0].as_()));
    format!(
        "{:?}",
        (
            holding,
            lacking,
            kept.map(|k| (k.len, k.stuck)),
            lists,
            isa.smallest(&list, &candidates),
            isa.first_apart(&list, 0, &candidates),
            bits
        )
    )
}

#[test]
fn vector_passes_agree_with_plain_ones() {
    for seed in 0..500 {
        assert_eq!(with_isa!(true, |isa| passes::<u32>(isa, seed)), passes::<u32>(Portable, seed));
        assert_eq!(with_isa!(true, |isa| passes::<u64>(isa, seed)), passes::<u64>(Portable, seed));
    }
}
