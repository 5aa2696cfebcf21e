//! A matrix in brackets, as numpy, JSON, Sage, MATLAB and Mathematica print it.
//!
//! Where brackets hold rows, a row may run over any number of lines. Within a single pair, rows end
//! at semicolons and at the ends of lines, except those that a comma carries on.

use moonring_core::Budget;
use moonring_core::error::{Error, Result};

use super::header::unquoted;
use super::row::is_comment;
use super::source::{Line, Source, bit_value, content_lines};
use crate::matrix::Matrix;
use crate::words::{bit, flip};

/// numpy wraps a line at 75 characters, so each but the last has at least this many.
const WRAPPED: usize = 70;

pub(super) fn is_likely(head: &[u8]) -> bool {
    content_lines(head).next().and_then(opening).is_some()
}

/// Where the first bracket is, after nothing or after the likes of `H =` and `array(`.
fn opening(line: &[u8]) -> Option<usize> {
    let line = &line[..line.len().min(100)];
    let is_lead = |lead: &[u8]| lead.is_empty() || lead.ends_with(b"=") || lead.ends_with(b"(");
    let square = line.iter().position(|byte| b"[{".contains(byte));
    let round = line.iter().position(|byte| !byte.is_ascii_whitespace());
    let round = round.filter(|&at| line[at] == b'(');
    round.or(square.filter(|&at| is_lead(line[..at].trim_ascii())))
}

/// Where a row may end.
#[derive(Clone, Copy)]
struct End {
    /// How many entries come before it.
    entries: usize,
    line: usize,
    /// In bytes.
    offset: usize,
}

struct Reader<'a> {
    words: Vec<u64>,
    entries: usize,
    /// The closing brackets that are due.
    open: Vec<u8>,
    /// Whether some bracket is within another.
    is_nested: bool,
    /// Whether some entry is within just one bracket.
    has_outer_entry: bool,
    /// The ends of innermost brackets.
    closings: Vec<End>,
    /// The ends within a single pair of brackets.
    breaks: Vec<End>,
    /// The refusal of the first semicolon within a row, should brackets hold the rows.
    semicolon: Option<Error>,
    /// The first byte of the last token, `0` for any entry.
    last: u8,
    budget: &'a Budget,
}

pub(super) fn read(source: &mut Source) -> Result<Matrix> {
    let mut reader = Reader {
        words: Vec::new(),
        entries: 0,
        open: Vec::new(),
        is_nested: false,
        has_outer_entry: false,
        closings: Vec::new(),
        breaks: Vec::new(),
        semicolon: None,
        last: b'[',
        budget: source.budget,
    };
    let first = source.expect(b'#', "the first row")?;
    let start = opening(first.text.trim_ascii_start()).unwrap_or(0) + first.indent();
    let is_call = first.text[..start].trim_ascii().ends_with(b"(");
    let is_long = (WRAPPED..=80).contains(&first.text.trim_ascii_end().len());
    // What follows the matrix in a call is the likes of `, dtype=uint8)`.
    let mut is_done = reader.line(first, start, is_call)?;
    while source.advance()? {
        let line = source.line();
        if !is_done {
            is_done = reader.line(line, 0, is_call)?;
        } else if let Some(at) = line.text.iter().position(|byte| b"[{".contains(byte)) {
            return Err(line.fault(&line.text[at..], "a second matrix starts here"));
        }
    }
    if let Some(&closing) = reader.open.last() {
        return Err(source.ends_before(&format!("its closing `{}`", char::from(closing))));
    }
    let ends = reader.row_ends(is_long, &mut source.assumptions)?;
    reader.matrix(&ends, source)
}

