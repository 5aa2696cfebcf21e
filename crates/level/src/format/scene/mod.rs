//! What the editors' formats have in common: layers of things, each with its names, fields and cells.
//!
//! A reader fills a [`Scene`], and [`bind`](super::bind) makes a level of it.

mod area;
mod binding;
mod links;
mod things;
mod tiles;

pub(super) use area::{Area, Figure, Frame, Outline, Point, Run};
pub(super) use binding::{Binding, Guess, declared_names, given_names, watched_names};
pub(super) use links::{Link, Links};
pub(super) use things::{Field, Layer, NAMING, Scene, Thing, Turn};
pub(super) use tiles::{Coverage, Tiles};
