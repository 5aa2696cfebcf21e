//! Making levels: from the calls that a Python builder has noted, or from a seed.

use moonring::maze::{DoorId, Generator, GraphBuilder, GridBuilder};
use pyo3::prelude::*;

use super::level::Level;
use super::{counts, direction, flag};
use crate::arguments::{Any, each, parsed, text, whole};
use crate::errors::{OrRaise, invalid};
use crate::limits::{Limits, Options, released};

/// The name of a builder's method, and its arguments.
struct Call<'py>(String, Vec<Any<'py>>);

impl<'py> Call<'py> {
    fn new(call: &Any<'py>) -> PyResult<Self> {
        call.extract().map(|(method, arguments)| Self(method, arguments))
    }

    fn argument(&self, at: usize) -> PyResult<&Any<'py>> {
        self.1.get(at).ok_or_else(|| invalid(format!("`{}` lacks an argument", self.0)))
    }

    fn name(&self, at: usize) -> PyResult<String> {
        Ok(text(self.argument(at)?, "a name")?.into_owned())
    }

    fn condition(&self, at: usize) -> PyResult<String> {
        Ok(text(self.argument(at)?, "a condition")?.into_owned())
    }

    fn flag(&self) -> PyResult<(String, bool)> {
        flag(self.argument(0)?, self.argument(1)?)
    }

    fn kinds(&self, at: usize) -> PyResult<Vec<String>> {
        each(self.argument(at)?, |_, kind| Ok(text(kind, "a kind of key")?.into_owned()))
    }

    fn doors(&self, at: usize, doors: &[DoorId]) -> PyResult<Vec<DoorId>> {
        let door =
            |number: usize| doors.get(number).copied().ok_or_else(|| invalid("no such door"));
        each(self.argument(at)?, |_, number| door(number.extract()?))
    }

    fn on_grid(&self, grid: &mut GridBuilder) -> PyResult<()> {
        match &*self.0 {
            "spent" => _ = grid.spent(&self.name(0)?),
            "goal" => _ = grid.goal(parsed(self.argument(0)?, "goal")?),
            "flag" => _ = self.flag().map(|(name, is_on)| grid.flag(&name, is_on))?,
            "condition" => _ = grid.condition(&self.name(0)?, &self.condition(1)?),
            "win" => _ = grid.win(&self.condition(0)?),
            "warp" => _ = grid.warp(),
            "group" => _ = grid.group(&self.name(0)?, self.kinds(1)?.iter().map(String::as_str)),
            _ => self.on_cell(grid)?,
        }
        Ok(())
    }

    fn on_cell(&self, grid: &mut GridBuilder) -> PyResult<()> {
        let row = whole::<u32>(self.argument(0)?, "a row")? as usize;
        let column = whole::<u32>(self.argument(1)?, "a column")? as usize;
        match &*self.0 {
            "wall" => grid.wall(row, column),
            "start" => grid.start(row, column),
            "exit" => grid.exit(row, column),
            "key" => grid.key(row, column, &self.name(2)?),
            "door" => grid.door(row, column, borrowed(&counts(self.argument(2)?)?)),
            "one_way" => grid.one_way(row, column, direction(self.argument(2)?)?),
            "portal" => grid.portal(row, column, &self.name(2)?),
            "when" => grid.when(row, column, &self.condition(2)?),
            "sets" => grid.sets(row, column, &self.name(2)?),
            "clears" => grid.clears(row, column, &self.name(2)?),
            "toggles" => grid.toggles(row, column, &self.name(2)?),
            "once" => grid.once(row, column),
            "block" => grid.block(row, column),
            "plate" => grid.plate(row, column, &self.name(2)?),
            "target" => grid.target(row, column, &self.name(2)?),
            "ice" => grid.ice(row, column),
            "resets" => grid.resets(row, column),
            "toll" => grid.toll(row, column, borrowed(&counts(self.argument(2)?)?)),
            "teleport" => grid.teleport(row, column, &self.name(2)?),
            "landing" => grid.landing(row, column, &self.name(2)?),
            other => return Err(invalid(format!("a grid has no `{other}`"))),
        };
        Ok(())
    }

    fn on_graph(&self, graph: &mut GraphBuilder, doors: &mut Vec<DoorId>) -> PyResult<()> {
        match &*self.0 {
            "room" => graph.room(&self.name(0)?),
            "start" => graph.start(&self.name(0)?),
            "exit" => graph.exit(&self.name(0)?),
            "key" => graph.key(&self.name(0)?, &self.name(1)?),
            "door" => {
                doors.push(graph.door(borrowed(&counts(self.argument(0)?)?)));
                graph
            }
            "passage" => graph.passage(&self.name(0)?, &self.name(1)?, &self.doors(2, doors)?),
            "one_way" => graph.one_way(&self.name(0)?, &self.name(1)?, &self.doors(2, doors)?),
            "passage_when" | "one_way_when" => {
                let join = if self.0 == "passage_when" {
                    GraphBuilder::passage_when
                } else {
                    GraphBuilder::one_way_when
                };
                join(
                    graph,
                    &self.name(0)?,
                    &self.name(1)?,
                    &self.doors(2, doors)?,
                    &self.condition(3)?,
                )
            }
            "sets" => graph.sets(&self.name(0)?, &self.name(1)?),
            "clears" => graph.clears(&self.name(0)?, &self.name(1)?),
            "toggles" => graph.toggles(&self.name(0)?, &self.name(1)?),
            "once" => graph.once(&self.name(0)?),
            "plate" => graph.plate(&self.name(0)?, &self.name(1)?),
            "toll" => graph.toll(borrowed(&counts(self.argument(0)?)?)),
            "group" => graph.group(&self.name(0)?, self.kinds(1)?.iter().map(String::as_str)),
            "region" => graph.region(&self.name(0)?, &self.name(1)?),
            "flag" => self.flag().map(|(name, is_on)| graph.flag(&name, is_on))?,
            "condition" => graph.condition(&self.name(0)?, &self.condition(1)?),
            "win" => graph.win(&self.condition(0)?),
            "warp" => graph.warp(),
            "spent" => graph.spent(&self.name(0)?),
            "goal" => graph.goal(parsed(self.argument(0)?, "goal")?),
            other => return Err(invalid(format!("a graph has no `{other}`"))),
        };
        Ok(())
    }
}

