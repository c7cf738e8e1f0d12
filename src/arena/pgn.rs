//! A played game as PGN.

use std::io;

use jiff::Timestamp;

use super::played::{MoveStats, PlayedGame, Ply};
use super::standings::Standings;
use crate::board::Side;
use crate::engine::Score;
use crate::language::Phrase;
use crate::record::{Notation, Record};

pub fn text(played: &PlayedGame, standings: &Standings) -> io::Result<String> {
    let (header, fixture) = (&standings.header, standings.schedule.fixture(played.number));
    let mut record = Record::from(&played.replay()?);
    record.set_result(Some(played.result));
    record.set_tag("Event", "Chuhe match");
    record.set_tag("Date", &date(played.finished));
    record.set_tag("Round", &(fixture.round + 1).to_string());
    for side in Side::BOTH {
        record.set_tag(&side.to_string(), header.name(fixture.engines[side]));
    }
    record.set_tag("GameNumber", &(played.number + 1).to_string());
    match fixture.engines.map(|engine| header.settings.engines[engine].limits.to_string()) {
        [red, black] if red == black => record.set_tag("TimeControl", &red),
        [red, black] => {
            record.set_tag("RedTimeControl", &red);
            record.set_tag("BlackTimeControl", &black);
        }
    }
    record.set_tag("Termination", &played.ending.text().english);
    for (index, Ply(_, stats)) in played.plies.iter().enumerate() {
        let nodes = played.nodes.get(index).copied().flatten();
        record.add_comment(
            index + 1,
            &stats.map_or("book".to_owned(), |stats| comment(stats, nodes)),
        );
    }
    record.add_comment(played.plies.len(), &played.explanation);
    Ok(record.to_pgn(Notation::Iccs))
}

/// `+0.25/12 0.103s, n=51234`, as fastchess writes it.
fn comment(MoveStats { score, depth, millis }: MoveStats, nodes: Option<u64>) -> String {
    let score = score.map_or(String::new(), |score| match score {
        Score::Centipawns(score) => format!("{:+.2}", f64::from(score) / 100.0),
        Score::WinIn(plies) => format!("+M{plies}"),
        Score::LossIn(plies) => format!("-M{plies}"),
    });
    let depth = depth.map(|depth| format!("/{depth}")).unwrap_or_default();
    let nodes = nodes.map(|nodes| format!(", n={nodes}")).unwrap_or_default();
    format!("{score}{depth} {}.{:03}s{nodes}", millis / 1000, millis % 1000)
}

/// The day in UTC, as `2024.02.29`.
fn date(seconds_since_1970: u64) -> String {
    let time = seconds_since_1970.try_into().ok().and_then(|s| Timestamp::from_second(s).ok());
    time.map_or("????.??.??".to_owned(), |time| time.strftime("%Y.%m.%d").to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dates_follow_the_calendar() {
        let dates = [0, 1_709_251_199, 1_709_251_200, 4_107_542_400].map(date);
        assert_eq!(dates, ["1970.01.01", "2024.02.29", "2024.03.01", "2100.03.01"]);
    }
}
