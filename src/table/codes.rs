//! The cells of one column, as indices of values in the narrowest type that holds them.

use std::collections::TryReserveError;

use super::{Row, Value};
use crate::control::try_vec;

/// The type of one stored cell.
pub(crate) trait Code: Copy + Ord + Send + Sync + 'static {
    fn index(self) -> usize;
    fn new(index: usize) -> Self;
}

macro_rules! code_types {
    ($($type:ty),*) => {$(
        impl Code for $type {
            #[inline(always)]
            fn index(self) -> usize {
                self as usize
            }

            #[inline(always)]
            fn new(index: usize) -> Self {
                index as Self
            }
        }
    )*};
}
code_types!(u8, u16, u32);

/// A code for each row.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Codes {
    U8(Vec<u8>),
    U16(Vec<u16>),
    U32(Vec<u32>),
}

/// `with_codes!(codes, |cells| body)` compiles `body` once for each width, with `cells` a vector of [`Code`].
macro_rules! with_codes {
    ($codes:expr, |$cells:ident| $body:expr) => {
        match $codes {
            $crate::table::Codes::U8($cells) => $body,
            $crate::table::Codes::U16($cells) => $body,
            $crate::table::Codes::U32($cells) => $body,
        }
    };
}
pub(crate) use with_codes;

impl Default for Codes {
    fn default() -> Self {
        Self::U8(Vec::new())
    }
}

impl Codes {
    /// Collects codes that are all below `values`.
    #[inline]
    pub fn collect(values: usize, codes: impl ExactSizeIterator<Item = usize>) -> Result<Self, TryReserveError> {
        Ok(match values {
            0..=0x100 => Self::U8(try_vec(codes.map(Code::new))?),
            0x101..=0x1_0000 => Self::U16(try_vec(codes.map(Code::new))?),
            _ => Self::U32(try_vec(codes.map(Code::new))?),
        })
    }

    pub fn len(&self) -> usize {
        with_codes!(self, |cells| cells.len())
    }

    /// One cell. Loops over many rows use [`with_codes`] instead.
    #[inline]
    pub fn get(&self, row: Row) -> Value {
        with_codes!(self, |cells| Value::new(cells[row.index()].index()))
    }

    /// Appends a code, widening the cells if it needs that.
    #[inline]
    pub fn push(&mut self, code: usize) -> Result<(), TryReserveError> {
        self.widen(code + 1)?;
        with_codes!(self, |cells| {
            cells.try_reserve(1)?;
            cells.push(Code::new(code));
        });
        Ok(())
    }

    /// Appends codes that are all below `values`.
    #[cfg(any(feature = "arrow", feature = "files"))]
    pub fn extend(&mut self, codes: &[u32], values: usize) -> Result<(), TryReserveError> {
        fn append<C: Code>(cells: &mut Vec<C>, codes: &[u32]) -> Result<(), TryReserveError> {
            cells.try_reserve(codes.len())?;
            cells.extend(codes.iter().map(|&code| C::new(code as usize)));
            Ok(())
        }
        self.widen(values)?;
        with_codes!(self, |cells| append(cells, codes))
    }

    /// Makes the cells wide enough for codes below `values`.
    #[inline]
    fn widen(&mut self, values: usize) -> Result<(), TryReserveError> {
        let room = match self {
            Self::U8(_) => 0x100,
            Self::U16(_) => 0x1_0000,
            Self::U32(_) => usize::MAX,
        };
        if values > room {
            *self = with_codes!(&*self, |cells| Self::collect(values, cells.iter().map(|cell| cell.index())))?;
        }
        Ok(())
    }

    /// The cells with each code `c` replaced by `new[c]`, which is below `values`.
    pub fn recode(&self, new: &[u32], values: usize) -> Result<Self, TryReserveError> {
        with_codes!(self, |cells| Self::collect(values, cells.iter().map(|cell| new[cell.index()] as usize)))
    }

    /// The cells of the given rows, in that order.
    pub fn gather(&self, rows: &[Row]) -> Result<Self, TryReserveError> {
        let picked = rows.iter().map(|row| row.index());
        Ok(match self {
            Self::U8(cells) => Self::U8(try_vec(picked.map(|row| cells[row]))?),
            Self::U16(cells) => Self::U16(try_vec(picked.map(|row| cells[row]))?),
            Self::U32(cells) => Self::U32(try_vec(picked.map(|row| cells[row]))?),
        })
    }

    /// How many cells hold each of the first `values` codes.
    pub fn counts(&self, values: usize) -> Vec<usize> {
        let mut counts = vec![0; values];
        with_codes!(self, |cells| cells.iter().for_each(|cell| counts[cell.index()] += 1));
        counts
    }

    /// Whether any cell holds each of the first `values` codes.
    pub fn present(&self, values: usize) -> Vec<bool> {
        let mut present = vec![false; values];
        with_codes!(self, |cells| cells.iter().for_each(|cell| present[cell.index()] = true));
        present
    }
}
