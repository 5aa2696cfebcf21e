//! What a graph says of its rooms and passages, and the roles that come of it.

use std::collections::BTreeMap;

use moonring_core::Result;
use moonring_core::budget::Meter;

use super::graph::{Graph, Part};
use super::labels::{LABELS, drawn, is_drawing};
use crate::format::guess::labels::{Kinds, Side};
use crate::format::legend::{Labels, Legend, Role};
use crate::format::logic::is_condition;
use crate::format::names::{is_field, unquoted};
use crate::format::questions::Places;
use crate::format::vocabulary::ROLE;
use crate::model::Place;

/// About how long a name or an attribute takes to read, in the steps of a [`Meter`].
pub(super) const STEPS: usize = 256;

/// One thing that is said of a room or a passage.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Tag {
    pub(super) side: Side,
    /// A part of a label, or `attribute=value`.
    pub(super) text: String,
    is_attribute: bool,
}

pub(super) struct Meaning {
    /// None if it is unbound.
    pub(super) roles: Vec<Role>,
    /// Whether neither the legend nor an attribute `role` gave them.
    pub(super) is_guess: bool,
    /// The rooms that have it, or those that its passages leave.
    pub(super) places: Places,
}

/// The meaning of each tag of a graph, and of the name of each room.
pub(super) struct Meanings<'a> {
    pub(super) graph: &'a Graph,
    pub(super) legend: &'a Legend,
    pub(super) tags: BTreeMap<Tag, Meaning>,
    pub(super) names: Vec<Meaning>,
}

impl Tag {
    pub(super) fn attribute(&self) -> Option<(&str, &str)> {
        self.text.split_once('=').filter(|_| self.is_attribute)
    }

    /// The roles of an attribute `role`, if they are those of a legend and fit.
    fn own_roles(&self) -> Option<Vec<Role>> {
        let (_, list) = self.attribute().filter(|attribute| attribute.0 == ROLE)?;
        let fits = if self.side == Side::Room { Role::fits_room } else { Role::fits_passage };
        list.split(',').map(|text| Role::parse(text).ok().filter(fits)).collect()
    }

    pub(super) fn guess(&self, kinds: &Kinds) -> Vec<Role> {
        match self.attribute() {
            Some((name, value)) if !is_condition(value) => {
                kinds.attribute(self.side, name, &drawn(value, false, &|_| None))
            }
            Some((name, value)) => kinds.attribute(self.side, name, value),
            None => kinds.label(self.side, &self.text),
        }
    }
}

impl Meaning {
    fn new(given: Option<Vec<Role>>, guess: impl FnOnce() -> Vec<Role>) -> Self {
        Self {
            is_guess: given.is_none(),
            roles: given.unwrap_or_else(guess),
            places: Places::default(),
        }
    }
}

impl<'a> Meanings<'a> {
    pub(super) fn new(graph: &'a Graph, legend: &'a Legend, meter: &mut Meter) -> Result<Self> {
        let mut meanings = Self { graph, legend, tags: BTreeMap::new(), names: Vec::new() };
        let none = Kinds::default();
        for part in graph.parts() {
            for tag in meanings.tags_of(part) {
                meter.spend(STEPS)?;
                let labels = meanings.labels(part.side);
                let meaning = meanings.tags.entry(tag).or_insert_with_key(|tag| {
                    let given = labels.roles(&tag.text).or_else(|| tag.own_roles());
                    Meaning::new(given, || tag.guess(&none))
                });
                meaning.places.push(Place::Room(graph.room_of(part).to_owned()));
            }
            meter.spend(STEPS)?;
        }
        meanings.read_names(&none, meter)?;

        let mut kinds = Kinds::default();
        let declared = graph.declared();
        let names = declared.iter().map(|declared| declared.1).chain(legend.logic.names());
        kinds.declared.extend(names.map(str::to_owned));
        let texts = graph.condition_texts().chain(legend.logic.texts());
        texts.for_each(|text| kinds.note_condition(text));
        for (tag, meaning) in &meanings.tags {
            meter.spend(STEPS)?;
            let looks_like_key = meaning.is_guess || tag.guess(&none).iter().any(Role::is_key);
            kinds.note(&meaning.roles, looks_like_key);
            if meaning.roles.is_empty() && !tag.is_attribute {
                kinds.note_unbound(tag.side, &tag.text);
            }
        }
        meanings.names.iter().for_each(|name| kinds.note(&name.roles, name.is_guess));
        for (tag, meaning) in meanings.tags.iter_mut().filter(|tag| tag.1.is_guess) {
            meter.spend(STEPS)?;
            meaning.roles = tag.guess(&kinds);
        }
        Ok(meanings)
    }

