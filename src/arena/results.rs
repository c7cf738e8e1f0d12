//! `results.json`, for scripts. A figure that is undefined or infinite is `null`.

use std::io::{self, Write};

use serde_json::{Value, json};

use super::standings::{Entry, Standings, Wdl};

pub fn write(out: &mut dyn Write, standings: &Standings) -> io::Result<()> {
    let header = &standings.header;
    let engine = |Entry { engine, total, rating }| {
        json!({
            "name": header.name(engine),
            "protocol": header.identities[engine].protocol,
            "games": total.games(),
            "wins": total.wins,
            "draws": total.draws,
            "losses": total.losses,
            "score": total.score(),
            "rating": rating.map(|rating| rating.elo),
            "rating_margin": rating.map(|rating| rating.margin),
            "faults": standings.faults[engine],
        })
    };
    let pairing = |(engines, wdl): ([usize; 2], Wdl)| {
        let estimate = wdl.pairs.estimate();
        json!({
            "engines": engines.map(|engine| header.name(engine)),
            "games": wdl.games(),
            "wins": wdl.wins,
            "draws": wdl.draws,
            "losses": wdl.losses,
            "score": wdl.score(),
            "pentanomial": wdl.pairs,
            "elo": estimate.map(|estimate| estimate.elo),
            "elo_low": estimate.map(|estimate| estimate.elo_low),
            "elo_high": estimate.map(|estimate| estimate.elo_high),
            "nelo": estimate.map(|estimate| estimate.nelo),
            "los": estimate.and_then(|estimate| estimate.los),
        })
    };
    let sprt = header.settings.sprt.map(|sprt| {
        json!({
            "llr": standings.llr(),
            "bounds": sprt.bounds(),
            "accepted": standings.accepted(),
            "accepted_after": standings.verdict.map(|verdict| verdict.games),
        })
    });
    let results = json!({
        "format": "chuhe-results",
        "version": 1,
        "complete": standings.is_complete(),
        "games": standings.games(),
        "scheduled": standings.scheduled,
        "repeated": standings.repeats,
        "caveats": standings.caveats().into_iter().map(|it| it.english).collect::<Vec<_>>(),
        "shard": header.shard,
        "engines": standings.rating_list().into_iter().map(engine).collect::<Value>(),
        "pairings": standings.pairings().map(pairing).collect::<Value>(),
        "sprt": sprt,
        "endings": standings.endings,
        "settings": header.settings,
    });
    writeln!(out, "{results:#}")
}
