//! Blocks, and what places do beyond holding keys and switches: ice, resets, tolls and teleports.

use std::collections::BTreeMap;

use moonring_core::text::quoted;
use moonring_core::{Error, Result};

use super::{Effect, Logic, Model, Need, Passage, Shape, Spot, WARP};

/// The bits that say what a place does.
pub mod feature {
    /// What enters it slides on.
    pub const ICE: u8 = 1;
    /// Every entry puts all blocks back where they began.
    pub const RESETS: u8 = 2;
    /// Its switches act on the first entry only.
    pub const ONCE: u8 = 4;
    /// Entering it spends keys: on a graph, by some passage.
    pub const TOLL: u8 = 8;
    /// Entering it puts the walker on a landing.
    pub const TELEPORT: u8 = 16;
    /// Teleports lead there.
    pub const LANDING: u8 = 32;
    /// Conditions see whether a block or a walker stands there.
    pub const PLATE: u8 = 64;
    /// Conditions see whether a block stands there, and it is no plate.
    pub const TARGET: u8 = 128;
}

/// All the rules of a level that move something, or that the engines for keys and doors do not know.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Mechanics {
    /// Where the blocks begin, in order.
    pub blocks: Vec<Spot>,
    /// The [`feature`]s of each place; empty if no place has any.
    features: Vec<u8>,
    /// Those that some place has.
    present: u8,
    /// The index in the level's locks of what each cell with a toll takes.
    pub(crate) tolls: BTreeMap<Spot, u32>,
    /// The landing of each teleport.
    pub teleports: BTreeMap<Spot, Spot>,
}

impl Mechanics {
    /// The [`feature`]s of a place.
    #[inline]
    pub fn features(&self, spot: Spot) -> u8 {
        self.features.get(spot as usize).copied().unwrap_or(0)
    }

    /// Whether a place has any of these features.
    #[inline]
    pub fn has(&self, spot: Spot, features: u8) -> bool {
        self.features(spot) & features != 0
    }

    /// Whether some place has any of these features.
    #[inline]
    pub fn uses(&self, features: u8) -> bool {
        self.present & features != 0
    }

    /// The places that have any of these features, in order.
    pub fn places(&self, features: u8) -> impl Iterator<Item = Spot> {
        (0..self.features.len() as Spot).filter(move |&spot| self.has(spot, features))
    }

    /// Whether a slide might go round for ever, which takes a landing on ice.
    pub(super) fn may_slide_for_ever(&self) -> bool {
        self.teleports.values().any(|&landing| self.has(landing, feature::ICE))
    }
}

impl Model {
    /// Whether it has a rule that only [`Self::advance`] and the engine for blocks know. A level
    /// that has none means no more than its passages, keys, doors, switches and conditions.
    pub fn has_mechanics(&self) -> bool {
        use feature::{ICE, PLATE, TARGET, TELEPORT, TOLL};
        !self.mechanics.blocks.is_empty()
            || self.mechanics.uses(ICE | TOLL | TELEPORT | PLATE | TARGET)
            || (self.mechanics.uses(feature::ONCE) && self.once_matters())
    }

    /// Setting a flag again changes nothing unless something turns it off, and likewise for clearing.
    fn once_matters(&self) -> bool {
        let mut effects = vec![0_u8; self.flag_numbers().end as usize];
        for switch in &self.logic.switches {
            effects[switch.flag as usize] |= 1 << switch.effect as u8;
        }
        self.logic.switches.iter().any(|switch| {
            self.mechanics.has(switch.spot, feature::ONCE)
                && (switch.effect == Effect::Toggles
                    || effects[switch.flag as usize].count_ones() > 1)
        })
    }

    /// Gives a place [`feature::ONCE`] or [`feature::RESETS`], or takes it away.
    pub fn set_feature(&mut self, spot: Spot, feature: u8, is_on: bool) {
        let Mechanics { features, present, .. } = &mut self.mechanics;
        features.resize(self.marks.len(), 0);
        features[spot as usize] &= !feature;
        features[spot as usize] |= if is_on { feature } else { 0 };
        *present = features.iter().fold(0, |all, features| all | features);
        if *present == 0 {
            features.clear();
        }
    }

