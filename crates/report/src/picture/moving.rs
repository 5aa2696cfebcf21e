//! Blocks, and what a place does to them and to walkers: plates, ice, resets, tolls and teleports.

use std::fmt::Write;

use moonring_core::text::listed;
use moonring_level::model::{Condition, Grid, Need, Passage, Spot, feature};

use super::board::{CELL, Point, centre};
use super::colour::Colour;
use super::drawing::{Drawing, ShownWalk};
use super::fit::shortened;
use super::key::Item;
use super::symbols::{self, put};
use super::things::title;

/// How many names of plates and targets the key to a picture has.
const MOST_COUNTERS: usize = 16;
pub(super) const DEAD: &str = "a block here can reach no plate that needs it";

/// A feature of places, its character in a terminal, and its name. The first that a cell has is shown.
pub(super) const FEATURES: [(u8, char, &str); 7] = [
    (feature::TELEPORT, '◐', "teleport"),
    (feature::TOLL, '¤', "toll"),
    (feature::RESETS, '↺', "resets the blocks"),
    (feature::PLATE, '◌', "plate"),
    (feature::TARGET, '◎', "target"),
    (feature::LANDING, '◑', "landing"),
    (feature::ICE, '≈', "ice"),
];

impl Drawing<'_> {
    /// The numbers of the plates and targets, as conditions know them.
    fn counters(&self) -> std::ops::Range<u32> {
        let first = self.level.flag_numbers().end;
        first..first + self.level.logic.counters.len() as u32
    }

    /// Each plate and target, with its symbol.
    pub(super) fn plates(&self) -> impl Iterator<Item = (Spot, String)> {
        self.counters().zip(&self.level.logic.counters).flat_map(move |(number, counter)| {
            counter.places.iter().map(move |&spot| {
                let is_plate = counter.plates.binary_search(&spot).is_ok();
                let symbol = symbols::pad(self.colour(number), is_plate);
                (spot, title(&pad_name(&counter.name, is_plate)) + &symbol)
            })
        })
    }

    /// A coin with the first kind that a toll takes.
    pub(super) fn toll(&self, needs: &[Need]) -> Option<String> {
        let &first = needs.first()?;
        let words = |need: &Need| format!("{} {}", need.count, self.level.kind_name(need.kind));
        let tag = self.tag(first.kind, self.letters.key(first.kind), first.count as usize);
        let symbol = symbols::toll(&format!("−{tag}"), self.colour(first.kind));
        Some(title(&format!("toll: {}", listed(needs.iter().map(words), 8))) + &symbol)
    }

    /// What the route is drawn over: plates, targets, and a thread from each teleport to its landing.
    pub(super) fn moving_floor(&self, grid: &Grid) -> String {
        let plates = self.plates().map(|(spot, symbol)| put(&symbol, centre(grid, spot), 1.0, ""));
        let threads = self.level.mechanics.teleports.iter();
        let threads =
            threads.map(|(&from, &to)| symbols::thread(centre(grid, from), centre(grid, to)));
        plates.chain(threads).collect()
    }

    /// What lies over the route: resets, tolls, teleports, landings and blocks.
    pub(super) fn moving_things(&self, grid: &Grid, zoom: f64) -> String {
        let level = self.level;
        let mechanics = &level.mechanics;
        let mut landings: Vec<Spot> = mechanics.teleports.values().copied().collect();
        landings.sort_unstable();
        landings.dedup();
        let number = |spot| landings.binary_search(&spot).ok().map(|index| index + 1);
        let mut markup = String::new();
        for spot in
            mechanics.places(feature::RESETS | feature::TOLL | feature::TELEPORT | feature::LANDING)
        {
            let has = |feature| mechanics.has(spot, feature);
            let entry = Passage { way: 0, to: spot, doors: &[], when: Condition::ALWAYS };
            let symbols = [
                has(feature::TELEPORT)
                    .then(|| title("teleport") + &symbols::teleport(number(level.landing(spot)))),
                self.toll(level.toll(entry)),
                has(feature::RESETS).then(|| title("resets the blocks") + &symbols::resets()),
                has(feature::LANDING).then(|| title("landing") + &symbols::landing(number(spot))),
            ];
            // The first thing on a cell has its middle, and the others go to a corner.
            let mut is_free = level.marks[spot as usize] == 0 && !level.starts.contains(&spot);
            for symbol in symbols.into_iter().flatten() {
                let (shift, size) = if is_free { (0.0, 1.0) } else { (9.0, 0.62) };
                markup +=
                    &put(&symbol, centre(grid, spot) + Point(shift, shift) * zoom, zoom * size, "");
                is_free = false;
            }
        }
        for (index, &spot) in mechanics.blocks.iter().enumerate() {
            let number = format!(" data-block=\"{index}\"");
            markup += &put(&(title("block") + &symbols::block()), centre(grid, spot), 1.0, &number);
        }
        markup
    }

    /// An outline of each block that a walk has moved, where it ends.
    pub(super) fn block_ends(&self, grid: &Grid, number: usize, shown: &ShownWalk) -> String {
        let mut markup = String::new();
        for &end in self.moved_blocks(shown) {
            markup += &put(&symbols::block_end(shown.is_soft_lock), centre(grid, end), 1.0, "");
        }
        if !markup.is_empty() {
            markup.insert_str(0, &format!("<g data-walk=\"{number}\">\n"));
            _ = writeln!(markup, "</g>");
        }
        markup
    }

    fn moved_blocks<'w>(&self, shown: &'w ShownWalk) -> impl Iterator<Item = &'w Spot> {
        let firsts = &self.level.mechanics.blocks;
        shown.walk.blocks.iter().filter(|end| firsts.binary_search(end).is_err())
    }

    /// Their part of the key to an SVG picture.
    pub(super) fn moving_key(&self) -> Vec<Item> {
        let mechanics = &self.level.mechanics;
        let floor = |colour| symbols::tile(Point(20.0, 20.0), 3.0, &format!("fill=\"{colour}\""));
        let moved = self.walks.first().filter(|shown| self.moved_blocks(shown).next().is_some());
        let end = symbols::block_end(moved.is_some_and(|shown| shown.is_soft_lock));
        let signs = [
            (!mechanics.blocks.is_empty(), symbols::block(), "block"),
            (moved.is_some(), end, "where a block ends"),
            (!self.dead_cells.is_empty(), symbols::dead(20.0), DEAD),
            (mechanics.uses(feature::ICE), floor(Colour::ICE), "ice"),
            (mechanics.uses(feature::RESETS), symbols::resets(), "resets the blocks"),
            (mechanics.uses(feature::TOLL), symbols::toll("−", Colour::RULE), "toll"),
            (mechanics.uses(feature::TELEPORT), symbols::teleport(None), "teleport"),
            (mechanics.uses(feature::LANDING), symbols::landing(None), "landing"),
        ];
        let signs = signs.into_iter().filter(|sign| sign.0);
        let signs = signs.map(|(_, symbol, name)| (vec![symbol], name.to_owned()));
        let counters = self.counters().zip(&self.level.logic.counters).take(MOST_COUNTERS);
        let plates = counters.map(|(number, counter)| {
            let is_plate = !counter.plates.is_empty();
            (vec![symbols::pad(self.colour(number), is_plate)], pad_name(&counter.name, is_plate))
        });
        signs.chain(plates).collect()
    }

    /// The hatching of the dead cells.
    pub(super) fn dead_floor(&self, grid: &Grid) -> String {
        let hatch = |&spot| put(&symbols::dead(CELL), centre(grid, spot), 1.0, " class=\"dead\"");
        self.dead_cells.iter().map(hatch).collect()
    }
}

fn pad_name(name: &str, is_plate: bool) -> String {
    let noun = if is_plate { "plate" } else { "target" };
    if name == noun { noun.to_owned() } else { format!("{noun} {}", shortened(name, 32)) }
}
