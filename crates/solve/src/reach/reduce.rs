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
use super::terms::{Ending, Terms};
use super::zone_graph::{Link, Turn};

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
        terms: Terms,
        row: &[u64],
        flood: &mut Flood,
        meter: &mut Meter,
    ) -> Result<Vec<Turn<'a>>, Exhausted> {
        let (graph, inventory) = (terms.graph, terms.inventory);
        let (walkers, items) = row.split_at(graph.level.walkers());
        let costs = |link: &Link| -> Vec<Need> {
            let shut = link.guard.doors.iter().filter(|&&door| !inventory.is_opened(items, door));
            let needs = shut.flat_map(|&door| graph.level.needs(door));
            needs.copied().filter(|need| inventory.spent().contains(need.kind)).collect()
        };
        // Whether a dead end has a door on which keys of some other kind can be wasted.
        let hides_others = |first: &Link| {
            let (own, mut pending) =
                (costs(first), Vec::from_iter(first.is_idle.then_some(first.to)));
            while let Some(zone) = pending.pop() {
                for link in
                    graph.leaving(zone).map(|link| graph.link(link)).filter(|link| link.is_idle)
                {
                    if costs(link).iter().any(|need| !own.contains(need)) {
                        return true;
                    }
                    pending.push(link.to);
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
        let stops_at_exit = (terms.ending, graph.level.goal) == (Ending::AtExit, Goal::Exit);
        if self == Self::All
            || !terms.is_reversible
            || !(terms.ending == Ending::Eager || stops_at_exit)
        {
            return Ok(turns);
        }
        turns.retain(|turn| !(stops_at_exit && graph.zone(turn.1.to).is_exit));
        if turns.len() < 2 {
            return Ok(turns);
        }
        let is_ample =
            |turn: &&Turn| costs(turn.1).iter().all(|need| inventory.has_enough(items, need.kind));
        if let Some(&turn) = turns.iter().find(is_ample) {
            return Ok(vec![turn]);
        }
        let kinds: KindSet =
            turns.iter().flat_map(|turn| costs(turn.1)).map(|need| need.kind).collect();
        let mut best = None;
        for kind in kinds.iter().filter(|_| kinds.len() > 1) {
            let spends = |link: &Link| {
                let mut shut =
                    link.guard.doors.iter().filter(|&&door| !inventory.is_opened(items, door));
                shut.any(|&door| graph.level.needs(door).iter().any(|need| need.kind == kind))
            };
            let hoped = flood.hope_without(terms, (walkers, items), &spends, meter)?;
            let is_alone = |link: &Link| {
                choices.iter().any(|choice| choice.turn.1 == link)
                    && costs(link).iter().all(|need| need.kind == kind)
            };
            if flood.refused().filter(|link| terms.might_take(items, &hoped, link)).all(is_alone) {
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
