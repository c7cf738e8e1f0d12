//! The count of plies towards the move limit.

use crate::board::Side;

/// A side's checks after this many, and the replies to them, do not count: checking cannot be used
/// to run the clock out.
const COUNTED_CHECKS: u8 = 10;

/// Plies and checks since the last capture.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct MoveClock {
    pub plies: u16,
    checks: [u8; 2],
}

impl MoveClock {
    pub fn starting_at(plies: u16) -> Self {
        Self { plies, ..Self::default() }
    }

    /// The clock after a move that captures nothing.
    #[inline]
    pub fn tick(mut self, mover: Side, gives_check: bool, answers_check: bool) -> Self {
        let mut exempt = false;
        if gives_check | answers_check {
            self.checks[mover] = self.checks[mover].saturating_add(gives_check.into());
            let is_spent = |side: Side| self.checks[side] > COUNTED_CHECKS;
            exempt = (gives_check && is_spent(mover)) || (answers_check && is_spent(!mover));
        }
        self.plies = self.plies.saturating_add((!exempt).into());
        self
    }
}
