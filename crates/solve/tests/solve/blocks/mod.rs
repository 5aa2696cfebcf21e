//! Levels in which things move.

mod cases;
mod every_walk;
mod outside;
mod plain;
