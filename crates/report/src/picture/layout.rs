//! Where the rooms of a graph go, with a passage about one unit long.
//!
//! The layout lowers stress: it makes distances on the page match distances in the graph, which
//! unfolds the lattice that most dungeons lie on. Pairs of rooms are corrected one at a time, in a
//! seeded order and by ever smaller steps. A small graph uses all pairs, and the tidiest of
//! several tries; in a large one each room heeds its nearest rooms and a few landmarks, so the
//! work is bounded. Only arithmetic and square roots are used, which give the same on every
//! platform.

use moonring_core::random::Random;

use super::board::Point;

/// About the most pairs that a round corrects.
const PAIRS: usize = 250_000;
const ROUNDS: usize = 40;
const LANDMARKS: usize = 12;
/// How near two rooms may come.
const CLEARANCE: f64 = 0.8;

/// Two rooms, and how many passages lie between them.
#[derive(Clone, Copy)]
struct Pair {
    rooms: [usize; 2],
    distance: f64,
    /// Whether the second is a landmark, which stays where it is.
    is_anchored: bool,
}

/// The places of the rooms, with the least coordinates 0. `edges` has each pair once.
pub(super) fn layout(rooms: usize, edges: &[(usize, usize)]) -> Vec<Point> {
    let mut search = RoomBfs::new(rooms, edges);
    let nearest = (PAIRS / rooms).max(5);
    let landmarks = search.landmarks();
    let mut pairs = search.pairs(nearest);
    let is_small = nearest >= rooms;
    if !is_small {
        pairs.extend(anchors(&landmarks, nearest));
    }
    let tries = (PAIRS / (pairs.len() + edges.len().pow(2) / 8).max(1)).clamp(1, 12);
    let attempt = |seed: usize| {
        let mut random = Random::new(seed as u64);
        let mut points = sketch(&landmarks, &mut random);
        relax(&mut points, &mut pairs, is_small, &mut random);
        if is_small {
            separate(&mut points);
        }
        (if tries > 1 { untidiness(&points, &pairs, edges) } else { 0.0 }, points)
    };
    let best = (0..tries).map(attempt).min_by(|a, b| a.0.total_cmp(&b.0));
    straighten(best.map(|(_, points)| points).unwrap_or_default(), edges)
}

/// Breadth-first searches, over passages taken both ways and threads that tie the parts together.
struct RoomBfs {
    neighbours: Vec<Vec<usize>>,
    is_seen: Vec<bool>,
}

impl RoomBfs {
    fn new(rooms: usize, edges: &[(usize, usize)]) -> Self {
        let mut search = Self { neighbours: vec![Vec::new(); rooms], is_seen: vec![false; rooms] };
        for &(one, other) in edges {
            search.join(one, other);
        }
        let mut is_placed = vec![false; rooms];
        let mut parts = Vec::new();
        for room in 0..rooms {
            if !is_placed[room] {
                let part = search.nearest(room, rooms);
                for &(room, _) in &part {
                    is_placed[room] = true;
                }
                parts.push(part[part.len() - 1].0);
            }
        }
        let across = parts.len().isqrt();
        for part in 1..parts.len() {
            search.join(parts[part], parts[if part < across { part - 1 } else { part - across }]);
        }
        search
    }

    fn join(&mut self, one: usize, other: usize) {
        self.neighbours[one].push(other);
        self.neighbours[other].push(one);
    }

    /// At most `most` rooms with their distances, the nearest first.
    fn nearest(&mut self, from: usize, most: usize) -> Vec<(usize, u32)> {
        let mut found = vec![(from, 0)];
        let mut next = 0;
        self.is_seen[from] = true;
        while let Some(&(room, distance)) = found.get(next) {
            for &other in &self.neighbours[room] {
                if found.len() == most {
                    break;
                } else if !std::mem::replace(&mut self.is_seen[other], true) {
                    found.push((other, distance + 1));
                }
            }
            next += 1;
        }
        for &(room, _) in &found {
            self.is_seen[room] = false;
        }
        found
    }

    fn pairs(&mut self, nearest: usize) -> Vec<Pair> {
        let rooms = self.neighbours.len();
        let mut pairs = Vec::new();
        for room in 0..rooms {
            for (other, distance) in self.nearest(room, nearest).into_iter().skip(1) {
                if nearest < rooms || room < other {
                    let distance = distance.into();
                    pairs.push(Pair { rooms: [room, other], distance, is_anchored: false });
                }
            }
        }
        pairs
    }

    /// Rooms that are far from one another, each with its distances to all rooms.
    fn landmarks(&mut self) -> Vec<(usize, Vec<u32>)> {
        let rooms = self.neighbours.len();
        let mut gaps = vec![u32::MAX; rooms];
        let mut room = self.nearest(0, rooms).last().map_or(0, |farthest| farthest.0);
        let mut landmarks = Vec::new();
        for _ in 0..LANDMARKS {
            let mut distances = vec![0; rooms];
            for (other, distance) in self.nearest(room, rooms) {
                distances[other] = distance;
                gaps[other] = gaps[other].min(distance);
            }
            landmarks.push((room, distances));
            room = (0..rooms).max_by_key(|&room| gaps[room]).unwrap_or(0);
        }
        landmarks
    }
}

