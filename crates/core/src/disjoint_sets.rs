//! Union-find.

/// Sets of the numbers below some count, each known by its least member.
#[derive(Clone, Debug)]
pub struct DisjointSets {
    /// For each number an earlier one of its set, or itself if there is none.
    earlier: Vec<u32>,
}

impl DisjointSets {
    /// Each of so many numbers in a set of its own.
    pub fn new(count: usize) -> Self {
        Self { earlier: (0..count as u32).collect() }
    }

    /// The least member of a number's set.
    #[inline]
    pub fn first_of(&mut self, mut number: u32) -> u32 {
        while self.earlier[number as usize] != number {
            let before = self.earlier[self.earlier[number as usize] as usize];
            self.earlier[number as usize] = before;
            number = before;
        }
        number
    }

    /// Makes one set of those of two numbers, and gives its least member.
    #[inline]
    pub fn join(&mut self, one: u32, other: u32) -> u32 {
        let one = self.first_of(one);
        let other = self.first_of(other);
        self.earlier[one.max(other) as usize] = one.min(other);
        one.min(other)
    }
}
