//! The incremental XOR basis.
//!
//! The basis stays fully reduced: each vector has a pivot, its highest bit, that no other vector
//! has. So the pivots that an input holds name at once the vectors to add to it. Those additions do
//! not wait for one another, and an input with few ones costs few of them.
//!
//! What is left of a target after them has no pivot. If it has some bit `j`, take `j` and the pivot
//! of every basis vector that has `j`. That mask meets each basis vector twice or never, and the
//! leftover once, so it is odd on the target and even on every XOR of inputs.

use std::borrow::Borrow;

use moonring_core::bits::members;
use moonring_core::budget::{Budget, Exhausted};

use crate::subset::Subset;
use crate::vector::Vector;
use crate::words::{bit, highest, ones};

/// The span of the vectors inserted so far, and which of them make each of its members.
///
/// Inputs are numbered from 0 in the order of insertion. Only the independent ones are kept, so a
/// stream of any length fits. [`BitVec`](crate::BitVec)s may differ in length.
///
/// ```
/// let mut basis = moonring::xor::Basis::<u64>::new();
/// basis.extend([0b011, 0b110, 0b101]);
/// assert_eq!((basis.rank(), basis.largest()), (2, 0b110));
/// assert_eq!(basis.find(0b101).indices(), Some(&[0, 1][..]));
/// assert_eq!(basis.find(0b001).certificate(), Some(&0b111));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Basis<V: Vector = u64> {
    members: Vec<Member<V>>,
    pivots: V,
    /// For each pivot, its place in `members`.
    member_at: Vec<u32>,
    inserted: usize,
}

#[derive(Clone, Debug)]
struct Member<V> {
    vector: V,
    pivot: usize,
    /// The number of the input that brought it.
    input: usize,
    /// The members whose inputs XOR to `vector`.
    recipe: V,
}

impl<V: Vector> Basis<V> {
    /// The basis of no vectors.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// The basis of `vectors`, within a budget. Little work is done whatever the time.
    ///
    /// # Errors
    /// If the budget runs out.
    pub fn of(vectors: &[V], budget: &Budget) -> Result<Self, Exhausted> {
        const WORDS_PER_CHECK: usize = 1 << 20;
        let words = vectors.iter().map(|vector| vector.as_words().len()).max().unwrap_or(0);
        budget.ensure_room(words * 64 * size_of::<u32>())?;
        let mut basis = Self::new();
        let mut work = 0;
        for (done, vector) in vectors.iter().enumerate() {
            basis.insert(vector);
            work += (basis.rank() + 1) * words;
            if work > WORDS_PER_CHECK {
                work = 0;
                budget.tick("vectors", done as u64, Some(vectors.len() as u64))?;
            }
        }
        Ok(basis)
    }

    /// Adds the next input, and tells whether it was independent of the earlier ones.
    ///
    /// Takes O(rank) operations on vectors.
    #[inline]
    pub fn insert(&mut self, vector: impl Borrow<V>) -> bool {
        let vector = vector.borrow();
        self.inserted += 1;
        let independent = !self.contains(vector);
        if independent {
            self.adopt(vector);
        }
        independent
    }

    /// Whether some of the inputs XOR to `target`. Takes O(rank) operations on vectors.
    #[inline]
    #[must_use]
    pub fn contains(&self, target: impl Borrow<V>) -> bool {
        let target = target.borrow();
        let spans_all = self.rank() == self.pivots.width() && target.width() <= self.rank();
        spans_all || highest(self.leftover(target).as_words()).is_none()
    }

    /// The inputs that XOR to `target`, or the mask that proves there are none.
    ///
    /// Takes O(rank) operations on vectors.
    #[must_use]
    pub fn find(&self, target: impl Borrow<V>) -> Subset<V> {
        let target = target.borrow();
        let leftover = self.leftover(target);
        let Some(stray) = highest(leftover.as_words()) else {
            let recipe = self.recipe(target);
            return Subset::found(ones(recipe.as_words()).map(|m| self.members[m].input).collect());
        };
        let mut mask = leftover.cleared();
        mask.add(&self.pivots.cleared());
        mask.flip(stray);
        for member in self.members.iter().filter(|member| bit(member.vector.as_words(), stray)) {
            mask.flip(member.pivot);
        }
        Subset::impossible(mask)
    }

