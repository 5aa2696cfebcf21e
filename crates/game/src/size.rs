//! Sizes, and how people write them.

use moonring_core::text::quoted;
use moonring_core::{Error, Result};

/// The most counters in a heap, and the most points on a surface. No value overflows below it.
pub const LARGEST_SIZE: u64 = 1_000_000_000_000_000_000;

/// A whole number up to 10^18, such as `1000`, `1_000`, `2.5e9`, `10^18` or `2**40`.
///
/// # Errors
/// If it is anything else. The message says what was `expected`.
pub fn parse_size(text: &str, expected: &str) -> Result<u64> {
    match whole_number(text) {
        Some(number @ ..=LARGEST_SIZE) => Ok(number),
        Some(_) => Err(too_large(text)),
        None if text.is_empty() => Err(Error::invalid(format!("expected {expected}"))),
        None => Err(Error::invalid(format!("expected {expected}, found {}", quoted(text)))),
    }
}

pub(super) fn too_large(number: &str) -> Error {
    let number = quoted(number);
    Error::too_large(format!("{number} is too large: past 10^18, a value could overflow"))
}

/// The exact number, or `u64::MAX` for any that is larger.
fn whole_number(text: &str) -> Option<u64> {
    let power = |base: u64, exponent: u64| base.saturating_pow(exponent.min(64) as u32);
    if let Some(plain) = digits(text) {
        return Some(plain);
    }
    if let Some((base, exponent)) = text.split_once('^').or_else(|| text.split_once("**")) {
        return Some(power(digits(base)?, digits(exponent)?));
    }
    let (mantissa, exponent) = text.split_once(['e', 'E'])?;
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let fraction = fraction.trim_end_matches('0');
    let places = fraction.bytes().filter(u8::is_ascii_digit).count() as u64;
    let zeros = digits(exponent.strip_prefix('+').unwrap_or(exponent))?.checked_sub(places)?;
    Some(digits(&format!("{whole}{fraction}"))?.saturating_mul(power(10, zeros)))
}

fn digits(text: &str) -> Option<u64> {
    let append = |number: u64, byte: u8| match byte {
        b'0'..=b'9' => Some(number.saturating_mul(10).saturating_add((byte - b'0').into())),
        b'_' => Some(number),
        _ => None,
    };
    text.bytes().next().filter(u8::is_ascii_digit).and_then(|_| text.bytes().try_fold(0, append))
}
