//! A set of kinds of key and flags, of any size.

use moonring_core::bits::members;

/// A bit for each kind. The first 64 need no allocation.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct KindSet {
    first: u64,
    /// Its last word is not 0, so that equal sets compare equal.
    rest: Vec<u64>,
}

impl KindSet {
    /// Whether a kind is in the set.
    #[inline]
    pub fn contains(&self, kind: u32) -> bool {
        let word = match kind / 64 {
            0 => self.first,
            index => self.rest.get(index as usize - 1).copied().unwrap_or(0),
        };
        word >> (kind % 64) & 1 != 0
    }

    /// Adds a kind, and says whether it is new.
    #[inline]
    pub fn insert(&mut self, kind: u32) -> bool {
        let index = kind as usize / 64;
        let bit = 1 << (kind % 64);
        if index > self.rest.len() {
            self.rest.resize(index, 0);
        }
        let word = if index == 0 { &mut self.first } else { &mut self.rest[index - 1] };
        std::mem::replace(word, *word | bit) & bit == 0
    }

    /// Adds a kind, or takes it out.
    pub fn set(&mut self, kind: u32, is_in: bool) {
        self.insert(kind);
        let word = if kind < 64 { &mut self.first } else { &mut self.rest[kind as usize / 64 - 1] };
        *word ^= u64::from(!is_in) << (kind % 64);
        while self.rest.pop_if(|word| *word == 0).is_some() {}
    }

    /// Whether no kind is.
    pub fn is_empty(&self) -> bool {
        self.first == 0 && self.rest.is_empty()
    }

    /// How many kinds are.
    pub fn len(&self) -> usize {
        self.rest.iter().fold(self.first.count_ones(), |len, word| len + word.count_ones()) as usize
    }

    /// From the lowest.
    pub fn iter(&self) -> impl Iterator<Item = u32> {
        let words = std::iter::once(&self.first).chain(&self.rest).enumerate();
        words.flat_map(|(index, &word)| members(word).map(move |bit| (64 * index + bit) as u32))
    }
}

impl Extend<u32> for KindSet {
    fn extend<I: IntoIterator<Item = u32>>(&mut self, kinds: I) {
        kinds.into_iter().for_each(|kind| _ = self.insert(kind));
    }
}

impl FromIterator<u32> for KindSet {
    fn from_iter<I: IntoIterator<Item = u32>>(kinds: I) -> Self {
        let mut set = Self::default();
        set.extend(kinds);
        set
    }
}
