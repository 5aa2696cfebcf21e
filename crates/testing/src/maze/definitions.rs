//! The fields of an audit, straight from their definitions, over every moment of a small level.

use std::collections::{BTreeSet, HashMap};

use moonring_level::{Goal, Place};

use crate::maze::levels::{NAMES, Sample};
use crate::maze::plain::{Formula, Moment, Plan};

/// The most moments that are listed; a level with more is passed over.
const MOST_MOMENTS: usize = 5000;

pub type Key = (Place, String);
pub type Door = (Place, Option<Place>, String);

/// Every moment that a legal walk leads to, the nearest first.
pub struct Walks<'a> {
    sample: &'a Sample,
    moments: Vec<Moment>,
    steps: Vec<usize>,
    /// For each moment, the steps that lead to it.
    before: Vec<Vec<Arrival<'a>>>,
}

/// The moment before a step, and the doors and the places of that step.
type Arrival<'a> = (usize, &'a [usize], [usize; 2]);

impl<'a> Walks<'a> {
    pub fn new(sample: &'a Sample) -> Option<Self> {
        let plan = &sample.plan;
        let mut moments = vec![plan.start()];
        let mut steps = vec![0];
        let mut before = vec![vec![]];
        let mut numbers = HashMap::from([(plan.start(), 0)]);
        for now in 0..MOST_MOMENTS {
            let Some(moment) = moments.get(now).cloned() else {
                return Some(Self { sample, moments, steps, before });
            };
            for (next, doors, ends) in
                if plan.is_goal(&moment) { vec![] } else { plan.after(&moment) }
            {
                let number = *numbers.entry(next.clone()).or_insert(moments.len());
                if number == moments.len() {
                    moments.push(next);
                    steps.push(steps[now] + 1);
                    before.push(vec![]);
                }
                before[number].push((now, doors, ends));
            }
        }
        None
    }

    /// For each moment, whether the goal can be reached from it through no door that `is_shut`.
    fn live(&self, is_shut: impl Fn(usize) -> bool) -> Vec<bool> {
        let is_goal = |&now: &usize| self.sample.plan.is_goal(&self.moments[now]);
        let mut pending: Vec<usize> = (0..self.moments.len()).filter(is_goal).collect();
        let mut live = vec![false; self.moments.len()];
        while let Some(now) = pending.pop() {
            if !std::mem::replace(&mut live[now], true) {
                let open =
                    self.before[now].iter().filter(|step| !step.1.iter().any(|&d| is_shut(d)));
                pending.extend(open.map(|step| step.0));
            }
        }
        live
    }

    pub fn is_solvable(&self) -> bool {
        self.live(|_| false)[0]
    }

    pub fn soft_lock_steps(&self) -> Option<usize> {
        let live = self.live(|_| false);
        live.iter().position(|&live| !live).filter(|_| live[0]).map(|lost| self.steps[lost])
    }

    pub fn fatal_steps(&self) -> BTreeSet<[Place; 2]> {
        let live = self.live(|_| false);
        let into_lost =
            self.before.iter().zip(&live).filter(|(_, live)| !**live).flat_map(|(steps, _)| steps);
        into_lost
            .filter(|step| live[step.0])
            .map(|step| step.2.map(|end| self.sample.place(end)))
            .collect()
    }

    pub fn keys(&self, reachable: bool) -> Vec<Key> {
        let taken = self.moments.iter().fold(0, |taken, moment| taken | moment.taken);
        self.named(
            (0..self.sample.plan.keys.len()).filter(|key| (taken >> key & 1 == 1) == reachable),
        )
    }

