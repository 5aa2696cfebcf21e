//! Grids whose cells are tokens: with separators between them, of a fixed width, or in JSON arrays.

mod cells;
mod formats;
mod grid;

pub(super) use formats::{Array, Table};
