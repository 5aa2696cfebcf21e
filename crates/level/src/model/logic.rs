//! The flags, switches and conditions of a level, and their numbering while it is built.

use std::collections::BTreeMap;
use std::sync::Arc;

use moonring_core::text::quoted;
use moonring_core::{Error, Result};
use rustc_hash::FxHashMap;

use super::condition::{Conditions, Term, Test};
use super::condition_text::{Meaning, Parser, check, count_text};
use super::kinds::{Catalogue, Contents, MOST_KINDS};
use super::{Condition, Effect, ModelState, Spot, Switch};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Flag {
    pub name: String,
    pub is_on_at_first: bool,
}

/// The plates and targets of one name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Counter {
    /// What conditions call them.
    pub name: String,
    /// All of them, in order.
    pub places: Vec<Spot>,
    /// Those that a walker presses too, in order.
    pub plates: Vec<Spot>,
}

impl Counter {
    /// How many are pressed.
    pub fn count(&self, state: &ModelState) -> u32 {
        let is_pressed = |&&spot: &&Spot| {
            state.has_block(spot) || (state.walkers.contains(&spot) && self.plates.contains(&spot))
        };
        self.places.iter().filter(is_pressed).count() as u32
    }
}

/// All the rules of a level that go beyond keys and doors.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Logic {
    /// In the order of their names. They are numbered on from the last kind of key.
    pub flags: Vec<Flag>,
    /// In the order of their spots, and then in the order that they act.
    pub switches: Vec<Switch>,
    /// In the order of their names. They are numbered on from the last flag.
    pub counters: Vec<Counter>,
    /// The kinds of each group that a condition counts.
    pub groups: BTreeMap<String, Vec<String>>,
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

    /// Makes the conditions see no key of a kind.
    pub(super) fn hide(&mut self, kind: u32) {
        for term in self.conditions.iter_mut().flat_map(|all| &mut Arc::make_mut(all).terms) {
            if let Term::Test(Test::Has(need) | Test::Lacks(need)) = term
                && need.kind == kind
            {
                need.count = u32::MAX;
            }
        }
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
    /// The places of each name, each with whether a walker presses it too.
    counters: BTreeMap<String, BTreeMap<Spot, bool>>,
    groups: BTreeMap<String, Vec<String>>,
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
            counters: logic
                .counters
                .iter()
                .map(|counter| {
                    let places =
                        counter.places.iter().map(|spot| (*spot, counter.plates.contains(spot)));
                    (counter.name.clone(), places.collect())
                })
                .collect(),
            groups: logic.groups.clone(),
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

    /// Adds a place to those that a name counts: a plate, or else a target.
    pub(super) fn count(&mut self, name: &str, spot: Spot, is_plate: bool) {
        *self.counters.entry(name.to_owned()).or_default().entry(spot).or_default() |= is_plate;
    }

    pub(crate) fn group<'a>(&mut self, name: &str, kinds: impl IntoIterator<Item = &'a str>) {
        let mut kinds: Vec<String> = kinds.into_iter().map(str::to_owned).collect();
        kinds.sort_unstable();
        kinds.dedup();
        self.groups.insert(name.to_owned(), kinds);
    }

    /// Whether a door or a toll could name something that is no kind of key.
    pub(super) fn counts_more_than_keys(&self) -> bool {
        !self.counters.is_empty() || !self.groups.is_empty()
    }

    fn is_counted(&self, name: &str) -> bool {
        self.counters.contains_key(name) || self.groups.contains_key(name)
    }

    /// A door only looks at groups, plates and targets. This gives what a lock asks of those as a
    /// condition, and the lock of what is left, if anything is.
    pub(super) fn split_lock(
        &mut self,
        catalogue: &mut Catalogue,
        lock: u32,
    ) -> (Condition, Option<u32>) {
        let counted = catalogue.counted_needs(lock, |name| self.is_counted(name));
        if counted.is_empty() {
            return (Condition::ALWAYS, Some(lock));
        }
        let factor = |(name, count): &(String, u32)| {
            let is_word = name.chars().all(|c| c.is_alphanumeric() || c == '_')
                && name.starts_with(char::is_alphabetic)
                && !["and", "or", "not", "true", "false"].contains(&&**name);
            let name =
                if is_word { name.clone() } else { serde_json::Value::from(&**name).to_string() };
            format!("{} {name}", count_text(*count))
        };
        let text = counted.iter().map(factor).collect::<Vec<_>>().join(" and ");
        let when = self.later(&text, |logic| logic.condition(&text));
        (when, catalogue.lock_without(lock, |name| self.is_counted(name)))
    }

    /// Fails if a toll names a group, plates or targets, which cannot be spent.
    pub(super) fn check_toll(&self, catalogue: &Catalogue, lock: u32) -> Result<()> {
        match catalogue.counted_needs(lock, |name| self.is_counted(name)).first() {
            Some((name, _)) => Err(Error::invalid(format!(
                "a toll spends keys, and {} is not a kind of key",
                quoted(name)
            ))),
            None => Ok(()),
        }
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
        if self.flags.is_empty()
            && self.texts.is_empty()
            && self.named.is_empty()
            && self.counters.is_empty()
        {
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
        let mut numbers = vec![Condition::ALWAYS; texts.len() + 1];
        let mut used = Vec::new();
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
            .filter(|name| {
                !parser.names.contains_key(name.as_str()) && !parser.absent.contains(name.as_str())
            })
            .cloned()
            .collect();
        let groups = parser
            .groups
            .iter()
            .map(|&name| (name.to_owned(), self.groups[name].clone()))
            .collect();
        let conditions = Conditions { used, names, unknown, ..parser.conditions };
        let conditions = Conditions { named: self.named.into_iter().collect(), ..conditions };
        let flags =
            self.flags.into_iter().map(|(name, is_on_at_first)| Flag { name, is_on_at_first });
        let counters = self.counters.into_iter().map(|(name, places)| Counter {
            name,
            plates: places.iter().filter(|place| *place.1).map(|place| *place.0).collect(),
            places: places.into_keys().collect(),
        });
        let logic = Logic {
            flags: flags.collect(),
            counters: counters.collect(),
            groups,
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
        // A door that names a group or a plate leaves a kind of that name behind, with no key.
        let kinds = kinds.filter(|((_, kind), supply)| *supply > 0 || !self.is_counted(&kind.name));
        let kinds =
            kinds.map(|((kind, named), supply)| (&*named.name, Meaning::Keys { kind, supply }));
        let flags = self.flags.keys().zip(contents.kinds.len() as u32..);
        let flags = flags.map(|(name, flag)| (&**name, Meaning::Flag(flag)));
        let named = self.named.iter().map(|(name, text)| (&**name, Meaning::Named(text)));
        let counters = self.counters.iter().zip((contents.kinds.len() + self.flags.len()) as u32..);
        let counters = counters.map(|((name, places), number)| {
            (&**name, Meaning::Counter { number, places: places.len() as u32 })
        });
        let groups = self.groups.iter().map(|(name, kinds)| (&**name, Meaning::Group(kinds)));
        for (name, meaning) in kinds.chain(flags).chain(named).chain(counters).chain(groups) {
            if let Some(other) = parser.names.insert(name, meaning) {
                let [one, other] = [other, meaning].map(|meaning| match meaning {
                    Meaning::Keys { .. } => "a kind of key",
                    Meaning::Flag(_) => "a flag",
                    Meaning::Named(_) => "a named condition",
                    Meaning::Counter { .. } => "a plate or a target",
                    Meaning::Group(_) => "a group",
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
