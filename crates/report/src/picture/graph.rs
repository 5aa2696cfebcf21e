//! A graph of rooms in SVG.

use std::collections::BTreeMap;
use std::fmt::Write;

use moonring_core::text::markup;
use moonring_level::model::{Condition, Graph, Guard, Need, Spot, Way, mark};
use moonring_level::story::{Deed, Event, Stride};
use rustc_hash::FxHashMap;

use super::board::{self, Board, Leg, Point, Region, arrowhead};
use super::colour::Colour;
use super::drawing::{Drawing, Fatal, ShownWalk};
use super::fit::text_width;
use super::layout::bounds;
use super::symbols::{self, NAME, put};
use super::things::title;
use super::{names, regions};

const ROOM_HEIGHT: f64 = 30.0;
const FONT: f64 = 12.0;
const MARGIN: f64 = 34.0;
const LINE: f64 = 14.0;
/// How far apart the middles of parallel passages are.
const SPREAD: f64 = 30.0;

/// The passages between two rooms that have the same doors and condition, drawn as one line.
struct Edge<'a> {
    ends: [Spot; 2],
    doors: &'a [u32],
    when: Condition,
    toll: &'a [Need],
    /// Whether it can be taken from each end.
    leaves: [bool; 2],
    /// How far its middle lies to the right of the straight line.
    bow: f64,
}

impl Edge<'_> {
    /// How many symbols it carries: its doors, and then its condition.
    fn guards(&self) -> usize {
        self.doors.len()
            + usize::from(self.when != Condition::ALWAYS)
            + usize::from(!self.toll.is_empty())
    }
}

struct Plan<'a> {
    drawing: &'a Drawing<'a>,
    graph: &'a Graph,
    names: Vec<Vec<String>>,
    centres: Vec<Point>,
    sizes: Vec<Point>,
    edges: Vec<Edge<'a>>,
    edge_of: FxHashMap<Way, usize>,
}

pub(super) fn board<'a>(drawing: &Drawing, graph: &Graph, walks: &[ShownWalk]) -> Board<'a> {
    let (plan, regions) = Plan::new(drawing, graph);
    let corners: Vec<_> = regions.iter().map(|region| region.centre + region.size * 0.5).collect();
    let size = bounds(&corners).1;
    let mut markup = regions::boxes(&regions);
    markup.extend(plan.edges.iter().map(|edge| plan.line(edge)));
    for (number, shown) in walks.iter().enumerate() {
        markup += &board::legs(number, shown, &plan.legs(shown), 3.0);
    }
    markup.extend((0..graph.names.len() as Spot).map(|room| plan.room(room)));
    for (room, symbol) in drawing.plates() {
        markup += &put(&symbol, plan.corner(room, 1.0, -1.0) + Point(-16.0, 0.0), 0.7, "");
    }
    for edge in &plan.edges {
        for (index, &door) in edge.doors.iter().enumerate() {
            markup += &drawing.door(door, plan.guard_place(edge, index), 0.9);
        }
        let is_unmet = (0..2).any(|end| {
            let is_met_with = edge.leaves[end] && drawing.is_reached(edge.ends[end]);
            is_met_with && drawing.signs.unmet.contains(&(edge.when, edge.ends[1 - end]))
        });
        let at = plan.guard_place(edge, edge.doors.len());
        markup.extend(drawing.condition(edge.when, is_unmet, at, 0.9));
        let toll = drawing.toll(edge.toll);
        markup.extend(toll.map(|it| put(&it, plan.guard_place(edge, edge.guards() - 1), 0.9, "")));
    }
    markup.extend(drawing.fatal_steps.iter().map(|fatal| plan.fatal_step(fatal)));
    for (number, shown) in walks.iter().enumerate() {
        let cross = shown.stuck_at().map(|room| plan.corner(room, 1.0, -1.0));
        markup += &Drawing::stops(number, shown, |event| plan.stop_place(shown, event), cross, 1.0);
    }
    let longest = size.0.max(size.1);
    // Names stay legible for as long as viewers will open the picture.
    let scale = (1500.0 / longest).clamp(0.8, 1.1).min(16000.0 / longest);
    let centres = plan.centres;
    let locate = Box::new(move |room| centres[room as usize]);
    Board { size, scale, zoom: 1.0, markup, regions, locate }
}

impl<'a> Plan<'a> {
    fn new(drawing: &'a Drawing<'a>, graph: &'a Graph) -> (Self, Vec<Region>) {
        let (edges, edge_of) = edges(drawing, graph);
        let mut pairs: Vec<_> =
            edges.iter().map(|e| (e.ends[0] as usize, e.ends[1] as usize)).collect();
        pairs.dedup();
        let names = names::lines(graph);
        let size = |lines: &Vec<String>| {
            let width = lines.iter().map(|line| text_width(line, FONT)).fold(20.0, f64::max);
            Point(width + 18.0, ROOM_HEIGHT + LINE * (lines.len() - 1) as f64)
        };
        let sizes: Vec<_> = names.iter().map(size).collect();
        let largest @ Point(widest, tallest) = bounds(&sizes).1;
        let roominess = if sizes.len() <= 12 { 1.25 } else { 1.0 };
        let unit = Point(widest * 1.2 + 56.0, widest * 0.3 + tallest + 58.0) * roominess;
        let margin = largest * 0.5 + Point(MARGIN, MARGIN);
        let (centres, regions) = regions::arrange(graph, &pairs, unit, margin);
        (Self { drawing, graph, names, centres, sizes, edges, edge_of }, regions)
    }

