//! What a walk that loses after one last edit says about the others that could be made in its place.
//!
//! If it loses without that edit too, it still does after any edit that it does not [touch](super::trail).
//!
//! An edit may also do no more for a walk than to leave it one more key to spend: it has come over the
//! new key, or through where a door took one. Then it goes the same way, to the same end, with any other
//! such edit that it comes to before it would be short of that key.

use moonring_core::{Budget, Exhausted};
use moonring_level::model::{EditKind, KindSet, Model, Move, Need};

use super::candidates::{Candidate, Target};
use super::trail::Trail;
use super::witnesses::Judge;

/// Takes those out of some `rivals` after which the same `walk` loses that does after one that `failed`.
pub(super) fn rule_out(
    rivals: &mut Vec<&Candidate>,
    failed: &Candidate,
    walk: &[Move],
    judge: &mut Judge,
    budget: &Budget,
) -> Result<(), Exhausted> {
    let level = judge.graph.level;
    if let Some(kind) = gift(level, failed) {
        let mut state = level.start();
        let mut spots: KindSet = level.starts.iter().copied().collect();
        let mut steps = walk.iter().map(|&step| level.advance(&mut state, step));
        let is_legal = steps.all(|step| step.map(|passage| spots.insert(passage.to)).is_ok());
        let is_met = |candidate: &Candidate| match candidate.target {
            Target::Passed(spot) => spots.contains(spot),
            Target::Door(door) => state.opened.contains(&door),
            _ => false,
        };
        if !is_legal || is_met(failed) {
            rivals.retain(|rival| !(is_met(rival) && gift(level, rival) == Some(kind)));
        }
    }
    if !rivals.is_empty()
        && let Some(walk) = judge.losing(walk)?
    {
        let trail = Trail::new(judge.graph, walk, 1, budget)?;
        rivals.retain(|rival| match rival.target {
            Target::Passed(spot) => trail.touches(spot),
            Target::Reached(spot) => trail.reaches(spot),
            Target::Door(door) => trail.doors.contains(door),
            Target::Other => true,
        });
    }
    Ok(())
}

/// The kind of which an edit leaves one more key in hand, if only doors ask for it and they spend it.
fn gift(level: &Model, candidate: &Candidate) -> Option<u32> {
    let edit = &candidate.edits[0];
    let need = match candidate.target {
        Target::Passed(_) if edit.kind() == EditKind::AddKey => {
            let kind = level.key_kinds().position(|kind| Some(kind) == edit.name())?;
            Need { kind: kind as u32, count: 1 }
        }
        Target::Door(door) => <[Need; 1]>::try_from(level.needs(door)).ok()?[0],
        _ => return None,
    };
    let conditions = level.logic.conditions();
    let is_seen = level.goal.needs_keys() || conditions.kinds(conditions.all()).contains(need.kind);
    (need.count == 1 && level.is_spent(need) && !is_seen).then_some(need.kind)
}
