//! Making the [`Circuit`] of a level.

use moonring_core::Exhausted;
use moonring_core::budget::Meter;
use moonring_core::disjoint_sets::DisjointSets;
use moonring_level::model::{
    Effect, Goal, Key, Model, Need, Passage, Spot, Term, Test, feature, mark,
};
use rustc_hash::FxHashMap;

use super::{Circuit, Depot, Drop, Gain, Gate, NO_GATE, PaidDoor};
use crate::adjacency::Adjacency;

impl Circuit {
    /// The keys of `level` count towards its goal, but only `fixed_keys` lie anywhere.
    pub(crate) fn new(
        level: &Model,
        locations: &[Spot],
        fixed_keys: &[Key],
        meter: &mut Meter,
    ) -> Result<Self, Exhausted> {
        let mut spots: Vec<Spot> = locations.to_vec();
        let switches = level.logic.switches.iter().map(|switch| switch.spot);
        spots.extend(fixed_keys.iter().map(|key| key.spot).chain(switches));
        let mut builder = Builder::new(level, &spots, meter)?;
        builder.add_conditions(meter)?;
        builder.add_doors(meter)?;
        builder.add_goal();
        builder.fill_depots(fixed_keys);
        builder.add_passages(meter)?;
        Ok(builder.finish())
    }
}

/// See [`Circuit::only_gathers`]. A switch under the start has not acted, while a flood takes all there.
pub(crate) fn only_gathers(level: &Model) -> bool {
    let is_spent = |&need: &Need| level.is_spent(need);
    let mut switches = level.logic.switches.iter();
    level.walkers() == 1
        && !level.has_mechanics()
        && !level.locks.iter().flatten().any(is_spent)
        && switches.all(|it| it.effect == Effect::Sets && it.spot != level.starts[0])
}

struct Builder<'a> {
    level: &'a Model,
    circuit: Circuit,
    /// From a gate to one that it is an input of.
    wires: Vec<[Gate; 2]>,
    never: Gate,
    /// The gates so far, by their threshold and inputs, so that equal ones are built once.
    built: FxHashMap<(usize, Vec<Gate>), Gate>,
    tests: FxHashMap<Need, Gate>,
    absences: FxHashMap<Need, u32>,
    terms: Vec<Gate>,
    doors: Vec<Gate>,
    /// For each door that uses up keys, the gate that is on once a walker stands before it.
    near_doors: FxHashMap<u32, Gate>,
    /// By the gates of its ends and of what guards it, the gate of each passage, if drops matter.
    passages: FxHashMap<[Gate; 3], Gate>,
}

impl<'a> Builder<'a> {
    fn new(level: &'a Model, depots: &[Spot], meter: &mut Meter) -> Result<Self, Exhausted> {
        let mut gate_of = meter.budget.filled(NO_GATE, level.marks.len())?;
        let mut gates = 0;
        for &spot in depots {
            if gate_of[spot as usize] == NO_GATE {
                gate_of[spot as usize] = gates;
                gates += 1;
            }
        }
        let depots = (0..gates).map(|_| Depot { keys: Vec::new(), switched: Vec::new() }).collect();
        let places = number_bare_places(level, &mut gate_of, gates, meter)?;
        let named = level.flag_numbers().end;
        let found = if level.goal.needs_keys() { level.key_kinds } else { 0 };
        let circuit = Circuit {
            thresholds: vec![1; places as usize + 2],
            first_output: Vec::new(),
            outputs: Vec::new(),
            tests: vec![Vec::new(); named as usize + found],
            absences: Vec::new(),
            first_found: level.goal.needs_keys().then_some(named),
            gate_of,
            depots,
            paid_doors: Vec::new(),
            always: places,
            goal: NO_GATE,
            only_gathers: only_gathers(level),
            drops: Vec::new(),
        };
        Ok(Self {
            level,
            circuit,
            wires: Vec::new(),
            never: places + 1,
            built: FxHashMap::default(),
            tests: FxHashMap::default(),
            absences: FxHashMap::default(),
            terms: Vec::new(),
            doors: Vec::new(),
            near_doors: FxHashMap::default(),
            passages: FxHashMap::default(),
        })
    }

    fn new_gate(&mut self, threshold: usize, inputs: &[Gate]) -> Gate {
        let gate = self.circuit.thresholds.len() as Gate;
        self.circuit.thresholds.push(threshold as i32);
        self.wires.extend(inputs.iter().map(|&input| [input, gate]));
        gate
    }

    fn all(&mut self, inputs: Vec<Gate>) -> Gate {
        self.combine(inputs, true)
    }

    fn any(&mut self, inputs: Vec<Gate>) -> Gate {
        self.combine(inputs, false)
    }

