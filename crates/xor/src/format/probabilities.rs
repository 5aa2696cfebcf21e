//! A list of probabilities: numbers in a text, however they are separated, or a numpy array.

use std::io::Read;

use moonring_core::budget::Budget;
use moonring_core::error::Result;

use super::npy::{self, Array};
use super::source::{Source, cells, shown, sniff};

/// Reads them in the order of the file.
///
/// # Errors
/// If something is no number from 0 to 1, or the budget runs out.
pub fn read_probabilities(input: &mut dyn Read, budget: &Budget) -> Result<Vec<f64>> {
    let (magic, mut input) = sniff(input)?;
    if magic.starts_with(npy::MAGIC) {
        return Array::open(&mut input)?.floats(budget);
    }
    let mut source = Source::new(input, budget)?;
    source.refuse_binary()?;
    let mut all = Vec::new();
    while source.advance_past(b'#')? {
        let line = source.line();
        let text = &line.text[..memchr::memchr(b'#', line.text).unwrap_or(line.text.len())];
        let fields = cells(text).flat_map(|cell| cell.split(|byte| b"[]\"".contains(byte)));
        for field in fields.filter(|field| !field.is_empty()) {
            let Some(number @ 0.0..=1.0) =
                str::from_utf8(field).ok().and_then(|it| it.parse().ok())
            else {
                return Err(line.fault(field, format!("{} is not a probability", shown(field))));
            };
            // `0,001` is more likely one number than a 0 and a 1.
            if field.len() > 1 && field.iter().all(u8::is_ascii_digit) {
                return Err(line.fault(field, "write a decimal point, and not a comma"));
            }
            budget.push(&mut all, number)?;
        }
    }
    Ok(all)
}
