//! Checking what has been put on a grid, and making a level of it.

use std::collections::BTreeMap;

use moonring_core::text::quoted;
use moonring_core::{Error, Result};

use super::GridBuilder;
use crate::model::door_cells::join_door_cells;
use crate::model::level::Built;
use crate::model::logic::Blame;
use crate::model::{Condition, Grid, Level, Model, Place, Shape, Spot, mark};

impl GridBuilder {
    /// The level.
    ///
    /// # Errors
    /// If a cell was outside the grid, a portal has not two ends, there is no start, there is
    /// neither an exit nor a goal, a condition is wrong, a name means two things, or the level is
    /// past one of the limits of [`Level`].
    pub fn build(self) -> Result<Level> {
        moonring_core::simd::check()?;
        self.build_model().map(Level)
    }

    pub(crate) fn build_model(self) -> Result<Model> {
        let place = |error: Error, row, column| {
            error.within(format_args!("at {} of the grid", Place::Cell(row, column)))
        };
        self.build_naming(&place, &|error, _| error)
    }

    /// [`Self::build`] for a reader, which knows where in its file a row and a column are, and a
    /// flag or a named condition.
    pub(crate) fn build_naming(
        mut self,
        place: &dyn Fn(Error, usize, usize) -> Error,
        name: Blame,
    ) -> Result<Model> {
        if let Some(mistake) = self.mistake {
            return Err(mistake);
        }
        let size = Grid { rows: self.grid.rows, columns: self.grid.columns, ..Grid::default() };
        let placed = |(error, spot): (Error, Spot)| {
            let (row, column) = size.cell(spot);
            place(error, row, column)
        };
        self.starts.sort_unstable();
        if let Some(&spot) = self.starts.get(Level::MOST_WALKERS) {
            return Err(placed((Model::too_many_walkers(), spot)));
        }
        let featured = self.mechanics.features.iter().map(|feature| &feature.0);
        for &spot in
            self.starts.iter().chain(&self.slots).chain(&self.mechanics.blocks).chain(featured)
        {
            self.marks[spot as usize] &= !mark::WALL;
        }
        self.exits.sort_unstable();
        self.exits.dedup();
        self.merge_locks();
        self.split_locks().map_err(placed)?;
        self.merge_conditions();
        let doors = join_door_cells(&mut self.grid, &self.marks);
        let contents = self.catalogue.finish().map_err(placed)?;
        let (logic, conditions) = self.logic.finish(&contents, name)?;
        self.grid.conditions.iter_mut().for_each(|cell| cell.1 = conditions[cell.1.0 as usize]);
        let mechanics =
            self.mechanics.finish(self.marks.len(), &self.starts, &logic).map_err(placed)?;
        let is_taken = |spot| {
            self.marks[spot as usize] != mark::SPECIAL
                || logic.switches.binary_search_by_key(&spot, |switch| switch.spot).is_ok()
                || mechanics.features(spot) != 0
                || mechanics.blocks.binary_search(&spot).is_ok()
                || self.slots.contains(&spot)
        };
        pair_portals(&self.portals, &mut self.grid, &is_taken).map_err(placed)?;
        let Self { grid, marks, starts, exits, slots, goal, .. } = self;
        let shape = Shape::Grid(grid);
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

    /// What doors ask of groups, plates and targets becomes a condition.
    fn split_locks(&mut self) -> Result<(), (Error, Spot)> {
        if !self.logic.counts_more_than_keys() {
            return Ok(());
        }
        self.grid.door_cells.retain_mut(|(spot, lock)| {
            let (when, rest) = self.logic.split_lock(&mut self.catalogue, *lock);
            if when != Condition::ALWAYS {
                self.grid.conditions.push((*spot, when));
                self.marks[*spot as usize] |= mark::SPECIAL;
            }
            match rest {
                Some(rest) => *lock = rest,
                None => self.marks[*spot as usize] &= !mark::DOOR,
            }
            rest.is_some()
        });
        self.mechanics.tolls.iter().try_for_each(|(&spot, &lock)| {
            self.logic.check_toll(&self.catalogue, lock).map_err(|error| (error, spot))
        })
    }

    /// Several conditions on one cell become one.
    fn merge_conditions(&mut self) {
        self.grid.conditions.sort_unstable();
        self.grid.conditions.dedup_by(|later, kept| {
            if later.0 == kept.0 {
                kept.1 = self.logic.both([kept.1, later.1]);
            }
            later.0 == kept.0
        });
    }

    /// Several doors on one cell become one that needs all that they do.
    fn merge_locks(&mut self) {
        if self.grid.door_cells.is_sorted_by(|a, b| a.0 < b.0) {
            return;
        }
        self.grid.door_cells.sort_unstable();
        let catalogue = &mut self.catalogue;
        self.grid.door_cells.dedup_by(|later, kept| {
            if later.0 == kept.0 {
                let needs = [catalogue.needs(kept.1), catalogue.needs(later.1)].concat();
                kept.1 = catalogue.lock(needs);
            }
            later.0 == kept.0
        });
    }
}

fn pair_portals(
    portals: &BTreeMap<String, Vec<Spot>>,
    grid: &mut Grid,
    is_taken: &dyn Fn(Spot) -> bool,
) -> Result<(), (Error, Spot)> {
    for (name, ends) in portals {
        let fault = |cause, spot| {
            Err((Error::invalid(format!("the portal {} {cause}", quoted(name))), spot))
        };
        match ends[..] {
            [one, other] => grid.portals.extend([(one, other), (other, one)]),
            [only] => return fault("has no twin", only),
            [.., third] => return fault("has a third end; it must have two", third),
            [] => {}
        }
    }
    grid.portals.sort_unstable();
    let is_shared = |ends: &&[(Spot, Spot)]| {
        let spot = ends[0].0;
        ends.len() > 1 || is_taken(spot) || grid.condition_at(spot) != Condition::ALWAYS
    };
    match grid.portals.chunk_by(|a, b| a.0 == b.0).find(is_shared) {
        Some(ends) => Err((Error::invalid("a portal needs a cell to itself"), ends[0].0)),
        None => Ok(()),
    }
}
