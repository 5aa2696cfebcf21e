//! *Landmarks*: the keys that every walk to a place has picked up, and the doors that it has opened.
//!
//! Those of a passage are those of the zone that it leaves, and those of the keys that its guard asks
//! for. Those of a zone are what lies there, and what all passages into it have in common; likewise for
//! a kind and the zones that hold it, and for the parts of an `or`. Each set starts as everything
//! and shrinks until these rules hold. By induction on its steps, a walk then has all that is left.
//! A `not` or a flag is taken to ask for nothing.

use moonring_core::Exhausted;
use moonring_core::budget::Meter;
use moonring_level::model::{Guard, Need, Term, Test};

use super::zone_graph::{ZoneGraph, ZonePassage};

/// The most words that are worked on. Beyond that nothing counts as a landmark, which only costs time.
const MOST_WORK: usize = 1 << 24;

/// Sets of [facts](crate::inventory): one for each zone, two for each kind, and one for each term.
#[derive(Debug)]
pub(crate) struct Landmarks<'a> {
    graph: &'a ZoneGraph<'a>,
    /// The words of a set; 0 if there are none.
    width: usize,
    sets: Vec<u64>,
    /// How many keys each kind has.
    supplies: Vec<u32>,
}

impl<'a> Landmarks<'a> {
    pub(crate) fn new(graph: &'a ZoneGraph<'a>, meter: &mut Meter) -> Result<Self, Exhausted> {
        let level = graph.level;
        let width = graph.inventory.fact_words();
        let mut this =
            Self { graph, width, sets: Vec::new(), supplies: vec![0; level.kinds.len()] };
        level.keys.iter().for_each(|key| this.supplies[key.kind as usize] += 1);
        let words = width * this.of_term(level.logic.conditions().terms.len() as u32);
        let work = words + width * (graph.passages.len() + level.keys.len());
        let mut rounds = MOST_WORK / work;
        if rounds >= 16 {
            this.sets = meter.budget.filled(u64::MAX, words)?;
            while rounds > 0 {
                meter.spend(work)?;
                if !this.shrink() {
                    return Ok(this);
                }
                rounds -= 1;
            }
        }
        Ok(Self { width: 0, ..this })
    }

    /// Adds what holds once a walker has stood in a zone.
    pub(crate) fn note_zone(&self, facts: &mut [u64], zone: u32) {
        self.note(facts, zone as usize);
    }

    /// Adds what holds once a walker has taken a passage, before it picks anything up.
    pub(crate) fn note_passage(&self, facts: &mut [u64], passage: &ZonePassage) {
        let Guard { doors, when } = passage.guard;
        self.note_zone(facts, passage.from);
        if let Some(term) = self.graph.level.logic.conditions().term(when) {
            self.note(facts, self.of_term(term));
        }
        for &door in doors {
            self.graph.inventory.note_door(facts, door);
            self.graph.level.needs(door).iter().for_each(|&need| self.note_need(facts, need));
        }
    }

    /// Adds what holds once so many keys of a kind have been found.
    pub(crate) fn note_need(&self, facts: &mut [u64], Need { kind, count }: Need) {
        if let Some(&supply) = self.supplies.get(kind as usize).filter(|_| count > 0) {
            self.note(facts, self.of_kind(kind) + usize::from(count == supply));
        }
    }

    fn note(&self, facts: &mut [u64], set: usize) {
        facts.iter_mut().zip(self.set(set)).for_each(|(word, other)| *word |= other);
    }

    fn set(&self, set: usize) -> &[u64] {
        &self.sets[set * self.width..][..self.width]
    }

    /// The set for holding one key of a kind. The next is for holding them all.
    fn of_kind(&self, kind: u32) -> usize {
        self.graph.zones.len() + 2 * kind as usize
    }

    fn of_term(&self, term: u32) -> usize {
        self.of_kind(self.supplies.len() as u32) + term as usize
    }

    /// Cuts a set down to some facts, and says whether it has changed.
    fn keep(&mut self, set: usize, facts: &[u64]) -> bool {
        let words = self.sets[set * self.width..].iter_mut().zip(facts);
        words.fold(false, |has, (word, kept)| {
            has | (std::mem::replace(word, *word & kept) & !kept != 0)
        })
    }

    /// Applies every rule once, to the nearest zones first. False if no zone has changed.
    fn shrink(&mut self) -> bool {
        let graph = self.graph;
        let conditions = self.graph.level.logic.conditions();
        let mut facts = vec![0; self.width];
        let mut all = vec![0; self.width * self.supplies.len()];
        for key in &graph.level.keys {
            facts.copy_from_slice(self.set(graph.zone_of[key.spot as usize] as usize));
            self.keep(self.of_kind(key.kind), &facts);
            self.note_zone(
                &mut all[key.kind as usize * self.width..],
                graph.zone_of[key.spot as usize],
            );
        }
        for (kind, facts) in (0..).zip(all.chunks(self.width)) {
            self.keep(self.of_kind(kind) + 1, facts);
        }
        for (number, term) in (0..).zip(&conditions.terms) {
            let parts = conditions.parts(term).iter();
            facts.fill(0);
            match *term {
                Term::Any(_) => {
                    for &part in parts {
                        facts.copy_from_slice(self.set(self.of_term(part)));
                        self.keep(self.of_term(number), &facts);
                    }
                    continue;
                }
                Term::Test(Test::Has(need)) => self.note_need(&mut facts, need),
                _ => parts.for_each(|&part| self.note(&mut facts, self.of_term(part))),
            }
            self.keep(self.of_term(number), &facts);
        }

        let mut has_changed = false;
        let mut is_due = vec![false; graph.zones.len()];
        let mut due = Vec::new();
        for start in graph.starts() {
            facts.fill(0);
            graph
                .starts()
                .for_each(|zone| graph.inventory.note_things(&mut facts, &graph.zone(zone).things));
            has_changed |= self.keep(start as usize, &facts);
            due.extend((!std::mem::replace(&mut is_due[start as usize], true)).then_some(start));
        }
        // A set that no walk has cut down yet has even the bits that are no facts.
        let has_spare_bit = (graph.inventory.bits() as usize) < 64 * self.width;
        let is_everything = |facts: &[u64]| has_spare_bit && facts[facts.len() - 1] >> 63 == 1;
        let mut next = 0;
        while let Some(&zone) = due.get(next) {
            next += 1;
            for passage in graph.leaving(zone).map(|passage| graph.passage(passage)) {
                facts.fill(0);
                self.note_passage(&mut facts, passage);
                if !is_everything(&facts) {
                    graph.inventory.note_things(&mut facts, &graph.zone(passage.to).things);
                    has_changed |= self.keep(passage.to as usize, &facts);
                    due.extend(
                        (!std::mem::replace(&mut is_due[passage.to as usize], true))
                            .then_some(passage.to),
                    );
                }
            }
        }
        has_changed
    }
}
