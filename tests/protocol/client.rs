//! A client that shares no protocol code with the engine.

use std::env;
use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use chuhe::Game;

/// Only a hang takes this long, however busy the machine.
const PATIENCE: Duration = Duration::from_secs(60);

pub const START: &str = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w";
pub const MATE_IN_ONE: &str = "4k4/8R/9/9/9/9/9/9/9/R2K5 w";
pub const MATED: &str = "R3k4/8R/9/9/9/9/9/9/9/3K5 b";

pub fn binary() -> PathBuf {
    env::var_os("CHUHE_ENGINE").map_or(env!("CARGO_BIN_EXE_chuhe").into(), PathBuf::from)
}

pub fn command_for(binary: PathBuf) -> Command {
    let Some(runner) = env::var_os("CHUHE_RUNNER") else { return Command::new(binary) };
    let mut command = Command::new(runner);
    command.arg(binary);
    command
}

pub fn chuhe() -> Command {
    command_for(binary())
}

pub struct Client {
    pub child: Child,
    lines: Receiver<String>,
}

impl Client {
    pub fn spawn(command: &mut Command) -> Self {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let output = BufReader::new(child.stdout.take().unwrap());
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || output.lines().try_for_each(|line| sender.send(line.unwrap())));
        Self { child, lines }
    }

    /// An engine that has finished the handshake of `dialect`, and searches even the opening.
    pub fn new(dialect: &str) -> Self {
        let mut client = Self::spawn(&mut chuhe());
        client.greet(dialect);
        client.send("setoption name OwnBook value false");
        client
    }

    pub fn greet(&mut self, dialect: &str) -> Vec<String> {
        self.send(dialect).until(&format!("{dialect}ok"))
    }

    pub fn send(&mut self, lines: impl AsRef<[u8]>) -> &mut Self {
        let input = self.child.stdin.as_mut().unwrap();
        input.write_all(&[lines.as_ref(), b"\n"].concat()).unwrap();
        self
    }

    /// The next line, or nothing once the engine has closed its output.
    pub fn line(&self) -> Option<String> {
        let line = match self.lines.recv_timeout(PATIENCE) {
            Ok(line) => line,
            Err(RecvTimeoutError::Disconnected) => return None,
            Err(RecvTimeoutError::Timeout) => panic!("the engine hangs"),
        };
        assert!(line.is_ascii() && line.len() < 1024, "some client cannot read: {line}");
        Some(line)
    }

    fn through(&self, is_last: impl Fn(&str) -> bool) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        while !lines.last().is_some_and(|line| is_last(line)) {
            lines.push(self.line().unwrap_or_else(|| panic!("the engine ended after {lines:?}")));
        }
        lines
    }

    /// The lines up to and including the first that starts with `prefix`.
    pub fn until(&self, prefix: &str) -> Vec<String> {
        self.through(|line| line.starts_with(prefix))
    }

    /// Sends `lines`, and returns all that comes before the answer to an `isready`.
    pub fn ask(&mut self, lines: impl AsRef<[u8]>) -> Vec<String> {
        let mut answer = self.send(lines).send("isready").until("readyok");
        answer.pop();
        answer
    }

    pub fn result(&self) -> Search {
        let mut before = self.through(is_result);
        Search { result: before.pop().unwrap(), before }
    }

    pub fn search(&mut self, lines: impl AsRef<[u8]>) -> Search {
        self.send(lines).result()
    }

    /// Checks that no result comes for a while.
    pub fn assert_no_result(&mut self) {
        thread::sleep(Duration::from_millis(100));
        let lines = self.ask("");
        assert!(!lines.iter().any(|line| is_result(line)), "{lines:?}");
    }

    /// The rest of the output of an engine that must now exit with 0.
    pub fn rest(&mut self) -> Vec<String> {
        let lines = std::iter::from_fn(|| self.line()).collect();
        assert!(self.child.wait().unwrap().success(), "{lines:?}");
        lines
    }

    /// Ends the input, and returns the rest of the output.
    pub fn close(&mut self) -> Vec<String> {
        self.child.stdin = None;
        self.rest()
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

#[derive(Debug)]
pub struct Search {
    pub before: Vec<String>,
    pub result: String,
}

impl Search {
    pub fn best(&self) -> &str {
        field(&self.result, "bestmove").unwrap_or_else(|| panic!("no move: {self:?}"))
    }

    pub fn last_info(&self) -> &str {
        let info = self.before.iter().rfind(|line| line.starts_with("info depth"));
        info.unwrap_or_else(|| panic!("no score: {self:?}"))
    }

    /// The value of a key in the last `info depth` line.
    pub fn number(&self, key: &str) -> i64 {
        field(self.last_info(), key).unwrap_or_else(|| panic!("{key}: {self:?}")).parse().unwrap()
    }

    /// Checks that the best move and the move to ponder on can be played.
    pub fn assert_legal(&self, game: &Game) {
        let mut game = game.clone();
        for mv in [Some(self.best()), field(&self.result, "ponder")].into_iter().flatten() {
            game.play(mv.parse().unwrap()).unwrap_or_else(|why| panic!("{why}: {self:?}"));
        }
    }
}

pub fn is_result(line: &str) -> bool {
    line.starts_with("bestmove") || line == "nobestmove"
}

pub fn results(lines: &[String]) -> usize {
    lines.iter().filter(|line| is_result(line)).count()
}

/// The word after `key`.
pub fn field<'a>(line: &'a str, key: &str) -> Option<&'a str> {
    line.split(' ').skip_while(|&word| word != key).nth(1)
}

pub fn game(fen: &str, moves: &str) -> Game {
    let mut game: Game = fen.parse().unwrap();
    moves.split_whitespace().for_each(|mv| game.play(mv.parse().unwrap()).unwrap());
    game
}

/// Checks that the answer is one message, which holds `words`.
#[track_caller]
pub fn assert_says(lines: &[String], words: &str) {
    let is_message =
        |line: &str| ["info message ", "info string "].iter().any(|start| line.starts_with(start));
    assert!(
        matches!(lines, [line] if is_message(line) && line.contains(words)),
        "{words}: {lines:?}"
    );
}

#[track_caller]
pub fn assert_silent(lines: &[String]) {
    assert!(lines.is_empty(), "{lines:?}");
}
