//! The flags, switches and conditions of a level, and their numbering while it is built.

use std::collections::BTreeMap;
use std::sync::Arc;

use moonring_core::text::quoted;
use moonring_core::{Error, Result};
use rustc_hash::FxHashMap;

use super::condition::Conditions;
use super::condition_text::{Meaning, Parser, check};
use super::kinds::{Contents, MOST_KINDS};
use super::{Condition, Effect, Spot, Switch};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Flag {
    pub name: String,
    pub is_on_at_first: bool,
}

/// All the rules of a level that go beyond keys and doors.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Logic {
    /// In the order of their names. They are numbered on from the last kind of key.
    pub flags: Vec<Flag>,
    /// In the order of their spots, and then in the order that they act.
    pub switches: Vec<Switch>,
    /// `None` where there are none, which spares small levels an allocation.
    conditions: Option<Arc<Conditions>>,
    pub(crate) win: Option<Condition>,
    pub(crate) has_warp: bool,
}

impl Logic {
    /// All of its conditions.
    #[inline]
    pub fn conditions(&self) -> &Conditions {
        static NONE: Conditions = Conditions::NONE;
        self.conditions.as_deref().unwrap_or(&NONE)
    }

    /// The same rules with no switches, which are cheap to keep beside a level.
    pub fn conditions_alone(&self) -> Self {
        Self { conditions: self.conditions.clone(), ..Self::default() }
    }
}

/// A [`Logic`] under construction.
#[derive(Clone, Debug, Default)]
pub struct LogicBuilder {
    flags: BTreeMap<String, bool>,
    switches: Vec<(Spot, Effect, String)>,
    named: BTreeMap<String, String>,
    texts: FxHashMap<String, Condition>,
    pub(crate) win: Option<Condition>,
    pub(crate) has_warp: bool,
    /// The first text of a public builder that is no condition.
    mistake: Option<Error>,
}

/// Places an error that is about the flag or the named condition of this name.
pub(super) type Blame<'a> = &'a dyn Fn(Error, &str) -> Error;

impl LogicBuilder {
    /// To build the logic of a level with so many kinds again. Its conditions keep their numbers.
    pub(super) fn of(logic: &Logic, kinds: usize) -> Self {
        let conditions = logic.conditions();
        let flag = |flag: u32| logic.flags[flag as usize - kinds].name.clone();
        Self {
            flags: logic
                .flags
                .iter()
                .map(|flag| (flag.name.clone(), flag.is_on_at_first))
                .collect(),
            switches: logic.switches.iter().map(|s| (s.spot, s.effect, flag(s.flag))).collect(),
            named: conditions.named.iter().cloned().collect(),
            texts: conditions.all().map(|when| (conditions.text(when).to_owned(), when)).collect(),
            win: logic.win,
            has_warp: logic.has_warp,
            ..Self::default()
        }
    }

    /// The number of a text. An error has its line and column in that text.
    pub(crate) fn condition(&mut self, text: &str) -> Result<Condition> {
        if let Some(&condition) = self.texts.get(text.trim()) {
            return Ok(condition);
        }
        check(text)?;
        let condition = Condition(self.texts.len() as u32 + 1);
        self.texts.insert(text.trim().to_owned(), condition);
        Ok(condition)
    }

    /// Names a condition. An error has its line and column in `text`.
    pub(crate) fn name(&mut self, name: &str, text: &str) -> Result<()> {
        check(text).map(|()| _ = self.named.insert(name.to_owned(), text.trim().to_owned()))
    }

    pub(crate) fn flag(&mut self, name: &str, is_on_at_first: bool) {
        self.flags.insert(name.to_owned(), is_on_at_first);
    }

    pub(super) fn switch(&mut self, spot: Spot, effect: Effect, flag: &str) {
        self.flags.entry(flag.to_owned()).or_default();
        self.switches.push((spot, effect, flag.to_owned()));
    }

    /// The condition that both hold.
    pub(super) fn both(&mut self, conditions: [Condition; 2]) -> Condition {
        let text =
            |condition| self.texts.iter().find(|text| *text.1 == condition).map(|text| text.0);
        let (Some(one), Some(other)) = (text(conditions[0]), text(conditions[1])) else {
            return conditions[0].max(conditions[1]);
        };
        let text = format!("({one}) and ({other})");
        if one == other { conditions[0] } else { self.later(&text, |logic| logic.condition(&text)) }
    }

