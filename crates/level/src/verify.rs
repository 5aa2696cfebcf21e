//! Checking a route by playing it through the rules. Nothing here searches for one.

use std::fmt;

use moonring_core::text::{counted, listed, quoted};
use moonring_core::{Error, Result};

use crate::model::{Goal, Model, ModelState, Move, Spot};
use crate::route::{Route, Word};
use crate::{Level, route};

/// The most states that the parallel passages of a route may leave possible at once.
const MOST_READINGS: usize = 1 << 16;

/// What [`verify`] makes of a route.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    steps: usize,
    fault: Option<Fault>,
}

impl Verdict {
    /// Whether the route is legal and ends just as it reaches the goal.
    #[must_use]
    pub fn is_valid(&self) -> bool {
        self.fault.is_none()
    }

    /// How many steps the route has.
    #[must_use]
    pub fn steps(&self) -> usize {
        self.steps
    }

    /// What is wrong with it.
    #[must_use]
    pub fn fault(&self) -> Option<&Fault> {
        self.fault.as_ref()
    }
}

/// The first thing that is wrong with a route. It prints for people, counting steps from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    step: Option<usize>,
    cause: String,
}

impl Fault {
    /// The first bad step, counted from 0; `None` if all are legal but stop short of the goal.
    #[must_use]
    pub fn step(&self) -> Option<usize> {
        self.step
    }

    /// The cause in words.
    #[must_use]
    pub fn cause(&self) -> &str {
        &self.cause
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.step {
            Some(step) => write!(f, "step {}: {}", step + 1, self.cause),
            None => f.write_str(&self.cause),
        }
    }
}

/// Checks that the text of a [`Route`] is legal and ends just as it reaches the
/// goal. Where parallel passages join two rooms, any choice among them will do.
///
/// ```
/// use moonring::maze::{Level, verify};
///
/// let level = Level::parse("f0.F..1")?;
/// assert!(verify(&level, "LRRRRRR")?.is_valid());
/// assert_eq!(verify(&level, "RRRRR")?.fault().unwrap().step(), Some(1));
/// # Ok::<(), moonring::Error>(())
/// ```
///
/// # Errors
/// If the text is not a route, or its parallel passages leave over 65,536 states possible at once.
pub fn verify(level: &Level, route: &str) -> Result<Verdict> {
    verdict(Model::of(level), route)
}

fn verdict(level: &Model, route: &str) -> Result<Verdict> {
    let words = route::parse(level, route)?;
    let steps = words.iter().filter(|word| !matches!(word, Word::From { .. })).count();
    let states = match follow(level, &words, |_| ())? {
        Ok(states) => states,
        Err(fault) => return Ok(Verdict { steps, fault: Some(fault) }),
    };
    if states.iter().any(|state| level.is_finished(state)) {
        return Ok(Verdict { steps, fault: None });
    }
    let want = still_wanted(level, &states[0]);
    let cause = format!("the route ends after {} {want}", counted(steps, "step"));
    Ok(Verdict { steps, fault: Some(Fault { step: None, cause }) })
}

/// For the checks of debug builds. A route with too many readings passes.
pub fn is_valid(level: &Model, route: &Route) -> bool {
    verdict(level, route.as_str()).map_or(true, |verdict| verdict.is_valid())
}

/// [`is_valid`] for a walk that need not reach the goal.
pub fn is_legal(level: &Model, route: &Route) -> bool {
    let fault = verdict(level, route.as_str()).ok().and_then(|verdict| verdict.fault);
    fault.is_none_or(|fault| fault.step.is_none())
}

impl Route {
    /// The walk that a text spells, which need not reach the goal. Among parallel passages it takes
    /// ones that keep the whole walk legal.
    ///
    /// ```
    /// use moonring::maze::{Level, Route};
    ///
    /// let level = Level::parse("f0.F..1")?;
    /// assert_eq!(Route::parse(&level, "l r r r")?.as_str(), "LRRR");
    /// assert!(Route::parse(&level, "RR").is_err());
    /// # Ok::<(), moonring::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a step is not legal, or as for [`verify`].
    pub fn parse(level: &Level, text: &str) -> Result<Self> {
        let level = Model::of(level);
        let words = route::parse(level, text)?;
        let mut readings = Vec::new();
        let ends = follow(level, &words, |states| readings.push(states.to_vec()))?;
        let mut ends = ends.map_err(|fault| Error::invalid(fault.to_string()))?;
        let mut state =
            ends.swap_remove(ends.iter().position(|end| level.is_finished(end)).unwrap_or(0));
        let backwards = words.iter().rev().filter_map(|word| match *word {
            Word::Step(step) => Some(step),
            Word::From { .. } => None,
            Word::To { walker, .. } => retrace(level, &readings.pop()?, walker, &mut state),
        });
        let mut moves: Vec<_> = backwards.collect();
        moves.reverse();
        Ok(Self::new(level, moves))
    }
}

