use moonring::maze::{Goal, Level, Reader};
use serde_json::{Value, json};

use super::{
    assert_fails, assert_starter_agrees, assert_survives_damage, assert_survives_saving, read,
    steps, with,
};

const TEMPLE: &str = include_str!("../../../../../examples/formats/temple.json");

#[test]
fn counts_are_held_and_needed() {
    assert_eq!(steps(&Level::parse(TEMPLE).unwrap()), Some(5));
    assert_eq!(
        steps(&Level::parse(&TEMPLE.replace("\"small\": 2", "\"small\": 1")).unwrap()),
        None
    );
    assert_eq!(Level::parse(&TEMPLE.replace(": 1", ": 1.0")), Level::parse(TEMPLE));
    assert_starter_agrees(TEMPLE);
    let starter = moonring::maze::Legend::starter(TEMPLE, None, &moonring::Budget::new()).unwrap();
    assert!(starter.contains("\n\"small\" = { spent = true }"), "{starter}");
    assert_survives_saving(TEMPLE);
    assert_survives_damage(TEMPLE);
}

#[test]
fn a_named_door_is_paid_for_once() {
    let chain = |guard: &str, value: Value| {
        json!({
            "version": 1, "keys": { "small": { "spent": true } }, "doors": { "bars": { "small": 1 } },
            "rooms": [{ "name": "a", "start": true, "holds": { "small": 1 } }, { "name": "b" }, { "name": "c", "exit": true }],
            "passages": [{ "from": "a", "to": "b", guard: value }, { "from": "c", "to": "b", guard: value }],
        })
        .to_string()
    };
    assert_eq!(steps(&Level::parse(&chain("doors", json!(["bars"]))).unwrap()), Some(2));
    let apart = chain("needs", json!({ "small": 1 }));
    assert_eq!(steps(&Level::parse(&apart).unwrap()), None);
    assert_eq!(steps(&read(&with("[keys]\nsmall = { spent = false }"), &apart).unwrap()), Some(2));
    assert_eq!(read(&with("goal = 'keys'"), &apart).unwrap().goal(), Goal::Keys);
}

#[test]
fn faults_have_a_place_and_a_cause() {
    let faults = [
        (
            "\"to\": \"tower\"",
            "\"to\": \"towr\"",
            "line 13, column 30: there is no room `towr`; did you mean `tower`?",
        ),
        (
            "\"name\": \"tower\"",
            "\"name\": \"hall\"",
            "line 8, column 16: there are two rooms `hall`",
        ),
        ("one_way", "oneway", "did you mean `one_way`?"),
        ("\"small\": 3", "\"small\": 0", "line 13"),
        ("\"small\": 3", "\"small\": 3, \"small\": 1", "given twice"),
        ("\"small\": 2", "\"small\": 2000000", "the limit is 1000"),
        ("\"version\": 1", "\"version\": 4, \"floors\": 3", "newer moonring"),
        ("\"version\": 1,", "", "missing field `version`"),
        (", \"exit\": true", "", "the option `goal`"),
    ];
    for (good, bad, expected) in faults {
        assert_fails(Level::parse(&TEMPLE.replace(good, bad)), expected);
    }
    assert_fails(Level::parse("{\"a\": 1}"), "not a Tiled map, an LDtk project or a room graph");
    assert_fails(Level::parse(&format!("{{\"rooms\": {}", "[".repeat(100_000))), "limit of 120");
    assert_fails(read(&Reader::new().with_start(0, 0), TEMPLE), "only the ends of a grid");
}

/// The reader lists the fields that it knows when it meets one that it does not.
#[test]
fn the_schema_has_the_fields_that_the_reader_has() {
    let schema: Value =
        serde_json::from_str(include_str!("../../../../../docs/rooms.schema.json")).unwrap();
    let objects = [
        ("", ""),
        ("/rooms/0", "/properties/rooms/items"),
        ("/passages/0", "/properties/passages/items"),
    ];
    for (in_file, in_schema) in objects {
        let mut file: Value = serde_json::from_str(TEMPLE).unwrap();
        file.pointer_mut(in_file).unwrap()["?"] = json!(1);
        let error = Level::parse(&file.to_string()).unwrap_err();
        let mut known: Vec<_> = error.message().split('`').skip(3).step_by(2).collect();
        let properties = schema.pointer(in_schema).unwrap()["properties"].as_object().unwrap();
        let mut described: Vec<_> = properties.keys().collect();
        known.sort_unstable();
        described.sort_unstable();
        assert_eq!(known, described);
    }
}
