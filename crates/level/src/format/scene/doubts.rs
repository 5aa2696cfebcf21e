//! Every field of a thing that has a role is either understood or named.
//!
//! On a guessed key, door or switch, any other field is an assumption. Elsewhere the user has said
//! what the thing is, or fields such as `life` are common, so it is one only if its name speaks of
//! the rules, and else a remark.

use moonring_core::text::quoted;

use super::super::legend::{Cover, Legend, Role};
use super::super::names::{self, Sense, amounts, has_word, is_count, is_field, whole_number};
use super::super::remarks::Doubt;
use super::area::{Area, Frame, Outline};
use super::binding::Binding;
use super::fields::{
    KINDS, LABELS, LOCKED, LOCKS, NEEDS, flag, is_about_spending, is_off, is_on, says_open,
    says_solid,
};
use super::things::{Field, NAMING, Scene, Thing};

/// Words for how a thing looks or sounds, or that only tell it from others.
const COSMETIC: &str = "sprite image texture anim animation frame sound sfx music tint opacity \
    comment note description tooltip z zindex uid iid";
/// Words that speak of rules which a guess never gives.
const SPECIAL: &str = "hold held timer timed duration delay once way oneway teleport pushable \
    weight inverted invert inventory bag";
/// Words that speak of rules which a switch or a condition may give.
const TELLING: &str = "require requires required need needs condition close closes toggle toggles \
    breakable destructible bombable cracked hidden secret";
/// Words that do so in the name of a field.
const TELLING_FIELDS: &str = "key lock locked items destination sets clears gives";
/// Fields that do so by being off.
const ENABLING: &str = "enabled active isenabled isactive";

const UNREAD: Doubt = Doubt(
    "these fields are not understood, and are taken to change nothing",
    "use them in a [[bind]] of a legend, or list them in its `ignore`",
);
const MORE_IN_NAME: Doubt = Doubt(
    "these are taken as plain, though their names say more",
    "give them their role in a legend",
);
pub(super) const THIN: Doubt = Doubt(
    "these hold no cell's centre, so a wall blocks nothing and anything else takes one cell",
    "move them, or say `cells = \"centre\"` or `\"all\"` in their [[bind]]",
);
const THIN_SHAPE: Doubt = Doubt(
    "these have collision shapes that hold no cell's centre, and block only if called walls",
    "give them the role `wall` or `floor` in a legend",
);
pub(super) const IN_WALL: Doubt = Doubt(
    "these lie on a wall, and are taken to open its cell",
    "give them their role in a legend, or `ignore`",
);
const OUTSIDE: Doubt = Doubt(
    "these lie outside the map, and are left out",
    "move them, or give them the role `ignore`",
);

impl Scene {
    pub(super) fn doubt(&self, thing: &Thing, binding: &mut Binding, legend: &Legend) {
        let what = || self.describe(thing);
        if let Some(doubt) = self.doubt_of_shape(thing, binding) {
            binding.doubts.push((doubt, what()));
        }
        if binding.roles.is_empty() {
            return binding.doubts.push((Doubt::UNBOUND, what()));
        }
        if binding.rule.is_some() && binding.roles.iter().all(Role::is_ground) {
            return;
        }
        let sense = binding.guessed().map(|guess| guess.sense);
        // A secret exit is an exit, and a switch explains a secret wall.
        let says = |words| thing.names().any(|name| has_word(words, name));
        let is_explained = binding.is_switched || !binding.read.is_empty();
        let more = if sense == Some(Sense::Exit) { "locked" } else { TELLING };
        if says(SPECIAL) || (says(more) && !is_explained) {
            binding.doubt_guess(MORE_IN_NAME, what());
        }
        for (index, field) in thing.fields.iter().enumerate() {
            if binding.reads(field)
                || binding.read.contains(&index)
                || is_understood(field, binding, legend)
            {
                continue;
            }
            let what =
                format!("{} of {}", quoted(&format!("{} = {}", field.name, field.value)), what());
            let is_strictly = matches!(sense, Some(Sense::Key | Sense::Door | Sense::Switch));
            if is_strictly || is_telling(field, binding) {
                binding.doubts.push((UNREAD, what));
            } else {
                binding.unread.push(format!("{} of {}", quoted(&field.name), self.describe(thing)));
            }
        }
    }

