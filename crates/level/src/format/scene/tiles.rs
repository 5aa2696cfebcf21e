//! Gathering the tiles of a layer by their numbers, within the limits.

use std::collections::BTreeMap;

use moonring_core::budget::Meter;
use moonring_core::{Budget, Error, Result};

use super::area::{Point, Run, centres};

/// Counts the cells that the layers and objects of a level cover.
pub(crate) struct Coverage<'a> {
    pub(crate) meter: Meter<'a>,
    cells: usize,
}

impl<'a> Coverage<'a> {
    /// Sixteen full layers of the largest grid.
    const MOST_CELLS: usize = 1 << 28;

    pub(crate) fn new(budget: &'a Budget) -> Self {
        Self { meter: budget.meter(), cells: 0 }
    }

    /// Counts cells before they are unpacked or painted.
    pub(crate) fn count(&mut self, cells: usize) -> Result<()> {
        self.cells = self.cells.saturating_add(cells);
        if self.cells > Self::MOST_CELLS {
            let most = Self::MOST_CELLS;
            let cause = format!("the layers and objects cover more than the limit of {most} cells");
            return Err(Error::too_large(cause));
        }
        Ok(self.meter.spend(cells)?)
    }
}

/// The cells of each number in a layer.
pub(crate) struct Tiles {
    /// Where the layer's first tile begins.
    corner: Point,
    /// The side of a tile, in cells.
    side: f64,
    pub(crate) runs: BTreeMap<u32, Vec<Run>>,
}

impl Tiles {
    pub(crate) fn new(corner: Point, side: f64) -> Self {
        Self { corner, side, runs: BTreeMap::new() }
    }

    /// Adds a block of tiles whose first is at `at`. The number 0 is no tile.
    pub(crate) fn add(
        &mut self,
        at: Point,
        numbers: &[u32],
        width: usize,
        coverage: &mut Coverage,
    ) -> Result<()> {
        const BYTES_FOR_A_THING: usize = 512;
        let Self { corner, side, .. } = *self;
        let edge = |axis: usize, index: usize| corner[axis] + (at[axis] + index as f64) * side;
        for (y, line) in numbers.chunks(width.max(1)).enumerate() {
            let rows = centres(edge(1, y), edge(1, y + 1));
            coverage.count(rows.len().saturating_sub(1).saturating_mul(line.len()))?;
            coverage.meter.spend(4 * line.len())?;
            let mut x = 0;
            for alike in line.chunk_by(|a, b| a == b) {
                x += alike.len();
                if alike[0] == 0 {
                    continue;
                }
                let columns = centres(edge(0, x - alike.len()), edge(0, x));
                let runs = self.runs.entry(alike[0]).or_default();
                if runs.is_empty() {
                    coverage.meter.budget.ensure_room(BYTES_FOR_A_THING)?;
                }
                coverage.meter.budget.reserve(runs, rows.len())?;
                runs.extend(rows.clone().map(|row| Run { row, columns: columns.clone() }));
            }
        }
        Ok(())
    }

    /// How far a tile lies from the cell that it counts for.
    pub(crate) fn shift(&self) -> Point {
        self.corner.map(|edge| edge - f64::from(centres(edge, edge + 1.0).start))
    }
}
