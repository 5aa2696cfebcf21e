//! Levels in which things move.

mod cases;
mod every_walk;
mod files;
mod outside;
mod plain;
