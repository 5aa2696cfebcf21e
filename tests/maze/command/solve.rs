use serde_json::json;

use super::{hard_level, maze, put};
use crate::common::moonring;

#[test]
fn the_object_has_the_contracts_fields_in_order() {
    let solved = maze("solve --json", &[], "f0.F..1");
    let line = r#"{"file":"-","goal":"exit","status":"solved","steps":7,"route":"LRRRRRR"}"#;
    assert_eq!((solved.code, solved.stdout.trim_end(), &*solved.stderr), (0, line, ""));
    let unsolvable = maze("solve --json -", &[], "0A1a");
    let line = r#"{"file":"-","goal":"exit","status":"unsolvable","steps":null,"route":null}"#;
    assert_eq!((unsolvable.code, unsolvable.stdout.trim_end()), (1, line));
}

#[test]
fn people_get_the_verdict_the_level_and_the_story() {
    let expected = "\
standard input: solved in 7 steps

  f═@───F─────★
  @ start  ★ exit  ═ walked again  f key  F door

  step 1  picks up key f    row 1, column 1
  step 4  opens door F      row 1, column 4
  step 7  reaches the exit  row 1, column 7

  route: LRRRRRR
";
    assert_eq!(maze("solve", &[], "f0.F..1").stdout, expected);
}

#[test]
fn an_unsolvable_level_says_why() {
    let run = maze("solve", &[], "C0aAB.1b");
    assert_eq!(run.code, 1);
    for words in [
        "unsolvable: no exit can be reached",
        "the walker gets to 3 of 8 cells, and to key a",
        "door B at row 1, column 5 stays shut: key b is out of reach",
        "door C at row 1, column 1 stays shut: the level has no key c",
    ] {
        assert!(run.stdout.contains(words), "{words} in {}", run.stdout);
    }
}

#[test]
fn an_assumed_goal_is_said_in_both_outputs() {
    let object = maze("solve --json", &[], "a.@").json();
    assert_eq!((&object["goal"], &object["goal_assumed"]), (&json!("keys"), &json!(true)));
    assert!(maze("solve", &[], "a.@").stdout.contains("assumed to be `keys`"));
    assert!(!maze("solve --goal keys", &[], "a.@").stdout.contains("assumed"));
}

#[test]
fn starts_and_exits_count_from_one() {
    assert_eq!(maze("solve --json --start 1,3 --exit 2,1", &[], "0..#\n..#1").json()["steps"], 3);
    assert_eq!(maze("solve --json --start 1,3 --exit 1,1", &[], "0..1").json()["route"], "LL");
    let zero = maze("solve --start 0,1", &[], "0.1");
    assert!(zero.code == 2 && zero.stderr.contains("count from 1"), "{zero:?}");
}

#[test]
fn bad_input_is_an_error_in_both_outputs() {
    for (more, input, cause) in [
        (&[][..], "0?1", "standard input: line 1, column 2"),
        (&["src"], "", "src: this is a folder"),
        (&["missing.txt"], "", "missing.txt"),
        (&["--legend", "nothing"], "01", "neither a file nor a built-in legend"),
    ] {
        let object = maze("solve --json", more, input);
        let plain = maze("solve", more, input);
        assert_eq!((object.code, &object.json()["status"]), (2, &json!("error")));
        assert!(object.json()["error"].as_str().unwrap().contains(cause), "{object:?}");
        assert!(plain.code == 2 && plain.stdout.is_empty() && plain.stderr.contains(cause));
    }
}

#[test]
fn a_limit_that_runs_out_is_unknown() {
    let run = maze("solve --json --time-limit 0.1", &[], &hard_level());
    let object = run.json();
    assert_eq!(
        (run.code, &object["status"], &object["reason"]),
        (3, &json!("unknown"), &json!("time"))
    );
    let bound = object["lower_bound"].as_u64().unwrap();
    if let Some(route) = object["route"].as_str() {
        assert!(object["steps"].as_u64().unwrap() >= bound);
        assert_eq!(maze("verify --route", &[route], &hard_level()).code, 0);
    }
    let unread = maze("solve --json --memory-limit 0", &[], "01");
    assert_eq!((unread.code, &unread.json()["reason"]), (3, &json!("memory")));
}

#[test]
fn a_huge_level_does_not_flood_the_terminal() {
    let level = format!("0{}1", ".".repeat(3000));
    let run = maze("solve", &[], &level);
    assert!(run.stdout.len() < 500 && run.stdout.contains("1x3002 is too large"), "{run:?}");
    assert!(maze("solve --full", &[], &level).stdout.contains(&"R".repeat(3001)));
}

#[test]
fn colour_is_used_only_where_it_is_wanted() {
    let has_colour = |variables: &[&str]| {
        let mut command = moonring(&["maze", "solve"]);
        command.env_remove("NO_COLOR").envs(variables.iter().map(|name| (name, "1")));
        command.write_stdin("f0.F..1").output().unwrap().stdout.contains(&0x1b)
    };
    assert!(has_colour(&["CLICOLOR_FORCE"]));
    assert!(!has_colour(&[]) && !has_colour(&["CLICOLOR_FORCE", "NO_COLOR"]));
}

#[test]
fn wide_names_line_up_and_control_characters_are_spelled_out() {
    let folder = tempfile::tempdir().unwrap();
    let glyphs = "[glyphs]\n'鍵' = 'key 金色'\n'門' = 'door 金色'\n'%' = \"key \\u001b[2J\"";
    let run = maze("solve --legend", &[&put(&folder, "wide.toml", glyphs)], "0鍵%門1");
    let story = run.stdout.lines().filter_map(|line| line.split_once("row 1"));
    let columns: Vec<_> =
        story.map(|(head, _)| unicode_width::UnicodeWidthStr::width(head)).collect();
    assert_eq!(columns, [columns[0]; 4]);
    assert!(!run.stdout.contains('\u{1b}'));
}

#[test]
fn a_starter_legend_reads_its_file() {
    let folder = tempfile::tempdir().unwrap();
    let level = "examples/formats/crypt.tmx";
    let legend = put(&folder, "starter.toml", &maze("legend", &[level], "").stdout);
    assert_eq!(maze("solve --json", &[level, "--legend", &legend], "").json()["status"], "solved");
}
