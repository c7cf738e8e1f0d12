//! Titles that give a game's result: 甲 红先胜 乙.

use super::words::is_space;
use crate::board::Side;
use crate::rules::GameResult;

pub struct Title {
    pub text: String,
    pub result: GameResult,
    /// Whether the result comes first, as it does in a line that closes a game.
    pub leads_with_result: bool,
    /// Whether a remark after a game could well say the same: 红胜, as against 先胜.
    pub could_be_remark: bool,
}

impl Title {
    pub fn read(line: &str) -> Option<Self> {
        let line = line.trim_matches(is_space);
        let is_sentence = line.contains(['，', '。', '！', '？']);
        let verdicts = line.match_indices(['胜', '勝', '负', '負', '和']).take(16);
        verdicts.into_iter().find_map(|(at, verdict)| {
            let after = line[at + verdict.len()..].trim_start_matches(['棋', '局']);
            let (before, order) =
                split_last(&line[..at], &["先手", "先", "后手", "後手", "后", "後"]);
            let (before, colour) = split_last(before, &["红方", "紅方", "黑方", "红", "紅", "黑"]);
            let is_word = !before.ends_with(char::is_alphanumeric)
                && !after.starts_with(char::is_alphanumeric);
            let moves_first = order.starts_with('先');
            let is_bare = order.is_empty() && colour.is_empty();
            let is_between_names =
                [before, after].iter().all(|side| side.contains(char::is_alphabetic));
            let counts = match (is_word, moves_first) {
                (true, true) => true,
                (false, false) => false,
                _ => !is_sentence && (!is_bare || is_between_names || verdict == "和"),
            };
            let is_black = colour.starts_with('黑')
                || (colour.is_empty() && !order.is_empty() && !moves_first);
            let subject = if is_black { Side::Black } else { Side::Red };
            counts.then(|| Self {
                text: line
                    .split(is_space)
                    .filter(|word| !word.is_empty())
                    .collect::<Vec<_>>()
                    .join(" "),
                result: match verdict {
                    "和" => GameResult::Draw,
                    "胜" | "勝" => GameResult::loss_for(!subject),
                    _ => GameResult::loss_for(subject),
                },
                leads_with_result: !before.contains(char::is_alphanumeric),
                could_be_remark: order.is_empty() && !is_between_names,
            })
        })
    }
}

/// Splits off the first of `endings` that the text has, or nothing.
fn split_last<'a>(text: &'a str, endings: &[&str]) -> (&'a str, &'a str) {
    let ending = endings.iter().find(|ending| text.ends_with(*ending));
    text.split_at(text.len() - ending.map_or(0, |ending| ending.len()))
}
