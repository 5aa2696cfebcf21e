//! A greedy player, whose walk shows that a level can be won and that its items can be had.
//!
//! It is for levels that [only gather](Circuit::only_gathers), and keeps to the real rules. The player
//! fetches the nearest thing of use, and warps only when there is none. What a `not` looks at waits
//! until nothing else is left, and is passed over while a flood says that it would lose something.
//! What would end the walk waits until all the wanted places have been seen. Each place that a
//! search for the next thing sees is one that a legal walk enters.

use moonring_core::Exhausted;
use moonring_level::model::{Goal, Model, Move, Passage, Spot, Test, WARP, Way, mark};

use super::{Circuit, Flood, Gain, Moment, Pickups, Work};

/// How far a greedy player got.
#[derive(Debug)]
pub(crate) struct Tour {
    /// A walk that wins, if she found one.
    pub(crate) walk: Option<Vec<Move>>,
    /// The wanted places that she did not see. Some other walk may still enter them.
    pub(crate) unseen: Vec<Spot>,
}

/// When the player makes sure, by a flood, that fetching something loses nothing.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Caution {
    /// After a warp, and for what a `not` looks at.
    Sometimes,
    Always,
}

/// What entering a place would do.
enum Effect {
    Nothing,
    Helps,
    /// It may make a `not` fail.
    Risks,
    Wins,
}

/// A place as a breadth-first search came to it.
#[derive(Clone, Copy)]
struct Visit {
    spot: Spot,
    earlier: u32,
    way: Way,
    /// Whether the search goes on from there.
    is_passable: bool,
}

/// The visits of one search that could be gone to.
#[derive(Default)]
struct Choices {
    helps: Option<usize>,
    risks: Vec<usize>,
    wins: Option<usize>,
}

struct Player<'a> {
    level: &'a Model,
    circuit: &'a Circuit,
    pickups: Pickups<'a>,
    caution: Caution,
    now: Moment,
    /// For each counter, the count up to which more of it may make a `not` fail.
    risks: Vec<u32>,
    visits: Vec<Visit>,
    is_visited: Vec<bool>,
    /// Whether each term holds, as far as this search has asked.
    terms: Vec<Option<bool>>,
    wanted: &'a [Spot],
    is_unseen: Vec<bool>,
    flood: Flood<'a>,
}

/// Plays a level that only gathers, and tries to see all the `wanted` places on the way.
pub(crate) fn tour(
    level: &Model,
    circuit: &Circuit,
    pickups: Pickups,
    wanted: &[Spot],
    caution: Caution,
    work: &mut Work,
) -> Result<Tour, Exhausted> {
    debug_assert!(circuit.only_gathers);
    let budget = work.meter.budget;
    let mut player = Player {
        level,
        circuit,
        pickups,
        caution,
        now: Moment { emptied: vec![false; circuit.depots.len()], ..Moment::start(circuit, level) },
        risks: vec![0; circuit.counters()],
        visits: Vec::new(),
        is_visited: budget.filled(false, level.marks.len())?,
        terms: vec![None; level.logic.conditions().terms.len()],
        wanted,
        is_unseen: budget.filled(false, level.marks.len())?,
        flood: Flood::new(circuit),
    };
    for (need, _) in &circuit.absences {
        let risk = &mut player.risks[need.kind as usize];
        *risk = need.count.max(*risk);
    }
    for &spot in wanted {
        player.is_unseen[spot as usize] = spot != level.starts[0];
    }
    let walk = player.play(work)?;
    Ok(Tour { walk, unseen: player.unseen().collect() })
}

