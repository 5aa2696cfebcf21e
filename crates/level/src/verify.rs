//! Checking a route by playing it through the rules. Nothing here searches for one.

use moonring_core::text::{counted, listed, quoted};
use moonring_core::{Error, Result};

use crate::fault::Fault;
use crate::model::{Goal, Model, ModelState};
use crate::readings::read;
use crate::route::{Route, Word};
use crate::{Level, route};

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
/// If the text is not a route, or over 262,144 choices among its parallel passages fail.
pub fn verify(level: &Level, route: &str) -> Result<Verdict> {
    verdict(Model::of(level), route)
}

fn verdict(level: &Model, route: &str) -> Result<Verdict> {
    let words = route::parse(level, route)?;
    let steps = words.iter().filter(|word| !matches!(word, Word::From { .. })).count();
    let end = match read(level, &words)? {
        Ok(reading) => reading.end,
        Err(fault) => return Ok(Verdict { steps, fault: Some(fault) }),
    };
    if level.is_finished(&end) {
        return Ok(Verdict { steps, fault: None });
    }
    let want = still_wanted(level, &end);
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
        let reading = read(level, &words)?.map_err(|fault| Error::invalid(fault.to_string()))?;
        Ok(Self::new(level, reading.moves))
    }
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
