//! The page's worker, which plays, analyses and reviews. `page/adviser.js` asks it.
//!
//! A message each way is JSON. Any new one from the page stops the work on the last.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use super::host;
use crate::board::Position;
use crate::engine::{Engine, Event, Options, Progress, Task, Variation};
use crate::platform::{self, Pause};
use crate::record::{Reader, Record};
use crate::review::{Review, Verdict};
use crate::viewer::{NOTATIONS, score_value};

const MOVE_TIME: Duration = Duration::from_secs(1);
pub const REVIEW_TIME: Duration = Duration::from_millis(250);
/// A page that is left open must not drain a battery.
const ANALYSIS_TIME: Duration = Duration::from_secs(120);
const LINES: NonZeroUsize = NonZeroUsize::new(3).unwrap();
const SHOWN_PLIES: usize = 10;
/// Modest enough for a phone.
const TABLE_MEGABYTES: usize = 32;

static STOP: AtomicBool = AtomicBool::new(false);

#[derive(Deserialize)]
struct Request {
    /// Each answer carries it.
    id: u32,
    pgn: String,
    work: Work,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Work {
    /// A move at this level.
    Move(u8),
    Lines,
    Review,
}

#[wasm_bindgen]
pub fn advise() {
    platform::on_pause(|kind| {
        if host::pause(kind) && host::has_message() {
            STOP.store(true, Relaxed);
        }
    });
    let mut engine = Engine::new();
    loop {
        let Some(message) = host::receive() else {
            host::pause(Pause::UntilNews);
            continue;
        };
        let request = serde_json::from_str(&message).expect("the page sends a request or null");
        if let Some(Request { id, pgn, work }) = request
            && !host::has_message()
            && let Some(Ok(record)) = Reader::new(pgn.as_bytes()).next()
        {
            STOP.store(false, Relaxed);
            work.run(&mut engine, record, |answer| host::send(&json!([id, answer]).to_string()));
        }
    }
}

impl Work {
    fn run(self, engine: &mut Engine, record: Record, answer: impl Fn(Value)) {
        let game = record.game();
        // Should there be no room for the table, the search goes on with a smaller one.
        _ = engine.set_options(Options {
            skill: if let Self::Move(level) = self { level } else { Options::FULL_SKILL },
            multi_pv: if let Self::Lines = self { LINES } else { NonZeroUsize::MIN },
            book_without_clock: true,
            table_megabytes: TABLE_MEGABYTES,
            ..Options::default()
        });
        engine.set_game(game.clone());
        match self {
            Self::Move(_) => {
                if let Ok(found) = engine.search_until(Task::for_time(MOVE_TIME), &STOP, drop) {
                    answer(json!({ "move": found.decision.mv }));
                }
            }
            Self::Lines => {
                _ = engine.search_until(Task::for_time(ANALYSIS_TIME), &STOP, |event| {
                    if let Event::Progress(progress) = event {
                        answer(lines(game.position(), &progress));
                    }
                });
            }
            Self::Review => {
                let mut reviewed = 0;
                let step = || {
                    reviewed += 1;
                    answer(json!({ "reviewed": reviewed }));
                };
                let task = Task::for_time(REVIEW_TIME);
                if let Ok(Some(review)) = Review::until(record, engine, &task, &STOP, step) {
                    let verdicts: Vec<_> = review.moves().iter().map(Verdict::from).collect();
                    answer(json!({ "verdicts": json!(verdicts).to_string() }));
                }
            }
        }
    }
}

fn lines(position: &Position, progress: &Progress) -> Value {
    let line = |Variation { score, moves, .. }: &Variation| {
        let shown = || moves.iter().copied().take(SHOWN_PLIES);
        json!({
            "score": score_value(score.for_red(position.side_to_move())),
            "spellings": NOTATIONS.map(|notation| notation.line(position, shown())),
        })
    };
    json!({ "depth": progress.depth, "lines": progress.lines.iter().map(line).collect::<Value>() })
}
