//! A verdict never rests on a guess: each kind of thing that a file may hold is settled or asked.

use std::fmt::Write;
use std::path::Path;

use moonring::maze::{Legend, Level, Reader};
use moonring::{Budget, ErrorKind, Exhausted, Result};
use serde_json::{Value, json};

use super::scene::row;
use super::tiled::map;
use super::{
    assert_assumes, assert_fails, assert_reads_as, assert_starter_agrees, checked, read, steps,
    with,
};

const ENDS: &str = "<objectgroup name='ends'><object name='Player' x='8' y='8'/><object name='Exit' x='56' y='8'/></objectgroup>";

/// The level of the first of some files.
fn among(files: &[(&str, &str)], reader: Reader) -> Result<Level> {
    let reader = reader.with_files(files.to_vec());
    Ok(reader.read(files[0].0, &Budget::new())?.remove(0))
}

fn layer(name: &str, attributes: &str, tiles: &str) -> String {
    format!("<layer name='{name}' {attributes}><data encoding='csv'>{tiles}</data></layer>")
}

fn property(name: &str, value: &str) -> String {
    format!("<properties><property name='{name}' value='{value}'/></properties>")
}

fn asked(text: &str, reader: Reader) -> Value {
    reader.with_files(vec![("level", text)]).read_asking(Path::new("level"), &Budget::new()).1
}

#[test]
fn all_that_a_map_holds_beside_its_things_is_asked() {
    let key = "<object name='Key' x='24' y='8'/>";
    let gravity = property("gravity", "9.8");
    let parts = [
        (gravity.clone(), "`gravity = 9.8`"),
        (property("spent", "small"), "`spent = small`"),
        (property("dark", ""), "`dark = `"),
        (format!("<tileset firstgid='20' name='ice'>{gravity}</tileset>"), "`gravity = 9.8`"),
        (format!("<objectgroup name='empty'>{gravity}</objectgroup>"), "`gravity = 9.8`"),
        (
            format!("<objectgroup name='keys'>{gravity}{key}</objectgroup>"),
            "`gravity = 9.8` of `Key`",
        ),
        (
            format!("<group>{gravity}<objectgroup>{key}</objectgroup></group>"),
            "`gravity = 9.8` of `Key`",
        ),
        (format!("<objectgroup visible='0'>{key}</objectgroup>"), "`visible = false` of `Key`"),
        (
            format!("<group visible='0'><objectgroup>{key}</objectgroup></group>"),
            "`visible = false`",
        ),
        (
            "<objectgroup><object name='Key' x='24' y='8' visible='0'/></objectgroup>".into(),
            "`visible = false`",
        ),
        (
            "<imagelayer name='Cliffs'><image source='a.png'/></imagelayer>".into(),
            "the image of layer `Cliffs`",
        ),
        (
            "<objectgroup><object type='Sign'><text>hi</text></object></objectgroup>".into(),
            "left unbound: `Sign`",
        ),
        (
            "<objectgroup name='zones'><object x='16' width='16' height='16'/></objectgroup>"
                .into(),
            "objects of layer `zones`",
        ),
        (layer("Water", "", "0,9,9,0"), "of layer `Water` (2 cells, from row 1, column 2)"),
        (
            layer("Floor", "", "9,0,0,9") + &layer("Walls", "", "0,0,0,0"),
            "cells with nothing on them (2 cells",
        ),
        (
            format!(
                "<objectgroup><object name='Zone' x='24' y='8'>{}</object></objectgroup>",
                property("key", "red")
            ),
            "guessed: `Zone`",
        ),
    ];
    for (part, assumed) in parts {
        let text = map(4, 1, &format!("{part}{ENDS}"));
        assert_assumes(Level::parse(&text), assumed);
        assert_starter_agrees(&text);
    }
    let of_a_class = map(4, 1, ENDS).replacen("<map ", "<map class='Platformer' ", 1);
    assert_assumes(Level::parse(&of_a_class), "`class = Platformer`");
    assert_starter_agrees(&of_a_class);
}

