//! Telling the user what was guessed, and what had to be assumed.
//!
//! A remark only informs. An assumption could change an answer, and says how to settle it.

use std::collections::{BTreeMap, BTreeSet};

use moonring_core::text::{listed, printable, quoted, suggestion};
use moonring_core::{Error, ErrorKind, Result};

use super::legend::Role;
use super::options::Options;
use super::questions::Cue;
use crate::model::{Model, assume_kept};

pub(super) const MOST_LISTED: usize = 40;

/// A sort of assumption: what was decided of the things that it lists, and how to settle that.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Doubt(pub(super) &'static str, pub(super) &'static str);

impl Doubt {
    pub(super) const UNBOUND: Self =
        Self("left unbound", "give each a role in a legend, or `ignore` if it does not matter");
    pub(super) const KEPT: Self = Self(
        "these kinds have fewer keys than doors, and are taken as kept",
        "say `spent = true` or `spent = false` under [keys] in a legend",
    );
    pub(super) const PAIRED: Self = Self(
        "doors that name no kind are given the only kind that opens nothing else",
        "name their kind, in the file or in a legend",
    );
    pub(super) const WALKERS: Self = Self(
        "each of several guessed starts is taken as a walker",
        "give them the role `start` or `ignore` in a legend",
    );
    pub(super) const KEYLESS: Self = Self(
        "no key opens the doors of these kinds",
        "give their keys or the doors a role in a legend",
    );

    /// The doubts that a whole level may raise about a thing with these guessed roles.
    pub(super) fn cues(what: &str, roles: &[Role]) -> Vec<Cue> {
        let kinds = roles.iter().filter(|role| role.is_door()).flat_map(Role::kinds);
        let walker = roles.contains(&Role::Start).then(|| (Self::WALKERS.0, what.to_owned()));
        kinds.map(|kind| (Self::KEYLESS.0, quoted(kind))).chain(walker).collect()
    }
}

/// What a reader has to say about one level.
#[derive(Clone, Debug, Default)]
pub(super) struct Remarks {
    guessed: BTreeSet<String>,
    doubts: BTreeMap<Doubt, BTreeSet<String>>,
    guessed_starts: BTreeSet<String>,
    /// The kinds that guessed doors need.
    needed: BTreeSet<String>,
    /// The kinds of guessed keys and doors, of which the file does not say whether they are spent.
    pub(super) undecided: BTreeSet<String>,
    others: Vec<String>,
    pub(super) assumptions: Vec<String>,
}

fn sentence(lead: &str, items: &BTreeSet<String>) -> String {
    format!("{lead}: {}", listed(items.iter().cloned(), MOST_LISTED))
}

impl Remarks {
    pub(super) fn guessed(&mut self, what: &str, role: &Role) {
        self.guessed.insert(format!("{what} is {}", printable(&role.to_string())));
        let kinds = || role.kinds().into_iter().map(str::to_owned);
        self.undecided.extend(kinds());
        match role {
            Role::Door(_) => self.needed.extend(kinds()),
            Role::Start => _ = self.guessed_starts.insert(what.to_owned()),
            _ => {}
        }
    }

    pub(super) fn guessed_spent(&mut self, kind: &str) {
        self.guessed.insert(format!("the kind {} is spent", quoted(kind)));
    }

    pub(super) fn doubt(&mut self, doubt: Doubt, what: String) {
        self.doubts.entry(doubt).or_default().insert(what);
    }

    /// Names what was not read, and is unlikely to matter.
    pub(super) fn unread(&mut self, fields: impl Iterator<Item = String>) {
        let mut all = BTreeSet::new();
        all.extend(fields);
        self.others.extend((!all.is_empty()).then(|| sentence("fields that were not read", &all)));
    }

    pub(super) fn note(&mut self, remark: String) {
        self.others.push(remark);
    }

    /// Adds the remarks to a level, or what is unbound to the error that it may have caused.
    pub(super) fn attach(mut self, level: Result<Model>, options: &Options) -> Result<Model> {
        let mut level = level.map_err(|error| self.explain(error))?;
        self.weigh_kinds(&level, options);
        if level.walkers() > 1 && options.starts.is_empty() {
            for start in std::mem::take(&mut self.guessed_starts) {
                self.doubt(Doubt::WALKERS, start);
            }
        }
        let guessed = (!self.guessed.is_empty()).then(|| sentence("guessed", &self.guessed));
        let remarked = [Doubt::UNBOUND, Doubt::KEYLESS]
            .map(|doubt| Some(sentence(doubt.0, self.doubts.get(&doubt)?)));
        let remarks = guessed.into_iter().chain(remarked.into_iter().flatten());
        level.remarks.splice(0..0, remarks.chain(self.others));
        for (Doubt(what, cure), items) in &self.doubts {
            level.assumptions.push(format!("{}; {cure}", sentence(what, items)));
        }
        level.assumptions.extend(self.assumptions);
        Ok(level)
    }

    fn explain(&self, error: Error) -> Error {
        let lack = error.message().split(';').next().unwrap_or_default();
        if error.kind() != ErrorKind::Invalid || !lack.starts_with("the level has no") {
            return error;
        }
        let unbound = self.doubts.get(&Doubt::UNBOUND);
        let unbound = unbound.map_or(String::new(), |all| sentence("; left unbound", all));
        let cause = format!("{lack}{unbound}; see `moonring maze legend`");
        if lack.ends_with("exit") {
            return Error::invalid(cause + ", or say what ends a walk").with_options(&["goal"]);
        }
        Error::invalid(cause)
    }

    /// Doubts the guessed kinds that have no key, or too few if they were spent.
    fn weigh_kinds(&mut self, level: &Model, options: &Options) {
        for kind in &level.kinds[level.key_kinds..] {
            if self.needed.contains(&kind.name) {
                self.doubt(Doubt::KEYLESS, quoted(&kind.name));
            }
        }
        for kind in scarce_kinds(level) {
            if self.is_undecided(kind, options) {
                self.assumptions.push(assume_kept(kind));
            }
        }
    }

    /// Whether a kind was guessed, and nothing says whether it is spent.
    pub(super) fn is_undecided(&self, kind: &str, options: &Options) -> bool {
        self.undecided.contains(kind) && !options.legend().rules_on_spending(kind)
    }
}

/// The kinds that are kept, and whose keys would be too few for their doors if they were spent.
pub(super) fn scarce_kinds(level: &Model) -> Vec<&str> {
    let (mut lack, mut doors) = (vec![0_i64; level.kinds.len()], vec![0; level.kinds.len()]);
    for need in (0..level.doors.len() as u32).flat_map(|door| level.needs(door)) {
        lack[need.kind as usize] += i64::from(need.count);
        doors[need.kind as usize] += 1;
    }
    level.keys.iter().for_each(|key| lack[key.kind as usize] -= 1);
    let scarce =
        (0..level.key_kinds).filter(|&k| lack[k] > 0 && doors[k] > 1 && !level.kinds[k].spent);
    scarce.map(|kind| &*level.kinds[kind].name).collect()
}

/// The error for a name that is not among those that a file has.
pub(super) fn missing(cause: &str, name: &str, known: &[String]) -> Error {
    let hint = suggestion(name, known.iter().map(String::as_str));
    let (name, known) = (quoted(name), listed(known.iter().map(|name| quoted(name)), MOST_LISTED));
    Error::invalid(format!("{cause} {name}; the file has {known}{hint}"))
}
