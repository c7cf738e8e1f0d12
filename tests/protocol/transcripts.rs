//! Replays what real clients were seen to send, and checks the replies that they need.

use std::fs;
use std::path::Path;

use chuhe::Game;

use crate::client::*;

/// A `go` that has had no result yet.
struct Asked {
    game: Game,
    banned: Vec<String>,
}

#[test]
#[ignore = "needs ../shared"]
fn every_transcript_gets_the_replies_that_its_client_needs() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/cases/transcripts");
    let files: Vec<_> = fs::read_dir(folder).unwrap().map(|file| file.unwrap().path()).collect();
    assert!(!files.is_empty());
    for file in files {
        println!("{}", file.display());
        let script = fs::read_to_string(file).unwrap();
        replay(&script, if script.contains("CR LF") { "\r" } else { "" });
    }
}

fn replay(script: &str, line_end: &str) {
    let mut engine = Client::spawn(&mut chuhe());
    let (mut asked, mut heard) = (Vec::new(), Vec::new());
    let (mut current, mut banned) = (Game::default(), Vec::new());
    for line in script.lines() {
        match line.strip_prefix("# wait ") {
            Some("bestmove" | "nobestmove") => {
                while results(&heard) < asked.len() {
                    heard.push(engine.line().expect("a result"));
                }
            }
            Some(reply) => heard.extend(engine.until(reply)),
            None if line.starts_with('#') => {}
            None => {
                engine.send(format!("{line}{line_end}"));
                if let Some((_, position)) = line.split_once("fen ") {
                    let (fen, moves) = position.split_once("moves").unwrap_or((position, ""));
                    (current, banned) = (game(fen, moves), Vec::new());
                } else if let Some(moves) = line.strip_prefix("banmoves ") {
                    banned = moves.split(' ').map(String::from).collect();
                } else if line.starts_with("go") {
                    asked.push(Asked { game: current.clone(), banned: banned.clone() });
                }
            }
        }
    }
    heard.extend(engine.rest());

    assert_eq!(results(&heard), asked.len(), "{heard:?}");
    for (lines, Asked { game, banned }) in heard.split_inclusive(|line| is_result(line)).zip(asked)
    {
        let (result, before) = lines.split_last().unwrap();
        let search = Search { before: before.to_vec(), result: result.clone() };
        if game.position().legal_moves().is_empty() {
            assert_eq!(search.result, "nobestmove");
        } else {
            search.assert_legal(&game);
            assert!(!banned.iter().any(|mv| mv == search.best()), "{search:?}");
            assert_eq!(field(search.last_info(), "pv"), Some(search.best()));
        }
    }
    for line in heard.iter().filter(|line| !is_result(line)) {
        assert!(!["draw", "resign", "bestmove"].iter().any(|word| line.contains(word)), "{line}");
        if line.starts_with("info depth") {
            let keys = ["score", "time", "nps", "pv"];
            assert!(
                keys.iter().all(|key| field(line, key).is_some()) && !line.contains("  "),
                "{line}"
            );
        } else if line.starts_with("info") {
            // The transcripts name books that are not here. Nothing else deserves a complaint.
            assert!(line.contains("BOOK.DAT"), "{line}");
        }
    }
}
