//! Writing JSON quickly: a value leaves in large pieces, and a text or a number that repeats is spelled once.

use std::io::{self, BufWriter, Write};

use serde::Serialize;

use crate::frame::Series;

/// The numbers whose spelling is kept, as a power of two.
const REMEMBERED_BITS: u32 = 12;

/// Runs `body` on a buffer of a known type, into which its many small writes are inlined.
fn buffered(
    out: &mut dyn Write,
    body: impl FnOnce(&mut BufWriter<&mut dyn Write>) -> io::Result<()>,
) -> io::Result<()> {
    let mut buffer = BufWriter::with_capacity(1 << 16, out);
    body(&mut buffer)?;
    buffer.into_inner().map(drop).map_err(io::IntoInnerError::into_error)
}

pub(super) fn write(out: &mut dyn Write, value: &impl Serialize) -> io::Result<()> {
    buffered(out, |out| Ok(serde_json::to_writer(out, value)?))
}

fn list<W: Write, T>(
    out: &mut W,
    items: impl Iterator<Item = T>,
    mut item: impl FnMut(&mut W, T) -> io::Result<()>,
) -> io::Result<()> {
    out.write_all(b"[")?;
    for (index, each) in items.enumerate() {
        if index > 0 {
            out.write_all(b",")?;
        }
        item(out, each)?;
    }
    out.write_all(b"]")
}

/// The same as [`write()`], for a column whose cells mostly repeat.
pub(super) fn write_repetitive(out: &mut dyn Write, series: &Series) -> io::Result<()> {
    let quoted = |labels: &[String]| labels.iter().map(serde_json::to_vec).collect::<Result<Vec<_>, _>>();
    buffered(out, |out| match series {
        Series::Labels { codes, labels } => {
            let labels = quoted(labels)?;
            list(out, codes.iter(), |out, &code| {
                out.write_all(labels.get(code as usize).map_or(b"null", Vec::as_slice))
            })
        }
        Series::Lists { labels, .. } => {
            let labels = quoted(labels)?;
            list(out, 0..series.len(), |out, row| {
                list(out, series.codes_at(row).iter(), |out, &code| out.write_all(&labels[code as usize]))
            })
        }
        Series::Reals(cells) => {
            let mut remembered = vec![(0, Vec::new()); 1 << REMEMBERED_BITS];
            list(out, cells.iter(), |out, cell| {
                let slot = cell.to_bits().wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - REMEMBERED_BITS);
                let (bits, text) = &mut remembered[slot as usize];
                if *bits != cell.to_bits() || text.is_empty() {
                    *bits = cell.to_bits();
                    text.clear();
                    serde_json::to_writer(&mut *text, cell)?;
                }
                out.write_all(text)
            })
        }
        _ => Ok(serde_json::to_writer(out, series)?),
    })
}
