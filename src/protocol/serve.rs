//! The dialogue over standard input and output.

use std::io::{self, Write};
use std::sync::mpsc::{self, Receiver};
use std::thread;

use super::{Line, Lines, Server, Startup};

/// Plays the engine's part until `quit`, the end of the input, or the client's leaving.
pub fn serve(startup: Startup) -> io::Result<()> {
    let input = listen()?;
    let mut server = Server::new(startup, print);
    while server.advance(|| input.try_recv()).is_continue() {
        thread::park();
    }
    Ok(())
}

fn print(line: &str) -> io::Result<()> {
    let mut out = io::stdout().lock();
    out.write_all(format!("{line}\n").as_bytes())?;
    out.flush()
}

/// Reads standard input on a thread of its own, which wakes this one for each line and at the end.
fn listen() -> io::Result<Receiver<Line>> {
    let (sender, receiver) = mpsc::sync_channel(1);
    let session = thread::current();
    thread::Builder::new().spawn(move || {
        let mut lines = Lines::new(io::stdin().lock());
        _ = lines.try_for_each(|line| sender.send(line).map(|()| session.unpark()));
        drop(sender);
        session.unpark();
    })?;
    Ok(receiver)
}
