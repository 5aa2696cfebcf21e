//! Which of a level's assumptions a seed rests on.

use moonring_core::{Budget, Exhausted};
use moonring_level::model::{Level, Model, Move};
use moonring_level::pool::BoundPool;

use super::answer::Spoiler;
use super::walks;
use super::world::World;
use crate::{Assumptions, confirm};

/// What was found for one reading of a level.
#[derive(Clone)]
pub(super) enum Finding {
    /// The placement passes, and this walk wins it.
    Passes {
        walk: Vec<Move>,
        spoiler: Option<Spoiler>,
    },
    Impossible,
    Neither,
}

/// The assumptions that could change a finding on a placement. `find` looks again, where other
/// kinds of key are spent. The walk may be changed for one that wins in every reading.
pub(super) fn assumptions(
    world: &World,
    placement: &[u32],
    finding: &mut Finding,
    find: impl Fn(World) -> Result<Finding, Exhausted>,
    budget: &Budget,
) -> Assumptions {
    let known = finding.clone();
    let ask = |level: &Level| {
        if std::ptr::eq(level, &raw const *world.unfilled) {
            return known.clone();
        }
        let pool = BoundPool { level: Model::of(level).clone(), ..world.pool.clone() };
        World::new(pool, budget).and_then(&find).unwrap_or(Finding::Neither)
    };
    let holds = |one: &Finding, other: &Finding, level: &Level| match (one, other) {
        (Finding::Passes { walk, spoiler }, Finding::Passes { spoiler: its, .. }) => {
            let mut level = Model::of(level).clone();
            level.move_keys(world.keys(placement));
            spoiler == its && walks::wins(&level, walk)
        }
        (Finding::Impossible, Finding::Impossible) => true,
        _ => false,
    };
    let (confirmed, assumptions) = confirm(&world.unfilled, ask, holds);
    *finding = confirmed;
    assumptions
}
