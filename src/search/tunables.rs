//! The numbers that shape the search, each declared once. Margins are in centipawns.

/// The first half-width of the window around the last iteration's score.
pub const ASPIRATION_WINDOW: i32 = 14;

/// Shallower nodes use only their thread's local table: the shared table is too slow to reach.
pub const SHARED_DEPTH: i32 = 3;

pub const REVERSE_FUTILITY_DEPTH: i32 = 8;
pub const REVERSE_FUTILITY_BASE: i32 = 50;
pub const REVERSE_FUTILITY_PER_DEPTH: i32 = 75;

pub const NULL_MOVE_DEPTH: i32 = 2;
pub const NULL_MOVE_REDUCTION: i32 = 4;
/// The lead over beta that earns one more ply of reduction.
pub const NULL_MOVE_LEAD: i32 = 150;

/// The least depth at which a node with no table move is searched a ply shallower.
pub const IIR_DEPTH: i32 = 3;

pub const LMP_BASE: i32 = 6;
/// In quarters of a move.
pub const LMP_PER_DEPTH_SQUARED: i32 = 6;

pub const FUTILITY_DEPTH: i32 = 7;
pub const FUTILITY_BASE: i32 = 60;
pub const FUTILITY_PER_DEPTH: i32 = 65;

pub const HISTORY_PRUNING_DEPTH: i32 = 4;
pub const HISTORY_PRUNING_PER_DEPTH: i32 = 2000;

pub const SEE_CAPTURE_PER_DEPTH: i32 = 160;
pub const SEE_QUIET_PER_DEPTH_SQUARED: i32 = 18;

pub const SINGULAR_DEPTH: i32 = 6;
pub const SINGULAR_PER_DEPTH: i32 = 1;
pub const DOUBLE_EXTENSION_MARGIN: i32 = 20;

/// Late move reductions (LMR) are in these parts of a ply.
pub const PLY: i32 = 1024;
pub const LMR_BASE: i32 = 900;
/// Times the logarithms of the depth and of the move's place in the order.
pub const LMR_SLOPE: i32 = 460;
/// The history that takes one ply off a reduction.
pub const LMR_HISTORY: i32 = 12000;
pub const LMR_AT_CUT_NODE: i32 = 1250;
pub const LMR_UNLESS_IMPROVING: i32 = 500;
pub const LMR_RELIEF_ON_PV: i32 = 900;
pub const LMR_RELIEF_FOR_CHECK: i32 = 1000;
pub const LMR_RELIEF_FOR_CAPTURE: i32 = 1700;

pub const HISTORY_PER_DEPTH: i32 = 500;
pub const HISTORY_MAX_BONUS: i32 = 2400;
/// What a safe check adds to a quiet move's place in the order, where history gives up to 12,288.
pub const CHECK_PRIORITY: i32 = 6000;

/// Estimates fade to half over so many plies before the move limit.
pub const FADE_PLIES: i32 = 128;
/// A lead is divided by this in an ending that theory calls drawn.
pub const FORTRESS_SHRINKAGE: i32 = 8;
/// The most that a side may lead by in an ending that is known to be drawn.
pub const DRAWN_LEAD: i32 = 50;
/// The least that it leads by in one that is known to be won.
pub const WON_LEAD: i32 = 300;
/// What one round of a forbidden cycle costs the offender, where the search can look no further.
pub const FORBIDDEN_CYCLE_PENALTY: i32 = 1000;
