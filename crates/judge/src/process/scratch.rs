//! The nameless files that are a program's streams.
//!
//! Making and dropping three of them is half of what a small case costs us. So each thread keeps
//! those that no stray process could spoil a verdict through.

use std::cell::RefCell;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::{Deref, Range};

use super::system;

thread_local! {
    static SPARE: RefCell<Vec<File>> = const { RefCell::new(Vec::new()) };
}

/// An empty file.
pub(super) struct Scratch {
    file: Option<File>,
    is_reused: bool,
}

impl Scratch {
    pub(super) fn new(is_reused: bool) -> io::Result<Self> {
        let spare = if is_reused { SPARE.with_borrow_mut(Vec::pop) } else { None };
        Ok(Self { file: Some(spare.map_or_else(system::scratch_file, Ok)?), is_reused })
    }

    pub(super) fn read(&self, range: Range<u64>) -> io::Result<Vec<u8>> {
        let mut file: &File = self;
        let mut bytes = Vec::with_capacity((range.end - range.start) as usize);
        file.seek(SeekFrom::Start(range.start))?;
        file.take(range.end - range.start).read_to_end(&mut bytes)?;
        Ok(bytes)
    }
}

impl Deref for Scratch {
    type Target = File;

    fn deref(&self) -> &File {
        self.file.as_ref().expect("it is taken only on drop")
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let Some(mut file) = self.file.take().filter(|_| self.is_reused) else { return };
        let is_empty = file.metadata().is_ok_and(|file| file.len() == 0);
        if (is_empty || file.set_len(0).is_ok()) && file.rewind().is_ok() {
            SPARE.with_borrow_mut(|spare| spare.push(file));
        }
    }
}
