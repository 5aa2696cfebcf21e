//! Any problem, given by its jury's programs and files.

mod allowance;
mod call;
mod checker_files;
mod compiled;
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
mod readiness;
mod runner;
mod timing;
mod yaml;

pub(super) use compiled::{CompiledJury, Setup};
pub(super) use files::UNVALIDATED;
pub use materials::Jury;
