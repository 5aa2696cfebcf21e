//! Following only the `not`s that matter.
//!
//! Each kind of key that a `not` mentions is a choice, and doubles the stages, though most have
//! nothing to do with a given question. So at first all are *loose*: their keys are picked up like
//! any others, and their `not`s get a fixed answer. If that answer is "false" no way is open that
//! is really shut, so what a walk then reaches it really does. If it is "true" no way is shut that
//! is really open, so what no walk then reaches, none does. Where the two differ, the answers are
//! turned one by one until a kind makes the difference, and that one is followed from then on.

use moonring_core::{Budget, Exhausted};
use moonring_level::model::{KindSet, Model};

use super::scope::Scope;
use super::zone_graph::ZoneGraph;

/// With fewer loose kinds than this it is quicker to follow them all.
const FEW: usize = 4;

/// How the answer on a loosened graph bears on the real one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    /// Each of its walks is real.
    Fewer,
    /// Each real walk is one of its.
    More,
    Between,
}

/// Whether some walk gets somewhere. More open ways must never turn a yes into a no.
pub(crate) type Ask<'a, T> = &'a mut dyn FnMut(Scope, Side, &[u32]) -> Result<Option<T>, Exhausted>;

#[derive(Clone)]
pub(crate) struct Negations<'a> {
    scope: Scope<'a>,
    loose: Vec<u32>,
    budget: &'a Budget,
}

impl<'a> Negations<'a> {
    /// `None` where nothing would be gained.
    pub(crate) fn new(scope: Scope<'a>, budget: &'a Budget) -> Option<Self> {
        let graph = scope.graph;
        let few = if graph.has_no_thresholds { 1 } else { FEW };
        if graph.risky.len() < few || graph.level.walkers() > 1 {
            return None;
        }
        // The goal must be met at the same step as it really is.
        let in_win = graph.level.logic.conditions().kinds(graph.level.win());
        let is_loose = |&kind: &u32| {
            (kind as usize) < graph.level.key_kinds
                && !graph.inventory.spent().contains(kind)
                && !in_win.contains(kind)
        };
        let loose: Vec<u32> = graph.risky.iter().filter(is_loose).collect();
        (loose.len() >= few).then_some(Self { scope, loose, budget })
    }

    /// The real answer to a question, which is also told the loose kinds.
    pub(crate) fn decide<T>(&mut self, ask: Ask<T>) -> Result<Option<T>, Exhausted> {
        let mut is_first = true;
        'kinds: loop {
            let count = self.loose.len();
            let answer = self.ask(count, Side::Fewer, ask)?;
            if answer.is_some()
                || count == 0
                || (std::mem::take(&mut is_first) && self.ask(0, Side::More, ask)?.is_none())
            {
                return Ok(answer);
            }
            // A no mostly takes one flood, and a yes a whole walk.
            for shut in (0..count).rev() {
                let side = if shut == 0 { Side::More } else { Side::Between };
                if self.ask(shut, side, ask)?.is_some() {
                    self.loose.remove(shut);
                    continue 'kinds;
                }
            }
            return Ok(None);
        }
    }

    /// Asks with the `not`s of so many loose kinds false, and those of the others true.
    fn ask<T>(&self, shut: usize, side: Side, ask: Ask<T>) -> Result<Option<T>, Exhausted> {
        let (shut, open) = self.loose.split_at(shut);
        let graph = loosened(self.scope, shut, open, self.budget)?;
        ask(Scope { graph: &graph, inventory: &graph.inventory, ..self.scope }, side, &self.loose)
    }
}

/// The graph of a scope with the `not`s of some kinds false, and those of some others true.
pub(crate) fn loosened<'a>(
    scope: Scope<'a>,
    shut: &[u32],
    open: &[u32],
    budget: &Budget,
) -> Result<ZoneGraph<'a>, Exhausted> {
    let level: &Model = scope.graph.level;
    budget.check()?;
    budget.ensure_room(
        2 * size_of_val(&scope.graph.passages[..]) + size_of_val(&scope.graph.zone_of[..]),
    )?;
    let mut graph = scope.graph.clone();
    graph.inventory.clone_from(scope.inventory);
    let answers =
        shut.iter().map(|&kind| (kind, false)).chain(open.iter().map(|&kind| (kind, true)));
    graph.inventory.answer_negations(level, answers);
    let loose: KindSet = shut.iter().chain(open).copied().collect();
    graph.set_risky(scope.graph.risky.iter().filter(|&kind| !loose.contains(kind)).collect());
    Ok(graph)
}
