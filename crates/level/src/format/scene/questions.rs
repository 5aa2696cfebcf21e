//! Asking for the roles of things. Things with the same name and the same guess share a question.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Map, Value, json};

use super::super::legend::{Pattern, Role, Trait};
use super::super::questions::{Answers, Cue, Entry, Question, Questions};
use super::super::remarks::Doubt;
use super::binding::Binding;
use super::doubts::{IN_WALL, THIN};
use super::things::{Scene, Thing};

/// Each costs a pass over the things. Once these are answered, the next are asked.
const MOST_QUESTIONS: usize = 500;

/// The tests of a rule, from those that say what a thing is to those that only pick it out.
const TESTS: [&str; 4] = ["class name tileset tile value", "gid", "layer", "id"];

impl Scene {
    pub(super) fn ask(&self, bindings: &[Binding], questions: &Questions) {
        let mut groups = BTreeMap::<_, Vec<usize>>::new();
        for (index, binding) in bindings.iter().enumerate() {
            if binding.rule.is_none() || !binding.doubts.is_empty() {
                let name = self.describe(&self.things[index]);
                let guess = format!("{:?}", binding.roles);
                groups.entry((binding.doubts.is_empty(), name, guess)).or_default().push(index);
            }
        }
        for ((_, subject, _), group) in groups.into_iter().take(MOST_QUESTIONS) {
            let roles = bindings[group[0]].roles.clone();
            let doubts = || group.iter().flat_map(|&index| &bindings[index].doubts);
            let mut cues: Vec<Cue> =
                doubts().map(|(doubt, what)| (doubt.0, what.clone())).collect();
            cues.extend(Doubt::cues(&subject, &roles));
            cues.extend(roles.iter().any(Role::is_single).then(|| (IN_WALL.0, subject.clone())));

            let mut fields = self.tests(&group);
            let unread = group.iter().flat_map(|&index| &self.things[index].fields);
            let unread: BTreeSet<_> = unread.map(|field| &*field.name).collect();
            if !unread.is_empty() && !roles.is_empty() {
                fields.insert("ignore".to_owned(), patterns(&unread));
            }
            if doubts().any(|doubt| doubt.0 == THIN) {
                fields.insert("cells".to_owned(), "centre".into());
            }
            let (entry, answers) = (Entry::Bind(fields), Answers::Role(roles));
            questions.ask(Question { subject, cues, entry, answers });
        }
    }

    /// The fewest tests that these things pass, and no others do.
    fn tests(&self, group: &[usize]) -> Map<String, Value> {
        let mut tests = Map::new();
        let mut others: Vec<&Thing> = (self.things.iter().enumerate())
            .filter_map(|(index, thing)| group.binary_search(&index).is_err().then_some(thing))
            .collect();
        for names in TESTS {
            if others.is_empty() && !tests.is_empty() {
                break;
            }
            for name in names.split(' ') {
                let wanted = Trait::called(name);
                let own = group.iter().map(|&index| self.values(&self.things[index], &wanted)[0]);
                let own: BTreeSet<_> = own.collect();
                if own.iter().all(|value| value.is_empty()) {
                    continue;
                }
                // A legend must not name a layer that one of the levels lacks, unless by a wildcard.
                let end = if wanted == Trait::Layer { "*" } else { "" };
                let written: Vec<_> =
                    own.iter().map(|value| Pattern::escape(value) + end).collect();
                let passing: Vec<_> = written.iter().map(|text| Pattern::any_case(text)).collect();
                others.retain(|other| {
                    let values = self.values(other, &wanted);
                    passing.iter().any(|pattern| values.iter().any(|value| pattern.matches(value)))
                });
                tests.insert(name.to_owned(), one_or_all(&written));
            }
        }
        tests
    }
}

fn patterns(names: &BTreeSet<&str>) -> Value {
    names.iter().map(|name| Pattern::escape(name)).collect()
}

fn one_or_all(values: &[String]) -> Value {
    if let [only] = values { json!(only) } else { json!(values) }
}
