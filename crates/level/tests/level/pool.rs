//! A bad pool gets an error with its line and its cause.

use moonring::maze::{Filler, Level, Pool};
use moonring::{Budget, Error};
use moonring_testing::{as_people_save_it, project};

const ROOMS: &str = r#"{"version": 2, "flags": {"lit": {"on": false}},
    "rooms": [{"name": "hall", "start": true, "region": "House"}, {"name": "yard", "exit": true}],
    "passages": [{"from": "hall", "to": "yard", "when": "bow or lit"}]}"#;

fn fault(level: &str, pool: &str) -> Error {
    let level = Level::parse(level).unwrap();
    Pool::parse(pool).and_then(|pool| Filler::new(&level, &pool, &Budget::new())).unwrap_err()
}

#[test]
fn each_fault_has_its_line() {
    let lines = ["version = 1", "locations = ['hall']", "items = [{ name = 'bow' }]"];
    for (line, text, cause) in [
        (0, "version = 2", "version"),
        (1, "locations = ['hal']", "no room `hal`"),
        (1, "locations = ['hall', 'hall']", "twice"),
        (1, "locations = [[0, 0]]", "a room's name"),
        (1, "locations = [{ at = 'hall', excluded = true, priority = true }]", "cannot be both"),
        (1, "locations = [{ at = 'hall', exclude = true }]", "`excluded`"),
        (2, "items = [{ name = 'bow', count = 0 }]", "count"),
        (2, "items = [{ name = 'bow', count = 99999999 }]", "too many keys"),
        (2, "items = [{ name = 'bow' }, { name = 'bow' }]", "two items"),
        (2, "items = [{ name = 'bow', only = ['Hose'] }]", "`House`"),
        (2, "items = [{ name = 'lit' }]", "a flag"),
        (3, "start_with = ['bows']", "no item `bows`"),
        (3, "start_with = ['bow', 'bow']", "more often"),
        (3, "placed = [{ at = 'cellar', item = 'bow' }]", "no room `cellar`"),
    ] {
        let mut pool = lines.to_vec();
        pool.resize(4, "");
        pool[line] = text;
        let error = fault(ROOMS, &pool.join("\n"));
        assert!(error.message().contains(cause) && error.line() == Some(line), "{text}: {error}");
    }
}

#[test]
fn a_cell_must_be_floor() {
    for (cell, cause) in [("[0, 9]", "outside"), ("[0, 1]", "a wall"), ("\"hall\"", "is a grid")] {
        let pool = format!("{{\"version\": 1, \"items\": [],\n\"locations\": [[0, 0],\n{cell}]}}");
        let error = fault("0#1", &pool);
        assert!(error.message().contains(cause) && error.line() == Some(2), "{cell}: {error}");
    }
}

#[test]
fn a_pool_reads_the_same_however_it_was_saved() {
    let world = std::fs::read_to_string(project("examples/fill/world.json")).unwrap();
    let world = Level::parse(&world).unwrap();
    let placement = |pool: &Pool| {
        let fill = moonring::maze::fill(&world, pool, 1, &Budget::new()).unwrap();
        fill.placement().unwrap().to_vec()
    };
    let clean = std::fs::read_to_string(project("examples/fill/pool.toml")).unwrap();
    let expected = placement(&Pool::parse(&clean).unwrap());
    let file = tempfile::NamedTempFile::new().unwrap();
    for (way, bytes) in as_people_save_it(&clean) {
        std::fs::write(&file, bytes).unwrap();
        assert_eq!(placement(&Pool::read(&file).unwrap()), expected, "{way}");
    }
}
