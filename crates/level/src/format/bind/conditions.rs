//! The fields that speak of conditions and flags: `requires`, `sets`, `clears` and `toggles`;
//! and `toll` and `once`.

use moonring_core::Result;
use rustc_hash::FxHashSet;

use crate::format::guess::fields::{NEEDS, named};
use crate::format::legend::{Legend, Role};
use crate::format::logic::{self, all_of, is_condition, names_in, respelled};
use crate::format::names::{amounts, is_field, is_no, is_yes, truth};
use crate::format::scene::{
    Binding, Field, Links, Scene, Thing, declared_names, given_names, watched_names,
};
use crate::format::vocabulary::Sense;

/// They are conditions on anything. The other fields of [`NEEDS`] can be on a door.
const REQUIRING: &str = "requires when";

/// The fields of a thing that its rule leaves to be read, with their indices.
fn open_fields<'a>(thing: &'a Thing, binding: &Binding) -> Vec<(usize, &'a Field)> {
    let is_open = |field: &Field| {
        !(field.is_link
            || is_no(&field.value)
            || is_yes(&field.value)
            || binding.rule_covers(field))
    };
    thing.fields.iter().enumerate().filter(|field| is_open(field.1)).collect()
}

/// Makes the conditions use guessed kinds by the names that these were given.
pub(super) fn respell(bindings: &mut [Binding], legend: &Legend) {
    let known = given_names(bindings, legend);
    for role in bindings.iter_mut().flat_map(|binding| &mut binding.roles) {
        if let Role::When(text) = role {
            *text = respelled(text, &|name| known.contains(name));
        }
    }
}

/// `toggles = "red"` is about a flag if it names no object, and some condition looks at it.
pub(super) fn read_effects(
    scene: &Scene,
    bindings: &mut [Binding],
    links: &Links,
    legend: &Legend,
) {
    let required = scene.things.iter().flat_map(|t| named(t, NEEDS).chain(named(t, REQUIRING)));
    let mut watched: FxHashSet<String> =
        watched_names(bindings, legend).map(str::to_owned).collect();
    watched.extend(required.flat_map(|field| names_in(&field.value)).map(str::to_owned));
    for (index, (thing, binding)) in scene.things.iter().zip(bindings).enumerate() {
        for (field, Field { name, value, .. }) in open_fields(thing, binding) {
            let Some(effect) = logic::effect(name) else { continue };
            let flags = value.split(',').map(str::trim);
            if links.of(index).iter().all(|link| link.field != field)
                && flags.clone().all(|flag| watched.contains(flag))
            {
                binding.roles.retain(|role| *role != Role::Switch || !links.of(index).is_empty());
                binding.roles.extend(flags.map(|flag| Role::Effect(effect, flag.to_owned())));
                binding.logic_fields.push(field);
            }
        }
    }
}

/// On a door, a mere list of keys stays its lock, since that may spend them.
pub(super) fn read_conditions(
    scene: &Scene,
    bindings: &mut [Binding],
    legend: &Legend,
) -> Result<()> {
    let declared: FxHashSet<String> = declared_names(bindings, legend).map(str::to_owned).collect();
    for (thing, binding) in scene.things.iter().zip(bindings) {
        let is_door = binding.looks_like(Sense::Door) || binding.roles.iter().any(Role::is_door);
        for (index, Field { name, value, fault, .. }) in open_fields(thing, binding) {
            let has_flag = names_in(value).any(|name| declared.contains(name));
            let is_more = has_flag || is_condition(value) || is_field("when", name);
            let is_requiring = is_field(REQUIRING, name) || (is_door && is_field(NEEDS, name));
            if !is_requiring || (is_door && !is_more) {
                continue;
            }
            let text = match fault {
                Some(fault) => return Err(fault.clone()),
                None if is_more && !value.contains(',') => value.trim().to_owned(),
                None if has_flag => value.replace(',', " and "),
                None => all_of(&amounts(value)),
            };
            let is_weak = binding.guessed().is_some_and(|guess| guess.is_weak);
            let gives_way = |role: &Role| match role {
                Role::Door(needs) => {
                    is_weak || *role == Role::door(Role::PLAIN_KIND) || *needs == amounts(value)
                }
                _ => role.is_ground(),
            };
            if binding.rule.is_none() {
                binding.roles.retain(|role| !gives_way(role));
            }
            binding.roles.push(Role::when(&text).map_err(|e| scene.of_thing(thing, &e))?);
            binding.logic_fields.push(index);
        }
    }
    Ok(())
}

/// `toll = "2 bomb"` is paid on every entry, and `once = true` lets a switch act just once.
pub(super) fn read_tolls_and_once(scene: &Scene, bindings: &mut [Binding]) {
    for (thing, binding) in scene.things.iter().zip(bindings) {
        for (index, field) in thing.fields.iter().enumerate() {
            let is_switch =
                binding.roles.iter().any(|it| matches!(it, Role::Switch | Role::Effect(..)));
            let role = match truth(&field.value) {
                _ if field.is_link || binding.rule_covers(field) => continue,
                Some(true) if is_switch && is_field("once", &field.name) => Role::Once,
                None if is_field("toll", &field.name)
                    && field.value.contains(char::is_alphabetic) =>
                {
                    Role::Toll(amounts(&field.value))
                }
                _ => continue,
            };
            // A gate that names no lock asks for its toll alone.
            if matches!(role, Role::Toll(_)) && binding.rule.is_none() {
                binding
                    .roles
                    .retain(|own| *own != Role::door(Role::PLAIN_KIND) && !own.is_ground());
            }
            binding.roles.push(role);
            binding.logic_fields.push(index);
        }
    }
}
