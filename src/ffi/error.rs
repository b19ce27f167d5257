//! Statuses, errors, and the text that the library hands out.

use std::any::Any;
use std::ffi::CString;

use libc::c_char;

use super::boundary::{c_string, free};
use crate::error::Error;

/// How a call ended. Only `REDUCTA_OK` and `REDUCTA_PARTIAL` come with a result; every other status with an error.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum reducta_status {
    /// The result is complete.
    REDUCTA_OK = 0,
    /// A limit that the caller set was reached. The result is the best so far, and its info says why it stopped.
    REDUCTA_PARTIAL = 1,
    /// An argument is NULL, out of range or not UTF-8.
    REDUCTA_ERROR_ARGUMENT = 2,
    /// An option is unknown, has a bad value, or does not go with the call or with another option.
    REDUCTA_ERROR_OPTION = 3,
    /// The data is malformed or ambiguous, or is not a decision table.
    REDUCTA_ERROR_DATA = 4,
    /// The system could not read or write a file.
    REDUCTA_ERROR_IO = 5,
    /// The input is larger than a documented limit.
    REDUCTA_ERROR_TOO_LARGE = 6,
    /// The job does not fit in the memory budget.
    REDUCTA_ERROR_MEMORY = 7,
    /// The call was cancelled, or ran out of time, before there was anything to return.
    REDUCTA_ERROR_STOPPED = 8,
    /// A fault in Reducta. The handles that the call was given are still good.
    REDUCTA_ERROR_INTERNAL = 9,
}

/// Why a call failed. Immutable; free it with `reducta_error_free`.
pub struct reducta_error {
    pub(super) status: reducta_status,
    message: CString,
}

impl reducta_error {
    pub(super) fn new(error: &Error) -> Self {
        let status = match error {
            Error::Argument(_) => reducta_status::REDUCTA_ERROR_ARGUMENT,
            Error::Option(_) => reducta_status::REDUCTA_ERROR_OPTION,
            Error::Data(_) => reducta_status::REDUCTA_ERROR_DATA,
            Error::Io { .. } => reducta_status::REDUCTA_ERROR_IO,
            Error::TooLarge(_) => reducta_status::REDUCTA_ERROR_TOO_LARGE,
            Error::Memory | Error::AddressSpace(_) => reducta_status::REDUCTA_ERROR_MEMORY,
            Error::Stopped(_) => reducta_status::REDUCTA_ERROR_STOPPED,
        };
        Self { status, message: c_string(error.to_string()) }
    }

    pub(super) fn from_panic(panic: &(dyn Any + Send)) -> Self {
        let cause = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        let message =
            format!("a fault in Reducta, which its maintainers want to hear of: {}", cause.unwrap_or("unknown"));
        Self { status: reducta_status::REDUCTA_ERROR_INTERNAL, message: c_string(message) }
    }
}

/// The version of the library, such as "0.1.0". The text is never freed.
#[unsafe(no_mangle)]
pub extern "C" fn reducta_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// What is wrong, where, and what to do about it. It lives as long as `error`, and is "" if that is NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_error_message(error: *const reducta_error) -> *const c_char {
    error.as_ref().map_or(c"", |error| &error.message).as_ptr()
}

/// The status that the failed call returned; `REDUCTA_OK` if `error` is NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_error_status(error: *const reducta_error) -> reducta_status {
    error.as_ref().map_or(reducta_status::REDUCTA_OK, |error| error.status)
}

/// Frees an error.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_error_free(error: *mut reducta_error) {
    free(error);
}

/// Frees text that a call wrote to a `char **`. The text must not have been shortened.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_text_free(text: *mut c_char) {
    if !text.is_null() {
        drop(CString::from_raw(text));
    }
}
