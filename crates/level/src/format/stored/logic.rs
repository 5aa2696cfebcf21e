//! The field `logic` of version 2: flags, switches, conditions and the warp.

use moonring_core::Result;
use serde_json::{Value, json};

use super::super::logic::{EFFECTS, effect};
use super::super::tree::Node;
use crate::model::{Condition, Effect, LogicBuilder, Model, Spot};

/// A condition is its index in `texts` plus 1.
pub(super) fn write(level: &Model, place: &dyn Fn(&Spot) -> Value) -> Value {
    let logic = &level.logic;
    let conditions = level.logic.conditions();
    let mut form = json!({ "warp": logic.has_warp, "win": logic.win.map(|win| win.0) });
    form["texts"] = conditions.all().map(|condition| conditions.text(condition)).collect();
    form["named"] = conditions.named.iter().map(|(name, text)| json!([name, text])).collect();
    form["flags"] =
        logic.flags.iter().map(|flag| json!([flag.name, flag.is_on_at_first])).collect();
    let switches = logic.switches.iter();
    form["switches"] = switches
        .map(|s| json!([place(&s.spot), EFFECTS[s.effect as usize].0, level.kind_name(s.flag)]))
        .collect();
    form
}

/// The field, on its way into a builder.
pub(super) struct Stored<'a> {
    conditions: Vec<Condition>,
    /// Each with its place.
    pub(super) switches: Vec<(Node<'a>, Effect, &'a str)>,
}

impl<'a> Stored<'a> {
    pub(super) fn read(form: Node<'a>, logic: &mut LogicBuilder) -> Result<Self> {
        let [warp, win, texts, named, flags, switches] =
            form.fields(["warp", "win", "texts", "named", "flags", "switches"])?;
        let mut stored = Self { conditions: vec![Condition::ALWAYS], switches: Vec::new() };
        for text in texts.items()? {
            stored
                .conditions
                .push(logic.condition(text.text()?).map_err(|error| text.within(error))?);
        }
        for pair in named.items()? {
            let text = pair.item(1);
            logic.name(pair.item(0).text()?, text.text()?).map_err(|error| text.within(error))?;
        }
        for flag in flags.items()? {
            logic.flag(flag.item(0).text()?, flag.item(1).flag()?);
        }
        for switch in switches.items()? {
            let word = switch.item(1);
            let effect = effect(word.text()?).ok_or_else(|| word.expected("an effect"))?;
            stored.switches.push((switch.item(0), effect, switch.item(2).text()?));
        }
        logic.has_warp = warp.flag()?;
        logic.win = Some(stored.condition(win)?).filter(|&win| win != Condition::ALWAYS);
        Ok(stored)
    }

    pub(super) fn condition(&self, number: Node) -> Result<Condition> {
        let condition = self.conditions.get(number.index()?).copied();
        condition.ok_or_else(|| number.expected("the number of a condition"))
    }
}
