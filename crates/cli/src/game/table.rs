//! Aligned columns for people.

use std::io::{self, Write};

use moonring_core::text::printable;
use moonring_game::Part;
use unicode_width::UnicodeWidthStr;

/// A sum with more parts than this shows only those that matter.
pub(super) const MOST_ROWS: usize = 40;

/// Prints what the sizes of the first parts mean, where that needs saying.
pub(super) fn remarks<'a>(
    out: &mut impl Write,
    parts: impl Iterator<Item = &'a Part>,
) -> io::Result<()> {
    for (index, remark) in parts.filter_map(Part::remark).take(MOST_ROWS).enumerate() {
        writeln!(out, "{}{remark}.", if index == 0 { "\n" } else { "" })?;
    }
    Ok(())
}

/// Prints rows in which the second column, the fourth and so on hold parts, and the rest numbers.
pub(super) fn print<const N: usize>(out: &mut impl Write, rows: &[[String; N]]) -> io::Result<()> {
    let width = |column: usize| rows.iter().map(|row| printable(&row[column]).width()).max();
    let widths: [usize; N] = std::array::from_fn(|column| width(column).unwrap_or(0));
    for row in rows {
        let mut line = String::new();
        for (column, cell) in row.iter().enumerate() {
            let cell = printable(cell);
            let padding = " ".repeat(widths[column] - cell.width());
            let cell = if column % 2 == 1 { [&*cell, &padding] } else { [&padding, &*cell] };
            line.extend([cell[0], cell[1], "  "]);
        }
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(())
}
