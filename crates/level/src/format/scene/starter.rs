//! A starter legend for scenes: a `[[bind]]` for each sort of thing, which repeats the guess.

use std::collections::{BTreeMap, BTreeSet};

use moonring_core::text::listed;
use moonring_core::{Budget, Result};
use rustc_hash::FxHashMap;

use super::super::legend::{Legend, Role, Starter, Trait, list, pattern, string};
use super::super::remarks::{Doubt, MOST_LISTED};
use super::area::Area;
use super::binding::Binding;
use super::fields::{is_clue, says_if_spent};
use super::things::{Scene, Thing};

/// A thing of some scene, with the roles that were guessed for it.
struct Found<'a> {
    scene: &'a Scene,
    thing: &'a Thing,
    roles: Vec<Role>,
    /// Why the guess must stay one.
    doubt: Option<&'static str>,
}

impl Found<'_> {
    fn write_role(&self, starter: &mut Starter, comment: &str) {
        match self.doubt.filter(|_| !self.roles.is_empty()) {
            Some(doubt) if comment.is_empty() => starter.doubtful("role", &self.roles, doubt),
            Some(doubt) => starter.doubtful("role", &self.roles, &format!("{doubt}; {comment}")),
            None => starter.roles("role", &self.roles, comment),
        }
    }

    /// What must be equal for things to share a rule.
    fn verdict(&self) -> String {
        format!("{:?} {:?}", self.roles, self.doubt)
    }
}

/// About how many times a thing stands on the grid.
fn copies(thing: &Thing) -> i64 {
    match &thing.area {
        Area::Tiles(runs, _) => runs.iter().map(|run| run.columns.len() as i64).sum(),
        Area::Figure(_) => 1,
    }
}

/// How many keys of a kind lie in a level, how many doors need it, and how many keys they need.
#[derive(Default)]
struct Tally {
    keys: i64,
    doors: i64,
    needs: i64,
    says_if_spent: bool,
}

/// The doubts that only a whole level raises, for each of its things.
fn level_doubts(scene: &Scene, bindings: &[Binding]) -> Vec<Option<Doubt>> {
    let (mut starts, mut kinds) = (0, FxHashMap::<&str, Tally>::default());
    for (thing, binding) in scene.things.iter().zip(bindings) {
        let copies = copies(thing);
        for role in &binding.roles {
            starts += if *role == Role::Start { copies } else { 0 };
            for (kind, count) in role.amounts() {
                let tally = kinds.entry(kind).or_default();
                tally.says_if_spent |= says_if_spent(thing).is_some();
                if role.is_key() {
                    tally.keys += copies * i64::from(count);
                } else if needs_its_key(binding, kind) {
                    tally.doors += copies;
                    tally.needs += copies * i64::from(count);
                }
            }
        }
    }
    let of_kind = |kind: &str| match kinds[kind] {
        Tally { keys: 0, .. } => Some(Doubt::KEYLESS),
        Tally { keys, doors: 2.., needs, says_if_spent: false } if keys < needs => {
            Some(Doubt::KEPT)
        }
        _ => None,
    };
    let doubt = |binding: &Binding| {
        let doors = binding.roles.iter().filter(|role| role.is_door());
        let mut kinds = doors.flat_map(Role::kinds).filter(|kind| needs_its_key(binding, kind));
        let is_walker = starts > 1 && binding.roles.contains(&Role::Start);
        kinds.find_map(of_kind).or(is_walker.then_some(Doubt::WALKERS))
    };
    bindings.iter().map(doubt).collect()
}

/// A switch takes the place of a plain key.
fn needs_its_key(door: &Binding, kind: &str) -> bool {
    !door.is_switched || kind != Role::PLAIN_KIND
}

pub(crate) fn starter(scenes: &[Scene], starter: &mut Starter, budget: &Budget) -> Result<()> {
    let mut layers: BTreeMap<String, Vec<Found>> = BTreeMap::new();
    for scene in scenes {
        let bindings = scene.bind(Legend::empty(), budget)?.0;
        let doubts = level_doubts(scene, &bindings);
        for ((thing, binding), doubt) in scene.things.iter().zip(bindings).zip(doubts) {
            if says_if_spent(thing) == Some(true) {
                starter.spent.extend(binding.roles.iter().flat_map(Role::kinds).map(str::to_owned));
            }
            let doubt = binding.doubts.first().map(|doubt| doubt.0).or(doubt).map(|doubt| doubt.0);
            let layer = scene.layers[thing.layer].names[0].trim().to_lowercase();
            layers.entry(layer).or_default().push(Found {
                scene,
                thing,
                roles: binding.roles,
                doubt,
            });
        }
    }
    for found in layers.values() {
        let Found { scene, thing, .. } = found[0];
        let name = &scene.layers[thing.layer].names[0];
        // A legend must not name a layer that one of the levels lacks, unless by a wildcard.
        let has = |scene: &Scene| scene.layers.iter().any(|layer| layer.names.contains(name));
        let mut layer = pattern(name);
        if !scenes.iter().all(has) {
            layer.insert(layer.len() - 1, '*');
        }
        let head = format!("\n[[bind]]\nlayer = {layer}");
        let (objects, tiles): (Vec<_>, Vec<_>) = found.iter().partition(|f| f.thing.is_object());
        write_tiles(&head, &tiles, starter);
        write_objects(&head, &objects, starter);
    }
    Ok(())
}

