//! Legends: what the glyphs, tiles, objects and labels of a file mean.

mod glyphs;
mod item;
mod logic;
mod meaning;
mod parse;
mod pattern;
mod role;
mod rule;
mod template;
mod write;

pub(super) use glyphs::{Glyphs, Sort};
pub(super) use meaning::Cut;
pub use meaning::Legend;
pub(super) use pattern::Pattern;
pub(super) use role::Role;
pub(super) use rule::{Cover, Labels, Rule, Trait};
pub(super) use template::{Slot, fill};
pub(super) use write::{Starter, string};
