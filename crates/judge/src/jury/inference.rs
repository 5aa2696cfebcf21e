//! Finding the format that some inputs share.
//!
//! In one input a number may match a length by chance, but hardly in a dozen. We try every short
//! sequence of sections that fits the first test of all of them, and of those that read them to
//! their ends keep the one that leaves the least unexplained, and then the plainest.

use super::format::{Cursor, Format, Rows, Section, Tests, Width};
use super::layout::Layout;

const MOST_SECTIONS: usize = 7;
/// A longer line is a list, and no header.
const WIDEST_HEADER: usize = 6;
/// Only so many of the headers' numbers may count something.
const MOST_COUNTS: usize = 8;
/// The search ends after going through about so many tokens, with the best that it has.
const MOST_WORK: usize = 20_000_000;

struct FormatSearch<'a> {
    inputs: &'a [&'a Layout],
    format: Format,
    best: Format,
    /// The lower, the likelier.
    best_score: usize,
    /// How many more formats may be tried.
    tries: usize,
}

/// The likeliest format of the inputs. It reads all of them, if only as lines.
pub(super) fn format_of(inputs: &[&Layout]) -> Format {
    let lines = Format {
        tests: Tests::One,
        sections: vec![Section { rows: Rows::ToTheEnd, width: Width::Any }],
    };
    let tokens: usize = inputs.iter().map(|input| input.tokens.len()).sum();
    let mut search = FormatSearch {
        inputs,
        format: lines.clone(),
        best: lines,
        best_score: usize::MAX,
        tries: 0,
    };
    search.consider();
    for tests in [Tests::One, Tests::Counted, Tests::ToTheEnd] {
        let line = usize::from(tests == Tests::Counted);
        if inputs.iter().all(|input| line < input.lines.len()) {
            let cursors = inputs.iter().map(|&layout| Cursor { layout, line, counts: Vec::new() });
            search.format = Format { tests, sections: Vec::new() };
            search.tries = (MOST_WORK / (tokens + 1)).clamp(20, 2000);
            search.extend(&cursors.collect::<Vec<_>>());
        }
    }
    search.best
}

impl FormatSearch<'_> {
    /// Tries the format so far, and then each that has one more section. The plainest go first.
    fn extend(&mut self, cursors: &[Cursor<'_>]) {
        let is_at_end = cursors.iter().all(|cursor| cursor.line == cursor.layout.lines.len());
        if is_at_end || (self.format.tests != Tests::One && !self.format.sections.is_empty()) {
            self.consider();
        }
        if is_at_end || self.format.sections.len() == MOST_SECTIONS {
            return;
        }
        for section in sections(cursors, self.format.tests) {
            let mut next = cursors.to_vec();
            let lines: Option<usize> = next.iter_mut().map(|c| Some(c.pass(section)?.len())).sum();
            if lines.is_some_and(|lines| lines > 0) && self.tries > 0 {
                self.tries -= 1;
                self.format.sections.push(section);
                self.extend(&next);
                self.format.sections.pop();
            }
        }
    }

    fn consider(&mut self) {
        let Format { tests, sections } = &self.format;
        let doubt = self.inputs.iter().map(|input| Some(self.format.read(input)?.doubt));
        let repetition = match tests {
            Tests::One => 0,
            Tests::Counted => 1 + 4 * self.inputs.len(),
            // A few lines of one width are more likely a fixed format.
            Tests::ToTheEnd => 25,
        };
        let oddity = repetition + sections.iter().copied().map(oddity).sum::<usize>();
        let score = doubt.sum::<Option<usize>>().map(|doubt| 4 * doubt + oddity);
        if let Some(score) = score.filter(|&score| score < self.best_score) {
            self.best = self.format.clone();
            self.best_score = score;
        }
    }
}

/// The sections that might come next.
fn sections(cursors: &[Cursor<'_>], tests: Tests) -> Vec<Section> {
    let counts = 0..cursors[0].counts.len().min(MOST_COUNTS);
    let next = cursors.iter().find_map(|cursor| cursor.layout.lines.get(cursor.line));
    let mut widths: Vec<_> = counts.clone().map(Width::Tokens).collect();
    widths.extend(counts.clone().map(Width::Characters));
    widths.extend(next.map(|line| Width::Fixed(line.len())));
    widths.extend([Width::Own, Width::Any]);
    let mut rows: Vec<_> = counts.clone().map(Rows::Count).collect();
    rows.extend(counts.map(Rows::OneLess).chain([Rows::One]));
    rows.extend((tests == Tests::One).then_some(Rows::ToTheEnd));
    let all =
        rows.iter().flat_map(|&rows| widths.iter().map(move |&width| Section { rows, width }));
    let is_usual = |section: &Section| match (section.rows, section.width) {
        (Rows::One, Width::Fixed(tokens)) => tokens <= WIDEST_HEADER,
        (Rows::OneLess(_), width) => matches!(width, Width::Fixed(2 | 3)),
        _ => true,
    };
    let (vague, exact): (Vec<_>, Vec<_>) =
        all.filter(is_usual).partition(|s| s.width == Width::Any);
    [exact, vague].concat()
}

/// How seldom a section is seen. Pairs and triples are as wide as a small count by chance, and a
/// grid's rows are more often counted by the first number and its columns by the second.
fn oddity(section: Section) -> usize {
    let Section { rows, width } = section;
    let of_rows = match rows {
        Rows::One => 0,
        Rows::Count(_) => 1,
        Rows::OneLess(_) => 3,
        Rows::ToTheEnd => 25,
    };
    let of_width = match (rows, width) {
        (_, Width::Characters(_)) => 2,
        (Rows::One, Width::Tokens(_)) => 3,
        (_, Width::Fixed(..=3)) => 4,
        (_, Width::Tokens(_)) => 5,
        (_, Width::Own | Width::Fixed(_)) => 7,
        (_, Width::Any) => 14,
    };
    let is_turned = matches!((rows, width),
        (Rows::Count(down), Width::Tokens(across) | Width::Characters(across)) if across < down);
    of_rows + of_width + usize::from(is_turned)
}
