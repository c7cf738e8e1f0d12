//! The move numbers of a main line. They are only labels, but they show where a move was lost.

#[derive(Default)]
pub struct Numbering {
    /// The plies so far.
    pub plies: usize,
    /// The latest number that a move has had.
    pub latest: usize,
    /// The number that the next move will have, and whether `...` follows it.
    next: Option<(usize, bool)>,
    /// The last number that opened a pair of moves, and the plies before it.
    pair: Option<(usize, usize)>,
    /// The first number that does not fit the moves before it, and its line.
    misfit: Option<(usize, usize)>,
    /// Some writers number every ply: how many numbers fit that, and whether any does not.
    numbered_plies: usize,
    numbers_pairs: bool,
}

impl Numbering {
    pub fn label(&mut self, number: usize, has_ellipsis: bool) {
        self.next = Some((number, has_ellipsis));
    }

    pub fn is_due(&self, number: usize) -> bool {
        number == self.latest.saturating_add(1)
    }

    /// Counts a move on that line of the file. From a FEN, the first number may be Black's alone.
    pub fn count_move(&mut self, line: usize, has_fen: bool) {
        let plies = self.plies;
        self.plies += 1;
        let Some((number, has_ellipsis)) = self.next.take() else { return };
        if std::mem::replace(&mut self.latest, number) == number || has_ellipsis {
            return;
        }
        let Some((last, plies_then)) = self.pair.replace((number, plies)) else { return };
        let (step, gap) = (number.checked_sub(last), plies - plies_then);
        let black_starts = has_fen && plies_then == 0 && gap % 2 == 1;
        let whole_gap = gap + usize::from(black_starts);
        if step.and_then(|step| step.checked_mul(2)) != Some(whole_gap) {
            self.misfit.get_or_insert((number, line));
        }
        self.numbered_plies += 1;
        self.numbers_pairs |= step != Some(gap);
    }

    pub fn complaint(&self) -> Option<String> {
        let (number, line) =
            self.misfit.filter(|_| self.numbers_pairs || self.numbered_plies < 2)?;
        Some(format!(
            "line {line}: the number {number} does not fit the moves before it: one may be missing"
        ))
    }
}
