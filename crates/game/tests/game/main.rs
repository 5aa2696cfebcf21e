//! The games engine against plain oracles.

mod custom;
mod draw;
mod growing;
mod heap;
mod misere;
mod oracle;
mod outside;
mod plot;
mod rig;
mod rules;
mod solve;
mod surface;

use moonring::Budget;
use moonring::game::{self, Part, Solution};

fn parts(text: &str) -> Vec<Part> {
    text.split_whitespace().map(|part| part.parse().unwrap()).collect()
}

fn solve(text: &str) -> Solution {
    game::solve(&parts(text), &Budget::new()).unwrap()
}

/// The values from the least size up to `up_to`.
fn values(rules: &str, up_to: usize) -> Vec<u64> {
    let values = game::values(&rules.parse().unwrap(), up_to as u64, &Budget::new()).unwrap();
    values.iter().map(|(_, value)| value).collect()
}
