//! From the layers of maps to a scene.

use std::path::{Path, PathBuf};

use moonring_core::text::quoted;
use moonring_core::{Error, ErrorKind, Result};

use super::super::input::Input;
use super::super::limits::check_size;
use super::super::names::is_field;
use super::super::scene::{
    Area, Coverage, Field, Figure, Frame, Layer, Point, Scene, Thing, Tiles, Turn,
};
use super::super::tree::Node;
use super::super::vocabulary::{ROLE, SOLID_FIELDS};
use super::data;
use super::library::Library;
use super::object::{Object, Shape};
use super::properties::inherit;
use super::tileset::{FLAGS, Tile};
use super::xml::parse;

/// One map, or those of a world, on their way into a scene.
pub(super) struct Maps<'a, 'b> {
    library: Library<'b>,
    coverage: &'a mut Coverage<'b>,
    scene: Scene,
    /// The size of a cell in pixels, which all maps share.
    grid: Option<Point>,
    is_infinite: bool,
}

/// A map of a world.
pub(super) struct Member {
    /// That of its file without the ending, and with its folder or a number if it has a namesake.
    pub(super) name: String,
    pub(super) path: PathBuf,
    /// In pixels.
    corner: Point,
}

impl Member {
    pub(super) fn new(path: PathBuf, corner: Point) -> Self {
        Self { name: path.file_stem().unwrap_or_default().to_string_lossy().into(), path, corner }
    }
}

/// What the layers of one map share.
struct Map<'a> {
    node: Node<'a>,
    grid: Point,
    is_infinite: bool,
    /// What its ids begin with.
    prefix: &'a str,
}

fn size(node: Node, outer: Node) -> Result<[usize; 2]> {
    let side = |name| node.get(name).some().unwrap_or(outer.get(name)).index();
    Ok([side("width")?, side("height")?])
}

impl<'a> Map<'a> {
    fn new(node: Node<'a>, prefix: &'a str) -> Result<Self> {
        if node.get("layers").some().is_none() && node.get("tilecount").some().is_some() {
            return Err(node.fault("this is a Tiled tileset, not a map".to_owned()));
        }
        let orientation = node.get("orientation").text()?.trim();
        if !orientation.is_empty() && !orientation.eq_ignore_ascii_case("orthogonal") {
            let found = quoted(orientation);
            return Err(
                node.fault(format!("the map is {found}; only orthogonal maps are supported"))
            );
        }
        let grid = [node.need("tilewidth")?.number()?, node.need("tileheight")?.number()?];
        if grid.iter().any(|&side| side <= 0.0) {
            return Err(node.fault("the map's tiles have no size".to_owned()));
        }
        let [width, height] = size(node, node)?;
        let is_infinite = node.get("infinite").flag()?;
        if !is_infinite {
            check_size(height, width).map_err(|error| node.at(error))?;
        }
        Ok(Self { node, grid, is_infinite, prefix })
    }

    fn in_cells(&self, pixels: Point, offset: Point) -> Point {
        [0, 1].map(|axis| (pixels[axis] + offset[axis]) / self.grid[axis])
    }
}

impl<'a, 'b> Maps<'a, 'b> {
    pub(super) fn new(input: &Input, coverage: &'a mut Coverage<'b>) -> Self {
        let library = Library::new(input, coverage.meter.budget);
        Self { library, coverage, scene: Scene::default(), grid: None, is_infinite: false }
    }

    /// Adds the map in a text, which may be the member of a world.
    pub(super) fn add(&mut self, text: &str, folder: &Path, member: Option<&Member>) -> Result<()> {
        let tree = parse(text, "map", self.coverage.meter.budget)?;
        let tree = tree.in_file(member.map(|member| &*member.path));
        let corner = member.map_or([0.0; 2], |member| member.corner);
        let prefix = member.map(|member| format!("{}:", member.name)).unwrap_or_default();
        let map = Map::new(tree.root(text), &prefix)?;
        if self
            .grid
            .replace(map.grid)
            .is_some_and(|grid| grid.map(f64::to_bits) != map.grid.map(f64::to_bits))
        {
            return Err(map
                .node
                .fault("its tiles differ in size from those of the other maps".into()));
        }
        self.library.open(map.node, folder)?;
        let mut own = self.fields(map.node)?;
        let class = map.node.get("class").text()?;
        if !class.is_empty() && !self.library.project.has_class(class) {
            // It stands for the defaults of that class, which nobody has seen.
            own.push(Field::new("class", class));
        }
        self.scene.fields.extend(own.into_iter().chain(self.library.fields().cloned()));
        let first = self.scene.things.len();
        for layer in map.node.need("layers")?.items()? {
            self.layer(&map, layer, &Layer::default(), corner)?;
        }
        let [left, top] = map.in_cells([0.0; 2], corner);
        let [width, height] = size(map.node, map.node)?;
        self.is_infinite |= map.is_infinite;
        self.scene.parts.push(if map.is_infinite {
            Frame::around(self.scene.things[first..].iter().map(|thing| thing.area.frame()))
        } else {
            Frame::between([left, top], [left + width as f64, top + height as f64])
        });
        Ok(())
    }

