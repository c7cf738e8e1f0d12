//! Reviews as a page.

use std::io::{self, Write};

use crate::language::{Text, say};
use crate::record::Notation;
use crate::review::Review;
use crate::viewer::{Page, ShownGame};

/// Writes the page of some reviews.
pub fn write_page(
    out: &mut dyn Write,
    reviews: &[&Review],
    method: Text,
    notation: Notation,
) -> io::Result<()> {
    let (title, summary, entrants) = (say::game_review(), String::new(), Vec::new());
    let games =
        reviews.iter().zip(1..).map(|(review, number)| Ok(ShownGame::of(review, number, notation)));
    Page { title, subtitle: method, summary, notation, entrants }.write(out, games)
}
