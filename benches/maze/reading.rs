//! Reading text levels, beside a reader that hands the builder one glyph at a time; and reading a
//! game's whole world, beside parsing its JSON alone.

use std::path::Path;

use moonring::maze::{Goal, GridBuilder, Level};
use moonring_core::Random;
use serde_json::{Value, json};

use super::common::{compare, heading, wanted};
use super::levels;

pub(crate) fn reading() {
    heading("reading alone, one level", "a glyph at a time");
    let random = &mut Random::new(50);
    for kind in ["open", "corridors", "dense"] {
        race(&format!("reading 50x50 {kind}"), &levels::contest(kind));
    }
    for side in [1000, 4096] {
        let name = format!("reading {side}x{side}");
        if wanted(&name) {
            race(&name, &[levels::open_floor(side)]);
        }
    }
    heading("reading a JSON room graph", "`serde_json` to a `Value`");
    race_json("reading a made-up world of 1 MB", &world(random));
    let dread = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data/maze/worlds/dread.json");
    if let Ok(text) = std::fs::read_to_string(dread) {
        race_json("reading the world dread.json", &text);
    }
}

fn race_json(name: &str, text: &str) {
    compare(name, "0.33", || Level::parse(text).unwrap(), || text.parse::<Value>().unwrap());
}

/// As large as a real game's logic: 2,300 rooms, 300 kinds, and conditions on 4 passages in 10.
fn world(random: &mut Random) -> String {
    let name =
        |room: usize| format!("Region {}/Area {}/Door to the room {room}", room / 300, room / 8);
    let mut rooms: Vec<Value> = (0..2300).map(|room| json!({ "name": name(room) })).collect();
    rooms[0]["start"] = true.into();
    for kind in 0..300 {
        rooms[7 * kind]["holds"] = json!({ format!("item{kind}"): 1 });
    }
    let mut passage = |index: usize| {
        let mut passage =
            json!({ "from": name(index / 2), "to": name(random.below(2300)), "one_way": true });
        if random.chance(4, 10) {
            let [a, b, c, d] = [(); 4].map(|()| random.below(300));
            passage["when"] = format!("item{a} or item{b} and (item{c} or not item{d})").into();
        }
        passage
    };
    let passages: Vec<Value> = (0..4600).map(&mut passage).collect();
    json!({ "version": 2, "win": "item299", "rooms": rooms, "passages": passages }).to_string()
}

fn race(name: &str, texts: &[String]) {
    assert_eq!(Level::parse(&texts[0]).unwrap(), plainly(&texts[0]));
    let mut ours = texts.iter().cycle();
    let mut theirs = texts.iter().cycle();
    compare(
        name,
        "",
        || ours.next().map(|t| Level::parse(t)),
        || theirs.next().map(|t| plainly(t)),
    );
}

fn plainly(text: &str) -> Level {
    let rows: Vec<_> = text.lines().filter(|line| !line.contains(' ')).collect();
    let mut grid = GridBuilder::new(rows.len(), rows[0].len()).unwrap();
    for (row, glyphs) in rows.iter().enumerate() {
        for (column, glyph) in glyphs.chars().enumerate() {
            match glyph {
                '#' => grid.wall(row, column),
                '0' => grid.start(row, column),
                '1' => grid.exit(row, column),
                'a'..='z' => grid.key(row, column, &glyph.to_string()),
                'A'..='Z' => grid.door(row, column, [(&*glyph.to_lowercase().to_string(), 1)]),
                _ => &mut grid,
            };
        }
    }
    grid.goal(Goal::Exit);
    grid.build().unwrap()
}
