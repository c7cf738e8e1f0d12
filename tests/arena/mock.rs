//! A mock engine: this test program, run again with `as-engine` and some habits as its arguments.
//!
//! It shares no protocol code with the runner, and its moves depend only on the position.

use std::io::{self, BufRead, Write};
use std::process::{self, Command};
use std::time::Duration;
use std::{env, fs, thread};

use chuhe::{Move, Position, Square};

const ARGS: [&str; 4] = ["--exact", "mock::engine", "--nocapture", "as-engine"];

/// The ENGINE argument for a mock with habits such as `ucci score=25 fault=crash`.
pub fn mock(name: &str, habits: &str) -> String {
    let program = env::current_exe().unwrap().display().to_string().replace(',', ",,");
    format!("cmd={program},name={name},args={} {habits}", ARGS.join(" "))
}

#[test]
fn engine() {
    if env::args().any(|arg| arg == "as-engine") {
        let mut mock = Mock::new(env::args());
        let _ =
            mock.misbehave_at_start().and_then(|()| mock.serve(io::stdin().lock(), io::stdout()));
        if mock.has("stubborn") {
            hang();
        }
        process::exit(0);
    }
    let script = "uci\nposition fen 3k5/9/9/9/9/9/9/9/r8/R3K4 w - - 0 1\ngo\n";
    let mut said = Vec::new();
    Mock::new(["greedy".to_owned()]).serve(script.as_bytes(), &mut said).unwrap();
    assert!(said.ends_with(b"uciok\ninfo depth 7 score cp 0\nbestmove a0a1\n"));
}

fn hang() -> ! {
    // Not for ever, so that a failing test leaves nothing behind for long.
    thread::sleep(Duration::from_secs(120));
    process::exit(0)
}

struct Mock {
    habits: Vec<String>,
    /// The last `position` command, which the next one usually extends.
    line: String,
    position: Position,
    searches: u32,
    is_pondering: bool,
}

impl Mock {
    fn new(habits: impl IntoIterator<Item = String>) -> Self {
        let habits = habits.into_iter().collect();
        Self {
            habits,
            line: "none".to_owned(),
            position: Position::start(),
            searches: 0,
            is_pondering: false,
        }
    }

    fn has(&self, habit: &str) -> bool {
        self.habits.iter().any(|own| own == habit)
    }

    fn value(&self, key: &str) -> Option<&str> {
        self.habits.iter().find_map(|habit| habit.strip_prefix(key)?.strip_prefix('='))
    }

    fn misbehave_at_start(&self) -> io::Result<()> {
        if self.has("family") {
            // A helper process, as a wrapper script would have. It holds the pipes open.
            let helper = Command::new(env::current_exe()?).args(ARGS).arg("mute").spawn()?;
            let mut pids = fs::File::options().append(true).create(true).open("pids")?;
            pids.write_all(format!("{}\n{}\n", process::id(), helper.id()).as_bytes())?;
        }
        if self.has("broken") {
            eprintln!("the network file is missing");
            process::exit(7);
        }
        if self.has("mute") {
            hang();
        }
        Ok(())
    }

    fn serve(&mut self, input: impl BufRead, mut out: impl Write) -> io::Result<()> {
        // The test harness may have left a line open.
        writeln!(out)?;
        for line in input.lines() {
            let line = line?;
            match line.split(' ').next().unwrap_or_default() {
                "uci" if self.has("only-ucci") => return Ok(()),
                "uci" if !self.has("ucci") => {
                    if let Some(variant) = self.value("variant") {
                        writeln!(
                            out,
                            "option name UCI_Variant type combo default chess var {variant}"
                        )?;
                    }
                    writeln!(out, "option name OwnBook type check default true")?;
                    writeln!(out, "option name Hash type spin default 1 min 1 max 99\nuciok")?;
                }
                "ucci" => {
                    // 象棋 in GBK.
                    out.write_all(b"id name \xcf\xf3\xc6\xe5\r\n")?;
                    if !self.has("seconds") {
                        writeln!(out, "option usemillisec type check default false\r")?;
                    }
                    writeln!(out, "option hashsize type spin min 1 max 99 default 1\r")?;
                    writeln!(out, "option usebook type check default true\r\nucciok\r")?;
                }
                "isready" if !self.has("never-ready") => writeln!(out, "readyok")?,
                "setoption" if line.contains("Refused") => {
                    writeln!(out, "No such option: Refused")?
                }
                "go" if line.starts_with("go ponder") => {
                    self.is_pondering = true;
                    // More than a pipe holds.
                    let chatter = if self.has("chatty") { 100 } else { 0 };
                    out.write_all(format!("{:1000}\n", "info nodes 1").repeat(chatter).as_bytes())?;
                    fs::write("pondered", "")?;
                }
                "ponderhit" | "stop" if std::mem::take(&mut self.is_pondering) => {
                    self.answer(&mut out)?;
                }
                "position" => self.set_position(line),
                "go" => self.go(&mut out)?,
                "stop" if self.value("fault") == Some("slow") => self.answer(&mut out)?,
                "quit" => return Ok(()),
                _ => {}
            }
        }
        Ok(())
    }

