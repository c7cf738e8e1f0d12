//! The standings in words.

use std::fmt;

use super::openings::OpeningSource;
use super::played::PlayedGame;
use super::standings::{Entry, Standings, Wdl};
use super::stats::{Estimate, Rating};
use crate::language::{Phrase, Text, say};

/// `+12.3 ± 4.5`. A sweep is `+inf`.
fn elo_text(elo: f64, margin: f64) -> String {
    // Adding zero turns -0 into 0.
    let elo = (elo * 10.0).round() / 10.0 + 0.0;
    if elo.is_finite() { format!("{elo:+.1} ± {margin:.1}") } else { format!("{elo:+}") }
}

pub fn percent(share: Option<f64>) -> String {
    share.map_or("-".to_owned(), |share| format!("{:.1}%", 100.0 * share))
}

impl fmt::Display for Wdl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "+{} ={} -{}", self.wins, self.draws, self.losses)
    }
}

impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&elo_text(self.elo, self.margin()))
    }
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&elo_text(self.elo, self.margin))
    }
}

impl Standings {
    /// The score in one line.
    pub fn headline(&self) -> String {
        if let [wdl] = self.results[..] {
            let elo = wdl.pairs.estimate().map(|elo| format!(", Elo {elo}")).unwrap_or_default();
            let llr = self.llr().map(|llr| format!(", LLR {llr:.2}")).unwrap_or_default();
            return format!("{} vs {}: {wdl}{elo}{llr}", self.header.name(0), self.header.name(1));
        }
        let score = |entry: &Entry| {
            format!("{} {}", self.header.name(entry.engine), percent(entry.total.score()))
        };
        self.rating_list().iter().map(score).collect::<Vec<_>>().join(", ")
    }

    /// A line about a game that an engine lost by misbehaving.
    pub(super) fn fault_line(&self, game: &PlayedGame) -> Option<String> {
        let [red, black] = self.schedule.fixture(game.number).engines.map(|e| self.header.name(e));
        let (number, explanation) = (game.number + 1, &game.explanation);
        game.ending.is_fault().then(|| format!("game {number}, {red} vs {black}: {explanation}"))
    }

    /// What a reader of the figures should know.
    pub(super) fn caveats(&self) -> Vec<Text> {
        let engines = self.header.settings.engines.iter().enumerate();
        let possible: Vec<_> = engines
            .filter_map(|(at, it)| {
                Some(say::one_limit(self.header.name(at), it.limits.first_of_several()?))
            })
            .collect();
        // The journal has them in English only.
        let stored = self.header.caveats.iter().map(|caveat| {
            possible.iter().find(|it| it.english == *caveat).map_or(caveat.text(), Text::clone)
        });
        self.repeats_line().into_iter().chain(stored).collect()
    }

    fn repeats_line(&self) -> Option<Text> {
        let settings = &self.header.settings;
        let (repeats, games) = (Some(self.repeats).filter(|&count| count > 0)?, self.games());
        let openings = match settings.openings {
            OpeningSource::Generated { plies, .. } => say::generated_openings_recur(plies),
            OpeningSource::File { .. } => say::file_openings_recur(),
        };
        let engines = match settings.engines.iter().any(|engine| engine.limits.is_timed()) {
            true => say::engines_play_alike(),
            false => say::search_is_fixed(),
        };
        let advice = if self.is_exhausted { say::test_given_up() } else { say::give_it() };
        Some(say::games_repeat(repeats, games, openings, engines, advice))
    }

    /// The test, where it stands, and its verdict.
    pub(super) fn sprt_line(&self) -> Option<Text> {
        let (sprt, llr) = (self.header.settings.sprt?, self.llr()?);
        let verdict = self.verdict.map_or_else(say::undecided, |verdict| {
            say::accepted(format!("{:?}", verdict.accepted), verdict.games)
        });
        let ([lower, upper], unit) = (sprt.bounds(), sprt.unit());
        let test = format!("SPRT [{}, {}] {unit}", sprt.elo0, sprt.elo1);
        let state = format!("{test}: LLR {llr:.2} ({lower:.2}, {upper:.2})");
        Some(Text::join([state.text(), verdict], say::comma()))
    }
}

impl fmt::Display for Standings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (engines, wdl) in self.pairings() {
            let [first, second] = engines.map(|engine| self.header.name(engine));
            let (games, score) = (wdl.games(), percent(wdl.score()));
            writeln!(f, "{first} vs {second}: {wdl} in {games} games, {score}")?;
            if let Some(elo) = wdl.pairs.estimate() {
                writeln!(f, "  Elo {elo}, LOS {}, pairs {:?}", percent(elo.los), wdl.pairs.0)?;
            }
        }
        if self.results.len() > 1 {
            writeln!(f, "\nRank             Elo   Games   Score  Engine")?;
            for (rank, Entry { engine, total, rating }) in (1..).zip(self.rating_list()) {
                let rating = rating.map_or("-".to_owned(), |rating| rating.to_string());
                let (games, score) = (total.games(), percent(total.score()));
                let name = self.header.name(engine);
                writeln!(f, "{rank:>4} {rating:>15} {games:>7} {score:>7}  {name}")?;
            }
            writeln!(f)?;
        }
        self.sprt_line().iter().try_for_each(|line| writeln!(f, "{}", line.english))?;
        self.caveats().iter().try_for_each(|caveat| writeln!(f, "Note: {}", caveat.english))?;
        let faults = (self.faults.iter().enumerate())
            .map(|(engine, faults)| (format!("Faults of {}", self.header.name(engine)), faults));
        for (title, counts) in [("Endings".to_owned(), &self.endings)].into_iter().chain(faults) {
            let counts: Vec<_> =
                counts.iter().map(|(e, n)| format!("{} {n}", e.text().english)).collect();
            if !counts.is_empty() {
                writeln!(f, "{title}: {}", counts.join(", "))?;
            }
        }
        Ok(())
    }
}
