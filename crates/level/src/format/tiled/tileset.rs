//! Tilesets, and where Tiled draws a tile: from the bottom left corner of its cell, at its own size.

use std::rc::Rc;

use moonring_core::Result;
use rustc_hash::FxHashMap;

use super::super::scene::{Field, Figure, Outline, Point};
use super::super::tree::Node;
use super::object::{self, Object};
use super::properties::Project;

/// The top four bits of a tile's number say how it is flipped.
pub(super) const FLAGS: u32 = 0xf000_0000;

/// Sizes are in pixels.
#[derive(Default)]
pub(super) struct Tileset {
    pub(super) name: String,
    pub(super) fields: Vec<Field>,
    size: Point,
    offset: Point,
    /// Which point of a tile object its position gives, from 0 to 1 across and down.
    pivot: Option<Point>,
    /// Whether a layer's tiles are drawn at the size of the grid.
    fits_grid: bool,
    keeps_aspect: bool,
    tiles: FxHashMap<u32, Details>,
}

#[derive(Default)]
pub(super) struct Details {
    pub(super) class: Option<String>,
    pub(super) fields: Vec<Field>,
    /// In a collection of images, its own.
    size: Point,
    shapes: Vec<Object>,
}

/// A tile of some tileset.
#[derive(Clone)]
pub(super) struct Tile {
    pub(super) tileset: Rc<Tileset>,
    pub(super) id: u32,
    /// Its number in the map, unless only a template has its tileset.
    pub(super) gid: Option<u32>,
    pub(super) flags: u32,
}

/// The first size that is given.
fn first_size(sizes: &[Point]) -> Point {
    sizes.iter().copied().find(|size| size[0] > 0.0 && size[1] > 0.0).unwrap_or_default()
}

impl Tileset {
    pub(super) fn new(set: Node, project: &Project) -> Result<Self> {
        let alignment = set.get("objectalignment").text()?.to_lowercase();
        let share = |low, high| match (alignment.contains(low), alignment.contains(high)) {
            (true, _) => 0.0,
            (_, true) => 1.0,
            _ => 0.5,
        };
        let is_aligned = !["", "unspecified"].contains(&&*alignment);
        let mut tiles = FxHashMap::default();
        // Before Tiled 1.2, tiles and their properties were two objects by the tiles' ids.
        let id =
            |tile: Node| tile.name.parse().map_err(|_| tile.expected("under the id of a tile"));
        let listed = set.get("tiles");
        if listed.is_object() {
            for tile in listed.members()? {
                tiles.insert(id(tile)?, Details::new(tile, project)?);
            }
        } else {
            for tile in listed.items()? {
                tiles.insert(tile.get("id").natural()?, Details::new(tile, project)?);
            }
        }
        for old in set.get("tileproperties").members()? {
            tiles.entry(id(old)?).or_default().fields.splice(0..0, project.fields(old)?);
        }
        Ok(Self {
            name: set.get("name").text()?.to_owned(),
            fields: project.fields(set.get("properties"))?,
            size: set.pair("tilewidth", "tileheight")?,
            offset: set.get("tileoffset").pair("x", "y")?,
            pivot: is_aligned.then(|| [share("left", "right"), share("top", "bottom")]),
            fits_grid: set.get("tilerendersize").text()? == "grid",
            keeps_aspect: set.get("fillmode").text()? == "preserve-aspect-fit",
            tiles,
        })
    }
}

impl Details {
    fn new(tile: Node, project: &Project) -> Result<Self> {
        let shapes = tile.get("objectgroup").get("objects").items()?;
        let shapes: Vec<_> =
            shapes.map(|shape| Object::new(shape, project)).collect::<Result<_>>()?;
        let mut fields = project.fields(tile.get("properties"))?;
        fields.extend((!shapes.is_empty()).then(|| Field::new("collision", "true")));
        let size = first_size(&[
            tile.pair("width", "height")?,
            tile.pair("imagewidth", "imageheight")?,
            tile.get("image").pair("width", "height")?,
        ]);
        Ok(Self { class: object::class(tile)?, fields, size, shapes })
    }
}

