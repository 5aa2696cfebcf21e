//! The fewest vectors that XOR to a target, and the lightest solutions of a system.

use std::borrow::Borrow;
use std::sync::OnceLock;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use moonring_core::budget::{Budget, Exhausted};
use moonring_core::error::Result;
use moonring_core::threads::MOST_THREADS;
use rustc_hash::FxHashSet;

use crate::basis::Basis;
use crate::decode::batch::Solver;
use crate::decode::model::Model;
use crate::lightest::options::SearchOptions;
use crate::lightest::race::on_threads;
use crate::lightest::search::WordSearch;
use crate::lightest::system::{System, distinct_columns};
use crate::matrix::Matrix;
use crate::matrix::sparse::positions::Positions;
use crate::solution::Solution;
use crate::subset::Subset;
use crate::vector::Vector;
use crate::words::{highest, trimmed};

/// What a proof may take, in steps of about a nanosecond, if nothing says how long to go on.
const USUAL_WORK: f64 = 1e10;
/// What each of many sides gets at first, so that the hard ones do not hold the easy ones up.
const FIRST_WORK: f64 = 2e7;

/// The fewest of `vectors` that XOR to `target`; [`Subset::is_fewest`] says whether that is proved.
///
/// It is proved where the distinct vectors are few (about 100), or sparse, or of small rank (24), or
/// form a narrow band, or the answer is small. Otherwise the answer is the smallest subset found.
/// The search goes on until the time limit; without one, for some seconds.
///
/// # Errors
/// If the budget runs out before it is known whether any subset works.
///
/// ```
/// let answer = moonring::xor::fewest(&[1_u64, 2, 4, 6], 7, &moonring::Budget::new())?;
/// assert_eq!((answer.indices(), answer.is_fewest()), (Some(&[0, 3][..]), true));
/// # Ok::<(), moonring::Exhausted>(())
/// ```
pub fn fewest<V: Vector>(
    vectors: &[V],
    target: impl Borrow<V>,
    budget: &Budget,
) -> Result<Subset<V>, Exhausted> {
    fewest_with(vectors, target, &SearchOptions::new(), budget)
}

/// [`fewest`] with a seed, or a size to stop at.
///
/// # Errors
/// As for [`fewest`].
///
/// ```
/// use moonring::xor::{SearchOptions, fewest_with};
///
/// let options = SearchOptions::new().with_stop_at(3);
/// let answer = fewest_with(&[1_u64, 2, 4, 6], 7, &options, &moonring::Budget::new())?;
/// assert!(answer.indices().is_some_and(|indices| indices.len() <= 3));
/// # Ok::<(), moonring::Exhausted>(())
/// ```
pub fn fewest_with<V: Vector>(
    vectors: &[V],
    target: impl Borrow<V>,
    options: &SearchOptions,
    budget: &Budget,
) -> Result<Subset<V>, Exhausted> {
    let (inputs, distinct) = distinct(vectors, budget)?;
    let basis = Basis::of(&distinct, budget)?;
    let first = basis.find(target.borrow());
    let Some(known) = first.indices() else { return Ok(first) };
    let rank = basis.rank();
    let mut found =
        Found { columns: known.to_vec(), is_proved: known.len() <= 1 || rank == distinct.len() };
    if !found.is_proved {
        let words: Vec<_> = distinct.iter().map(|vector| trimmed(vector.as_words())).collect();
        if let Ok(matrix) = as_columns(&words, budget) {
            found = found.improved(&System::new(&matrix, rank), options, None, budget);
        }
    }
    let indices = found.columns.iter().map(|&item| inputs[item]).collect();
    let answer = Subset::found(indices).proved_fewest(found.is_proved);
    debug_assert!(answer.verify(vectors, target));
    Ok(answer)
}

/// Where each vector but 0 first occurs, and those vectors.
fn distinct<V: Vector>(vectors: &[V], budget: &Budget) -> Result<(Vec<usize>, Vec<V>), Exhausted> {
    let mut seen = FxHashSet::default();
    let mut inputs = Vec::new();
    let mut distinct = Vec::new();
    for (input, vector) in vectors.iter().enumerate() {
        let words = trimmed(vector.as_words());
        if !words.is_empty() && seen.insert(words) {
            budget.push(&mut inputs, input)?;
            budget.push(&mut distinct, vector.clone())?;
        }
        if (input + 1) % (1 << 16) == 0 {
            budget.check()?;
        }
    }
    Ok((inputs, distinct))
}

fn as_columns(vectors: &[&[u64]], budget: &Budget) -> Result<Matrix> {
    let bits = vectors.iter().filter_map(|words| highest(words)).max().map_or(0, |at| at + 1);
    let mut rows = Matrix::zeros_if_room(vectors.len(), bits, budget)?;
    let mut padded = Vec::new();
    for (row, words) in vectors.iter().enumerate() {
        (*words).clone_into(&mut padded);
        padded.resize(rows.words_per_row(), 0);
        rows.write_row(row, &padded);
    }
    rows.transpose(budget)
}

/// A solution, as its columns in increasing order.
struct Found {
    columns: Vec<usize>,
    is_proved: bool,
}

impl Found {
    /// The best that a search comes to: on one thread within `work`, or else in full.
    fn improved(
        &self,
        system: &System,
        options: &SearchOptions,
        work: Option<f64>,
        budget: &Budget,
    ) -> Self {
        if self.is_proved {
            return Self { columns: self.columns.clone(), is_proved: true };
        }
        let has_an_end = budget.time_left().is_some() || options.stop_at.is_some();
        let allowed = work.unwrap_or(if has_an_end { f64::INFINITY } else { USUAL_WORK });
        let mut search = WordSearch::decoding(system, &self.columns, options, budget)
            .within(allowed, work.is_none());
        while !search.is_over() && search.advance() == Ok(true) {}
        let mut columns = search.best().to_vec();
        columns.sort_unstable();
        Self { is_proved: search.lower() == columns.len(), columns }
    }
}

