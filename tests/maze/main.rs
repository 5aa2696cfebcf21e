//! `moonring maze`.

mod command;
#[path = "../common/mod.rs"]
mod common;
mod generate;
