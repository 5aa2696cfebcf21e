//! Guesses that depend on what else a level holds.
//!
//! Only a related rule changes one: that of another start, of another value of an IntGrid, or of a
//! thing that looks like a key or has the kind in question.

use rustc_hash::FxHashSet;

use super::names::{self, has_word};
use super::things::count;
use crate::format::legend::{Legend, Role};
use crate::format::names::is_no;
use crate::format::scene::{Binding, Guess, Links, Scene, Thing, given_names, watched_names};
use crate::format::vocabulary::{Sense, is_kind};

const PLAIN: &str = Role::PLAIN_KIND;

pub(super) fn says(thing: &Thing, words: &str) -> bool {
    thing.names().any(|name| has_word(words, name))
}

/// A layer's name makes starts or exits only of things with no class, and so do stairs, where
/// nothing else does. Beside the player's start, a mere spawn point is none.
pub(crate) fn choose_ends(scene: &Scene, bindings: &mut [Binding]) {
    let is_by_layer = |binding: &Binding| binding.guessed().is_some_and(|guess| guess.is_by_layer);
    for (sense, end) in [(Sense::Start, Role::Start), (Sense::Exit, Role::Exit)] {
        let is_known = bindings.iter().any(|b| b.roles.contains(&end) && !is_by_layer(b));
        for (thing, binding) in scene.things.iter().zip(&mut *bindings) {
            let is_doubtful = is_known || !thing.class.is_empty();
            if binding.roles.contains(&end) && is_by_layer(binding) && is_doubtful {
                binding.set_guess(None);
            }
        }
        if bindings.iter().any(|binding| binding.roles.contains(&end)) {
            continue;
        }
        // Where there is a start, stairs lead out whichever way they go.
        for (thing, binding) in scene.things.iter().zip(&mut *bindings) {
            let is_stairs = binding.roles.is_empty() && says(thing, "stair stairs staircase");
            if is_stairs && (sense == Sense::Exit || says(thing, "up")) {
                binding.set_guess(Some(Guess::new(sense, end.clone())));
            }
        }
    }
    let is_players = |thing: &Thing, b: &Binding| b.rule.is_some() || says(thing, "player hero");
    let mut starts = scene.things.iter().zip(&*bindings);
    if !starts.any(|(thing, b)| b.roles.contains(&Role::Start) && is_players(thing, b)) {
        return;
    }
    for (thing, binding) in scene.things.iter().zip(bindings) {
        if binding.roles == [Role::Start] && !is_players(thing, binding) && says(thing, "spawn") {
            binding.set_guess(None);
        }
    }
}

/// Where some tiles say that they are solid, those that only look like walls are not. Where
/// nothing else is a wall, the first value of an IntGrid is, if it has no name.
pub(crate) fn choose_walls(scene: &Scene, bindings: &mut [Binding]) {
    let is_wall = |b: &Binding, is_weak| {
        let guess = b.guess.as_ref().filter(|guess| guess.sense == Sense::Wall);
        guess.is_some_and(|guess| !guess.is_by_layer && guess.is_weak == is_weak)
    };
    let own = scene.things.iter().zip(&*bindings).filter(|pair| is_wall(pair.1, false));
    let layers: FxHashSet<&str> = own.map(|pair| &*scene.layers[pair.0.layer].names[0]).collect();
    for (thing, binding) in scene.things.iter().zip(&mut *bindings) {
        let is_by_layer = binding.guess.as_ref().is_some_and(|guess| guess.is_by_layer);
        let is_other_value = !thing.value.is_empty()
            && !thing.name.is_empty()
            && is_by_layer
            && layers.contains(&*scene.layers[thing.layer].names[0]);
        if is_other_value || (is_wall(binding, true) && !layers.is_empty()) {
            binding.set_guess(None);
        }
    }
    let counts = |(thing, binding): (&Thing, &Binding)| {
        binding.looks_like(Sense::Wall)
            || (!thing.value.is_empty() && binding.roles.contains(&Role::Wall))
    };
    if scene.things.iter().zip(&*bindings).any(counts) {
        return;
    }
    for (thing, binding) in scene.things.iter().zip(bindings) {
        if thing.value == "1" && is_no(&thing.name) && binding.guess.is_none() {
            binding.set_guess(Some(Guess::new(Sense::Wall, Role::Wall)));
        }
    }
}

