//! Where the places of a level stand in its file.

use super::{Grid, Spot};

/// Lines and columns, counted from 0. They have no bearing on any answer, and are not compared.
#[derive(Clone, Debug, Default, Eq)]
pub(crate) enum Positions {
    #[default]
    Unknown,
    /// Of the first cell of a grid that has a line for each row, and a character for each cell.
    Corner(usize, usize),
    /// Of each room, or of each cell in reading order.
    Each(Vec<(u32, u32)>),
}

impl PartialEq for Positions {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Positions {
    /// Those of some byte offsets of a text, if they rise.
    pub(crate) fn of_offsets(text: &str, offsets: &[usize]) -> Self {
        let mut from = 0;
        let mut line = 0;
        let mut column = 0;
        let position = |&offset: &usize| {
            let (lines, columns) = moonring_core::text::position(&text[from..], offset - from);
            (from, line, column) =
                (offset, line + lines, if lines > 0 { columns } else { column + columns });
            (line as u32, column as u32)
        };
        if offsets.is_sorted() {
            Self::Each(offsets.iter().map(position).collect())
        } else {
            Self::Unknown
        }
    }

    pub(super) fn get(&self, grid: Option<&Grid>, spot: Spot) -> Option<(usize, usize)> {
        let cell = grid.map(|grid| grid.cell(spot));
        match self {
            Self::Unknown => None,
            Self::Corner(line, indent) => cell.map(|(row, column)| (line + row, indent + column)),
            Self::Each(all) => {
                let index =
                    grid.zip(cell).map_or(spot as usize, |(g, cell)| cell.0 * g.columns + cell.1);
                all.get(index).map(|&(line, column)| (line as usize, column as usize))
            }
        }
    }
}
