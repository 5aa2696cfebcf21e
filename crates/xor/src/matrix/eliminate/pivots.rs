//! Finding the pivots of one strip, and how its pivot rows combine into reduced ones.
//!
//! This is Gauss-Jordan elimination in place. Once a column has a pivot its entries are known, so
//! their room is used for a recipe instead: bit `c` then says whether the row chosen for column `c`
//! has been added to this row. One line thus holds a row and its recipe, and adding lines does both.
//!
//! Only a few more rows than columns are looked at, unless those leave a column without a pivot.
//! They are eliminated a word at a time: 64 pivots are found on single words, then one product
//! applies them to whole lines. A pivot is always the lowest one of a reduced row, so whatever the
//! order of discovery, the result is the reduced echelon form.

use moonring_core::bits::members;
use moonring_core::budget::{Budget, Exhausted};

use crate::kernel::Factor;
use crate::kernel::aligned::{Line, Lines, WORDS, first_ones, padded};
use crate::kernel::word::{SPARE, Word};
use crate::strip::Strip;
use crate::words::{flip, is_zero, ones};

/// How many rows to look at in one go when the first ones were not enough.
const BATCH: usize = 1024;

/// The search, with its buffers, which serve one strip after another.
#[derive(Default)]
pub(super) struct PivotSearch {
    /// The pivot rows, then the candidates; as many as `origins`.
    lines: Lines,
    /// The row of the strip that each line was.
    origins: Vec<usize>,
    /// How many of them are pivot rows, and for each column with a pivot, which.
    rank: usize,
    places: Vec<u16>,
    /// The columns with a pivot, and those without.
    taken: Line,
    free: Line,
    sources: Lines,
    reduced: Lines,
}

/// A pivot row.
pub(super) struct Pivot<'a> {
    pub(super) column: usize,
    pub(super) row: usize,
    /// In pivot columns the recipe of the reduced row, in the others its entries.
    pub(super) line: &'a Line,
}

impl PivotSearch {
    /// Finds the pivots of a strip of `columns` columns, and gives their number.
    pub(super) fn run(
        &mut self,
        strip: Strip,
        columns: usize,
        factor: &mut Factor,
        budget: &Budget,
    ) -> Result<usize, Exhausted> {
        self.taken = Line::default();
        self.free = first_ones(columns);
        self.rank = 0;
        self.places.resize(columns, 0);
        self.origins.reserve(columns + SPARE);
        self.lines.scratch(strip.len().min(columns + BATCH));
        let is_used = |row: &[u64]| row.iter().any(|&word| word != 0);
        let mut rows = strip.iter().enumerate().filter(|(_, row)| is_used(row)).peekable();
        let mut batch = columns + SPARE;
        while self.rank < columns && rows.peek().is_some() {
            self.origins.truncate(self.rank);
            for (line, (row, words)) in
                self.lines[self.rank..].iter_mut().take(batch).zip(&mut rows)
            {
                *line = padded(words);
                self.origins.push(row);
            }
            self.reduce_candidates(factor);
            for index in 0..strip.width {
                while self.pivot_in_word(index, factor) {}
            }
            budget.check()?;
            batch = BATCH;
        }
        Ok(self.rank)
    }

    /// The columns with a pivot.
    pub(super) fn mask(&self) -> Line {
        self.taken
    }

    /// The pivots, from left to right.
    pub(super) fn pivots(&self) -> impl Iterator<Item = Pivot<'_>> {
        ones(&self.taken).map(|column| {
            let at = usize::from(self.places[column]);
            Pivot { column, row: self.origins[at], line: &self.lines[at] }
        })
    }

    /// Applies the pivots so far to new candidates, and drops those that bring nothing.
    fn reduce_candidates(&mut self, factor: &mut Factor) {
        let rank = self.rank;
        if rank == 0 {
            return;
        }
        let sources = self.sources.scratch(rank);
        for (source, column) in sources.iter_mut().zip(ones(&self.taken)) {
            *source = self.lines[usize::from(self.places[column])];
            flip(source, column);
        }
        let candidates = &mut self.lines[rank..self.origins.len()];
        factor.load(candidates.as_flattened(), WORDS, &self.taken);
        factor.add_product(sources, candidates);
        let mut kept = rank;
        for at in rank..self.origins.len() {
            if meets(&self.lines[at], &self.free) {
                (self.lines[kept], self.origins[kept]) = (self.lines[at], self.origins[at]);
                kept += 1;
            }
        }
        self.origins.truncate(kept);
    }

    /// Takes pivots in one word of the candidates, and tells whether there were any.
    fn pivot_in_word(&mut self, index: usize, factor: &mut Factor) -> bool {
        let lines = &mut self.lines[..self.origins.len()];
        let free = self.free[index];
        if free == 0 || lines.len() == self.rank {
            return false;
        }
        let candidates = lines[self.rank..].iter().map(|line| line[index] & free);
        let mut word = Word::of((self.rank..).zip(candidates));
        factor.eliminate(&mut word);
        let count = word.taken.count_ones() as usize;
        if count == 0 {
            return false;
        }
        let reduced = self.reduced.scratch(count);
        reduced.fill(Line::default());
        if self.rank == 0 && is_zero(&self.free[1..]) {
            // The word is all that there is of each row.
            reduced.iter_mut().zip(word.recipes).for_each(|(line, recipe)| line[0] = recipe);
        } else {
            let sources = self.sources.scratch(count);
            for ((line, &at), bit) in sources.iter_mut().zip(&word.places).zip(members(word.taken))
            {
                *line = lines[at];
                line[index] = lines[at][index] & !word.taken | 1 << bit;
            }
            factor.load(&word.recipes[..count], 1, &padded(&[word.taken]));
            factor.add_product(sources, reduced);
        }

        // Each chosen row leaves its place to one that was not chosen, from where the new pivot
        // rows will be.
        let new = self.rank..self.rank + count;
        let chosen = &word.places[..count];
        let mut origins = [0; 64];
        let mut unchosen = u64::MAX >> (64 - count);
        for (origin, &at) in origins.iter_mut().zip(chosen) {
            *origin = self.origins[at];
            unchosen &= !(u64::from(at < new.end) << ((at - new.start) % 64));
        }
        for (&to, from) in chosen.iter().filter(|&&at| at >= new.end).zip(members(unchosen)) {
            (lines[to], self.origins[to]) =
                (lines[new.start + from], self.origins[new.start + from]);
        }
        self.origins[new.clone()].copy_from_slice(&origins[..count]);

        // Without its own bit, a pivot row leaves that bit in the rows it is added to, as a recipe.
        lines[new.clone()].copy_from_slice(reduced);
        for ((line, bit), at) in reduced.iter_mut().zip(members(word.taken)).zip(new.clone()) {
            line[index] ^= 1 << bit;
            lines[at][index] &= !word.taken;
            self.places[index * 64 + bit] = at as u16;
        }
        let mut mask = Line::default();
        mask[index] = word.taken;
        factor.load(lines.as_flattened(), WORDS, &mask);
        factor.add_product(reduced, lines);
        for ((line, reduced), bit) in lines[new].iter_mut().zip(reduced).zip(members(word.taken)) {
            line[index] = reduced[index] ^ 1 << bit;
        }
        self.rank += count;
        self.taken[index] |= word.taken;
        self.free[index] &= !word.taken;
        true
    }
}

#[inline]
fn meets(line: &Line, mask: &Line) -> bool {
    line.iter().zip(mask).fold(0, |any, (a, b)| any | a & b) != 0
}
