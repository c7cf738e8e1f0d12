//! The small pieces of a record's text: tags, headings, results and FEN.

use crate::record::notation::narrow;
use crate::rules::GameResult::{self, BlackWins, Draw, RedWins};

pub fn is_space(c: char) -> bool {
    narrow(c) == ' '
}

pub fn trim(text: &str) -> &str {
    text.trim_start_matches(is_space)
}

/// The first word, and what follows it.
pub fn split_word(text: &str) -> (&str, &str) {
    let text = trim(text);
    text.split_at(text.find(is_space).unwrap_or(text.len()))
}

/// What follows a lower-case `prefix`, which `text` may have in either case and width.
pub fn strip<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let mut rest = text.chars();
    let mut next = || rest.next().map(|c| narrow(c).to_ascii_lowercase());
    prefix.chars().all(|wanted| next() == Some(wanted)).then_some(rest.as_str())
}

/// What follows a whole word.
pub fn strip_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    strip(trim(text), word).filter(|rest| !rest.starts_with(char::is_alphanumeric))
}

/// Reads a result from the start of `text`, and returns what follows. `*` is a result unknown.
pub fn result(text: &str) -> Option<(Option<GameResult>, &str)> {
    const FIGURES: [(&str, Option<GameResult>); 9] = [
        ("1-0", Some(RedWins)),
        ("0-1", Some(BlackWins)),
        ("2-0", Some(RedWins)),
        ("0-2", Some(BlackWins)),
        ("1/2-1/2", Some(Draw)),
        ("½-½", Some(Draw)),
        ("0.5-0.5", Some(Draw)),
        ("1/2", Some(Draw)),
        ("*", None),
    ];
    let (result, rest) = FIGURES
        .into_iter()
        .find_map(|(figure, result)| Some((result, strip(text, figure)?)))
        .or_else(|| result_in_chinese(text).map(|(result, rest)| (Some(result), rest)))?;
    (!rest.starts_with(char::is_alphanumeric)).then_some((result, rest))
}

/// 红胜, 黑方胜, 红先负, 先和, 和棋 and the like.
fn result_in_chinese(text: &str) -> Option<(GameResult, &str)> {
    let verdict = text.trim_start_matches(['红', '紅', '黑', '方', '先']);
    let (won, lost) =
        if text.starts_with('黑') { (BlackWins, RedWins) } else { (RedWins, BlackWins) };
    let mut rest = verdict.chars();
    let result = match rest.next()? {
        '胜' | '勝' if verdict != text => won,
        '负' | '負' if verdict != text => lost,
        '和' => Draw,
        _ => return None,
    };
    Some((result, rest.as_str().trim_start_matches(['棋', '局'])))
}

/// The result that a tag or field gives.
pub fn result_value(value: &str) -> Option<GameResult> {
    let value: String = value.chars().map(narrow).filter(|&c| c != ' ').collect();
    match value.to_ascii_lowercase().replace(':', "-").as_str() {
        "w" | "redwin" | "redwins" => Some(RedWins),
        "l" | "blackwin" | "blackwins" => Some(BlackWins),
        "d" | "1-1" | "draw" | "平局" => Some(Draw),
        value => result(value)?.0,
    }
}

/// Reads `[Name "value"]` from the start of `text`, and returns what follows.
pub fn tag(text: &str) -> Option<(&str, String, &str)> {
    let text = trim(strip(trim(text), "[")?);
    let (name, rest) = text.split_at(text.find(|c: char| !c.is_alphanumeric() && c != '_')?);
    let Some(quoted) = strip(trim(rest), "\"") else {
        let value = rest.trim_end().strip_suffix(']').filter(|value| !value.contains(']'))?;
        let is_tag = is_standard(name) && value.starts_with(is_space);
        return is_tag.then(|| (name, value.to_owned(), ""));
    };
    // Many writers escape nothing, so only a quote before the bracket ends the value.
    let (mut value, mut chars) = (String::new(), quoted.chars());
    while let Some(c) = chars.next() {
        let rest = chars.as_str();
        if c == '\\' && rest.starts_with(['\\', '"']) && rest.trim_end() != "\"]" {
            value.extend(chars.next());
        } else if let Some(rest) = (narrow(c) == '"').then(|| strip(trim(rest), "]")).flatten() {
            return Some((name, value, rest));
        } else {
            value.push(c);
        }
    }
    Some((name, value.trim_end().trim_end_matches([']', '"']).to_owned(), ""))
}

