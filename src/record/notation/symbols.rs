//! The characters of Chinese notation and WXF.

use super::Spelling;
use super::relative::{Direction, Place, Relative};
use crate::board::{Kind, Piece, Side};

const NUMERALS: [char; 9] = ['一', '二', '三', '四', '五', '六', '七', '八', '九'];
const WIDE_DIGITS: [char; 9] = ['１', '２', '３', '４', '５', '６', '７', '８', '９'];

/// The ASCII character that a full-width or typographic one stands for.
pub fn narrow(c: char) -> char {
    match c {
        ' '..='~' => c,
        '！'..='～' => char::from((c as u32 - 0xFEE0) as u8),
        '‐'..='―' | '−' => '-',
        '“' | '”' => '"',
        '。' | '…' => '.',
        '\u{FEFF}' | '\u{200B}' => ' ',
        _ if c.is_whitespace() || c.is_control() => ' ',
        _ => c,
    }
}

impl Piece {
    /// The character on the piece, simplified.
    pub(crate) fn glyph(self) -> char {
        let red = ['帅', '仕', '相', '马', '车', '炮', '兵'];
        let black = ['将', '士', '象', '马', '车', '炮', '卒'];
        [red, black][self.side][self.kind as usize]
    }
}

pub fn chinese(mv: Relative, side: Side) -> [char; 4] {
    let numeral = |n: u8| [NUMERALS, WIDE_DIGITS][side][usize::from(n) - 1];
    let piece = Piece { side, kind: mv.kind }.glyph();
    let place = mv.place.map(|place| match place {
        Place::Front => '前',
        Place::Middle => '中',
        Place::Rear => '后',
        Place::Nth(n) => NUMERALS[usize::from(n) - 1],
    });
    let mut name = place.into_iter().chain([piece]).chain(mv.file.map(numeral));
    let [first, second] = [(); 2].map(|()| name.next().unwrap_or(piece));
    [first, second, ['进', '退', '平'][mv.direction as usize], numeral(mv.number)]
}

pub fn wxf(mv: Relative) -> impl Iterator<Item = char> {
    let digit = |n: u8| char::from(b'0' + n);
    let place = mv.place.map(|place| match place {
        Place::Front => '+',
        Place::Middle => '.',
        Place::Rear => '-',
        Place::Nth(n) => char::from(b'a' + n - 1),
    });
    let piece = char::from(b"KAEHRCP"[mv.kind as usize]);
    let motion = [['+', '-', '.'][mv.direction as usize], digit(mv.number)];
    [piece].into_iter().chain(place).chain(mv.file.map(digit)).chain(motion)
}

fn kind(c: char) -> Option<Kind> {
    Some(match c {
        '帅' | '帥' | '将' | '將' => Kind::General,
        '仕' | '士' => Kind::Advisor,
        '相' | '象' => Kind::Elephant,
        '马' | '馬' | '傌' | '㐷' => Kind::Horse,
        '车' | '車' | '俥' | '伡' => Kind::Chariot,
        '炮' | '砲' | '包' => Kind::Cannon,
        '兵' | '卒' => Kind::Soldier,
        _ => return Kind::from_letter(c),
    })
}

fn number(c: char) -> Option<u8> {
    match c {
        '1'..='9' => Some(c as u8 - b'0'),
        _ => (1..).zip(NUMERALS).find(|&(_, numeral)| numeral == c).map(|(n, _)| n),
    }
}

fn direction(c: char) -> Option<Direction> {
    match c {
        '进' | '進' | '+' => Some(Direction::Forward),
        '退' | '-' => Some(Direction::Back),
        '平' | '.' | '=' => Some(Direction::Sideways),
        _ => None,
    }
}

fn named_place(c: char) -> Option<Place> {
    match c {
        '前' | '+' => Some(Place::Front),
        '中' | '.' | '=' => Some(Place::Middle),
        '后' | '後' | '-' => Some(Place::Rear),
        _ => None,
    }
}

/// A place as it stands at the head of a move.
fn leading_place(c: char) -> Option<Place> {
    named_place(c).filter(|_| c != '.').or_else(|| number(c).filter(|&n| n <= 5).map(Place::Nth))
}

/// A place as it stands after the piece.
fn trailing_place(c: char) -> Option<Place> {
    match c.to_ascii_lowercase() {
        letter @ 'a'..='e' => Some(Place::Nth(letter as u8 - b'a' + 1)),
        _ => named_place(c),
    }
}

/// Reads a Chinese or WXF move from narrowed characters, and says how many it takes.
pub fn scan(text: &[char]) -> Option<(Spelling, usize)> {
    [2, 3].into_iter().find_map(|name_len| {
        let (name, &[way, amount, ref rest @ ..]) = text.split_at_checked(name_len)? else {
            return None;
        };
        let (direction, number) = (direction(way)?, number(amount)?);
        let (kind, file, place) = scan_name(name, way)?;
        // "C2.55" is a slip, but in 马8进72.马二进三 the next move's number follows.
        if way.is_ascii() && rest.first().is_some_and(char::is_ascii_digit) {
            return None;
        }
        let looks_black =
            if way.is_ascii() { name[0].is_ascii_lowercase() } else { amount.is_ascii() };
        let mv = Relative { kind, file, place, direction, number };
        Some((Spelling::Relative(mv, Side::BOTH[usize::from(looks_black)]), name_len + 2))
    })
}

fn scan_name(name: &[char], way: char) -> Option<(Kind, Option<u8>, Option<Place>)> {
    match *name {
        [first, second] => match (kind(first), kind(second), number(second)) {
            (Some(kind), _, Some(file)) => Some((kind, Some(file), None)),
            (Some(kind), _, None) => Some((kind, None, Some(trailing_place(second)?))),
            (None, Some(kind), _) => Some((kind, None, Some(leading_place(first)?))),
            // Soldiers alone go unnamed: 前七进一, 27=8. With a dot it would be a move number.
            (None, None, Some(file)) if way != '.' => {
                Some((Kind::Soldier, Some(file), Some(leading_place(first)?)))
            }
            _ => None,
        },
        [place, piece, file] if !place.is_ascii() => {
            Some((kind(piece)?, Some(number(file)?), Some(named_place(place)?)))
        }
        _ => None,
    }
}

/// Whether a word that is not a move is more likely a mistyped one than prose.
pub fn resembles_move(word: &str) -> bool {
    let word: Vec<char> = word.chars().map(narrow).take(7).collect();
    match word[..] {
        [first, second, third, ..] if word.len() <= 6 && !first.is_ascii() => {
            let signs =
                [kind(first).is_some(), number(second).is_some(), direction(third).is_some()];
            signs.into_iter().filter(|&sign| sign).count() >= 2
        }
        [first, second, _, .., last] if word.len() <= 6 => {
            first.is_ascii_alphabetic() && second.is_ascii_digit() && last.is_ascii_digit()
        }
        _ => false,
    }
}
