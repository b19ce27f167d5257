//! Vector kernels that count the rows in pairs of bit columns.