    /// The three points of a curve along an edge, whose middle is `shift` further to the right.
    fn curve(&self, edge: &Edge, shift: f64) -> [Point; 3] {
        let [from, to] = edge.ends.map(|room| self.centres[room as usize]);
        let aside = (to - from).unit().right();
        let end = aside * (shift * 0.55);
        let middle = aside * (edge.bow * 2.0 + shift * 1.45);
        [from + end, (from + to) * 0.5 + middle, to + end]
    }

    fn line(&self, edge: &Edge) -> String {
        let curve @ [from, bend, to] = self.curve(edge, 0.0);
        let colour = Colour::RULE;
        let mut markup = format!(
            "<path d=\"M{from}Q{bend} {to}\" fill=\"none\" stroke=\"{colour}\" stroke-width=\"2\"/>"
        );
        if edge.leaves != [true; 2] {
            let (end, sign) = if edge.leaves[0] { (1, 1.0) } else { (0, -1.0) };
            let shares = (0..=20).map(|step| 0.5 + sign * f64::from(step) / 40.0);
            let outside = shares.take_while(|&t| !self.covers(edge.ends[end], along(curve, t).0));
            let (at, heading) = along(curve, outside.last().unwrap_or(0.5));
            let head = arrowhead(at, heading * sign, 5.0);
            _ = write!(markup, "<path d=\"{head}\" fill=\"{}\"/>", Colour::FAINT);
        }
        markup + "\n"
    }

    /// Whether a point is in a room, or too near it for an arrowhead.
    fn covers(&self, room: Spot, point: Point) -> bool {
        let apart = point - self.centres[room as usize];
        let size = self.sizes[room as usize];
        apart.0.abs() < size.0 / 2.0 + 6.0 && apart.1.abs() < size.1 / 2.0 + 6.0
    }

    fn guard_place(&self, edge: &Edge, index: usize) -> Point {
        let (middle, heading) = along(self.curve(edge, 0.0), 0.5);
        middle + heading * (21.0 * (index as f64 - (edge.guards() as f64 - 1.0) / 2.0))
    }

    /// A leg for each step. On an edge that is walked again it keeps to the right, further out
    /// each time.
    fn legs(&self, shown: &ShownWalk) -> Vec<Leg> {
        let mut traffic = vec![0; self.edges.len()];
        for &edge in shown.walk.strides.iter().filter_map(|s| self.edge_of.get(&s.step.way)) {
            traffic[edge] += 1;
        }
        let mut passes = FxHashMap::<_, u32>::default();
        let leg = |(step, stride): (usize, &Stride)| {
            if stride.step.is_warp() {
                let ends = [stride.from, stride.to].map(|room| self.centres[room as usize]);
                return Some(Leg::jump(
                    step,
                    ends,
                    self.sizes[stride.to as usize].0 / 2.0 + 8.0,
                    4.6,
                ));
            }
            let &index = self.edge_of.get(&stride.step.way)?;
            let edge = &self.edges[index];
            let passes = passes.entry(stride.step.way).or_default();
            let lane = 6.0 * f64::from(*passes % 4);
            *passes += 1;
            let (shift, arrow_at) = match (traffic[index], edge.guards()) {
                (1, 0) => (0.0, 0.5),
                (1, _) => (0.0, 0.3),
                (_, 0) => (6.5 + lane, 0.5),
                _ => (14.5 + lane, 0.5),
            };
            let is_forward = edge.ends[0] == stride.from;
            let mut curve = self.curve(edge, if is_forward { shift } else { -shift });
            if !is_forward {
                curve.reverse();
            }
            let mut leg = Leg::new(step..step + 1);
            leg.line = format!("M{}Q{} {}", curve[0], curve[1], curve[2]);
            let (at, heading) = along(curve, arrow_at);
            leg.arrow(at, heading, 4.6);
            Some(leg)
        };
        shown.walk.strides.iter().enumerate().filter_map(leg).collect()
    }

    /// On its passage, between the guards and the room that it enters. A warp is beside its room.
    fn fatal_step(&self, fatal: &Fatal) -> String {
        let Stride { step, from, to, .. } = fatal.stride;
        let (at, heading) = if let Some(&edge) = self.edge_of.get(&step.way) {
            let edge = &self.edges[edge];
            let sign = if edge.ends[0] == from { 1.0 } else { -1.0 };
            let share = if edge.guards() == 0 { 0.5 } else { 0.5 + sign * 0.17 };
            let (at, heading) = along(self.curve(edge, 0.0), share);
            (at, heading * sign)
        } else {
            let heading = (self.centres[to as usize] - self.centres[from as usize]).unit();
            (self.corner(from, heading.0, heading.1) + heading * 10.0, heading)
        };
        fatal.symbol(at, heading, 1.3)
    }

