//! A position drawn in ASCII.

use super::{Piece, Position, Square};

impl Position {
    /// The board as lines of text, with Red at the bottom.
    pub(crate) fn diagram(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for rank in (0..Square::RANKS).rev() {
            let letters = self.rank_contents(rank).map(|piece| piece.map_or('.', Piece::letter));
            lines.push(letters.fold(rank.to_string(), |line, letter| format!("{line}  {letter}")));
            if rank == 5 {
                lines.push(format!("   {}", "~".repeat(25)));
            }
        }
        lines.push("   a  b  c  d  e  f  g  h  i".to_owned());
        lines
    }

    /// What stands on each point of a rank, from file `a`.
    pub(super) fn rank_contents(&self, rank: u8) -> impl Iterator<Item = Option<Piece>> {
        (0..Square::FILES)
            .filter_map(move |file| Square::new(file, rank))
            .map(|at| self.piece_at(at))
    }
}
