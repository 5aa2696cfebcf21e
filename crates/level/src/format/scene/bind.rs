//! Giving each thing its roles: those of the first rule that matches it, or else a guess.

use std::cell::Cell;

use moonring_core::budget::Meter;
use moonring_core::{Budget, Result};
use rustc_hash::FxHashSet;

use super::super::legend::{Legend, Pattern, Role, Rule, Slot, Trait, fill};
use super::super::remarks::{Doubt, missing};
use super::area::Figure;
use super::binding::Binding;
use super::guess::guess;
use super::switches::{self, Links, Wire};
use super::things::{Field, Scene, Thing};
use super::{conditions, wiring};

/// About how long a thing or a field takes to guess at, in the steps of a [`Meter`].
const STEPS: usize = 256;

const ONE_END: Doubt = Doubt(
    "a portal points at these, which do not point back, and is taken to lead both ways",
    "make them point back, or use `portal {pair}`",
);

impl Scene {
    /// A binding for each thing, and what each switch does.
    pub(super) fn bind<'a>(
        &self,
        legend: &'a Legend,
        budget: &Budget,
    ) -> Result<(Vec<Binding<'a>>, Vec<Wire>)> {
        self.check_layers(legend)?;
        let (links, mut meter) = (Links::new(self), budget.meter());
        let mut bindings = Vec::new();
        for thing in &self.things {
            let sides = thing.area.figure().map_or(0, Figure::work);
            meter.spend(STEPS * (1 + thing.fields.len()) + legend.rules.len() + sides)?;
            let mut binding = self.first_match(legend, thing, &links, &mut meter)?;
            binding.set_guess(guess(thing, &self.layers[thing.layer]));
            meter.budget.push(&mut bindings, binding)?;
        }
        self.settle_ends(&mut bindings);
        self.settle_walls(&mut bindings);
        self.doubt_layers(&mut bindings);
        self.read_effects(&mut bindings, &links, legend);
        self.read_conditions(&mut bindings, legend)?;
        links.wires(&mut bindings, &mut meter)?;
        self.settle_kinds(&mut bindings, legend);
        conditions::respell(&mut bindings, legend);
        switches::guess_linked_keys(&links, &mut bindings);
        let wires = links.wires(&mut bindings, &mut meter)?;
        self.doubt_plain_doors(&mut bindings);
        for (index, thing) in self.things.iter().enumerate() {
            meter.spend(STEPS * (1 + thing.fields.len()))?;
            let understood = links.understood(index, &bindings);
            bindings[index].read.extend(understood);
            self.doubt(thing, &mut bindings[index], legend);
            if let Role::Key(_, count) = bindings[index].roles.first().unwrap_or(&Role::Floor) {
                Role::check_keys(*count).map_err(|error| self.of_thing(thing, &error))?;
            }
        }
        wiring::doubt(self, &wires, &mut bindings);
        Ok((bindings, wires))
    }

    fn check_layers(&self, legend: &Legend) -> Result<()> {
        let mut seen = FxHashSet::default();
        let names = self.layers.iter().flat_map(|layer| &layer.names);
        let names: Vec<String> = names.filter(|&name| seen.insert(name)).cloned().collect();
        let is_missing = |wanted: &&String| {
            let pattern = Pattern::any_case(wanted);
            !names.iter().any(|name| pattern.matches(name))
        };
        match legend.rules.iter().flat_map(|rule| &rule.layers).find(is_missing) {
            Some(name) => Err(missing("the legend names a layer that is not there:", name, &names)),
            None => Ok(()),
        }
    }

    fn first_match<'a>(
        &self,
        legend: &'a Legend,
        thing: &Thing,
        links: &Links,
        meter: &mut Meter,
    ) -> Result<Binding<'a>> {
        let passes = |(wanted, patterns): &(Trait, Vec<Pattern>)| {
            let values = self.values(thing, wanted);
            patterns.iter().any(|pattern| values.iter().any(|value| pattern.matches(value)))
        };
        let mut unlocked = None;
        for rule in legend.rules.iter().filter(|rule| rule.tests.iter().all(passes)) {
            let is_one_end = Cell::new(false);
            let is_filled = |field: &&Field| rule.read.iter().any(|read| read.matches(&field.name));
            let fault =
                || thing.fields.iter().filter(is_filled).find_map(|field| field.fault.clone());
            let placed = |error| fault().unwrap_or_else(|| self.of_thing(thing, &error));
            let values = |name: &str, slot| self.filling(thing, name, slot, links, &is_one_end);
            if rule.roles.iter().any(|role| matches!(role, Role::Portal(_))) {
                meter.spend(self.things.len())?;
            }
            match fill(&rule.roles, &values).map_err(placed)? {
                Some(roles) if roles.contains(&Role::Guess) => break,
                Some(roles) => {
                    let doubts =
                        Vec::from_iter(is_one_end.get().then(|| (ONE_END, self.describe(thing))));
                    return Ok(Binding { rule: Some(rule), roles, doubts, ..Binding::default() });
                }
                None => {
                    unlocked = unlocked.or(Some(rule).filter(|rule| has_empty_lock(rule, thing)));
                }
            }
        }
        let rule = unlocked.filter(|_| guess(thing, &self.layers[thing.layer]).is_none());
        Ok(Binding { rule, roles: Vec::from_iter(rule.map(|_| Role::Floor)), ..Binding::default() })
    }

    /// What `{name}` stands for.
    fn filling(
        &self,
        thing: &Thing,
        name: &str,
        slot: Slot,
        links: &Links,
        is_one_end: &Cell<bool>,
    ) -> Vec<String> {
        let field = Trait::Field(name.to_owned());
        let mut own = self.values(thing, &field);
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
                let mut pointers = self.things.iter().flat_map(|other| self.values(other, &field));
                let pointer = pointers.find(|value| thing.is_called(value));
                is_one_end.set(pointer.is_some());
                pointer.unwrap_or_default()
            }
            (None, _) => self.values(thing, &Trait::called(name))[0],
        };
        vec![one.to_owned()]
    }
}

/// Whether a rule would make a door of a thing, but for a field of the thing that is empty.
fn has_empty_lock(rule: &Rule, thing: &Thing) -> bool {
    let is_lock = |name: &str| rule.read.iter().any(|read| read.matches(name));
    matches!(rule.roles[..], [Role::Door(_)])
        && thing.fields.iter().any(|field| field.value.is_empty() && is_lock(&field.name))
}
