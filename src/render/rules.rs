//! Rules as text, JSON and CSV.
