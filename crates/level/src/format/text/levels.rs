//! The levels of a text, one after another.

use std::sync::Arc;

use moonring_core::text::lines;
use moonring_core::{Budget, Result};

use super::super::entry::{Entries, Entry, Format, Label};
use super::super::input::Input;
use super::super::legend::Starter;
use super::block::Cursor;
use super::{minigrid, starter};

pub(crate) struct Text;

/// The levels of a text, or of one piece of a long file.
pub(crate) struct Levels<'a> {
    pub(in super::super) input: Arc<Input<'a>>,
    pub(crate) cursor: Cursor,
    pub(crate) index: usize,
    /// Whether the file is known to hold several levels.
    pub(crate) are_several: bool,
}

impl<'a> Iterator for Levels<'a> {
    type Item = Result<Entry<'a>>;

    fn next(&mut self) -> Option<Self::Item> {
        let block = self.cursor.next(self.input.text(), self.input.glyphs())?;
        self.are_several = self.are_several || self.cursor.has_more(self.input.text());
        let label = self.are_several.then_some(Label::Index(self.index));
        self.index += 1;
        Some(block.map(|block| {
            Entry::new(&self.input, label, move |input, budget| {
                block.level(input, input.glyphs(), budget)
            })
        }))
    }
}

impl Format for Text {
    fn claims(&self, input: &Input) -> bool {
        let is_row = |line: &str| input.glyphs().cells(line.trim()).all(|cell| cell.1.is_some());
        lines(input.text()).all(is_row)
    }

    fn split<'a>(&self, input: Arc<Input<'a>>, _: &Budget) -> Result<Entries<'a>> {
        let cursor = Cursor::new(input.text(), input.glyphs(), 0)?;
        input.glyphs().check_no_tokens()?;
        Ok(Box::new(Levels { input, cursor, index: 0, are_several: false }))
    }

    fn starter(&self, input: &Input, starter: &mut Starter, _: &Budget) -> Result<()> {
        minigrid::starter(input.text(), starter)
            .map_or_else(|| starter::starter(input, starter), Ok)
    }
}
