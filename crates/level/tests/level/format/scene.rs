//! Guesses and legends, which all the editors' formats share.

use moonring::maze::Level;

use super::tiled::{CRYPT, map};
use super::{
    assert_assumes, assert_fails, assert_reads_as, assert_starter_agrees, read, steps, with,
};

/// A row of objects with the ids 1, 2 and so on. Each is `class`, then any `field=value`, where a
/// value of `#2` is a link and the field `NAME` is the object's own name.
pub(super) fn row(objects: &[&str]) -> String {
    let object = |(index, object): (usize, &&str)| {
        let mut words = object.split(' ');
        let class = words.next().unwrap();
        let mut name = "";
        let mut fields = Vec::new();
        for (field, value) in words.map(|word| word.split_once('=').unwrap()) {
            match value.strip_prefix('#') {
                _ if field == "NAME" => name = value,
                Some(id) => {
                    fields.push(format!("<property name='{field}' type='object' value='{id}'/>"));
                }
                None => fields.push(format!("<property name='{field}' value='{value}'/>")),
            }
        }
        let id = index + 1;
        let x = 16 * index;
        let fields = fields.concat();
        format!(
            "<object id='{id}' type='{class}' name='{name}' x='{x}' width='16' height='16'><properties>{fields}</properties></object>"
        )
    };
    let all: String = objects.iter().enumerate().map(object).collect();
    map(objects.len(), 1, &format!("<objectgroup name='things'>{all}</objectgroup>"))
}

#[test]
fn a_flag_makes_a_guessed_kind_spent() {
    for (key, door, expected) in [
        ("key spent=true", "door", None),
        ("key Consumable=1", "door", None),
        ("key", "door consumesKey=true", None),
        ("key spent=false", "door", Some(5)),
    ] {
        let text = row(&["start", key, door, "floor", "door", "exit"]);
        let level = Level::parse(&text).unwrap();
        assert_eq!(steps(&level), expected, "{key}, {door}");
        assert_starter_agrees(&text);
        let overruled = read(&with("[keys]\nkey = { spent = false }"), &text).unwrap();
        assert_eq!(steps(&overruled), Some(5));
    }
}

#[test]
fn obvious_names_need_no_legend() {
    let rows = [
        ["start", "key_a", "door_a", "exit", "wall"],
        ["PlayerStart", "KeyA", "DoorA", "LevelExit", "Collision"],
        ["PLAYERSTART", "KEYA", "DOOR_A_LEFT", "EXIT", "WALLS"],
        ["Spawn", "Key color=A", "Door lockedWith=KeyA", "ExitDoor", "StoneWall"],
        [" NAME=Player", "Item type=KeyA", "WoodenDoor key=a", " NAME=goal", " solid=true"],
        [
            " player_spawn=player_spawn",
            " key=a",
            " door=a tile=Wall",
            " isExit=true",
            " walkable=false",
        ],
        ["hero", "key NAME=a", "gate NAME=a", "finish", " solidType=Full"],
        ["player", "key_a", "LockedDoor", "exit_1", "obstacle"],
    ];
    for objects in rows {
        assert_reads_as(Level::parse(&row(&objects)), "0aA1#");
        assert_starter_agrees(&row(&objects));
    }
}

#[test]
fn names_that_only_look_obvious_are_left_unbound_and_said() {
    let others = [
        "enemy_spawn",
        "Monkey",
        "Block",
        "exit_sign",
        "torch_wall",
        "Chest requireKey=true",
        "Lift end=5",
        "portal",
    ];
    let level = Level::parse(&row(&[&["start", "exit"], &others[..]].concat())).unwrap();
    let unbound = level.assumptions().iter().find(|text| text.starts_with("left unbound")).unwrap();
    assert!(
        others.iter().all(|name| unbound.contains(name.split(' ').next().unwrap())),
        "{unbound}"
    );
    assert_reads_as(Ok(level), "01........");
}

#[test]
fn keys_open_the_doors_that_they_should() {
    let pairs = [
        ("key", "door", true),
        ("key_red", "door_blue", false),
        ("key NAME=red", "door NAME=blue", false),
        ("key1", "door2", false),
        ("key", "door_red", false),
        ("key", "door NAME=front", true),
        ("RedKey", "Door color=Red", true),
        ("slime", "door", false),
        ("slime", "door locked=false", true),
        ("slime", "Door lockedWith=", true),
    ];
    for (key, door, opens) in pairs {
        let level = Level::parse(&row(&["start", key, door, "exit"])).unwrap();
        assert_eq!(steps(&level).is_some(), opens, "{key}, {door}");
    }
}

