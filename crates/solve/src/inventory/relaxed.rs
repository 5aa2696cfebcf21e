//! What could still happen, for a *relaxed* flood: one that is everywhere at once and loses nothing.
//!
//! Such a flood has two lots of items: those that it starts from, and all that it has found
//! *obtainable*. It never pays, and never turns a flag off. No walk gets further.

use moonring_level::model::{Condition, Effect, Guard, Things};

use super::probes::Holdings;
use super::{Access, Inventory, is_set, set};

impl Inventory {
    /// Adds what a place could give, and says whether that is more.
    #[inline]
    pub(crate) fn obtain(&self, obtainable: &mut [u64], things: &Things) -> bool {
        let mut is_more =
            things.keys.clone().fold(false, |is, key| self.pick_up(obtainable, key) | is);
        for (bit, effect) in self.effects(things.switches.clone()) {
            if effect != Effect::Clears && !is_set(obtainable, bit) {
                set(obtainable, bit);
                is_more = true;
            }
        }
        is_more
    }

    /// Whether a guard might let a walk pass that starts with `items` and gets no more than `obtainable`.
    #[inline]
    pub(crate) fn might_pass(&self, items: &[u64], obtainable: &[u64], guard: Guard) -> bool {
        if self.is_monotone {
            return self.access(obtainable, guard) != Access::Shut;
        }
        (guard.doors.is_empty() || self.access(obtainable, Guard::of(guard.doors)) != Access::Shut)
            && self.might_hold(items, obtainable, guard.when)
    }

    /// Takes out of some items which keys of a spent kind were picked up, and which doors they opened.
    pub(crate) fn forget(&self, items: &mut [u64], kind: u32) {
        let account = &self.accounts[kind as usize];
        let doors = self.doors.iter().filter(|door| {
            self.needs[self.locks[door.0 as usize].needs.clone()]
                .iter()
                .any(|need| need.kind == kind)
        });
        items[account.word] = 0;
        for bit in account.keys.clone().chain(doors.map(|door| door.1)) {
            items[bit as usize / 64] &= !(1 << (bit % 64));
        }
    }

    pub(crate) fn might_meet_goal(
        &self,
        items: &[u64],
        obtainable: &[u64],
        has_exit: bool,
    ) -> bool {
        self.has_goal_keys(obtainable, has_exit)
            && self.win.is_some_and(|win| self.might_hold(items, obtainable, win))
    }

    #[inline]
    fn might_hold(&self, items: &[u64], obtainable: &[u64], condition: Condition) -> bool {
        self.probes.allow(condition, &Holdings { most: obtainable, least: items, may_fall: true })
    }
}
