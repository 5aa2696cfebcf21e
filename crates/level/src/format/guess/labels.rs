//! What the labels and attributes of a graph mean when no legend says.

use rustc_hash::FxHashSet;

use super::names::sense;
use crate::format::legend::Role;
use crate::format::logic::{effect, is_condition, names_in};
use crate::format::names::{
    self, amounts, first_word, is_field, is_no, is_yes, unquoted, whole_number,
};
use crate::format::vocabulary::Sense;

/// What a label or an attribute is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Side {
    Room,
    Passage,
}

/// Attributes whose value reads as a label does.
const NAMING: &str = "role type class kind";
const HOLDING: &str = "key keys holds has item items gives contains";
const NEEDING: &str = "needs need requires require required key keys door lock locked lockedwith";

/// The kinds that are plainly held and plainly needed. A bare word is a door only if some room
/// holds a key of that name, and a key only if some door needs it.
#[derive(Default)]
pub(crate) struct Kinds {
    held: FxHashSet<String>,
    needed: FxHashSet<String>,
    /// Those held whose keys look like keys even without a legend.
    named: FxHashSet<String>,
    /// What the labels of rooms would be as kinds, where they have no role by themselves.
    mentioned: FxHashSet<String>,
    /// The flags and the named conditions.
    pub(crate) declared: FxHashSet<String>,
}

/// What follows a first word from a list: `sword` of `needs: sword`.
fn after<'a>(list: &str, text: &'a str) -> Option<&'a str> {
    let (word, rest) = text.split_once([' ', ':', '='])?;
    is_field(list, word).then_some(rest)
}

impl Kinds {
    pub(crate) fn note(&mut self, roles: &[Role], looks_like_key: bool) {
        for role in roles {
            match role {
                Role::When(text) => self.note_condition(text),
                Role::Effect(_, flag) | Role::Plate(flag) => _ = self.declared.insert(flag.clone()),
                _ => {}
            }
            let kinds = || role.kinds().into_iter().map(str::to_owned);
            if role.is_key() { &mut self.held } else { &mut self.needed }.extend(kinds());
            self.named.extend(kinds().filter(|_| role.is_key() && looks_like_key));
        }
    }

    /// A label such as `lamp or torch` is a condition if some room's label is one of its names.
    pub(crate) fn note_unbound(&mut self, side: Side, label: &str) {
        if side == Side::Room {
            self.mentioned.insert(names::kind(label));
        } else if is_condition(label) {
            self.note_condition(label);
        }
    }

    pub(crate) fn note_condition(&mut self, text: &str) {
        self.needed.extend(names_in(text).map(names::kind));
    }

    /// The roles of one part of a label.
    pub(crate) fn label(&self, side: Side, text: &str) -> Vec<Role> {
        let (verbs, others) = match side {
            Side::Room => ("key keys holds has item items gives contains", &self.needed),
            Side::Passage => ("needs need requires require key keys door", &self.held),
        };
        let (word, rest) = first_word(text);
        let word = word.trim_end_matches(':');
        match (side, effect(word)) {
            _ if rest.is_empty() => {}
            (Side::Room, Some(effect)) => return vec![Role::Effect(effect, rest.to_owned())],
            (Side::Passage, _) if word == "when" => return vec![Role::When(rest.to_owned())],
            _ => {}
        }
        let is_given = |name: &str| {
            [&self.held, &self.mentioned].iter().any(|all| all.contains(&names::kind(name)))
                || self.declared.contains(name)
        };
        if side == Side::Passage && self.is_condition(text) && after(verbs, text).is_none() {
            let is_meant = names_in(text).any(is_given) && Role::when(text).is_ok();
            return Vec::from_iter(is_meant.then(|| Role::When(text.to_owned())));
        }
        let all_known = || amounts(text).iter().all(|amount| others.contains(&amount.0));
        if let Some((name, value)) = text.split_once(':').filter(|(_, v)| is_yes(v) || is_no(v)) {
            return self.attribute(side, name, value);
        }
        match (side, after(verbs, text), sense(text)) {
            (_, Some(rest), _) => self.keys_or_door(side, rest),
            (Side::Room, _, Some(Sense::Start)) => vec![Role::Start],
            (Side::Room, _, Some(Sense::Exit)) => vec![Role::Exit],
            (Side::Passage, _, Some(Sense::Wall)) => vec![Role::Wall],
            (_, _, Some(Sense::Key)) | (Side::Passage, _, Some(Sense::Door)) => {
                self.keys_or_door(side, text)
            }
            _ if all_known() => self.keys_or_door(side, text),
            _ => Vec::new(),
        }
    }

    pub(crate) fn attribute(&self, side: Side, name: &str, value: &str) -> Vec<Role> {
        let is_when = name == "when" || (is_field(NEEDING, name) && is_condition(value));
        if side == Side::Passage && is_when {
            return vec![Role::When(value.to_owned())];
        }
        let items = value.split(',').map(unquoted).collect::<Vec<_>>();
        let value = items.join(",");
        let value = value.trim_matches(',');
        let is_identity = side == Side::Passage && name == "key" && whole_number(value).is_some();
        if is_no(value) {
            let is_listed = [NAMING, HOLDING, NEEDING].iter().any(|list| is_field(list, name));
            let has_role =
                effect(name).is_some() || sense(name).is_some_and(|it| it != Sense::Floor);
            Vec::from_iter((is_listed || has_role).then_some(Role::Ignore))
        } else if let (Side::Room, Some(effect)) = (side, effect(name)) {
            value.split(',').map(|flag| Role::Effect(effect, flag.to_owned())).collect()
        } else if side == Side::Room && name == "once" && is_yes(value) {
            vec![Role::Once]
        } else if side == Side::Passage && name == "toll" && value.contains(char::is_alphabetic) {
            vec![Role::Toll(amounts(value))]
        } else if is_identity && !self.held.contains(value) {
            vec![Role::Ignore]
        } else if is_field(NAMING, name) {
            value.split(',').flat_map(|part| self.label(side, part.trim())).collect()
        } else if is_yes(value) {
            self.label(side, name)
        } else if is_field(if side == Side::Room { HOLDING } else { NEEDING }, name) {
            self.keys_or_door(side, value)
        } else if side == Side::Passage && name == "style" {
            vec![Role::Wall]
        } else if value == "1" {
            self.label(side, name)
        } else {
            Vec::new()
        }
    }

    /// Whether a text says more than a door can.
    fn is_condition(&self, text: &str) -> bool {
        is_condition(text)
            || text.split(',').flat_map(names_in).any(|name| self.declared.contains(name))
    }

    fn keys_or_door(&self, side: Side, text: &str) -> Vec<Role> {
        if side == Side::Passage && self.is_condition(text) {
            return text.split(',').map(|part| Role::When(part.trim().to_owned())).collect();
        }
        let mut amounts = amounts(text);
        if side == Side::Room {
            return amounts.into_iter().map(|(kind, count)| Role::Key(kind, count)).collect();
        }
        // A plain door takes the kind of the only keys that open nothing else.
        if amounts.iter().any(|need| need.0 == Role::PLAIN_KIND)
            && !self.held.contains(Role::PLAIN_KIND)
            && let [sole] = self.named.difference(&self.needed).take(2).collect::<Vec<_>>()[..]
        {
            let plain = amounts.iter_mut().filter(|need| need.0 == Role::PLAIN_KIND);
            plain.for_each(|need| need.0.clone_from(sole));
        }
        Vec::from_iter((!amounts.is_empty()).then_some(Role::Door(amounts)))
    }
}
