//! A parsed JSON or XML file, whose values know where they stand and say what is wrong with them.
//!
//! Every reader walks this one tree. A string is a range of the file wherever it can be, so the
//! tree borrows nothing, copies little, and finds the line and column of any value.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use moonring_core::text::{quoted, suggestion};
use moonring_core::{Error, Result};
use rustc_hash::FxHashSet;

use super::logic::{offset, written_offset};

pub(super) enum Text {
    Range(usize, usize),
    /// A string that the file does not hold letter for letter.
    Own(Box<str>),
}

pub(super) enum Value {
    Null,
    Flag(bool),
    Number(f64),
    Text(Text),
    List(Vec<Value>),
    /// A list of small whole numbers, as of tiles.
    Naturals(Vec<u32>),
    Object(Vec<(Text, Value)>),
}

pub(super) struct Tree {
    pub(super) root: Value,
    /// XML has only text, and its names match in any letter case.
    pub(super) is_xml: bool,
    /// Its file, if that is one which a level's file names.
    pub(super) path: Option<PathBuf>,
}

/// A value in its file. A member that is absent is null, and null reads as empty, 0 or false.
#[derive(Clone, Copy)]
pub(super) struct Node<'a> {
    view: View<'a>,
    /// The name of the member that it is, or is an item of.
    pub(super) name: &'a str,
    /// The offset of that name, or else of the nearest place that is known.
    at: usize,
    file: &'a str,
    tree: &'a Tree,
}

