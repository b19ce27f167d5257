//! Columns of symbols from Arrow. An imported array has not been validated, so its offsets, keys and UTF-8 are checked
//! here, as they are read.

use arrow_array::cast::AsArray;
use arrow_array::{Array, ArrayRef, OffsetSizeTrait, StringViewArray, downcast_dictionary_array};
use arrow_schema::DataType;

use super::{Validity, bit, column, malformed};
use crate::control::try_vec;
use crate::error::Result;
use crate::table::{Codes, Column, Interner, Reading, Row};

/// The cells that are coded at a time.
const BLOCK: usize = 4096;
/// The most bytes that a string view holds itself.
const INLINE: usize = 12;
/// The code of a null.
const MISSING: u32 = 0;
/// What stands for a key that is not in its dictionary.
const STRAY: u32 = u32::MAX;
/// The short strings that are remembered with their codes.
const RECENT: usize = 1 << 8;

/// The codes of some strings, by keys that are equal only for equal strings.
struct Recent([(u128, u32); RECENT]);

impl Recent {
    fn new() -> Self {
        Self([(0, MISSING); RECENT])
    }

    #[inline]
    fn code(&mut self, key: u128, find: impl FnOnce() -> Result<u32>) -> Result<u32> {
        let hash = (key as u64 ^ ((key >> 64) as u64).rotate_left(7)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let known = &mut self.0[(hash >> (64 - RECENT.ilog2())) as usize];
        if known.0 != key || known.1 == MISSING {
            *known = (key, find()?);
        }
        Ok(known.1)
    }
}

/// The cells of one column so far. A label's code is one more than the interner's.
pub(super) struct Labels<'a> {
    name: &'a str,
    interner: Interner,
    codes: Codes,
    /// The last dictionary, which batches often share, and the code of each of its keys.
    dictionary: Option<(ArrayRef, Vec<u32>)>,
}

impl<'a> Labels<'a> {
    pub fn new(name: &'a str) -> Self {
        Self { name, interner: Interner::default(), codes: Codes::default(), dictionary: None }
    }

    /// Appends an array of strings, booleans or nulls, or a dictionary.
    pub fn append(&mut self, array: &ArrayRef) -> Result<()> {
        match array.data_type() {
            DataType::Utf8 => self.strings::<i32>(array),
            DataType::LargeUtf8 => self.strings::<i64>(array),
            DataType::Utf8View => self.views(array, array.as_string_view()),
            DataType::Boolean => {
                let (codes, flags) = ([self.code(b"false")?, self.code(b"true")?], array.as_boolean().values());
                let (bytes, offset) = (flags.values(), flags.offset());
                self.each(array, |_, row| Ok(codes[usize::from(bit(bytes, offset + row))]))
            }
            DataType::Null => self.each(array, |_, _| Ok(MISSING)),
            _ => self.keys(array),
        }
    }

    pub fn finish(self, reading: Reading) -> Result<Column> {
        let labels: Vec<_> = std::iter::once(None).chain(self.interner.labels.iter().map(Some)).collect();
        Column::from_coded(self.name, &self.codes, &labels, reading)
    }

    #[inline]
    fn code(&mut self, bytes: &[u8]) -> Result<u32> {
        let text = str::from_utf8(bytes).map_err(|_| malformed(self.name, "a string is not UTF-8"))?;
        Ok(self.interner.code(text)? as u32 + 1)
    }

    /// Appends the code of each cell that is not null.
    #[inline]
    fn each(&mut self, array: &ArrayRef, mut code: impl FnMut(&mut Self, usize) -> Result<u32>) -> Result<()> {
        let (validity, rows, mut block) = (Validity::of(array), array.len(), [MISSING; BLOCK]);
        for start in (0..rows).step_by(BLOCK) {
            let block = &mut block[..BLOCK.min(rows - start)];
            for (cell, row) in block.iter_mut().zip(start..) {
                *cell = if validity.holds(row) { code(self, row)? } else { MISSING };
            }
            if block.contains(&STRAY) {
                return Err(malformed(self.name, "a key is not in its dictionary"));
            }
            self.codes.extend(block, self.interner.labels.len() + 1)?;
        }
        Ok(())
    }

    fn strings<O: OffsetSizeTrait>(&mut self, array: &ArrayRef) -> Result<()> {
        let strings = array.as_string::<O>();
        let (offsets, bytes) = (strings.value_offsets(), strings.value_data());
        let mut recent = Recent::new();
        self.each(array, |labels, row| {
            let (start, end) = (offsets[row].as_usize(), offsets[row + 1].as_usize());
            let text = bytes.get(start..end).ok_or_else(|| malformed(labels.name, "its offsets are out of range"))?;
            // A short string's key is its length, and then its bytes.
            match bytes[start..].first_chunk().filter(|_| text.len() < size_of::<u128>()) {
                Some(&word) => {
                    let key = (u128::from_le_bytes(word) & ((1 << (8 * text.len())) - 1)) << 8 | text.len() as u128;
                    recent.code(key, || labels.code(text))
                }
                None => labels.code(text),
            }
        })
    }

    /// A view is a length and then the string itself, or else its start, buffer and offset. Equal views within an array
    /// are equal strings, so most cells are coded without reading any text.
    fn views(&mut self, array: &ArrayRef, strings: &StringViewArray) -> Result<()> {
        let (views, buffers) = (&strings.views()[..], strings.data_buffers());
        let mut recent = Recent::new();
        self.each(array, |labels, row| {
            let view = views[row];
            recent.code(view, || {
                let ([length, _, buffer, offset], inline) =
                    ([0, 32, 64, 96].map(|shift| (view >> shift) as u32 as usize), view.to_le_bytes());
                let text = match length {
                    ..=INLINE => Some(&inline[4..4 + length]),
                    _ => buffers.get(buffer).and_then(|buffer| buffer.get(offset..)?.get(..length)),
                };
                labels.code(text.ok_or_else(|| malformed(labels.name, "a view is out of range"))?)
            })
        })
    }

    fn keys(&mut self, array: &ArrayRef) -> Result<()> {
        let values = array.as_any_dictionary().values();
        let codes = match self.dictionary.take() {
            Some((last, codes)) if last.to_data().ptr_eq(&values.to_data()) => codes,
            _ => {
                let entries = column(self.name, values.data_type(), std::slice::from_ref(values), false)?;
                let mut codes = try_vec(Row::all(entries.rows()).map(|_| MISSING))?;
                for (code, row) in codes.iter_mut().zip(Row::all(entries.rows())) {
                    if let Some(label) = entries.domain.label(entries.value(row)) {
                        *code = self.code(label.as_bytes())?;
                    }
                }
                codes
            }
        };
        let keyed = array.as_ref();
        downcast_dictionary_array!(
            keyed => {
                let keys = &keyed.keys().values()[..];
                self.each(array, |_, row| Ok(lookup(&codes, keys[row])))
            }
            _ => Err(malformed(self.name, "its keys are not integers"))
        )?;
        self.dictionary = Some((values.clone(), codes));
        Ok(())
    }
}

#[inline]
fn lookup(codes: &[u32], key: impl TryInto<usize>) -> u32 {
    key.try_into().ok().and_then(|key| codes.get(key)).map_or(STRAY, |&code| code)
}
