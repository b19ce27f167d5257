//! Instruction sets chosen at run time.
//!
//! A kernel is written once, generic over [`Isa`] and marked `#[inline(always)]`; [`Isa::run`] then compiles it for
//! each instruction set. Holding an [`Avx2`] proves that the processor has those instructions.

#![allow(unsafe_code)]

/// An instruction set that this processor has.
pub(crate) trait Isa: Copy + Send + Sync + 'static {
    /// Runs `kernel`, and whatever is inlined into it, with this instruction set. Mark the closure
    /// `#[inline(always)]` too.
    fn run<T>(self, kernel: impl FnOnce() -> T) -> T;
}

/// The instructions of the baseline target.
#[derive(Clone, Copy)]
pub(crate) struct Portable;

impl Isa for Portable {
    #[inline(never)]
    fn run<T>(self, kernel: impl FnOnce() -> T) -> T {
        kernel()
    }
}

/// AVX2, BMI1, BMI2, LZCNT and POPCNT.
#[cfg(target_arch = "x86_64")]
#[derive(Clone, Copy)]
pub(crate) struct Avx2(());

#[cfg(target_arch = "x86_64")]
impl Avx2 {
    pub fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt");
        present.then_some(Self(()))
    }
}

#[cfg(target_arch = "x86_64")]
impl Isa for Avx2 {
    #[inline(always)]
    fn run<T>(self, kernel: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn enabled<T>(kernel: impl FnOnce() -> T) -> T {
            kernel()
        }
        // SAFETY: `detect` alone makes a `Self`, after finding every feature that `enabled` names.
        unsafe { enabled(kernel) }
    }
}

/// `with_isa!(vector, |isa| body)` evaluates `body` with the best instruction set, or [`Portable`] unless `vector`.
macro_rules! with_isa {
    ($vector:expr, |$isa:ident| $body:expr) => {
        match $vector {
            #[cfg(target_arch = "x86_64")]
            true if $crate::bits::Avx2::detect().is_some() => {
                let $isa = $crate::bits::Avx2::detect().expect("just detected");
                $body
            }
            _ => {
                let $isa = $crate::bits::Portable;
                $body
            }
        }
    };
}
pub(crate) use with_isa;
