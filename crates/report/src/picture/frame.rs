//! The card around a board: the verdict above it, and below it the key and the findings.

use std::fmt::Write;

use moonring_core::text::markup;
use moonring_level::model::Shape;
use unicode_width::UnicodeWidthStr;

use super::board::{Board, Point, tenths};
use super::colour::Colour;
use super::drawing::{Drawing, ShownWalk};
use super::fit::{CURLY, shortened, text_width, with_quotes};
use super::key::{self, Item};
use super::line::{Line, Tone};
use super::symbols::{self, SYMBOL_TEXT, put};
use super::{graph, grid};

const PADDING: f64 = 20.0;
const NARROWEST: f64 = 560.0;
const FONT: f64 = 13.0;
const LINE: f64 = 20.0;
const ROW: f64 = 26.0;
/// A longer story is told by the report and by the page.
const MOST_LISTED_STOPS: usize = 60;
const MOST_FINDINGS: usize = 8;
const MOST_CONDITIONS: usize = 30;

impl<'a> Board<'a> {
    pub(super) fn new(drawing: &Drawing<'a>, walks: &[ShownWalk]) -> Self {
        match &drawing.level.shape {
            Shape::Grid(cells) => grid::board(drawing, cells, walks),
            Shape::Graph(rooms) => graph::board(drawing, rooms, walks),
        }
    }
}

/// A whole picture.
pub(super) fn captioned(drawing: &Drawing) -> String {
    let picture = drawing.picture;
    let board = Board::new(drawing, &drawing.walks[..drawing.walks.len().min(1)]);
    let pixels = board.size * board.scale;
    let mut card = Card { width: pixels.0.max(NARROWEST), y: PADDING, markup: String::new() };
    let title = picture.title.as_deref().map(|title| shortened(title, 200));
    if let Some(title) = &title {
        card.paragraph(&Line::plain("", title.clone()), 16.0, true);
    }
    let verdict = picture.verdict();
    if let Some(verdict) = &verdict {
        card.paragraph(verdict, 14.0, false);
    }
    card.y += if card.markup.is_empty() { 0.0 } else { 12.0 };
    let corner = Point(PADDING + (card.width - pixels.0) / 2.0, card.y.round());
    let transform = format!("translate({corner}) scale({:.5})", board.scale);
    _ = write!(card.markup, "<g transform=\"{transform}\" {SYMBOL_TEXT}>\n{}</g>\n", board.markup);
    card.y += pixels.1 + 12.0;

    card.flow(&key::signs(drawing), false);
    let conditions = key::conditions(drawing, MOST_CONDITIONS).into_iter();
    card.flow(&conditions.map(|(_, item)| item).collect::<Vec<_>>(), false);
    if let Some(shown) = drawing.walks.first().filter(|t| t.stops().len() <= MOST_LISTED_STOPS) {
        let stops = (1..).zip(shown.stops()).map(|(number, event): (usize, _)| {
            (
                vec![symbols::stop(&number.to_string())],
                format!("step {}: {}", event.steps, with_quotes(&shown.deed(event), CURLY)),
            )
        });
        card.flow(&stops.collect::<Vec<_>>(), true);
    }
    for line in picture.notes().into_iter().chain(picture.findings(MOST_FINDINGS)) {
        card.paragraph(&Line { rest: with_quotes(&line.rest, CURLY), ..line }, FONT, false);
    }
    let verdict = verdict.map(|verdict| format!("{}{}", verdict.lead, verdict.rest));
    card.finish(&title.into_iter().chain(verdict).collect::<Vec<_>>().join(": "))
}

/// A picture that is filled from the top down.
struct Card {
    width: f64,
    y: f64,
    markup: String,
}

impl Card {
    fn text(&mut self, at: Point, attributes: &str, content: &str) {
        let x = tenths(at.0);
        let y = tenths(at.1);
        _ = writeln!(self.markup, "<text x=\"{x}\" y=\"{y}\"{attributes}>{content}</text>");
    }

    fn paragraph(&mut self, Line { tone, lead, rest, .. }: &Line, size: f64, is_bold: bool) {
        let colour = match tone {
            Tone::Good => Colour::GOOD,
            Tone::Bad => Colour::BAD,
            Tone::Doubt => Colour::DOUBT,
            Tone::Plain => Colour::INK,
        };
        let weight = if is_bold { " font-weight=\"700\"" } else { "" };
        let indent = if lead.is_empty() && rest.starts_with("  ") { 16.0 } else { 0.0 };
        let columns = ((self.width - indent) / text_width("n", size)
            * if is_bold { 1.0 } else { 1.14 }) as usize;
        for (index, row) in
            wrap(format!("{lead}{rest}").trim_start(), columns).into_iter().take(6).enumerate()
        {
            let content = match row.strip_prefix(lead).filter(|_| index == 0 && !lead.is_empty()) {
                Some(rest) => {
                    format!(
                        "<tspan fill=\"{colour}\" font-weight=\"700\">{lead}</tspan>{}",
                        markup(rest)
                    )
                }
                None => markup(&row),
            };
            let attributes = format!(" font-size=\"{size}\"{weight}");
            self.text(Point(PADDING + indent, self.y + size), &attributes, &content);
            self.y += LINE + size - FONT;
        }
    }

    fn flow(&mut self, items: &[Item], is_in_columns: bool) {
        const SYMBOL: f64 = 21.0;
        const LONGEST: usize = 78;
        let measure = |name: &str| text_width(&shortened(name, LONGEST), FONT) * 0.88;
        let column =
            items.iter().filter(|_| is_in_columns).map(|item| measure(&item.1)).fold(0.0, f64::max);
        let mut x = 0.0;
        for (symbols, name) in items {
            let name = shortened(name, LONGEST);
            let indent = SYMBOL * symbols.len() as f64 + 3.0;
            let width = indent + measure(&name).max(column);
            if x > 0.0 && x + width > self.width {
                x = 0.0;
                self.y += ROW;
            }
            let corner = Point(PADDING + x, self.y + ROW / 2.0);
            for (index, symbol) in symbols.iter().enumerate() {
                let at = corner + Point(SYMBOL * (index as f64 + 0.45), 0.0);
                self.markup += &put(symbol, at, 0.9, &format!(" {SYMBOL_TEXT}"));
            }
            self.text(corner + Point(indent, FONT * 0.35), "", &markup(&name));
            x += width + 15.0;
        }
        self.y += if items.is_empty() { 0.0 } else { ROW + 4.0 };
    }

    fn finish(self, title: &str) -> String {
        let width = (self.width + 2.0 * PADDING).ceil();
        let height = (self.y + PADDING - 8.0).ceil();
        let paint = format!("fill=\"{}\" stroke=\"#d9d5ca\"", Colour::PAPER);
        let size = Point(width, height);
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {size}\" role=\"img\" font-size=\"{FONT}\" fill=\"{}\" \
             font-family=\"'Segoe UI', Helvetica, Arial, sans-serif\">\n\
             <title>{}</title>\n{}{}</svg>\n",
            Colour::INK,
            markup(if title.is_empty() { "a level" } else { title }),
            put(&symbols::tile(size - Point(1.0, 1.0), 12.0, &paint), size * 0.5, 1.0, ""),
            self.markup,
        )
    }
}

fn wrap(text: &str, columns: usize) -> Vec<String> {
    let mut rows: Vec<String> = Vec::new();
    for word in text.split(' ').map(|word| shortened(word, columns)) {
        match rows.last_mut() {
            Some(row) if row.width() + 1 + word.width() <= columns => row.extend([" ", &word]),
            _ => rows.push(word),
        }
    }
    rows
}
