//! Which fields of a thing are settled: by its rule, or by the vocabulary where the field says what
//! its roles say.

use std::collections::BTreeMap;

use super::settle::agrees;
use super::switches::{can_shut, is_relay};
use crate::format::legend::{Legend, Role};
use crate::format::names::{amounts, is_field, is_no, kind, truth, whole_number};
use crate::format::scene::{Binding, Field, Figure, Link, Links, Scene};
use crate::format::vocabulary::{
    self, COUNT_FIELDS, DOOR_LINKS, HOLD_FIELDS, KIND_FIELDS, LOCK_FIELDS, LOGIC_FIELDS,
    SOLID_FIELDS, SPENT_FIELDS, SWITCH_LINKS, Sense, TYPE, is_for_looks,
};

/// What the settling of a field needs to know of the whole scene.
pub(super) struct Context<'a> {
    pub(super) links: &'a Links<'a>,
    /// Whether each kind is spent, where the file says so.
    pub(super) spending: &'a BTreeMap<String, bool>,
    pub(super) legend: &'a Legend,
}

impl Context<'_> {
    /// The fields of a thing and of its layer that nothing settles.
    pub(super) fn unsettled<'s>(
        &self,
        scene: &'s Scene,
        index: usize,
        bindings: &[Binding],
    ) -> Vec<&'s Field> {
        let thing = &scene.things[index];
        let binding = &bindings[index];
        let is_thin = thing.area.figure().is_some_and(Figure::is_thinly_solid);
        let own = thing.fields.iter().enumerate().filter_map(|(number, field)| {
            let mut links = self.links.of(index).iter().filter(|it| it.field == number).peekable();
            let agrees = if is_field(TYPE, &field.name) && binding.rule.is_none() {
                Some(true)
            } else if binding.logic_fields.contains(&number) {
                Some(is_field(LOGIC_FIELDS, &field.name))
            } else if field.is_link || links.peek().is_some() {
                let is_portal = binding.roles.iter().any(|role| matches!(role, Role::Portal(_)));
                let is_wired =
                    links.peek().is_some() && links.all(|it| self.is_wired(it, bindings));
                (is_portal || is_wired).then_some(true)
            } else if is_thin && field.name == "collision" {
                Some(binding.roles != [Role::Floor])
            } else {
                self.agrees(field, binding)
            };
            (!self.is_settled(field, agrees, binding)).then_some(field)
        });
        // Of a layer's fields only `solid` has been acted on, so the others must be idle.
        let of_layer = scene.layers[thing.layer].fields.iter().filter(|field| {
            let is_idle =
                !is_field(SPENT_FIELDS, &field.name) && !is_field("open locked", &field.name);
            !self.is_settled(field, self.agrees(field, binding).map(|it| it && is_idle), binding)
        });
        own.chain(of_layer).filter(|_| !binding.roles.is_empty()).collect()
    }

    /// A legend that has a role for all the rest covers the fields outside the vocabulary too.
    fn is_settled(&self, field: &Field, agrees: Option<bool>, binding: &Binding) -> bool {
        field.is_null
            || binding.rule_covers(field)
            || agrees.unwrap_or_else(|| self.legend.covers_the_rest() || is_for_looks(&field.name))
    }

    /// Whether a link has become a wire, and its name says which way that acts.
    fn is_wired(&self, link: &Link, bindings: &[Binding]) -> bool {
        let [from, to] = [link.from, link.to].map(|thing| &bindings[thing]);
        let name = self.links.name(link);
        let is_from_switch = from.can_act() && (can_shut(to) || is_relay(to));
        (is_from_switch && (from.rule.is_some() || is_field(SWITCH_LINKS, name)))
            || (can_shut(from) && to.can_act() && is_field(DOOR_LINKS, name))
    }

    /// Whether a field says what the roles do; `None` if it is not in the vocabulary.
    fn agrees(&self, field: &Field, binding: &Binding) -> Option<bool> {
        let Field { name, value, .. } = field;
        let is = |list| is_field(list, name);
        let own: Vec<(&str, u32)> = binding.roles.iter().flat_map(Role::amounts).collect();
        let is_door = binding.roles.iter().any(Role::is_door);
        let is_guessed_door = binding.guessed().is_some_and(|guess| guess.sense == Sense::Door);
        // A door that stands open has no use for its lock.
        let is_open = is_guessed_door && binding.roles == [Role::Floor] && !binding.is_switched;
        let has_kinds = || {
            let is_own = |it: &(String, u32)| own.iter().any(|own| kind(own.0) == kind(&it.0));
            is_open || (!own.is_empty() && amounts(value).iter().all(is_own))
        };
        let is_ground = binding.roles.iter().all(Role::is_ground) && !is_guessed_door;
        Some(match truth(value) {
            _ if name == Field::VISIBLE => is_ground,
            _ if is(TYPE) => vocabulary::sense(value).map(|sense| agrees(sense, binding))?,
            _ if is(KIND_FIELDS)
                && binding.roles.iter().any(|it| it.label() == Some(&kind(value))) =>
            {
                true
            }
            _ if is(KIND_FIELDS) => value.starts_with('#') || is_no(value) || has_kinds(),
            _ if is(LOCK_FIELDS) && is_no(value) => is_guessed_door || !is_door,
            _ if is(LOCK_FIELDS) => (is_door || is_open) && has_kinds(),
            _ if is(COUNT_FIELDS) => whole_number(value).is_some_and(|count| {
                is_open || (!own.is_empty() && own.iter().all(|own| own.1 == count))
            }),
            Some(is_spent) if is(SPENT_FIELDS) => {
                let agrees = |kind: &str| {
                    self.legend.rules_on_spending(kind)
                        || self.spending.get(kind) == Some(&is_spent)
                };
                is_open || (!own.is_empty() && own.iter().all(|own| agrees(own.0)))
            }
            Some(is_locked) if is("locked") => is_guessed_door || is_locked == is_door,
            Some(is_open) if is("open") => {
                is_guessed_door || binding.is_switched || is_open != is_door
            }
            Some(true) if is(SOLID_FIELDS) => !is_ground || binding.roles == [Role::Wall],
            Some(false) if is(SOLID_FIELDS) => !is_door && !binding.roles.contains(&Role::Wall),
            Some(is_held) if is(HOLD_FIELDS) => binding.can_act() && is_held == binding.is_held(),
            Some(is_once) if is("once") => is_once == binding.roles.contains(&Role::Once),
            _ if is("action") => binding.can_act() && is_field("open close toggle", value),
            _ => return None,
        })
    }
}