    /// The dimension of the span: 2<sup>rank</sup> different XORs can be made.
    #[inline]
    #[must_use]
    pub fn rank(&self) -> usize {
        self.members.len()
    }

    /// The largest whole number that is an XOR of inputs. [`Self::find`] tells of which.
    #[must_use]
    pub fn largest(&self) -> V {
        let mut sum = self.pivots.cleared();
        self.members.iter().for_each(|member| sum.add(&member.vector));
        sum
    }

    /// The members, by order of arrival, whose inputs XOR to `vector`, which is in the span.
    pub(super) fn recipe(&self, vector: &V) -> V {
        let mut recipe = V::default();
        self.for_each_pivot_of(vector, |member| recipe.add(&member.recipe));
        recipe
    }

    /// The number of the input that a place in a recipe stands for.
    pub(super) fn input(&self, place: usize) -> usize {
        self.members[place].input
    }

    /// Lets the last input, made by `recipe`, stand in for the input at one `place` of that recipe.
    pub(super) fn exchange(&mut self, place: usize, mut recipe: V) {
        recipe.flip(place);
        for member in self.members.iter_mut().filter(|m| bit(m.recipe.as_words(), place)) {
            member.recipe.add(&recipe);
        }
        self.members[place].input = self.inserted - 1;
    }

    #[inline]
    fn leftover(&self, vector: &V) -> V {
        let mut leftover = vector.clone();
        self.for_each_pivot_of(vector, |member| leftover.add(&member.vector));
        leftover
    }

    #[inline]
    fn for_each_pivot_of(&self, vector: &V, mut visit: impl FnMut(&Member<V>)) {
        let words = vector.as_words().iter().zip(self.pivots.as_words());
        for (index, (word, pivots)) in words.enumerate() {
            for at in members(word & pivots) {
                visit(&self.members[self.member_at[index * 64 + at] as usize]);
            }
        }
    }

    #[cold]
    fn adopt(&mut self, input: &V) {
        let vector = self.leftover(input);
        let mut recipe = self.recipe(input);
        let pivot = highest(vector.as_words()).expect("the input is independent");
        recipe.flip(self.rank());
        for member in self.members.iter_mut().filter(|m| bit(m.vector.as_words(), pivot)) {
            member.vector.add(&vector);
            member.recipe.add(&recipe);
        }
        self.pivots.add(&vector.cleared());
        self.pivots.flip(pivot);
        self.member_at.resize(self.member_at.len().max(pivot + 1), 0);
        self.member_at[pivot] = self.rank() as u32;
        self.members.push(Member { vector, pivot, input: self.inserted - 1, recipe });
    }
}

impl<V: Vector> Extend<V> for Basis<V> {
    fn extend<I: IntoIterator<Item = V>>(&mut self, vectors: I) {
        vectors.into_iter().for_each(|vector| _ = self.insert(vector));
    }
}

impl<V: Vector> FromIterator<V> for Basis<V> {
    fn from_iter<I: IntoIterator<Item = V>>(vectors: I) -> Self {
        let mut basis = Self::new();
        basis.extend(vectors);
        basis
    }
}

/// Some of `vectors` that XOR to `target`, or the mask that proves there are none.
///
/// Takes O(rank) operations on vectors for each input.
///
/// ```
/// let answer = moonring::xor::subset(&[9_u64, 5, 3], 10);
/// assert_eq!(answer.indices(), Some(&[0, 2][..]));
/// ```
#[must_use]
pub fn subset<V: Vector>(vectors: &[V], target: impl Borrow<V>) -> Subset<V> {
    let mut basis = Basis::<V>::new();
    for vector in vectors {
        basis.insert(vector);
    }
    let answer = basis.find(target.borrow());
    debug_assert!(answer.verify(vectors, target));
    answer
}
