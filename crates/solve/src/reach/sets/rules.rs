//! The rules, for whole sets of items at once.

use moonring_core::Budget;
use moonring_level::model::{Condition, Effect, Goal, Guard, Need, Term, Test};
use rustc_hash::FxHashMap;

use super::order::NO_VARIABLE;
use crate::diagrams::{Addend, Change, Diagrams, Set, Stop};
use crate::inventory::Inventory;
use crate::reach::scope::Scope;
use crate::reach::zone_graph::ZonePassage;

/// Each guard is worked out when it is first needed.
pub(super) struct Rules<'a> {
    pub(super) diagrams: Diagrams<'a>,
    scope: Scope<'a>,
    /// The variable of each bit.
    variables: Vec<u32>,
    /// The items that the walks begin with.
    first: Vec<u64>,
    terms: Vec<Option<Set>>,
    guards: FxHashMap<Guard<'a>, Set>,
    /// By the kind and the count.
    holdings: FxHashMap<(u32, u32), Set>,
}

impl<'a> Rules<'a> {
    pub(super) fn new(
        scope: Scope<'a>,
        variables: Vec<u32>,
        first: &[u64],
        budget: &'a Budget,
    ) -> Self {
        Self {
            diagrams: Diagrams::new(budget),
            scope,
            variables,
            first: first.to_vec(),
            terms: vec![None; scope.graph.level.logic.conditions().terms.len()],
            guards: FxHashMap::default(),
            holdings: FxHashMap::default(),
        }
    }

    /// The value of each variable at first.
    pub(super) fn first_string(&self) -> Vec<bool> {
        let used = (0..).zip(&self.variables).filter(|(_, variable)| **variable != NO_VARIABLE);
        let mut string = vec![false; used.clone().count()];
        for (bit, &variable) in used {
            string[variable as usize] = Inventory::has_bit(&self.first, bit);
        }
        string
    }

    /// What taking a passage does to each variable. None comes twice, unless it is set both times.
    pub(super) fn changes(&self, passage: &ZonePassage) -> Vec<(u32, Change)> {
        let Scope { graph, inventory, .. } = self.scope;
        let things = &graph.zone(passage.to).things;
        let doors = passage.guard.doors.iter().filter_map(|&door| inventory.door_bit(door));
        let keys = things.keys.clone().filter_map(|key| inventory.key_bit(key));
        let flags = inventory.effects(things.switches.clone()).map(|(bit, effect)| match effect {
            Effect::Sets => (bit, Change::Set),
            Effect::Clears => (bit, Change::Clear),
            Effect::Toggles => (bit, Change::Flip),
        });
        let changes = doors.chain(keys).map(|bit| (bit, Change::Set)).chain(flags);
        changes.map(|(bit, change)| (self.variables[bit as usize], change)).collect()
    }

    /// What a passage makes of some items that can take it.
    pub(super) fn after(&mut self, set: Set, passage: &ZonePassage) -> Result<Set, Stop> {
        let mut changes = self.changes(passage).into_iter();
        changes.try_fold(set, |set, (variable, change)| self.diagrams.change(set, variable, change))
    }

    /// The items that a passage would turn into one of a set, whether or not they can take it.
    pub(super) fn before(&mut self, set: Set, passage: &ZonePassage) -> Result<Set, Stop> {
        self.changes(passage).into_iter().try_fold(set, |set, (variable, change)| {
            self.diagrams.change(set, variable, change.reversed())
        })
    }

    /// The items that meet the goal, given a walker on an exit if that takes one.
    pub(super) fn goal(&mut self) -> Result<Set, Stop> {
        let Scope { graph, inventory, .. } = self.scope;
        let level = graph.level;
        if level.goal == Goal::Win {
            return level.win().map_or(Ok(Set::EMPTY), |win| self.condition(win));
        }
        let mut parts = Vec::new();
        for kind in (0..level.key_kinds as u32).filter(|_| level.goal.needs_keys()) {
            let bits = inventory.gain_bits(kind);
            let least = if level.goal.needs_every_key() { bits.len() as i64 } else { 1 };
            parts.push(self.at_least(bits.map(|bit| (bit, 1)).collect(), least)?);
        }
        self.fold(parts, Set::ALL, Diagrams::and)
    }

