//! Why a level cannot be finished.

use moonring_core::budget::Meter;
use moonring_core::{Budget, Exhausted};
use moonring_level::Level;
use moonring_level::model::{
    Condition, Model, Need, Passage, Place, PlacedDoor, PlacedKey, Spot, feature,
};
use rustc_hash::FxHashSet;

use super::reached::Reached;
use crate::blocks::{self, Wanted};
use crate::reach::finish::can_finish_on;
use crate::reach::scope::{Ending, Scope};
use crate::reach::zone_graph::ZoneGraph;
use crate::reach::zones::NO_ZONE;

/// How far the walks of an unsolvable level get, taken all together.
///
/// With spent keys or one-way passages, all that the goal asks for may be within reach of some
/// walk, though no single walk reaches all of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Impasse {
    /// For each spot, whether some walk gets there.
    reached: Vec<bool>,
    reaches_exit: bool,
    keys: Vec<PlacedKey>,
    missing_kinds: Vec<String>,
    shut_doors: Vec<ShutDoor>,
    unmet_conditions: Vec<UnmetCondition>,
}

impl Impasse {
    /// How many cells or rooms some walk gets to, the starts included.
    #[must_use]
    #[doc(hidden)]
    pub fn places_reached(&self) -> usize {
        self.reached.iter().filter(|&&reached| reached).count()
    }

    /// Whether some walk gets to this place of the level.
    #[must_use]
    pub fn reaches(&self, level: &Level, place: &Place) -> bool {
        let level = Model::of(level);
        level.spot(place).is_some_and(|spot| self.reaches_spot(spot))
    }

    #[doc(hidden)]
    pub fn reaches_spot(&self, spot: Spot) -> bool {
        self.reached.get(spot as usize) == Some(&true)
    }

    /// Whether some walk gets to an exit, as it may where the goal asks for keys.
    #[must_use]
    #[doc(hidden)]
    pub fn reaches_exit(&self) -> bool {
        self.reaches_exit
    }

    /// The keys that some walk picks up.
    #[must_use]
    #[doc(hidden)]
    pub fn keys(&self) -> &[PlacedKey] {
        &self.keys
    }

    /// The names of the kinds that lie in the level, but that no walk picks up.
    #[must_use]
    #[doc(hidden)]
    pub fn missing_kinds(&self) -> &[String] {
        &self.missing_kinds
    }

    /// The doors that some walk comes up to, and that none passes.
    #[must_use]
    pub fn shut_doors(&self) -> &[ShutDoor] {
        &self.shut_doors
    }

    /// The conditions that some walk comes up to, and behind which none gets.
    #[must_use]
    pub fn unmet_conditions(&self) -> &[UnmetCondition] {
        &self.unmet_conditions
    }
}

/// A condition that keeps every walk out of a place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnmetCondition {
    text: String,
    from: Place,
    to: Place,
    /// The spots of those places.
    #[doc(hidden)]
    pub ends: [Spot; 2],
}

impl UnmetCondition {
    /// As the level has it. A toll is one too, as in `toll 2 bomb`.
    #[must_use]
    pub fn text(&self) -> &str {
        &self.text
    }

    /// A place before it that some walk gets to.
    #[must_use]
    pub fn from(&self) -> &Place {
        &self.from
    }

    /// The cell that has it, or the room behind it.
    #[must_use]
    pub fn to(&self) -> &Place {
        &self.to
    }
}

/// A door that stays shut.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ShutDoor {
    door: PlacedDoor,
    wants: Vec<Want>,
}

impl ShutDoor {
    /// Which door it is.
    #[must_use]
    pub fn door(&self) -> &PlacedDoor {
        &self.door
    }

    /// The keys for want of which it stays shut: at least one kind.
    #[must_use]
    pub fn wants(&self) -> &[Want] {
        &self.wants
    }
}