    fn doubt_of_shape(&self, thing: &Thing, binding: &Binding) -> Option<Doubt> {
        let figure = thing.area.figure()?;
        let is_guess = binding.rule.is_none();
        let is_ground = binding.roles.iter().all(|role| matches!(role, Role::Floor | Role::Wall));
        if is_guess && is_ground && figure.is_thinly_solid() {
            return Some(THIN_SHAPE);
        }
        let role = binding.roles.iter().find(|role| !matches!(role, Role::Floor | Role::Ignore))?;
        let anchor = figure.anchor_cell();
        let is_single = binding.cover().map_or(role.is_single(), |cover| cover == Cover::Centre)
            || matches!(figure.outline, Outline::Point);
        match thing.area {
            Area::Tiles(..) => None,
            _ if is_single => (is_guess && self.frame.clip(&anchor).is_none()).then_some(OUTSIDE),
            _ if binding.cover().is_some()
                || figure.outline.holds_a_centre(&Frame::near(&anchor)) =>
            {
                None
            }
            Area::Figure(_) => Some(THIN),
        }
    }
}

fn is_telling(field: &Field, binding: &Binding) -> bool {
    let name = &field.name;
    let faces = binding.roles.iter().any(|role| role.is_single() || *role == Role::Exit);
    [SPECIAL, TELLING, TELLING_FIELDS].iter().any(|words| has_word(words, name))
        || is_count(name)
        || is_about_spending(field)
        || says_open(field).is_some()
        || is_field(ENABLING, name)
        || (has_word("direction", name) && !faces)
}

/// Whether a thing's roles take account of a field, or it plainly changes nothing.
fn is_understood(field: &Field, binding: &Binding, legend: &Legend) -> bool {
    let Field { name, value, is_link, .. } = field;
    let is_listed = |lists: &[&str]| lists.iter().any(|list| is_field(list, name));
    let own: Vec<(&str, u32)> = binding.roles.iter().flat_map(Role::amounts).collect();
    let sense = binding.guessed().map(|guess| guess.sense);
    let is_door = sense == Some(Sense::Door) || binding.roles.iter().any(Role::is_door);
    let is_flag = flag(field).is_some_and(|flag| binding.looks_like(flag));
    // A door that is guessed to stand open has no use for its lock.
    let is_moot =
        sense == Some(Sense::Door) && binding.roles == [Role::Floor] && !binding.is_switched;
    if value.trim().is_empty() || field.is_idle_tag() || has_word(COSMETIC, name) {
        true
    } else if *is_link {
        binding.roles.iter().any(|role| matches!(role, Role::Portal(_)))
    } else if let (true, Some(count)) = (is_count(name), whole_number(value)) {
        is_moot
            || (own.is_empty() && count == 0)
            || (!own.is_empty() && own.iter().all(|own| own.1 == count))
    } else if is_about_spending(field) {
        let is_ruled = |kind: &(&str, u32)| legend.rules_on_spending(kind.0);
        is_off(value)
            || is_moot
            || (!own.is_empty() && (sense.is_some() || own.iter().all(is_ruled)))
    } else if let Some(is_open) = says_open(field) {
        sense == Some(Sense::Door) || is_open != is_door
    } else if is_listed(&[LOCKED]) {
        sense == Some(Sense::Door) || is_on(value) == is_door
    } else if let Some(is_solid) = says_solid(field) {
        is_solid || !is_door
    } else if is_listed(&[ENABLING]) {
        is_on(value)
    } else if is_off(value) {
        is_telling(field, binding)
            || (is_listed(&[NAMING, KINDS, LABELS]) && value != "0")
            || own.iter().any(|own| own.0 == value)
    } else if (is_listed(&[NAMING]) && names::sense(value).is_some())
        || (is_flag && is_on(value))
        || is_listed(&["name id"])
    {
        true
    } else if is_listed(&[NAMING, LOCKS, NEEDS, KINDS, LABELS]) {
        let is_own = |kind: &str| {
            kind == Role::PLAIN_KIND || own.iter().any(|own| names::kind(own.0) == kind)
        };
        is_moot
            || value.starts_with('#')
            || (is_door && names::is_yes(value))
            || (!own.is_empty() && amounts(value).iter().all(|amount| is_own(&amount.0)))
    } else {
        is_flag
    }
}
