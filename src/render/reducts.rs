//! Reducts as text, JSON and CSV.
