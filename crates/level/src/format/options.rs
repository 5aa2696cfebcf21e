//! How a file is to be read.

use moonring_core::{Error, Result};

use super::asked::{Asked, DRAFT};
use super::files::Files;
use super::legend::Legend;
use super::logic::{assume_all_of_none, assume_unknown};
use crate::model::{Goal, GraphBuilder, Model};

/// The settings of a [`Reader`](super::Reader).
#[derive(Clone, Debug, Default)]
#[expect(clippy::struct_excessive_bools, reason = "each is a flag of its own")]
pub(super) struct Options {
    pub(super) legend: Option<Legend>,
    pub(super) goal: Option<Goal>,
    pub(super) level: Option<String>,
    pub(super) world: bool,
    pub(super) has_warp: bool,
    pub(super) is_strict: bool,
    /// Whether it is left to the caller to refuse assumptions.
    pub(super) defers_refusal: bool,
    pub(super) is_assumed: bool,
    pub(super) starts: Vec<(usize, usize)>,
    pub(super) exits: Vec<(usize, usize)>,
    pub(super) files: Files,
    /// Where to put the questions, if an editor wants to ask them.
    pub(super) asked: Option<Asked>,
}

impl Options {
    pub(super) fn legend(&self) -> &Legend {
        self.legend.as_ref().unwrap_or_else(|| Legend::empty())
    }

    /// The goal, if the reader or its legend gives one.
    pub(super) fn goal(&self) -> Option<Goal> {
        self.goal.or(self.legend().goal)
    }

    /// The cells that take the place of a grid's own starts, if the reader or its legend has any.
    pub(super) fn starts(&self) -> &[(usize, usize)] {
        if self.starts.is_empty() { &self.legend().starts } else { &self.starts }
    }

    /// As [`Self::starts`], for its exits.
    pub(super) fn exits(&self) -> &[(usize, usize)] {
        if self.exits.is_empty() { &self.legend().exits } else { &self.exits }
    }

    /// The level of a graph that has been read, with the options on top.
    /// `blame` places an error about a flag or a named condition of its file.
    pub(super) fn finish_graph(
        &self,
        mut graph: GraphBuilder,
        spell: &dyn Fn(&str) -> String,
        blame: &dyn Fn(Error, &str) -> Error,
    ) -> Result<Model> {
        if !self.starts.is_empty() || !self.exits.is_empty() {
            let cause = "this is a graph, and only the ends of a grid can be given";
            return Err(Error::invalid(cause).with_options(&["start", "exit"]));
        }
        if let Some(goal) = self.goal() {
            graph.goal(goal);
        }
        let logic = &self.legend().logic;
        logic.declare(&mut graph.logic, spell)?;
        let mut level = graph.build_naming(&|error, name| logic.blame(blame(error, name), name))?;
        self.adjust(&mut level).map(|()| level)
    }

    /// What happens alike to a grid and a graph that have been built.
    pub(super) fn adjust(&self, level: &mut Model) -> Result<()> {
        level.assumptions.extend((self.legend().is_draft).then(|| DRAFT.to_owned()));
        self.legend().spend(level);
        level.logic.has_warp |= self.has_warp;
        level.assumptions.extend(assume_unknown(level));
        level.assumptions.extend(assume_all_of_none(level));
        self.legend().logic.check_doors(level)
    }

    /// Refuses a level that rests on an assumption, if reading is strict.
    pub(super) fn check_strictly(&self, level: &Model) -> Result<()> {
        if !self.is_strict && !self.legend().is_strict {
            return Ok(());
        }
        if !self.defers_refusal {
            level.refuse_assumptions()?;
        }
        if level.goal_is_assumed {
            let cause = "the level has no exit, and strict reading does not assume the goal \
                `keys`; say what ends a walk";
            return Err(Error::invalid(cause).with_options(&["goal"]));
        }
        Ok(())
    }
}
