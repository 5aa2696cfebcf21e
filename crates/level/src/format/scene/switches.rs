//! Following the links from each switch to what it opens, closes or toggles.

use moonring_core::Result;
use moonring_core::budget::Meter;
use rustc_hash::{FxHashMap, FxHashSet};

use super::super::legend::Role;
use super::super::names::{Sense, has_word, is_field};
use super::binding::{Binding, Guess};
use super::fields::says_open;
use super::things::{Field, Scene, Thing};

/// Words in the name of a field that points at something and says no more.
const POINTING: &str = "target targets door gate key switch button lever plate link links linked \
    trigger triggers triggered controls controlled connected next object entity ref lock";
/// Fields of a switch that say what it does to its targets.
const ACTIONS: &str = "action effect mode behavior behaviour type";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Verb {
    Open,
    Close,
    Toggle,
}

impl Verb {
    fn of(name: &str) -> Option<Self> {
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
}

/// A field that points at a thing.
struct Link {
    field: usize,
    to: usize,
    /// Whether it is of the editor's type for links, and does not just hold a name or an id.
    is_typed: bool,
}

/// The links of each thing of a scene.
pub(super) struct Links<'a> {
    things: &'a [Thing],
    by_name: FxHashMap<&'a str, Vec<usize>>,
    of_things: Vec<Vec<Link>>,
}

pub(super) fn is_switch(binding: &Binding) -> bool {
    binding.roles.contains(&Role::Switch)
}

/// A thing with no role passes a signal on.
fn is_relay(binding: &Binding) -> bool {
    binding.roles.iter().all(|role| *role == Role::Ignore)
}

fn can_shut(binding: &Binding) -> bool {
    binding
        .roles
        .iter()
        .any(|role| matches!(role, Role::Floor | Role::Wall | Role::Door(_) | Role::When(_)))
}

impl<'a> Links<'a> {
    pub(super) fn new(scene: &'a Scene) -> Self {
        let things = &scene.things[..];
        let (mut by_id, mut by_name) = (FxHashMap::default(), FxHashMap::<_, Vec<_>>::default());
        for (index, thing) in things.iter().enumerate().filter(|thing| thing.1.is_object()) {
            by_id.insert(&*thing.id, index);
            for name in thing.callings() {
                by_name.entry(name).or_default().push(index);
            }
        }
        by_id.remove("");
        let of_field = |(field, Field { name, value, is_link, .. }): (usize, &Field)| {
            let link = |&to: &usize| Link { field, to, is_typed: *is_link };
            if *is_link {
                return Vec::from_iter(by_id.get(&**value).map(link));
            }
            let is_pointing = Verb::of(name).is_some() || is_field("target targets", name);
            let names = value.split(',').filter(|_| is_pointing);
            names.filter_map(|name| by_name.get(name.trim())).flatten().map(link).collect()
        };
        let links = things.iter().map(|t| t.fields.iter().enumerate().flat_map(of_field).collect());
        Self { things, of_things: links.collect(), by_name }
    }

    /// One name for a thing and the `target` that it points at, if that points back.
    pub(super) fn pair<'b>(&self, thing: &'b Thing, target: &'b str) -> &'b str
    where
        'a: 'b,
    {
        let others =
            self.by_name.get(target).into_iter().flatten().map(|&other| &self.things[other]);
        let mut fields =
            others.filter(|other| !std::ptr::eq(*other, thing)).flat_map(|o| &o.fields);
        let is_back = |field: &&Field| {
            let is_alike = |own: &Field| own.name == field.name && own.value == target;
            thing.is_called(&field.value) && (field.is_link || thing.fields.iter().any(is_alike))
        };
        fields.find(is_back).map_or(target, |back| target.min(&back.value))
    }

    /// Whether a thing points at another, by this field or by any.
    pub(super) fn points(&self, thing: usize, field: Option<usize>) -> bool {
        self.of_things[thing].iter().any(|link| field.is_none_or(|field| link.field == field))
    }

    fn verb(&self, from: usize, link: &Link) -> Option<Verb> {
        Verb::of(&self.things[from].fields[link.field].name)
    }