    fn corner(&self, room: Spot, x: f64, y: f64) -> Point {
        let size = self.sizes[room as usize] * 0.5;
        self.centres[room as usize] + Point(size.0 * x, size.1 * y)
    }

    fn stop_place(&self, shown: &ShownWalk, event: &Event) -> Point {
        let stride = event.steps.checked_sub(1).map(|step| shown.walk.strides[step]);
        let edge =
            stride.and_then(|stride| Some(&self.edges[*self.edge_of.get(&stride.step.way)?]));
        let guard = edge.and_then(|edge| match event.deed {
            Deed::Door { door, .. } => edge.doors.iter().position(|&other| other == door),
            Deed::Condition => Some(edge.doors.len()),
            _ => None,
        });
        match edge.zip(guard) {
            Some((edge, guard)) => self.guard_place(edge, guard) + Point(12.0, -12.0),
            None => self.corner(event.spot, 1.0, 1.0),
        }
    }

    /// A room, with its keys along the top, and its start, exit and switch at the lower left.
    fn room(&self, room: Spot) -> String {
        let drawing = self.drawing;
        let level = self.drawing.level;
        let name = &self.graph.names[room as usize];
        let shade = drawing.shade().filter(|_| drawing.is_shaded(room));
        let fill = shade.map_or(Colour::WHITE, |shade| shade.0);
        let paint = format!("fill=\"{fill}\" stroke=\"{}\" stroke-width=\"1.5\"", Colour::WALL);
        let tile = symbols::tile(self.sizes[room as usize], 8.0, &paint);
        let lines = &self.names[room as usize];
        let mut symbol = title(name) + &tile;
        for (index, line) in lines.iter().enumerate() {
            let at = Point(0.0, LINE * (index as f64 - (lines.len() - 1) as f64 / 2.0));
            symbol += &put(&symbols::label(&markup(line), FONT, Colour::INK), at, 1.0, NAME);
        }
        let mut markup = put(&symbol, self.centres[room as usize], 1.0, "");

        markup += &drawing.keys(room, &|index, count| {
            let gap = 17.0_f64.min(70.0 / count as f64);
            (self.corner(room, -1.0, -1.0) + Point(1.0 + gap * index as f64, -2.0), 0.9)
        });
        let walkers = (0..level.walkers()).filter(|&walker| level.starts[walker] == room);
        let starts = walkers.map(|walker| symbols::start((level.walkers() > 1).then_some(walker)));
        let signs = starts.chain(level.has(room, mark::EXIT).then(symbols::exit));
        let mut at = self.corner(room, -1.0, 1.0) + Point(0.0, 1.0);
        for sign in signs {
            markup += &put(&sign, at, 0.95, "");
            at.0 += 18.0;
        }
        markup.extend(drawing.switch(room, at + Point(0.0, 1.0), 0.95));
        markup
    }
}

/// The edges in the order of their ends, and the edge of each way. A passage from a room to
/// itself leads nowhere, and has none.
fn edges<'a>(drawing: &Drawing<'a>, graph: &Graph) -> (Vec<Edge<'a>>, FxHashMap<Way, usize>) {
    let mut ways = BTreeMap::<_, Vec<_>>::new();
    for from in 0..graph.names.len() as Spot {
        for passage in drawing.level.passages(from).filter(|passage| passage.to != from) {
            let ends = [from.min(passage.to), from.max(passage.to)];
            let toll = drawing.level.toll(passage);
            ways.entry((ends, passage.guard(), toll)).or_default().push((from, passage.way));
        }
    }
    let mut edges = Vec::new();
    let mut edge_of = FxHashMap::default();
    for ((ends, Guard { doors, when }, toll), ways) in ways {
        edge_of.extend(ways.iter().map(|&(_, way)| (way, edges.len())));
        let leaves = ends.map(|end| ways.iter().any(|&(from, _)| from == end));
        edges.push(Edge { ends, doors, when, toll, leaves, bow: 0.0 });
    }
    for parallel in edges.chunk_by_mut(|a, b| a.ends == b.ends) {
        let middle = (parallel.len() - 1) as f64 / 2.0;
        for (index, edge) in parallel.iter_mut().enumerate() {
            edge.bow = SPREAD * (index as f64 - middle) / middle.max(1.0);
        }
    }
    (edges, edge_of)
}

/// The point at a share of a quadratic curve, and its heading there.
fn along([from, bend, to]: [Point; 3], share: f64) -> (Point, Point) {
    let early = from + (bend - from) * share;
    let late = bend + (to - bend) * share;
    (early + (late - early) * share, (late - early).unit())
}
