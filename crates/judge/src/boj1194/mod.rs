//! Problem 1194: out of the maze by moonrise.

mod boundaries;
mod edits;
mod families;
mod grid;
mod read;
mod sift;

use std::io::Read;
use std::time::Duration;

pub(super) use grid::Grid;
use grid::{EXIT, FLOOR, START, WALL};
use moonring_core::budget::Budget;
use moonring_core::error::Result;
use moonring_level::Level;
use moonring_solve::Solution;

use crate::rules::{Boundary, Family, Rules};
use crate::words::{Flaw, Words};

impl Rules for Grid {
    const ID: &str = "1194";
    const TITLE: &str = "out of the maze by moonrise";
    const TIME_LIMIT: Duration = Duration::from_secs(2);
    const MEMORY_LIMIT: usize = 128 << 20;
    const SMALL: usize = 30;
    const SAMPLES: &[&str] = &[
        "1 7\nf0.F..1\n",
        "5 5\n....1\n#1###\n.1.#0\n....A\n.1.#.\n",
        "7 8\na#c#eF.1\n.#.#.#..\n.#B#D###\n0....F.1\nC#E#A###\n.#.#.#..\nd#f#bF.1\n",
        "3 4\n1..0\n###.\n1...\n",
        "3 5\n..0..\n.###.\n..1.A\n",
        "4 5\n0....\n.#B#A\n.#.#.\nb#a#1\n",
        "1 11\nc.0.C.C.C.1\n",
        "3 6\n###...\n#0A.1a\n###...\n",
    ];
    const BOUNDARIES: &[Boundary<Self>] = boundaries::BOUNDARIES;
    const FAMILIES: &[Family<Self>] = families::FAMILIES;

    type Edit = edits::Edit;

    fn read(input: &mut dyn Read) -> Result<Self> {
        read::read(input)
    }

    fn text(&self) -> String {
        let mut text = format!("{} {}\n", self.rows(), self.columns);
        for row in self.cells.chunks(self.columns) {
            text.extend(row.iter().map(|&glyph| char::from(glyph)));
            text.push('\n');
        }
        text
    }

    fn answer(&self) -> String {
        format!("{}\n", self.fewest_steps())
    }

    fn check(&self, output: &mut Words<'_>) -> Result<(), Flaw> {
        let got = output.number("the number of steps")?;
        let expected = self.fewest_steps();
        if got == expected {
            return Ok(());
        }
        Err(Flaw::Wrong(format!("expected {expected}, but found {got}")))
    }

    fn explain(&self) -> String {
        match self.solution().route() {
            Some(route) => format!("a shortest route is {}", route.as_str()),
            None => "no exit can be reached".to_owned(),
        }
    }

    fn size(&self) -> usize {
        self.cells.len()
    }

    fn clutter(&self) -> u128 {
        let clutter = |&glyph: &u8| match glyph {
            FLOOR | START => 0,
            WALL => 1,
            EXIT => 2,
            letter => u128::from(letter.to_ascii_lowercase()),
        };
        self.cells.iter().map(clutter).sum()
    }

    fn edits(&self) -> Vec<Self::Edit> {
        edits::all(self)
    }

    fn edited(&self, edit: &Self::Edit) -> Option<Self> {
        Some(edit.apply(self)).filter(Self::is_valid)
    }
}

impl Grid {
    /// There are at most 160,000 states, so the search needs no limit and always has an answer.
    fn solution(&self) -> Solution {
        let level = Level::parse(&self.text()).expect("a grid of 1194 is a level");
        moonring_solve::solve(&level, &Budget::new().with_jobs(1).with_memory_limit(usize::MAX))
    }

    fn fewest_steps(&self) -> i64 {
        self.solution().steps().map_or(-1, |steps| steps as i64)
    }
}
