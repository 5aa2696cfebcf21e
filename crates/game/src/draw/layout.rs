//! Points and edges in the plane.

/// A place or a step in the plane, with y upwards.
pub(super) type Vector = [f64; 2];

#[derive(Clone, Debug)]
pub(super) struct Layout {
    pub(super) places: Vec<Vector>,
    pub(super) edges: Vec<Edge>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    pub(super) ends: [usize; 2],
    pub(super) shape: Shape,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Shape {
    /// A straight step from the first end. On the torus it may leave the square.
    Straight(Vector),
    /// Anticlockwise along the unit circle.
    Rim,
}

impl Layout {
    pub(super) fn rotation(&self) -> Vec<Vec<usize>> {
        let mut around = vec![Vec::with_capacity(6); self.places.len()];
        for edge in &self.edges {
            let [from, to] = edge.ends;
            let [from_x, from_y] = self.places[from];
            let [to_x, to_y] = self.places[to];
            let (out, back) = match edge.shape {
                Shape::Straight([x, y]) => ([x, y], [-x, -y]),
                Shape::Rim => ([-from_y, from_x], [to_y, -to_x]),
            };
            around[from].push((out[1].atan2(out[0]), to));
            around[to].push((back[1].atan2(back[0]), from));
        }
        let in_order = |mut around: Vec<(f64, usize)>| {
            around.sort_by(|a, b| a.0.total_cmp(&b.0));
            let least = (0..around.len()).min_by_key(|&index| around[index].1);
            around.rotate_left(least.unwrap_or(0));
            around.iter().map(|&(_, neighbour)| neighbour).collect()
        };
        around.into_iter().map(in_order).collect()
    }
}
