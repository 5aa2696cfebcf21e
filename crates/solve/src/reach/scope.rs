//! The scope of an exploration of a zone graph: what is barred, and what ends a walk.
#![expect(clippy::inline_always, reason = "the playground's build would not inline these")]

use moonring_level::model::{Goal, KindSet};

use super::zone_graph::{ZoneGraph, ZonePassage};
use crate::inventory::{Access, Inventory};

/// How an exploration meets the goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending<'a> {
    /// As soon as it can. This is for asking whether it can.
    Eager,
    /// Not at all. This is for walks that are known to be lost.
    Never,
    /// Only by a move of its own choosing onto an exit. This is for seeing what lies before that.
    AtExit,
    /// The same for the goals that ask for keys, on the walks that find this kind last.
    LastKind(u32),
    /// The same for the goal `win`, whose condition looks at these kinds and flags.
    AtWin(&'a KindSet),
    /// On entering one of these zones, without which the goal cannot be met.
    AtZones(&'a KindSet),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Scope<'a> {
    pub(crate) graph: &'a ZoneGraph<'a>,
    /// That of the graph, in which a kind may be barred.
    pub(crate) inventory: &'a Inventory,
    pub(crate) ending: Ending<'a>,
    /// For each door, whether it is shut for good; empty if none is.
    pub(crate) barred: &'a [bool],
    /// For each zone, whether picking up what lies there is a choice; empty if none is but the risky.
    pub(crate) optional: &'a [bool],
    /// Whether it is known that only spending keys can lose a game in this scope.
    pub(crate) is_reversible: bool,
}

impl<'a> Scope<'a> {
    pub(crate) fn new(graph: &'a ZoneGraph<'a>, ending: Ending<'a>) -> Self {
        let inventory = &graph.inventory;
        let is_reversible = graph.is_reversible;
        Self { graph, inventory, ending, barred: &[], optional: &[], is_reversible }
    }

    /// For asking whether the goal can be reached with some kinds or doors barred.
    pub(crate) fn barring(
        graph: &'a ZoneGraph<'a>,
        inventory: &'a Inventory,
        barred: &'a [bool],
    ) -> Self {
        let is_reversible = graph.is_reversible && !graph.leans_on_landmarks;
        Self { inventory, barred, is_reversible, ..Self::new(graph, Ending::Eager) }
    }

    #[inline]
    pub(crate) fn is_barred(&self, passage: &ZonePassage) -> bool {
        passage.guard.doors.iter().any(|&door| self.barred.get(door as usize) == Some(&true))
    }

    #[inline(always)]
    pub(crate) fn access(&self, items: &[u64], walker: usize, passage: &ZonePassage) -> Access {
        match passage.only_for {
            Some(only) if usize::from(only) != walker => Access::Shut,
            _ if passage.guard.is_empty() => Access::Free,
            _ if self.is_barred(passage) => Access::Shut,
            _ => self.inventory.access(items, passage.guard),
        }
    }

    /// Whether a passage costs nothing, risks nothing, and cannot bring the end nearer than the scope
    /// allows. With several walkers, another must not be able to shut it either.
    #[inline]
    pub(crate) fn is_free(&self, items: &[u64], walker: usize, passage: &ZonePassage) -> bool {
        self.access(items, walker, passage) == Access::Free
            && (passage.lasts || self.graph.level.walkers() == 1)
            && !self.is_halt(items, passage.to)
    }

    /// Whether entering a zone, and leaving it, is a choice.
    #[inline(always)]
    pub(crate) fn is_halt(&self, items: &[u64], number: u32) -> bool {
        let level = self.graph.level;
        let zone = self.graph.zone(number);
        if zone.things.is_empty() && !zone.is_exit {
            return false;
        }
        let changes = || self.inventory.changes(items, &zone.things);
        // What another walker does can make any switch act again.
        if zone.is_risky && (changes() || (level.walkers() > 1 && !zone.things.switches.is_empty()))
        {
            return true;
        }
        if self.optional.get(number as usize) == Some(&true) && changes() {
            return true;
        }
        let is_exit = zone.is_exit && level.goal.needs_exit();
        match self.ending {
            Ending::Eager | Ending::Never => false,
            Ending::AtExit => is_exit,
            Ending::AtZones(zones) => zones.contains(number),
            Ending::LastKind(kind) => {
                is_exit
                    || (!self.inventory.has_found(items, kind) && self.graph.holds(number, kind))
            }
            Ending::AtWin(kinds) => {
                let flags =
                    zone.things.switches.clone().map(|s| level.logic.switches[s as usize].flag);
                let mut here = zone.things.keys.clone().map(|key| level.kind_of(key)).chain(flags);
                here.any(|kind| kinds.contains(kind)) && changes()
            }
        }
    }

    /// Whether a walk might take a passage, if it starts with `items` and gets no more than `obtainable`.
    #[inline]
    pub(crate) fn might_take(
        &self,
        items: &[u64],
        obtainable: &[u64],
        passage: &ZonePassage,
    ) -> bool {
        let has_ended = match (self.graph.level.goal, self.ending) {
            (Goal::Exit, _) | (_, Ending::AtExit) => self.graph.zone(passage.from).is_exit,
            (Goal::Keys, Ending::LastKind(kind)) => self.graph.holds(passage.from, kind),
            _ => self.ends_at(passage.from),
        };
        let might_pass = || {
            !self.is_barred(passage) && self.inventory.might_pass(items, obtainable, passage.guard)
        };
        !has_ended && (passage.guard.is_empty() || might_pass())
    }

    /// Whether a walk ends as it enters a zone, whatever it has.
    #[inline]
    pub(crate) fn ends_at(&self, zone: u32) -> bool {
        matches!(self.ending, Ending::AtZones(zones) if zones.contains(zone))
    }

    /// Whether a walk has ended that has these items, and a walker on an exit or not.
    pub(crate) fn has_ended(&self, items: &[u64], is_on_exit: bool) -> bool {
        match self.ending {
            Ending::LastKind(kind) => {
                self.inventory.has_found(items, kind)
                    && (is_on_exit || !self.graph.level.goal.needs_exit())
            }
            Ending::Never => false,
            _ => self.inventory.meets_goal(items, is_on_exit),
        }
    }
}
