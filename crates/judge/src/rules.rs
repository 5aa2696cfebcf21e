//! The one trait that a built-in problem fills in. The rest of the kit knows no problem.

use std::io::Read;
use std::time::Duration;

use moonring_core::error::Result;
use moonring_core::random::Random;

use crate::words::{Flaw, Words};

/// A problem, as the type of its valid inputs.
pub(super) trait Rules: Clone + Send + Sync + 'static {
    /// The problem's number at the judge.
    const ID: &str;
    const TITLE: &str;
    const TIME_LIMIT: Duration;
    /// In bytes.
    const MEMORY_LIMIT: usize;
    /// The largest [`Self::size`] that is easy to trace by hand.
    const SMALL: usize;
    const SAMPLES: &[&str];
    /// From small to large.
    const BOUNDARIES: &[Boundary<Self>];
    const FAMILIES: &[Family<Self>];

    /// One way to make an input simpler.
    type Edit: Send + Sync;

    /// Reads an input as people save it, and holds it to the problem's limits.
    fn read(input: &mut dyn Read) -> Result<Self>;

    /// The input in the judge's exact form.
    fn text(&self) -> String;

    /// A right output.
    fn answer(&self) -> String;

    /// Input to output, for a problem that need not keep its input.
    fn solve(input: &mut dyn Read) -> Result<String> {
        Ok(Self::read(input)?.answer())
    }

    /// Reads one output and judges it. What follows it is the caller's to find.
    fn check(&self, output: &mut Words<'_>) -> Result<(), Flaw>;

    /// Why [`Self::answer`] is right, for people.
    fn explain(&self) -> String;

    fn size(&self) -> usize;

    /// Among inputs of one size, the simpler have less.
    fn clutter(&self) -> u128;

    /// The edits worth trying, the boldest first.
    fn edits(&self) -> Vec<Self::Edit>;

    /// The valid input that an edit leads to, if any. It need not be simpler.
    fn edited(&self, edit: &Self::Edit) -> Option<Self>;
}

/// How large an input is to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Scale {
    /// At most [`Rules::SMALL`].
    Small,
    Medium,
    /// Up to the problem's limits.
    Large,
}

/// A few inputs at one extreme, which every full run has.
pub(super) struct Boundary<R> {
    pub(super) name: &'static str,
    pub(super) scale: Scale,
    pub(super) cases: usize,
    /// Makes the case of this number.
    pub(super) make: fn(&mut Random, usize) -> R,
}

impl<R> Boundary<R> {
    pub(super) const fn new(
        name: &'static str,
        scale: Scale,
        cases: usize,
        make: fn(&mut Random, usize) -> R,
    ) -> Self {
        Self { name, scale, cases, make }
    }
}

/// An endless supply of inputs of one kind.
pub(super) struct Family<R> {
    pub(super) name: &'static str,
    /// How many cases it gives in each round of the families.
    pub(super) share: usize,
    pub(super) make: fn(&mut Random, Scale) -> R,
}

impl<R> Family<R> {
    pub(super) const fn new(
        name: &'static str,
        share: usize,
        make: fn(&mut Random, Scale) -> R,
    ) -> Self {
        Self { name, share, make }
    }
}

/// Stretches of `0..length` to take out: halves, then quarters and so on down to single items, but
/// no finer than into `most` pieces.
pub(super) fn stretches(length: usize, most: usize) -> Vec<std::ops::Range<usize>> {
    let halved = |&step: &usize| (step > 1).then(|| step.div_ceil(2));
    std::iter::successors(halved(&length), halved)
        .take_while(|step| length.div_ceil(*step) <= most)
        .flat_map(|step| (0..length).step_by(step).map(move |at| at..length.min(at + step)))
        .collect()
}
