//! What a fatal step puts out of reach, and why, in a designer's words.

use moonring_core::text::counted;
use moonring_core::{Budget, Exhausted};
use moonring_level::model::{
    Entered, Goal, Model, ModelState, Move, Need, Push, Spot, Test, feature,
};

use super::engine::Engine;
use super::pushes::{MOST_COUNTERS, counter_index, demands};
use super::reach::{Wanted, reach};

/// What is lost after a walk.
pub(crate) struct Loss {
    /// The indices of the keys that can no longer be picked up.
    pub(crate) keys: Vec<u32>,
    pub(crate) exits: Vec<Spot>,
    pub(crate) cause: String,
    /// For each place, whether a walker is known to get there still.
    pub(crate) trapped: Vec<bool>,
}

/// The last step of a walk.
struct LastStep<'a> {
    level: &'a Model,
    step: Move,
    before: ModelState,
    entries: Vec<Entered<'a>>,
    after: ModelState,
}

/// The loss of a legal walk whose last step is fatal.
pub(crate) fn loss(level: &Model, moves: &[Move], budget: &Budget) -> Result<Loss, Exhausted> {
    let last = LastStep::of(level, moves);
    let mut keys: Vec<u32> =
        (0..level.keys.len() as u32).filter(|key| !last.after.taken.contains(key)).collect();
    let mut exits = level.exits.clone();
    let resets: Vec<Spot> = level.mechanics.places(feature::RESETS).collect();
    let mut wanted: Vec<Spot> = keys.iter().map(|&key| level.keys[key as usize].spot).collect();
    wanted.extend(exits.iter().filter(|_| level.goal != Goal::Exit).chain(&resets));
    let reached = reach(level, &last.after, Wanted::Places(&wanted), true, budget)?;
    keys.retain(|&key| !reached.entered[level.keys[key as usize].spot as usize]);
    exits.retain(|&exit| level.goal == Goal::Exit || !reached.has(exit));

    let lost_kind = keys.iter().map(|&key| level.kind_of(key));
    let prize = match lost_kind.clone().find(|&kind| !last.after.found.contains(kind)) {
        Some(kind) if level.goal.needs_keys() => format!("key {}", level.kind_name(kind)),
        _ if level.goal.needs_exit() && exits.len() == level.exits.len() => "the exit".to_owned(),
        _ => "the goal".to_owned(),
    };
    let can_reset = resets.iter().any(|&spot| reached.entered[spot as usize]);
    let cause = match last.entries[0].push.filter(|_| !can_reset) {
        Some(push) => last.blame_block(push, &prize, budget)?,
        None => last.blame_items(&prize).unwrap_or_else(|| last.blame_move(&prize)),
    };
    let trapped = (0..level.marks.len() as Spot).map(|spot| reached.has(spot)).collect();
    Ok(Loss { keys, exits, cause, trapped })
}

impl<'a> LastStep<'a> {
    fn of(level: &'a Model, moves: &[Move]) -> Self {
        const LEGAL: &str = "a soft-lock is a legal walk of a step or more";
        let (&step, earlier) = moves.split_last().expect(LEGAL);
        let mut before = level.start();
        for &step in earlier {
            level.advance(&mut before, step).expect(LEGAL);
        }
        let mut after = before.clone();
        let mut entries = Vec::new();
        level.advance_watched(&mut after, step, |entry, _| entries.push(entry)).expect(LEGAL);
        Self { level, step, before, entries, after }
    }

    fn blame_block(&self, push: Push, prize: &str, budget: &Budget) -> Result<String, Exhausted> {
        let level = self.level;
        let mut engine = Engine::new(level, &self.before, budget)?;
        let after = engine.space.pack(&self.after, budget)?;
        let [was, is] = [engine.first, after].map(|state| engine.outlook(state));
        let deadlocks = &engine.deadlocks;
        let newly_unmeetable = deadlocks.demands.iter().copied().find(|&demand| {
            deadlocks.rules_out(is, Test::Has(demand))
                && !deadlocks.rules_out(was, Test::Has(demand))
        });
        let [was_frozen, mut frozen] = [&self.before, &self.after].map(|state| {
            let mut blocks = state.blocks.clone();
            engine.pushes.keep_frozen(&mut blocks);
            blocks
        });
        frozen.retain(|block| !was_frozen.contains(block));
        frozen.sort_by_key(|&block| block != push.to);
        let place = level.place(push.to);
        let Some(demand) = newly_unmeetable else {
            return Ok(self.blame_items(prize).unwrap_or_else(|| {
                if frozen.contains(&push.to) {
                    format!(
                        "the block at {place} can never move again, which leaves no way to {prize}"
                    )
                } else {
                    format!("pushing the block to {place} leaves no way to {prize}")
                }
            }));
        };
        let counter = &level.logic.counters[counter_index(level, demand)];
        let noun = if counter.plates.is_empty() { "target" } else { "plate" };
        let asker = self.asker(demand);
        Ok(match frozen.iter().find(|block| !counter.places.contains(block)) {
            Some(&block) => {
                let place = level.place(block);
                format!(
                    "the block at {place} can never move again, and {asker} needs it on a {noun}"
                )
            }
            None => format!(
                "the block at {place} can never get to a {noun}, and {asker} needs it on one"
            ),
        })
    }

