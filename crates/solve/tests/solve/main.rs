//! The maze engines against plain searches.

mod audit;
mod blocks;
mod fill;
mod logic;
mod oracle;
mod plan;
mod search;
mod tree;
mod waves;
