//! LDtk projects (`.ldtk`), and their levels' own files (`.ldtkl`).

mod definitions;
mod layers;

use std::collections::BTreeMap;
use std::sync::Arc;

use definitions::Definitions;
use moonring_core::text::quoted;
use moonring_core::{Budget, Error, Result};

use super::entry::{Entries, Entry, Format, Label};
use super::input::Input;
use super::legend::Starter;
use super::scene::{Coverage, Frame, Point, Scene};
use super::tree::{Node, Tree};
use super::{bind, json};

pub(super) struct Ldtk;

struct Project {
    tree: Tree,
    definitions: Definitions,
    /// Whether the file is a level's own.
    is_level: bool,
}

/// What becomes one maze: a level alone, or the levels of a world.
struct Plan {
    name: String,
    /// Its index in [`Project::worlds`].
    world: usize,
    /// The index of each in its world, with its corner in pixels.
    levels: Vec<(usize, Point)>,
}

impl Format for Ldtk {
    fn claims(&self, input: &Input) -> bool {
        input.has_member(&[
            "__header__",
            "jsonVersion",
            "defs",
            "levels",
            "worlds",
            "layerInstances",
        ])
    }

    fn split<'a>(&self, input: Arc<Input<'a>>, budget: &Budget) -> Result<Entries<'a>> {
        let project = Arc::new(Project::new(&input, budget)?);
        let plans = project.plans(&input)?;
        let is_named = plans.len() > 1 || input.options.level.is_some();
        Ok(Box::new(plans.into_iter().map(move |plan| {
            let project = Arc::clone(&project);
            let label = is_named.then(|| Label::Name(plan.name.clone()));
            Ok(Entry::new(&input, label, move |input, budget| {
                let mut coverage = Coverage::new(budget);
                bind::level(&project.scene(&plan, input, &mut coverage)?, &input.options, budget)
            }))
        })))
    }

    fn starter(&self, input: &Input, starter: &mut Starter, budget: &Budget) -> Result<()> {
        let project = Project::new(input, budget)?;
        let mut coverage = Coverage::new(budget);
        let plans = project.plans(input)?;
        let scenes = plans.iter().map(|plan| project.scene(plan, input, &mut coverage));
        bind::starter(&scenes.collect::<Result<Vec<_>>>()?, starter, budget)
    }
}

impl Project {
    fn new(input: &Input, budget: &Budget) -> Result<Self> {
        let is_level = input.has_member(&["layerInstances"]);
        let what = if is_level { "LDtk level" } else { "LDtk project" };
        let tree = json::parse(input.text(), what, budget)?;
        let definitions = if is_level {
            Definitions::of_level(input.path.as_deref(), input.files(), budget)?
        } else {
            Definitions::new(tree.root(input.text()))?
        };
        Ok(Self { tree, definitions, is_level })
    }

    /// With one world, its levels and layout are in the project itself; with several, in `worlds`.
    fn worlds<'a>(&'a self, input: &'a Input) -> Result<Vec<Node<'a>>> {
        let root = self.tree.root(input.text());
        Ok([root].into_iter().chain(root.get("worlds").items()?).collect())
    }

    fn plans(&self, input: &Input) -> Result<Vec<Plan>> {
        let mut plans = Vec::new();
        for (world, node) in self.worlds(input)?.into_iter().enumerate() {
            let levels: Vec<Node> =
                if self.is_level { vec![node] } else { node.get("levels").items()?.collect() };
            if input.options.world || input.options.legend().is_world {
                let name = if world == 0 { "World" } else { node.get("identifier").text()? };
                plans.extend(join(name, world, node.get("worldLayout").text()?, &levels)?);
                continue;
            }
            for (index, level) in levels.iter().enumerate() {
                let name = level.need("identifier")?.text()?.to_owned();
                plans.push(Plan { name, world, levels: vec![(index, [0.0; 2])] });
            }
        }
        if plans.is_empty() {
            return Err(Error::invalid("the LDtk project has no level"));
        }
        Ok(plans)
    }

    fn scene(&self, plan: &Plan, input: &Input, coverage: &mut Coverage) -> Result<Scene> {
        let mut scene = Scene { name: Some(plan.name.clone()), ..Scene::default() };
        let world = self.worlds(input)?[plan.world];
        let budget = coverage.meter.budget;
        let assumptions = self.definitions.assumptions.clone();
        let mut cell = None;
        for &(index, corner) in &plan.levels {
            let listed = if self.is_level { world } else { world.get("levels").item(index) };
            let mut add = |level: Node| self.add(level, corner, &mut cell, &mut scene, coverage);
            match (listed.get("layerInstances").some(), listed.get("externalRelPath").some()) {
                (None, Some(name)) => {
                    let path = input
                        .files()
                        .locate(input.folder(), name.text()?, "level file")
                        .map_err(|e| name.at(e))?;
                    input.files().read(&path, budget, |text| {
                        add(json::parse(text, "LDtk level", budget)?
                            .in_file(Some(&path))
                            .root(text))
                    })?;
                }
                _ => add(listed)?,
            }
        }
        Ok(Scene { frame: Frame::around(scene.parts.iter().cloned()), assumptions, ..scene })
    }

    /// The first level of a scene gives it the side of a `cell`.
    fn add(
        &self,
        level: Node,
        corner: Point,
        cell: &mut Option<f64>,
        scene: &mut Scene,
        coverage: &mut Coverage,
    ) -> Result<()> {
        let Some(all) = level.get("layerInstances").some() else {
            let name = level.need("identifier")?;
            return Err(name.fault(format!("the level {} has no layers", quoted(name.text()?))));
        };
        let cell = *cell.get_or_insert(layers::cell_size(all)?);
        let [width, height] = size(level)?;
        let far = [corner[0] + width, corner[1] + height];
        scene.parts.push(Frame::between(corner.map(|px| px / cell), far.map(|px| px / cell)));
        scene.fields.extend(layers::fields(level)?);
        all.items()?.try_for_each(|layer| {
            layers::Placing::new(layer, corner, cell)?.add(&self.definitions, scene, coverage)
        })
    }
}

/// In pixels.
fn size(level: Node) -> Result<Point> {
    Ok([level.need("pxWid")?.number()?, level.need("pxHei")?.number()?])
}

/// The levels of a world, each depth by itself. In a linear layout they follow one another.
fn join(name: &str, world: usize, layout: &str, levels: &[Node]) -> Result<Vec<Plan>> {
    let mut depths: BTreeMap<i32, Vec<(usize, Point)>> = BTreeMap::new();
    let mut next = [0.0; 2];
    for (index, &level) in levels.iter().enumerate() {
        let corner = match layout {
            "LinearHorizontal" => [next[0], 0.0],
            "LinearVertical" => [0.0, next[1]],
            _ => level.pair("worldX", "worldY")?,
        };
        let [width, height] = size(level)?;
        next = [next[0] + width, next[1] + height];
        depths.entry(level.get("worldDepth").number()? as i32).or_default().push((index, corner));
    }
    let is_flat = depths.len() == 1;
    let name = |depth| if is_flat { name.to_owned() } else { format!("{name}_depth_{depth}") };
    Ok(depths
        .into_iter()
        .map(|(depth, levels)| Plan { name: name(depth), world, levels })
        .collect())
}
