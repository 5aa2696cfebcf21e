//! The sorts of switch and the conditions of a level, each with its look and its meaning.

use moonring_core::text::listed;
use moonring_level::model::{Condition, Effect, Model, Shape, Spot, Switch, feature};
use moonring_solve::audit::Impasse;
use rustc_hash::{FxHashMap, FxHashSet};

use super::colour::Colour;
use super::fit::shortened;
use super::letters::Letters;

/// The longest meaning, in columns.
const LONGEST: usize = 400;

pub(super) struct Sign {
    /// What is written on it.
    pub(super) tag: String,
    pub(super) colour: Colour,
    /// Whether it stands for the opposite of its colour: `not red`, or `clears red`.
    pub(super) is_hollow: bool,
    pub(super) meaning: String,
}

#[derive(Default)]
pub(super) struct Signs {
    /// One for all the places whose switches do the same.
    pub(super) switches: Vec<Sign>,
    switch_at: FxHashMap<Spot, usize>,
    /// The conditions that cells or passages have, in order.
    pub(super) conditions: Vec<(Condition, Sign)>,
    /// Each condition that keeps every walk out, with the spot behind it.
    pub(super) unmet: FxHashSet<(Condition, Spot)>,
}

impl Signs {
    pub(super) fn new(
        level: &Model,
        letters: &Letters,
        colours: &[Colour],
        impasse: Option<&Impasse>,
    ) -> Self {
        let mut signs = Self::default();
        let mut sorts = FxHashMap::default();
        for switches in level.logic.switches.chunk_by(|a, b| a.spot == b.spot) {
            let sort: Vec<_> = switches.iter().map(|it| (it.effect as u32, it.flag)).collect();
            let is_once = level.mechanics.has(switches[0].spot, feature::ONCE);
            let number = *sorts.entry((sort, is_once)).or_insert(signs.switches.len());
            if number == signs.switches.len() {
                signs.switches.push(switch(level, switches, letters, colours));
            }
            signs.switch_at.insert(switches[0].spot, number);
        }
        for (number, when) in (1..).zip(placed_conditions(level)) {
            signs.conditions.push((when, condition(level, when, number, colours)));
        }
        for unmet in impasse.into_iter().flat_map(Impasse::unmet_conditions) {
            let [from, to] = unmet.ends;
            let passages = level.passages(from).filter(|passage| passage.to == to);
            signs.unmet.extend(passages.map(|passage| (passage.when, to)));
        }
        signs.unmet.retain(|unmet| unmet.0 != Condition::ALWAYS);
        signs
    }

    /// The index in `switches` of the sort that a spot has.
    pub(super) fn switch_at(&self, spot: Spot) -> Option<usize> {
        self.switch_at.get(&spot).copied()
    }

    /// The index in `conditions`; `None` for [`Condition::ALWAYS`].
    pub(super) fn condition(&self, when: Condition) -> Option<usize> {
        self.conditions.binary_search_by_key(&when, |placed| placed.0).ok()
    }
}

fn placed_conditions(level: &Model) -> impl Iterator<Item = Condition> {
    let conditions = level.logic.conditions();
    let mut is_placed = vec![false; conditions.all().len() + 1];
    let mut place = |when: Condition| is_placed[when.0 as usize] = true;
    match &level.shape {
        Shape::Grid(grid) => grid.conditions.iter().for_each(|cell| place(cell.1)),
        Shape::Graph(graph) => (0..graph.names.len() as Spot)
            .flat_map(|room| level.passages(room))
            .for_each(|passage| place(passage.when)),
    }
    conditions.all().filter(move |when| is_placed[when.0 as usize])
}

fn switch(level: &Model, switches: &[Switch], letters: &Letters, colours: &[Colour]) -> Sign {
    let effect = |switch: &Switch| {
        let verb = match switch.effect {
            Effect::Sets => "sets",
            Effect::Clears => "clears",
            Effect::Toggles => "toggles",
        };
        let flag = &level.logic.flags[switch.flag as usize - level.kinds.len()];
        format!("{verb} {}{}", flag.name, if flag.is_on_at_first { " (on at first)" } else { "" })
    };
    let mut tag: String = switches.iter().take(2).map(|switch| letters.key(switch.flag)).collect();
    match switches {
        [Switch { effect: Effect::Sets, .. }] => tag.insert(0, '+'),
        [Switch { effect: Effect::Clears, .. }] => tag.insert(0, '−'),
        _ => {}
    }
    let once = if level.mechanics.has(switches[0].spot, feature::ONCE) { ", once" } else { "" };
    let effects = listed(switches.iter().map(effect), 8);
    Sign {
        tag,
        colour: colours[switches[0].flag as usize],
        is_hollow: switches[0].effect == Effect::Clears,
        meaning: shortened(&format!("switch{once}: {effects}"), LONGEST),
    }
}

/// A condition that looks at one thing has the colour that its text speaks of, or else the thing's.
fn condition(level: &Model, when: Condition, number: usize, colours: &[Colour]) -> Sign {
    let conditions = level.logic.conditions();
    let text = conditions.text(when);
    let colour = match conditions.tests(&mut [when].into_iter())[..] {
        [only] => Colour::named_in(text).or(Some(colours[only.need().kind as usize])),
        _ => None,
    };
    Sign {
        tag: number.to_string(),
        colour: colour.unwrap_or(Colour::FAINT),
        is_hollow: colour.is_some() && text.starts_with("not "),
        meaning: format!("only while {}", spelled_out(level, when)),
    }
}

/// The text of a condition on one line, and what it stands for if it is only a name.
pub(super) fn spelled_out(level: &Model, when: Condition) -> String {
    let conditions = level.logic.conditions();
    let text = conditions.text(when);
    let named = conditions.named.binary_search_by(|named| named.0.as_str().cmp(text));
    let meaning = named.ok().into_iter().flat_map(|index| ["=", &conditions.named[index].1]);
    let words = [text].into_iter().chain(meaning).flat_map(str::split_whitespace);
    shortened(&words.take(LONGEST).collect::<Vec<_>>().join(" "), LONGEST)
}