    fn first_rank(&self) -> u8 {
        self.value("variant").is_some().into()
    }

    fn set_position(&mut self, line: String) {
        let moves = line.strip_prefix(&self.line).unwrap_or_else(|| {
            let (fen, moves) = line.split_once(" moves").unwrap_or((&line, ""));
            self.position = fen.strip_prefix("position fen ").unwrap().parse().unwrap();
            moves
        });
        for text in moves.split_whitespace().filter(|&word| word != "moves") {
            let square = |text: &str| {
                let rank = text[1..].parse::<u8>().unwrap() - self.first_rank();
                Square::new(text.as_bytes()[0] - b'a', rank).unwrap()
            };
            let (from, to) = text.split_at(text.rfind(char::is_alphabetic).unwrap());
            self.position.play(Move::new(square(from), square(to))).unwrap();
        }
        self.line = line;
    }

    /// A fault comes with the second search of each process.
    fn go(&mut self, out: &mut impl Write) -> io::Result<()> {
        self.searches += 1;
        if self.has("no-network") {
            writeln!(out, "info string ERROR: the network was not loaded\ninfo string Goodbye")?;
            process::exit(1);
        }
        if self.has("gbk") {
            // 正在思考
            out.write_all(b"info message \xd5\xfd\xd4\xda\xcb\xbc\xbf\xbc\r\n")?;
        }
        // Its first search as Black waits for the opponent to get on with pondering.
        while self.has("patient") && self.line.contains("moves") && !fs::exists("pondered")? {
            thread::sleep(Duration::from_millis(10));
        }
        if self.value("hold") == Some(&self.searches.to_string()) && fs::exists("hold")? {
            fs::write("held", "")?;
            while fs::exists("hold")? {
                thread::sleep(Duration::from_millis(10));
            }
        }
        match self.value("fault").filter(|_| self.searches == 2) {
            None => self.answer(out),
            Some("crash") => writeln!(out, "out of memory").map(|()| process::exit(3)),
            Some("hang") => hang(),
            Some("slow") => Ok(()),
            Some("flood") => loop {
                out.write_all(format!("{:1000}\n", "chatter").repeat(100).as_bytes())?;
            },
            Some("endless-line") => loop {
                out.write_all(&[b'x'; 1 << 16])?;
            },
            Some(other) => writeln!(out, "bestmove {other}"),
        }
    }

    fn choose(&self, position: &Position, offset: usize) -> Option<Move> {
        let moves = position.legal_moves();
        let random = moves.get(((position.key() >> 20) as usize + offset) % moves.len().max(1));
        let capture = moves.iter().find(|mv| position.piece_at(mv.to()).is_some());
        capture.filter(|_| self.has("greedy")).or(random).copied()
    }

    fn spell(&self, mv: Move) -> String {
        let square = |at: Square| {
            format!("{}{}", char::from(b'a' + at.file()), at.rank() + self.first_rank())
        };
        square(mv.from()) + &square(mv.to())
    }

    fn answer(&self, out: &mut impl Write) -> io::Result<()> {
        let (mv, mut next) = (self.choose(&self.position, 0).unwrap(), self.position.clone());
        next.play(mv).unwrap();
        // Another mock's reply is known, so `guess=0` is always right and `guess=1` wrong.
        let guess =
            self.value("guess").and_then(|offset| self.choose(&next, offset.parse().unwrap()));
        let word = |word: Option<&str>| word.map(|word| format!(" {word}")).unwrap_or_default();
        let ponder =
            guess.map(|reply| format!(" ponder {}", self.spell(reply))).unwrap_or_default();
        let (unit, score) =
            (if self.has("ucci") { "" } else { "cp " }, self.value("score").unwrap_or("0"));
        let mut answer = format!("info depth 7 score {unit}{score}\n");
        if let Some(bound) = self.value("bound") {
            answer += &format!("info depth 8 score {unit}{score} {bound} nodes 4321\n");
        }
        answer += &format!("bestmove {}{ponder}{}\n", self.spell(mv), word(self.value("say")));
        out.write_all(answer.as_bytes())
    }
}
