//! Sets of bit strings as binary decision diagrams (Bryant's), which share their nodes.
//!
//! Equal sets have equal numbers, and results are cached. So work on a set that differs little from
//! an earlier one is little. Any operation can be paused, and is then simply asked for again.

use moonring_core::budget::Meter;
use moonring_core::{Budget, Exhausted};
use rustc_hash::{FxHashMap, FxHashSet};

/// The number of a set's first node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Set(u32);

impl Set {
    pub(crate) const EMPTY: Self = Self(0);
    pub(crate) const ALL: Self = Self(1);
}

/// Why an operation has no result.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Stop {
    /// It has done all the [work that is allowed](Diagrams::work_left).
    Paused,
    Exhausted(Exhausted),
}

impl From<Exhausted> for Stop {
    fn from(reason: Exhausted) -> Self {
        Self::Exhausted(reason)
    }
}

/// What is done to one variable of each member of a set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Change {
    Set,
    Clear,
    Flip,
    /// Gives the strings that are members once the variable is set.
    BeforeSet,
    BeforeClear,
    /// Gives it either value.
    Forget,
}

/// A variable, and what it adds to a sum if it is set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Addend {
    pub(crate) variable: u32,
    pub(crate) weight: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Node {
    /// Lower numbers come first. That of the two last nodes is `u32::MAX`.
    variable: u32,
    /// What must follow if it is clear, and if it is set.
    next: [Set; 2],
}

/// The operations on two sets. They are numbered on from the changes.
const AND: u32 = 8;
const OR: u32 = 9;
const WITHOUT: u32 = 10;

#[derive(Debug)]
pub(crate) struct Diagrams<'a> {
    nodes: Vec<Node>,
    /// The number of each node but the two last, by open addressing; 0 in a free slot.
    slots: Vec<u32>,
    /// An operation and its two operands, and the result. A newer one takes the place of an older.
    cache: Vec<([u32; 3], Set)>,
    /// How many more nodes operations may visit.
    pub(crate) work_left: usize,
    meter: Meter<'a>,
}

impl<'a> Diagrams<'a> {
    pub(crate) fn new(budget: &'a Budget) -> Self {
        let last = |set| Node { variable: u32::MAX, next: [set; 2] };
        Self {
            nodes: vec![last(Set::EMPTY), last(Set::ALL)],
            slots: vec![0; 256],
            cache: vec![([u32::MAX; 3], Set::EMPTY); 128],
            work_left: 0,
            meter: budget.meter(),
        }
    }

    /// Counts one step of work.
    #[inline]
    pub(crate) fn spend(&mut self) -> Result<(), Stop> {
        self.work_left = self.work_left.checked_sub(1).ok_or(Stop::Paused)?;
        Ok(self.meter.progress(4, "nodes", self.nodes.len())?)
    }

    pub(crate) fn and(&mut self, one: Set, other: Set) -> Result<Set, Stop> {
        self.combine::<AND>(one, other)
    }

    pub(crate) fn or(&mut self, one: Set, other: Set) -> Result<Set, Stop> {
        self.combine::<OR>(one, other)
    }

    pub(crate) fn without(&mut self, one: Set, other: Set) -> Result<Set, Stop> {
        self.combine::<WITHOUT>(one, other)
    }

    /// The first variable on which membership depends.
    pub(crate) fn first_variable(&self, set: Set) -> u32 {
        self.nodes[set.0 as usize].variable
    }

    fn combine<const OPERATION: u32>(&mut self, one: Set, other: Set) -> Result<Set, Stop> {
        let is_swapped = OPERATION != WITHOUT && one.0 > other.0;
        let [one, other] = if is_swapped { [other, one] } else { [one, other] };
        match (OPERATION, one, other) {
            (AND, Set::EMPTY, _) | (OR, Set::ALL, _) | (WITHOUT, _, Set::EMPTY) => return Ok(one),
            (AND, Set::ALL, _) | (OR, Set::EMPTY, _) => return Ok(other),
            (WITHOUT, Set::EMPTY, _) | (WITHOUT, _, Set::ALL) => return Ok(Set::EMPTY),
            _ if one == other => return Ok(if OPERATION == WITHOUT { Set::EMPTY } else { one }),
            _ => {}
        }
        let key = [OPERATION, one.0, other.0];
        if let Some(known) = self.cached(key) {
            return Ok(known);
        }
        self.spend()?;
        let variable = self.first_variable(one).min(self.first_variable(other));
        let ones = self.split(one, variable);
        let others = self.split(other, variable);
        let clear = self.combine::<OPERATION>(ones[0], others[0])?;
        let set = self.combine::<OPERATION>(ones[1], others[1])?;
        self.remember(key, Node { variable, next: [clear, set] })
    }

