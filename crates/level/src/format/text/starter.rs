//! A starter legend for text: each glyph with its default role, or a guess from common habits.

use std::collections::BTreeMap;

use moonring_core::Result;
use moonring_core::text::{counted, lines};

use super::super::input::Input;
use super::super::legend::{Glyphs, Role, Starter, string};
use super::block::Cursor;
use crate::model::{Direction, Goal};

/// Each glyph of a file, with how many cells it has.
pub(crate) type Found<'a> = BTreeMap<&'a str, usize>;

pub(super) fn starter(input: &Input, starter: &mut Starter) -> Result<()> {
    let (text, glyphs) = (input.text(), input.glyphs());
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
        let role = defaults.and_then(|glyphs| {
            habit(glyph, found).or_else(|| Some(glyphs.roles(glyphs.of_token(glyph)?)[0].clone()))
        });
        starter.roles(&string(glyph), role.as_slice(), &counted(count, "cell"));
        roles.extend(role);
    }
    let has_key = roles.iter().any(|role| matches!(role, Role::Key(..)));
    starter.goal =
        if roles.contains(&Role::Exit) { Some(Goal::Exit) } else { has_key.then_some(Goal::Keys) };
}

/// What a glyph commonly means in a file that lacks the default glyph for that.
fn habit(glyph: &str, found: &Found) -> Option<Role> {
    let has = |glyph: &str| found.contains_key(glyph);
    let first_of = |habits: &[&'static str], defaults: &[&str]| {
        let is_free = |habit: &&str| {
            has(habit) && (*habit == habit.to_lowercase() || !has(&habit.to_lowercase()))
        };
        habits.iter().copied().find(is_free).filter(|_| !defaults.iter().any(|glyph| has(glyph)))
    };
    let arrows = [["^", "↑"], ["v", "↓"], ["<", "←"], [">", "→"]];
    let arrow = arrows.iter().position(|arrows| arrows.contains(&glyph));
    let is_key_v = glyph == "v" && (has("V") || !["^", "<", ">"].into_iter().any(has));
    if first_of(&["*", "S", "P"], &["0", "@"]) == Some(glyph) {
        Some(Role::Start)
    } else if first_of(&["X", "E", "G", "$"], &["1"]).filter(|_| !has("@")) == Some(glyph) {
        Some(Role::Exit)
    } else if ["█", "▓", "▒", "■", "⬛", "🧱", "+", "-", "|"].contains(&glyph) {
        Some(Role::Wall)
    } else if ["", " ", "·", "_", "⬜"].contains(&glyph) {
        Some(Role::Floor)
    } else if matches!(glyph.as_bytes(), [b'2'..=b'9']) && found[glyph] == 2 {
        Some(Role::Portal(glyph.to_owned()))
    } else {
        arrow.filter(|_| !is_key_v).map(|arrow| Role::OneWay(Direction::ALL[arrow]))
    }
}