/// Pairs up the keys and doors whose names differ.
///
/// - An unbound object that is called just what a door or a condition needs is its key.
/// - Plain doors take the kind of the only keys that open nothing.
/// - A weak kind with no counterpart is dropped if the other side has plain ones, or if a switch
///   opens it.
pub(crate) fn pair_kinds(scene: &Scene, bindings: &mut [Binding], legend: &Legend) {
    let kinds = |bindings: &[Binding], wanted: &dyn Fn(&Binding, &Role) -> bool| {
        let roles =
            bindings.iter().flat_map(|b| b.roles.iter().filter(move |role| wanted(b, role)));
        roles.flat_map(Role::kinds).map(str::to_owned).collect::<FxHashSet<String>>()
    };
    let mut needed = kinds(bindings, &|binding, role| {
        !(role.is_key() || binding.is_switched && *role == Role::door(PLAIN))
    });
    let known = given_names(bindings, legend);
    let spelled =
        |name: &str| if known.contains(name) { name.to_owned() } else { names::kind(name) };
    needed.extend(watched_names(bindings, legend).map(spelled));
    let held = kinds(bindings, &|_, role| role.is_key());
    let named = kinds(bindings, &|binding, role| role.is_key() && binding.looks_like(Sense::Key));
    let mut idle = named.difference(&needed);
    let sole = idle.next().filter(|_| idle.next().is_none() && !held.contains(PLAIN));
    let is_dropped =
        |kind: &str, others: &FxHashSet<String>| !others.contains(kind) && others.contains(PLAIN);
    let mut found = FxHashSet::default();
    for (thing, binding) in scene.things.iter().zip(&mut *bindings) {
        let is_wanted =
            |kind: &String| needed.contains(kind) && !known.contains(kind) && !is_kind(kind);
        if binding.roles.is_empty()
            && let Some(kind) = thing.names().map(names::kind).find(is_wanted)
        {
            let count = count(thing, Sense::Key).filter(|&count| count > 0).unwrap_or(1);
            binding.set_guess(Some(Guess::new(Sense::Key, Role::Key(kind.clone(), count))));
            found.insert(kind);
        }
    }
    for binding in bindings {
        let Some(is_weak) = binding.guessed().map(|guess| guess.is_weak) else { continue };
        match (&mut binding.roles[0], sole) {
            (Role::Door(needs), Some(sole)) if needs[0].0 == PLAIN && !binding.is_switched => {
                needs[0].0.clone_from(sole);
            }
            (Role::Door(needs), _)
                if is_weak && is_dropped(&needs[0].0, &held) && !found.contains(&needs[0].0) =>
            {
                PLAIN.clone_into(&mut needs[0].0);
            }
            (Role::Door(needs), _)
                if is_weak && binding.is_switched && !held.contains(&needs[0].0) =>
            {
                PLAIN.clone_into(&mut needs[0].0);
            }
            (Role::Key(kind, _), None) if is_weak && is_dropped(kind, &needed) => {
                PLAIN.clone_into(kind);
            }
            _ => {}
        }
    }
}

/// A key that is linked to a door works as a switch, unless their kinds match as it is.
pub(crate) fn linked_keys(links: &Links, bindings: &mut [Binding]) {
    let typed = links.all().filter(|link| link.is_typed);
    for (key, door) in typed.flat_map(|link| [(link.from, link.to), (link.to, link.from)]) {
        if let (Some(guess), Some(_)) = (bindings[key].guessed(), bindings[door].guessed())
            && let [Role::Key(kind, _)] = &bindings[key].roles[..]
            && let [Role::Door(needs)] = &bindings[door].roles[..]
            && (*kind == PLAIN || *kind != needs[0].0 || guess.is_weak)
        {
            bindings[key].set_guess(Some(Guess::new(Sense::Switch, Role::Switch)));
        }
    }
}
