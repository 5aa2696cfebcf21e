//! `moonring game`: its JSON, its words and its exit codes.

use serde_json::json;

#[path = "../common/mod.rs"]
mod common;

use common::Run;

fn game(line: &str, input: impl AsRef<[u8]>) -> Run {
    common::run(&["game"].into_iter().chain(line.split(' ')).collect::<Vec<_>>(), input)
}

#[test]
fn json_keeps_the_contract() {
    let parts = json!([{"part": "nim:5", "grundy": 5}, {"part": "nim:12", "grundy": 12}]);
    let best = json!({"part": 1, "grundy": 5, "leaves": [5]});
    let triangle = json!([{"part": "sphere:3", "grundy": 3}]);
    let all = json!({"part": 0, "grundy": 0, "edges": 3, "pairs": [[0, 1], [1, 2], [0, 2]]});
    let empty = json!([{"part": "0.137:0", "grundy": 0}]);
    for (line, code, expected) in [
        ("solve nim:5 nim:12", 0, json!({"grundy":9,"winner":"first","parts":parts,"move":best})),
        ("solve .137:0", 0, json!({"grundy": 0, "winner": "second", "parts": empty, "move": null})),
        (
            "solve sphere:3 --all-moves",
            0,
            json!({"grundy": 3, "winner": "first", "parts": triangle, "move": all, "moves": [all]}),
        ),
        ("rig 8 10", 0, json!({"possible": true, "swap": [1], "fewest": true})),
        ("rig 9 9", 0, json!({"possible": true, "swap": [], "fewest": true})),
        ("rig 5", 1, json!({"possible": false, "certificate": "0x8"})),
        ("rig 9 9 --winner first", 0, json!({"possible": true, "swap": [0], "fewest": true})),
        ("rig 3 3 --winner first", 1, json!({"possible": false, "certificate": null})),
        ("period .77", 0, json!({"preperiod": 71, "period": 12, "saltus": 0})),
        ("period lasker", 0, json!({"preperiod": 1, "period": 4, "saltus": 4})),
        (
            "solve --misere 2",
            0,
            json!({"misere": true, "winner": "first", "parts": [{"part": "nim:2"}], "move": {"part": 0, "leaves": [1]}}),
        ),
        (
            "solve --misere 0",
            0,
            json!({"misere": true, "winner": "first", "parts": [{"part": "nim:0"}], "move": null}),
        ),
        ("period nim", 3, json!({"status": "aperiodic"})),
        ("values torus --up-to 4", 0, json!({"rules": "torus", "from": 2, "values": [1, 3, 6]})),
        (
            "draw sphere:3",
            0,
            json!({"part": "sphere:3", "edges": 3, "faces": 2, "rotation": [[1, 2], [0, 2], [0, 1]]}),
        ),
    ] {
        let run = game(&format!("{line} --json"), "");
        assert_eq!((run.code, run.json()), (code, expected), "{line}");
    }
}

#[test]
fn a_drawing_keeps_to_the_limits() {
    assert_eq!(game("draw torus:7 --time-limit 60 --memory-limit 1 --jobs 1", "").code, 0);
    for (limit, reason) in [("--memory-limit 1", "memory"), ("--time-limit 0", "time")] {
        let run = game(&format!("draw torus:100000 --json {limit}"), "");
        assert_eq!((run.code, &run.json()["reason"]), (3, &json!(reason)));
    }
}

#[test]
fn a_picture_needs_a_file() {
    for line in ["draw torus:7 --svg -", "values kayles --up-to 9 --svg -"] {
        let run = game(line, "");
        assert!(run.code == 2 && run.stderr.contains("needs a file"), "{run:?}");
    }
}

#[test]
fn a_move_names_its_edges_and_draws_them() {
    let folder = tempfile::tempdir().unwrap();
    let picture = folder.path().join("move.svg");
    let moves = folder.path().join("a.moves");
    let solve = |more: &[&str]| {
        common::run(&[&["game", "solve", "--svg", picture.to_str().unwrap()], more].concat(), "")
    };
    let lost = solve(&["sphere:5", "nim:9"]);
    assert!(lost.code == 0 && lost.stderr.contains("no picture") && !picture.exists(), "{lost:?}");

    assert!(solve(&["sphere:5", "nim:7"]).stdout.contains("draw 2 edges: 1-2, 2-3 (value 7)"));
    let svg = std::fs::read_to_string(&picture).unwrap();
    let svg = roxmltree::Document::parse(&svg).unwrap();
    let groups = svg.descendants().filter(|node| node.attribute("class") == Some("edges"));
    let counts = groups.map(|group| group.children().filter(roxmltree::Node::is_element).count());
    assert_eq!(counts.collect::<Vec<_>>(), [7, 2]);

    std::fs::write(&moves, "a b").unwrap();
    let moves = moves.to_str().unwrap();
    assert_eq!(
        common::run(&["game", "solve", "torus:7", "--moves", moves, "--svg", moves], "").code,
        2
    );
}

#[test]
fn treblecross_says_how_long_its_strip_is() {
    for line in ["solve treblecross:10", "solve --json treblecross:10", "rig nim:1/treblecross:10"]
    {
        assert!(game(line, "").stdout.contains("treblecross:10 is the empty strip of 8 cells"));
    }
    assert!(!game("solve 0.007:10", "").stdout.contains("strip"));
}

#[test]
fn a_long_sum_shows_what_matters() {
    let rigged = game("rig", format!("{}8 10", "9 ".repeat(1000))).stdout;
    let expected = "      before       value  after      value
1002  torus:10        30  sphere:10     24
      1001 others     24  the same      24
      XOR              6                 0

The second player wins after 1 swap, the fewest possible: part 1002.
";
    assert_eq!(rigged, expected);
    let solved = game("solve", "nim:1 ".repeat(1001)).stdout;
    assert!(solved.contains("961 more") && solved.lines().count() < 50, "{solved}");
}

