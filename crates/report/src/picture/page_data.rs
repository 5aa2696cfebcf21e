//! What the viewer needs beside the markup. `viewer/view.d.ts` has its form.

use std::fmt::Write;

use moonring_core::text::markup;
use moonring_level::model::{Condition, Model, Shape, Test};
use moonring_level::story::{BlockMove, Change, Deed};
use serde_json::{Value, json};

use super::board::{Board, CELL, Point, RIM, tenths};
use super::colour::Colour;
use super::drawing::{Drawing, ShownWalk};
use super::fit::{shortened, with_quotes};
use super::names;
use super::symbols::icon;

/// How many flags and conditions are listed, and how many kinds have an icon.
pub(super) const MOST_LISTED: usize = 1000;

pub(super) fn data(drawing: &Drawing, board: &Board) -> Value {
    let level = drawing.level;
    let kind = |(kind, name): (usize, &str)| {
        let icon = (kind < MOST_LISTED).then(|| icon(&drawing.key_symbol(kind as u32, 1)));
        json!({ "name": name, "icon": icon.unwrap_or_default() })
    };
    let walker = |(walker, &spot)| {
        let colour = Colour::of_walk((level.walkers() > 1).then_some(walker), false, 0.0);
        json!({ "colour": colour.to_string(), "start": pair((board.locate)(spot)) })
    };
    let (grid, rooms) = match &level.shape {
        Shape::Grid(grid) => (
            json!({ "rows": grid.rows, "columns": grid.columns, "cell": CELL, "rim": RIM }),
            vec![],
        ),
        Shape::Graph(graph) => {
            let room = |((spot, name), lines): (_, Vec<String>)| {
                let label = lines.join(" ").replace("/ ", "/");
                json!({ "name": name, "label": label, "at": pair((board.locate)(spot)) })
            };
            (Value::Null, (0..).zip(&graph.names).zip(names::lines(graph)).map(room).collect())
        }
    };
    let regions = board.regions.iter().filter_map(|it| {
        Some(json!({ "name": it.name.as_ref()?, "at": pair(it.centre), "size": pair(it.size) }))
    });
    let walks = drawing.walks.iter().map(|shown| walk(drawing, board, shown));
    json!({
        "size": pair(board.size),
        "grid": grid,
        "rooms": rooms,
        "regions": regions.collect::<Value>(),
        "zoom": tenths(board.zoom * if level.grid().is_some() { 1.0 } else { 1.7 }),
        "kinds": level.key_kinds().enumerate().map(kind).collect::<Value>(),
        "walkers": level.starts.iter().enumerate().map(walker).collect::<Value>(),
        "walks": walks.collect::<Value>(),
    })
}

fn pair(Point(x, y): Point) -> Value {
    json!([tenths(x), tenths(y)])
}

/// Words as HTML, with what they quote set as code.
pub(super) fn prose(text: &str) -> String {
    with_quotes(&markup(text), ["<code>", "</code>"])
}

fn walk(drawing: &Drawing, board: &Board, shown: &ShownWalk) -> Value {
    let level = drawing.level;
    let walk = &shown.walk;
    // As text, since a long walk would take far more memory as JSON values.
    let mut moves = String::new();
    for stride in &walk.strides {
        _ = write!(moves, "{} {},", stride.step.walker, (board.locate)(stride.to));
    }
    let doors = walk.story.iter().filter_map(|event| match event.deed {
        Deed::Door { door, .. } => Some(json!([event.steps, door])),
        _ => None,
    });
    let counts = walk.changes.iter().map(|change| json!([change.steps, change.kind, change.count]));
    let firsts = level.mechanics.blocks.iter().enumerate();
    let firsts = firsts.map(|(block, &to)| BlockMove { steps: 0, block, to });
    let blocks = firsts.chain(walk.block_moves.iter().copied());
    let blocks = blocks.map(|it| json!([it.steps, it.block, pair((board.locate)(it.to))]));
    let line = |step: usize, sign: String, deed: &str, spot| {
        let place = prose(&shortened(&level.place(spot).to_string(), 200));
        json!({ "step": step, "sign": sign, "deed": prose(deed), "place": place })
    };
    let story = (1..).zip(&walk.story).map(|(number, event): (usize, _)| {
        let sign = if shown.stops().is_empty() { String::new() } else { number.to_string() };
        line(event.steps, sign, &shown.deed(event), event.spot)
    });
    let end =
        shown.stuck_at().map(|at| line(walk.strides.len(), "×".into(), "the goal is lost", at));
    json!({
        "name": shown.name(),
        "moves": moves.trim_end_matches(','),
        "keys": walk.keys.iter().map(|&(steps, key)| json!([steps, key])).collect::<Value>(),
        "doors": doors.collect::<Value>(),
        "counts": counts.collect::<Value>(),
        "blocks": blocks.collect::<Value>(),
        "holds": turns(level, &walk.changes),
        "story": story.chain(end).collect::<Value>(),
    })
}

/// `[steps, condition, 1 or 0]` whenever a condition comes to hold, or ceases to.
fn turns(level: &Model, changes: &[Change]) -> Value {
    let conditions = level.logic.conditions();
    let mut counts = vec![0; level.flag_numbers().end as usize + level.logic.counters.len()];
    let mut watchers = vec![Vec::new(); counts.len()];
    for when in conditions.all() {
        for test in conditions.tests(&mut [when].into_iter()) {
            watchers[test.need().kind as usize].push(when.0);
        }
    }
    let mut holds = vec![false; conditions.all().len() + 1];
    let mut turns = Vec::new();
    let mut look = |steps: usize, when: u32, counts: &[u32]| {
        let passes = |test: Test| test.passes(counts[test.need().kind as usize]);
        let now = conditions.holds(Condition(when), &passes);
        if std::mem::replace(&mut holds[when as usize], now) != now {
            turns.push(json!([steps, when, u32::from(now)]));
        }
    };
    conditions.all().for_each(|when| look(0, when.0, &counts));
    for together in changes.chunk_by(|a, b| a.steps == b.steps) {
        let mut stirred: Vec<u32> = Vec::new();
        for change in together {
            counts[change.kind as usize] = change.count;
            stirred.extend(&watchers[change.kind as usize]);
        }
        stirred.sort_unstable();
        stirred.dedup();
        for when in stirred {
            look(together[0].steps, when, &counts);
        }
    }
    turns.into()
}
