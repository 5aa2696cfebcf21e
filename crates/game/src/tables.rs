//! The values of each heap game among some parts, as far as those parts need.

use std::sync::Arc;

use moonring_core::{Budget, Result};
use rustc_hash::FxHashMap;

use crate::family::Family;
use crate::heap::all_but::AllBut;
use crate::heap::code::Code;
use crate::heap::table::Request;
use crate::lasker::Lasker;
use crate::nim::Nim;
use crate::part::{Body, Part};
use crate::rules::{Kind, Moves, Named, Rules};

#[derive(Clone)]
pub(super) struct Tables(FxHashMap<Arc<Named>, Arc<dyn Family>>);

impl Tables {
    pub(super) fn new<'a>(
        parts: impl Iterator<Item = &'a Part>,
        max_heap: Option<u64>,
        budget: &Budget,
    ) -> Result<Self> {
        moonring_core::simd::check()?;
        let mut largest = FxHashMap::default();
        for part in parts {
            if let Body::Sized(Rules(Kind::Heap(game)), size) = &part.0 {
                let largest = largest.entry(game).or_insert(0);
                *largest = (*size).max(*largest);
            }
        }
        let mut tables = FxHashMap::default();
        for (game, needed) in largest {
            if !tables.is_empty() {
                budget.check()?;
            }
            tables.insert(Arc::clone(game), compute(game, needed, max_heap, budget)?);
        }
        Ok(Self(tables))
    }

    pub(super) fn family<'a>(&'a self, rules: &'a Rules) -> &'a dyn Family {
        match &rules.0 {
            Kind::Nim => &Nim,
            Kind::Surface(surface) => surface,
            Kind::Heap(game) => &*self.0[game],
            Kind::Own(_) => unreachable!("no part has the rules of a list of values"),
        }
    }

    /// The game of one of the parts, and its size.
    pub(super) fn of<'a>(&'a self, part: &'a Part) -> (&'a dyn Family, u64) {
        match &part.0 {
            Body::Sized(rules, size) => (self.family(rules), *size),
            Body::Listed(listed) => (&**listed, listed.number),
        }
    }

    pub(super) fn grundy(&self, part: &Part) -> u64 {
        let (family, size) = self.of(part);
        family.grundy(size)
    }
}

/// A game with its values up to heap `needed`.
pub(super) fn compute(
    game: &Named,
    needed: u64,
    max_heap: Option<u64>,
    budget: &Budget,
) -> Result<Arc<dyn Family>> {
    let request = Request { name: &game.name, needed, max_heap, budget };
    Ok(match &game.moves {
        Moves::Code(rules) => Arc::new(Code::new(rules, request)?),
        Moves::AllBut(excluded) => Arc::new(AllBut::new(excluded, request)?),
        Moves::Interval(interval) => Arc::new(*interval),
        Moves::Lasker => Arc::new(Lasker),
    })
}
