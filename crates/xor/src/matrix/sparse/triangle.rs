//! Clearing the pivots' places from many vectors at once, by the triangle that peeling found.
//!
//! Each vector to clear is a **lane**: one bit of the words that are kept for each place. 512 lanes
//! go through the pivots together, and pass over those that none of them has. So the work follows
//! the ones where the results are sparse, and moves whole cache lines where they are not.

use moonring_core::budget::{Budget, Meter};
use moonring_core::error::Result;

use super::peel::Pivot;
use super::positions::Positions;
use crate::kernel::aligned::{BITS, Line, Lines, WORDS, padded};
use crate::lists::Lists;
use crate::matrix::Matrix;
use crate::words::{add, flip, is_zero, weight};

pub(super) struct Triangle<'a> {
    vectors: &'a Lists,
    pivots: &'a [Pivot],
    /// For each place, where its words are: the pivots' in their order, and then the kept places'.
    /// All others share one more slot, which is never read. That spares a branch for each one.
    slots: Vec<u32>,
    kept: usize,
    budget: &'a Budget,
}

/// What the lanes hold at first: the sum of both parts. Each matrix has a row for each lane.
#[derive(Clone, Copy, Default)]
pub(super) struct Lanes<'a> {
    /// Their own ones, with a column for each place.
    pub(super) ones: Option<&'a Matrix>,
    /// Which of some vectors they are the sum of, and those vectors.
    pub(super) sums: Option<(&'a Matrix, &'a [u32])>,
}

impl Lanes<'_> {
    fn len(&self) -> usize {
        self.ones.or(self.sums.map(|(sums, _)| sums)).map_or(0, Matrix::rows)
    }
}

/// The words of one strip of lanes.
struct Values<'a> {
    lines: Lines,
    /// How many words a slot has.
    width: usize,
    /// A bit for each slot that may not be 0.
    touched: Vec<u64>,
    meter: Meter<'a>,
}

impl<'a> Triangle<'a> {
    /// Of the places without a pivot, only those of `kept` are followed.
    pub(super) fn new(
        vectors: &'a Lists,
        places: usize,
        pivots: &'a [Pivot],
        kept: &[u32],
        budget: &'a Budget,
    ) -> Result<Self> {
        let mut slots = budget.filled((pivots.len() + kept.len()) as u32, places)?;
        let in_order = pivots.iter().map(|pivot| pivot.place).chain(kept.iter().copied());
        in_order.zip(0..).for_each(|(place, slot)| slots[place as usize] = slot);
        Ok(Self { vectors, pivots, slots, kept: kept.len(), budget })
    }

    /// What is left of the lanes, with a row for each kept place and a column for each lane.
    /// Nothing, if that would have more than `most_ones`.
    pub(super) fn remainders(&self, lanes: Lanes, mut most_ones: usize) -> Result<Option<Matrix>> {
        let mut remainders = Positions::new(self.kept, lanes.len(), 0, self.budget)?;
        let mut values = self.values(lanes)?;
        for strip in 0..lanes.len().div_ceil(BITS) {
            self.clear(lanes, strip, &mut values, None)?;
            let mut slot = self.pivots.len();
            while let Some(line) = values.take_next(&mut slot, self.pivots.len() + self.kept) {
                let Some(left) = most_ones.checked_sub(weight(&line)) else { return Ok(None) };
                most_ones = left;
                remainders.add(slot - self.pivots.len(), strip, &line)?;
            }
        }
        drop(values);
        remainders.finish().map(Some)
    }

    /// The vectors that the lanes began with or were cleared by, with a row for each vector and a
    /// column for each lane. No place may be kept.
    pub(super) fn terms(&self, lanes: Lanes) -> Result<Matrix> {
        let mut terms = Positions::new(self.vectors.len(), lanes.len(), 0, self.budget)?;
        let mut values = self.values(lanes)?;
        for strip in 0..lanes.len().div_ceil(BITS) {
            self.clear(lanes, strip, &mut values, Some(&mut terms))?;
        }
        drop(values);
        terms.finish()
    }

