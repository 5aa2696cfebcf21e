//! The fields that suggest something, by their names in lower case and without punctuation.

use super::names::{is_bare, sense};
use crate::format::names::{is_count, is_field, is_no, truth};
use crate::format::scene::{Field, NAMING, Thing};
use crate::format::vocabulary::Sense;

/// They give the kind of a key or a door, or say that a door has no lock.
pub(super) const LOCKS: &str = "lockedwith key keys keyid keytype keyname keycolor keycolour lock \
    locks opens unlocks";
/// Like [`LOCKS`], but on a door only.
pub(crate) const NEEDS: &str = "needs requires requiredkey requireskey requiredkeys neededkeys \
    keysneeded keysrequired requireditem requireditems";
/// They give a kind for certain.
pub(super) const KINDS: &str = "color colour colors colours kind";
/// They may give one.
pub(super) const LABELS: &str = "type name id door";
pub(super) const LOCKED: &str = "locked islocked startslocked";
const WALKABLE: &str = "walkable passable";
const OPEN: &str = "open opened isopen startsopen startopen initiallyopen";
const CLOSED: &str = "closed isclosed startsclosed";
const STATES: &str = "state initialstate";
/// They say that a door uses a key up.
const SPENDING: &str = "spent isspent consumable isconsumable consumed consume consumes \
    consumekey consumeskey singleuse";

/// The name that a field goes by. A member `lock.color` is a colour, and `glow.color` is not.
pub(super) fn name(field: &Field) -> &str {
    let Some((owner, member)) = field.name.rsplit_once('.') else { return &field.name };
    let is_general = [KINDS, LABELS, NAMING].iter().any(|list| is_field(list, member));
    if is_general && !is_field("lock key door", owner) { &field.name } else { member }
}

/// The fields of a thing that go by the names of a list, links aside.
pub(crate) fn named<'a>(thing: &'a Thing, list: &'a str) -> impl Iterator<Item = &'a Field> {
    thing.fields.iter().filter(move |field| !field.is_link && is_field(list, name(field)))
}

/// Whether a field can bear on the role that is guessed, and does more than tell things apart.
pub(crate) fn is_clue(field: &Field) -> bool {
    let name = name(field);
    let lists = [NAMING, LOCKS, NEEDS, KINDS, LABELS, LOCKED, "when sets clears toggles"];
    let is_listed = lists.iter().any(|list| is_field(list, name)) || is_count(name);
    let says_more = flag(field).is_some() || says_solid(field).or(says_open(field)).is_some();
    !field.is_link && !is_field("name id", name) && (is_listed || says_more)
}

/// Whether a key is used up, or a door uses keys up, if a field says either.
pub(crate) fn says_if_spent(field: &Field) -> Option<bool> {
    truth(&field.value).filter(|_| is_field(SPENDING, name(field)))
}

pub(crate) fn says_open(field: &Field) -> Option<bool> {
    let is = |list| is_field(list, name(field));
    match truth(&field.value) {
        Some(truth) if is(OPEN) => Some(truth),
        Some(truth) if is(CLOSED) => Some(!truth),
        _ if is(STATES) && is_field("open opened", &field.value) => Some(true),
        _ => (is(STATES) && is_field("closed shut locked", &field.value)).then_some(false),
    }
}

/// What `solid = false` or `walkable = false` says.
pub(super) fn says_solid(field: &Field) -> Option<bool> {
    let name = name(field);
    let truth = truth(&field.value)?;
    if is_field(WALKABLE, name) {
        return Some(!truth);
    }
    (is_bare(name) && sense(name) == Some(Sense::Wall)).then_some(truth)
}

/// What a field such as `solid = true`, `door = "gate"` or a bare `wall` says that a thing is.
pub(super) fn flag(field: &Field) -> Option<Sense> {
    let name = name(field);
    if is_field(WALKABLE, name) {
        return says_solid(field)?.then_some(Sense::Wall);
    }
    if field.is_link || field.is_null || is_field(LOCKED, name) || !is_bare(name) {
        return None;
    }
    let said = sense(name)?;
    let names_a_kind = matches!(said, Sense::Key | Sense::Door);
    let is_set = match truth(&field.value) {
        Some(truth) => truth,
        None if is_no(&field.value) => !names_a_kind,
        None => names_a_kind || said == Sense::Wall || sense(&field.value) == Some(said),
    };
    is_set.then_some(said)
}
