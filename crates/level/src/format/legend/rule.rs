//! The rules that bind the things of an editor's file, and the labels of a graph.

use super::super::names::unquoted;
use super::pattern::Pattern;
use super::role::Role;
use super::template::{Slot, fill, names_in};

/// Something by which a `[[bind]]` picks things out.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Trait {
    Layer,
    Class,
    Name,
    Id,
    Gid,
    Tileset,
    Tile,
    Value,
    Field(String),
}

impl Trait {
    /// All but the fields, with their names in a legend.
    pub(crate) const NAMED: [(&'static str, Self); 8] = [
        ("layer", Self::Layer),
        ("class", Self::Class),
        ("name", Self::Name),
        ("id", Self::Id),
        ("gid", Self::Gid),
        ("tileset", Self::Tileset),
        ("tile", Self::Tile),
        ("value", Self::Value),
    ];

    /// Its name in a `[[bind]]`.
    pub(crate) fn name(&self) -> &'static str {
        Self::NAMED.iter().find(|named| named.1 == *self).map_or("fields", |named| named.0)
    }

    /// What `{name}` stands for in a role.
    pub(crate) fn called(name: &str) -> Self {
        let named = Self::NAMED.into_iter().find(|named| named.0.eq_ignore_ascii_case(name));
        named.map_or_else(|| Self::Field(name.to_owned()), |named| named.1)
    }
}

/// Which cells of an object take its role.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cover {
    /// Those whose centres it holds.
    All,
    /// The one in which it stands.
    Centre,
}

impl Cover {
    /// Its name in a `[[bind]]`.
    pub(crate) fn name(self) -> &'static str {
        if self == Self::All { "all" } else { "centre" }
    }
}

/// One `[[bind]]`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Rule {
    /// Each trait must match one of its patterns.
    pub(crate) tests: Vec<(Trait, Vec<Pattern>)>,
    /// The layers that it names without wildcards, as they are written.
    pub(crate) layers: Vec<String>,
    pub(crate) roles: Vec<Role>,
    pub(crate) cover: Option<Cover>,
    /// The fields that it tests, fills in or says to ignore.
    pub(crate) read: Vec<Pattern>,
}

impl Rule {
    pub(crate) fn set_roles(&mut self, roles: Vec<Role>) {
        for role in &roles {
            self.read.extend(names_in(&role.to_string()).map(Pattern::name));
        }
        self.roles = roles;
    }

    /// Whether it tests, fills in or ignores a field, or the class that the field is a member of.
    pub(crate) fn reads(&self, field: &str) -> bool {
        let mut names = field.split('.').chain([field]);
        names.any(|name| self.read.iter().any(|pattern| pattern.matches(name)))
    }
}

/// A table from the names or labels of a graph to roles. The first match counts.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Labels(pub(super) Vec<(Pattern, Vec<Role>)>);

impl Labels {
    /// Whether a rule is meant for this `attribute=value`, and not for any label at all.
    pub(crate) fn names(&self, attribute: &str) -> bool {
        self.0.iter().any(|rule| rule.0.matches(attribute) && !rule.0.matches(&attribute[1..]))
    }

    /// `None` where the label is left to a guess.
    pub(crate) fn roles(&self, label: &str) -> Option<Vec<Role>> {
        let values = |_: &str, slot| match label.split_once('=') {
            Some((_, list)) if slot == Slot::Kind => list.split(',').map(unquoted).collect(),
            other => vec![other.map_or(label, |attribute| attribute.1).to_owned()],
        };
        let mut matching = self.0.iter().filter(|rule| rule.0.matches(label));
        let roles = matching.find_map(|rule| fill(&rule.1, &values).ok()?);
        roles.filter(|roles| *roles != [Role::Guess])
    }
}
