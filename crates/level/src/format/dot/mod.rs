//! Graphviz DOT: a node is a room, and an edge a passage.

mod graph;
mod guess;
mod labels;
mod level;
mod lexer;
mod parser;
mod settings;
mod tags;

use std::collections::BTreeMap;
use std::sync::Arc;

use moonring_core::{Budget, Result};
use rustc_hash::FxHashSet;
use tags::Meanings;

use super::entry::{Entries, Entry, Format, Label};
use super::input::Input;
use super::legend::{Legend, Role, Starter, pattern};
use super::options::Options;
use super::remarks::{Doubt, scarce_kinds};
use crate::model::{Goal, Model};

pub(super) struct Dot;

impl Format for Dot {
    fn claims(&self, input: &Input) -> bool {
        let text = input.text();
        memchr::memchr(b'{', text.as_bytes()).is_some() && parser::begins_graph(text)
    }

    fn split<'a>(&self, input: Arc<Input<'a>>, budget: &Budget) -> Result<Entries<'a>> {
        let graphs = parser::parse(input.text(), budget)?;
        let is_labelled = graphs.len() > 1 || input.options.level.is_some();
        Ok(Box::new(graphs.into_iter().enumerate().map(move |(index, graph)| {
            let label = graph.name.clone().map_or(Label::Index(index), Label::Name);
            Ok(Entry::new(&input, is_labelled.then_some(label), move |input, budget| {
                graph.level(input.text(), &input.options, budget)
            }))
        })))
    }

    fn starter(&self, input: &Input, starter: &mut Starter, budget: &Budget) -> Result<()> {
        let mut tables: [BTreeMap<String, (Vec<Role>, _)>; 3] = Default::default();
        let options = Options { goal: Some(Goal::Keys), ..Options::default() };
        for graph in parser::parse(input.text(), budget)? {
            let level = graph.level(input.text(), &options, budget).ok();
            let is_told = graph.attributes.contains_key("spent");
            let scarce = level.as_ref().filter(|_| !is_told).map(scarce_kinds).unwrap_or_default();
            let held: FxHashSet<&str> = level.iter().flat_map(Model::key_kinds).collect();
            let doubt = |role: &Role| match role {
                Role::Start => level.as_ref().filter(|l| l.walkers() > 1).map(|_| Doubt::WALKERS),
                Role::Door(_) if role.kinds().iter().any(|kind| scarce.contains(kind)) => {
                    Some(Doubt::KEPT)
                }
                Role::Door(_) => role
                    .kinds()
                    .iter()
                    .any(|kind| level.is_some() && !held.contains(kind))
                    .then_some(Doubt::KEYLESS),
                _ => None,
            };
            let Meanings { tags, names, .. } =
                Meanings::new(&graph, Legend::empty(), &mut budget.meter())?;
            let names = graph.nodes.iter().zip(names).map(|(node, name)| (0, node.0.clone(), name));
            let tags =
                tags.into_iter().map(|(tag, meaning)| (1 + tag.side as usize, tag.text, meaning));
            for (table, text, mut meaning) in names.chain(tags) {
                meaning
                    .roles
                    .extend((table == 0 && meaning.roles.is_empty()).then_some(Role::Ignore));
                let doubt = meaning.doubt.or_else(|| meaning.roles.iter().find_map(doubt));
                tables[table].insert(text, (meaning.roles, doubt));
            }
        }
        for (title, table) in ["rooms", "room-labels", "passage-labels"].iter().zip(tables) {
            starter.line(&format!("\n[{title}]"), "");
            for (text, (roles, doubt)) in &table {
                match *doubt {
                    Some(Doubt(why, _)) => starter.doubtful(&pattern(text), roles, why),
                    None => starter.roles(&pattern(text), roles, ""),
                }
            }
        }
        Ok(())
    }
}
