//! Putting roles on the grid: floor first, then walls, then all else.

use std::ops::Range;

use moonring_core::{Budget, Result};

use super::Bound;
use super::void::Void;
use crate::format::canvas::Canvas;
use crate::format::legend::{Cover, Role};
use crate::format::options::Options;
use crate::format::questions::{Doubt, Places};
use crate::format::scene::{Area, Binding, Coverage, Figure, Frame, Outline, Run, Scene, Thing};
use crate::model::{Place, mark};

const IN_WALL: Doubt = Doubt {
    what: "these lie on a wall, and are taken to open its cell",
    cure: "give them their role in a legend, or `ignore`",
};

/// Some cells of one row of the grid.
struct Cells {
    row: usize,
    columns: Range<usize>,
}

/// Paints the things of a scene, each with its list of `roles`.
pub(super) fn paint(
    bound: &mut Bound,
    roles: &[Vec<Role>],
    canvas: &mut Canvas,
    options: &Options,
    budget: &Budget,
) -> Result<()> {
    let Bound { scene, bindings, notes, .. } = bound;
    let legend = options.legend();
    let is_walled = legend.is_walled == Some(true);
    let mut coverage = Coverage::new(budget);
    lay_ground(scene, is_walled, canvas, &mut coverage)?;
    let has_floor_tiles = (scene.things.iter().zip(&*bindings))
        .any(|(thing, binding)| !thing.is_object() && binding.roles == [Role::Floor]);
    let is_void_open = has_floor_tiles && legend.is_walled.is_none() && !legend.covers_the_rest();
    let mut void = is_void_open.then(|| Void::new(&scene.frame, budget)).transpose()?;

    let pass = |role: &Role| match role {
        Role::Ignore | Role::Switch => None,
        Role::Floor => (is_walled || is_void_open).then_some(0),
        Role::Wall => Some(1),
        _ => Some(2),
    };
    let mut outside = 0;
    for now in 0..3 {
        for (index, (thing, binding)) in scene.things.iter().zip(&mut *bindings).enumerate() {
            for role in roles[index].iter().filter(|role| pass(role) == Some(now)) {
                let mut all = cells(scene, thing, role, binding.cover(), &mut coverage)?;
                outside += usize::from(all.is_empty() && thing.is_object());
                if now == 2 && matches!(&thing.area, Area::Figure(it) if it.is_thin()) {
                    all = between_walls(all, canvas);
                }
                if let Some(void) = &mut void {
                    for cells in &all {
                        void.fill(cells.row, &cells.columns, now == 2);
                    }
                }
                let is_on_wall = put(canvas, &all, role, thing, index, is_walled)?;
                if is_on_wall && role.is_single() && !is_walled {
                    binding.doubt_guess(IN_WALL);
                }
            }
        }
    }
    if outside > 0 {
        notes
            .remarks
            .push(format!("objects that lie outside the map, and are left out: {outside}"));
    }
    if let Some(void) = void {
        notes.questions.extend(void.question(options.starts(), canvas)?);
    }
    Ok(())
}

/// Adds the cells of a thing to those that a question is about.
pub(super) fn add_places(
    scene: &Scene,
    thing: &Thing,
    binding: &Binding,
    places: &mut Places,
    coverage: &mut Coverage,
) -> Result<()> {
    let role = binding.roles.first().unwrap_or(&Role::Floor);
    for Cells { row, columns } in cells(scene, thing, role, binding.cover(), coverage)? {
        places.add(columns.map(|column| Place::Cell(row, column)));
    }
    Ok(())
}

/// Walls off what is in no part of a scene, or with a background of wall all of it.
fn lay_ground(
    scene: &Scene,
    is_walled: bool,
    canvas: &mut Canvas,
    coverage: &mut Coverage,
) -> Result<()> {
    if is_walled || !scene.parts.is_empty() {
        (0..scene.frame.rows.len()).for_each(|row| canvas.grid.row_mut(row).fill(mark::WALL));
    }
    for part in scene.parts.iter().filter(|_| !is_walled) {
        let runs = part.rows.clone().map(|row| Run { row, columns: part.columns.clone() });
        for (row, columns) in runs.filter_map(|run| scene.frame.clip(&run)) {
            coverage.count(columns.len())?;
            canvas.grid.row_mut(row)[columns].fill(0);
        }
    }
    Ok(())
}

