//! What obvious names mean: `PlayerStart`, `key_a`, `DoorRed`, `Collisions`.
//!
//! A name is cut into words at punctuation and capitals, and between known words that are written
//! as one. Starts and exits must be plainly so, since `enemy_spawn` is no start.

use moonring_core::text::quoted;
use moonring_core::{Error, Result};
use rustc_hash::FxHashMap;

/// The kind of a key or a door that names none.
pub(super) const PLAIN_KIND: &str = "key";

/// What a name says a thing is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sense {
    Start,
    Exit,
    Key,
    Door,
    Wall,
    Floor,
    Switch,
}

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

/// Words that add nothing to a role.
const FILLERS: &str = "is the type tile object layer entity item pickup locked closed point \
    position pos location marker zone area room level";
const SIDES: &str = "left right up down top bottom north south east west horizontal vertical";
/// Words that tell kinds of key apart.
const KINDS: &str = "red green blue yellow orange purple pink white black brown grey gray cyan \
    magenta gold silver bronze iron brass boss small big master";
/// Words that a start or an exit may have besides.
const WAYS: &str = "main final secret stair stairs starting initial flag trigger";
/// Words that make a picture of a wall.
const SCENERY: &str = "torch decor decoration decorations deco shadow shadows tops fake no non bg";

fn is_in(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether a word is plainly the name of a kind: a colour, a size or a letter.
pub(super) fn is_kind(word: &str) -> bool {
    is_in(KINDS, word) || (word.len() == 1 && !is_number(word))
}

fn singular(word: &str) -> &str {
    word.strip_suffix('s').filter(|stem| sense_of_word(stem).is_some()).unwrap_or(word)
}

/// `redkey` or `door2` as two words.
fn split_compound(word: &str) -> Option<[&str; 2]> {
    let has_sense = |word| sense_of_word(singular(word)).is_some();
    let is_known = |word| {
        has_sense(word) || is_number(word) || [FILLERS, SIDES, KINDS].iter().any(|l| is_in(l, word))
    };
    if has_sense(word) || word.len() > 32 {
        return None;
    }
    let mut halves = (1..word.len()).filter_map(|cut| word.split_at_checked(cut));
    let fits = |&(head, tail): &_| {
        (has_sense(head) && (is_known(tail) || is_kind(tail)))
            || (has_sense(tail) && is_known(head))
    };
    halves.find(fits).map(Into::into)
}

/// The words of a name, in lower case, with the words for roles in the singular.
fn words(name: &str) -> Vec<String> {
    let chars: Vec<char> = name.chars().collect();
    let mut spaced = String::new();
    for (index, &c) in chars.iter().enumerate() {
        let follows_small = index > 0 && !chars[index - 1].is_uppercase();
        let leads_small = chars.get(index + 1).is_some_and(|next| next.is_lowercase());
        if c.is_uppercase() && (follows_small || leads_small) {
            spaced.push(' ');
        }
        spaced.push(c);
    }
    let cut = |text: &str| {
        let text = text.to_lowercase();
        let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        let words = words.flat_map(|word| split_compound(word).map_or(vec![word], Vec::from));
        words.map(|word| singular(word).to_owned()).collect::<Vec<_>>()
    };
    let has_sense = |words: &[String]| words.iter().any(|word| sense_of_word(word).is_some());
    let (by_capitals, plain) = (cut(&spaced), cut(name));
    if has_sense(&by_capitals) || !has_sense(&plain) { by_capitals } else { plain }
}

/// What a name says, if that is obvious.
pub(super) fn sense(name: &str) -> Option<Sense> {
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
                    || [FILLERS, SIDES, WAYS].iter().any(|l| is_in(l, word))
            }
        })
    };
    let key_or_door = senses.iter().rev().find(|sense| matches!(sense, Sense::Key | Sense::Door));
    if has(Sense::Exit) && is_plainly(&[Sense::Exit, Sense::Door]) {
        Some(Sense::Exit)
    } else if has(Sense::Start) && is_plainly(&[Sense::Start]) {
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
pub(super) fn is_mixed(name: &str) -> bool {
    let senses: Vec<_> = words(name).iter().filter_map(|word| sense_of_word(word)).collect();
    senses.contains(&Sense::Key) && senses.contains(&Sense::Door)
}

/// What is left of a name without the words for its role: `red` of `DoorRed`. It may be empty.
pub(super) fn kind(name: &str) -> String {
    let name = name.trim();
    if !name.chars().all(|c| c.is_alphanumeric() || c.is_whitespace() || "_-:.=()".contains(c)) {
        return name.to_lowercase().replace(" + ", "+");
    }
    let mut words = words(name);
    let is_role = |word: &str| matches!(sense_of_word(word), Some(Sense::Key | Sense::Door));
    if words.iter().any(|word| is_role(word)) || words == ["locked"] {
        words.retain(|word| !is_role(word) && !is_in(FILLERS, word));
        if words.iter().any(|word| !is_in(SIDES, word)) {
            words.retain(|word| !is_in(SIDES, word));
        }
    }
    words.join("-")
}

/// Whether a name is that of a role and no more, as a field's must be to count as a flag.
pub(super) fn is_bare(name: &str) -> bool {
    words(name).iter().all(|word| sense_of_word(word).is_some() || is_in(FILLERS, word))
}

/// Whether the name of a field is in a list, whatever its case and punctuation.
pub(super) fn is_field(list: &str, name: &str) -> bool {
    let letters = name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase);
    is_in(list, &letters.collect::<String>())
}