    /// Keeps an error in `text` for when the level is built.
    pub(super) fn later<T: Default>(
        &mut self,
        text: &str,
        read: impl FnOnce(&mut Self) -> Result<T>,
    ) -> T {
        read(self).unwrap_or_else(|error| {
            let column = error.column().unwrap_or(0) + 1;
            let cause = format!("in {}, at character {column}: {}", quoted(text), error.message());
            self.mistake.get_or_insert(Error::new(error.kind(), cause));
            T::default()
        })
    }

    /// The logic, and the final number of each condition that was given out.
    pub(super) fn finish(
        self,
        contents: &Contents,
        blame: Blame,
    ) -> Result<(Logic, Vec<Condition>)> {
        if let Some(mistake) = self.mistake {
            return Err(mistake);
        }
        if self.flags.is_empty() && self.texts.is_empty() && self.named.is_empty() {
            return Ok((Logic { has_warp: self.has_warp, ..Logic::default() }, Vec::new()));
        }
        if let Some(name) = self.flags.keys().nth(MOST_KINDS - contents.key_kinds) {
            let cause =
                format!("is one flag too many; the limit is {MOST_KINDS} kinds of key and flags");
            return Err(blame(Error::too_large(format!("{} {cause}", quoted(name))), name));
        }
        let mut parser = Parser::default();
        self.declare(contents, &mut parser, blame)?;
        let texts: BTreeMap<_, _> = self.texts.iter().collect();
        let (mut numbers, mut used) = (vec![Condition::ALWAYS; texts.len() + 1], Vec::new());
        let mut parse = || {
            self.named.keys().try_for_each(|name| parser.parse_named(name))?;
            for (&text, given) in &texts {
                used.push((text.clone(), parser.parse(text)?));
                numbers[given.0 as usize] = Condition(used.len() as u32);
            }
            Ok(())
        };
        // Each text has been read alone, so only a name can be at fault.
        let unplaced = parse().map_err(|error: Error| Error::new(error.kind(), error.message()));
        unplaced.map_err(|error| blame(error, &parser.culprit))?;

        let switch = |(spot, effect, flag): &(Spot, Effect, String)| match parser.names[&**flag] {
            Meaning::Flag(flag) => Switch { spot: *spot, effect: *effect, flag },
            _ => unreachable!("a switch declares its flag"),
        };
        let mut switches: Vec<_> = self.switches.iter().map(switch).collect();
        switches.sort_unstable();
        let names: Vec<_> = parser.kinds.into_iter().collect();
        let unknown = names
            .iter()
            .filter(|name| !parser.names.contains_key(name.as_str()))
            .cloned()
            .collect();
        let conditions = Conditions { used, names, unknown, ..parser.conditions };
        let conditions = Conditions { named: self.named.into_iter().collect(), ..conditions };
        let flags =
            self.flags.into_iter().map(|(name, is_on_at_first)| Flag { name, is_on_at_first });
        let logic = Logic {
            flags: flags.collect(),
            switches,
            conditions: Some(conditions.into()),
            win: self.win.map(|win| numbers[win.0 as usize]),
            has_warp: self.has_warp,
        };
        Ok((logic, numbers))
    }

    /// Tells the parser what each name means, and fails on one that means two things.
    fn declare<'a>(
        &'a self,
        contents: &'a Contents,
        parser: &mut Parser<'a>,
        blame: Blame,
    ) -> Result<()> {
        let mut supplies = vec![0; contents.kinds.len()];
        contents.keys.iter().for_each(|key| supplies[key.kind as usize] += 1);
        let kinds = (0..).zip(&contents.kinds).zip(supplies);
        let kinds =
            kinds.map(|((kind, named), supply)| (&*named.name, Meaning::Keys { kind, supply }));
        let flags = self.flags.keys().zip(contents.kinds.len() as u32..);
        let flags = flags.map(|(name, flag)| (&**name, Meaning::Flag(flag)));
        let named = self.named.iter().map(|(name, text)| (&**name, Meaning::Named(text)));
        for (name, meaning) in kinds.chain(flags).chain(named) {
            if let Some(other) = parser.names.insert(name, meaning) {
                let [one, other] = [other, meaning].map(|meaning| match meaning {
                    Meaning::Keys { .. } => "a kind of key",
                    Meaning::Flag(_) => "a flag",
                    Meaning::Named(_) => "a named condition",
                });
                let cause =
                    format!("{} is both {one} and {other}; rename one of them", quoted(name));
                return Err(blame(Error::invalid(cause), name));
            }
        }
        parser.names.retain(|_, meaning| !matches!(meaning, Meaning::Keys { supply: 0, .. }));
        Ok(())
    }
}
