//! What a thing is in the maze, and how sure that is.

use std::borrow::Cow;

use rustc_hash::FxHashSet;

use super::things::Field;
use crate::format::legend::{Cover, Legend, Role, Rule};
use crate::format::logic::names_in;
use crate::format::questions::Doubt;
use crate::format::vocabulary::Sense;

/// What a thing's names suggest.
pub(crate) struct Guess {
    pub(crate) sense: Sense,
    /// One, or a key of each of several kinds.
    pub(crate) roles: Vec<Role>,
    /// Whether the kind may be a mere name, such as `wooden`, or a wall may only look like one.
    pub(crate) is_weak: bool,
    /// Whether only its layer gave the role.
    pub(crate) is_by_layer: bool,
}

#[derive(Default)]
pub(crate) struct Binding<'a> {
    /// What gave it its roles: a rule of the legend, or one made of its field `role`. With none,
    /// they are guessed.
    pub(crate) rule: Option<Cow<'a, Rule>>,
    /// With no roles it is unbound.
    pub(crate) roles: Vec<Role>,
    /// Made even where a rule overrides it, so that binding one thing changes no other's guess.
    pub(crate) guess: Option<Guess>,
    /// Whether a switch points at it.
    pub(crate) is_switched: bool,
    /// The indices of the fields that were read as conditions or effects.
    pub(crate) logic_fields: Vec<usize>,
    /// Why its roles are not settled.
    pub(crate) doubt: Option<Doubt>,
    /// The fields of it and of its layer that nothing settled.
    pub(crate) unsettled: Vec<&'a Field>,
}

impl Guess {
    pub(crate) fn new(sense: Sense, role: Role) -> Self {
        Self { sense, roles: vec![role], is_weak: false, is_by_layer: false }
    }
}

impl Binding<'_> {
    pub(crate) fn cover(&self) -> Option<Cover> {
        self.rule.as_ref()?.cover
    }

    /// Whether its rule tests a field, fills it in or says to ignore it. A rule that makes it floor,
    /// wall or nothing covers every field.
    pub(crate) fn rule_covers(&self, field: &Field) -> bool {
        let Some(rule) = &self.rule else { return false };
        self.roles.iter().all(Role::is_ground) || rule.reads(&field.name)
    }

    /// Its guess, if that counts.
    pub(crate) fn guessed(&self) -> Option<&Guess> {
        self.guess.as_ref().filter(|_| self.rule.is_none())
    }

    pub(crate) fn looks_like(&self, sense: Sense) -> bool {
        self.guess.as_ref().is_some_and(|guess| guess.sense == sense)
    }

    pub(crate) fn is_switch(&self) -> bool {
        self.roles.contains(&Role::Switch)
    }

    pub(crate) fn is_held(&self) -> bool {
        self.roles.iter().any(Role::is_held)
    }

    /// Whether it acts on the things that it is linked to.
    pub(crate) fn can_act(&self) -> bool {
        self.is_switch() || self.is_held()
    }

    pub(crate) fn set_guess(&mut self, guess: Option<Guess>) {
        if self.rule.is_none() {
            self.roles = guess.as_ref().map(|guess| guess.roles.clone()).unwrap_or_default();
        }
        self.guess = guess;
    }

    /// Notes why its roles are in doubt, unless a rule gave them. The first reason counts.
    pub(crate) fn doubt_guess(&mut self, doubt: Doubt) {
        if self.rule.is_none() {
            self.doubt.get_or_insert(doubt);
        }
    }
}

fn all_roles<'a>(bindings: &'a [Binding]) -> impl Iterator<Item = &'a Role> {
    bindings.iter().flat_map(|binding| &binding.roles)
}

/// The names of the flags, the plates, the targets and the named conditions.
pub(crate) fn declared_names<'a>(
    bindings: &'a [Binding],
    legend: &'a Legend,
) -> impl Iterator<Item = &'a str> {
    let flag = |role: &'a Role| match role {
        Role::Effect(_, name) | Role::Plate(name) | Role::Target(name) => Some(&**name),
        _ => None,
    };
    all_roles(bindings).filter_map(flag).chain(legend.logic.names())
}

/// Those, and the kinds that have keys.
pub(crate) fn given_names(bindings: &[Binding], legend: &Legend) -> FxHashSet<String> {
    let kinds = all_roles(bindings).filter(|role| role.is_key()).flat_map(Role::kinds);
    kinds.chain(declared_names(bindings, legend)).map(str::to_owned).collect()
}

/// The names that the conditions of things and of the legend use.
pub(crate) fn watched_names<'a>(
    bindings: &'a [Binding],
    legend: &'a Legend,
) -> impl Iterator<Item = &'a str> {
    let text = |role: &'a Role| if let Role::When(text) = role { Some(&**text) } else { None };
    all_roles(bindings).filter_map(text).chain(legend.logic.texts()).flat_map(names_in)
}