impl Matrix {
    /// [`Self::solve_many`] with as few ones in each solution as can be found: minimum-weight decoding.
    ///
    /// It proves what [`fewest`] proves. The sides share the time limit, the easy ones first. Without a
    /// time limit or a weight to stop at, each gets some seconds at most.
    ///
    /// # Errors
    /// If `sides` has another number of rows, or the budget runs out before there is any solution.
    ///
    /// ```
    /// use moonring::{Budget, xor::{Matrix, SearchOptions}};
    ///
    /// let (hamming, side): (Matrix, Matrix) = ("1010101\n0110011\n0001111".parse()?, "[1;1;1]".parse()?);
    /// let answer = hamming.solve_fewest(&side, &SearchOptions::new(), &Budget::new())?;
    /// assert_eq!(answer.solution().unwrap().column(0).to_string(), "0000001");
    /// assert_eq!((answer.weights(), answer.fewest()), (&[1][..], &[true][..]));
    /// # Ok::<(), moonring::Error>(())
    /// ```
    pub fn solve_fewest(
        &self,
        sides: &Self,
        options: &SearchOptions,
        budget: &Budget,
    ) -> Result<Solution<Self>> {
        // Even when no time is left, a small system gets its solutions.
        let grace = || budget.with_grace(std::time::Duration::from_millis(200));
        let (kept, distinct) = distinct_columns(self, &grace())?;
        let mut solution = distinct.solve_many(sides, &grace())?;
        let rank = solution.rank();
        let nullity = solution.nullity();
        solution.nullity = self.columns() - rank;
        let Some(solutions) = solution.solution_mut() else {
            return Ok(solution);
        };
        budget.ensure_room(solutions.count_ones().saturating_mul(24) + 128 * sides.columns())?;
        let mut all: Vec<_> =
            (0..sides.columns()).map(|_| Found { columns: Vec::new(), is_proved: true }).collect();
        solutions.ones().for_each(|(place, side)| all[side].columns.push(place));
        for found in &mut all {
            found.is_proved = found.columns.len() <= 1 || nullity == 0;
        }
        // On small codes the clusters are quicker. On large ones they lack a light word to beat.
        if distinct.is_sparse() && nullity > 0 && options.method.is_none() {
            // If that runs out of budget, the other searches still have the solutions.
            _ = decode_all(&mut all, &distinct, sides, &grace());
        }
        let all = improve_all(all, &System::new(&distinct, rank), options, budget);
        let untimed = budget.with_grace(std::time::Duration::MAX);
        let mut ones = Positions::new(self.columns(), sides.columns(), 0, &untimed)?;
        for (side, found) in all.iter().enumerate() {
            found.columns.iter().try_for_each(|&place| ones.flip(kept[place], side))?;
        }
        *solutions = ones.finish()?;
        debug_assert!(
            (0..sides.columns())
                .all(|at| self.apply(&solutions.column(at)) == Ok(sides.column(at)))
        );
        solution.weights = all.iter().map(|found| found.columns.len()).collect();
        solution.fewest = all.iter().map(|found| found.is_proved).collect();
        Ok(solution)
    }
}

/// Takes the decoder's first answers for errors of equal cost. It proves most light ones at once.
fn decode_all(all: &mut [Found], checks: &Matrix, sides: &Matrix, budget: &Budget) -> Result<()> {
    let solver =
        Solver::new(Model::new(checks.rows(), &checks.column_lists(budget)?, |_| 1.0, budget)?);
    let answers = solver.first_answers(&sides.column_lists(budget)?, budget)?;
    for (found, answer) in all.iter_mut().zip(answers) {
        if let Some(columns) =
            solver.columns(&answer).filter(|new| new.len() <= found.columns.len())
        {
            found.columns = columns.into_iter().map(|column| column as usize).collect();
            found.is_proved |= answer.is_proved;
        }
    }
    Ok(())
}

fn improve_all(
    mut all: Vec<Found>,
    system: &System,
    options: &SearchOptions,
    budget: &Budget,
) -> Vec<Found> {
    let total = Some(all.len() as u64);
    if let [only] = &all[..] {
        return vec![only.improved(system, options, None, budget)];
    }
    let next = AtomicUsize::new(0);
    let results = all.iter().map(|_| OnceLock::new()).collect::<Vec<_>>();
    let quiet = budget.share(1).with_progress(|_| {});
    on_threads(budget.jobs().min(MOST_THREADS).min(all.len() / 4), budget, &|| {
        while let side = next.fetch_add(1, Relaxed)
            && side < all.len()
            && budget.tick("sides", side as u64, total).is_ok()
        {
            _ = results[side].set(all[side].improved(system, options, Some(FIRST_WORK), &quiet));
        }
    });
    for (found, result) in all.iter_mut().zip(results) {
        result.into_inner().into_iter().for_each(|better| *found = better);
    }
    let is_open =
        |found: &&mut Found| !found.is_proved && found.columns.len() > options.stop_at.unwrap_or(0);
    let open: Vec<_> = all.iter_mut().filter(is_open).collect();
    let counts = (1..=open.len() as u32).rev();
    for (found, left) in open.into_iter().zip(counts).take_while(|_| budget.check().is_ok()) {
        *found = found.improved(system, options, None, &budget.share(left));
    }
    all
}