#[test]
fn a_switch_is_the_key_of_what_it_points_at() {
    let rows: [(&[&str], _); 6] = [
        (&["button target=#4", "", "start", "door", "exit"], Some(6)),
        (&["lever target=#2", "relay next=#4", "start", "SecretWall", "exit"], Some(6)),
        (&["button target=#4", "button target=#4", "start", "door", "exit"], Some(4)),
        (&["key", "key", "start", "door key=#1", "door key=#2", "exit"], Some(7)),
        (&["key_a", "button target=#4", "start", "door_a", "exit"], Some(6)),
        (&["start", "door", "button target=#2", "exit"], None),
    ];
    for (objects, expected) in rows {
        assert_eq!(steps(&Level::parse(&row(objects)).unwrap()), expected, "{objects:?}");
        assert_starter_agrees(&row(objects));
    }
    let two_doors = row(&["start", "button a=#3 b=#5", "door", "", "door", "exit"]);
    assert_eq!(steps(&read(&with("[keys]\n'*' = { spent = true }"), &two_doors).unwrap()), Some(5));
}

#[test]
fn the_first_rule_that_matches_counts_and_the_rest_is_guessed() {
    let reader = with(
        "[[bind]]\nclass = 'gem'\nfields = { hue = 'x*' }\nrole = 'wall'
         [[bind]]\nclass = ['gem', 'orb']\nrole = 'key {hue}'
         [[bind]]\nid = 5\nrole = ['door a', 'exit']
         [[bind]]\nclass = 'wall'\nname = ''\nrole = 'floor'",
    );
    let text = row(&["start", "Gem hue=a", "gem hue=xy", "gem", "", "wall", "wall NAME=w"]);
    let expected = read(&with("[glyphs]\n'!' = ['door a', 'exit']"), "0a#.!.#").unwrap();
    assert_eq!(super::bare(&read(&reader, &text).unwrap()), super::bare(&expected));
}

#[test]
fn a_legend_can_pair_portals_and_wall_the_background() {
    let reader = with("background = 'wall'\n[[bind]]\nclass = 'warp'\nrole = 'portal {pair}'");
    assert_eq!(
        steps(
            &read(&reader, &row(&["start", "floor", "warp to=#5", "", "warp to=#3", "exit"]))
                .unwrap()
        ),
        Some(3)
    );
    let one_link = row(&["start", "warp to=#4", "", "warp", "exit"]);
    assert_eq!(steps(&read(&reader, &one_link).unwrap()), Some(2));
    assert_eq!(steps(&read(&reader, &row(&["start", "", "exit"])).unwrap()), None);
}

#[test]
fn keys_finds_a_guessed_kind_however_it_is_spelled() {
    for name in ["red", "Red", "KeyRed"] {
        let level = read(&with(&format!("[keys]\n{name} = {{ spent = true }}")), CRYPT).unwrap();
        assert!(level.to_json().contains(r#"["red",true]"#), "{name}");
    }
}

#[test]
fn a_lock_may_be_a_list_or_have_a_count() {
    let doors = [
        ("needs=red,blue", true),
        ("needs=red,green", false),
        ("needs=red needs=green", false),
        ("needs=red needs=red", true),
        ("needs=blue needs=blue", false),
        ("needs=", true),
        ("keys=red,blue", true),
        ("color=red count=2", true),
        ("color=red keysRequired=3", false),
        ("color=green count=0", true),
        ("color=green open=true", true),
    ];
    for (fields, opens) in doors {
        let text = row(&["start", "KeyRed amount=2", "KeyBlue", &format!("Door {fields}"), "exit"]);
        assert_eq!(steps(&Level::parse(&text).unwrap()).is_some(), opens, "{fields}");
        assert_starter_agrees(&text);
    }
}

#[test]
fn any_field_can_be_filled_into_any_role() {
    let level = |role: &str, things: &[&str]| {
        let reader = with(&format!("[[bind]]\nclass = 'X'\nrole = '{role}'"));
        read(&reader, &row(&[&["start"], things, &["exit"]].concat()))
    };
    let rows: [(_, &[&str], _); 12] = [
        ("one-way {direction}", &["X direction=East"], Some(2)),
        ("one-way {direction}", &["X direction=left"], None),
        ("{is}", &["X is=wall"], None),
        ("door {needs}", &["key_a", "key_b", "X needs=a,b"], Some(4)),
        ("door {needs}", &["key_a", "X needs=a needs=b"], None),
        ("door {needs}", &["X needs="], Some(2)),
        ("door {n} a", &["key_a", "X n=2"], None),
        ("door {n} a", &["X n=0"], Some(2)),
        ("key {count}", &["X count=2.0", "door count=2"], Some(3)),
        ("portal {target}", &["X target=#4", "wall", "X target=#2"], Some(2)),
        ("portal {target}", &["X NAME=p target=q", "wall", "X NAME=q target=p"], Some(2)),
        ("portal {target}", &["X target=blue", "wall", "X target=blue"], Some(2)),
    ];
    for (role, things, expected) in rows {
        let level = level(role, things).unwrap();
        assert_eq!((steps(&level), level.assumptions()), (expected, &[][..]), "{role} {things:?}");
    }
    assert_assumes(level("portal {target}", &["X target=#4", "wall", "X"]), "lead both ways");
    assert_fails(
        level("one-way {to}", &["X to=in"]),
        "`X` (id 2): `one-way` needs up, down, left or right, not `in`",
    );
    assert_fails(level("door {count} a", &["X count=-1"]), "not a count of keys");
}