#[test]
fn what_cannot_change_the_answer_is_not_asked() {
    let walls = layer("Walls", "", "0,0,0,0,9,9,9,9,0,0,0,0");
    let parts = [
        property("music", "cave.ogg"),
        layer("Collisions", "visible='0'", "0,0,0,0,9,9,9,9,0,0,0,0"),
        layer("Floor", "", "8,8,8,8,0,0,0,0,0,0,0,0"),
        layer("Decor", "", "7,0,7,0,0,0,0,0,0,0,0,7"),
        layer("Water", "", "0,0,0,0,0,0,0,0,0,0,0,0"),
        "<objectgroup><object><text>to do</text></object></objectgroup>".into(),
        format!(
            "<objectgroup><object name='Slime' x='24' y='8'>{}</object></objectgroup>",
            property("role", "ignore")
        ),
    ];
    for part in parts {
        let text = map(4, 3, &format!("{part}{walls}{ENDS}"));
        assert_reads_as(read(&Reader::new().with_strict(), &text), "0..1/####/....");
    }
    let other_levels = "[keys]\nbomb = { spent = true }\n[[bind]]\nlayer = 'Lava'\nrole = 'wall'";
    read(&with(other_levels).with_strict(), &row(&["start", "key", "door", "exit"])).unwrap();
}

#[test]
fn spending_is_open_until_something_says() {
    let text = row(&["start", "SmallKey", "SmallDoor", "floor", "SmallDoor", "SmallKey", "exit"]);
    assert_assumes(Level::parse(&text), "`small` is taken as kept");
    assert_assumes(
        read(&with("[[bind]]\nclass = 'SmallKey'\nrole = 'key small'"), &text),
        "taken as kept",
    );
    assert_assumes(read(&with("[keys]\nsmal = { spent = true }"), &text), "`smal`, which no key");
    let glyphs = "[glyphs]\nk = 'key small'\nD = 'door small'\n[keys]\nsmal = { spent = true }";
    assert_assumes(read(&with(glyphs), "0kD.D1"), "did you mean `small`?");
    assert_eq!(
        steps(&read(&with("[keys]\nsmall = { spent = true }").with_strict(), &text).unwrap()),
        None
    );
}

#[test]
fn loose_names_are_guessed_and_asked() {
    let rows: [(&[&str], _); 5] = [
        (&["Spawn_spot", "floor", "Exit_spot"], Some(2)),
        (&["Player", "floor", "Stairs"], Some(2)),
        (&["StairsUp", "floor", "StairsDown"], Some(2)),
        (&["start", "Door starts_locked=true", "exit"], None),
        (&["lever", "start", "gate requires=#1 requires=#4", "button", "exit"], None),
    ];
    for (objects, expected) in rows {
        let level = Level::parse(&row(objects)).unwrap();
        assert_eq!((steps(&level), level.walkers()), (expected, 1), "{objects:?}");
        assert_starter_agrees(&row(objects));
    }
    assert_assumes(Level::parse(&row(&["Player", "Stairs"])), "guessed: `Stairs` as `exit`");
}

#[test]
fn a_property_with_an_empty_value_is_there() {
    let marked =
        format!("<tileset firstgid='9'><tile id='0'>{}</tile></tileset>", property("blocks", ""));
    let text = map(4, 1, &format!("{marked}{}{ENDS}", layer("base", "", "0,9,10,0")));
    let legend = "[[bind]]\nfields = { blocks = '*' }\nrole = 'wall'\n[[bind]]\nrole = 'ignore'\nlayer = 'base'";
    assert_reads_as(read(&with(legend).with_strict(), &text), "0#.1");
}

#[test]
fn a_thin_door_shuts_the_cells_that_it_lies_along() {
    let door = "<objectgroup><object name='DoorA' x='16' width='3' height='32'/></objectgroup>";
    let text = map(4, 2, &format!("{door}{ENDS}"));
    assert_reads_as(Level::parse(&text), "0A.1/.A..");
    assert_assumes(Level::parse(&text), "hold no cell's centre");
    let legend = "[[bind]]\nname = 'DoorA'\nrole = 'door a'\ncells = 'all'";
    assert_reads_as(read(&with(legend).with_strict(), &text), "0A.1/.A..");
}

#[test]
fn ends_inside_a_wall_are_asked() {
    let outline = "<objectgroup><object type='wall'><polygon points='0,0 64,0 64,16 0,16'/></object></objectgroup>";
    assert_assumes(Level::parse(&map(4, 1, &format!("{outline}{ENDS}"))), "lie on a wall");
}

