//! The audit: every field against its definition, and levels too large for that.

mod edges;
mod fields;
mod fixes;
mod key_logic;
mod large;
mod outside;
