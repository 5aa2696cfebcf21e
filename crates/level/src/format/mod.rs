//! Level files. Each format implements `entry::Format`, has a line in `detect`, and ends in one of
//! the model's builders.

mod asked;
mod bind;
mod canvas;
mod detect;
mod doors;
mod dot;
mod draft;
mod entry;
mod files;
mod guess;
mod input;
mod json;
mod ldtk;
mod legend;
mod limits;
mod logic;
mod movingai;
mod names;
mod notes;
mod options;
mod pool;
mod questions;
mod reader;
mod rooms;
mod scene;
mod stored;
mod stream;
mod table;
mod text;
mod tiled;
mod toml_tree;
mod tree;
mod vocabulary;
mod xsb;

pub use entry::{Entries, Entry, Label};
pub use legend::Legend;
pub(crate) use logic::assume_unknown;
pub use reader::Reader;
