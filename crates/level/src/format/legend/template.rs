//! Roles with `{field}` in them, filled in for one thing.

use moonring_core::text::quoted;
use moonring_core::{Error, Result};

use super::super::names::{is_count, summed, whole_number};
use super::role::Role;

/// What a `{field}` stands for in its role.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Slot {
    /// A kind of key. A list gives several.
    Kind,
    /// The name of a portal, which must come out the same at both ends.
    Portal,
    Other,
}

/// The values that a thing has for a name, none of them empty.
type Values<'a> = &'a dyn Fn(&str, Slot) -> Vec<String>;

/// The pieces of a template: plain text, then a name that stood in braces. `{{` is a brace.
fn pieces(mut rest: &str) -> impl Iterator<Item = (&str, Option<&str>)> {
    std::iter::from_fn(move || {
        let Some(open) = rest.find('{') else {
            return Some((std::mem::take(&mut rest), None)).filter(|piece| !piece.0.is_empty());
        };
        let text = rest;
        let after = &rest[open + 1..];
        if let (None, Some((name, after))) = (after.strip_prefix('{'), after.split_once('}')) {
            rest = after;
            return Some((&text[..open], Some(name)));
        }
        rest = after.strip_prefix('{').unwrap_or(after);
        Some((&text[..=open], None))
    })
}

pub(super) fn names_in(template: &str) -> impl Iterator<Item = &str> {
    pieces(template).filter_map(|piece| piece.1)
}

/// A template once for each value of its first list; none if a name has no value.
fn texts(template: &str, slot: Slot, values: Values) -> Vec<String> {
    let mut texts = vec![String::new()];
    for (plain, name) in pieces(template) {
        let mut values = name.map_or_else(|| vec![String::new()], |name| values(name, slot));
        values.retain(|value| name.is_none() || !value.trim().is_empty());
        if texts.len() > 1 {
            values.truncate(1);
        }
        let longer = |text: &String| -> Vec<String> {
            values.iter().map(|value| format!("{text}{plain}{}", value.trim())).collect()
        };
        texts = texts.iter().flat_map(longer).collect();
    }
    texts
}

/// The kinds and counts of `{color}`, `2 {color}`, `{count} {color}` or `{count}`.
fn amounts(kind: &str, count: u32, values: Values) -> Result<Option<Vec<(String, u32)>>> {
    let mut kind = kind;
    let mut count = count;
    if let (1, Some(("", Some(name)))) = (count, pieces(kind).next())
        && let rest = &kind[name.len() + 2..]
        && (rest.starts_with(' ') || (rest.is_empty() && is_count(name)))
        && let Some(value) = values(name, Slot::Other).first().filter(|v| !v.trim().is_empty())
    {
        if let Some(number) = whole_number(value) {
            kind = if rest.is_empty() { Role::PLAIN_KIND } else { rest.trim() };
            count = number;
        } else if is_count(name) {
            let name = quoted(name);
            let value = quoted(value);
            return Err(Error::invalid(format!("{name} is {value}, which is not a count of keys")));
        }
    }
    let kinds = texts(kind, Slot::Kind, values);
    let amounts = kinds.iter().filter(|_| count > 0).map(|kind| (kind.clone(), count));
    Ok((!kinds.is_empty()).then(|| summed(amounts.collect())))
}

/// The roles with each `{name}` in them replaced; `None` if one has no value.
pub(crate) fn fill(roles: &[Role], values: Values) -> Result<Option<Vec<Role>>> {
    let mut filled = Vec::new();
    for role in roles {
        match role {
            Role::Key(kind, count) => {
                let Some(keys) = amounts(kind, *count, values)? else { return Ok(None) };
                for (kind, count) in keys {
                    Role::check_keys(count)?;
                    filled.push(Role::Key(kind, count));
                }
            }
            Role::Door(needs) => {
                let mut all = Vec::new();
                for (kind, count) in needs {
                    let Some(needs) = amounts(kind, *count, values)? else { return Ok(None) };
                    all.extend(needs);
                }
                filled.push(if all.is_empty() { Role::Floor } else { Role::Door(all) });
            }
            Role::Portal(name) => match texts(name, Slot::Portal, values).first() {
                Some(name) => filled.push(Role::Portal(name.clone())),
                None => return Ok(None),
            },
            Role::Template(_)
            | Role::When(_)
            | Role::Effect(..)
            | Role::Plate(_)
            | Role::Target(_)
            | Role::Toll(_)
            | Role::Teleport(_)
            | Role::Landing(_) => match &texts(&role.to_string(), Slot::Other, values)[..] {
                [] => return Ok(None),
                all => all
                    .iter()
                    .try_for_each(|text| Role::parse_plain(text).map(|r| filled.push(r)))?,
            },
            _ => filled.push(role.clone()),
        }
    }
    if filled.is_empty() && !roles.is_empty() {
        filled.push(Role::Floor);
    }
    Ok(Some(filled))
}
