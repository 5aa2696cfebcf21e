//! Blocks, plates, ice, tolls and teleports, by their names in an editor's file and in DOT.

use moonring::Budget;
use moonring::maze::{Legend, Level, Reader};

use super::scene::row;
use super::{assert_assumes, assert_fails, assert_starter_agrees, checked, read, steps, with};

#[test]
fn the_vocabulary_has_words_for_them() {
    let rows: [(&[&str], _); 13] = [
        (&["start", "PushBlock", "exit"], None),
        (&["start", "Ice", "Ice", "exit"], Some(1)),
        (&["start", "TeleportA", "wall", "LandingA", "exit"], Some(2)),
        (&["Plate hold=true opens=#3", "start", "gate", "exit"], None),
        (&["Plate hold=true opens=#4", "PushBlock", "start", "gate", "exit"], Some(4)),
        (&["Button held=true closes=#4", "PushBlock", "start", "gate open=true", "exit"], Some(2)),
        (&["RedPlate", "PushBlock", "start", "gate requires=red", "exit"], Some(4)),
        (&["BlockTarget opens=#4", "PushBlock", "start", "gate", "exit"], Some(4)),
        (&["start", "BlockTarget opens=#3", "gate", "exit"], None),
        (&["start", "Bomb", "Bridge toll=bomb", "exit"], Some(3)),
        (&["start", "Bomb", "Bridge toll=bomb", "Bridge toll=bomb", "exit"], None),
        (&["start", "switch toggles=#3 once=true", "gate open=true", "exit"], None),
        (&["start", "Puddle role=ice", "exit"], Some(1)),
    ];
    for (objects, expected) in rows {
        let level = Level::parse(&row(objects)).unwrap();
        assert_eq!((steps(&level), level.assumptions()), (expected, &[][..]), "{objects:?}");
    }
}

#[test]
fn a_crate_is_guessed_to_be_a_block_only_beside_a_plate_or_a_target() {
    assert_assumes(Level::parse(&row(&["start", "Crate", "exit"])), "left unbound: `Crate`");
    let text = row(&["PressurePlate opens=#4", "Crate", "start", "gate", "exit"]);
    assert_assumes(Level::parse(&text), "`PressurePlate` as `plate plate`");
    assert_eq!(steps(&Level::parse(&text).unwrap()), Some(4));
    assert_starter_agrees(&text);

    let text = row(&["start", "Box", "floor", "Target"]);
    let starter = Legend::starter(&text, None, &Budget::new()).unwrap();
    assert_eq!(steps(&read(&checked(&starter).with_strict(), &text).unwrap()), Some(2));
}

#[test]
fn a_teleport_needs_its_landing() {
    assert_assumes(Level::parse(&row(&["start", "Teleport", "exit"])), "left unbound: `Teleport`");
    let reader = with(
        "[[bind]]\nclass = 'Pit'\nrole = 'teleport {to}'\n[[bind]]\nclass = 'Mat'\nrole = 'landing {id}'",
    );
    let text = row(&["start", "Pit to=#4", "wall", "Mat", "exit"]);
    assert_eq!(steps(&read(&reader.with_strict(), &text).unwrap()), Some(2));
}

#[test]
fn a_door_is_linked_to_plates_or_to_switches() {
    let text = row(&["start", "Plate hold=true opens=#4", "lever opens=#4", "gate", "exit"]);
    assert_fails(Level::parse(&text), "give the door a condition");
}

#[test]
fn dot_has_tolls_and_switches_that_act_once() {
    let graphs = [
        ("start [holds=\"2 bomb\"]; start -- a -- exit [toll=bomb]", Some(2)),
        ("start [holds=bomb]; start -- a -- exit [toll=bomb]", None),
        ("a [toggles=red, once=true]; start -- a; a -- exit [when=\"not red\"]", None),
        ("a [role=\"plate red\"]; start -- a; a -- exit [when=red]", Some(2)),
    ];
    for (body, expected) in graphs {
        let level = read(&Reader::new().with_strict(), &format!("graph {{ {body} }}")).unwrap();
        assert_eq!(steps(&level), expected, "{body}");
    }
}