    fn values(&self, lanes: Lanes) -> Result<Values<'a>> {
        let width = lanes.len().div_ceil(64).min(WORDS);
        let slots = self.pivots.len() + self.kept + 1;
        self.budget.ensure_room(slots * width * size_of::<u64>())?;
        Ok(Values {
            lines: Lines::zeros((slots * width).div_ceil(WORDS)),
            width,
            touched: vec![0; slots.div_ceil(64)],
            meter: self.budget.meter(),
        })
    }

    fn clear(
        &self,
        lanes: Lanes,
        strip: usize,
        values: &mut Values,
        mut terms: Option<&mut Positions>,
    ) -> Result<()> {
        self.budget.report("vectors", (strip * BITS) as u64, Some(lanes.len() as u64));
        if let Some(ones) = lanes.ones {
            each_column(ones, strip, self.budget, |place, line| {
                values.add(self.slots[place], line);
                Ok(())
            })?;
        }
        let mut add_vector = |values: &mut Values, vector: u32, line: &Line| {
            let places = self.vectors.get(vector as usize);
            for &place in places {
                values.add(self.slots[place as usize], line);
            }
            values.meter.spend(2 * places.len() + 1)?;
            terms.as_mut().map_or(Ok(()), |terms| terms.add(vector as usize, strip, line))
        };
        if let Some((sums, vectors)) = lanes.sums {
            each_column(sums, strip, self.budget, |at, line| {
                add_vector(values, vectors[at], line)
            })?;
        }
        let mut slot = 0;
        while let Some(line) = values.take_next(&mut slot, self.pivots.len()) {
            // The pivot's own one empties the slot again.
            values.add(slot as u32, &line);
            add_vector(values, self.pivots[slot].vector, &line)?;
        }
        Ok(())
    }
}

impl Values<'_> {
    #[inline]
    fn add(&mut self, slot: u32, line: &Line) {
        let slot = slot as usize;
        if self.width == WORDS {
            add(&mut self.lines[slot], line);
        } else {
            add(&mut self.lines.as_flattened_mut()[slot * self.width..][..self.width], line);
        }
        self.touched[slot / 64] |= 1 << (slot % 64);
    }

    /// Moves on to the first slot below `end` that is not 0, and empties it. Those before are 0.
    #[inline]
    fn take_next(&mut self, slot: &mut usize, end: usize) -> Option<Line> {
        loop {
            let index =
                *slot / 64 + self.touched.get(*slot / 64..)?.iter().position(|&word| word != 0)?;
            *slot = 64 * index + self.touched[index].trailing_zeros() as usize;
            if *slot >= end {
                return None;
            }
            flip(&mut self.touched, *slot);
            let words = &mut self.lines.as_flattened_mut()[*slot * self.width..][..self.width];
            if !is_zero(words) {
                let line = padded(words);
                words.fill(0);
                return Some(line);
            }
        }
    }
}

/// Visits the columns of one strip of rows, as lines. A column may come in several parts.
fn each_column(
    matrix: &Matrix,
    strip: usize,
    budget: &Budget,
    mut visit: impl FnMut(usize, &Line) -> Result<()>,
) -> Result<()> {
    let rows: Vec<_> = (strip * BITS..matrix.rows().min((strip + 1) * BITS)).collect();
    if matrix.lists.is_some() {
        for (lane, &row) in rows.iter().enumerate() {
            let mut line = Line::default();
            flip(&mut line, lane);
            matrix.ones_in(row).try_for_each(|column| visit(column, &line))?;
        }
        return Ok(());
    }
    let columns = matrix.select_rows(&rows, budget)?.transpose(budget)?;
    let mut used = columns.strip(0).iter().enumerate().filter(|(_, words)| !is_zero(words));
    used.try_for_each(|(column, words)| visit(column, &padded(words)))
}
