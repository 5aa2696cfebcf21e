//! Conditions, flags and warps, in each format that has them.

use moonring::Budget;
use moonring::maze::{Goal, GraphBuilder, Legend, Level, Reader, audit};

use super::scene::row;
use super::{
    assert_assumes, assert_fails, assert_starter_agrees, assert_survives_damage,
    assert_survives_saving, bare, read, steps, with,
};

const LEGEND: &str = include_str!("../../../../../examples/legends/dungeon.toml");

pub(super) const ROOMS: &str = r#"{"version": 2, "warp": true, "win": "armed and 2 gem",
"conditions": {"armed": "bow or sword"}, "flags": {"red": {"on": true}},
"rooms": [{"name": "hall", "start": true, "region": "Keep"},
  {"name": "pit", "holds": {"bow": 1, "sword": 1}, "clears": ["red"], "toggles": ["blue"]},
  {"name": "vault", "holds": {"gem": 2}, "sets": ["red"]}],
"passages": [{"from": "hall", "to": "pit", "one_way": true},
  {"from": "hall", "to": "vault", "when": "blue and not red"}]}"#;

const DOT: &str = r#"digraph { warp=true; win="armed and 2 gem"
conditions="armed = bow or sword"; flags="red = on"
hall [start=true, region=Keep]; pit [holds="bow, sword", clears=red, label="toggles blue"]
vault [label="2 gem keys", sets="['red']"]
hall -> pit; hall -> vault [dir=both, when="blue and not red"] }"#;

pub(super) fn dungeon() -> Level {
    read(&with(LEGEND), include_str!("../../../../../examples/levels/dungeon.txt")).unwrap()
}

#[test]
fn the_example_dungeon_is_the_same_as_text_and_in_tiled() {
    let map = include_str!("../../../../../examples/formats/dungeon.tmx");
    assert_eq!(steps(&dungeon()), Some(42));
    assert!(audit(&dungeon(), &Budget::new()).soft_lock().unwrap().is_none());
    assert_eq!(bare(&read(&with(LEGEND), map).unwrap()), bare(&dungeon()));
    assert_starter_agrees(map);
}

#[test]
fn json_dot_and_the_builder_say_the_same() {
    let mut rooms = GraphBuilder::new();
    rooms.warp().win("armed and 2 gem").condition("armed", "bow or sword").flag("red", true);
    rooms.start("hall").region("hall", "Keep").key("pit", "bow").key("pit", "sword");
    rooms.clears("pit", "red").toggles("pit", "blue").sets("vault", "red");
    rooms.key("vault", "gem").key("vault", "gem").one_way("hall", "pit", &[]);
    rooms.passage_when("hall", "vault", &[], "blue and not red");
    let built = rooms.build().unwrap();
    assert_eq!((steps(&built), built.goal()), (Some(3), Goal::Win));
    assert_eq!(read(&Reader::new().with_strict(), ROOMS).unwrap(), built);
    assert_eq!(bare(&read(&Reader::new().with_strict(), DOT).unwrap()), bare(&built));
    for text in [ROOMS, DOT] {
        assert_starter_agrees(text);
        assert_survives_saving(text);
        assert_survives_damage(text);
        assert_eq!(steps(&read(&with("warp = false"), text).unwrap()), None);
        assert_eq!(steps(&read(&with("warp = false").with_warp(), text).unwrap()), Some(3));
        assert_eq!(steps(&read(&with("win = 'armed'"), text).unwrap()), Some(1));
    }
}

#[test]
fn a_legend_has_conditions_flags_and_a_way_to_win() {
    let reader = with(
        "win = 'rich'\n[conditions]\nrich = '2 a and not lit'\n[flags]\nlit = { on = true }\n\
         [glyphs]\n'-' = 'clears lit'\n'?' = ['when lit', 'when a']",
    );
    assert_eq!(steps(&read(&reader, "a0?a-").unwrap()), Some(5));
    assert_eq!(steps(&read(&reader, "a0-?a").unwrap()), None);
}

#[test]
fn dot_labels_and_needs_may_be_conditions() {
    let doors = [
        "label=\"Hookshot or bombs\"",
        "label=\"when Hookshot\"",
        "needs=\"(rope and hat) or hookshot\"",
    ];
    for door in doors {
        let text =
            format!("graph {{ start -- exit [{door}]; start -- side; side [label=Hookshot] }}");
        assert_eq!(steps(&Level::parse(&text).unwrap()), Some(3), "{text}");
    }
    let flag = "graph { start -- exit [needs=red]; start -- side; side [sets=red] }";
    assert_eq!(steps(&read(&Reader::new().with_strict(), flag).unwrap()), Some(3));
    assert_assumes(Level::parse("graph { start -- exit [label=\"up or down\"] }"), "left unbound");
}

