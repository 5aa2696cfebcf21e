//! Fill, against every placement of small pools, and on levels that are made to be hard for it.

mod every_placement;
mod gathering;
mod mechanics;
mod outside;
mod request;
mod states;
