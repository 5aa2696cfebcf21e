//! What a name probably means: `Spawn spot`, `redkey`, `DOOR_A_LEFT`, `StoneWall`.
//!
//! Starts and exits must be plainly so, since `enemy_spawn` is no start.

use crate::format::names::{self, FILLERS, is_in, is_number};
use crate::format::vocabulary::{self, Sense, is_kind};

/// The sense of a word in the singular.
fn sense_of_word(word: &str) -> Option<Sense> {
    Some(match word {
        "start" | "player" | "spawn" | "hero" | "entrance" => Sense::Start,
        "exit" | "goal" | "finish" | "end" => Sense::Exit,
        "key" | "keycard" => Sense::Key,
        "door" | "gate" | "lock" => Sense::Door,
        "wall" | "collision" | "collider" | "collide" | "collidable" | "solid" | "obstacle"
        | "blocked" | "blocking" | "impassable" => Sense::Wall,
        "floor" | "ground" | "background" | "empty" | "walkable" => Sense::Floor,
        "button" | "switch" | "lever" | "plate" => Sense::Switch,
        _ => return None,
    })
}

const SIDES: &str = "left right up down top bottom north south east west horizontal vertical";
/// Words that a start or an exit may have besides.
const WAYS: &str = "main final secret stair stairs starting initial flag trigger";
/// Words that make a picture of a wall.
const SCENERY: &str = "torch decor decoration decorations deco shadow shadows tops fake no non bg";

fn singular(word: &str) -> &str {
    word.strip_suffix('s').filter(|stem| sense_of_word(stem).is_some()).unwrap_or(word)
}

/// `redkey` or `door2` as two words.
fn split_compound(word: &str) -> Option<[&str; 2]> {
    let has_sense = |word| sense_of_word(singular(word)).is_some();
    let is_known = |word: &str| {
        let is_listed = [FILLERS, SIDES, "locked"].iter().any(|list| is_in(list, word));
        is_listed || is_number(word) || (word.len() > 1 && is_kind(word))
    };
    if has_sense(word) || word.len() > 32 {
        return None;
    }
    let mut halves = (1..word.len()).filter_map(|cut| word.split_at_checked(cut));
    let fits = |&(head, tail): &_| {
        (has_sense(head) && (has_sense(tail) || is_known(tail) || is_kind(tail)))
            || (has_sense(tail) && is_known(head))
    };
    halves.find(fits).map(Into::into)
}

/// The words of a name, with compounds cut and the words for roles in the singular.
fn words(name: &str) -> Vec<String> {
    let cut = |name: &str| {
        let words = names::words(name);
        let words = words.iter().flat_map(|it| split_compound(it).map_or(vec![&**it], Vec::from));
        words.map(|word| singular(word).to_owned()).collect::<Vec<_>>()
    };
    let has_sense = |words: &[String]| words.iter().any(|word| sense_of_word(word).is_some());
    let by_capitals = cut(name);
    if has_sense(&by_capitals) {
        return by_capitals;
    }
    Some(cut(&name.to_lowercase())).filter(|plain| has_sense(plain)).unwrap_or(by_capitals)
}

/// What a name suggests.
pub(crate) fn sense(name: &str) -> Option<Sense> {
    let words = words(name);
    let senses: Vec<Sense> = words.iter().filter_map(|word| sense_of_word(word)).collect();
    let has = |sense| senses.contains(&sense);
    let has_word = |list: &str| words.iter().any(|word| is_in(list, word));
    let is_plainly = |allowed: &[Sense]| {
        words.iter().all(|word| match sense_of_word(word) {
            Some(sense) => allowed.contains(&sense),
            None => {
                is_number(word)
                    || is_kind(word)
                    || [FILLERS, SIDES, WAYS, "locked"].iter().any(|l| is_in(l, word))
            }
        })
    };
    let key_or_door = senses.iter().rev().find(|sense| matches!(sense, Sense::Key | Sense::Door));
    // Whether a plate is held is left to [`super::moving`]; until then it is a switch.
    let whole = vocabulary::sense(name).filter(|sense| *sense != Sense::Plate);
    if whole.is_some() {
        whole
    } else if has_word("pushable movable moveable") {
        Some(Sense::Block)
    } else if has_word("ice icy slippery") && has_word("floor ground tile tiles patch") {
        Some(Sense::Ice)
    } else if has(Sense::Exit) && is_plainly(&[Sense::Exit, Sense::Door]) {
        Some(Sense::Exit)
    } else if has(Sense::Start) && is_plainly(&[Sense::Start]) && !has_word("locked closed") {
        Some(Sense::Start)
    } else if has(Sense::Switch) {
        Some(Sense::Switch)
    } else if key_or_door == Some(&Sense::Door) && has_word("open opened unlocked") {
        Some(Sense::Floor)
    } else if let Some(&sense) = key_or_door {
        (!has(Sense::Wall) && !has_word("and")).then_some(sense)
    } else if has(Sense::Wall) {
        (!has(Sense::Floor) && !has_word(SCENERY)).then_some(Sense::Wall)
    } else if words == ["locked"] {
        Some(Sense::Door)
    } else {
        has(Sense::Floor).then_some(Sense::Floor)
    }
}

/// Whether a name speaks of both keys and doors, as that of a layer for both may.
pub(crate) fn is_mixed(name: &str) -> bool {
    let senses: Vec<_> = words(name).iter().filter_map(|word| sense_of_word(word)).collect();
    senses.contains(&Sense::Key) && senses.contains(&Sense::Door)
}

/// [`names::kind`] for a name that may be one compound, or say which side of a door a thing is.
pub(super) fn kind(name: &str) -> String {
    if !matches!(sense(name), Some(Sense::Key | Sense::Door)) || name.starts_with('#') {
        return names::kind(name);
    }
    let kind = names::kind(&words(name).join(" "));
    let sideless: Vec<&str> = kind.split('-').filter(|word| !is_in(SIDES, word)).collect();
    if sideless.is_empty() { kind } else { sideless.join("-") }
}

/// Whether a name is that of a role and no more, as a field's must be to count as a flag.
pub(super) fn is_bare(name: &str) -> bool {
    words(name).iter().all(|word| sense_of_word(word).is_some() || is_in(FILLERS, word))
}

/// Whether a name has one of the words of a list.
pub(crate) fn has_word(list: &str, name: &str) -> bool {
    words(name).iter().any(|word| is_in(list, word))
}
