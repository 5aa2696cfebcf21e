//! The fields that have a meaning, by their names in lower case and without punctuation.

use super::super::names::{self, Sense, is_count, is_field, is_no, is_yes};
use super::things::{Field, NAMING, Thing};

/// They give the kind of a key or a door, or say that a door has no lock.
pub(super) const LOCKS: &str = "lockedwith key keys keyid keytype keyname keycolor keycolour lock \
    locks opens unlocks";
/// Like [`LOCKS`], but on a door only.
pub(super) const NEEDS: &str = "needs requires requiredkey requireskey requiredkeys neededkeys \
    keysneeded keysrequired requireditem requireditems";
/// They give a kind for certain.
pub(super) const KINDS: &str = "color colour colors colours kind";
/// They may give one.
pub(super) const LABELS: &str = "type name id door";
pub(super) const LOCKED: &str = "locked islocked";
const WALKABLE: &str = "walkable passable";
const OPEN: &str = "open opened isopen startsopen startopen initiallyopen";
const CLOSED: &str = "closed isclosed startsclosed";
const STATES: &str = "state initialstate";
/// They say that a door uses a key up.
const SPENDING: &str = "spent isspent consumable isconsumable consumed consume consumes \
    consumekey consumeskey singleuse";

pub(super) fn is_on(value: &str) -> bool {
    is_yes(value) || value == "1"
}

pub(super) fn is_off(value: &str) -> bool {
    is_no(value) || value == "0"
}

/// What a field says in so many words: yes or no.
fn truth(value: &str) -> Option<bool> {
    (!value.is_empty() && (is_on(value) || is_off(value))).then(|| is_on(value))
}

/// Whether a field can bear on a guess.
pub(super) fn is_clue(field: &Field) -> bool {
    let lists = [NAMING, LOCKS, NEEDS, KINDS, LABELS, LOCKED, "when sets clears toggles"];
    let is_listed = lists.iter().any(|list| is_field(list, &field.name)) || is_count(&field.name);
    let says_more = flag(field).is_some() || says_solid(field).or(says_open(field)).is_some();
    !field.is_link && !field.is_idle_tag() && (is_listed || says_more)
}

pub(super) fn is_about_spending(field: &Field) -> bool {
    is_field(SPENDING, &field.name)
}

/// Whether a key says that it is used up, or a door that it uses keys up, if it says either.
pub(super) fn says_if_spent(thing: &Thing) -> Option<bool> {
    thing.fields_in(SPENDING).filter_map(|field| truth(&field.value)).max()
}

pub(super) fn says_open(Field { name, value, .. }: &Field) -> Option<bool> {
    match truth(value) {
        Some(truth) if is_field(OPEN, name) => Some(truth),
        Some(truth) if is_field(CLOSED, name) => Some(!truth),
        _ if is_field(STATES, name) && is_field("open opened", value) => Some(true),
        _ => (is_field(STATES, name) && is_field("closed shut locked", value)).then_some(false),
    }
}

/// What `solid = false` or `walkable = false` says.
pub(super) fn says_solid(Field { name, value, .. }: &Field) -> Option<bool> {
    let truth = truth(value)?;
    if is_field(WALKABLE, name) {
        return Some(!truth);
    }
    (names::is_bare(name) && names::sense(name) == Some(Sense::Wall)).then_some(truth)
}

/// What a field such as `solid = true` or `door = "gate"` says that a thing is.
pub(super) fn flag(field: &Field) -> Option<Sense> {
    let Field { name, value, is_link, .. } = field;
    if is_field(WALKABLE, name) {
        return says_solid(field)?.then_some(Sense::Wall);
    }
    if *is_link || is_off(value) || is_field(LOCKED, name) || !names::is_bare(name) {
        return None;
    }
    let sense = names::sense(name)?;
    let is_set = is_on(value) || names::sense(value) == Some(sense);
    (is_set || matches!(sense, Sense::Key | Sense::Door | Sense::Wall)).then_some(sense)
}