const STANDARD_TAGS: [&str; 18] = [
    "Game",
    "Event",
    "Site",
    "Date",
    "Round",
    "Red",
    "Black",
    "RedTeam",
    "BlackTeam",
    "Result",
    "ECCO",
    "Opening",
    "Variation",
    "FEN",
    "Format",
    "Title",
    "Author",
    "Annotator",
];

fn is_standard(name: &str) -> bool {
    STANDARD_TAGS.contains(&standard_tag_name(name).as_str())
}

/// The usual spelling of a tag's name.
pub fn standard_tag_name(name: &str) -> String {
    let name = match name {
        "标题" | "標題" => "Title".to_owned(),
        "赛事" | "賽事" => "Event".to_owned(),
        "日期" => "Date".to_owned(),
        "地点" | "地點" => "Site".to_owned(),
        "红方" | "紅方" => "Red".to_owned(),
        "黑方" => "Black".to_owned(),
        "结果" | "結果" => "Result".to_owned(),
        _ => match strip(name, "white") {
            Some(rest) => format!("Red{rest}"),
            None => name.chars().map(narrow).collect(),
        },
    };
    let standard = STANDARD_TAGS.into_iter().find(|known| known.eq_ignore_ascii_case(&name));
    standard.map_or(name, str::to_owned)
}

/// A tag as WXF files and pasted games give it: `RED name;;;` or `红方：name`.
pub struct Heading {
    pub name: String,
    pub value: String,
    pub has_colon: bool,
}

pub fn heading(line: &str) -> Option<Heading> {
    let (name, rest) = line.split_at(line.find(|c: char| !c.is_alphanumeric())?);
    let after_colon = strip(trim(rest), ":");
    let value = after_colon.unwrap_or(rest).trim_matches(|c| is_space(c) || c == ';');
    is_standard(name).then(|| Heading {
        name: name.to_owned(),
        value: value.to_owned(),
        has_colon: after_colon.is_some(),
    })
}

/// The text from the first thing in it that has the ten ranks of a FEN.
pub fn find_fen(text: &str) -> Option<&str> {
    let mut words = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '/');
    let is_rank = |rank: &str| (1..=12).contains(&rank.len());
    let is_board = |word: &&str| word.split('/').count() == 10 && word.split('/').all(is_rank);
    let board = words.find(is_board)?;
    Some(&text[text.find(board)?..])
}

/// What parts the fields of a line in a list or a table.
pub fn is_delimiter(c: char) -> bool {
    matches!(narrow(c), ';' | ',' | '|' | '"')
}

fn ends_field(c: char) -> bool {
    is_space(c) || is_delimiter(c) || matches!(c, '<' | '\'')
}

/// Splits a FEN, sound or not, from the start of `text`.
pub fn fen(text: &str) -> Option<(&str, &str)> {
    let text = trim(text);
    let (board, mut rest) = text.split_at(text.find(ends_field).unwrap_or(text.len()));
    let chars = || board.chars().map(narrow);
    if !chars().all(|c| c.is_ascii_alphanumeric() || "/[]".contains(c))
        || chars().filter(|&c| c == '/').count() < 5
    {
        return None;
    }
    loop {
        let field = trim(rest).split(ends_field).next().unwrap_or_default();
        let is_counter = field.chars().all(|c| narrow(c).is_ascii_digit());
        if field.is_empty() || !(is_counter || field.chars().count() == 1 || field == "-b") {
            return Some(text.split_at(text.len() - rest.len()));
        }
        rest = &trim(rest)[field.len()..];
    }
}
