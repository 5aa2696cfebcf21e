//! Tiled maps, as XML (`.tmx`) or JSON (`.tmj`), and worlds of them (`.world`).
//!
//! XML is turned into the tree that the same file would give as JSON, so there is one reader.

mod data;
mod layers;
mod library;
mod object;
mod properties;
mod tileset;
mod world;
mod xml;

use std::sync::Arc;

use moonring_core::{Budget, Result};

use super::bind;
use super::entry::{Entries, Entry, Format, Label};
use super::input::Input;
use super::legend::Starter;
use super::scene::{self, Coverage};

pub(super) struct Tiled;

fn is_world(input: &Input) -> bool {
    input.has_member(&["maps", "patterns"]) && !input.has_member(&["layers"])
}

impl Format for Tiled {
    fn claims(&self, input: &Input) -> bool {
        let members = ["tilewidth", "tilesets", "tiledversion", "orientation", "layers"];
        xml::is_xml(input.text()) || input.has_member(&members) || is_world(input)
    }

    /// A world is one level, unless one of its maps is asked for.
    fn split<'a>(&self, input: Arc<Input<'a>>, budget: &Budget) -> Result<Entries<'a>> {
        if !is_world(&input) || input.options.level.is_none() {
            return Ok(Entry::only(input, |input, budget| {
                let mut coverage = Coverage::new(budget);
                bind::level(&whole(input, &mut coverage)?, &input.options, budget)
            }));
        }
        let members = world::members(&input, budget)?;
        Ok(Box::new(members.into_iter().map(move |member| {
            Ok(Entry::new(&input, Some(Label::Name(member.name.clone())), move |input, budget| {
                let mut coverage = Coverage::new(budget);
                let scene = world::join(input, std::slice::from_ref(&member), &mut coverage)?;
                bind::level(&scene, &input.options, budget)
            }))
        })))
    }

    fn starter(&self, input: &Input, starter: &mut Starter, budget: &Budget) -> Result<()> {
        bind::starter(&[whole(input, &mut Coverage::new(budget))?], starter, budget)
    }
}

fn whole(input: &Input, coverage: &mut Coverage) -> Result<scene::Scene> {
    if is_world(input) {
        return world::join(input, &world::members(input, coverage.meter.budget)?, coverage);
    }
    let mut maps = layers::Maps::new(input, coverage);
    maps.add(input.text(), input.folder(), None)?;
    Ok(maps.finish())
}