    pub(crate) fn change(&mut self, set: Set, variable: u32, change: Change) -> Result<Set, Stop> {
        let key = [change as u32, set.0, variable];
        if set == Set::EMPTY {
            return Ok(set);
        }
        if let Some(known) = self.cached(key) {
            return Ok(known);
        }
        self.spend()?;
        let first = self.first_variable(set).min(variable);
        let [clear, set] = self.split(set, first);
        let next = match change {
            _ if first < variable => {
                [self.change(clear, variable, change)?, self.change(set, variable, change)?]
            }
            Change::Set => [Set::EMPTY, self.or(clear, set)?],
            Change::Clear => [self.or(clear, set)?, Set::EMPTY],
            Change::Flip => [set, clear],
            Change::BeforeSet => [set; 2],
            Change::BeforeClear => [clear; 2],
            Change::Forget => [self.or(clear, set)?; 2],
        };
        self.remember(key, Node { variable: first, next })
    }

    /// What some changes make of a set.
    pub(crate) fn after(&mut self, set: Set, changes: &[(u32, Change)]) -> Result<Set, Stop> {
        changes.iter().try_fold(set, |set, &(variable, change)| self.change(set, variable, change))
    }

    /// The strings that some changes, which set, clear or flip, would turn into members.
    pub(crate) fn before(&mut self, set: Set, changes: &[(u32, Change)]) -> Result<Set, Stop> {
        changes.iter().try_rfold(set, |set, &(variable, change)| {
            let reversed = match change {
                Change::Set => Change::BeforeSet,
                Change::Clear => Change::BeforeClear,
                flip => flip,
            };
            self.change(set, variable, reversed)
        })
    }

    /// The members of one set in which a variable is clear, and those of another in which it is set.
    pub(crate) fn choose(&mut self, variable: u32, sets: [Set; 2]) -> Result<Set, Stop> {
        let is_set = self.intern(Node { variable, next: [Set::EMPTY, Set::ALL] })?;
        let clear = self.without(sets[0], is_set)?;
        let set = self.and(sets[1], is_set)?;
        self.or(clear, set)
    }

    /// The strings in which a sum is at least `least`. The addends are in order.
    pub(crate) fn at_least(&mut self, addends: &[Addend], least: i64) -> Result<Set, Stop> {
        let weights = addends.iter().map(|addend| addend.weight);
        let range = [weights.clone().map(|w| w.min(0)).sum(), weights.map(|w| w.max(0)).sum()];
        self.at_least_within(addends, least, range, &mut FxHashMap::default())
    }

    /// [`Self::at_least`], given the lowest and the highest value of the sum.
    fn at_least_within(
        &mut self,
        addends: &[Addend],
        least: i64,
        range: [i64; 2],
        known: &mut FxHashMap<(usize, i64), Set>,
    ) -> Result<Set, Stop> {
        if least <= range[0] || least > range[1] {
            return Ok(if least <= range[0] { Set::ALL } else { Set::EMPTY });
        } else if let Some(&set) = known.get(&(addends.len(), least)) {
            return Ok(set);
        }
        self.spend()?;
        let Addend { variable, weight } = addends[0];
        let range = [range[0] - weight.min(0), range[1] - weight.max(0)];
        let clear = self.at_least_within(&addends[1..], least, range, known)?;
        let set = self.at_least_within(&addends[1..], least - weight, range, known)?;
        let set = self.intern(Node { variable, next: [clear, set] })?;
        self.meter.budget.insert(known, (addends.len(), least), set)?;
        Ok(set)
    }

    /// The set of one string.
    pub(crate) fn only(&mut self, string: &[bool]) -> Result<Set, Stop> {
        string.iter().enumerate().try_rfold(Set::ALL, |rest, (variable, &is_set)| {
            let next = if is_set { [Set::EMPTY, rest] } else { [rest, Set::EMPTY] };
            Ok(self.intern(Node { variable: variable as u32, next })?)
        })
    }

