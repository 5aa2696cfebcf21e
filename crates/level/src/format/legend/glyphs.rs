//! What each glyph of a text level means, in a form that is quick to look up.

use moonring_core::text::quoted;
use moonring_core::{Error, Result};
use rustc_hash::FxHashMap;
use unicode_width::UnicodeWidthStr;

use super::role::Role;

/// The default glyphs with a legend's over them. Each has a number.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Glyphs {
    roles: Vec<Vec<Role>>,
    sorts: Vec<Sort>,
    ascii: [Option<u32>; 128],
    /// The other glyphs by their first character, with the characters after it, longest first.
    wide: FxHashMap<char, Vec<(String, u32)>>,
    /// The ASCII glyphs that are a wall and nothing else.
    pub(crate) walls: Vec<u8>,
    /// The ASCII glyphs that are floor and nothing else.
    pub(crate) floors: Vec<u8>,
    /// Whether a space or the like is a glyph.
    pub(crate) has_blank: bool,
    /// The glyphs that a legend set, each with its number.
    declared: Vec<(char, String, u32)>,
    /// The glyphs that are not one character, which only a table can have.
    tokens: FxHashMap<String, u32>,
}

/// What a glyph is, where it is one plain thing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sort {
    Key,
    Door,
    Other,
    Wall,
    Floor,
}

/// These choose between the text and the picture form of an emoji, and editors add and drop them.
fn is_variation_selector(c: char) -> bool {
    matches!(c, '\u{fe0e}' | '\u{fe0f}')
}

impl Default for Glyphs {
    fn default() -> Self {
        let ends = [('0', Role::Start), ('@', Role::Start), ('1', Role::Exit)];
        let mut glyphs = Self::of([('#', Role::Wall), ('.', Role::Floor)].into_iter().chain(ends));
        for letter in 'a'..='z' {
            let kind = letter.to_string();
            glyphs.insert(letter, String::new(), vec![Role::key(&kind)]);
            glyphs.insert(letter.to_ascii_uppercase(), String::new(), vec![Role::door(&kind)]);
        }
        glyphs
    }
}

impl Glyphs {
    pub(crate) fn of(plain: impl IntoIterator<Item = (char, Role)>) -> Self {
        let mut glyphs = Self {
            roles: Vec::new(),
            sorts: Vec::new(),
            ascii: [None; 128],
            wide: FxHashMap::default(),
            walls: Vec::new(),
            floors: Vec::new(),
            has_blank: false,
            declared: Vec::new(),
            tokens: FxHashMap::default(),
        };
        plain.into_iter().for_each(|(glyph, role)| glyphs.insert(glyph, String::new(), vec![role]));
        glyphs
    }

    /// The glyphs that a legend set, over other defaults.
    pub(crate) fn over(&self, mut defaults: Self) -> Self {
        for (first, tail, number) in &self.declared {
            defaults.insert(*first, tail.clone(), self.roles(*number).to_vec());
        }
        defaults
    }

    /// Adds or overrides a glyph: one character with any accents or joined emoji, or a token.
    pub(crate) fn set(&mut self, glyph: &str, roles: Vec<Role>) -> Result<()> {
        let mut chars = glyph.chars().filter(|&c| !is_variation_selector(c));
        let first = chars.next();
        let tail = chars.collect::<String>();
        let stands_alone = |c: char| c.is_ascii() || c.to_string().width() == 1 && !is_flag(c);
        let is_one =
            glyph.width() <= 2 && (tail.contains('\u{200d}') || !tail.contains(stands_alone));
        match first {
            Some('\n' | '\r' | '\0') => Err(Error::invalid("a line's end cannot be a glyph")),
            Some(first) if tail.is_empty() || is_one => {
                self.declared.push((first, tail.clone(), self.roles.len() as u32));
                self.insert(first, tail, roles);
                Ok(())
            }
            _ => {
                self.tokens.insert(glyph.trim().to_owned(), self.roles.len() as u32);
                self.number(roles);
                Ok(())
            }
        }
    }

    pub(crate) fn has_tokens(&self) -> bool {
        !self.tokens.is_empty()
    }

    /// Refuses tokens, for a file whose cells are one character each.
    pub(crate) fn check_no_tokens(&self) -> Result<()> {
        self.tokens.iter().min_by_key(|token| token.1).map_or(Ok(()), |(token, _)| {
            Err(Error::invalid(format!(
                "a glyph is one character, but the legend has {}; if cells are longer, give it a \
                 `separator` or a `cell_width`",
                quoted(token)
            )))
        })
    }

