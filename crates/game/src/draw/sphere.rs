//! A triangulation of the sphere, opened out into a disc.
//!
//! Three points stand on the rim, joined along it. The others fill a triangle that stands on its
//! tip, in rows of 1, 2, 3 and so on, and each point of the rim is joined to the side that faces
//! it. Every face, the outside too, has three edges, so there are 3n - 6.

use std::ops::Range;

use super::layout::{Edge, Layout, Shape, Vector};

const HALF_ROOT_3: f64 = 0.866_025_403_784_438_6;
/// The points of the rim, anticlockwise.
const RIM: [Vector; 3] = [[0.0, 1.0], [-HALF_ROOT_3, -0.5], [HALF_ROOT_3, -0.5]];
const TOP: usize = 0;
const LEFT: usize = 1;
const RIGHT: usize = 2;

pub(super) fn layout(points: usize) -> Layout {
    if points == 2 {
        let mut layout = Layout { places: vec![[-0.5, 0.0], [0.5, 0.0]], edges: Vec::new() };
        layout.join(0, 1);
        return layout;
    }
    let rim = [[TOP, LEFT], [LEFT, RIGHT], [RIGHT, TOP]];
    let edges = rim.map(|ends| Edge { ends, shape: Shape::Rim }).into();
    let mut layout = Layout { places: RIM.into(), edges };
    let lengths = row_lengths(points - RIM.len());
    let mut above: Option<Range<usize>> = None;
    for (level, &length) in lengths.iter().enumerate().rev() {
        let row = layout.add_row(length, level, &lengths);
        layout.join(LEFT, row.start);
        layout.join(RIGHT, row.end - 1);
        match above.replace(row.clone()) {
            Some(above) => layout.stitch(above, row),
            None => row.for_each(|point| layout.join(TOP, point)),
        }
    }
    layout
}

/// Rows of 1, 2, 3 and so on from the tip, with what is left over shared among the longest.
fn row_lengths(points: usize) -> Vec<usize> {
    if points == 2 {
        return vec![1, 1];
    }
    let rows = ((8 * points + 1).isqrt() - 1) / 2;
    let mut lengths: Vec<_> = (1..=rows).collect();
    for row in (1..rows).rev().cycle().take(points - rows * (rows + 1) / 2) {
        lengths[row] += 1;
    }
    lengths
}

impl Layout {
    fn join(&mut self, from: usize, to: usize) {
        let [from_x, from_y] = self.places[from];
        let [to_x, to_y] = self.places[to];
        let shape = Shape::Straight([to_x - from_x, to_y - from_y]);
        self.edges.push(Edge { ends: [from, to], shape });
    }

    /// Adds a row of joined points, `level` rows above the tip, and gives their numbers.
    fn add_row(&mut self, length: usize, level: usize, lengths: &[usize]) -> Range<usize> {
        let gaps = (lengths.len() - 1) as f64;
        let radius = 0.9 * gaps / (gaps + 0.8);
        let height = level as f64 / gaps.max(1.0);
        let y = radius * (1.5 * height - 1.0);
        let half_width = radius * HALF_ROOT_3 * height;
        let first = self.places.len();
        for place in 0..length {
            let across = if length == 1 { 0.5 } else { place as f64 / (length - 1) as f64 };
            self.places.push([half_width * (2.0 * across - 1.0), y]);
            if place > 0 {
                self.join(first + place - 1, first + place);
            }
        }
        first..first + length
    }

    /// Fills the strip between two rows with triangles, from the left, by the shorter diagonal.
    fn stitch(&mut self, above: Range<usize>, below: Range<usize>) {
        let mut upper = above.start;
        let mut lower = below.start;
        loop {
            self.join(upper, lower);
            let gap = |upper: usize, lower: usize| self.places[upper][0] - self.places[lower][0];
            match (upper + 1 < above.end, lower + 1 < below.end) {
                (false, false) => return,
                (true, true) if gap(upper + 1, lower).abs() > gap(upper, lower + 1).abs() => {
                    lower += 1;
                }
                (true, _) => upper += 1,
                (false, true) => lower += 1,
            }
        }
    }
}
