//! Grades an agent that errs now and then, by asking the oracle about each of its moves.
//!
//! `cargo run --example maze_oracle`

use moonring::Budget;
use moonring::maze::{Level, Oracle};

/// The agent takes the first legal move on every fifth step, and a best one otherwise.
const LAPSE: usize = 5;

fn main() -> moonring::Result<()> {
    let mut oracle = Oracle::new(Level::parse(include_str!("levels/moonrise.txt"))?);
    let level = oracle.level().clone();
    let budget = Budget::new();
    let mut state = level.start();
    let fewest = oracle.steps_left(&state, &budget)?.expect("the level can be solved");

    let mut steps = 0;
    let mut best_steps = 0;
    while !level.is_finished(&state) {
        steps += 1;
        let best = oracle.best_moves(&state, &budget)?;
        let step = if steps % LAPSE == 0 { level.moves(&state)[0] } else { best[0] };
        best_steps += usize::from(best.contains(&step));
        level.step(&mut state, step)?;
    }
    println!("The agent took {steps} steps where {fewest} would do; {best_steps} were best moves.");
    Ok(())
}
