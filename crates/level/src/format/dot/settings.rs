//! The attributes of a whole graph that say something of the rules.

use moonring_core::text::quoted;
use moonring_core::{Error, Result};
use rustc_hash::FxHashSet;

use super::super::legend::Role;
use super::super::logic::{offset, written_offset};
use super::super::names::{self, is_no, is_yes, unquoted};
use super::super::notes::Notes;
use super::graph::{Graph, Value};
use super::labels::{LABELS, is_drawing};
use crate::model::{GraphBuilder, check_condition};

const SETTINGS: [&str; 6] = ["goal", "spent", "warp", "win", "flags", "conditions"];

impl Value {
    /// Places an error so many bytes into `part`, a slice of the text.
    pub(super) fn at(&self, error: Error, part: &str, bytes: usize, file: &str) -> Error {
        let before = &self.text[..part.as_ptr().addr() - self.text.as_ptr().addr() + bytes];
        error.at_offset(file, written_offset(file, self.offset, before))
    }

    /// `part`, if it is a condition.
    pub(super) fn condition<'a>(&self, part: &'a str, file: &str) -> Result<&'a str> {
        check_condition(part).map(|()| part).map_err(|error| {
            let bytes = offset(&error, part);
            self.at(error, part, bytes, file)
        })
    }

    /// The items of `a = 1; b`, or of a dictionary as Python prints it, each with its value.
    fn pairs(&self) -> Vec<(&str, &str)> {
        let is_dictionary = self.text.trim_start().starts_with('{');
        let bare = |c: char| c.is_whitespace() || (is_dictionary && "{}'\"".contains(c));
        let items = self.text.split([';', ',']).filter(|item| !item.trim_matches(bare).is_empty());
        let pairs =
            items.map(|item| item.split_once(['=', ':']).unwrap_or((item, &item[item.len()..])));
        pairs.map(|(name, value)| (name.trim_matches(bare), value.trim_matches(bare))).collect()
    }
}

impl Graph {
    fn setting(&self, name: &str) -> Option<&Value> {
        self.attributes.get(name).filter(|value| !value.text.trim().is_empty())
    }

    fn pairs(&self, name: &str) -> Vec<(&Value, &str, &str)> {
        let value = self.setting(name);
        value
            .iter()
            .flat_map(|&value| value.pairs().into_iter().map(move |(a, b)| (value, a, b)))
            .collect()
    }

    /// The flags and the conditions that it names, each with the attribute that does.
    pub(super) fn declared(&self) -> Vec<(&Value, &str, &str)> {
        [self.pairs("flags"), self.pairs("conditions")].concat()
    }

    /// `spell` rewrites the names in a condition.
    pub(super) fn configure(
        &self,
        graph: &mut GraphBuilder,
        file: &str,
        spell: &dyn Fn(&str) -> String,
    ) -> Result<()> {
        let truth = |value: &Value, part: &str| match part.rsplit([':', ' ']).next().unwrap_or(part)
        {
            word if is_yes(word) || word == "1" => Ok(true),
            word if is_no(word) || word == "0" => Ok(false),
            _ => Err(value.at(
                Error::invalid(format!("{} is not true or false", quoted(part))),
                part,
                0,
                file,
            )),
        };
        if let Some(goal) = self.setting("goal") {
            graph.goal(unquoted(&goal.text).parse().map_err(|e| goal.at(e, &goal.text, 0, file))?);
        }
        if let Some(warp) = self.setting("warp") {
            graph.logic.has_warp = truth(warp, warp.text.trim())?;
        }
        if let Some(win) = self.setting("win") {
            graph.win(&spell(win.condition(&win.text, file)?));
        }
        for (value, name, is_on) in self.pairs("flags") {
            graph.flag(&unquoted(name), truth(value, is_on)?);
        }
        for (value, name, text) in self.pairs("conditions") {
            graph.condition(name, &spell(value.condition(text, file)?));
        }
        Ok(())
    }

    /// With `spent`, the graph has said of every kind whether it is.
    pub(super) fn says_what_is_spent(&self) -> bool {
        self.attributes.contains_key("spent")
    }

    pub(super) fn spend(&self, graph: &mut GraphBuilder, roles: &[&Role], notes: &mut Notes) {
        let Some(spent) = self.attributes.get("spent") else { return };
        notes.unsaid_kinds.clear();
        let kinds: FxHashSet<&str> = roles.iter().flat_map(|role| role.kinds()).collect();
        for name in spent.text.split(',').map(unquoted).filter(|name| !name.is_empty()) {
            if let Some(kind) = kinds.get(&*name).or_else(|| kinds.get(&*names::kind(&name))) {
                graph.spent(kind);
            } else if !kinds.is_empty() {
                let name = quoted(&name);
                let cure = "correct the name or take it out";
                notes
                    .assumptions
                    .push(format!("`spent` names {name}, which no key or door has; {cure}"));
            }
        }
    }

    /// The conditions that are on no passage.
    pub(super) fn condition_texts(&self) -> impl Iterator<Item = &str> {
        let named = self.pairs("conditions").into_iter().map(|named| named.2);
        named.chain(self.setting("win").map(|win| &*win.text))
    }

    /// The name and the value of each attribute of it or of a subgraph that is neither a setting
    /// nor for drawing.
    pub(super) fn properties(&self) -> impl Iterator<Item = [&str; 2]> {
        let own = self.attributes.iter().filter(|(name, _)| !SETTINGS.contains(&name.as_str()));
        let all = own.chain(&*self.inner_attributes).map(|(name, value)| [&**name, &*value.text]);
        all.filter(|[name, value]| !value.is_empty() && !is_drawing(name) && !LABELS.contains(name))
    }
}
