//! From a graph to a level.

use moonring_core::budget::Meter;
use moonring_core::text::quoted;
use moonring_core::{Budget, Error, Result};
use rustc_hash::{FxHashMap, FxHashSet};

use super::super::legend::Role;
use super::super::logic::{effect, respelled};
use super::super::names::unquoted;
use super::super::options::Options;
use super::graph::{Graph, Part, Side};
use super::tags::{Meanings, STEPS};
use crate::model::{Condition, GraphBuilder, Model, Positions};

impl Graph {
    /// `file` is the text that it was parsed from.
    pub(super) fn level(&self, file: &str, options: &Options, budget: &Budget) -> Result<Model> {
        let (mut graph, mut meter) = (GraphBuilder::new(), budget.meter());
        let meanings = Meanings::new(self, options.legend(), &mut meter)?;
        let roles: Vec<&Role> = meanings.all().flat_map(|meaning| &meaning.roles).collect();
        let known = self.known(&roles, options);
        let spell = |text: &str| respelled(text, &|name| known.contains(name));
        self.add_rooms(&mut graph, &meanings, &mut meter)?;
        self.add_passages(&mut graph, &meanings, file, &spell, &mut meter)?;
        self.configure(&mut graph, file, &spell)?;
        let mut remarks = meanings.remarks(options.questions.as_ref(), &mut meter)?;
        self.spend(&mut graph, &roles, &mut remarks);
        self.doubt_others(&mut remarks);
        let level =
            options.finish_graph(graph, &spell, &|error, name| self.blame(error, name, file));
        let mut level = remarks.attach(level, options)?;
        level.positions = Positions::of_offsets(file, &self.offsets);
        level.name.clone_from(&self.name);
        Ok(level)
    }

    /// The names that a condition can mean.
    fn known<'a>(&'a self, roles: &[&'a Role], options: &'a Options) -> FxHashSet<&'a str> {
        let given = roles.iter().filter_map(|role| match role {
            Role::Key(name, _) | Role::Effect(_, name) => Some(&**name),
            _ => None,
        });
        let declared = self.declared().into_iter().map(|declared| declared.1);
        given.chain(declared).chain(options.legend().logic.names()).collect()
    }

    /// Places an error where a flag or a condition is declared, or else where a room switches it.
    fn blame(&self, error: Error, name: &str, file: &str) -> Error {
        let declared = self.declared().into_iter().find(|declared| declared.1 == name);
        let attributes = self.nodes.iter().flat_map(|node| node.1.iter());
        let mut switches = attributes.filter(|(word, _)| effect(word).is_some());
        let switch =
            switches.find_map(|(_, value)| Some((value, value.text.matches(name).next()?)));
        match declared.map(|declared| (declared.0, declared.1)).or(switch) {
            Some((value, part)) => value.at(error, part, 0, file),
            None => error,
        }
    }

    fn add_rooms(
        &self,
        graph: &mut GraphBuilder,
        meanings: &Meanings,
        meter: &mut Meter,
    ) -> Result<()> {
        for (index, (room, attributes)) in self.nodes.iter().enumerate() {
            meter.spend(STEPS * (1 + attributes.len()))?;
            let mut roles = meanings.roles(Part { side: Side::Room, index });
            roles.extend(&meanings.names[index].roles);
            graph.room(room);
            if let Some(region) = attributes.get("region").filter(|region| !region.text.is_empty())
            {
                graph.region(room, &region.text);
            }
            if roles.contains(&&Role::Start) {
                graph.start(room);
            }
            for role in roles {
                match role {
                    Role::Effect(effect, flag) => _ = graph.switch(room, *effect, flag),
                    Role::Exit => _ = graph.exit(room),
                    Role::Key(kind, count) => {
                        Role::check_keys(*count)?;
                        meter.budget.ensure_room(16 * *count as usize)?;
                        (0..*count).for_each(|_| _ = graph.key(room, kind));
                    }
                    _ => {}
                }
            }
        }
        Ok(())
    }

    /// Passages between the same two rooms share a door that needs the same, whichever way they go.
    fn add_passages(
        &self,
        graph: &mut GraphBuilder,
        meanings: &Meanings,
        file: &str,
        spell: &dyn Fn(&str) -> String,
        meter: &mut Meter,
    ) -> Result<()> {
        let mut doors = FxHashMap::default();
        for (index, &([from, to], ref attributes)) in self.edges.iter().enumerate() {
            meter.spend(STEPS * (1 + attributes.len()))?;
            let roles = meanings.roles(Part { side: Side::Passage, index });
            if roles.contains(&&Role::Wall) {
                continue;
            }
            let (mut guards, mut conditions) = (Vec::new(), Vec::new());
            for role in roles {
                if let Role::When(text) = role {
                    // A guessed one has not been checked, and is written in some attribute.
                    let mut written = attributes
                        .values()
                        .filter_map(|v| Some((v, v.text.matches(&**text).next()?)));
                    written.next().map(|(value, part)| value.condition(part, file)).transpose()?;
                    conditions.push(spell(text));
                }
                if let Role::Door(needs) = role {
                    let new = || graph.door(needs.iter().map(|need| (&*need.0, need.1)));
                    guards.push(
                        *doors.entry((from.min(to), from.max(to), needs)).or_insert_with(new),
                    );
                }
            }
            let [from, to] = [from, to].map(|node| &*self.nodes[node].0);
            let when = match &conditions[..] {
                [] => Ok(Condition::ALWAYS),
                [only] => graph.logic.condition(only),
                all => graph.logic.condition(&format!("({})", all.join(") and ("))),
            };
            let first = attributes.values().map(|value| value.offset).min().unwrap_or(0);
            let when = when.map_err(|error| error.at_offset(file, first))?;
            let dir = attributes.get("dir");
            match &*dir.map(|dir| unquoted(&dir.text).to_lowercase()).unwrap_or_default() {
                "" if self.is_directed => graph.link(from, to, &guards, when),
                "" | "both" | "none" => {
                    graph.link(from, to, &guards, when).link(to, from, &guards, when)
                }
                "forward" => graph.link(from, to, &guards, when),
                "back" => graph.link(to, from, &guards, when),
                other => {
                    let cause =
                        format!("{} is not a `dir` (forward, back, both or none)", quoted(other));
                    return Err(
                        Error::invalid(cause).at_offset(file, dir.map_or(0, |dir| dir.offset))
                    );
                }
            };
        }
        Ok(())
    }
}
