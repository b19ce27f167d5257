//! Trees as text and JSON.
