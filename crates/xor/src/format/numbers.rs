//! Lists of whole numbers of any width: decimal, `0x` or `0b`, and as programs print them.

use std::io::Read;

use moonring_core::budget::Budget;
use moonring_core::error::{Error, Result};
use num_bigint::BigUint;

use super::header::{is_name, unquoted};
use super::npy::{self, Array};
use super::row::is_comment;
use super::source::{Line, Source, bit_value, shown, sniff};
use super::thousands::Thousands;
use crate::bits::BitVec;

/// Converting a longer one would take seconds, in which no budget could be kept.
const MOST_DECIMAL_DIGITS: usize = 200_000;

/// One word each for as long as every number fits in one.
pub enum Numbers {
    /// Every number has at most 64 bits.
    Narrow(Vec<u64>),
    /// Some number has more.
    Wide(Vec<BitVec>),
}

/// The numbers of a text or of a numpy array, and what had to be assumed.
///
/// # Errors
/// If something is no whole number, or the budget runs out.
pub fn read_numbers(
    input: &mut dyn Read,
    wide: bool,
    budget: &Budget,
) -> Result<(Numbers, Vec<String>)> {
    let (magic, mut input) = sniff(input)?;
    let mut list = List { is_bits: true, ..List::default() };
    if magic.starts_with(npy::MAGIC) {
        let mut array = Array::open(&mut input)?;
        if array.shape.iter().filter(|&&side| side != 1).count() > 1 {
            return Err(Error::invalid("this array is a matrix, and not a list of numbers"));
        }
        list.narrow = array.numbers(false, budget)?;
    } else {
        list.read(Source::new(input, budget)?)?;
    }
    let List { narrow, rest, assumptions, .. } = list;
    if rest.is_empty() && !wide {
        return Ok((Numbers::Narrow(narrow), assumptions));
    }
    budget.ensure_room((narrow.len() + rest.len()) * (size_of::<BitVec>() + 32))?;
    Ok((Numbers::Wide(narrow.into_iter().map(BitVec::from).chain(rest).collect()), assumptions))
}

#[derive(Default)]
struct List {
    narrow: Vec<u64>,
    /// From the first number that is wider than a word.
    rest: Vec<BitVec>,
    assumptions: Vec<String>,
    /// Whether every number so far is written with the digits 0 and 1 alone.
    is_bits: bool,
}

impl List {
    fn len(&self) -> usize {
        self.narrow.len() + self.rest.len()
    }

    fn read(&mut self, mut source: Source) -> Result<()> {
        source.refuse_binary()?;
        let budget = source.budget;
        let mut lines = 0;
        let mut longest = 0;
        let mut rounded = None;
        let mut thousands = Thousands::default();
        while source.advance()? {
            let line = source.line();
            let before = self.len();
            if before == 0 && self.is_preamble(line) {
                continue;
            }
            thousands.look_at(line);
            for cell in cells(line.text) {
                self.is_bits = self.is_bits && cell.iter().all(|byte| matches!(byte, b'0' | b'1'));
                longest = cell.len().max(longest);
                if let Some(word) = word(cell).filter(|_| self.rest.is_empty()) {
                    budget.push(&mut self.narrow, word)?;
                    continue;
                }
                let number =
                    parse_number(cell).map_err(|error| line.fault(cell, error.message()))?;
                if rounded.is_none() && is_abridged(unquoted(cell)) {
                    rounded = Some(format!("{} on line {}", shown(cell), line.number + 1));
                }
                if number.len() == 64 && self.rest.is_empty() {
                    budget.push(&mut self.narrow, number.words()[0])?;
                } else {
                    budget.ensure_room(size_of_val(number.words()))?;
                    budget.push(&mut self.rest, number)?;
                }
            }
            lines += usize::from(self.len() > before);
        }
        if self.len() == 0 {
            return Err(source.ends_before("the first number"));
        }
        if self.is_bits && (longest > 1 || (lines > 1 && self.len() >= 2 * lines)) {
            self.assumptions.push(
                "the numbers are taken as decimal, though they look like rows of bits; write \
                 `0b1100` for a row, or `+1100` for a decimal"
                    .to_owned(),
            );
        }
        self.assumptions.extend(thousands.assumption());
        self.assumptions.extend(rounded.map(|place| {
            format!("{place} is taken as exact, though it may be rounded; write all of its digits")
        }));
        Ok(())
    }

    /// Whether a line before the first number is a spreadsheet's `sep=;`, or the names of columns.
    fn is_preamble(&mut self, line: Line) -> bool {
        let is_word = |cell| is_name(unquoted(cell)) && !cell.iter().all(u8::is_ascii_hexdigit);
        let is_header = cells(line.text).next().is_some() && cells(line.text).all(is_word);
        if line.text.starts_with(b"sep=") {
            return true;
        }
        if is_header && self.assumptions.is_empty() {
            let number = line.number + 1;
            self.assumptions.push(format!(
                "line {number} is taken as a header, and all below it as numbers to choose from; \
                 if so, start it with `#`"
            ));
            return true;
        }
        false
    }
}

