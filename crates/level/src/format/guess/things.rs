//! The role that a thing's own names suggest, or else its layer's.

use super::fields::{
    self, KINDS, LABELS, LOCKED, LOCKS, NEEDS, flag, named, says_open, says_solid,
};
use super::names;
use crate::format::legend::Role;
use crate::format::logic::is_condition;
use crate::format::names::{amounts, is_count, is_field, is_no, is_yes, truth, whole_number};
use crate::format::scene::{Field, Figure, Guess, Layer, NAMING, Thing};
use crate::format::vocabulary::{Sense, is_kind, word};

/// The first sense that is more than ground, since a door's tile may be marked as a wall too.
fn strongest(names: &mut dyn Iterator<Item = &str>, fields: &[&Field]) -> Option<Sense> {
    let flags = || fields.iter().filter_map(|field| flag(field));
    let flags = flags().filter(|&sense| sense != Sense::Key).chain(flags());
    names.filter_map(names::sense).chain(flags).min_by_key(|sense| match sense {
        Sense::Floor | Sense::Decor => 2,
        Sense::Wall => 1,
        _ => 0,
    })
}

pub(crate) fn guess(thing: &Thing, layer: &Layer) -> Option<Guess> {
    let is_thin = thing.area.figure().is_some_and(Figure::is_thinly_solid);
    let fields: Vec<_> =
        thing.fields.iter().filter(|f| !is_thin || f.name != "collision").collect();
    // The name of an IntGrid value counts before that of its group.
    let of_value = names::sense(&thing.name).filter(|_| !thing.value.is_empty());
    if let Some(sense) = of_value.or_else(|| strongest(&mut thing.names(), &fields)) {
        let mut guess = with_sense(sense, thing, None);
        if sense == Sense::Wall {
            let others = named(thing, NAMING).filter(|f| !is_field("tile", &f.name));
            let mut others = others.map(|field| &*field.value).chain([&*thing.class, &*thing.name]);
            guess.is_weak = strongest(&mut others, &fields) != Some(Sense::Wall);
        }
        return Some(guess);
    }
    if layer.is_derived {
        return thing.fields.is_empty().then(|| Guess::new(Sense::Decor, Role::Ignore));
    }
    let mut titles = [&layer.class].into_iter().chain(&layer.names).map(String::as_str);
    let title = titles.find(|name| names::sense(name).is_some() && !names::is_mixed(name));
    let fields: Vec<_> = layer.fields.iter().collect();
    let sense = strongest(&mut title.into_iter(), &fields)?;
    Some(Guess { is_by_layer: true, ..with_sense(sense, thing, title) })
}

fn with_sense(sense: Sense, thing: &Thing, title: Option<&str>) -> Guess {
    let is_walkable = || thing.fields.iter().filter_map(says_solid).min() == Some(false);
    match sense {
        Sense::Start => Guess::new(sense, Role::Start),
        Sense::Exit => Guess::new(sense, Role::Exit),
        Sense::Wall if is_walkable() => Guess::new(Sense::Floor, Role::Floor),
        Sense::Wall => Guess::new(sense, Role::Wall),
        Sense::Floor => Guess::new(sense, Role::Floor),
        Sense::Decor => Guess::new(sense, Role::Ignore),
        Sense::Switch => Guess::new(sense, Role::Switch),
        Sense::Block => Guess::new(sense, Role::Block),
        Sense::Plate => Guess::new(sense, Role::Plate(label(thing, "plate"))),
        Sense::Target => Guess::new(sense, Role::Target(label(thing, "target"))),
        Sense::Ice => Guess::new(sense, Role::Ice),
        Sense::Resets => Guess::new(sense, Role::Resets),
        Sense::Teleport => Guess::new(sense, Role::Teleport(label(thing, "teleport"))),
        Sense::Landing => Guess::new(sense, Role::Landing(label(thing, "teleport"))),
        Sense::Slot => Guess::new(sense, Role::Slot),
        Sense::Key | Sense::Door => key_or_door(sense, thing, title),
    }
}