    /// The items with which a passage can be taken.
    pub(super) fn guard(&mut self, passage: &ZonePassage<'a>) -> Result<Set, Stop> {
        let Scope { graph, inventory, .. } = self.scope;
        let guard = passage.guard;
        if guard.is_empty() {
            return Ok(Set::ALL);
        } else if let Some(&set) = self.guards.get(&guard) {
            return Ok(set);
        } else if self.scope.is_barred(passage) || inventory.asks(guard).is_none() {
            return Ok(Set::EMPTY);
        }
        let mut parts = vec![self.condition(guard.when)?];
        for &need in guard.doors.iter().flat_map(|&door| graph.level.needs(door)) {
            if !inventory.spent().contains(need.kind) {
                parts.push(self.test(Test::Has(need))?);
                continue;
            }
            // The doors can be paid for if no debt is left once they are open.
            let mut set = self.holding(Need { count: 0, ..need })?;
            for bit in guard.doors.iter().filter_map(|&door| inventory.door_bit(door)) {
                set = self.diagrams.change(set, self.variables[bit as usize], Change::BeforeSet)?;
            }
            parts.push(set);
        }
        let set = self.fold(parts, Set::ALL, Diagrams::and)?;
        self.guards.insert(guard, set);
        Ok(set)
    }

    fn condition(&mut self, condition: Condition) -> Result<Set, Stop> {
        let term = self.scope.graph.level.logic.conditions().term(condition);
        term.map_or(Ok(Set::ALL), |term| self.term(term))
    }

    fn term(&mut self, number: u32) -> Result<Set, Stop> {
        if let Some(set) = self.terms[number as usize] {
            return Ok(set);
        }
        let conditions = self.scope.graph.level.logic.conditions();
        let term = &conditions.terms[number as usize];
        let parts = conditions.parts(term).iter().map(|&part| self.term(part));
        let parts = parts.collect::<Result<_, _>>()?;
        let set = match *term {
            Term::Test(test) => self.test(test)?,
            Term::Any(_) => self.fold(parts, Set::EMPTY, Diagrams::or)?,
            _ => self.fold(parts, Set::ALL, Diagrams::and)?,
        };
        self.terms[number as usize] = Some(set);
        Ok(set)
    }

    fn test(&mut self, test: Test) -> Result<Set, Stop> {
        if let Some(passes) = self.scope.inventory.fixed_answer(test) {
            return Ok(if passes { Set::ALL } else { Set::EMPTY });
        }
        let holding = self.holding(test.need())?;
        match test {
            Test::Has(_) => Ok(holding),
            Test::Lacks(_) => self.diagrams.without(Set::ALL, holding),
        }
    }

    /// The items with at least so many of a kind in hand.
    fn holding(&mut self, need: Need) -> Result<Set, Stop> {
        if let Some(&set) = self.holdings.get(&(need.kind, need.count)) {
            return Ok(set);
        }
        let Scope { graph, inventory, .. } = self.scope;
        let gains = inventory.gain_bits(need.kind).map(|bit| (bit, 1));
        let costs = inventory.cost_bits(graph.level, need.kind).into_iter();
        let weights = gains.chain(costs.map(|(bit, count)| (bit, -i64::from(count))));
        let set = self.at_least(weights.collect(), need.count.into())?;
        self.holdings.insert((need.kind, need.count), set);
        Ok(set)
    }

    /// The items in which the weights of the bits that are set add up to `least` or more.
    fn at_least(&mut self, weights: Vec<(u32, i64)>, mut least: i64) -> Result<Set, Stop> {
        let mut addends = Vec::new();
        for (bit, weight) in weights {
            match self.variables[bit as usize] {
                NO_VARIABLE => least -= weight * i64::from(Inventory::has_bit(&self.first, bit)),
                variable => addends.push(Addend { variable, weight }),
            }
        }
        addends.sort_unstable();
        self.diagrams.at_least(&addends, least)
    }

    /// Joins sets from the last variable to the first, so that each is put in front of the rest.
    fn fold(
        &mut self,
        mut parts: Vec<Set>,
        none: Set,
        join: fn(&mut Diagrams<'a>, Set, Set) -> Result<Set, Stop>,
    ) -> Result<Set, Stop> {
        parts.sort_unstable_by_key(|&part| self.diagrams.first_variable(part));
        parts.into_iter().try_rfold(none, |all, part| join(&mut self.diagrams, all, part))
    }
}
