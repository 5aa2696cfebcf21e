//! A grid as `MiniGrid` prints it: a letter for a thing, then one for its colour.

use std::collections::BTreeMap;

use moonring_core::text::{counted, lines};

use super::super::legend::{Glyphs, Role, Starter, string};
use crate::model::Model;

/// The kind of the keys and doors whose colour is printed as `G`.
const GREEN_OR_GREY: &str = "green-or-grey";

/// The assumption of a legend that calls those green, if a level has both.
pub(super) fn assumption(glyphs: &Glyphs, level: &Model) -> Option<String> {
    const GREEN: &str = "green";
    let is = |cell, role| glyphs.of_token(cell).is_some_and(|it| glyphs.roles(it) == [role]);
    let needs = || (0..level.doors.len() as u32).flat_map(|door| level.needs(door));
    let is_assumed = glyphs.has_tokens()
        && is("KG", Role::key(GREEN))
        && is("LG", Role::door(GREEN))
        && level.key_kinds().any(|kind| kind == GREEN)
        && needs().any(|need| level.kind_name(need.kind) == GREEN);
    is_assumed.then(|| {
        format!(
            "MiniGrid prints both green and grey as `G`, and `KG` is taken to open `LG`; if it \
             does, call their kind `{GREEN_OR_GREY}` in the legend"
        )
    })
}

/// The role of a cell; no role for a ball or a box, and `None` for what `MiniGrid` does not print.
fn roles(cell: &str) -> Option<Vec<Role>> {
    let colours =
        [("R", "red"), ("G", GREEN_OR_GREY), ("B", "blue"), ("P", "purple"), ("Y", "yellow")];
    let (thing, colour) = cell.split_at_checked(1)?;
    let kind = colours.into_iter().find(|named| named.0 == colour).map(|named| named.1);
    Some(vec![match (thing, kind) {
        (">" | "<" | "^" | "V", None) if thing == colour => Role::Start,
        (" " | "_", None) if thing == colour => Role::Floor,
        ("W" | "V", Some(_)) => Role::Wall,
        ("F" | "D", Some(_)) => Role::Floor,
        ("G", Some(_)) => Role::Exit,
        ("K", Some(kind)) => Role::key(kind),
        ("L", Some(kind)) => Role::door(kind),
        ("A" | "B", Some(_)) => return Some(Vec::new()),
        _ => return None,
    }])
}

/// Writes nothing and gives `None`, unless the text is such a grid, with its agent.
pub(super) fn starter(text: &str, starter: &mut Starter) -> Option<()> {
    let mut found = BTreeMap::new();
    for mut row in lines(text) {
        while !row.is_empty() {
            let cell;
            (cell, row) = row.split_at_checked(2)?;
            found.entry(cell).or_insert((roles(cell)?, 0)).1 += 1;
        }
    }
    found.values().find(|cell| cell.0 == [Role::Start])?;
    starter.is_draft |= found.contains_key("KG") && found.contains_key("LG");
    starter.line("cell_width = 2", "as MiniGrid prints a grid");
    starter.line("\n[glyphs]", "");
    for (cell, (roles, count)) in &found {
        starter.roles(&string(cell.trim()), roles, &counted(*count, "cell"));
    }
    Some(())
}
