//! What differs between an operating system and WebAssembly: clocks, and work in the background.
//!
//! `system` and `wasm` have the same items, and the first documents them.

#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
mod system;
#[cfg(all(target_family = "wasm", target_os = "unknown"))]
mod wasm;

#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
pub use system::*;
#[cfg(all(target_family = "wasm", target_os = "unknown"))]
pub use wasm::*;
