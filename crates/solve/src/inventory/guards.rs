//! Whether some items pass a guard or meet the goal, and what passing takes from them.
//!
//! Most doors only ask for some bits of the first word, so the hottest loops test a mask.

use moonring_level::model::{Condition, Guard};

use super::probes::Holdings;
use super::{Inventory, Lock, NONE, is_set, mask, set};

/// What it takes to pass a guard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Access {
    Free,
    /// Keys would be spent, and enough are in hand.
    Paid,
    Shut,
}

/// What a guard asks of the first word. Only bits that are never cleared are asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Asks {
    pub(crate) bits: u64,
    /// Whether that is all, so that nothing more need be tested or paid.
    pub(crate) is_all: bool,
}

impl Asks {
    pub(crate) const NOTHING: Self = Self { bits: 0, is_all: true };

    #[inline(always)]
    pub(super) fn and(self, other: Self) -> Self {
        Self { bits: self.bits | other.bits, is_all: self.is_all && other.is_all }
    }
}

impl Inventory {
    /// Whether keys have been spent on a door.
    #[inline]
    pub(crate) fn is_opened(&self, items: &[u64], door: u32) -> bool {
        is_set(items, self.doors[door as usize].1)
    }

    /// `None` if it never lets anyone pass.
    #[inline(always)]
    pub(crate) fn asks(&self, guard: Guard) -> Option<Asks> {
        let when = self.condition_asks(guard.when)?;
        guard.doors.iter().try_fold(when, |all, &door| Some(all.and(self.lock(door).asks?)))
    }

    #[inline(always)]
    pub(super) fn condition_asks(&self, condition: Condition) -> Option<Asks> {
        if condition == Condition::ALWAYS {
            return Some(Asks::NOTHING);
        }
        self.conditions[condition.0 as usize - 1]
    }

    #[inline(always)]
    pub(crate) fn access(&self, items: &[u64], guard: Guard) -> Access {
        match self.asks(guard) {
            Some(asks) if asks.bits & !items[0] != 0 => Access::Shut,
            Some(asks) if asks.is_all => Access::Free,
            Some(_) if !self.holds(items, guard.when) => Access::Shut,
            Some(_) if guard.doors.is_empty() => Access::Free,
            Some(_) => self.counted_access(items, guard.doors),
            None => Access::Shut,
        }
    }

    #[inline]
    fn holds(&self, items: &[u64], condition: Condition) -> bool {
        self.probes.allow(condition, &Holdings { most: items, least: items, may_fall: false })
    }

    fn counted_access(&self, items: &[u64], doors: &[u32]) -> Access {
        let shut = doors.iter().filter(|&&door| !self.is_opened(items, door));
        let needs = shut.flat_map(|&door| &self.needs[self.lock(door).needs.clone()]);
        let mut access = Access::Free;
        for need in needs.clone() {
            let mut count = need.count;
            if self.accounts[need.kind as usize].is_spent {
                access = Access::Paid;
                if doors.len() > 1 {
                    let alike = needs.clone().filter(|other| other.kind == need.kind);
                    count = alike.map(|other| other.count).fold(0, u32::saturating_add);
                }
            }
            if self.held(items, need.kind) < count {
                return Access::Shut;
            }
        }
        access
    }

    /// Opens doors whose access is not [`Access::Shut`].
    #[inline]
    pub(crate) fn pay(&self, items: &mut [u64], doors: &[u32]) {
        for &door in doors {
            let bit = self.doors[door as usize].1;
            if bit != NONE && !is_set(items, bit) {
                set(items, bit);
                for need in &self.needs[self.lock(door).needs.clone()] {
                    let account = &self.accounts[need.kind as usize];
                    let cost = if account.is_spent { need.count.into() } else { 0 };
                    items[account.word] = items[account.word].wrapping_sub(cost);
                }
            }
        }
    }

    /// The bits of the first word that the goal asks for.
    pub(crate) fn goal_asks(&self) -> u64 {
        mask(0..self.goal_bits)
            | self.win.and_then(|win| self.condition_asks(win)).map_or(0, |asks| asks.bits)
    }

    /// Whether the goal is met with these items, and a walker on an exit or none.
    #[inline]
    pub(crate) fn meets_goal(&self, items: &[u64], is_on_exit: bool) -> bool {
        let when = |when| self.access(items, Guard { doors: &[], when }) == Access::Free;
        self.has_goal_keys(items, is_on_exit)
            && self.win.is_some_and(|win| win == Condition::ALWAYS || when(win))
    }

    #[inline]
    pub(super) fn has_goal_keys(&self, items: &[u64], is_on_exit: bool) -> bool {
        let whole = self.goal_bits as usize / 64;
        let rest = self.goal_bits % 64;
        (is_on_exit || !self.needs_exit)
            && (rest == 0 || items[whole].trailing_ones() >= rest)
            && items[..whole].iter().all(|&word| word == u64::MAX)
    }

    #[inline(always)]
    fn lock(&self, door: u32) -> &Lock {
        &self.locks[self.doors[door as usize].0 as usize]
    }
}
