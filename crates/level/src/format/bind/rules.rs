//! Giving each thing its roles: those of the first rule that matches it, those of its field `role`,
//! or else a guess.

use std::borrow::Cow;
use std::cell::Cell;

use moonring_core::Result;
use moonring_core::budget::Meter;
use moonring_core::text::{quoted, suggestion};
use rustc_hash::FxHashSet;

use super::STEPS;
use crate::format::guess::things::guess;
use crate::format::legend::{Legend, Pattern, Role, Rule, Slot, Trait, fill};
use crate::format::notes::Notes;
use crate::format::questions::Doubt;
use crate::format::scene::{Binding, Field, Figure, Links, Scene, Thing};
use crate::format::vocabulary::ROLE;

const ONE_END: Doubt = Doubt {
    what: "a portal points at these, which do not point back, and is taken to lead both ways",
    cure: "make them point back, or use `portal {pair}`",
};

/// A binding for each thing.
pub(super) fn bind<'a>(
    scene: &Scene,
    links: &Links,
    legend: &'a Legend,
    meter: &mut Meter,
) -> Result<Vec<Binding<'a>>> {
    let mut bindings = Vec::new();
    for thing in &scene.things {
        let sides = thing.area.figure().map_or(0, Figure::work);
        meter.spend(STEPS * (1 + thing.fields.len()) + legend.rules.len() + sides)?;
        let guess = guess(thing, &scene.layers[thing.layer]);
        let (matching, for_the_rest): (Vec<_>, Vec<_>) = (legend.rules.iter())
            .filter(|rule| passes(scene, thing, rule))
            .partition(|rule| !rule.tests.is_empty());
        let own = own_rule(scene, thing).map(Cow::Owned);
        let rules = matching.into_iter().map(Cow::Borrowed).chain(own);
        let rules = rules.chain(for_the_rest.into_iter().map(Cow::Borrowed));
        let mut binding = Binding { guess, ..Binding::default() };
        apply_first(rules, Filling { scene, thing, links }, &mut binding, meter)?;
        meter.budget.push(&mut bindings, binding)?;
    }
    Ok(bindings)
}

/// Whether a thing passes all the tests of a rule.
fn passes(scene: &Scene, thing: &Thing, rule: &Rule) -> bool {
    rule.tests.iter().all(|(wanted, patterns)| {
        patterns.iter().any(|pattern| matches(scene, thing, wanted, pattern))
    })
}

pub(super) fn matches(scene: &Scene, thing: &Thing, wanted: &Trait, pattern: &Pattern) -> bool {
    let is_there = matches!(wanted, Trait::Field(name) if pattern.is_any() && thing.fields_called(name).any(|it| !it.is_null));
    is_there || scene.values(thing, wanted).iter().any(|value| pattern.matches(value))
}

/// The rule that a thing's field `role` gives it, or its layer's if it has no name of its own.
fn own_rule(scene: &Scene, thing: &Thing) -> Option<Rule> {
    let is_role = |field: &&Field| field.name.eq_ignore_ascii_case(ROLE) && !field.is_null;
    let mut fields: Vec<_> = thing.fields.iter().filter(is_role).collect();
    if fields.is_empty() && thing.names().next().is_none() {
        fields.extend(scene.layers[thing.layer].fields.iter().filter(is_role));
    }
    let texts = fields.iter().flat_map(|field| field.value.split(','));
    let roles = texts.map(Role::parse).collect::<Result<Vec<_>>>().ok()?;
    let mut rule = Rule { read: vec![Pattern::name(ROLE)], ..Rule::default() };
    rule.set_roles(roles);
    (!rule.roles.is_empty()).then_some(rule)
}

