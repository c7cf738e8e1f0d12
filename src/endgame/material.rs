//! The pieces of an ending, spelt as in `KRvKAABB`.

use std::fmt;
use std::str::FromStr;

use crate::board::Kind::{self, Advisor, Cannon, Chariot, Elephant, General, Horse, Soldier};
use crate::board::{PieceSet, Position, Side};

/// The kinds that cross the river, in the order of their spelling.
pub const ARMS: [Kind; 4] = [Chariot, Horse, Cannon, Soldier];
pub const MAX_ATTACKERS: usize = 4;

/// Whether either side has nothing that crosses the river, as in every position of a table.
#[inline]
pub fn has_unarmed_side(position: &Position) -> bool {
    Side::BOTH.into_iter().any(|side| (position.live() & PieceSet::attackers(side)).is_empty())
}

/// A side's advisors and elephants.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Guards {
    pub advisors: u8,
    pub elephants: u8,
}

impl Guards {
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..9).map(|number| Self { advisors: number / 3, elephants: number % 3 })
    }
}

/// The pieces of an armed side and of an unarmed one, whatever their colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Material {
    /// How many there are of each of [`ARMS`]: from one to [`MAX_ATTACKERS`] in all.
    pub(super) attackers: [u8; 4],
    /// The attacker's own guards.
    pub(super) home: Guards,
    pub(super) defender: Guards,
}

/// Why some pieces can have no table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MaterialError {
    #[error("a material is the attacker's pieces, a v and the defender's, such as KRvKAABB")]
    Spelling,
    #[error("a side cannot have so many {0}s")]
    TooMany(Kind),
    #[error("neither side has a chariot, horse, cannon or soldier, so it is a draw")]
    Unarmed,
    #[error("both sides have a chariot, horse, cannon or soldier; tables need an unarmed defender")]
    Armed,
    #[error("a table has at most {MAX_ATTACKERS} chariots, horses, cannons and soldiers")]
    TooLarge,
}

impl Material {
    /// A position's material, and the side that attacks.
    pub fn of(position: &Position) -> Result<(Self, Side), MaterialError> {
        Self::counted(|side, kind| (position.live() & PieceSet::of_kind(side, kind)).count() as u8)
    }

    fn counted(count: impl Fn(Side, Kind) -> u8) -> Result<(Self, Side), MaterialError> {
        let arms = Side::BOTH.map(|side| ARMS.map(|kind| count(side, kind)));
        let attacker = match arms.map(|arms| arms != [0; 4]) {
            [true, true] => return Err(MaterialError::Armed),
            [false, false] => return Err(MaterialError::Unarmed),
            [true, false] => Side::Red,
            [false, true] => Side::Black,
        };
        if usize::from(arms[attacker].iter().sum::<u8>()) > MAX_ATTACKERS {
            return Err(MaterialError::TooLarge);
        }
        let [home, defender] = [attacker, !attacker].map(|side| Guards {
            advisors: count(side, Advisor),
            elephants: count(side, Elephant),
        });
        Ok((Self { attackers: arms[attacker], home, defender }, attacker))
    }

    /// What is left when the defender takes an attacker, unless that was the last.
    pub(super) fn without_attacker(mut self, arm: usize) -> Option<Self> {
        self.attackers[arm] = self.attackers[arm].checked_sub(1)?;
        (self.attackers != [0; 4]).then_some(self)
    }

    /// What is left when the defender loses an advisor, and when he loses an elephant.
    pub(super) fn without_guard(self) -> [Option<Self>; 2] {
        let Guards { advisors, elephants } = self.defender;
        [
            advisors.checked_sub(1).map(|advisors| Guards { advisors, elephants }),
            elephants.checked_sub(1).map(|elephants| Guards { advisors, elephants }),
        ]
        .map(|guards| Some(Self { defender: guards?, ..self }))
    }

    /// The materials with tables that one capture leads to.
    pub fn successors(self) -> impl Iterator<Item = Self> {
        let disarmed = (0..ARMS.len()).map(move |arm| self.without_attacker(arm));
        self.without_guard().into_iter().chain(disarmed).flatten()
    }
}

impl FromStr for Material {
    type Err = MaterialError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (first, second) = text.trim().split_once(['v', 'V']).ok_or(MaterialError::Spelling)?;
        let mut counts = [[0; Kind::COUNT]; 2];
        for (side, letters) in Side::BOTH.into_iter().zip([first, second]) {
            for letter in letters.chars() {
                let kind = Kind::from_letter(letter).ok_or(MaterialError::Spelling)?;
                counts[side][kind as usize] += 1;
                if usize::from(counts[side][kind as usize]) > PieceSet::of_kind(side, kind).count()
                {
                    return Err(MaterialError::TooMany(kind));
                }
            }
            if counts[side][General as usize] == 0 {
                return Err(MaterialError::Spelling);
            }
        }
        Ok(Self::counted(|side, kind| counts[side][kind as usize])?.0)
    }
}

impl fmt::Display for Material {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letters = |(kind, count): (Kind, u8)| kind.letter().to_string().repeat(count.into());
        let [home, defender] = [self.home, self.defender].map(|guards| {
            letters((Advisor, guards.advisors)) + &letters((Elephant, guards.elephants))
        });
        let attackers: String = ARMS.into_iter().zip(self.attackers).map(letters).collect();
        f.pad(&format!("K{attackers}{home}vK{defender}"))
    }
}
