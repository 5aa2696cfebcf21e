//! Moving items until no [lesson](super::lesson) bites.
//!
//! This is a local search in the manner of `WalkSAT`. It picks a lesson that bites, and makes a move
//! that could answer it: a rescuer goes to where its player would find it, or something that the
//! player needs on the way goes elsewhere. The move stands unless more lessons bite after it.

use moonring_core::{Exhausted, Random};

use super::draft::{Care, Draft, pick};
use super::lesson::{Lesson, Tutor};
use super::world::World;
use crate::circuit::{Moment, Work};

/// The search gives up after so many moves in a row, for each location, that gained nothing.
const IDLE_MOVES: usize = 8;

pub(super) struct Repair<'a> {
    world: &'a World,
    tutor: Tutor<'a>,
    lessons: Vec<Lesson>,
}

impl<'a> Repair<'a> {
    pub(super) fn new(world: &'a World) -> Self {
        Self { world, tutor: Tutor::new(world), lessons: Vec::new() }
    }

    /// Learns from a moment that is lost. False if there was nothing to learn.
    pub(super) fn learn(
        &mut self,
        placement: &[u32],
        lost: Moment,
        random: &mut Random,
        work: &mut Work,
    ) -> Result<bool, Exhausted> {
        let lesson = self.tutor.learn(placement, lost, random, work)?;
        Ok(lesson.map(|lesson| self.lessons.push(lesson)).is_some())
    }

    /// Changes a finished draft so that no lesson bites. If it cannot, it forgets those that do,
    /// since a lesson may be wrong.
    pub(super) fn apply(
        &mut self,
        draft: &mut Draft,
        random: &mut Random,
        work: &mut Work,
    ) -> Result<bool, Exhausted> {
        let mut best = draft.placement.clone();
        let mut biting = self.biting(&best, usize::MAX, work)?;
        let mut idle = 0;
        while !biting.is_empty() {
            if idle > IDLE_MOVES * self.world.locations() {
                biting.iter().rev().for_each(|&lesson| _ = self.lessons.remove(lesson));
                return Ok(false);
            }
            idle += 1;
            let lesson = *random.pick(&biting);
            if self.make_move(lesson, draft, random, work)? {
                let after = self.biting(&draft.placement, biting.len(), work)?;
                if after.len() <= biting.len() {
                    idle = if after.len() < biting.len() { 0 } else { idle };
                    biting = after;
                    best.clone_from(&draft.placement);
                }
            }
            draft.restore(&best);
        }
        Ok(true)
    }

    /// The indices of the lessons that bite. It stops at one more than `most`.
    fn biting(
        &mut self,
        placement: &[u32],
        most: usize,
        work: &mut Work,
    ) -> Result<Vec<usize>, Exhausted> {
        let mut biting = Vec::new();
        for (index, lesson) in self.lessons.iter().enumerate() {
            if biting.len() <= most && self.tutor.bites(lesson, placement, work)? {
                biting.push(index);
            }
        }
        Ok(biting)
    }

    /// Moves an item for the sake of a lesson that bites. False if that is not worth a look.
    fn make_move(
        &mut self,
        lesson: usize,
        draft: &mut Draft,
        random: &mut Random,
        work: &mut Work,
    ) -> Result<bool, Exhausted> {
        let world = self.world;
        let lesson = &self.lessons[lesson];
        self.tutor.bites(lesson, &draft.placement, work)?;
        let Tutor { flood: within_trap, visited, .. } = &self.tutor;

        let movable = (0..world.locations())
            .filter(|&at| draft.is_movable(at) && world.is_needed(draft.placement[at]));
        let is_rescuer = |&at: &usize| {
            lesson.is_rescued_by(&world.gains[draft.placement[at] as usize])
                && !visited.has(at)
                && !within_trap.has(at)
        };
        let rescuer =
            pick(movable.clone().filter(is_rescuer), random).filter(|_| random.chance(1, 2));
        let taken = || pick(movable.clone().filter(|&at| visited.has(at)), random);
        let Some(source) = rescuer.or_else(taken).or_else(|| pick(movable, random)) else {
            return Ok(false);
        };
        let is_into_trap = random.chance(1, 2);
        let is_wished = |at: usize| {
            at != source
                && match rescuer {
                    Some(_) if is_into_trap => within_trap.has(at),
                    Some(_) => visited.has(at),
                    None => !visited.has(at),
                }
        };
        draft.lift(source);
        if !draft.place(Care::WithinReach, &is_wished, random, work)?
            || !draft.finish(Care::WithinReach, random, work)?
        {
            return Ok(false);
        }
        // Some moves that do not answer the lesson are kept, since an answer may take several.
        Ok(random.chance(1, 4) || !self.tutor.bites(lesson, &draft.placement, work)?)
    }
}
