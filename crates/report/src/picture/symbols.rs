//! The signs of an SVG picture. Each is drawn around the origin, within about 24 units.

use moonring_core::text::markup;

use super::board::{Point, arrowhead, dotted, tenths};
use super::colour::Colour;

const INK: Colour = Colour::INK;
const WHITE: Colour = Colour::WHITE;
const BAD: Colour = Colour::BAD;
const WOOD: Colour = Colour::hex(0x7a_4b1e);
const VIOLET: Colour = Colour::hex(0x6b_3fc9);
/// How symbols set their text.
pub(super) const SYMBOL_TEXT: &str = "text-anchor=\"middle\" font-weight=\"700\"";
/// Marks a name, which the viewer replaces where it is too small to read.
pub(super) const NAME: &str = " class=\"name\"";

/// A symbol by itself, to stand in a line of HTML.
pub(super) fn icon(symbol: &str) -> String {
    format!("<svg class=\"icon\" viewBox=\"-12 -12 24 24\" {SYMBOL_TEXT}>{symbol}</svg>")
}

/// Moves a symbol to its place. `attributes` begins with a space, or is empty.
pub(super) fn put(symbol: &str, at: Point, zoom: f64, attributes: &str) -> String {
    let zoom = (zoom * 100.0).round() / 100.0;
    let scale = if (zoom - 1.0).abs() < 0.005 { String::new() } else { format!(" scale({zoom})") };
    format!("<g transform=\"translate({at}){scale}\"{attributes}>{symbol}</g>\n")
}

/// Centred text, which must be safe as markup.
pub(super) fn label(text: &str, size: f64, colour: Colour) -> String {
    format!(
        "<text y=\"{}\" font-size=\"{size}\" fill=\"{colour}\">{text}</text>",
        tenths(size * 0.35)
    )
}

/// A few letters that fit a key or a door of this colour.
fn inscription(tag: &str, colour: Colour) -> String {
    let size = [13.0, 13.0, 10.5, 8.0, 6.5][tag.chars().count().min(4)];
    label(&markup(tag), size, colour.ink())
}

pub(super) fn disc(radius: f64, fill: Colour, stroke: Colour, width: f64) -> String {
    format!("<circle r=\"{radius}\" fill=\"{fill}\" stroke=\"{stroke}\" stroke-width=\"{width}\"/>")
}

/// A rounded rectangle. `paint` is its attributes.
pub(super) fn tile(size: Point, radius: f64, paint: &str) -> String {
    let [x, y, width, height] = [-size.0 / 2.0, -size.1 / 2.0, size.0, size.1].map(tenths);
    format!(
        "<rect x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" rx=\"{radius}\" {paint}/>"
    )
}

pub(super) fn start(walker: Option<usize>) -> String {
    let colour = Colour::of_walk(walker, false, 0.0);
    match walker {
        Some(walker) => disc(9.5, WHITE, colour, 2.5) + &label(&walker.to_string(), 12.0, colour),
        None => disc(9.5, WHITE, colour, 2.5) + &disc(4.5, colour, colour, 0.0),
    }
}

/// The moon.
pub(super) fn exit() -> String {
    let crescent = "M1.5 -6.8a7 7 0 1 0 5.3 8.3a5.9 5.9 0 0 1 -5.3 -8.3z";
    disc(10.5, INK, Colour::MOON, 1.2)
        + &format!("<path d=\"{crescent}\" fill=\"{}\"/>", Colour::MOON)
}

pub(super) fn one_way(direction: Point) -> String {
    let heads = [-4.5, 3.0].map(|along| arrowhead(direction * along, direction, 5.0)).concat();
    tile(Point(22.0, 22.0), 4.0, "fill=\"#e4dfd2\"")
        + &format!("<path d=\"{heads}\" fill=\"{}\"/>", Colour::WALL)
}

