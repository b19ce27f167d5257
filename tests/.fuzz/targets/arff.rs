#![no_main]

mod common;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| common::read_as(reducta::read::Format::Arff, bytes));
