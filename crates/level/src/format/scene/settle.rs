//! Guesses that depend on what else a level holds.
//!
//! Only a related rule changes one: that of another start, of another value of an IntGrid, or of a
//! thing that looks like a key or has the kind in question.

use moonring_core::text::{printable, quoted};
use rustc_hash::FxHashSet;

use super::super::legend::{Legend, Role};
use super::super::names::{self, Sense, has_word};
use super::super::remarks::Doubt;
use super::binding::{Binding, Guess};
use super::conditions;
use super::fields::{LOCKED, is_on};
use super::guess::count;
use super::things::{Scene, Thing};

const BIND: &str = "give them their role in a legend";
const SPAWN: Doubt = Doubt("beside the player's own start, these are taken as floor", BIND);
const FIRST_VALUE: Doubt = Doubt("as nothing is called a wall, these are taken as walls", BIND);
const BY_LAYER: Doubt = Doubt("only the name of their layer gives these their role", BIND);
const NO_LOCK: Doubt = Doubt(
    "these doors are taken to need a key, though only others say that they are locked",
    "give them the role `floor` or `door` in a legend",
);
const PLAIN: &str = Role::PLAIN_KIND;

impl Scene {
    /// A layer's name makes starts or exits only of things with no class, where nothing else does.
    /// And beside the player's start, a mere spawn point is none.
    pub(super) fn settle_ends(&self, bindings: &mut [Binding]) {
        let is_by_layer = |b: &Binding| b.guessed().is_some_and(|guess| guess.layer.is_some());
        for end in [Role::Start, Role::Exit] {
            let is_known = bindings.iter().any(|b| b.roles.contains(&end) && !is_by_layer(b));
            for (thing, binding) in self.things.iter().zip(&mut *bindings) {
                let is_doubtful = is_known || !thing.class.is_empty();
                if binding.roles.contains(&end) && is_by_layer(binding) && is_doubtful {
                    binding.set_guess(None);
                }
            }
        }
        let says = |thing: &Thing, words| thing.names().any(|name| has_word(words, name));
        let is_players =
            |thing: &Thing, b: &Binding| b.rule.is_some() || says(thing, "player hero");
        let mut starts =
            self.things.iter().zip(&*bindings).filter(|s| s.1.roles.contains(&Role::Start));
        if !starts.any(|(thing, binding)| is_players(thing, binding)) {
            return;
        }
        for (thing, binding) in self.things.iter().zip(bindings) {
            if binding.roles == [Role::Start] && !is_players(thing, binding) && says(thing, "spawn")
            {
                binding.set_guess(Some(Guess::new(Sense::Floor, Role::Floor)));
                binding.doubt_guess(SPAWN, self.describe(thing));
            }
        }
    }

    /// Where some tiles say that they are solid, those that only look like walls are not. Where
    /// nothing else is a wall, the first value of an IntGrid is, if it has no name.
    pub(super) fn settle_walls(&self, bindings: &mut [Binding]) {
        let is_wall = |b: &Binding, is_weak| {
            let guess = b.guess.as_ref().filter(|guess| guess.sense == Sense::Wall);
            guess.is_some_and(|guess| guess.layer.is_none() && guess.is_weak == is_weak)
        };
        let own = self.things.iter().zip(&*bindings).filter(|pair| is_wall(pair.1, false));
        let layers: FxHashSet<&str> =
            own.map(|pair| &*self.layers[pair.0.layer].names[0]).collect();
        for (thing, binding) in self.things.iter().zip(&mut *bindings) {
            let is_by_layer = binding.guess.as_ref().is_some_and(|guess| guess.layer.is_some());
            let is_other_value = !thing.value.is_empty()
                && !thing.name.is_empty()
                && is_by_layer
                && layers.contains(&*self.layers[thing.layer].names[0]);
            if is_other_value || (is_wall(binding, true) && !layers.is_empty()) {
                binding.set_guess(None);
            }
        }
        let counts = |(thing, binding): (&Thing, &Binding)| {
            binding.looks_like(Sense::Wall)
                || (!thing.value.is_empty() && binding.roles.contains(&Role::Wall))
        };
        if self.things.iter().zip(&*bindings).any(counts) {
            return;
        }
        for (thing, binding) in self.things.iter().zip(bindings) {
            if thing.value == "1" && names::is_no(&thing.name) && binding.guess.is_none() {
                binding.set_guess(Some(Guess::new(Sense::Wall, Role::Wall)));
                binding.doubt_guess(FIRST_VALUE, self.describe(thing));
            }
        }
    }

