use std::fs;
use std::path::Path;

use super::{SPENDTHRIFT, maze, put};

const DUNGEON: [&str; 3] =
    ["examples/levels/dungeon.txt", "--legend", "examples/legends/dungeon.toml"];

fn names_in(folder: impl AsRef<Path>) -> Vec<String> {
    let name = |entry: std::io::Result<fs::DirEntry>| entry.unwrap().file_name().into_string();
    let mut names: Vec<_> = fs::read_dir(folder).unwrap().map(|e| name(e).unwrap()).collect();
    names.sort();
    names
}

#[test]
fn the_shipped_pictures_are_what_the_command_draws() {
    let folder = tempfile::tempdir().unwrap();
    let shipped = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/pictures");
    for (name, words, more) in [
        ("moonrise.svg", "solve", &["examples/levels/moonrise.txt"][..]),
        ("spendthrift.svg", "audit", &SPENDTHRIFT),
        ("dungeon.svg", "audit", &DUNGEON),
        ("temple.svg", "solve", &["examples/formats/temple.json"]),
    ] {
        let drawn = folder.path().join(name);
        maze(words, &[more, &["--svg", drawn.to_str().unwrap()]].concat(), "");
        let again = format!("moonring maze {words} {} --svg docs/pictures/{name}", more.join(" "));
        assert!(fs::read(drawn).unwrap() == fs::read(shipped.join(name)).unwrap(), "run: {again}");
    }
}

#[test]
fn keys_and_doors_keep_their_glyphs() {
    let report = maze("solve", &DUNGEON, "").stdout;
    assert!(report.contains("b bombs  KB boss  h hookshot  kD small (spent)"), "{report}");
}

#[test]
fn several_levels_get_safe_and_distinct_names_in_a_folder() {
    let folder = tempfile::tempdir().unwrap();
    let files = [
        put(&folder, "one/map.txt", "01"),
        put(&folder, "two/Map.txt", "0#1"),
        put(&folder, "map.1.txt", "10"),
        put(&folder, "-a b;.txt", "1 2\n01\n1 2\n10\n"),
    ];
    let out = folder.path().join("new/pictures");
    let flags = ["--svg", out.to_str().unwrap()];
    let run = maze("solve", &[&flags[..], &files.each_ref().map(String::as_str)].concat(), "");
    assert_eq!(run.code, 1, "{run:?}");
    assert_eq!(names_in(out), ["Map~2.svg", "a_b_.1.svg", "a_b_.2.svg", "map.svg", "map_1.svg"]);
}

#[test]
fn one_level_may_go_to_a_folder_too() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().to_str().unwrap();
    assert_eq!(maze("audit --json", &["--svg", out, "--html", out], "01").code, 0);
    assert_eq!(names_in(&folder), ["level.html", "level.svg"]);
}

#[test]
fn no_input_is_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let level = put(&folder, "level.svg", "01");
    let other = put(&folder, "other.txt", "10");
    let legend = put(&folder, "legend.toml", "goal = 'exit'");
    let out = folder.path().to_str().unwrap();
    for more in [
        &[&*level, "--svg", &level][..],
        &[&level, "--legend", &legend, "--html", &legend],
        &[&level, &other, "--svg", out],
    ] {
        let run = maze("solve", more, "");
        assert!(run.code == 2 && run.stderr.contains("will not be overwritten"), "{run:?}");
    }
    assert_eq!(fs::read_to_string(level).unwrap(), "01");
    assert_eq!(fs::read_to_string(legend).unwrap(), "goal = 'exit'");
}

#[test]
fn a_tileset_or_a_level_taken_for_the_output_is_not_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let level = put(&folder, "b.txt", "01");
    for (name, is_kept) in [("a.txt", true), ("tiles.TSX", true), ("old.svg", false)] {
        let old = if is_kept { "10" } else { "<svg/>" };
        let out = put(&folder, name, old);
        let run = maze("solve", &["--svg", &out, &level], "");
        assert_eq!(run.code, if is_kept { 2 } else { 0 }, "{run:?}");
        assert_eq!(fs::read_to_string(out).unwrap() == old, is_kept);
    }
}

#[test]
fn the_image_of_a_tileset_is_an_input_even_if_it_is_an_svg() {
    let folder = tempfile::tempdir().unwrap();
    let image = put(&folder, "art/tiles.svg", "<svg/>");
    put(&folder, "art/tiles.tsx", r#"<tileset name="t"><image source="tiles.svg"/></tileset>"#);
    let map = put(&folder, "a.tmx", r#"<map><tileset firstgid="1" source="art/tiles.tsx"/></map>"#);
    let run = maze("solve", &[&map, "--svg", &image], "");
    assert!(run.code == 2 && run.stderr.contains("this is an input"), "{run:?}");
    assert_eq!(fs::read_to_string(image).unwrap(), "<svg/>");
}

#[test]
fn a_picture_keeps_to_the_memory_limit() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("out.svg");
    let level = format!("01{}\n", "#.".repeat(499)) + &("#.".repeat(500) + "\n").repeat(999);
    for (limit, code) in [("12", 3), ("64", 0)] {
        let flags = ["--memory-limit", limit, "--svg", out.to_str().unwrap()];
        let run = maze("solve --json", &flags, &level);
        assert!(run.code == code && run.stdout.contains("\"solved\""), "{run:?}");
        assert_eq!(out.exists(), code == 0);
    }
}

#[test]
fn a_picture_that_cannot_be_written_is_an_error() {
    let folder = tempfile::tempdir().unwrap();
    let file = put(&folder, "file", "");
    let both = folder.path().join("both");
    let both = both.to_str().unwrap();
    for (more, input, cause) in [
        (&["--svg", "no/such/folder.svg"][..], "01", "its folder does not exist"),
        (&["--svg", &file], "1 2\n01\n1 2\n10\n", "need a folder"),
        (&["--svg", both, "--html", both], "01", "a file each"),
        (&["--svg", "-"], "01", "needs a file or a folder"),
    ] {
        let run = maze("solve", more, input);
        assert!(run.code == 2 && run.stderr.contains(cause), "{run:?}");
    }
}
