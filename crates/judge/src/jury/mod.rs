//! Any problem, given by its jury's programs and files.

mod editable;
mod edits;
mod files;
mod folder;
mod format;
mod inference;
mod layout;
mod materials;
mod metadata;
mod panel;
mod runner;
mod tokens;

pub(super) use files::{UNVALIDATED, files_below};
pub use materials::Jury;
pub(super) use panel::Panel;
