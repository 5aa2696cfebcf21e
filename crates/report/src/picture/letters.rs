//! A letter for each kind of key, and one for its doors.

use moonring_level::model::Model;
use rustc_hash::FxHashSet;
use unicode_width::UnicodeWidthChar;

/// Letters of one column, whose capitals look like no other's.
const ALPHABET: &str = "abcdefghijklmnopqrstuvwxyzγδθλξπσφψωбджзийцчшщъыэюяàéîõüçåøñþðæłž";
/// What every grid in a terminal is drawn with, so that no kind may have it.
const RESERVED: &str = "@█★○×·↑↓←→↯▒◊?▣◙◐◑¤↺◌◎≈░";
/// For the kinds that come after the alphabet has run out.
pub(super) const NO_LETTER: char = '?';

/// For each kind, and then for each flag.
pub(super) struct Letters {
    pairs: Vec<[char; 2]>,
    /// The level's own glyphs.
    glyphs: FxHashSet<char>,
}

impl Letters {
    /// A kind keeps the glyphs that its level has for it, or else the letter that is its name. The
    /// others get one from their names where they can. Flags have an alphabet of their own.
    pub(super) fn new(level: &Model) -> Self {
        let mut glyphs = FxHashSet::default();
        let mut claim = |glyph: Option<char>| {
            let is_fit =
                |c: char| c.width() == Some(1) && !c.is_whitespace() && !RESERVED.contains(c);
            glyph.filter(|&glyph| is_fit(glyph) && glyphs.insert(glyph))
        };
        let looks = level.kinds.iter().map(|kind| kind.look);
        let mut pairs: Vec<_> = looks.map(|look| [look.key, look.door].map(&mut claim)).collect();
        for [key, door] in &mut pairs {
            *door = door.or_else(|| claim(key.map(capital)));
            *key = key.or_else(|| claim(door.and_then(|door| door.to_lowercase().next())));
        }
        pairs.resize(level.flag_numbers().end as usize, [None; 2]);
        let (kinds, flags) = pairs.split_at_mut(level.kinds.len());
        let is_free = |&c: &char| !glyphs.contains(&c) && !glyphs.contains(&capital(c));
        hand_out(
            kinds,
            &|kind| &level.kinds[kind].name,
            ALPHABET.chars().filter(is_free).collect(),
        );
        hand_out(flags, &|flag| &level.logic.flags[flag].name, ALPHABET.chars().collect());
        let pairs = pairs.into_iter().map(|pair| pair.map(|letter| letter.unwrap_or(NO_LETTER)));
        Self { pairs: pairs.collect(), glyphs }
    }

    pub(super) fn key(&self, kind: u32) -> char {
        self.pairs[kind as usize][0]
    }

    pub(super) fn door(&self, kind: u32) -> char {
        self.pairs[kind as usize][1]
    }

    /// Those of some signs that no key and no door has.
    pub(super) fn spare(&self, signs: &str) -> Vec<char> {
        signs.chars().filter(|sign| !self.glyphs.contains(sign)).collect()
    }
}

/// Fills the gaps in the pairs, as far as there are free letters.
fn hand_out<'a>(
    pairs: &mut [[Option<char>; 2]],
    name: &dyn Fn(usize) -> &'a str,
    mut free: Vec<char>,
) {
    let wishes: [fn(&str) -> String; 4] = [own_letter, initial, str::to_lowercase, any_letter];
    for wish in wishes {
        for (index, [key, door]) in pairs.iter_mut().enumerate() {
            if key.and(*door).is_none() && !free.is_empty() {
                let found =
                    wish(name(index)).chars().find_map(|c| free.iter().position(|&f| f == c));
                let letter = found.map(|found| free.remove(found));
                *key = key.or(letter);
                *door = door.or(letter.map(capital));
            }
        }
    }
}

pub(super) fn capital(letter: char) -> char {
    letter.to_uppercase().next().unwrap_or(letter)
}

fn own_letter(name: &str) -> String {
    if name.chars().count() == 1 { name.to_owned() } else { String::new() }
}

/// The first letter of a name without the word `key`, which tells no two kinds apart: `KeyB` gives `b`.
fn initial(name: &str) -> String {
    name.to_lowercase().replace("key", "").chars().filter(|c| c.is_alphabetic()).take(1).collect()
}

fn any_letter(_: &str) -> String {
    ALPHABET.to_owned()
}

/// Two letters for a kind among many: `Morph Ball` and `MorphBall` give `MB`, and `bomb` gives `bo`.
pub(super) fn initials(name: &str) -> String {
    let pairs = name.chars().zip(name.chars().skip(1));
    let begins = |&(before, c): &(char, char)| {
        c.is_alphanumeric()
            && (!before.is_alphanumeric() || before.is_lowercase() && !c.is_lowercase())
    };
    let mut letters = name.chars().filter(|c| c.is_alphanumeric());
    let first = letters.next();
    let second = pairs.filter(begins).last().map(|pair| pair.1).or(letters.next());
    first.into_iter().chain(second).collect()
}
