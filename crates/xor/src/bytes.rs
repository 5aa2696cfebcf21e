//! Bits to and from a byte each, eight at a time.

const EACH_BYTE: u64 = 0x0101_0101_0101_0101;

/// Fills just enough `words` from bytes that are `zero` or `zero + 1`, where `zero` is even.
/// False if some byte is neither.
#[inline]
pub(super) fn pack(bytes: &[u8], zero: u8, words: &mut [u64]) -> bool {
    let mut all = 0;
    let mut gather = |eight: &[u8; 8]| {
        let bits = u64::from_le_bytes(*eight) ^ (u64::from(zero) * EACH_BYTE);
        all |= bits;
        bits.wrapping_mul(0x0102_0408_1020_4080) >> 56
    };
    let (whole, rest) = bytes.as_chunks::<64>();
    for (word, bytes) in words.iter_mut().zip(whole) {
        let eights = bytes.as_chunks().0.iter().enumerate();
        *word = eights.fold(0, |word, (at, eight)| word | gather(eight) << (8 * at));
    }
    if !rest.is_empty() {
        let bits = rest.iter().rev().map(|byte| u64::from(byte ^ zero));
        words[whole.len()] = bits.inspect(|bit| all |= bit).fold(0, |word, bit| word << 1 | bit);
    }
    all & !EACH_BYTE == 0
}

/// Fills `bytes` with `zero` or `zero + 1` for the first bits of `words`.
#[inline]
pub(super) fn unpack(words: &[u64], zero: u8, bytes: &mut [u8]) {
    let (whole, rest) = bytes.as_chunks_mut::<8>();
    let spread = |at: usize| {
        let copies = (words[at / 8] >> (at % 8 * 8) & 0xff) * EACH_BYTE;
        let bits = ((copies & 0x8040_2010_0804_0201) + 0x7f * EACH_BYTE) >> 7 & EACH_BYTE;
        (bits | (u64::from(zero) * EACH_BYTE)).to_le_bytes()
    };
    whole.iter_mut().enumerate().for_each(|(at, eight)| *eight = spread(at));
    if !rest.is_empty() {
        rest.iter_mut().zip(spread(whole.len())).for_each(|(byte, bit)| *byte = bit);
    }
}
