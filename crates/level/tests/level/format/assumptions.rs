//! Nothing is decided in silence, and a legend can settle everything.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use moonring::maze::{Level, Reader};
use moonring::{Budget, ErrorKind, Exhausted};

use super::scene::row;
use super::{assert_assumes, assert_fails, assert_starter_agrees, read, steps, with};

#[test]
fn obvious_levels_rest_on_no_assumption() {
    let rows: [&[&str]; 7] = [
        &["PlayerStart", "Key", "Door", "Exit comment=out"],
        &["start", "RedKey sprite=a.png", "Door color=red locked=true open=false", "exit"],
        &["start", "SmallKey", "SmallDoor", "exit"],
        &["start", "key spent=false", "door", "floor", "door", "exit"],
        &["start", "lever target=#3", "gate", "exit"],
        &["start", "lever opens=bars", "gate NAME=bars", "exit"],
        &["start", "Item type=Hookshot", "door needs=hookshot", "exit"],
    ];
    for objects in rows {
        let level = read(&Reader::new().with_strict(), &row(objects)).unwrap();
        assert_eq!(steps(&level), Some(objects.len() - 1), "{objects:?}");
    }
}

#[test]
fn each_doubt_is_named_and_a_legend_settles_it() {
    let bind = |class: &str, rest: &str| format!("[[bind]]\nclass = '{class}'\n{rest}");
    let doubts: [(&[&str], _, _); 13] = [
        (
            &["TimedSwitch target=#3", "gate"],
            "guessed: `TimedSwitch` as `switch`",
            bind("TimedSwitch", "role = 'switch'"),
        ),
        (&["key cost=50", "door"], "`cost = 50`", bind("key", "role = 'key'\nignore = 'cost'")),
        (&["key", "door hp=3"], "`hp = 3` of `door`", bind("door", "role = 'door'\nignore = '*'")),
        (
            &["key", "door count=many"],
            "`count = many`",
            bind("door", "role = 'door'\nignore = 'count'"),
        ),
        (
            &["key", "door oneWay=true"],
            "`oneWay = true`",
            bind("door", "role = 'door'\nfields = { oneWay = '*' }"),
        ),
        (&["key", "door to=#1"], "`to = 1`", bind("door", "role = 'door'\nignore = 'to'")),
        (&["key", "OneWayDoor"], "guessed: `OneWayDoor`", bind("OneWayDoor", "role = 'door'")),
        (&["ExitDoor locked=true"], "guessed: `ExitDoor`", bind("ExitDoor", "role = 'ignore'")),
        (&["wall breakable=true"], "`breakable = true`", bind("wall", "role = 'wall'")),
        (&["start"], "several starts", bind("start", "role = 'start'")),
        (&["lever"], "point at no door", bind("lever", "role = 'ignore'")),
        (
            &["KeyRed", "KeyBlue", "DoorRed", "LockedDoor"],
            "`LockedDoor` as `door blue`",
            bind("LockedDoor", "role = 'door blue'"),
        ),
        (
            &["KeyRed", "DoorRed", "floor", "DoorRed"],
            "`red` is taken as kept",
            "[keys]\nRed = { spent = false }".into(),
        ),
    ];
    for (objects, assumed, legend) in doubts {
        let text = row(&[&["start"], objects, &["exit"]].concat());
        assert_assumes(Level::parse(&text), assumed);
        assert_starter_agrees(&text);
        read(&with(&format!("strict = true\n{legend}")), &text).unwrap();
    }
}

#[test]
fn a_rule_hides_no_field_that_it_does_not_name() {
    let reader = with("[[bind]]\nclass = 'Bars'\nrole = 'door'");
    for field in ["count=4", "consumesKey=true", "locked=false", "timer=5", "hp=3"] {
        let text = row(&["start", "key", &format!("Bars {field}"), "exit"]);
        assert_assumes(read(&reader, &text), &field.replace('=', " = "));
    }
}

