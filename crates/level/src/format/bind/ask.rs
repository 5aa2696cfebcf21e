//! Asking about things. Those that are alike in their names, their guess and their doubt share a
//! question, and one `[[bind]]` answers it.

use std::collections::{BTreeMap, BTreeSet};

use moonring_core::budget::Meter;
use moonring_core::text::{listed, quoted};
use moonring_core::{Budget, Result};
use rustc_hash::FxHashMap;
use serde_json::{Map, Value};

use super::settle::is_thin;
use super::{Bound, STEPS, paint, rules};
use crate::format::guess::fields::is_clue;
use crate::format::legend::{Pattern, Role, Trait};
use crate::format::names::is_field;
use crate::format::questions::{Answers, Doubt, Entry, Places, Question};
use crate::format::scene::{Binding, Coverage, Field, NAMING, Scene, Thing};

/// In a level with no walls, so many sorts of nameless tile are asked about one by one.
const MOST_SINGLE_TILES: usize = 40;

const FIELDS: Doubt = Doubt {
    what: "these fields are taken to add nothing to the role",
    cure: "use them in a [[bind]] of a legend, or list them in its `ignore`",
};

/// A thing of some scene.
#[derive(Clone, Copy)]
struct Member<'a> {
    scene: &'a Scene,
    thing: &'a Thing,
    binding: &'a Binding<'a>,
}

impl<'a> Member<'a> {
    fn doubt(self) -> Option<Doubt> {
        self.binding.doubt.or((!self.binding.unsettled.is_empty()).then_some(FIELDS))
    }

    fn is_nameless_tile(self) -> bool {
        !self.thing.tile.is_empty()
            && !self.thing.is_object()
            && self.thing.names().next().is_none()
    }

    /// The fields that its guess may rest on, or with no guess those that name it.
    fn clues(self) -> impl Iterator<Item = &'a Field> {
        let has_guess = !self.binding.roles.is_empty();
        let fields =
            self.thing.fields.iter().filter(move |it| it.name != "tag" || !self.thing.is_object());
        fields.filter(move |field| is_clue(field) && (has_guess || is_field(NAMING, &field.name)))
    }

    /// What the things of one question have in common. The names of objects of a class differ freely.
    fn likeness(self, by_tile: bool) -> String {
        let Thing { class, name, value, tileset, tile, .. } = self.thing;
        let name = if class.is_empty() || !value.is_empty() { name } else { "" };
        let is_nameless = self.thing.names().next().is_none();
        let layer = is_nameless.then(|| (self.scene.describe(self.thing), self.thing.is_object()));
        let tile = (by_tile && self.is_nameless_tile()).then_some([tileset, tile]);
        let clues: Vec<_> = self.clues().map(|field| [&field.name, &field.value]).collect();
        let guess = (&self.binding.roles, self.doubt(), is_thin(self.thing, self.binding));
        format!("{:?}", (class, name, layer, tile, clues, guess))
    }
}

/// The questions about the things of some scenes, which one legend is to serve. Finding the tests
/// of their rules takes a pass over all things for each, so that is done only `with_tests`.
pub(super) fn about_things(
    all: &[Bound],
    with_tests: bool,
    budget: &Budget,
) -> Result<Vec<Question>> {
    let members: Vec<Member> = (all.iter())
        .flat_map(|Bound { scene, bindings, .. }| {
            scene.things.iter().zip(bindings).map(|(thing, binding)| Member {
                scene,
                thing,
                binding,
            })
        })
        .collect();
    let has_wall = members.iter().any(|member| member.binding.roles.contains(&Role::Wall));
    let tiles = members.iter().filter(|member| member.is_nameless_tile()).count();
    let by_tile = !has_wall && tiles <= MOST_SINGLE_TILES;

    let mut coverage = Coverage::new(budget);
    let mut groups: Vec<Vec<usize>> = Vec::new();
    let mut numbers = FxHashMap::default();
    for (index, member) in members.iter().enumerate().filter(|it| it.1.doubt().is_some()) {
        coverage.meter.spend(STEPS * (1 + member.thing.fields.len()))?;
        let number = *numbers.entry(member.likeness(by_tile)).or_insert(groups.len());
        groups.resize_with(groups.len().max(number + 1), Vec::new);
        groups[number].push(index);
    }
    let mut questions = Vec::new();
    for indices in groups {
        let group: Vec<Member> = indices.iter().map(|&index| members[index]).collect();
        let mut places = Places::default();
        for member in &group {
            paint::add_places(
                member.scene,
                member.thing,
                member.binding,
                &mut places,
                &mut coverage,
            )?;
        }
        let mut tests = Map::new();
        if with_tests {
            let is_other = |index: &usize| indices.binary_search(index).is_err();
            let others = (0..members.len()).filter(is_other).map(|index| members[index]);
            tests = rule(&group, others.collect(), &mut coverage.meter)?;
        }
        questions.push(Question {
            doubt: group[0].doubt().unwrap_or(FIELDS),
            subject: subject(&group, by_tile),
            places,
            entry: Entry::Bind(tests),
            answers: Answers::Role(group[0].binding.roles.clone()),
        });
    }
    Ok(questions)
}