#[derive(Clone, Copy)]
enum View<'a> {
    Null,
    Flag(bool),
    Number(f64),
    Text(&'a Text),
    List(&'a [Value]),
    Naturals(&'a [u32]),
    Object(&'a [(Text, Value)]),
}

impl Text {
    pub(super) fn new(text: &str, file: &str) -> Self {
        match text.as_ptr().addr().checked_sub(file.as_ptr().addr()) {
            Some(start) if start < file.len() => Self::Range(start, start + text.len()),
            _ => Self::Own(text.into()),
        }
    }

    fn get<'a>(&'a self, file: &'a str) -> &'a str {
        match self {
            Self::Range(start, end) => &file[*start..*end],
            Self::Own(text) => text,
        }
    }

    fn start(&self) -> Option<usize> {
        if let Self::Range(start, _) = self { Some(*start) } else { None }
    }
}

impl Tree {
    /// Makes its errors name their file, even those that are kept for later.
    pub(super) fn in_file(self, path: Option<&Path>) -> Self {
        Self { path: path.map(Path::to_owned), ..self }
    }

    /// `file` must be the text that it was parsed from.
    pub(super) fn root<'a>(&'a self, file: &'a str) -> Node<'a> {
        Node { view: View::Null, name: "", at: 0, file, tree: self }.with(&self.root)
    }
}

impl<'a> Node<'a> {
    fn with(self, value: &'a Value) -> Self {
        let view = match value {
            Value::Null => View::Null,
            Value::Flag(flag) => View::Flag(*flag),
            Value::Number(number) => View::Number(*number),
            Value::Text(text) => View::Text(text),
            Value::List(items) => View::List(items),
            Value::Naturals(items) => View::Naturals(items),
            Value::Object(members) => View::Object(members),
        };
        Self { view, ..self }
    }

    fn member(self, member: &'a (Text, Value)) -> Self {
        let (name, value) = member;
        let at = name.start().unwrap_or_else(|| self.offset());
        Self { name: name.get(self.file), at, ..self }.with(value)
    }

    /// Where it stands in its file, as near as that is known.
    pub(super) fn offset(self) -> usize {
        match self.view {
            View::Text(text) | View::Object([(text, _), ..]) => text.start().unwrap_or(self.at),
            _ => self.at,
        }
    }

    /// Places an error here, unless it has a place.
    pub(super) fn at(self, error: Error) -> Error {
        if error.line().is_some() || error.file().is_some() {
            error
        } else {
            self.at_byte(error, 0)
        }
    }

    /// Moves an error from its line and column in this string to those in the file.
    pub(super) fn within(self, error: Error) -> Error {
        let bytes = offset(&error, &self.scalar());
        self.at_byte(error, bytes)
    }

    /// Places an error so many bytes into this string.
    pub(super) fn at_byte(self, error: Error, bytes: usize) -> Error {
        let after_name =
            self.file[self.at..].strip_prefix(self.name).filter(|_| !self.name.is_empty());
        let value = after_name.map(|rest| rest.strip_prefix('"').unwrap_or(rest).trim_start());
        let value = value.and_then(|rest| rest.strip_prefix([':', '='])).map(str::trim_start);
        let offset = match (self.view, value) {
            (View::Text(Text::Own(text)), Some(value)) if value.starts_with(['"', '\'']) => {
                let start = self.file.len() - value.len() + usize::from(self.tree.is_xml);
                written_offset(self.file, start, &text[..bytes])
            }
            (View::Text(Text::Own(_)), _) => self.at,
            _ => self.offset() + bytes,
        };
        let error = error.at_offset(self.file, offset);
        self.tree.path.iter().fold(error, |error, path| error.in_file(path.display()))
    }

    /// Places an error at the name of this member.
    pub(super) fn at_name(self, error: Error) -> Error {
        error.at_offset(self.file, self.at)
    }

    pub(super) fn fault(self, cause: String) -> Error {
        self.at(Error::invalid(cause))
    }

    pub(super) fn expected(self, what: &str) -> Error {
        let name = if self.name.is_empty() { "this".to_owned() } else { quoted(self.name) };
        let text = self.scalar();
        let is_literal = text.trim().parse::<f64>().is_ok() || text == "true" || text == "false";
        let found = match self.view {
            View::Text(_) if is_literal && !self.tree.is_xml => {
                format!("the quoted text \"{}\"; write it without quotes", text.trim())
            }
            View::Text(_) => quoted(&text),
            View::Null => "null".to_owned(),
            View::Flag(_) | View::Number(_) => text.chars().take(30).collect(),
            View::List(_) | View::Naturals(_) => "a list".to_owned(),
            View::Object(_) => "an object".to_owned(),
        };
        self.fault(format!("{name} must be {what}, not {found}"))
    }

    /// Itself, unless it is null.
    pub(super) fn some(self) -> Option<Self> {
        (!matches!(self.view, View::Null)).then_some(self)
    }

    pub(super) fn is_list(self) -> bool {
        matches!(self.view, View::List(_) | View::Naturals(_))
    }

    pub(super) fn is_object(self) -> bool {
        matches!(self.view, View::Object(_))
    }

    pub(super) fn get(self, name: &'static str) -> Self {
        let members = if let View::Object(members) = self.view { members } else { &[] };
        let found = members.iter().find(|member| {
            let own = member.0.get(self.file);
            own == name || (self.tree.is_xml && own.eq_ignore_ascii_case(name))
        });
        let absent = || Self { view: View::Null, name, at: self.offset(), ..self };
        found.map_or_else(absent, |member| self.member(member))
    }

    pub(super) fn need(self, name: &'static str) -> Result<Self> {
        self.get(name).some().ok_or_else(|| match self.view {
            View::Object(_) | View::Null => self.fault(format!("missing field `{name}`")),
            _ => self.expected("an object"),
        })
    }

    /// The members of an object in their order, no two of one name.
    pub(super) fn members(self) -> Result<Vec<Self>> {
        let mut seen = FxHashSet::default();
        let members: Vec<Self> = self.raw_members()?.iter().map(|one| self.member(one)).collect();
        match members.iter().find(|member| members.len() > 1 && !seen.insert(member.name)) {
            Some(second) => Err(second.given_twice()),
            None => Ok(members),
        }
    }

    fn raw_members(self) -> Result<&'a [(Text, Value)]> {
        match self.view {
            View::Object(members) => Ok(members),
            View::Null => Ok(&[]),
            _ => Err(self.expected("an object")),
        }
    }

    fn given_twice(self) -> Error {
        self.at_name(Error::invalid(format!("{} is given twice", quoted(self.name))))
    }

    /// The members of these names, in this order. Any other is an error.
    pub(super) fn fields<const N: usize>(self, names: [&'static str; N]) -> Result<[Self; N]> {
        let absent = Self { view: View::Null, at: self.offset(), ..self };
        let mut fields = names.map(|name| Self { name, ..absent });
        self.fill(&names, &mut fields).map(|()| fields)
    }

    fn fill(self, names: &[&str], fields: &mut [Self]) -> Result<()> {
        for member in self.raw_members()?.iter().map(|member| self.member(member)) {
            let Some(index) = names.iter().position(|&name| name == member.name) else {
                let hint = suggestion(member.name, names.iter().copied());
                let name = quoted(member.name);
                let known = names.join("`, `");
                let cause = format!("unknown field {name}, expected one of `{known}`{hint}");
                return Err(member.at_name(Error::invalid(cause)));
            };
            if std::mem::replace(&mut fields[index], member).some().is_some() {
                return Err(member.given_twice());
            }
        }
        Ok(())
    }

    pub(super) fn items(self) -> Result<impl ExactSizeIterator<Item = Self>> {
        let len = match self.view {
            View::List(items) => items.len(),
            View::Naturals(items) => items.len(),
            View::Null => 0,
            _ => return Err(self.expected("a list")),
        };
        Ok((0..len).map(move |index| self.item(index)))
    }

    /// Null past the end.
    pub(super) fn item(self, index: usize) -> Self {
        match self.view {
            View::List(items) if index < items.len() => self.with(&items[index]),
            View::Naturals(items) if index < items.len() => {
                Self { view: View::Number(items[index].into()), ..self }
            }
            _ => Self { view: View::Null, ..self },
        }
    }

    pub(super) fn naturals(self) -> Result<Cow<'a, [u32]>> {
        match self.view {
            View::Naturals(numbers) => Ok(numbers.into()),
            _ => self.items()?.map(Self::natural).collect::<Result<Vec<_>>>().map(Cow::Owned),
        }
    }

    pub(super) fn text(self) -> Result<&'a str> {
        match self.view {
            View::Text(text) => Ok(text.get(self.file)),
            View::Null => Ok(""),
            _ => Err(self.expected("text in quotes")),
        }
    }

    pub(super) fn flag(self) -> Result<bool> {
        match self.view {
            View::Flag(flag) => Ok(flag),
            View::Null => Ok(false),
            View::Text(_) if self.tree.is_xml => {
                Ok(matches!(self.text()?.to_lowercase().trim(), "1" | "true"))
            }
            _ => Err(self.expected("true or false")),
        }
    }

    pub(super) fn number(self) -> Result<f64> {
        let number = match self.view {
            View::Number(number) => Some(number),
            View::Null => Some(0.0),
            View::Text(text) if self.tree.is_xml => text.get(self.file).trim().parse().ok(),
            _ => None,
        };
        number.filter(|number| number.is_finite()).ok_or_else(|| self.expected("a number"))
    }

    /// A whole number from `least` up. As in JSON Schema, `3.0` is one.
    pub(super) fn at_least(self, least: u32) -> Result<u32> {
        let range = f64::from(least)..=f64::from(u32::MAX);
        match self.number() {
            Ok(number) if number.fract() == 0.0 && range.contains(&number) => Ok(number as u32),
            _ => Err(self.expected(&format!("a whole number from {least} to {}", u32::MAX))),
        }
    }

    pub(super) fn natural(self) -> Result<u32> {
        self.at_least(0)
    }

    pub(super) fn index(self) -> Result<usize> {
        self.natural().map(|number| number as usize)
    }

    /// Two members that are numbers.
    pub(super) fn pair(self, x: &'static str, y: &'static str) -> Result<[f64; 2]> {
        Ok([self.get(x).number()?, self.get(y).number()?])
    }

    /// A string, a number or a truth value as text. Anything else is empty.
    pub(super) fn scalar(self) -> Cow<'a, str> {
        match self.view {
            View::Text(text) => text.get(self.file).into(),
            View::Number(number) => number.to_string().into(),
            View::Flag(flag) => flag.to_string().into(),
            _ => "".into(),
        }
    }
}