/// Both ends of a portal have its number.
pub(super) fn portal(number: Option<usize>) -> String {
    let colour = VIOLET;
    let ring = format!(
        "<circle r=\"9.5\" fill=\"#ece3ff\" stroke=\"{colour}\" stroke-width=\"2.5\" \
         stroke-dasharray=\"5 2.46\"/>"
    );
    ring + &number.map_or(String::new(), |number| label(&number.to_string(), 10.0, colour))
}

pub(super) fn stuck() -> String {
    let cross =
        format!("<path d=\"M-3.5 -3.5l7 7m0 -7l-7 7\" stroke=\"{WHITE}\" stroke-width=\"2.4\"/>");
    disc(8.0, BAD, WHITE, 1.2) + &cross
}

/// An arrowhead for a step that can lose the level.
pub(super) fn fatal(direction: Point, is_accepted: bool) -> String {
    let head = arrowhead(Point::default(), direction, 6.5);
    let colour = if is_accepted { Colour::DOUBT } else { BAD };
    format!("<path d=\"{head}\" fill=\"{colour}\" stroke=\"{WHITE}\" stroke-width=\"1.2\"/>")
}

/// Goes around a key that is out of reach.
pub(super) fn unreachable() -> String {
    disc(13.0, WHITE, BAD, 2.4)
}

/// Goes around a door that stays shut, or a condition that keeps every walk out.
pub(super) fn shut() -> String {
    tile(Point(26.0, 26.0), 5.0, &format!("fill=\"{WHITE}\" stroke=\"{BAD}\" stroke-width=\"2.4\""))
}

/// Goes around a door that every solution passes.
pub(super) fn required() -> String {
    tile(Point(26.0, 26.0), 6.0, &format!("fill=\"{WHITE}\" stroke=\"{INK}\" stroke-width=\"1.4\""))
}

pub(super) fn stop(numbers: &str) -> String {
    let size = Point(13.0_f64.max(5.0 + 5.6 * numbers.len() as f64), 13.0);
    tile(size, 6.5, &format!("fill=\"{WHITE}\" stroke=\"{INK}\"")) + &label(numbers, 9.0, INK)
}

/// A shape with a few letters on it. `shape` is its element without paint and without its end.
fn plate(shape: &str, tag: &str, colour: Colour, is_hollow: bool) -> String {
    let (fill, edge, width) =
        if is_hollow { (WHITE, colour, 2.4) } else { (colour, colour.mix(INK, 0.55), 1.2) };
    format!("<{shape} fill=\"{fill}\" stroke=\"{edge}\" stroke-width=\"{width}\"/>")
        + &inscription(tag, fill)
}

pub(super) fn key(tag: &str, colour: Colour) -> String {
    plate("circle r=\"9.5\"", tag, colour, false)
}

pub(super) fn lock(tag: &str, colour: Colour) -> String {
    plate("rect x=\"-10.5\" y=\"-10.5\" width=\"21\" height=\"21\" rx=\"3.5\"", tag, colour, false)
}

/// A diamond.
pub(super) fn switch(tag: &str, colour: Colour, is_hollow: bool) -> String {
    plate(
        "path d=\"M0 -11.5L11.5 0L0 11.5L-11.5 0z\" stroke-linejoin=\"round\"",
        tag,
        colour,
        is_hollow,
    )
}

/// A hexagon.
pub(super) fn condition(tag: &str, colour: Colour, is_hollow: bool) -> String {
    plate("path d=\"M-5.5 -9.5h11L11 0L5.5 9.5h-11L-11 0z\"", tag, colour, is_hollow)
}

/// A star.
pub(super) fn win() -> String {
    let star =
        "M0 -7.5L2.1 -2.6L7.3 -2.2L3.3 1.3L4.5 6.4L0 3.7L-4.5 6.4L-3.3 1.3L-7.3 -2.2L-2.1 -2.6z";
    disc(10.5, INK, Colour::MOON, 1.2) + &format!("<path d=\"{star}\" fill=\"{}\"/>", Colour::MOON)
}

