//! Trees of corridors whose doors force an order on a dozen keys, against a plain search from key to key.

use std::collections::{HashMap, VecDeque};

use moonring::maze::{Goal, GridBuilder, Level, solve, verify};
use moonring::{Budget, Exhausted};
use moonring_core::Random;
use moonring_solve::{Method, methods_planned, solve_by};
use moonring_testing::cases;
use proptest::prelude::*;

const COLUMNS: usize = 15;
const CELLS: usize = COLUMNS * COLUMNS;

struct Vault {
    is_open: Vec<bool>,
    /// The kinds that lie on each cell, and those that its door needs.
    keys: Vec<u32>,
    doors: Vec<u32>,
    starts: Vec<usize>,
    exit: usize,
    goal: Goal,
}

fn neighbours(cell: usize, steps: usize) -> impl Iterator<Item = usize> {
    let near = [
        cell.wrapping_sub(steps * COLUMNS),
        cell + steps * COLUMNS,
        cell.wrapping_sub(steps),
        cell + steps,
    ];
    let is_in_line =
        move |to: &usize| to / COLUMNS == cell / COLUMNS || to % COLUMNS == cell % COLUMNS;
    near.into_iter().filter(|&to| to < CELLS).filter(is_in_line)
}

/// Grows trees from some roots, and gives the cell before each.
fn grow(random: &mut Random, mut ends: Vec<usize>, is_open: &mut [bool]) -> HashMap<usize, usize> {
    let mut before = HashMap::new();
    for &root in &ends {
        is_open[root] = true;
    }
    while !ends.is_empty() {
        let index = if random.chance(1, 2) { ends.len() - 1 } else { random.below(ends.len()) };
        let cell = ends[index];
        let near = neighbours(ends[index], 2);
        let near: Vec<_> = near.filter(|&to| !is_open[to]).collect();
        if near.is_empty() {
            ends.remove(index);
        } else {
            let to = *ends.push_mut(*random.pick(&near));
            (is_open[to], is_open[cell.midpoint(to)]) = (true, true);
            before.extend([(to, cell.midpoint(to)), (cell.midpoint(to), cell)]);
        }
    }
    before
}

impl Vault {
    /// The trees grow from the corners of a room, or each from a walker. Nearly every door lies on
    /// the way to a later key than its own, and a few vaults have loops.
    fn new(random: &mut Random) -> Self {
        let mut is_open = vec![false; CELLS];
        let centre = CELLS / 2;
        let mut roots = vec![
            centre - COLUMNS - 1,
            centre + COLUMNS + 1,
            centre - COLUMNS + 1,
            centre + COLUMNS - 1,
        ];
        let starts = if random.chance(1, 3) {
            neighbours(centre, 1).chain([centre]).for_each(|cell| is_open[cell] = true);
            vec![centre]
        } else {
            roots.truncate(1 + random.below(3));
            roots.clone()
        };
        let before = grow(random, roots, &mut is_open);
        let way_to = |cell| std::iter::successors(Some(cell), |cell| before.get(cell).copied());
        let cells: Vec<_> = (0..CELLS).filter(|&cell| is_open[cell]).collect();
        let is_tip = |cell: &usize| before.values().all(|other| other != cell);
        let tips: Vec<_> = cells.iter().copied().filter(is_tip).collect();
        let mut keys = vec![0; CELLS];
        let mut doors = vec![0; CELLS];
        let mut passed = Vec::new();
        for kind in 0..14 - starts.len() {
            let places = if random.chance(3, 4) { &tips } else { &cells };
            let cell = *random.pick(places);
            let new: Vec<_> = way_to(cell).filter(|cell| !passed.contains(cell)).collect();
            for _ in (0..random.below(3)).filter(|_| kind > 0 && !new.is_empty()) {
                doors[*random.pick(&new)] |= 1 << random.below(kind);
            }
            keys[cell] |= 1 << kind;
            passed.extend(new.into_iter().chain(starts.iter().copied()));
        }
        doors[*random.pick(&cells)] |= u32::from(random.chance(1, 4)) << random.below(10);
        (0..*random.pick(&[0, 0, 0, 3])).for_each(|_| is_open[random.below(CELLS)] = true);
        let goal =
            *random.pick(&[Goal::Keys, Goal::Keys, Goal::Keys, Goal::KeysThenExit, Goal::Exit]);
        Self { is_open, keys, doors, starts, exit: *random.pick(&cells), goal }
    }

