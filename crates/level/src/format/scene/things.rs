//! One level of an editor's file: layers of things, each with its names, fields and cells.

use moonring_core::Error;
use moonring_core::text::{printable, quoted};

use super::area::{Area, Frame};
use crate::format::legend::Trait;
use crate::format::logic::is_condition;
use crate::format::names::is_field;
use crate::format::tree::Node;
use crate::model::{Direction, check_condition};

/// Fields whose value says what a thing is.
pub(crate) const NAMING: &str = "type class kind entity role name item object tile tag";

/// One level of an editor's file. Positions are in cells.
#[derive(Default)]
pub(crate) struct Scene {
    pub(crate) name: Option<String>,
    pub(crate) frame: Frame,
    /// The parts of the frame that exist, if not all of it does. The rest is wall.
    pub(crate) parts: Vec<Frame>,
    pub(crate) layers: Vec<Layer>,
    pub(crate) things: Vec<Thing>,
    /// Those of the map or the level itself, and of its tilesets and its empty layers.
    pub(crate) fields: Vec<Field>,
    /// Whether classes may have defaults that were not found.
    pub(crate) lacks_defaults: bool,
    pub(crate) remarks: Vec<String>,
    pub(crate) assumptions: Vec<String>,
}

#[derive(Clone, Default)]
pub(crate) struct Layer {
    /// Its own name, then those of the groups around it.
    pub(crate) names: Vec<String>,
    pub(crate) class: String,
    pub(crate) fields: Vec<Field>,
    /// Whether the editor paints it from other layers, so that its name is no clue.
    pub(crate) is_derived: bool,
    /// Whether it is one picture. It then holds one thing, which has no cells.
    pub(crate) is_image: bool,
    /// The index among the scene's parts of the map that it is in.
    pub(crate) part: usize,
}

/// A property. A list is several fields of one name, and a member of a class is `owner.member`.
#[derive(Clone, Debug)]
pub(crate) struct Field {
    pub(crate) name: String,
    pub(crate) value: String,
    /// Whether the value is the id of another thing.
    pub(crate) is_link: bool,
    /// Whether it has no value at all. One whose value is an empty text is there as a mark.
    pub(crate) is_null: bool,
    /// What is wrong with it and where, if it is meant as a condition and is none.
    pub(crate) fault: Option<Error>,
}

/// An object, or all the tiles of one sort in a layer. What it does not have is empty.
#[derive(Default)]
pub(crate) struct Thing {
    pub(crate) layer: usize,
    /// Of an IntGrid value, its group.
    pub(crate) class: String,
    pub(crate) name: String,
    pub(crate) id: String,
    pub(crate) gid: String,
    pub(crate) tileset: String,
    pub(crate) tile: String,
    /// Of an IntGrid.
    pub(crate) value: String,
    pub(crate) fields: Vec<Field>,
    pub(crate) turn: Turn,
    pub(crate) area: Area,
}

/// How a tile is flipped and then rotated, which turns a one-way cell with it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Turn {
    /// Across the diagonal, then left to right, then top to bottom.
    pub(crate) flips: [bool; 3],
    /// Clockwise.
    pub(crate) quarters: u8,
}

impl Turn {
    pub(crate) fn apply(self, direction: Direction) -> Direction {
        const CLOCKWISE: [Direction; 4] =
            [Direction::Up, Direction::Right, Direction::Down, Direction::Left];
        // Each flip takes a direction's place on the clock from a constant.
        let place = CLOCKWISE.iter().position(|&other| other == direction).unwrap_or(0);
        let flips = self.flips.into_iter().zip([7, 4, 6]).filter(|flip| flip.0);
        let place = flips.fold(place, |place, (_, constant)| (constant - place) % 4);
        CLOCKWISE[(place + usize::from(self.quarters)) % 4]
    }
}

impl Field {
    /// The name of the field that a hidden layer or object is given.
    pub(crate) const VISIBLE: &'static str = "visible";

    /// With an empty value it is null.
    pub(crate) fn new(name: &str, value: &str) -> Self {
        let is_null = value.is_empty();
        Self {
            name: name.to_owned(),
            value: value.to_owned(),
            is_link: false,
            is_null,
            fault: None,
        }
    }

    /// The field `visible = false`, if a layer or an object is hidden.
    pub(in crate::format) fn if_hidden(node: Node) -> Option<Self> {
        let is_hidden = node.get("visible").some().is_some_and(|it| it.flag() == Ok(false));
        is_hidden.then(|| Self::new(Self::VISIBLE, "false"))
    }

