use moonring::Budget;
use moonring::maze::{Level, Reader};
use serde_json::{Value, json};

use super::{
    assert_assumes, assert_fails, assert_reads_as, assert_starter_agrees, assert_survives_damage,
    read, with,
};

fn entity(class: &str, px: [i32; 2], size: [i32; 2], pivot: [f64; 2], fields: &Value) -> Value {
    let fields = fields.as_object().into_iter().flatten();
    let fields: Vec<_> =
        fields.map(|(name, value)| json!({ "__identifier": name, "__value": value })).collect();
    json!({ "__identifier": class, "iid": class, "px": px, "width": size[0], "height": size[1], "__pivot": pivot, "fieldInstances": fields })
}

/// A level of 16-pixel cells. `rows` has the IntGrid's values as digits.
fn level(name: &str, [x, y]: [i32; 2], rows: &[&str], entities: &[Value]) -> Value {
    let wide = rows[0].len();
    let high = rows.len();
    let layer = |name, sort, list: &str, items: Value| json!({ "__identifier": name, "__type": sort, "__cWid": wide, "__cHei": high, "__gridSize": 16, list: items });
    let values: Vec<u8> = rows.concat().bytes().map(|digit| digit - b'0').collect();
    let layers = [
        layer("Entities", "Entities", "entityInstances", json!(entities)),
        layer("Grid", "IntGrid", "intGridCsv", json!(values)),
    ];
    json!({ "identifier": name, "worldX": x, "worldY": y, "pxWid": 16 * wide, "pxHei": 16 * high, "layerInstances": layers })
}

fn project(layout: &str, levels: &[Value]) -> String {
    let values = ["walls", "start", "exit"].into_iter().zip(1..);
    let values: Vec<_> =
        values.map(|(name, value)| json!({ "value": value, "identifier": name })).collect();
    let defs = json!({ "layers": [{ "identifier": "Grid", "intGridValues": values }] });
    json!({ "jsonVersion": "1.5.3", "worldLayout": layout, "defs": defs, "levels": levels })
        .to_string()
}

#[test]
fn entities_stand_by_their_pivots() {
    let entities = [
        entity("Item", [24, 32], [20, 20], [0.5, 1.0], &json!({ "type": "KeyA" })),
        entity("Door", [40, 32], [12, 32], [0.5, 1.0], &json!({ "lockedWith": "KeyA" })),
        entity("Door", [16, 0], [16, 16], [0.0, 0.0], &json!({ "lockedWith": null })),
    ];
    let text = project("Free", &[level("Only", [-1, -1], &["2000", "1003"], &entities)]);
    assert_reads_as(Level::parse(&text), "0.A./#aA1");
    assert_eq!(read(&Reader::new().with_level("only"), &text).unwrap().name(), Some("Only"));
    assert_reads_as(
        read(&with("[[bind]]\nlayer = 'Grid'\nvalue = 1\nrole = 'exit'"), &text),
        "0.A./1aA1",
    );
    assert_starter_agrees(&text);
    assert_survives_damage(&text);
}

#[test]
fn levels_are_read_apart_by_name_or_joined() {
    let levels =
        [level("West", [-32, 0], &["23"], &[]), level("East", [0, -16], &["23", "01"], &[])];
    let text = project("Free", &levels);
    assert_eq!(Reader::new().parse(&text, &Budget::new()).unwrap().len(), 2);
    assert_reads_as(read(&Reader::new().with_level("East"), &text), "01/.#");
    assert_fails(
        read(&Reader::new().with_level("Est"), &text),
        "has `West`, `East`; did you mean `East`?",
    );

    let world = Reader::new().with_world();
    assert_reads_as(read(&world, &text), "##01/01.#");
    assert_reads_as(read(&world, &project("LinearHorizontal", &levels)), "0101/##.#");
    assert_reads_as(read(&world, &project("LinearVertical", &levels)), "01/01/.#");
    let worlds = text
        .replace("\"levels\":[", "\"worlds\":[{\"identifier\":\"W\",\"levels\":[")
        .replace("]}]}]}", "]}]}]}]}");
    assert_reads_as(read(&world, &worlds), "##01/01.#");
}

