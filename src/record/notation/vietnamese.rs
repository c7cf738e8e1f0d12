//! Vietnamese notation: `P2-5`, `M8.7`, `X1/2`, `Pt-1`.

use super::relative::{Direction, Place, Relative};
use crate::board::Kind;

pub fn append(mv: Relative, out: &mut String) {
    let digit = |n: u8| char::from(b'0' + n);
    out.push_str(["Tg", "S", "T", "M", "X", "P", "B"][mv.kind as usize]);
    out.extend(mv.place.map(|place| match place {
        Place::Front => 't',
        Place::Rear => 's',
        Place::Nth(n) => char::from(b'a' + n - 1),
        _ => 'g',
    }));
    out.extend(mv.file.map(digit));
    out.extend([['.', '/', '-'][mv.direction as usize], digit(mv.number)]);
}

fn number(c: char) -> Option<u8> {
    matches!(c, '1'..='9').then(|| c as u8 - b'0')
}

fn place(c: char, kind: Kind) -> Option<Place> {
    match (c.to_ascii_lowercase(), kind) {
        ('t', _) => Some(Place::Front),
        ('s', _) => Some(Place::Rear),
        ('g', Kind::Soldier) => Some(Place::Middle),
        (letter @ 'a'..='e', Kind::Soldier) => Some(Place::Nth(letter as u8 - b'a' + 1)),
        _ => None,
    }
}

/// Reads a move from narrowed characters, and says how many it takes.
pub fn scan(text: &[char]) -> Option<(Relative, usize)> {
    let (kind, letters) = match (text.first()?.to_ascii_lowercase(), text.get(1)?) {
        ('t', 'g' | 'G') => (Kind::General, 2),
        ('s', _) => (Kind::Advisor, 1),
        ('t' | 'v', _) => (Kind::Elephant, 1),
        ('m', _) => (Kind::Horse, 1),
        ('x', _) => (Kind::Chariot, 1),
        ('p', _) => (Kind::Cannon, 1),
        ('b' | 'c', _) => (Kind::Soldier, 1),
        _ => return None,
    };
    let way = text.iter().position(|c| matches!(c, '.' | '/' | '-'))?;
    let (file, place) = match *text.get(letters..way)? {
        [file @ '1'..='9'] => (number(file), None),
        [letter] => (None, Some(place(letter, kind)?)),
        // Soldiers doubled on two files need both.
        [file @ '1'..='9', letter @ ('t' | 'g' | 's')] | [letter @ ('t' | 'g' | 's'), file] => {
            (Some(number(file)?), Some(place(letter, kind)?))
        }
        _ => return None,
    };
    let direction = match text[way] {
        '.' => Direction::Forward,
        '/' => Direction::Back,
        _ => Direction::Sideways,
    };
    let mv = Relative { kind, file, place, direction, number: number(*text.get(way + 1)?)? };
    // P2-55 is a slip, and P8/5P3 is the start of a FEN.
    let goes_on = match text[way + 2..] {
        ['0'..='9', ..] => true,
        ['/' | 'a'..='z' | 'A'..='Z', ..] => {
            matches!((kind, &text[1..3]), (Kind::Cannon | Kind::Soldier, ['8', '/']))
        }
        _ => false,
    };
    (!goes_on).then_some((mv, way + 2))
}
