//! A game of your own: Cram, where players take turns to lay a domino on a board.

use moonring::Budget;
use moonring::game::{self, Custom};

const ROWS: u32 = 4;
const COLUMNS: u32 = 5;

/// A position is a bit for each free cell, and each move leaves one position.
fn moves(free: u32) -> Vec<Vec<u32>> {
    let across = (0..ROWS * COLUMNS).filter(|cell| cell % COLUMNS + 1 < COLUMNS).map(|c| 0b11 << c);
    let down = (0..(ROWS - 1) * COLUMNS).map(|cell| (1 | 1 << COLUMNS) << cell);
    let fitting = across.chain(down).filter(|domino| free & domino == *domino);
    fitting.map(|domino| vec![free ^ domino]).collect()
}

fn main() -> moonring::Result<()> {
    let budget = Budget::new();
    let empty = (1 << (ROWS * COLUMNS)) - 1;
    let board = Custom::new(|&free| moves(free)).part(&empty, "empty", &budget)?;
    let solution = game::solve(&[board], &budget)?;
    println!("Cram on {ROWS} by {COLUMNS} has the value {}", solution.grundy());
    if let Some(index) = solution.winning_move().and_then(game::Move::index) {
        let domino = empty ^ moves(empty)[index][0];
        println!("cover cells {} and {}", domino.trailing_zeros(), domino.ilog2());
    }
    Ok(())
}
