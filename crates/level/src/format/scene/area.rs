//! The cells that a thing covers. A figure covers those whose centres it holds.

use std::collections::BinaryHeap;
use std::ops::Range;

/// Across and down, in cells.
pub(crate) type Point = [f64; 2];

/// A rectangle of cells.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Frame {
    pub(crate) rows: Range<i32>,
    pub(crate) columns: Range<i32>,
}

/// Some cells of one row.
#[derive(Clone, Debug)]
pub(crate) struct Run {
    pub(crate) row: i32,
    pub(crate) columns: Range<i32>,
}

pub(crate) enum Area {
    /// Where the tiles of one sort are, and what one in the cell (0, 0) covers if not just that.
    Tiles(Vec<Run>, Option<Figure>),
    Figure(Figure),
}

impl Default for Area {
    fn default() -> Self {
        Self::Tiles(Vec::new(), None)
    }
}

pub(crate) struct Figure {
    pub(crate) outline: Outline,
    /// Where it stands, if it is to take one cell.
    pub(crate) anchor: Point,
    /// Its collision shapes.
    pub(crate) solid: Option<Outline>,
}

pub(crate) enum Outline {
    /// It has the cell of its anchor.
    Point,
    Polygon(Vec<Point>),
    /// It has the cells that it passes through.
    Line(Vec<Point>),
    /// Its centre, and two radii that were at right angles before it was scaled.
    Ellipse(Point, [Point; 2]),
    Union(Vec<Outline>),
}

/// Drops the noise that dividing and rotating leave, so that an edge on a centre stays on it.
fn snap(value: f64) -> f64 {
    (value * 1e6).round() / 1e6
}

/// The cell that holds a coordinate. Far ones are held well within the range of the type.
fn cell(value: f64) -> i32 {
    snap(value).floor().clamp(-1e9, 1e9) as i32
}

/// The cells whose centres lie from `low` up to, but not at, `high`.
pub(crate) fn centres(low: f64, high: f64) -> Range<i32> {
    -cell(0.5 - low)..-cell(0.5 - high)
}

fn common(one: &Range<i32>, other: &Range<i32>) -> Range<i32> {
    one.start.max(other.start)..one.end.min(other.end)
}

impl Frame {
    /// As far from a cell as any grid reaches.
    pub(crate) fn near(cell: &Run) -> Self {
        let span = |middle: i32| {
            middle - crate::Level::MOST_ROWS as i32..middle + crate::Level::MOST_ROWS as i32
        };
        Self { rows: span(cell.row), columns: span(cell.columns.start) }
    }

    pub(crate) fn between([left, top]: Point, [right, bottom]: Point) -> Self {
        Self { rows: centres(top, bottom), columns: centres(left, right) }
    }

    pub(crate) fn size(&self) -> (usize, usize) {
        (self.rows.len(), self.columns.len())
    }

    /// The least frame around some frames, empty ones aside.
    pub(crate) fn around(frames: impl IntoIterator<Item = Self>) -> Self {
        let span = |a: Range<i32>, b: Range<i32>| a.start.min(b.start)..a.end.max(b.end);
        let frames = frames.into_iter().filter(|f| !f.rows.is_empty() && !f.columns.is_empty());
        let join = |a: Self, b: Self| Self {
            rows: span(a.rows, b.rows),
            columns: span(a.columns, b.columns),
        };
        frames.reduce(join).unwrap_or_default()
    }

    /// The row and the columns of the part of a run that is inside, counted from the corner.
    pub(crate) fn clip(&self, run: &Run) -> Option<(usize, Range<usize>)> {
        let columns = common(&run.columns, &self.columns);
        let across = |column: i32| (column - self.columns.start) as usize;
        (self.rows.contains(&run.row) && !columns.is_empty()).then(|| {
            ((run.row - self.rows.start) as usize, across(columns.start)..across(columns.end))
        })
    }
}

