//! The objects that `--json` prints, with their fields in order.

use std::path::Path;

use moonring_core::{Error, ErrorKind, Exhausted};
use moonring_level::{Label, Level, Place, PlacedDoor, PlacedKey, Route};
use moonring_solve::{Audit, FatalStep, Solution};
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

/// A line of JSON that is written field by field.
pub(super) struct Object(Vec<u8>);

impl Object {
    pub(super) fn new(file: &Path, label: Option<&Label>) -> Self {
        let object = Self(Vec::with_capacity(256));
        let object = object.with("file", file.to_string_lossy());
        match label {
            Some(Label::Index(index)) => object.with("level", index),
            Some(Label::Name(name)) => object.with("level", name),
            None => object,
        }
    }

    pub(super) fn with(mut self, name: &str, value: impl Serialize) -> Self {
        let opening = if self.0.is_empty() { "{\"" } else { ",\"" };
        for text in [opening, name, "\":"] {
            self.0.extend_from_slice(text.as_bytes());
        }
        serde_json::to_writer(&mut self.0, &value).expect("these values are all valid JSON");
        self
    }

    fn with_some(self, name: &str, value: Option<impl Serialize>) -> Self {
        value.into_iter().fold(self, |object, value| object.with(name, value))
    }

    /// A field that the budget left unfinished must not look like "none".
    fn with_known(self, name: &str, value: Result<impl Serialize, Exhausted>) -> Self {
        match value {
            Ok(value) => self.with(name, value),
            Err(Exhausted::Skipped) => self,
            Err(_) => self.with(name, "unknown"),
        }
    }

    pub(super) fn solution(self, level: &Level, solution: &Solution) -> Self {
        self.with("goal", level.goal().name())
            .with("status", solution.status().name())
            .with("steps", solution.route().map(Route::steps))
            .with("route", solution.route().map(Route::as_str))
            .with_some(
                "shortest",
                solution.route().filter(|_| !solution.is_shortest()).map(|_| false),
            )
    }

    pub(super) fn audit(self, audit: &Audit) -> Self {
        let is_listed = audit.listing != Err(Exhausted::Skipped);
        self.with("verdict", audit.verdict().name())
            .with_known(
                "soft_lock",
                audit.soft_lock_step().map(|step| step.map(|step| fatal_step(step, true))),
            )
            .with_some(
                "fatal_steps",
                is_listed
                    .then(|| Each(audit.fatal_steps().iter().map(|step| fatal_step(step, false)))),
            )
            .with_some("fatal_steps_complete", is_listed.then(|| audit.fatal_steps_complete()))
            .with_known("unreachable_keys", audit.unreachable_keys().map(keys))
            .with_known("required_keys", audit.required_keys())
            .with_known("required_doors", audit.required_doors().map(doors))
            .with_known("spheres", audit.spheres().map(spheres))
            .with_known("backtracking", audit.backtracking())
    }

    /// Why something is unknown, and the proved bound if it is the steps.
    pub(super) fn exhausted(self, reason: Option<Exhausted>, solution: &Solution) -> Self {
        self.with_some("reason", reason.map(Exhausted::name))
            .with_some("lower_bound", solution.exhausted().and(solution.lower_bound()))
    }

    /// What was guessed or left out in reading the level.
    pub(super) fn notes(self, level: &Level) -> Self {
        self.with_some("goal_assumed", level.goal_is_assumed().then_some(true))
            .with_some("remarks", Some(level.remarks()).filter(|remarks| !remarks.is_empty()))
            .with_some("assumptions", Some(level.assumptions()).filter(|all| !all.is_empty()))
    }

    /// A budget that ran out before the level was read leaves it unknown.
    pub(super) fn error(self, error: &Error) -> Self {
        match error.kind() {
            ErrorKind::Exhausted(reason) => self
                .with("status", "unknown")
                .with("steps", ())
                .with("route", ())
                .with("reason", reason.name())
                .with("lower_bound", 0),
            _ => self.with("status", "error").with("error", crate::output::in_words(error)),
        }
    }

    /// For an audit that never began.
    pub(super) fn unknown_audit(self) -> Self {
        "verdict soft_lock unreachable_keys required_keys required_doors spheres backtracking"
            .split(' ')
            .fold(self, |object, name| object.with(name, "unknown"))
    }

    pub(super) fn line(mut self) -> Vec<u8> {
        self.0.extend_from_slice(b"}\n");
        self.0
    }
}

/// A list that is written as it is walked, since it may have millions of items.
struct Each<I>(I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for Each<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

#[derive(Serialize)]
struct Thing<'a> {
    name: &'a str,
    at: Value,
}

fn keys(keys: &[PlacedKey]) -> impl Serialize {
    Each(keys.iter().map(|key| Thing { name: key.name(), at: place(key.place()) }))
}

fn doors(doors: &[PlacedDoor]) -> impl Serialize {
    Each(doors.iter().map(door))
}

fn spheres(spheres: &[Vec<PlacedKey>]) -> impl Serialize {
    Each(spheres.iter().map(|sphere| keys(sphere)))
}

fn door(door: &PlacedDoor) -> Thing<'_> {
    Thing { name: door.name(), at: at((door.place(), door.beyond())) }
}

fn fatal_step(step: &FatalStep, is_soft_lock: bool) -> Value {
    let route = step.route();
    let mut object = json!({ "steps": route.steps(), "route": route.as_str() });
    if is_soft_lock && !step.is_shortest() {
        object["shortest"] = false.into();
    }
    (object["from"], object["to"], object["lost"]) =
        (place(step.from()), place(step.to()), "unknown".into());
    if let Ok(lost) = step.lost() {
        let keys = lost.keys().iter().map(|key| ("key", key.name(), key.place()));
        let things = keys.chain(lost.exits().iter().map(|exit| ("exit", "exit", exit)));
        object["lost"] = things
            .map(|(what, name, at)| json!({ "what": what, "name": name, "at": place(at) }))
            .collect();
        object["cause"] = lost.cause().into();
    }
    if step.is_accepted() {
        object["accepted"] = true.into();
    }
    object
}

/// A place, or the two that a passage joins.
pub(super) fn at((first, beyond): (&Place, Option<&Place>)) -> Value {
    beyond.map_or_else(|| place(first), |beyond| json!([place(first), place(beyond)]))
}

pub(super) fn place(place: &Place) -> Value {
    match place {
        Place::Cell(row, column) => json!([row, column]),
        Place::Room(name) => json!(name),
    }
}
