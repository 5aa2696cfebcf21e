//! The further arguments that judges give to a checker or a validator, wherever they stand.

use std::ffi::OsString;
use std::path::Path;

use moonring_judge::Problem;

use crate::output::Exit;

pub(super) const TESTLIB_FAIL: Exit = Exit(3);
const OVERVIEW: &str = "--testOverviewLogFileName";

/// testlib's flags, each of which has a value. They change no limit here.
const TESTLIB: [&str; 6] =
    ["--testset", "--group", OVERVIEW, "--testMarkupFileName", "--testCase", "--testCaseFileName"];

/// The exit code of a command line that the parser refuses. A checker's 2 would blame the contestant.
pub(crate) fn misuse_exit(words: &[OsString]) -> Exit {
    match words {
        [_, area, command, ..] if area == "judge" && command == "check" => TESTLIB_FAIL,
        _ => Exit::BAD_INPUT,
    }
}

/// Makes a call of `judge check` or `judge validate` one that the parser takes. It drops testlib's
/// flags and a Kattis package's own arguments, and gives `-appes` a second hyphen.
pub(crate) fn respell(words: &mut Vec<OsString>) {
    let is_validator = match &words[..] {
        [_, area, command, ..] if area == "judge" && command == "validate" => true,
        [_, area, command, ..] if area == "judge" && command == "check" => false,
        _ => return,
    };
    let is_kattis = words.iter().any(|word| word == "--kattis");
    let mut rest = words.split_off(3).into_iter();
    let mut operands = Vec::new();
    while let Some(word) = rest.next() {
        let text = word.to_string_lossy();
        let (flag, value) = text.split_once('=').map_or((&*text, None), |(f, v)| (f, Some(v)));
        if TESTLIB.contains(&flag) {
            match value.map(OsString::from).or_else(|| rest.next()) {
                Some(file) if is_validator && flag == OVERVIEW => words.extend([flag.into(), file]),
                None if !is_kattis => words.push(word),
                _ => {}
            }
        } else if text == "--" {
            operands.extend(rest.by_ref());
        } else if text == "-" || !text.starts_with('-') {
            operands.push(word);
        } else if text.eq_ignore_ascii_case("-appes") {
            words.push("--appes".into());
        } else if !is_kattis || ["--kattis", "--appes", "--help", "-h"].contains(&&*text) {
            words.push(word);
        }
    }
    if is_kattis {
        let is_problem = |word: &OsString| word.to_string_lossy().parse::<Problem>().is_ok();
        if let Some(place) = operands.iter().position(is_problem) {
            operands[..=place].rotate_right(1);
        }
    }
    // A Kattis validator reads standard input. Ours also takes a file, if one of the words names one.
    if is_kattis && is_validator && !operands.is_empty() {
        let is_file = |word: &OsString| Path::new(word).metadata().is_ok_and(|file| !file.is_dir());
        let file = operands.drain(1..).find(is_file);
        operands.extend(file);
    }
    words.push("--".into());
    words.extend(operands);
}