fn anchors(landmarks: &[(usize, Vec<u32>)], most: usize) -> impl Iterator<Item = Pair> {
    landmarks.iter().take(most).flat_map(|(landmark, distances)| {
        distances.iter().enumerate().filter(|(_, distance)| **distance > 0).map(
            |(room, &distance)| Pair {
                rooms: [room, *landmark],
                distance: distance.into(),
                is_anchored: true,
            },
        )
    })
}

/// A first guess, from the distances to two pairs of landmarks.
fn sketch(landmarks: &[(usize, Vec<u32>)], random: &mut Random) -> Vec<Point> {
    let mut along = |room: usize, axis: usize| {
        let [near, far] = [axis, axis + 1].map(|landmark| f64::from(landmarks[landmark].1[room]));
        (near - far) / 2.0 + random.below(1000) as f64 / 1000.0
    };
    (0..landmarks[0].1.len()).map(|room| Point(along(room, 0), along(room, 2))).collect()
}

fn relax(points: &mut [Point], pairs: &mut [Pair], is_small: bool, random: &mut Random) {
    let widest = pairs.iter().map(|pair| pair.distance).fold(1.0, f64::max);
    // From the weight at which the widest pair is corrected in full, down in 32 equal ratios.
    let mut step = widest * widest;
    let last = 0.02;
    let decay = (0..5).fold(last / step, |ratio: f64, _| ratio.sqrt());
    for round in 0..ROUNDS {
        if is_small || round == 0 {
            random.shuffle(pairs);
        }
        for &Pair { rooms: [one, other], distance, is_anchored } in &*pairs {
            let apart = points[one] - points[other];
            let share = (step / (distance * distance)).min(1.0) / 2.0;
            let pull = apart.unit() * ((apart.length() - distance) * share);
            points[one] = points[one] - pull;
            if !is_anchored {
                points[other] = points[other] + pull;
            }
        }
        step *= decay;
    }
}

/// Pushes apart rooms that lie on one another, as the many neighbours of one hall do.
fn separate(points: &mut [Point]) {
    for _ in 0..60 {
        let mut has_moved = false;
        for one in 0..points.len() {
            for other in 0..one {
                let apart = points[one] - points[other];
                if apart.dot(apart) < CLEARANCE * CLEARANCE {
                    let push = apart.unit() * ((CLEARANCE - apart.length()) * 0.6 + 0.005);
                    (points[one], points[other]) = (points[one] + push, points[other] - push);
                    has_moved = true;
                }
            }
        }
        if !has_moved {
            return;
        }
    }
}

/// The stress, and more for each crossing and for each passage that runs through a room.
fn untidiness(points: &[Point], pairs: &[Pair], edges: &[(usize, usize)]) -> f64 {
    let strain = |pair: &Pair| {
        let error = (points[pair.rooms[0]] - points[pair.rooms[1]]).length() / pair.distance - 1.0;
        error * error
    };
    let side = |(a, b): (usize, usize), room: usize| {
        (points[b] - points[a]).unit().right().dot(points[room] - points[a])
    };
    let straddles = |edge, (a, b): (usize, usize)| side(edge, a) * side(edge, b) < -1e-9;
    let faults = edges.iter().enumerate().map(|(index, &edge)| {
        let crossed = edges[..index].iter().filter(|&&e| straddles(edge, e) && straddles(e, edge));
        let is_between = |&room: &usize| {
            (points[room] - points[edge.0]).dot(points[room] - points[edge.1]) < 0.0
        };
        let hit =
            (0..points.len()).filter(is_between).filter(|&room| side(edge, room).abs() < 0.25);
        crossed.count() + hit.count()
    });
    pairs.iter().map(strain).sum::<f64>() + 2.0 * faults.sum::<usize>() as f64
}

/// Turns the layout so that most passages run across or down, and it is wider than tall.
fn straighten(mut points: Vec<Point>, edges: &[(usize, usize)]) -> Vec<Point> {
    // As complex numbers: fourth powers agree for directions that are quarter turns apart.
    let times = |a: Point, b: Point| a * b.0 + a.right() * b.1;
    let square = |a: Point| times(a, a);
    let root = |a: Point| (a.unit() + Point(1.0, 0.0)).unit();
    let directions = edges.iter().map(|&(a, b)| square(square((points[a] - points[b]).unit())));
    let Point(cosine, sine) = root(root(directions.fold(Point::default(), |sum, d| sum + d)));
    for point in &mut points {
        *point = times(*point, Point(cosine, -sine));
    }
    let (least, most) = bounds(&points);
    let is_tall = (most - least).1 > (most - least).0;
    let place = |point: Point| match point - least {
        Point(x, y) if is_tall => Point(y, x),
        point => point,
    };
    points.into_iter().map(place).collect()
}

/// The least and the greatest coordinates.
pub(super) fn bounds(points: &[Point]) -> (Point, Point) {
    let fold = |pick: fn(f64, f64) -> f64| {
        let extreme = points.iter().copied().reduce(|a, b| Point(pick(a.0, b.0), pick(a.1, b.1)));
        extreme.unwrap_or_default()
    };
    (fold(f64::min), fold(f64::max))
}
