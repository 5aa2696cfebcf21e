//! Guesses at blocks, plates, targets and teleports, each of which makes sense only with another.

use rustc_hash::{FxHashMap, FxHashSet};

use super::fields::{NEEDS, named};
use super::level::says;
use super::things::label;
use crate::format::legend::{Legend, Role};
use crate::format::logic::names_in;
use crate::format::names::truth;
use crate::format::questions::Doubt;
use crate::format::scene::{Binding, Guess, Links, Scene, Thing};
use crate::format::vocabulary::{HOLD_FIELDS, Sense};

const BLOCKS: &str = "block blocks crate crates box boxes boulder boulders";

/// A crate is a block where there is something to push it onto, and a `Target` is for a block
/// where there is one. A plate is held if it says so, if a condition counts it, or beside blocks.
pub(crate) fn blocks_and_plates(
    scene: &Scene,
    links: &Links,
    bindings: &mut [Binding],
    legend: &Legend,
) {
    let is_crate = |thing: &Thing, it: &Binding| it.roles.is_empty() && says(thing, BLOCKS);
    let is_target =
        |thing: &Thing, it: &Binding| it.roles.is_empty() && says(thing, "target targets");
    let is_plate = |thing: &Thing, it: &Binding| {
        let is_marked = || thing.fields.iter().any(|field| field.name.ends_with("plate"));
        it.rule.is_none()
            && (it.is_switch() || it.roles.is_empty())
            && (says(thing, "plate") || is_marked())
    };
    let things = || scene.things.iter().zip(&*bindings);
    let has_block =
        things().any(|(thing, it)| it.roles.contains(&Role::Block) || is_crate(thing, it));
    let has_pad =
        things().any(|(thing, it)| it.is_held() || is_plate(thing, it) || is_target(thing, it));
    let conditions =
        scene.things.iter().flat_map(|thing| named(thing, NEEDS).chain(named(thing, "when")));
    let conditions = conditions.map(|field| &*field.value).chain(legend.logic.texts());
    let watched: FxHashSet<&str> = conditions.flat_map(names_in).collect();

    for (index, (thing, binding)) in scene.things.iter().zip(bindings).enumerate() {
        let hold = thing.fields_in(HOLD_FIELDS).find_map(|field| truth(&field.value));
        let plate = || Some(Guess::new(Sense::Plate, Role::Plate(label(thing, "plate"))));
        if has_block && is_target(thing, binding) {
            binding
                .set_guess(Some(Guess::new(Sense::Target, Role::Target(label(thing, "target")))));
        } else if has_pad && is_crate(thing, binding) {
            binding.set_guess(Some(Guess::new(Sense::Block, Role::Block)));
        } else if hold == Some(true) && binding.is_switch() {
            binding.set_guess(plate());
        } else if hold.is_none() && is_plate(thing, binding) {
            if links.of(index).is_empty() && watched.contains(&*label(thing, "plate")) {
                binding.set_guess(plate());
            } else if has_block {
                binding.set_guess(plate());
                binding.doubt_guess(Doubt::GUESSED);
            }
        }
    }
}

/// A teleport needs just one landing of its name, and a landing needs a teleport.
pub(crate) fn pair_teleports(scene: &Scene, bindings: &mut [Binding]) {
    // How many teleports and how many landings each name has.
    let mut counts = FxHashMap::<String, [usize; 2]>::default();
    for (thing, binding) in scene.things.iter().zip(&*bindings) {
        for role in &binding.roles {
            if let Role::Teleport(name) | Role::Landing(name) = role {
                let side = usize::from(matches!(role, Role::Landing(_)));
                counts.entry(name.clone()).or_default()[side] += thing.area.copies();
            }
        }
    }
    for binding in bindings.iter_mut().filter(|binding| binding.rule.is_none()) {
        if let [Role::Teleport(name) | Role::Landing(name)] = &binding.roles[..]
            && !matches!(counts[name], [(1..), 1])
        {
            binding.set_guess(None);
        }
    }
}
