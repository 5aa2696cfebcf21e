//! Numbers that may have been written with a separator of thousands: `1,000`, `1.000` or `1 000`.

use super::source::{Line, shown};

/// What the lines of a list of numbers show, one after another.
#[derive(Default)]
pub(super) struct Thousands {
    /// The first place where a later group starts with 0, as no number of its own does.
    padded: Option<String>,
    /// The first place such as `2,500`.
    grouped: Option<String>,
    /// Whether some comma can only be between two numbers, as in `3,6`.
    has_plain_comma: bool,
}

impl Thousands {
    pub(super) fn look_at(&mut self, line: Line) {
        let text = &line.text[..memchr::memchr(b'#', line.text).unwrap_or(line.text.len())];
        let place = |run: &[u8]| format!("{} on line {}", shown(run), line.number + 1);
        if self.padded.is_none() {
            let is_padded = |&at: &usize| {
                let is_set_off =
                    at >= 2 && b",. ".contains(&text[at - 1]) && text[at - 2].is_ascii_digit();
                is_set_off
                    && text[at..].iter().take_while(|byte| byte.is_ascii_alphanumeric()).count()
                        == 3
                    && is_group(&text[at..at + 3])
            };
            self.padded = memchr::memchr_iter(b'0', text).find(is_padded).map(|at| {
                let digits = text[..at - 1].iter().rev().take_while(|byte| byte.is_ascii_digit());
                place(&text[at - 1 - digits.count()..at + 3])
            });
        }
        if self.has_plain_comma || memchr::memchr(b',', text).is_none() {
            return;
        }
        // Programs print lists in brackets, and print no separators of thousands.
        self.has_plain_comma = memchr::memchr2(b'[', b']', text).is_some();
        for run in text.split(|byte| byte.is_ascii_whitespace() || *byte == b';') {
            let run = run.strip_suffix(b",").unwrap_or(run);
            let Some(comma) = memchr::memchr(b',', run) else { continue };
            let starts_well = (1..=3).contains(&comma) && (b'1'..=b'9').contains(&run[0]);
            if starts_well && run[comma + 1..].split(|&byte| byte == b',').all(is_group) {
                self.grouped.get_or_insert_with(|| place(run));
            } else {
                self.has_plain_comma = true;
            }
        }
    }

    pub(super) fn assumption(self) -> Option<String> {
        let place = self.padded.or(self.grouped.filter(|_| !self.has_plain_comma))?;
        Some(format!(
            "{place} is taken to have no separator of thousands; write each number in digits \
             alone, with no 0 in front and a space after it"
        ))
    }
}

fn is_group(digits: &[u8]) -> bool {
    digits.len() == 3 && digits.iter().all(u8::is_ascii_digit)
}
