//! The handle of a frame.

use std::ptr;
use std::sync::OnceLock;

use libc::c_char;
use num_traits::ToPrimitive;

use super::boundary::{CTexts, borrow, free, guard, in_range, output, produce_text, render, text};
use super::error::{reducta_error, reducta_status};
use crate::error::{Error, suggestion};
use crate::frame::{Frame, Series};
use crate::render::{Format, Render};

/// Named, typed columns of one length: the form of every tabular result. A *record* is a frame of one row, whose
/// columns are its fields; a field may be a frame itself. Immutable; free it with `reducta_frame_free`.
pub struct reducta_frame {
    frame: Held,
    names: CTexts,
    extras: Vec<Extra>,
    /// The result that the frame was made of, if that has a shorter text for people.
    abridged: Option<Box<dyn Render + Send + Sync>>,
}

/// The frame of a handle. That of an inner handle lies on the heap of the outer frame, and is not copied.
enum Held {
    Outer(Frame),
    Inner(*const Frame),
}

impl std::ops::Deref for Held {
    type Target = Frame;

    fn deref(&self) -> &Frame {
        match self {
            Self::Outer(frame) => frame,
            // SAFETY: an inner handle belongs to the outer one, whose frame never changes.
            Self::Inner(frame) => unsafe { &**frame },
        }
    }
}

/// What C needs of a column beyond the arrays that the frame has.
#[derive(Default)]
struct Extra {
    labels: CTexts,
    reals: Vec<f64>,
    _frames: Vec<reducta_frame>,
    frames: Vec<*const reducta_frame>,
    repeats: OnceLock<Vec<usize>>,
}

/// The code of a missing cell in a column of labels.
pub const REDUCTA_NO_LABEL: u32 = 0xFFFF_FFFF;
const _: () = assert!(REDUCTA_NO_LABEL == crate::frame::NO_LABEL);

/// What the cells of a `reducta_column` are, and so which of its arrays are there.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum reducta_column_type {
    /// Whole numbers, in `integers`. A missing one is `INT64_MIN`.
    REDUCTA_COLUMN_INTEGERS = 0,
    /// Numbers, in `reals`. A missing one is NaN.
    REDUCTA_COLUMN_REALS = 1,
    /// Truth values, in `flags`.
    REDUCTA_COLUMN_FLAGS = 2,
    /// Counts of any size: exact decimal text in `labels[row]`, and the nearest double in `reals[row]`.
    REDUCTA_COLUMN_COUNTS = 3,
    /// Text: `labels[codes[row]]`, unless the code is `REDUCTA_NO_LABEL`.
    REDUCTA_COLUMN_LABELS = 4,
    /// A list of texts in each row: the `labels` of `codes` from `ends[row - 1]`, or 0, up to `ends[row]`.
    REDUCTA_COLUMN_LISTS = 5,
    /// A frame in each row, in `frames`. These belong to the outer frame: do not free them.
    REDUCTA_COLUMN_FRAMES = 6,
}

/// A view of one column. Its arrays live as long as the frame; those that its type does not use are NULL.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct reducta_column {
    /// The column's name.
    pub name: *const c_char,
    /// What its cells are.
    pub kind: reducta_column_type,
    /// The number of rows.
    pub rows: usize,
    /// A whole number for each row.
    pub integers: *const i64,
    /// A number for each row.
    pub reals: *const f64,
    /// A truth value for each row.
    pub flags: *const bool,
    /// Indices into `labels`.
    pub codes: *const u32,
    /// For each row, where its part of `codes` ends.
    pub ends: *const usize,
    /// The texts.
    pub labels: *const *const c_char,
    /// The number of `labels`.
    pub label_count: usize,
    /// A frame for each row.
    pub frames: *const *const reducta_frame,
}

const NO_COLUMN: reducta_column = reducta_column {
    name: ptr::null(),
    kind: reducta_column_type::REDUCTA_COLUMN_INTEGERS,
    rows: 0,
    integers: ptr::null(),
    reals: ptr::null(),
    flags: ptr::null(),
    codes: ptr::null(),
    ends: ptr::null(),
    labels: ptr::null(),
    label_count: 0,
    frames: ptr::null(),
};

impl From<Frame> for reducta_frame {
    fn from(frame: Frame) -> Self {
        Self::new(Held::Outer(frame))
    }
}

impl reducta_frame {
    fn new(frame: Held) -> Self {
        let extra = |(_, series): &(String, Series)| match series {
            Series::Labels { labels, .. } | Series::Lists { labels, .. } => {
                Extra { labels: CTexts::new(labels), ..Extra::default() }
            }
            Series::Counts(counts) => Extra {
                labels: CTexts::new(counts.iter().map(ToString::to_string)),
                reals: counts.iter().map(|count| count.to_f64().unwrap_or(f64::INFINITY)).collect(),
                ..Extra::default()
            },
            Series::Frames(frames) => {
                let frames: Vec<Self> = frames.iter().map(|inner| Self::new(Held::Inner(inner))).collect();
                Extra { frames: frames.iter().map(ptr::from_ref).collect(), _frames: frames, ..Extra::default() }
            }
            Series::Integers(_) | Series::Reals(_) | Series::Flags(_) => Extra::default(),
        };
        let names = CTexts::new(frame.columns().iter().map(|(name, _)| name));
        Self { names, extras: frame.columns().iter().map(extra).collect(), frame, abridged: None }
    }

