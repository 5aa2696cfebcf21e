//! The formats that contest inputs have, and what reading an input in one of them tells.
//!
//! A test is a few sections. A header is a short line, whose numbers may count what follows: the
//! lines of a section, the tokens of each line, or the characters of a word. Tests may be repeated.

use std::ops::Range;

use super::layout::{Layout, List};

/// The counts of only so many tests are edited. Dropping tests brings the others forward.
const MOST_EDITED_TESTS: usize = 16;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Tests {
    One,
    /// The first line says how many there are.
    Counted,
    /// They end with the file, or with a last line of zeros.
    ToTheEnd,
}

/// How many lines a section has. A count is given by its place among the tokens of the headers.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Rows {
    One,
    Count(usize),
    /// The edges of a tree.
    OneLess(usize),
    ToTheEnd,
}

/// What each line of a section has.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Width {
    Fixed(usize),
    Tokens(usize),
    Characters(usize),
    /// A count, and then as many tokens.
    Own,
    Any,
}

/// Some lines that are alike.
#[derive(Clone, Copy)]
pub(super) struct Section {
    pub(super) rows: Rows,
    pub(super) width: Width,
}

#[derive(Clone)]
pub(super) struct Format {
    pub(super) tests: Tests,
    pub(super) sections: Vec<Section>,
}

/// Lists that lose their items together, and the token that counts them if there is one.
#[derive(Clone)]
pub(super) struct Dimension {
    pub(super) count: Option<usize>,
    pub(super) lists: Vec<List>,
}

/// What an input is made of.
#[derive(Default)]
pub(super) struct Reading {
    pub(super) dimensions: Vec<Dimension>,
    /// The tokens that are no data: counts, the rows of a grid, and closing zeros.
    pub(super) structure: Vec<usize>,
    /// The tokens of the headers.
    pub(super) headers: Vec<usize>,
    /// The lines that are edges of a tree.
    pub(super) edges: Vec<Range<usize>>,
    /// How much the format leaves unexplained.
    pub(super) doubt: usize,
}

/// A place in one test.
#[derive(Clone)]
pub(super) struct Cursor<'a> {
    pub(super) layout: &'a Layout,
    pub(super) line: usize,
    /// The tokens of the headers so far.
    pub(super) counts: Vec<usize>,
}

impl Cursor<'_> {
    /// Goes past a section and gives its lines, if they fit it.
    pub(super) fn pass(&mut self, section: Section) -> Option<Range<usize>> {
        let Section { rows, width } = section;
        let layout = self.layout;
        let count = |place: usize| layout.count(self.counts[place]);
        let wanted = match width {
            Width::Fixed(tokens) => Some(tokens),
            Width::Tokens(place) | Width::Characters(place) => Some(count(place)?),
            Width::Own | Width::Any => None,
        };
        let length = match rows {
            _ if wanted == Some(0) => 0,
            Rows::One => 1,
            Rows::Count(place) => count(place)?,
            Rows::OneLess(place) => count(place)?.checked_sub(1)?,
            Rows::ToTheEnd => layout.lines.len() - self.line,
        };
        let lines = self.line..self.line.checked_add(length)?;
        let fits = |line: &Range<usize>| match width {
            Width::Fixed(_) | Width::Tokens(_) => Some(line.len()) == wanted,
            Width::Characters(_) => {
                line.len() == 1 && Some(layout.length(&List::Characters(line.start))) == wanted
            }
            Width::Own => layout.count(line.start) == Some(line.len() - 1),
            Width::Any => true,
        };
        layout.lines.get(lines.clone())?.iter().all(fits).then_some(())?;
        if let (Rows::One, Width::Fixed(_)) = (rows, width) {
            self.counts.extend(layout.lines[self.line].clone());
        }
        self.line = lines.end;
        Some(lines)
    }
}

impl Format {
    /// The reading of an input, if it has this format.
    pub(super) fn read(&self, layout: &Layout) -> Option<Reading> {
        let mut reading = Reading::default();
        let end = layout.lines.len();
        let is_counted = self.tests == Tests::Counted;
        let count = match self.tests {
            Tests::One => Some(1),
            Tests::Counted => {
                Some(layout.count(layout.lines.first().filter(|l| l.len() == 1)?.start)?)
            }
            Tests::ToTheEnd => None,
        };
        let is_zeros = |line: usize| layout.lines[line].clone().all(|t| layout.count(t) == Some(0));
        let is_last = |line: usize| line == end || (line + 1 == end && is_zeros(line));
        let mut line = usize::from(is_counted);
        let mut starts = Vec::new();
        while count.map_or_else(|| !is_last(line), |count| starts.len() < count) {
            let mut cursor = Cursor { layout, line, counts: Vec::new() };
            let known = reading.dimensions.len();
            for &section in &self.sections {
                let lines = cursor.pass(section)?;
                reading.add(section, lines, &cursor);
            }
            if starts.len() >= MOST_EDITED_TESTS {
                reading.dimensions.truncate(known);
            }
            starts.push(line);
            line = Some(cursor.line).filter(|&next| next > line || self.tests == Tests::One)?;
            reading.headers.extend(cursor.counts);
        }
        if count.is_some() && line != end {
            return None;
        }
        reading.structure.extend(layout.lines[line..].iter().cloned().flatten());
        if self.tests != Tests::One {
            starts.push(line);
            let count = is_counted.then_some(0);
            let lists = vec![List::Groups(starts)];
            reading.structure.extend(count);
            reading.dimensions.insert(0, Dimension { count, lists });
        }
        Some(reading)
    }
}

impl Reading {
    fn add(&mut self, section: Section, lines: Range<usize>, cursor: &Cursor<'_>) {
        const MOST_OWN_LISTS: usize = 16;
        let Section { rows, width } = section;
        let layout = cursor.layout;
        let count = |place: usize| Some(cursor.counts[place]);
        let block = List::Lines(lines.clone());
        match rows {
            Rows::One => {}
            Rows::Count(place) | Rows::OneLess(place) => self.join(count(place), block),
            Rows::ToTheEnd => self.join(None, block),
        }
        self.edges.extend(matches!(rows, Rows::OneLess(_)).then(|| lines.clone()));
        for (number, tokens) in layout.lines[lines].iter().cloned().enumerate() {
            let first = tokens.start;
            let is_word = tokens.len() == 1 && layout.tokens[first].number.is_none();
            self.doubt += match (rows, width) {
                (Rows::One | Rows::ToTheEnd, Width::Fixed(_)) => tokens.len(),
                (Rows::One | Rows::ToTheEnd, Width::Any) => tokens.len() + 1,
                (_, Width::Any) => 2,
                _ => 0,
            };
            match (rows, width) {
                (_, Width::Tokens(place)) => self.join(count(place), List::Tokens(tokens)),
                (_, Width::Characters(place)) => {
                    self.structure.push(first);
                    self.join(count(place), List::Characters(first));
                }
                (_, Width::Own) if number >= MOST_OWN_LISTS => self.structure.push(first),
                (_, Width::Own) => self.join(Some(first), List::Tokens(first + 1..tokens.end)),
                (Rows::One, _) if is_word => self.join(None, List::Characters(first)),
                (Rows::One, Width::Any) => self.join(None, List::Tokens(tokens)),
                _ => {}
            }
        }
    }

    fn join(&mut self, count: Option<usize>, list: List) {
        let same = self.dimensions.iter_mut().rev().find(|d| count.is_some() && d.count == count);
        if let Some(dimension) = same {
            dimension.lists.push(list);
        } else {
            self.structure.extend(count);
            self.dimensions.push(Dimension { count, lists: vec![list] });
        }
    }
}
