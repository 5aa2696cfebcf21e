//! A triangulation of the torus, as a lattice in the unit square.
//!
//! Put point i at (i, k i mod n) / n. These points form a lattice. Its two shortest steps and the
//! shorter diagonal between them cut the plane into triangles, with 3n edges on the torus. A step
//! of x across joins i to i + x, so the graph is simple if the six steps differ mod n. Of the k
//! that allow this, the one with the shortest edges is taken; k near the root of n gives steps
//! too short to meet round the torus. At 7 points this is K7, and fewer points take part of K7.

use super::layout::{Edge, Layout, Shape};

type Step = [i64; 2];

pub(super) fn layout(points: usize) -> Layout {
    let n = points.max(7) as i64;
    let lattices = (2..n.min(8 * n.isqrt())).map(|k| (k, steps(n, k)));
    let (k, steps) = lattices
        .filter(|(_, steps)| is_simple(n, steps))
        .min_by_key(|&(_, steps)| steps.map(|step| dot(step, step)).into_iter().max())
        .expect("every torus of 7 or more points has such a lattice");
    let unit = |step: Step| step.map(|length| length as f64 / n as f64);
    // Half a step keeps the points off the sides, and a part of K7 moves to the middle.
    let margin = [(n - points as i64 + 1) as f64 / 2.0 / n as f64, 0.5 / n as f64];
    let place = |point: i64| {
        let [x, y] = unit([point, (k * point + n / 2) % n]);
        [x + margin[0], y + margin[1]]
    };
    let edge = |from: usize, step: Step| Edge {
        ends: [from, (from as i64 + step[0]).rem_euclid(n) as usize],
        shape: Shape::Straight(unit(step)),
    };
    let edges = (0..points).flat_map(|from| steps.map(|step| edge(from, step)));
    Layout {
        places: (0..points as i64).map(place).collect(),
        edges: edges.filter(|edge| edge.ends[1] < points).collect(),
    }
}

/// The three shortest steps of the lattice, by Gauss's reduction.
fn steps(n: i64, k: i64) -> [Step; 3] {
    let mut short = [1, k];
    let mut long = [0, n];
    loop {
        let length = dot(short, short);
        let nearest = (2 * dot(short, long) + length).div_euclid(2 * length);
        long = minus(long, nearest, short);
        if dot(long, long) >= length {
            return [short, long, minus(long, if dot(short, long) >= 0 { 1 } else { -1 }, short)];
        }
        (short, long) = (long, short);
    }
}

fn is_simple(n: i64, steps: &[Step; 3]) -> bool {
    let both_ways = steps.map(|[x, _]| [x.rem_euclid(n), (-x).rem_euclid(n)]);
    let offsets = both_ways.as_flattened();
    (0..offsets.len()).all(|index| !offsets[..index].contains(&offsets[index]))
}

fn dot(a: Step, b: Step) -> i64 {
    a[0] * b[0] + a[1] * b[1]
}

fn minus(step: Step, times: i64, other: Step) -> Step {
    [step[0] - times * other[0], step[1] - times * other[1]]
}
