//! The fewest moves of a Sokoban level, by breadth-first search over (player, boxes) in a hash set,
//! skipping dead squares.

use moonring_level::model::{Level, Model, Spot, mark};
use rustc_hash::FxHashSet;

/// The boxes are a bit for each square that is not dead.
pub(crate) fn fewest_moves(level: &Level) -> Option<usize> {
    let level = Model::of(level);
    let offsets = level.grid()?.offsets();
    let is_floor = |spot: Spot| !level.has(spot, mark::WALL);
    let targets = &level.logic.counters[0].places;
    let mut bits = vec![0_u128; level.marks.len()];
    let mut pending = targets.clone();
    let mut live = 0;
    while let Some(square) = pending.pop() {
        if bits[square as usize] == 0 {
            bits[square as usize] = 1_u128.checked_shl(live).expect("at most 128 live squares");
            live += 1;
            for offset in offsets {
                let before = square.wrapping_add(offset);
                if is_floor(before) && is_floor(before.wrapping_add(offset)) {
                    pending.push(before);
                }
            }
        }
    }
    let set = |squares: &[Spot]| squares.iter().map(|&square| bits[square as usize]).sum::<u128>();
    let goal = set(targets);
    let mut layer = vec![(level.starts[0], set(&level.mechanics.blocks))];
    let mut seen: FxHashSet<_> = layer.iter().copied().collect();
    for moves in 0.. {
        for (player, boxes) in std::mem::take(&mut layer) {
            if boxes == goal {
                return Some(moves);
            }
            for offset in offsets {
                let next = player.wrapping_add(offset);
                let mut after = boxes;
                if boxes & bits[next as usize] != 0 {
                    let beyond = bits[next.wrapping_add(offset) as usize];
                    if beyond & !boxes == 0 {
                        continue;
                    }
                    after ^= bits[next as usize] | beyond;
                }
                if is_floor(next) && seen.insert((next, after)) {
                    layer.push((next, after));
                }
            }
        }
        if layer.is_empty() {
            break;
        }
    }
    None
}
