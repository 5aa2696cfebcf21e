//! Random requests to fill a small level, and their good placements by brute force.

use std::collections::BTreeSet;

use moonring::Budget;
use moonring::maze::{Filler, Flaw, Goal, Place, Pool};
use moonring_testing::Random;
use moonring_testing::maze::definitions::Walks;
use moonring_testing::maze::levels::{self, NAMES, Sample};
use moonring_testing::maze::plain::Formula;
use serde_json::{Value, json};

/// A place that no passage enters.
pub(super) const NOWHERE: usize = 9999;

/// The item at each location.
pub(super) type Placement = Vec<Option<usize>>;

#[derive(Debug)]
pub(super) struct Location {
    pub(super) place: usize,
    is_tagged: bool,
    is_excluded: bool,
    is_priority: bool,
    placed: Option<usize>,
}

#[derive(Debug)]
struct Item {
    /// A kind for each key.
    gives: Vec<usize>,
    /// Without the copy that the player starts with.
    count: usize,
    starts_with: bool,
    /// Whether it must lie in a tagged location, or must not.
    tagged: Option<bool>,
    is_early: bool,
}

#[derive(Debug)]
pub(super) struct Request {
    pub(super) sample: Sample,
    pub(super) locations: Vec<Location>,
    items: Vec<Item>,
    pub(super) allowed: Vec<Flaw>,
    accepted: BTreeSet<[Place; 2]>,
}

impl Request {
    pub(super) fn new(seed: u64) -> Option<Self> {
        let random = &mut Random::new(seed);
        let sample =
            random.pick(&[levels::small, levels::logical, levels::logical, levels::spending])(seed);
        let plan = &sample.plan;
        if sample.is_wide {
            return None;
        }
        let mut places: Vec<usize> = plan.keys.iter().map(|key| key.0).collect();
        places.extend((0..3).filter(|_| !plan.bare.is_empty()).map(|_| *random.pick(&plan.bare)));
        places.sort_unstable();
        places.dedup();
        random.shuffle(&mut places);
        places.truncate(2 + random.below(4));

        let rarity = *random.pick(&[4, 12, 1000]);
        let is_tagged: Vec<bool> = places.iter().map(|_| random.chance(1, 2)).collect();
        let item = |random: &mut Random| Item {
            gives: (0..=usize::from(random.chance(1, 5)))
                .map(|_| random.below(plan.spent.len()))
                .collect(),
            count: 1 + usize::from(random.chance(1, 4)),
            starts_with: random.chance(1, 2 * rarity),
            tagged: Some(random.chance(1, 2))
                .filter(|_| is_tagged.contains(&true) && random.chance(1, rarity)),
            is_early: random.chance(1, rarity),
        };
        let items: Vec<Item> = (0..=random.below(3)).map(|_| item(random)).collect();
        let location = |(index, place)| {
            let is_excluded = random.chance(1, 2 * rarity);
            Location {
                place,
                is_tagged: is_tagged[index],
                is_excluded,
                is_priority: !is_excluded && random.chance(1, rarity),
                placed: (index < items.len() && random.chance(1, 2 * rarity)).then_some(index),
            }
        };
        let locations = places.into_iter().enumerate().map(location).collect();
        let flaws = [Flaw::SoftLock, Flaw::UnreachableKeys].into_iter();
        let allowed = flaws.filter(|_| random.chance(1, 5)).collect();
        let mut accepted = Walks::new(&sample)?.fatal_steps();
        let accepts = random.chance(1, 3);
        accepted.retain(|_| accepts && random.chance(3, 4));
        Some(Self { sample, locations, items, allowed, accepted })
    }

    pub(super) fn filler(&self) -> Filler {
        let pool = Pool::parse(&self.pool().to_string()).unwrap();
        let filler = Filler::new(&self.sample.level, &pool, &Budget::new()).unwrap();
        filler.with_allowed(&self.allowed).with_accepted(self.accepted.iter().cloned())
    }

    pub(super) fn pool(&self) -> Value {
        let at = |location: &Location| match self.sample.place(location.place) {
            Place::Cell(row, column) => json!([row, column]),
            Place::Room(name) => json!(name),
        };
        let tags = |is_tagged: bool| Vec::from_iter(is_tagged.then_some("tag"));
        let location = |it: &Location| json!({"at": at(it), "tags": tags(it.is_tagged), "excluded": it.is_excluded, "priority": it.is_priority});
        let item = |(index, it): (usize, &Item)| {
            let gift = |&kind: &usize| {
                (NAMES[kind], it.gives.iter().filter(|&&other| other == kind).count())
            };
            json!({
                "name": index.to_string(),
                "gives": it.gives.iter().map(gift).collect::<Value>(),
                "count": it.count + usize::from(it.starts_with),
                "only": tags(it.tagged == Some(true)),
                "never": tags(it.tagged == Some(false)),
                "early": it.is_early,
            })
        };
        let placed =
            |it: &Location| it.placed.map(|item| json!({"at": at(it), "item": item.to_string()}));
        let start_with = (0..self.items.len()).filter(|&item| self.items[item].starts_with);
        json!({
            "version": 1,
            "locations": self.locations.iter().map(location).collect::<Value>(),
            "items": self.items.iter().enumerate().map(item).collect::<Value>(),
            "placed": self.locations.iter().filter_map(placed).collect::<Value>(),
            "start_with": start_with.map(|item| item.to_string()).collect::<Value>(),
        })
    }

