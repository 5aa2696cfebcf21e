//! How parts and choices are written.

use std::str::FromStr;

use moonring_core::text::quoted;
use moonring_core::{Error, Result};
use rustc_hash::FxHashMap;

use crate::move_list::MoveList;
use crate::part::{Choice, Part};
use crate::rules::{Kind, Rules};
use crate::size::parse_size;

impl Part {
    /// For the bindings: the parts that one word names, as in `nim:3`, `nim:3,5,7` or `3,5,7`.
    #[doc(hidden)]
    pub fn parse_several(text: &str) -> Result<Vec<Self>> {
        let mut parts = Vec::new();
        Parser::new(None).parts(text.trim(), &mut parts)?;
        Ok(parts)
    }
}

impl FromStr for Part {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (name, size) = name_and_sizes(text.trim())?;
        Parser::new(None).part(name, size)
    }
}

impl FromStr for Choice {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Parser::new(None).choice(text.trim())
    }
}

/// Parses many parts, which share their rules, and knows the positions of a list of moves.
pub struct Parser<'a> {
    moves: Option<&'a MoveList>,
    rules: FxHashMap<&'a str, Rules>,
    positions: FxHashMap<&'a str, Part>,
}

impl<'a> Parser<'a> {
    /// Parts of the form `at:NAME` are looked up in `moves`.
    pub fn new(moves: Option<&'a MoveList>) -> Self {
        Self { moves, rules: FxHashMap::default(), positions: FxHashMap::default() }
    }

    /// Adds the parts that one word names.
    ///
    /// # Errors
    /// If it names none.
    pub fn parts(&mut self, text: &'a str, parts: &mut Vec<Part>) -> Result<()> {
        // `3, 5, 7` comes as three words.
        let text = text.strip_suffix(',').filter(|_| !text.contains(':')).unwrap_or(text);
        let (name, sizes) = name_and_sizes(text)?;
        if !sizes.contains(',') || name == "at" && self.position(sizes).is_ok() {
            parts.push(self.part(name, sizes)?);
            return Ok(());
        }
        for size in sizes.split(',') {
            if name != "at" && size.len() > 1 && size.starts_with('0') {
                let cause = "commas stand between heaps, so write a large one as 1000000 or 1e6";
                return Err(Error::invalid(format!("{} is unclear: {cause}", quoted(sizes))));
            }
            parts.push(self.part(name, size)?);
        }
        Ok(())
    }

    /// `PART/PART`, a lone part, or a number of points.
    ///
    /// # Errors
    /// If it is none of those.
    pub fn choice(&mut self, text: &'a str) -> Result<Choice> {
        if !text.contains(':') {
            return Choice::torus_or_sphere(parse_size(text, "a number of points, or PART/PART")?);
        }
        // Here a bare number is no Nim heap.
        let mut part = |text: &'a str| {
            let (name, size) = text.split_once(':').ok_or_else(|| not_a_part(text))?;
            self.part(name, size)
        };
        Ok(match text.split_once('/') {
            Some((first, other)) => Choice::new(part(first)?, Some(part(other)?)),
            None => Choice::new(part(text)?, None),
        })
    }

    fn part(&mut self, name: &'a str, size: &'a str) -> Result<Part> {
        let rules = match name {
            "at" => return self.position(size),
            "nim" => Rules(Kind::Nim),
            _ if self.rules.contains_key(name) => self.rules[name].clone(),
            _ => self.rules.entry(name).or_insert(name.parse()?).clone(),
        };
        Part::new(rules, parse_size(size, "a whole number, such as 20 or 1e18, as the size")?)
    }

    fn position(&mut self, name: &'a str) -> Result<Part> {
        let cause = "`at:` names a position in a file of moves; give one";
        let moves = self.moves.ok_or_else(|| Error::invalid(cause).with_options(&["moves"]))?;
        if !self.positions.contains_key(name) {
            self.positions.insert(name, moves.part(name)?);
        }
        Ok(self.positions[name].clone())
    }
}

/// A word cut at its colon. Bare numbers are Nim heaps.
fn name_and_sizes(text: &str) -> Result<(&str, &str)> {
    let is_number = || {
        let first = text.split(',').next().unwrap_or(text);
        !parse_size(first, "").is_err_and(|error| error.kind() == moonring_core::ErrorKind::Invalid)
    };
    text.split_once(':')
        .or_else(|| is_number().then_some(("nim", text)))
        .ok_or_else(|| not_a_part(text))
}

fn not_a_part(text: &str) -> Error {
    Error::invalid(format!("expected RULES:SIZE, such as `nim:5`, found {}", quoted(text)))
}
