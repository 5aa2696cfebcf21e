//! Comparing an output with the answer, token by token.

use moonring_core::encoding::encoding;
use moonring_core::error::{Error, Result};
use moonring_core::text::{quoted, suggestion};

use crate::words::{Flaw, Words, mismatch, parse, shown};

/// The flags of the default output validator of a Kattis package.
const FLAGS: [&str; 5] = [
    "case_sensitive",
    "space_change_sensitive",
    "float_tolerance",
    "float_absolute_tolerance",
    "float_relative_tolerance",
];

/// By default tokens must be equal, and white space only separates them.
#[derive(Clone, Copy, Debug, Default)]
#[allow(clippy::struct_excessive_bools, reason = "they are independent flags")]
pub(super) struct Comparison {
    pub(super) ignores_case: bool,
    heeds_space: bool,
    /// A number passes if it is within either.
    absolute_tolerance: Option<f64>,
    relative_tolerance: Option<f64>,
    /// Whether a tolerance holds even between two whole numbers.
    tolerates_whole_numbers: bool,
    /// Whether a byte-order mark is part of the first token.
    heeds_mark: bool,
}

impl Comparison {
    /// The default output validator of a Kattis package, with these arguments.
    pub(super) fn of_kattis(arguments: &[String]) -> Result<Self> {
        let mut comparison = Self {
            ignores_case: true,
            tolerates_whole_numbers: true,
            heeds_mark: true,
            ..Self::default()
        };
        let mut words = arguments.iter().map(String::as_str);
        while let Some(flag) = words.next() {
            let Self { absolute_tolerance: absolute, relative_tolerance: relative, .. } =
                &mut comparison;
            match flag {
                "case_sensitive" => comparison.ignores_case = false,
                "space_change_sensitive" => comparison.heeds_space = true,
                "float_absolute_tolerance" => *absolute = Some(tolerance(flag, words.next())?),
                "float_relative_tolerance" => *relative = Some(tolerance(flag, words.next())?),
                "float_tolerance" => {
                    *absolute = Some(tolerance(flag, words.next())?);
                    *relative = *absolute;
                }
                _ => {
                    let advice = suggestion(flag, FLAGS);
                    let flag = quoted(flag);
                    let cause = format!("the default output validator has no flag {flag}{advice}");
                    return Err(Error::invalid(cause));
                }
            }
        }
        Ok(comparison)
    }

    /// As in testlib, an error of just the tolerance passes, however the decimals round. Two whole
    /// numbers must be equal: a tolerance would hide an error of one in a large count.
    pub(super) fn with_tolerance(self, tolerance: f64) -> Self {
        let both = Some(tolerance + 1e-15);
        Self {
            absolute_tolerance: both,
            relative_tolerance: both,
            tolerates_whole_numbers: false,
            ..self
        }
    }

    /// The first difference between an output and the answer, in words.
    pub(super) fn difference(self, output: &[u8], answer: &[u8]) -> Option<String> {
        let mut output = Words::new(if self.heeds_mark { output } else { encoding(output).1 });
        let mut answer = Words::new(encoding(answer).1);
        let mut number = 0_u64;
        loop {
            number += 1;
            let expected_space = answer.space();
            let found_space = output.space();
            let space_fault = (self.heeds_space && found_space != expected_space).then(|| {
                mismatch(&format!("the white space {}", shown(expected_space)), Some(found_space))
            });
            let Some(expected) = answer.next() else {
                let trailing = output.end().err().map(Flaw::into_cause);
                return trailing.or(space_fault.map(|fault| format!("at the end: {fault}")));
            };
            let found = output.next();
            if !found.is_some_and(|found| self.agree(expected, found)) {
                let fault = mismatch(&shown(expected), found);
                let is_alone = number == 1 && answer.next().is_none();
                return Some(if is_alone { fault } else { format!("token {number}: {fault}") });
            }
            if let Some(fault) = space_fault {
                return Some(format!("before token {number}: {fault}"));
            }
        }
    }

    fn agree(self, expected: &[u8], got: &[u8]) -> bool {
        expected == got
            || (self.ignores_case && expected.eq_ignore_ascii_case(got))
            || self.are_close(expected, got) == Some(true)
    }

    fn are_close(self, expected: &[u8], got: &[u8]) -> Option<bool> {
        self.absolute_tolerance.or(self.relative_tolerance)?;
        let wanted = real(expected)?;
        let found = real(got)?;
        let is_whole = |token: &[u8]| token.iter().all(|b| b.is_ascii_digit() || *b == b'-');
        if !self.tolerates_whole_numbers && is_whole(expected) && is_whole(got) {
            return Some(wanted == 0.0 && found == 0.0);
        }
        let relative = self.relative_tolerance.map(|tolerance| tolerance * wanted.abs());
        let error = (wanted - found).abs();
        Some([self.absolute_tolerance, relative].into_iter().flatten().any(|most| error <= most))
    }
}

fn tolerance(flag: &str, word: Option<&str>) -> Result<f64> {
    let number = word.and_then(|word| real(word.as_bytes())).filter(|number| *number >= 0.0);
    number.ok_or_else(|| Error::invalid(format!("`{flag}` needs a number from 0 up, such as 1e-6")))
}

fn real(token: &[u8]) -> Option<f64> {
    parse(token).filter(|number: &f64| number.is_finite())
}