pub(super) fn warp() -> String {
    let colour = Colour::of_walk(None, false, 0.3);
    let dots = dotted(2.4);
    let head = arrowhead(Point(7.5, 2.0), Point(0.5, 0.86), 3.8);
    format!(
        "<path d=\"M-10 6Q-2 -14 7 1\" fill=\"none\" stroke=\"{colour}\" stroke-width=\"2.4\" \
         stroke-linecap=\"round\"{dots}/><path d=\"{head}\" fill=\"{colour}\"/>"
    )
}

/// A dotted line between the two ends of a portal or a teleport.
pub(super) fn thread(one: Point, other: Point) -> String {
    format!(
        "<path d=\"M{one}L{other}\" stroke=\"#a98ae8\" stroke-width=\"1.5\" \
         stroke-dasharray=\"2 5\" stroke-linecap=\"round\"/>\n"
    )
}

/// A crate, small enough for a plate to show around it.
pub(super) fn block() -> String {
    let paint = format!("fill=\"#d9a566\" stroke=\"{WOOD}\" stroke-width=\"1.6\"");
    tile(Point(16.0, 16.0), 1.5, &paint)
        + &format!("<path d=\"M-7 -7l14 14m0 -14l-14 14\" stroke=\"{WOOD}\" stroke-width=\"1.2\"/>")
}

/// Where a walk leaves a block.
pub(super) fn block_end(is_soft_lock: bool) -> String {
    let colour = if is_soft_lock { BAD } else { WOOD };
    let paint =
        format!("fill=\"none\" stroke=\"{colour}\" stroke-width=\"1.8\" stroke-dasharray=\"4 2\"");
    tile(Point(17.0, 17.0), 1.5, &paint)
}

/// A plate is square, and a target round.
pub(super) fn pad(colour: Colour, is_plate: bool) -> String {
    let fill = colour.mix(WHITE, 0.6);
    let paint = format!("fill=\"{fill}\" stroke=\"{colour}\" stroke-width=\"2\"");
    tile(Point(22.0, 22.0), if is_plate { 3.0 } else { 11.0 }, &paint)
}

/// The hatching of a square of this size, through which other shades show.
pub(super) fn dead(size: f64) -> String {
    let half = size / 2.0;
    let lines = format!("M-{half} 0L0 -{half}M-{half} {half}L{half} -{half}M0 {half}L{half} 0");
    tile(Point(size, size), 0.0, &format!("fill=\"{INK}\" fill-opacity=\"0.08\""))
        + &format!("<path d=\"{lines}\" stroke=\"{INK}\" stroke-opacity=\"0.25\"/>")
}

/// An arrow that turns back on itself.
pub(super) fn resets() -> String {
    let head = arrowhead(Point(-3.6, -4.0), Point(-0.75, 0.66), 3.2);
    disc(9.5, WHITE, WOOD, 1.4)
        + &format!(
            "<path d=\"M-3 -4.2A5.2 5.2 0 1 1 -5 1.6\" fill=\"none\" stroke=\"{WOOD}\" \
             stroke-width=\"1.8\"/><path d=\"{head}\" fill=\"{WOOD}\"/>"
        )
}

/// An octagon.
pub(super) fn toll(tag: &str, colour: Colour) -> String {
    plate("path d=\"M-4.5 -10.5h9l6 6v9l-6 6h-9l-6 -6v-9z\"", tag, colour, true)
}

/// A teleport has the number of its landing.
pub(super) fn teleport(number: Option<usize>) -> String {
    disc(9.5, VIOLET, VIOLET, 1.0)
        + &number.map_or(String::new(), |number| label(&number.to_string(), 11.0, WHITE))
}

pub(super) fn landing(number: Option<usize>) -> String {
    disc(8.5, WHITE, VIOLET, 1.6)
        + &number.map_or(String::new(), |number| label(&number.to_string(), 11.0, VIOLET))
}
