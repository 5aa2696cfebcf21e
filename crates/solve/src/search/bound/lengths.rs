//! The steps of any set of up to 64 bridges.

/// A table for each byte of the set.
pub(in crate::search) struct Lengths(Vec<[u32; 256]>);

impl Lengths {
    /// From the steps of each.
    pub(in crate::search) fn new(lengths: impl Iterator<Item = u32>) -> Self {
        let mut tables = vec![[0; 256]; lengths.size_hint().0.div_ceil(8)];
        for (bit, length) in lengths.enumerate() {
            let (without, with) = tables[bit / 8].split_at_mut(1 << (bit % 8));
            with.iter_mut().zip(without).for_each(|(with, without)| *with = *without + length);
        }
        Self(tables)
    }

    #[inline]
    pub(in crate::search) fn of(&self, set: u64) -> u32 {
        self.0.iter().zip(set.to_le_bytes()).map(|(steps, byte)| steps[usize::from(byte)]).sum()
    }
}