#[test]
fn a_button_opens_a_door_in_another_level() {
    let button = entity(
        "Button",
        [8, 8],
        [10, 10],
        [0.5, 0.5],
        &json!({ "targets": [{ "entityIid": "Door" }] }),
    );
    let door = entity("Door", [0, 0], [16, 16], [0.0, 0.0], &json!({ "lockedWith": null }));
    let text = project(
        "GridVania",
        &[level("A", [0, 0], &["12"], &[button]), level("B", [32, 0], &["03"], &[door])],
    );
    assert_eq!(super::steps(&read(&Reader::new().with_world(), &text).unwrap()), Some(4));
}

#[test]
fn a_level_may_have_a_file_of_its_own() {
    let folder = tempfile::tempdir().unwrap();
    let whole = level("A", [0, 0], &["213"], &[]);
    let mut listed = whole.clone();
    (listed["layerInstances"], listed["externalRelPath"]) = (Value::Null, json!("A.ldtkl"));
    let path = folder.path().join("game.ldtk");
    std::fs::write(&path, project("Free", &[listed])).unwrap();
    assert_fails(Level::read(&path), "the level file `A.ldtkl` is missing");
    std::fs::write(folder.path().join("A.ldtkl"), whole.to_string()).unwrap();
    assert_reads_as(Level::read(&path), "0#1");
    let alone = Reader::new().with_start(0, 0).with_exit(0, 2);
    assert_reads_as(read(&alone, &whole.to_string()), "0#1");
    std::fs::write(folder.path().join("A.ldtkl"), whole.to_string().replace("2,1,3", "2,1"))
        .unwrap();
    assert_fails(Level::read(&path), "the layer `Grid` has 2 values, but is 3 wide and 1 high");
}

#[test]
fn a_level_s_own_file_is_read_with_its_project() {
    let folder = tempfile::tempdir().unwrap();
    let whole = level("A", [0, 0], &["213"], &[]);
    let path = folder.path().join("game/A.ldtkl");
    std::fs::create_dir(folder.path().join("game")).unwrap();
    std::fs::write(&path, whole.to_string()).unwrap();
    let ends = Reader::new().with_start(0, 0).with_exit(0, 2);
    assert_assumes(
        ends.read(&path, &Budget::new()).map(|mut all| all.remove(0)),
        "without its project",
    );
    let listed = json!({ "identifier": "A", "externalRelPath": "game/A.ldtkl" });
    std::fs::write(folder.path().join("game.ldtk"), project("Free", &[listed])).unwrap();
    assert_reads_as(Level::read(&path), "0#1");
}

#[test]
fn not_every_value_of_a_layer_of_walls_is_one() {
    let text =
        project("Free", &[level("A", [0, 0], &["2413"], &[])]).replace("\"Grid\"", "\"Walls\"");
    assert_assumes(Level::parse(&text), "value 4 of layer `Walls` as `wall`");
    let named =
        text.replace("{\"value\":1,", "{\"value\":4,\"identifier\":\"ladder\"},{\"value\":1,");
    assert_assumes(Level::parse(&named), "left unbound: `ladder`");
    assert_reads_as(Level::parse(&named), "0.#1");
}

#[test]
fn a_starter_legend_joins_the_levels_that_share_one_start() {
    let text =
        project("Free", &[level("A", [0, 0], &["20"], &[]), level("B", [32, 0], &["03"], &[])]);
    let starter = moonring::maze::Legend::starter(&text, None, &Budget::new()).unwrap();
    assert_reads_as(read(&super::checked(&starter).with_strict(), &text), "0..1");
}

#[test]
fn the_fields_of_a_level_are_asked() {
    let mut level = level("A", [0, 0], &["203"], &[]);
    level["fieldInstances"] = json!([{ "__identifier": "dark", "__value": true }]);
    let text = project("Free", &[level]);
    assert_assumes(Level::parse(&text), "`dark = true`");
    read(&with("ignore = 'dark'").with_strict(), &text).unwrap();
}

#[test]
fn an_empty_list_is_no_lock() {
    let door = entity("Door", [16, 0], [16, 16], [0.0, 0.0], &json!({ "needs": [] }));
    let text = project("Free", &[level("A", [0, 0], &["203"], &[door])]);
    assert_reads_as(read(&Reader::new().with_strict(), &text), "0.1");
}