    /// One whose value stands at a node of its file.
    pub(in crate::format) fn read(name: &str, value: &str, node: Node) -> Self {
        let is_meant =
            is_condition(value) || (name.eq_ignore_ascii_case("when") && !value.is_empty());
        let fault = is_meant.then(|| check_condition(value).err()).flatten();
        let is_wanted = |_: &Error| is_field("requires needs when", name);
        Self {
            fault: fault.filter(is_wanted).map(|error| node.within(error)),
            ..Self::new(name, value)
        }
    }
}

impl Thing {
    /// Its fields whose names are in a list, links aside.
    pub(crate) fn fields_in<'a>(&'a self, list: &'a str) -> impl Iterator<Item = &'a Field> {
        self.fields.iter().filter(move |field| !field.is_link && is_field(list, &field.name))
    }

    /// Its fields of one name, or else the members of that name of its fields that are classes.
    pub(crate) fn fields_called<'a>(&'a self, name: &str) -> impl Iterator<Item = &'a Field> {
        let has_own = self.fields.iter().any(|field| field.name.eq_ignore_ascii_case(name));
        self.fields.iter().filter(move |field| {
            let member = field.name.rsplit_once('.').filter(|_| !has_own);
            member.map_or(&*field.name, |member| member.1).eq_ignore_ascii_case(name)
        })
    }

    /// Its class, its name and the fields that name it.
    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        // The tags of an entity, such as `actor`, mostly sort it for the editor.
        let fields = self.fields_in(NAMING).filter(|f| self.class.is_empty() || f.name != "tag");
        let names = [&*self.class, &*self.name].into_iter().chain(fields.map(|f| &*f.value));
        names.filter(|name| !name.trim().is_empty())
    }

    pub(crate) fn is_object(&self) -> bool {
        matches!(self.area, Area::Figure(_))
    }

    /// What other things may point at it by.
    pub(crate) fn callings(&self) -> impl Iterator<Item = &str> {
        let fields = self.fields_in("name id").map(|field| &*field.value);
        [&*self.id, &*self.name].into_iter().chain(fields).filter(|name| !name.is_empty())
    }

    pub(crate) fn is_called(&self, name: &str) -> bool {
        self.callings().any(|own| own == name)
    }

    /// The ids that its fields point at.
    pub(crate) fn links(&self) -> impl Iterator<Item = &str> {
        self.fields.iter().filter(|field| field.is_link).map(|field| field.value.as_str())
    }
}

impl Scene {
    /// The values that a thing has for a trait: at least one, which may be empty.
    pub(crate) fn values<'a>(&'a self, thing: &'a Thing, wanted: &Trait) -> Vec<&'a str> {
        let value = match wanted {
            Trait::Layer => return self.layers[thing.layer].names.iter().map(|n| &**n).collect(),
            Trait::Class => &thing.class,
            Trait::Name => &thing.name,
            Trait::Id => &thing.id,
            Trait::Gid => &thing.gid,
            Trait::Tileset => &thing.tileset,
            Trait::Tile => &thing.tile,
            Trait::Value => &thing.value,
            Trait::Field(name) => {
                let values: Vec<_> = thing.fields_called(name).map(|f| f.value.as_str()).collect();
                return if values.is_empty() { vec![""] } else { values };
            }
        };
        vec![value]
    }

    /// Says which thing an error is about.
    pub(crate) fn of_thing(&self, thing: &Thing, error: &Error) -> Error {
        let id = if thing.id.is_empty() {
            String::new()
        } else {
            format!(" (id {})", printable(&thing.id))
        };
        Error::new(error.kind(), format!("{}{id}: {}", self.describe(thing), error.message()))
    }

    /// A few words by which the user knows a thing.
    pub(crate) fn describe(&self, thing: &Thing) -> String {
        let layer = &self.layers[thing.layer];
        let mut names = thing.names();
        let what = match (names.next(), names.next(), thing.fields.first()) {
            (Some(one), Some(other), _) => return format!("{} {}", quoted(one), quoted(other)),
            (Some(name), None, _) => return quoted(name),
            _ if layer.is_image => "the image".to_owned(),
            _ if !thing.value.is_empty() => format!("value {}", thing.value),
            (.., first) => {
                let sort = if thing.is_object() { "objects" } else { "tiles" };
                first.map_or(sort.to_owned(), |it| format!("{sort} with {}", quoted(&it.name)))
            }
        };
        format!("{what} of layer {}", quoted(&layer.names[0]))
    }
}
