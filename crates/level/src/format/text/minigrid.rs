//! A starter legend for a grid as `MiniGrid` prints it: a letter for a thing, then one for its colour.

use std::collections::BTreeMap;

use moonring_core::text::{counted, lines};

use super::super::legend::{Role, Starter, string};

/// The role of a cell; no role for a ball or a box, and `None` for what `MiniGrid` does not print.
fn roles(cell: &str) -> Option<Vec<Role>> {
    let colours = [("R", "red"), ("G", "green"), ("B", "blue"), ("P", "purple"), ("Y", "yellow")];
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
    starter.line("cell_width = 2", "as MiniGrid prints a grid");
    starter.line("\n[glyphs]", "");
    for (cell, (roles, count)) in &found {
        starter.roles(&string(cell.trim()), roles, &counted(*count, "cell"));
    }
    Some(())
}
