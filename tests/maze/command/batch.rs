use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};

use super::{hard_level, maze, put};
use crate::common::in_time;

/// A level of so many steps, under its size line.
fn corridor(steps: usize) -> String {
    format!("1 {}\n0{}1\n", steps + 1, ".".repeat(steps - 1))
}

fn start(arguments: &[&str]) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_moonring"));
    command.args(["maze", "solve", "--json"]).args(arguments);
    command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

/// Reads a line of its output, and closes the pipe.
fn first_line(child: &mut Child) -> String {
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    in_time(move || lines.next().unwrap().unwrap())
}

#[test]
fn a_legend_and_an_accepted_list_keep_to_the_memory_limit() {
    let folder = tempfile::tempdir().unwrap();
    let legend = put(&folder, "large.toml", &"[[tiles]]\nid = 1\n".repeat(100_000));
    let known = put(&folder, "known.json", &" ".repeat(3 << 20));
    for (words, file) in
        [("audit --legend", &legend), ("audit --accept", &known), ("legend", &known)]
    {
        let run = maze(words, &[file, "--memory-limit", "2"], "01");
        assert!(run.code == 3 && run.stderr.contains("memory limit"), "{run:?}");
    }
}

#[test]
fn a_bad_file_gets_its_line_and_the_highest_code_wins() {
    let folder = tempfile::tempdir().unwrap();
    let texts = ["0#1", "0?1", "1 2\n01\n1 2\n0?\n1 2\n10\n", "01"];
    let files = [0, 1, 2, 3].map(|index| put(&folder, &format!("{index}.txt"), texts[index]));
    let files = files.each_ref().map(String::as_str);
    let run = maze("solve --json", &files, "");
    let seen = run.objects().into_iter().map(|o| json!([o["file"], o["level"], o["status"]]));
    let expected = json!([
        [files[0], null, "unsolvable"],
        [files[1], null, "error"],
        [files[2], 0, "solved"],
        [files[2], 1, "error"],
        [files[2], 2, "solved"],
        [files[3], null, "solved"],
    ]);
    assert_eq!((run.code, seen.collect::<Value>()), (2, expected));
    let report = maze("solve", &files, "").stdout;
    assert!(report.contains("2.txt, level 3: solved in 1 step\n"), "{report}");
    assert!(report.ends_with("6 levels: 3 solved, 1 unsolvable, 2 unreadable\n"), "{report}");
}

#[test]
fn thousands_of_levels_keep_their_order_on_any_number_of_threads() {
    let folder = tempfile::tempdir().unwrap();
    let mut files = Vec::new();
    let mut steps = Vec::new();
    for file in 0..1500 {
        let count = if file % 700 == 3 { 1500 } else { 1 + file % 2 };
        let lengths: Vec<_> = (0..count).map(|level| 1 + (file + level) % 23).collect();
        let text: String = lengths.iter().map(|&length| corridor(length)).collect();
        files.push(put(&folder, &file.to_string(), &text));
        steps.extend(lengths);
    }
    let files: Vec<_> = files.iter().map(String::as_str).collect();
    let alone = maze("solve --json --jobs 1", &files, "");
    assert!(alone.objects().iter().map(|object| object["steps"].clone()).eq(steps));
    assert!(alone == maze("solve --json --jobs 5", &files, ""));
}

#[test]
fn each_level_has_the_whole_time_limit() {
    let levels = hard_level().repeat(2) + &corridor(3);
    let run = maze("solve --json --jobs 1 --time-limit 0.3", &[], &levels);
    let statuses = run.objects().into_iter().map(|object| object["status"].clone());
    assert_eq!(
        (run.code, statuses.collect::<Value>()),
        (3, json!(["unknown", "unknown", "solved"]))
    );
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let folder = tempfile::tempdir().unwrap();
    let levels = corridor(300).repeat(3000) + &hard_level().repeat(8);
    let mut child = start(&[&put(&folder, "levels", &levels), "--time-limit", "20"]);
    assert!(first_line(&mut child).contains("solved"));
    assert_eq!(in_time(|| child.wait_with_output()).unwrap().stderr, b"");
}

#[test]
fn an_answer_does_not_wait_for_the_next() {
    let folder = tempfile::tempdir().unwrap();
    for (quick, jobs) in [(1, "0"), (1, "1"), (100, "1")] {
        let levels = put(&folder, "levels", &(corridor(2).repeat(quick) + &hard_level()));
        let mut child = start(&[&levels, "--jobs", jobs, "--time-limit", "20"]);
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        let (line, _open_pipe) = in_time(move || (lines.nth(quick - 1), lines));
        assert!(line.unwrap().unwrap().contains("solved"));
        assert_eq!(child.try_wait().unwrap(), None);
        child.kill().unwrap();
        child.wait().unwrap();
    }
}

#[test]
fn a_long_file_of_spaced_levels_is_not_cut_as_plain_text() {
    let results = crate::common::run(&["maze", "solve", "--json"], "1 3\n0 . 1\n".repeat(30_000));
    let objects = results.objects();
    assert_eq!(objects.len(), 30_000);
    assert!(objects.iter().all(|result| result["steps"] == 2));
}

#[test]
fn a_long_file_keeps_its_order_and_its_line_numbers() {
    let level = |index: usize| {
        let odd = if index == 2500 { '?' } else { '.' };
        format!("2 100\r\n0{:.<99}\r\n{odd:.<100}\r\n", format!("{:.>1$}", 1, 1 + index % 90))
    };
    let text: String = (0..3000).map(level).collect();
    let results = crate::common::run(&["maze", "solve", "--json"], text + "0 0\r\n").objects();
    assert_eq!(results.len(), 3000);
    for (index, result) in results.iter().enumerate().filter(|result| result.0 != 2500) {
        assert_eq!((&result["level"], &result["steps"]), (&index.into(), &(1 + index % 90).into()));
    }
    assert!(results[2500]["error"].as_str().unwrap().contains("line 7503, column 1"));
}
