//! Stim's `b8`: whole bytes for each row, with the first bit in the lowest place, and nothing else.

use std::io::{self, BufRead, BufReader, Read, Write};

use moonring_core::budget::Budget;
use moonring_core::error::{Error, Result};
use moonring_core::text::counted;

use crate::matrix::Matrix;
use crate::matrix::builder::RowBuilder;
use crate::words::highest;

pub(super) fn read(
    input: &mut dyn Read,
    columns: Option<usize>,
    budget: &Budget,
) -> Result<Matrix> {
    let Some(columns @ 1..) = columns else {
        return Err(Error::invalid("a `b8` file does not say how many bits its rows have"));
    };
    let len = columns.div_ceil(8);
    let mut input = BufReader::new(input);
    let mut rows = RowBuilder::new(columns);
    let mut words = budget.filled(0_u64, columns.div_ceil(64))?;
    let mut meter = budget.meter();
    let mut shot = 0;
    while !input.fill_buf()?.is_empty() {
        shot += 1;
        words.fill(0);
        match input.read_exact(&mut bytemuck::cast_slice_mut(&mut words)[..len]) {
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => {
                let each = counted(len, "byte");
                return Err(Error::invalid(format!(
                    "the file ends within shot {shot}; each has {each}"
                )));
            }
            result => result?,
        }
        for word in &mut words {
            *word = u64::from_le(*word);
        }
        if highest(&words) >= Some(columns) {
            return Err(Error::invalid(format!(
                "shot {shot} has more than {}",
                counted(columns, "bit")
            )));
        }
        rows.push(&words, budget)?;
        meter.progress(words.len() + 4, "shots", shot)?;
    }
    Ok(rows.finish())
}

pub(super) fn write(matrix: &Matrix, out: &mut dyn Write) -> io::Result<()> {
    (0..matrix.rows()).try_for_each(|row| out.write_all(&matrix.row(row).to_le_bytes()))
}
