//! Vectors of bits, 64 to a word, the first bit in the lowest place.

use std::fmt;
use std::ops::BitXorAssign;
use std::str::FromStr;

use moonring_core::error::{Error, Result};
use moonring_core::text::quoted;

use crate::words::{add, bit, clear_past, flip, ones, trimmed, weight};

/// A vector over GF(2) of any length.
///
/// It prints and parses as `0`s and `1`s, first bit first. As a whole number, bit `i` is worth
/// 2<sup>i</sup>, and `{:#x}` prints that number.
///
/// ```
/// use moonring::xor::BitVec;
///
/// let mut bits: BitVec = "0110".parse()?;
/// bits ^= &BitVec::from_positions(4, [0, 1])?;
/// assert_eq!(bits.to_string(), "1010");
/// assert_eq!(bits.ones().collect::<Vec<_>>(), [0, 2]);
/// assert_eq!(format!("{bits:#x}"), "0x5");
/// # Ok::<(), moonring::Error>(())
/// ```
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct BitVec {
    len: usize,
    /// The bits past `len` are 0.
    words: Vec<u64>,
}

impl BitVec {
    /// `len` zeros.
    #[must_use]
    pub fn zeros(len: usize) -> Self {
        Self { len, words: vec![0; len.div_ceil(64)] }
    }

    /// The first `len` bits of `words`, lowest first. Missing words are 0.
    #[must_use]
    pub fn from_words(len: usize, words: impl Into<Vec<u64>>) -> Self {
        let mut words = words.into();
        words.resize(len.div_ceil(64), 0);
        clear_past(&mut words, len);
        Self { len, words }
    }

    /// `len` bits with ones at these positions. A position given twice cancels.
    ///
    /// # Errors
    /// If a position is not below `len`.
    pub fn from_positions(len: usize, ones: impl IntoIterator<Item = usize>) -> Result<Self> {
        let mut bits = Self::zeros(len);
        for at in ones {
            if at >= len {
                return Err(Error::invalid(format!("position {at} is outside {len} bits")));
            }
            flip(&mut bits.words, at);
        }
        Ok(bits)
    }

    /// How many bits there are.
    #[must_use]
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether the length is 0.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// One bit.
    ///
    /// # Panics
    /// If `at` is not below the length.
    #[must_use]
    pub fn get(&self, at: usize) -> bool {
        assert!(at < self.len, "position {at} is outside {} bits", self.len);
        bit(&self.words, at)
    }

    /// Sets one bit.
    ///
    /// # Panics
    /// If `at` is not below the length.
    pub fn set(&mut self, at: usize, value: bool) {
        if self.get(at) != value {
            flip(&mut self.words, at);
        }
    }

    /// Every bit, in order.
    #[must_use]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = bool> {
        (0..self.len).map(|at| bit(&self.words, at))
    }

    /// The positions of the ones, in order.
    pub fn ones(&self) -> impl Iterator<Item = usize> {
        ones(&self.words)
    }

    /// How many ones there are.
    #[must_use]
    pub fn count_ones(&self) -> usize {
        weight(&self.words)
    }

    /// The bits, lowest first. Those past the length are 0.
    #[must_use]
    pub fn words(&self) -> &[u64] {
        &self.words
    }

    /// The bytes of the whole number, lowest first.
    #[must_use]
    pub fn to_le_bytes(&self) -> Vec<u8> {
        self.words.iter().flat_map(|word| word.to_le_bytes()).take(self.len.div_ceil(8)).collect()
    }

    /// The caller keeps the bits past the length 0.
    pub(super) fn words_mut(&mut self) -> &mut [u64] {
        &mut self.words
    }

    pub(super) fn widen(&mut self, len: usize) {
        if len > self.len {
            self.len = len;
            self.words.resize(len.div_ceil(64), 0);
        }
    }
}

/// The shorter vector counts as followed by zeros.
impl BitXorAssign<&Self> for BitVec {
    fn bitxor_assign(&mut self, other: &Self) {
        self.widen(other.len);
        add(&mut self.words, &other.words);
    }
}

impl From<u64> for BitVec {
    fn from(word: u64) -> Self {
        Self::from_words(64, [word])
    }
}

impl FromIterator<bool> for BitVec {
    fn from_iter<I: IntoIterator<Item = bool>>(values: I) -> Self {
        let mut bits = Self::default();
        for (at, value) in values.into_iter().enumerate() {
            bits.widen(at + 1);
            bits.words[at / 64] |= u64::from(value) << (at % 64);
        }
        bits
    }
}

impl FromStr for BitVec {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let read = |(at, glyph): (usize, char)| match glyph {
            '0' | '1' => Ok(glyph == '1'),
            _ => Err(Error::invalid(format!("{} is not 0 or 1", quoted(&glyph.to_string())))
                .at_offset(text, at)),
        };
        text.char_indices().map(read).collect()
    }
}

impl fmt::Display for BitVec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut digits = vec![0; self.len];
        crate::bytes::unpack(&self.words, b'0', &mut digits);
        f.pad(&String::from_utf8_lossy(&digits))
    }
}

impl fmt::Debug for BitVec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "BitVec({self})")
    }
}

impl fmt::LowerHex for BitVec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        use fmt::Write;
        let mut words = trimmed(&self.words).iter().rev();
        let mut digits = format!("{:x}", words.next().unwrap_or(&0));
        words.try_for_each(|word| write!(digits, "{word:016x}"))?;
        f.pad_integral(true, "0x", &digits)
    }
}