/// The items under each key, in the order in which the keys first appear.
fn grouped<T>(items: impl IntoIterator<Item = (String, T)>) -> Vec<(String, Vec<T>)> {
    let (mut groups, mut places) = (Vec::<(String, Vec<T>)>::new(), FxHashMap::default());
    for (key, item) in items {
        let place = *places.entry(key.to_lowercase()).or_insert(groups.len());
        if place == groups.len() {
            groups.push((key, Vec::new()));
        }
        groups[place].1.push(item);
    }
    groups
}

/// Tiles that look alike and have the same role share a rule.
fn write_tiles(head: &str, tiles: &[&Found], starter: &mut Starter) {
    // The maps of a world number their tiles each in their own way.
    let is_world =
        tiles.iter().any(|found| found.scene.parts.len() > 1 && !found.thing.gid.is_empty());
    let number = |thing: &Thing| {
        let numbers = [("value", &thing.value), ("gid", &thing.gid), ("tile", &thing.tile)];
        let (name, number) =
            numbers.into_iter().find(|n| !(n.1.is_empty() || is_world && n.0 == "gid"))?;
        Some((name, number.parse::<u32>().ok()?))
    };
    let comment = |thing: &Thing| {
        let clues = thing.fields.iter().filter(|field| is_clue(field));
        let names =
            [&thing.class, &thing.name].into_iter().filter(|name| !name.is_empty()).cloned();
        names
            .chain(clues.map(|f| format!("{} = {}", f.name, f.value)))
            .collect::<Vec<_>>()
            .join(", ")
    };
    let key = |found: &Found| {
        format!(
            "{} {} {}",
            found.verdict(),
            comment(found.thing),
            if is_world { &found.thing.tileset } else { "" }
        )
    };
    for (_, alike) in grouped(tiles.iter().map(|&found| (key(found), found))) {
        let numbers: BTreeSet<_> = alike.iter().filter_map(|found| number(found.thing)).collect();
        let name = numbers.first().map_or("gid", |number| number.0);
        let numbers: Vec<String> = numbers.iter().map(|number| number.1.to_string()).collect();
        starter.line(head, "");
        if is_world {
            starter.line(&format!("tileset = {}", pattern(&alike[0].thing.tileset)), "");
        }
        starter.line(&format!("{name} = {}", list(&numbers)), &comment(alike[0].thing));
        alike[0].write_role(starter, "");
    }
}

/// Objects share a rule if they agree in all that a guess goes by. Where links still set some
/// apart, those are picked out by their ids first.
fn write_objects(head: &str, objects: &[&Found], starter: &mut Starter) {
    let in_use = |wanted: &Trait| objects.iter().any(|f| f.scene.values(f.thing, wanted) != [""]);
    let traits = [("class", Trait::Class), ("name", Trait::Name), ("gid", Trait::Gid)];
    let traits: Vec<_> = traits.into_iter().filter(|named| in_use(&named.1)).collect();
    for (_, class) in grouped(objects.iter().map(|&found| (found.thing.class.clone(), found))) {
        let fields = || class.iter().flat_map(|found| &found.thing.fields);
        let clues: BTreeSet<&str> = fields().filter(|f| is_clue(f)).map(|f| &*f.name).collect();
        let others: BTreeSet<&str> =
            fields().map(|f| &*f.name).filter(|f| !clues.contains(f)).collect();
        let comment = if others.is_empty() {
            String::new()
        } else {
            format!("other fields: {}", listed(others.into_iter().map(str::to_owned), MOST_LISTED))
        };
        let tests = |found: &Found| {
            let test = |name: &str, wanted: &Trait| {
                format!("{name} = {}", pattern(found.scene.values(found.thing, wanted)[0]))
            };
            let mut lines = vec![head.to_owned()];
            lines.extend(traits.iter().map(|(name, wanted)| test(name, wanted)));
            let fields = clues.iter().map(|&name| test(&string(name), &Trait::Field(name.into())));
            let fields = fields.collect::<Vec<_>>().join(", ");
            lines.extend((!clues.is_empty()).then(|| format!("fields = {{ {fields} }}")));
            lines.join("\n")
        };
        for (tests, alike) in grouped(class.iter().map(|&found| (tests(found), found))) {
            let by_role = grouped(alike.iter().map(|&found| (found.verdict(), found)));
            for (index, (_, same)) in by_role.iter().enumerate().rev() {
                starter.line(&tests, "");
                if index > 0 {
                    let ids: Vec<_> = same.iter().map(|found| pattern(&found.thing.id)).collect();
                    starter.line(&format!("id = {}", list(&ids)), "");
                }
                same[0].write_role(starter, &comment);
            }
        }
    }
}
