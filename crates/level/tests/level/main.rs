//! The rules, and the readers of level files.

mod format;
mod rules;
