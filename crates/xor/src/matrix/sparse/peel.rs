//! Finding a large triangle within a sparse matrix, by permuting it alone.
//!
//! The matrix is some vectors with ones at some places: its rows and columns, either way round. A
//! place that only one of the remaining vectors has is a pivot that costs nothing, and taking that
//! vector away makes more such places. When there is none, the vectors of a place that has the
//! fewest are set aside, all but one. No entry ever changes, so nothing fills in.

use moonring_core::budget::Budget;
use moonring_core::error::Result;

use crate::lists::Lists;

/// Places with more vectors than this are not told apart.
const HEAVIEST: usize = 64;

#[derive(Clone, Copy)]
pub(super) struct Pivot {
    pub(super) vector: u32,
    pub(super) place: u32,
}

pub(super) struct Peeling {
    /// No pivot's vector has the place of an earlier pivot.
    pub(super) pivots: Vec<Pivot>,
    /// The vectors and the places without a pivot, in increasing order.
    pub(super) spare_vectors: Vec<u32>,
    pub(super) spare_places: Vec<u32>,
}

/// The remaining vectors of a place.
#[derive(Clone, Copy, Default)]
struct Remaining {
    count: u32,
    /// Their numbers' XOR, which is the number of the last.
    sum: u32,
}

struct Peeler<'a> {
    vectors: &'a Lists,
    remaining: Vec<Remaining>,
    is_gone: Vec<bool>,
    /// For each count, places that had it when they were put there.
    by_count: Vec<Vec<u32>>,
    /// How many of those with a count of 1 have had their turn. Taking the oldest first keeps the
    /// chains of pivots short, and so what is swept through them sparse.
    singles_done: usize,
}

/// `places` lists the vectors that have each place.
pub(super) fn peel(vectors: &Lists, places: &Lists, budget: &Budget) -> Result<Peeling> {
    let mut peeler = Peeler {
        vectors,
        remaining: budget.filled(Remaining::default(), places.len())?,
        is_gone: budget.filled(false, vectors.len())?,
        by_count: vec![Vec::new(); HEAVIEST + 1],
        singles_done: 0,
    };
    let mut meter = budget.meter();
    for (place, own) in places.iter().enumerate() {
        let sum = own.iter().fold(0, |sum, vector| sum ^ vector);
        peeler.remaining[place] = Remaining { count: own.len() as u32, sum };
        budget.push(&mut peeler.by_count[own.len().min(HEAVIEST)], place as u32)?;
    }
    let mut pivots = Vec::new();
    while let Some(place) = peeler.lightest_place() {
        if peeler.remaining[place].count > 1 {
            for &vector in places.get(place) {
                if peeler.remaining[place].count > 1 && !peeler.is_gone[vector as usize] {
                    meter.spend(peeler.take_away(vector))?;
                }
            }
        }
        let vector = peeler.remaining[place].sum;
        meter.progress(4 * peeler.take_away(vector), "pivots", pivots.len())?;
        budget.push(&mut pivots, Pivot { vector, place: place as u32 })?;
    }
    drop(peeler);
    let spare_vectors = others(vectors.len(), pivots.iter().map(|pivot| pivot.vector));
    let spare_places = others(places.len(), pivots.iter().map(|pivot| pivot.place));
    Ok(Peeling { pivots, spare_vectors, spare_places })
}

fn others(len: usize, taken: impl Iterator<Item = u32>) -> Vec<u32> {
    let mut is_taken = vec![false; len];
    taken.for_each(|at| is_taken[at as usize] = true);
    (0..len as u32).filter(|&at| !is_taken[at as usize]).collect()
}

impl Peeler<'_> {
    fn lightest_place(&mut self) -> Option<usize> {
        let has_any = |place: u32| self.remaining[place as usize].count > 0;
        while let Some(&place) = self.by_count[1].get(self.singles_done) {
            self.singles_done += 1;
            if has_any(place) {
                return Some(place as usize);
            }
        }
        // A place whose count has fallen is in an earlier list too, so here it has none left.
        let mut heavier = self.by_count[2..].iter_mut();
        let place =
            heavier.find_map(|places| std::iter::from_fn(|| places.pop()).find(|&at| has_any(at)));
        place.map(|place| place as usize)
    }

    /// It gives the work done.
    fn take_away(&mut self, vector: u32) -> usize {
        self.is_gone[vector as usize] = true;
        let places = self.vectors.get(vector as usize);
        for &place in places {
            let remaining = &mut self.remaining[place as usize];
            remaining.count -= 1;
            remaining.sum ^= vector;
            if (1..HEAVIEST as u32).contains(&remaining.count) {
                self.by_count[remaining.count as usize].push(place);
            }
        }
        places.len()
    }
}
