//! What a legend says.

use std::sync::{Arc, LazyLock};

use moonring_core::text::{quoted, suggestion};

use super::super::names;
use super::glyphs::Glyphs;
use super::logic::Declarations;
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
pub struct Legend {
    pub(in super::super) goal: Option<Goal>,
    pub(in super::super) glyphs: Arc<Glyphs>,
    pub(in super::super) rules: Arc<[Rule]>,
    /// Whether a cell of an editor's file is a wall unless something with a role lies on it.
    pub(in super::super) is_walled: bool,
    pub(in super::super) graphs: Arc<GraphTables>,
    pub(super) keys: Arc<[KeyRule]>,
    pub(in super::super) logic: Arc<Declarations>,
    pub(in super::super) cut: Option<Cut>,
    pub(in super::super) separate_doors: Option<bool>,
    pub(in super::super) is_strict: bool,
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

    /// Whether `[keys]` says if a kind is spent.
    pub(in super::super) fn rules_on_spending(&self, kind: &str) -> bool {
        self.keys.iter().any(|rule| [EVERY_KIND, kind].contains(&&*rule.kind) || rule.is_like(kind))
    }

    /// Applies `[keys]`. A name matches a kind exactly, or else as a guess would spell it.
    pub(in super::super) fn spend(&self, level: &mut Model) {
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
                    let (kind, hint) = (quoted(&rule.kind), suggestion(&rule.kind, names()));
                    let remark = format!("[keys] names {kind}, which no key or door has{hint}");
                    level.remarks.push(remark);
                }
            }
        }
    }
}
