//! What a thing is in the maze, and how sure that is.

use super::super::legend::{Cover, Role, Rule};
use super::super::names::Sense;
use super::super::remarks::Doubt;
use super::things::Field;

/// What a thing's names suggest.
pub(super) struct Guess {
    pub(super) sense: Sense,
    /// One, or a key of each of several kinds.
    pub(super) roles: Vec<Role>,
    /// Whether the kind may be a mere name, such as `wooden`, or a wall may only look like one.
    pub(super) is_weak: bool,
    /// The name of the layer, if only that gave the role.
    pub(super) layer: Option<String>,
}

#[derive(Default)]
pub(super) struct Binding<'a> {
    /// The rule that gave it its roles; with none, they are guessed.
    pub(super) rule: Option<&'a Rule>,
    /// With no roles it is unbound.
    pub(super) roles: Vec<Role>,
    /// Made even where a rule overrides it, so that binding one thing changes no other's guess.
    pub(super) guess: Option<Guess>,
    /// Whether a switch points at it.
    pub(super) is_switched: bool,
    /// The indices of the fields that were read as links, conditions or effects.
    pub(super) read: Vec<usize>,
    /// Each with the words for this thing.
    pub(super) doubts: Vec<(Doubt, String)>,
    /// Its fields that were not read, and are unlikely to matter.
    pub(super) unread: Vec<String>,
}

impl Guess {
    pub(super) fn new(sense: Sense, role: Role) -> Self {
        Self { sense, roles: vec![role], is_weak: false, layer: None }
    }
}

impl Binding<'_> {
    pub(super) fn cover(&self) -> Option<Cover> {
        self.rule?.cover
    }

    /// Whether its rule tests a field, fills it in, or says to ignore it.
    pub(super) fn reads(&self, field: &Field) -> bool {
        self.rule.is_some_and(|rule| rule.read.iter().any(|read| read.matches(&field.name)))
    }

    /// Its guess, if that counts.
    pub(super) fn guessed(&self) -> Option<&Guess> {
        self.guess.as_ref().filter(|_| self.rule.is_none())
    }

    pub(super) fn looks_like(&self, sense: Sense) -> bool {
        self.guess.as_ref().is_some_and(|guess| guess.sense == sense)
    }

    pub(super) fn set_guess(&mut self, guess: Option<Guess>) {
        if self.rule.is_none() {
            self.roles = guess.as_ref().map(|guess| guess.roles.clone()).unwrap_or_default();
        }
        self.guess = guess;
    }

    /// Notes a doubt of its guess, unless a rule overrides that.
    pub(super) fn doubt_guess(&mut self, doubt: Doubt, what: String) {
        if self.rule.is_none() {
            self.doubts.push((doubt, what));
        }
    }
}
