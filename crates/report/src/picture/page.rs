//! The HTML page, and the parts of it that the playground shows. The viewer, in `viewer/`, only
//! shows what is worked out here.

use moonring_core::text::markup;
use moonring_level::model::Model;
use serde_json::{Value, json};

use super::board::Board;
use super::drawing::Drawing;
use super::key::{self, Item};
use super::line::{Line, Tone};
use super::page_data::{MOST_LISTED, data, prose};
use super::symbols::{self, SYMBOL_TEXT, icon};

const MOST_FINDINGS: usize = 200;

/// The viewer's modules, each after those that it imports.
const SCRIPTS: [&str; 6] = [
    include_str!("../../viewer/dom.js"),
    include_str!("../../viewer/camera.js"),
    include_str!("../../viewer/overlay.js"),
    include_str!("../../viewer/moment.js"),
    include_str!("../../viewer/player.js"),
    include_str!("../../viewer/viewer.js"),
];

const STYLES: [&str; 3] = [
    include_str!("../../viewer/base.css"),
    include_str!("../../viewer/stage.css"),
    include_str!("../../viewer/panels.css"),
];

/// What the findings that are facts mean.
const MEANINGS: [(&str, &str); 4] = [
    ("required keys", "The kinds of key that every way to the goal needs."),
    ("required doors", "The doors that every way to the goal passes."),
    (
        "spheres",
        "The order in which keys come within reach: the first bracket needs no key, and each \
         other needs keys from those before it.",
    ),
    ("backtracking", "The steps of the route that end where it has been before."),
];

pub(super) fn page(drawing: &Drawing) -> String {
    let board = Board::new(drawing, &drawing.walks);
    let mut fields = parts(drawing, &board, drawing.picture.notes());
    let title = markup(drawing.picture.title.as_deref().unwrap_or("A level"));
    // One script holds all the modules, so it has nothing to import.
    let script = SCRIPTS.iter().flat_map(|script| script.split_inclusive('\n'));
    fields.extend([
        ("title", title),
        ("size", board.size.to_string()),
        ("style", STYLES.concat()),
        ("data", data(drawing, &board).to_string().replace('<', "\\u003c")),
        ("script", script.filter(|line| !line.starts_with("import ")).collect()),
    ]);
    let template = include_str!("page.html");
    fill(&template.replace("{{viewer}}", include_str!("../../viewer/viewer.html")), &fields)
}

/// The markup for each element of the viewer, and its data. Assumptions are left to the playground,
/// which lists them with their answers.
pub(super) fn view(drawing: &Drawing) -> Value {
    let board = Board::new(drawing, &drawing.walks);
    let mut notes = drawing.picture.notes();
    notes.retain(|note| note.lead != "assumption");
    let parts: Value = parts(drawing, &board, notes).into_iter().collect();
    json!({ "parts": parts, "data": data(drawing, &board) })
}

fn parts(drawing: &Drawing, board: &Board, notes: Vec<Line>) -> Vec<(&'static str, String)> {
    let picture = drawing.picture;
    let level = drawing.level;
    let list = |lines: Vec<Line>| lines.iter().map(|line| finding(line, level, board)).collect();
    let mut findings = picture.findings(MOST_FINDINGS);
    findings.extend(notes);
    let mut key: String = key::signs(drawing).iter().map(|item| entry(item, None)).collect();
    if level.kinds.iter().any(|kind| kind.spent) {
        key += "<li class=\"meaning\">A spent key is used up by the door that it opens.</li>\n";
    }
    let conditions = key::conditions(drawing, MOST_LISTED).into_iter();
    let conditions = conditions.map(|(when, item)| entry(&item, when.map(|when| when.0)));
    let flags = level.flag_numbers().take(MOST_LISTED).map(|flag| {
        let symbol =
            symbols::switch(&drawing.letters.key(flag).to_string(), drawing.colour(flag), false);
        entry(&(vec![symbol], level.kind_name(flag).to_owned()), Some(flag))
    });
    vec![
        ("verdict", picture.verdict().as_ref().map(sentence).unwrap_or_default()),
        ("key", key),
        ("flags", flags.collect()),
        ("conditions", conditions.collect()),
        ("findings", list(findings)),
        ("facts", list(picture.facts(MOST_FINDINGS))),
        ("drawing", format!("<g {SYMBOL_TEXT}>\n{}</g>", board.markup)),
    ]
}

/// Replaces each `{{name}}` of the template, and none that a field brings in.
fn fill(template: &str, fields: &[(&str, String)]) -> String {
    let mut pieces = template.split("{{");
    let mut page = pieces.next().unwrap_or_default().to_owned();
    for (name, rest) in pieces.filter_map(|piece| piece.split_once("}}")) {
        page.extend(fields.iter().filter(|field| field.0 == name).map(|field| &*field.1));
        page += rest;
    }
    page
}

fn sentence(Line { tone, lead, rest, .. }: &Line) -> String {
    let class = match tone {
        Tone::Good => "good",
        Tone::Bad => "bad",
        Tone::Doubt => "doubt",
        Tone::Plain => "plain",
    };
    format!("<b class=\"{class}\">{lead}</b>{}", prose(rest))
}

/// One that speaks of places is a button, which shows them.
fn finding(line: &Line, level: &Model, board: &Board) -> String {
    let spots = line.places.iter().filter_map(|place| level.spot(place));
    let points: Vec<_> = spots.map(|spot| (board.locate)(spot).to_string()).collect();
    let mut words = sentence(line);
    if !points.is_empty() {
        let at = points.join(",");
        let lead = line.lead;
        words =
            format!("<button type=\"button\" data-at=\"{at}\" name=\"{lead}\">{words}</button>");
    }
    let is_under = line.lead.is_empty() && line.rest.starts_with("  ");
    let meaning = MEANINGS.iter().find(|meaning| meaning.0 == line.lead);
    let meaning = meaning.map(|meaning| format!("<p class=\"meaning\">{}</p>", meaning.1));
    let class = if is_under { " class=\"under\"" } else { "" };
    format!("<li{class}>{words}{}</li>\n", meaning.unwrap_or_default())
}

/// A line of a list. The script says how the flag or the condition of its number stands.
fn entry(item: &Item, number: Option<u32>) -> String {
    let (symbols, name) = item;
    let icons: String = symbols.iter().map(|symbol| icon(symbol)).collect();
    let state = number.map(|number| format!(" <output data-number=\"{number}\"></output>"));
    format!("<li>{icons} <span>{}</span>{}</li>\n", markup(name), state.unwrap_or_default())
}
