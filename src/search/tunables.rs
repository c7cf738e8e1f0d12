//! The numbers that shape the search, each declared once. Margins are in centipawns.

use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};

/// A number that a build with the `tune` feature offers as an option, for the whole process.
pub struct Tunable {
    /// The same for both dialects.
    pub names: [&'static str; 2],
    pub usual: i32,
    value: AtomicI32,
}

impl Tunable {
    pub const fn new(name: &'static str, usual: i32) -> Self {
        Self { names: [name; 2], usual, value: AtomicI32::new(usual) }
    }

    /// Never 0, since some are divisors.
    pub fn range(&self) -> RangeInclusive<usize> {
        (self.usual as usize).div_ceil(4)..=4 * self.usual as usize
    }

    #[inline]
    pub fn get(&self) -> i32 {
        self.value.load(Relaxed)
    }

    pub fn set(&self, value: i32) {
        self.value.store(value, Relaxed);
    }
}

/// Makes each a function, which in an ordinary build is a constant.
macro_rules! tunables {
    ($($(#[$doc:meta])* $name:ident = $usual:literal;)*) => {
        pub static TUNABLES: &[&Tunable] =
            if cfg!(feature = "tune") { &[$(&$name::TUNABLE),*] } else { &[] };

        $(mod $name {
            pub static TUNABLE: super::Tunable = super::Tunable::new(stringify!($name), $usual);
        }

        $(#[$doc])*
        #[inline(always)]
        pub fn $name() -> i32 {
            if cfg!(feature = "tune") { $name::TUNABLE.get() } else { $usual }
        })*
    };
}

/// Late move reductions (LMR) are in these parts of a ply.
pub const PLY: i32 = 1024;

tunables! {
    /// The first half-width of the window around the last iteration's score.
    aspiration_window = 12;

    reverse_futility_depth = 10;
    reverse_futility_base = 42;
    reverse_futility_per_depth = 100;
    /// Added when a piece of the side to move hangs, and otherwise taken off.
    reverse_futility_threat = 30;

    null_move_depth = 2;
    null_move_reduction = 4;
    /// The lead over beta that earns one more ply of reduction.
    null_move_lead = 150;
    null_move_verification_depth = 14;

    probcut_depth = 5;
    probcut_margin = 160;

    /// The least depth at which a node with no table move is searched a ply shallower.
    iir_depth = 3;

    lmp_base = 7;
    /// In quarters of a move.
    lmp_per_depth_squared = 6;

    futility_depth = 7;
    futility_base = 40;
    futility_per_depth = 70;
    /// Taken off when a piece of the side to move hangs: a quiet move will do well just to save it.
    futility_threat = 50;
    /// The history that adds a centipawn.
    futility_history = 200;
    capture_futility_depth = 5;
    /// For each ply and two more, what a capture may gain beyond its victim's worth.
    capture_futility_per_depth = 90;
    /// What a capture in quiescence may gain beyond its victim's worth.
    delta_margin = 135;
    /// The replies to check that quiescence tries, even if the first avoids mate.
    quiescent_evasions = 3;

    history_pruning_depth = 4;
    history_pruning_per_depth = 6000;

    see_capture_per_depth = 190;
    see_quiet_per_depth_squared = 16;
    /// Mates often begin with a sacrifice, so a check may cost more than other moves.
    see_check_per_depth = 650;

    singular_depth = 5;
    /// In sixteenths of a centipawn.
    singular_per_depth = 14;
    double_extension_margin = 12;
    triple_extension_margin = 70;
    negative_extension = 2;

    lmr_base = 1480;
    /// Times the logarithms of the depth and of the move's place in the order.
    lmr_slope = 385;
    /// The history that takes one ply off a reduction.
    lmr_history = 17000;
    /// Where one move is expected to be best, the late ones matter less.
    lmr_unless_all_node = 800;
    lmr_in_check = 1000;
    lmr_after_table_capture = 700;
    lmr_after_easy_refutations = 950;
    lmr_relief_on_pv = 600;
    lmr_relief_for_check = 1000;
    lmr_relief_for_killer = 600;
    lmr_relief_for_capture = 1450;
    /// For each centipawn by which the static score has been corrected.
    lmr_relief_for_correction = 5;
    /// For each centipawn by which the static score after the move is above alpha,
    lmr_relief_for_lead = 13;
    /// counting from this far below it.
    lmr_usual_deficit = 70;
    /// For each centipawn that a quiet move adds to the static score,
    lmr_relief_for_gain = 8;
    /// counting from a loss of this much.
    lmr_usual_loss = 40;
    /// A reduced move that beats the best so far by this much is searched again a ply deeper.
    deeper_margin = 40;
    /// One that beats it by less than this is searched again a ply shallower.
    shallower_margin = 6;

    history_per_depth = 500;
    history_max_bonus = 5400;
    /// What a move loses by failing, in sixteenths of what the one that cuts off gains.
    history_malus = 19;
    /// What a move gains when every reply fails, and again for each surprise, in 32nds of the same.
    history_for_refutation = 14;
    /// It is a surprise when the replies end this far below the static score.
    history_surprising_fall = 60;
    /// What a move loses when reverse futility pruning is enough to refute it.
    history_for_futility = 200;
    /// The history that a quiet move earns for each centipawn that it adds to the static score.
    history_per_centipawn = 5;
    /// What a side's static score usually loses just by handing over the move.
    tempo = 20;
    /// What a safe check adds to a quiet move's place in the order, where history gives up to 12,288.
    check_priority = 7000;
    /// Likewise for moving a piece that hangs.
    escape_priority = 1500;
    /// The sum of the correction history's entries that shifts a score by one centipawn.
    correction_grain = 19;
}

/// Estimates fade to half over so many plies before the move limit.
pub const FADE_PLIES: i32 = 128;
/// A lead is divided by this in an ending that theory calls drawn.
pub const FORTRESS_SHRINKAGE: i32 = 8;
/// The most that a side may lead by in an ending that is known to be drawn.
pub const DRAWN_LEAD: i32 = 50;
/// What an attacker is still worth there, so that none is given away for nothing.
pub const DRAWN_ATTACKER: i32 = 15;
/// The least that it leads by in one that is known to be won.
pub const WON_LEAD: i32 = 300;
/// What one round of a forbidden cycle costs the offender, where the search can look no further.
pub const FORBIDDEN_CYCLE_PENALTY: i32 = 1000;
