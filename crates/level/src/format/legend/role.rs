//! The words that a legend gives things: `wall`, `key small`, `door 3 small + boss`.

use std::fmt;

use moonring_core::text::{quoted, suggestion};
use moonring_core::{Error, Result};

use super::super::logic::{EFFECTS, effect, offset};
use super::super::names::{PLAIN_KIND, counted_kind, first_word};
use crate::model::{Direction, Effect, Level, check_condition, count_text};

/// What something in a file is in the maze.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Floor,
    Wall,
    /// As if it were not there.
    Ignore,
    Start,
    Exit,
    /// A kind, and how many.
    Key(String, u32),
    /// The kinds that it needs, and how many of each.
    Door(Vec<(String, u32)>),
    OneWay(Direction),
    Portal(String),
    /// It is entered only while this condition holds.
    When(String),
    /// What every entry does to a flag.
    Effect(Effect, String),
    /// Floor with a block on it.
    Block,
    /// Its name counts those on which a block or a walker stands.
    Plate(String),
    /// Its name counts those on which a block stands.
    Target(String),
    Ice,
    /// Every entry puts all blocks back.
    Resets,
    /// The kinds that every entry spends, and how many of each.
    Toll(Vec<(String, u32)>),
    /// The switches beside it act on the first entry only.
    Once,
    Teleport(String),
    Landing(String),
    /// Floor on which a fill may put an item.
    Slot,
    /// It opens, closes or toggles the objects that it points at.
    Switch,
    /// Left to the reader, which guesses or leaves it unbound.
    Guess,
    /// Words that are a role only once their `{field}` is filled in.
    Template(String),
}

const WORDS: [&str; 25] = [
    "floor", "wall", "start", "exit", "key", "door", "one-way", "portal", "when", "sets", "clears",
    "toggles", "once", "block", "plate", "target", "ice", "resets", "toll", "teleport", "landing",
    "slot", "switch", "ignore", "guess",
];
const DIRECTIONS: [&str; 4] = ["up", "down", "left", "right"];

impl Role {
    pub(crate) const PLAIN_KIND: &'static str = PLAIN_KIND;
    /// The most keys that one thing may give.
    const MOST_KEYS: u32 = 1000;

    pub(crate) fn key(kind: &str) -> Self {
        Self::Key(kind.to_owned(), 1)
    }

    pub(crate) fn door(kind: &str) -> Self {
        Self::Door(vec![(kind.to_owned(), 1)])
    }

    /// An error has its line and column in the condition.
    pub(crate) fn when(condition: &str) -> Result<Self> {
        check_condition(condition).map(|()| Self::When(condition.trim().to_owned()))
    }

    fn direction(word: &str) -> Option<Direction> {
        let words = ["up u north n", "down d south s", "left l west w", "right r east e"];
        let has = |words: &&str| words.split(' ').any(|name| name.eq_ignore_ascii_case(word));
        words.iter().position(has).map(|index| Direction::ALL[index])
    }

    pub(crate) fn parse(text: &str) -> Result<Self> {
        let word = first_word(text).0.to_lowercase();
        match Self::parse_plain(text) {
            Err(_)
                if word.contains('{')
                    || ((word.starts_with("one") || word == "when") && text.contains('{')) =>
            {
                Ok(Self::Template(text.to_owned()))
            }
            role => role,
        }
    }

