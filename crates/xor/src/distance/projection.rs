//! Leaving out of a model the detectors that cannot change its distance.
//!
//! Split the detectors and the observables into parts, so that whatever an error does within one
//! part, some error does that and nothing else. Any word, cut down to a part in which it flips an
//! observable, is then a word of such **pure** errors, and no heavier. So only they matter. In a CSS
//! circuit the parts are the two bases: a Y error is an X error and a Z error, and both are there.
//!
//! The parts are found from the errors alone. Each row starts as a part, and an error that breaks
//! the rule joins all that it touches. The lightest such errors go first: one that spans both bases
//! breaks the rule only if one of its halves does, so no two are joined that could stay apart.

use moonring_core::budget::Budget;
use moonring_core::disjoint_sets::DisjointSets;
use moonring_core::error::{Error, Result};
use rustc_hash::FxHashMap;

use crate::lists::{Lists, sum};
use crate::matrix::Matrix;

/// If the parts have not settled after so many rounds, there is just one.
const MOST_ROUNDS: usize = 64;

pub(super) struct Projection {
    /// For each error of the whole model its detectors, and then its observables.
    rows_of: Lists,
    detectors: usize,
    part_of: Vec<u32>,
    /// The pure errors of the parts with an observable, without repeats.
    pub(super) columns: Vec<usize>,
    /// Those errors' rows.
    pub(super) checks: Matrix,
    pub(super) logicals: Matrix,
}

/// The first error with these rows.
type Firsts<'a> = FxHashMap<&'a [u32], u32>;

impl Projection {
    pub(super) fn new(checks: &Matrix, observables: &Matrix, budget: &Budget) -> Result<Self> {
        let detectors = checks.rows();
        let rows = detectors + observables.rows();
        let rows_of = Matrix::vstack(&[checks, observables], budget)?.column_lists(budget)?;
        let mut firsts = Firsts::default();
        budget.reserve_entries(&mut firsts, rows_of.len())?;
        let mut distinct = Vec::new();
        let mut meter = budget.meter();
        for (own, error) in rows_of.iter().zip(0..).filter(|(own, _)| !own.is_empty()) {
            if *firsts.entry(own).or_insert(error) == error {
                budget.push(&mut distinct, error)?;
            }
            meter.spend(8)?;
        }
        let part_of = parts(rows, &rows_of, &firsts, distinct.clone(), budget)?;
        drop(firsts);
        let mut matters = vec![false; rows];
        part_of[detectors..].iter().for_each(|&part| matters[part as usize] = true);
        let is_kept = |error: &usize| {
            let own = rows_of.get(*error);
            matters[part_of[own[0] as usize] as usize] && is_pure(own, &part_of)
        };
        let columns: Vec<_> =
            distinct.into_iter().map(|error| error as usize).filter(is_kept).collect();
        let mut kept = Lists::new();
        columns
            .iter()
            .try_for_each(|&error| kept.push(rows_of.get(error).iter().copied(), budget))?;
        let kept = kept.transposed(rows, budget)?;
        let matrix_of = |rows: std::ops::Range<usize>| {
            let mut lists = Lists::new();
            for own in rows.map(|row| kept.get(row)).filter(|own| !own.is_empty()) {
                lists.push(own.iter().copied(), budget)?;
            }
            Matrix::from_lists(lists, columns.len(), budget)
        };
        let checks = matrix_of(0..detectors)?;
        let logicals = matrix_of(detectors..rows)?;
        Ok(Self { rows_of, detectors, part_of, columns, checks, logicals })
    }

