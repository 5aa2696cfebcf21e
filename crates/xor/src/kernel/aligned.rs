//! Lines of 512 bits, each in one line of the processor's cache.

use super::pages::prefer_huge_pages;

/// The words in a [`Line`].
pub(crate) const WORDS: usize = 8;
/// The bits in a [`Line`].
pub(crate) const BITS: usize = 64 * WORDS;

/// The part of a row that the kernels take at once.
pub(crate) type Line = [u64; WORDS];

/// A growable run of lines that starts on a multiple of 64 bytes. Only speed depends on that.
#[derive(Debug, Default)]
pub(crate) struct Lines {
    words: Vec<u64>,
    start: usize,
}

impl Lines {
    /// Pages that are never written cost no memory.
    pub(crate) fn zeros(len: usize) -> Self {
        if len == 0 {
            return Self::default();
        }
        let mut words = vec![0; (len + 1) * WORDS];
        prefer_huge_pages(&mut words);
        let start = padding(&words);
        words.truncate(start + len * WORDS);
        Self { words, start }
    }

    /// Takes over whole lines of words, moving them within their allocation.
    pub(crate) fn from_words(mut words: Vec<u64>) -> Self {
        let len = words.len();
        words.reserve_exact(WORDS);
        let start = padding(&words);
        words.resize(start + len, 0);
        words.copy_within(..len, start);
        Self { words, start }
    }

    /// The first `len` lines, whatever they hold. If there are fewer, all are replaced.
    pub(crate) fn scratch(&mut self, len: usize) -> &mut [Line] {
        if self.len() < len {
            *self = Self::zeros(len);
        }
        &mut self[..len]
    }
}

fn padding(words: &[u64]) -> usize {
    words.as_ptr().addr().wrapping_neg() % size_of::<Line>() / size_of::<u64>()
}

impl std::ops::Deref for Lines {
    type Target = [Line];

    #[inline]
    fn deref(&self) -> &[Line] {
        self.words[self.start..].as_chunks().0
    }
}

impl std::ops::DerefMut for Lines {
    #[inline]
    fn deref_mut(&mut self) -> &mut [Line] {
        self.words[self.start..].as_chunks_mut().0
    }
}

impl Clone for Lines {
    fn clone(&self) -> Self {
        if self.is_empty() {
            return Self::default();
        }
        let mut words = Vec::with_capacity((self.len() + 1) * WORDS);
        prefer_huge_pages(&mut words);
        let start = padding(&words);
        words.resize(start, 0);
        words.extend_from_slice(self.as_flattened());
        Self { words, start }
    }
}

/// A line that starts with `words`.
#[inline]
pub(crate) fn padded(words: &[u64]) -> Line {
    match words.first_chunk() {
        Some(line) => *line,
        None => std::array::from_fn(|at| words.get(at).copied().unwrap_or(0)),
    }
}

/// A line that starts with `count` ones.
pub(crate) fn first_ones(count: usize) -> Line {
    std::array::from_fn(|at| !u64::MAX.unbounded_shl(count.saturating_sub(at * 64).min(64) as u32))
}