    /// A thing that calls itself something else need not be what its layer is called.
    pub(super) fn doubt_layers(&self, bindings: &mut [Binding]) {
        let mut others = FxHashSet::default();
        others.extend(
            self.things.iter().filter(|t| t.value != "1" && !t.value.is_empty()).map(|t| t.layer),
        );
        for (thing, binding) in self.things.iter().zip(bindings) {
            let Some(guess) = binding.guessed().filter(|guess| guess.layer.is_some()) else {
                continue;
            };
            let is_named = if thing.value.is_empty() {
                !thing.class.is_empty() && !names::is_kind(&names::kind(&thing.class))
            } else if thing.name.is_empty() {
                thing.value != "1"
            } else {
                others.contains(&thing.layer) && guess.sense == Sense::Wall
            };
            if is_named
                && (guess.sense != Sense::Floor
                    || !thing.class.is_empty()
                    || !thing.name.is_empty())
            {
                let what = format!("{} as {}", self.describe(thing), guess.roles[0]);
                binding.doubt_guess(BY_LAYER, printable(&what).into_owned());
            }
        }
    }

    /// Beside a `LockedDoor`, a plain `Door` may be just a doorway.
    pub(super) fn doubt_plain_doors(&self, bindings: &mut [Binding]) {
        let says_locked = |thing: &Thing| {
            thing.names().any(|name| has_word("locked lock", name))
                || thing.fields_in(LOCKED).any(|field| is_on(&field.value))
        };
        let is_plain = |binding: &Binding| {
            binding.guess.as_ref().is_some_and(|guess| guess.roles == [Role::door(PLAIN)])
        };
        let mut doors =
            self.things.iter().zip(&*bindings).filter(|door| door.1.looks_like(Sense::Door));
        if !doors.any(|(thing, binding)| {
            says_locked(thing) || (!is_plain(binding) && names_a_lock(binding))
        }) {
            return;
        }
        for (thing, binding) in self.things.iter().zip(bindings) {
            if is_plain(binding)
                && binding.roles.iter().any(Role::is_door)
                && !binding.is_switched
                && !says_locked(thing)
                && count(thing, Sense::Door).is_none()
            {
                binding.doubt_guess(NO_LOCK, self.describe(thing));
            }
        }
    }

    /// Pairs up the keys and doors whose names differ. A weak kind with no counterpart is dropped
    /// if the other side has plain ones or a switch opens it, and plain doors take the kind of the only keys that open
    /// nothing. An unbound object that is called just what a door needs is its key.
    pub(super) fn settle_kinds(&self, bindings: &mut [Binding], legend: &Legend) {
        let kinds = |bindings: &[Binding], wanted: &dyn Fn(&Binding, &Role) -> bool| {
            let roles =
                bindings.iter().flat_map(|b| b.roles.iter().filter(move |role| wanted(b, role)));
            roles.flat_map(Role::kinds).map(str::to_owned).collect::<FxHashSet<String>>()
        };
        let mut needed = kinds(bindings, &|binding, role| {
            !(role.is_key() || binding.is_switched && *role == Role::door(PLAIN))
        });
        let known = conditions::known(bindings, legend);
        let spelled =
            |name: &str| if known.contains(name) { name.to_owned() } else { names::kind(name) };
        needed.extend(conditions::used(bindings, legend).map(spelled));
        let held = kinds(bindings, &|_, role| role.is_key());
        let named =
            kinds(bindings, &|binding, role| role.is_key() && binding.looks_like(Sense::Key));
        let mut idle = named.difference(&needed);
        let sole = idle.next().filter(|_| idle.next().is_none() && !held.contains(PLAIN));
        let is_dropped = |kind: &str, others: &FxHashSet<String>| {
            !others.contains(kind) && others.contains(PLAIN)
        };
        let mut found = FxHashSet::default();
        for (thing, binding) in self.things.iter().zip(&mut *bindings) {
            let is_wanted = |kind: &String| {
                needed.contains(kind) && !known.contains(kind) && !names::is_kind(kind)
            };
            if binding.roles.is_empty()
                && let Some(kind) = thing.names().map(names::kind).find(is_wanted)
            {
                let count = count(thing, Sense::Key).filter(|&count| count > 0).unwrap_or(1);
                binding.set_guess(Some(Guess::new(Sense::Key, Role::Key(kind.clone(), count))));
                found.insert(kind);
            }
        }
        for (thing, binding) in self.things.iter().zip(bindings) {
            let Some(is_weak) = binding.guessed().map(|guess| guess.is_weak) else { continue };
            match (&mut binding.roles[0], sole) {
                (Role::Door(needs), Some(sole)) if needs[0].0 == PLAIN && !binding.is_switched => {
                    needs[0].0.clone_from(sole);
                    if named.len() > 1 || !names::is_kind(sole) {
                        let what = format!("{} needs {}", self.describe(thing), quoted(sole));
                        binding.doubt_guess(Doubt::PAIRED, what);
                    }
                }
                (Role::Door(needs), _)
                    if is_weak
                        && is_dropped(&needs[0].0, &held)
                        && !found.contains(&needs[0].0) =>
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
}

fn names_a_lock(binding: &Binding) -> bool {
    binding
        .guess
        .as_ref()
        .is_some_and(|guess| !guess.is_weak && matches!(guess.roles[0], Role::Door(_)))
}
