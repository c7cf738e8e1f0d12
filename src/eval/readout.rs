//! How a head turns its weighted sums of the hidden layer into a score.

use once_cell::sync::Lazy;

use super::Score;
use super::network::{HIDDEN_ONE, OUTPUT_ONE};

/// The units of the second layer, where there is one.
pub const SECOND_LAYER: usize = 8;

/// What 1.0 is after SCReLU, which clips a unit and squares it.
const SQUARED_ONE: i64 = (HIDDEN_ONE as i64).pow(2);

/// Each has the sums of the one before it, and more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Readout {
    /// One sum, the lead, which is the log-odds of winning.
    Lead,
    /// A second sum says how far a draw swallows the lead. So the hidden layer can count
    /// advantages plainly, and need not also learn that small ones often come to nothing.
    Drawishness,
    /// [`SECOND_LAYER`] more are units that add to the lead.
    SecondLayer,
}

impl Readout {
    pub const ALL: [Self; 3] = [Self::Lead, Self::Drawishness, Self::SecondLayer];

    #[inline]
    pub const fn sums(self) -> usize {
        match self {
            Self::Lead => 1,
            Self::Drawishness => 2,
            Self::SecondLayer => 2 + SECOND_LAYER,
        }
    }

    /// A head's weights that are in no row: a bias for each sum, then the lead's weight for each
    /// unit of the second layer.
    #[inline]
    pub const fn scalars(self) -> usize {
        self.sums() + self.sums().saturating_sub(2)
    }
}

/// The score for the sums and the scalars of any readout.
#[inline(always)]
pub fn score<const N: usize>(sums: [i32; N], scalars: &[i16]) -> Score {
    let biased = |nth: usize| i64::from(sums[nth]) + i64::from(scalars[nth]) * SQUARED_ONE;
    let unit = |nth: usize| {
        let step = i64::from(HIDDEN_ONE) * i64::from(OUTPUT_ONE);
        let level = (biased(nth) + step / 2) / step;
        level.clamp(0, HIDDEN_ONE.into()).pow(2) * i64::from(scalars[SECOND_LAYER + nth])
    };
    let lead = centipawns(biased(0) + (2..N).map(unit).sum::<i64>());
    if N == 1 {
        return Score::estimate(lead);
    }
    // The log-odds of the expected result, where a win, a draw and a loss are as likely as
    // e^lead, 2e^drawishness and e^-lead. With no drawishness that is the lead itself.
    let drawishness = centipawns(biased(1));
    Score::estimate(softplus(lead - drawishness) - softplus(-lead - drawishness))
}

/// One multiplication and a shift, where dividing by each scale in turn would take far longer.
#[inline(always)]
fn centipawns(sum: i64) -> i32 {
    const SCALE: i64 = ((Score::PER_LOGIT as i64) << 32) / (SQUARED_ONE * OUTPUT_ONE as i64);
    ((sum * SCALE + (1 << 31)) >> 32) as i32
}

/// ln(1 + e^x), in centipawns.
#[inline(always)]
fn softplus(x: i32) -> i32 {
    static BENDS: Lazy<[u8; 2048]> = Lazy::new(|| {
        let one = f64::from(Score::PER_LOGIT);
        std::array::from_fn(|x| (one * (-(x as f64) / one).exp().ln_1p()).round() as u8)
    });
    x.max(0) + i32::from(BENDS[(x.unsigned_abs() as usize).min(BENDS.len() - 1)])
}
