//! A drawing as SVG.

use std::fmt::{self, Display, Formatter};

use super::layout::{Edge, Layout, Shape, Vector};
use crate::surface::Surface;

const CANVAS: f64 = 720.0;
const INK: &str = "#2b62a8";
const FAINT: &str = "#9aa9bf";
const PAPER: &str = "#f3f7fc";
/// The sides of the square that are glued have one colour and one kind of arrow.
const GLUE: [&str; 2] = ["#d1495b", "#d98e04"];
/// Points of a smaller radius have no room for a number.
const LEGIBLE: f64 = 8.0;

pub(super) struct Picture<'a> {
    surface: Surface,
    layout: &'a Layout,
    /// How many of the first edges are those of a move.
    in_move: Option<usize>,
    /// Where the layout's origin is on the canvas, and the length of its unit.
    origin: Vector,
    unit: f64,
    radius: f64,
}

impl<'a> Picture<'a> {
    pub(super) fn new(surface: Surface, layout: &'a Layout, in_move: Option<usize>) -> Self {
        let (origin, unit) = match surface {
            Surface::TORUS => ([100.0, CANVAS - 100.0], CANVAS - 200.0),
            _ => ([CANVAS / 2.0; 2], CANVAS / 2.0 - 30.0),
        };
        let lengths = layout.edges.iter().map(|edge| match edge.shape {
            Shape::Straight([x, y]) => x.hypot(y),
            Shape::Rim => 1.0,
        });
        let radius = (0.26 * unit * lengths.fold(1.0, f64::min)).clamp(2.0, 16.0);
        Self { surface, layout, in_move, origin, unit, radius }
    }

    fn on_canvas(&self, place: Vector, step: Vector) -> Vector {
        let [x, y] = [place[0] + step[0], place[1] + step[1]];
        [self.origin[0] + self.unit * x, self.origin[1] - self.unit * y]
    }

