//! The sort that a limit can stop.

use crate::control::{CancelToken, Control, Stop, Watch};

fn shuffled() -> Vec<u32> {
    let mut items: Vec<_> = (0..100_000).collect();
    fastrand::Rng::with_seed(1).shuffle(&mut items);
    items
}

#[test]
fn a_cancelled_sort_ends_soon_and_loses_no_item() {
    let token = CancelToken::default();
    let watch = Watch::new(&Control { cancel: Some(token.clone()), ..Control::default() });
    let (mut items, mut comparisons) = (shuffled(), 0);
    let outcome = watch.sort(&mut items, |a, b| {
        comparisons += 1;
        if comparisons == 300_000 {
            token.cancel();
        }
        a.cmp(b)
    });
    assert!(outcome == Err(Stop::Cancelled) && comparisons < 400_000);
    assert_eq!(Watch::unlimited().sort(&mut items, Ord::cmp), Ok(()));
    assert!(items.into_iter().eq(0..100_000));
}

#[test]
#[should_panic = "a fault"]
fn a_panic_in_the_comparison_is_not_taken_for_a_stop() {
    let _ = Watch::unlimited().sort(&mut shuffled(), |_, _| panic!("a fault"));
}