impl Run {
    /// What its tiles cover, if one in the cell (0, 0) covers `stamp`.
    pub(crate) fn stamped(&self, stamp: &Self) -> Self {
        let start = self.columns.start.saturating_add(stamp.columns.start);
        let end = self.columns.end.saturating_add(stamp.columns.end - 1);
        Self { row: self.row.saturating_add(stamp.row), columns: start..end }
    }

    fn frame(&self) -> Frame {
        Frame { rows: self.row..self.row + 1, columns: self.columns.clone() }
    }
}

impl Area {
    pub(crate) fn frame(&self) -> Frame {
        let Self::Tiles(runs, stamp) = self else {
            return self.figure().map(Figure::frame).unwrap_or_default();
        };
        let cells = Frame::around(runs.iter().map(Run::frame));
        let Some(stamp) = stamp.as_ref().map(Figure::frame) else { return cells };
        let sum = |a: Range<i32>, b: Range<i32>| a.start + b.start..a.end + b.end - 1;
        Frame { rows: sum(cells.rows, stamp.rows), columns: sum(cells.columns, stamp.columns) }
    }

    /// How many tiles it is; 1 for an object.
    pub(crate) fn copies(&self) -> usize {
        match self {
            Self::Tiles(runs, _) => runs.iter().map(|run| run.columns.len()).sum(),
            Self::Figure(_) => 1,
        }
    }

    /// The figure of an object, or of one tile.
    pub(crate) fn figure(&self) -> Option<&Figure> {
        match self {
            Self::Tiles(_, stamp) => stamp.as_ref(),
            Self::Figure(figure) => Some(figure),
        }
    }
}

impl Outline {
    pub(crate) fn rectangle([left, top]: Point, [right, bottom]: Point) -> Self {
        Self::Polygon(vec![[left, top], [right, top], [right, bottom], [left, bottom]])
    }

    /// The top left and the bottom right.
    pub(crate) fn bounds(&self) -> Option<[Point; 2]> {
        match self {
            Self::Point => None,
            Self::Polygon(points) | Self::Line(points) => {
                let most = |pick: fn(f64, f64) -> f64| {
                    points.iter().copied().reduce(|a, b| [pick(a[0], b[0]), pick(a[1], b[1])])
                };
                Some([most(f64::min)?, most(f64::max)?])
            }
            Self::Union(parts) => {
                Self::Line(parts.iter().filter_map(Self::bounds).flatten().collect()).bounds()
            }
            Self::Ellipse(centre, [a, b]) => Some(
                [-1.0, 1.0]
                    .map(|sign| [0, 1].map(|axis| centre[axis] + sign * a[axis].hypot(b[axis]))),
            ),
        }
    }

    /// How much work a row is.
    pub(crate) fn sides(&self) -> usize {
        match self {
            Self::Polygon(points) | Self::Line(points) => points.len(),
            Self::Union(parts) => parts.iter().map(Self::sides).sum(),
            _ => 1,
        }
    }

    /// The rows of a frame that it may touch.
    pub(crate) fn rows(&self, frame: &Frame) -> Range<i32> {
        self.bounds()
            .map_or(0..0, |[low, high]| common(&(cell(low[1])..cell(high[1]) + 1), &frame.rows))
    }

    /// Whether it has any cell in a frame.
    pub(crate) fn holds_a_centre(&self, frame: &Frame) -> bool {
        self.rows(frame).any(|row| self.columns(row).iter().any(|columns| !columns.is_empty()))
    }

