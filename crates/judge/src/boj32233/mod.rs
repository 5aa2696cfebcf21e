//! Problem 32233: rigging the torus game.

mod counts;
mod digits;
mod edits;
mod families;
mod planting;
mod rigging;
mod scan;
#[cfg(test)]
mod tests;

use std::fmt::Write;
use std::io::Read;
use std::time::Duration;

use counts::COUNTS;
pub(super) use counts::Tori;
use moonring_core::error::Result;
use moonring_core::text::counted;
use moonring_game::{sphere_edges, torus_edges};
use rigging::Rigging;

use crate::rules::{Boundary, Family, Rules};
use crate::words::{Flaw, Words, mismatch};

impl Rules for Tori {
    const ID: &str = "32233";
    const TITLE: &str = "rigging the torus game";
    // The judge's own limits are not known to us.
    const TIME_LIMIT: Duration = Duration::from_secs(3);
    const MEMORY_LIMIT: usize = 512 << 20;
    const SMALL: usize = 8;
    const SAMPLES: &[&str] = &["2\n9 9\n", "1\n5\n", "2\n8 10\n"];
    const BOUNDARIES: &[Boundary<Self>] = families::BOUNDARIES;
    const FAMILIES: &[Family<Self>] = families::FAMILIES;

    type Edit = edits::Edit;

    fn read(input: &mut dyn Read) -> Result<Self> {
        let mut counts = Vec::new();
        scan::scan(input, |more| counts.extend_from_slice(more))?;
        Ok(Self(counts))
    }

    fn text(&self) -> String {
        format!("{}\n{}\n", self.0.len(), joined(self.0.iter().copied(), " "))
    }

    fn answer(&self) -> String {
        output(self.swaps().as_deref())
    }

    fn solve(input: &mut dyn Read) -> Result<String> {
        let mut rigging = Rigging::new();
        scan::scan(input, |counts| rigging.add(counts))?;
        Ok(output(rigging.swaps().as_deref()))
    }

    fn check(&self, output: &mut Words<'_>) -> Result<(), Flaw> {
        match output.word("`Y` or `N`")? {
            b"Y" => match self.sum(&self.read_swaps(output)?) {
                0 => Ok(()),
                sum => {
                    let hope = if self.swaps().is_some() { "" } else { "; no set of swaps works" };
                    Err(Flaw::Wrong(format!("after the swaps the XOR is {sum}, not 0{hope}")))
                }
            },
            b"N" => match self.swaps() {
                None => Ok(()),
                Some(swaps) => {
                    let swaps = counted(swaps.len(), "swap");
                    Err(Flaw::Wrong(format!("the output is N, but a set of {swaps} works")))
                }
            },
            word => Err(Flaw::Unreadable(mismatch("`Y` or `N`", Some(word)))),
        }
    }

    fn explain(&self) -> String {
        const MOST_SHOWN: usize = 12;
        let swaps = self.swaps();
        let mut story = match swaps.as_deref() {
            None => format!("no set of swaps turns the XOR, {}, into 0", self.sum(&[])),
            Some([]) => "the XOR is 0 with no swap".to_owned(),
            Some([swap]) => format!("swap torus {}", swap + 1),
            Some(swaps) => format!("swap tori {}", numbered(swaps, ", ")),
        };
        if self.0.len() <= MOST_SHOWN {
            let worth = |value: fn(u64) -> u64| joined(self.0.iter().copied().map(value), " ");
            _ = write!(story, "\nas tori:    {}", worth(torus_edges));
            _ = write!(story, "\nas spheres: {}", worth(sphere_edges));
            if let Some(swaps) = swaps {
                _ = write!(story, "\n{} = 0", joined(self.values(&swaps), " XOR "));
            }
        }
        story
    }

    fn size(&self) -> usize {
        self.0.len()
    }

    fn clutter(&self) -> u128 {
        self.0.iter().copied().map(u128::from).sum()
    }

    fn edits(&self) -> Vec<Self::Edit> {
        edits::all(self)
    }

    fn edited(&self, edit: &Self::Edit) -> Option<Self> {
        let valid =
            |counts: &Vec<u64>| !counts.is_empty() && counts.iter().all(|n| COUNTS.contains(n));
        edit.apply(self).filter(valid).map(Self)
    }
}

impl Tori {
    fn swaps(&self) -> Option<Vec<usize>> {
        let mut rigging = Rigging::new();
        rigging.add(&self.0);
        let swaps = rigging.swaps();
        debug_assert!(swaps.as_ref().is_none_or(|swaps| self.sum(swaps) == 0));
        swaps
    }

    /// The value of each surface after the swaps, which are in order.
    fn values<'a>(&'a self, swaps: &'a [usize]) -> impl Iterator<Item = u64> + 'a {
        let mut swaps = swaps.iter().peekable();
        self.0.iter().enumerate().map(move |(index, &count)| match swaps.next_if_eq(&&index) {
            Some(_) => sphere_edges(count),
            None => torus_edges(count),
        })
    }

    fn sum(&self, swaps: &[usize]) -> u64 {
        self.values(swaps).fold(0, |sum, value| sum ^ value)
    }

    /// The swaps that an output lists after its `Y`, counted from 0 and in order.
    fn read_swaps(&self, output: &mut Words<'_>) -> Result<Vec<usize>, Flaw> {
        let tori = self.0.len();
        let within = |number: i64, least: usize, what: &str| {
            let fits = usize::try_from(number).ok().filter(|n| (least..=tori).contains(n));
            let cause = || format!("{what} {number} is out of range: expected {least} to {tori}");
            fits.ok_or_else(|| Flaw::Wrong(cause()))
        };
        let count = within(output.number("the number of swaps")?, 0, "the count")?;
        let listed = output.numbers_ahead();
        if listed > count || output.clone().count() < count {
            let cause = format!("the count disagrees: it is {count}, and the list has {listed}");
            return Err(Flaw::Unreadable(cause));
        }
        let index = |_| Ok(within(output.number("an index")?, 1, "index")? - 1);
        let mut swaps = (0..count).map(index).collect::<Result<Vec<_>, _>>()?;
        swaps.sort_unstable();
        match swaps.windows(2).find(|pair| pair[0] == pair[1]) {
            Some(pair) => Err(Flaw::Wrong(format!("index {} is repeated", pair[0] + 1))),
            None => Ok(swaps),
        }
    }
}

fn output(swaps: Option<&[usize]>) -> String {
    match swaps {
        Some(swaps) => format!("Y\n{}\n{}\n", swaps.len(), numbered(swaps, " ")),
        None => "N\n".to_owned(),
    }
}

/// Indices as people count them.
fn numbered(indices: &[usize], separator: &str) -> String {
    joined(indices.iter().map(|&index| index as u64 + 1), separator)
}

fn joined(numbers: impl Iterator<Item = u64>, separator: &str) -> String {
    let mut text = String::new();
    for number in numbers {
        _ = write!(text, "{}{number}", if text.is_empty() { "" } else { separator });
    }
    text
}
