//! The order of a run's cases. Each depends on the seed and its index alone, so any thread can make
//! any of them.

use moonring_core::random::Random;

use crate::rules::{Boundary, Family, Rules, Scale};

/// `count` cases: the samples, the boundary cases, then the families from small to large. Past
/// `count` the families go on for ever, small and medium.
#[derive(Clone, Copy, Debug)]
pub(super) struct Plan {
    pub(super) seed: u64,
    pub(super) count: usize,
}

enum Origin<R: 'static> {
    Sample(&'static str),
    Boundary(&'static Boundary<R>, usize),
    Family(&'static Family<R>, Scale),
}

impl Plan {
    pub(super) fn family<R: Rules>(self, index: usize) -> &'static str {
        match self.origin::<R>(index) {
            Origin::Sample(_) => "sample",
            Origin::Boundary(boundary, _) => boundary.name,
            Origin::Family(family, _) => family.name,
        }
    }

    pub(super) fn case<R: Rules>(self, index: usize) -> R {
        let start = Random::new(self.seed).word().wrapping_add(index as u64);
        let mut random = Random::new(Random::new(start).word());
        match self.origin(index) {
            Origin::Sample(text) => R::read(&mut text.as_bytes()).expect("the samples are valid"),
            Origin::Boundary(boundary, number) => (boundary.make)(&mut random, number),
            Origin::Family(family, scale) => (family.make)(&mut random, scale),
        }
    }

    /// The case, if it is small. Larger ones are not even made.
    pub(super) fn small_case<R: Rules>(self, index: usize) -> Option<R> {
        let scale = match self.origin::<R>(index) {
            Origin::Sample(_) => Scale::Small,
            Origin::Boundary(boundary, _) => boundary.scale,
            Origin::Family(_, scale) => scale,
        };
        (scale == Scale::Small)
            .then(|| self.case::<R>(index))
            .filter(|case| case.size() <= R::SMALL)
    }

    fn origin<R: Rules>(self, index: usize) -> Origin<R> {
        let boundaries: usize = R::BOUNDARIES.iter().map(|boundary| boundary.cases).sum();
        // A short run keeps half of its cases for the families, and spreads the boundary cases.
        let fixed = (R::SAMPLES.len() + boundaries).min(self.count.div_ceil(2));
        let samples = R::SAMPLES.len().min(fixed);
        if index < samples {
            return Origin::Sample(R::SAMPLES[index]);
        }
        if index < fixed {
            let place = (index - samples) * boundaries / (fixed - samples);
            let (boundary, number) = locate(R::BOUNDARIES, |boundary| boundary.cases, place);
            return Origin::Boundary(boundary, number);
        }
        let turn = index - fixed;
        let turns = self.count - fixed;
        let scale = match turns.checked_sub(turn + 1) {
            None if (turn / round::<R>()) % 4 == 3 => Scale::Medium,
            Some(left) if left <= turns / 10 => Scale::Large,
            Some(left) if left <= turns / 3 => Scale::Medium,
            _ => Scale::Small,
        };
        Origin::Family(family_in_turn(turn), scale)
    }
}

/// How many cases it takes for each family to have had its share.
fn round<R: Rules>() -> usize {
    R::FAMILIES.iter().map(|family| family.share).sum()
}

fn family_in_turn<R: Rules>(turn: usize) -> &'static Family<R> {
    locate(R::FAMILIES, |family| family.share, turn % round::<R>()).0
}

/// The item that holds `place` when each is as long as `length` says, and the place within it.
fn locate<T>(items: &[T], length: impl Fn(&T) -> usize, place: usize) -> (&T, usize) {
    let mut places = items.iter().flat_map(|item| (0..length(item)).map(move |at| (item, at)));
    places.nth(place).expect("the place is within the items")
}
