//! The subcommands of the core, run as a user runs them: perft, judge, solve, bench and training.

mod allocation;
mod bench;
mod judge;
mod learning;
mod parsers;
mod perft;
mod training;
mod version_1;
mod version_2;

use std::process::Command;

/// How a run of the program ended.
struct Run {
    status: i32,
    out: String,
    err: String,
}

fn program() -> Command {
    Command::new(env!("CARGO_BIN_EXE_chuhe"))
}

fn finish(command: &mut Command) -> Run {
    let output = command.output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run { status: output.status.code().unwrap(), out, err }
}

fn chuhe(args: &[&str]) -> Run {
    finish(program().args(args))
}

fn run_in(folder: &tempfile::TempDir, line: &str) -> Run {
    finish(program().current_dir(folder).args(line.split(' ')))
}

impl Run {
    #[track_caller]
    fn success(self) -> String {
        assert_eq!(self.status, 0, "{}", self.err);
        self.out
    }

    #[track_caller]
    fn assert_refused(self, cause: &str) {
        assert!(
            self.status == 2 && self.out.is_empty() && self.err.contains(cause),
            "{}: {}",
            self.status,
            self.err
        );
    }
}
