//! From a [`Scene`] to a level.
//!
//! 1. Each thing gets its roles from the legend or its field `role` (`rules`), or else from a guess.
//! 2. Fields that hold conditions (`conditions`) and links from switches (`switches`) add to them.
//! 3. A guess that the vocabulary does not confirm (`settle`), and a field that nothing accounts
//!    for (`fields`), become questions (`ask`).
//! 4. Switches become keys and flags (`wiring`), and the roles go on the grid (`paint`).

mod ask;
mod conditions;
mod fields;
mod paint;
mod rules;
mod settle;
mod switches;
mod void;
mod wiring;

use std::collections::{BTreeMap, BTreeSet};

use moonring_core::{Budget, ErrorKind, Result};
use settle::Census;
use switches::Wire;

use super::canvas::Canvas;
use super::doors::{self, Pieces};
use super::guess::fields::says_if_spent;
use super::guess::{level as guess, moving};
use super::legend::{Legend, Role, Starter, string};
use super::names::is_field;
use super::notes::{Notes, known_as};
use super::options::Options;
use super::questions::{Answers, Doubt, Entry, Places, Question};
use super::scene::{Binding, Links, Scene, given_names};
use super::vocabulary::is_for_looks;
use crate::model::{Goal, Model};

/// About how long a thing or a field takes to read, in the steps of a meter.
const STEPS: usize = 256;

const TOUCHING: Doubt = Doubt {
    what: "door objects that touch are taken as one door",
    cure: "say `separate_doors = true` or `false` in a legend",
};

/// A scene, with what each of its things is.
struct Bound<'a> {
    scene: &'a Scene,
    bindings: Vec<Binding<'a>>,
    wires: Vec<Wire>,
    /// Whether each kind is spent, where the file says so.
    spending: BTreeMap<String, bool>,
    /// The questions that are not about single things.
    notes: Notes,
}

pub(super) fn level(scene: &Scene, options: &Options, budget: &Budget) -> Result<Model> {
    let mut bound = Bound::new(scene, options, budget)?;
    let level = bound.level(options, budget);
    let questions =
        ask::about_things(std::slice::from_ref(&bound), options.asked.is_some(), budget)?;
    bound.notes.questions.extend(questions);
    bound.notes.known = bound.known().collect();
    bound.notes.attach(level, options)
}

/// Writes each question that reading the scenes with no legend leaves open, with its guess.
pub(super) fn starter(scenes: &[Scene], starter: &mut Starter, budget: &Budget) -> Result<()> {
    let options = Options { goal: Some(Goal::Keys), ..Options::default() };
    let mut all = Vec::new();
    let mut notes = Notes::default();
    notes.ask_properties(scenes.iter().flat_map(unsettled_properties), options.legend());
    for scene in scenes {
        let mut bound = Bound::new(scene, &options, budget)?;
        match bound.level(&options, budget) {
            Err(error) if matches!(error.kind(), ErrorKind::Exhausted(_)) => return Err(error),
            _ => notes.questions.append(&mut bound.notes.questions),
        }
        starter.kinds(bound.roles().flat_map(Role::kinds));
        starter.spent.extend(bound.spending.iter().filter(|kind| *kind.1).map(|it| it.0.clone()));
        all.push(bound);
    }
    let having = |end: &Role| all.iter().filter(|it| it.roles().any(|role| role == end)).count();
    if all.len() > 1 && having(&Role::Start) == 1 {
        starter.is_draft = true;
        starter.line("world = true", "only one level has a start, so all are taken as one");
    }
    let targets = all.iter().flat_map(Bound::roles).filter(|role| matches!(role, Role::Target(_)));
    let targets: BTreeSet<_> =
        targets.filter_map(Role::label).map(|it| format!("all {it}")).collect();
    for end in [Role::Start, Role::Exit].iter().filter(|end| having(end) == 0) {
        if *end == Role::Exit && !targets.is_empty() {
            starter.is_draft = true;
            let win = string(&Vec::from_iter(targets.clone()).join(" and "));
            starter.line(
                &format!("win = {win}"),
                "there is no exit, so every target is to be covered",
            );
        } else {
            starter.ask_for_end(end);
        }
    }
    for (index, question) in notes.questions.iter().enumerate() {
        if notes.questions[..index].iter().all(|earlier| earlier.entry != question.entry) {
            question.write(starter);
        }
    }
    ask::about_things(&all, true, budget)?.iter().for_each(|question| question.write(starter));
    let known: BTreeSet<String> = all.iter().flat_map(Bound::known).collect();
    starter.list_known(&known);
    Ok(())
}

/// The name and the value of each property of a whole map that is not in the vocabulary.
fn unsettled_properties(scene: &Scene) -> impl Iterator<Item = [&str; 2]> {
    let fields = scene.fields.iter().filter(|field| !field.is_null && !is_for_looks(&field.name));
    fields.map(|field| [&*field.name, &*field.value]).filter(|[name, _]| !is_field("name", name))
}

