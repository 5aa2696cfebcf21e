//! What a level's rules allow a search to assume.

use moonring_level::model::{Effect, Model, Test, feature};

/// Whether the warp of each walker leaves no trace of any push, and does nothing else.
pub(super) fn warp_resets(level: &Model) -> bool {
    let mechanics = &level.mechanics;
    level.has_warp()
        && level.starts.iter().all(|&start| {
            (mechanics.blocks.is_empty() || mechanics.has(start, feature::RESETS))
                && !mechanics.has(start, feature::TELEPORT | feature::LANDING)
                && level.switches_at(start).is_empty()
        })
}

/// Whether a door or a gate can end a slide. It may then be better shut than open.
pub(super) fn guards_stop_slides(level: &Model) -> bool {
    let mut ways_on = level.mechanics.places(feature::ICE).flat_map(|ice| level.passages(ice));
    ways_on.any(|passage| !passage.guard().is_empty())
}

/// The tests of all conditions.
pub(super) fn tests(level: &Model) -> Vec<Test> {
    let conditions = level.logic.conditions();
    conditions.tests(&mut conditions.all())
}

/// Whether some condition asks for a key or a flag to be missing.
pub(super) fn items_can_hurt(level: &Model) -> bool {
    let is_harm = |test| matches!(test, Test::Lacks(need) if level.counter(need.kind).is_none());
    tests(level).into_iter().any(is_harm)
}

/// Whether any route still wins from wherever the warps have been taken. The walkers and the blocks
/// are then as they were at first, and whatever else has changed only opens more ways.
pub(crate) fn warp_undoes_all_harm(level: &Model) -> bool {
    let has_items = !level.keys.is_empty() || !level.logic.switches.is_empty();
    let items_only_help = || {
        !level.locks.iter().flatten().any(|&need| level.is_spent(need))
            && !level.mechanics.uses(feature::TOLL)
            && level.logic.switches.iter().all(|switch| switch.effect == Effect::Sets)
            && !items_can_hurt(level)
            && !guards_stop_slides(level)
    };
    warp_resets(level) && (!has_items || items_only_help())
}
