use std::io::Write;

use base64::Engine;
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use moonring::maze::Level;
use serde_json::json;

use super::{
    assert_assumes, assert_fails, assert_reads_as, assert_starter_agrees, assert_survives_damage,
    assert_survives_saving, read, steps, with,
};

pub(super) const CRYPT: &str = include_str!("../../../../../examples/formats/crypt.tmx");

/// Its tiles are, from 1: wall, start, exit, key, door and an arrow.
const TILES: &str = r#"<tile id="0" type="wall"/><tile id="1" class="Player"/><tile id="2" type="exit"/>
    <tile id="3"><properties><property name="entity" value="key_a"/></properties></tile>
    <tile id="4" type="DoorA"/><tile id="5" type="arrow"/>"#;
const NUMBERS: [u32; 6] = [2, 4 | 1 << 31, 1 | 7 << 29, 0, 5 | 1 << 28, 3];
const ROWS: &str = "0a#/.A1";

/// A map of 16-pixel tiles.
pub(super) fn map(columns: usize, rows: usize, layers: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="{columns}" height="{rows}" tilewidth="16" tileheight="16">
        <tileset firstgid="1" name="set">{TILES}</tileset>{layers}</map>"#
    )
}

fn packed(numbers: &[u32], compression: &str) -> String {
    let bytes: Vec<u8> = numbers.iter().flat_map(|number| number.to_le_bytes()).collect();
    let mut packed = Vec::new();
    match compression {
        "zlib" => ZlibEncoder::new(&mut packed, Compression::fast()).write_all(&bytes).unwrap(),
        "gzip" => GzEncoder::new(&mut packed, Compression::fast()).write_all(&bytes).unwrap(),
        "zstd" => ruzstd::encoding::compress(
            &bytes[..],
            &mut packed,
            ruzstd::encoding::CompressionLevel::Fastest,
        ),
        _ => packed = bytes,
    }
    base64::engine::general_purpose::STANDARD.encode(packed)
}

fn base64_layer(numbers: &[u32], compression: &str) -> String {
    let data = packed(numbers, compression);
    format!(
        "<layer name='L'><data encoding='base64' compression='{compression}'>\n  {data}\n</data></layer>"
    )
}

#[test]
fn the_example_needs_no_legend() {
    assert_eq!(steps(&Level::parse(CRYPT).unwrap()), Some(12));
    assert_eq!(
        steps(
            &Level::parse(&CRYPT.replace("Collisions", "COLLISIONS").replace("DoorRed", "doorred"))
                .unwrap()
        ),
        Some(12)
    );
    assert_starter_agrees(CRYPT);
    assert_survives_saving(CRYPT);
    assert_survives_damage(CRYPT);
}

#[test]
fn every_encoding_gives_the_same_level() {
    let csv = NUMBERS.map(|number| number.to_string()).join(",\n");
    let elements =
        NUMBERS.map(|number| format!("<tile gid='{number}'/>")).concat().replace(" gid='0'", "");
    let plain = [format!("<data encoding='csv'>{csv}</data>"), format!("<data>{elements}</data>")];
    for data in plain {
        assert_reads_as(Level::parse(&map(3, 2, &format!("<layer>{data}</layer>"))), ROWS);
    }
    let classes = ["wall", "start", "exit", "key_a", "door_a"].into_iter().zip(0..);
    let tiles: Vec<_> = classes.map(|(class, id)| json!({ "id": id, "type": class })).collect();
    let tmj = |layer| {
        let tilesets = json!([{ "firstgid": 1, "tiles": tiles }]);
        json!({ "width": 3, "height": 2, "tilewidth": 8, "tileheight": 8, "tilesets": tilesets, "layers": [layer] }).to_string()
    };
    assert_reads_as(Level::parse(&tmj(json!({ "data": NUMBERS }))), ROWS);
    assert_survives_damage(&tmj(json!({ "data": NUMBERS })));
    for compression in ["", "zlib", "gzip", "zstd"] {
        assert_reads_as(Level::parse(&map(3, 2, &base64_layer(&NUMBERS, compression))), ROWS);
        let layer = json!({ "encoding": "base64", "compression": compression, "data": packed(&NUMBERS, compression) });
        assert_reads_as(Level::parse(&tmj(layer).replace('/', "\\/")), ROWS);
        assert_fails(
            Level::parse(&map(3, 2, &base64_layer(&vec![0; 1 << 16], compression))),
            "unpacks past",
        );
        assert_fails(
            Level::parse(&map(3, 2, &base64_layer(&NUMBERS[1..], compression))),
            "5 tiles",
        );
    }
}