    pub(crate) fn contains(&self, mut set: Set, string: &[bool]) -> bool {
        while let Some(&is_set) = string.get(self.first_variable(set) as usize) {
            set = self.nodes[set.0 as usize].next[usize::from(is_set)];
        }
        set == Set::ALL
    }

    /// Makes a string a member by changing only variables that are `free`. False if none does it.
    pub(crate) fn fit(&self, set: Set, string: &mut [bool], free: &dyn Fn(u32) -> bool) -> bool {
        self.fit_unless_failed(set, string, free, &mut FxHashSet::default())
    }

    fn fit_unless_failed(
        &self,
        mut set: Set,
        string: &mut [bool],
        free: &dyn Fn(u32) -> bool,
        failed: &mut FxHashSet<u32>,
    ) -> bool {
        while let Some(&is_set) = string.get(self.first_variable(set) as usize) {
            let Node { variable, next } = self.nodes[set.0 as usize];
            if free(variable) {
                if !failed.insert(set.0) {
                    return false;
                }
                let old = string[variable as usize];
                return [old, !old].into_iter().any(|value| {
                    string[variable as usize] = value;
                    self.fit_unless_failed(next[usize::from(value)], string, free, failed)
                });
            }
            set = next[usize::from(is_set)];
        }
        set == Set::ALL
    }

    /// What must follow if a variable is clear and if it is set. None comes before it in the set.
    #[inline]
    fn split(&self, set: Set, variable: u32) -> [Set; 2] {
        let node = self.nodes[set.0 as usize];
        if node.variable == variable { node.next } else { [set; 2] }
    }

    #[inline]
    fn cached(&self, key: [u32; 3]) -> Option<Set> {
        let (known, result) = self.cache[slot(key, self.cache.len())];
        (known == key).then_some(result)
    }

    #[inline]
    fn remember(&mut self, key: [u32; 3], result: Node) -> Result<Set, Stop> {
        let result = self.intern(result)?;
        let slot = slot(key, self.cache.len());
        self.cache[slot] = (key, result);
        Ok(result)
    }

    #[inline]
    fn intern(&mut self, node: Node) -> Result<Set, Exhausted> {
        if node.next[0] == node.next[1] {
            return Ok(node.next[0]);
        }
        if 2 * self.nodes.len() >= self.slots.len() {
            self.grow()?;
        }
        let slot = self.slot_of(node);
        if self.slots[slot] == 0 {
            self.meter.budget.push(&mut self.nodes, node)?;
            self.slots[slot] = self.nodes.len() as u32 - 1;
        }
        Ok(Set(self.slots[slot]))
    }

    /// The slot that has a node, or else the free one for it.
    #[inline]
    fn slot_of(&self, node: Node) -> usize {
        let mut slot = slot([node.variable, node.next[0].0, node.next[1].0], self.slots.len());
        while self.slots[slot] != 0 && self.nodes[self.slots[slot] as usize] != node {
            slot = (slot + 1) & (self.slots.len() - 1);
        }
        slot
    }

    #[cold]
    fn grow(&mut self) -> Result<(), Exhausted> {
        /// A larger cache lies outside the processor's, and saves less than it costs.
        const MOST_CACHED: usize = 1 << 18;
        let length = u32::try_from(2 * self.slots.len()).map_err(|_| Exhausted::Memory)? as usize;
        self.slots = self.meter.budget.filled(0, length)?;
        for number in 2..self.nodes.len() {
            let slot = self.slot_of(self.nodes[number]);
            self.slots[slot] = number as u32;
        }
        if self.cache.len() < MOST_CACHED {
            // An entry's slot is now the same, or so much further on.
            self.meter.budget.ensure_room(size_of_val(&self.cache[..]))?;
            self.cache.extend_from_within(..);
        }
        Ok(())
    }
}

/// Where three words go in a table whose length is a power of two.
#[inline]
fn slot(words: [u32; 3], length: usize) -> usize {
    let [first, second, third] = words.map(u64::from);
    let mixed = (second << 32 | third).wrapping_add(first.wrapping_mul(0xd6e8_feb8_6659_fd93));
    let mixed = (mixed ^ mixed >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (mixed >> 32) as usize & (length - 1)
}