    fn labels(&self, side: Side) -> &'a Labels {
        match side {
            Side::Room => &self.legend.graphs.room_labels,
            Side::Passage => &self.legend.graphs.passage_labels,
        }
    }

    /// A label's parts lie between commas. A part that the legend does not know is cut into lines.
    fn tags_of(&self, part: Part) -> Vec<Tag> {
        let attributes = self.graph.attributes_of(part);
        let side = part.side;
        let is_known = |text: &str| self.labels(side).roles(text).is_some();
        let is_record =
            attributes.get("shape").is_some_and(|s| is_field("record mrecord", &s.text));
        let mut tags = Vec::new();
        for (name, value) in attributes.iter() {
            let text = format!("{name}={}", value.text.trim());
            if !LABELS.contains(&&**name) || (name != "label" && self.labels(side).names(&text)) {
                let says_something =
                    !is_drawing(name) && name != "region" && !value.text.trim().is_empty();
                let is_invisible = name == "style" && value.text.contains("invis");
                if says_something || is_invisible || is_known(&text) {
                    tags.push(Tag { side, text, is_attribute: true });
                }
                continue;
            }
            let named = |letter| self.graph.named(part, letter);
            let label = drawn(&value.text, is_record && name == "label", &named);
            // A room's name is read by itself, and one label often repeats another.
            let own = self.graph.named(part, 'N').unwrap_or_default();
            let earlier = tags.len();
            for piece in label.split(',').filter(|_| value.text.trim() != "\\N") {
                let ends: &[char] = if is_known(piece) { &[] } else { &['\n', ';', '|'] };
                for line in piece.split(ends).map(str::trim) {
                    let text = if is_known(line) || is_condition(line) {
                        line.to_owned()
                    } else {
                        unquoted(line)
                    };
                    let tag = Tag { side, text, is_attribute: false };
                    let is_name = tag.text.eq_ignore_ascii_case(&own)
                        && tag.guess(&Kinds::default()).is_empty();
                    let is_idle =
                        (is_name || is_field("none null", &tag.text)) && !is_known(&tag.text);
                    if !tag.text.is_empty() && !is_idle && !tags[..earlier].contains(&tag) {
                        tags.push(tag);
                    }
                }
            }
        }
        tags
    }

    pub(super) fn all(&self) -> impl Iterator<Item = &Meaning> {
        self.tags.values().chain(&self.names)
    }

    /// A room's name makes a start or an exit only where nothing else does, and a key only if the
    /// room has no label and no other role.
    fn read_names(&mut self, kinds: &Kinds, meter: &mut Meter) -> Result<()> {
        for (name, _) in &self.graph.nodes {
            meter.spend(STEPS / 8)?;
            self.names.push(Meaning::new(self.legend.graphs.rooms.roles(name), Vec::new));
        }
        let is_given = |end: &Role| self.all().any(|meaning| meaning.roles.contains(end));
        let given: Vec<Role> = [Role::Start, Role::Exit].into_iter().filter(is_given).collect();
        for (index, (name, _)) in self.graph.nodes.iter().enumerate() {
            meter.spend(STEPS)?;
            if self.names[index].is_guess {
                let speaks =
                    |tag: &Tag| tag.attribute().is_none() || !self.tags[tag].roles.is_empty();
                let is_silent =
                    || !self.tags_of(Part { side: Side::Room, index }).iter().any(speaks);
                let mut roles = kinds.label(Side::Room, &drawn(name, false, &|_| None));
                roles
                    .retain(|role| if role.is_key() { is_silent() } else { !given.contains(role) });
                self.names[index].roles = roles;
            }
        }
        Ok(())
    }

    /// The roles that come of a room's or a passage's attributes.
    pub(super) fn roles(&self, part: Part) -> Vec<&Role> {
        let tags = self.tags_of(part);
        let roles = |of_attributes: bool| {
            let tags = tags.iter().filter(move |tag| tag.is_attribute == of_attributes);
            tags.flat_map(|tag| &self.tags[tag].roles)
        };
        // A label often repeats an attribute, for those who look at the picture.
        let stated: Vec<&Role> = roles(true).collect();
        roles(false).filter(|role| !stated.contains(role)).chain(stated.iter().copied()).collect()
    }
}