fn borrowed(needs: &[(String, u32)]) -> impl Iterator<Item = (&str, u32)> {
    needs.iter().map(|(kind, count)| (kind.as_str(), *count))
}

#[pyfunction]
pub(super) fn build_grid(rows: &Any, columns: &Any, calls: &Any) -> PyResult<Level> {
    let mut grid = GridBuilder::new(whole(rows, "rows")?, whole(columns, "columns")?).or_raise()?;
    each(calls, |_, call| Call::new(call)?.on_grid(&mut grid))?;
    Ok(Level(released(calls.py(), || grid.build())?.or_raise()?.into()))
}

#[pyfunction]
pub(super) fn build_graph(calls: &Any) -> PyResult<Level> {
    let mut graph = GraphBuilder::new();
    let mut doors = Vec::new();
    each(calls, |_, call| Call::new(call)?.on_graph(&mut graph, &mut doors))?;
    Ok(Level(released(calls.py(), || graph.build())?.or_raise()?.into()))
}

/// The level, its text and its fewest steps.
#[pyfunction]
pub(super) fn generate(
    plan: [Any; 8],
    options: &Options,
) -> PyResult<(Level, String, Option<usize>)> {
    let [rows, columns, keys, loops, spent_keys, one_way_cells, sound, seed] = plan;
    let generator = Generator::new(whole(&rows, "rows")?, whole(&columns, "columns")?)
        .with_keys(whole(&keys, "keys")?)
        .with_loops(whole(&loops, "loops")?)
        .with_spent_keys(whole(&spent_keys, "spent_keys")?)
        .with_one_way_cells(whole(&one_way_cells, "one_way_cells")?)
        .with_sound(sound.is_truthy()?);
    let seed = whole(&seed, "seed")?;
    let made =
        Limits::new(options)?.run(options.py(), |budget| generator.generate(seed, budget))?;
    let made = made.or_raise()?;
    Ok((Level(made.level().clone().into()), made.text().to_owned(), made.solution().steps()))
}
