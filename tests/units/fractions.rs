//! Exact thresholds.

use reducta::fraction::Fraction;

#[test]
fn a_double_stands_for_the_simplest_fraction_that_rounds_to_it() {
    for whole in (1..200).chain([999_983, 40_000_001]) {
        for part in (0..=whole).step_by(1 + whole as usize / 200) {
            let number = part as f64 / whole as f64;
            assert_eq!(Fraction::from_f64(number).unwrap(), Fraction::new(part, whole).unwrap());
        }
    }
    assert_eq!(Fraction::from_f64(1e-300).unwrap(), Fraction::ZERO);
    assert_eq!("5/6".parse::<Fraction>().unwrap().of(6), 5);
    assert!(Fraction::from_f64(f64::NAN).is_err() && "7/6".parse::<Fraction>().is_err());
}
