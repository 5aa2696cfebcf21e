//! The findings, in words.

use std::collections::BTreeMap;
use std::iter::once;

use moonring_core::Exhausted;
use moonring_core::text::{counted, listed, quoted};
use moonring_level::model::{Model, Place, PlacedDoor, PlacedKey, mark};
use moonring_level::story::{Action, Walk, door_title};
use moonring_solve::audit::{Audit, FatalStep, Impasse, Lost, Want};
use moonring_solve::solution::Status;
use rustc_hash::FxHashMap;

use super::line::{Line, Tone, keys, line};
use super::{Hint, Picture};

impl Picture<'_> {
    /// What was guessed or left out in reading the level.
    pub(super) fn notes(&self) -> Vec<Line> {
        let hint = (self.style.hint)(Hint::Goal);
        let assumed = format!("the level has no exit, so the goal is assumed to be `keys`{hint}");
        let assumed = self.level.goal_is_assumed.then_some(assumed.as_str());
        let assumptions = &self.assumptions.sentences;
        let remarks = self
            .level
            .remarks()
            .iter()
            .filter(|remark| !assumptions.iter().any(|text| text.starts_with(*remark)));
        let notes = assumed.into_iter().chain(remarks.map(String::as_str)).map(|n| ("note", n));
        let way_on = Some((self.style.hint)(Hint::Assume));
        let way_on = way_on.filter(|hint| self.assumptions.are_open() && !hint.is_empty());
        let all = assumptions.iter().map(|text| ("assumption", text.as_str()));
        let all = all.chain(way_on.map(|hint| ("note", hint))).chain(notes);
        all.map(|(lead, text)| line(Tone::Doubt, lead, format!(": {text}"))).collect()
    }

    /// What is wrong or unknown, with at most `most` of a sort.
    pub(super) fn findings(&self, most: usize) -> Vec<Line> {
        let mut lines = Vec::new();
        if let Some(impasse) = self.impasse {
            lines.push(reach(self.level, impasse, most));
            let shut = impasse.shut_doors().iter().map(|shut| {
                let wants: Vec<_> = shut.wants().iter().map(want).collect();
                let rest = format!(" {} stays shut: {}", door(shut.door()), wants.join("; "));
                line(Tone::Bad, "door", rest).at(&mut ends(shut.door()))
            });
            extend(&mut lines, shut, most);
            let unmet = impasse.unmet_conditions().iter().map(|unmet| {
                let rest =
                    format!(" {} keeps every walk out of {}", quoted(unmet.text()), unmet.to());
                line(Tone::Bad, "condition", rest).at(&mut once(unmet.to()))
            });
            extend(&mut lines, unmet, most);
        }
        if let Some(audit) = self.audit {
            match audit.soft_lock_step() {
                Ok(step) => lines.extend(step.iter().flat_map(|step| soft_lock(self.level, step))),
                Err(reason) => lines.push(unknown("soft-lock", reason)),
            }
            fatal_steps(&mut lines, audit, most);
            match audit.unreachable_keys() {
                Ok(keys) => {
                    let keys = keys.iter().map(|key| {
                        let rest = format!(" {} {}", key.name(), at(key.place()));
                        line(Tone::Bad, "unreachable key", rest).at(&mut once(key.place()))
                    });
                    extend(&mut lines, keys, most);
                }
                Err(reason) => lines.push(unknown("unreachable keys", reason)),
            }
        }
        lines
    }

    /// What the level asks of every player, with at most `most` in a list.
    pub(super) fn facts(&self, most: usize) -> Vec<Line> {
        let Some(audit) = self.audit else { return Vec::new() };
        let fact = |lead, text: Result<String, Exhausted>| match text {
            Ok(text) => line(Tone::Plain, lead, format!(": {text}")),
            Err(reason) => unknown(lead, reason),
        };
        let spheres = audit.spheres().map(|spheres| {
            listed(spheres.iter().map(|keys| format!("[{}]", listed(tally(keys), most))), most)
        });
        if audit.solution().status() == Status::Unsolvable
            || audit.required_keys() == Err(Exhausted::Skipped)
        {
            return vec![fact("spheres", spheres)];
        }
        let keys = audit.required_keys().map(|keys| listed(keys.iter().cloned(), most.max(64)));
        let doors = audit.required_doors().map(|doors| listed(doors.iter().map(short_door), most));
        let required = audit.required_doors();
        let steps = counted(audit.solution().steps().unwrap_or(0), "step");
        let back = audit.backtracking().map(|back| format!("{} of {steps}", back.unwrap_or(0)));
        vec![
            fact("required keys", keys),
            fact("required doors", doors).at(&mut required.into_iter().flatten().flat_map(ends)),
            fact("spheres", spheres),
            fact("backtracking", back),
        ]
    }
}

fn unknown(lead: &'static str, reason: Exhausted) -> Line {
    line(Tone::Doubt, lead, format!(": unknown, as {reason}"))
}

fn extend(lines: &mut Vec<Line>, found: impl ExactSizeIterator<Item = Line>, most: usize) {
    let more = found.len().saturating_sub(most);
    lines.extend(found.take(most));
    lines.extend((more > 0).then(|| line(Tone::Plain, "", format!("... and {more} more"))));
}

