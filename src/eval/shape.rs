//! A network's architecture: which weights there are, and which of them a position uses.

use std::cmp::Ordering;
use std::fmt;

use super::features::{self, View};
use super::kernel::LANES;
use super::{Readout, activity};
use crate::board::{Kind, PieceSet, Position, Side, Square};

pub const MAX_WIDTH: usize = 1024;
pub const MAX_HEADS: usize = 8;

/// Each way of choosing a bucket tells three cases apart.
const CASES: usize = 3;
pub const POSTS: usize = CASES;

/// Where a side's general stands: at home, beside it, or further up.
#[inline(always)]
pub fn post(position: &Position, side: Side) -> usize {
    let general = position.general(side).seen_by(side);
    if general.rank() > 0 { 2 } else { usize::from(general.file() != Square::CENTRE_FILE) }
}

/// The weights lie in rows of `width`: one for each input of each bucket, the hidden biases, and
/// then for each head and each of its sums one for the mover's units and one for the other side's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    /// Hidden units for each side.
    pub width: usize,
    /// Whether a side sees the board mirrored when its general stands right of the centre.
    pub mirrored: bool,
    /// Whether a side has other weights when its general is at home, beside it, or further up.
    pub general_buckets: bool,
    /// Whether it has others when it faces no chariot, one or two.
    pub chariot_buckets: bool,
    /// Output layers, of which the number of horses, chariots and cannons chooses one.
    pub heads: usize,
    pub readout: Readout,
    /// Whether it has the [`activity`] inputs, whose shorter rows come after all the others.
    pub activity: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ShapeError {
    #[error("its width, {0}, is not a multiple of {LANES} from {LANES} to {MAX_WIDTH}")]
    Width(usize),
    #[error("it has {0} heads, and not 1, 2, 4 or 8")]
    Heads(usize),
    #[error("activity inputs need a width of {} or more", activity::UNITS)]
    Activity,
}

impl Shape {
    pub const LARGEST: Self = Self {
        width: MAX_WIDTH,
        mirrored: true,
        general_buckets: true,
        chariot_buckets: true,
        heads: MAX_HEADS,
        readout: Readout::SecondLayer,
        activity: true,
    };

    /// One hidden layer and nothing else, as in every version 1 network.
    pub const fn plain(width: usize) -> Self {
        Self {
            width,
            mirrored: false,
            general_buckets: false,
            chariot_buckets: false,
            heads: 1,
            readout: Readout::Lead,
            activity: false,
        }
    }

    pub fn checked(self) -> Result<Self, ShapeError> {
        if !(LANES..=MAX_WIDTH).contains(&self.width) || !self.width.is_multiple_of(LANES) {
            Err(ShapeError::Width(self.width))
        } else if !self.heads.is_power_of_two() || self.heads > MAX_HEADS {
            Err(ShapeError::Heads(self.heads))
        } else if self.activity && self.width < activity::UNITS {
            Err(ShapeError::Activity)
        } else {
            Ok(self)
        }
    }

    /// Whether this has room for all that a network of the `other` shape knows.
    pub fn contains(self, other: Self) -> bool {
        self.width >= other.width
            && self.mirrored >= other.mirrored
            && self.general_buckets >= other.general_buckets
            && self.chariot_buckets >= other.chariot_buckets
            && self.heads >= other.heads
            && self.readout >= other.readout
            && self.activity >= other.activity
    }

    /// How `side` sees the `live` pieces. Where nothing says whether to mirror, `by_default` does.
    #[inline(always)]
    pub fn view(self, position: &Position, live: PieceSet, side: Side, by_default: bool) -> View {
        if !(self.mirrored | self.general_buckets | self.chariot_buckets) {
            return View { side, mirrored: by_default, bucket: 0 };
        }
        let flank = |side| position.general(side).file().cmp(&Square::CENTRE_FILE);
        let mirrored = match flank(side).then(flank(!side)) {
            flank if self.mirrored && flank.is_ne() => flank == Ordering::Greater,
            _ => by_default,
        };
        let chariots = (live & PieceSet::of_kind(!side, Kind::Chariot)).count();
        View { side, mirrored, bucket: self.bucket(post(position, side), chariots) as u8 }
    }

    #[inline]
    fn bucket(self, post: usize, chariots: usize) -> usize {
        let by_general = if self.general_buckets { post } else { 0 };
        if self.chariot_buckets { CASES * by_general + chariots } else { by_general }
    }

    /// Each bucket, with the one that serves its positions in a shape that this contains.
    pub fn buckets_from(self, smaller: Self) -> impl Iterator<Item = [usize; 2]> {
        let cases = 0..CASES * CASES;
        cases.map(move |case| [self, smaller].map(|it| it.bucket(case / CASES, case % CASES)))
    }

    #[inline]
    pub fn head(self, live: PieceSet) -> usize {
        const STAGES: [usize; 13] = [0, 0, 1, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7];
        let majors = live & PieceSet::ALL_MAJORS;
        STAGES[majors.count()] * self.heads / MAX_HEADS
    }

    #[inline]
    pub fn buckets(self) -> usize {
        self.bucket(CASES - 1, CASES - 1) + 1
    }

    #[inline]
    pub fn sums(self) -> usize {
        self.readout.sums()
    }

    #[inline]
    pub fn scalars(self) -> usize {
        self.readout.scalars()
    }

    #[inline]
    pub fn bias_row(self) -> usize {
        self.buckets() * features::COUNT
    }

    /// The first row of a head.
    #[inline]
    pub fn head_row(self, head: usize) -> usize {
        self.bias_row() + 1 + 2 * self.sums() * head
    }

    pub fn rows(self) -> usize {
        self.head_row(self.heads)
    }

    pub fn activity_rows(self) -> usize {
        activity::ROWS * usize::from(self.activity)
    }

    pub fn weight_count(self) -> usize {
        self.rows() * self.width
            + self.activity_rows() * activity::UNITS
            + self.heads * self.scalars()
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "width {}", self.width)?;
        let parts = [
            (self.mirrored, "mirrored"),
            (self.general_buckets, "general buckets"),
            (self.chariot_buckets, "chariot buckets"),
            (self.activity, "activity inputs"),
            (self.heads > 1, &format!("{} heads", self.heads)),
            (self.readout >= Readout::Drawishness, "drawishness"),
            (self.readout == Readout::SecondLayer, "a second layer"),
        ];
        parts.iter().filter(|(has, _)| *has).try_for_each(|(_, part)| write!(f, ", {part}"))
    }
}
