//! What a reader has to say of a level. A remark only informs. An assumption could change an
//! answer, and says how to settle it.

use std::collections::{BTreeMap, BTreeSet};

use moonring_core::text::{listed, printable, quoted};
use moonring_core::{Error, ErrorKind, Result};
use rustc_hash::FxHashSet;
use serde_json::Value;

use super::legend::{Legend, Pattern, Role};
use super::logic::names_in;
use super::options::Options;
use super::questions::{Answers, Doubt, Entry, Places, Question};
use crate::model::{Model, assume_kept};

const MOST_LISTED: usize = 40;

#[derive(Debug, Default)]
pub(super) struct Notes {
    /// What the vocabulary settled.
    pub(super) known: BTreeSet<String>,
    pub(super) remarks: Vec<String>,
    pub(super) questions: Vec<Question>,
    /// Those that no line of a legend settles.
    pub(super) assumptions: Vec<String>,
    /// The kinds of which the file does not say whether they are spent.
    pub(super) unsaid_kinds: FxHashSet<String>,
}

/// A line of [`Notes::known`].
pub(super) fn known_as(what: &str, roles: &[Role]) -> String {
    let roles: Vec<_> = roles.iter().map(Role::to_string).collect();
    format!("{what} is {}", printable(&roles.join(" and ")))
}

impl Notes {
    /// Asks about properties of a whole map or graph, but for those that the legend ignores.
    pub(super) fn ask_properties<'a>(
        &mut self,
        properties: impl Iterator<Item = [&'a str; 2]>,
        legend: &Legend,
    ) {
        let open: BTreeSet<_> = properties.filter(|[name, _]| !legend.ignores(name)).collect();
        if open.is_empty() {
            return;
        }
        let names = open.iter().map(|[name, _]| Pattern::escape(name));
        let names: BTreeSet<String> = names.chain(legend.ignored.iter().cloned()).collect();
        let written = open.iter().map(|[name, value]| quoted(&format!("{name} = {value}")));
        self.questions.push(Question {
            doubt: Doubt::PROPERTIES,
            subject: listed(written, MOST_LISTED),
            places: Places::default(),
            entry: Entry::setting("ignore"),
            answers: Answers::Listed(vec![("they change nothing", Value::from_iter(names))]),
        });
    }

    /// Whether nothing says if a kind is spent.
    pub(super) fn is_unsettled(&self, kind: &str, legend: &Legend) -> bool {
        self.unsaid_kinds.contains(kind) && !legend.rules_on_spending(kind)
    }

    /// Adds the notes to a level, or what is unbound to the error that it may have caused.
    pub(super) fn attach(self, level: Result<Model>, options: &Options) -> Result<Model> {
        let level = level.map_err(|error| self.explain(error)).map(|mut level| {
            let known = listed(self.known.iter().cloned(), MOST_LISTED);
            let known = (!self.known.is_empty()).then(|| format!("known by name: {known}"));
            level.remarks.splice(0..0, known.into_iter().chain(self.remarks.iter().cloned()));
            let kinds = kinds_that_spending_changes(&level);
            let kinds = kinds.filter(|kind| self.is_unsettled(kind, options.legend()));
            let spending: Vec<_> = kinds.map(assume_kept).collect();
            level.assumptions.extend(self.sentences().chain(spending));
            level
        });
        if let Some(asked) = &options.asked {
            asked.add(self.questions);
        }
        level
    }

    /// One for each sort of doubt.
    fn sentences(&self) -> impl Iterator<Item = String> {
        let mut sorts = BTreeMap::<Doubt, Vec<&Question>>::new();
        for question in &self.questions {
            sorts.entry(question.doubt).or_default().push(question);
        }
        let sentence = |(doubt, questions): (Doubt, Vec<&Question>)| {
            let all = listed(questions.into_iter().map(Question::in_words), MOST_LISTED);
            format!("{}: {all}; {}", doubt.what, doubt.cure)
        };
        sorts.into_iter().map(sentence).chain(self.assumptions.iter().cloned())
    }

    fn explain(&self, error: Error) -> Error {
        let lack = error.message().split(';').next().unwrap_or_default();
        if error.kind() != ErrorKind::Invalid || !lack.starts_with("the level has no") {
            return error;
        }
        let unbound = self.questions.iter().filter(|question| question.doubt == Doubt::UNBOUND);
        let unbound = match listed(unbound.map(|it| it.subject.clone()), MOST_LISTED) {
            none if none == "none" => String::new(),
            all => format!("; left unbound: {all}"),
        };
        let cause = format!("{lack}{unbound}; see `moonring maze legend`");
        if lack.ends_with("exit") {
            return Error::invalid(cause + ", or say what ends a walk").with_options(&["goal"]);
        }
        Error::invalid(cause)
    }
}

/// The kept kinds whose keys are still of use after a door has taken some. A door stays open, so
/// that needs a second door, or a condition or a toll that looks at the kind.
fn kinds_that_spending_changes(level: &Model) -> impl Iterator<Item = &str> {
    let mut doors = vec![0_usize; level.kinds.len()];
    for need in (0..level.doors.len() as u32).flat_map(|door| level.needs(door)) {
        doors[need.kind as usize] += 1;
    }
    let tolls = level.mechanics.tolls.values().flat_map(|&lock| &level.locks[lock as usize]);
    let conditions = level.logic.conditions();
    let texts = conditions.all().map(|condition| conditions.text(condition));
    let texts = texts.chain(conditions.named.iter().map(|named| &*named.1));
    let watched: FxHashSet<&str> =
        texts.flat_map(names_in).chain(tolls.map(|need| level.kind_name(need.kind))).collect();
    let kinds = level.kinds[..level.key_kinds].iter().zip(doors);
    kinds.filter_map(move |(kind, doors)| {
        let is_used_again = doors > 1 || (doors == 1 && watched.contains(&*kind.name));
        (is_used_again && !kind.spent).then_some(&*kind.name)
    })
}
