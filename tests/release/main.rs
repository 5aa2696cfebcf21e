//! The two promises of a release: programs written against it keep working, and what it stored
//! opens whole.
//!
//! All that is listed here, and all in `files`, is what release 0.1.0 had, printed or wrote. A new
//! release adds to it. Nothing in it changes, unless it records a wrong result.
#![cfg(feature = "cli")]

mod commands;
#[path = "../common/mod.rs"]
mod common;
mod contains;
mod stored;

const FILES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/release/files");
