//! Playing the words of a route, where parallel passages leave open which doors it pays for.
//!
//! Each choice among them is a *reading*. They are tried depth first, so a legal route is mostly
//! read at the first attempt. A state from which the rest has failed is remembered without the
//! doors and keys that the rest cannot meet, so choices that do not bear on each other add up and
//! do not multiply.

use moonring_core::{Error, Result};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::fault::Fault;
use crate::model::{KindSet, Model, ModelState, Move, Spot, Test, feature};
use crate::route::{self, Word};

/// The most choices that are taken back. Whether any reading is legal is NP-hard.
const MOST_FAILURES: usize = 1 << 18;

/// A legal walk that some words spell.
pub(crate) struct Reading {
    pub(crate) moves: Vec<Move>,
    pub(crate) end: ModelState,
}

/// A reading that reaches the goal, or else any that is legal, or else the latest fault of any.
///
/// # Errors
/// If too many readings fail.
pub(crate) fn read(level: &Model, words: &[Word]) -> Result<Result<Reading, Fault>> {
    let conditions = level.logic.conditions();
    let has_tolls = level.mechanics.uses(feature::TOLL);
    let is_spent =
        |kind: u32| level.kinds.get(kind as usize).is_some_and(|kind| kind.spent || has_tolls);
    let tests = conditions.tests(&mut conditions.all());
    let mut reader = Reader {
        level,
        words,
        // With keys in hand a walk can also reach the goal too early.
        paying_may_help: conditions.kinds(level.win()).iter().any(is_spent)
            || tests.iter().any(|test| matches!(test, Test::Lacks(need) if is_spent(need.kind))),
        tested: tests.iter().map(|test| test.need().kind).collect(),
        last_words: last_words(level, words),
        failed: FxHashSet::default(),
        forks: Vec::new(),
        moves: Vec::new(),
    };
    reader.read()
}

/// For each door on a passage that the words may mean, the index of the last such word.
fn last_words(level: &Model, words: &[Word]) -> FxHashMap<u32, usize> {
    let mut rooms = level.starts.clone();
    let mut last = FxHashMap::default();
    for (index, &word) in words.iter().enumerate() {
        let Word::To { walker, room } = word else { continue };
        let Some(from) = rooms.get_mut(walker as usize) else { break };
        let passages = level.passages(*from).filter(|passage| passage.to == room);
        last.extend(passages.flat_map(|passage| passage.doors).map(|&door| (door, index)));
        *from = room;
    }
    last
}

/// A word that can be read in several ways.
struct Fork {
    word: usize,
    /// How many moves come before it, and the state that they lead to.
    steps: usize,
    before: ModelState,
    untried: Vec<Move>,
}

struct Reader<'a> {
    level: &'a Model,
    words: &'a [Word],
    /// Whether a reading that pays can be legal where one that does not pay is not.
    paying_may_help: bool,
    /// The kinds that conditions look at.
    tested: KindSet,
    last_words: FxHashMap<u32, usize>,
    /// The words and the states from which no reading reaches the goal.
    failed: FxHashSet<(usize, ModelState)>,
    forks: Vec<Fork>,
    moves: Vec<Move>,
}

