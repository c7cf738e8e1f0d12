//! Starting values, from `chuhe.ini` and `--option`.

use std::fs;
use std::path::PathBuf;

use tempfile::TempDir;

use crate::client::*;

/// The binary in a folder of its own, with a settings file.
fn installed(ini: &[u8]) -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir_in(binary().parent().unwrap()).unwrap();
    let program = folder.path().join(binary().file_name().unwrap());
    // A copy could still be open for writing in another test's child, and so refuse to start.
    fs::hard_link(binary(), &program).unwrap();
    fs::write(folder.path().join("chuhe.ini"), ini).unwrap();
    (folder, program)
}

fn default_of<'a>(handshake: &'a [String], name: &str) -> &'a str {
    let line = handshake.iter().find(|line| field(line, "option") == Some(name)).unwrap();
    field(line, "default").unwrap()
}

#[test]
fn the_file_reads_as_notepad_saves_it() {
    let text = "; 设置\r\n[Chuhe]\r\n\r\nHash = 8 ; MB\r\nRepetition Rule=CheckBan\r\nlogfile=\"日志 1/a.log\"";
    let marked = format!("\u{feff}{text}");
    for bytes in [
        text.into(),
        text.replace("\r\n", "\r").replace("= 8", "= \"8\"").into_bytes(),
        marked.clone().into_bytes(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        encoding_rs::GBK.encode(text).0.into_owned(),
    ] {
        let (folder, program) = installed(&bytes);
        fs::create_dir(folder.path().join("日志 1")).unwrap();
        let mut engine = Client::spawn(&mut command_for(program));
        let handshake = engine.greet("ucci");
        assert_eq!(default_of(&handshake, "hashsize"), "8");
        assert!(handshake.iter().any(|line| line.contains("combo var checkban")));
        assert_silent(&engine.ask(""));
        let log = fs::read_to_string(folder.path().join("日志 1/a.log")).unwrap();
        assert!(log.contains("> ucci\n"), "{log}");
    }
}

#[test]
fn a_comment_may_follow_any_value() {
    let (folder, program) = installed(
        b"hashsize = 32 ;MB\nskill = 7 #weak\nmultipv=2;lines\nponder=on\t#yes\nevalfile=;none\n\
          logfile = my#1.log ;debug\nbookfiles = a.book;b.book; \"c #3.book\" ;d.book",
    );
    let mut engine = Client::spawn(&mut command_for(program));
    let handshake = engine.greet("ucci");
    let values = ["hashsize", "skill", "multipv", "ponder"].map(|it| default_of(&handshake, it));
    assert_eq!(values, ["32", "7", "2", "true"]);
    let missing = engine.ask("");
    assert_eq!(missing.len(), 3, "{missing:?}");
    for (line, book) in missing.chunks(1).zip(["a.book: ", "b.book: ", "c #3.book: "]) {
        assert_says(line, book);
    }
    assert!(folder.path().join("my#1.log").is_file());
}

#[test]
fn faults_in_the_file_are_reported_after_the_handshake() {
    let (_folder, program) =
        installed(b"threads=2\ncolour=blue\nponder\ngiveup=perhaps\nmultipv=2");
    let mut engine = Client::spawn(command_for(program).args(["--option", "Threads=3"]));
    let handshake = engine.greet("ucci");
    assert!(!handshake.iter().any(|line| line.starts_with("info")));
    assert_eq!(["threads", "multipv"].map(|name| default_of(&handshake, name)), ["3", "2"]);
    let remarks = engine.ask("");
    assert_says(&remarks[..1], "line 2: there is no option called 'colour'");
    assert_says(&remarks[1..2], "line 3: 'ponder' is not of the form NAME=VALUE");
    assert_says(&remarks[2..], "line 4: giveup is true or false");
}

#[test]
fn a_starting_value_holds_without_a_handshake() {
    let search = Client::spawn(chuhe().args(["--option", "MultiPV=2"])).search("go depth 1");
    assert_eq!(search.number("multipv"), 2);
}

#[test]
fn a_bad_option_on_the_command_line_is_bad_usage() {
    for pair in ["colour=blue", "threads", "threads=many"] {
        let output = chuhe().args(["--option", pair]).output().unwrap();
        assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0));
        assert!(String::from_utf8_lossy(&output.stderr).contains("bad --option"));
    }
}
