//! Random levels, and the rules and findings written plainly, to compare the engines with.

pub mod definitions;
pub mod families;
pub mod levels;
pub mod moving;
pub mod plain;
