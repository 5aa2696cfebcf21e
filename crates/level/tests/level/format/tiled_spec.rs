//! Where Tiled draws tiles and shapes, and what its projects and worlds add to a map.

use moonring::Budget;
use moonring::maze::{Legend, Level, Reader};
use serde_json::json;

use super::tiled::map;
use super::{assert_assumes, assert_fails, assert_reads_as, read, steps, with};

const ENDS: &str =
    "<objectgroup><object type='start'/><object type='exit' x='56' y='40'/></objectgroup>";

/// A map of 4x3 cells, whose only tileset has these attributes and contents.
fn with_tileset(attributes: &str, contents: &str, layer: &str) -> String {
    let tileset = format!("<tileset firstgid='1' {attributes}>{contents}</tileset>");
    format!("<map width='4' height='3' tilewidth='16' tileheight='16'>{tileset}{layer}{ENDS}</map>")
}

/// A layer with one tile, in the second cell of the last row.
fn one_tile(flips: u32) -> String {
    format!(
        "<layer name='L'><data encoding='csv'>0,0,0,0,0,0,0,0,0,{},0,0</data></layer>",
        1 | flips << 29
    )
}

fn solid(shape: &str) -> String {
    format!("<tile id='0'><objectgroup><object {shape}</objectgroup></tile>")
}

#[test]
fn a_tile_covers_what_its_image_or_its_collision_shapes_do() {
    let wall = "<tile id='0' type='wall'/>";
    let tall = "tilewidth='16' tileheight='32'";
    let big = "tilewidth='32' tileheight='32'";
    let corner = solid("x='0' y='16' width='16' height='16'/>");
    let tiles = [
        (big, wall, 0, "0.../.##./.##1"),
        (tall, wall, 1, "0.../..../.##1"),
        (tall, &format!("<tileoffset x='16' y='-16'/>{wall}"), 0, "0.#./..#./...1"),
        (&format!("{big} tilerendersize='grid'"), wall, 0, "0.../..../.#.1"),
        (
            big,
            "<tile id='0' type='wall'><image width='16' height='48'/></tile>",
            0,
            "0#../.#../.#.1",
        ),
        (
            big,
            "<tile id='0' type='wall' width='32' height='16'><image width='99' height='99'/></tile>",
            0,
            "0.../..../.##1",
        ),
        (big, "<tile id='0' type='key_a'/>", 0, "0.../..../.a.1"),
        (tall, "<tile id='0' type='door_a'/>", 0, "0.../.A../.A.1"),
        (big, &corner, 0, "0.../..../.#.1"),
        (big, &corner, 4, "0.../..../..#1"),
        (big, &corner, 2, "0.../.#../...1"),
        (big, &corner, 1, "0.../..#./...1"),
        (big, &corner, 5, "0.../.#../...1"),
        (
            big,
            &solid("x='0' y='0'><polygon points='0,0 34,0 0,34'/></object>"),
            0,
            "0.../.##./.#.1",
        ),
    ];
    for (attributes, contents, flips, rows) in tiles {
        assert_reads_as(Level::parse(&with_tileset(attributes, contents, &one_tile(flips))), rows);
    }
    let objects = [
        ("gid='1' x='16' y='48'", "0.../..../.#.1"),
        ("gid='2147483649' x='16' y='48'", "0.../..../..#1"),
        ("gid='1' x='16' y='48' width='64' height='32'", "0.../..../.##1"),
        ("gid='1' x='32' y='0' rotation='90'", "0.#./..../...1"),
    ];
    for (object, rows) in objects {
        let layer = format!("<objectgroup><object {object}/></objectgroup>");
        assert_reads_as(Level::parse(&with_tileset(big, &corner, &layer)), rows);
    }
    let all = with("[[bind]]\ngid = 1\nrole = 'wall'\ncells = 'all'");
    assert_reads_as(read(&all, &with_tileset(big, &corner, &one_tile(0))), "0.../.##./.##1");
}

