//! Gauss-Jordan elimination on one word of a few rows, with no branch on their bits.

use moonring_core::bits::members;

/// Random rows lack full rank about once in 2^this, given this many more rows than columns.
pub(crate) const SPARE: usize = 8;
const ROWS: usize = 64 + SPARE;

/// The words of some rows. After [`Self::eliminate`] the pivot rows come first, by column.
pub(crate) struct Word {
    /// In the columns `taken`, which pivot rows, named by their columns, add up to the reduced row.
    pub(crate) recipes: [u64; ROWS],
    /// Where each row came from.
    pub(crate) places: [usize; ROWS],
    /// The columns with a pivot.
    pub(crate) taken: u64,
    len: usize,
}

impl Word {
    /// The first few `rows`, given as (place, word), that are not 0.
    pub(crate) fn of(rows: impl Iterator<Item = (usize, u64)>) -> Self {
        let mut this = Self { recipes: [0; ROWS], places: [0; ROWS], taken: 0, len: 0 };
        for (place, word) in rows.filter(|(_, word)| *word != 0).take(ROWS) {
            (this.recipes[this.len], this.places[this.len]) = (word, place);
            this.len += 1;
        }
        this
    }

    #[inline(always)]
    pub(super) fn eliminate(&mut self) {
        // Zeros after the rows let the search for a pivot always look at eight.
        let mut words = [0; ROWS + 8];
        words[..ROWS].copy_from_slice(&self.recipes);
        let mut rank = 0;
        for bit in members(words.iter().fold(0, |seen, word| seen | word)) {
            let Some(at) = first_with(bit, &words, rank, self.len) else { continue };
            let pivot = words[at];
            let displaced = words[rank];
            let change = pivot ^ 1 << bit;
            let reduce = |word: u64| word ^ change & (((word << (63 - bit)) as i64) >> 63) as u64;
            for word in &mut words[..ROWS] {
                *word = reduce(*word);
            }
            words[at] = reduce(displaced);
            words[rank] = pivot;
            self.places.swap(at, rank);
            self.taken |= 1 << bit;
            rank += 1;
        }
        self.recipes.copy_from_slice(&words[..ROWS]);
    }
}

#[inline(always)]
fn first_with(bit: usize, words: &[u64], mut from: usize, len: usize) -> Option<usize> {
    while from < len {
        let mut found = 0;
        for (at, word) in words[from..][..8].iter().enumerate() {
            found |= (word >> bit & 1) << at;
        }
        if found != 0 {
            return Some(from + found.trailing_zeros() as usize);
        }
        from += 8;
    }
    None
}
