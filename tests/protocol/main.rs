//! The real binary, driven as GUIs drive it.
//!
//! `CHUHE_ENGINE` names another binary to test, and `CHUHE_RUNNER` a program that starts it, such
//! as `wine`.

mod bad_input;
mod books;
mod client;
#[cfg(unix)]
mod clients;
mod options;
#[cfg(unix)]
mod process;
mod searches;
mod startup;
mod stress;
mod transcripts;