#[test]
fn json_tilesets_say_the_same() {
    let shapes = json!({ "objects": [{ "x": 0, "y": 0, "width": 16, "height": 16 }] });
    let tiles = json!([{ "id": 0, "image": "a.png", "imagewidth": 16, "imageheight": 32, "objectgroup": shapes }]);
    let tilesets = json!([{ "firstgid": 1, "tileoffset": { "x": 16, "y": 0 }, "tiles": tiles }]);
    let ends = json!([{ "type": "start", "point": true }, { "type": "exit", "x": 40, "y": 24 }]);
    let layers = json!([{ "data": [0, 0, 0, 1, 0, 0] }, { "objects": ends }]);
    let map = json!({ "width": 3, "height": 2, "tilewidth": 16, "tileheight": 16, "tilesets": tilesets, "layers": layers });
    assert_reads_as(Level::parse(&map.to_string()), "0#./..1");
}

#[test]
fn a_collision_shape_that_holds_no_centre_is_an_assumption() {
    let text = with_tileset("", &solid("x='0' y='0' width='16' height='3'/>"), &one_tile(0));
    assert_assumes(Level::parse(&text), "left unbound: tile 0");
    assert_reads_as(Level::parse(&text), "0.../..../...1");
    assert_reads_as(
        read(&with("[[bind]]\ngid = 1\nrole = 'wall'").with_strict(), &text),
        "0.../..../.#.1",
    );
}

#[test]
fn not_every_tile_of_a_layer_of_walls_need_be_one() {
    let walls = one_tile(0).replace("'L'", "'Walls'");
    let passable =
        "<tile id='0'><properties><property name='solid' value='false'/></properties></tile>";
    assert_reads_as(Level::parse(&with_tileset("", passable, &walls)), "0.../..../...1");
    assert_assumes(
        Level::parse(&with_tileset("", "<tile id='0' type='ladder'/>", &walls)),
        "`ladder` as `wall`",
    );
}

#[test]
fn a_capsule_has_round_ends() {
    let capsule = "<objectgroup><object type='wall' x='5' y='2' width='86' height='44'><capsule/></object>\
        <object type='start'/><object type='exit' x='88' y='40'/></objectgroup>";
    assert_reads_as(Level::parse(&map(6, 3, capsule)), "0####./######/.####1");
}

#[test]
fn a_list_property_is_a_lock() {
    for (items, expected) in [
        ("", Some(3)),
        ("<item value='a'/>", Some(3)),
        ("<item value='a'/><item value='b'/>", None),
    ] {
        let objects = format!(
            "<objectgroup><object type='start'/><object type='key_a' x='16'/><object type='exit' x='48'/>\
             <object type='Door' x='32'><properties><property name='needs' type='list'>{items}</property></properties></object></objectgroup>"
        );
        assert_eq!(steps(&Level::parse(&map(4, 1, &objects)).unwrap()), expected, "{items}");
    }
}

/// Writes files to a new folder, and reads the first.
fn in_folder(reader: &Reader, files: &[(&str, &str)]) -> moonring::Result<Level> {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    let path = folder.path().join(files[0].0);
    let level = reader.read(&path, &Budget::new())?.remove(0);
    let starter = with(&Legend::starter_for_file(&path, &Budget::new())?);
    assert!(starter.read(&path, &Budget::new()).is_ok());
    Ok(level)
}

#[test]
fn an_instance_s_shape_overrides_its_template_s() {
    let template =
        "<template><object type='wall'><polygon points='0,0 48,0 48,48 0,48'/></object></template>";
    let layer = "<objectgroup><object template='t.tx' x='24' y='8'><polyline points='0,0 0,16'/></object></objectgroup>";
    let files = [("m.tmx", &*with_tileset("", "", layer)), ("t.tx", template)];
    assert_reads_as(in_folder(&Reader::new(), &files), "0#../.#../...1");
}

