//! A graph as it is written, with its subgraphs and default attributes worked out.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::format::guess::labels::Side;

/// The value of an attribute.
#[derive(Clone)]
pub(super) struct Value {
    pub(super) text: String,
    /// Where it stands in its file.
    pub(super) offset: usize,
}

/// By their names in lower case. Nodes and edges share them until they differ.
pub(super) type Attributes = Arc<BTreeMap<String, Value>>;

#[derive(Default)]
pub(super) struct Graph {
    pub(super) name: Option<String>,
    pub(super) is_directed: bool,
    pub(super) attributes: Attributes,
    /// Those of all its subgraphs, which are not its own.
    pub(super) inner_attributes: Attributes,
    pub(super) nodes: Vec<(String, Attributes)>,
    /// Where each node is first named.
    pub(super) offsets: Vec<usize>,
    pub(super) edges: Vec<([usize; 2], Attributes)>,
}

/// A node or an edge.
#[derive(Clone, Copy)]
pub(super) struct Part {
    pub(super) side: Side,
    pub(super) index: usize,
}

impl Graph {
    pub(super) fn parts(&self) -> impl Iterator<Item = Part> {
        let all = |side, count| (0..count).map(move |index| Part { side, index });
        all(Side::Room, self.nodes.len()).chain(all(Side::Passage, self.edges.len()))
    }

    pub(super) fn attributes_of(&self, Part { side, index }: Part) -> &Attributes {
        if side == Side::Room { &self.nodes[index].1 } else { &self.edges[index].1 }
    }

    /// The name of a room, or of the one that a passage leaves.
    pub(super) fn room_of(&self, Part { side, index }: Part) -> &str {
        &self.nodes[if side == Side::Room { index } else { self.edges[index].0[0] }].0
    }

    /// What a backslash and a capital stand for in a label.
    pub(super) fn named(&self, part: Part, letter: char) -> Option<String> {
        let end = |end: usize| self.nodes[self.edges[part.index].0[end]].0.clone();
        Some(match (part.side, letter) {
            (_, 'G') => self.name.clone().unwrap_or_default(),
            (Side::Room, 'N') => self.nodes[part.index].0.clone(),
            (Side::Passage, 'T') => end(0),
            (Side::Passage, 'H') => end(1),
            (Side::Passage, 'E') => {
                [end(0), end(1)].join(if self.is_directed { "->" } else { "--" })
            }
            // The label is read where it stands.
            (_, 'L' | 'N' | 'E') => String::new(),
            _ => return None,
        })
    }
}