/// What stands between white space, commas, semicolons and brackets, up to a comment. Beside
/// semicolons or tabs, and outside brackets, a comma between digits is a decimal comma.
fn cells(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    // A cell that is too narrow for its number shows as `####`.
    let is_overflow =
        |at: usize| at > 0 && b",;".contains(&text[at - 1]) && text[at..].starts_with(b"##");
    let comment =
        memchr::memchr(b'#', text).filter(|&at| is_comment(&text[at..]) && !is_overflow(at));
    let text = &text[..comment.unwrap_or(text.len())];
    let has_decimal_commas = memchr::memchr2(b';', b'\t', text.trim_ascii()).is_some()
        && memchr::memchr2(b'[', b']', text).is_none();
    let separates = move |byte: &u8| match byte {
        b',' => !has_decimal_commas,
        _ => byte.is_ascii_whitespace() || matches!(byte, b';' | b'[' | b']'),
    };
    let cells = text.split(separates).map(|cell| cell.strip_suffix(b",").unwrap_or(cell));
    cells.filter(|cell| !cell.is_empty())
}

fn radix_and_digits(text: &[u8]) -> (u32, &[u8]) {
    match text {
        [b'0', b'x' | b'X', digits @ ..] => (16, digits),
        [b'0', b'b' | b'B', digits @ ..] => (2, digits),
        [b'+', digits @ ..] | digits => (10, digits),
    }
}

#[inline]
fn word(text: &[u8]) -> Option<u64> {
    let (radix, digits) = radix_and_digits(text);
    let append = |value: u64, &byte: &u8| {
        value.checked_mul(radix.into())?.checked_add(char::from(byte).to_digit(radix)?.into())
    };
    digits.iter().try_fold(0, append).filter(|_| !digits.is_empty())
}

/// The digits before and after the point of the likes of `3.0e+00`, and its exponent.
fn scientific(text: &[u8]) -> Option<(&str, &str, i64)> {
    let text = str::from_utf8(text).ok()?;
    let (digits, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, fraction) = digits.split_once(['.', ',']).unwrap_or((digits, ""));
    let whole = whole.strip_prefix('+').unwrap_or(whole);
    let is_digits = whole.bytes().chain(fraction.bytes()).all(|byte| byte.is_ascii_digit());
    (is_digits && !whole.is_empty()).then_some((
        whole,
        fraction,
        exponent.parse::<i16>().ok()?.into(),
    ))
}

/// Whether a number shows fewer digits than it has, as a spreadsheet's `1.23457E+11` does.
fn is_abridged(text: &[u8]) -> bool {
    scientific(text)
        .is_some_and(|(_, fraction, exponent)| (1..exponent).contains(&(fraction.len() as i64)))
}

/// The value of `3.0e+00` or of `True`, if it is whole.
fn printed_whole(text: &[u8]) -> Result<Option<u64>> {
    let Some((whole, fraction, exponent)) = scientific(text) else {
        return Ok(bit_value(text).map(u64::from));
    };
    let point = (whole.len() as i64 + exponent).max(0) as usize;
    let digits = format!("{whole}{fraction}{}", "0".repeat(exponent.max(0) as usize));
    let (whole, fraction) = digits.split_at(point);
    if fraction.bytes().any(|digit| digit != b'0') {
        return Ok(None);
    }
    let value =
        word(format!("0{whole}").as_bytes()).filter(|value| value >> f64::MANTISSA_DIGITS == 0);
    value.map(Some).ok_or_else(|| {
        let cause = "has been a float, which keeps only 53 bits; save whole numbers as such";
        Error::invalid(format!("{} {cause}", shown(text)))
    })
}

/// A number, in as many whole words as it needs, and at least one.
///
/// # Errors
/// If it is no whole number, or has too many digits.
pub fn parse_number(text: &[u8]) -> Result<BitVec> {
    let (radix, digits) = radix_and_digits(unquoted(text));
    let is_digits = digits.iter().all(|&byte| char::from(byte).is_digit(radix));
    if is_digits && radix == 10 && digits.len() > MOST_DECIMAL_DIGITS {
        let cause =
            format!("a number of more than {MOST_DECIMAL_DIGITS} digits must be in 0x form");
        return Err(Error::too_large(cause));
    }
    let number = if is_digits {
        BigUint::parse_bytes(digits, radix)
    } else {
        printed_whole(unquoted(text))?.map(BigUint::from)
    };
    let Some(number) = number else {
        let text = shown(text);
        return Err(Error::invalid(format!(
            "{text} is not a whole number such as 26, 0x1a or 0b11"
        )));
    };
    let words = number.to_u64_digits();
    Ok(BitVec::from_words(64 * words.len().max(1), words))
}
