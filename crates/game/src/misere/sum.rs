//! The winner and the winning moves of a misère sum.
//!
//! A family lists its moves by the normal value that they leave. In a tame sum only two such values
//! can win. In a wild one each is tried, and each move is put to the search.

use std::sync::{Mutex, PoisonError};

use moonring_core::budget::Meter;
use moonring_core::text::quoted;
use moonring_core::{Error, ErrorKind, Exhausted, Result};
use rustc_hash::FxHashMap;

use super::forest::{BYTES_PER_OPTION, Class, Forest, Game, Genus, Reduced};
use super::search::WildSums;
use crate::family::{Family, Misere, Options, Play};
use crate::part::Part;
use crate::tables::Tables;

/// One part of a sum.
#[derive(Clone, Copy)]
pub(crate) struct Summand<'a> {
    /// Its number in the sum.
    pub(crate) part: usize,
    pub(crate) family: &'a dyn Family,
    pub(crate) size: u64,
}

pub(crate) struct MisereSum {
    forest: Forest,
    /// The games that were reduced position by position, by the address of their moves. In any other
    /// a position stands as the Nim heap of its value.
    reduced: FxHashMap<usize, Reduced>,
    /// One for each part.
    games: Vec<Game>,
    genus: Genus,
    /// How many parts are not fickle.
    firm: usize,
    search: Mutex<WildSums>,
}

fn address(moves: &dyn Options) -> usize {
    std::ptr::from_ref(moves).addr()
}

impl MisereSum {
    pub(crate) fn new(parts: &[Part], tables: &Tables, meter: &mut Meter) -> Result<Self> {
        let mut sum = Self {
            forest: Forest::default(),
            reduced: FxHashMap::default(),
            games: meter.budget.filled(0, parts.len())?,
            genus: Genus::default(),
            firm: 0,
            search: Mutex::default(),
        };
        sum.reduce(parts, tables, false, meter)?;
        // Tameness says nothing of a sum with a wild part.
        if sum.genus.class == Class::Wild {
            sum.reduce(parts, tables, true, meter)?;
        }
        Ok(sum)
    }

    /// Reduces the games that are known to be `tame`, or else those of which nothing is known.
    fn reduce(
        &mut self,
        parts: &[Part],
        tables: &Tables,
        tame: bool,
        meter: &mut Meter,
    ) -> Result<()> {
        let mut largest = FxHashMap::default();
        for part in parts {
            let (family, size) = tables.of(part);
            let moves = match family.misere() {
                Misere::Tame(moves) if tame => moves,
                Misere::Wild(moves) if !tame => moves,
                Misere::Unknown => {
                    let cause = "keeps too little for misère play; make it with `misere_part`";
                    return Err(Error::invalid(format!("{} {cause}", quoted(&part.to_string()))));
                }
                _ => continue,
            };
            let entry = largest.entry(address(moves)).or_insert((moves, size, part));
            *entry = if size > entry.1 { (moves, size, part) } else { *entry };
        }
        for (address, (moves, size, part)) in largest {
            let fits = if part.size().is_some() { check_room(moves, size, meter) } else { Ok(()) };
            let reduced = fits.and_then(|()| self.forest.reduce(moves, size, meter));
            let reduced = reduced.map_err(|exhausted| {
                let part = quoted(&part.to_string());
                let cause = format!("{exhausted}; misère play needs every position below {part}");
                Error::new(ErrorKind::Exhausted(exhausted), cause)
            })?;
            self.reduced.insert(address, reduced);
        }
        for (at, (family, size)) in parts.iter().map(|part| tables.of(part)).enumerate() {
            self.games[at] = self.game(family, size);
        }
        self.genus = self.forest.genus(&self.games);
        self.firm = self.games.iter().filter(|&&game| !self.is_fickle(game)).count();
        Ok(())
    }

    fn reduced(&self, family: &dyn Family) -> Option<&Reduced> {
        match family.misere() {
            Misere::Tame(moves) | Misere::Wild(moves) => self.reduced.get(&address(moves)),
            Misere::Nim | Misere::Unknown => None,
        }
    }

    fn game(&self, family: &dyn Family, size: u64) -> Game {
        self.reduced(family).map_or_else(|| family.grundy(size), |it| it.games[size as usize])
    }

