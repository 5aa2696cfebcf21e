//! The walks that have lost, which mostly still do after an edit.

use moonring_core::{Budget, Exhausted};
use moonring_level::model::{Model, Move};

use crate::audit::{Flaw, Options};
use crate::reach::finish::Liveness;
use crate::reach::scope::{Ending, Scope};
use crate::reach::zone_graph::ZoneGraph;

/// How many walks are kept, and how many stages it is worth to learn whether one still loses.
const KEPT: usize = 32;
const STAGES_TO_JUDGE: usize = 256;

/// A walk after which the goal cannot be reached.
pub(super) fn witness(level: &Model, budget: &Budget) -> Result<Option<Vec<Move>>, Exhausted> {
    let options = Options::new().for_proof(&[Flaw::UnreachableKeys], Vec::new());
    let audit = options.audit_model(level, budget);
    if !audit.is_solvable? {
        return Ok(Some(Vec::new()));
    }
    Ok(audit.soft_lock_step()?.map(|step| step.route().moves().to_vec()))
}

/// Tries walks on one level in which nothing moves.
pub(super) struct Judge<'a> {
    pub(super) graph: &'a ZoneGraph<'a>,
    liveness: Liveness<'a>,
}

impl<'a> Judge<'a> {
    pub(super) fn new(graph: &'a ZoneGraph<'a>, budget: &'a Budget) -> Result<Self, Exhausted> {
        Ok(Self { graph, liveness: Liveness::new(Scope::new(graph, Ending::Eager), budget)? })
    }

    /// The legal beginning of a walk, if that is soon seen to lose.
    pub(super) fn losing<'w>(&mut self, walk: &'w [Move]) -> Result<Option<&'w [Move]>, Exhausted> {
        let level = self.graph.level;
        let mut state = level.start();
        let steps =
            walk.iter().take_while(|&&step| level.advance(&mut state, step).is_ok()).count();
        let most = self.liveness.stages.len() + STAGES_TO_JUDGE;
        let is_lost = self.liveness.is_lost_within(&self.graph.row_at(&state), most)?;
        Ok((is_lost == Some(true)).then_some(&walk[..steps]))
    }
}

/// The latest comes first.
pub(super) struct Witnesses(pub(super) Vec<Vec<Move>>);

impl Witnesses {
    /// A walk that loses a level, by an audit only if no earlier one does. Where things move there is
    /// no `judge`: that audit looks at the shortest walks first, so it is as quick.
    pub(super) fn find(
        &mut self,
        level: &Model,
        judge: Option<&mut Judge>,
        budget: &Budget,
    ) -> Result<Option<Vec<Move>>, Exhausted> {
        if let Some(judge) = judge {
            for index in 0..self.0.len() {
                if let Some(walk) = judge.losing(&self.0[index])?.map(<[Move]>::to_vec) {
                    self.0[..=index].rotate_right(1);
                    return Ok(Some(walk));
                }
            }
        }
        let walk = witness(level, budget)?;
        self.0.splice(..0, walk.clone());
        self.0.truncate(KEPT);
        Ok(walk)
    }
}