    /// The edges, once for each of the `shifts`.
    fn edges(&self, f: &mut Formatter<'_>, shifts: &[Vector]) -> fmt::Result {
        let all = &self.layout.edges[..];
        let width = (self.radius / 7.0).max(0.8);
        let Some((drawn, left)) = self.in_move.and_then(|count| all.split_at_checked(count)) else {
            return self.lines(
                f,
                all,
                shifts,
                &format!(r#"stroke="{INK}" stroke-width="{width:.1}""#),
            );
        };
        let dashed =
            format!(r#"stroke="{FAINT}" stroke-width="{:.1}" stroke-dasharray="4 4""#, width / 1.5);
        self.lines(f, left, shifts, &dashed)?;
        self.lines(
            f,
            drawn,
            shifts,
            &format!(r#"stroke="{INK}" stroke-width="{:.1}""#, 1.8 * width),
        )
    }

    fn lines(
        &self,
        f: &mut Formatter<'_>,
        edges: &[Edge],
        shifts: &[Vector],
        style: &str,
    ) -> fmt::Result {
        let layout = self.layout;
        writeln!(f, r#"<g class="edges" fill="none" {style}>"#)?;
        for (edge, &shift) in edges.iter().flat_map(|e| shifts.iter().map(move |s| (e, s))) {
            let [from, to] = edge.ends.map(|end| layout.places[end]);
            let [x1, y1] = self.on_canvas(from, shift);
            if let Shape::Straight(step) = edge.shape {
                let [x2, y2] = self.on_canvas(from, [shift[0] + step[0], shift[1] + step[1]]);
                if meets_canvas(x1, x2) && meets_canvas(y1, y2) {
                    writeln!(f, r#"<line x1="{x1:.2}" y1="{y1:.2}" x2="{x2:.2}" y2="{y2:.2}"/>"#)?;
                }
            } else {
                let [x2, y2] = self.on_canvas(to, shift);
                let r = self.unit;
                writeln!(f, r#"<path d="M{x1:.2} {y1:.2}A{r} {r} 0 0 0 {x2:.2} {y2:.2}"/>"#)?;
            }
        }
        writeln!(f, "</g>")
    }

    /// The points, once for each of the `shifts`.
    fn points(&self, f: &mut Formatter<'_>, shifts: &[Vector], colour: &str) -> fmt::Result {
        let r = self.radius;
        let places = &self.layout.places;
        let size = r * if places.len() < 100 { 1.1 } else { 0.9 };
        writeln!(f, r#"<g fill="{colour}" font-size="{size:.1}" text-anchor="middle">"#)?;
        for (number, &place) in (1..).zip(places) {
            let copies = shifts.iter().map(|&shift| self.on_canvas(place, shift));
            for [x, y] in copies.filter(|at| at.iter().all(|&at| meets_canvas(at - r, at + r))) {
                writeln!(f, r#"<circle cx="{x:.2}" cy="{y:.2}" r="{r:.1}"/>"#)?;
                if r >= LEGIBLE {
                    let y = y + 0.36 * size;
                    writeln!(f, r##"<text x="{x:.2}" y="{y:.2}" fill="#fff">{number}</text>"##)?;
                }
            }
        }
        writeln!(f, "</g>")
    }

    fn sphere(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let [x, y] = self.origin;
        let r = self.unit;
        writeln!(f, r#"<ellipse cx="{x}" cy="{y}" rx="{r}" ry="{r}" fill="{PAPER}"/>"#)?;
        self.edges(f, &[[0.0; 2]])
    }

    /// The square, amid pale copies of itself that show where its edges lead.
    fn torus(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let shifts = [0.0, -1.0, 1.0].map(|x| [0.0, -1.0, 1.0].map(|y| [x, y]));
        let shifts = shifts.as_flattened();
        let near = self.origin[0];
        let side = self.unit;
        let square = format!("M{near} {near}h{side}v{side}h-{side}z");
        writeln!(f, r#"<path d="{square}" fill="{PAPER}"/>"#)?;
        self.edges(f, shifts)?;
        let veil = r##"fill="#fff" fill-opacity="0.72" fill-rule="evenodd""##;
        writeln!(f, r#"<path d="M0 0H{CANVAS}V{CANVAS}H0z{square}" {veil}/>"#)?;
        let middle = CANVAS / 2.0;
        for at in [near, near + side] {
            let arrow = |tip: f64| format!("M{} {}l9 7l-9 7", tip - 4.0, at - 7.0);
            let across = format!("M{near} {at}h{side}{}", arrow(middle));
            let chevron = |tip: f64| format!("M{} {}l7 -9l7 9", at - 7.0, tip + 4.0);
            let up = format!("M{at} {near}v{side}{}{}", chevron(near + 40.0), chevron(near + 50.0));
            for (path, colour) in [across, up].iter().zip(GLUE) {
                writeln!(
                    f,
                    r#"<path d="{path}" fill="none" stroke="{colour}" stroke-width="2"/>"#
                )?;
            }
        }
        self.points(f, &shifts[1..], "#aebdd3")
    }
}

impl Display for Picture<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let surface = self.surface;
        let points = self.layout.places.len();
        write!(
            f,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{CANVAS}" height="{CANVAS}" "#
        )?;
        writeln!(f, r#"viewBox="0 0 {CANVAS} {CANVAS}" font-family="sans-serif">"#)?;
        let edges =
            moonring_core::text::counted(self.in_move.unwrap_or(self.layout.edges.len()), "edge");
        let title = match self.in_move {
            Some(_) => format!("The winning move on {surface}:{points} draws the {edges} in bold"),
            None => format!("{points} points and {edges} on the {surface}"),
        };
        writeln!(f, "<title>{title}</title>")?;
        writeln!(f, r##"<rect width="100%" height="100%" fill="#fff"/>"##)?;
        if surface == Surface::TORUS { self.torus(f) } else { self.sphere(f) }?;
        self.points(f, &[[0.0; 2]], "#10305f")?;
        if self.in_move.is_some() {
            let top = CANVAS - 26.0;
            writeln!(f, r##"<rect y="{top}" width="100%" height="26" fill="#fff"/>"##)?;
            writeln!(
                f,
                r##"<text x="8" y="{}" font-size="14" fill="#333">{title}</text>"##,
                CANVAS - 8.0
            )?;
        }
        writeln!(f, "</svg>")
    }
}

fn meets_canvas(from: f64, to: f64) -> bool {
    from.max(to) >= 0.0 && from.min(to) <= CANVAS
}
