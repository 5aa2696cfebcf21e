//! What a legend says of flags, named conditions, groups, winning and warps.

use moonring_core::text::quoted;
use moonring_core::{Error, Result};

use super::super::logic::{is_condition, names_in};
use super::item::Item;
use crate::model::{LogicBuilder, Model};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Declarations {
    /// Each with whether it is on at first.
    flags: Vec<(String, bool)>,
    conditions: Vec<(String, String)>,
    /// Each with its kinds.
    groups: Vec<(String, Vec<String>)>,
    win: Option<String>,
    warp: Option<bool>,
    pub(super) origin: Origin,
}

/// Where a legend came from, for the errors that only a level brings out. It is not compared.
#[derive(Clone, Debug, Default, Eq)]
pub(super) struct Origin {
    pub(super) text: String,
    pub(super) file: Option<String>,
    /// The offset of each flag and named condition.
    places: Vec<(String, usize)>,
}

impl PartialEq for Origin {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Declarations {
    /// Reads the legend's field of this name.
    pub(super) fn read(&mut self, field: &str, item: Item) -> Result<()> {
        match field {
            "warp" => self.warp = Some(item.flag()?),
            "win" => self.win = Some(item.condition()?),
            _ => {
                for member in item.table()? {
                    let name = member.name.to_owned();
                    self.origin.places.push((name.clone(), member.name_offset));
                    match field {
                        "flags" => self.flags.push((name, member.setting("on")?)),
                        "groups" => self.groups.push((name, member.texts()?)),
                        _ => self.conditions.push((name, member.condition()?)),
                    }
                }
            }
        }
        Ok(())
    }

    /// The names of its flags and its conditions.
    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.origin.places.iter().map(|place| &*place.0)
    }

    /// The texts of its conditions.
    pub(crate) fn texts(&self) -> impl Iterator<Item = &str> {
        self.conditions.iter().map(|named| &*named.1).chain(self.win.as_deref())
    }

    /// They override what a level's file says. `spell` rewrites the names in a condition.
    pub(crate) fn declare(
        &self,
        logic: &mut LogicBuilder,
        spell: &dyn Fn(&str) -> String,
    ) -> Result<()> {
        for (name, is_on) in &self.flags {
            logic.flag(name, *is_on);
        }
        for (name, text) in &self.conditions {
            logic.name(name, &spell(text))?;
        }
        for (name, kinds) in &self.groups {
            logic.group(name, kinds.iter().map(String::as_str));
        }
        if let Some(win) = &self.win {
            logic.win = Some(logic.condition(&spell(win))?);
        }
        logic.has_warp = self.warp.unwrap_or(logic.has_warp);
        Ok(())
    }

    /// Places an error where the legend has a name, if it does.
    pub(crate) fn blame(&self, error: Error, name: &str) -> Error {
        let Origin { text, file, places } = &self.origin;
        let declared = places.iter().find(|place| place.0 == name).map(|place| place.1);
        let used = || text.find(&format!(" {name}")).map(|space| space + 1);
        match (declared.or_else(used).filter(|_| error.line().is_none()), file) {
            (None, _) => error,
            (Some(offset), Some(file)) => error.at_offset(text, offset).in_file(file),
            (Some(offset), None) => {
                let (line, column) = moonring_core::text::position(text, offset);
                error.within(format_args!(
                    "in the legend, line {}, column {}",
                    line + 1,
                    column + 1
                ))
            }
        }
    }

    /// A door whose one kind reads as a condition, and has no key, was meant as one. That is sure
    /// if the legend writes it so and the level has something of those names.
    pub(crate) fn check_doors(&self, level: &mut Model) -> Result<()> {
        let keyless = level.kinds[level.key_kinds..].iter().map(|kind| &*kind.name);
        for kind in keyless
            .filter(|kind| kind.contains(' ') && (is_condition(kind) || kind.contains(" and ")))
        {
            let name = quoted(kind);
            let role = quoted(&format!("when {kind}"));
            let cause = format!("no key is of the kind {name}; for a condition, write {role}");
            let is_given = |name| level.key_kinds().chain(level.flags()).any(|known| known == name);
            let is_written = |word| self.origin.text.contains(&format!("{word} {kind}"));
            if is_written("door") && !is_written("key") && names_in(kind).any(is_given) {
                return Err(self.blame(Error::invalid(cause), kind));
            }
            level.assumptions.push(cause);
        }
        Ok(())
    }
}
