//! The lines above a grid that are no rows of it.
//!
//! A comment begins with `;` or `//`. Any other line of words is only guessed to be a title.

use moonring_core::text::{lines, quoted};

use crate::format::input::Input;
use crate::format::legend::Glyphs;

/// The file with each title made a blank line, so that all else keeps its place. If it begins with
/// a comment, so may each later level.
pub(in crate::format) fn without_titles(input: Input<'_>) -> Input<'_> {
    let text = input.text();
    let glyphs = input.glyphs();
    let is_title = |line: &str| has_comment_mark(line, glyphs) || has_words(line, glyphs);
    let solid = || lines(text).enumerate().filter(|line| !line.1.trim().is_empty());
    let Some((first_row, row)) = solid().find(|line| !is_title(line.1)) else { return input };
    let mut titles = solid().take_while(|line| line.0 < first_row).peekable();
    // The rows of a table may begin with `;`, and may be words.
    if titles.peek().is_none() || row.contains(';') {
        return input;
    }
    let guessed: Vec<_> = titles.filter(|line| !has_comment_mark(line.1, glyphs)).collect();
    let legend = input.options.legend();
    let is_table = legend.cut.is_some() || glyphs.has_tokens() || row.contains([',', '\t']);
    let is_faulty_row = |line: &(usize, &str)| {
        let unknown = glyphs.cells(line.1.trim()).filter(|cell| cell.1.is_none()).count();
        is_table || (unknown < 3 && line.1.trim().chars().count() == row.trim().chars().count())
    };
    if !legend.has_titles && guessed.iter().any(is_faulty_row) {
        return input;
    }
    let guess = guessed.first().filter(|_| !legend.has_titles).map(|(number, line)| {
        format!(
            "line {}, {}, is taken as a title; begin it with `;`, or say `titles = true` in a legend",
            number + 1,
            quoted(line.trim())
        )
    });
    let mut rest = String::with_capacity(text.len());
    for (number, line) in lines(text).enumerate() {
        if number >= first_row && !has_comment_mark(line, glyphs) {
            rest += line;
        }
        rest.push('\n');
    }
    let mut input = Input::new(rest.into(), input.path.as_deref(), input.options);
    input.guessed_title = guess;
    input
}

fn has_comment_mark(line: &str, glyphs: &Glyphs) -> bool {
    let line = line.trim_start();
    (line.starts_with(';') && !glyphs.has(';')) || (line.starts_with("//") && !glyphs.has('/'))
}

/// Whether a line has a word, and a blank or a sign that no row could have; but no walls.
fn has_words(line: &str, glyphs: &Glyphs) -> bool {
    let line = line.trim();
    !line.trim_start_matches('#').contains('#')
        && line.contains(|c| " :=(_-".contains(c) && !glyphs.has(c))
        && line.split(|c: char| !c.is_alphabetic()).any(|word| word.chars().count() >= 3)
}