#[test]
fn an_infinite_map_is_cut_to_what_it_holds() {
    let chunks = "<layer><data encoding='csv'><chunk x='-2' y='-2' width='2' height='2'>0,0,2,4</chunk>
        <chunk x='0' y='-2' width='2' height='2'>0,0,1,0</chunk><chunk x='-2' y='0' width='4' height='1'>0,5,0,0</chunk>
        </data></layer><objectgroup><object type='exit' x='8' y='8'/></objectgroup>";
    let text = map(30, 20, chunks).replace("<map", "<map infinite='1'");
    assert_reads_as(Level::parse(&text), ROWS);
    assert_fails(Level::parse(&text.replace("x='0'", "x='20000'")), "the limit is 4096x4096");
    assert_fails(Level::parse(&text.replace("x='0'", "x='2000000000'")), "tiles away");
}

#[test]
fn groups_pass_on_their_names_and_offsets() {
    let layers = "<group name='Walls' offsetx='16'><group offsety='16'><objectgroup name='north'>
        <object x='0' y='-16' width='16' height='16'/></objectgroup></group></group>
        <group offsetx='32'><layer offsety='16' width='1' height='1'><data encoding='csv'>3</data></layer></group>
        <objectgroup name='Player'><object x='1' y='1'/></objectgroup>";
    assert_reads_as(Level::parse(&map(3, 2, layers)), "0#./..1");
    let nested = format!("{}{}", "<group>".repeat(100_000), "</group>".repeat(100_000));
    assert_fails(Level::parse(&map(3, 2, &nested)), "limit of 120");
}

#[test]
fn objects_cover_the_cells_whose_centres_they_hold() {
    let shapes = [
        ("type='wall' x='20' y='8' width='36' height='17'/>", "0##./.##./...1"),
        ("type='wall' x='25' y='0' width='14' height='48'/>", "0.#./..#./..#1"),
        ("type='wall' x='32' y='0' width='48' height='16' rotation='90'/>", "0#../.#../.#.1"),
        ("type='wall' x='12' y='4' width='40' height='40'><ellipse/></object>", "0##./.##./.##1"),
        ("type='wall' x='22' y='6' width='36' height='36'><ellipse/></object>", "0.#./.###/..#1"),
        ("type='wall' x='0' y='15'><polygon points='0,0 34,33 0,33'/></object>", "0.../#.../##.1"),
        ("type='wall' x='24' y='8'><polyline points='0,0 0,16 32,16'/></object>", "0#../.###/...1"),
        ("gid='1' x='16' y='32' width='32' height='16'/>", "0.../.##./...1"),
        ("gid='2147483652' x='16' y='16'/>", "0a../..../...1"),
        ("type='key_a' x='16' y='0' width='48' height='48'/>", "0.../..a./...1"),
        ("type='door_a' x='17' y='16' width='2' height='16'/>", "0.../.A../...1"),
        ("type='key_a' x='1e300' y='-5'/>", "0.../..../...1"),
        (
            "name='exit' x='16' y='0' width='9' height='9'><text>exit</text></object>",
            "0.../..../...1",
        ),
    ];
    for (object, rows) in shapes {
        let layer = format!(
            "<objectgroup><object gid='2' y='16'/><object gid='3' x='48' y='48'/><object {object}</objectgroup>"
        );
        assert_reads_as(Level::parse(&map(4, 3, &layer)), rows);
    }
    let centred = map(
        2,
        1,
        "<objectgroup><object gid='2' x='8' y='8'/><object gid='3' x='24' y='8'/></objectgroup>",
    );
    assert_reads_as(
        Level::parse(&centred.replace("name=\"set\"", "objectalignment='center'")),
        "01",
    );
}