fn subject(group: &[Member], by_tile: bool) -> String {
    let first @ Member { scene, thing, .. } = group[0];
    let what = match scene.describe(thing) {
        _ if group.iter().any(|other| other.thing.name != thing.name) => quoted(&thing.class),
        _ if by_tile && first.is_nameless_tile() => {
            format!("tile {} of layer {}", thing.tile, quoted(&scene.layers[thing.layer].names[0]))
        }
        what => what,
    };
    let mut fields = BTreeMap::new();
    for field in group.iter().flat_map(|member| &member.binding.unsettled) {
        fields.entry(&field.name).or_insert(&field.value);
    }
    let has_fields = !fields.is_empty();
    let fields = fields.into_iter().map(|(name, value)| quoted(&format!("{name} = {value}")));
    match first.binding.doubt {
        None => format!("{} of {what}", listed(fields, 8)),
        Some(_) if has_fields => format!("{what} with {}", listed(fields, 8)),
        Some(_) => what,
    }
}

/// All of a `[[bind]]` but its role. It tests what a guess went by, so that it fits other levels
/// too, and then as little more as tells the group from the `others`.
fn rule(
    group: &[Member],
    mut others: Vec<Member>,
    meter: &mut Meter,
) -> Result<Map<String, Value>> {
    let first = group[0];
    let as_test = |field: &Field| Trait::Field(field.name.clone());
    let has_kind = first.binding.roles.iter().any(|role| !role.kinds().is_empty());
    let is_nameless = first.thing.names().next().is_none();
    let needed = [
        (!first.thing.class.is_empty(), Trait::Class),
        ((first.thing.class.is_empty() || has_kind) && !first.thing.name.is_empty(), Trait::Name),
        (is_nameless, Trait::Layer),
        (is_nameless && !first.thing.value.is_empty(), Trait::Value),
    ];
    let needed = needed.into_iter().filter_map(|(is_needed, wanted)| is_needed.then_some(wanted));
    let is_shared = |field: &&Field| {
        let has =
            |it: &Member| it.thing.fields_called(&field.name).any(|it| it.value == field.value);
        is_nameless && !field.value.is_empty() && group.iter().all(has)
    };
    let mark = first.thing.fields.first().filter(is_shared);
    // It does no harm if the rule for thin walls takes in those that are plainly walls.
    others.retain(|other| {
        let is_plain = other.thing.is_object() && other.thing.tile.is_empty();
        let is_alike = other.binding.roles == [Role::Wall] && first.binding.roles == [Role::Wall];
        !(is_plain && is_alike && other.doubt().is_none() && other.binding.rule.is_none())
    });
    let mut tests = Tests { group, written: Map::new() };
    for wanted in needed.chain(mark.into_iter().chain(first.clues()).map(as_test)) {
        meter.spend(others.len())?;
        tests.add(&wanted, &mut others, true);
    }
    let clues: BTreeSet<&str> =
        others.iter().flat_map(|it| it.clues()).map(|it| &*it.name).collect();
    let clues = clues.into_iter().map(|name| Trait::Field(name.to_owned()));
    let by_number = [Trait::Layer, Trait::Value, Trait::Tileset, Trait::Tile, Trait::Id];
    for wanted in [Trait::Class, Trait::Name].into_iter().chain(clues).chain(by_number) {
        meter.spend(others.len())?;
        tests.add(&wanted, &mut others, false);
    }

    let mut rule = tests.written;
    let is_tested = |name: &str| rule.get("fields").is_some_and(|it| it.get(name).is_some());
    let fields = group.iter().flat_map(|Member { thing, binding, .. }| {
        let covered = thing.fields.iter().filter(|field| binding.rule_covers(field));
        covered.chain(binding.unsettled.iter().copied())
    });
    let ignored = fields.filter(|field| !is_tested(&field.name));
    let ignored: BTreeSet<String> = ignored.map(|field| Pattern::escape(&field.name)).collect();
    if !ignored.is_empty() && !first.binding.roles.iter().all(Role::is_ground) {
        rule.insert("ignore".to_owned(), ignored.into_iter().collect());
    }
    if let Some(cover) = first.binding.cover() {
        rule.insert("cells".to_owned(), cover.name().into());
    } else if is_thin(first.thing, first.binding) {
        rule.insert("cells".to_owned(), "all".into());
    }
    Ok(rule)
}

/// The tests of a rule, which all of a group pass.
struct Tests<'a> {
    group: &'a [Member<'a>],
    written: Map<String, Value>,
}

impl Tests<'_> {
    /// Tests a trait if that `is_needed` or leaves out some of the `others`, and drops those.
    fn add(&mut self, wanted: &Trait, others: &mut Vec<Member>, is_needed: bool) {
        let values = self.group.iter().map(|it| it.scene.values(it.thing, wanted)[0]);
        let values: BTreeSet<(usize, &str)> = values.map(|value| (value.len(), value)).collect();
        let texts: Vec<String> = values.iter().map(|value| Pattern::escape(value.1)).collect();
        let patterns: Vec<_> = texts.iter().map(|text| Pattern::any_case(text)).collect();
        let before = others.len();
        others.retain(|other| {
            patterns.iter().any(|it| rules::matches(other.scene, other.thing, wanted, it))
        });
        if !is_needed && others.len() == before {
            return;
        }
        let written = |text: &String| match text.parse::<u32>() {
            Ok(number) if number.to_string() == *text => Value::from(number),
            _ => Value::from(&**text),
        };
        let value = if let [only] = &texts[..] {
            written(only)
        } else {
            texts.iter().map(written).collect()
        };
        match wanted {
            Trait::Field(name) => self.written.entry("fields").or_insert(Value::Null)[name] = value,
            _ => _ = self.written.insert(wanted.name().to_owned(), value),
        }
    }
}