/// The cells of the grid that a thing takes in one role.
fn cells(
    scene: &Scene,
    thing: &Thing,
    role: &Role,
    cover: Option<Cover>,
    coverage: &mut Coverage,
) -> Result<Vec<Cells>> {
    let mut all = Vec::new();
    let mut add = |run: &Run, coverage: &mut Coverage| {
        let Some((row, columns)) = scene.frame.clip(run) else { return Ok(()) };
        coverage.count(columns.len())?;
        Result::<()>::Ok(coverage.meter.budget.push(&mut all, Cells { row, columns })?)
    };
    match &thing.area {
        Area::Figure(figure) => {
            let runs = spread(figure, role, cover, &scene.frame, coverage)?;
            runs.iter().try_for_each(|run| add(run, coverage))?;
        }
        Area::Tiles(runs, None) => runs.iter().try_for_each(|run| add(run, coverage))?,
        Area::Tiles(runs, Some(tile)) => {
            for part in spread(tile, role, cover, &Frame::near(&tile.anchor_cell()), coverage)? {
                coverage.meter.spend(runs.len())?;
                runs.iter().try_for_each(|run| add(&run.stamped(&part), coverage))?;
            }
        }
    }
    Ok(all)
}

/// The cells of a figure in the rows of a frame.
fn spread(
    figure: &Figure,
    role: &Role,
    cover: Option<Cover>,
    frame: &Frame,
    coverage: &mut Coverage,
) -> Result<Vec<Run>> {
    let is_single = cover.map_or(role.is_single(), |cover| cover == Cover::Centre);
    let line = figure.outline.as_line().filter(|_| !is_single && figure.is_thin());
    let outline = match &figure.solid {
        Some(solid) if *role == Role::Wall && cover.is_none() && !figure.is_thinly_solid() => solid,
        _ if is_single || matches!(figure.outline, Outline::Point) => {
            return Ok(vec![figure.anchor_cell()]);
        }
        _ => line.as_ref().unwrap_or(&figure.outline),
    };
    let mut runs = Vec::new();
    for row in outline.rows(frame) {
        coverage.count(outline.sides())?;
        for columns in outline.columns(row).into_iter().filter(|columns| !columns.is_empty()) {
            coverage.meter.budget.push(&mut runs, Run { row, columns })?;
        }
    }
    Ok(runs)
}

/// The ends of a thin door often reach into the walls beside it, and do not open those.
fn between_walls(all: Vec<Cells>, canvas: &mut Canvas) -> Vec<Cells> {
    let mut open = Vec::new();
    for &Cells { row, ref columns } in &all {
        let columns = columns.clone().filter(|&column| !canvas.is_wall(row, column));
        open.extend(columns.map(|column| Cells { row, columns: column..column + 1 }));
    }
    if open.is_empty() { all } else { open }
}

/// Gives cells the role of the thing with this `index`, and tells whether it took a wall's place.
fn put(
    canvas: &mut Canvas,
    all: &[Cells],
    role: &Role,
    thing: &Thing,
    index: usize,
    is_walled: bool,
) -> Result<bool> {
    let role = match role {
        Role::OneWay(direction) => &Role::OneWay(thing.turn.apply(*direction)),
        _ => role,
    };
    let mut is_on_wall = false;
    for &Cells { row, ref columns } in all {
        match role {
            Role::Floor if is_walled => canvas.grid.row_mut(row)[columns.clone()].fill(0),
            Role::Floor => {}
            Role::Wall => canvas.grid.row_mut(row)[columns.clone()].fill(mark::WALL),
            _ => {
                canvas.expect(columns.len())?;
                for column in columns.clone() {
                    is_on_wall |= canvas.is_wall(row, column);
                    canvas.put(row, column, role)?;
                    if role.is_door() && thing.is_object() {
                        canvas.expect(2)?;
                        canvas.pieces.insert((row, column), index);
                    }
                }
            }
        }
    }
    Ok(is_on_wall)
}
