//! The fields that speak of conditions and flags: `requires`, and `sets`, `clears` and `toggles`.

use moonring_core::Result;
use rustc_hash::FxHashSet;

use super::super::legend::{Legend, Role};
use super::super::logic::{self, all_of, is_condition, names_in, respelled};
use super::super::names::{Sense, amounts, is_field, is_no, is_yes};
use super::binding::Binding;
use super::fields::NEEDS;
use super::switches::Links;
use super::things::{Field, Scene, Thing};

/// They are conditions on anything. The other fields of [`NEEDS`] can be on a door.
const REQUIRING: &str = "requires when";

/// The fields of a thing that its rule leaves to be read, with their indices.
fn open_fields<'a>(thing: &'a Thing, binding: &Binding) -> Vec<(usize, &'a Field)> {
    let is_told = binding.rule.is_some() && binding.roles.iter().all(Role::is_ground);
    let is_open = |field: &Field| {
        !(is_told
            || field.is_link
            || is_no(&field.value)
            || is_yes(&field.value)
            || binding.reads(field))
    };
    thing.fields.iter().enumerate().filter(|field| is_open(field.1)).collect()
}

/// The names of the flags and the named conditions.
fn declared<'a>(bindings: &'a [Binding], legend: &'a Legend) -> impl Iterator<Item = &'a str> {
    let roles = bindings.iter().flat_map(|binding| &binding.roles);
    let flags = roles
        .filter_map(|role| if let Role::Effect(_, flag) = role { Some(&**flag) } else { None });
    flags.chain(legend.logic.names())
}

/// The names that the conditions of things and of the legend use.
pub(super) fn used<'a>(
    bindings: &'a [Binding],
    legend: &'a Legend,
) -> impl Iterator<Item = &'a str> {
    let roles = bindings.iter().flat_map(|binding| &binding.roles);
    let texts =
        roles.filter_map(|role| if let Role::When(text) = role { Some(&**text) } else { None });
    texts.chain(legend.logic.texts()).flat_map(names_in)
}

/// The names of the kinds that have keys, of the flags and of the named conditions.
pub(super) fn known(bindings: &[Binding], legend: &Legend) -> FxHashSet<String> {
    let keys = bindings.iter().flat_map(|binding| &binding.roles).filter(|role| role.is_key());
    keys.flat_map(Role::kinds).chain(declared(bindings, legend)).map(str::to_owned).collect()
}

/// Makes the conditions use guessed kinds by the names that these were given.
pub(super) fn respell(bindings: &mut [Binding], legend: &Legend) {
    let known = known(bindings, legend);
    for role in bindings.iter_mut().flat_map(|binding| &mut binding.roles) {
        if let Role::When(text) = role {
            *text = respelled(text, &|name| known.contains(name));
        }
    }
}

impl Scene {
    /// `toggles = "red"` is about a flag if it names no object, and some condition looks at it.
    pub(super) fn read_effects(&self, bindings: &mut [Binding], links: &Links, legend: &Legend) {
        let required =
            self.things.iter().flat_map(|t| t.fields_in(NEEDS).chain(t.fields_in(REQUIRING)));
        let mut watched: FxHashSet<String> = used(bindings, legend).map(str::to_owned).collect();
        watched.extend(required.flat_map(|field| names_in(&field.value)).map(str::to_owned));
        for (index, (thing, binding)) in self.things.iter().zip(bindings).enumerate() {
            for (field, Field { name, value, .. }) in open_fields(thing, binding) {
                let Some(effect) = logic::effect(name) else { continue };
                let flags = value.split(',').map(str::trim);
                if !links.points(index, Some(field))
                    && flags.clone().all(|flag| watched.contains(flag))
                {
                    binding.roles.retain(|role| *role != Role::Switch || links.points(index, None));
                    binding.roles.extend(flags.map(|flag| Role::Effect(effect, flag.to_owned())));
                    binding.read.push(field);
                }
            }
        }
    }

    /// On a door, a mere list of keys stays its lock, since that may spend them.
    pub(super) fn read_conditions(&self, bindings: &mut [Binding], legend: &Legend) -> Result<()> {
        let declared: FxHashSet<String> = declared(bindings, legend).map(str::to_owned).collect();
        for (thing, binding) in self.things.iter().zip(bindings) {
            let is_door =
                binding.looks_like(Sense::Door) || binding.roles.iter().any(Role::is_door);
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
                binding.roles.push(Role::when(&text).map_err(|e| self.of_thing(thing, &e))?);
                binding.read.push(index);
            }
        }
        Ok(())
    }
}
