//! The report for a terminal.

use std::fmt::Write;

use anstyle::AnsiColor;
use moonring_core::text::{counted, printable};
use moonring_level::route::Route;
use unicode_width::UnicodeWidthStr;

use super::drawing::{Drawing, ShownWalk};
use super::line::{Line, Tone, line};
use super::{Hint, Picture, cells};

/// How much a report says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    /// The verdict, and the first findings.
    Brief,
    /// All that fits a screen or two.
    Usual,
    /// Everything, however long.
    Full,
}

/// How a report is written for one front end.
#[derive(Clone, Copy, Debug)]
pub struct Style {
    /// How much it says.
    pub detail: Detail,
    /// Whether it has a terminal's colours.
    pub colour: bool,
    /// How many columns its grid may take.
    pub width: usize,
    /// The words that end a sentence with a hint.
    pub hint: fn(Hint) -> &'static str,
}

impl Default for Style {
    fn default() -> Self {
        Self { detail: Detail::Usual, colour: false, width: 120, hint: |_| "" }
    }
}

/// An answer that is told without a drawing.
pub(crate) struct Advice {
    pub(crate) is_yes: bool,
    /// The words that stand out.
    pub(crate) verdict: &'static str,
    /// The rest of their line.
    pub(crate) reason: String,
    /// The lines that follow the notes.
    pub(crate) lines: String,
}

/// Where a report is cut short.
struct Limits {
    findings: usize,
    rows: usize,
    events: usize,
    route: usize,
}

impl Detail {
    fn limits(self) -> Limits {
        const ALL: usize = usize::MAX;
        match self {
            Self::Brief => Limits { findings: 3, rows: 0, events: 0, route: 200 },
            Self::Usual => Limits { findings: 12, rows: 100, events: 60, route: 400 },
            Self::Full => Limits { findings: ALL, rows: ALL, events: ALL, route: ALL },
        }
    }
}

impl Picture<'_> {
    pub(super) fn report(&self) -> String {
        let detail = self.style.detail;
        let limits = detail.limits();
        let mut head = self.heading(self.verdict());
        let findings = self.lines(&self.findings(limits.findings));
        if detail == Detail::Brief {
            head += &findings;
            if let Some(walk) = self.soft_lock() {
                head += &self.route_line("the walk into it", walk, limits.route);
            }
            return head;
        }
        let drawing = Drawing::new(self);
        let width = if detail == Detail::Full { None } else { Some(self.style.width) };
        let mut parts = vec![head, findings, cells::draw(&drawing, limits.rows, width)];
        let mut last = self.lines(&self.facts(limits.findings));
        if let Some(shown) = drawing.walks.first() {
            parts.push(self.story(shown, limits.events));
            if shown.is_soft_lock {
                parts.push(self.route_line(
                    "the walk into the soft-lock",
                    shown.route,
                    limits.route,
                ));
            }
        }
        last.extend(self.route.map(|route| self.route_line("route", route, limits.route)));
        parts.push(last);
        parts.retain(|part| !part.is_empty());
        parts.join("\n")
    }

    /// The drawing of a grid, alone.
    pub(crate) fn map(&self) -> String {
        cells::draw(&Drawing::new(self), self.style.detail.limits().rows, Some(self.style.width))
    }

    pub(crate) fn advice(&self, advice: &Advice) -> String {
        let tone = if advice.is_yes { Tone::Good } else { Tone::Bad };
        let verdict = line(tone, advice.verdict, format!(": {}", advice.reason));
        self.heading(Some(self.with_caveat(verdict))) + &advice.lines
    }

    /// `style` if there is colour.
    pub(super) fn style(&self, style: anstyle::Style) -> anstyle::Style {
        if self.style.colour { style } else { anstyle::Style::new() }
    }

    /// The title and the verdict, and then what was guessed or left out in reading the level.
    fn heading(&self, verdict: Option<Line>) -> String {
        let title = self.title.as_deref().map(|title| printable(title).into_owned());
        let parts: Vec<_> = title.into_iter().chain(verdict.map(|it| self.line(&it))).collect();
        let first = if parts.is_empty() { String::new() } else { parts.join(": ") + "\n" };
        first + &self.lines(&self.notes())
    }

    fn line(&self, Line { tone, lead, rest, .. }: &Line) -> String {
        let style = self.style(match tone {
            Tone::Good => AnsiColor::Green.on_default().bold(),
            Tone::Bad => AnsiColor::Red.on_default().bold(),
            Tone::Doubt => AnsiColor::Yellow.on_default().bold(),
            Tone::Plain => anstyle::Style::new().bold(),
        });
        format!("{style}{lead}{style:#}{rest}")
    }

    fn lines(&self, lines: &[Line]) -> String {
        lines.iter().flat_map(|line| ["  ".to_owned(), self.line(line), "\n".to_owned()]).collect()
    }

    fn route_line(&self, lead: &'static str, route: &Route, most: usize) -> String {
        let text = route.as_str();
        let rest = match text.char_indices().nth(most) {
            _ if text.is_empty() => return String::new(),
            Some(_) => {
                let cut = text.floor_char_boundary(60);
                format!(": {}...{}", printable(&text[..cut]), (self.style.hint)(Hint::WholeRoute))
            }
            None => format!(": {}", printable(text)),
        };
        self.lines(&[Line::plain(lead, rest)])
    }

    /// A table of the events; of a long story, its beginning and its end.
    fn story(&self, shown: &ShownWalk, most: usize) -> String {
        let story = &shown.walk.story;
        let skipped = story.len().saturating_sub(most);
        let (before, after) = story.split_at(if skipped > 0 { most / 2 } else { story.len() });
        let told = before.iter().chain(&after[skipped.min(after.len())..]);
        let deed_width =
            told.clone().map(|event| shown.deed(event).width()).max().unwrap_or(0).min(48);
        let digits = shown.route.steps().to_string().len();
        let faint = self.style(anstyle::Style::new().dimmed());
        let mut text = String::new();
        for (index, event) in told.enumerate() {
            if index == before.len() {
                _ = writeln!(text, "  ... {} ...", counted(skipped, "more event"));
            }
            let steps = event.steps;
            let deed = shown.deed(event);
            let place = event.place();
            let gap = " ".repeat(deed_width.saturating_sub(deed.width()));
            _ = writeln!(text, "  step {steps:>digits$}  {deed}{gap}  {faint}{place}{faint:#}");
        }
        text
    }
}