#[test]
fn ids_belong_to_a_map_whatever_its_file_is_called() {
    let west = row(&["start", "lever target=#3", "gate"]);
    let east = row(&["floor", "floor", "gate", "exit"]);
    let world = json!({ "maps": [{ "fileName": "west/room.tmx" }, { "fileName": "east/room.tmx", "x": 48 }] });
    let files =
        [("two.world", &*world.to_string()), ("west/room.tmx", &west), ("east/room.tmx", &east)];
    assert_eq!(steps(&among(&files, Reader::new()).unwrap()), None);
    let opened = with("[[bind]]\nid = 'east/room:3'\nrole = 'floor'");
    assert_eq!(steps(&among(&files, opened).unwrap()), Some(6));
}

#[test]
fn the_members_of_a_class_belong_to_their_property() {
    let class =
        |name: &str, members: Value| json!({ "type": "class", "name": name, "members": members });
    let colour = |colour: &str| json!([{ "name": "color", "type": "string", "value": colour }]);
    let member = |name: &str, class: &str| json!({ "name": name, "type": "class", "propertyType": class, "value": {} });
    let door = class("Door", json!([member("glow", "Glow"), member("lock", "Lock")]));
    let project = json!({ "propertyTypes": [door, class("Glow", colour("red")), class("Lock", colour("blue"))] });
    for (key, expected) in [("KeyRed", None), ("KeyBlue", Some(3))] {
        let map = row(&["start", key, "Door", "exit"]);
        let files = [("a.tmx", &*map), ("game.tiled-project", &project.to_string())];
        assert_eq!(steps(&among(&files, Reader::new()).unwrap()), expected);
    }
    let unknown = row(&["start", "KeyRed", "DoorRed glow=?", "exit"])
        .replace("value='?'", "type='class' propertytype='Glow'");
    assert_assumes(Level::parse(&unknown), "`glow.defaults = Glow`");
}