/// The fatal steps, by their causes.
fn fatal_steps(lines: &mut Vec<Line>, audit: &Audit, most: usize) {
    let mut groups = BTreeMap::<_, Vec<&FatalStep>>::new();
    for step in audit.fatal_steps() {
        groups
            .entry((step.is_accepted(), step.lost().map_or("", Lost::cause)))
            .or_default()
            .push(step);
    }
    for (&(is_accepted, cause), steps) in groups.iter().take(most) {
        let (tone, lead) =
            if is_accepted { (Tone::Doubt, "accepted") } else { (Tone::Bad, "trap") };
        lines.push(line(tone, lead, format!(": {cause}")).at(&mut steps.iter().map(|it| it.to())));
        lines.extend(steps.iter().take(most).map(|step| {
            let rest = format!("  from {} to {}", step.from(), step.to());
            line(Tone::Plain, "", rest).at(&mut [step.from(), step.to()].into_iter())
        }));
        let more =
            steps.len().checked_sub(most + 1).map(|more| format!("  ... and {} more", more + 1));
        lines.extend(more.map(|text| line(Tone::Plain, "", text)));
    }
    let more = groups.len().saturating_sub(most);
    lines.extend(
        (more > 0)
            .then(|| line(Tone::Plain, "", format!("... and {}", counted(more, "more trap")))),
    );
    if let Some(reason) = audit.listing.err().filter(|&reason| reason != Exhausted::Skipped) {
        lines.push(unknown("further traps", reason));
    }
}

fn soft_lock(level: &Model, step: &FatalStep) -> impl Iterator<Item = Line> {
    let route = step.route();
    let walk = Walk::new(level, route);
    let last_event = walk.story.iter().rfind(|event| {
        let can_lose = matches!(event.action, Action::Door | Action::Portal | Action::Warp);
        event.steps == route.steps() && (can_lose || event.is_on().is_some())
    });
    let deed = match (last_event, walk.strides.last()) {
        (Some(event), _) => format!("{event} {}", at(event.place())),
        (None, Some(stride)) if level.has(stride.to, mark::ONE_WAY) => {
            format!("enters the one-way cell {}", at(&level.place(stride.to)))
        }
        (None, Some(stride)) => format!("goes on to {}", level.place(stride.to)),
        (None, None) => "starts".to_owned(),
    };
    let steps = route.steps();
    let first = line(
        Tone::Bad,
        "soft-lock",
        format!(": the goal is lost at step {steps}, when the walker {deed}"),
    );
    [first.at(&mut once(step.to()))]
        .into_iter()
        .chain(step.lost().map(|lost| line(Tone::Plain, "", format!("  {}", lost.cause()))))
}

fn reach(level: &Model, impasse: &Impasse, most: usize) -> Line {
    let floor = level.marks.iter().filter(|&&marks| marks & mark::WALL == 0).count();
    let places = counted(floor, if level.grid().is_some() { "cell" } else { "room" });
    let who = if level.walkers() == 1 { "the walker gets" } else { "the walkers get" };
    let mut names: Vec<_> = impasse.keys().iter().map(|key| key.name().to_owned()).collect();
    names.sort_unstable();
    names.dedup();
    let reached = impasse.places_reached();
    let keys = keys(names, most);
    line(Tone::Plain, "", format!("{who} to {reached} of {places}, and to {keys}"))
}

/// The names of some keys, each once: `5 missile`.
fn tally(keys: &[PlacedKey]) -> Vec<String> {
    let mut counts = FxHashMap::<_, usize>::default();
    for key in keys {
        *counts.entry(key.name()).or_default() += 1;
    }
    let name = |key: &PlacedKey| match counts.remove(key.name())? {
        1 => Some(key.name().to_owned()),
        count => Some(format!("{count} {}", key.name())),
    };
    keys.iter().filter_map(name).collect()
}

fn want(want: &Want) -> String {
    let name = want.name();
    let needed = want.needed();
    let near = want.within_reach();
    if want.in_level() == 0 {
        format!("the level has no key {name}")
    } else if near == 0 {
        format!("key {name} is out of reach")
    } else if near < needed {
        format!("it needs {needed} keys {name}, with only {near} within reach")
    } else {
        format!("no walk brings enough keys {name} to it")
    }
}

fn at(place: &Place) -> String {
    format!("{} {place}", if matches!(place, Place::Room(_)) { "in" } else { "at" })
}

fn ends(door: &PlacedDoor) -> impl Iterator<Item = &Place> {
    once(door.place()).chain(door.beyond())
}

fn door(door: &PlacedDoor) -> String {
    match door.beyond() {
        Some(beyond) => format!("{} between {} and {beyond}", door.name(), door.place()),
        None => format!("{} {}", door_title(door.name(), door.place()), at(door.place())),
    }
}

fn short_door(door: &PlacedDoor) -> String {
    match (door.place(), door.beyond()) {
        (Place::Room(one), Some(Place::Room(other))) => {
            format!("{} ({} to {})", door.name(), quoted(one), quoted(other))
        }
        (place, _) => format!("{} ({place})", door_title(door.name(), place)),
    }
}
