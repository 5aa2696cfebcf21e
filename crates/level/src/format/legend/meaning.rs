//! What a legend says.

use std::sync::{Arc, LazyLock};

use moonring_core::text::{quoted, suggestion};

use super::super::names;
use super::glyphs::Glyphs;
use super::logic::Declarations;
use super::pattern::Pattern;
use super::role::Role;
use super::rule::{Labels, Rule};
use crate::model::{Goal, Model};

/// Binds the glyphs, layers, tiles, objects or labels of a file to their roles in the maze.
///
/// ```
/// use moonring::Budget;
/// use moonring::maze::{Legend, Reader, solve};
///
/// let legend = Legend::parse(
///     r#"
///     [glyphs]
///     "k" = "key small"
///     "D" = "door small"
///
///     [keys]
///     small = { spent = true }
///     "#,
/// )?;
/// let levels = Reader::new().with_legend(legend).parse("0kD.D1", &Budget::new())?;
/// assert_eq!(solve(&levels[0], &Budget::new()).steps(), None);
/// # Ok::<(), moonring::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[expect(clippy::struct_excessive_bools, reason = "each is a setting of its own in the file")]
pub struct Legend {
    pub(in super::super) goal: Option<Goal>,
    pub(in super::super) glyphs: Arc<Glyphs>,
    pub(in super::super) rules: Arc<[Rule]>,
    /// Whether a cell of an editor's file is a wall unless something with a role lies on it.
    pub(in super::super) is_walled: Option<bool>,
    /// The names of the properties of a whole map or graph that change nothing, as patterns.
    pub(in super::super) ignored: Arc<[String]>,
    /// The cells, counted from 0, that take the place of a grid's own starts and exits.
    pub(in super::super) starts: Vec<(usize, usize)>,
    pub(in super::super) exits: Vec<(usize, usize)>,
    /// Whether the levels of an LDtk project are joined.
    pub(in super::super) is_world: bool,
    /// Whether lines of words above the rows of a grid are titles.
    pub(in super::super) has_titles: bool,
    /// Whether its roles are guesses that nobody has checked.
    pub(in super::super) is_draft: bool,
    pub(in super::super) graphs: Arc<GraphTables>,
    pub(super) keys: Arc<[KeyRule]>,
    pub(in super::super) logic: Arc<Declarations>,
    pub(in super::super) cut: Option<Cut>,
    pub(in super::super) separate_doors: Option<bool>,
    pub(in super::super) is_strict: bool,
    /// Whether a text is a Sokoban collection, whatever its name ends in.
    pub(in super::super) is_xsb: bool,
}

/// How a row is cut into cells, where they are not one character each.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Cut {
    /// A space stands for any run of blanks.
    Separator(String),
    Width(usize),
}

/// The tables for DOT.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(in super::super) struct GraphTables {
    pub(in super::super) rooms: Labels,
    pub(in super::super) room_labels: Labels,
    pub(in super::super) passage_labels: Labels,
}

/// A line of the table `[keys]`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct KeyRule {
    pub(super) kind: String,
    pub(super) spent: bool,
    /// Whether the legend itself gives this kind to something, so that it is no slip.
    pub(super) is_mentioned: bool,
}

/// In `[keys]`, every kind that has no line of its own.
const EVERY_KIND: &str = "*";

impl KeyRule {
    /// Whether a kind is this one as a guess would spell it.
    fn is_like(&self, kind: &str) -> bool {
        !self.is_mentioned
            && (kind.to_lowercase() == self.kind.to_lowercase() || kind == names::kind(&self.kind))
    }
}

impl Legend {
    pub(in super::super) fn empty() -> &'static Self {
        static EMPTY: LazyLock<Legend> = LazyLock::new(Legend::default);
        &EMPTY
    }

    /// Whether its `ignore` lists a property of a whole map or graph, or it covers the rest.
    pub(in super::super) fn ignores(&self, property: &str) -> bool {
        self.covers_the_rest()
            || self.ignored.iter().any(|pattern| Pattern::any_case(pattern).matches(property))
    }

    /// Whether a `[[bind]]` with no tests gives a role to all that no other does.
    pub(in super::super) fn covers_the_rest(&self) -> bool {
        self.rules.iter().any(|rule| rule.tests.is_empty() && rule.roles != [Role::Guess])
    }

    /// The kinds that `[keys]` and its `[[bind]]`s name.
    pub(in super::super) fn kinds(&self) -> impl Iterator<Item = &str> {
        let bound = self.rules.iter().flat_map(|rule| &rule.roles).flat_map(Role::kinds);
        self.keys.iter().map(|rule| &*rule.kind).chain(bound)
    }

    /// Whether `[keys]` says if a kind is spent.
    pub(in super::super) fn rules_on_spending(&self, kind: &str) -> bool {
        self.keys.iter().any(|rule| [EVERY_KIND, kind].contains(&&*rule.kind) || rule.is_like(kind))
    }

    /// Applies `[keys]`. A name matches a kind exactly, or else as a guess would spell it. One that
    /// matches none is for another level, unless it is nearly that of a kind which has no line.
    pub(in super::super) fn spend(&self, level: &mut Model) {
        if self.keys.is_empty() {
            return;
        }
        let open = level.kinds.iter().filter(|it| !it.spent && !self.rules_on_spending(&it.name));
        let open: Vec<String> = open.map(|kind| kind.name.clone()).collect();
        if let Some(rule) = self.keys.iter().find(|rule| rule.kind == EVERY_KIND) {
            level.kinds.iter_mut().for_each(|kind| kind.spent = rule.spent);
        }
        for rule in self.keys.iter().filter(|rule| rule.kind != EVERY_KIND) {
            let names = || level.kinds.iter().map(|kind| kind.name.as_str());
            let has_own_rule = |name: &str| self.keys.iter().any(|rule| rule.kind == name);
            let is_alike = |name: &str| rule.is_like(name) && !has_own_rule(name);
            match names().position(|name| name == rule.kind).or_else(|| names().position(is_alike))
            {
                Some(kind) => level.kinds[kind].spent = rule.spent,
                None if rule.is_mentioned => {}
                None => {
                    let kind = quoted(&rule.kind);
                    let hint = suggestion(&rule.kind, open.iter().map(String::as_str));
                    if !hint.is_empty() {
                        level.assumptions.push(format!(
                            "[keys] names {kind}, which no key or door has; correct it, or give \
                             the kind that is like it a line of its own{hint}"
                        ));
                    }
                }
            }
        }
    }
}
