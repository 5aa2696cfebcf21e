//! Small files of the kinds that are easily misread, each with its right answer.

use std::path::Path;

use moonring::maze::{Legend, Level, Reader};
use moonring::{Budget, Result};

use super::{assert_fails, steps};

fn case(file: &str, legend: &str, reader: Reader) -> Result<Level> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/level/format/cases");
    let reader = match legend {
        "" => reader,
        name => reader.with_legend(Legend::read(folder.join(format!("{name}.toml")))?),
    };
    Ok(reader.read(folder.join(file), &Budget::new())?.remove(0))
}

#[test]
fn these_leave_no_doubt() {
    let cases = [
        ("lock-flags.tmx", "", Some(3)),
        ("tall-tile.tmx", "", None),
        ("collection.tmx", "", Some(4)),
        ("lock-list.ldtk", "", None),
        ("xlabel.dot", "", None),
        ("door-count.tmx", "door-count", Some(8)),
        ("door-count.tmx", "", Some(8)),
        ("lever.tmx", "lever", Some(6)),
        ("doors-in-a-row.txt", "separate", None),
        ("small-key.tmx", "small-key", None),
        ("held-plate.tmx", "", None),
        ("multigraph.dot", "", Some(1)),
        ("subgraph.dot", "", None),
        ("record.dot", "", Some(2)),
        ("entity.dot", "", Some(1)),
        ("python-list.dot", "", Some(1)),
        ("tiles.csv", "tiles", Some(5)),
        ("array.json", "array", Some(2)),
        ("spaced.txt", "", Some(6)),
        ("pairs.txt", "pairs", Some(4)),
    ];
    for (file, legend, expected) in cases {
        let level = case(file, legend, Reader::new().with_strict()).unwrap();
        assert_eq!(steps(&level), expected, "{file}");
        assert_eq!(Level::parse(&level.to_json()).unwrap(), level, "{file}");
    }
}

#[test]
fn these_are_read_under_an_assumption_that_a_starter_legend_leaves_open() {
    let cases = [
        ("tree-foot.tmx", Some(4), "guessed: `Tree` as `wall`"),
        ("value-groups.ldtk", None, "left unbound: `grass`"),
        ("plain-door.tmx", None, "do not say that they are locked"),
        ("small-key.tmx", Some(6), "`small` is taken as kept"),
        ("trap.tmx", None, "guessed: `TrapPlate` as `switch`"),
        ("ledge.tmx", Some(4), "left unbound: `Ledge`"),
        ("spawner.tmx", None, "left unbound: `SpawnPoint`"),
        ("two-doors.tmx", Some(4), "door objects that touch"),
    ];
    for (file, expected, assumed) in cases {
        let level = case(file, "", Reader::new()).unwrap();
        assert_eq!(steps(&level), expected, "{file}");
        assert_eq!(Level::parse(&level.to_json()).unwrap(), level, "{file}");
        assert_fails(case(file, "", Reader::new().with_strict()), assumed);
        let path = format!("{}/tests/level/format/cases/{file}", env!("CARGO_MANIFEST_DIR"));
        let starter = Legend::starter_for_file(path, &Budget::new()).unwrap();
        assert_fails(case(file, "", super::with(&starter).with_strict()), "refuses");
    }
}

#[test]
fn a_goal_that_is_assumed_is_refused_strictly() {
    assert_eq!(steps(&case("strings.json", "", Reader::new()).unwrap()), Some(6));
    assert_fails(case("strings.json", "", Reader::new().with_strict()), "does not assume the goal");
}
