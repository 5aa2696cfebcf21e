//! From what switches do to the keys, doors, flags and conditions that do it.
//!
//! A door that is only ever opened needs a key that is kept, which every search is fast at. Any one
//! of its switches opens it, while a door needs all of its kinds. So the doors that have the same
//! switches share a kind, and a switch holds a key of each kind that it serves.
//!
//! A door that can shut again has a flag instead, which is on while it is not as it began.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::super::legend::Role;
use super::super::remarks::{Doubt, Remarks};
use super::binding::Binding;
use super::switches::{Verb, Wire, is_switch};
use super::things::Scene;
use crate::model::Effect;

const IDLE: Doubt = Doubt(
    "these switches point at no door of this level, and do nothing",
    "link them to their doors, or give them another role in a legend",
);
const OPEN_AT_FIRST: Doubt = Doubt(
    "these are only ever closed by a switch, and so are taken to be open at first",
    "give them a field `open`, or the role `floor` in a legend",
);

fn by_target(wires: &[Wire]) -> BTreeMap<usize, Vec<Wire>> {
    let mut all: BTreeMap<usize, Vec<Wire>> = BTreeMap::new();
    for &wire in wires {
        all.entry(wire.target).or_default().push(wire);
    }
    all
}

fn are_all(wires: &[Wire], verb: Verb) -> bool {
    wires.iter().all(|wire| wire.verb == verb)
}

pub(super) fn doubt(scene: &Scene, wires: &[Wire], bindings: &mut [Binding]) {
    let busy: FxHashSet<usize> = wires.iter().map(|wire| wire.switch).collect();
    for (index, binding) in bindings.iter_mut().enumerate() {
        if is_switch(binding) && !busy.contains(&index) {
            binding.doubt_guess(IDLE, scene.describe(&scene.things[index]));
        }
    }
    for (target, wires) in by_target(wires) {
        let binding = &mut bindings[target];
        if wires[0].is_open.is_none()
            && are_all(&wires, Verb::Close)
            && !binding.roles.contains(&Role::Floor)
        {
            binding.doubts.push((OPEN_AT_FIRST, scene.describe(&scene.things[target])));
        }
    }
}

/// Gives the switches and their targets their roles, and tells the new kinds and flags.
pub(super) fn connect(
    wires: &[Wire],
    bindings: &mut [Binding],
    remarks: &mut Remarks,
) -> Vec<String> {
    // By what each switch does to the kind (`None`) or the flag: the targets, and if they begin open.
    let mut groups: BTreeMap<Vec<_>, Vec<(usize, bool)>> = BTreeMap::new();
    for (target, wires) in by_target(wires) {
        let is_floor = bindings[target].roles.contains(&Role::Floor);
        let has_opener = wires.iter().any(|wire| wire.verb == Verb::Open);
        let is_open =
            wires[0].is_open.unwrap_or(!has_opener && (is_floor || are_all(&wires, Verb::Close)));
        let is_for_good = are_all(&wires, Verb::Open);
        let action = |wire: &Wire| match wire.verb {
            _ if is_for_good => (wire.switch, None),
            Verb::Toggle => (wire.switch, Some(Effect::Toggles)),
            verb if (verb == Verb::Open) == is_open => (wire.switch, Some(Effect::Clears)),
            _ => (wire.switch, Some(Effect::Sets)),
        };
        if is_for_good && is_open {
            guard(&mut bindings[target].roles, Role::Floor);
        } else {
            groups.entry(wires.iter().map(action).collect()).or_default().push((target, is_open));
        }
    }
    for wire in wires {
        bindings[wire.switch].roles.retain(|role| *role != Role::Switch);
    }
    let mut names = Vec::new();
    for (switches, targets) in groups {
        let name = format!("switch-{}", names.len() + 1);
        for &(switch, effect) in &switches {
            let role = effect.map_or(Role::key(&name), |effect| Role::Effect(effect, name.clone()));
            bindings[switch].roles.push(role);
        }
        for (target, is_open) in targets {
            let role = match (switches[0].1, is_open) {
                (None, _) => Role::door(&name),
                (_, true) => Role::When(format!("not {name}")),
                (_, false) => Role::When(name.clone()),
            };
            guard(&mut bindings[target].roles, role);
        }
        names.push(name);
    }
    let idle = bindings.iter().filter(|binding| is_switch(binding)).count();
    if idle > 0 {
        remarks.note(format!("switches that point at no door of this level: {idle}"));
    }
    names
}

/// Puts a role in place of a thing's floor, wall or plain lock. A kind of its own is still needed.
fn guard(roles: &mut Vec<Role>, mut guard: Role) {
    roles.retain_mut(|role| match (role, &mut guard) {
        (Role::Door(own), guard) => {
            own.retain(|need| need.0 != Role::PLAIN_KIND);
            if let Role::Door(needs) = guard {
                needs.append(own);
            }
            !own.is_empty()
        }
        (role, _) => !matches!(role, Role::Floor | Role::Wall),
    });
    roles.push(guard);
}
