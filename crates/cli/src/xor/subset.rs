//! `moonring xor subset` and `largest`.

use std::fmt::LowerHex;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use moonring_core::budget::Budget;
use moonring_core::error::Result;
use moonring_xor::basis::{span, subset_within};
use moonring_xor::bits::BitVec;
use moonring_xor::fewest::fewest_with;
use moonring_xor::format::numbers::{Numbers, parse_number, read_numbers};
use moonring_xor::vector::Vector;
use num_bigint::BigUint;
use serde_json::json;

use super::common::{Common, Searching, listed, with_weight};
use super::files::stream;
use crate::output::{BAD, Exit, Failure, GOOD, Out};

/// What a width of vector needs for printing.
trait Number: Vector + LowerHex {
    fn widened(&self) -> BitVec {
        BitVec::from_words(self.width(), self.as_words())
    }
}

impl Number for u64 {}
impl Number for BitVec {}

#[derive(clap::Args)]
#[command(mut_arg("stop_at", |arg| arg.requires("fewest")), mut_arg("seed", |arg| arg.requires("fewest")))]
pub(crate) struct Subset {
    /// Whole numbers of any width: decimal, 0x or 0b; `-` is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// The XOR to reach
    #[arg(long, short, value_name = "T", value_parser = |text: &str| parse_number(text.as_bytes()))]
    target: BitVec,
    /// Use as few numbers as can be found, and say whether that is proved
    #[arg(long)]
    fewest: bool,
    #[command(flatten)]
    searching: Searching,
    #[command(flatten)]
    common: Common,
}

/// The numbers chosen, with their places.
struct Choice {
    indices: Vec<usize>,
    numbers: Vec<BitVec>,
}

impl Choice {
    fn new(indices: &[usize], all: &[impl Number]) -> Self {
        Self {
            indices: indices.to_vec(),
            numbers: indices.iter().map(|&i| all[i].widened()).collect(),
        }
    }

    fn show(&self, sum: &BitVec, out: &mut Out) -> io::Result<()> {
        let terms: Vec<_> = self.numbers.iter().map(readable).collect();
        match self.indices.len() {
            0 => writeln!(out, "no numbers at all"),
            1 => writeln!(out, "number {}", listed(&self.indices)),
            _ => {
                let (places, terms) = (listed(&self.indices), terms.join(" ^ "));
                writeln!(out, "numbers {places}\n{terms} = {}", readable(sum))
            }
        }
    }
}

fn read(path: &Path, wide: bool, common: &Common, budget: &Budget) -> Result<Numbers> {
    let (numbers, assumptions) = stream(path, |file| read_numbers(file, wide, budget))?;
    common.assume(path, &assumptions).map(|()| numbers)
}

/// In decimal up to 128 bits, and in hexadecimal above.
fn readable(number: &BitVec) -> String {
    let value = BigUint::from_bytes_le(&number.to_le_bytes());
    if value.bits() <= 128 { value.to_string() } else { format!("{number:#x}") }
}

impl Subset {
    pub(super) fn run(&self, out: &mut Out) -> Result<Exit, Failure> {
        let (outcome, is_fewest) = self.common.within(out, |budget| {
            match read(&self.file, self.target.len() > 64, &self.common, budget)? {
                Numbers::Narrow(numbers) => self.find(&numbers, &self.target.words()[0], budget),
                Numbers::Wide(numbers) => self.find(&numbers, &self.target, budget),
            }
        })?;
        let (good, bad, caveat) = (out.style(GOOD), out.style(BAD), self.common.caveat());
        match &outcome {
            Ok(choice) if self.common.json => {
                let mut object = json!({ "possible": true, "indices": choice.indices });
                if self.fewest {
                    object["fewest"] = is_fewest.into();
                }
                self.common.write_json(out, &object, &[])?;
            }
            Err(mask) if self.common.json => {
                self.common.write_json(
                    out,
                    &json!({ "possible": false, "certificate": mask }),
                    &[],
                )?;
            }
            Ok(choice) => {
                let count = choice.indices.len().to_string();
                let remark =
                    if self.fewest { with_weight(&count, is_fewest) } else { String::new() };
                write!(out, "{good}possible{good:#}{remark}{caveat}: ")?;
                choice.show(&self.target, out)?;
            }
            Err(mask) => writeln!(
                out,
                "{bad}impossible{bad:#}{caveat}: the mask {mask} shares an even number of bits \
                 with every number, and an odd number with the target"
            )?,
        }
        Ok(match outcome {
            Ok(choice) if self.searching.falls_short(choice.indices.len(), is_fewest) => {
                Exit::UNKNOWN
            }
            _ => Exit::yes_if(outcome.is_ok()),
        })
    }

    /// The choice or the mask, and whether the choice is proved to be the smallest.
    fn find<V: Number>(
        &self,
        numbers: &[V],
        target: &V,
        budget: &Budget,
    ) -> Result<(Result<Choice, String>, bool)> {
        let answer = if self.fewest {
            fewest_with(numbers, target, &self.searching.options(), budget)?
        } else {
            subset_within(numbers, target, budget)?
        };
        let outcome = match answer.certificate() {
            Some(mask) => Err(format!("{mask:#x}")),
            None => Ok(Choice::new(answer.indices().unwrap_or_default(), numbers)),
        };
        Ok((outcome, answer.is_fewest()))
    }
}

#[derive(clap::Args)]
pub(crate) struct Largest {
    /// Whole numbers of any width: decimal, 0x or 0b; `-` is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    #[command(flatten)]
    common: Common,
}

impl Largest {
    pub(super) fn run(&self, out: &mut Out) -> Result<Exit, Failure> {
        let (largest, choice, rank) = self.common.within(out, |budget| {
            match read(&self.file, false, &self.common, budget)? {
                Numbers::Narrow(numbers) => largest(&numbers, budget),
                Numbers::Wide(numbers) => largest(&numbers, budget),
            }
        })?;
        if self.common.json {
            let largest = format!("{largest:#x}");
            self.common.write_json(
                out,
                &json!({ "largest": largest, "indices": choice.indices, "rank": rank }),
                &[],
            )?;
        } else {
            write!(
                out,
                "{} is the largest of 2^{rank} XORs{}: ",
                readable(&largest),
                self.common.caveat()
            )?;
            choice.show(&largest, out)?;
        }
        Ok(Exit::YES)
    }
}

fn largest<V: Number>(numbers: &[V], budget: &Budget) -> Result<(BitVec, Choice, usize)> {
    let basis = span(numbers, budget)?;
    let largest = basis.largest();
    let choice = Choice::new(basis.find(&largest).indices().unwrap_or_default(), numbers);
    Ok((largest.widened(), choice, basis.rank()))
}
