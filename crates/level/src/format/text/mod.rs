//! Text levels: rows of glyphs, with or without size lines.

mod block;
mod levels;
mod minigrid;
mod painter;
mod rows;
mod starter;
mod titles;

pub(super) use block::{
    Block, Cursor, Size, after_end, begins_level, count_lines, is_end_mark, numbers,
};
pub(super) use levels::{Levels, Text};
pub(super) use painter::Painter;
pub(super) use starter::{Found, write_glyphs};
pub(super) use titles::without_titles;