impl Player<'_> {
    fn play(&mut self, work: &mut Work) -> Result<Option<Vec<Move>>, Exhausted> {
        let mut here = self.level.starts[0];
        let mut walk = Vec::new();
        let mut has_won = self.wins(here);
        self.take(here);
        while !has_won {
            let choices = self.search(here, work)?;
            let mut next =
                choices.wins.filter(|_| self.unseen().next().is_none()).or(choices.helps);
            for &visit in &choices.risks {
                if next.is_none() && self.keeps_hope(self.visits[visit].spot, work)? {
                    next = Some(visit);
                }
            }
            let Some(mut visit) = next.or(choices.wins) else { return Ok(None) };
            has_won = Some(visit) == choices.wins;
            here = self.visits[visit].spot;
            let first = walk.len();
            while visit != 0 {
                let Visit { spot, earlier, way, .. } = self.visits[visit];
                work.meter.budget.push(&mut walk, Move { walker: 0, way })?;
                self.take(spot);
                visit = earlier as usize;
            }
            walk[first..].reverse();
        }
        Ok(Some(walk))
    }

    /// Looks for the nearest thing that helps, by steps that change no test.
    fn search(&mut self, here: Spot, work: &mut Work) -> Result<Choices, Exhausted> {
        let level = self.level;
        self.visits.drain(..).for_each(|visit| self.is_visited[visit.spot as usize] = false);
        self.terms.fill(None);
        work.spend(self.terms.len() / 16 + self.wanted.len())?;
        self.visits.push(Visit { spot: here, earlier: 0, way: 0, is_passable: true });
        self.is_visited[here as usize] = true;
        let mut choices = Choices::default();
        let mut warp = level.way(0, here, WARP);
        let mut has_warped = false;
        let mut next = 0;
        while choices.helps.is_none() {
            if let Some(&visit) = self.visits.get(next) {
                for passage in level.passages(visit.spot).filter(|_| visit.is_passable) {
                    self.try_passage(next, passage, has_warped, &mut choices, work)?;
                }
                next += 1;
            } else if let Some(passage) = warp.take() {
                has_warped = true;
                self.try_passage(0, passage, has_warped, &mut choices, work)?;
            } else {
                break;
            }
        }
        Ok(choices)
    }

    fn try_passage(
        &mut self,
        from: usize,
        passage: Passage,
        has_warped: bool,
        choices: &mut Choices,
        work: &mut Work,
    ) -> Result<(), Exhausted> {
        let spot = passage.to;
        if self.is_visited[spot as usize] || !self.is_open(passage) {
            return Ok(());
        }
        work.spend(24)?;
        self.is_visited[spot as usize] = true;
        self.is_unseen[spot as usize] = false;
        let effect = self.effect(spot);
        let number = self.visits.len();
        let is_passable = matches!(effect, Effect::Nothing);
        let visit = Visit { spot, earlier: from as u32, way: passage.way, is_passable };
        work.meter.budget.push(&mut self.visits, visit)?;
        match effect {
            Effect::Helps if choices.helps.is_none() => {
                // Where more never hurts and there is a warp, nothing can be lost.
                let is_sure = self.level.has_warp() && self.circuit.absences.is_empty();
                let is_trusted = is_sure || (!has_warped && self.caution == Caution::Sometimes);
                choices.helps = (is_trusted || self.keeps_hope(spot, work)?).then_some(number);
            }
            Effect::Nothing | Effect::Helps => {}
            Effect::Risks => choices.risks.push(number),
            Effect::Wins => choices.wins = choices.wins.or(Some(number)),
        }
        Ok(())
    }

    fn is_open(&mut self, passage: Passage) -> bool {
        let held = &self.now.held;
        let conditions = self.level.logic.conditions();
        let passes = |test: Test| test.passes(held[test.need().kind as usize]);
        let mut needs = passage.doors.iter().flat_map(|&door| self.level.needs(door));
        needs.all(|&need| passes(Test::Has(need)))
            && conditions.term(passage.when).is_none_or(|term| {
                *self.terms[term as usize]
                    .get_or_insert_with(|| conditions.holds(passage.when, &passes))
            })
    }

    fn effect(&self, spot: Spot) -> Effect {
        if !self.has_things(spot) && !self.level.has(spot, mark::EXIT) {
            return Effect::Nothing;
        }
        let held = |gain: &Gain| self.now.held[gain.counter as usize];
        let helps = self.gains(spot).any(|gain| held(&gain) < self.circuit.ceiling(gain.counter));
        let risks = self.gains(spot).any(|gain| held(&gain) < self.risks[gain.counter as usize]);
        if (helps || risks || self.level.has(spot, mark::EXIT)) && self.wins(spot) {
            Effect::Wins
        } else if risks {
            Effect::Risks
        } else if helps {
            Effect::Helps
        } else {
            Effect::Nothing
        }
    }

    fn has_things(&self, spot: Spot) -> bool {
        self.now.emptied.get(self.circuit.gate_of[spot as usize] as usize) == Some(&false)
    }

    /// What is still to be had at a place.
    fn gains(&self, spot: Spot) -> impl Iterator<Item = Gain> {
        let depot = self.circuit.gate_of[spot as usize] as usize;
        let depot = self.has_things(spot).then_some(depot);
        depot.into_iter().flat_map(|depot| self.pickups.at(self.circuit, depot))
    }

    /// Whether entering a place would meet the goal.
    fn wins(&self, spot: Spot) -> bool {
        let Self { level, circuit, .. } = *self;
        let after = |counter: u32| {
            let gains = self.gains(spot).filter(|gain| gain.counter == counter);
            self.now.held[counter as usize] + gains.map(|gain| gain.amount).sum::<u32>()
        };
        let has_all = |first: u32| {
            let mut found = first..first + level.key_kinds as u32;
            found.all(|counter| after(counter) >= circuit.ceiling(counter))
        };
        let passes = |test: Test| test.passes(after(test.need().kind));
        let holds = |win| level.logic.conditions().holds(win, &passes);
        (!level.goal.needs_exit() || level.has(spot, mark::EXIT))
            && circuit.first_found.is_none_or(has_all)
            && (level.goal != Goal::Win || level.win().is_some_and(holds))
    }

    fn take(&mut self, spot: Spot) {
        let depot = self.circuit.gate_of[spot as usize] as usize;
        self.now.take(self.circuit, depot, self.pickups);
    }

    /// Whether a flood still gets to the goal and to all that is unseen, once a place is entered.
    fn keeps_hope(&mut self, spot: Spot, work: &mut Work) -> Result<bool, Exhausted> {
        let Self { level, circuit, .. } = *self;
        work.flood(circuit)?;
        let gate = |spot: Spot| circuit.gate_of[spot as usize];
        let mut then = self.now.clone();
        then.places.retain(|_| level.has_warp());
        then.places.push(gate(spot));
        then.take(circuit, gate(spot) as usize, self.pickups);
        then.note_absences(circuit, level);
        self.flood.restart(&then);
        self.flood.spread(Pickups { emptied: &then.emptied, ..self.pickups });
        Ok(self.flood.has_goal() && self.unseen().all(|spot| self.flood.is_on(gate(spot))))
    }

    fn unseen(&self) -> impl Iterator<Item = Spot> {
        self.wanted.iter().copied().filter(|&spot| self.is_unseen[spot as usize])
    }
}
