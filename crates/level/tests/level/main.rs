//! The rules, and the readers of level files.

mod format;
mod pool;
mod rules;
