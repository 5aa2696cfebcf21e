//! Telling the formats apart by their contents.

use std::sync::Arc;

use moonring_core::{Budget, Result};

use super::dot::Dot;
use super::entry::{Entries, Format};
use super::input::Input;
use super::ldtk::Ldtk;
use super::movingai::MovingAi;
use super::rooms::Rooms;
use super::stored::Stored;
use super::table::{Array, Table};
use super::text::Text;
use super::tiled::Tiled;

const FORMATS: [&dyn Format; 7] = [&Stored, &Ldtk, &Tiled, &Rooms, &Array, &MovingAi, &Dot];

/// A file that is all glyphs is a grid, whatever it begins with.
pub(super) fn format(input: &Input) -> &'static dyn Format {
    match FORMATS.into_iter().find(|format| format.claims(input)) {
        Some(format) if !Text.claims(input) => format,
        _ if Table.claims(input) => &Table,
        _ => &Text,
    }
}

pub(super) fn split<'a>(input: Input<'a>, budget: &Budget) -> Result<Entries<'a>> {
    format(&input).split(Arc::new(input), budget)
}
