//! The games that have names.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::str::FromStr;
use std::sync::Arc;

use moonring_core::text::{quoted, suggestion};
use moonring_core::{Error, Result};

use crate::heap::all_but::Excluded;
use crate::heap::amounts::Amounts;
use crate::heap::rules::HeapRules;
use crate::interval::Interval;
use crate::size::{LARGEST_SIZE, parse_size, too_large};
use crate::surface::Surface;

/// The octal games that have names, with their codes.
const OCTAL: [(&str, &str); 5] = [
    ("kayles", "0.77"),
    ("dawson-kayles", "0.07"),
    ("dawson-chess", "0.137"),
    ("treblecross", "0.007"),
    ("officers", "0.6"),
];

const SURFACES: [(&str, Surface); 4] = [
    ("sphere", Surface::SPHERE),
    ("torus", Surface::TORUS),
    ("projective", Surface::PROJECTIVE),
    ("klein", Surface::KLEIN),
];

/// The rules of a game, parsed from its name in any case.
///
/// | name | a move |
/// | --- | --- |
/// | `nim` | takes any number of counters |
/// | `subtract1,3,4`, `subtract1-10` | takes one of these numbers of counters |
/// | `allbut2,3,7` | takes any number but these |
/// | `lasker` | takes any number, or splits a heap in two |
/// | `0.137`, `.137`, `4.3`, `0.3F` | is one that the octal or hexadecimal code allows |
/// | `kayles`, `dawson-kayles`, `dawson-chess`, `treblecross`, `officers` | is one of 0.77, 0.07, 0.137, 0.007, 0.6 |
/// | `grundy` | splits a heap into two of different sizes |
/// | `sphere`, `torus`, `projective`, `klein`, `genus2`, `crosscaps3` | draws edges that cross nothing |
///
/// Rules are equal when they allow the same moves.
///
/// ```
/// use moonring::game::Rules;
///
/// assert_eq!("Kayles".parse::<Rules>()?, ".77".parse()?);
/// assert!("0.G".parse::<Rules>().is_err());
/// # Ok::<(), moonring::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Rules(pub(super) Kind);

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Kind {
    Nim,
    Surface(Surface),
    Heap(Arc<Named>),
    /// Only the name of a user's game, for its list of values.
    Own(Arc<str>),
}

/// The moves of a heap game, in the one form that they have.
#[derive(PartialEq, Eq, Hash)]
pub(super) enum Moves {
    Code(Arc<HeapRules>),
    Interval(Interval),
    AllBut(Excluded),
    Lasker,
}

/// A heap game under the name that it was given, which plays no part in comparing it.
pub(super) struct Named {
    pub(super) name: String,
    pub(super) moves: Moves,
}

impl PartialEq for Named {
    fn eq(&self, other: &Self) -> bool {
        self.moves == other.moves
    }
}

impl Eq for Named {}

impl Hash for Named {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.moves.hash(state);
    }
}

impl Rules {
    /// The least size of a part: 2 points on a surface, or a heap of 0.
    #[must_use]
    pub fn smallest_size(&self) -> u64 {
        if matches!(self.0, Kind::Surface(_)) { Surface::FEWEST_POINTS } else { 0 }
    }

    pub(super) fn heap_game(&self) -> Option<&Arc<Named>> {
        if let Kind::Heap(game) = &self.0 { Some(game) } else { None }
    }

    /// Whether these rules go by the name of the game on a strip, where a heap is 2 more than its cells.
    pub(crate) fn is_treblecross(&self) -> bool {
        self.heap_game().is_some_and(|game| game.name == "treblecross")
    }

    /// Refuses the rules of a list of values, which have no moves.
    pub(super) fn check_known(&self) -> Result<()> {
        let Kind::Own(name) = &self.0 else { return Ok(()) };
        Err(Error::invalid(format!("only the `Custom` game knows the moves of {}", quoted(name))))
    }

    /// Refuses a size that no part of this game has.
    pub(super) fn check_size(&self, size: u64) -> Result<()> {
        self.check_known()?;
        if size < self.smallest_size() {
            return Err(Error::invalid(format!("a surface needs at least 2 points, not {size}")));
        }
        if size > LARGEST_SIZE {
            return Err(too_large(&size.to_string()));
        }
        Ok(())
    }
}

impl FromStr for Rules {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let name = text.trim().to_lowercase();
        if name == "nim" {
            return Ok(Self(Kind::Nim));
        }
        if let Some(surface) = surface(&name)? {
            return Ok(Self(Kind::Surface(surface)));
        }
        let name = if name.starts_with('.') { format!("0{name}") } else { name };
        let is_code = name.starts_with(|c: char| c.is_ascii_digit()) || name.starts_with("c.");
        let name = if is_code { name.to_ascii_uppercase() } else { name };
        let moves =
            if is_code { code(&name)? } else { named(&name)?.ok_or_else(|| unknown(text))? };
        Ok(Self(Kind::Heap(Arc::new(Named { name, moves }))))
    }
}

fn surface(name: &str) -> Result<Option<Surface>> {
    if let Some(handles) = name.strip_prefix("genus") {
        return Ok(Some(Surface::Handles(parse_size(handles, "a number after `genus`")?)));
    }
    if let Some(crosscaps) = name.strip_prefix("crosscaps") {
        return match parse_size(crosscaps, "a number after `crosscaps`")? {
            0 => Err(Error::invalid("the surface with no crosscap is `sphere`")),
            crosscaps => Ok(Some(Surface::Crosscaps(crosscaps))),
        };
    }
    Ok(SURFACES.iter().find(|(known, _)| *known == name).map(|&(_, surface)| surface))
}

fn code(code: &str) -> Result<Moves> {
    let rules = HeapRules::code(code)?;
    Ok(rules.interval().map_or_else(|| Moves::Code(rules.into()), Moves::Interval))
}

fn named(name: &str) -> Result<Option<Moves>> {
    let amounts = |prefix| name.strip_prefix(prefix).map(|list| Amounts::parse(prefix, list));
    if let Some(amounts) = amounts("subtract").transpose()? {
        return Ok(Some(match amounts.interval() {
            Some(interval) => Moves::Interval(interval),
            None => Moves::Code(HeapRules::subtraction(amounts.each()?).into()),
        }));
    }
    if let Some(amounts) = amounts("allbut").transpose()? {
        return Ok(Some(Moves::AllBut(Excluded(amounts.each()?.into()))));
    }
    match name {
        "grundy" => Ok(Some(Moves::Code(HeapRules::grundy().into()))),
        "lasker" => Ok(Some(Moves::Lasker)),
        _ => OCTAL.iter().find(|(known, _)| *known == name).map(|it| code(it.1)).transpose(),
    }
}

fn unknown(name: &str) -> Error {
    let patterns =
        ["nim", "lasker", "grundy", "subtract1,3,4", "allbut2,3", "genus2", "crosscaps3"];
    let known = patterns.into_iter().chain(OCTAL.map(|o| o.0)).chain(SURFACES.map(|s| s.0));
    let mut advice = suggestion(name, known.clone());
    if advice.is_empty() {
        advice = format!("; try an octal code or one of {}", known.collect::<Vec<_>>().join(" "));
    }
    Error::invalid(format!("no game is called {}{advice}", quoted(name)))
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Kind::Nim => f.write_str("nim"),
            Kind::Surface(surface) => surface.fmt(f),
            Kind::Heap(named) => f.write_str(&named.name),
            Kind::Own(name) => f.write_str(name),
        }
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rules({self})")
    }
}