#[test]
fn a_switch_opens_closes_or_toggles() {
    let rows: [(&[&str], _); 11] = [
        (&["start", "ToggleSwitch target=#3", "gate open=true", "exit"], Some(5)),
        (&["start", "plate closes=#3", "gate open=true", "exit"], None),
        (&["plate closes=#3", "start", "gate open=true", "exit"], Some(2)),
        (&["start", "plate target=#3 action=Close", "gate state=open", "exit"], None),
        (&["start", "plate", "gate closedBy=#2 open=true", "exit"], None),
        (&["start", "plate closes=#4", "lever opens=#4", "gate open=true", "exit"], Some(4)),
        (&["start", "lever opens=#4", "plate closes=#4", "gate", "exit"], None),
        (&["start", "switch toggles=#3", "gate", "exit"], Some(3)),
        (&["start", "switch toggles=#3", "gate open=true", "exit"], Some(5)),
        (&["start", "switch toggles=#3 toggles=#4", "gate", "gate open=true", "exit"], None),
        (&["lever opens=#3", "start", "gate open=true", "exit"], Some(2)),
    ];
    for (objects, expected) in rows {
        let level = Level::parse(&row(objects)).unwrap();
        assert_eq!(steps(&level), expected, "{objects:?}");
        assert_starter_agrees(&row(objects));
    }
    assert_assumes(
        Level::parse(&row(&["start", "plate closes=#3", "gate", "exit"])),
        "open at first",
    );
}

#[test]
fn a_requires_field_is_a_condition() {
    let level = |thing: &str, requires: &str| {
        let text =
            row(&["KeyRed", "Bombs amount=2", "start", &format!("{thing} requires=?"), "exit"]);
        Level::parse(&text.replace('?', requires))
    };
    let things = [
        ("Door", "red or 2 Bombs", Some(4)),
        ("Gap", "red or 3 bombs", Some(6)),
        ("Wall", "bombs", Some(4)),
        ("RedDoor", "not bombs", None),
        ("Exit", "red key", Some(5)),
        ("Gap", "not red", Some(2)),
    ];
    for (thing, requires, expected) in things {
        assert_eq!(steps(&level(thing, requires).unwrap()), expected, "{thing} {requires}");
    }
    assert_assumes(level("Gap", "red or wings"), "so they count 0: `wings`");
    let error = level("Door", "red or or bombs").unwrap_err();
    assert!(
        error.to_string().starts_with("line 4, column 548: the condition needs a name here"),
        "{error}"
    );
}

#[test]
fn faults_have_a_line_a_column_and_a_cause() {
    let files = [
        (
            ROOMS,
            "blue and not red",
            "blue and and",
            "line 7, column 53: the condition needs a name",
        ),
        (
            ROOMS,
            "blue and not red",
            r#"\"b\u00e9\" red"#,
            "line 7, column 56: the condition needs `and`",
        ),
        (
            ROOMS,
            "bow or sword",
            "bow or armed",
            "line 2, column 17: the condition `armed` is named in a circle",
        ),
        (
            ROOMS,
            "\"gem\": 2",
            "\"red\": 2",
            "line 2, column 53: `red` is both a kind of key and a flag",
        ),
        (ROOMS, "\"gem\": 2", "\"blue\": 2", "line 4, column 84: `blue` is both"),
        (ROOMS, "\"version\": 2", "\"version\": 1", "the field `flags` needs `\"version\": 2`"),
        (ROOMS, "[\"blue\"]", "\"blue\"", "`toggles` must be a list"),
        (
            DOT,
            "blue and not red",
            "blue and (red",
            "line 5, column 58: the condition ends where it needs",
        ),
        (DOT, "bow or sword", "bow sword", "line 2, column 25: the condition needs `and`"),
        (
            DOT,
            "bow or sword",
            "armed",
            "line 2, column 13: the condition `armed` is named in a circle",
        ),
    ];
    for (text, good, bad, expected) in files {
        assert_fails(Level::parse(&text.replace(good, bad)), expected);
    }
    assert_fails(Level::parse(&ROOMS.replace("not red", &"(".repeat(100_000))), "over 500 deep");
    assert_fails(
        Legend::parse("[glyphs]\nx = 'when  a or'"),
        "line 2, column 16: the condition ends",
    );
    assert_fails(
        Legend::parse("win = \"\\\"a b\\\" c\""),
        "line 1, column 16: the condition needs",
    );
    assert_fails(Legend::parse("[flags]\nred = true"), "a table such as `{ on = true }`");
    let legends = [
        (
            "[conditions]\np = 'q'\nq = 'p'",
            "in the legend, line 2, column 1: the condition `p` is named in a circle",
        ),
        ("[flags]\na = {}", "line 2, column 1: `a` is both"),
        (
            "[glyphs]\nX = 'door a or b'",
            "line 2, column 11: no key is of the kind `a or b`; for a condition, write `when a or b`",
        ),
    ];
    for (legend, expected) in legends {
        assert_fails(read(&with(legend), "0aX1"), expected);
    }
    let kind = with("[glyphs]\na = 'key a or b'\nX = 'door a or b'").with_strict();
    assert_eq!(steps(&read(&kind, "0aX1").unwrap()), Some(3));
    assert_assumes(Level::parse(&ROOMS.replace("blue and", "bleu and")), "did you mean `blue`?");
}
