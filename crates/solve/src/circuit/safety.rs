//! A proof that a level has no soft-lock, by cases on what the player has.
//!
//! It is for levels that [only gather](Circuit::only_gathers). There it is enough that from every
//! state the player can win or find something new, since that can happen only so often. She can
//! always retrace her steps to the latest [drop](Drop), or warp to the start. So only the states at
//! those places matter, and from a drop it is also enough to get back above it, or to the start.
//!
//! A *case* says of some tests that they pass, and of others that they fail. A *pessimistic* flood
//! begins with only what the case promises. Either it passes something that the player has not
//! taken, and she can walk to the first such thing; or she has all that it finds, and can do what it
//! does. So a case is safe if that flood gets where it must, or finds keys that the case rules out.
//! And a case has no state at all if an optimistic flood cannot get into it.
//!
//! Any other case is split, on tests that hold the pessimistic flood up: on a few of which the player
//! must have passed one to be in the case, or else on a `not`.

use moonring_core::Exhausted;
use moonring_level::model::{Model, Need};

use super::{Circuit, Drop, Flood, Gate, Moment, Pickups, Work};

/// The proof is given up after so many floods, and so many more for each drop.
const MOST_FLOODS: usize = 1 << 10;
const FLOODS_FOR_A_DROP: usize = 64;
const NO_CAP: u32 = u32::MAX;

/// How the proof came out.
#[derive(Debug)]
pub(crate) enum Safety {
    /// No walk can lose the level, which can then also be won.
    Proved,
    /// As far as floods can tell, a player can get to this moment, and is lost there.
    Suspect(Moment),
    Unknown,
}

/// Some states, by what their counters are.
#[derive(Clone, Default)]
struct Case {
    /// Each of these counters is at least its count.
    has: Vec<Need>,
    /// Each of these is less.
    lacks: Vec<Need>,
}

/// The tests that hold a flood up, and that its case leaves open.
#[derive(Default)]
struct Frontier {
    /// What it would get further with.
    wanted: Vec<Need>,
    /// What it would get further without.
    unwanted: Vec<Need>,
}

struct Cases<'a> {
    circuit: &'a Circuit,
    pickups: Pickups<'a>,
    start: Moment,
    /// The states in question are those just below it.
    drop: Drop,
    flood: Flood<'a>,
    floods: usize,
    /// The most that each counter can be in the latest flood.
    caps: Vec<u32>,
}

/// Tries to prove that no walk can lose a level. It begins with the drop of the number `first`,
/// and leaves there the one that it ends with: in a level that is much the same, those before hold too.
pub(crate) fn safety(
    level: &Model,
    circuit: &Circuit,
    pickups: Pickups,
    first: &mut usize,
    work: &mut Work,
) -> Result<Safety, Exhausted> {
    debug_assert!(circuit.only_gathers);
    let start = Moment::start(circuit, level);
    let outset = Drop { from: circuit.goal, passage: circuit.always, to: start.places[0] };
    let caps = vec![NO_CAP; circuit.counters()];
    let flood = Flood::new(circuit);
    let mut cases = Cases { circuit, pickups, start, drop: outset, flood, floods: 0, caps };
    let count = circuit.drops.len() + 1;
    for number in (*first..count).chain(0..*first) {
        *first = number;
        cases.drop = number.checked_sub(1).map_or(outset, |number| circuit.drops[number]);
        let mut pending = vec![Case::default()];
        while let Some(case) = pending.pop() {
            match cases.split(&case, work)? {
                None => return Ok(Safety::Suspect(cases.careless_moment(level))),
                Some(parts) => pending.extend(parts),
            }
            if cases.floods > MOST_FLOODS + FLOODS_FOR_A_DROP * circuit.drops.len() {
                return Ok(Safety::Unknown);
            }
        }
    }
    Ok(Safety::Proved)
}