impl Reader<'_> {
    fn read(&mut self) -> Result<Result<Reading, Fault>> {
        let level = self.level;
        let mut state = level.start();
        let mut best = self.play_from(0, &mut state).map(|()| self.reading(state));
        while !best.as_ref().is_ok_and(|best| !self.paying_may_help || level.is_finished(&best.end))
            && let Some((word, mut state)) = self.take_next_choice()?
        {
            match (self.play_from(word, &mut state), &best) {
                (Ok(()), _) => best = Ok(self.reading(state)),
                (Err(fault), Err(earlier)) if fault.step() > earlier.step() => best = Err(fault),
                (Err(_), _) => {}
            }
        }
        Ok(best)
    }

    fn reading(&self, end: ModelState) -> Reading {
        Reading { moves: self.moves.clone(), end }
    }

    /// Plays the words from one on. At a fork it takes the first choice, and notes the others.
    fn play_from(&mut self, first: usize, state: &mut ModelState) -> Result<(), Fault> {
        for (index, &word) in self.words.iter().enumerate().skip(first) {
            let steps = self.moves.len();
            let fault = |cause| Fault::at(steps, cause);
            let mut choices = match word {
                Word::From { walker, room } => {
                    stands_in(self.level, state, walker, room).map_err(fault)?;
                    continue;
                }
                Word::Step(step) => {
                    play(self.level, state, step).map_err(fault)?;
                    self.moves.push(step);
                    continue;
                }
                Word::To { walker, room } => self.choices(state, walker, room).map_err(fault)?,
            };
            let step = choices.remove(0);
            if !choices.is_empty() {
                if !self.failed.is_empty() && self.failed.contains(&self.future(index, state)) {
                    // Its true fault is known, and comes no earlier.
                    return Err(Fault::at(0, String::new()));
                }
                self.forks.push(Fork {
                    word: index,
                    steps,
                    before: state.clone(),
                    untried: choices,
                });
            }
            play(self.level, state, step).map_err(fault)?;
            self.moves.push(step);
        }
        Ok(())
    }

    /// Goes back to the latest fork that has a choice left and takes it. Gives the next word and the state.
    fn take_next_choice(&mut self) -> Result<Option<(usize, ModelState)>> {
        while let Some(mut fork) = self.forks.pop() {
            if let Some(step) = fork.untried.pop() {
                let mut state = fork.before.clone();
                self.level.step(&mut state, step)?;
                self.moves.truncate(fork.steps);
                self.moves.push(step);
                let next = fork.word + 1;
                self.forks.push(fork);
                return Ok(Some((next, state)));
            }
            self.failed.insert(self.future(fork.word, &fork.before));
            if self.failed.len() > MOST_FAILURES {
                let cause = format!("over {MOST_FAILURES} choices among parallel passages fail");
                return Err(Error::too_large(cause));
            }
        }
        Ok(None)
    }

    /// A word, and all of a state that bears on the words from there on.
    fn future(&self, word: usize, state: &ModelState) -> (usize, ModelState) {
        let is_ahead = |door: &u32| self.last_words.get(door).is_some_and(|&last| last >= word);
        let mut needed = self.tested.clone();
        if self.level.mechanics.uses(feature::TOLL) {
            needed.extend(0..self.level.key_kinds as u32);
        }
        for &door in self.last_words.keys().filter(|door| is_ahead(door)) {
            needed.extend(self.level.needs(door).iter().map(|need| need.kind));
        }
        let mut state = state.clone();
        state.opened.retain(is_ahead);
        // Every reading has picked up the same keys by then.
        state.taken.clear();
        for (kind, held) in (0..).zip(&mut state.stock) {
            *held = if needed.contains(kind) { *held } else { 0 };
        }
        (word, state)
    }

    /// The legal moves to a room that are worth trying; at least one.
    fn choices(&self, state: &ModelState, walker: u32, room: Spot) -> Result<Vec<Move>, String> {
        let level = self.level;
        let from = state.walkers[walker as usize];
        let passages = || level.ways(walker as usize, from).filter(|passage| passage.to == room);
        // Most words have one reading, and a copy of the state for each would take quadratic time.
        let mut steps = passages().map(|passage| Move { walker, way: passage.way });
        if let (Some(only), None) = (steps.next(), steps.next())
            && level.is_legal(state, only)
        {
            return Ok(vec![only]);
        }
        let mut cause = "no passage leads there".to_owned();
        let mut choices: Vec<(Move, ModelState)> = Vec::new();
        for passage in passages() {
            let step = Move { walker, way: passage.way };
            let mut after = state.clone();
            match play(level, &mut after, step) {
                // The keys that it keeps can still open the other passages later.
                Ok(())
                    if after.opened == state.opened
                        && level.toll(passage).is_empty()
                        && !self.paying_may_help =>
                {
                    return Ok(vec![step]);
                }
                Ok(()) if choices.iter().any(|choice| choice.1 == after) => {}
                Ok(()) => choices.push((step, after)),
                Err(blocked) => cause = blocked,
            }
        }
        if choices.is_empty() {
            return Err(format!("from {} to {}: {cause}", level.place(from), level.place(room)));
        }
        Ok(choices.into_iter().map(|choice| choice.0).collect())
    }
}

fn play(level: &Model, state: &mut ModelState, step: Move) -> Result<(), String> {
    let Err(blocked) = level.advance(state, step) else { return Ok(()) };
    let cause = level.explain(state, step, blocked);
    let Some(&spot) = state.walkers.get(step.walker()).filter(|_| level.grid().is_some()) else {
        return Err(cause);
    };
    Err(format!("{} from {}: {cause}", char::from(route::letter(step.way)), level.place(spot)))
}

fn stands_in(level: &Model, state: &ModelState, walker: u32, room: Spot) -> Result<(), String> {
    match state.walkers.get(walker as usize) {
        Some(&spot) if spot == room => Ok(()),
        Some(&spot) => {
            Err(format!("the walker is in {}, not in {}", level.place(spot), level.place(room)))
        }
        None => play(level, &mut state.clone(), Move { walker, way: 0 }),
    }
}
