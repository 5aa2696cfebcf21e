//! How names, kinds and counts are spelled. Nothing here says what a name means.

use moonring_core::text::quoted;
use moonring_core::{Error, Result};
use rustc_hash::FxHashMap;

use crate::Level;

/// The kind of a key or a door that names none.
pub(super) const PLAIN_KIND: &str = "key";

/// The words that are left out of a name to give its kind.
const KEY_WORDS: &str = "keycards keycard keys key doors door gates gate locked locks lock";
/// Those that go with them.
pub(super) const FILLERS: &str = "is the type tile object layer entity item pickup closed point \
    position pos location marker spot zone area room level";

/// Whether a word is in a list with spaces between.
pub(super) fn is_in(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

/// A name in lower case, and without its punctuation.
pub(super) fn letters(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// Whether a name is in a list, whatever its case and punctuation.
pub(super) fn is_field(list: &str, name: &str) -> bool {
    is_in(list, &letters(name))
}

pub(super) fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// The words of a name in lower case. It is cut at punctuation and before capitals.
pub(super) fn words(name: &str) -> Vec<String> {
    let chars: Vec<char> = name.chars().collect();
    let mut spaced = String::new();
    for (index, &c) in chars.iter().enumerate() {
        let follows_small = index > 0 && !chars[index - 1].is_uppercase();
        let leads_small = chars.get(index + 1).is_some_and(|next| next.is_lowercase());
        if c.is_uppercase() && (follows_small || leads_small) {
            spaced.push(' ');
        }
        spaced.extend(c.to_lowercase());
    }
    let words = spaced.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.map(str::to_owned).collect()
}

/// The kind in a name, which may be empty: `red` of `DoorRed`, and `hookshot` of `Hookshot`.
pub(super) fn kind(name: &str) -> String {
    let name = name.trim();
    if !name.chars().all(|c| c.is_alphanumeric() || c.is_whitespace() || "_-:.=()".contains(c)) {
        return name.to_lowercase().replace(" + ", "+");
    }
    let mut words = words(name);
    if words.iter().any(|word| is_in(KEY_WORDS, word)) {
        words.retain(|word| !is_in(KEY_WORDS, word) && !is_in(FILLERS, word));
    } else if let [word] = &words[..] {
        // `KEYA` and `door2` have nothing to cut them at.
        let mut rests = KEY_WORDS.split(' ').filter_map(|head| word.strip_prefix(head));
        return rests.find(|rest| rest.len() == 1 || is_number(rest)).unwrap_or(word).to_owned();
    }
    words.join("-")
}

/// Whether a value says no, or nothing.
pub(super) fn is_no(value: &str) -> bool {
    value.trim().is_empty() || is_field("false no none null off", value)
}

/// Whether a value says just yes.
pub(super) fn is_yes(value: &str) -> bool {
    is_field("true yes on", value)
}

/// What a value says, if it is yes or no in so many words.
pub(super) fn truth(value: &str) -> Option<bool> {
    match value.trim() {
        "" => None,
        word if word == "1" || is_yes(word) => Some(true),
        word => (word == "0" || is_no(word)).then_some(false),
    }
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

/// `3 small keys`, `small key x3`, `all gem` or `small: 3` as a kind and a count.
fn amount(text: &str) -> Option<(String, u32)> {
    let suffix = text.trim().rsplit_once(' ').and_then(|(kind, times)| {
        let stem = kind.strip_suffix(':').filter(|stem| !is_field(KEY_WORDS, stem));
        let times =
            if stem.is_some() { times } else { times.strip_prefix(['x', 'X', '×', '*'])? };
        Some((stem.unwrap_or(kind).to_owned(), times.parse().ok().filter(|&count| count > 0)?))
    });
    let all = text.trim().strip_prefix("all ").map(|kind| (kind.to_owned(), Level::ALL));
    let (name, count) = suffix.or(all).or_else(|| counted_kind(text).ok())?;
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
    let mut sums = Vec::<(String, u32)>::new();
    let mut places = FxHashMap::default();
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
