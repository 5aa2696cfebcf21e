//! A starter legend for text: each glyph with its default role, or a guess from common habits.

use std::collections::BTreeMap;

use moonring_core::Result;
use moonring_core::text::{counted, lines};

use super::super::input::Input;
use super::super::legend::{Glyphs, Role, Starter, string};
use super::block::Cursor;
use crate::format::guess::glyphs::habit;
use crate::model::Goal;

/// Each glyph of a file, with how many cells it has.
pub(crate) type Found<'a> = BTreeMap<&'a str, usize>;

pub(super) fn starter(input: &Input, starter: &mut Starter) -> Result<()> {
    let text = input.text();
    let glyphs = input.glyphs();
    let mut found = Found::new();
    let mut cursor = Cursor::new(text, glyphs, 0)?;
    while let Some(block) = cursor.next(text, glyphs) {
        for (glyph, _) in lines(&text[block?.body]).flat_map(|row| glyphs.cells(row.trim_end())) {
            *found.entry(glyph).or_default() += 1;
        }
    }
    write_glyphs(&found, Some(glyphs), starter);
    Ok(())
}

/// The table `[glyphs]`. With no `defaults`, as for tile numbers, nothing is guessed.
pub(crate) fn write_glyphs(found: &Found, defaults: Option<&Glyphs>, starter: &mut Starter) {
    starter.line("\n[glyphs]", "");
    let mut roles = Vec::new();
    for (&glyph, &count) in found {
        let guessed = defaults.and_then(|_| habit(glyph, found));
        let default = defaults.and_then(|glyphs| glyphs.roles(glyphs.of_token(glyph)?).first());
        let cells = counted(count, "cell");
        starter.is_draft |= guessed.is_some();
        let comment = if guessed.is_some() { format!("a guess; {cells}") } else { cells };
        let role = guessed.or_else(|| default.cloned());
        starter.roles(&string(glyph), role.as_slice(), &comment);
        roles.extend(role);
    }
    if roles.contains(&Role::Exit) {
        starter.goal = Some(Goal::Exit);
    } else if roles.iter().any(Role::is_key) {
        starter.goal = Some(Goal::Keys);
        let mut doors = roles.iter().filter(|role| role.is_door()).flat_map(Role::kinds);
        starter.is_draft |= doors.any(|kind| !roles.contains(&Role::key(kind)));
    }
}
