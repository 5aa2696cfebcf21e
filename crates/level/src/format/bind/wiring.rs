//! From what switches do to the keys, doors, flags and conditions that do it.
//!
//! A door that is only ever opened needs a key that is kept, which every search is fast at. Any one
//! of its switches opens it, while a door needs all of its kinds. So the doors that have the same
//! switches share a kind, and a switch holds a key of each kind that it serves.
//!
//! A door that can shut again has a flag instead, which is on while it is not as it began.
//!
//! A door that plates or targets hold has a condition that counts them, under a name of its own.

use std::collections::BTreeMap;

use moonring_core::{Error, Result};
use rustc_hash::FxHashSet;

use super::switches::{Verb, Wire};
use crate::format::legend::Role;
use crate::format::questions::Doubt;
use crate::format::scene::Binding;
use crate::model::Effect;

const IDLE: Doubt = Doubt {
    what: "these switches point at no door of this level, and do nothing",
    cure: "link them to their doors, or give them a role in a legend",
};
const EITHER: Doubt = Doubt {
    what: "where several of these switches point at one door, any one is taken to open it",
    cure: "give them the role `switch` in a legend, or link the door to all by a field `requires`",
};
const OPEN_AT_FIRST: Doubt = Doubt {
    what: "these are only ever closed by a switch, and so are taken to be open at first",
    cure: "give them a field `open`, or the role `floor` in a legend",
};

/// The wires that act on one lock together. A switch that a door requires has a lock to itself.
fn locks(wires: &[Wire]) -> impl Iterator<Item = Vec<Wire>> {
    let mut all: BTreeMap<_, Vec<Wire>> = BTreeMap::new();
    for &wire in wires {
        all.entry((wire.target, wire.is_required.then_some(wire.switch))).or_default().push(wire);
    }
    all.into_values()
}

fn are_all(wires: &[Wire], verb: Verb) -> bool {
    wires.iter().all(|wire| wire.verb == verb)
}

pub(super) fn doubt(wires: &[Wire], bindings: &mut [Binding]) {
    let busy: FxHashSet<usize> = wires.iter().map(|wire| wire.switch).collect();
    for (index, binding) in bindings.iter_mut().enumerate() {
        if binding.is_switch() && !busy.contains(&index) {
            binding.doubt_guess(IDLE);
        }
    }
    for wires in locks(wires) {
        let target = &mut bindings[wires[0].target];
        let is_unsaid = wires[0].is_open.is_none() && !target.roles.contains(&Role::Floor);
        if is_unsaid && are_all(&wires, Verb::Close) {
            target.doubt = Some(OPEN_AT_FIRST);
            guard(&mut target.roles, Role::Floor);
        }
        let openers: Vec<_> = wires.iter().filter(|wire| wire.verb == Verb::Open).collect();
        if openers.len() > 1 {
            for wire in &openers {
                bindings[wire.switch].doubt_guess(EITHER);
            }
        }
    }
}

/// Gives the switches and their targets their `roles`, and tells the new kinds and flags.
pub(super) fn connect(wires: &[Wire], roles: &mut [Vec<Role>]) -> Result<Vec<String>> {
    let mut held_locks = 0;
    // By what each switch does to the kind (`None`) or the flag: the targets, and if they begin open.
    let mut groups: BTreeMap<Vec<_>, Vec<(usize, bool)>> = BTreeMap::new();
    for wires in locks(wires) {
        let target = wires[0].target;
        let is_floor = roles[target].contains(&Role::Floor);
        let has_opener = wires.iter().any(|wire| wire.verb == Verb::Open);
        let is_open = wires[0].is_open.unwrap_or(!has_opener && is_floor);
        if wires.iter().any(|wire| roles[wire.switch].iter().any(Role::is_held)) {
            held_locks += 1;
            hold(&wires, &format!("plate-{held_locks}"), is_open, roles)?;
            continue;
        }
        let is_for_good = are_all(&wires, Verb::Open);
        let action = |wire: &Wire| match wire.verb {
            _ if is_for_good => (wire.switch, None),
            Verb::Toggle => (wire.switch, Some(Effect::Toggles)),
            verb if (verb == Verb::Open) == is_open => (wire.switch, Some(Effect::Clears)),
            _ => (wire.switch, Some(Effect::Sets)),
        };
        if is_for_good && is_open {
            guard(&mut roles[target], Role::Floor);
        } else {
            groups.entry(wires.iter().map(action).collect()).or_default().push((target, is_open));
        }
    }
    for wire in wires {
        roles[wire.switch].retain(|role| *role != Role::Switch);
    }
    let mut names = Vec::new();
    for (switches, targets) in groups {
        let name = format!("switch-{}", names.len() + 1);
        for &(switch, effect) in &switches {
            let role = effect.map_or(Role::key(&name), |effect| Role::Effect(effect, name.clone()));
            roles[switch].push(role);
        }
        for (target, is_open) in targets {
            let role = match (switches[0].1, is_open) {
                (None, _) => Role::door(&name),
                (_, true) => Role::When(format!("not {name}")),
                (_, false) => Role::When(name.clone()),
            };
            guard(&mut roles[target], role);
        }
        names.push(name);
    }
    for own in roles.iter_mut().filter(|own| !own.iter().any(|it| matches!(it, Role::Effect(..)))) {
        own.retain(|role| *role != Role::Once);
    }
    Ok(names)
}

/// Makes a door differ from how it began while something stands on any of its plates.
fn hold(wires: &[Wire], name: &str, is_open: bool, roles: &mut [Vec<Role>]) -> Result<()> {
    for wire in wires {
        let own = &mut roles[wire.switch];
        let counter = match own.iter().find(|role| role.is_held()) {
            Some(Role::Plate(_)) if wire.verb == wires[0].verb => Role::Plate(name.to_owned()),
            Some(_) if wire.verb == wires[0].verb => Role::Target(name.to_owned()),
            _ => {
                return Err(Error::invalid(
                    "a plate that holds a door is linked to it beside a switch of another sort; \
                     unlink them, and give the door a condition in a field `requires`",
                ));
            }
        };
        own.push(counter);
    }
    let condition = match (wires[0].verb, is_open) {
        (Verb::Open, true) => Role::Floor,
        (Verb::Close, false) => Role::Wall,
        (_, true) => Role::When(format!("not {name}")),
        (_, false) => Role::When(name.to_owned()),
    };
    guard(&mut roles[wires[0].target], condition);
    Ok(())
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