/// The states in which a walk may end. `before_passage` sees those before each step on a graph.
fn follow(
    level: &Model,
    words: &[Word],
    mut before_passage: impl FnMut(&[ModelState]),
) -> Result<Result<Vec<ModelState>, Fault>> {
    let mut states = vec![level.start()];
    let mut step = 0;
    for &word in words {
        let played = match word {
            Word::From { walker, room } => stands_in(level, &states[0], walker, room),
            Word::Step(step) => play(level, &mut states[0], step),
            Word::To { walker, room } => {
                before_passage(&states);
                go_to(level, &mut states, walker, room)
            }
        };
        if let Err(cause) = played {
            return Ok(Err(Fault { step: Some(step), cause }));
        }
        if states.len() > MOST_READINGS {
            let cause = format!("parallel passages give the route over {MOST_READINGS} readings");
            return Err(Error::too_large(cause));
        }
        step += usize::from(!matches!(word, Word::From { .. }));
    }
    Ok(Ok(states))
}

/// Takes `state` back to one of the `earlier` ones, and gives the move between the two.
fn retrace(
    level: &Model,
    earlier: &[ModelState],
    walker: u32,
    state: &mut ModelState,
) -> Option<Move> {
    earlier.iter().find_map(|before| {
        let leads_here = |step: &Move| {
            let mut after = before.clone();
            level.advance(&mut after, *step).is_ok() && after == *state
        };
        let passages = level.ways(walker as usize, before.walkers[walker as usize]);
        let step = passages.map(|passage| Move { walker, way: passage.way }).find(leads_here)?;
        state.clone_from(before);
        Some(step)
    })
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

/// Follows every passage to `room` from every state that the route may have led to.
fn go_to(
    level: &Model,
    states: &mut Vec<ModelState>,
    walker: u32,
    room: Spot,
) -> Result<(), String> {
    let from = states[0].walkers[walker as usize];
    let passages = level.ways(walker as usize, from).filter(|passage| passage.to == room);
    let moves: Vec<_> = passages.map(|passage| Move { walker, way: passage.way }).collect();
    let mut cause = "no passage leads there".to_owned();
    for state in std::mem::take(states) {
        let paid = state.opened.len();
        let first = states.len();
        for (&step, mut next) in moves.iter().zip(std::iter::repeat_n(state, moves.len())) {
            match play(level, &mut next, step) {
                // Keys in hand can still open the other passages later, so this reading is best,
                // unless a condition looks at them.
                Ok(()) if next.opened.len() == paid && level.logic.conditions().is_empty() => {
                    states.truncate(first);
                    states.push(next);
                    break;
                }
                Ok(()) => states.push(next),
                Err(blocked) => cause = blocked,
            }
        }
    }
    states.sort_unstable();
    states.dedup();
    if states.is_empty() {
        return Err(format!("from {} to {}: {cause}", level.place(from), level.place(room)));
    }
    Ok(())
}

fn still_wanted(level: &Model, state: &ModelState) -> String {
    let left = level.keys.len() - state.taken.len();
    if level.goal == Goal::Win {
        return "before the condition `win` holds".to_owned();
    } else if level.goal.needs_every_key() && left > 0 {
        return format!("with {} still to pick up", counted(left, "key"));
    } else if level.goal == Goal::Exit || state.found.len() == level.key_kinds {
        return "with no walker on an exit".to_owned();
    }
    let missing = (0..level.key_kinds as u32).filter(|&kind| !state.found.contains(kind));
    format!("without {}", listed(missing.map(|kind| quoted(level.kind_name(kind))), 64))
}
