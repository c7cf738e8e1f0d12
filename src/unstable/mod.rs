//! What the benchmarks and the fuzz targets need from inside the crate.
//!
//! None of it is part of the library's interface: it may change in any release.

pub mod bench;
pub mod fuzz;