#[test]
fn a_project_gives_defaults_and_the_names_of_enums() {
    let lock = json!([{ "name": "needs", "type": "int", "propertyType": "Keys", "value": 1 }]);
    let project = json!({ "propertyTypes": [
        { "type": "class", "name": "Door", "members": [{ "name": "lock", "type": "class", "propertyType": "Lock", "value": {} }] },
        { "type": "class", "name": "Lock", "members": lock },
        { "type": "class", "name": "Crate", "members": [{ "name": "solid", "type": "bool", "value": true }] },
        { "type": "enum", "name": "Keys", "storageType": "int", "values": ["a", "b"], "valuesAsFlags": true },
    ]})
    .to_string();
    let needs = |bits: u8| {
        let needs =
            format!("<property name='needs' type='int' propertytype='Keys' value='{bits}'/>");
        format!(
            "<properties><property name='lock' type='class' propertytype='Lock'><properties>{needs}</properties></property></properties>"
        )
    };
    let reader = with("[glyphs]\n'&' = 'door a + b'");
    for (properties, rows) in
        [(String::new(), "0A#1"), (needs(2), "0B#1"), (needs(3), "0&#1"), (needs(0), "0.#1")]
    {
        let objects = format!(
            "<objectgroup><object type='start'/><object type='Door' x='16'>{properties}</object>\
             <object type='Crate' x='32'/><object type='exit' x='48'/></objectgroup>"
        );
        let level = in_folder(
            &Reader::new(),
            &[("maps/m.tmx", &map(4, 1, &objects)), ("g.tiled-project", &project)],
        );
        assert_eq!(super::bare(&level.unwrap()), super::bare(&read(&reader, rows).unwrap()));
    }
    let files = [("m.tmx", &*with_tileset("", "", "")), ("g.tiled-project", "{")];
    assert_assumes(in_folder(&Reader::new(), &files), "`g.tiled-project` cannot be read");
}

#[test]
fn a_world_joins_its_maps() {
    let room = |one: &str, other: &str| {
        let link = "<properties><property name='target' type='object' value='2'/></properties>";
        let link = if one == "lever" { link } else { "" };
        map(
            2,
            1,
            &format!(
                "<objectgroup><object id='1' type='{one}'>{link}</object><object id='2' type='{other}' x='16'/></objectgroup>"
            ),
        )
    };
    let maps = [
        ("m_0_0.tmx", room("start", "floor")),
        ("m_1_0.tmx", room("lever", "gate")),
        ("m_2_0.tmx", room("floor", "exit")),
    ];
    let world = |reader: &Reader, world: serde_json::Value| {
        let world = world.to_string();
        let maps = maps.each_ref().map(|(name, text)| (*name, &**text));
        in_folder(reader, &[&[("w.world", &*world)], &maps[..]].concat())
    };
    let listed = |last: i32| {
        let at = |index: usize, x: i32| json!({ "fileName": maps[index].0, "x": x, "y": -16 });
        json!({ "type": "world", "maps": [at(0, -32), at(1, 0), at(2, last)] })
    };
    assert_eq!(steps(&world(&Reader::new().with_strict(), listed(32)).unwrap()), Some(5));
    assert_eq!(steps(&world(&Reader::new(), listed(48)).unwrap()), None);
    let pattern = json!({ "regexp": r"m_(\d+)_(\d+)\.tmx", "multiplierX": 32, "multiplierY": 16, "offsetX": -64 });
    assert_eq!(steps(&world(&Reader::new(), json!({ "patterns": [pattern] })).unwrap()), Some(5));
    assert_reads_as(world(&Reader::new().with_level("m_2_0").with_start(0, 0), listed(32)), "01");
    assert_fails(
        world(&Reader::new(), json!({ "maps": [{ "fileName": "gone.tmx" }] })),
        "the map `gone.tmx` is missing",
    );
}