    fn combine(&mut self, mut inputs: Vec<Gate>, needs_all: bool) -> Gate {
        let [neutral, decisive] = if needs_all {
            [self.circuit.always, self.never]
        } else {
            [self.never, self.circuit.always]
        };
        inputs.retain(|&input| input != neutral);
        inputs.sort_unstable();
        inputs.dedup();
        match inputs[..] {
            [] => return neutral,
            [only] => return only,
            _ if inputs.contains(&decisive) => return decisive,
            _ => {}
        }
        let shape = (if needs_all { inputs.len() } else { 1 }, inputs);
        if let Some(&gate) = self.built.get(&shape) {
            return gate;
        }
        let gate = self.new_gate(shape.0, &shape.1);
        self.built.insert(shape, gate);
        gate
    }

    /// The gate that is on from this count of a counter.
    fn at_least(&mut self, need: Need) -> Gate {
        if let Some(&gate) = self.tests.get(&need) {
            return gate;
        }
        let gate = self.new_gate(1, &[]);
        self.circuit.tests[need.kind as usize].push((need.count, gate));
        self.tests.insert(need, gate);
        gate
    }

    fn test(&mut self, test: Test) -> Gate {
        match test {
            // Any plate may be pressed, or not.
            _ if self.level.counter(test.need().kind).is_some() => self.circuit.always,
            Test::Has(need) => self.at_least(need),
            Test::Lacks(need) => {
                let Circuit { tests, absences, .. } = &mut self.circuit;
                let counter = *self.absences.entry(need).or_insert_with(|| {
                    absences.push((need, tests.len() as u32));
                    tests.push(Vec::new());
                    tests.len() as u32 - 1
                });
                self.at_least(Need { kind: counter, count: 1 })
            }
        }
    }

    fn add_conditions(&mut self, meter: &mut Meter) -> Result<(), Exhausted> {
        let conditions = self.level.logic.conditions();
        for term in &conditions.terms {
            meter.spend(16)?;
            let parts = conditions.parts(term).iter().map(|&part| self.terms[part as usize]);
            let gate = match term {
                Term::Test(test) => self.test(*test),
                Term::Any(_) => self.any(parts.collect()),
                Term::All(_) | Term::Negated(_) | Term::Shared(_) => self.all(parts.collect()),
            };
            self.terms.push(gate);
        }
        Ok(())
    }

    fn add_doors(&mut self, meter: &mut Meter) -> Result<(), Exhausted> {
        let level = self.level;
        for door in 0..level.doors.len() as u32 {
            meter.spend(16)?;
            let needs = level.needs(door).iter().map(|&need| self.at_least(need)).collect();
            let mut gate = self.all(needs);
            if level.needs(door).iter().any(|&need| level.is_spent(need)) {
                let is_near = self.new_gate(1, &[]);
                let is_affordable = self.new_gate(1, &[gate]);
                gate = self.new_gate(1, &[is_affordable]);
                self.circuit.paid_doors.push(PaidDoor {
                    door,
                    is_near,
                    is_affordable,
                    is_open: gate,
                });
                self.near_doors.insert(door, is_near);
            }
            self.doors.push(gate);
        }
        Ok(())
    }

    fn add_goal(&mut self) {
        let level = self.level;
        let mut parts = Vec::new();
        if level.goal.needs_exit() {
            let exits = level.exits.iter().map(|&exit| self.circuit.gate_of[exit as usize]);
            parts.push(self.any(exits.collect()));
        }
        if let Some(first) = self.circuit.first_found {
            let mut supplies = vec![0; level.key_kinds];
            level.keys.iter().for_each(|key| supplies[key.kind as usize] += 1);
            for (kind, supply) in (first..).zip(supplies) {
                let count = if level.goal.needs_every_key() { supply } else { 1 };
                parts.push(self.at_least(Need { kind, count }));
            }
        }
        if level.goal == Goal::Win {
            let win = level.win().and_then(|win| level.logic.conditions().term(win));
            parts.push(win.map_or(self.never, |term| self.terms[term as usize]));
        }
        self.circuit.goal = self.all(parts);
    }

    fn fill_depots(&mut self, fixed_keys: &[Key]) {
        let circuit = &mut self.circuit;
        for alike in fixed_keys.chunk_by(|one, other| one == other) {
            let gains = circuit.gains(Need { kind: alike[0].kind, count: alike.len() as u32 });
            circuit.depots[circuit.gate_of[alike[0].spot as usize] as usize].keys.extend(gains);
        }
        for switch in &self.level.logic.switches {
            let depot = &mut circuit.depots[circuit.gate_of[switch.spot as usize] as usize];
            let off = self.absences.get(&Need { kind: switch.flag, count: 1 });
            depot.switched.extend((switch.effect != Effect::Clears).then_some(switch.flag));
            depot.switched.extend(off.filter(|_| switch.effect != Effect::Sets));
        }
    }

    /// Whether every walk that enters a place ends there.
    fn ends_walks(&self, spot: Spot) -> bool {
        let level = self.level;
        let depot = self.circuit.depots.get(self.circuit.gate_of[spot as usize] as usize);
        match (level.win(), depot) {
            _ if level.mechanics.has(spot, feature::ICE | feature::TELEPORT) => false,
            (Some(win), Some(depot)) => level.logic.conditions().holds(win, &|test| {
                let covers =
                    |gain: &Gain| gain.counter == test.need().kind && test.passes(gain.amount);
                matches!(test, Test::Has(_)) && depot.keys.iter().any(covers)
            }),
            _ => level.goal == Goal::Exit && level.has(spot, mark::EXIT),
        }
    }

