//! Following the links from each switch to what it opens, closes or toggles.

use moonring_core::Result;
use moonring_core::budget::Meter;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::format::guess::fields::says_open;
use crate::format::guess::names::has_word;
use crate::format::legend::Role;
use crate::format::names::is_field;
use crate::format::scene::{Binding, Link, Links, Scene};

/// Fields of a switch that may say what it does to its targets.
const ACTIONS: &str = "action effect mode behavior behaviour type";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Verb {
    Open,
    Close,
    Toggle,
}

impl Verb {
    pub(super) fn of(name: &str) -> Option<Self> {
        let verbs = [
            ("toggle toggles toggled", Self::Toggle),
            ("close closes shut shuts locks", Self::Close),
            ("open opens opened unlock unlocks unlocked", Self::Open),
        ];
        let verb = verbs.into_iter().find(|verb| has_word(verb.0, name)).map(|verb| verb.1);
        verb.or_else(|| is_field("closedby locks", name).then_some(Self::Close))
    }
}

/// What one switch does to one thing.
#[derive(Clone, Copy)]
pub(super) struct Wire {
    pub(super) switch: usize,
    pub(super) verb: Verb,
    pub(super) target: usize,
    /// Whether the target says that it is open at first.
    pub(super) is_open: Option<bool>,
    /// Whether the target lists this switch among those that it needs all of.
    pub(super) is_required: bool,
}

/// Whether the text of a field of this name may be the name of an object.
pub(super) fn can_point(field: &str) -> bool {
    Verb::of(field).is_some() || is_field("target targets", field)
}

/// A thing with no role passes a signal on.
pub(super) fn is_relay(binding: &Binding) -> bool {
    binding.roles.iter().all(|role| *role == Role::Ignore)
}

pub(super) fn can_shut(binding: &Binding) -> bool {
    let can_shut =
        |role| matches!(role, &Role::Floor | &Role::Wall | &Role::Door(_) | &Role::When(_));
    binding.roles.iter().any(can_shut)
}

/// Follows the links from each switch, on through relays, and marks what they reach.
pub(super) fn wires(
    scene: &Scene,
    links: &Links,
    bindings: &mut [Binding],
    meter: &mut Meter,
) -> Result<Vec<Wire>> {
    let verb_of = |link: &Link| Verb::of(links.name(link));
    let mut next: FxHashMap<usize, Vec<(usize, Option<Verb>)>> = FxHashMap::default();
    for link in links.all() {
        meter.spend(super::STEPS)?;
        let is_back = can_shut(&bindings[link.from]) && bindings[link.to].can_act();
        let [from, to] = if is_back { [link.to, link.from] } else { [link.from, link.to] };
        next.entry(from).or_default().push((to, verb_of(link)));
    }
    let mut wires = Vec::new();
    for switch in (0..bindings.len()).filter(|&thing| bindings[thing].can_act()) {
        let thing = &scene.things[switch];
        let actions = thing.fields_in(ACTIONS).map(|field| &*field.value);
        let action = actions.chain(thing.names()).find_map(Verb::of);
        let mut waiting = vec![(switch, action.unwrap_or(Verb::Open))];
        let mut seen = FxHashSet::default();
        while let Some((from, verb)) = waiting.pop() {
            for &(target, own) in next.get(&from).into_iter().flatten() {
                let verb = own.unwrap_or(verb);
                meter.spend(8 + links.of(target).len())?;
                if !seen.insert((target, verb)) {
                    continue;
                }
                if can_shut(&bindings[target]) {
                    let thing = &scene.things[target];
                    let is_named = thing.names().any(|name| has_word("open opened", name));
                    let is_open =
                        thing.fields.iter().find_map(says_open).or(is_named.then_some(true));
                    let is_required =
                        links.of(target).iter().any(|it| it.to == switch && verb_of(it).is_none());
                    let wire = Wire { switch, verb, target, is_open, is_required };
                    meter.budget.push(&mut wires, wire)?;
                } else if is_relay(&bindings[target]) {
                    waiting.push((target, verb));
                }
            }
        }
    }
    for wire in &wires {
        bindings[wire.target].is_switched = true;
    }
    Ok(wires)
}