    /// [`Self::parse`] for words that have been filled in.
    pub(super) fn parse_plain(text: &str) -> Result<Self> {
        let (written, rest) = first_word(text);
        let (word, rest) = match (written.to_lowercase().replace('_', "-"), first_word(rest)) {
            (one, (way, rest)) if one == "one" && way.eq_ignore_ascii_case("way") => {
                ("one-way".to_owned(), rest)
            }
            (word, _) => (word, rest),
        };
        let alone = |role| match rest {
            "" => Ok(role),
            _ => Err(Error::invalid(format!("`{word}` takes no name, but has {}", quoted(rest)))),
        };
        let kinds = if rest.is_empty() { Self::PLAIN_KIND } else { rest };
        let name = || {
            if rest.is_empty() { word.clone() } else { rest.trim_matches(['"', '\'']).to_owned() }
        };
        match word.as_str() {
            "when" => Self::when(rest).map_err(|error| {
                let after = text.trim_end().len() - rest.len() + offset(&error, rest);
                error.at_offset(text, after)
            }),
            _ if let Some(effect) = effect(&word) => match rest.trim_matches(['"', '\'']) {
                "" => Err(Error::invalid(format!("`{word}` needs a flag, as in `{word} red`"))),
                flag => Ok(Self::Effect(effect, flag.to_owned())),
            },
            "floor" => alone(Self::Floor),
            "wall" => alone(Self::Wall),
            "ignore" => alone(Self::Ignore),
            "switch" => alone(Self::Switch),
            "guess" => alone(Self::Guess),
            "start" => alone(Self::Start),
            "exit" => alone(Self::Exit),
            "key" => {
                let (kind, count) = counted_kind(kinds)?;
                Self::check_keys(count).map(|()| Self::Key(kind, count))
            }
            "door" => needs(kinds).map(Self::Door),
            "toll" => needs(kinds).map(Self::Toll),
            "block" => alone(Self::Block),
            "ice" => alone(Self::Ice),
            "resets" => alone(Self::Resets),
            "once" => alone(Self::Once),
            "slot" => alone(Self::Slot),
            "plate" => Ok(Self::Plate(name())),
            "target" => Ok(Self::Target(name())),
            "teleport" | "landing" if rest.is_empty() => {
                Err(Error::invalid(format!("`{word}` needs a name, as in `{word} cellar`")))
            }
            "teleport" => Ok(Self::Teleport(name())),
            "landing" => Ok(Self::Landing(name())),
            "one-way" | "oneway" => Self::direction(rest).map(Self::OneWay).ok_or_else(|| {
                let found = quoted(rest);
                let hint = suggestion(rest, DIRECTIONS);
                Error::invalid(format!(
                    "`one-way` needs up, down, left or right, not {found}{hint}"
                ))
            }),
            "portal" if rest.is_empty() => {
                Err(Error::invalid("a portal needs a name, as in `portal blue`"))
            }
            "portal" => Ok(Self::Portal(rest.to_owned())),
            _ => {
                let word = quoted(written);
                let hint = suggestion(written, WORDS);
                Err(Error::invalid(format!("{word} is not a role ({}){hint}", WORDS.join(", "))))
            }
        }
    }

    pub(crate) fn check_keys(count: u32) -> Result<()> {
        if count > Self::MOST_KEYS {
            let cause = format!("{count} keys in one place; the limit is {}", Self::MOST_KEYS);
            return Err(Error::too_large(cause));
        }
        Ok(())
    }

    pub(crate) fn is_ground(&self) -> bool {
        matches!(self, Self::Floor | Self::Wall | Self::Ignore)
    }

    pub(crate) fn fits_room(&self) -> bool {
        matches!(
            self,
            Self::Floor
                | Self::Ignore
                | Self::Guess
                | Self::Start
                | Self::Exit
                | Self::Key(..)
                | Self::Effect(..)
                | Self::Once
                | Self::Plate(_)
                | Self::Slot
        )
    }

    pub(crate) fn fits_passage(&self) -> bool {
        matches!(
            self,
            Self::Floor
                | Self::Ignore
                | Self::Guess
                | Self::Wall
                | Self::Door(_)
                | Self::When(_)
                | Self::Toll(_)
        )
    }

    /// The name of a plate, a target, a teleport or a landing.
    pub(crate) fn label(&self) -> Option<&str> {
        match self {
            Self::Plate(name) | Self::Target(name) | Self::Teleport(name) | Self::Landing(name) => {
                Some(name)
            }
            _ => None,
        }
    }

