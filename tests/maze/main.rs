//! Tests of the maze area.

mod audit;
mod batch;
mod command;
#[path = "../common/mod.rs"]
mod common;
mod format;
mod generate;
mod levels;
mod logic;
mod oracle;
mod picture;
mod plain;
mod plan;
mod rules;
mod search;
mod story;
mod tree;
mod waves;
