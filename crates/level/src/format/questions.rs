//! Assumptions as questions, each with the entries of a legend that would settle it.
//!
//! A reader asks about all that it guesses. Only the questions that some assumption then speaks of
//! are kept.

use std::sync::{Arc, Mutex, PoisonError};

use moonring_core::text::quoted;
use serde_json::{Map, Value, json};

use super::legend::Role;
use crate::model::{Goal, Model};

/// How many kinds are offered as the role of a key or a door.
const MOST_KINDS: usize = 12;

/// The words of an assumption that call for a question: those of its sort, and a thing in its list.
pub(super) type Cue = (&'static str, String);

#[derive(Debug)]
pub(super) struct Question {
    pub(super) subject: String,
    pub(super) cues: Vec<Cue>,
    pub(super) entry: Entry,
    pub(super) answers: Answers,
}

/// Where an answer goes.
#[derive(Debug)]
pub(super) enum Entry {
    /// Under a key of a table of the legend; its top is the table `""`.
    Key(&'static str, String),
    /// As the `role` of a new first `[[bind]]` with these fields.
    Bind(Map<String, Value>),
    /// As the last line of the level.
    LastLine,
}

#[derive(Debug)]
pub(super) enum Answers {
    /// Any role, of which these were guessed.
    Role(Vec<Role>),
    /// Each in words, and as the legend has it.
    Listed(Vec<(&'static str, Value)>),
}

/// Collects the questions of a reader.
#[derive(Clone, Debug, Default)]
pub(super) struct Questions(Arc<Mutex<Vec<Question>>>);

impl Questions {
    pub(super) fn ask(&self, question: Question) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).push(question);
    }

    /// Each assumption with its questions. Where no level could be read, `failure` is the only one.
    pub(super) fn to_json(&self, level: Result<&Model, &str>) -> Value {
        const NO_EXIT: &str = "the level has no exit, so the goal is assumed to be `keys`";
        let mut open = std::mem::take(&mut *self.0.lock().unwrap_or_else(PoisonError::into_inner));
        open.extend(general(level.ok()));
        let sentences: Vec<&str> = match level {
            Ok(level) => {
                let no_exit = level.goal_is_assumed.then_some(NO_EXIT);
                level.assumptions.iter().map(String::as_str).chain(no_exit).collect()
            }
            Err(failure) => vec![failure],
        };
        let with_questions = |sentence: &str| {
            let is_cued = |question: &mut Question| {
                question
                    .cues
                    .iter()
                    .any(|cue| sentence.contains(cue.0) && sentence.contains(&cue.1))
            };
            let questions = open.extract_if(.., is_cued).map(|it| it.into_json(level.ok()));
            json!({ "text": sentence, "questions": questions.collect::<Value>() })
        };
        sentences.into_iter().map(with_questions).collect()
    }
}

/// The questions that are about no one thing of a file.
fn general(level: Option<&Model>) -> Vec<Question> {
    let question = |subject: &str, cue: Cue, entry, answers: &[(&'static str, Value)]| Question {
        subject: subject.to_owned(),
        cues: vec![cue],
        entry,
        answers: Answers::Listed(answers.to_vec()),
    };
    let setting = |subject, cue, key: &str, answers: &[_]| {
        question(subject, (cue, String::new()), Entry::Key("", key.to_owned()), answers)
    };
    let goals = [("a key of each kind", Goal::Keys), ("every key", Goal::EveryKey)];
    let doors = [("one door", false.into()), ("separate doors", true.into())];
    let size = ("is taken as the size", String::new());
    let mut all = vec![
        setting("the goal", "has no exit", "goal", &goals.map(|g| (g.0, g.1.name().into()))),
        setting("doors that touch", "`separate_doors", "separate_doors", &doors),
        question("that line", size, Entry::LastLine, &[("the size", "0 0".into())]),
    ];
    let Some(level) = level else { return all };
    let spending = [("spent: a door uses it up", true), ("kept: it opens every such door", false)];
    let spending = spending.map(|(words, spent)| (words, json!({ "spent": spent })));
    for kind in level.key_kinds() {
        let (cue, entry) = (("`spent = true`", quoted(kind)), Entry::Key("keys", kind.to_owned()));
        all.push(question(&format!("a key {}", quoted(kind)), cue, entry, &spending));
    }
    let flags = [("a flag that is off", false), ("a flag that is on", true)];
    let flags = flags.map(|(words, on)| (words, json!({ "on": on })));
    for name in &level.logic.conditions().unknown {
        let (cue, entry) = (("nothing gives", quoted(name)), Entry::Key("flags", name.clone()));
        all.push(question(&quoted(name), cue, entry, &flags));
    }
    all
}

impl Question {
    fn into_json(self, level: Option<&Model>) -> Value {
        let is_role = matches!(self.answers, Answers::Role(_));
        let answers: Value = match self.answers {
            Answers::Listed(answers) => answers.iter().map(|it| json!([it.0, it.1])).collect(),
            Answers::Role(guess) => {
                let words: Vec<_> = guess.iter().map(Role::to_string).collect();
                let value = if let [only] = &words[..] { json!(only) } else { json!(words) };
                let guessed = json!([format!("{}, as guessed", words.join(" and ")), value]);
                let others = roles(&self.entry, level).map(|role| role.to_string());
                let others = others.filter(|role| value != *role).map(|role| json!([role, role]));
                (!guess.is_empty()).then_some(guessed).into_iter().chain(others).collect()
            }
        };
        let entry = match self.entry {
            Entry::Key(table, key) => json!({ "table": table, "key": key }),
            Entry::Bind(fields) => json!({ "bind": fields }),
            Entry::LastLine => Value::Null,
        };
        json!({ "subject": self.subject, "entry": entry, "answers": answers, "isRole": is_role })
    }
}

/// The usual roles that an entry may have.
fn roles<'a>(entry: &Entry, level: Option<&'a Model>) -> impl Iterator<Item = Role> + use<'a> {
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