    /// Whether it counts only while something stands on it.
    pub(crate) fn is_held(&self) -> bool {
        matches!(self, Self::Plate(_) | Self::Target(_))
    }

    pub(crate) fn is_door(&self) -> bool {
        matches!(self, Self::Door(_))
    }

    pub(crate) fn is_key(&self) -> bool {
        matches!(self, Self::Key(..))
    }

    /// Whether an object with this role takes one cell, however large it is.
    pub(crate) fn is_single(&self) -> bool {
        matches!(
            self,
            Self::Start
                | Self::Key(..)
                | Self::Portal(_)
                | Self::Block
                | Self::Landing(_)
                | Self::Slot
                | Self::Switch
                | Self::Effect(Effect::Toggles, _)
        )
    }

    /// The kinds that it gives or needs, and how many of each.
    pub(crate) fn amounts(&self) -> Vec<(&str, u32)> {
        match self {
            Self::Key(kind, count) => vec![(kind, *count)],
            Self::Door(needs) | Self::Toll(needs) => {
                needs.iter().map(|need| (&*need.0, need.1)).collect()
            }
            _ => Vec::new(),
        }
    }

    pub(crate) fn kinds(&self) -> Vec<&str> {
        self.amounts().into_iter().map(|amount| amount.0).collect()
    }
}

/// The kinds and counts of `3 small + boss` or `all gem`.
fn needs(text: &str) -> Result<Vec<(String, u32)>> {
    let need = |text| match first_word(text) {
        ("all", kind) if !kind.is_empty() => Ok((kind.to_owned(), Level::ALL)),
        _ => counted_kind(text),
    };
    text.split(" + ").map(need).collect()
}

/// As [`Role::parse`] reads it.
impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let counted = |kind: &str, count: u32| match counted_kind(kind) {
            Ok((plain, 1)) if count == 1 && plain == kind => plain,
            _ => format!("{} {kind}", count_text(count)),
        };
        let needs = |needs: &[(String, u32)]| {
            needs.iter().map(|need| counted(&need.0, need.1)).collect::<Vec<_>>().join(" + ")
        };
        match self {
            Self::Floor => f.write_str("floor"),
            Self::Wall => f.write_str("wall"),
            Self::Ignore => f.write_str("ignore"),
            Self::Switch => f.write_str("switch"),
            Self::When(condition) => write!(f, "when {condition}"),
            Self::Effect(effect, flag) => write!(f, "{} {flag}", EFFECTS[*effect as usize].0),
            Self::Guess => f.write_str("guess"),
            Self::Template(words) => f.write_str(words),
            Self::Start => f.write_str("start"),
            Self::Exit => f.write_str("exit"),
            Self::Key(kind, 1) if kind == Self::PLAIN_KIND => f.write_str("key"),
            Self::Door(_) if *self == Self::door(Self::PLAIN_KIND) => f.write_str("door"),
            Self::Key(kind, count) => write!(f, "key {}", counted(kind, *count)),
            Self::Door(all) => write!(f, "door {}", needs(all)),
            Self::Toll(all) => write!(f, "toll {}", needs(all)),
            Self::Block => f.write_str("block"),
            Self::Ice => f.write_str("ice"),
            Self::Resets => f.write_str("resets"),
            Self::Once => f.write_str("once"),
            Self::Slot => f.write_str("slot"),
            Self::Plate(name) => write!(f, "plate {name}"),
            Self::Target(name) => write!(f, "target {name}"),
            Self::Teleport(name) => write!(f, "teleport {name}"),
            Self::Landing(name) => write!(f, "landing {name}"),
            Self::OneWay(direction) => write!(f, "one-way {}", DIRECTIONS[*direction as usize]),
            Self::Portal(name) => write!(f, "portal {name}"),
        }
    }
}
