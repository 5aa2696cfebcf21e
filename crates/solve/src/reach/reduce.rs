//! Which of a stage's choices have to be tried.
//!
//! Where only spending can lose, the order of two payments matters only if they compete for keys.
//! So it is enough to try the doors of one kind, if no other choice can bring a further door of that
//! kind within reach. Dungeons that share no kind then add their stages, and do not multiply them.

use moonring_core::Exhausted;
use moonring_core::budget::Meter;
use moonring_level::model::{Goal, KindSet, Need};

use super::flood::Flood;
use super::homes::Choice;
use super::scope::{Ending, Scope};
use super::zone_graph::{Turn, ZonePassage};

/// Which choices to follow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Choices<'a> {
    All,
    /// Enough to reach all that can be reached. Doors towards these zones come first.
    Useful(&'a [u32]),
    /// Where only spending can lose: enough to get stuck if that can be done.
    Wasteful,
}

impl Choices<'_> {
    pub(super) fn among<'a>(
        self,
        choices: &[Choice<'a>],
        scope: Scope,
        row: &[u64],
        flood: &mut Flood,
        meter: &mut Meter,
    ) -> Result<Vec<Turn<'a>>, Exhausted> {
        let graph = scope.graph;
        let inventory = scope.inventory;
        let items = &row[graph.level.walkers()..];
        let costs = |passage: &ZonePassage| -> Vec<Need> {
            let shut =
                passage.guard.doors.iter().filter(|&&door| !inventory.is_opened(items, door));
            let needs = shut.flat_map(|&door| graph.level.needs(door));
            needs.copied().filter(|need| inventory.spent().contains(need.kind)).collect()
        };
        // Whether a dead end has a door on which keys of some other kind can be wasted.
        let hides_others = |first: &ZonePassage| {
            let own = costs(first);
            let mut pending = Vec::from_iter(first.is_idle.then_some(first.to));
            while let Some(zone) = pending.pop() {
                for passage in graph
                    .leaving(zone)
                    .map(|passage| graph.passage(passage))
                    .filter(|passage| passage.is_idle)
                {
                    if costs(passage).iter().any(|need| !own.contains(need)) {
                        return true;
                    }
                    pending.push(passage.to);
                }
            }
            false
        };
        // But for those, one way to waste a key is as good as another, where each door takes one.
        let mut wasted = KindSet::default();
        let is_alike = self == Self::Wasteful && graph.has_plain_costs;
        let mut is_tried = |choice: &&Choice| match self {
            Self::Useful(_) => choice.is_useful,
            _ => {
                choice.is_useful
                    || !is_alike
                    || hides_others(choice.turn.1)
                    || costs(choice.turn.1).iter().all(|need| wasted.insert(need.kind))
            }
        };
        let mut turns: Vec<Turn> =
            choices.iter().filter(&mut is_tried).map(|choice| choice.turn).collect();
        let stops_at_exit = (scope.ending, graph.level.goal) == (Ending::AtExit, Goal::Exit);
        if self == Self::All
            || !scope.is_reversible
            || !(scope.ending == Ending::Eager || stops_at_exit)
        {
            return Ok(turns);
        }
        turns.retain(|turn| !(stops_at_exit && graph.zone(turn.1.to).is_exit));
        if turns.len() < 2 {
            return Ok(turns);
        }
        let pays_for_every_door =
            |turn: &&Turn| costs(turn.1).iter().all(|need| inventory.has_enough(items, need.kind));
        if let Some(&turn) = turns.iter().find(pays_for_every_door) {
            return Ok(vec![turn]);
        }
        let kinds: KindSet =
            turns.iter().flat_map(|turn| costs(turn.1)).map(|need| need.kind).collect();
        let mut best = None;
        for kind in kinds.iter().filter(|_| kinds.len() > 1) {
            let spends = |passage: &ZonePassage| {
                let mut shut =
                    passage.guard.doors.iter().filter(|&&door| !inventory.is_opened(items, door));
                shut.any(|&door| graph.level.needs(door).iter().any(|need| need.kind == kind))
            };
            let obtainable = flood.reach_relaxed_without(scope, row, &spends, meter)?;
            let is_alone = |passage: &ZonePassage| {
                choices.iter().any(|choice| choice.turn.1 == passage)
                    && costs(passage).iter().all(|need| need.kind == kind)
            };
            if flood
                .refused()
                .filter(|passage| scope.might_take(items, &obtainable, passage))
                .all(is_alone)
            {
                let own: Vec<Turn> = turns.iter().copied().filter(|turn| spends(turn.1)).collect();
                match self {
                    Self::Useful(zones @ [_, ..]) if zones.iter().all(|&zone| flood.has(zone)) => {
                        best.get_or_insert(own);
                    }
                    _ => return Ok(own),
                }
            }
        }
        Ok(best.unwrap_or(turns))
    }
}
