//! `moonring xor`.

mod command;
#[path = "../common/mod.rs"]
mod common;
mod outside;
