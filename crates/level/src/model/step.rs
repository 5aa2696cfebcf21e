//! One step, in the order that the manual gives: test, push, enter, slide.

use super::{Blocked, Condition, Direction, Model, ModelState, Move, Need, Passage, Spot, feature};

/// Where a block was, and where it came to rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Push {
    /// The cell that the walker enters.
    pub from: Spot,
    /// The next cell, or a later one on ice.
    pub to: Spot,
}

/// A walker's entry into one place. A step on ice has several.
#[derive(Clone, Copy, Debug)]
pub struct Entered<'a> {
    /// It leads to that place, from which a teleport may have taken the walker on.
    pub passage: Passage<'a>,
    /// The block that had to make way.
    pub push: Option<Push>,
}

impl Model {
    /// [`Self::step`], which gives the first passage taken, leading to where the walker ends.
    ///
    /// # Errors
    /// If the move is not legal. The state is then unchanged.
    pub fn advance(&self, state: &mut ModelState, step: Move) -> Result<Passage<'_>, Blocked> {
        self.advance_watched(state, step, |_, _| ())
    }

    /// [`Self::advance`], which shows `watch` each entry and the state after it.
    ///
    /// # Errors
    /// If the move is not legal. What `watch` has seen of it then does not count.
    pub fn advance_watched<'a>(
        &'a self,
        state: &mut ModelState,
        step: Move,
        mut watch: impl FnMut(Entered<'a>, &ModelState),
    ) -> Result<Passage<'a>, Blocked> {
        let first = self.allow(state, step)?;
        let before = self.mechanics.may_slide_for_ever().then(|| state.clone());
        if let Some(push) = first.push {
            state.move_block(push);
        }
        self.force(state, step.walker(), first.passage);
        watch(first, state);

        let mut landed = Vec::new();
        while let Some(passage) = self.slide(state, step).filter(|_| first.push.is_none()) {
            self.force(state, step.walker(), passage);
            watch(Entered { passage, push: None }, state);
            if let Some(before) = &before
                && self.mechanics.has(passage.to, feature::TELEPORT)
            {
                if landed.contains(state) {
                    state.clone_from(before);
                    return Err(Blocked::EndlessSlide);
                }
                landed.push(state.clone());
            }
        }
        Ok(Passage { to: state.walkers[step.walker()], ..first.passage })
    }

    /// Whether a move is legal.
    pub(crate) fn is_legal(&self, state: &ModelState, step: Move) -> bool {
        if self.mechanics.may_slide_for_ever() {
            return self.advance(&mut state.clone(), step).is_ok();
        }
        self.allow(state, step).is_ok()
    }

    /// Takes a passage, whatever guards it: pays, moves, picks up keys, presses switches, and then
    /// resets or teleports.
    #[inline]
    pub fn force(&self, state: &mut ModelState, walker: usize, passage: Passage) {
        let mut pay = |need: &Need| {
            let held = &mut state.stock[need.kind as usize];
            *held = held.saturating_sub(need.count);
        };
        for &door in passage.doors {
            let costs = self.needs(door).iter().filter(|&&need| self.is_spent(need));
            if costs.clone().next().is_some() && state.opened.insert(door) {
                costs.for_each(&mut pay);
            }
        }
        self.toll(passage).iter().for_each(pay);
        self.pick_up(state, passage.to);
        if !self.mechanics.has(passage.to, feature::ONCE) || state.used.insert(passage.to) {
            for index in self.switches_at(passage.to) {
                let switch = self.logic.switches[index as usize];
                state.flags.set(switch.flag, switch.effect.on(state.flags.contains(switch.flag)));
            }
        }
        if self.mechanics.has(passage.to, feature::RESETS) {
            state.blocks.clone_from(&self.mechanics.blocks);
        }
        state.walkers[walker] = self.landing(passage.to);
    }

    /// The first entry of a step, if its tests pass.
    fn allow(&self, state: &ModelState, step: Move) -> Result<Entered<'_>, Blocked> {
        if self.is_finished(state) {
            return Err(Blocked::Finished);
        }
        let &from = state.walkers.get(step.walker()).ok_or(Blocked::NoWalker)?;
        let passage = self.way(step.walker(), from, step.way).ok_or(Blocked::NoPassage)?;
        self.test(state, passage)?;
        let push = match step.direction() {
            _ if !state.has_block(passage.to) => None,
            Some(direction) => Some(self.push(state, passage.to, direction).ok_or(Blocked::Block)?),
            None if self.mechanics.has(passage.to, feature::RESETS) => None,
            None => return Err(Blocked::Block),
        };
        Ok(Entered { passage, push })
    }

    /// Whether the condition of a passage holds, and its doors and its toll can be paid.
    fn test(&self, state: &ModelState, passage: Passage) -> Result<(), Blocked> {
        if passage.when != Condition::ALWAYS && !self.holds(passage.when, state) {
            return Err(Blocked::Condition(passage.when));
        }
        let shut = passage.doors.iter().filter(|door| !state.opened.contains(door));
        let needs = shut.flat_map(|&door| self.needs(door));
        let spent = |kind| {
            let alike = needs.clone().filter(|&&need| need.kind == kind && self.is_spent(need));
            alike.map(|need| need.count).fold(0, u32::saturating_add)
        };
        for &need in needs.clone() {
            let count = need.count.max(spent(need.kind));
            let held = state.held(need.kind);
            if held < count {
                return Err(Blocked::Door { wanted: Need { count, ..need }, held });
            }
        }
        for &need in self.toll(passage) {
            let count = need.count.saturating_add(spent(need.kind));
            let held = state.held(need.kind);
            if held < count {
                return Err(Blocked::Toll { wanted: Need { count, ..need }, held });
            }
        }
        Ok(())
    }

    /// Whether a walker could take a passage without paying, were no block in the way.
    pub fn is_free(&self, state: &ModelState, passage: Passage) -> bool {
        let takes_keys = |door: &u32| {
            !state.opened.contains(door)
                && self.needs(*door).iter().any(|&need| self.is_spent(need))
        };
        self.toll(passage).is_empty()
            && !passage.doors.iter().any(takes_keys)
            && self.test(state, passage).is_ok()
    }

    /// The passage by which a block could ever leave a cell in a direction.
    #[inline]
    pub fn block_passage(&self, from: Spot, direction: Direction) -> Option<Passage<'_>> {
        self.passage(from, direction as u32).filter(|passage| {
            self.twin(passage.to).is_none()
                && !self.mechanics.has(passage.to, feature::TELEPORT | feature::LANDING)
                && self.toll(*passage).is_empty()
        })
    }

    /// What becomes of a block that is pushed; `None` if it cannot move.
    fn push(&self, state: &ModelState, from: Spot, direction: Direction) -> Option<Push> {
        let next = |cell| {
            let passage = self.block_passage(cell, direction)?;
            let is_empty = !state.has_block(passage.to) && !state.walkers.contains(&passage.to);
            (is_empty && self.is_free(state, passage)).then_some(passage.to)
        };
        let mut to = next(from)?;
        while self.mechanics.has(to, feature::ICE)
            && let Some(further) = next(to)
        {
            to = further;
        }
        Some(Push { from, to })
    }

    /// The passage along which a walker who has not pushed goes on.
    #[inline]
    fn slide(&self, state: &ModelState, step: Move) -> Option<Passage<'_>> {
        let here = state.walkers[step.walker()];
        if !self.mechanics.has(here, feature::ICE) {
            return None;
        }
        let passage = self.passage(here, step.way)?;
        (!state.has_block(passage.to) && self.is_free(state, passage)).then_some(passage)
    }
}
