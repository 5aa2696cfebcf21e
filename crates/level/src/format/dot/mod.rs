//! Graphviz DOT: a node is a room, and an edge a passage.

mod graph;
mod labels;
mod level;
mod lexer;
mod parser;
mod settings;
mod settle;
mod tags;

use std::collections::BTreeMap;
use std::sync::Arc;

use moonring_core::{Budget, Result};
use tags::Meanings;

use super::entry::{Entries, Entry, Format, Label};
use super::input::Input;
use super::legend::{Legend, Role, Starter};
use super::notes::Notes;
use super::questions;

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
        let graphs = parser::parse(input.text(), budget)?;
        let mut all = Notes::default();
        all.ask_properties(graphs.iter().flat_map(graph::Graph::properties), Legend::empty());
        all.questions.iter().for_each(|question| question.write(starter));
        let mut tables = BTreeMap::<_, BTreeMap<_, _>>::new();
        for graph in &graphs {
            let meanings = Meanings::new(graph, Legend::empty(), &mut budget.meter())?;
            let mut notes = meanings.notes(&mut budget.meter())?;
            let roles = meanings.all().flat_map(|meaning| &meaning.roles);
            starter.kinds(roles.flat_map(Role::kinds).filter(|_| !graph.says_what_is_spent()));
            all.known.append(&mut notes.known);
            for question in notes.questions {
                if let questions::Entry::Key(table, key) = question.entry.clone() {
                    tables.entry(table).or_default().entry(key).or_insert(question);
                }
            }
        }
        tables.entry("rooms").or_default();
        for (table, questions) in tables.iter().rev() {
            let example = if *table == "rooms" { "by name, as in: porch = \"start\"" } else { "" };
            starter.line(&format!("\n[{table}]"), example);
            for question in questions.values() {
                question.write(starter);
            }
        }
        starter.list_known(&all.known);
        Ok(())
    }
}