impl Cases<'_> {
    /// The cases that are left to prove in place of one; `None` if it may well hold a soft-lock.
    fn split(&mut self, case: &Case, work: &mut Work) -> Result<Option<Vec<Case>>, Exhausted> {
        if self.gets_on(case, work)? {
            return Ok(Some(Vec::new()));
        }
        let Frontier { wanted, unwanted } = self.frontier(case, work)?;
        let with = |has: &[Need], lacks: &[Need]| Case {
            has: [&case.has, has].concat(),
            lacks: [&case.lacks, lacks].concat(),
        };
        if self.is_possible(case, &wanted, work)? {
            return Ok(unwanted.first().map(|&test| vec![with(&[], &[test]), with(&[test], &[])]));
        }
        if !self.is_possible(case, &[], work)? {
            return Ok(Some(Vec::new()));
        }
        let needed = self.fewest_needed(case, &[], &wanted, work)?;
        Ok(Some((0..needed.len()).map(|first| with(&[needed[first]], &needed[..first])).collect()))
    }

    /// That of a player below the drop, who has all that the latest optimistic flood has found.
    fn careless_moment(&mut self, level: &Model) -> Moment {
        self.flood.spread(self.pickups);
        let Self { circuit, flood, caps, .. } = &*self;
        let mut moment = Moment {
            places: vec![self.drop.to],
            held: flood.held.iter().zip(caps).map(|(&held, &cap)| held.min(cap)).collect(),
            emptied: (0..circuit.depots.len()).map(|depot| flood.has(depot)).collect(),
            opened: Vec::new(),
        };
        moment.note_absences(circuit, level);
        moment
    }

    /// Whether every player in a case can win, find something new, or get back.
    fn gets_on(&mut self, case: &Case, work: &mut Work) -> Result<bool, Exhausted> {
        self.begin(case.lacks.iter(), work)?;
        for &(need, counter) in &self.circuit.absences {
            self.start.held[counter as usize] = (self.caps[need.kind as usize] < need.count).into();
        }
        let Drop { from, to, .. } = self.drop;
        let start = std::mem::replace(&mut self.start.places[0], to);
        self.flood.restart(&self.start);
        self.start.places[0] = start;
        for need in &case.has {
            // What she has may be what the flood finds, so the two are not added up.
            let tests = self.circuit.tests[need.kind as usize].iter();
            tests.filter(|test| test.0 <= need.count).for_each(|test| self.flood.signal(test.1));
        }
        let is_out = |flood: &Flood| {
            flood.has_goal() || flood.is_on(from) || (to != start && flood.is_on(start))
        };
        self.flood.spread_until(self.pickups, is_out);
        let is_found = |need: &Need| self.flood.held[need.kind as usize] >= need.count;
        Ok(is_out(&self.flood) || case.lacks.iter().any(is_found))
    }

    /// False only if no walk gets into a case while it `also_lacks` these.
    fn is_possible(
        &mut self,
        case: &Case,
        also_lacks: &[Need],
        work: &mut Work,
    ) -> Result<bool, Exhausted> {
        let Self { circuit, pickups, .. } = *self;
        let lacks = case.lacks.iter().chain(also_lacks);
        self.begin(lacks.clone(), work)?;
        circuit.absences.iter().for_each(|absence| self.start.held[absence.1 as usize] = 1);
        self.flood.restart(&self.start);
        for need in lacks {
            let tests = circuit.tests[need.kind as usize].iter();
            tests.filter(|test| test.0 >= need.count).for_each(|test| self.flood.bar(test.1));
        }
        for depot in 0..circuit.depots.len() {
            if pickups.at(circuit, depot).any(|it| it.amount > self.caps[it.counter as usize]) {
                self.flood.bar(depot as Gate);
            }
        }
        let passage = self.drop.passage;
        let is_in = |flood: &Flood| {
            let is_found = |need: &Need| flood.held[need.kind as usize] >= need.count;
            flood.is_on(passage) && case.has.iter().all(is_found)
        };
        self.flood.spread_until(pickups, is_in);
        Ok(is_in(&self.flood))
    }

    /// Counts a flood, and sets its caps.
    fn begin<'n>(
        &mut self,
        lacks: impl Iterator<Item = &'n Need>,
        work: &mut Work,
    ) -> Result<(), Exhausted> {
        self.floods += 1;
        self.caps.fill(NO_CAP);
        for need in lacks {
            let cap = &mut self.caps[need.kind as usize];
            *cap = (need.count - 1).min(*cap);
        }
        work.flood(self.circuit)
    }

    /// That of the pessimistic flood which has just been made.
    fn frontier(&self, case: &Case, work: &mut Work) -> Result<Frontier, Exhausted> {
        let Self { circuit, flood, caps, .. } = self;
        work.flood(circuit)?;
        let mut is_missed = vec![false; circuit.thresholds.len()];
        is_missed[circuit.goal as usize] = true;
        let is_open_place = |gate: &Gate| *gate < circuit.always && flood.is_on(*gate);
        for &passage in (0..circuit.always).filter(is_open_place).flat_map(|it| circuit.outputs(it))
        {
            is_missed[passage as usize] |= !circuit.outputs(passage).iter().all(is_open_place);
        }
        // But for places, a gate comes after its inputs.
        for gate in (circuit.always..is_missed.len() as Gate).rev() {
            let is_input = |&output: &Gate| output > gate && is_missed[output as usize];
            is_missed[gate as usize] = !flood.is_on(gate)
                && (is_missed[gate as usize] || circuit.outputs(gate).iter().any(is_input));
        }

        let is_open = |need: &Need| {
            need.count <= caps[need.kind as usize]
                && !case.has.iter().any(|had| had.kind == need.kind && had.count >= need.count)
        };
        let mut frontier = Frontier::default();
        for (kind, tests) in (0..).zip(&circuit.tests) {
            for &(count, _) in tests.iter().filter(|test| is_missed[test.1 as usize]) {
                match circuit.absences.iter().find(|absence| absence.1 == kind) {
                    Some(absence) => frontier.unwanted.push(absence.0),
                    None => frontier.wanted.push(Need { kind, count }),
                }
            }
        }
        frontier.wanted.retain(is_open);
        frontier.unwanted.retain(is_open);
        // For what the flood has found, one of the two cases is over at once.
        frontier.unwanted.sort_by_key(|need| flood.held[need.kind as usize] < need.count);
        Ok(frontier)
    }

    /// Some of the `tests`, none to spare, such that no walk gets into a case while it fails them
    /// and the `fixed` ones. That must hold for all of them, and not for none. This is `QuickXplain`.
    fn fewest_needed(
        &mut self,
        case: &Case,
        fixed: &[Need],
        tests: &[Need],
        work: &mut Work,
    ) -> Result<Vec<Need>, Exhausted> {
        if tests.len() <= 1 {
            return Ok(tests.to_vec());
        }
        let mut part = |others: &[Need], half: &[Need]| {
            let fixed = [fixed, others].concat();
            if others.is_empty() || self.is_possible(case, &fixed, work)? {
                self.fewest_needed(case, &fixed, half, work)
            } else {
                Ok(Vec::new())
            }
        };
        let (first, second) = tests.split_at(tests.len() / 2);
        let of_second = part(first, second)?;
        Ok([part(&of_second, first)?, of_second].concat())
    }
}
