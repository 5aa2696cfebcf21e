//! The released flags, exit codes and JSON fields, as transcripts that are run again.
//!
//! A line `$ moonring ARGUMENTS [< FILE] [# exit CODE]` is run in a copy of `files`, and `$ cat FILE`
//! reads what an earlier line wrote. Under it stands what it must print: JSON objects, which the
//! output must [contain](contains); or exact lines; or nothing, where the output is for people.

use std::fs;
use std::path::Path;

use crate::contains::contains;
use crate::{FILES, common};

/// The exit code, standard output and standard error of a line.
fn run(line: &str, folder: &Path) -> (Option<i32>, String, String) {
    let read = |file| fs::read(folder.join(file)).unwrap_or_else(|error| panic!("{line}: {error}"));
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    if let Some(file) = line.strip_prefix("cat ") {
        return (Some(0), text(&read(file)), String::new());
    }
    let (line, input) =
        line.split_once(" < ").map_or((line, vec![]), |(it, file)| (it, read(file)));
    let program = |word| if word == "moonring" { env!("CARGO_BIN_EXE_moonring") } else { word };
    let arguments: Vec<_> = line.split(' ').skip(1).map(program).collect();
    let output =
        common::moonring(&arguments).current_dir(folder).write_stdin(input).output().unwrap();
    (output.status.code(), text(&output.stdout), text(&output.stderr))
}

fn same_line(found: &str, released: &str) -> bool {
    if released.starts_with('{') {
        found.parse().is_ok_and(|found| contains(&found, &released.parse().unwrap()))
    } else {
        found == released
    }
}

fn replay(transcript: &str) {
    let folder = tempfile::tempdir().unwrap();
    for file in fs::read_dir(FILES).unwrap().map(Result::unwrap) {
        fs::copy(file.path(), folder.path().join(file.file_name())).unwrap();
    }
    let cases: Vec<_> = transcript.split("\n$ ").skip(1).collect();
    assert!(!cases.is_empty());
    let mut broken = Vec::new();
    for case in cases {
        let mut lines = case.lines().take_while(|line| !line.is_empty());
        let line = lines.next().unwrap();
        let (line, code) = line.split_once(" # exit ").unwrap_or((line, "0"));
        let (found_code, stdout, stderr) = run(line, folder.path());
        let found: Vec<_> = stdout.lines().collect();
        let released: Vec<_> = lines.collect();
        let same = found.len() == released.len()
            && found.iter().zip(&released).all(|(found, released)| same_line(found, released));
        if found_code != code.parse().ok() || !(same || released.is_empty()) {
            broken.push(format!("$ {case}\nnow exits {found_code:?} with\n{stdout}{stderr}"));
        }
    }
    assert!(broken.is_empty(), "{}", broken.join("\n"));
}

#[test]
fn maze() {
    replay(include_str!("transcripts/maze.txt"));
}

#[test]
fn game() {
    replay(include_str!("transcripts/game.txt"));
}

#[test]
fn xor() {
    replay(include_str!("transcripts/xor.txt"));
}

#[test]
fn judge() {
    replay(include_str!("transcripts/judge.txt"));
}

#[test]
fn legends_routes_and_seeds() {
    replay(include_str!("transcripts/stored.txt"));
}
