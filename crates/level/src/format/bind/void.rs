//! Where a map has tiles of floor, a cell with no tile may be a pit. That is asked only if a walker
//! could come to one.

use std::ops::Range;

use moonring_core::{Budget, Result};

use crate::format::canvas::Canvas;
use crate::format::questions::{Answers, Doubt, Entry, Places, Question};
use crate::format::scene::Frame;
use crate::model::Place;

const VOID: Doubt = Doubt {
    what: "beside tiles of floor, these are taken as floor too",
    cure: "say `background = \"floor\"` or `\"wall\"` in a legend",
};

pub(super) struct Void {
    columns: usize,
    is_filled: Vec<bool>,
    /// The cells of all that is neither floor nor wall, from which walks may begin or go on.
    seeds: Vec<usize>,
}

impl Void {
    pub(super) fn new(frame: &Frame, budget: &Budget) -> Result<Self> {
        let (rows, columns) = frame.size();
        Ok(Self { columns, is_filled: budget.filled(false, rows * columns)?, seeds: Vec::new() })
    }

    pub(super) fn fill(&mut self, row: usize, columns: &Range<usize>, are_seeds: bool) {
        let cells = row * self.columns + columns.start..row * self.columns + columns.end;
        self.seeds.extend(cells.clone().filter(|_| are_seeds));
        self.is_filled[cells].fill(true);
    }

    pub(super) fn question(
        self,
        starts: &[(usize, usize)],
        canvas: &mut Canvas,
    ) -> Result<Option<Question>> {
        let Self { columns, is_filled, seeds: mut waiting } = self;
        let rows = is_filled.len() / columns;
        let starts = starts.iter().filter(|&&(row, column)| row < rows && column < columns);
        waiting.extend(starts.map(|&(row, column)| row * columns + column));
        let mut is_reached = canvas.meter.budget.filled(false, is_filled.len())?;
        for &cell in &waiting {
            is_reached[cell] = true;
        }
        while let Some(cell) = waiting.pop() {
            canvas.meter.spend(4)?;
            let [row, column] = [cell / columns, cell % columns];
            let before = [[row.wrapping_sub(1), column], [row, column.wrapping_sub(1)]];
            for [row, column] in before.into_iter().chain([[row + 1, column], [row, column + 1]]) {
                let is_open = row < rows && column < columns && !canvas.is_wall(row, column);
                if is_open && !std::mem::replace(&mut is_reached[row * columns + column], true) {
                    canvas.meter.budget.push(&mut waiting, row * columns + column)?;
                }
            }
        }
        let mut places = Places::default();
        for cell in (0..is_filled.len()).filter(|&cell| is_reached[cell] && !is_filled[cell]) {
            places.push(Place::Cell(cell / columns, cell % columns));
        }
        Ok((places.count > 0).then(|| Question {
            doubt: VOID,
            subject: "cells with nothing on them".to_owned(),
            places,
            entry: Entry::setting("background"),
            answers: Answers::Listed(vec![("floor", "floor".into()), ("wall", "wall".into())]),
        }))
    }
}
