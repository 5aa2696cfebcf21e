//! A walk on a grid as lines that can be followed where it doubles back.
//!
//! Where a corridor is walked more than once, the walk keeps to the right, and each further pass
//! in the same direction takes the next lane out.

use std::fmt::Write;
use std::ops::Range;

use moonring_level::model::{Grid, Spot, Way};
use moonring_level::story::{Stride, Walk};
use rustc_hash::FxHashMap;

use super::board::{CELL, Leg, Point, centre, heading};

/// How many lanes fit each half of a corridor. Further passes use them again.
const MOST_LANES: usize = 3;
/// A longer walk is too fine to follow by eye, and its lanes would cost more than its search.
const MOST_STEPS_IN_LANES: usize = 1 << 18;
/// For one, two and three lanes: how far apart they are, and how wide a line is.
const SPACING: [(f64, f64); MOST_LANES] = [(9.0, 3.0), (5.6, 2.6), (3.9, 2.0)];
/// How far before a corner a line in the middle of a corridor begins to turn.
const BEND: f64 = 7.5;
/// A long straight line has an arrowhead in about every so many cells.
const ARROW_GAP: f64 = 6.0;

/// Steps in a straight line.
struct Run {
    from: Point,
    heading: Point,
    cells: usize,
    /// `None` in the middle of a corridor that is walked once.
    lane: Option<usize>,
}

/// The legs of a walk, from one event to the next, and the width of their lines.
pub(super) fn legs(grid: &Grid, walk: &Walk, zoom: f64) -> (Vec<Leg>, f64) {
    let mut traffic = Traffic::new(grid, walk);
    let runs = |steps: Range<usize>| {
        let straight = walk.strides[steps.clone()].chunk_by(|a, b| a.step == b.step);
        let straight = straight.filter(|strides| !strides[0].step.is_warp());
        (steps, straight.map(|strides| traffic.run(strides)).collect::<Vec<_>>())
    };
    let legs: Vec<_> = stretches(walk).map(runs).collect();
    let outermost = legs.iter().flat_map(|leg| &leg.1).filter_map(|run| run.lane).max();
    let (gap, width) = SPACING[outermost.unwrap_or(0).min(MOST_LANES - 1)];
    let width = (width * zoom).min(width.max(zoom * 2.4));
    let legs = legs.into_iter().map(|(steps, runs)| match walk.strides[steps.start] {
        Stride { step, from, to, .. } if step.is_warp() => {
            let ends = [from, to].map(|spot| centre(grid, spot));
            Leg::jump(steps.start, ends, 17.0 * zoom, width * 1.45)
        }
        _ => draw(steps, &runs, gap, width),
    });
    (legs.collect(), width)
}

/// Cuts a walk at each event, before each warp, and where another walker takes over.
fn stretches(walk: &Walk) -> impl Iterator<Item = Range<usize>> + use<> {
    let strides = &walk.strides;
    let turns = (1..strides.len()).filter(|&i| {
        strides[i - 1].step.walker != strides[i].step.walker || strides[i].step.is_warp()
    });
    let events = walk.story.iter().map(|event| event.steps);
    let mut cuts: Vec<_> = turns.chain(events).chain([0, strides.len()]).collect();
    cuts.sort_unstable();
    cuts.dedup();
    (1..cuts.len()).map(move |i| cuts[i - 1]..cuts[i])
}

struct Traffic<'a> {
    grid: &'a Grid,
    /// Empty for a walk that gets no lanes.
    sides: FxHashMap<(Spot, Way), Side>,
}

/// One side of a cell, as it is left.
#[derive(Clone, Copy, Default)]
struct Side {
    crossings: u32,
    lanes_taken: u32,
}

impl<'a> Traffic<'a> {
    fn new(grid: &'a Grid, walk: &Walk) -> Self {
        let mut sides = FxHashMap::<_, Side>::default();
        if walk.strides.len() <= MOST_STEPS_IN_LANES {
            for stride in &walk.strides {
                sides.entry((stride.from, stride.step.way)).or_default().crossings += 1;
            }
        }
        Self { grid, sides }
    }

    fn run(&mut self, strides: &[Stride]) -> Run {
        let way = strides[0].step.way;
        let offset = self.grid.offsets()[way as usize];
        let side = |spot, way| self.sides.get(&(spot, way)).copied().unwrap_or_default();
        let is_busy = |spot| (0..4).map(|way| side(spot, way).crossings).sum::<u32>() > 1;
        let is_shared = strides.iter().any(|&Stride { from, to, .. }| {
            is_busy(from) || is_busy(to) || side(from.wrapping_add(offset), way ^ 1).crossings > 0
        });
        let lane = strides.iter().map(|s| side(s.from, way).lanes_taken).max().unwrap_or(0);
        for stride in strides {
            if let Some(side) = self.sides.get_mut(&(stride.from, way)) {
                side.lanes_taken = lane + 1;
            }
        }
        let from = centre(self.grid, strides[0].from);
        let lane = is_shared.then_some(lane as usize);
        Run {
            from,
            heading: heading(way),
            cells: strides.iter().map(|it| it.cells as usize).sum(),
            lane,
        }
    }
}

fn draw(steps: Range<usize>, runs: &[Run], gap: f64, width: f64) -> Leg {
    let shift = |run: &Run| {
        run.heading.right() * run.lane.map_or(0.0, |lane| gap * ((lane % MOST_LANES) as f64 + 0.5))
    };
    let mut leg = Leg::new(steps);
    let mut corners = vec![(runs[0].from + shift(&runs[0]), 0.0)];
    let mut since_arrow = f64::INFINITY;
    for (index, run) in runs.iter().enumerate() {
        let length = CELL * run.cells as f64;
        let end = run.from + run.heading * length;
        match runs.get(index + 1) {
            Some(next) if next.heading.dot(run.heading) < -0.5 => {
                corners.extend([(end + shift(run), BEND), (end + shift(next), BEND)]);
            }
            Some(next) => {
                // An outer lane turns wider, so that lanes stay parallel and cross at an angle.
                let bend = (BEND - shift(run).dot(next.heading)).max(2.0);
                corners.push((end + shift(run) + shift(next), bend));
            }
            None => corners.push((end + shift(run), 0.0)),
        }
        since_arrow += length;
        if run.cells > 1 && since_arrow >= width * CELL {
            let arrows = (length / (ARROW_GAP * CELL * width / 3.0)).ceil();
            for arrow in 0..arrows as usize {
                let along = length * (arrow as f64 + 0.5) / arrows;
                leg.arrow(run.from + shift(run) + run.heading * along, run.heading, width * 1.45);
            }
            since_arrow = 0.0;
        }
    }
    leg.line = line(&corners);
    leg
}

/// Path data through some corners, which are rounded unless there are very many.
fn line(corners: &[(Point, f64)]) -> String {
    let mut data = format!("M{}", corners[0].0);
    for (index, &(corner, bend)) in corners.iter().enumerate().skip(1) {
        let back = corners[index - 1].0 - corner;
        match corners.get(index + 1) {
            _ if corners.len() > 500 => _ = write!(data, "l{}", back * -1.0),
            Some(&(next, _)) => {
                let on = next - corner;
                let bend = bend.min(back.length() / 2.0).min(on.length() / 2.0);
                let before = back.unit() * bend;
                let after = on.unit() * bend;
                _ = write!(data, "L{}q{} {}", corner + before, before * -1.0, after - before);
            }
            None => _ = write!(data, "L{corner}"),
        }
    }
    data
}
