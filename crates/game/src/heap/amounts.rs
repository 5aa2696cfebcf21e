//! Lists of amounts, such as `1,3,4` or `1-10,25`.

use moonring_core::text::quoted;
use moonring_core::{Error, Result};

use crate::interval::Interval;
use crate::size::parse_size;

/// The most digits in a code, and the most amounts in a list that is not one range.
pub(super) const MOST_AMOUNTS: usize = 1_000_000;
/// The largest amount in such a list.
const LARGEST_AMOUNT: u64 = 1_000_000_000;

/// The ranges of a list, in increasing order and apart from each other.
pub(crate) struct Amounts(Vec<Interval>);

impl Amounts {
    /// Reads the list that follows `prefix` in a game's name.
    pub(crate) fn parse(prefix: &str, list: &str) -> Result<Self> {
        let expected = format!("amounts, as in `{prefix}1,3,4`");
        let amount = |text: &str| match text {
            "" => Err(Error::invalid(format!("expected {expected}, found nothing"))),
            _ => match parse_size(text, &expected)? {
                0 => Err(Error::invalid("a move must subtract at least 1, or the game never ends")),
                amount => Ok(amount),
            },
        };
        let mut starts = Vec::new();
        let mut ends = Vec::new();
        for item in list.split(',') {
            let (low, high) = item.split_once('-').unwrap_or((item, item));
            let low = amount(low)?;
            let high = amount(high)?;
            if low > high {
                return Err(Error::invalid(format!("the range {} is empty", quoted(item))));
            }
            starts.push(low);
            ends.push(high);
        }
        // A union of ranges does not depend on which start goes with which end.
        starts.sort_unstable();
        ends.sort_unstable();
        let mut ranges = Vec::<Interval>::new();
        for (least, most) in starts.into_iter().zip(ends) {
            match ranges.last_mut() {
                Some(before) if least <= before.most + 1 => before.most = most,
                _ => ranges.push(Interval { least, most }),
            }
        }
        Ok(Self(ranges))
    }

    /// The range, if the amounts are only one.
    pub(crate) fn interval(&self) -> Option<Interval> {
        if let [only] = self.0[..] { Some(only) } else { None }
    }

    /// Each amount, in increasing order.
    pub(crate) fn each(&self) -> Result<Vec<usize>> {
        let count: u64 = self.0.iter().map(|range| range.most - range.least + 1).sum();
        if count > MOST_AMOUNTS as u64 || self.0.iter().any(|range| range.most > LARGEST_AMOUNT) {
            let cause =
                "but for `subtract` with one range, a game has at most 10^6 amounts, up to 10^9";
            return Err(Error::too_large(cause));
        }
        Ok(self.0.iter().flat_map(|range| range.least as usize..=range.most as usize).collect())
    }
}
