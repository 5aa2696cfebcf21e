//! Objects and their shapes.

use moonring_core::Result;

use super::super::scene::{Field, Outline, Point};
use super::super::tree::Node;
use super::properties::{Project, inherit};

#[derive(Clone)]
pub(super) enum Shape {
    Rectangle,
    Point,
    Ellipse,
    Capsule,
    Polygon(Vec<Point>),
    Line(Vec<Point>),
    Text,
}

/// What is `None` comes from the template, if there is one.
#[derive(Clone)]
pub(super) struct Object {
    pub(super) name: Option<String>,
    pub(super) class: Option<String>,
    pub(super) position: Point,
    pub(super) size: [Option<f64>; 2],
    /// In degrees, clockwise.
    pub(super) rotation: Option<f64>,
    pub(super) gid: Option<u32>,
    pub(super) fields: Vec<Field>,
    pub(super) shape: Option<Shape>,
}

/// Tiled 1.9 alone writes `class` for `type`.
pub(super) fn class(node: Node) -> Result<Option<String>> {
    let classes = [node.get("type").text()?, node.get("class").text()?];
    Ok(classes.into_iter().find(|class| !class.is_empty()).map(str::to_owned))
}

fn shape(object: Node) -> Result<Option<Shape>> {
    let corners =
        |list: Node| list.items()?.map(|corner| corner.pair("x", "y")).collect::<Result<_>>();
    if let Some(polygon) = object.get("polygon").some() {
        return Ok(Some(Shape::Polygon(corners(polygon)?)));
    } else if let Some(line) = object.get("polyline").some() {
        return Ok(Some(Shape::Line(corners(line)?)));
    } else if object.get("text").some().is_some() {
        return Ok(Some(Shape::Text));
    }
    let mut shape = None;
    for (name, named) in
        [("point", Shape::Point), ("ellipse", Shape::Ellipse), ("capsule", Shape::Capsule)]
    {
        match object.get(name).some().map(Node::flag).transpose()? {
            Some(true) => return Ok(Some(named)),
            Some(false) => shape = Some(Shape::Rectangle),
            None => {}
        }
    }
    Ok(shape)
}

impl Object {
    pub(super) fn new(object: Node, project: &Project) -> Result<Self> {
        let number = |name| object.get(name).some().map(Node::number).transpose();
        Ok(Self {
            name: object.get("name").some().map(Node::text).transpose()?.map(str::to_owned),
            class: class(object)?,
            position: object.pair("x", "y")?,
            size: [number("width")?, number("height")?],
            rotation: number("rotation")?,
            gid: Some(object.get("gid").natural()?).filter(|&gid| gid != 0),
            fields: project.fields(object.get("properties"))?,
            shape: shape(object)?,
        })
    }

    /// Fills in what it leaves to its template.
    pub(super) fn inherit(&mut self, template: &Self) {
        self.name = self.name.take().or_else(|| template.name.clone());
        self.class = self.class.take().or_else(|| template.class.clone());
        self.shape = self.shape.take().or_else(|| template.shape.clone());
        self.size = [0, 1].map(|axis| self.size[axis].or(template.size[axis]));
        self.rotation = self.rotation.or(template.rotation);
        inherit(&mut self.fields, &template.fields);
    }

    /// Where a point that is given from its position lies, once it is rotated.
    pub(super) fn place(&self, [x, y]: Point) -> Point {
        let (sin, cos) = self.rotation.unwrap_or(0.0).to_radians().sin_cos();
        [self.position[0] + x * cos - y * sin, self.position[1] + x * sin + y * cos]
    }

    /// Its shape, with `to_cells` taking the pixels around it to cells.
    pub(super) fn outline(&self, to_cells: &dyn Fn(Point) -> Point) -> Outline {
        let at = |point: Point| to_cells(self.place(point));
        let [width, height] = self.size.map(Option::unwrap_or_default);
        let ellipse = |[x, y]: Point, [across, down]: Point| {
            let centre = at([x, y]);
            let radius = |end: Point| [0, 1].map(|axis| at(end)[axis] - centre[axis]);
            Outline::Ellipse(centre, [[x + across, y], [x, y + down]].map(radius))
        };
        let inset = |[x, y]: Point| {
            Outline::Polygon(
                [[x, y], [width - x, y], [width - x, height - y], [x, height - y]].map(at).into(),
            )
        };
        match self.shape.as_ref().unwrap_or(&Shape::Rectangle) {
            Shape::Polygon(corners) => Outline::Polygon(corners.iter().copied().map(at).collect()),
            Shape::Line(corners) => Outline::Line(corners.iter().copied().map(at).collect()),
            Shape::Point | Shape::Text => Outline::Point,
            _ if width == 0.0 && height == 0.0 => Outline::Point,
            Shape::Rectangle => inset([0.0; 2]),
            Shape::Ellipse => ellipse([width / 2.0, height / 2.0], [width / 2.0, height / 2.0]),
            Shape::Capsule => {
                let radius = width.min(height) / 2.0;
                Outline::Union(vec![
                    inset(if width > height { [radius, 0.0] } else { [0.0, radius] }),
                    ellipse([radius; 2], [radius; 2]),
                    ellipse([width - radius, height - radius], [radius; 2]),
                ])
            }
        }
    }
}
