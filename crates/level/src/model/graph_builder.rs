//! Building a graph room by room.

use moonring_core::text::quoted;
use moonring_core::{Error, Result};

use super::graph::Link;
use super::kinds::Catalogue;
use super::level::Built;
use super::logic::LogicBuilder;
use super::mechanics::MechanicsBuilder;
use super::{
    Condition, Door, Effect, Goal, Graph, Key, Level, Model, Need, Shape, Spot, feature, mark,
};

/// A door of a [`GraphBuilder`], to be hung on one passage or several.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DoorId(u32);

/// Builds a [`Level`] as a graph of rooms. A room exists once it is named.
///
/// ```
/// use moonring::Budget;
/// use moonring::maze::{GraphBuilder, solve};
///
/// let mut rooms = GraphBuilder::new();
/// let gate = rooms.door([("small", 2)]);
/// rooms.spent("small").start("hall").exit("yard");
/// rooms.key("hall", "small").key("cellar", "small");
/// rooms.passage("hall", "cellar", &[]).one_way("hall", "yard", &[gate]);
///
/// let solution = solve(&rooms.build()?, &Budget::new());
/// assert_eq!(solution.route().unwrap().as_str(), "hall cellar hall yard");
/// # Ok::<(), moonring::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct GraphBuilder {
    graph: Graph,
    starts: Vec<Spot>,
    exits: Vec<Spot>,
    door_locks: Vec<u32>,
    catalogue: Catalogue,
    mechanics: MechanicsBuilder,
    slots: Vec<Spot>,
    /// How many of the links the latest call added: two for a passage both ways.
    latest_links: usize,
    pub(crate) logic: LogicBuilder,
    goal: Option<Goal>,
}

impl GraphBuilder {
    /// A graph with no rooms.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a room, if it is new.
    pub fn room(&mut self, room: &str) -> &mut Self {
        self.spot(room);
        self
    }

    /// Starts one more walker in a room.
    pub fn start(&mut self, room: &str) -> &mut Self {
        let spot = self.spot(room);
        self.starts.push(spot);
        self
    }

    /// Makes a room an exit.
    pub fn exit(&mut self, room: &str) -> &mut Self {
        let spot = self.spot(room);
        self.exits.push(spot);
        self
    }

    /// Lays one more key in a room.
    pub fn key(&mut self, room: &str, kind: &str) -> &mut Self {
        let key = Key { spot: self.spot(room), kind: self.catalogue.kind(kind) };
        self.catalogue.keys.push(key);
        self
    }