/// Keys of one kind that a [`ShutDoor`] needs.
///
/// Where enough are [`within_reach`](Self::within_reach), no walk brings them to the door: they
/// are spent on the way, or lie past a point of no return.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Want {
    name: String,
    needed: usize,
    within_reach: usize,
    in_level: usize,
}

impl Want {
    /// The name of the kind.
    #[must_use]
    pub fn name(&self) -> &str {
        &self.name
    }

    /// How many the door needs.
    #[must_use]
    pub fn needed(&self) -> usize {
        self.needed
    }

    /// How many of them some walk picks up.
    #[must_use]
    #[doc(hidden)]
    pub fn within_reach(&self) -> usize {
        self.within_reach
    }

    /// How many of them the level holds.
    #[must_use]
    #[doc(hidden)]
    pub fn in_level(&self) -> usize {
        self.in_level
    }
}

/// Says why a level is unsolvable: how far the walkers get, and which doors stay shut for want of
/// which keys. Gives `None` for a level that can be finished.
///
/// ```
/// use moonring::Budget;
/// use moonring::maze::{Level, impasse};
///
/// let why = impasse(&Level::parse("0.A.a1")?, &Budget::new())?.unwrap();
/// assert_eq!(why.places_reached(), 2);
/// let want = &why.shut_doors()[0].wants()[0];
/// assert_eq!((want.name(), want.within_reach(), want.in_level()), ("a", 0, 1));
/// # Ok::<(), moonring::Error>(())
/// ```
///
/// # Errors
/// If the budget runs out.
///
/// # Complexity
/// A few floods where nothing can be lost. Spent keys and one-way passages can make it
/// exponential in the number of doors and keys.
pub fn impasse(level: &Level, budget: &Budget) -> Result<Option<Impasse>, Exhausted> {
    let level = Model::of(level);
    let extent = if level.has_mechanics() { extent_with_blocks } else { extent };
    let Some(Extent { reached, entered, passed }) = extent(level, budget)? else { return Ok(None) };
    let is_picked_up = |spot: Spot| entered.as_ref().unwrap_or(&reached)[spot as usize];
    let mut meter = budget.checked_meter()?;

    let mut in_level = vec![0; level.kinds.len()];
    let mut within_reach = vec![0; level.kinds.len()];
    for key in &level.keys {
        in_level[key.kind as usize] += 1;
        within_reach[key.kind as usize] += usize::from(is_picked_up(key.spot));
    }
    let want = |need: &Need| Want {
        name: level.kinds[need.kind as usize].name.clone(),
        needed: need.count as usize,
        within_reach: within_reach[need.kind as usize],
        in_level: in_level[need.kind as usize],
    };
    let shut_door = |door: PlacedDoor| ShutDoor {
        wants: lacking(level.needs(door.index).iter().map(want).collect()),
        door,
    };
    let shut_doors =
        PlacedDoor::list(level, shut_doors(level, &reached, &passed, &within_reach), &mut meter)?;
    let keys = (0..).zip(&level.keys).filter(|(_, key)| is_picked_up(key.spot));
    let missing = (0..level.key_kinds).filter(|&kind| within_reach[kind] == 0);
    Ok(Some(Impasse {
        reaches_exit: level.exits.iter().any(|&exit| reached[exit as usize]),
        keys: PlacedKey::list(level, keys.map(|(index, _)| index).collect(), &mut meter)?,
        missing_kinds: missing.map(|kind| level.kinds[kind].name.clone()).collect(),
        shut_doors: shut_doors.into_iter().map(shut_door).collect(),
        unmet_conditions: unmet_conditions(level, &reached, &mut meter)?,
        reached,
    }))
}

/// How far the walks of a level get that cannot be finished.
struct Extent {
    /// For each place, whether some walk gets there.
    reached: Vec<bool>,
    /// Whether some walk enters it, where a teleport might also put a walker there.
    entered: Option<Vec<bool>>,
    /// For each door, whether some walk passes it.
    passed: Vec<bool>,
}

