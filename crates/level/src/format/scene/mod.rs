//! What the editors' formats have in common: layers of things, to which a legend binds.
//!
//! A reader fills a [`Scene`]. Each thing gets its roles from the legend (`bind`), or else from its
//! names (`guess`) and those of the others (`settle`, `conditions`). What is not understood becomes an assumption
//! (`doubts`), switches are wired to what they point at (`switches`, `wiring`), and the roles go on the grid
//! (`paint`).

mod area;
mod bind;
mod binding;
mod conditions;
mod doubts;
mod fields;
mod guess;
mod paint;
mod questions;
mod settle;
mod starter;
mod switches;
mod things;
mod tiles;
mod wiring;

pub(super) use area::{Area, Figure, Frame, Outline, Point};
pub(super) use starter::starter;
pub(super) use things::{Field, Layer, Scene, Thing, Turn};
pub(super) use tiles::{Coverage, Tiles};
