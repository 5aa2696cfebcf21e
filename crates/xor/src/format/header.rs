//! A first line that names the columns, as spreadsheets, pandas and R write it.

use super::row::{content, for_each_entry};
use super::source::{CHUNK, bit_value, content_lines, fields, whole};

/// A line of names.
pub(super) struct Header {
    names: usize,
    /// Whether an empty cell comes first, above the labels of the rows.
    has_corner: bool,
}

/// Whether each row under a header starts with a label.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Labels {
    None,
    Marked,
    /// The rows are one entry longer than the header.
    Guessed,
}

impl Header {
    /// If every cell of the line is a word, or the cells count the columns.
    pub(super) fn of(line: &[u8]) -> Option<Self> {
        let mut cells = cells(line).peekable();
        let has_corner = cells.next_if(|cell| cell.is_empty()).is_some();
        let first = whole(cells.peek()?).filter(|&first| first <= 1);
        let mut names = 0;
        for cell in cells {
            first.map_or(is_name(cell), |first| whole(cell) == Some(first + names)).then_some(())?;
            names += 1;
        }
        // `1 2` and `1 2 3` are sizes.
        (has_corner || first != Some(1) || names > 3).then_some(Self { names, has_corner })
    }

    /// Nothing if the header does not fit the rows below it, which start the `rest` of the file.
    pub(super) fn labels(&self, rest: &[u8]) -> Option<Labels> {
        let row = content_lines(rest).next()?;
        let may_be_cut = rest.len() == CHUNK;
        // Three labels are not all bits, as the rows under a title are.
        let firsts = content_lines(rest).take(3).filter_map(|row| cells(row).next());
        let are_bits = firsts.map_while(bit_value).count() == 3;
        let mut entries = 0;
        _ = for_each_entry(content(row), |_| {
            entries += 1;
            Ok(())
        });
        let is_cut = may_be_cut && (1000..self.names).contains(&entries);
        match (self.has_corner, entries == self.names + 1) {
            (true, is_longer) => (is_longer || is_cut).then_some(Labels::Marked),
            (false, true) => (!are_bits).then_some(Labels::Guessed),
            (false, false) => (entries == self.names || is_cut).then_some(Labels::None),
        }
    }
}

/// The cells of a header, unquoted. Only where nothing else separates them do spaces.
fn cells(line: &[u8]) -> Box<dyn Iterator<Item = &[u8]> + '_> {
    let line =
        &line[..line.iter().rposition(|byte| !b" \t,;".contains(byte)).map_or(0, |at| at + 1)];
    match b";,\t".iter().find(|separator| line.contains(separator)) {
        Some(separator) => Box::new(line.split(move |byte| byte == separator).map(unquoted)),
        None => Box::new(fields(line).map(unquoted)),
    }
}

pub(super) fn unquoted(cell: &[u8]) -> &[u8] {
    match cell.trim_ascii() {
        [b'"', inner @ .., b'"'] | [b'\'', inner @ .., b'\''] | inner => inner,
    }
}

/// Whether a cell is a word, and not how some program spells a bit or a missing value.
pub(super) fn is_name(cell: &[u8]) -> bool {
    const MISSING: [&[u8]; 7] = [b"na", b"n/a", b"nan", b"inf", b"null", b"none", b"nil"];
    let first = String::from_utf8_lossy(cell).chars().next();
    first.is_some_and(|first| {
        first.is_alphabetic() || ['_', char::REPLACEMENT_CHARACTER].contains(&first)
    }) && bit_value(cell).is_none()
        && !MISSING.iter().any(|word| cell.eq_ignore_ascii_case(word))
}
