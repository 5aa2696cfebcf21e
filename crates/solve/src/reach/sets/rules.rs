//! The rules, for whole sets of items at once.

use moonring_core::{Budget, Exhausted};
use moonring_level::model::{Condition, Effect, Goal, Guard, Need, Term, Test};
use rustc_hash::FxHashMap;

use super::order::NO_VARIABLE;
use crate::diagrams::{Addend, Change, Diagrams, Set, Stop};
use crate::inventory::Inventory;
use crate::reach::scope::Scope;
use crate::reach::zone_graph::ZonePassage;

/// Operations recur once for each variable, so there must be room on the stack for these.
const MOST_VARIABLES: u32 = 4096;

/// Each guard is worked out when it is first needed.
pub(super) struct Rules<'a> {
    pub(super) diagrams: Diagrams<'a>,
    pub(super) scope: Scope<'a>,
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
    ) -> Result<Self, Exhausted> {
        if variables.iter().any(|variable| (MOST_VARIABLES..NO_VARIABLE).contains(variable)) {
            return Err(Exhausted::Memory);
        }
        Ok(Self {
            diagrams: Diagrams::new(budget),
            scope,
            variables,
            first: first.to_vec(),
            terms: vec![None; scope.graph.level.logic.conditions().terms.len()],
            guards: FxHashMap::default(),
            holdings: FxHashMap::default(),
        })
    }

    /// `None` for a bit that no walk changes.
    pub(super) fn variable(&self, bit: u32) -> Option<u32> {
        Some(self.variables[bit as usize]).filter(|&variable| variable != NO_VARIABLE)
    }

    /// The bit of each variable.
    pub(super) fn bits(&self) -> Vec<u32> {
        let used = (0..).zip(&self.variables).filter(|(_, variable)| **variable != NO_VARIABLE);
        let mut bits = vec![0; used.clone().count()];
        used.for_each(|(bit, &variable)| bits[variable as usize] = bit);
        bits
    }

    /// The value of each variable at first.
    pub(super) fn first_string(&self) -> Vec<bool> {
        self.bits().into_iter().map(|bit| Inventory::has_bit(&self.first, bit)).collect()
    }

    /// What taking a passage does to each variable. None comes twice, unless it is set both times.
    pub(super) fn changes(&self, passage: &ZonePassage) -> Vec<(u32, Change)> {
        let Scope { graph, inventory, .. } = self.scope;
        let things = &graph.zone(passage.to).things;
        let keys = things.keys.clone().filter_map(|key| inventory.key_bit(key));
        let flags = inventory.effects(things.switches.clone()).map(|(bit, effect)| match effect {
            Effect::Sets => (bit, Change::Set),
            Effect::Clears => (bit, Change::Clear),
            Effect::Toggles => (bit, Change::Flip),
        });
        let changes = keys.map(|bit| (bit, Change::Set)).chain(flags);
        let changes = changes.map(|(bit, change)| (self.variables[bit as usize], change));
        changes.chain(self.openings(passage)).collect()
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
            let (addends, none) = self.addends(bits.map(|bit| (bit, 1)).collect());
            parts.push(self.diagrams.at_least(&addends, none + least)?);
        }
        self.all(parts)
    }

    /// The items with which a passage can be taken.
    pub(super) fn guard(&mut self, passage: &ZonePassage<'a>) -> Result<Set, Stop> {
        let Scope { graph, inventory, .. } = self.scope;
        let guard = passage.guard;
        if guard.is_empty() {
            return Ok(Set::ALL);
        } else if let Some(&set) = self.guards.get(&guard) {
            return Ok(set);
        }
        let mut parts = vec![self.guard_but_for_paying(passage)?];
        let needs = guard.doors.iter().flat_map(|&door| graph.level.needs(door));
        for &need in needs.filter(|need| inventory.spent().contains(need.kind)) {
            // The doors can be paid for if no debt is left once they are open.
            let has_no_debt = self.holding(Need { count: 0, ..need })?;
            parts.push(self.diagrams.before(has_no_debt, &self.openings(passage))?);
        }
        let set = self.all(parts)?;
        self.guards.insert(guard, set);
        Ok(set)
    }

    /// The same for a walker who has any number of the spent kinds.
    pub(super) fn guard_but_for_paying(&mut self, passage: &ZonePassage) -> Result<Set, Stop> {
        let Scope { graph, inventory, .. } = self.scope;
        if self.scope.is_barred(passage) || inventory.asks(passage.guard).is_none() {
            return Ok(Set::EMPTY);
        }
        let mut parts = vec![self.condition(passage.guard.when)?];
        let needs = passage.guard.doors.iter().flat_map(|&door| graph.level.needs(door));
        for &need in needs.filter(|need| !inventory.spent().contains(need.kind)) {
            parts.push(self.test(Test::Has(need))?);
        }
        self.all(parts)
    }

    /// The items with which a passage can be taken at no cost.
    pub(super) fn free(&mut self, passage: &ZonePassage) -> Result<Set, Stop> {
        let is_open = self.diagrams.after(Set::ALL, &self.openings(passage))?;
        let unpaid = self.guard_but_for_paying(passage)?;
        self.diagrams.and(unpaid, is_open)
    }

    /// The changes to the doors of a passage.
    fn openings(&self, passage: &ZonePassage) -> Vec<(u32, Change)> {
        let bits =
            passage.guard.doors.iter().filter_map(|&door| self.scope.inventory.door_bit(door));
        bits.map(|bit| (self.variables[bit as usize], Change::Set)).collect()
    }

    /// What some sets have in common.
    pub(super) fn all(&mut self, parts: Vec<Set>) -> Result<Set, Stop> {
        self.fold(parts, Set::ALL, Diagrams::and)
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
            _ => self.all(parts)?,
        };
        self.terms[number as usize] = Some(set);
        Ok(set)
    }

    pub(super) fn test(&mut self, test: Test) -> Result<Set, Stop> {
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
    pub(super) fn holding(&mut self, need: Need) -> Result<Set, Stop> {
        if let Some(&set) = self.holdings.get(&(need.kind, need.count)) {
            return Ok(set);
        }
        let (addends, least) = self.balance(need.kind);
        let set = self.diagrams.at_least(&addends, least + i64::from(need.count))?;
        self.holdings.insert((need.kind, need.count), set);
        Ok(set)
    }

    /// What is added up for the keys of a kind in hand, and the sum at which there are none.
    pub(super) fn balance(&self, kind: u32) -> (Vec<Addend>, i64) {
        let Scope { graph, inventory, .. } = self.scope;
        let gains = inventory.gain_bits(kind).map(|bit| (bit, 1));
        let costs = inventory.cost_bits(graph.level, kind).into_iter();
        self.addends(gains.chain(costs.map(|(bit, count)| (bit, -i64::from(count)))).collect())
    }

    /// The variables of some bits with their weights, and what they must add to make up for the other bits.
    fn addends(&self, weights: Vec<(u32, i64)>) -> (Vec<Addend>, i64) {
        let mut least = 0;
        let mut addends = Vec::new();
        for (bit, weight) in weights {
            match self.variables[bit as usize] {
                NO_VARIABLE => least -= weight * i64::from(Inventory::has_bit(&self.first, bit)),
                variable => addends.push(Addend { variable, weight }),
            }
        }
        addends.sort_unstable();
        (addends, least)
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
