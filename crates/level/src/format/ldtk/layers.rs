//! From the layers of an LDtk level to the things of a scene.

use moonring_core::Result;
use moonring_core::text::{counted, quoted};

use super::super::scene::{
    Area, Coverage, Field, Figure, Frame, Layer, Outline, Point, Scene, Thing, Tiles, Turn,
};
use super::super::tree::Node;
use super::definitions::Definitions;

/// The side of a maze's cell in pixels: that of the finest IntGrid, or else of any other layer.
pub(super) fn cell_size(layers: Node) -> Result<f64> {
    let mut sizes = Vec::new();
    for layer in layers.items()? {
        sizes.push((
            layer.need("__type")?.text()? != "IntGrid",
            layer.need("__gridSize")?.at_least(1)?,
        ));
    }
    Ok(f64::from(sizes.into_iter().min().map_or(16, |finest| finest.1)))
}

/// A list of two numbers.
fn point(list: Node) -> Result<Point> {
    if list.some().is_some() && list.items()?.len() != 2 {
        return Err(list.expected("two numbers"));
    }
    Ok([list.item(0).number()?, list.item(1).number()?])
}

/// The fields of an entity or a level.
pub(super) fn fields(owner: Node) -> Result<Vec<Field>> {
    let mut fields = Vec::new();
    for field in owner.get("fieldInstances").items()? {
        let name = field.need("__identifier")?.text()?;
        let value = field.get("__value");
        let count = value.items().map_or(1, |items| items.len().max(1));
        for value in (0..count).map(|index| if value.is_list() { value.item(index) } else { value })
        {
            fields.push(match (value.get("entityIid").some(), value.get("cx").some()) {
                (Some(link), _) => Field { is_link: true, ..Field::new(name, &link.scalar()) },
                (_, Some(x)) => {
                    Field::new(name, &format!("({} {})", x.scalar(), value.get("cy").scalar()))
                }
                _ => Field::read(name, &value.scalar(), value),
            });
        }
    }
    Ok(fields)
}

/// A layer, and where it lies among the maze's cells.
pub(super) struct Placing<'a> {
    layer: Node<'a>,
    name: &'a str,
    corner: Point,
    /// In pixels.
    cell: f64,
    /// In pixels.
    tile: f64,
}

impl<'a> Placing<'a> {
    pub(super) fn new(layer: Node<'a>, [x, y]: Point, cell: f64) -> Result<Self> {
        let offset = layer.pair("__pxTotalOffsetX", "__pxTotalOffsetY")?;
        let corner = [(x + offset[0]) / cell, (y + offset[1]) / cell];
        let tile = layer.need("__gridSize")?.at_least(1)?.into();
        Ok(Self { layer, name: layer.need("__identifier")?.text()?, corner, cell, tile })
    }

    pub(super) fn add(
        &self,
        definitions: &Definitions,
        scene: &mut Scene,
        coverage: &mut Coverage,
    ) -> Result<()> {
        let sort = self.layer.need("__type")?.text()?;
        let mut things = match sort {
            "IntGrid" => self.values(definitions, coverage)?,
            _ => self.tiles(definitions, coverage)?,
        };
        for entity in self.layer.get("entityInstances").items()? {
            coverage.meter.spend(64)?;
            things.push(self.entity(entity)?);
        }
        let layer = scene.layers.len();
        scene.things.extend(things.into_iter().map(|thing| Thing { layer, ..thing }));
        let names = vec![self.name.to_owned()];
        scene.layers.push(Layer {
            names,
            fields: Vec::from_iter(Field::if_hidden(self.layer)),
            is_derived: sort == "AutoLayer",
            part: scene.parts.len() - 1,
            ..Layer::default()
        });
        Ok(())
    }

