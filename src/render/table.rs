//! Tables as CSV and ARFF.
