//! A report for people.

use std::fmt::{self, Formatter};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use moonring_core::error::{Error, Result};
use moonring_core::text::{counted, lines, printable};

use super::report::{Counterexample, Report};
use crate::process::stderr;

/// Text that is longer than this is cut short, and an input is left to its file.
const SHOWN_BYTES: usize = 1000;
const SHOWN_LINES: usize = 32;

impl Report {
    /// Saves each input that is too long to show to a new temporary file, which the report then
    /// names.
    ///
    /// # Errors
    /// If such a file cannot be written.
    pub fn save_long_inputs(&mut self) -> Result<()> {
        let Some(found) = &mut self.counterexample else { return Ok(()) };
        if found.file.is_none() {
            found.file = save_if_long(&found.input, found.problem)?;
        }
        if let (Some(original), None) = (&found.original, &found.original_file) {
            found.original_file = save_if_long(original, found.problem)?;
        }
        Ok(())
    }
}

fn save_if_long(input: &str, problem: &str) -> Result<Option<PathBuf>> {
    let save = || -> io::Result<PathBuf> {
        let prefix = format!("moonring-{problem}-");
        let mut file = tempfile::Builder::new().prefix(&prefix).suffix(".in").tempfile()?;
        file.write_all(input.as_bytes())?;
        Ok(file.keep()?.1)
    };
    let saved = (!fits(input)).then(save).transpose();
    saved.map_err(|error| Error::from(error).in_file(std::env::temp_dir().display()))
}

/// Whole lines, which start with the verdict and a colon.
impl fmt::Display for Report {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.show_verdict(f)?;
        self.notes.iter().try_for_each(|note| writeln!(f, "note: {}", printable(note)))
    }
}

impl Report {
    fn show_verdict(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self { seed, cases, .. } = *self;
        let Some(found) = &self.counterexample else {
            return writeln!(
                f,
                "{}: passed {} (seed {seed})",
                self.verdict(),
                counted(cases, "case")
            );
        };
        writeln!(f, "{}: {}", found.verdict, found.reason)?;
        let shrunk = match found.minimal {
            Some(true) => ", then shrunk",
            Some(false) => ", shrunk until time ran out",
            None => "",
        };
        writeln!(f, "found on case {cases} ({}, seed {seed}){shrunk}\n", found.family)?;
        show_counterexample(f, found)
    }
}

fn show_counterexample(f: &mut Formatter<'_>, found: &Counterexample) -> fmt::Result {
    show_input(f, "input", &found.input, found.file.as_deref())?;
    if let Some(dialogue) = &found.dialogue {
        show_dialogue(f, dialogue)?;
    } else {
        section(f, "expected", &found.expected)?;
        section(f, "got", &found.got)?;
    }
    if !found.stderr.trim().is_empty() {
        writeln!(f, "standard error:{}", stderr::summary(&found.stderr))?;
    }
    section(f, "why", &found.explanation)?;
    if let Some(hint) = found.hint {
        writeln!(f, "hint: {hint}")?;
    }
    writeln!(f)?;
    if found.unvalidated {
        let risk = "no validator holds it to all of the rules, which shrinking may have broken";
        writeln!(f, "the input is unvalidated: {risk}")?;
    }
    let Some(original) = &found.original else { return Ok(()) };
    show_input(f, "input before shrinking", original, found.original_file.as_deref())
}

/// Not indented, so that it can be copied.
fn show_input(f: &mut Formatter<'_>, label: &str, text: &str, file: Option<&Path>) -> fmt::Result {
    if text.is_empty() {
        writeln!(f, "{label}: nothing")?;
    } else if fits(text) || file.is_none() {
        writeln!(f, "{label}:")?;
        for line in lines(text) {
            writeln!(f, "{}", line.split('\t').map(printable).collect::<Vec<_>>().join("\t"))?;
        }
        writeln!(f)?;
    }
    let Some(file) = file else { return Ok(()) };
    writeln!(f, "the {label} is saved in {}\n", printable(&file.to_string_lossy()))
}

/// Its start and its end, with each line's speaker spelled out.
fn show_dialogue(f: &mut Formatter<'_>, dialogue: &str) -> fmt::Result {
    const FIRST: usize = 10;
    const LAST: usize = 20;
    const WIDTH: usize = 200;
    let mut lines: Vec<_> = dialogue.lines().collect();
    if lines.len() > FIRST + LAST + 1 {
        lines.splice(FIRST..lines.len() - LAST, ["..."]);
    }
    writeln!(f, "dialogue:{}", if lines.is_empty() { " nothing" } else { "" })?;
    for line in lines {
        let (speaker, said) = match line.split_at_checked(1) {
            Some(("<", said)) => ("judge:   ", said),
            Some((">", said)) => ("program: ", said),
            _ => ("", if line == "---" { "(the program starts again)" } else { line }),
        };
        let (shown, rest) = said.split_at(said.floor_char_boundary(WIDTH));
        writeln!(f, "  {speaker}{}{}", printable(shown), if rest.is_empty() { "" } else { "..." })?;
    }
    Ok(())
}

fn fits(text: &str) -> bool {
    text.len() <= SHOWN_BYTES && text.lines().count() <= SHOWN_LINES
}

/// One line beside its label, or several under it.
fn section(f: &mut Formatter<'_>, label: &str, text: &str) -> fmt::Result {
    let (shown, rest) = text.split_at(text.floor_char_boundary(SHOWN_BYTES));
    let mut lines: Vec<_> = lines(shown.trim_end()).map(printable).collect();
    if lines.len() > SHOWN_LINES / 2 || !rest.is_empty() {
        lines.truncate(SHOWN_LINES / 2);
        lines.push("(and more)".into());
    }
    match &lines[..] {
        [] => writeln!(f, "{label}: nothing"),
        [line] => writeln!(f, "{label}: {line}"),
        _ => writeln!(f, "{label}:\n  {}", lines.join("\n  ")),
    }
}