    /// What makes a demand. The only gate of a level needs no place.
    fn asker(&self, demand: Need) -> String {
        let conditions = self.level.logic.conditions();
        let asks = |when| conditions.tests(&mut std::iter::once(when)).contains(&Test::Has(demand));
        let gates = self.level.grid().map_or(&[][..], |grid| &grid.conditions);
        match gates.iter().find(|gate| asks(gate.1)).filter(|_| !self.level.win().is_some_and(asks))
        {
            None => "the goal".to_owned(),
            Some(gate) if gates.iter().all(|other| other.1 == gate.1) => "the gate".to_owned(),
            Some(gate) => format!("the gate at {}", self.level.place(gate.0)),
        }
    }

    /// `None` if the step has changed no item that could matter.
    fn blame_items(&self, prize: &str) -> Option<String> {
        let Self { level, before, after, .. } = self;
        let keys = |need: &Need| match need.count {
            1 => format!("a key {}", level.kind_name(need.kind)),
            count => format!("{} {}", counted(count as usize, "key"), level.kind_name(need.kind)),
        };
        let leaves = |need: &Need| if after.held(need.kind) == 0 { "none" } else { "too few" };
        if let Some(need) = level.toll(self.entries[0].passage).first() {
            let [keys, leaves] = [keys(need), leaves(need).to_owned()];
            return Some(format!("paying {keys} as a toll here leaves {leaves} to get to {prize}"));
        }
        let mut paid = after.opened.difference(&before.opened).flat_map(|&door| level.needs(door));
        if let Some(need) = paid.find(|&&need| level.is_spent(need)) {
            return Some(format!("spending {} here leaves too few to get to {prize}", keys(need)));
        }
        let conditions = level.logic.conditions();
        let has_failed = |test: &Test| {
            let [was, is] = [before, after].map(|state| {
                let kind = test.need().kind;
                test.passes(state.held(kind) + u32::from(state.flags.contains(kind)))
            });
            was && !is
        };
        let kind =
            conditions.tests(&mut conditions.all()).into_iter().find(has_failed)?.need().kind;
        let name = level.kind_name(kind);
        Some(if level.flag_numbers().contains(&kind) {
            let way = if after.flags.contains(kind) { "on" } else { "off" };
            let once = if after.used == before.used { "" } else { ", by a switch that acts once," };
            format!("turning {name} {way} here{once} shuts the way to {prize}")
        } else {
            format!("picking up {name} here shuts the way to {prize}")
        })
    }

    fn blame_move(&self, prize: &str) -> String {
        let mechanics = &self.level.mechanics;
        let enters = |feature| self.entries.iter().any(|it| mechanics.has(it.passage.to, feature));
        let [was_at, is_at] = [&self.before, &self.after].map(|it| it.walkers[self.step.walker()]);
        let ways_back =
            self.level.passages(is_at).chain(self.level.passages(self.entries[0].passage.to));
        let mut tolls =
            ways_back.filter(|back| back.to == was_at).flat_map(|it| self.level.toll(it));
        if let Some(need) = tolls.find(|need| self.after.held(need.kind) < need.count) {
            let name = self.level.kind_name(need.kind);
            format!("the way back to {prize} takes a toll, and too few keys {name} are left")
        } else if enters(feature::RESETS) && self.before.blocks != self.after.blocks {
            format!("putting the blocks back here shuts the way to {prize}")
        } else if self.after.used != self.before.used {
            format!("using up the switch here leaves no way to {prize}")
        } else if enters(feature::TELEPORT) {
            format!("after this teleport there is no way back to {prize}")
        } else if self.entries.len() > 1 {
            format!("after this slide there is no way back to {prize}")
        } else if mechanics.has(was_at, feature::PLATE) {
            format!("after this step off a plate there is no way back to {prize}")
        } else {
            format!("there is no way back from here to {prize}")
        }
    }
}

/// The cells to which a block might be pushed, and from which it can reach no plate or target that a
/// condition asks for, in order. Those of a block that never could are left out.
pub(crate) fn dead_cells(level: &Model, budget: &Budget) -> Result<Vec<Spot>, Exhausted> {
    if level.mechanics.blocks.is_empty() {
        return Ok(Vec::new());
    }
    let counters = demands(level).into_iter().map(|demand| counter_index(level, demand));
    if counters.clone().any(|index| index >= MOST_COUNTERS) {
        return Ok(Vec::new());
    }
    let asked = counters.fold(0_u64, |asked, index| asked | 1 << index);
    let pushes = Engine::new(level, &level.start(), budget)?.pushes;
    let is_dead = |cell: &Spot| pushes.reaches[*cell as usize] & asked == 0;
    let mut pending = level.mechanics.blocks.clone();
    pending.retain(|block| !is_dead(block));
    let mut is_met = budget.filled(false, level.marks.len())?;
    while let Some(cell) = pending.pop() {
        if !std::mem::replace(&mut is_met[cell as usize], true) {
            pending.extend(pushes.after(cell));
        }
    }
    Ok(pushes
        .cells
        .iter()
        .copied()
        .filter(|cell| is_met[*cell as usize] && is_dead(cell))
        .collect())
}