    /// The number of the glyph that is all of a table's cell.
    pub(crate) fn of_token(&self, token: &str) -> Option<u32> {
        if let &[byte] = token.as_bytes() {
            return self.of_byte(byte);
        }
        let whole = || self.cells(token).next().filter(|cell| cell.0 == token)?.1;
        self.tokens.get(token).copied().or_else(whole)
    }

    /// The glyphs of one character that the legend sets, with their numbers.
    pub(crate) fn characters(&self) -> impl Iterator<Item = (char, u32)> {
        self.declared.iter().filter(|glyph| glyph.1.is_empty()).map(|glyph| (glyph.0, glyph.2))
    }

    /// A glyph as the legend writes it; `None` for a default.
    pub(crate) fn declared(&self, number: u32) -> Option<String> {
        let token = self.tokens.iter().find(|token| *token.1 == number);
        let glyph = || self.declared.iter().find(|glyph| glyph.2 == number);
        token.map(|token| token.0.clone()).or_else(|| glyph().map(|g| format!("{}{}", g.0, g.1)))
    }

    fn insert(&mut self, first: char, tail: String, roles: Vec<Role>) {
        let number = self.roles.len() as u32;
        self.has_blank |= first.is_whitespace();
        if first.is_ascii() && tail.is_empty() {
            self.ascii[first as usize] = Some(number);
            for (plain, role) in [(&mut self.walls, Role::Wall), (&mut self.floors, Role::Floor)] {
                plain.retain(|&glyph| glyph != first as u8);
                plain.extend((roles == [role]).then_some(first as u8));
            }
        } else {
            let alike = self.wide.entry(first).or_default();
            alike.retain(|other| other.0 != tail);
            alike
                .insert(alike.partition_point(|other| other.0.len() >= tail.len()), (tail, number));
        }
        self.number(roles);
    }

    /// Gives the next number to a glyph with these roles.
    fn number(&mut self, roles: Vec<Role>) {
        self.sorts.push(match roles[..] {
            [Role::Key(_, 1)] => Sort::Key,
            [Role::Door(_)] => Sort::Door,
            [Role::Wall] => Sort::Wall,
            [Role::Floor] => Sort::Floor,
            _ => Sort::Other,
        });
        self.roles.push(roles);
    }

    /// How many numbers there are.
    pub(crate) fn len(&self) -> usize {
        self.roles.len()
    }

    #[inline]
    pub(crate) fn roles(&self, number: u32) -> &[Role] {
        &self.roles[number as usize]
    }

    #[inline]
    pub(crate) fn sort(&self, number: u32) -> Sort {
        self.sorts[number as usize]
    }

    #[inline]
    pub(crate) fn of_byte(&self, byte: u8) -> Option<u32> {
        *self.ascii.get(usize::from(byte))?
    }

    pub(crate) fn has(&self, c: char) -> bool {
        u8::try_from(c).is_ok_and(|byte| self.of_byte(byte).is_some()) || self.wide.contains_key(&c)
    }

    /// The roles of all glyphs.
    pub(crate) fn all_roles(&self) -> impl Iterator<Item = &Role> {
        self.roles.iter().flatten()
    }

    /// The cells of a row: the text of each, and its number if it is a glyph.
    pub(crate) fn cells<'a>(
        &self,
        mut row: &'a str,
    ) -> impl Iterator<Item = (&'a str, Option<u32>)> {
        std::iter::from_fn(move || {
            let mut chars = row.chars();
            let first = chars.next()?;
            let after = chars.as_str().trim_start_matches(is_variation_selector);
            let follow = |rest: &'a str, c| {
                Some(rest.strip_prefix(c)?.trim_start_matches(is_variation_selector))
            };
            let mut alike = self.wide.get(&first).into_iter().flatten();
            let wide = alike.find_map(|(tail, number)| {
                Some((tail.chars().try_fold(after, follow)?, Some(*number)))
            });
            let narrow = || (after, u8::try_from(first).ok().and_then(|byte| self.of_byte(byte)));
            let (rest, number) = wide.unwrap_or_else(narrow);
            let cell = &row[..row.len() - rest.len()];
            row = rest;
            Some((cell, number))
        })
    }
}

/// Half of a flag.
fn is_flag(c: char) -> bool {
    ('\u{1f1e6}'..='\u{1f1ff}').contains(&c)
}
