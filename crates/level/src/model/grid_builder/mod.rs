//! Building a grid cell by cell.

mod build;

use std::collections::BTreeMap;

use moonring_core::{Error, Result};

use super::kinds::Catalogue;
use super::logic::LogicBuilder;
use super::mechanics::MechanicsBuilder;
use super::{Condition, Direction, Effect, Goal, Grid, Key, Level, Need, Spot, mark};

/// Builds a [`Level`] on a grid, which is all floor at first. Rows and columns count from 0.
///
/// A cell may hold several things, but a portal only a start. Whatever is put on a wall takes the
/// wall's place. Mistakes are reported by [`build`](Self::build).
///
/// ```
/// use moonring::Budget;
/// use moonring::maze::{GridBuilder, solve};
///
/// let mut grid = GridBuilder::new(1, 5)?;
/// grid.key(0, 0, "brass").start(0, 1).door(0, 3, [("brass", 1)]).exit(0, 4);
/// assert_eq!(solve(&grid.build()?, &Budget::new()).steps(), Some(5));
/// # Ok::<(), moonring::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct GridBuilder {
    /// Until the level is built, `door_cells` holds locks in place of doors.
    grid: Grid,
    marks: Vec<u8>,
    starts: Vec<Spot>,
    exits: Vec<Spot>,
    portals: BTreeMap<String, Vec<Spot>>,
    pub(super) catalogue: Catalogue,
    pub(super) mechanics: MechanicsBuilder,
    pub(super) slots: Vec<Spot>,
    pub(crate) logic: LogicBuilder,
    goal: Option<Goal>,
    mistake: Option<Error>,
}

impl GridBuilder {
    /// A grid of floor.
    ///
    /// # Errors
    /// If a side is 0, or longer than [`Level::MOST_ROWS`].
    pub fn new(rows: usize, columns: usize) -> Result<Self> {
        let most = Level::MOST_ROWS;
        if rows > most || columns > most {
            let cause = format!("the level is {rows}x{columns}; the limit is {most}x{most}");
            return Err(Error::too_large(cause));
        }
        if rows == 0 || columns == 0 {
            return Err(Error::invalid(format!("a level of {rows}x{columns} has no cells")));
        }
        let grid = Grid { rows, columns, ..Grid::default() };
        let stride = grid.stride();
        let mut marks = vec![0; (rows + 2) * stride];
        marks[..stride].fill(mark::WALL);
        marks[(rows + 1) * stride..].fill(mark::WALL);
        for row in marks.chunks_exact_mut(stride) {
            row[columns..].fill(mark::WALL);
        }
        Ok(Self {
            grid,
            marks,
            starts: Vec::new(),
            exits: Vec::new(),
            portals: BTreeMap::new(),
            catalogue: Catalogue::default(),
            logic: LogicBuilder::default(),
            mechanics: MechanicsBuilder::default(),
            slots: Vec::new(),
            goal: None,
            mistake: None,
        })
    }

    /// Makes a cell a wall, unless it holds something.
    pub fn wall(&mut self, row: usize, column: usize) -> &mut Self {
        if let Some(spot) = self.spot(row, column)
            && self.marks[spot as usize] == 0
        {
            self.marks[spot as usize] = mark::WALL;
        }
        self
    }

    /// Starts a walker on a cell. Walkers are numbered in reading order.
    pub fn start(&mut self, row: usize, column: usize) -> &mut Self {
        let spot = self.put(row, column, 0);
        self.starts.extend(spot);
        self
    }

    /// Makes a cell an exit.
    pub fn exit(&mut self, row: usize, column: usize) -> &mut Self {
        let spot = self.put(row, column, mark::EXIT);
        self.exits.extend(spot);
        self
    }

    /// Lays one more key on a cell.
    pub fn key(&mut self, row: usize, column: usize, kind: &str) -> &mut Self {
        let kind = self.kind(kind);
        self.numbered_key(row, column, kind)
    }

    /// Puts a door on a cell, which needs so many keys of each kind. Cells with the same needs
    /// that share a side are one door.
    pub fn door<'a>(
        &mut self,
        row: usize,
        column: usize,
        needs: impl IntoIterator<Item = (&'a str, u32)>,
    ) -> &mut Self {
        let lock = self.lock(needs);
        self.numbered_door(row, column, lock)
    }

    /// Lets a cell be entered and left in one direction only.
    pub fn one_way(&mut self, row: usize, column: usize, direction: Direction) -> &mut Self {
        if let Some(spot) = self.put(row, column, mark::ONE_WAY) {
            let marks = &mut self.marks[spot as usize];
            *marks &= !(3 << mark::DIRECTION_SHIFT);
            *marks |= (direction as u8) << mark::DIRECTION_SHIFT;
            self.grid.has_one_way = true;
        }
        self
    }

