//! Records that other programs wrote.

use std::fs;
use std::path::{Path, PathBuf};

use chuhe::record::{Reader, Record};
use encoding_rs::{BIG5, GB18030, UTF_8};

use super::{NOTATIONS, full_width, read_one, utf16};

fn cases() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/cases")
}

fn games(bytes: &[u8], name: &str) -> Vec<Record> {
    Reader::new(bytes).map(|game| game.unwrap_or_else(|error| panic!("{name}: {error}"))).collect()
}

fn summary(record: &Record) -> String {
    let result = record.result().map_or("*".to_owned(), |result| result.to_string());
    if record.is_heading() {
        return format!("{0}\t0\t{0}\t{result}", "9/9/9/9/9/9/9/9/9/9 w");
    }
    format!("{}\t{}\t{}\t{result}", record.start(), record.moves().len(), record.game().position())
}

/// Each file's name and bytes, and the summaries of its games.
fn listed_files() -> Vec<(String, Vec<u8>, Vec<String>)> {
    ["games", "records"].into_iter().flat_map(files_listed_in).collect()
}

fn files_listed_in(folder: &str) -> Vec<(String, Vec<u8>, Vec<String>)> {
    let table = fs::read_to_string(cases().join(folder).join("expected.tsv")).unwrap();
    let rows: Vec<Vec<_>> =
        table.lines().skip(1).map(|row| row.splitn(3, '\t').collect()).collect();
    assert!(!rows.is_empty());
    let file = |rows: &[Vec<&str>]| {
        let bytes = fs::read(cases().join(folder).join(rows[0][0])).unwrap();
        (rows[0][0].to_owned(), bytes, rows.iter().map(|row| row[2].to_owned()).collect())
    };
    rows.chunk_by(|a, b| a[0] == b[0]).map(file).collect()
}

#[test]
#[ignore = "needs ../shared/cases"]
fn every_listed_game_is_read_and_survives_each_notation() {
    for (name, bytes, expected) in listed_files() {
        let records = games(&bytes, &name);
        assert_eq!(records.iter().map(summary).collect::<Vec<_>>(), expected, "{name}");
        let warnings: Vec<_> = records.iter().flat_map(Record::warnings).collect();
        let has_bad_variation = name.starts_with("bad-variation") || name == "cbr-v1.cbr";
        assert_eq!(warnings.is_empty(), !has_bad_variation, "{name}: {warnings:?}");
        for (record, notation) in records.iter().flat_map(|r| NOTATIONS.map(|n| (r, n))) {
            let pgn = record.to_pgn(notation);
            assert!(!pgn.contains(char::REPLACEMENT_CHARACTER), "{name}");
            assert_eq!(read_one(&pgn).to_pgn(notation), pgn, "{name}");
            assert_eq!(read_one(GB18030.encode(&pgn).0).to_pgn(notation), pgn, "{name}");
            assert_eq!(summary(&read_one(&pgn)), summary(record), "{name}");
        }
    }
}

#[test]
#[ignore = "needs ../shared/cases"]
fn ordinary_variations_of_the_text_files_read_the_same() {
    let is_binary = |name: &str| ["xqf", "cbr", "cbl", "mxq"].iter().any(|end| name.ends_with(end));
    for (name, bytes, expected) in listed_files().iter().filter(|file| !is_binary(&file.0)) {
        let encoding = match name {
            _ if str::from_utf8(bytes).is_ok() => UTF_8,
            _ if name.contains("big5") => BIG5,
            _ => GB18030,
        };
        // No person types these, so their case and width do not vary.
        let is_data = ["cbf", "pfc", "eglib"].iter().any(|end| name.ends_with(end));
        let text = encoding.decode(bytes).0.replace("\r\n", "\n");
        // Case has meaning in a FEN and in algebraic moves.
        let recased = |case: fn(&str) -> String| {
            let line = |line: &str| {
                if line.contains("FEN") || name.starts_with("san") || is_data {
                    line.to_owned()
                } else {
                    case(line)
                }
            };
            text.split_inclusive('\n').map(line).collect::<String>()
        };
        let variations = [
            text.replace('\n', "\r"),
            text.replace('\n', " \t\r\n\r\n  "),
            format!("\u{FEFF}{text}"),
            format!("My games, 2024 (part 1)\n第１局\n\n{text}\n\n\x1A"),
            if is_data { text.clone() } else { full_width(&text) },
            recased(str::to_lowercase),
            recased(str::to_uppercase),
        ];
        let files = variations.map(String::into_bytes).into_iter();
        for (nth, file) in
            files.chain([utf16(&format!("\u{FEFF}{text}"), u16::to_le_bytes)]).enumerate()
        {
            let name = format!("{name}, variation {nth}");
            assert_eq!(
                &games(&file, &name).iter().map(summary).collect::<Vec<_>>(),
                expected,
                "{name}"
            );
        }
    }
}

#[test]
#[ignore = "needs ../shared/cases"]
fn every_line_of_the_lists_is_a_game() {
    for name in ["master-games.txt", "openings.txt", "mates.epd", "perft-published.epd"] {
        let text = fs::read_to_string(cases().join(name)).unwrap();
        let lines = text.lines().filter(|line| !line.starts_with('#')).count();
        assert_eq!(games(text.as_bytes(), name).len(), lines);
    }
}
