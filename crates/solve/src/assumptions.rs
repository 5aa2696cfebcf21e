//! Which assumptions an answer rests on.
//!
//! Only the user can settle most of them. Whether a kind of key is spent has two answers, so both
//! are tried. Kinds act on each other: a kept key can lead to a door on which a spent one is wasted,
//! in a level that is sound both when all are kept and when all are spent. So every mix is tried,
//! each after its subsets. The kinds of a mix that changes the answer stay in doubt, and no later
//! mix has them. The answer then holds for every mix of the kinds that are left.

use moonring_core::Budget;
use moonring_level::verify::is_valid;
use moonring_level::{Level, Model, Route};
use rustc_hash::FxHashSet;

use crate::{Audit, FatalStep, Oracle, Solution, Soundness, Status};

/// The most kinds that are tried both ways. Any others stay in doubt.
const MOST_KINDS: usize = 8;

/// The assumptions that an answer rests on.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Assumptions {
    /// Each in words, with how to settle it.
    pub sentences: Vec<String>,
    /// Whether the user takes them as true.
    pub are_assumed: bool,
}

impl Assumptions {
    /// All that a level has.
    pub fn of(level: &Model) -> Self {
        Self { sentences: level.assumptions().to_vec(), are_assumed: level.is_assumed }
    }

    /// Whether they leave the answer unconfirmed.
    pub fn are_open(&self) -> bool {
        !self.are_assumed && !self.sentences.is_empty()
    }
}

/// The answer that `ask` gives, and the assumptions that could change it.
///
/// `holds(answer, other, level)` says whether `answer` is also right for `level`, whose own
/// answer is `other`.
pub fn confirm<T>(
    level: &Level,
    ask: impl Fn(&Level) -> T,
    holds: impl Fn(&T, &T, &Level) -> bool,
) -> (T, Assumptions) {
    let model = Model::of(level);
    let mut answer = ask(level);
    let mut kinds = model.unsettled_kinds();
    kinds.truncate(MOST_KINDS);
    if kinds.is_empty() || model.is_assumed {
        return (answer, Assumptions::of(model));
    }
    let members = |mix: u32| -> Vec<u32> {
        (0..).zip(&kinds).filter(|(bit, _)| mix >> bit & 1 == 1).map(|(_, &kind)| kind).collect()
    };
    let all = (1 << kinds.len()) - 1;
    let all_spent = model.with_spent(&kinds).into_level();
    let careful = ask(&all_spent);
    let mut holds_for_all = holds(&answer, &careful, &all_spent);
    // Of equally good routes, one that has keys to spend is the likeliest to do for every mix.
    if !holds_for_all && holds(&careful, &answer, level) {
        answer = careful;
        holds_for_all = true;
    }
    let holds_for = |mix: u32| {
        let other = model.with_spent(&members(mix)).into_level();
        holds(&answer, &ask(&other), &other)
    };
    let mut in_doubt = 0;
    for mix in 1..=all {
        if mix & in_doubt == 0 && !(if mix == all { holds_for_all } else { holds_for(mix) }) {
            in_doubt |= mix;
        }
    }
    let mut settled = model.clone();
    for kind in members(all & !in_doubt) {
        settled.settle_kind(kind);
    }
    (answer, Assumptions::of(&settled))
}

impl Solution {
    /// For [`confirm`].
    #[doc(hidden)]
    pub fn holds(&self, other: &Self, level: &Level) -> bool {
        self.status() == other.status()
            && self.status() != Status::Unknown
            && (!self.is_shortest() || self.steps() == other.steps())
            && self.route().is_none_or(|route| is_valid(Model::of(level), route))
    }
}

impl Audit {
    /// For [`confirm`]. Spheres take spent keys as kept, so they never differ.
    pub(crate) fn holds(&self, other: &Self, level: &Level, budget: &Budget) -> bool {
        let ends =
            |audit: &Self| -> Vec<_> { audit.fatal_steps().iter().map(|it| it.ends).collect() };
        let shortest_loss = |audit: &Self| {
            audit
                .soft_lock_step()
                .map(|step| step.map(|it| it.is_shortest().then(|| it.route().steps())))
        };
        let known: FxHashSet<_> = other.losing_walks().map(Route::moves).collect();
        self.verdict() == other.verdict()
            && self.verdict() != Soundness::Unknown
            && self.solution().holds(other.solution(), level)
            && self.unreachable_keys() == other.unreachable_keys()
            && self.required_keys() == other.required_keys()
            && self.required_doors() == other.required_doors()
            && shortest_loss(self) == shortest_loss(other)
            && ends(self) == ends(other)
            && self
                .losing_walks()
                .all(|walk| known.contains(walk.moves()) || loses(walk, level, budget))
    }

    fn losing_walks(&self) -> impl Iterator<Item = &Route> {
        let first = self.soft_lock_step().ok().flatten();
        first.into_iter().chain(self.fatal_steps()).map(FatalStep::route)
    }
}

/// Whether a walk is proved to be legal in a level, and to lose it.
fn loses(walk: &Route, level: &Level, budget: &Budget) -> bool {
    let mut state = level.start();
    budget.check().is_ok()
        && walk.moves().iter().all(|&step| level.step(&mut state, step).is_ok())
        && Oracle::new(level.clone()).steps_left(&state, budget) == Ok(None)
}
