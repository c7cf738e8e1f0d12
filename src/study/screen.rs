//! The board as a terminal shows it.

use std::fmt::Write;

use anstyle::{Ansi256Color, Style};

use crate::board::{Move, Position, Side, Square};

const WOOD: Ansi256Color = Ansi256Color(223);
const LAST_MOVE: Ansi256Color = Ansi256Color(150);
const GRID: Ansi256Color = Ansi256Color(137);
const INK: [Ansi256Color; 2] = [Ansi256Color(160), Ansi256Color(16)];

/// How the board is drawn.
#[derive(Clone, Copy)]
pub struct BoardStyle {
    /// Whose pieces start at the bottom.
    pub bottom: Side,
    /// Letters, in upper case for Red, in place of characters.
    pub letters: bool,
}

impl BoardStyle {
    /// The board with ANSI colours. Around it are ICCS's files and ranks, and each side's own
    /// numbers for the files.
    pub fn draw(self, position: &Position, last: Option<Move>) -> String {
        let mut text = self.file_numbers(!self.bottom);
        for row in 0..Square::RANKS {
            let rank = [Square::RANKS - 1 - row, row][self.bottom];
            let _ = write!(text, " {rank} ");
            for square in self.files().filter_map(|file| Square::new(file, rank)) {
                let is_marked = last.is_some_and(|mv| [mv.from(), mv.to()].contains(&square));
                text += &self.point(position, square, if is_marked { LAST_MOVE } else { WOOD });
            }
            text.push('\n');
            if row == 4 {
                let river = GRID.on(WOOD);
                let _ = writeln!(text, "   {river} {} {river:#}", "~".repeat(34));
            }
        }
        text += &self.file_numbers(self.bottom);
        text + &labels(self.files().map(|file| char::from(b'a' + file)), Style::new())
    }

    fn files(self) -> impl Iterator<Item = u8> {
        (0..Square::FILES).map(move |column| [column, Square::FILES - 1 - column][self.bottom])
    }

    fn file_numbers(self, side: Side) -> String {
        let number = |file| char::from(b'0' + [Square::FILES - file, file + 1][side]);
        labels(self.files().map(number), Style::new().dimmed())
    }

    /// Four columns. Without colour, brackets still tell Black's pieces from Red's.
    fn point(self, position: &Position, square: Square, ground: Ansi256Color) -> String {
        let Some(piece) = position.piece_at(square) else {
            let in_palace = Side::BOTH.into_iter().any(|side| square.is_in_palace(side));
            let style = GRID.on(ground);
            return format!("{style} {}  {style:#}", if in_palace { '+' } else { '.' });
        };
        let style = INK[piece.side].on(ground).bold();
        match (self.letters, piece.side) {
            (true, _) => format!("{style} {}  {style:#}", piece.letter()),
            (false, Side::Red) => format!("{style}({}){style:#}", piece.glyph()),
            (false, Side::Black) => format!("{style}[{}]{style:#}", piece.glyph()),
        }
    }
}

fn labels(labels: impl Iterator<Item = char>, style: Style) -> String {
    let labels: Vec<_> = labels.map(String::from).collect();
    format!("    {style}{}{style:#}\n", labels.join("   "))
}
