//! Positions, reduced and classed from the ends of play upwards.
//!
//! Two identities hold in any misère sum (Conway, 1976). A position whose options are Nim heaps,
//! with 0 or 1 among them, is the Nim heap of their mex. And a heap of 1 beside a heap of n is a
//! heap of n XOR 1.
//!
//! A position's *misère value* is the mex of its options', or 1 if it has none. It is *tame* if its
//! options are, and its normal and misère values are those of some sum of Nim heaps: equal, which is
//! *firm*, or 0 and 1 in either order, which is *fickle*. A sum of tame positions is tame, and fickle
//! only if they all are. So tameness is proved here position by position, and never assumed.

use std::ops::Range;

use moonring_core::Exhausted;
use moonring_core::budget::Meter;

use crate::family::Options;
use crate::graph::mex;

/// A Nim heap by its size, or else [`NODE`] plus the number of a node. No value reaches that bit.
pub(super) type Game = u64;
const NODE: Game = 1 << 63;

/// About what the forest holds for each move.
pub(super) const BYTES_PER_OPTION: usize = 40;

/// A sum is of the last class that any of its parts has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Class {
    #[default]
    Fickle,
    Firm,
    Wild,
}

/// A position's normal value and class. The default is that of no game at all.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Genus {
    pub(super) grundy: u64,
    pub(super) class: Class,
}

impl Genus {
    pub(super) fn plus(self, other: Self) -> Self {
        Self { grundy: self.grundy ^ other.grundy, class: self.class.max(other.class) }
    }

    /// The misère value, if tame. The player to move loses exactly if it is 0.
    pub(super) fn misere_value(self) -> Option<u64> {
        (self.class != Class::Wild).then_some(self.grundy ^ u64::from(self.class == Class::Fickle))
    }
}

/// The positions that are not known to be Nim heaps.
#[derive(Default)]
pub(super) struct Forest {
    /// Each with its range of `options`.
    nodes: Vec<(Genus, Range<usize>)>,
    /// Each as its normal value and its range of `leaves`.
    options: Vec<(u64, Range<usize>)>,
    leaves: Vec<Game>,
}

/// The positions of one game, by size.
#[derive(Default)]
pub(super) struct Reduced {
    pub(super) games: Vec<Game>,
    /// No move leaves a larger normal value.
    pub(super) largest_option: u64,
}

impl Forest {
    pub(super) fn genus(&self, sum: &[Game]) -> Genus {
        let genus = |&game: &Game| match game.checked_sub(NODE) {
            Some(node) => self.nodes[node as usize].0,
            None => {
                Genus { grundy: game, class: if game < 2 { Class::Fickle } else { Class::Firm } }
            }
        };
        sum.iter().map(genus).fold(Genus::default(), Genus::plus)
    }

    /// The option of `game` at `index`, with its normal value, unless `game` is a Nim heap.
    pub(super) fn option(&self, game: Game, index: u64) -> Option<(u64, &[Game])> {
        let options = self.nodes[game.checked_sub(NODE)? as usize].1.clone();
        let (grundy, leaves) = self.options[options].get(index as usize)?;
        Some((*grundy, &self.leaves[leaves.clone()]))
    }

    /// Adds the positions of a game, up to this size.
    pub(super) fn reduce(
        &mut self,
        moves: &dyn Options,
        largest: u64,
        meter: &mut Meter,
    ) -> Result<Reduced, Exhausted> {
        let mut reduced = Reduced::default();
        let count = usize::try_from(largest + 1).unwrap_or(usize::MAX);
        meter.budget.reserve(&mut reduced.games, count)?;
        let mut sum = Vec::new();
        for size in 0..=largest {
            let first_option = self.options.len();
            let first_leaf = self.leaves.len();
            moves.each_option(size, &mut |leaves| {
                meter.progress(8, "positions", size as usize)?;
                sum.clear();
                sum.extend(leaves.iter().map(|&left| reduced.games[left as usize]));
                simplify(&mut sum);
                let grundy = self.genus(&sum).grundy;
                let start = self.leaves.len();
                reduced.largest_option = reduced.largest_option.max(grundy);
                meter.budget.reserve(&mut self.leaves, sum.len())?;
                self.leaves.extend(&sum);
                meter.budget.push(&mut self.options, (grundy, start..self.leaves.len()))
            })?;
            meter.spend(8)?;
            reduced.games.push(self.finish(first_option, first_leaf, meter)?);
        }
        Ok(reduced)
    }

    /// The position whose options, and their leaves, are the last ones from these places on.
    fn finish(
        &mut self,
        first_option: usize,
        first_leaf: usize,
        meter: &mut Meter,
    ) -> Result<Game, Exhausted> {
        let options = &self.options[first_option..];
        let sums = options.iter().map(|(_, leaves)| &self.leaves[leaves.clone()]);
        let values: Vec<_> = options.iter().map(|option| option.0).collect();
        let grundy = mex(&values);
        let are_heaps = sums.clone().all(|sum| matches!(sum, [] | [..NODE]));
        if are_heaps && values.iter().min().is_none_or(|&least| least < 2) {
            self.options.truncate(first_option);
            self.leaves.truncate(first_leaf);
            return Ok(grundy);
        }
        let misere_values: Option<Vec<_>> =
            sums.map(|sum| self.genus(sum).misere_value()).collect();
        let class = match misere_values.map(|values| mex(&values)) {
            Some(value) if value == grundy => Class::Firm,
            Some(value) if value + grundy == 1 => Class::Fickle,
            _ => Class::Wild,
        };
        meter
            .budget
            .push(&mut self.nodes, (Genus { grundy, class }, first_option..self.options.len()))?;
        Ok(NODE + self.nodes.len() as u64 - 1)
    }
}

pub(super) fn is_heap(game: Game) -> bool {
    game < NODE
}

/// Puts a sum in its one form: in order, with no empty heap, and no odd heap but the last.
pub(super) fn simplify(sum: &mut Vec<Game>) {
    let mut odd = 0;
    sum.retain_mut(|game| {
        let low_bit = *game & u64::from(is_heap(*game));
        odd ^= low_bit;
        *game ^= low_bit;
        *game != 0
    });
    sum.sort_unstable();
    match sum.partition_point(|&game| is_heap(game)) {
        0 if odd == 1 => sum.insert(0, 1),
        0 => {}
        heaps => sum[heaps - 1] |= odd,
    }
}
