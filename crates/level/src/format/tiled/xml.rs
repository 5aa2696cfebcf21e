//! Tiled's XML, as the tree that the same file gives as JSON. Names match in any letter case.

use moonring_core::budget::Meter;
use moonring_core::text::{printable, quoted};
use moonring_core::{Budget, Error, Result};
use roxmltree::{Document, Node, ParsingOptions};

use super::super::json;
use super::super::limits::{MOST_DEPTH, too_deep};
use super::super::tree::{Text, Tree, Value};

pub(super) fn is_xml(text: &str) -> bool {
    let text = text.trim_start();
    let begins =
        |start: &&str| text.get(..start.len()).is_some_and(|t| t.eq_ignore_ascii_case(start));
    text.starts_with('<')
        && ["<?xml", "<!--", "<!doctype", "<map", "<tileset", "<template"].iter().any(begins)
}

/// A map, a tileset or a template, as `root` says, in XML or in JSON.
pub(super) fn parse(text: &str, root: &str, budget: &Budget) -> Result<Tree> {
    const BYTES_FOR_A_TAG: usize = 1000;
    if json::is_object(text) {
        return json::parse(text, &format!("Tiled {root}"), budget);
    }
    let tags = memchr::memchr_iter(b'<', text.as_bytes()).count();
    let mut meter = budget.meter();
    meter
        .budget
        .ensure_room(tags.saturating_mul(BYTES_FOR_A_TAG).saturating_add(2 * text.len()))?;
    meter.spend(tags)?;
    if let Some(offset) = text.find("<!ENTITY") {
        return Err(Error::invalid("XML entities are not supported").at_offset(text, offset));
    }
    let body = text.trim();
    let start = text.len() - text.trim_start().len();
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let document = Document::parse_with_options(body, options).map_err(|error| {
        let (cause, offset) = explain(&error, body);
        Error::invalid(cause).at_offset(text, start + offset)
    })?;
    let element = document.root_element();
    let mut converter = Converter { file: text, start, meter };
    if !is(element, root) {
        let found = quoted(element.tag_name().name());
        return Err(converter.at(
            element,
            Error::invalid(format!("this is not a Tiled {root}: its root is {found}")),
        ));
    }
    Ok(Tree { root: converter.object(element, 1)?, is_xml: true, path: None })
}

/// The cause of an error, and its offset.
fn explain(error: &roxmltree::Error, text: &str) -> (String, usize) {
    use roxmltree::Error::{NoRootNode, UnclosedRootNode, UnexpectedEndOfStream};
    if matches!(error, NoRootNode | UnclosedRootNode | UnexpectedEndOfStream) {
        return ("the XML is cut short".to_owned(), text.len());
    }
    let place = error.pos();
    let line: usize = text.split('\n').take(place.row as usize - 1).map(|l| l.len() + 1).sum();
    let before = text.get(line..).unwrap_or_default().chars().take(place.col as usize - 1);
    let cause = error.to_string().replace(&format!(" at {place}"), "");
    (
        format!("not valid XML: {}", printable(&cause)),
        line + before.map(char::len_utf8).sum::<usize>(),
    )
}

type Members = Vec<(Text, Value)>;

fn is(element: Node, name: &str) -> bool {
    element.tag_name().name().eq_ignore_ascii_case(name)
}

fn attribute<'a>(element: Node<'a, '_>, name: &str) -> Option<&'a str> {
    element.attributes().find(|a| a.name().eq_ignore_ascii_case(name)).map(|a| a.value())
}

fn own(name: &str) -> Text {
    Text::Own(name.into())
}

/// The list in which JSON has an element of this name, under such a parent.
fn list_of(parent: &str, name: &str) -> Option<&'static str> {
    Some(match (parent, name) {
        ("map" | "group", "layer" | "objectgroup" | "imagelayer" | "group") => "layers",
        ("map", "tileset") => "tilesets",
        ("objecttypes", "objecttype") => "types",
        ("objecttype", "property") => "properties",
        ("tileset", "tile") => "tiles",
        ("objectgroup", "object") => "objects",
        ("property" | "item", "item") => "value",
        _ => return None,
    })
}

struct Converter<'a> {
    file: &'a str,
    /// Where in the file the document begins.
    start: usize,
    meter: Meter<'a>,
}

