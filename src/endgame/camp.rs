//! A side's general and guards, numbered as one placement.

use std::ops::BitOr;

use once_cell::sync::Lazy;

use super::material::Guards;
use crate::board::{Kind, Piece, Side, Square};

/// The points of a side's half that matter to its general and guards, as that side sees them: the
/// elephants' points and eyes, and the files of the palace. Their order is part of the file format.
const POSTS: [Square; 25] = {
    let names = b"b1b3h1h3a2i2c4g4c0g0d0d1d2d3d4e0e1e2e3e4f0f1f2f3f4";
    let mut posts = [Square::from_index(0).unwrap(); 25];
    let mut nth = 0;
    while nth < posts.len() {
        posts[nth] = Square::new(names[2 * nth] - b'a', names[2 * nth + 1] - b'0').unwrap();
        nth += 1;
    }
    posts
};

/// Some of one side's [`POSTS`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Posts(u32);

impl Posts {
    /// The post on a square as its side sees it, if there is one.
    pub fn at(square: Square) -> Self {
        static BITS: [u32; Square::COUNT] = {
            let (mut bits, mut nth) = ([0; Square::COUNT], 0);
            while nth < POSTS.len() {
                bits[POSTS[nth].index()] = 1 << nth;
                nth += 1;
            }
            bits
        };
        Self(BITS[square.index()])
    }

    pub fn of(squares: impl IntoIterator<Item = Square>) -> Self {
        squares.into_iter().map(Self::at).fold(Self::default(), Self::bitor)
    }

    pub fn squares(self) -> impl Iterator<Item = Square> {
        std::iter::successors(Some(self.0), |bits| Some(bits & bits.wrapping_sub(1)))
            .map_while(|bits| POSTS.get(bits.trailing_zeros() as usize).copied())
    }

    /// How many posts the two have in common.
    #[inline]
    pub fn shared(self, other: Self) -> u32 {
        (self.0 & other.0).count_ones()
    }

    #[inline]
    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl BitOr for Posts {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// Where a side's general, advisors and elephants stand, as that side sees them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Camp([Posts; 3]);

const KINDS: [Kind; 3] = [Kind::General, Kind::Advisor, Kind::Elephant];

/// Every camp with certain guards, in order.
pub struct Camps {
    pub all: Vec<Camp>,
    /// One of each pair of mirror images, and those that are their own.
    pub halved: Vec<Camp>,
}

impl Camps {
    pub fn with(guards: Guards) -> &'static Self {
        static CAMPS: Lazy<Vec<Camps>> = Lazy::new(|| Guards::all().map(Camps::new).collect());
        &CAMPS[usize::from(3 * guards.advisors + guards.elephants)]
    }

    fn new(guards: Guards) -> Self {
        let mut all = vec![Camp::default()];
        for (kind, count) in KINDS.into_iter().zip([1, guards.advisors, guards.elephants]) {
            let piece = Piece { side: Side::Red, kind };
            let additions = |camp: Camp| {
                let is_free = move |&at: &Square| !camp.posts().meets(Posts::at(at));
                let posts = POSTS.into_iter().filter(move |&at| piece.can_stand_on(at));
                posts.filter(is_free).map(move |at| camp.toggled(kind, at))
            };
            for _ in 0..count {
                all = all.into_iter().flat_map(additions).collect();
            }
        }
        all.sort_unstable();
        all.dedup();
        Self { halved: all.iter().copied().filter(|&camp| camp <= camp.mirrored()).collect(), all }
    }
}

impl Camp {
    /// The camp with a general or a guard put on a square, or taken off it.
    pub fn toggled(mut self, kind: Kind, square: Square) -> Self {
        self.0[kind as usize].0 ^= Posts::at(square).0;
        self
    }

    pub fn posts(self) -> Posts {
        self.0[0] | self.0[1] | self.0[2]
    }

    /// The general first.
    pub fn pieces(self) -> impl Iterator<Item = (Kind, Square)> {
        KINDS
            .into_iter()
            .flat_map(move |kind| self.0[kind as usize].squares().map(move |at| (kind, at)))
    }

    pub fn mirrored(self) -> Self {
        Self(self.0.map(|posts| Posts::of(posts.squares().map(Square::mirrored))))
    }

    /// Its place among some camps, which must include it.
    pub fn place_in(self, camps: &[Self]) -> usize {
        camps.binary_search(&self).expect("the camps are of its material")
    }
}
