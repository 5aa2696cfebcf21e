//! One position of a user's game, boiled down to the values that its moves leave.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use moonring_core::Exhausted;
use moonring_core::budget::Meter;

use crate::family::{Family, Misere, Play};
use crate::graph::{Graph, mex};

pub(super) struct Listed {
    pub(super) name: String,
    options: Vec<u64>,
    grundy: u64,
    /// The whole game, which only misère play needs.
    graph: Option<Arc<Graph>>,
    /// The position's number in the graph, which serves as its size.
    pub(super) number: u64,
}

impl Listed {
    pub(super) fn new(name: String, options: Vec<u64>) -> Self {
        Self { name, grundy: mex(&options), options, graph: None, number: 0 }
    }

    pub(super) fn in_graph(name: String, graph: Arc<Graph>, number: u64) -> Self {
        let options = graph.options(number);
        Self { graph: Some(graph), number, ..Self::new(name, options) }
    }
}

impl PartialEq for Listed {
    fn eq(&self, other: &Self) -> bool {
        (&self.name, &self.options) == (&other.name, &other.options)
    }
}

impl Eq for Listed {}

impl Hash for Listed {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.name, &self.options).hash(state);
    }
}

impl Family for Listed {
    fn grundy(&self, _: u64) -> u64 {
        self.grundy
    }

    fn next_play(
        &self,
        _: u64,
        wanted: u64,
        after: Option<&Play>,
        meter: &mut Meter,
    ) -> Result<Option<Play>, Exhausted> {
        let first = if let Some(Play::Pick(last)) = after { last + 1 } else { 0 };
        let found = (first..self.options.len()).find(|&index| self.options[index] == wanted);
        meter.spend((found.unwrap_or(self.options.len()) - first) / 8)?;
        Ok(found.map(Play::Pick))
    }

    fn value_after(&self, _: u64, play: &Play) -> Option<u64> {
        let Play::Pick(index) = play else { return None };
        self.options.get(*index).copied()
    }

    fn misere(&self) -> Misere<'_> {
        self.graph.as_ref().map_or(Misere::Unknown, |graph| Misere::Wild(&**graph))
    }

    fn leaves<'a>(&'a self, number: u64, play: &'a Play) -> &'a [u64] {
        let (Some(graph), Play::Pick(index)) = (&self.graph, play) else { return &[] };
        graph.moves(number).nth(*index).unwrap_or_default()
    }
}
