//! Kinds of key, what doors need of them, and their numbering while a level is built.

use std::hash::{BuildHasher, Hash};

use hashbrown::HashTable;
use moonring_core::Error;
use moonring_core::text::quoted;
use rustc_hash::FxBuildHasher;

use super::{Key, Level, Spot};

pub(super) const MOST_KINDS: usize = 1 << 16;

/// A kind of key.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Kind {
    /// As the level spells it.
    pub name: String,
    /// Whether opening a door uses keys of this kind up.
    pub spent: bool,
    /// How its file shows it.
    pub look: Look,
}

/// How a level's file shows a kind. It has no bearing on any answer, and is not compared.
#[derive(Clone, Copy, Debug, Default, Eq)]
pub struct Look {
    /// The glyphs of its keys and of its doors.
    pub key: Option<char>,
    pub door: Option<char>,
    /// Whether its keys are switches that open its doors for good.
    pub is_switch: bool,
}

impl PartialEq for Look {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// So many keys of one kind, at least 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Need {
    /// Its index in the level's kinds.
    pub kind: u32,
    /// How many.
    pub count: u32,
}

/// The kinds, keys and locks of a level under construction, numbered as they are met.
#[derive(Clone, Debug, Default)]
pub(super) struct Catalogue {
    kinds: Vec<Kind>,
    kind_numbers: HashTable<u32>,
    locks: Vec<Vec<Need>>,
    lock_numbers: HashTable<u32>,
    pub(super) keys: Vec<Key>,
}

/// A finished [`Catalogue`]: the kinds that have keys come first, in the order of their names.
pub(super) struct Contents {
    pub(super) kinds: Vec<Kind>,
    pub(super) key_kinds: usize,
    pub(super) locks: Vec<Vec<Need>>,
    /// `locks` before [`Level::ALL`] became a number; empty if none had it.
    pub(super) written_locks: Vec<Vec<Need>>,
    pub(super) keys: Vec<Key>,
}

/// `items.push(item)`, with room from the start for what a small level needs. Reading one is
/// mostly allocation.
#[inline]
fn push_roomily<T>(items: &mut Vec<T>, item: T) {
    if items.capacity() == 0 {
        items.reserve_exact(16);
    }
    items.push(item);
}

/// The index of the item with this key, or else that of the item which the caller must now add.
/// `numbers` indexes the items.
fn number_of<T, K: Eq + Hash + ?Sized>(
    numbers: &mut HashTable<u32>,
    items: &[T],
    key: &K,
    key_of: impl Fn(&T) -> &K,
) -> u32 {
    let key_at = |number: &u32| key_of(&items[*number as usize]);
    let hash = |number: &u32| FxBuildHasher.hash_one(key_at(number));
    if numbers.is_empty() {
        numbers.reserve(28, hash);
    }
    for number in numbers.len() as u32..items.len() as u32 {
        numbers.insert_unique(hash(&number), number, hash);
    }
    let found = numbers.find(FxBuildHasher.hash_one(key), |number| key_at(number) == key);
    found.map_or(items.len() as u32, |&number| number)
}

impl Catalogue {
    /// To go on from the kinds and locks of a level.
    pub(super) fn of(kinds: Vec<Kind>, locks: Vec<Vec<Need>>) -> Self {
        Self { kinds, locks, ..Self::default() }
    }

    pub(super) fn kind(&mut self, name: &str) -> u32 {
        let number = number_of(&mut self.kind_numbers, &self.kinds, name, |kind| &kind.name);
        if number as usize == self.kinds.len() {
            push_roomily(
                &mut self.kinds,
                Kind { name: name.to_owned(), spent: false, look: Look::default() },
            );
        }
        number
    }

    pub(super) fn spend(&mut self, name: &str) {
        let kind = self.kind(name);
        self.kinds[kind as usize].spent = true;
    }

    /// The number of the lock with these needs. Of two needs of one kind the larger counts.
    pub(super) fn lock(&mut self, mut needs: Vec<Need>) -> u32 {
        needs.retain(|need| need.count > 0);
        needs.sort_unstable_by_key(|need| (need.kind, std::cmp::Reverse(need.count)));
        needs.dedup_by_key(|need| need.kind);
        let number = number_of(&mut self.lock_numbers, &self.locks, &needs, |lock| lock);
        if number as usize == self.locks.len() {
            push_roomily(&mut self.locks, needs);
        }
        number
    }

