//! `chuhe match` and `merge`, mostly against a mock engine, and `analyze`, run as a user runs them.

mod analyze;
mod engines;
mod evidence;
mod faults;
mod harness;
mod languages;
mod mock;
mod outputs;
#[cfg(target_os = "linux")]
mod overhead;
mod playing;
mod resuming;
#[cfg(unix)]
mod signals;