/// Whether a value says no, or nothing.
pub(super) fn is_no(value: &str) -> bool {
    value.trim().is_empty() || is_field("false no none null off", value)
}

/// Whether a value says just yes.
pub(super) fn is_yes(value: &str) -> bool {
    is_field("true yes on", value)
}

/// Whether a name has one of the words of a list.
pub(super) fn has_word(list: &str, name: &str) -> bool {
    words(name).iter().any(|word| is_in(list, word))
}

/// Whether the name of a field says that it is a number of keys.
pub(super) fn is_count(name: &str) -> bool {
    const COUNTS: &str = "count amount quantity qty cost keys keycount keycost numkeys \
        keysneeded keysrequired requiredkeys neededkeys requiredcount";
    is_field(COUNTS, name)
}

/// `3`, or `3.0` as editors write a float.
pub(super) fn whole_number(text: &str) -> Option<u32> {
    let number: f64 = text.trim().parse().ok()?;
    (number.fract() == 0.0 && (0.0..=f64::from(u32::MAX)).contains(&number))
        .then_some(number as u32)
}

pub(super) fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim()))
}

/// `small` or `3 small`. A number alone is a name.
pub(super) fn counted_kind(text: &str) -> Result<(String, u32)> {
    match first_word(text) {
        ("", _) => Err(Error::invalid("a kind of key needs a name")),
        (count, kind) if !kind.is_empty() && count.bytes().all(|byte| byte.is_ascii_digit()) => {
            match count.parse() {
                Ok(count @ 1..) => Ok((kind.to_owned(), count)),
                _ => Err(Error::invalid(format!("{} is not a count of keys", quoted(count)))),
            }
        }
        _ => Ok((text.trim().to_owned(), 1)),
    }
}

/// `3 small keys`, `small key x3` or `small: 3` as a kind and a count.
fn amount(text: &str) -> Option<(String, u32)> {
    let suffix = text.trim().rsplit_once(' ').and_then(|(kind, times)| {
        let stem = kind.strip_suffix(':').filter(|stem| sense(stem).is_none());
        let times =
            if stem.is_some() { times } else { times.strip_prefix(['x', 'X', '×', '*'])? };
        Some((stem.unwrap_or(kind).to_owned(), times.parse().ok().filter(|&count| count > 0)?))
    });
    let (name, count) = suffix.or_else(|| counted_kind(text).ok())?;
    let kind = kind(&name);
    Some((if kind.is_empty() { PLAIN_KIND.to_owned() } else { kind }, count))
}

/// The kinds and counts of a list such as `2 small, boss`.
pub(super) fn amounts(text: &str) -> Vec<(String, u32)> {
    let parts = text.split([',', ';', '+', '&', '\n']).flat_map(|part| part.split(" and "));
    summed(parts.filter(|part| !is_no(part)).filter_map(amount).collect())
}

/// Each kind once, since a list that names it twice wants two.
pub(super) fn summed(amounts: Vec<(String, u32)>) -> Vec<(String, u32)> {
    let (mut sums, mut places) = (Vec::<(String, u32)>::new(), FxHashMap::default());
    for (kind, count) in amounts {
        let place = *places.entry(kind.clone()).or_insert(sums.len());
        match sums.get_mut(place) {
            Some(sum) => sum.1 = sum.1.saturating_add(count),
            None => sums.push((kind, count)),
        }
    }
    sums
}

/// An item without the quotes and brackets that Python and Rust print around it.
pub(super) fn unquoted(item: &str) -> String {
    let item = ["Some(", "set(", "frozenset("].iter().fold(item.to_owned(), |item, call| {
        let is_call = |(at, _): &(usize, &str)| !item[..*at].ends_with(char::is_alphanumeric);
        let at = item.match_indices(call).find(is_call).map(|found| found.0);
        at.map_or_else(|| item.clone(), |at| [&item[..at], &item[at + call.len()..]].concat())
    });
    let chars: Vec<char> = item.chars().filter(|c| !"\"[]{}".contains(*c)).collect();
    let is_letter = |at: usize| chars.get(at).is_some_and(|c| c.is_alphanumeric());
    let is_kept =
        |&at: &usize| chars[at] != '\'' || (is_letter(at.wrapping_sub(1)) && is_letter(at + 1));
    let item: String = (0..chars.len()).filter(is_kept).map(|at| chars[at]).collect();
    let item = item.trim().trim_start_matches('(');
    if item.contains('(') { item } else { item.trim_end_matches(')') }.trim().to_owned()
}