    /// The number of the lock that takes these keys, and those of an `earlier` one.
    pub(super) fn toll<'a>(
        &mut self,
        earlier: Option<u32>,
        more: impl IntoIterator<Item = (&'a str, u32)>,
    ) -> u32 {
        let mut needs = earlier.map_or_else(Vec::new, |lock| self.needs(lock).to_vec());
        for (name, count) in more {
            let kind = self.kind(name);
            match needs.iter_mut().find(|need| need.kind == kind) {
                Some(need) => need.count = need.count.saturating_add(count),
                None => needs.push(Need { kind, count }),
            }
        }
        self.lock(needs)
    }

    /// What a lock needs by name, of which `is_counted` says that it is no kind of key.
    pub(super) fn counted_needs(
        &self,
        lock: u32,
        is_counted: impl Fn(&str) -> bool,
    ) -> Vec<(String, u32)> {
        let named =
            self.needs(lock).iter().map(|need| (&self.kinds[need.kind as usize].name, need.count));
        named.filter(|need| is_counted(need.0)).map(|(name, count)| (name.clone(), count)).collect()
    }

    /// The lock that needs all that another does, but for some names; `None` if that is nothing.
    pub(super) fn lock_without(
        &mut self,
        lock: u32,
        is_left_out: impl Fn(&str) -> bool,
    ) -> Option<u32> {
        let mut needs = self.needs(lock).to_vec();
        needs.retain(|need| !is_left_out(&self.kinds[need.kind as usize].name));
        (!needs.is_empty()).then(|| self.lock(needs))
    }

    pub(super) fn needs(&self, lock: u32) -> &[Need] {
        &self.locks[lock as usize]
    }

    /// Fails at the first key of one kind too many.
    pub(super) fn finish(self) -> Result<Contents, (Error, Spot)> {
        let Self { mut kinds, mut locks, mut keys, .. } = self;
        if !keys.is_sorted_by_key(|key| key.spot) {
            keys.sort_by_key(|key| key.spot);
        }
        let mut has_key = vec![false; kinds.len()];
        let mut key_kinds = 0;
        for key in &keys {
            key_kinds += usize::from(!std::mem::replace(&mut has_key[key.kind as usize], true));
            if key_kinds > MOST_KINDS {
                let name = quoted(&kinds[key.kind as usize].name);
                let most = MOST_KINDS;
                let cause = format!("{name} is one kind of key too many; the limit is {most}");
                return Err((Error::too_large(cause), key.spot));
            }
        }

        let mut order: Vec<usize> = (0..kinds.len()).collect();
        // Names are short, so a call of `memcmp` would cost more than going through their bytes.
        let name = |kind: usize| kinds[kind].name.bytes();
        order.sort_unstable_by(|&a, &b| {
            has_key[b].cmp(&has_key[a]).then_with(|| name(a).cmp(name(b)))
        });
        let mut renumbered = vec![0; kinds.len()];
        for (new, &old) in order.iter().enumerate() {
            renumbered[old] = new as u32;
        }
        for key in &mut keys {
            key.kind = renumbered[key.kind as usize];
        }
        for needs in &mut locks {
            for need in needs.iter_mut() {
                need.kind = renumbered[need.kind as usize];
            }
            needs.sort_unstable();
        }
        let take = |kind: &mut Kind| Kind { name: std::mem::take(&mut kind.name), ..*kind };
        let kinds = order.iter().map(|&old| take(&mut kinds[old])).collect();
        let mut contents = Contents { kinds, key_kinds, locks, written_locks: Vec::new(), keys };
        contents.count_all();
        Ok(contents)
    }
}

impl Contents {
    /// Turns each [`Level::ALL`] into the number of keys that the level has.
    fn count_all(&mut self) {
        let is_all = |need: &Need| need.count == Level::ALL;
        if !self.locks.iter().flatten().any(is_all) {
            return;
        }
        // `door all seeing eye` is the door of `key all seeing eye`, where the level has one.
        for needs in &mut self.locks {
            for need in needs.iter_mut().filter(|need| is_all(need)) {
                let name = format!("all {}", self.kinds[need.kind as usize].name);
                if let Some(kind) = self.kinds[..self.key_kinds].iter().position(|k| k.name == name)
                {
                    *need = Need { kind: kind as u32, count: 1 };
                }
            }
            needs.sort_unstable();
        }
        if !self.locks.iter().flatten().any(is_all) {
            return;
        }
        self.written_locks.clone_from(&self.locks);
        let mut supplies = vec![0; self.kinds.len()];
        self.keys.iter().for_each(|key| supplies[key.kind as usize] += 1);
        for needs in &mut self.locks {
            for need in needs.iter_mut().filter(|need| is_all(need)) {
                need.count = supplies[need.kind as usize];
            }
            needs.retain(|need| need.count > 0);
        }
    }
}