    fn level(&self) -> Level {
        let mut grid = GridBuilder::new(COLUMNS, COLUMNS).unwrap();
        let names = |kinds: u32| {
            (0..14).filter(move |kind| kinds >> kind & 1 == 1).map(|kind| kind.to_string())
        };
        for (cell, &is_open) in self.is_open.iter().enumerate() {
            let row = cell / COLUMNS;
            let column = cell % COLUMNS;
            names(self.keys[cell]).for_each(|kind| _ = grid.key(row, column, &kind));
            names(self.doors[cell]).for_each(|kind| _ = grid.door(row, column, [(&*kind, 1)]));
            self.starts.contains(&cell).then(|| grid.start(row, column));
            (!is_open).then(|| grid.wall(row, column));
        }
        grid.exit(self.exit / COLUMNS, self.exit % COLUMNS).goal(self.goal);
        grid.build().unwrap()
    }

    /// The least, over each walker and each new key or the exit that it can walk to, of those steps and the rest.
    fn fewest_steps(
        &self,
        walkers: &[usize],
        held: u32,
        known: &mut HashMap<(Vec<usize>, u32), Option<usize>>,
    ) -> Option<usize> {
        let held = walkers.iter().fold(held, |held, &cell| held | self.keys[cell]);
        let has_keys = self.goal == Goal::Exit || self.keys.iter().all(|keys| keys & !held == 0);
        if has_keys && (self.goal == Goal::Keys || walkers.contains(&self.exit)) {
            return Some(0);
        } else if let Some(&steps) = known.get(&(walkers.to_vec(), held)) {
            return steps;
        }
        let mut totals = Vec::new();
        for (walker, &from) in walkers.iter().enumerate() {
            let mut queue = VecDeque::from([(from, 0)]);
            let mut is_new = self.is_open.clone();
            while let Some((cell, steps)) = queue.pop_front() {
                if self.keys[cell] & !held != 0 || (has_keys && cell == self.exit) {
                    let mut after = walkers.to_vec();
                    after[walker] = cell;
                    totals.extend(self.fewest_steps(&after, held, known).map(|rest| steps + rest));
                } else {
                    let near = neighbours(cell, 1).filter(|&to| self.doors[to] & !held == 0);
                    queue.extend(
                        near.filter(|&to| std::mem::take(&mut is_new[to]))
                            .map(|to| (to, steps + 1)),
                    );
                }
            }
        }
        *known.entry((walkers.to_vec(), held)).or_insert(totals.into_iter().min())
    }
}

proptest! {
    #![proptest_config(cases(2000))]

    #[test]
    fn trees_agree_with_the_plain_search(seed: u64) {
        let vault = Vault::new(&mut Random::new(seed));
        let level = vault.level();
        let fewest = vault.fewest_steps(&vault.starts, 0, &mut HashMap::new());
        for method in [Method::Tree, Method::KeyAstar] {
            for solution in solve_by(&level, method, &Budget::new()) {
                prop_assert_eq!(solution.steps(), fewest, "{:?}", method);
                let is_valid = |route| verify(&level, route).unwrap().is_valid();
                prop_assert!(solution.route().is_none_or(|route| is_valid(route.as_str())));
            }
        }
    }
}

#[test]
fn most_of_those_vaults_are_folded() {
    let rounds =
        |seed| methods_planned(&Vault::new(&mut Random::new(seed)).level(), &Budget::new());
    assert!((0..100).filter(|&seed| rounds(seed) == [(Method::Tree, false)]).count() > 60);
}

#[test]
fn a_search_that_runs_out_gives_a_legal_route_and_a_bound() {
    let level = Level::parse("@....a....\n..b......c\n......d...\ne.........\n....f...g.").unwrap();
    assert_eq!(methods_planned(&level, &Budget::new()), [(Method::Tree, false)]);
    let fewest = solve_by(&level, Method::KeyAstar, &Budget::new())[0].steps();
    let within = |bytes| solve(&level, &Budget::new().with_memory_limit(bytes));
    let mut solutions = (0..20_000).step_by(500).map(within);
    let stopped = solutions.find(|solution| solution.route().is_some()).unwrap();
    assert_eq!(stopped.exhausted(), Some(Exhausted::Memory));
    assert!(verify(&level, stopped.route().unwrap().as_str()).unwrap().is_valid());
    assert!(stopped.lower_bound() > Some(1) && stopped.lower_bound() <= fewest);
    assert_eq!(solutions.next_back().unwrap().steps(), fewest);
}