impl Converter<'_> {
    fn at(&self, element: Node, error: Error) -> Error {
        error.at_offset(self.file, self.start + element.range().start)
    }

    fn text(&self, text: &str) -> Value {
        Value::Text(Text::new(text, self.file))
    }

    /// An element's attributes, after a member with no name that keeps its place.
    fn attributes(&self, element: Node) -> Members {
        let start = self.start + element.range().start;
        let all =
            element.attributes().map(|a| (Text::new(a.name(), self.file), self.text(a.value())));
        [(Text::Range(start, start), Value::Null)].into_iter().chain(all).collect()
    }

    fn object(&mut self, element: Node, depth: usize) -> Result<Value> {
        if depth > MOST_DEPTH {
            return Err(self.at(element, too_deep()));
        }
        self.meter.spend(64)?;
        let parent = element.tag_name().name().to_lowercase();
        let is_property = parent == "property" || parent == "item";
        let mut members = self.attributes(element);
        let mut lists: Vec<(&str, Vec<Value>)> =
            Vec::from_iter((parent == "map").then(|| ("layers", Vec::new())));
        for child in element.children().filter(Node::is_element) {
            let name = child.tag_name().name().to_lowercase();
            let (list, children) = match (list_of(&parent, &name), &*name) {
                (Some(list), _) => (list, vec![child]),
                (_, "properties") => {
                    let list = if is_property { "value" } else { "properties" };
                    (list, child.children().filter(Node::is_element).collect())
                }
                _ => {
                    self.add(&mut members, &name, child, depth)?;
                    continue;
                }
            };
            let index = lists.iter().position(|other| other.0 == list).unwrap_or(lists.len());
            lists.extend((index == lists.len()).then(|| (list, Vec::new())));
            for child in children {
                lists[index].1.push(self.object(child, depth + 1)?);
            }
        }
        members.extend(lists.into_iter().map(|(name, items)| (own(name), Value::List(items))));
        // The first member of a name counts, so these are for what has no attribute of theirs.
        if is_property {
            members.push((own("value"), self.text(element.text().unwrap_or_default())));
        } else if parent == "layer" {
            members.push((own("type"), Value::Text(own("tilelayer"))));
        }
        Ok(Value::Object(members))
    }

    /// Adds the members that an element gives which is in no list.
    fn add(
        &mut self,
        members: &mut Members,
        name: &str,
        element: Node,
        depth: usize,
    ) -> Result<()> {
        let (name, value) = match name {
            "point" | "ellipse" | "capsule" => (name, Value::Flag(true)),
            "polygon" | "polyline" => {
                let corner = |pair: &str| {
                    let (x, y) = pair.split_once(',').unwrap_or((pair, ""));
                    Value::Object(vec![(own("x"), self.text(x)), (own("y"), self.text(y))])
                };
                let points = attribute(element, "points").unwrap_or_default();
                (name, Value::List(points.split_whitespace().map(corner).collect()))
            }
            "data" => {
                members.extend(self.attributes(element));
                let mut chunks = Vec::new();
                for chunk in element.children().filter(|child| is(*child, "chunk")) {
                    let mut chunk_members = self.attributes(chunk);
                    chunk_members.push((own("data"), self.data(chunk)?));
                    chunks.push(Value::Object(chunk_members));
                }
                if chunks.is_empty() {
                    (name, self.data(element)?)
                } else {
                    ("chunks", Value::List(chunks))
                }
            }
            _ => (name, self.object(element, depth + 1)?),
        };
        members.push((own(name), value));
        Ok(())
    }

    fn data(&mut self, element: Node) -> Result<Value> {
        let is_filled =
            |node: &Node| node.is_text() && node.text().is_some_and(|text| !text.trim().is_empty());
        let texts: Vec<Node> = element.children().filter(is_filled).collect();
        let Some(first) = texts.first() else {
            let mut numbers = Vec::new();
            for tile in element.children().filter(|child| is(*child, "tile")) {
                self.meter.spend(8)?;
                let gid = attribute(tile, "gid").unwrap_or("0");
                let fault =
                    || Error::invalid(format!("{} is not the number of a tile", quoted(gid)));
                numbers.push(gid.trim().parse().map_err(|_| self.at(tile, fault()))?);
            }
            return Ok(Value::Naturals(numbers));
        };
        // The text as it is written keeps its offsets, which joining line ends would shift.
        let written = &self.file[self.start..][first.range()];
        let is_as_written = texts.len() == 1
            && !written.contains(['&', '<'])
            && written.len() >= first.text().map_or(0, str::len);
        Ok(if is_as_written {
            self.text(written)
        } else {
            self.text(&texts.iter().filter_map(Node::text).collect::<String>())
        })
    }
}
