//! A value of a legend's TOML, which says what is wrong with it and where.

use std::collections::BTreeMap;

use moonring_core::text::{quoted, suggestion};
use moonring_core::{Error, Result};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::super::limits::check_version;
use super::super::logic::{offset, written_offset};
use super::role::Role;
use crate::model::check_condition;

type Value<'a> = Spanned<DeValue<'a>>;

/// A name in a table with its value.
#[derive(Clone, Copy)]
pub(super) struct Item<'a> {
    text: &'a str,
    pub(super) name: &'a str,
    pub(super) name_offset: usize,
    value: &'a Value<'a>,
}

/// In the order of the file.
pub(super) fn items<'a>(text: &'a str, table: &'a DeTable<'a>) -> Vec<Item<'a>> {
    let item = |(name, value): (&'a Spanned<std::borrow::Cow<'a, str>>, _)| Item {
        text,
        name: name.get_ref(),
        name_offset: name.span().start,
        value,
    };
    let mut by_offset = BTreeMap::new();
    by_offset.extend(table.iter().map(item).map(|item| (item.name_offset, item)));
    by_offset.into_values().collect()
}

impl<'a> Item<'a> {
    pub(super) fn at_name(self, error: Error) -> Error {
        error.at_offset(self.text, self.name_offset)
    }

    pub(super) fn at_value(self, error: Error) -> Error {
        error.at_offset(self.text, self.value.span().start)
    }

    /// Moves an error from its line and column in `string`, the value, if it has them.
    fn within(self, error: Error, string: &str) -> Error {
        if error.line().is_none() {
            return self.at_value(error);
        }
        let before = &string[..offset(&error, string)];
        error.at_offset(self.text, written_offset(self.text, self.value.span().start, before))
    }

    pub(super) fn condition(self) -> Result<String> {
        let text = self.string()?;
        check_condition(text).map(|()| text.to_owned()).map_err(|error| self.within(error, text))
    }

    /// The only setting of a table such as `{ spent = true }`.
    pub(super) fn setting(self, name: &'static str) -> Result<bool> {
        let expected = |_| self.expected(&format!("a table such as `{{ {name} = true }}`"));
        let mut settings = self.table().map_err(expected)?.into_iter();
        settings.try_fold(false, |_, setting| setting.field(&[name]).and_then(|_| setting.flag()))
    }

    pub(super) fn expected(self, what: &str) -> Error {
        self.at_value(Error::invalid(format!("{} must be {what}", quoted(self.name))))
    }

    /// Which of `known` this is, in any letter case.
    pub(super) fn field(self, known: &[&'static str]) -> Result<&'static str> {
        known
            .iter()
            .copied()
            .find(|name| name.replace('_', "-").eq_ignore_ascii_case(&self.name.replace('_', "-")))
            .ok_or_else(|| {
                let name = quoted(self.name);
                let hint = suggestion(self.name, known.iter().copied());
                let known = known.join(", ");
                self.at_name(Error::invalid(format!("{name} is not a field here ({known}){hint}")))
            })
    }

    pub(super) fn check_version(self, known: u64) -> Result<()> {
        let version = self.whole()?;
        check_version("legend", version, known).map_err(|e| self.at_value(e))
    }

    pub(super) fn string(self) -> Result<&'a str> {
        self.value.get_ref().as_str().ok_or_else(|| self.expected("text in quotes"))
    }

    pub(super) fn whole(self) -> Result<u64> {
        let number = self.value.get_ref().as_integer().and_then(|n| n.as_str().parse().ok());
        number.ok_or_else(|| self.expected("a whole number"))
    }

    pub(super) fn flag(self) -> Result<bool> {
        self.value.get_ref().as_bool().ok_or_else(|| self.expected("true or false"))
    }

    pub(super) fn table(self) -> Result<Vec<Self>> {
        let table = self.value.get_ref().as_table().ok_or_else(|| self.expected("a table"))?;
        Ok(items(self.text, table))
    }

    /// The members of a list, or else the value alone.
    pub(super) fn members(self) -> Vec<Self> {
        match self.value.get_ref().as_array() {
            Some(list) => list.iter().map(|value| Self { value, ..self }).collect(),
            None => vec![self],
        }
    }

    pub(super) fn choice(self, known: &[&'static str]) -> Result<&'static str> {
        let text = self.string()?.trim();
        let choice = known.iter().copied().find(|choice| choice.eq_ignore_ascii_case(text));
        choice.ok_or_else(|| self.expected(&format!("`{}` or `{}`", known[0], known[1])))
    }

    /// One or a list of strings, numbers and truth values, as text.
    pub(super) fn texts(self) -> Result<Vec<String>> {
        let text = |item: Self| match item.value.get_ref() {
            DeValue::String(text) => Ok(text.to_string()),
            DeValue::Boolean(truth) => Ok(truth.to_string()),
            DeValue::Float(number) => Ok(number.as_str().to_owned()),
            DeValue::Integer(number) => i64::from_str_radix(number.as_str(), number.radix())
                .map(|number| number.to_string())
                .map_err(|_| item.expected("a smaller number")),
            _ => Err(item.expected("text, a number, true or false")),
        };
        self.members().into_iter().map(text).collect()
    }

    /// `[row, column]` or a list of such, counted from 1 as written and from 0 as given.
    pub(super) fn cells(self) -> Result<Vec<(usize, usize)>> {
        let number = |item: Self| usize::try_from(item.whole().ok()?).ok()?.checked_sub(1);
        let cell = |item: Self| match item.members()[..] {
            [row, column] => number(row).zip(number(column)),
            _ => None,
        };
        let cells = cell(self).map(|only| vec![only]);
        let cells = cells.or_else(|| self.members().into_iter().map(cell).collect());
        cells.ok_or_else(|| self.expected("a row and a column that count from 1, such as [3, 12]"))
    }

    /// One role or a list of them, for `noun`.
    pub(super) fn roles(self, noun: &str, fits: fn(&Role) -> bool) -> Result<Vec<Role>> {
        let role = |item: Self| {
            let text = item.string()?;
            let role = Role::parse(text).map_err(|error| item.within(error, text))?;
            let unfit =
                || item.at_value(Error::invalid(format!("{noun} cannot be {}", quoted(text))));
            Some(role).filter(fits).ok_or_else(unfit)
        };
        self.members().into_iter().map(role).collect()
    }
}
