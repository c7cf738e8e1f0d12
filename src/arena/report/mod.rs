//! `report.html`: the standings as tables and charts, above the viewer.

mod curve;

use std::io::{self, Write};
use std::path::Path;

use askama::Template;

use super::journal::Reader;
use super::openings::OpeningSource;
use super::played::{Ending, PlayedGame, Ply};
use super::standings::{Entry, Standings, Wdl};
use super::stats::Rating;
use super::summary::percent;
use crate::record::Notation;
use crate::viewer::{Page, ShownGame, ShownMove};
use curve::Curve;

#[derive(Template)]
#[template(path = "arena/report/summary.html", config = "src/askama.toml")]
struct Summary<'a> {
    standings: &'a Standings,
    list: Vec<Entry>,
    curve: Curve,
}

/// Reads the journal twice, so as never to hold more than one game.
pub fn write(out: &mut dyn Write, journal: &Path, standings: &Standings) -> io::Result<()> {
    let games = || {
        let reader = Reader::open(journal).map_err(io::Error::other)?;
        io::Result::Ok(reader.map(|game| game.map_err(io::Error::other)))
    };
    let header = &standings.header;
    let title = match header.identities.len() {
        2 => format!("{} vs {}", header.name(0), header.name(1)),
        _ if header.settings.gauntlet => format!("{} against the field", header.name(0)),
        engines => format!("Round robin of {engines} engines"),
    };
    let subtitle = match (standings.games(), standings.scheduled) {
        (games, _) if standings.is_complete() => format!("{games} games"),
        (games, scheduled) => format!("{games} of {scheduled} games so far"),
    };
    let curve = Curve::trace(games()?, standings)?;
    let summary = Summary { standings, list: standings.rating_list(), curve };
    let notation = Notation::Chinese;
    Page { title: &title, subtitle: &subtitle, summary, notation, scored_by_players: true }
        .write(out, games()?.map(|game| shown(game?, standings)))
}

fn shown(game: PlayedGame, standings: &Standings) -> io::Result<ShownGame> {
    let engines = standings.schedule.fixture(game.number).engines;
    let shown_move = |&Ply(mv, stats)| match stats {
        Some(stats) => {
            let (score, depth, millis) = (stats.score, stats.depth, Some(stats.millis));
            ShownMove { score, depth, millis, ..mv.into() }
        }
        None => ShownMove { comment: "Opening".to_owned(), ..mv.into() },
    };
    Ok(ShownGame {
        number: game.number + 1,
        players: engines.map(|engine| standings.header.name(engine).to_owned()),
        result: Some(game.result),
        label: game.ending.words(),
        start: game.replay()?.start_fen().clone(),
        moves: game.plies.iter().map(shown_move).collect(),
        notes: vec![format!("Game {}: {}.", game.number + 1, game.explanation)],
    })
}

impl Summary<'_> {
    fn name(&self, engine: &usize) -> &str {
        self.standings.header.name(*engine)
    }

    /// The one pairing of a match between two engines.
    fn duel(&self) -> Option<Wdl> {
        (self.list.len() == 2).then(|| self.standings.first_pairing())
    }

    /// Where an error bar starts, and its width, in percent of an axis that holds them all.
    fn error_bar(&self, rating: &Rating) -> (f64, f64) {
        let ratings = self.list.iter().filter_map(|entry| entry.rating);
        let reach = ratings.map(|rating| rating.elo.abs() + rating.margin).fold(1.0, f64::max);
        (50.0 + 50.0 * (rating.elo - rating.margin) / reach, 100.0 * rating.margin / reach)
    }

    /// The commonest first, each with its share of the games.
    fn endings(&self) -> Vec<(Ending, u64, f64)> {
        let share =
            |(&ending, &count)| (ending, count, count as f64 / self.standings.games() as f64);
        let mut endings: Vec<_> = self.standings.endings.iter().map(share).collect();
        endings.sort_by_key(|&(_, count, _)| std::cmp::Reverse(count));
        endings
    }

    fn conditions(&self) -> String {
        let settings = &self.standings.header.settings;
        let openings = match settings.openings {
            OpeningSource::Generated { seed, plies } => {
                format!("Openings of {plies} plies generated from seed {seed}")
            }
            OpeningSource::File { count, .. } => format!("Openings from a file of {count}"),
        };
        let rules = settings.rules;
        let limit = rules.move_limit.map_or("none".to_owned(), |moves| moves.to_string());
        format!(
            "{openings}, each played with both colours. Repetition: {}, at occurrence {}. \
             Move limit: {limit}. Time margin: {} ms.",
            rules.repetition, rules.ruling_at, settings.margin
        )
    }
}
