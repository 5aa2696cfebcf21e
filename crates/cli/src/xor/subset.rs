//! `moonring xor subset` and `largest`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anstyle::Style;
use moonring_core::budget::Budget;
use moonring_core::error::Result;
use moonring_xor::{Basis, BitVec, Numbers, Vector, fewest_with, parse_number, read_numbers};
use num_bigint::BigUint;
use serde_json::json;

use super::common::{Common, Searching, listed, with_weight};
use super::files::stream;
use crate::output::{BAD, Exit, Failure, GOOD, Out};

#[derive(clap::Args)]
#[command(mut_arg("stop_at", |arg| arg.requires("fewest")), mut_arg("seed", |arg| arg.requires("fewest")))]
pub(crate) struct Subset {
    /// Whole numbers of any width: decimal, 0x or 0b; `-` is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// The XOR to reach
    #[arg(long, short, value_name = "T", value_parser = |text: &str| parse_number(text.as_bytes()))]
    target: BitVec,
    /// Use as few numbers as can be found, with exit code 3 unless that is proved
    #[arg(long)]
    fewest: bool,
    #[command(flatten)]
    searching: Searching,
    #[command(flatten)]
    common: Common,
}

/// The numbers at `indices`, which add up to `sum`.
fn show_choice<V: Vector>(
    indices: &[usize],
    numbers: &[V],
    sum: &V,
    out: &mut Out,
) -> io::Result<()> {
    let places = listed(indices);
    let terms: Vec<_> = indices.iter().map(|&index| readable(&numbers[index])).collect();
    match indices.len() {
        0 => writeln!(out, "no numbers at all"),
        1 => writeln!(out, "number {places}"),
        _ => writeln!(out, "numbers {places}\n{} = {}", terms.join(" ^ "), readable(sum)),
    }
}

fn read(path: &Path, wide: bool, common: &Common, budget: &Budget) -> Result<Numbers> {
    let (numbers, assumptions) = stream(path, |file| read_numbers(file, wide, budget))?;
    common.assume(path, &assumptions).map(|()| numbers)
}

/// In decimal up to 128 bits, and in hexadecimal above.
fn readable(number: &impl Vector) -> String {
    let bytes: Vec<_> = number.as_words().iter().flat_map(|word| word.to_le_bytes()).collect();
    let value = BigUint::from_bytes_le(&bytes);
    if value.bits() <= 128 { value.to_string() } else { format!("{number:#x}") }
}

impl Subset {
    pub(super) fn run(&self, out: &mut Out) -> Result<Exit, Failure> {
        let is_wide = self.target.len() > 64;
        match self.common.within(out, |budget| read(&self.file, is_wide, &self.common, budget))? {
            Numbers::Narrow(numbers) => self.answer(&numbers, &self.target.words()[0], out),
            Numbers::Wide(numbers) => self.answer(&numbers, &self.target, out),
        }
    }

    fn answer<V: Vector>(&self, numbers: &[V], target: &V, out: &mut Out) -> Result<Exit, Failure> {
        let common = &self.common;
        let options = self.searching.options();
        let answer = common.go_on(out, |budget| {
            if self.fewest {
                fewest_with::<V>(numbers, target, &options, budget)
            } else {
                Ok(Basis::of(numbers, budget)?.find(target))
            }
        })?;
        let indices = answer.indices().unwrap_or_default();
        if common.json {
            common.write_json(out, &answer, &[])?;
        } else if let Some(mask) = answer.certificate() {
            common.open("impossible", BAD, out)?;
            writeln!(
                out,
                ": the mask {mask:#x} shares an even number of bits with every number, and an odd \
                 number with the target"
            )?;
        } else {
            common.open("possible", GOOD, out)?;
            if self.fewest {
                write!(out, "{}", with_weight(&indices.len().to_string(), answer.is_fewest()))?;
            }
            write!(out, ": ")?;
            show_choice(indices, numbers, target, out)?;
        }
        if self.fewest
            && answer.is_possible()
            && !options.accepts(indices.len(), answer.is_fewest())
        {
            return Ok(Exit::UNKNOWN);
        }
        Ok(common.exit(Exit::yes_if(answer.is_possible())))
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
        match self.common.within(out, |budget| read(&self.file, false, &self.common, budget))? {
            Numbers::Narrow(numbers) => self.answer(&numbers, out),
            Numbers::Wide(numbers) => self.answer(&numbers, out),
        }
    }

    fn answer<V: Vector>(&self, numbers: &[V], out: &mut Out) -> Result<Exit, Failure> {
        let basis = self.common.go_on(out, |budget| Basis::of(numbers, budget))?;
        let largest = basis.largest();
        let rank = basis.rank();
        let choice = basis.find(&largest);
        let indices = choice.indices().unwrap_or_default();
        if self.common.json {
            let fields =
                json!({ "largest": format!("{largest:#x}"), "indices": indices, "rank": rank });
            self.common.write_json(out, &fields, &[])?;
        } else {
            self.common.open(&readable(&largest), Style::new(), out)?;
            write!(out, " is the largest of 2^{rank} XORs: ")?;
            show_choice(indices, numbers, &largest, out)?;
        }
        Ok(self.common.exit(Exit::YES))
    }
}