#[test]
fn input_reads_as_people_save_it() {
    let moves = include_str!("../../examples/tower.moves");
    for (line, clean) in [
        ("solve", "nim:5 kayles:20\ntorus:7\n"),
        ("rig", "8\n10 nim:3/nim:0\n"),
        ("solve --all-moves --moves -", moves),
    ] {
        let expected = game(line, clean);
        assert_eq!(expected.code, 0);
        for (how, bytes) in moonring_testing::as_people_save_it(clean) {
            assert_eq!(game(line, bytes), expected, "{line}: {how}");
        }
    }
}

#[test]
fn bad_input_exits_2_with_its_place_and_cause() {
    for (line, input, cause) in [
        ("rig", "8 10\n 12 1\n", "line 2, column 5: a surface needs at least 2 points"),
        (
            "rig",
            "8\r\n99999999999999999999",
            "line 2, column 1: `99999999999999999999` is too large",
        ),
        ("rig", "8 1x", "line 1, column 3: expected a number of points"),
        ("rig", " \n", "line 1, column 1: expected choices"),
        ("solve", "nim:1\0", "line 1, column 6: a zero byte"),
        ("solve nim:1 kales:3", "", "part 2: no game is called `kales`; did you mean `kayles`?"),
        ("solve --moves - at:rof", "roof hall", "did you mean `roof`?"),
        ("solve --moves -", "a b\nb a", "line 2, column 1: the moves form a cycle"),
        ("solve --moves no-such-file", "", "no-such-file"),
        ("period 0.1x", "", "`X` is not a digit from 0 to F"),
        (
            "solve 3,5 at:roof",
            "",
            "part 3: `at:` names a position in a file of moves; give one with --moves",
        ),
        ("rig --misere 8 10", "", "no XOR of values"),
        ("values torus --up-to 1", "", "at least 2 points"),
        ("draw klein:7", "", "only sphere:N and torus:N"),
    ] {
        let run = game(line, input);
        assert!(run.code == 2 && run.stdout.is_empty() && run.stderr.contains(cause), "{run:?}");
    }
}

#[test]
fn limits_exit_3_and_say_how_far_the_work_came() {
    for (line, reason, said) in [
        ("solve grundy:1000000000000 --max-heap 500", "max-heap", "up to heap 500;"),
        ("period 0.6 --max-heap 5e2", "max-heap", "up to heap 500; go further with --max-heap"),
        ("solve 0.3F:1e18 --all-moves", "max-heap", "only up to heap 10^5"),
        ("solve --misere kayles:1e18", "memory", "every position below"),
        ("solve --misere kayles:500 --time-limit 0.05", "time", "time limit"),
        ("rig 0.007:90000000/nim:1 --time-limit 0.02", "time", "computed up to heap"),
        ("values 0.6 --up-to 9000000 --memory-limit 0.1", "memory", "computed up to heap"),
        ("solve kayles:1000000000000000000 --all-moves --time-limit 0.02", "time", "the list"),
        ("values nim --up-to 1000000000000 --time-limit 0.02", "time", "the list"),
    ] {
        let run = game(&format!("{line} --json"), "");
        let json = run.json();
        assert_eq!(
            (run.code, &json["status"], &json["reason"]),
            (3, &json!("unknown"), &json!(reason))
        );
        assert!(run.stderr.contains(said), "{line}: {}", run.stderr);
    }
}

#[test]
fn a_game_of_ones_own_joins_a_sum() {
    let run = game("solve --moves - at:a nim:2 --all-moves --json", "a b + c\na c\nb c\n").json();
    assert_eq!((&run["grundy"], &run["moves"]), (&json!(0), &json!([])));
    let run = game("solve --moves - at:a nim:1 --json", "a b + c\na c\nb c\n").json();
    assert_eq!(run["move"], json!({"part": 0, "grundy": 1, "to": ["b", "c"]}));
    let run = game("solve --moves -", "\x1b[31m \x07\n");
    assert!(run.code == 0 && !run.stdout.contains(['\x1b', '\x07']), "{run:?}");
}

#[test]
fn values_as_csv_are_the_same_on_the_portable_back_end() {
    let arguments = ["game", "values", "officers", "--up-to", "3000", "--csv"];
    let values = (0..).zip(values("officers", 3000)).map(|(n, g)| format!("{n},{g}"));
    let expected = format!("size,grundy\n{}\n", values.collect::<Vec<_>>().join("\n"));
    common::moonring(&arguments).env("MOONRING_SIMD", "portable").assert().stdout(expected);
}

#[test]
fn pictures_are_written_whole_or_not_at_all() {
    let folder = tempfile::tempdir().unwrap();
    for (arguments, written) in [
        (&["draw", "sphere:2000"][..], false),
        (&["draw", "torus:7"], true),
        (&["solve", "torus:8"], true),
        (&["values", "kayles", "--up-to", "500"], true),
    ] {
        let path = folder.path().join(arguments[1].replace(':', "-"));
        let run =
            common::run(&[&["game"], arguments, &["--svg", path.to_str().unwrap()]].concat(), "");
        let whole = std::fs::read_to_string(&path).ok().map(|svg| svg.ends_with("</svg>\n"));
        assert_eq!((run.code == 0, whole), (written, written.then_some(true)), "{run:?}");
    }
}

/// The values from the least size up to `up_to`.
fn values(rules: &str, up_to: u64) -> Vec<u64> {
    let values = moonring::game::values(&rules.parse().unwrap(), up_to, &moonring::Budget::new());
    values.unwrap().iter().map(|(_, value)| value).collect()
}
