//! Splitting numbered games among processes.

use std::fmt;
use std::str::FromStr;

/// Share `I` of `N`, counted from 1: every `N`th item, from the `I`th.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    number: u32,
    count: u32,
}

impl Shard {
    pub const WHOLE: Self = Self { number: 1, count: 1 };

    /// The items of this share among `0..total`, in order.
    pub fn items(self, total: u64) -> impl Iterator<Item = u64> + Clone + Send {
        (u64::from(self.number - 1)..total).step_by(self.count as usize)
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.split_once('/').map(|(number, count)| (number.parse(), count.parse())) {
            Some((Ok(number), Ok(count))) if (1..=count).contains(&number) => {
                Ok(Self { number, count })
            }
            _ => Err("a shard is I/N with I from 1 to N, such as 2/4"),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shards_divide_the_items() {
        let items = |text: &str| text.parse::<Shard>().unwrap().items(7).collect::<Vec<_>>();
        assert_eq!(
            [items("1/3"), items("2/3"), items("3/3")],
            [vec![0, 3, 6], vec![1, 4], vec![2, 5]]
        );
        for bad in ["0/3", "4/3", "1/0", "1", "a/b"] {
            assert!(bad.parse::<Shard>().is_err(), "{bad}");
        }
    }
}