    fn values(&self, definitions: &Definitions, coverage: &mut Coverage) -> Result<Vec<Thing>> {
        let columns = self.layer.need("__cWid")?.index()?;
        let rows = self.layer.need("__cHei")?.index()?;
        let fault =
            |cause: &str| self.layer.fault(format!("the layer {} {cause}", quoted(self.name)));
        let values = self.layer.get("intGridCsv").some();
        let values = values
            .ok_or_else(|| fault("has no `intGridCsv`; save it with LDtk 1.0 or later"))?
            .naturals()?;
        if Some(values.len()) != columns.checked_mul(rows) {
            let found = counted(values.len(), "value");
            return Err(fault(&format!("has {found}, but is {columns} wide and {rows} high")));
        }
        let mut tiles = Tiles::new(self.corner, self.tile / self.cell);
        coverage.count(values.len())?;
        tiles.add([0.0; 2], &values, columns, coverage)?;
        let thing = |(value, runs): (u32, _)| {
            let named = definitions.values.get(self.name).and_then(|values| values.get(&value));
            let [name, class] = named.cloned().unwrap_or_default();
            Thing {
                value: value.to_string(),
                name,
                class,
                area: Area::Tiles(runs, None),
                ..Thing::default()
            }
        };
        Ok(tiles.runs.into_iter().map(thing).collect())
    }

    fn tiles(&self, definitions: &Definitions, coverage: &mut Coverage) -> Result<Vec<Thing>> {
        let mut tiles = Tiles::new(self.corner, self.tile / self.cell);
        for tile in
            self.layer.get("gridTiles").items()?.chain(self.layer.get("autoLayerTiles").items()?)
        {
            // Bit 0 of `f` flips it left to right, and bit 1 top to bottom.
            let number =
                (tile.get("t").natural()?.min(1 << 29) + 1) << 2 | tile.get("f").natural()? & 3;
            tiles.add(point(tile.need("px")?)?.map(|px| px / self.tile), &[number], 1, coverage)?;
        }
        let tileset = definitions.tilesets.get(&*self.layer.get("__tilesetDefUid").scalar());
        let thing = |(number, runs): (u32, _)| {
            let id = (number >> 2) - 1;
            Thing {
                tile: id.to_string(),
                tileset: tileset.map(|set| set.name.clone()).unwrap_or_default(),
                fields: tileset.and_then(|set| set.fields.get(&id)).cloned().unwrap_or_default(),
                turn: Turn { flips: [false, number & 1 != 0, number & 2 != 0], quarters: 0 },
                area: Area::Tiles(runs, None),
                ..Thing::default()
            }
        };
        Ok(tiles.runs.into_iter().map(thing).collect())
    }

    fn entity(&self, entity: Node) -> Result<Thing> {
        let mut fields = fields(entity)?;
        fields.extend(entity.get("__tags").items()?.map(|tag| Field::new("tag", &tag.scalar())));
        let class = entity.need("__identifier")?.text()?.into();
        let id = entity.get("iid").text()?.into();
        Ok(Thing {
            class,
            id,
            fields,
            area: Area::Figure(self.figure(entity)?),
            ..Thing::default()
        })
    }

    /// An entity smaller than two cells both ways is a sprite, and has one cell.
    fn figure(&self, entity: Node) -> Result<Figure> {
        let length = |name| entity.get(name).some().map_or(Ok(self.tile), Node::number);
        let size = [length("width")?, length("height")?];
        let px = point(entity.need("px")?)?;
        let pivot = point(entity.get("__pivot"))?;
        let in_cells = |px: Point| [0, 1].map(|axis| self.corner[axis] + px[axis] / self.cell);
        let at =
            |share: f64| in_cells([0, 1].map(|axis| px[axis] + (share - pivot[axis]) * size[axis]));
        let covered = Frame::between(at(0.0), at(1.0));
        let anchor = match entity.get("__grid").some() {
            _ if covered.size() == (1, 1) => {
                [covered.columns.start, covered.rows.start].map(f64::from)
            }
            Some(cell) => in_cells(point(cell)?.map(|index| (index + 0.5) * self.tile)),
            None => at(0.5),
        };
        let is_sprite = size.iter().all(|&side| side < 2.0 * self.cell);
        let outline = if is_sprite { Outline::Point } else { Outline::rectangle(at(0.0), at(1.0)) };
        Ok(Figure { outline, anchor, solid: None })
    }
}