impl<'a> Bound<'a> {
    fn new(scene: &'a Scene, options: &'a Options, budget: &Budget) -> Result<Self> {
        let legend = options.legend();
        let mut meter = budget.meter();
        let links = Links::new(scene, switches::can_point, &mut meter)?;
        let mut bindings = rules::bind(scene, &links, legend, &mut meter)?;
        guess::choose_ends(scene, &mut bindings);
        guess::choose_walls(scene, &mut bindings);
        moving::blocks_and_plates(scene, &links, &mut bindings, legend);
        moving::pair_teleports(scene, &mut bindings);
        conditions::read_effects(scene, &mut bindings, &links, legend);
        conditions::read_conditions(scene, &mut bindings, legend)?;
        // The guesses at kinds go by which doors are switched, and may then find more switches.
        switches::wires(scene, &links, &mut bindings, &mut meter)?;
        conditions::read_tolls_and_once(scene, &mut bindings);
        guess::pair_kinds(scene, &mut bindings, legend);
        conditions::respell(&mut bindings, legend);
        guess::linked_keys(&links, &mut bindings);
        let wires = switches::wires(scene, &links, &mut bindings, &mut meter)?;
        wiring::doubt(&wires, &mut bindings);

        let spending = spending(scene, &bindings);
        let census = Census::new(scene, &bindings, &links, options);
        let context = fields::Context { links: &links, spending: &spending, legend };
        for (index, thing) in scene.things.iter().enumerate() {
            meter
                .spend(STEPS * (1 + thing.fields.len() + scene.layers[thing.layer].fields.len()))?;
            let unsettled = context.unsettled(scene, index, &bindings);
            let binding = &mut bindings[index];
            binding.unsettled = unsettled;
            binding.doubt = binding.doubt.or_else(|| census.doubt(index, binding));
            for role in &binding.roles {
                if let Role::Key(_, count) = role {
                    Role::check_keys(*count).map_err(|error| scene.of_thing(thing, &error))?;
                }
            }
        }
        let mut notes = Notes::default();
        notes.remarks.clone_from(&scene.remarks);
        notes.assumptions.clone_from(&scene.assumptions);
        if wires.iter().any(|wire| bindings[wire.switch].is_held()) {
            notes
                .remarks
                .push("a plate holds its door only while something stands on it".to_owned());
        }
        rules::check_layers(scene, legend, &mut notes);
        notes.ask_properties(unsettled_properties(scene), legend);
        Ok(Self { scene, bindings, wires, spending, notes })
    }

    fn roles(&self) -> impl Iterator<Item = &Role> {
        self.bindings.iter().flat_map(|binding| &binding.roles)
    }

    /// What the vocabulary settled.
    fn known(&self) -> impl Iterator<Item = String> {
        let things = self.scene.things.iter().zip(&self.bindings);
        let known = things
            .filter(|(_, it)| it.rule.is_none() && it.doubt.is_none() && it.unsettled.is_empty());
        known.map(|(thing, binding)| known_as(&self.scene.describe(thing), &binding.roles))
    }

    fn level(&mut self, options: &Options, budget: &Budget) -> Result<Model> {
        let legend = options.legend();
        let (rows, columns) = self.scene.frame.size();
        let mut canvas = Canvas::new(rows, columns, options, budget)?;
        canvas.known = given_names(&self.bindings, legend);
        let kinds = self.bindings.iter().flat_map(|it| &it.roles).flat_map(Role::kinds);
        let unsaid = kinds.filter(|&kind| !self.spending.contains_key(kind));
        self.notes.unsaid_kinds = unsaid.map(str::to_owned).collect();
        for (kind, _) in self.spending.iter().filter(|kind| *kind.1) {
            canvas.grid.spent(kind);
        }
        let mut roles: Vec<_> = self.bindings.iter().map(|it| it.roles.clone()).collect();
        let switch_kinds = wiring::connect(&self.wires, &mut roles)?;
        paint::paint(self, &roles, &mut canvas, options, budget)?;

        let pieces = canvas.pieces.clone();
        let mut level = canvas.finish(None, &Canvas::at_cell)?;
        for kind in level.kinds.iter_mut().filter(|kind| switch_kinds.contains(&kind.name)) {
            kind.spent = false;
            kind.look.is_switch = true;
        }
        self.ask_touching(&level, &pieces, legend);
        level.name.clone_from(&self.scene.name);
        Ok(level)
    }

    /// It matters whether two objects are one door only if their keys are spent, or may be.
    fn ask_touching(&mut self, level: &Model, pieces: &Pieces, legend: &Legend) {
        let mut places = Places::default();
        let mut subject = None;
        for touch in
            doors::touching(level, pieces).into_iter().filter(|_| legend.separate_doors.is_none())
        {
            let mut kinds = level.needs(touch.door).iter().map(|it| &level.kinds[it.kind as usize]);
            if kinds.any(|kind| kind.spent || self.notes.is_unsettled(&kind.name, legend)) {
                subject.get_or_insert_with(|| self.scene.describe(&self.scene.things[touch.piece]));
                places.push(level.place(touch.spot));
            }
        }
        let answers = vec![("one door", false.into()), ("separate doors", true.into())];
        self.notes.questions.extend(subject.map(|subject| Question {
            doubt: TOUCHING,
            subject,
            places,
            entry: Entry::setting("separate_doors"),
            answers: Answers::Listed(answers),
        }));
    }
}

/// What the fields of keys and doors say of each kind.
fn spending(scene: &Scene, bindings: &[Binding]) -> BTreeMap<String, bool> {
    let mut spending = BTreeMap::new();
    for (thing, binding) in scene.things.iter().zip(bindings) {
        let fields = thing.fields.iter().filter(|field| !binding.rule_covers(field));
        let Some(is_spent) = fields.filter_map(says_if_spent).max() else { continue };
        for kind in binding.roles.iter().flat_map(Role::kinds) {
            *spending.entry(kind.to_owned()).or_default() |= is_spent;
        }
    }
    spending
}
