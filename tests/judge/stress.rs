//! `judge stress`: its report, its shrinking and its folder.

use std::fs;

use crate::common::{DEADLINE, moonring, run};
use crate::programs::{solution, stress};

#[test]
fn the_report_depends_on_the_seed_and_not_on_the_jobs() {
    let command = [solution("1194"), "SEEN_SUMS_LETTERS"];
    let flags = |jobs| ["--shrink-time", "300", "--jobs", jobs];
    let report = stress("1194", &flags("1"), &command);
    assert_eq!(report["verdict"], "wrong-answer");
    assert_eq!(report, stress("1194", &flags("5"), &command));
}

#[test]
fn people_get_the_input_the_route_and_a_command_that_repeats_the_run() {
    let script = format!("'{}' SEEN_IGNORES_KEYS # it's\n", solution("1194"));
    let first = run(&["judge", "stress", "1194", "--", "sh", "-c", &script], "");
    assert_eq!(first.code, 1);
    for part in ["wrong answer", "input:\n1 4\na0A1\n", "expected: 4\ngot: -1\n", "LRRR", "seed"] {
        assert!(first.stdout.contains(part), "{first:?}");
    }
    let repeat = first.stdout.lines().last().unwrap().strip_prefix("to repeat: moonring").unwrap();
    let mut bash = assert_cmd::Command::new("bash");
    bash.timeout(DEADLINE);
    let again =
        bash.args(["-c", &format!("\"$0\"{repeat}"), env!("CARGO_BIN_EXE_moonring")]).output();
    assert_eq!(String::from_utf8(again.unwrap().stdout).unwrap(), first.stdout);
}

#[test]
#[ignore = "slow"]
fn a_failure_that_needs_room_is_shrunk_to_its_edge() {
    let flags = ["--shrink-time", "300"];
    let report = stress("32233", &flags, &[solution("32233"), "FIRST_20_ONLY"]);
    assert!(report["input"].as_str().unwrap().starts_with("21\n"), "{report}");
    assert_eq!(report["minimal"], true);
}

#[test]
fn a_large_input_goes_to_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let arguments = [
        "judge",
        "stress",
        "1194",
        "--shrink-time",
        "0",
        "--",
        solution("1194"),
        "STEPS_IN_12_BITS",
    ];
    let output = moonring(&arguments).env("TMPDIR", folder.path()).output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    let file = folder.path().read_dir().unwrap().next();
    let file = file.unwrap().unwrap().path();
    assert!(text.contains(file.to_str().unwrap()) && !text.contains("###"), "{text}");
    assert!(fs::read_to_string(file).unwrap().starts_with("50 50\n"));
}

#[test]
fn a_saved_counterexample_is_tried_first_and_kept_once() {
    let root = tempfile::tempdir().unwrap();
    let folder = root.path().join("failures");
    let flags = ["--save", folder.to_str().unwrap(), "--shrink-time", "300"];
    let first = stress("1194", &flags, &[solution("1194"), "KEY_XORED"]);
    assert!(first["cases"].as_u64().unwrap() > 1);
    assert_eq!(first["input"], fs::read_to_string(first["file"].as_str().unwrap()).unwrap());

    stress("32233", &flags, &["echo", "N"]);
    let second = stress("1194", &flags, &[solution("1194"), "KEY_XORED"]);
    assert_eq!((&second["cases"], &second["family"]), (&1.into(), &"saved".into()));
    assert_eq!((&second["input"], folder.read_dir().unwrap().count()), (&first["input"], 4));

    fs::write(folder.join("mine.in"), "1 2\n0?\n").unwrap();
    let run = run(&["judge", "stress", "1194", flags[0], flags[1], "--", "true"], "");
    assert!(run.code == 2 && run.stderr.contains("mine.in: line 2, column 2"), "{run:?}");
}

#[test]
fn a_programs_text_cannot_steer_the_terminal() {
    let run =
        run(&["judge", "stress", "1194", "--", "sh", "-c", "echo '\x1b[2J' | tee /dev/stderr"], "");
    assert!(run.code == 1 && !run.stdout.contains('\x1b'), "{run:?}");
}