#[test]
fn arrows_turn_with_their_tiles() {
    let reader = with("[[bind]]\nclass = 'arrow'\nrole = 'one-way right'");
    let turned = [0, 4, 2, 1, 5, 3, 6].map(|flips| 6 | flips << 29);
    let text = map(9, 1, &base64_layer(&[&turned[..], &[2, 3]].concat(), ""));
    assert!(read(&reader, &text).unwrap().to_json().contains("><>vv^<.."));
}

#[test]
fn tilesets_and_templates_are_found_beside_the_map() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| std::fs::write(folder.path().join(name), text).unwrap();
    std::fs::create_dir(folder.path().join("Parts")).unwrap();
    write("Parts/set.tsx", &format!("<tileset><image source='gone.png'/>{TILES}</tileset>"));
    write(
        "old.tsj",
        r#"{"tiles": {"0": {"image": "a.png"}}, "tileproperties": {"0": {"solid": true}}}"#,
    );
    write(
        "Parts/key.tx",
        "<template><tileset firstgid='1' source='set.tsx'/><object gid='4' width='16' height='16'/></template>",
    );
    write(
        "door.tj",
        r#"{"object": {"type": "Door", "width": 16, "height": 16, "properties": [{"name": "color", "value": "b"}]}}"#,
    );
    let text = r"<map width='5' height='1' tilewidth='16' tileheight='16'>
        <tileset firstgid='1' source='old.tsj'/><tileset firstgid='11' source='parts\SET.tsx'/>
        <layer><data encoding='csv'>12,0,0,13,1</data></layer>
        <objectgroup><object template='Parts/key.tx' x='16' y='16'/><object template='door.tj' x='32'>
        <properties><property name='color' value='a'/></properties></object></objectgroup></map>";
    let level = |text: &str| {
        write("map.tmx", text);
        Level::read(folder.path().join("map.tmx"))
    };
    assert_reads_as(level(text), "0aA1#");
    assert_fails(
        level(&text.replace("old.tsj", "new.tsj")),
        "map.tmx: line 2, column 9: the tileset `new.tsj` is missing",
    );
    assert_fails(level(&text.replace("old.tsj", "map.tmx")), "this is not a Tiled tileset");
    assert_fails(level(&text.replace("door.tj", "Parts")), "the template `Parts` is missing");
    write("old.tsj", "{\n\"tiles\": [");
    assert_fails(level(text), "old.tsj: line 2, column 11: the Tiled tileset is cut short");
}

#[test]
fn faults_have_a_place_and_a_cause() {
    let faults = [
        ("orthogonal", "isometric", "line 2, column 1: the map is `isometric`"),
        ("orthogonal", "hexagonal", "only orthogonal maps"),
        ("1,0,0,0,1,0,1", "1,0,x,0,1,0,1", "line 9, column 5: `x` is not the number of a tile"),
        ("1,0,0,0,1,0,1,", "", "line 6, column 2: in layer `Collisions`: there are 28 tiles"),
        ("width=\"7\"", "width=\"70000\"", "the limit is 4096x4096"),
        ("x=\"56\"", "x=\"NaN\"", "`x` must be a number, not `NaN`"),
        ("</layer>", "</layr>", "line 14, column 2: not valid XML"),
        ("<map ", "<!DOCTYPE map [<!ENTITY a 'b'>]><map ", "entities"),
        ("PlayerStart", "Knight", "no start; left unbound: `Knight`, `Slime`"),
    ];
    for (good, bad, expected) in faults {
        assert_fails(Level::parse(&CRYPT.replace(good, bad)), expected);
    }
    let reader = with("[[bind]]\nlayer = 'Collision'\nrole = 'wall'");
    assert_assumes(
        read(&reader, CRYPT),
        "`Collision`, which is not there; did you mean `Collisions`?",
    );
}
