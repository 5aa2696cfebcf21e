//! A pool's JSON or TOML. `docs/reference/pools.md` describes its fields.

use std::path::Path;
use std::sync::Arc;

use moonring_core::encoding::body;
use moonring_core::text::{lines, quoted, suggestion};
use moonring_core::{Budget, Error, Result};
use rustc_hash::{FxHashMap, FxHashSet};

use super::files::Files;
use super::legend::Role;
use super::limits::check_version;
use super::tree::Node;
use super::{json, toml_tree};
use crate::model::Place;
use crate::pool::{Area, Item, Listing, Location, Placed, Pool};

const WHAT: &str = "pool";
const VERSION: u64 = 1;

impl Pool {
    /// The pool in a JSON or TOML text.
    ///
    /// # Errors
    /// If it is neither, has an unknown field, contradicts itself, or is of a newer version.
    pub fn parse(text: &str) -> Result<Self> {
        Ok(Self(Some(Arc::new(listing(text)?))))
    }

    /// The pool in a JSON or TOML file.
    ///
    /// # Errors
    /// As for [`Self::parse`], or if the file cannot be read.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        let listing = Files::Disk.read(path.as_ref(), &Budget::new(), listing)?;
        let file = Some(path.as_ref().display().to_string());
        Ok(Self(Some(Arc::new(Listing { file, ..listing }))))
    }
}

fn listing(text: &str) -> Result<Listing> {
    let text = lines(body(text)).collect::<Vec<_>>().join("\n");
    let tree = if json::skip_comments(&text).starts_with('{') {
        json::parse(&text, WHAT, &Budget::new())?
    } else {
        toml_tree::parse(&text, WHAT)?
    };
    let file = tree.root(&text);
    let version = file.need("version")?;
    check_version(WHAT, version.at_least(1)?.into(), VERSION).map_err(|error| version.at(error))?;
    let [placed, start_with, ..] = file.fields([
        "placed",
        "start_with",
        "version",
        "locations",
        "items",
        "name",
        "comment",
        "$schema",
    ])?;
    let locations = locations(file.need("locations")?, &text)?;
    let items = file.need("items")?.items()?.map(item).collect::<Result<Vec<_>>>()?;
    let mut copies = Copies::new(&items, &text)?;
    let placed = placed_items(placed, &mut copies, &text)?;
    let start_with = start_with.items()?.map(|name| copies.take(name)).collect::<Result<_>>()?;
    Ok(Listing { text, file: None, locations, items, placed, start_with })
}

fn locations(list: Node, text: &str) -> Result<Vec<Location>> {
    let mut places = Places::new(list, text);
    let location = |entry: Node| {
        if !entry.is_object() {
            return places.next(entry).map(|(at, offset)| Location::plain(at, offset));
        }
        let [_, tags, excluded, priority, _] =
            entry.fields(["at", "tags", "excluded", "priority", "comment"])?;
        let (at, offset) = places.next(entry.need("at")?)?;
        if excluded.flag()? && priority.flag()? {
            let cause = "a location cannot be both `excluded` and `priority`";
            return Err(priority.fault(cause.to_owned()));
        }
        let tags = areas(tags)?.into_iter().map(|tag| tag.name).collect();
        Ok(Location {
            at,
            offset,
            tags,
            is_excluded: excluded.flag()?,
            is_priority: priority.flag()?,
        })
    };
    list.items()?.map(location).collect()
}

fn item(entry: Node) -> Result<Item> {
    let [_, gives, count, only, never, early, _] =
        entry.fields(["name", "gives", "count", "only", "never", "early", "comment"])?;
    let name = entry.need("name")?;
    let gift = |gift: Node| {
        let count = gift.at_least(1)?;
        Role::check_keys(count).map_err(|error| gift.at(error))?;
        Ok((gift.name.to_owned(), count))
    };
    Ok(Item {
        name: name.text()?.to_owned(),
        offset: name.offset(),
        gives: match gives.some() {
            Some(gives) => gives.members()?.into_iter().map(gift).collect::<Result<_>>()?,
            None => vec![(name.text()?.to_owned(), 1)],
        },
        count: count.some().map_or(Ok(1), |count| count.at_least(1))?,
        only: areas(only)?,
        never: areas(never)?,
        is_early: early.flag()?,
    })
}

