//! `maze fix`, and Ctrl-C.

use serde_json::{Value, json};

use super::{maze, put};

fn kinds(answer: &Value) -> Vec<&str> {
    let fixes = answer["fixes"].as_array().unwrap().iter();
    fixes.map(|fix| fix[0]["edit"].as_str().unwrap()).collect()
}

#[test]
fn each_kind_of_edit_mends_the_flaw_that_it_is_for() {
    let folder = tempfile::tempdir().unwrap();
    let glyphs = r#"version = 3
        [glyphs]
        ">" = "one-way right"
        "s" = "sets lit"
        "o" = ["toggles lit", "once"]
        "t" = "toggles lit"
        "?" = "when lit"
        "!" = "when not lit"
        "$" = "block"
    "#;
    let legend = put(&folder, "game.toml", glyphs);
    for (edit, level) in [
        ("add-key", "0.A1"),
        ("remove-door", "0.A1"),
        ("two-way", "1.0>."),
        ("remove-wall", "0#1"),
        ("remove-switch", "s0!1"),
        ("remove-condition", "s0!1"),
        ("repeatable", "o0!1"),
        ("add-reset", "#.0##\n#.$.#\n##.##\n##1##"),
    ] {
        let run = maze("fix --json --edits", &[edit, "--legend", &legend], level);
        assert!(run.code == 0 && kinds(&run.json()).contains(&edit), "{edit}: {run:?}");
        assert_eq!(run.json()["tried"], json!([edit]));
    }
}

#[test]
fn where_there_is_no_fix_it_says_what_was_tried() {
    let run = maze("fix --edits add-key,two-way", &[], "0#1");
    assert!(run.code == 1 && run.stdout.contains("tried: add-key, two-way"), "{run:?}");
    assert_eq!(maze("fix --edits bulldoze", &[], "0#1").code, 2);
}

#[test]
fn no_fix_hands_out_what_wins() {
    for holds in [json!({}), json!({ "credits": 1 })] {
        let level = json!({
            "version": 2, "win": "credits and bomb",
            "rooms": [{ "name": "ship", "start": true }, { "name": "end", "holds": holds }],
            "passages": [{ "from": "end", "to": "ship", "one_way": true }],
        });
        let run = maze("fix --json --assume --edits add-key", &[], &level.to_string());
        assert_eq!((run.code, &run.json()["fixes"]), (1, &json!([])), "{run:?}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn ctrl_c_prints_what_is_proved() {
    interrupt(1);
}

#[cfg(target_os = "linux")]
#[test]
fn ctrl_c_ends_a_batch_with_the_level_at_work() {
    interrupt(5);
}

/// The output must be one object, however many files there are.
#[cfg(target_os = "linux")]
fn interrupt(files: usize) {
    use std::fs::{File, read_to_string};
    use std::os::unix::process::ExitStatusExt;

    use rustix::process::{Pid, Signal, kill_process};

    use crate::common::{heeding_signals, wait_for_exit, wait_until};

    let folder = tempfile::tempdir().unwrap();
    let level = put(&folder, "hard.txt", &super::hard_level());
    let out = folder.path().join("out.json");
    let mut command = heeding_signals();
    command.args(["maze", "solve", "--json"]).args(vec![level; files]);
    command.stdout(File::create(&out).unwrap());
    let mut child = command.spawn().unwrap();
    let status = format!("/proc/{}/status", child.id());
    wait_until(&mut child, "it catches Ctrl-C", || {
        let status = read_to_string(&status).unwrap();
        let caught = status.lines().find_map(|line| line.strip_prefix("SigCgt:")).unwrap();
        u64::from_str_radix(caught.trim(), 16).unwrap() & 1 << (libc::SIGINT - 1) != 0
    });
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    assert_eq!(wait_for_exit(&mut child).signal(), Some(libc::SIGINT));
    let answer: Value = serde_json::from_str(&read_to_string(out).unwrap()).unwrap();
    assert_eq!([&answer["status"], &answer["reason"]], ["unknown", "cancelled"]);
}
