//! Running the program in a scratch folder, and reading what it leaves there.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};

use chuhe::record::{Reader, Record};
use serde_json::Value;
use tempfile::TempDir;

pub const CHUHE: &str = env!("CARGO_BIN_EXE_chuhe");

pub struct Scratch(TempDir);

/// What a run printed, and its exit status.
pub struct Ran {
    pub status: Option<i32>,
    pub out: String,
    pub errors: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let [out, errors] = [output.stdout, output.stderr].map(|b| String::from_utf8(b).unwrap());
        Self { status: output.status.code(), out, errors }
    }
}

impl Ran {
    #[track_caller]
    pub fn assert(&self, status: i32, message: &str) {
        assert!(self.status == Some(status), "{:?}: {}", self.status, self.errors);
        assert!(self.errors.contains(message), "{message:?} is not in {:?}", self.errors);
    }
}

impl Scratch {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(&self.0);
        command
    }

    /// `chuhe match`, into the folder `out` unless the flags name another.
    pub fn tournament(&self, engines: &[String], flags: &str) -> Command {
        let mut command = self.command(CHUHE);
        command.arg("match").args(engines).args(flags.split_whitespace());
        for (flag, default) in [("--out", "out"), ("--startup", "60")] {
            if !flags.contains(flag) {
                command.args([flag, default]);
            }
        }
        command
    }

    pub fn attempt(&self, engines: &[String], flags: &str) -> Ran {
        self.tournament(engines, flags).output().unwrap().into()
    }

    #[track_caller]
    pub fn play(&self, engines: &[String], flags: &str) -> Ran {
        let ran = self.attempt(engines, flags);
        ran.assert(0, "");
        ran
    }

    pub fn chuhe(&self, args: &str) -> Ran {
        self.command(CHUHE).args(args.split(' ')).output().unwrap().into()
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    pub fn write(&self, name: &str, contents: &str) {
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn results(&self, folder: &str) -> Value {
        serde_json::from_str(&self.read(&format!("{folder}/results.json"))).unwrap()
    }

    pub fn games(&self, folder: &str) -> Vec<Record> {
        Reader::open(self.path(folder).join("games.pgn")).unwrap().map(Result::unwrap).collect()
    }

    /// Each game's number, players, moves and result, in order: all that does not vary with time.
    pub fn essence(&self, folder: &str) -> Vec<(u32, String)> {
        let essence = |game: &Record| {
            let players = [game.tag("Red"), game.tag("Black")];
            let text = format!("{players:?} {:?} {:?}", game.game(), game.result());
            (game.tag("GameNumber").unwrap().parse().unwrap(), text)
        };
        let mut games: Vec<_> = self.games(folder).iter().map(essence).collect();
        games.sort();
        games
    }

    /// What the log says was sent to an engine.
    pub fn sent_to(&self, name: &str) -> Vec<String> {
        let log = self.read("log");
        let own = log.lines().filter(|line| line.contains(&format!(" {name} [")));
        own.filter_map(|line| Some(line.split_once("] < ")?.1.to_owned())).collect()
    }
}

#[cfg(unix)]
#[track_caller]
pub fn wait_until(what: &str, mut condition: impl FnMut() -> bool) {
    use std::time::{Duration, Instant};

    let deadline = Instant::now() + Duration::from_secs(60);
    while !condition() {
        assert!(Instant::now() < deadline, "it never came true that {what}");
        std::thread::sleep(Duration::from_millis(5));
    }
}
