//! Fitting texts and lists into the room that there is.

use moonring_core::text::printable;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// About how wide a text is. The viewer chooses the font, so this errs on the wide side.
pub(super) fn text_width(text: &str, size: f64) -> f64 {
    text.width() as f64 * size * 0.6
}

/// A text cut down to so many columns.
pub(super) fn shortened(text: &str, most: usize) -> String {
    let text = printable(text);
    if text.width() <= most {
        return text.into_owned();
    }
    let mut width = 0;
    let fits = |c: &char| {
        width += c.width().unwrap_or(0);
        width < most
    };
    text.chars().take_while(fits).chain(['…']).collect()
}

pub(super) const CURLY: [&str; 2] = ["“", "”"];

/// A sentence with other marks in place of each pair of backticks, which are for terminals.
pub(super) fn with_quotes(mut rest: &str, [open, close]: [&str; 2]) -> String {
    let mut text = String::new();
    while let Some((before, (quote, after))) =
        rest.split_once('`').and_then(|(before, rest)| Some((before, rest.split_once('`')?)))
    {
        text.extend([before, open, quote, close]);
        rest = after;
    }
    text + rest
}

/// At most `most` of some numbers, the urgent ones first if not all fit, and how many are left out.
pub(super) fn chosen(
    all: Vec<u32>,
    most: usize,
    is_urgent: &dyn Fn(u32) -> bool,
) -> (Vec<u32>, usize) {
    if all.len() <= most {
        return (all, 0);
    }
    let urgent = all.iter().filter(|&&number| is_urgent(number));
    let others = all.iter().filter(|&&number| !is_urgent(number));
    let mut chosen: Vec<u32> = urgent.chain(others).copied().take(most).collect();
    chosen.sort_unstable();
    (chosen, all.len() - most)
}
