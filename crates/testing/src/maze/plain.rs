//! The rules once more, in their plainest form, with no code of the product.

use std::collections::{BTreeMap, HashSet};

use moonring_level::Goal;

/// So many keys of each kind.
pub type Needs = Vec<(usize, u32)>;

#[derive(Clone, Debug)]
pub enum Formula {
    Keys(usize, u32),
    Flag(usize),
    Not(Box<Self>),
    And(Box<[Self; 2]>),
    Or(Box<[Self; 2]>),
}

impl Formula {
    /// `leaf` may answer for any part.
    pub fn holds(&self, leaf: &dyn Fn(&Self) -> Option<bool>) -> bool {
        leaf(self).unwrap_or_else(|| match self {
            Self::Not(part) => !part.holds(leaf),
            Self::And(parts) => parts.iter().all(|part| part.holds(leaf)),
            Self::Or(parts) => parts.iter().any(|part| part.holds(leaf)),
            Self::Keys(..) | Self::Flag(_) => unreachable!(),
        })
    }
}

/// A level as lists. Cells are numbered in reading order.
#[derive(Clone, Debug, Default)]
pub struct Plan {
    pub goal: Option<Goal>,
    pub starts: Vec<usize>,
    pub exits: Vec<usize>,
    /// The place and the kind of each key.
    pub keys: Vec<(usize, usize)>,
    pub spent: Vec<bool>,
    pub doors: Vec<Needs>,
    /// On a grid, the first cell of each door.
    pub door_cells: Vec<usize>,
    /// The rooms, or the cells that are bare floor.
    pub bare: Vec<usize>,
    /// From, to, and the doors.
    pub passages: Vec<(usize, usize, Vec<usize>)>,
    /// By the index of their passage.
    pub conditions: BTreeMap<usize, Formula>,
    /// The place; 0 to set, 1 to clear or 2 to toggle; and the flag. In order.
    pub switches: Vec<(usize, usize, usize)>,
    pub flags_on: u64,
    pub win: Option<Formula>,
    pub warp: bool,
    /// The kind whose doors stay shut, and of which conditions see none.
    pub barred: Option<usize>,
}

/// Positions, and a bit for each key taken, for each door opened and for each flag that is on.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Moment {
    pub walkers: Vec<usize>,
    pub taken: u64,
    pub opened: u64,
    pub flags: u64,
}

impl Plan {
    /// The fewest steps, by breadth-first search over moments.
    pub fn fewest_steps(&self) -> Option<usize> {
        let mut layer = vec![self.start()];
        let mut seen: HashSet<_> = layer.iter().cloned().collect();
        for steps in 0.. {
            if layer.is_empty() || layer.iter().any(|now| self.is_goal(now)) {
                return (!layer.is_empty()).then_some(steps);
            }
            let next = layer.iter().flat_map(|now| self.after(now)).map(|next| next.0);
            layer = next.filter(|next| seen.insert(next.clone())).collect();
        }
        unreachable!()
    }

    pub fn start(&self) -> Moment {
        let taken = self.starts.iter().fold(0, |taken, &start| taken | self.keys_at(start));
        Moment { walkers: self.starts.clone(), taken, opened: 0, flags: self.flags_on }
    }

    fn keys_at(&self, place: usize) -> u64 {
        (0..self.keys.len()).filter(|&key| self.keys[key].0 == place).map(|key| 1 << key).sum()
    }

    pub fn count(&self, taken: u64, kind: usize) -> u32 {
        (0..self.keys.len()).filter(|&k| taken >> k & 1 == 1 && self.keys[k].1 == kind).count()
            as u32
    }

    fn needs(&self, doors: u64) -> Needs {
        let doors = (0..self.doors.len()).filter(|door| doors >> door & 1 == 1);
        doors.flat_map(|door| self.doors[door].clone()).collect()
    }

    fn holds(&self, formula: &Formula, now: &Moment) -> bool {
        formula.holds(&|part| match *part {
            Formula::Flag(flag) => Some(now.flags >> flag & 1 == 1),
            Formula::Keys(kind, _) if self.barred == Some(kind) => Some(false),
            Formula::Keys(kind, count) => {
                let paid = self
                    .needs(now.opened)
                    .into_iter()
                    .filter(|need| need.0 == kind && self.spent[kind]);
                Some(self.count(now.taken, kind) >= count + paid.map(|need| need.1).sum::<u32>())
            }
            _ => None,
        })
    }

    pub fn is_goal(&self, now: &Moment) -> bool {
        let on_exit = now.walkers.iter().any(|place| self.exits.contains(place));
        let has_kinds = || self.keys.iter().all(|&(_, kind)| self.count(now.taken, kind) > 0);
        let has_keys = now.taken.count_ones() as usize == self.keys.len();
        match self.goal.unwrap() {
            Goal::Exit => on_exit,
            Goal::Keys => has_kinds(),
            Goal::KeysThenExit => on_exit && has_kinds(),
            Goal::EveryKey => has_keys,
            Goal::EveryKeyThenExit => on_exit && has_keys,
            _ => self.holds(self.win.as_ref().unwrap(), now),
        }
    }

    /// Whether the keys taken pay for all of these doors.
    fn affords(&self, taken: u64, opened: u64) -> bool {
        let needs = self.needs(opened);
        needs.iter().all(|&(kind, count)| {
            let in_all = needs.iter().filter(|need| need.0 == kind).map(|need| need.1).sum();
            self.barred != Some(kind)
                && self.count(taken, kind) >= if self.spent[kind] { in_all } else { count }
        })
    }

    /// The moments one step on, each with the doors that the step passes and its two places.
    pub fn after(&self, now: &Moment) -> Vec<(Moment, &[usize], [usize; 2])> {
        let costs = |door: &&usize| self.doors[**door].iter().any(|need| self.spent[need.0]);
        let with = |opened: u64, door: &usize| opened | 1 << door;
        let mut after = Vec::new();
        for (walker, &place) in now.walkers.iter().enumerate() {
            let leaving =
                self.passages.iter().enumerate().filter(|(_, passage)| passage.0 == place);
            let open = leaving.filter(|(index, (_, _, doors))| {
                self.conditions.get(index).is_none_or(|formula| self.holds(formula, now))
                    && (doors.is_empty()
                        || self.affords(now.taken, doors.iter().fold(now.opened, with)))
            });
            let warp =
                Some((self.starts[walker], &[][..])).filter(|warp| self.warp && warp.0 != place);
            for (to, doors) in open.map(|(_, (_, to, doors))| (*to, &doors[..])).chain(warp) {
                let mut next = now.clone();
                next.walkers[walker] = to;
                next.opened = doors.iter().filter(costs).fold(now.opened, with);
                next.taken |= self.keys_at(to);
                for &(_, effect, flag) in self.switches.iter().filter(|switch| switch.0 == to) {
                    next.flags =
                        [next.flags | 1 << flag, next.flags & !(1 << flag), next.flags ^ 1 << flag]
                            [effect];
                }
                after.push((next, doors, [place, to]));
            }
        }
        after
    }
}
