//! The names whose meaning is settled with no legend. The manual has the same table.
//!
//! A name counts only as a whole, whatever its letter case and punctuation. Nothing here says what
//! is suspicious: all that is not listed is an assumption.

use super::names::{is_field, is_in, letters, words};

/// What sort of thing a name is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sense {
    Start,
    Exit,
    Key,
    Door,
    Switch,
    Block,
    Plate,
    Target,
    Ice,
    Resets,
    Teleport,
    Landing,
    Slot,
    Wall,
    Floor,
    /// Only for looks.
    Decor,
}

/// The names of things. Those of ice, walls, floor and decor are for layers too.
const NAMES: [(Sense, &str); 16] = [
    (Sense::Start, "start player playerstart playerspawn"),
    (Sense::Exit, "exit goal finish end"),
    (Sense::Key, "key"),
    (Sense::Door, "door gate lockeddoor"),
    (Sense::Switch, "switch lever button"),
    (Sense::Block, "pushblock pushableblock pushable"),
    (Sense::Plate, "plate pressureplate"),
    (Sense::Target, "blocktarget"),
    (Sense::Ice, "ice"),
    (Sense::Resets, "blockreset resetblocks"),
    (Sense::Teleport, "teleport teleporter"),
    (Sense::Landing, "landing"),
    (Sense::Slot, "itemslot"),
    (Sense::Wall, "wall walls collision collisions solid"),
    (Sense::Floor, "floor ground background"),
    (Sense::Decor, "decor decoration decorations"),
];
/// With one of these or a single letter before or after it, a name has a kind, if its sense can.
const KINDS: &str = "red green blue yellow orange purple pink white black brown grey gray cyan \
    magenta gold silver bronze iron brass boss small big";
/// A name that leaves it to the others to say what a thing is.
pub(super) const ITEM: &str = "item";

/// The field that holds any role of a legend.
pub(super) const ROLE: &str = "role";
/// The field that holds one more name.
pub(super) const TYPE: &str = "type";
/// The fields that give the kind of a key or a door.
pub(super) const KIND_FIELDS: &str = "color colour kind";
/// The fields that list the keys that a door needs.
pub(super) const LOCK_FIELDS: &str = "key lockedwith needs requires";
pub(super) const COUNT_FIELDS: &str = "count amount";
pub(super) const SPENT_FIELDS: &str = "spent consumable";
pub(super) const SOLID_FIELDS: &str = "solid collision collides";
/// The fields that hold a condition, a flag or a toll, or say that a switch acts once.
pub(super) const LOGIC_FIELDS: &str = "requires needs when sets clears toggles toll once";
/// The fields that say that a switch acts only while something stands on it.
pub(super) const HOLD_FIELDS: &str = "hold held";
/// The fields by which a switch points at what it acts on.
pub(super) const SWITCH_LINKS: &str = "opens closes toggles target targets";
/// The fields by which a door points at its switches.
pub(super) const DOOR_LINKS: &str = "openedby closedby toggledby requires needs";
/// The last words of the fields that are only for looks.
const LOOKS: &str = "sprite image texture animation sound sfx music tint opacity zindex comment \
    description tooltip title author";

/// The attributes of a room of a graph.
pub(super) const ROOM_ATTRIBUTES: &str = "start exit key holds sets clears toggles once";
/// The attributes of a passage.
pub(super) const PASSAGE_ATTRIBUTES: &str = "needs requires key locked when toll style";
/// The words that the label of a room may have beside its kinds and counts.
pub(super) const ROOM_WORDS: &str = "key keys item holds and";
/// Those of the label of a passage.
pub(super) const PASSAGE_WORDS: &str = "key keys door locked needs requires and";

/// What a name of the vocabulary says.
pub(super) struct Word {
    pub(super) sense: Sense,
    /// The [`letters`] of its kind; empty if it names none.
    pub(super) kind: String,
}

pub(super) fn is_kind(kind: &str) -> bool {
    is_in(KINDS, kind) || matches!(kind.as_bytes(), [b'a'..=b'z'])
}

/// `is_other_kind` is asked about the [`letters`] of kinds that only the level or its legend has.
pub(super) fn word(name: &str, is_other_kind: &dyn Fn(&str) -> bool) -> Option<Word> {
    let name = letters(name);
    let plain = NAMES.iter().find(|names| is_in(names.1, &name));
    let with_kind = |&(sense, names): &(Sense, &str)| {
        let rests = names.split(' ').flat_map(|it| [name.strip_prefix(it), name.strip_suffix(it)]);
        let kind = rests.flatten().find(|rest| is_kind(rest) || is_other_kind(rest))?;
        let can_have_kind = matches!(
            sense,
            Sense::Key
                | Sense::Door
                | Sense::Switch
                | Sense::Plate
                | Sense::Target
                | Sense::Teleport
                | Sense::Landing
        );
        can_have_kind.then(|| Word { sense, kind: kind.to_owned() })
    };
    let plain = plain.map(|names| Word { sense: names.0, kind: String::new() });
    plain.or_else(|| NAMES.iter().find_map(with_kind))
}

/// The sense of a name that needs no kind but those of the vocabulary.
pub(super) fn sense(name: &str) -> Option<Sense> {
    word(name, &|_| false).map(|word| word.sense)
}

/// Whether a field is only for looks, or a member of one that is.
pub(super) fn is_for_looks(field: &str) -> bool {
    let ends_so = |name: &str| words(name).last().is_some_and(|last| is_in(LOOKS, last));
    field.split('.').any(|name| is_field(LOOKS, name) || ends_so(name))
}
