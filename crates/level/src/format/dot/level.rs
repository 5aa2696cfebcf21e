//! From a graph to a level.

use moonring_core::budget::Meter;
use moonring_core::text::{listed, quoted};
use moonring_core::{Budget, Error, Result};
use rustc_hash::{FxHashMap, FxHashSet};

use super::super::guess::labels::Side;
use super::super::legend::{Legend, Role};
use super::super::logic::{effect, respelled};
use super::super::names::unquoted;
use super::super::options::Options;
use super::graph::{Graph, Part};
use super::tags::{Meanings, STEPS};
use crate::model::{Condition, GraphBuilder, Model, Positions};

impl Graph {
    /// `file` is the text that it was parsed from.
    pub(super) fn level(&self, file: &str, options: &Options, budget: &Budget) -> Result<Model> {
        let mut graph = GraphBuilder::new();
        let mut meter = budget.meter();
        let meanings = Meanings::new(self, options.legend(), &mut meter)?;
        let roles: Vec<&Role> = meanings.all().flat_map(|meaning| &meaning.roles).collect();
        let known = self.known(&roles, options);
        let spell = |text: &str| respelled(text, &|name| known.contains(name));
        self.add_rooms(&mut graph, &meanings, &mut meter)?;
        self.add_passages(&mut graph, &meanings, file, &spell, &mut meter)?;
        self.configure(&mut graph, file, &spell)?;
        let mut notes = meanings.notes(&mut meter)?;
        self.spend(&mut graph, &roles, &mut notes);
        notes.ask_properties(self.properties(), options.legend());
        notes.assumptions.extend(self.assume_arrows(file, options.legend())?);
        let level =
            options.finish_graph(graph, &spell, &|error, name| self.blame(error, name, file));
        let mut level = notes.attach(level, options)?;
        level.positions = Positions::of_offsets(file, &self.offsets);
        level.name.clone_from(&self.name);
        Ok(level)
    }

    /// The names that a condition can mean.
    fn known<'a>(&'a self, roles: &[&'a Role], options: &'a Options) -> FxHashSet<&'a str> {
        let given = roles.iter().filter_map(|role| match role {
            Role::Key(name, _) | Role::Effect(_, name) | Role::Plate(name) => Some(&**name),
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
                    Role::Once => _ = graph.once(room),
                    Role::Plate(name) => _ = graph.plate(room, name),
                    Role::Slot => _ = graph.slot(room),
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
            let mut guards = Vec::new();
            let mut conditions = Vec::new();
            let tolls = roles.iter().filter(|role| matches!(role, Role::Toll(_)));
            let toll: Vec<_> = tolls.flat_map(|role| role.amounts()).collect();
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
            let drawn = self.drawn_ways(index, self.ways(index, file)?, meanings.legend);
            if drawn.forward {
                graph.link(from, to, &guards, when).toll(toll.iter().copied());
            }
            if drawn.back {
                graph.link(to, from, &guards, when).toll(toll);
            }
        }
        Ok(())
    }

    /// Which ways an edge leads by its `dir`.
    fn ways(&self, edge: usize, file: &str) -> Result<Ways> {
        let dir = self.edges[edge].1.get("dir");
        match &*dir.map(|dir| unquoted(&dir.text).to_lowercase()).unwrap_or_default() {
            "" => Ok(Ways { forward: true, back: !self.is_directed }),
            "both" | "none" => Ok(Ways { forward: true, back: true }),
            "forward" => Ok(Ways { forward: true, back: false }),
            "back" => Ok(Ways { forward: false, back: true }),
            other => {
                let cause =
                    format!("{} is not a `dir` (forward, back, both or none)", quoted(other));
                Err(Error::invalid(cause).at_offset(file, dir.map_or(0, |dir| dir.offset)))
            }
        }
    }

    /// Which ways an edge seems to lead, once `arrowhead=none` and `arrowtail=none` have taken
    /// arrows away. A line with none leads both ways. With a role in the legend they do not count.
    fn drawn_ways(&self, edge: usize, ways: Ways, legend: &Legend) -> Ways {
        let attributes = &self.edges[edge].1;
        let is =
            |name: &str, value| attributes.get(name).is_some_and(|it| unquoted(&it.text) == value);
        let is_hidden = |end| {
            is(end, "none") && legend.graphs.passage_labels.roles(&format!("{end}=none")).is_none()
        };
        let has_arrows = !is("dir", "none") && (self.is_directed || attributes.contains_key("dir"));
        let head = has_arrows && ways.forward && !is_hidden("arrowhead");
        let tail = has_arrows && ways.back && !is_hidden("arrowtail");
        Ways { forward: head || !tail, back: tail || !head }
    }

    /// The assumption that edges lead as they are drawn, if any is drawn otherwise than `dir` says.
    fn assume_arrows(&self, file: &str, legend: &Legend) -> Result<Option<String>> {
        let mut edges = Vec::new();
        for (index, (ends, _)) in self.edges.iter().enumerate() {
            let ways = self.ways(index, file)?;
            if self.drawn_ways(index, ways, legend) != ways {
                edges.push(quoted(&ends.map(|end| &*self.nodes[end].0).join(" to ")));
            }
        }
        Ok((!edges.is_empty()).then(|| {
            format!(
                "these edges are taken to lead as `arrowhead=none` or `arrowtail=none` draws them: \
                 {}; say it by `dir`, or give that attribute the role `ignore` in a legend",
                listed(edges, 40)
            )
        }))
    }
}

/// Whether an edge leads from its tail to its head, and the other way.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Ways {
    forward: bool,
    back: bool,
}
