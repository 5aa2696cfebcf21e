//! Largest drawings, and their pictures.

use std::collections::HashSet;

use moonring::Budget;
use moonring::game::{self, Drawing};

use crate::oracle::{components, faces};

fn draw(surface: &str, points: usize) -> Drawing {
    game::draw(&format!("{surface}:{points}").parse().unwrap(), &Budget::new()).unwrap()
}

fn check_rotation(surface: &str, points: usize) {
    let drawing = draw(surface, points);
    let context = format!("{surface}:{points}");
    let (edges, characteristic) = match (surface, points) {
        (_, 2) => (1, 2),
        ("sphere", _) => (3 * points - 6, 2),
        _ => ((3 * points).min(points * (points - 1) / 2), 0),
    };
    let rotation = drawing.rotation();
    let darts: HashSet<_> =
        (0..points).flat_map(|from| rotation[from].iter().map(move |&to| (from, to))).collect();
    assert!(darts.iter().all(|&(from, to)| from != to && darts.contains(&(to, from))), "{context}");
    let listed = rotation.iter().map(Vec::len).sum::<usize>();
    assert_eq!((drawing.edges(), darts.len(), listed), (edges, 2 * edges, 2 * edges), "{context}");
    assert_eq!((rotation.len(), components(rotation)), (points, 1), "{context}");
    let faces = faces(rotation).len();
    // So few edges need not wind round the torus.
    let as_on_sphere = points <= 4 && points + faces == edges + 2;
    assert!(points + faces == edges + characteristic || as_on_sphere, "{context}");
}

#[test]
fn rotations_trace_the_faces_that_euler_asks_for() {
    for surface in ["sphere", "torus"] {
        (2..=400).chain([997, 4096, 100_000]).for_each(|points| check_rotation(surface, points));
    }
}

type Point = [f64; 2];

fn attributes<const N: usize>(svg: &str, tag: &str, names: [&str; N]) -> Vec<[f64; N]> {
    let document = roxmltree::Document::parse(svg).unwrap();
    let nodes = document.descendants().filter(|node| node.has_tag_name(tag));
    nodes.map(|node| names.map(|name| node.attribute(name).unwrap().parse().unwrap())).collect()
}

/// How far `point` is to the left of the line from `a` through `b`.
fn side(a: Point, b: Point, point: Point) -> f64 {
    let x = b[0] - a[0];
    let y = b[1] - a[1];
    (x * (point[1] - a[1]) - y * (point[0] - a[0])) / x.hypot(y)
}

fn distance(a: Point, b: Point) -> f64 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}

#[test]
fn pictures_have_no_crossing_and_no_edge_through_a_point() {
    for surface in ["sphere", "torus"] {
        for points in (2..=70).chain([150, 400]) {
            let drawing = draw(surface, points);
            let svg = drawing.to_svg().unwrap();
            let lines = attributes(&svg, "line", ["x1", "y1", "x2", "y2"]);
            let circles = attributes(&svg, "circle", ["cx", "cy", "r"]);
            assert!(lines.len() + 3 >= drawing.edges() && circles.len() >= points);
            let parts = |a, b, c, d| {
                side(a, b, c).min(side(a, b, d)) < -0.05 && side(a, b, c).max(side(a, b, d)) > 0.05
            };
            for (index, &[x1, y1, x2, y2]) in lines.iter().enumerate() {
                let a = [x1, y1];
                let b = [x2, y2];
                for &[x1, y1, x2, y2] in &lines[..index] {
                    let c = [x1, y1];
                    let d = [x2, y2];
                    assert!(!(parts(a, b, c, d) && parts(c, d, a, b)), "{surface}:{points}");
                }
                for &[x, y, radius] in &circles {
                    let beside =
                        distance(a, [x, y]).max(distance(b, [x, y])) < distance(a, b) - 0.1;
                    assert!(!beside || side(a, b, [x, y]).abs() > radius, "{surface}:{points}");
                }
            }
        }
    }
}

#[test]
fn the_manual_shows_todays_k7() {
    let shown = include_str!("../../../../docs/pictures/k7.svg");
    assert!(draw("torus", 7).to_svg().unwrap().lines().eq(shown.lines()));
}

#[test]
fn other_parts_and_huge_pictures_are_refused() {
    for part in ["klein:7", "nim:3", "torus:100001"] {
        assert!(game::draw(&part.parse().unwrap(), &Budget::new()).is_err(), "{part}");
    }
    assert!(draw("sphere", 1001).to_svg().is_err());
}
