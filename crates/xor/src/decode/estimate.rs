//! A good set of errors with no proof, for the shots that the search does not finish soon.
//!
//! Belief propagation ranks the errors, and elimination takes them in that order until the shot is
//! their sum, which also tells if none is. The exact search then redoes a few neighbours at a time.

use moonring_core::budget::{Budget, Exhausted};
use rustc_hash::{FxHashMap, FxHashSet};

use super::model::{Model, odd_ones};
use super::search::ErrorSearch;
use crate::lists::sum;

const ROUNDS: usize = 12;
/// Messages by the least of the others are too sure, and are scaled by this.
const DAMPING: f32 = 0.7;
/// How many errors to redo together, and the work that it may take.
const WINDOW: usize = 10;
const WINDOW_WORK: usize = 500_000;

/// Errors that make the shot, unless none do.
pub(super) fn estimate(
    model: &Model,
    shot: &[u32],
    budget: &Budget,
) -> Result<Option<Vec<u32>>, Exhausted> {
    let beliefs = beliefs(model, shot, budget)?;
    let mut order: Vec<_> = (0..model.costs.len() as u32).collect();
    order.sort_by(|&a, &b| beliefs[a as usize].total_cmp(&beliefs[b as usize]));
    eliminate(model, shot, &order, budget)
}

/// For each error, the log of the odds against it: min-sum, a detector at a time.
fn beliefs(model: &Model, shot: &[u32], budget: &Budget) -> Result<Vec<f32>, Exhausted> {
    const SUREST: f32 = 1e4;
    let mut beliefs: Vec<_> = model.costs.iter().map(|&cost| cost as f32).collect();
    let mut messages = budget.filled(0_f32, model.errors_of.total())?;
    let mut meter = budget.meter();
    for _ in 0..ROUNDS {
        for (detector, errors) in model.errors_of.iter().enumerate() {
            let messages = &mut messages[model.errors_of.range(detector)];
            let mut is_odd = shot.binary_search(&(detector as u32)).is_ok();
            let [mut least, mut second] = [SUREST; 2];
            for (message, &error) in messages.iter_mut().zip(errors) {
                *message = beliefs[error as usize] - *message;
                is_odd ^= *message < 0.0;
                second = second.min(least.max(message.abs()));
                least = least.min(message.abs());
            }
            for (message, &error) in messages.iter_mut().zip(errors) {
                let incoming = *message;
                let size = DAMPING * if incoming.abs() > least { least } else { second };
                *message = if is_odd == (incoming < 0.0) { size } else { -size };
                beliefs[error as usize] = incoming + *message;
            }
            meter.spend(errors.len() + 1)?;
        }
    }
    Ok(beliefs)
}

/// An error plus some earlier pivots, so that its last detector is no other pivot's last.
struct Pivot {
    error: u32,
    detectors: Vec<u32>,
    added: Vec<u32>,
}

fn eliminate(
    model: &Model,
    shot: &[u32],
    order: &[u32],
    budget: &Budget,
) -> Result<Option<Vec<u32>>, Exhausted> {
    let mut pivots: Vec<Pivot> = Vec::new();
    let mut pivot_of = budget.filled(None, model.errors_of.len())?;
    let mut meter = budget.meter();
    let mut spare = Vec::new();
    let mut reduce = |rest: &mut Pivot, pivots: &[Pivot], pivot_of: &[Option<u32>]| {
        while let Some(pivot) = rest.detectors.last().and_then(|&last| pivot_of[last as usize]) {
            spare.clear();
            spare.extend(sum(&rest.detectors, &pivots[pivot as usize].detectors));
            std::mem::swap(&mut rest.detectors, &mut spare);
            rest.added.push(pivot);
            meter.spend(spare.len())?;
        }
        Ok::<_, Exhausted>(())
    };
    let mut rest = Pivot { error: 0, detectors: shot.to_vec(), added: Vec::new() };
    for &error in order {
        if rest.detectors.is_empty() {
            break;
        }
        let detectors = model.detectors_of.get(error as usize).to_vec();
        let mut new = Pivot { error, detectors, added: Vec::new() };
        reduce(&mut new, &pivots, &pivot_of)?;
        if let Some(&last) = new.detectors.last() {
            pivot_of[last as usize] = Some(pivots.len() as u32);
            pivots.push(new);
            reduce(&mut rest, &pivots, &pivot_of)?;
        }
    }
    if !rest.detectors.is_empty() {
        return Ok(None);
    }
    let mut is_used = vec![false; pivots.len()];
    let mut errors = Vec::new();
    rest.added.iter().for_each(|&pivot| is_used[pivot as usize] ^= true);
    for (at, pivot) in pivots.iter().enumerate().rev() {
        if is_used[at] {
            errors.push(pivot.error);
            pivot.added.iter().for_each(|&earlier| is_used[earlier as usize] ^= true);
        }
    }
    Ok(Some(errors))
}

/// The same shot at no more cost. Each error is in some window of its neighbours, and a window that
/// the search finds a cheaper set for is replaced. It stops early if the budget runs out.
pub(super) fn improve(
    model: &Model,
    errors: Vec<u32>,
    search: &mut ErrorSearch,
    budget: &Budget,
) -> Vec<u32> {
    let mut errors = odd_ones(errors);
    let mut is_done = FxHashSet::default();
    let mut at_detector = by_detector(model, &errors);
    while let Some(&first) = errors.iter().find(|error| !is_done.contains(*error))
        && budget.check().is_ok()
    {
        let window = window_around(model, first, &at_detector);
        // The nearer half is well inside this window. The others get one of their own.
        is_done.extend(window.iter().copied().take(WINDOW / 2));
        search.begin(&model.shot_of(&window));
        _ = search.run(model, model.cost_of(&window), WINDOW_WORK, budget);
        if let Some(better) = search.best.take() {
            errors = odd_ones([errors, window, better].concat());
            at_detector = by_detector(model, &errors);
        }
    }
    errors
}

fn by_detector(model: &Model, errors: &[u32]) -> FxHashMap<u32, Vec<u32>> {
    let mut all = FxHashMap::<_, Vec<_>>::default();
    for &error in errors {
        for &detector in model.detectors_of.get(error as usize) {
            all.entry(detector).or_default().push(error);
        }
    }
    all
}

/// The chosen errors that are nearest to `first`, in steps from a detector to those it shares an
/// error with.
fn window_around(model: &Model, first: u32, at_detector: &FxHashMap<u32, Vec<u32>>) -> Vec<u32> {
    const MOST_DETECTORS: usize = 400;
    let mut window = vec![first];
    let mut queue = model.detectors_of.get(first as usize).to_vec();
    let mut seen: FxHashSet<_> = queue.iter().copied().collect();
    let mut next = 0;
    while let Some(&detector) = queue.get(next)
        && window.len() < WINDOW
    {
        next += 1;
        for error in at_detector.get(&detector).into_iter().flatten() {
            if !window.contains(error) {
                window.push(*error);
            }
        }
        if queue.len() < MOST_DETECTORS {
            let errors = model.errors_of.get(detector as usize).iter();
            let near = errors.flat_map(|&error| model.detectors_of.get(error as usize));
            queue.extend(near.filter(|&&near| seen.insert(near)));
        }
    }
    window
}
