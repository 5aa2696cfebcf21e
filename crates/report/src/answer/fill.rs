//! The answer of `fill`, for one seed.

use std::fmt::Write;
use std::sync::{Arc, OnceLock};

use moonring_core::Exhausted;
use moonring_core::text::{counted, printable};
use moonring_level::{Level, Place, Route};
use moonring_solve::Flaw;
use moonring_solve::fill::{Fill, Obstacle, PlacedItem, Spoiler};
use serde::Serialize;
use serde::ser::SerializeMap;
use unicode_width::UnicodeWidthStr;

use super::fields::{Each, Fields};
use super::{Answered, Content, Found, Outcome, Report, Subject};
use crate::picture::{Advice, Hint, Picture, Style};

/// A walk into a trap whose text is longer than this is left to the JSON.
const LONGEST_WALK: usize = 2000;
/// Names of items that are wider than this do not widen their column.
const WIDEST_NAME: usize = 40;

#[derive(Clone, Debug)]
pub(super) struct FillAnswer {
    pub(super) fill: Fill,
    /// The filled level, which most front ends never ask for.
    level: OnceLock<Option<Arc<Level>>>,
}

#[derive(Serialize)]
#[serde(rename = "PlacedItem")]
struct ItemFields<'a> {
    at: &'a Place,
    item: &'a str,
}

#[derive(Serialize)]
#[serde(rename = "Trap")]
struct TrapFields<'a> {
    steps: usize,
    route: &'a str,
    from: &'a Place,
    to: &'a Place,
    placement: Vec<ItemFields<'a>>,
}

impl From<Fill> for Report {
    fn from(fill: Fill) -> Self {
        Self::of_fill(Subject::default(), fill)
    }
}

#[doc(hidden)]
impl Report {
    /// For the front ends: the report on a seed of a level that has a name.
    pub fn of_fill(subject: Subject, fill: Fill) -> Self {
        let answered = Answered {
            level: Arc::clone(fill.unfilled_level()),
            assumptions: fill.assumptions_in_full().clone(),
            found: Found::Fill(FillAnswer { fill, level: OnceLock::new() }.into()),
            impasse: OnceLock::new(),
        };
        Self { subject, content: Content::Answered(answered) }
    }
}

impl FillAnswer {
    pub(super) fn outcome(&self) -> Outcome {
        match self.fill.exhausted() {
            Some(_) => Outcome::Unknown,
            None => Outcome::yes_if(self.fill.placement().is_some()),
        }
    }

    pub(super) fn level(&self) -> Option<&Arc<Level>> {
        self.level.get_or_init(|| self.fill.level().map(Arc::new)).as_ref()
    }

    pub(super) fn fields<M: SerializeMap>(&self, out: &mut Fields<M>) -> Result<(), M::Error> {
        let fill = &self.fill;
        out.always("seed", fill.seed())?;
        out.always("status", fill.status())?;
        out.always("attempts", fill.attempts())?;
        out.if_some("placement", fill.placement().map(|placement| Each(items(placement))))?;
        out.if_some("steps", fill.route().map(Route::steps))?;
        out.if_some("route", fill.route().map(Route::as_str))?;
        if let Some(spoiler) = fill.spoiler() {
            let spheres = spoiler.playthrough.iter().map(|sphere| Each(items(sphere)));
            out.always("playthrough", Each(spheres))?;
            out.always("required_locations", &spoiler.required_locations)?;
            out.always("barren_regions", &spoiler.barren_regions)?;
        }
        if let Some(obstacle) = fill.obstacle() {
            out.always("cause", obstacle.cause)?;
            out.always("message", &obstacle.message)?;
            let trap = obstacle.trap.as_ref().map(|trap| TrapFields {
                steps: trap.route.steps(),
                route: trap.route.as_str(),
                from: &trap.from,
                to: &trap.to,
                placement: items(&trap.placement).collect(),
            });
            out.if_some("trap", trap)?;
        }
        out.if_some("reason", fill.exhausted().map(Exhausted::name))
    }

