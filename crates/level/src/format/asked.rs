//! The questions of one reading, for an editor that lets the user pick the answers.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use moonring_core::text::quoted;
use serde_json::{Value, json};

use super::legend::Role;
use super::questions::{Answers, Doubt, Entry, Places, Question};
use crate::model::{Goal, Model, Place, assume_kept};

/// How many kinds are offered as the role of a key or a door.
const MOST_KINDS: usize = 12;

/// The assumption that a legend with `draft = true` makes.
pub(super) const DRAFT: &str =
    "the legend is a draft; check its guesses, and then delete its line `draft = true`";

/// Collects what a reader asks.
#[derive(Clone, Debug, Default)]
pub(super) struct Asked(Arc<Mutex<Collected>>);

#[derive(Debug, Default)]
struct Collected {
    questions: Vec<Question>,
    /// The rows of walls and floor, to draw a grid that gives no level.
    outline: Option<Vec<String>>,
}

impl Asked {
    fn lock(&self) -> MutexGuard<'_, Collected> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn add(&self, questions: Vec<Question>) {
        self.lock().questions.extend(questions);
    }

    pub(super) fn keep_outline(&self, rows: Vec<String>) {
        self.lock().outline = Some(rows);
    }

    /// Each assumption with its questions. Where there is no level, the failure is the only one.
    pub(super) fn to_json(&self, level: Result<&Model, &str>) -> Value {
        let Collected { questions, outline } = std::mem::take(&mut *self.lock());
        let assumption = |text: &str| {
            let is_about = |question: &&Question| match level {
                Ok(_) => text.starts_with(question.doubt.what),
                Err(failure) => failure.starts_with("the level has no"),
            };
            let general = general(text, level.ok());
            let all = questions.iter().filter(is_about).chain(&general);
            let all: Value = all.map(|question| to_json(question, level.ok())).collect();
            json!({ "text": text, "questions": all })
        };
        let assumptions: Value = match level {
            Ok(level) => level.assumptions.iter().map(|text| assumption(text)).collect(),
            Err(failure) => json!([assumption(failure)]),
        };
        json!({ "assumptions": assumptions, "outline": outline.filter(|_| level.is_err()) })
    }
}

/// The questions for a sentence that is about no thing of a file.
fn general(sentence: &str, level: Option<&Model>) -> Vec<Question> {
    let question = |subject: &str, entry, answers: &[(&'static str, Value)]| Question {
        doubt: Doubt::GUESSED,
        subject: subject.to_owned(),
        places: Places::default(),
        entry,
        answers: Answers::Listed(answers.to_vec()),
    };
    if sentence == DRAFT {
        return vec![question(
            "its guesses",
            Entry::setting("draft"),
            &[("checked", false.into())],
        )];
    } else if sentence.contains("has no exit") {
        let goals = [("a key of each kind", Goal::Keys), ("every key", Goal::EveryKey)];
        let goals = goals.map(|(words, goal)| (words, goal.name().into()));
        return vec![question("the goal", Entry::setting("goal"), &goals)];
    } else if sentence.contains("is taken as the size") {
        return vec![question("that line", Entry::LastLine, &[("the size", "0 0".into())])];
    } else if sentence.contains("`titles = true`") {
        return vec![question("that line", Entry::setting("titles"), &[("a title", true.into())])];
    }
    let Some(level) = level else { return Vec::new() };
    if sentence.starts_with("nothing gives") {
        let flags = [("a flag that is off", false), ("a flag that is on", true)];
        let flags = flags.map(|(words, on)| (words, json!({ "on": on })));
        let ask =
            |name: &String| question(&quoted(name), Entry::Key("flags", name.clone()), &flags);
        return level.logic.conditions().unknown.iter().map(ask).collect();
    }
    let Some(kind) = level.key_kinds().position(|kind| assume_kept(kind) == sentence) else {
        return Vec::new();
    };
    let spending = [("spent: a door uses it up", true), ("kept: it opens every such door", false)];
    let spending = spending.map(|(words, spent)| (words, json!({ "spent": spent })));
    let name = level.kind_name(kind as u32);
    let subject = format!("a key {}", quoted(name));
    let mut question = question(&subject, Entry::Key("keys", name.to_owned()), &spending);
    for key in level.keys.iter().filter(|key| key.kind as usize == kind) {
        question.places.push(level.place(key.spot));
    }
    vec![question]
}

fn to_json(question: &Question, level: Option<&Model>) -> Value {
    let answers: Value = match &question.answers {
        Answers::Listed(answers) => answers.iter().map(|it| json!([it.0, it.1])).collect(),
        Answers::Role(guess) => {
            let words: Vec<_> = guess.iter().map(Role::to_string).collect();
            let value = if let [only] = &words[..] { json!(only) } else { json!(words) };
            let guessed = json!([format!("{}, as guessed", words.join(" and ")), value]);
            let others = usual_roles(&question.entry, level).map(|role| role.to_string());
            let others = others.filter(|role| value != *role).map(|role| json!([role, role]));
            (!guess.is_empty()).then_some(guessed).into_iter().chain(others).collect()
        }
    };
    let entry = match &question.entry {
        Entry::Key(table, key) => json!({ "table": table, "key": key }),
        Entry::Bind(fields) => json!({ "bind": fields }),
        Entry::LastLine => Value::Null,
    };
    let mut cells = Vec::new();
    let mut rooms = Vec::new();
    for place in &question.places.listed {
        match place {
            Place::Cell(row, column) => cells.push([row, column]),
            Place::Room(name) => rooms.push(name),
        }
    }
    json!({
        "subject": question.subject,
        "entry": entry,
        "answers": answers,
        "isRole": matches!(question.answers, Answers::Role(_)),
        "count": question.places.count,
        "cells": cells,
        "rooms": rooms,
    })
}

fn usual_roles<'a>(
    entry: &Entry,
    level: Option<&'a Model>,
) -> impl Iterator<Item = Role> + use<'a> {
    let table = if let Entry::Key(table, _) = *entry { table } else { "" };
    let kinds = level.into_iter().flat_map(|level| level.kinds.iter().take(MOST_KINDS));
    let kinds = kinds.filter(|kind| !kind.look.is_switch);
    let keys_and_doors = kinds.flat_map(|kind| [Role::key(&kind.name), Role::door(&kind.name)]);
    let plain = [Role::Ignore, Role::Wall, Role::Floor, Role::Start, Role::Exit];
    plain.into_iter().chain(keys_and_doors).filter(move |role| match role {
        Role::Wall | Role::Door(_) => !table.starts_with("room"),
        Role::Start | Role::Exit | Role::Key(..) => !table.starts_with("passage"),
        _ => true,
    })
}
