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
use super::text::{Text, without_titles};
use super::tiled::Tiled;
use super::xsb::Xsb;

const FORMATS: [&dyn Format; 7] = [&Stored, &Ldtk, &Tiled, &Rooms, &Array, &MovingAi, &Dot];

/// The format of a file, and the file without the titles that a grid may have. A file that is all
/// glyphs is a grid, whatever it begins with.
pub(super) fn format(input: Input<'_>) -> (&'static dyn Format, Input<'_>) {
    match FORMATS.into_iter().find(|format| format.claims(&input)) {
        Some(format) if !Text.claims(&input) => (format, input),
        _ if Xsb.claims(&input) => (&Xsb, input),
        _ => {
            let input = without_titles(input);
            (if Table.claims(&input) { &Table } else { &Text }, input)
        }
    }
}

pub(super) fn split<'a>(input: Input<'a>, budget: &Budget) -> Result<Entries<'a>> {
    let (format, input) = format(input);
    format.split(Arc::new(input), budget)
}
