//! Results as text, JSON and CSV.

mod rules;
mod table;
mod tree;
