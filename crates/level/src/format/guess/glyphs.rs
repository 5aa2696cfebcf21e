//! What the glyphs of a text level commonly mean.

use std::collections::BTreeMap;

use crate::format::legend::Role;
use crate::model::Direction;

/// What a glyph commonly means in a file that lacks the default glyph for that. `found` counts the
/// cells of each.
pub(crate) fn habit(glyph: &str, found: &BTreeMap<&str, usize>) -> Option<Role> {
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