    pub(super) fn finish(self) -> Scene {
        let lacks_defaults = self.library.lacks_project;
        let mut scene =
            Scene { assumptions: self.library.assumptions, lacks_defaults, ..self.scene };
        scene.frame = Frame::around(scene.parts.iter().cloned());
        if self.is_infinite {
            let x = scene.frame.columns.start;
            let y = scene.frame.rows.start;
            let remark =
                format!("the infinite map is cut to what it holds, from its tile ({x}, {y}) on");
            scene.remarks.push(remark);
        }
        scene
    }

    /// `offset` is that of the group, in pixels.
    fn layer(&mut self, map: &Map, layer: Node, group: &Layer, offset: Point) -> Result<()> {
        let [x, y] = layer.pair("offsetx", "offsety")?;
        let offset = [offset[0] + x, offset[1] + y];
        let name = layer.get("name").text()?;
        let class = layer.get("class").text()?.to_owned();
        let mut fields = self.fields(layer)?;
        fields.extend(Field::if_hidden(layer));
        inherit(&mut fields, &group.fields);
        let names: Vec<_> = [name.to_owned()].into_iter().chain(group.names.clone()).collect();
        let is_image = layer.get("image").some().is_some();
        let part = self.scene.parts.len();
        let own = Layer { names, class, fields, is_image, part, is_derived: false };
        self.scene.layers.push(own.clone());
        let first = self.scene.things.len();
        if is_image {
            self.push(Thing::default(), None)?;
        }

        self.contents(map, layer, offset).map_err(|error| {
            let is_placed = error.file().is_some() || error.line().is_some();
            if is_placed || matches!(error.kind(), ErrorKind::Exhausted(_)) {
                return error;
            }
            layer.at(Error::new(
                error.kind(),
                format!("in layer {}: {}", quoted(name), error.message()),
            ))
        })?;
        layer.get("layers").items()?.try_for_each(|inner| self.layer(map, inner, &own, offset))?;
        if self.scene.things.len() == first {
            let is_about_things = |name: &str| {
                name == Field::VISIBLE || is_field(SOLID_FIELDS, name) || is_field(ROLE, name)
            };
            self.scene
                .fields
                .extend(own.fields.into_iter().filter(|it| !is_about_things(&it.name)));
        }
        Ok(())
    }

    /// The properties of a map or a layer, with the defaults of its class.
    fn fields(&self, node: Node) -> Result<Vec<Field>> {
        let mut fields = self.library.project.fields(node.get("properties"))?;
        inherit(&mut fields, self.library.project.defaults(node.get("class").text()?));
        Ok(fields)
    }

    fn contents(&mut self, map: &Map, layer: Node, offset: Point) -> Result<()> {
        let mut tiles = Tiles::new(map.in_cells([0.0; 2], offset), 1.0);
        match (layer.get("chunks").some(), layer.get("data").some()) {
            (Some(chunks), _) => {
                for chunk in chunks.items()? {
                    let at = [chunk.need("x")?.number()?, chunk.need("y")?.number()?];
                    self.block(&mut tiles, layer, chunk.need("data")?, at, size(chunk, chunk)?)?;
                }
            }
            (_, Some(data)) if map.is_infinite && data.items().is_ok_and(|all| all.len() == 0) => {}
            (_, Some(data)) => {
                self.block(&mut tiles, layer, data, [0.0; 2], size(layer, map.node)?)?;
            }
            _ if layer.get("type").text()?.eq_ignore_ascii_case("tilelayer")
                && !map.is_infinite =>
            {
                return Err(Error::invalid("there is no data"));
            }
            _ => {}
        }
        let shift = tiles.shift();
        for (number, runs) in tiles.runs.into_iter().filter(|tile| tile.0 & !FLAGS != 0) {
            let tile = self.library.tile(number);
            let area = Area::Tiles(runs, tile.stamp(map.grid, shift));
            self.push(Thing { area, ..Thing::default() }, Some(&tile))?;
        }
        layer.get("objects").items()?.try_for_each(|object| self.object(map, object, offset))
    }