    pub fn required_keys(&self) -> Vec<&'static str> {
        let is_required = |&kind: &usize| {
            self.is_solvable()
                && Plan { barred: Some(kind), ..self.sample.plan.clone() }.fewest_steps().is_none()
        };
        (0..self.sample.plan.spent.len()).filter(is_required).map(|kind| NAMES[kind]).collect()
    }

    pub fn required_doors(&self) -> Vec<Door> {
        let is_required = |&door: &usize| self.is_solvable() && !self.live(|shut| shut == door)[0];
        sorted((0..self.sample.plan.doors.len()).filter(is_required).map(|door| self.door(door)))
    }

    pub fn spheres(&self) -> Vec<Vec<Key>> {
        let plan = &self.sample.plan;
        let stops = |place| self.sample.level.goal() == Goal::Exit && plan.exits.contains(place);
        let mut spheres = Vec::new();
        let mut listed = Vec::new();
        loop {
            let has = |kind, count| {
                plan.count(listed.iter().map(|key| 1_u64 << key).sum(), kind) >= count
            };
            let favour = |part: &Formula| match *part {
                Formula::Keys(kind, count) => Some(has(kind, count)),
                Formula::Flag(_) | Formula::Not(_) => Some(true),
                _ => None,
            };
            let is_open = |(index, way): &(usize, &(usize, usize, Vec<usize>))| {
                way.2.iter().flat_map(|&door| &plan.doors[door]).all(|need| has(need.0, need.1))
                    && plan.conditions.get(index).is_none_or(|formula| formula.holds(&favour))
            };
            let mut reached = BTreeSet::new();
            let mut pending = plan.starts.clone();
            while let Some(place) = pending.pop() {
                if reached.insert(place) {
                    let leaving = plan
                        .passages
                        .iter()
                        .enumerate()
                        .filter(|way| way.1.0 == place && !stops(&way.1.0));
                    pending.extend(leaving.filter(is_open).map(|way| way.1.1));
                }
            }
            let is_new =
                |key: &usize| reached.contains(&plan.keys[*key].0) && !listed.contains(key);
            let new: Vec<usize> = (0..plan.keys.len()).filter(is_new).collect();
            if new.is_empty() {
                return spheres;
            }
            listed.extend(&new);
            spheres.push(self.named(new.into_iter()));
        }
    }

    pub fn places(&self) -> BTreeSet<Place> {
        self.moments
            .iter()
            .flat_map(|moment| &moment.walkers)
            .map(|&place| self.sample.place(place))
            .collect()
    }

    /// The doors that no walk passes, on the passages from where one gets to; and those of them
    /// that are alone on such a passage.
    pub fn shut_doors(&self) -> [BTreeSet<Door>; 2] {
        let passed: BTreeSet<_> = self.before.iter().flatten().flat_map(|step| step.1).collect();
        let places = self.places();
        let plan = &self.sample.plan;
        let met = plan
            .passages
            .iter()
            .enumerate()
            .filter(|way| places.contains(&self.sample.place(way.1.0)));
        [usize::MAX, 1].map(|most| {
            let doors = met
                .clone()
                .filter(|way| {
                    way.1.2.len() + usize::from(plan.conditions.contains_key(&way.0)) <= most
                })
                .flat_map(|way| &way.1.2);
            doors.filter(|door| !passed.contains(door)).map(|&door| self.door(door)).collect()
        })
    }

    fn named(&self, keys: impl Iterator<Item = usize>) -> Vec<Key> {
        let keys = keys.map(|key| self.sample.plan.keys[key]);
        sorted(keys.map(|(place, kind)| (self.sample.place(place), NAMES[kind].to_owned())))
    }

    /// Its name has the kinds in the alphabet's order.
    fn door(&self, door: usize) -> Door {
        let plan = &self.sample.plan;
        let name = plan.doors[door].iter().map(|need| NAMES[need.0]).collect::<Vec<_>>().join("+");
        if let Some(&cell) = plan.door_cells.get(door) {
            return (self.sample.place(cell), None, name);
        }
        let (from, to, _) = plan.passages.iter().find(|way| way.2.contains(&door)).unwrap();
        (self.sample.place(*from), Some(self.sample.place(*to)), name)
    }
}

fn sorted<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut items: Vec<T> = items.collect();
    items.sort();
    items
}
