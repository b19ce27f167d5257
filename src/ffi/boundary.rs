//! What every export does at the boundary: check pointers, catch panics, and hand out ownership.

use std::ffi::{CStr, CString};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr;

use libc::c_char;

use super::error::{reducta_error, reducta_status};
use crate::choice::Choice;
use crate::control::Ending;
use crate::error::{Error, Result};
use crate::render::{Format, Render};

/// The status of a call that has succeeded.
pub(super) trait Success {
    fn status(&self) -> reducta_status;
}

impl Success for () {
    fn status(&self) -> reducta_status {
        reducta_status::REDUCTA_OK
    }
}

impl Success for Ending {
    fn status(&self) -> reducta_status {
        if self.stop.is_some() { reducta_status::REDUCTA_PARTIAL } else { reducta_status::REDUCTA_OK }
    }
}

/// Runs the body of a fallible export. No panic passes it.
pub(super) unsafe fn guard<S: Success>(
    error: *mut *mut reducta_error,
    body: impl FnOnce() -> Result<S>,
) -> reducta_status {
    let failure = match catch_unwind(AssertUnwindSafe(body)) {
        Ok(Ok(success)) => return success.status(),
        Ok(Err(failure)) => reducta_error::new(&failure),
        Err(panic) => reducta_error::from_panic(&*panic),
    };
    let status = failure.status;
    if !error.is_null() {
        error.write(hand_out(failure));
    }
    status
}

/// [`guard`] for an export that makes a handle, which is null unless the call succeeds.
pub(super) unsafe fn produce<T, S: Success>(
    out: *mut *mut T,
    error: *mut *mut reducta_error,
    body: impl FnOnce() -> Result<(T, S)>,
) -> reducta_status {
    guard(error, || {
        let out = output(out, ptr::null_mut(), "out")?;
        let (handle, success) = body()?;
        *out = hand_out(handle);
        Ok(success)
    })
}

/// [`guard`] for an export that makes text, which the caller frees with `reducta_text_free`.
pub(super) unsafe fn produce_text(
    out: *mut *mut c_char,
    error: *mut *mut reducta_error,
    body: impl FnOnce() -> Result<Vec<u8>>,
) -> reducta_status {
    guard(error, || {
        let out = output(out, ptr::null_mut(), "out")?;
        let mut text = body()?;
        text.try_reserve_exact(1)?;
        *out = c_string(text).into_raw();
        Ok(())
    })
}

/// A result as text in the named format.
pub(super) unsafe fn render(result: &(impl Render + ?Sized), format: *const c_char) -> Result<Vec<u8>> {
    let name = text(format, "format")?;
    let unknown = || Error::Argument(format!("`format` cannot be `{name}`: it is one of {}", Format::NAMES.join(", ")));
    Ok(result.render(Format::named(name).ok_or_else(unknown)?)?.into_bytes())
}

pub(super) fn hand_out<T>(handle: T) -> *mut T {
    Box::into_raw(Box::new(handle))
}

/// Frees what [`hand_out`] gave. Null is nothing.
pub(super) unsafe fn free<T>(handle: *mut T) {
    if !handle.is_null() {
        drop(Box::from_raw(handle));
    }
}

fn null(name: &str) -> Error {
    Error::Argument(format!("`{name}` is NULL"))
}

pub(super) unsafe fn borrow<'a, T>(pointer: *const T, name: &str) -> Result<&'a T> {
    pointer.as_ref().ok_or_else(|| null(name))
}

pub(super) unsafe fn borrow_mut<'a, T>(pointer: *mut T, name: &str) -> Result<&'a mut T> {
    pointer.as_mut().ok_or_else(|| null(name))
}

/// An output, which may be uninitialised, set to what it holds if the call fails.
pub(super) unsafe fn output<'a, T: Copy>(pointer: *mut T, on_failure: T, name: &str) -> Result<&'a mut T> {
    if !pointer.is_null() {
        pointer.write(on_failure);
    }
    borrow_mut(pointer, name)
}

/// An array, which may be null if it is empty.
pub(super) unsafe fn array<'a, T>(pointer: *const T, len: usize, name: &str) -> Result<&'a [T]> {
    match len {
        0 => Ok(&[]),
        _ if pointer.is_null() => Err(null(name)),
        _ if len > isize::MAX as usize / size_of::<T>() => {
            Err(Error::Argument(format!("`{name}` cannot be {len} long")))
        }
        _ => Ok(std::slice::from_raw_parts(pointer, len)),
    }
}

#[inline]
pub(super) unsafe fn optional_text<'a>(pointer: *const c_char, name: &str) -> Result<Option<&'a str>> {
    if pointer.is_null() {
        return Ok(None);
    }
    // A column has a text in each cell, and most are short ASCII, for which one loop is quicker than two calls.
    let is_ascii = |length: usize| (1..0x80).contains(&*pointer.cast::<u8>().add(length));
    if let Some(length) = (0..32).find(|&length| !is_ascii(length)).filter(|&length| *pointer.add(length) == 0) {
        return Ok(Some(str::from_utf8_unchecked(std::slice::from_raw_parts(pointer.cast(), length))));
    }
    let text = CStr::from_ptr(pointer);
    text.to_str().map(Some).map_err(|_| Error::Argument(format!("`{name}` is not UTF-8: `{}`", text.to_string_lossy())))
}

pub(super) unsafe fn text<'a>(pointer: *const c_char, name: &str) -> Result<&'a str> {
    optional_text(pointer, name)?.ok_or_else(|| null(name))
}

pub(super) unsafe fn texts<'a>(pointer: *const *const c_char, len: usize, name: &str) -> Result<Vec<&'a str>> {
    array(pointer, len, name)?.iter().map(|&item| text(item, name)).collect()
}

/// Checks a caller's index against the number of things that there are.
pub(super) fn in_range(index: usize, count: usize, thing: &str) -> Result<usize> {
    if index < count {
        Ok(index)
    } else {
        Err(Error::Argument(format!("there is no {thing} {index}: there are {count}, counted from 0")))
    }
}

/// Text for C. Tables refuse NUL characters, so only a message that quotes bad input can lose any.
pub(super) fn c_string(text: impl Into<Vec<u8>>) -> CString {
    CString::new(text)
        .unwrap_or_else(|error| c_string(error.into_vec().into_iter().filter(|&byte| byte != 0).collect::<Vec<_>>()))
}

/// An array of C strings that a handle owns. They lie end to end.
#[derive(Default)]
pub(super) struct CTexts {
    _bytes: Vec<u8>,
    pointers: Vec<*const c_char>,
}

// SAFETY: the pointers lead into the bytes beside them, which never change.
unsafe impl Send for CTexts {}
// SAFETY: as above.
unsafe impl Sync for CTexts {}

impl CTexts {
    pub fn new<S: AsRef<str>>(texts: impl IntoIterator<Item = S>) -> Self {
        let mut bytes = Vec::new();
        let append = |text: S| {
            let start = bytes.len();
            bytes.extend(text.as_ref().bytes().filter(|&byte| byte != 0).chain([0]));
            start
        };
        let starts: Vec<_> = texts.into_iter().map(append).collect();
        Self { pointers: starts.into_iter().map(|start| bytes[start..].as_ptr().cast()).collect(), _bytes: bytes }
    }

    pub fn as_slice(&self) -> &[*const c_char] {
        &self.pointers
    }

    pub fn as_ptr(&self) -> *const *const c_char {
        self.pointers.as_ptr()
    }
}
