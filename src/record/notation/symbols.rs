//! The characters of Chinese notation and WXF, which are freely mixed.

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
        Place::Rear => '后',
        Place::Nth(n) => NUMERALS[usize::from(n) - 1],
        _ => '中',
    });
    let mut name = place.into_iter().chain([piece]).chain(mv.file.map(numeral));
    let [first, second] = [(); 2].map(|()| name.next().unwrap_or(piece));
    [first, second, ['进', '退', '平'][mv.direction as usize], numeral(mv.number)]
}

pub fn wxf(mv: Relative) -> impl Iterator<Item = char> {
    let digit = |n: u8| char::from(b'0' + n);
    let place = mv.place.map(|place| match place {
        Place::Front => '+',
        Place::Rear => '-',
        Place::Nth(n) => char::from(b'a' + n - 1),
        _ => '.',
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
        '前' => Some(Place::Front),
        '+' => Some(Place::NearFront),
        '中' | '.' | '=' => Some(Place::Middle),
        '-' => Some(Place::NearRear),
        '后' | '後' => Some(Place::Rear),
        _ => None,
    }
}

/// A place as it stands at the head of a move.
fn leading_place(c: char) -> Option<Place> {
    named_place(c).filter(|_| c != '.').or_else(|| number(c).filter(|&n| n <= 5).map(Place::Nth))
}

/// A place as it stands after the piece.
fn trailing_place(c: char, kind: Kind) -> Option<Place> {
    match c.to_ascii_lowercase() {
        letter @ 'a'..='e' if kind == Kind::Soldier => Some(Place::Nth(letter as u8 - b'a' + 1)),
        'f' => Some(Place::Front),
        'r' => Some(Place::Rear),
        _ => named_place(c),
    }
}

/// `fC`, `rC` or `bC`. In `Ba`, which is Vietnamese, the capital is the piece.
fn lettered_place(place: char, piece: char) -> Option<Place> {
    match place.to_ascii_lowercase() {
        _ if place.is_ascii_uppercase() && !piece.is_ascii_uppercase() => None,
        'f' => Some(Place::Front),
        'r' | 'b' => Some(Place::Rear),
        _ => None,
    }
}

/// Reads a Chinese or WXF move from narrowed characters, and says how many it takes.
pub fn scan(text: &[char]) -> Option<(Relative, usize)> {
    [2, 3]
        .into_iter()
        .find_map(|name_len| scan_signed(text, name_len))
        .or_else(|| scan_unsigned(text))
}

fn scan_signed(text: &[char], name_len: usize) -> Option<(Relative, usize)> {
    let (name, &[way, amount, ref rest @ ..]) = text.split_at_checked(name_len)? else {
        return None;
    };
    let (direction, number) = (direction(way)?, number(amount)?);
    // "C2.55" is a slip, but in 马8进72.马二进三 the next move's number follows.
    if way.is_ascii() && rest.first().is_some_and(char::is_ascii_digit) {
        return None;
    }
    let mv = match scan_name(name) {
        Some((kind, file, place)) => Relative { kind, file, place, direction, number },
        None => {
            let (file, place) = scan_soldier(name, way)?;
            let mv = Relative { kind: Kind::Soldier, file, place: Some(place), direction, number };
            // 27.8 is a move, but 27.5 is not, and 12.3+.4 is a number and a move.
            let is_move = !way.is_ascii() || mv.has_possible_shape() && !goes_on(rest);
            is_move.then_some(mv)?
        }
    };
    Some((mv, name_len + 2))
}

/// Whether what follows makes the word longer than a move.
fn goes_on(rest: &[char]) -> bool {
    matches!(
        rest,
        ['0'..='9', ..] | ['+' | '-' | '.' | '=' | '/', '+' | '-' | '.' | '=' | '0'..='9', ..]
    )
}

/// A sideways move with no sign: `C25`, `fC5`.
fn scan_unsigned(text: &[char]) -> Option<(Relative, usize)> {
    let &[first, second, target @ '1'..='9', ref rest @ ..] = text else { return None };
    let is_word = !rest.first().is_some_and(|c| c.is_alphanumeric()) && !goes_on(rest);
    // In lower case, bc5 is algebraic; so is Rc5, and Pc5.
    let is_name =
        !second.is_ascii_lowercase() && first.is_ascii() && second.is_ascii() && second != '.';
    let (kind, file, place) = scan_name(&[first, second]).filter(|_| is_word && is_name)?;
    let mv =
        Relative { kind, file, place, direction: Direction::Sideways, number: number(target)? };
    (!matches!(kind, Kind::Advisor | Kind::Elephant | Kind::Horse)).then_some((mv, 3))
}

fn scan_name(name: &[char]) -> Option<(Kind, Option<u8>, Option<Place>)> {
    let (kind, file, place) = match *name {
        [first, second] => match (kind(first), kind(second), number(second)) {
            (Some(kind), _, Some(file)) => {
                (kind, Some(file), first.is_ascii().then_some(Place::Unmarked))
            }
            (_, Some(kind), _) if lettered_place(first, second).is_some() => {
                (kind, None, lettered_place(first, second))
            }
            (Some(kind), _, None) => (kind, None, Some(trailing_place(second, kind)?)),
            (None, Some(kind), _) => (kind, None, Some(leading_place(first)?)),
            _ => return None,
        },
        [place, piece, file] if !place.is_ascii() => {
            (kind(piece)?, Some(number(file)?), Some(named_place(place)?))
        }
        _ => return None,
    };
    // Only soldiers come in threes: 中炮进三兵 is the name of an opening.
    (kind == Kind::Soldier || !matches!(place, Some(Place::Middle))).then_some((kind, file, place))
}

/// Soldiers alone go unnamed: 前七进一, `27.8`, `3+.4`, `++.4`.
fn scan_soldier(name: &[char], way: char) -> Option<(Option<u8>, Place)> {
    Some(match *name {
        ['+', '+'] => (None, Place::Front),
        ['-', '-'] => (None, Place::Rear),
        [file @ '1'..='9', sign @ ('+' | '-')] => (number(file), named_place(sign)?),
        [first @ '1'..='9', file] if first == file => {
            (number(file), Place::NthOrMiddle(number(file)?))
        }
        // +1.2 is a score.
        [first, _] if way == '.' && !first.is_ascii_digit() => return None,
        [first, file] => (Some(number(file)?), leading_place(first)?),
        _ => return None,
    })
}
