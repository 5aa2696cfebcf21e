//! The key to the symbols of an SVG picture or a page.

use moonring_core::text::counted;
use moonring_level::model::{Condition, KindSet, Need};

use super::board::Point;
use super::colour::Colour;
use super::drawing::Drawing;
use super::fit::chosen;
use super::signs::spelled_out;
use super::symbols::{self, put};

const MOST_SWITCHES: usize = 16;

/// Symbols, and what they mean.
pub(super) type Item = (Vec<String>, String);

/// All but the conditions.
pub(super) fn signs(drawing: &Drawing) -> Vec<Item> {
    let level = drawing.level;
    let grid = drawing.level.grid();
    let (shade, shaded) = drawing.shade().unwrap_or((Colour::PAPER, ""));
    let shade = symbols::tile(Point(20.0, 20.0), 3.0, &format!("fill=\"{shade}\""));
    let fatal = |is_accepted| symbols::fatal(Point(1.0, 0.0), is_accepted);
    let small = |symbol: String| put(&symbol, Point::default(), 0.78, "");
    // An outline is shown around something, or it would pass for a room.
    let door = symbols::lock("", Colour::RULE);
    let key = symbols::key("", Colour::RULE);
    let has_shut = !drawing.shut_doors.is_empty() || !drawing.signs.unmet.is_empty();
    let signs = [
        (true, symbols::start(None), "start"),
        (!level.exits.is_empty(), symbols::exit(), "exit"),
        (grid.is_some_and(|grid| grid.has_one_way), symbols::one_way(Point(1.0, 0.0)), "one way"),
        (grid.is_some_and(|grid| !grid.portals.is_empty()), symbols::portal(None), "portal"),
        (drawing.walks.iter().any(|shown| shown.warps().next().is_some()), symbols::warp(), "warp"),
        (drawing.walks.iter().any(|shown| shown.is_soft_lock), symbols::stuck(), "stuck"),
        (drawing.has_fatal_step(false), fatal(false), "fatal step"),
        (drawing.has_fatal_step(true), fatal(true), "accepted fatal step"),
        (!shaded.is_empty(), shade, shaded),
        (has_shut, small(symbols::shut() + &door), "stays shut"),
        (
            !drawing.unreachable_keys.is_empty(),
            small(symbols::unreachable() + &key),
            "unreachable key",
        ),
        (!drawing.required_doors.is_empty(), small(symbols::required() + &door), "required door"),
    ];
    let signs = signs.into_iter().filter(|sign| sign.0);
    let mut items: Vec<_> =
        signs.map(|(_, symbol, name)| (vec![symbol], name.to_owned())).collect();
    items.extend(drawing.moving_key());

    let locks = drawing.lock_kinds();
    let pair = |kind| {
        let lock = locks.contains(kind).then(|| drawing.lock_symbol(Need { kind, count: 1 }));
        [drawing.key_symbol(kind, 1)].into_iter().chain(lock)
    };
    let (plain, named, more_kinds) = drawing.kinds();
    let plain = plain.into_iter().flat_map(|kind| {
        [drawing.key_symbol(kind, 1), drawing.lock_symbol(Need { kind, count: 1 })]
    });
    let plain = plain.zip(["key", "its door"]).take(1 + usize::from(!locks.is_empty()));
    items.extend(plain.map(|(symbol, name)| (vec![symbol], name.to_owned())));
    items.extend(named.into_iter().map(|kind| (pair(kind).collect(), drawing.kind_meaning(kind))));
    items.extend(more(more_kinds, "more kind"));

    let switches = &drawing.signs.switches;
    let listed = switches.iter().take(MOST_SWITCHES);
    items.extend(listed.map(|sign| (vec![sign.switch()], sign.meaning.clone())));
    items.extend(
        more(switches.len().saturating_sub(MOST_SWITCHES), "more sort")
            .map(|it| (it.0, it.1 + " of switch")),
    );
    items
}

/// What wins, and at most `most` conditions of cells or passages: first those that stay shut.
pub(super) fn conditions(drawing: &Drawing, most: usize) -> Vec<(Option<Condition>, Item)> {
    let level = drawing.level;
    let signs = &drawing.signs;
    let win = level.win().map(|win| {
        (Some(win), (vec![symbols::win()], format!("won once {}", spelled_out(level, win))))
    });
    let unmet: KindSet = signs.unmet.iter().map(|unmet| unmet.0.0).collect();
    let is_unmet = |index: u32| unmet.contains(signs.conditions[index as usize].0.0);
    let (listed, left_out) = chosen((0..signs.conditions.len() as u32).collect(), most, &is_unmet);
    let listed = listed.into_iter().map(|index| {
        let (when, sign) = &signs.conditions[index as usize];
        (Some(*when), (vec![sign.condition()], sign.meaning.clone()))
    });
    let more = more(left_out, "more condition").map(|item| (None, item));
    win.into_iter().chain(listed).chain(more).collect()
}

fn more(count: usize, noun: &str) -> Option<Item> {
    (count > 0).then(|| (Vec::new(), format!("and {}", counted(count, noun))))
}