    /// The frame of a result, which gives its own text.
    pub(super) fn abridged(frame: Frame, result: impl Render + Send + Sync + 'static) -> Self {
        Self { abridged: Some(Box::new(result)), ..frame.into() }
    }

    fn view(&self, index: usize) -> reducta_column {
        use reducta_column_type::*;
        let (series, extra) = (&self.frame.columns()[index].1, &self.extras[index]);
        let bare = reducta_column { name: self.names.as_slice()[index], rows: series.len(), ..NO_COLUMN };
        let labelled =
            reducta_column { labels: extra.labels.as_ptr(), label_count: extra.labels.as_slice().len(), ..bare };
        match series {
            Series::Integers(cells) => {
                reducta_column { kind: REDUCTA_COLUMN_INTEGERS, integers: cells.as_ptr(), ..bare }
            }
            Series::Reals(cells) => reducta_column { kind: REDUCTA_COLUMN_REALS, reals: cells.as_ptr(), ..bare },
            Series::Flags(cells) => reducta_column { kind: REDUCTA_COLUMN_FLAGS, flags: cells.as_ptr(), ..bare },
            Series::Counts(_) => {
                reducta_column { kind: REDUCTA_COLUMN_COUNTS, reals: extra.reals.as_ptr(), ..labelled }
            }
            Series::Labels { codes, .. } => {
                reducta_column { kind: REDUCTA_COLUMN_LABELS, codes: codes.as_ptr(), ..labelled }
            }
            Series::Lists { ends, codes, .. } => {
                reducta_column { kind: REDUCTA_COLUMN_LISTS, codes: codes.as_ptr(), ends: ends.as_ptr(), ..labelled }
            }
            Series::Frames(_) => reducta_column { kind: REDUCTA_COLUMN_FRAMES, frames: extra.frames.as_ptr(), ..bare },
        }
    }
}

/// The number of rows.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_frame_rows(frame: *const reducta_frame) -> usize {
    frame.as_ref().map_or(0, |handle| handle.frame.rows())
}

/// The number of columns.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_frame_columns(frame: *const reducta_frame) -> usize {
    frame.as_ref().map_or(0, |handle| handle.extras.len())
}

/// Whether the frame is a record, and not a table that happens to have one row.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_frame_is_record(frame: *const reducta_frame) -> bool {
    frame.as_ref().is_some_and(|handle| handle.frame.is_record())
}

/// Fills `out` with a view of the column at `index`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_frame_column(
    frame: *const reducta_frame,
    index: usize,
    out: *mut reducta_column,
    error: *mut *mut reducta_error,
) -> reducta_status {
    guard(error, || {
        let (out, handle) = (output(out, NO_COLUMN, "out")?, borrow(frame, "frame")?);
        *out = handle.view(in_range(index, handle.extras.len(), "column")?);
        Ok(())
    })
}

/// Fills `out` with a view of the column called `name`. Later versions may add columns, so prefer names to indices.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_frame_find(
    frame: *const reducta_frame,
    name: *const c_char,
    out: *mut reducta_column,
    error: *mut *mut reducta_error,
) -> reducta_status {
    guard(error, || {
        let (out, handle, name) = (output(out, NO_COLUMN, "out")?, borrow(frame, "frame")?, text(name, "name")?);
        let names = handle.frame.columns().iter().map(|(name, _)| name.as_str());
        let unknown =
            || Error::Argument(format!("the frame has no column `{name}`{}", suggestion(name, names.clone())));
        *out = handle.view(names.clone().position(|known| known == name).ok_or_else(unknown)?);
        Ok(())
    })
}

/// For the column of lists at `index`, gives for each row the row itself, or an earlier one that holds the same
/// and is given for itself. A binding then makes one object for the cells that repeat. Not every repeat is found. The
/// array lives as long as the frame.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_frame_repeats(
    frame: *const reducta_frame,
    index: usize,
    out: *mut *const usize,
    error: *mut *mut reducta_error,
) -> reducta_status {
    guard(error, || {
        let (out, handle) = (output(out, ptr::null(), "out")?, borrow(frame, "frame")?);
        let (name, series) = &handle.frame.columns()[in_range(index, handle.extras.len(), "column")?];
        if !matches!(series, Series::Lists { .. }) {
            return Err(Error::Argument(format!("the column `{name}` does not hold lists")));
        }
        let kept = &handle.extras[index].repeats;
        let repeats = if kept.get().is_some() { Vec::new() } else { series.repeats()? };
        *out = kept.get_or_init(|| repeats).as_ptr();
        Ok(())
    })
}

/// The frame as "text", "json" or "csv". Free the text with `reducta_text_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_frame_render(
    frame: *const reducta_frame,
    format: *const c_char,
    out: *mut *mut c_char,
    error: *mut *mut reducta_error,
) -> reducta_status {
    produce_text(out, error, || {
        let handle = borrow(frame, "frame")?;
        match &handle.abridged {
            Some(result) if text(format, "format")? == Format::Text.name() => render(&**result, format),
            _ => render(&*handle.frame, format),
        }
    })
}

/// Frees a frame.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_frame_free(frame: *mut reducta_frame) {
    free(frame);
}
