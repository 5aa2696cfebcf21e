//! From a scene to a level: floor goes on the grid first, then walls, then all else.

use std::ops::Range;

use moonring_core::text::quoted;
use moonring_core::{Budget, Result};

use super::super::canvas::Canvas;
use super::super::doors::{self, Pieces};
use super::super::legend::{Cover, Role};
use super::super::options::Options;
use super::super::remarks::{Doubt, Remarks};
use super::area::{Area, Figure, Frame, Outline, Run};
use super::binding::Binding;
use super::doubts::IN_WALL;
use super::fields::says_if_spent;
use super::things::Scene;
use super::tiles::Coverage;
use super::{conditions, wiring};
use crate::model::{Model, mark};

const TOUCHING: Doubt = Doubt(
    "door objects that touch are taken as one door",
    "say `separate_doors = true` or `false` in a legend",
);

struct Painter<'a> {
    scene: &'a Scene,
    canvas: Canvas<'a>,
    coverage: Coverage<'a>,
    /// How often each of [`ODDITIES`] was met.
    oddities: [usize; 4],
    /// The object that is being painted, if it is one.
    object: Option<usize>,
}

const ODDITIES: [&str; 4] = [
    "walls that hold no cell's centre, and so block nothing",
    "objects that hold no cell's centre, each put in the cell of its own centre",
    "objects that lie outside the map, and so are left out",
    "cells where something lies on a wall, and takes its place",
];
const THIN_WALL: usize = 0;
const THIN_OBJECT: usize = 1;
const OUTSIDE: usize = 2;
const ON_WALL: usize = 3;

impl Scene {
    pub(in super::super) fn level(&self, options: &Options, budget: &Budget) -> Result<Model> {
        let legend = options.legend();
        let (mut bindings, wires) = self.bind(legend, budget)?;
        options.questions.iter().for_each(|questions| self.ask(&bindings, questions));
        let mut canvas = Canvas::new(self.frame.size(), options, budget)?;
        let mut remarks = self.remarks(&bindings, options, &mut canvas);
        let switch_kinds = wiring::connect(&wires, &mut bindings, &mut remarks);

        canvas.known = conditions::known(&bindings, legend);
        let coverage = Coverage::new(budget);
        let mut painter = Painter { scene: self, canvas, coverage, oddities: [0; 4], object: None };
        painter.paint_all(&bindings, legend.is_walled, &mut remarks)?;
        let pieces = painter.canvas.pieces.clone();
        let level = painter.canvas.finish(None, &Canvas::at_cell).map(|mut level| {
            for kind in level.kinds.iter_mut().filter(|kind| switch_kinds.contains(&kind.name)) {
                (kind.spent, kind.look.is_switch) = (false, true);
            }
            if legend.separate_doors.is_none() {
                self.doubt_touching(&level, &pieces, options, &mut remarks);
            }
            level.name.clone_from(&self.name);
            level
        });
        remarks.attach(level, options)
    }

    /// What was guessed and what is in doubt. The kinds that are said to be spent become so.
    fn remarks(&self, bindings: &[Binding], options: &Options, canvas: &mut Canvas) -> Remarks {
        let mut remarks = Remarks::default();
        self.remarks.iter().for_each(|remark| remarks.note(remark.clone()));
        remarks.assumptions.clone_from(&self.assumptions);
        let guessed = || self.things.iter().zip(bindings).filter(|pair| pair.1.rule.is_none());
        for (thing, binding) in guessed() {
            let layer = binding.guess.as_ref().and_then(|guess| guess.layer.clone());
            let what = layer.unwrap_or_else(|| self.describe(thing));
            binding.roles.iter().for_each(|role| remarks.guessed(&what, role));
        }
        for (thing, binding) in guessed() {
            let Some(is_spent) = says_if_spent(thing) else { continue };
            for kind in binding.roles.iter().flat_map(Role::kinds) {
                remarks.undecided.remove(kind);
                if is_spent && !options.legend().rules_on_spending(kind) {
                    remarks.guessed_spent(kind);
                    canvas.grid.spent(kind);
                }
            }
        }
        for (doubt, what) in bindings.iter().flat_map(|binding| &binding.doubts) {
            remarks.doubt(*doubt, what.clone());
        }
        remarks.unread(bindings.iter().flat_map(|binding| &binding.unread).cloned());
        remarks
    }

    /// It matters whether two objects are one door only if their keys are spent, or may be.
    fn doubt_touching(
        &self,
        level: &Model,
        pieces: &Pieces,
        options: &Options,
        remarks: &mut Remarks,
    ) {
        for (door, objects) in doors::joined(level, pieces) {
            let mut kinds = level.needs(door).iter().map(|need| &level.kinds[need.kind as usize]);
            if kinds.any(|kind| kind.spent || remarks.is_undecided(&kind.name, options)) {
                let [one, other] = objects.map(|object| &self.things[object]);
                let ids = format!("ids {} and {}", quoted(&one.id), quoted(&other.id));
                remarks.doubt(TOUCHING, format!("{} ({ids})", self.describe(one)));
            }
        }
    }
}

