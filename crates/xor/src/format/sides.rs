//! Which way round a file holds right-hand sides.

use moonring_core::budget::Budget;
use moonring_core::error::{Error, Result};
use moonring_core::text::counted;

use super::Format;
use super::contents::{MatrixFile, Wanted};

const SQUARE: &str = "each column is taken as a side, though each line could be one, as in Stim's \
                      files; name the format `01` for lines, or `bits` for columns";

/// Puts each side in a column, and leaves shots in rows. `format` is the one that was given, or that the file's name has.
pub(super) fn into_columns(
    file: &mut MatrixFile,
    format: Option<Format>,
    wanted: Wanted,
    budget: &Budget,
) -> Result<()> {
    let Some(len) = wanted.side_len() else { return Ok(()) };
    let matrix = &file.matrix;
    if matches!(wanted, Wanted::Shots(_)) {
        if matrix.columns() == len || matrix.rows() == 0 {
            return Ok(());
        }
        let hint = if matrix.rows() == len { "; each shot is a row, so transpose it" } else { "" };
        let bits = counted(matrix.columns(), "bit");
        return Err(Error::invalid(format!(
            "each shot has {bits}, but the model asks for {len}{hint}"
        )));
    }
    let is_stims = matches!(format, Some(Format::Stim01 | Format::B8));
    let is_open = matches!(wanted, Wanted::Syndromes(_)) && format != Some(Format::Bits);
    let may_be_columns = matrix.rows() == len && !is_stims;
    let may_be_rows = matrix.columns() == len && (is_stims || is_open || matrix.rows() == 1);
    if may_be_columns {
        if may_be_rows && matrix.transpose(budget)? != *matrix {
            file.assumptions.push(SQUARE.to_owned());
        }
        return Ok(());
    }
    if may_be_rows {
        file.matrix = matrix.transpose(budget)?;
        return Ok(());
    }
    let hint = match (is_stims, matrix.columns() == len) {
        (true, _) => "; in this format each line is a side",
        (false, true) => "; each side is a column, so transpose it, or name the format `01`",
        (false, false) => "",
    };
    let shape = matrix.shape();
    let rows = counted(len, "row");
    Err(Error::invalid(format!("the right-hand side is {shape}, but the matrix has {rows}{hint}")))
}