#[test]
fn a_file_of_object_types_gives_defaults() {
    let map = row(&["start", "KeyRed", "Door", "exit"]);
    let project = ("game.tiled-project", r#"{"objectTypesFile": "types"}"#);
    let xml = "<objecttypes><objecttype name='Door'><property name='color' type='string' default='blue'/></objecttype></objecttypes>";
    let json = r#"[{"name": "Door", "properties": [{"name": "color", "type": "string", "value": "blue"}]}]"#;
    for types in [xml, json] {
        let level = among(&[("a.tmx", &map), project, ("types", types)], Reader::new());
        assert_eq!(steps(&level.unwrap()), None);
    }
    assert_assumes(among(&[("a.tmx", &map), project], Reader::new()), "classes have no defaults");
    let plain = row(&["start", "Key", "Door", "exit"]);
    assert_assumes(among(&[("a.tmx", &plain)], Reader::new()), "no Tiled project was found");
}

#[test]
fn an_edge_leads_as_it_is_drawn() {
    let edges = [
        ("start -> exit [dir=both, arrowtail=none]", Some(1)),
        ("start -> exit [dir=both, arrowhead=none]", None),
        ("exit -> start [arrowhead=none]", Some(1)),
    ];
    for (edge, expected) in edges {
        let text = format!("digraph {{ {edge} }}");
        assert_eq!(steps(&Level::parse(&text).unwrap()), expected, "{edge}");
        assert_assumes(Level::parse(&text), "draws them");
    }
    let ignored = with("[passage-labels]\n'arrowhead=none' = 'ignore'").with_strict();
    assert_eq!(steps(&read(&ignored, "digraph { exit -> start [arrowhead=none] }").unwrap()), None);
    read(&Reader::new().with_strict(), "digraph { start -> exit [arrowtail=none] }").unwrap();
}

#[test]
fn a_label_is_settled_only_as_a_whole() {
    let doubts = [
        ("side [label=\"fake key\"]", "guessed: `fake key`"),
        ("side [label=\"key room\"]", "guessed: `key room`"),
        ("side [gives=red]", "guessed: `gives=red`"),
        ("side [label=\"secret exit\"]", "guessed: `secret exit`"),
        ("start -- door1", "left unbound: room `door1`"),
        ("start -- side [label=\"broken door\"]", "guessed: `broken door`"),
        ("side [key=red]; start -- side [locked=true]", "`locked=true` on a passage as `door red`"),
    ];
    for (statement, assumed) in doubts {
        let text = format!("graph {{ start -- exit; {statement} }}");
        assert_assumes(Level::parse(&text), assumed);
        assert_starter_agrees(&text);
    }
    let roles = "graph { a [role=start]; b [role=\"key 2 gem\"]; c [role=exit]; a -- b; a -- c [role=\"door 2 gem\"] }";
    assert_eq!(steps(&read(&Reader::new().with_strict(), roles).unwrap()), Some(3));
}

#[test]
fn the_goal_keys_is_settled_only_if_each_door_has_a_key() {
    assert_eq!(Level::parse("0aAb").unwrap().assumptions(), [""; 0]);
    assert_assumes(Level::parse("0a.#E"), "`E` (1 cell, at row 1, column 5)");
    assert_eq!(
        read(&Reader::new().with_goal(moonring::maze::Goal::Keys), "0a.#E").unwrap().assumptions(),
        [""; 0]
    );
}

#[test]
fn titles_are_no_rows() {
    for comment in ["; cellar, by me\n", ";1\n\n", "// a\r\n// b\r\n"] {
        assert_reads_as(read(&Reader::new().with_strict(), &format!("{comment}0a\nA1")), "0a/A1");
    }
    for title in ["@size=(10,10)", "Level 1", "# The cellar", "name: cellar"] {
        let text = format!("{title}\n0a\nA1");
        assert_reads_as(Level::parse(&text), "0a/A1");
        assert_assumes(Level::parse(&text), "is taken as a title");
        assert_starter_agrees(&text);
    }
    let several = Reader::new().parse("; one\n1 2\n01\n; two\n1 3\n0.1", &Budget::new()).unwrap();
    assert_eq!(several.iter().map(steps).collect::<Vec<_>>(), [Some(1), Some(2)]);
    assert_fails(Level::parse("; one\n0?1"), "line 2, column 2");
    assert_fails(Level::parse("abc_1\n0...."), "line 1, column 4");
    assert_reads_as(Level::parse(";0;1\n#;#;#"), ".01/###");
}

#[test]
fn minigrid_does_not_tell_green_from_grey() {
    let printed = ">>KGLGGG";
    let starter = Legend::starter(printed, None, &Budget::new()).unwrap();
    assert_assumes(read(&with(&starter), printed), "draft");
    read(&checked(&starter).with_strict(), printed).unwrap();
    assert_assumes(read(&checked(&starter.replace("-or-grey", "")), printed), "green and grey");
}

#[test]
fn a_legend_can_hold_the_ends() {
    let reader = with("start = [1, 2]\nexit = [[1, 3], [1, 5]]");
    assert_reads_as(read(&reader, "0..1."), ".01.1");
    assert_reads_as(read(&reader.clone().with_start(0, 3), "0..1."), "..101");
    assert_eq!(steps(&read(&reader, "graph { start -- exit }").unwrap()), Some(1));
}

#[test]
fn things_of_a_kind_share_a_question_that_has_their_cells() {
    let mut tiles = String::new();
    (0..300).for_each(|cell| _ = write!(tiles, "{},", 9 + cell % 50));
    let text = map(20, 15, &format!("{}{ENDS}", layer("Water", "", &tiles)));
    let all = asked(&text, Reader::new());
    let [assumption] = &all["assumptions"].as_array().unwrap()[..] else { panic!("{all}") };
    let [question] = &assumption["questions"].as_array().unwrap()[..] else { panic!("{all}") };
    assert_eq!(question["entry"], json!({ "bind": { "layer": "Water" } }));
    assert_eq!(
        (&question["count"], question["cells"].as_array().unwrap().len()),
        (&json!(300), 300)
    );
    assert_eq!(asked("#.\n..", Reader::new())["outline"], json!(["#.", ".."]));
}

#[test]
fn a_legend_is_read_within_the_memory_limit() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("legend.toml");
    std::fs::write(&path, "[[bind]]\nclass = 'a'\nrole = 'wall'\n".repeat(30_000)).unwrap();
    let error = Legend::load(&path, &Budget::new().with_memory_limit(8 << 20)).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Exhausted(Exhausted::Memory));
}
