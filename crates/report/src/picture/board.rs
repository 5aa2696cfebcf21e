//! What the SVG of a grid and of a graph share: points, legs of a walk, and the finished board.

use std::fmt::{self, Write};
use std::ops::{Add, Mul, Range, Sub};

use moonring_level::model::{Grid, Spot, Way};

use super::colour::Colour;
use super::drawing::ShownWalk;

/// It prints as `x y`, to a tenth.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Point(pub(super) f64, pub(super) f64);

impl Point {
    pub(super) fn dot(self, other: Self) -> f64 {
        self.0 * other.0 + self.1 * other.1
    }

    /// With no `hypot`, whose last digit differs between platforms.
    pub(super) fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    pub(super) fn unit(self) -> Self {
        let length = self.length();
        if length > 1e-12 { self * (1.0 / length) } else { Self(1.0, 0.0) }
    }

    /// A quarter turn to the right, on a page whose y grows downwards.
    pub(super) fn right(self) -> Self {
        Self(-self.1, self.0)
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0, self.1 - other.1)
    }
}

impl Mul<f64> for Point {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self(self.0 * factor, self.1 * factor)
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", tenths(self.0), tenths(self.1))
    }
}

/// Rounded for printing, and never minus zero.
pub(super) fn tenths(value: f64) -> f64 {
    (value * 10.0).round() / 10.0 + 0.0
}

pub(super) const CELL: f64 = 24.0;
/// The frame around the cells, which stands for the edge of the level.
pub(super) const RIM: f64 = 6.0;

pub(super) fn centre(grid: &Grid, spot: Spot) -> Point {
    let (row, column) = grid.cell(spot);
    Point(column as f64 + 0.5, row as f64 + 0.5) * CELL + Point(RIM, RIM)
}

pub(super) fn heading(way: Way) -> Point {
    [Point(0.0, -1.0), Point(0.0, 1.0), Point(-1.0, 0.0), Point(1.0, 0.0)][way as usize]
}

/// A level in SVG, without its frame.
pub(super) struct Board<'a> {
    pub(super) size: Point,
    /// How many pixels a unit should take.
    pub(super) scale: f64,
    /// How much larger than usual the symbols are, to be seen on a large level.
    pub(super) zoom: f64,
    pub(super) markup: String,
    pub(super) regions: Vec<Region>,
    /// Where a walker stands on a spot.
    pub(super) locate: Box<dyn Fn(Spot) -> Point + 'a>,
}

/// The box around the rooms of one region of a graph.
pub(super) struct Region {
    /// `None` for the rooms that are in no region.
    pub(super) name: Option<String>,
    pub(super) centre: Point,
    pub(super) size: Point,
}

/// A stretch of a walk in one colour.
pub(super) struct Leg {
    pub(super) steps: Range<usize>,
    /// Path data, of the line and of its arrowheads.
    pub(super) line: String,
    pub(super) arrows: String,
}

impl Leg {
    pub(super) fn new(steps: Range<usize>) -> Self {
        Self { steps, line: String::new(), arrows: String::new() }
    }

    /// The arc of a warp, which bows upwards. It stops `short` before its end, for the arrowhead.
    pub(super) fn jump(step: usize, [from, to]: [Point; 2], short: f64, size: f64) -> Self {
        let aside = (to - from).unit().right();
        let height = ((to - from).length() * 0.3).clamp(short * 1.5, short * 4.0);
        let bend = (from + to) * 0.5 + aside * if aside.1 > 0.0 { -height } else { height };
        let heading = (to - bend).unit();
        let end = to - heading * short;
        let line = format!("M{from}Q{bend} {end}");
        let arrows = arrowhead(end, heading, size);
        Self { steps: step..step + 1, line, arrows }
    }

    pub(super) fn arrow(&mut self, at: Point, direction: Point, size: f64) {
        self.arrows += &arrowhead(at, direction, size);
    }
}

/// The path data of a triangle around a point, `size` to each side.
pub(super) fn arrowhead(at: Point, direction: Point, size: f64) -> String {
    let ahead = direction * size;
    let aside = direction.right() * size;
    format!("M{}l{} {}z", at + ahead * 1.2, aside - ahead * 2.0, aside * -2.0)
}

/// The attribute that makes a line of this width a warp.
pub(super) fn dotted(width: f64) -> String {
    format!(" stroke-dasharray=\"0.1 {}\"", tenths(width * 2.0))
}

/// The legs of the walk of this number. The page finds them by their `data-` attributes.
pub(super) fn legs(number: usize, shown: &ShownWalk, legs: &[Leg], width: f64) -> String {
    let strides = &shown.walk.strides;
    let mut markup = format!(
        "<g data-walk=\"{number}\" class=\"legs\" stroke-width=\"{}\" stroke-linecap=\"round\" \
         stroke-linejoin=\"round\">\n",
        tenths(width)
    );
    for Leg { steps: Range { start, end }, line, arrows } in legs {
        let walker = (shown.walk.ends.len() > 1).then(|| strides[*start].step.walker());
        let share = (start + end) as f64 / (2 * strides.len()) as f64;
        let colour = Colour::of_walk(walker, shown.is_soft_lock, share);
        _ = write!(markup, "<g data-steps=\"{start} {end}\">");
        let dots = if strides[*start].step.is_warp() { dotted(width) } else { String::new() };
        _ = write!(markup, "<path d=\"{line}\" fill=\"none\" stroke=\"{colour}\"{dots}/>");
        if !arrows.is_empty() {
            _ = write!(markup, "<path d=\"{arrows}\" fill=\"{colour}\"/>");
        }
        markup += "</g>\n";
    }
    markup + "</g>\n"
}
