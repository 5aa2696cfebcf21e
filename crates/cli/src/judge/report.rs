//! The report of `judge stress`, for people and as JSON.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use moonring_core::error::{Error, Result};
use moonring_core::text;
use moonring_core::text::{counted, printable};
use moonring_judge::process::stderr;
use moonring_judge::{Counterexample, Report};
use serde_json::json;

use crate::input;
use crate::output::{BAD, Failure, GOOD, Out};

/// Text that is longer than this is cut short, and an input is put in a file instead.
const SHOWN_BYTES: usize = 1000;
const SHOWN_LINES: usize = 32;

/// Prints a report. An input that is too long to show is saved under the name of its `problem`.
pub(super) fn print(
    report: &Report,
    problem: &str,
    repeat: &str,
    as_json: bool,
    out: &mut Out,
) -> Result<(), Failure> {
    let file = match report.counterexample() {
        Some(found) if found.file().is_some() => found.file().map(Path::to_owned),
        Some(found) => save_if_long(found.input(), problem)?,
        None => None,
    };
    if as_json {
        return Ok(out.json(&to_json(report, file.as_deref(), repeat))?);
    }
    let (verdict, seed, cases) = (report.verdict(), report.seed(), report.cases());
    let Some(found) = report.counterexample() else {
        let (style, cases) = (out.style(GOOD), counted(cases, "case"));
        return Ok(writeln!(out, "{style}{verdict}{style:#}: passed {cases} (seed {seed})")?);
    };
    let style = out.style(BAD);
    writeln!(out, "{style}{verdict}{style:#}: {}", found.reason())?;
    let shrunk = match (found.is_shrunk(), found.is_minimal()) {
        (true, true) => ", then shrunk",
        (true, false) => ", shrunk until time ran out",
        (false, _) => "",
    };
    writeln!(out, "found on case {cases} ({}, seed {seed}){shrunk}\n", found.family())?;
    show_input("input", found.input(), file.as_deref(), out)?;
    section("expected", found.expected(), out)?;
    section("got", found.got(), out)?;
    if !found.stderr().trim().is_empty() {
        writeln!(out, "standard error:{}", stderr::summary(found.stderr()))?;
    }
    section("why", found.explanation(), out)?;
    if let Some(hint) = found.hint() {
        writeln!(out, "hint: {hint}")?;
    }
    writeln!(out)?;
    if found.is_unvalidated() {
        writeln!(
            out,
            "the input is unvalidated: with no --validator, shrinking may have broken its rules"
        )?;
        if let Some(original) = found.original() {
            let file = save_if_long(original, problem)?;
            show_input("input before shrinking", original, file.as_deref(), out)?;
        }
    }
    Ok(writeln!(out, "to repeat: {repeat}")?)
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

/// Not indented, so that it can be copied.
fn show_input(label: &str, text: &str, file: Option<&Path>, out: &mut Out) -> io::Result<()> {
    if fits(text) {
        writeln!(out, "{label}:")?;
        for line in text::lines(text) {
            writeln!(out, "{}", line.split('\t').map(printable).collect::<Vec<_>>().join("\t"))?;
        }
        writeln!(out)?;
    }
    file.map_or(Ok(()), |file| writeln!(out, "the {label} is saved in {}\n", input::name(file)))
}

fn to_json(report: &Report, file: Option<&Path>, repeat: &str) -> serde_json::Value {
    let found = report.counterexample();
    json!({
        "verdict": report.verdict().name(),
        "seed": report.seed(),
        "cases": report.cases(),
        "input": found.map(Counterexample::input),
        "expected": found.map(Counterexample::expected),
        "got": found.map(Counterexample::got),
        "stderr": found.map(Counterexample::stderr),
        "reason": found.map(Counterexample::reason),
        "explanation": found.map(Counterexample::explanation),
        "family": found.map(Counterexample::family),
        "minimal": found.map(Counterexample::is_minimal),
        "unvalidated": found.map(Counterexample::is_unvalidated),
        "original": found.and_then(Counterexample::original),
        "hint": found.and_then(Counterexample::hint),
        "file": file.map(Path::to_string_lossy),
        "repeat": repeat,
    })
}

fn fits(text: &str) -> bool {
    text.len() <= SHOWN_BYTES && text.lines().count() <= SHOWN_LINES
}

/// One line beside its label, or several under it.
fn section(label: &str, text: &str, out: &mut Out) -> io::Result<()> {
    let (shown, rest) = text.split_at(text.floor_char_boundary(SHOWN_BYTES));
    let mut lines: Vec<_> = text::lines(shown.trim_end()).map(printable).collect();
    if lines.len() > SHOWN_LINES / 2 || !rest.is_empty() {
        lines.truncate(SHOWN_LINES / 2);
        lines.push("(and more)".into());
    }
    match &lines[..] {
        [] => writeln!(out, "{label}: nothing"),
        [line] => writeln!(out, "{label}: {line}"),
        _ => writeln!(out, "{label}:\n  {}", lines.join("\n  ")),
    }
}
