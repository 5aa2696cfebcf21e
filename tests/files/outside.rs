//! The tables of small files that are easy to misread or to lose, in `../shared/data`.
//!
//! A row has a command and its right outcomes, with `|` between them. In an outcome each test
//! holds: `exit=CODE`, `says=WORD`, `keeps=FILE` or `FIELD=VALUE` of the JSON, negated by `!`.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use moonring_testing::shared;
use serde_json::Value;

use crate::PROGRAM;
use crate::common::{CACHE_HOME, DEADLINE};

struct Outcome<'a> {
    output: Output,
    original: &'a Path,
    copy: &'a Path,
}

impl Outcome<'_> {
    fn meets(&self, check: &str) -> bool {
        if let Some(negated) = check.strip_prefix('!') {
            return !self.meets(negated);
        }
        let stdout = String::from_utf8_lossy(&self.output.stdout);
        let stderr = String::from_utf8_lossy(&self.output.stderr);
        match check.split_once('=').unwrap() {
            ("exit", code) => self.output.status.code() == code.parse().ok(),
            ("says", word) => stdout.contains(word) || stderr.contains(word),
            ("keeps", file) => {
                fs::read(self.copy.join(file)).ok()
                    == Some(fs::read(self.original.join(file)).unwrap())
            }
            (field, text) => {
                let json: Value =
                    serde_json::from_str(stdout.lines().next().unwrap_or("")).unwrap_or_default();
                json[field] == text
                    || text.parse::<Value>().is_ok_and(|value| json.get(field) == Some(&value))
            }
        }
    }
}

fn check_table(folder: &str) {
    let original = shared(folder);
    let scratch = tempfile::tempdir().unwrap();
    let copy = scratch.path().join("copy");
    assert!(Command::new("cp").arg("-R").args([&original, &copy]).status().unwrap().success());
    assert!(Command::new("chmod").args(["-R", "u+w"]).arg(&copy).status().unwrap().success());
    let table = fs::read_to_string(original.join("cases.tsv")).unwrap();
    let mut faults = Vec::new();
    for row in table.lines().skip(1) {
        let columns: Vec<_> = row.split('\t').collect();
        let json = if columns[0].starts_with("judge") { "" } else { "--json" };
        let mut shell = assert_cmd::Command::new("sh");
        shell.args(["-c", &format!("exec \"$0\" {} {json}", columns[0]), PROGRAM]);
        shell.current_dir(&copy).env("XDG_CACHE_HOME", CACHE_HOME).timeout(DEADLINE);
        let output = shell.output().unwrap();
        let outcome = Outcome { output, original: &original, copy: &copy };
        let is_met = |tests: &str| tests.split_whitespace().all(|test| outcome.meets(test));
        if !columns[1].split('|').any(is_met) {
            faults.push(format!("{row}\n{:?}", outcome.output));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    assert!(table.lines().count() > 40);
}

#[test]
#[ignore = "needs ../shared/data"]
fn no_answer_rests_on_a_guess_and_no_file_is_lost() {
    check_table("faults");
}

#[test]
#[ignore = "needs ../shared/data"]
fn files_are_read_as_they_were_meant() {
    check_table("cases");
}