fn extent(level: &Model, budget: &Budget) -> Result<Option<Extent>, Exhausted> {
    let graph = ZoneGraph::new(level, &level.start(), budget)?;
    if can_finish_on(Scope::new(&graph, Ending::Eager), budget)? {
        return Ok(None);
    }
    let reach = Reached::wholly(&graph, &graph.start, budget)?;
    budget.ensure_room(graph.zone_of.len())?;
    let is_reached = |&zone: &u32| zone != NO_ZONE && reach.zones[zone as usize];
    let reached = graph.zone_of.iter().map(is_reached).collect();
    Ok(Some(Extent { reached, entered: None, passed: reach.doors }))
}

fn extent_with_blocks(level: &Model, budget: &Budget) -> Result<Option<Extent>, Exhausted> {
    if blocks::any_route(level, None, budget)?.is_some() {
        return Ok(None);
    }
    let reach = blocks::reach(level, &level.start(), Wanted::Everything, true, budget)?;
    let reached = (0..level.marks.len() as Spot).map(|spot| reach.has(spot)).collect();
    Ok(Some(Extent { reached, entered: Some(reach.entered), passed: reach.doors }))
}

/// One for each condition and each place that it leads to.
fn unmet_conditions(
    level: &Model,
    reached: &[bool],
    meter: &mut Meter,
) -> Result<Vec<UnmetCondition>, Exhausted> {
    let conditions = level.logic.conditions();
    let mut seen = FxHashSet::default();
    let mut unmet = Vec::new();
    let has_any = !conditions.is_empty() || level.mechanics.uses(feature::TOLL);
    let spots = 0..if has_any { reached.len() as Spot } else { 0 };
    for from in spots.filter(|&spot| reached[spot as usize]) {
        meter.spend(4)?;
        for passage @ Passage { to, when, .. } in level.passages(from) {
            let toll = level.toll(passage);
            let is_guarded = when != Condition::ALWAYS || !toll.is_empty();
            if is_guarded && !reached[to as usize] && seen.insert((to, when, toll)) {
                let paid =
                    |need: &Need| format!("toll {} {}", need.count, level.kind_name(need.kind));
                let text = (when != Condition::ALWAYS).then(|| conditions.text(when).to_owned());
                let texts: Vec<_> = text.into_iter().chain(toll.iter().map(paid)).collect();
                unmet.push(UnmetCondition {
                    text: texts.join(", "),
                    from: level.place(from),
                    to: level.place(to),
                    ends: [from, to],
                });
            }
        }
    }
    Ok(unmet)
}

/// The doors that no walk passes, though one comes up to them. Where some doors of a passage ask
/// for more keys than are within reach, or it has a condition, the others are not to blame.
fn shut_doors(
    level: &Model,
    reached: &[bool],
    passed: &[bool],
    within_reach: &[usize],
) -> Vec<u32> {
    let is_lost_even_relaxed = |&door: &u32| {
        let mut needs = level.needs(door).iter();
        needs.any(|need| within_reach[need.kind as usize] < need.count as usize)
    };
    let is_shut = |&door: &u32| !passed[door as usize] && !level.needs(door).is_empty();
    let mut doors = Vec::new();
    let places = (0..reached.len() as Spot).filter(|&spot| reached[spot as usize]);
    for passage in places.flat_map(|from| level.passages(from)) {
        let has_culprit = passage.when != Condition::ALWAYS
            || !level.toll(passage).is_empty()
            || passage.doors.iter().any(is_lost_even_relaxed);
        let shut = passage.doors.iter().copied().filter(is_shut);
        doors.extend(shut.filter(|door| !has_culprit || is_lost_even_relaxed(door)));
    }
    doors.sort_unstable();
    doors.dedup();
    doors
}

/// Those of a door's needs that are out of reach, or all of them if none is.
fn lacking(mut wants: Vec<Want>) -> Vec<Want> {
    let is_short = |want: &Want| want.within_reach < want.needed;
    if wants.iter().any(is_short) {
        wants.retain(is_short);
    }
    wants
}