    /// Its cells in one row.
    pub(crate) fn columns(&self, row: i32) -> Vec<Range<i32>> {
        let top = f64::from(row);
        let middle = f64::from(row) + 0.5;
        let across = |a: Point, b: Point, y: f64| a[0] + (b[0] - a[0]) * (y - a[1]) / (b[1] - a[1]);
        match self {
            Self::Point => Vec::new(),
            Self::Union(parts) => parts.iter().flat_map(|part| part.columns(row)).collect(),
            Self::Polygon(points) => {
                let sides = points.iter().zip(points.iter().cycle().skip(1));
                let crossing =
                    sides.filter(|(a, b)| (snap(a[1]) <= middle) != (snap(b[1]) <= middle));
                let edge = |(&a, &b)| -cell(0.5 - across(a, b, middle));
                let edges = crossing.map(edge).collect::<BinaryHeap<i32>>().into_sorted_vec();
                edges.as_chunks().0.iter().map(|&[left, right]| left..right).collect()
            }
            Self::Line(points) => {
                let part = |&[a, b]: &[Point; 2]| {
                    let upper = a[1].min(b[1]);
                    let lower = a[1].max(b[1]);
                    let ends = match (cell(upper), cell(lower)) {
                        (first, last) if row < first || row > last => return None,
                        (first, last) if first == last => [a[0], b[0]],
                        _ => [upper.max(top), lower.min(top + 1.0)].map(|y| across(a, b, y)),
                    };
                    Some(cell(ends[0].min(ends[1]))..cell(ends[0].max(ends[1])) + 1)
                };
                points.array_windows().filter_map(part).collect()
            }
            Self::Ellipse(centre, [a, b]) => {
                let reach = a[1].hypot(b[1]);
                let down = middle - centre[1];
                let shear = (a[0] * a[1] + b[0] * b[1]) / (reach * reach);
                let widest = (a[0] * b[1] - a[1] * b[0]).abs() / reach;
                let half = widest * (1.0 - (down / reach).powi(2)).sqrt();
                let x = centre[0] + shear * down;
                Vec::from_iter(half.is_finite().then(|| centres(x - half, x + half)))
            }
        }
    }

    /// What stands in for a shape that holds no cell's centre: the line along its middle, or
    /// its edge if it lies aslant.
    pub(crate) fn as_line(&self) -> Option<Self> {
        /// So that an end on the edge of a cell does not count for that cell.
        const INSET: f64 = 1e-3;
        let [low, high] = self.bounds()?;
        let middle = [0, 1].map(|axis| low[axis].midpoint(high[axis]));
        let long = usize::from(high[1] - low[1] > high[0] - low[0]);
        let corners = match self {
            Self::Polygon(corners) if high[1 - long] - low[1 - long] > 1.0 => {
                corners.iter().chain(corners.first()).copied().collect()
            }
            _ => [low, high]
                .map(|end| [0, 1].map(|a| if a == long { end[a] } else { middle[a] }))
                .to_vec(),
        };
        let inset = |end: Point| [0, 1].map(|a| end[a] + (middle[a] - end[a]).clamp(-INSET, INSET));
        Some(Self::Line(corners.into_iter().map(inset).collect()))
    }
}

impl Figure {
    /// Whether it has a shape, and that holds no cell's centre.
    pub(crate) fn is_thin(&self) -> bool {
        let near = Frame::near(&self.anchor_cell());
        !matches!(self.outline, Outline::Point) && !self.outline.holds_a_centre(&near)
    }

    fn frame(&self) -> Frame {
        let [low, high] = self.outline.bounds().unwrap_or_default();
        Frame::around([Frame::between(low, high), self.anchor_cell().frame()])
    }

    pub(crate) fn sides(&self) -> usize {
        self.outline.sides() + self.solid.as_ref().map_or(0, Outline::sides)
    }

    /// At most how long it takes to find out whether it holds a cell's centre.
    pub(crate) fn work(&self) -> usize {
        let near = Frame::near(&self.anchor_cell());
        let work = |outline: &Outline| outline.rows(&near).len() * outline.sides();
        work(&self.outline) + self.solid.as_ref().map_or(0, work)
    }

    /// Whether it has collision shapes that hold no cell's centre.
    pub(crate) fn is_thinly_solid(&self) -> bool {
        let near = Frame::near(&self.anchor_cell());
        self.solid.as_ref().is_some_and(|solid| !solid.holds_a_centre(&near))
    }

    pub(crate) fn anchor_cell(&self) -> Run {
        let [column, row] = self.anchor.map(cell);
        Run { row, columns: column..column + 1 }
    }
}
