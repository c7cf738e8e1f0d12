//! Who has won, if the games show it.

use crate::arena::standings::{Entry, Standings};
use crate::language::{Text, say};

/// `list` has the strongest first.
pub fn verdict(standings: &Standings, list: &[Entry]) -> Text {
    let (first, second) = (&list[0], &list[1]);
    let [name, runner_up] = [first, second].map(|entry| standings.header.name(entry.engine));
    // The interval that the page gives for a duel is infinite if all pairs scored alike.
    let duel = standings.first_pairing().pairs.estimate().filter(|_| list.len() == 2);
    let is_clear = match duel.filter(|duel| duel.los.is_some()) {
        Some(duel) => duel.elo_low > 0.0 || duel.elo_high < 0.0,
        None => first
            .rating
            .zip(second.rating)
            .is_some_and(|(first, second)| first.elo - first.margin > second.elo + second.margin),
    };
    match is_clear {
        true if standings.is_complete() => say::winner(name),
        true => say::leader(name),
        false if first.total.score() == second.total.score() => say::level(name, runner_up),
        false => say::within_error(name, runner_up),
    }
}