    fn add_passages(&mut self, meter: &mut Meter) -> Result<(), Exhausted> {
        let level = self.level;
        for spot in 0..level.marks.len() as Spot {
            let from = self.circuit.gate_of[spot as usize];
            if from == NO_GATE || self.ends_walks(spot) {
                continue;
            }
            if let Some(&landing) = level.mechanics.teleports.get(&spot) {
                self.wires.push([from, self.circuit.gate_of[landing as usize]]);
            }
            for passage in level.passages(spot) {
                meter.spend(4)?;
                self.add_passage(from, passage);
            }
        }
        Ok(())
    }

    fn add_passage(&mut self, from: Gate, passage: Passage) {
        let near = passage.doors.iter().filter_map(|door| self.near_doors.get(door));
        self.wires.extend(near.map(|&near| [from, near]));
        let to = self.circuit.gate_of[passage.to as usize];
        if from == to {
            return;
        }
        let when = self.level.logic.conditions().term(passage.when);
        let mut inputs = Vec::from_iter(when.map(|term| self.terms[term as usize]));
        inputs.extend(passage.doors.iter().map(|&door| self.doors[door as usize]));
        inputs.extend(self.level.toll(passage).iter().map(|&need| self.at_least(need)));
        let guard = self.all(inputs);
        let passed = self.all(vec![from, guard]);
        self.wires.push([passed, to]);
        if self.circuit.only_gathers && !self.level.has_warp() {
            self.passages.insert([from, to, guard], passed);
        }
    }

    fn finish(self) -> Circuit {
        let Self { mut circuit, wires, passages, .. } = self;
        let gates = circuit.thresholds.len();
        let leaving = Adjacency::new(gates, wires.len(), &|wire| wires[wire][0]);
        circuit.first_output.push(0);
        for gate in 0..gates as Gate {
            circuit.outputs.extend(leaving.at(gate).iter().map(|&wire| wires[wire as usize][1]));
            circuit.first_output.push(circuit.outputs.len() as u32);
        }
        circuit.tests.iter_mut().for_each(|tests| tests.sort_unstable());
        circuit.drops = drops(&circuit, &passages);
        circuit
    }
}

/// A passage is none if one leads back that has no guard, or the same guard with no `not` in it.
fn drops(circuit: &Circuit, passages: &FxHashMap<[Gate; 3], Gate>) -> Vec<Drop> {
    let mut can_shut = vec![false; circuit.thresholds.len()];
    for absence in &circuit.absences {
        let tests = circuit.tests[absence.1 as usize].iter();
        tests.for_each(|test| can_shut[test.1 as usize] = true);
    }
    for gate in circuit.always..can_shut.len() as Gate {
        if can_shut[gate as usize] {
            circuit.outputs(gate).iter().for_each(|&output| can_shut[output as usize] = true);
        }
    }
    let mut drops = Vec::new();
    for (&[from, to, guard], &passage) in passages {
        let leads_back = |guard| passages.contains_key(&[to, from, guard]);
        if !(leads_back(circuit.always) || (leads_back(guard) && !can_shut[guard as usize])) {
            drops.push(Drop { from, passage, to });
        }
    }
    drops.sort_unstable();
    drops
}

/// Gives gates from `first` on to the places that have none, and says where those gates end. Bare
/// places share one if unguarded passages join them both ways.
fn number_bare_places(
    level: &Model,
    gate_of: &mut [Gate],
    first: Gate,
    meter: &mut Meter,
) -> Result<Gate, Exhausted> {
    meter.budget.ensure_room(size_of_val(gate_of))?;
    let mut zones = DisjointSets::new(gate_of.len());
    let is_bare = |spot: Spot| {
        gate_of[spot as usize] == NO_GATE
            && !level.has(spot, mark::WALL | mark::EXIT)
            && !level.mechanics.has(spot, feature::TOLL | feature::TELEPORT)
    };
    let free_from = |spot| level.passages(spot).filter(|it| it.guard().is_empty()).map(|it| it.to);
    for spot in (0..gate_of.len() as Spot).filter(|&spot| is_bare(spot)) {
        for other in free_from(spot).filter(|&other| other < spot && is_bare(other)) {
            meter.spend(8)?;
            // A hub of many passages is not searched again for each of them.
            if free_from(other).take(64).any(|back| back == spot) {
                zones.join(spot, other);
            }
        }
    }
    let mut next = first;
    for spot in (0..gate_of.len() as Spot).filter(|&spot| !level.has(spot, mark::WALL)) {
        let zone = zones.first_of(spot) as usize;
        if gate_of[zone] == NO_GATE {
            gate_of[zone] = next;
            next += 1;
        }
        gate_of[spot as usize] = gate_of[zone];
    }
    Ok(next)
}