fn areas(list: Node) -> Result<Vec<Area>> {
    let area = |name: Node| Ok(Area { name: name.text()?.to_owned(), offset: name.offset() });
    list.items()?.map(area).collect()
}

fn placed_items(list: Node, copies: &mut Copies, text: &str) -> Result<Vec<Placed>> {
    let mut places = Places::new(list, text);
    let read = |entry: Node| {
        entry.fields(["at", "item", "comment"])?;
        let (at, offset) = places.next(entry.need("at")?)?;
        Ok(Placed { at, offset, item: copies.take(entry.need("item")?)? })
    };
    list.items()?.map(read).collect()
}

/// The copies of each item that `placed` and `start_with` have not taken yet.
struct Copies<'a> {
    items: &'a [Item],
    numbers: FxHashMap<&'a str, usize>,
    left: Vec<u32>,
}

impl<'a> Copies<'a> {
    fn new(items: &'a [Item], text: &str) -> Result<Self> {
        let mut numbers = FxHashMap::default();
        for (number, item) in items.iter().enumerate() {
            if numbers.insert(&*item.name, number).is_some() {
                let cause =
                    format!("there are two items {}; give one a `count`", quoted(&item.name));
                return Err(Error::invalid(cause).at_offset(text, item.offset));
            }
        }
        Ok(Self { items, numbers, left: items.iter().map(|item| item.count).collect() })
    }

    /// The index of the item with this name.
    fn take(&mut self, name: Node) -> Result<usize> {
        let text = name.text()?;
        let &number = self.numbers.get(text).ok_or_else(|| {
            let hint = suggestion(text, self.items.iter().map(|item| &*item.name));
            name.fault(format!("there is no item {}{hint}", quoted(text)))
        })?;
        self.left[number] = self.left[number].checked_sub(1).ok_or_else(|| {
            let count = self.items[number].count;
            name.fault(format!(
                "`placed` and `start_with` name {} more often than its `count`, which is {count}",
                quoted(text)
            ))
        })?;
        Ok(number)
    }
}

/// Reads the places of one list in order, each with its offset. None may come twice.
struct Places<'a> {
    text: &'a str,
    /// An offset in the latest place.
    latest: usize,
    seen: FxHashSet<Place>,
}

impl<'a> Places<'a> {
    fn new(list: Node, text: &'a str) -> Self {
        Self { text, latest: list.offset(), seen: FxHashSet::default() }
    }

    fn next(&mut self, node: Node) -> Result<(Place, usize)> {
        self.latest = self.latest.max(node.offset());
        if node.is_list() {
            self.latest = self.next_cell().unwrap_or(self.latest);
        }
        let fault = |cause: &str| Error::invalid(cause).at_offset(self.text, self.latest);
        let place = match (node.some().map(Node::text), node.naturals().as_deref()) {
            (Some(Ok(room)), _) => Place::Room(room.to_owned()),
            (_, Ok(&[row, column])) => Place::Cell(row as usize, column as usize),
            _ => return Err(fault("a place is a room's name, or [row, column] counted from 0")),
        };
        if !self.seen.insert(place.clone()) {
            return Err(fault("this place is in the list twice, and can hold only one item"));
        }
        Ok((place, self.latest))
    }

    /// Where the next list of numbers begins. A tree knows only where its strings are.
    fn next_cell(&self) -> Option<usize> {
        let after = self.text.ceil_char_boundary(self.latest + 1);
        let brackets = self.text[after..].match_indices('[').map(|found| after + found.0);
        let begins_number = |c: char| c.is_ascii_digit() || c == '-';
        brackets.into_iter().find(|&at| self.text[at + 1..].trim_start().starts_with(begins_number))
    }
}
