use serde_json::json;

use super::{maze, put};

#[test]
fn the_exit_code_tells_valid_from_invalid_from_unreadable() {
    for (route, code, words) in [
        ("LRRRRRR", 0, "valid: the route reaches the goal in 7 steps"),
        ("RRRRR", 1, "invalid: step 2: R from row 1, column 3"),
        ("LRRRRRRL", 1, "step 8"),
        ("", 1, "ends after 0 steps"),
        ("LX", 2, "--route: line 1, column 2"),
    ] {
        let run = maze("verify --route", &[route], "f0.F..1");
        assert!(run.code == code && (run.stdout.clone() + &run.stderr).contains(words), "{run:?}");
    }
}

#[test]
fn the_object_counts_steps_from_zero() {
    let object = maze("verify --json --route RRRRR", &[], "f0.F..1").json();
    assert_eq!((&object["status"], &object["step"]), (&json!("invalid"), &json!(1)));
    assert_eq!(maze("verify --json --route X", &[], "01").json()["status"], "error");
}

#[test]
fn the_route_may_come_from_a_file_or_from_standard_input() {
    let folder = tempfile::tempdir().unwrap();
    let level = put(&folder, "level", "0.1");
    let route = put(&folder, "route", "\u{feff}RR\r\n");
    assert_eq!(maze("verify --route-file", &[&route], "0.1").code, 0);
    assert_eq!(maze("verify --route-file -", &[&level], "RR\n").code, 0);
    assert!(maze("verify --route-file -", &[], "0.1").stderr.contains("cannot both"));
    assert_eq!(maze("verify", &[&level], "").code, 2);
}

#[test]
fn a_file_of_several_levels_needs_one_named() {
    let levels = "1 2\n01\n1 3\n1.0\n";
    let run = maze("verify --route LL", &[], levels);
    assert!(run.code == 2 && run.stderr.contains("--level"), "{run:?}");
    assert_eq!(maze("verify --route LL --level 2", &[], levels).code, 0);
}
