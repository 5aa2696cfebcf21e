//! What matters of a state's keys, doors and flags, packed into a few words: its *items*.
//!
//! Every fast engine asks an [`Inventory`] whether a guard lets it pass, what is picked up and whether the
//! goal is met. States with the same walkers and the same items have the same futures. So items
//! leave out which key of a kind was taken once no door asks for more, and kinds that nothing asks
//! for. A spent kind that only one door needs is treated as kept, which changes no legal move.
#![expect(clippy::inline_always, reason = "the playground's build would not inline these")]

mod facts;
mod guards;
mod layout;
mod masks;
mod probes;
mod relaxed;
mod row;
mod sums;

use std::ops::Range;

use moonring_level::model::{Condition, Effect, KindSet, Logic, ModelState, Need, Test, Things};

pub(super) use self::guards::{Access, Asks};
use self::probes::Probes;

/// The bit of something that has none.
const NONE: u32 = u32::MAX;

/// How doors and conditions see a kind or a flag.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum View {
    /// As the rules say.
    Tracked,
    /// As suits the walker, each time that they look.
    Waived,
    /// As if there were none.
    Barred,
}

/// How items record one kind or one flag.
#[derive(Clone, Debug)]
#[expect(clippy::struct_excessive_bools, reason = "they are independent facts")]
struct Account {
    view: View,
    /// The bit that says that a key of it has been found, or that the flag is on.
    bit: u32,
    /// The bits of its keys, where one is not as good as many.
    keys: Range<u32>,
    /// The word whose low half counts the keys in hand, and whose high half those picked up. It is
    /// 0 where the bits of the first word tell both.
    word: usize,
    is_spent: bool,
    /// Whether it can go down: a spent kind, or a flag that is cleared or toggled.
    can_fall: bool,
    /// Whether a condition asks that there be too few of it.
    can_hurt: bool,
    /// The answer that such a test gets whatever is in hand, if [it is loose](crate::reach::negations).
    negation: Option<bool>,
    /// Whether a condition looks at it.
    is_tested: bool,
    /// How many keys of it the level has.
    supply: u32,
    /// No number of keys is better than this one.
    enough: u32,
}

#[derive(Clone, Debug)]
struct Lock {
    /// `None` if it never opens.
    asks: Option<Asks>,
    /// Which of the inventory's needs the first word does not settle.
    needs: Range<usize>,
}

/// The meaning of one level's items: a bit for each tracked kind, then for each counted key, each
/// flag and each door that keys are spent on, then the words that count.
#[derive(Clone, Debug)]
pub(super) struct Inventory {
    accounts: Vec<Account>,
    /// The kind and the bit of each key.
    keys: Vec<(u32, u32)>,
    /// The lock and the bit of each door.
    doors: Vec<(u32, u32)>,
    locks: Vec<Lock>,
    needs: Vec<Need>,
    switches: Vec<(u32, Effect)>,
    logic: Logic,
    /// What each condition asks; `None` if it never holds.
    conditions: Vec<Option<Asks>>,
    probes: Probes,
    /// The kinds that doors compete for.
    spent: KindSet,
    /// The goal is met when so many of the first bits are set, `win` holds, and a walker is on an
    /// exit if need be.
    goal_bits: u32,
    /// `None` under the goal `win` with no such condition.
    win: Option<Condition>,
    needs_exit: bool,
    kind_bits: u32,
    bits: u32,
    width: usize,
    is_monotone: bool,
    is_one_word: bool,
}

impl Inventory {
    /// How many bits are in use, apart from the words that count.
    pub(super) fn bits(&self) -> u32 {
        self.bits
    }

    /// Whether more keys never hurt, and a condition that holds goes on holding.
    pub(super) fn is_monotone(&self) -> bool {
        self.is_monotone
    }

    /// Whether items are one word in which keys set bits, no door counts, and the goal is a mask.
    pub(super) fn is_one_word(&self) -> bool {
        self.is_one_word
    }

    /// Whether more of a kind, or turning a flag on, can lose a game.
    pub(super) fn is_risky(&self, kind: u32) -> bool {
        let account = &self.accounts[kind as usize];
        account.bit != NONE && (account.can_hurt || (account.can_fall && !account.is_spent))
    }

    /// Whether a condition that holds goes on holding.
    pub(super) fn lasts(&self, condition: Condition) -> bool {
        let lasts = |test: &Test| matches!(test, Test::Has(need) if !self.accounts[need.kind as usize].can_fall);
        self.is_monotone
            || self.logic.conditions().tests(&mut [condition].into_iter()).iter().all(lasts)
    }

    pub(super) fn spent(&self) -> &KindSet {
        &self.spent
    }

    /// Appends the items of a state to `row`.
    pub(super) fn pack(&self, state: &ModelState, row: &mut Vec<u64>) {
        let first = row.len();
        row.resize(first + self.width, 0);
        let items = &mut row[first..];
        // Where no key is counted, a question to the oracle need not go through those taken.
        if self.bits == self.kind_bits && self.width == 1 {
            let bits = state.found.iter().map(|kind| self.accounts[kind as usize].bit);
            items[0] = bits.map(in_first_word).sum();
            return;
        }
        state.taken.iter().for_each(|&key| _ = self.pick_up(items, key));
        let flags = state.flags.iter().map(|flag| self.accounts[flag as usize].bit);
        flags.filter(|&bit| bit != NONE).for_each(|bit| set(items, bit));
        state.opened.iter().for_each(|&door| self.pay(items, &[door]));
    }