impl Painter<'_> {
    fn lay_ground(&mut self, is_walled: bool) -> Result<()> {
        let Scene { frame, parts, .. } = self.scene;
        if is_walled || !parts.is_empty() {
            (0..frame.rows.len()).for_each(|row| self.canvas.grid.row_mut(row).fill(mark::WALL));
        }
        for part in parts.iter().filter(|_| !is_walled) {
            for row in part.rows.clone() {
                self.run(&Run { row, columns: part.columns.clone() }, &Role::Floor)?;
            }
        }
        Ok(())
    }

    fn paint_all(
        &mut self,
        bindings: &[Binding],
        is_walled: bool,
        remarks: &mut Remarks,
    ) -> Result<()> {
        self.lay_ground(is_walled)?;
        let pass = |role: &Role| match role {
            Role::Ignore | Role::Switch => None,
            Role::Floor => is_walled.then_some(0),
            Role::Wall => Some(1),
            _ => Some(2),
        };
        for now in 0..3 {
            for (index, binding) in bindings.iter().enumerate() {
                for role in binding.roles.iter().filter(|role| pass(role) == Some(now)) {
                    let before = self.oddities[ON_WALL];
                    self.paint(index, role, binding.cover())?;
                    let is_meant = is_walled || binding.rule.is_some() || !role.is_single();
                    if self.oddities[ON_WALL] > before && !is_meant {
                        remarks.doubt(IN_WALL, self.scene.describe(&self.scene.things[index]));
                    }
                }
            }
        }
        for (what, count) in ODDITIES.iter().zip(self.oddities).filter(|oddity| oddity.1 > 0) {
            remarks.note(format!("{what}: {count}"));
        }
        Ok(())
    }

    fn paint(&mut self, index: usize, role: &Role, cover: Option<Cover>) -> Result<()> {
        let thing = &self.scene.things[index];
        self.object = thing.is_object().then_some(index);
        let role = match role {
            Role::OneWay(direction) => &Role::OneWay(thing.turn.apply(*direction)),
            _ => role,
        };
        match &thing.area {
            Area::Figure(figure) => self.figure(figure, role, cover),
            Area::Tiles(runs, None) => {
                runs.iter().try_for_each(|run| self.run(run, role).map(drop))
            }
            Area::Tiles(runs, Some(tile)) => {
                let anchor = tile.anchor_cell();
                let stamp = self.spread(tile, role, cover, &Frame::near(&anchor))?;
                for part in stamp.filter(|stamp| !stamp.is_empty()).unwrap_or(vec![anchor]) {
                    self.coverage.count(runs.len())?;
                    runs.iter()
                        .try_for_each(|run| self.run(&run.stamped(&part), role).map(drop))?;
                }
                Ok(())
            }
        }
    }

    /// The cells of a figure in the rows of a frame; `None` if the role takes only one cell.
    fn spread(
        &mut self,
        figure: &Figure,
        role: &Role,
        cover: Option<Cover>,
        frame: &Frame,
    ) -> Result<Option<Vec<Run>>> {
        let is_single = cover.map_or(role.is_single(), |cover| cover == Cover::Centre);
        let outline = match &figure.solid {
            Some(solid) if *role == Role::Wall && cover.is_none() && !figure.is_thinly_solid() => {
                solid
            }
            _ if is_single || matches!(figure.outline, Outline::Point) => return Ok(None),
            _ => &figure.outline,
        };
        let mut runs = Vec::new();
        for row in outline.rows(frame) {
            self.coverage.count(outline.sides())?;
            for columns in outline.columns(row).into_iter().filter(|columns| !columns.is_empty()) {
                self.coverage.meter.budget.push(&mut runs, Run { row, columns })?;
            }
        }
        Ok(Some(runs))
    }

    fn figure(&mut self, figure: &Figure, role: &Role, cover: Option<Cover>) -> Result<()> {
        let runs = self.spread(figure, role, cover, &self.scene.frame)?;
        let mut is_painted = false;
        for run in runs.iter().flatten() {
            is_painted |= self.run(run, role)?;
        }
        let anchor = figure.anchor_cell();
        if is_painted {
        } else if self.scene.frame.clip(&anchor).is_none() {
            self.oddities[OUTSIDE] += 1;
        } else if runs.is_some() && *role == Role::Wall {
            self.oddities[THIN_WALL] += 1;
        } else {
            self.oddities[THIN_OBJECT] += usize::from(runs.is_some());
            self.run(&anchor, role)?;
        }
        Ok(())
    }

    /// Whether any of the run is on the grid.
    fn run(&mut self, run: &Run, role: &Role) -> Result<bool> {
        let Some((row, columns)) = self.scene.frame.clip(run) else { return Ok(false) };
        self.coverage.count(columns.len())?;
        match role {
            Role::Floor => self.canvas.grid.row_mut(row)[columns].fill(0),
            Role::Wall => self.canvas.grid.row_mut(row)[columns].fill(mark::WALL),
            _ => self.put(row, columns, role)?,
        }
        Ok(true)
    }

    fn put(&mut self, row: usize, columns: Range<usize>, role: &Role) -> Result<()> {
        self.canvas.expect(if matches!(role, Role::OneWay(_)) { 0 } else { columns.len() })?;
        for column in columns {
            self.oddities[ON_WALL] += usize::from(self.canvas.is_wall(row, column));
            self.canvas.put(row, column, role)?;
            if let (Role::Door(_), Some(object)) = (role, self.object) {
                self.canvas.expect(2)?;
                self.canvas.pieces.insert((row, column), object);
            }
        }
        Ok(())
    }
}