    /// Makes a cell one of the two ends of the portal of this name.
    pub fn portal(&mut self, row: usize, column: usize, name: &str) -> &mut Self {
        let spot = self.put(row, column, mark::SPECIAL);
        let ends = self.portals.entry(name.to_owned()).or_default();
        if ends.len() < 3 {
            ends.extend(spot);
        }
        self
    }

    /// Lets a cell be entered only while a condition holds. Of several, all must hold.
    ///
    /// ```
    /// use moonring::Budget;
    /// use moonring::maze::{GridBuilder, solve};
    ///
    /// let mut grid = GridBuilder::new(1, 4)?;
    /// grid.toggles(0, 0, "red").start(0, 1).when(0, 2, "not red").exit(0, 3).flag("red", true);
    /// assert_eq!(solve(&grid.build()?, &Budget::new()).route().unwrap().as_str(), "LRRR");
    /// # Ok::<(), moonring::Error>(())
    /// ```
    pub fn when(&mut self, row: usize, column: usize, condition: &str) -> &mut Self {
        let when = self.logic.later(condition, |logic| logic.condition(condition));
        self.numbered_when(row, column, when)
    }

    /// Makes every entry into a cell turn a flag on.
    pub fn sets(&mut self, row: usize, column: usize, flag: &str) -> &mut Self {
        self.switch(row, column, Effect::Sets, flag)
    }

    /// Makes every entry into a cell turn a flag off.
    pub fn clears(&mut self, row: usize, column: usize, flag: &str) -> &mut Self {
        self.switch(row, column, Effect::Clears, flag)
    }

    /// Makes every entry into a cell turn a flag on if it is off, and off if it is on.
    pub fn toggles(&mut self, row: usize, column: usize, flag: &str) -> &mut Self {
        self.switch(row, column, Effect::Toggles, flag)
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

    /// The marks of a row, for a reader to fill with 0 and [`mark::WALL`] before it puts things.
    pub(crate) fn row_mut(&mut self, row: usize) -> &mut [u8] {
        &mut self.marks[(row + 1) * self.grid.stride()..][..self.grid.columns]
    }

    /// Makes room for more keys and door cells.
    pub(crate) fn reserve(&mut self, keys: usize, door_cells: usize) {
        self.catalogue.keys.reserve(keys);
        self.grid.door_cells.reserve(door_cells);
    }

    /// The number of a kind, for [`Self::numbered_key`].
    pub(crate) fn kind(&mut self, name: &str) -> u32 {
        self.catalogue.kind(name)
    }

    /// The number of a list of needs, for [`Self::numbered_door`].
    pub(crate) fn lock<'a>(&mut self, needs: impl IntoIterator<Item = (&'a str, u32)>) -> u32 {
        let needs = needs.into_iter().map(|(name, count)| Need { kind: self.kind(name), count });
        let needs = needs.collect();
        self.catalogue.lock(needs)
    }

    #[inline]
    pub(crate) fn numbered_key(&mut self, row: usize, column: usize, kind: u32) -> &mut Self {
        if let Some(spot) = self.put(row, column, mark::KEY) {
            self.catalogue.keys.push(Key { spot, kind });
        }
        self
    }

    #[inline]
    pub(crate) fn numbered_door(&mut self, row: usize, column: usize, lock: u32) -> &mut Self {
        if let Some(spot) = self.put(row, column, mark::DOOR) {
            self.grid.door_cells.push((spot, lock));
        }
        self
    }

    pub(crate) fn numbered_when(
        &mut self,
        row: usize,
        column: usize,
        when: Condition,
    ) -> &mut Self {
        if let Some(spot) = self.put(row, column, mark::SPECIAL) {
            self.grid.conditions.push((spot, when));
        }
        self
    }

    pub(crate) fn switch(
        &mut self,
        row: usize,
        column: usize,
        effect: Effect,
        flag: &str,
    ) -> &mut Self {
        if let Some(spot) = self.put(row, column, mark::SPECIAL) {
            self.logic.switch(spot, effect, flag);
        }
        self
    }

    #[inline]
    fn spot(&mut self, row: usize, column: usize) -> Option<Spot> {
        self.grid.spot(row, column).or_else(|| self.outside(row, column))
    }

    #[cold]
    fn outside(&mut self, row: usize, column: usize) -> Option<Spot> {
        let Grid { rows, columns, .. } = self.grid;
        let cause = format!("the cell ({row}, {column}) is outside the grid of {rows}x{columns}");
        self.mistake.get_or_insert_with(|| Error::invalid(cause));
        None
    }

    #[inline]
    pub(super) fn put(&mut self, row: usize, column: usize, mark: u8) -> Option<Spot> {
        let spot = self.spot(row, column)?;
        self.marks[spot as usize] = self.marks[spot as usize] & !mark::WALL | mark;
        Some(spot)
    }
}
