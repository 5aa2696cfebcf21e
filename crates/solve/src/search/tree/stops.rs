//! The nodes of a tree that a walk must aim for, and what waits for each.
//!
//! A key that lies on the way to its own doors, and to something else that is needed, is picked
//! up in passing. Each other key that is needed is a *stop*, and so is the exit.

use moonring_core::bits::members;

use super::nodes::Tree;

pub(super) struct Stops {
    pub(super) all: u64,
    /// Those that something waits for.
    pub(super) keys: u64,
    /// For each stop, those that are visited before it.
    pub(super) earlier: [u64; 64],
    /// For each stop, the nodes that its doors keep shut, and the nodes with such a door below them.
    pub(super) locks: [[u64; 2]; 64],
}

impl Stops {
    /// `None` if the goal cannot be reached.
    pub(super) fn new(tree: &Tree) -> Option<Self> {
        let mut givers = [0; 64];
        for (number, node) in tree.nodes.iter().enumerate().filter(|node| node.1.path != 0) {
            members(node.gives).for_each(|bit| givers[bit] = 1 << number);
        }
        let stops = Self { all: 0, keys: 0, earlier: [0; 64], locks: [[0; 2]; 64] };
        let mut order = Order { tree, givers, begun: 0, done: 0, stops };
        let goals = order.keys_for(tree.wanted)? | u64::from(tree.has_exit);
        for node in members(goals) {
            order.with_earlier(node)?;
        }
        let mut stops = order.stops;
        let is_leaf = |&node: &usize| tree.nodes[node].children & order.done == 0;
        stops.all = stops.keys | members(goals).filter(is_leaf).map(|node| 1 << node).sum::<u64>();
        stops.earlier = stops.earlier.map(|earlier| earlier & stops.all);
        if tree.has_exit {
            stops.earlier[0] = stops.all ^ 1;
            members(stops.all ^ 1).for_each(|stop| stops.lock(tree, 0, stop));
        }
        Some(stops)
    }

    /// Lets a node wait for a stop.
    fn lock(&mut self, tree: &Tree, node: usize, stop: usize) {
        let [shut, above] = &mut self.locks[stop];
        *shut |= tree.nodes[node].subtree;
        *above |= tree.nodes[node].path;
        self.keys |= 1 << stop;
    }
}

/// A depth-first search of what comes before what.
struct Order<'a> {
    tree: &'a Tree,
    givers: [u64; 64],
    begun: u64,
    done: u64,
    stops: Stops,
}

impl Order<'_> {
    /// The nodes that give some bits, if they can all be had.
    fn keys_for(&self, bits: u64) -> Option<u64> {
        let mut keys = members(bits & !self.tree.held).map(|bit| self.givers[bit]);
        keys.try_fold(0, |all, key| (key != 0).then_some(all | key))
    }

    /// A node, and all that are visited before it. `None` if it comes before itself, or is out of reach.
    fn with_earlier(&mut self, number: usize) -> Option<u64> {
        let node = &self.tree.nodes[number];
        let own = 1 << number;
        if self.done & own == 0 {
            if self.begun & own != 0 || node.path == 0 {
                return None;
            }
            self.begun |= own;
            let above = node.path ^ own;
            let keys = self.keys_for(node.asks)? & !above;
            members(keys).for_each(|key| self.stops.lock(self.tree, number, key));
            for other in members(keys).chain(members(above).next()) {
                self.stops.earlier[number] |= self.with_earlier(other)?;
            }
            self.done |= own;
        }
        Some(self.stops.earlier[number] | own)
    }
}