    /// The keys that taking a passage spends every time. The warp is free.
    #[inline]
    pub fn toll(&self, passage: Passage) -> &[Need] {
        self.toll_lock(passage).map_or(&[], |lock| &self.locks[lock as usize])
    }

    /// The index of [`Self::toll`] in the locks.
    #[inline]
    pub(crate) fn toll_lock(&self, passage: Passage) -> Option<u32> {
        if !self.mechanics.has(passage.to, feature::TOLL) || passage.way == WARP {
            return None;
        }
        match &self.shape {
            Shape::Grid(_) => self.mechanics.tolls.get(&passage.to).copied(),
            Shape::Graph(graph) => graph.link(passage.way).toll,
        }
    }

    /// Where a walker stands after it has entered a place: there, or on the landing of its teleport.
    #[inline]
    pub fn landing(&self, spot: Spot) -> Spot {
        if self.mechanics.has(spot, feature::TELEPORT) {
            self.mechanics.teleports[&spot]
        } else {
            spot
        }
    }
}

/// [`Mechanics`] under construction.
#[derive(Clone, Debug, Default)]
pub(super) struct MechanicsBuilder {
    pub(super) blocks: Vec<Spot>,
    pub(super) features: Vec<(Spot, u8)>,
    pub(super) tolls: BTreeMap<Spot, u32>,
    pub(super) teleports: Vec<(Spot, String)>,
    pub(super) landings: Vec<(Spot, String)>,
}

/// A mistake, and the place where it is.
type Fault = (Error, Spot);

impl MechanicsBuilder {
    /// The mechanics of a level with so many places, these starts and this logic.
    pub(super) fn finish(
        mut self,
        places: usize,
        starts: &[Spot],
        logic: &Logic,
    ) -> Result<Mechanics, Fault> {
        self.blocks.sort_unstable();
        self.blocks.dedup();
        let teleports = self.pair_teleports()?;
        let mut mechanics =
            Mechanics { blocks: self.blocks, tolls: self.tolls, teleports, ..Mechanics::default() };
        for (spot, feature) in self.features {
            mechanics.features.resize(places, 0);
            mechanics.features[spot as usize] |= feature;
        }
        for features in &mut mechanics.features {
            // Where a cell is both, which of its names is which stands in the logic.
            if *features & feature::PLATE != 0 {
                *features &= !feature::TARGET;
            }
            mechanics.present |= *features;
        }
        let fault = |cause: &str, spot| Err((Error::invalid(cause), spot));
        for &block in &mechanics.blocks {
            if mechanics.has(block, feature::RESETS) {
                return fault("a cell that resets the blocks cannot hold one at first", block);
            } else if mechanics.has(block, feature::TELEPORT | feature::LANDING) {
                return fault("a block cannot stand on a teleport or a landing", block);
            } else if starts.contains(&block) {
                return fault("a block cannot begin on a start", block);
            }
        }
        let has_switch =
            |spot: &Spot| logic.switches.binary_search_by_key(spot, |s| s.spot).is_ok();
        if let Some(spot) = mechanics.places(feature::ONCE).find(|spot| !has_switch(spot)) {
            return fault("`once` needs a `sets`, `clears` or `toggles` beside it", spot);
        }
        Ok(mechanics)
    }

    fn pair_teleports(&self) -> Result<BTreeMap<Spot, Spot>, Fault> {
        let mut landings = BTreeMap::new();
        for (spot, name) in &self.landings {
            if landings.insert(name, *spot).is_some_and(|other| other != *spot) {
                let cause = format!("this is a second landing {}; there must be one", quoted(name));
                return Err((Error::invalid(cause), *spot));
            }
        }
        let mut teleports = BTreeMap::new();
        for (spot, name) in &self.teleports {
            let Some(&landing) = landings.get(name) else {
                let cause = format!("the teleport {} has no landing", quoted(name));
                return Err((Error::invalid(cause), *spot));
            };
            if teleports.insert(*spot, landing).is_some_and(|other| other != landing) {
                return Err((Error::invalid("this cell teleports to two landings"), *spot));
            }
        }
        Ok(teleports)
    }
}