    fn is_fickle(&self, game: Game) -> bool {
        self.forest.genus(&[game]).class == Class::Fickle
    }

    /// Whether the player to move loses.
    pub(crate) fn loses(&self, meter: &mut Meter) -> Result<bool, Exhausted> {
        self.search(self.games.clone(), meter)
    }

    fn search(&self, sum: Vec<Game>, meter: &mut Meter) -> Result<bool, Exhausted> {
        self.search.lock().unwrap_or_else(PoisonError::into_inner).loses(&self.forest, sum, meter)
    }

    /// The genus of all parts but one. It may be called wild and not be.
    fn others(&self, part: usize) -> Genus {
        let own = self.games[part];
        let are_fickle = self.firm == usize::from(!self.is_fickle(own));
        let class = if are_fickle { Class::Fickle } else { self.genus.class };
        Genus { grundy: self.genus.grundy ^ self.forest.genus(&[own]).grundy, class }
    }

    /// Whether it wins to leave `games` in place of a part.
    fn wins_by(&self, part: usize, games: &[Game], meter: &mut Meter) -> Result<bool, Exhausted> {
        meter.spend(1)?;
        match self.others(part).plus(self.forest.genus(games)).misere_value() {
            Some(value) => Ok(value == 0),
            None => {
                self.search([&self.games[..part], &self.games[part + 1..], games].concat(), meter)
            }
        }
    }

    /// Whether a legal play wins. It leaves the normal value `grundy`.
    pub(crate) fn wins(
        &self,
        Summand { part, family, size }: Summand,
        grundy: u64,
        play: &Play,
        meter: &mut Meter,
    ) -> Result<bool, Exhausted> {
        let games = match family.misere() {
            Misere::Nim => vec![grundy],
            _ => family.leaves(size, play).iter().map(|&left| self.game(family, left)).collect(),
        };
        self.wins_by(part, &games, meter)
    }

    /// The next winning play in a part, with the normal value that it leaves. Unless `all` are
    /// wanted, those are skipped that a sum which can be won never needs.
    pub(crate) fn next_play(
        &self,
        summand @ Summand { part, family, size }: Summand,
        mut after: Option<(u64, &Play)>,
        all: bool,
        meter: &mut Meter,
    ) -> Result<Option<(u64, Play)>, Exhausted> {
        let is_heap = matches!(family.misere(), Misere::Nim);
        let zeroing = self.others(part).grundy;
        let largest = match self.reduced(family) {
            Some(reduced) => reduced.largest_option,
            // A Nim heap is lowered, unless all are 0 and one of them can be raised to 1.
            None if is_heap && !all => family.grundy(size).max(2) - 1,
            // The splits of Lasker's Nim come to 2 more than the heap.
            None => family.grundy(size).max(size + 2),
        };
        let others = if self.genus.class == Class::Wild { 0..=largest } else { 0..=1 };
        let values = std::iter::once(zeroing).chain(others.filter(|&value| value != zeroing));
        for wanted in values.filter(|&value| value <= largest) {
            if after.is_some_and(|(grundy, _)| grundy != wanted)
                || is_heap && !self.wins_by(part, &[wanted], meter)?
            {
                continue;
            }
            let mut last = after.take().map(|(_, play)| play.clone());
            while let Some(play) = family.next_play(size, wanted, last.as_ref(), meter)? {
                if self.wins(summand, wanted, &play, meter)? {
                    return Ok(Some((wanted, play)));
                }
                last = Some(play);
            }
            // Of two Nim heaps the smaller is an option of the larger, so only one can lose.
            if is_heap {
                break;
            }
        }
        Ok(None)
    }
}

/// Refuses at once a heap whose moves cannot fit. Their number grows at most as the square of the
/// size, so all heaps together have over a quarter of the largest's for each.
fn check_room(moves: &dyn Options, largest: u64, meter: &mut Meter) -> Result<(), Exhausted> {
    let each = usize::try_from(largest / 4).unwrap_or(usize::MAX).saturating_mul(BYTES_PER_OPTION);
    let mut bytes = 0_usize;
    moves.each_option(largest, &mut |_| {
        bytes = bytes.saturating_add(each);
        meter.spend(1).and_then(|()| meter.budget.ensure_room(bytes))
    })
}