    /// The level with each of these items at its place.
    pub(super) fn with_items(&self, items: impl Iterator<Item = (usize, usize)>) -> Sample {
        let mut plan = self.sample.plan.clone();
        plan.keys.retain(|(place, kind)| {
            !self.locations.iter().any(|location| location.place == *place)
                || !self.items.iter().any(|item| item.gives.contains(kind))
        });
        let start_with = (0..self.items.len()).filter(|&item| self.items[item].starts_with);
        let start = plan.starts[0];
        for (place, item) in items.chain(start_with.map(|item| (start, item))) {
            plan.keys.extend(self.items[item].gives.iter().map(|&kind| (place, kind)));
        }
        Sample { level: self.sample.level.clone(), plan, is_wide: false }
    }

    /// `None` if some placement has too many states to list.
    pub(super) fn good_placements(&self) -> Option<BTreeSet<Placement>> {
        let copies = self
            .items
            .iter()
            .enumerate()
            .flat_map(|(index, item)| vec![(NOWHERE, index); item.count]);
        let early = Walks::new(&self.with_items(copies))?.places();
        let mut placements = vec![Vec::new()];
        for location in &self.locations {
            let is_early = early.contains(&self.sample.place(location.place));
            let choices = (0..self.items.len()).map(Some).chain([None]);
            let choices: Vec<_> =
                choices.filter(|&item| self.admits(location, item, is_early)).collect();
            let longer = |before: &Placement| {
                choices.iter().map(|&item| [&before[..], &[item]].concat()).collect::<Vec<_>>()
            };
            placements = placements.iter().flat_map(longer).collect();
        }
        let mut good = BTreeSet::new();
        for placement in placements {
            let copies = |item| placement.iter().filter(|&&other| other == Some(item)).count();
            let is_whole =
                self.items.iter().enumerate().all(|(index, item)| copies(index) == item.count);
            if is_whole && self.passes(&placement)? {
                good.insert(placement);
            }
        }
        Some(good)
    }

    fn admits(&self, location: &Location, item: Option<usize>, is_early: bool) -> bool {
        let rules = item.map(|item| &self.items[item]);
        let is_needed =
            rules.is_some_and(|it| it.gives.iter().any(|&kind| is_needed(&self.sample, kind)));
        location.placed.is_none_or(|placed| Some(placed) == item)
            && if is_needed { !location.is_excluded } else { !location.is_priority }
            && rules.is_none_or(|it| {
                it.tagged.is_none_or(|tagged| tagged == location.is_tagged)
                    && (is_early || !it.is_early)
            })
    }

    fn passes(&self, placement: &Placement) -> Option<bool> {
        let items = self
            .locations
            .iter()
            .zip(placement)
            .filter_map(|(at, item)| Some((at.place, (*item)?)));
        let sample = self.with_items(items.clone());
        let walks = Walks::new(&sample)?;
        let reached = walks.places();
        Some(
            walks.is_solvable()
                && (self.allowed.contains(&Flaw::SoftLock)
                    || walks.fatal_steps().is_subset(&self.accepted))
                && (self.allowed.contains(&Flaw::UnreachableKeys)
                    || items.into_iter().all(|item| reached.contains(&sample.place(item.0)))),
        )
    }
}

fn is_needed(sample: &Sample, kind: usize) -> bool {
    fn mentions(formula: &Formula, kind: usize) -> bool {
        match formula {
            Formula::Keys(its, _) => *its == kind,
            Formula::Flag(_) => false,
            Formula::Not(part) => mentions(part, kind),
            Formula::And(parts) | Formula::Or(parts) => parts.iter().any(|it| mentions(it, kind)),
        }
    }
    let plan = &sample.plan;
    !matches!(plan.goal, Some(Goal::Exit | Goal::Win))
        || sample.level.doors().any(|door| door.name().split('+').any(|name| name == NAMES[kind]))
        || plan.conditions.values().chain(&plan.win).any(|formula| mentions(formula, kind))
}