#[test]
fn binding_one_thing_changes_no_unrelated_guess() {
    let reader = with("[[bind]]\nclass = 'Heart'\nrole = 'key heart'");
    assert_eq!(steps(&read(&reader, &row(&["start", "Heart", "door", "exit"])).unwrap()), None);
    let renamed = with("[[bind]]\nclass = 'key'\nrole = 'key small'");
    assert_eq!(steps(&read(&renamed, &row(&["start", "key", "door", "exit"])).unwrap()), Some(3));
    let graph = "graph { start [label=heart]; start -- exit [label=locked] }";
    assert_eq!(steps(&read(&with("[room-labels]\nheart = 'key heart'"), graph).unwrap()), None);
}

#[test]
fn door_objects_or_cells_can_be_separate() {
    let spent = "[keys]\n'*' = { spent = true }";
    let objects = row(&["start", "key", "door", "door", "exit"]);
    let wide = row(&["start", "key", "door", "floor", "exit"])
        .replace("x='32' width='16'", "x='32' width='32'");
    for (text, joined, separate) in
        [(&*objects, Some(4), None), (&wide, Some(4), Some(4)), ("0aAA1", Some(4), None)]
    {
        for (setting, expected) in [(false, joined), (true, separate)] {
            let level =
                read(&with(&format!("separate_doors = {setting}\n{spent}")).with_strict(), text)
                    .unwrap();
            assert_eq!(steps(&level), expected, "{text}");
            assert_eq!(Level::parse(&level.to_json()).unwrap(), level);
            assert_eq!(level.to_json().contains("\"version\":2"), expected.is_none());
        }
    }
}

#[test]
fn a_first_line_that_could_be_a_row_is_an_assumption() {
    let reader = with("[glyphs]\n' ' = 'floor'\n3 = 'floor'");
    assert_assumes(read(&reader, "1 3\n0 1"), "line 1 is taken as the size");
    for settled in ["1 3\n0 1\n0 0", "2 3\n1 3\n0 1\n0 0", "1 4\n0  1"] {
        read(&reader.clone().with_strict(), settled).unwrap();
    }
}

#[test]
fn characters_that_reorder_text_are_spelled_out() {
    assert_fails(
        Level::parse("graph { a [label=\"x\u{202e}y\u{2066}\"] }"),
        r"`x\u{202e}y\u{2066}`",
    );
}

#[test]
fn every_reader_asks_the_budget_again_and_again() {
    let rooms: Vec<String> = (0..20_000).map(|room| format!("r{room}")).collect();
    let listed: Vec<String> = rooms.iter().map(|room| format!("{{\"name\":\"{room}\"}}")).collect();
    let texts = [
        format!("digraph {{ start -> {} -> exit }}", rooms.join(" -> ")),
        format!("{{\"version\":1,\"rooms\":[{}]}}", listed.join(",")),
        row(&vec!["slime"; 4000]),
        format!("{}\n", ["#"; 300].join(",")).repeat(300),
        format!("{}\n", "#".repeat(2000)).repeat(2000),
    ];
    for text in texts {
        let asked = AtomicUsize::new(0);
        let budget = Budget::new().with_cancellation(move || asked.fetch_add(1, Relaxed) > 8);
        let error = Reader::new().parse(&text, &budget).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Exhausted(Exhausted::Cancelled), "{}", &text[..40]);
    }
}

#[test]
fn files_of_another_sort_are_called_what_they_are() {
    let faults = [
        ("version 1\n0\tarena.map\t8\t8\t1\t1\t2\t2\t1.4\n", "a MovingAI scenario"),
        (
            "// rooms\n{\"version\": 1}",
            "line 1, column 1: not a valid JSON room graph: JSON has no comments",
        ),
        (
            "{\"version\": 1, /* c */ \"rooms\": []}",
            "line 1, column 16: not a valid JSON room graph: JSON has no",
        ),
        ("{'version': 1}", "double quotes"),
        ("{\"version\": \"1\"}", "not the quoted text \"1\"; write it without quotes"),
        ("{\"tilewidth\": 8, \"tilecount\": 1}", "a Tiled tileset, not a map"),
    ];
    for (text, expected) in faults {
        assert_fails(Level::parse(text), expected);
    }
}