    fn block(
        &mut self,
        tiles: &mut Tiles,
        layer: Node,
        data: Node,
        at: Point,
        [width, height]: [usize; 2],
    ) -> Result<()> {
        const FARTHEST: f64 = 1e8;
        if at.iter().any(|tiles| tiles.abs() > FARTHEST) {
            return Err(Error::too_large(format!("a chunk lies over {FARTHEST} tiles away")));
        }
        check_size(height, width)?;
        self.coverage.count(width * height)?;
        self.coverage.meter.budget.ensure_room(8 * width * height)?;
        let numbers = data::tiles(data, layer, width * height, &mut self.coverage.meter)?;
        tiles.add(at, &numbers, width, self.coverage)
    }

    /// Adds a thing to the last layer, with what it inherits from its tile and its class.
    fn push(&mut self, mut thing: Thing, tile: Option<&Tile>) -> Result<()> {
        if let Some(tile) = tile {
            thing.gid = tile.gid.map(|gid| gid.to_string()).unwrap_or_default();
            thing.tile = tile.id.to_string();
            thing.turn.flips = tile.flips();
            thing.tileset.clone_from(&tile.tileset.name);
        }
        if let Some(details) = tile.and_then(Tile::details) {
            inherit(&mut thing.fields, &details.fields);
            if thing.class.is_empty() {
                thing.class = details.class.clone().unwrap_or_default();
            }
        }
        inherit(&mut thing.fields, self.library.project.defaults(&thing.class));
        self.coverage.count(1 + thing.fields.len())?;
        self.coverage.meter.spend(64 + thing.area.figure().map_or(0, Figure::sides))?;
        self.scene.things.push(Thing { layer: self.scene.layers.len() - 1, ..thing });
        Ok(())
    }

    fn object(&mut self, map: &Map, node: Node, offset: Point) -> Result<()> {
        let mut object = Object::new(node, &self.library.project)?;
        let mut tile = object.gid.map(|gid| self.library.tile(gid));
        if let Some(name) = node.get("template").some() {
            let template = self.library.template(name.text()?).map_err(|error| node.at(error))?;
            object.inherit(&template.0);
            tile = tile.or_else(|| template.1.clone());
        }
        let to_cells = |pixels| map.in_cells(pixels, offset);
        let figure = match (&object.shape, &tile) {
            (Some(Shape::Text), _) if object.class.is_none() && object.fields.is_empty() => {
                return Ok(());
            }
            (None | Some(Shape::Rectangle), Some(tile)) => {
                tile.object(&object, map.grid, &to_cells)
            }
            _ => {
                let outline = object.outline(&to_cells);
                let middle =
                    |[low, high]: [Point; 2]| [0, 1].map(|axis| low[axis].midpoint(high[axis]));
                let anchor = outline.bounds().map_or(to_cells(object.position), middle);
                Figure { outline, anchor, solid: None }
            }
        };
        for link in
            object.fields.iter_mut().filter(|field| field.is_link && !field.value.is_empty())
        {
            link.value.insert_str(0, map.prefix);
        }
        object.fields.extend(Field::if_hidden(node));
        let id = node.get("id").some().map(Node::natural).transpose()?;
        let quarters = (object.rotation.unwrap_or(0.0) / 90.0).round().rem_euclid(4.0) as u8;
        let thing = Thing {
            area: Area::Figure(figure),
            class: object.class.unwrap_or_default(),
            name: object.name.unwrap_or_default(),
            id: id.map(|id| format!("{}{id}", map.prefix)).unwrap_or_default(),
            fields: object.fields,
            turn: Turn { quarters, ..Turn::default() },
            ..Thing::default()
        };
        self.push(thing, tile.as_ref())
    }
}