    /// How many words of the whole model are cut down to these lightest words. One that flips
    /// observables in several parts counts for the first of them.
    pub(super) fn count_whole_words(&self, words: &[Vec<usize>], budget: &Budget) -> Result<u64> {
        let pure = self.columns.iter().enumerate();
        let places: FxHashMap<_, _> =
            pure.map(|(at, &error)| (self.rows_of.get(error), at)).collect();
        // For each pure error, what else is done by each error that is cut down to it.
        let mut rests = vec![Vec::new(); self.columns.len()];
        let mut pieces = Vec::new();
        let mut meter = budget.meter();
        for own in self.rows_of.iter() {
            for piece in split(own, &self.part_of, &mut pieces) {
                let Some(&place) = places.get(piece) else { continue };
                let part = self.part_of[piece[0] as usize];
                let must_cancel = |&row: &u32| {
                    (row as usize) < self.detectors || self.part_of[row as usize] < part
                };
                rests[place].push(sum(own, piece).filter(must_cancel).collect::<Vec<_>>());
            }
            meter.spend(16)?;
        }
        let mut total = 0_u64;
        for word in words {
            let choices: Vec<_> = word.iter().map(|&place| &rests[place][..]).collect();
            total = total.checked_add(count_cancelling(&choices, budget)?).ok_or_else(too_many)?;
        }
        Ok(total)
    }
}

fn too_many() -> Error {
    Error::too_large("there are 2^64 lightest words or more")
}

/// In how many ways one vector of each list can be chosen, so that their sum is 0.
fn count_cancelling(choices: &[&[Vec<u32>]], budget: &Budget) -> Result<u64> {
    let mut last_chance = FxHashMap::default();
    for (turn, vectors) in choices.iter().enumerate() {
        last_chance.extend(vectors.iter().flatten().map(|&row| (row, turn)));
    }
    let mut ways = FxHashMap::from_iter([(Vec::new(), 1_u64)]);
    let mut meter = budget.meter();
    for (turn, vectors) in choices.iter().enumerate() {
        let mut next = FxHashMap::<Vec<u32>, u64>::default();
        for (before, count) in &ways {
            for vector in
                vectors.iter().filter(|it| sum(before, it).all(|row| last_chance[&row] > turn))
            {
                let after = next.entry(sum(before, vector).collect()).or_default();
                *after = after.checked_add(*count).ok_or_else(too_many)?;
            }
            meter.spend(8 * vectors.len())?;
        }
        ways = next;
    }
    Ok(ways.into_values().sum())
}

fn is_pure(rows: &[u32], part_of: &[u32]) -> bool {
    rows.iter().all(|&row| part_of[row as usize] == part_of[rows[0] as usize])
}

/// The rows within each part that they touch.
fn split<'a>(
    rows: &[u32],
    part_of: &'a [u32],
    buffer: &'a mut Vec<u32>,
) -> impl Iterator<Item = &'a [u32]> {
    rows.clone_into(buffer);
    buffer.sort_by_key(|&row| part_of[row as usize]);
    buffer.chunk_by(|&a, &b| part_of[a as usize] == part_of[b as usize])
}

/// For each row, the first row of its part.
fn parts(
    rows: usize,
    rows_of: &Lists,
    firsts: &Firsts,
    mut mixed: Vec<u32>,
    budget: &Budget,
) -> Result<Vec<u32>> {
    let own = |error: u32| rows_of.get(error as usize);
    mixed.sort_by_key(|&error| own(error).len());
    let mut sets = DisjointSets::new(rows);
    let mut pieces = Vec::new();
    let mut meter = budget.meter();
    for _ in 0..MOST_ROUNDS {
        let part_of: Vec<_> = (0..rows as u32).map(|row| sets.first_of(row)).collect();
        mixed.retain(|&error| !is_pure(own(error), &part_of));
        let mut lightest = None;
        for rows in mixed.iter().map(|&error| own(error)) {
            if lightest.is_some_and(|weight| weight < rows.len()) {
                break;
            }
            if !split(rows, &part_of, &mut pieces).all(|piece| firsts.contains_key(piece)) {
                lightest = Some(rows.len());
                for &row in rows {
                    sets.join(rows[0], row);
                }
            }
            meter.spend(8 * rows.len())?;
        }
        if lightest.is_none() {
            return Ok(part_of);
        }
    }
    Ok(vec![0; rows])
}
