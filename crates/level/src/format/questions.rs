//! Assumptions as questions: what each is about, where that is, and what in a legend settles it.

use std::fmt::Write;

use moonring_core::text::{counted, quoted};
use serde_json::{Map, Value};

use super::legend::{Role, Starter, string};
use crate::model::Place;

/// A sort of assumption.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Doubt {
    /// What was decided of the things that it lists.
    pub(super) what: &'static str,
    /// How to settle that.
    pub(super) cure: &'static str,
}

impl Doubt {
    pub(super) const UNBOUND: Self = Self {
        what: "left unbound",
        cure: "give each a role in a legend, or `ignore` if it does not matter",
    };
    pub(super) const GUESSED: Self =
        Self { what: "guessed", cure: "give each its role in a legend" };
    pub(super) const WALKERS: Self = Self {
        what: "each of several starts is taken as a walker",
        cure: "give them the role `start` or `ignore` in a legend",
    };
    pub(super) const KEYLESS: Self = Self {
        what: "no key opens these doors",
        cure: "give their keys or the doors a role in a legend",
    };
    pub(super) const PROPERTIES: Self = Self {
        what: "these properties of the whole level are taken to change nothing",
        cure: "if that is so, list them in `ignore = [...]` at the top of a legend",
    };
}

/// Where the things are that a question is about.
#[derive(Clone, Debug, Default)]
pub(super) struct Places {
    pub(super) count: usize,
    /// The first few. A passage is given by the room that it leaves.
    pub(super) listed: Vec<Place>,
}

impl Places {
    const MOST_LISTED: usize = 2000;

    pub(super) fn add(&mut self, places: impl ExactSizeIterator<Item = Place>) {
        self.count += places.len();
        self.listed.extend(places.take(Self::MOST_LISTED - self.listed.len()));
    }

    pub(super) fn push(&mut self, place: Place) {
        self.add([place].into_iter());
    }

    /// `300 cells, from row 1, column 2`.
    fn in_words(&self) -> Option<String> {
        let at = if self.count == 1 { "at" } else { "from" };
        Some(match self.listed.first()? {
            cell @ Place::Cell(..) => format!("{}, {at} {cell}", counted(self.count, "cell")),
            Place::Room(name) => format!("{}, {at} {}", counted(self.count, "time"), quoted(name)),
        })
    }
}

#[derive(Clone, Debug)]
pub(super) struct Question {
    pub(super) doubt: Doubt,
    pub(super) subject: String,
    pub(super) places: Places,
    pub(super) entry: Entry,
    pub(super) answers: Answers,
}

/// Where an answer goes.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Entry {
    /// Under a key of a table of the legend; its top is the table `""`.
    Key(&'static str, String),
    /// As the `role` of a new first `[[bind]]` with these fields.
    Bind(Map<String, Value>),
    /// As the last line of the level.
    LastLine,
}

#[derive(Clone, Debug)]
pub(super) enum Answers {
    /// Any role, of which these were guessed.
    Role(Vec<Role>),
    /// Each in words, and as the legend has it. The first is what was assumed.
    Listed(Vec<(&'static str, Value)>),
}

impl Entry {
    /// A key at the top of the legend.
    pub(super) fn setting(key: &str) -> Self {
        Self::Key("", key.to_owned())
    }
}

impl Question {
    /// Its part of the sentence for its doubt.
    pub(super) fn in_words(&self) -> String {
        let mut words = self.subject.clone();
        if let Answers::Role(roles) = &self.answers
            && !roles.is_empty()
        {
            let roles: Vec<_> = roles.iter().map(Role::to_string).collect();
            _ = write!(words, " as {}", quoted(&roles.join(", ")));
        }
        if let Some(places) = self.places.in_words() {
            _ = write!(words, " ({places})");
        }
        words
    }

    /// Writes what was assumed as the answer. The head of its table must have been written.
    pub(super) fn write(&self, starter: &mut Starter) {
        starter.is_draft = true;
        let places = self.places.in_words().map(|places| format!(": {places}")).unwrap_or_default();
        let about = format!("{}{places}", self.subject);
        let (name, about) = match &self.entry {
            Entry::Key("", key) => (key.clone(), about),
            Entry::Key(_, key) => (string(key), about),
            Entry::Bind(tests) => {
                starter.line("\n[[bind]]", &about);
                // A rule reads best from what a thing is to what is done with it.
                let order = "layer class name value tileset tile id fields ignore cells".split(' ');
                for (name, value) in order.filter_map(|name| tests.get_key_value(name)) {
                    starter.line(&format!("{name} = {}", toml(value)), "");
                }
                ("role".to_owned(), String::new())
            }
            Entry::LastLine => return,
        };
        let comment = |why: &str| {
            [why, &about].into_iter().filter(|it| !it.is_empty()).collect::<Vec<_>>().join("; ")
        };
        match &self.answers {
            Answers::Role(roles) if roles.is_empty() => {
                starter.roles(&name, &[Role::Ignore], &comment("no guess"));
            }
            Answers::Role(roles) => starter.roles(&name, roles, &comment(self.doubt.what)),
            Answers::Listed(answers) => {
                let others = answers[1..].iter().map(|it| format!("or {}", toml(&it.1)));
                let others = others.collect::<Vec<_>>().join(" ");
                starter.line(&format!("{name} = {}", toml(&answers[0].1)), &comment(&others));
            }
        }
    }
}

/// A value as a legend has it.
fn toml(value: &Value) -> String {
    match value {
        Value::String(text) => string(text),
        Value::Array(items) => {
            format!("[{}]", items.iter().map(toml).collect::<Vec<_>>().join(", "))
        }
        Value::Object(members) => {
            let members =
                members.iter().map(|(name, it)| format!("{} = {}", string(name), toml(it)));
            format!("{{ {} }}", members.collect::<Vec<_>>().join(", "))
        }
        _ => value.to_string(),
    }
}
