//! The field `mechanics` of version 3: the groups, and each new role as `[place, word, its name or
//! what it takes]`.

use moonring_core::Result;
use serde_json::{Value, json};

use super::super::draft::mechanical_roles;
use super::super::legend::Role;
use super::super::tree::Node;
use crate::model::{LogicBuilder, Mechanics, Model, Spot};

/// Whether a level needs version 3.
pub(crate) fn is_needed(level: &Model) -> bool {
    level.mechanics != Mechanics::default()
        || !level.slots.is_empty()
        || !level.written_locks.is_empty()
        || !level.logic.groups.is_empty()
        || level.logic.conditions().says_all
}

pub(super) fn write(level: &Model, place: &dyn Fn(&Spot) -> Value) -> Value {
    let mut roles = Vec::new();
    for spot in 0..level.marks.len() as Spot {
        roles.extend(mechanical_roles(level, spot).into_iter().map(|role| match role {
            Role::Plate(name) => json!([place(&spot), "plate", name]),
            Role::Target(name) => json!([place(&spot), "target", name]),
            Role::Teleport(name) => json!([place(&spot), "teleport", name]),
            Role::Landing(name) => json!([place(&spot), "landing", name]),
            Role::Toll(needs) => json!([place(&spot), "toll", needs]),
            plain => json!([place(&spot), plain.to_string()]),
        }));
    }
    json!({ "roles": roles, "groups": level.logic.groups })
}

/// Declares the groups, and gives each role with its place.
pub(super) fn read<'a>(form: Node<'a>, logic: &mut LogicBuilder) -> Result<Vec<(Node<'a>, Role)>> {
    let [roles, groups] = form.fields(["roles", "groups"])?;
    for group in groups.members()? {
        logic.group(group.name, group.items()?.map(Node::text).collect::<Result<Vec<_>>>()?);
    }
    roles.items()?.map(|entry| Ok((entry.item(0), role(entry.item(1), entry.item(2))?))).collect()
}

fn role(word: Node, detail: Node) -> Result<Role> {
    let name = || detail.text().map(str::to_owned);
    let need = |need: Node| Ok((need.item(0).text()?.to_owned(), need.item(1).at_least(1)?));
    Ok(match word.text()? {
        "block" => Role::Block,
        "ice" => Role::Ice,
        "resets" => Role::Resets,
        "once" => Role::Once,
        "slot" => Role::Slot,
        "plate" => Role::Plate(name()?),
        "target" => Role::Target(name()?),
        "teleport" => Role::Teleport(name()?),
        "landing" => Role::Landing(name()?),
        "toll" => Role::Toll(detail.items()?.map(need).collect::<Result<_>>()?),
        _ => return Err(word.expected("a role")),
    })
}