    /// Whether a key of a tracked kind has been picked up.
    pub(super) fn has_found(&self, items: &[u64], kind: u32) -> bool {
        is_set(items, self.accounts[kind as usize].bit)
    }

    /// How many keys of a kind are in hand, or at least enough.
    #[inline]
    pub(super) fn held(&self, items: &[u64], kind: u32) -> u32 {
        let account = &self.accounts[kind as usize];
        match account.word {
            0 if account.keys.is_empty() => is_set(items, account.bit).into(),
            0 => (items[0] & mask(account.keys.clone())).count_ones(),
            word => (items[word] as i32).max(0) as u32,
        }
    }

    /// Whether nothing asks for more of a kind, so that it could as well be waived.
    pub(super) fn has_enough(&self, items: &[u64], kind: u32) -> bool {
        let account = &self.accounts[kind as usize];
        account.bit == NONE || (!self.is_risky(kind) && self.picked(items, kind) >= account.enough)
    }

    fn picked(&self, items: &[u64], kind: u32) -> u32 {
        match self.accounts[kind as usize].word {
            0 => self.held(items, kind),
            word => picked(items[word]),
        }
    }

    /// The bits of the first word that a key sets.
    #[inline]
    pub(super) fn gives(&self, key: u32) -> u64 {
        let (kind, bit) = self.keys[key as usize];
        in_first_word(self.accounts[kind as usize].bit) | in_first_word(bit)
    }

    /// Those that some keys set.
    #[inline]
    pub(super) fn all_give(&self, keys: Range<u32>) -> u64 {
        keys.fold(0, |bits, key| bits | self.gives(key))
    }

    /// Whether a key has a bit, of its own or for its kind.
    #[inline(always)]
    pub(super) fn tracks(&self, key: u32) -> bool {
        self.keys[key as usize].1 != NONE
    }

    /// The bit and the effect of each of these switches whose flag is tracked.
    #[inline]
    pub(super) fn effects(&self, switches: Range<u32>) -> impl Iterator<Item = (u32, Effect)> {
        switches.map(|switch| self.switches[switch as usize]).filter(|switch| switch.0 != NONE)
    }

    /// Whether picking up a key would change the items.
    #[inline(always)]
    pub(super) fn lacks(&self, items: &[u64], key: u32) -> bool {
        self.tracks(key) && !is_set(items, self.keys[key as usize].1)
    }

    /// Picks up a key, and says whether that changed the items.
    #[inline]
    pub(super) fn pick_up(&self, items: &mut [u64], key: u32) -> bool {
        if !self.lacks(items, key) {
            return false;
        }
        let (kind, bit) = self.keys[key as usize];
        let account = &self.accounts[kind as usize];
        set(items, bit);
        if bit != account.bit {
            set(items, account.bit);
            let one = if account.word == 0 { 0 } else { 1 << 32 | 1 };
            items[account.word] = items[account.word].wrapping_add(one);
            if self.picked(items, kind) >= account.enough {
                account.keys.clone().for_each(|bit| set(items, bit));
            }
        }
        true
    }

    /// Whether entering a place may change the items.
    #[inline(always)]
    pub(super) fn changes(&self, items: &[u64], things: &Things) -> bool {
        let acts =
            |(bit, effect): (u32, Effect)| effect.on(is_set(items, bit)) != is_set(items, bit);
        things.keys.clone().any(|key| self.lacks(items, key))
            || self.effects(things.switches.clone()).any(acts)
    }

    /// Picks up the keys of a place and presses its switches. False if nothing has changed.
    #[inline]
    pub(super) fn enter(&self, items: &mut [u64], things: &Things) -> bool {
        let mut has_changed =
            things.keys.clone().fold(false, |has, key| self.pick_up(items, key) | has);
        for (bit, effect) in self.effects(things.switches.clone()) {
            let acts = effect.on(is_set(items, bit)) != is_set(items, bit);
            items[bit as usize / 64] ^= u64::from(acts) << (bit % 64);
            has_changed |= acts;
        }
        has_changed
    }

    /// How many keys of spent kinds are in hand.
    pub(super) fn keys_to_spend(&self, items: &[u64]) -> u32 {
        self.spent.iter().map(|kind| self.held(items, kind)).sum()
    }

    /// Whether the keys in hand would pay for every door that is still shut.
    pub(super) fn pays_for_every_door(&self, items: &[u64]) -> bool {
        self.spent.iter().all(|kind| self.has_enough(items, kind))
    }
}

/// The high half of a word that counts. A [debt](facts) in the low half borrows from it.
#[inline]
fn picked(word: u64) -> u32 {
    (word.wrapping_add(1 << 31) >> 32) as u32
}

#[inline]
fn in_first_word(bit: u32) -> u64 {
    1_u64.unbounded_shl(bit)
}

/// Those of these bits that lie in the first word.
#[inline]
fn mask(bits: Range<u32>) -> u64 {
    u64::MAX.unbounded_shl(bits.start) & !u64::MAX.unbounded_shl(bits.end)
}

/// The bit [`NONE`] never is.
#[inline(always)]
fn is_set(items: &[u64], bit: u32) -> bool {
    items.get(bit as usize / 64).is_some_and(|word| word >> (bit % 64) & 1 != 0)
}

#[inline]
fn set(items: &mut [u64], bit: u32) {
    items[bit as usize / 64] |= 1 << (bit % 64);
}
