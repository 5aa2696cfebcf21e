//! Any problem, given by its jury's programs and files.

mod allowance;
mod call;
mod editable;
mod edits;
mod files;
mod folder;
mod format;
mod inference;
mod judging;
mod layout;
mod materials;
mod metadata;
mod package;
mod panel;
mod readiness;
mod runner;
mod timing;
mod tray;
mod yaml;

pub(super) use files::UNVALIDATED;
pub use materials::Jury;
pub(super) use panel::{Panel, Setup};
