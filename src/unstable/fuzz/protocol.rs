//! Protocol lines in both directions, and `chuhe.ini`.

use std::path::Path;

use crate::protocol::{ClockUnit, Command, Dialect, Lines, Ranks, Reply, Startup, Syntax};

const SYNTAXES: [Syntax; 4] = [
    Syntax::new(Dialect::Ucci),
    Syntax::new(Dialect::Uci),
    Syntax { clock_unit: ClockUnit::Seconds, ..Syntax::new(Dialect::Ucci) },
    Syntax { ranks: Ranks::FromOne, ..Syntax::new(Dialect::Uci) },
];

/// Reads lines as an engine does. What is understood must print as one line that is understood too,
/// and a position or a search must keep its meaning.
pub fn read_commands(bytes: &[u8]) -> bool {
    let mut understood = false;
    for line in Lines::new(bytes) {
        for syntax in SYNTAXES {
            let command = match Command::read(&line, syntax) {
                Ok(command) => command,
                Err(why) => {
                    assert_is_one_line(&Reply::Message(why.to_string()).print(syntax));
                    continue;
                }
            };
            understood = true;
            let text = command.print(syntax);
            assert!(!text.contains(['\n', '\r']), "{text:?}");
            let again = Command::parse(text.as_bytes(), syntax).expect("a printed command parses");
            match &command {
                Command::Position(game) | Command::Probe(game) => {
                    assert_eq!(again, command);
                    assert!(game.replay().ok().is_none_or(|it| it.plies() == game.moves.len()));
                }
                Command::Go(_) | Command::BanMoves(_) => assert_eq!(again.print(syntax), text),
                _ => {}
            }
        }
    }
    understood
}

/// Reads lines as the tournament manager does. What is understood must print as one line, and a
/// move must keep its meaning.
pub fn read_replies(bytes: &[u8]) -> bool {
    let mut understood = false;
    for line in Lines::new(bytes) {
        for syntax in SYNTAXES {
            let Ok(reply) = Reply::parse(line.bytes(), syntax) else { continue };
            understood = true;
            let text = reply.print(syntax);
            assert_is_one_line(&text);
            match (reply, Reply::parse(text.as_bytes(), syntax)) {
                (Reply::BestMove(best), Ok(Reply::BestMove(again))) => {
                    assert_eq!((best.mv, best.ponder), (again.mv, again.ponder));
                }
                (Reply::Info(info), Ok(Reply::Info(again))) => assert_eq!(info.pv, again.pv),
                (Reply::BestMove(_) | Reply::Info(_), again) => panic!("{text} reads as {again:?}"),
                _ => {}
            }
        }
    }
    understood
}

/// Reads a `chuhe.ini`. No file is opened or written.
pub fn read_settings(bytes: &[u8]) -> bool {
    let mut startup = Startup::default();
    startup.read_ini(bytes, Path::new(""));
    startup.settings != Startup::default().settings
}

fn assert_is_one_line(text: &str) {
    assert!(text.bytes().all(|byte| matches!(byte, b' '..=b'~')), "{text:?}");
}
