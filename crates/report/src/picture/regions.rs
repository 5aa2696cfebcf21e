//! Where the regions of a graph go. Each is laid out by itself, and then they are laid out as boxes.

use std::collections::{BTreeMap, BTreeSet};

use moonring_core::text::markup;
use moonring_level::model::Graph;

use super::board::{Point, Region};
use super::colour::Colour;
use super::fit::shortened;
use super::layout::{bounds, layout};
use super::symbols::{NAME, label, put, tile};

/// With more, a graph is laid out as a whole.
const MOST_REGIONS: usize = 200;
/// The room above a region's rooms, for its name.
const HEADING: f64 = 30.0;
const GAP: f64 = 40.0;

/// The centres of the rooms, and the regions. A passage is about `unit` long, and a room's centre
/// keeps `margin` from the edge of its region. The least coordinates of any region are 0.
pub(super) fn arrange(
    graph: &Graph,
    edges: &[(usize, usize)],
    unit: Point,
    margin: Point,
) -> (Vec<Point>, Vec<Region>) {
    let rooms = graph.names.len();
    let mut members = BTreeMap::<_, Vec<usize>>::new();
    for room in 0..rooms {
        members.entry(graph.regions.get(&(room as u32))).or_default().push(room);
    }
    if members.len() > MOST_REGIONS {
        members = BTreeMap::from([(None, (0..rooms).collect())]);
    }
    // The region of each room, and its number there.
    let mut homes = vec![(0, 0); rooms];
    for (region, rooms) in members.values().enumerate() {
        (0..).zip(rooms).for_each(|(number, &room)| homes[room] = (region, number));
    }
    let (inner, outer): (Vec<_>, Vec<_>) = edges.iter().partition(|e| homes[e.0].0 == homes[e.1].0);

    // At first each room's place is counted from the middle of its region's rooms.
    let mut places = vec![Point::default(); rooms];
    let mut regions = Vec::new();
    for (region, (name, rooms)) in members.iter().enumerate() {
        let own = inner.iter().filter(|edge: &&(usize, usize)| homes[edge.0].0 == region);
        let own: Vec<_> = own.map(|edge| (homes[edge.0].1, homes[edge.1].1)).collect();
        let points: Vec<_> =
            layout(rooms.len(), &own).into_iter().map(|p| times(p, unit)).collect();
        let extent = bounds(&points).1;
        rooms.iter().zip(points).for_each(|(&room, point)| places[room] = point - extent * 0.5);
        let size = extent + margin * 2.0 + Point(0.0, if name.is_some() { HEADING } else { 0.0 });
        regions.push(Region { name: name.cloned(), centre: size * 0.5, size });
    }
    if regions.len() > 1 {
        let ends = outer.iter().map(|edge| (homes[edge.0].0, homes[edge.1].0));
        let links: BTreeSet<_> = ends.map(|(a, b)| (a.min(b), a.max(b))).collect();
        pack(&mut regions, &Vec::from_iter(links));
    }
    for (region, rooms) in members.values().enumerate() {
        // Each is mirrored so that the rooms with a way out lie on the side that it leads to.
        let ways = outer.iter().flat_map(|&(a, b)| [(a, b), (b, a)]);
        let pulls = ways.filter(|way| homes[way.0].0 == region).map(|(room, other)| {
            times(places[room], (regions[homes[other].0].centre - regions[region].centre).unit())
        });
        let pull = pulls.fold(Point::default(), |sum, pull| sum + pull);
        let Region { name, centre, .. } = &regions[region];
        let middle = *centre + Point(0.0, if name.is_some() { HEADING / 2.0 } else { 0.0 });
        let mirror = Point(pull.0.signum(), pull.1.signum());
        for &room in rooms {
            places[room] = middle + times(places[room], mirror);
        }
    }
    (places, regions)
}

/// A tinted box for each region, with its name at the top.
pub(super) fn boxes(regions: &[Region]) -> String {
    let named = || regions.iter().filter_map(|region| Some((region.name.as_deref()?, region)));
    let colours = Colour::for_names(&mut named().map(|named| named.0));
    let boxed = |((name, region), colour): ((&str, &Region), Colour)| {
        let [fill, edge] = [0.1, 0.5].map(|share| Colour::PAPER.mix(colour, share));
        let paint = format!("fill=\"{fill}\" stroke=\"{edge}\" stroke-width=\"2\"");
        let name = markup(&shortened(name, (region.size.0 / 11.0) as usize));
        let heading = label(&name, 18.0, colour.mix(Colour::INK, 0.6));
        let top = Point(0.0, HEADING * 0.75 - region.size.1 / 2.0);
        let symbol =
            tile(region.size - Point(4.0, 4.0), 16.0, &paint) + &put(&heading, top, 1.0, NAME);
        put(&symbol, region.centre, 1.0, " class=\"region\"")
    };
    named().zip(colours).map(boxed).collect()
}

fn times(a: Point, b: Point) -> Point {
    Point(a.0 * b.0, a.1 * b.1)
}

/// Puts linked regions near each other, and none on another.
fn pack(regions: &mut [Region], links: &[(usize, usize)]) {
    let count = regions.len();
    let usual =
        regions.iter().fold(Point::default(), |sum, it| sum + it.size) * (0.6 / count as f64);
    for (region, point) in regions.iter_mut().zip(layout(count, links)) {
        region.centre = times(point, usual);
    }
    // Pushing nearly always ends by itself; spreading them out makes sure of it.
    for round in 1.. {
        let mut has_moved = false;
        for (one, other) in (0..count).flat_map(|one| (0..one).map(move |other| (one, other))) {
            let apart = regions[one].centre - regions[other].centre;
            let needed = (regions[one].size + regions[other].size) * 0.5 + Point(GAP, GAP);
            let Point(x, y) = needed - Point(apart.0.abs(), apart.1.abs());
            if x > 1.0 && y > 1.0 {
                let push = if x < y {
                    Point(x.copysign(apart.0), 0.0)
                } else {
                    Point(0.0, y.copysign(apart.1))
                };
                regions[one].centre = regions[one].centre + push * 0.5;
                regions[other].centre = regions[other].centre - push * 0.5;
                has_moved = true;
            }
        }
        if !has_moved {
            break;
        } else if round % 200 == 0 {
            for region in &mut *regions {
                region.centre = region.centre * 1.05;
            }
        }
    }
    let corners: Vec<_> = regions.iter().map(|it| it.centre - it.size * 0.5).collect();
    let least = bounds(&corners).0;
    for region in regions {
        region.centre = region.centre - least;
    }
}