    pub(super) fn advice(&self, style: Style) -> Advice {
        let fill = &self.fill;
        let Some(placement) = fill.placement() else { return self.refusal(style) };
        let mut lines = table(placement, "  ");
        if let Some(level) = self.level().filter(|_| fill.unfilled_level().size().is_some()) {
            lines.extend(["\n", &Picture::new(level).with_style(style).map()]);
        }
        match (fill.spoiler(), fill.exhausted()) {
            (Some(spoiler), _) => lines += &spoiler_text(spoiler),
            (None, Some(reason)) => _ = writeln!(lines, "  the spoiler is unknown: {reason}"),
            (None, None) => {}
        }
        let items = counted(placement.len(), "item");
        let reason = format!("seed {}, with {items}: {}", fill.seed(), promises(fill));
        Advice { is_yes: true, verdict: "filled", reason, lines }
    }

    fn refusal(&self, style: Style) -> Advice {
        let obstacle = self.fill.obstacle();
        let limit = self.fill.exhausted().filter(|_| !self.fill.has_given_up());
        let limit = limit.map(|reason| format!("{reason} on seed {}", self.fill.seed()));
        let parts: Vec<_> =
            limit.into_iter().chain(obstacle.map(|it| it.message.clone())).collect();
        Advice {
            is_yes: false,
            verdict: self.fill.status(),
            reason: printable(&parts.join("; ")).into_owned(),
            lines: obstacle.map(|obstacle| trap_text(obstacle, style)).unwrap_or_default(),
        }
    }
}

fn items(items: &[PlacedItem]) -> impl Iterator<Item = ItemFields<'_>> + Clone {
    items.iter().map(|placed| ItemFields { at: &placed.at, item: &placed.item })
}

/// What the audit has proved of a seed.
fn promises(fill: &Fill) -> String {
    let traps =
        if fill.accepts_steps() { "no soft-lock that is not accepted" } else { "no soft-lock" };
    let proved = [(Flaw::SoftLock, traps), (Flaw::UnreachableKeys, "no item out of reach")];
    let proved = proved.into_iter().filter(|promise| !fill.allows(promise.0));
    let all: Vec<_> = std::iter::once("solvable").chain(proved.map(|promise| promise.1)).collect();
    all.join(", ")
}

/// A line for each item, with its place.
fn table(items: &[PlacedItem], indent: &str) -> String {
    let widths = items.iter().map(|placed| printable(&placed.item).width());
    let width = widths.filter(|&width| width <= WIDEST_NAME).max().unwrap_or(0);
    let mut lines = String::new();
    for PlacedItem { at, item, .. } in items {
        let name = printable(item);
        let gap = " ".repeat(width.saturating_sub(name.width()));
        _ = match at {
            Place::Room(room) => writeln!(lines, "{indent}{name}{gap}  {}", printable(room)),
            Place::Cell(..) => writeln!(lines, "{indent}{name}{gap}  {at}"),
        };
    }
    lines
}

fn spoiler_text(spoiler: &Spoiler) -> String {
    let mut text = "\n  playthrough, with only what is needed:".to_owned();
    text += if spoiler.playthrough.is_empty() { " no item is\n" } else { "\n" };
    for (number, sphere) in (1..).zip(&spoiler.playthrough) {
        _ = write!(text, "    sphere {number}\n{}", table(sphere, "      "));
    }
    let place = |place: &Place| match place {
        Place::Room(room) => room.clone(),
        Place::Cell(..) => place.to_string(),
    };
    let required: Vec<_> = spoiler.required_locations.iter().map(place).collect();
    let lists = [("required locations", &required), ("barren regions", &spoiler.barren_regions)];
    for (title, names) in lists {
        _ = writeln!(text, "  {title}:{}", if names.is_empty() { " none" } else { "" });
        for name in names {
            _ = writeln!(text, "    {}", printable(name));
        }
    }
    text
}

fn trap_text(obstacle: &Obstacle, style: Style) -> String {
    let Some(trap) = &obstacle.trap else { return String::new() };
    let walk = trap.route.as_str();
    let walk = if walk.len() > LONGEST_WALK {
        format!("{}{}", counted(trap.route.steps(), "step"), (style.hint)(Hint::WholeWalk))
    } else {
        printable(walk).into_owned()
    };
    let ways_on = (style.hint)(Hint::Trap);
    let note = if ways_on.is_empty() { String::new() } else { format!("  note: {ways_on}\n") };
    format!("  the walk into the trap: {walk}\n{note}")
}