    /// Follows the links from each switch, on through relays, and marks what they reach.
    pub(super) fn wires(&self, bindings: &mut [Binding], meter: &mut Meter) -> Result<Vec<Wire>> {
        let mut next: FxHashMap<usize, Vec<(usize, Option<Verb>)>> = FxHashMap::default();
        for (from, links) in self.of_things.iter().enumerate() {
            for link in links {
                let is_back = can_shut(&bindings[from]) && is_switch(&bindings[link.to]);
                let ends = if is_back { (link.to, from) } else { (from, link.to) };
                next.entry(ends.0).or_default().push((ends.1, self.verb(from, link)));
            }
        }
        let mut wires = Vec::new();
        for switch in (0..bindings.len()).filter(|&thing| is_switch(&bindings[thing])) {
            let thing = &self.things[switch];
            let action = thing
                .fields_in(ACTIONS)
                .map(|field| &*field.value)
                .chain(thing.names())
                .find_map(Verb::of);
            let mut waiting = vec![(switch, action.unwrap_or(Verb::Open))];
            let mut seen = FxHashSet::default();
            while let Some((from, verb)) = waiting.pop() {
                for &(target, own) in next.get(&from).into_iter().flatten() {
                    let verb = own.unwrap_or(verb);
                    meter.spend(8)?;
                    if !seen.insert((target, verb)) {
                    } else if can_shut(&bindings[target]) {
                        let thing = &self.things[target];
                        let is_named = thing.names().any(|name| has_word("open opened", name));
                        let is_open =
                            thing.fields.iter().find_map(says_open).or(is_named.then_some(true));
                        meter.budget.push(&mut wires, Wire { switch, verb, target, is_open })?;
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

    /// The fields of a thing whose meaning the wires or the kinds hold.
    pub(super) fn understood(&self, thing: usize, bindings: &[Binding]) -> Vec<usize> {
        let (own, fields) = (&bindings[thing], &self.things[thing].fields);
        let has_kind =
            |binding: &Binding, kind| binding.roles.iter().any(|r| r.kinds().contains(&kind));
        let is_understood = |link: &&Link| {
            let other = &bindings[link.to];
            let name = &fields[link.field].name;
            let is_plain =
                own.rule.is_some() || has_word(POINTING, name) || Verb::of(name).is_some();
            let is_wire = (is_switch(own) && (can_shut(other) || is_relay(other)))
                || (can_shut(own) && is_switch(other));
            let is_pair = own.looks_like(Sense::Key) != other.looks_like(Sense::Key)
                && own.roles.iter().flat_map(Role::kinds).any(|kind| has_kind(other, kind));
            is_plain && (is_wire || is_pair)
        };
        let mut understood: Vec<_> =
            self.of_things[thing].iter().filter(is_understood).map(|l| l.field).collect();
        understood.extend((0..fields.len()).filter(|&field| {
            let Field { name, value, .. } = &fields[field];
            (is_switch(own) && is_field(ACTIONS, name) && Verb::of(value).is_some())
                || (own.is_switched && says_open(&fields[field]).is_some())
        }));
        understood
    }
}

/// A key that is linked to a door works as a switch, unless their kinds match as it is.
pub(super) fn guess_linked_keys(links: &Links, bindings: &mut [Binding]) {
    for (from, links) in links.of_things.iter().enumerate() {
        let typed = links.iter().filter(|link| link.is_typed);
        for (key, door) in typed.flat_map(|link| [(from, link.to), (link.to, from)]) {
            if let (Some(guess), Some(_)) = (bindings[key].guessed(), bindings[door].guessed())
                && let ([Role::Key(kind, _)], [Role::Door(needs)]) =
                    (&bindings[key].roles[..], &bindings[door].roles[..])
                && (*kind == Role::PLAIN_KIND || *kind != needs[0].0 || guess.is_weak)
            {
                bindings[key].set_guess(Some(Guess::new(Sense::Switch, Role::Switch)));
            }
        }
    }
}
