//! `chuhe match` and `chuhe merge`, run as a user runs them, mostly against a mock engine.

#[cfg(unix)]
mod browser;
mod faults;
mod harness;
mod mock;
#[cfg(target_os = "linux")]
mod overhead;
mod playing;
mod resuming;
#[cfg(unix)]
mod signals;