    /// A new door that needs so many keys of each kind. Once opened it is open on every passage
    /// that it guards.
    pub fn door<'a>(&mut self, needs: impl IntoIterator<Item = (&'a str, u32)>) -> DoorId {
        let lock = self.lock(needs);
        self.door_locks.push(lock);
        DoorId(self.door_locks.len() as u32 - 1)
    }

    /// The number of a list of needs.
    pub(crate) fn lock<'a>(&mut self, needs: impl IntoIterator<Item = (&'a str, u32)>) -> u32 {
        let need = |(name, count)| Need { kind: self.catalogue.kind(name), count };
        let needs = needs.into_iter().map(need).collect();
        self.catalogue.lock(needs)
    }

    /// Joins two rooms both ways, through all of `doors`. Parallel passages are alternatives.
    pub fn passage(&mut self, one: &str, other: &str, doors: &[DoorId]) -> &mut Self {
        self.one_way(one, other, doors).one_way(other, one, doors).latest_links = 2;
        self
    }

    /// Joins two rooms one way, through all of `doors`.
    pub fn one_way(&mut self, from: &str, to: &str, doors: &[DoorId]) -> &mut Self {
        self.link(from, to, doors, Condition::ALWAYS)
    }

    /// [`Self::passage`], which can be taken only while a condition holds.
    pub fn passage_when(
        &mut self,
        one: &str,
        other: &str,
        doors: &[DoorId],
        condition: &str,
    ) -> &mut Self {
        self.one_way_when(one, other, doors, condition).one_way_when(other, one, doors, condition);
        self.latest_links = 2;
        self
    }

    /// [`Self::one_way`], which can be taken only while a condition holds.
    ///
    /// ```
    /// use moonring::Budget;
    /// use moonring::maze::{GraphBuilder, solve};
    ///
    /// let mut rooms = GraphBuilder::new();
    /// rooms.start("hall").exit("yard").key("hall", "bomb").toggles("crypt", "red");
    /// rooms.passage("hall", "crypt", &[]);
    /// rooms.one_way_when("hall", "yard", &[], "red and (hookshot or bomb)");
    ///
    /// let solution = solve(&rooms.build()?, &Budget::new());
    /// assert_eq!(solution.route().unwrap().as_str(), "hall crypt hall yard");
    /// # Ok::<(), moonring::Error>(())
    /// ```
    pub fn one_way_when(
        &mut self,
        from: &str,
        to: &str,
        doors: &[DoorId],
        condition: &str,
    ) -> &mut Self {
        let when = self.logic.later(condition, |logic| logic.condition(condition));
        self.link(from, to, doors, when)
    }

    /// Makes every entry into a room turn a flag on.
    pub fn sets(&mut self, room: &str, flag: &str) -> &mut Self {
        self.switch(room, Effect::Sets, flag)
    }

    /// Makes every entry into a room turn a flag off.
    pub fn clears(&mut self, room: &str, flag: &str) -> &mut Self {
        self.switch(room, Effect::Clears, flag)
    }

    /// Makes every entry into a room turn a flag on if it is off, and off if it is on.
    pub fn toggles(&mut self, room: &str, flag: &str) -> &mut Self {
        self.switch(room, Effect::Toggles, flag)
    }

    /// Makes the switches of a room act on its first entry only.
    pub fn once(&mut self, room: &str) -> &mut Self {
        let spot = self.spot(room);
        self.mechanics.features.push((spot, feature::ONCE));
        self
    }

    /// Puts a plate in a room. In a condition, the name counts the plates on which a walker stands.
    pub fn plate(&mut self, room: &str, name: &str) -> &mut Self {
        let spot = self.spot(room);
        self.logic.count(name, spot, true);
        self.mechanics.features.push((spot, feature::PLATE));
        self
    }

    /// Makes the passage that was added last spend so many keys of each kind, every time that it is taken.
    ///
    /// ```
    /// use moonring::Budget;
    /// use moonring::maze::{GraphBuilder, solve};
    ///
    /// let mut rooms = GraphBuilder::new();
    /// rooms.start("bank").key("bank", "coin").key("island", "crown").win("crown and coin");
    /// rooms.passage("bank", "island", &[]).toll([("coin", 1)]);
    /// assert_eq!(solve(&rooms.build()?, &Budget::new()).steps(), None);
    /// # Ok::<(), moonring::Error>(())
    /// ```
    pub fn toll<'a>(&mut self, needs: impl IntoIterator<Item = (&'a str, u32)>) -> &mut Self {
        let needs: Vec<_> = needs.into_iter().filter(|need| need.1 > 0).collect();
        let latest = if needs.is_empty() { 0 } else { self.latest_links };
        for link in self.graph.links.iter_mut().rev().take(latest) {
            link.toll = Some(self.catalogue.toll(link.toll, needs.iter().copied()));
            self.mechanics.features.push((link.to, feature::TOLL));
        }
        self
    }

    /// Names a sum of kinds of key, for conditions to count.
    pub fn group<'a>(&mut self, name: &str, kinds: impl IntoIterator<Item = &'a str>) -> &mut Self {
        self.logic.group(name, kinds);
        self
    }

    /// Makes a room one in which a fill may put an item.
    pub fn slot(&mut self, room: &str) -> &mut Self {
        let spot = self.spot(room);
        self.slots.push(spot);
        self
    }

    /// Declares a flag, and says whether it is on at first. One that only a switch names is off.
    pub fn flag(&mut self, name: &str, is_on: bool) -> &mut Self {
        self.logic.flag(name, is_on);
        self
    }

    /// Gives a condition a name, which other conditions may use.
    pub fn condition(&mut self, name: &str, condition: &str) -> &mut Self {
        self.logic.later(condition, |logic| logic.name(name, condition));
        self
    }

    /// Says what the goal [`Goal::Win`] asks for. That is then the goal, unless another is given.
    pub fn win(&mut self, condition: &str) -> &mut Self {
        self.logic.win = Some(self.logic.later(condition, |logic| logic.condition(condition)));
        self
    }

    /// Lets each walker go back to its start from anywhere, in one step.
    pub fn warp(&mut self) -> &mut Self {
        self.logic.has_warp = true;
        self
    }

    /// Puts a room in a region. That only groups rooms for people.
    pub fn region(&mut self, room: &str, region: &str) -> &mut Self {
        let spot = self.spot(room);
        self.graph.regions.insert(spot, region.to_owned());
        self
    }

    pub(crate) fn switch(&mut self, room: &str, effect: Effect, flag: &str) -> &mut Self {
        let spot = self.spot(room);
        self.logic.switch(spot, effect, flag);
        self
    }

    pub(crate) fn link(
        &mut self,
        from: &str,
        to: &str,
        doors: &[DoorId],
        when: Condition,
    ) -> &mut Self {
        let mut doors: Vec<u32> = doors.iter().map(|door| door.0).collect();
        doors.sort_unstable();
        doors.dedup();
        let link = Link {
            from: self.spot(from),
            to: self.spot(to),
            doors: doors.into(),
            when,
            toll: None,
        };
        self.graph.links.push(link);
        self.latest_links = 1;
        self
    }

    /// Makes doors use up the keys of a kind.
    pub fn spent(&mut self, kind: &str) -> &mut Self {
        self.catalogue.spend(kind);
        self
    }

    /// Says what ends a walk; otherwise an exit does.
    pub fn goal(&mut self, goal: Goal) -> &mut Self {
        self.goal = Some(goal);
        self
    }

    /// The level.
    ///
    /// # Errors
    /// If there is no start, there is neither an exit nor a goal, a door guards no passage or
    /// comes from another builder, a condition is wrong, a name means two things, or the level is
    /// past one of the limits of [`Level`].
    pub fn build(self) -> Result<Level> {
        moonring_core::simd::check()?;
        self.build_model().map(Level)
    }

    pub(crate) fn build_model(self) -> Result<Model> {
        self.build_naming(&|error, _| error)
    }

    /// [`Self::build`] for a reader, which knows where in its file a flag or a named condition is.
    pub(crate) fn build_naming(mut self, name: &dyn Fn(Error, &str) -> Error) -> Result<Model> {
        let doors = self.hang_doors()?;
        let doors = self.split_locks(doors)?;
        let Self { mut graph, starts, mut exits, catalogue, logic, mechanics, slots, goal, .. } =
            self;
        let placed = |(error, spot): (Error, Spot)| {
            let room = quoted(&graph.names[spot as usize]);
            error.within(format_args!("in room {room}"))
        };
        if let Some(&spot) = starts.get(Level::MOST_WALKERS) {
            return Err(placed((Model::too_many_walkers(), spot)));
        }
        let contents = catalogue.finish().map_err(placed)?;
        let (logic, conditions) = logic.finish(&contents, name)?;
        for link in graph.links.iter_mut().filter(|link| link.when != Condition::ALWAYS) {
            link.when = conditions[link.when.0 as usize];
        }
        let mechanics = mechanics.finish(graph.names.len(), &starts, &logic).map_err(placed)?;
        exits.sort_unstable();
        exits.dedup();

        let mut marks = vec![0; graph.names.len()];
        for &exit in &exits {
            marks[exit as usize] |= mark::EXIT;
        }
        for key in &contents.keys {
            marks[key.spot as usize] |= mark::KEY;
        }
        for switch in &logic.switches {
            marks[switch.spot as usize] |= mark::SPECIAL;
        }
        graph.index_links();
        let shape = Shape::Graph(graph);
        Model::assemble(Built {
            shape,
            marks,
            starts,
            exits,
            contents,
            logic,
            mechanics,
            slots,
            doors,
            goal,
        })
    }

    /// Makes a kind known, though nothing may have it.
    pub(crate) fn kind(&mut self, name: &str) {
        self.catalogue.kind(name);
    }

    fn spot(&mut self, room: &str) -> Spot {
        self.graph.room(room).unwrap_or_else(|| {
            let spot = self.graph.names.len() as Spot;
            self.graph.names.push(room.to_owned());
            self.graph.numbers.insert(room.to_owned(), spot);
            spot
        })
    }

    /// What doors ask of groups and plates becomes a condition. Gives the doors that are left.
    fn split_locks(&mut self, doors: Vec<Door>) -> Result<Vec<Door>> {
        if !self.logic.counts_more_than_keys() {
            return Ok(doors);
        }
        let mut left = Vec::new();
        let mut splits = Vec::new();
        for door in doors {
            let (when, rest) = self.logic.split_lock(&mut self.catalogue, door.lock);
            splits.push((when, rest.map(|_| left.len() as u32)));
            left.extend(rest.map(|lock| Door { lock, ..door }));
        }
        for link in &mut self.graph.links {
            let splits = link.doors.iter().map(|&door| splits[door as usize]);
            link.when =
                splits.clone().fold(link.when, |all, (when, _)| self.logic.both([all, when]));
            link.doors = splits.filter_map(|(_, number)| number).collect();
            link.toll.map_or(Ok(()), |lock| self.logic.check_toll(&self.catalogue, lock))?;
        }
        Ok(left)
    }

    /// Each door, at the first passage that it guards.
    fn hang_doors(&mut self) -> Result<Vec<Door>> {
        let mut ends = vec![None; self.door_locks.len()];
        for link in &self.graph.links {
            for &door in &link.doors {
                let ends = ends.get_mut(door as usize);
                let ends = ends.ok_or_else(|| Error::invalid("a door is from another builder"))?;
                ends.get_or_insert([link.from, link.to]);
            }
        }
        let doors =
            self.door_locks.iter().zip(ends).map(|(&lock, at)| Some(Door { lock, at: at? }));
        doors.collect::<Option<_>>().ok_or_else(|| Error::invalid("a door guards no passage"))
    }
}
