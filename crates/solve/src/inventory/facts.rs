//! Items as a plain set of *facts*: their bits, without the words that count.
//!
//! Sets of facts can be joined and cut, and [made items](Inventory::set_facts) again. Those may have
//! opened more doors than they have keys for. Such a walker is in debt, and pays for nothing until
//! it has found the keys that it owes.

use moonring_level::model::{KindSet, Things};

use super::{Inventory, NONE, is_set, set};

impl Inventory {
    /// How many of the first words of some items hold their facts.
    pub(crate) fn fact_words(&self) -> usize {
        self.bits.div_ceil(64).max(1) as usize
    }

    /// Adds that the keys of a place have been picked up.
    pub(crate) fn note_things(&self, facts: &mut [u64], things: &Things) {
        for (kind, bit) in things.keys.clone().map(|key| self.keys[key as usize]) {
            note(facts, bit);
            note(facts, self.accounts[kind as usize].bit);
        }
    }

    /// Adds that a door has been opened.
    pub(crate) fn note_door(&self, facts: &mut [u64], door: u32) {
        note(facts, self.doors[door as usize].1);
    }

    /// All the facts about these kinds and flags, and about doors.
    pub(crate) fn facts_about(&self, kinds: &KindSet) -> Vec<u64> {
        let mut facts = vec![0; self.fact_words()];
        for account in kinds.iter().map(|kind| &self.accounts[kind as usize]) {
            account.keys.clone().chain([account.bit]).for_each(|bit| note(&mut facts, bit));
        }
        self.doors.iter().for_each(|door| note(&mut facts, door.1));
        facts
    }

    /// Puts keys of a spent kind in hand that were never picked up.
    pub(crate) fn lend(&self, items: &mut [u64], kind: u32, count: u32) {
        items[self.accounts[kind as usize].word] += u64::from(count);
    }

    /// Gives some items other facts. What they have spent stays spent.
    pub(crate) fn set_facts(&self, items: &mut [u64], facts: &[u64]) {
        items[..facts.len()].copy_from_slice(facts);
        for account in self.accounts.iter().filter(|account| !account.keys.is_empty()) {
            let picked = account.keys.clone().filter(|&bit| is_set(items, bit)).count() as u64;
            if picked >= account.enough.into() {
                account.keys.clone().for_each(|bit| set(items, bit));
            }
            if account.word != 0 {
                let word = items[account.word];
                let spent = u64::from(super::picked(word).wrapping_sub(word as u32));
                let picked = picked.min(account.enough.into());
                items[account.word] = (picked << 32 | picked).wrapping_sub(spent);
                if spent > 0 {
                    set(items, account.bit);
                }
            }
        }
    }
}

fn note(facts: &mut [u64], bit: u32) {
    if bit != NONE {
        set(facts, bit);
    }
}