impl Tile {
    pub(super) fn details(&self) -> Option<&Details> {
        self.tileset.tiles.get(&self.id)
    }

    /// Across the diagonal, then left to right, then top to bottom.
    pub(super) fn flips(&self) -> [bool; 3] {
        [29, 31, 30].map(|bit| self.flags >> bit & 1 == 1)
    }

    fn size(&self, grid: Point) -> Point {
        first_size(&[
            self.details().map_or([0.0; 2], |details| details.size),
            self.tileset.size,
            grid,
        ])
    }

    /// What it covers in the cell (0, 0) of a layer whose tiles lie `shift` cells off, unless that
    /// is just this cell.
    pub(super) fn stamp(&self, grid: Point, shift: Point) -> Option<Figure> {
        let own = self.size(grid);
        let offset = self.tileset.offset;
        let drawn = if self.tileset.fits_grid { grid } else { own };
        let is_plain =
            (0..2).all(|axis| (drawn[axis] - grid[axis]).abs() + offset[axis].abs() < 1e-9);
        if is_plain && self.details().is_none_or(|details| details.shapes.is_empty()) {
            return None;
        }
        let height = drawn[usize::from(!self.flips()[0])];
        let to_cells =
            |[x, y]: Point| [shift[0] + x / grid[0], shift[1] + 1.0 + (y - height) / grid[1]];
        let mut figure = self.figure(own, drawn, &to_cells);
        figure.anchor = [0, 1]
            .map(|axis| shift[axis] + 0.5 + offset[axis] * drawn[axis] / own[axis] / grid[axis]);
        Some(figure)
    }

    /// What an object with this tile covers.
    pub(super) fn object(
        &self,
        object: &Object,
        grid: Point,
        to_cells: &dyn Fn(Point) -> Point,
    ) -> Figure {
        let own = self.size(grid);
        let drawn =
            [0, 1].map(|axis| object.size[axis].filter(|&side| side > 0.0).unwrap_or(own[axis]));
        let pivot = self.tileset.pivot.unwrap_or([0.0, 1.0]);
        let from_pivot = |point: Point| [0, 1].map(|axis| point[axis] - pivot[axis] * drawn[axis]);
        self.figure(own, drawn, &|point| to_cells(object.place(from_pivot(point))))
    }

    /// Its image of the size `own`, flipped and scaled to the size `drawn`. `to_cells` takes pixels
    /// from the top left corner of that.
    fn figure(&self, own: Point, drawn: Point, to_cells: &dyn Fn(Point) -> Point) -> Figure {
        let mut scale = [0, 1].map(|axis| drawn[axis] / own[axis]);
        if self.tileset.keeps_aspect {
            scale = [scale[0].min(scale[1]); 2];
        }
        let [is_turned, flips @ ..] = self.flips();
        let place = |point: Point| {
            to_cells([0, 1].map(|axis| {
                let from = axis ^ usize::from(is_turned);
                let off_centre = (point[from] - own[from] / 2.0) * scale[from];
                let off_centre = if flips[axis] { -off_centre } else { off_centre };
                drawn[from] / 2.0 + off_centre + self.tileset.offset[axis] * scale[axis]
            }))
        };
        let shapes = self.details().map_or(&[][..], |details| &details.shapes);
        let solid = shapes.iter().map(|shape| shape.outline(&place));
        Figure {
            outline: Outline::Polygon(
                [[0.0; 2], [own[0], 0.0], own, [0.0, own[1]]].map(place).into(),
            ),
            anchor: place(own.map(|side| side / 2.0)),
            solid: (!shapes.is_empty()).then(|| Outline::Union(solid.collect())),
        }
    }
}
