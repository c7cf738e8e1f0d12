//! The worker that the module runs in: its messages, and pauses in which they can arrive.
//!
//! A worker hears nothing until its code returns, and a search is deep in recursion. So the build
//! applies Binaryen's Asyncify, which saves the stack at [`Host::pause`] and rebuilds it afterwards.
//! `package/host.js` is the other half.

use std::cell::{Cell, OnceCell};
use std::time::Duration;

use wasm_bindgen::prelude::*;

use crate::platform::{Instant, Pause};

/// The longest that work goes on without looking for messages.
const SLICE: Duration = Duration::from_millis(10);
/// Room for the locals of the deepest search, even in a build that is not optimised.
const SAVED_STACK_BYTES: usize = 4 << 20;

#[wasm_bindgen]
extern "C" {
    pub type Host;

    #[wasm_bindgen(method)]
    fn receive(this: &Host) -> Option<String>;

    #[wasm_bindgen(method, js_name = hasMessage)]
    fn has_message(this: &Host) -> bool;

    #[wasm_bindgen(method)]
    fn send(this: &Host, message: &str);

    #[wasm_bindgen(method)]
    fn pause(this: &Host, until_message: bool);
}

thread_local! {
    static HOST: OnceCell<Host> = const { OnceCell::new() };
    static SLICE_STARTED: Cell<Instant> = Cell::new(Instant::now());
}

/// Comes before a worker's loop is started. It returns the address that Asyncify's calls take.
#[wasm_bindgen]
pub fn connect(host: Host) -> *mut usize {
    HOST.with(|cell| _ = cell.set(host));
    let words = vec![0_usize; SAVED_STACK_BYTES / size_of::<usize>()].leak();
    let (bounds, stack) = words.split_at_mut(2);
    let stack = stack.as_mut_ptr_range();
    bounds.copy_from_slice(&[stack.start as usize, stack.end as usize]);
    bounds.as_mut_ptr()
}

fn with_host<T>(call: impl FnOnce(&Host) -> T) -> T {
    HOST.with(|cell| call(cell.get().expect("the worker has connected")))
}

pub fn receive() -> Option<String> {
    with_host(Host::receive)
}

pub fn has_message() -> bool {
    with_host(Host::has_message)
}

pub fn send(message: &str) {
    with_host(|host| host.send(message));
}

/// Returns to the event loop, unless it was there only just now, and says whether it did.
pub fn pause(kind: Pause) -> bool {
    let is_due = kind == Pause::UntilNews || SLICE_STARTED.get().elapsed() >= SLICE;
    if is_due {
        with_host(|host| host.pause(kind == Pause::UntilNews));
        SLICE_STARTED.set(Instant::now());
    }
    is_due
}