/// Gives a binding the first rule whose roles can be filled in, or else its guess.
fn apply_first<'a>(
    rules: impl Iterator<Item = Cow<'a, Rule>>,
    filling: Filling,
    binding: &mut Binding<'a>,
    meter: &mut Meter,
) -> Result<()> {
    let Filling { scene, thing, .. } = filling;
    let mut unlocked = None;
    for rule in rules {
        let is_one_end = Cell::new(false);
        let fields = || thing.fields.iter().filter(|field| rule.reads(&field.name));
        let fault = || fields().find_map(|field| field.fault.clone());
        let placed = |error| fault().unwrap_or_else(|| scene.of_thing(thing, &error));
        if rule.roles.iter().any(|role| matches!(role, Role::Portal(_))) {
            meter.spend(scene.things.len())?;
        }
        let values = |name: &str, slot| filling.values(name, slot, &is_one_end);
        match fill(&rule.roles, &values).map_err(placed)? {
            Some(filled) if filled.contains(&Role::Guess) => break,
            Some(filled) => {
                binding.doubt = is_one_end.get().then_some(ONE_END);
                binding.roles = filled;
                binding.rule = Some(rule);
                return Ok(());
            }
            // It would be a door, but for a field of its own that is empty.
            None if matches!(rule.roles[..], [Role::Door(_)])
                && fields().any(|field| field.value.is_empty()) =>
            {
                unlocked.get_or_insert(rule);
            }
            None => {}
        }
    }
    if let Some(guess) = &binding.guess {
        binding.roles.clone_from(&guess.roles);
    } else if unlocked.is_some() {
        binding.roles = vec![Role::Floor];
        binding.rule = unlocked;
    }
    Ok(())
}

/// A legend serves a whole game, so it may name a layer that one level lacks. But where the level
/// has a layer of nearly that name, which no rule names, it may be a slip.
pub(super) fn check_layers(scene: &Scene, legend: &Legend, notes: &mut Notes) {
    let lower = |name: &String| name.trim().to_lowercase();
    let named = || legend.rules.iter().flat_map(|rule| &rule.layers);
    let layers = || scene.layers.iter().flat_map(|layer| &layer.names);
    let in_legend: FxHashSet<String> = named().map(lower).collect();
    let mut seen: FxHashSet<String> = layers().map(lower).collect();
    for name in named().filter(|&name| seen.insert(lower(name))) {
        let others = layers().filter(|&layer| !in_legend.contains(&lower(layer)));
        let hint = suggestion(name, others.map(String::as_str));
        let lack = format!("the legend names a layer {}, which is not there{hint}", quoted(name));
        if hint.is_empty() { &mut notes.remarks } else { &mut notes.assumptions }.push(lack);
    }
}

/// A thing whose values fill in the roles of a rule.
#[derive(Clone, Copy)]
struct Filling<'a> {
    scene: &'a Scene,
    thing: &'a Thing,
    links: &'a Links<'a>,
}

impl Filling<'_> {
    /// What `{name}` stands for. `is_one_end` is set for a portal that only its twin points at.
    fn values(self, name: &str, slot: Slot, is_one_end: &Cell<bool>) -> Vec<String> {
        let Self { scene, thing, links } = self;
        let field = Trait::Field(name.to_owned());
        let mut own = scene.values(thing, &field);
        own.retain(|value| !value.trim().is_empty());
        let one = match (own.first(), slot) {
            (Some(_), Slot::Kind) => {
                return own.iter().flat_map(|list| list.split(',')).map(str::to_owned).collect();
            }
            (Some(_), Slot::Other) => return own.into_iter().map(str::to_owned).collect(),
            (Some(target), Slot::Portal) => links.pair(thing, target),
            (None, _) if name == "pair" => thing
                .links()
                .find(|id| !id.is_empty())
                .map_or(&*thing.id, |id| links.pair(thing, id)),
            (None, Slot::Portal) if Trait::called(name) == field => {
                let mut pointers =
                    scene.things.iter().flat_map(|other| scene.values(other, &field));
                let pointer = pointers.find(|value| thing.is_called(value));
                is_one_end.set(pointer.is_some());
                pointer.unwrap_or_default()
            }
            (None, _) => scene.values(thing, &Trait::called(name))[0],
        };
        vec![one.to_owned()]
    }
}
