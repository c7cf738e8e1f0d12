//! `report.html`: the standings as tables and charts, above the viewer.

mod curve;
mod verdict;

use std::io::{self, Write};
use std::path::Path;

use askama::Template;

use super::journal::Reader;
use super::openings::OpeningSource;
use super::played::{Ending, PlayedGame, Ply};
use super::standings::{Entry, Standings, Wdl};
use super::stats::Rating;
use super::summary::percent;
use crate::board::Side;
use crate::book::opening_name;
use crate::language::{Phrase, Text, say};
use crate::record::{Notation, Record};
use crate::rules::Game;
use crate::viewer::{Page, ShownGame, ShownMove, both};
use curve::Curve;
use verdict::verdict;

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
        2 => say::versus(header.name(0), header.name(1)),
        _ if header.settings.gauntlet => say::gauntlet(header.name(0)),
        engines => say::round_robin(engines),
    };
    let subtitle = match (standings.games(), standings.scheduled) {
        (games, _) if standings.is_complete() => say::games(games),
        (games, scheduled) => say::games_so_far(games, scheduled),
    };
    let curve = Curve::trace(games()?, standings)?;
    let summary = Summary { standings, list: standings.rating_list(), curve }.to_string();
    let entrants = (0..header.identities.len()).map(|it| header.name(it).to_owned()).collect();
    Page { title, subtitle, summary, notation: Notation::Chinese, entrants }
        .write(out, games()?.map(|game| shown(game?, standings)))
}

fn shown(game: PlayedGame, standings: &Standings) -> io::Result<ShownGame> {
    let engines = standings.schedule.fixture(game.number).engines;
    let shown_move = |&Ply(mv, stats)| match stats {
        Some(stats) => {
            let (score, depth, millis) = (stats.score, stats.depth, Some(stats.millis));
            ShownMove { score, depth, millis, ..mv.into() }
        }
        None => ShownMove { comment: Some(say::opening_move()), ..mv.into() },
    };
    let players = engines.map(|engine| standings.header.name(engine));
    let mut replayed = game.replay()?;
    replayed.set_rules(standings.header.settings.rules);
    let mut record = Record::from(&replayed);
    Side::BOTH.into_iter().for_each(|side| record.set_tag(&side.to_string(), players[side]));
    record.set_result(Some(game.result));
    Ok(ShownGame {
        number: game.number + 1,
        players: players.map(Phrase::text),
        result: Some(game.result),
        title: None,
        label: Some(game.ending.text()),
        opening: opening_name(&replayed).map(|name| name.text()),
        accuracy: [None; 2],
        notes: vec![say::sentence(say::game(game.number + 1, explanation(&game, &replayed)))],
        pgn: record.to_pgn(Notation::Iccs),
        start: replayed.start_fen().clone(),
        moves: game.plies.iter().map(shown_move).collect(),
        side_lines: Vec::new(),
    })
}

/// The journal has it in English, with the details of a fault.
fn explanation(played: &PlayedGame, game: &Game) -> Text {
    let anew = match (game.outcome(), played.result.winner()) {
        (Some(outcome), _) => outcome.text(),
        (None, Some(winner)) if played.ending == Ending::Resignation => say::resigns(!winner),
        (None, Some(winner)) => say::loses_by(!winner, played.ending),
        (None, None) => played.ending.text(),
    };
    Text { english: played.explanation.clone(), ..anew }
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

    fn conditions(&self) -> Text {
        let settings = &self.standings.header.settings;
        let openings = match settings.openings {
            OpeningSource::Generated { seed, plies } => say::generated_openings(plies, seed),
            OpeningSource::File { count, .. } => say::file_openings(count),
        };
        let rules = settings.rules;
        let limit = rules.move_limit.map_or_else(say::none, |moves| moves.get().text());
        let (rule, occurrence) = (rules.repetition.to_string(), rules.ruling_at.occurrences());
        say::rules_note(openings, rule, occurrence, limit, settings.margin)
    }
}
