//! UCCI and UCI over a worker's messages.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::rc::Rc;
use std::sync::mpsc::TryRecvError;

use wasm_bindgen::prelude::*;

use super::host;
use crate::platform::{self, Background, Pause};
use crate::protocol::{Line, Lines, Server, Startup};

struct Dialogue {
    server: Server,
    /// A message may hold several lines.
    unread: VecDeque<Line>,
}

impl Dialogue {
    fn advance(&mut self) -> ControlFlow<()> {
        self.server.advance(|| {
            while let Some(message) = host::receive() {
                self.unread.extend(Lines::new(message.as_bytes()));
            }
            self.unread.pop_front().ok_or(TryRecvError::Empty)
        })
    }
}

/// Plays the engine's part until `quit`.
#[wasm_bindgen]
pub fn serve() {
    let server = Server::new(Startup::default(), |line| {
        host::send(line);
        Ok(())
    });
    let dialogue = Rc::new(RefCell::new(Dialogue { server, unread: VecDeque::new() }));
    let in_pauses = Rc::clone(&dialogue);
    platform::on_pause(move |kind| {
        // `bench` pauses from within the server. With a job in hand, the dialogue cannot end.
        if host::pause(kind)
            && let Ok(mut dialogue) = in_pauses.try_borrow_mut()
        {
            _ = dialogue.advance();
        }
    });
    while dialogue.borrow_mut().advance().is_continue() {
        if !Background::run() {
            host::pause(Pause::UntilNews);
        }
    }
}