impl Reader<'_> {
    /// Takes a line from `at` on. True if the matrix ends there, being the argument of a call.
    fn line(&mut self, line: Line, mut at: usize, is_call: bool) -> Result<bool> {
        let is_mark = |byte: &u8| b"[]{}(),; \t".contains(byte);
        while let rest @ [first, ..] = &line.text[at..]
            && !is_comment(rest)
        {
            let token = &rest[..rest.iter().position(is_mark).unwrap_or(rest.len()).max(1)];
            let end = End { entries: self.entries, line: line.number, offset: at };
            at += token.len();
            match first {
                b' ' | b'\t' => continue,
                b'[' | b'{' | b'(' if self.open.len() == 2 => {
                    return Err(line.fault(token, "a matrix has 2 dimensions, not more"));
                }
                b'[' | b'{' | b'(' => {
                    self.is_nested |= !self.open.is_empty();
                    self.open.push(if *first == b'(' { b')' } else { first + 2 });
                }
                b']' | b'}' | b')' if self.open.last() != Some(first) => {
                    return Err(line.fault(token, "this bracket closes none that is open"));
                }
                b']' | b'}' | b')' => {
                    if self.open.len() == 2 || !self.is_nested {
                        self.budget.push(&mut self.closings, end)?;
                    }
                    self.open.pop();
                    if is_call && self.open.is_empty() {
                        return Ok(true);
                    }
                }
                b',' if b",[{(".contains(&self.last) => {
                    return Err(line.fault(token, "an entry is missing"));
                }
                b';' if self.last == b'0' => {
                    let cause = "a semicolon ends a row, but here brackets hold the rows";
                    self.semicolon.get_or_insert_with(|| line.fault(token, cause));
                    self.may_end(end)?;
                }
                b',' | b';' => {}
                _ => {
                    self.entry(line, token, end)?;
                    continue;
                }
            }
            self.last = *first;
        }
        if self.last == b'0' {
            self.may_end(End { entries: self.entries, line: line.number, offset: at })?;
        }
        Ok(false)
    }

    /// One entry, or a whole row of joined digits.
    fn entry(&mut self, line: Line, token: &[u8], start: End) -> Result<()> {
        let text = unquoted(token);
        let is_joined = text.len() > 1 && text.iter().all(|byte| matches!(byte, b'0' | b'1'));
        let is_alone =
            line.text[start.offset + token.len()..].iter().all(|b| b"]}),; \t".contains(b));
        if self.open.is_empty() {
            return Err(line.fault(token, "this is outside the brackets"));
        } else if token == b"..." {
            let cause = "`...` stands for entries that were not printed; save the array instead";
            return Err(line.fault(token, cause));
        } else if is_joined && (text != token || (is_alone && start.entries == self.row_start())) {
            text.iter().try_for_each(|&digit| self.push(digit == b'1'))?;
            self.may_end(End { entries: self.entries, ..start })?;
        } else {
            self.push(bit_value(text).ok_or_else(|| line.not_a_bit(token))?)?;
        }
        self.has_outer_entry |= self.open.len() == 1;
        self.last = b'0';
        Ok(())
    }

    fn push(&mut self, value: bool) -> Result<()> {
        if self.entries.is_multiple_of(64) {
            self.budget.push(&mut self.words, 0)?;
        }
        if value {
            flip(&mut self.words, self.entries);
        }
        self.entries += 1;
        Ok(())
    }

    fn row_start(&self) -> usize {
        let ends = [self.breaks.last(), self.closings.last()];
        ends.into_iter().flatten().map(|end| end.entries).max().unwrap_or(0)
    }

    fn may_end(&mut self, end: End) -> Result<()> {
        if self.open.len() == 1 && end.entries > self.row_start() {
            self.budget.push(&mut self.breaks, end)?;
        }
        Ok(())
    }

    /// Which of the possible ends are those of rows. `is_long` if the first line may be wrapped.
    fn row_ends(&mut self, is_long: bool, assumptions: &mut Vec<String>) -> Result<Vec<End>> {
        if self.is_nested && self.has_outer_entry {
            return Err(Error::invalid(
                "some entries are within the brackets of a row, and some not",
            ));
        }
        let closings = std::mem::take(&mut self.closings);
        if self.is_nested || closings.len() > 1 {
            return self.semicolon.take().map_or(Ok(closings), Err);
        }
        let mut ends = std::mem::take(&mut self.breaks);
        ends.extend(
            closings.last().filter(|end| end.entries > ends.last().map_or(0, |e| e.entries)),
        );
        if let [first, .., last] = ends[..]
            && is_long
            && self.semicolon.is_none()
        {
            let full = (ends.len() - 1) * first.entries;
            if ends[ends.len() - 2].entries == full && last.entries < full + first.entries {
                return Ok(closings);
            }
            assumptions.push(
                "each line is taken as a row, though they could be one row that numpy wrapped; \
                 give each row brackets of its own, or put the one row on one line"
                    .to_owned(),
            );
        }
        Ok(ends)
    }

    fn matrix(&self, ends: &[End], source: &Source) -> Result<Matrix> {
        let columns = ends.first().map_or(0, |end| end.entries);
        for (pair, row) in ends.windows(2).zip(2..) {
            let len = pair[1].entries - pair[0].entries;
            if len != columns {
                let cause = format!("row {row} has a length of {len}, but the first has {columns}");
                return Err(Error::invalid(cause).at(pair[1].line, pair[1].offset));
            }
        }
        let mut matrix = Matrix::zeros_if_room(ends.len(), columns, source.budget)?;
        for at in (0..self.entries).filter(|&at| bit(&self.words, at)) {
            matrix.flip(at / columns, at % columns);
        }
        Ok(matrix)
    }
}