/// The name of a plate, a target, a teleport or a landing: its colour, the kind in its name, or
/// else `plain`.
pub(super) fn label(thing: &Thing, plain: &str) -> String {
    let colours = named(thing, KINDS).filter(|it| !it.value.starts_with('#') && !is_no(&it.value));
    let in_names = thing.names().filter_map(|name| word(name, &|_| false)).map(|word| word.kind);
    let mut kinds = colours.map(|field| names::kind(&field.value)).chain(in_names);
    kinds.find(|kind| !kind.is_empty()).unwrap_or_else(|| plain.to_owned())
}

fn key_or_door(sense: Sense, thing: &Thing, title: Option<&str>) -> Guess {
    let (mut kinds, is_weak) = kinds(sense, thing, title);
    let is_sure = !is_weak && !kinds.is_empty();
    if kinds.is_empty() {
        kinds.push((Role::PLAIN_KIND.to_owned(), 1));
    }
    if let ([(_, own @ 1)], Some(count)) = (&mut kinds[..], count(thing, sense)) {
        *own = count;
    }
    kinds.retain(|kind| kind.1 > 0);
    let locked = named(thing, LOCKED).find_map(|field| truth(&field.value));
    let has_no_lock = named(thing, LOCKS).chain(named(thing, NEEDS)).any(|f| is_no(&f.value));
    let is_open = locked == Some(false)
        || thing.fields.iter().any(|field| says_open(field) == Some(true))
        || (has_no_lock && !is_sure && locked.is_none());
    let roles = match sense {
        _ if kinds.is_empty() => vec![Role::Floor],
        Sense::Key => kinds.into_iter().map(|(kind, count)| Role::Key(kind, count)).collect(),
        _ if is_open => vec![Role::Floor],
        _ => vec![Role::Door(kinds)],
    };
    Guess { sense, roles, is_weak, is_by_layer: false }
}

/// How many keys a thing gives or needs, if it says.
pub(super) fn count(thing: &Thing, sense: Sense) -> Option<u32> {
    let is_price =
        |field: &Field| sense == Sense::Key && names::has_word("cost required needed", &field.name);
    let mut counts =
        thing.fields.iter().filter(|f| !f.is_link && is_count(fields::name(f)) && !is_price(f));
    counts.find_map(|field| whole_number(&field.value))
}

/// The kinds of a key or a door with their counts, and whether the only one is weak.
fn kinds(sense: Sense, thing: &Thing, title: Option<&str>) -> (Vec<(String, u32)>, bool) {
    let telling = |list| {
        named(thing, list).filter(|Field { name, value, .. }| {
            !(is_no(value) || is_yes(value) || is_count(name) && whole_number(value).is_some())
        })
    };
    let has_kind = |field: &&Field| !names::kind(&field.value).is_empty();
    let first =
        |names: &mut dyn Iterator<Item = &str>| names.map(names::kind).find(|k| !k.is_empty());
    // A colour from the editor's picker is more often for show than a name is.
    let is_picked = |field: &&Field| field.value.starts_with('#');
    let needs = telling(NEEDS).filter(|field| sense == Sense::Door && !is_condition(&field.value));
    let certain = needs.chain(telling(LOCKS)).chain(telling(KINDS).filter(|f| !is_picked(f)));
    if let Some(field) = { certain }.find(has_kind) {
        let list = thing.fields.iter().filter(|other| other.name == field.name);
        return (amounts(&list.map(|item| &*item.value).collect::<Vec<_>>().join(",")), false);
    }
    let in_name = first(&mut thing.names().chain(title).filter(|n| names::sense(n) == Some(sense)));
    let is_plain = in_name.as_deref().is_some_and(is_kind);
    if let Some(picked) = telling(KINDS).find(is_picked).filter(|_| !is_plain) {
        return (vec![(names::kind(&picked.value), 1)], false);
    }
    let class = Some(&*thing.class).filter(|_| title.is_some());
    let labels = telling(LABELS).map(|field| &*field.value).chain([&*thing.name]).chain(class);
    let labelled =
        first(&mut labels.filter(|label| names::sense(label).is_none_or(|s| s == sense)));
    let is_plainer = !is_plain && labelled.as_deref().is_some_and(is_kind);
    let kind = if is_plainer { labelled } else { in_name.or(labelled) };
    let is_weak = kind.as_deref().is_some_and(|kind| !is_kind(kind));
    (Vec::from_iter(kind.map(|kind| (kind, 1))), is_weak)
}
