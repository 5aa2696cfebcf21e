//! Winners and winning moves.

use std::time::Duration;

use moonring::game::{self, Move, Winner};
use moonring::{Budget, Exhausted};
use proptest::prelude::*;

use crate::oracle::{HeapGame, heap_games};
use crate::solve;

const HUGE: u64 = game::LARGEST_SIZE;

proptest! {
    #![proptest_config(moonring_testing::cases(300))]

    #[test]
    fn the_winning_moves_are_all_that_leave_0(
        sum in prop::collection::vec((heap_games(), prop_oneof![0..12_usize, 0..250_usize]), 1..4),
    ) {
        let tables: Vec<_> = sum.iter().map(|(game, heap)| game.values(heap + 1)).collect();
        let total = sum.iter().zip(&tables).fold(0, |total, ((_, heap), g)| total ^ g[*heap]);
        let mut expected = Vec::new();
        for (part, ((game, heap), g)) in sum.iter().zip(&tables).enumerate() {
            for leaves in game.moves(*heap) {
                let value = leaves.iter().fold(0, |value, &left| value ^ g[left]);
                if total ^ g[*heap] == value {
                    expected.push((part, value, leaves.iter().map(|&left| left as u64).collect()));
                }
            }
        }

        let parts: Vec<_> =
            sum.iter().map(|(game, heap)| format!("{}:{heap}", game.name())).collect();
        let solution = solve(&parts.join(" "));
        let plain = |found: &Move| (found.part(), found.grundy(), found.leaves().unwrap().to_vec());
        let mut found: Vec<_> =
            solution.winning_moves(&Budget::new()).map(|found| plain(&found.unwrap())).collect();
        found.sort();
        expected.sort();
        prop_assert_eq!(solution.grundy(), total);
        prop_assert_eq!(solution.winner() == Winner::First, !expected.is_empty());
        prop_assert!(solution.winning_move().map_or(total == 0, |m| expected.contains(&plain(m))));
        prop_assert_eq!(found, expected);
    }

    #[test]
    fn huge_heaps_have_legal_winning_moves(below in 0..1000_u64, nim in 0..16_u64) {
        let known = HeapGame::code("0.77").values(84);
        let kayles = |heap: u64| known[if heap < 84 { heap } else { 72 + heap % 12 } as usize];
        let heap = HUGE - below;
        let solution = solve(&format!("kayles:{heap} nim:{nim}"));
        prop_assert_eq!(solution.grundy(), kayles(heap) ^ nim);
        for winning in solution.winning_moves(&Budget::new()).take(60).map(Result::unwrap) {
            let leaves = winning.leaves().unwrap();
            if winning.part() == 0 {
                prop_assert!(matches!(heap - leaves.iter().sum::<u64>(), 1 | 2));
                prop_assert_eq!(leaves.iter().fold(0, |sum, &left| sum ^ kayles(left)), nim);
            } else {
                prop_assert_eq!(leaves.iter().sum::<u64>(), kayles(heap));
            }
        }
    }
}

#[test]
fn a_huge_heap_with_few_winning_moves_lists_them_and_ends() {
    // No two values of Kayles XOR to 16, so only the Nim heap has a move.
    let solution = solve(&format!("kayles:{HUGE} nim:16"));
    let parts: Vec<_> = solution.winning_moves(&Budget::new()).map(|m| m.unwrap().part()).collect();
    assert_eq!(parts, [1]);
}

#[test]
fn endless_winning_moves_stop_with_the_budget() {
    let solution = solve(&format!("kayles:{HUGE}"));
    let budget = Budget::new().with_time_limit(Duration::from_millis(10));
    assert_eq!(solution.winning_moves(&budget).last(), Some(Err(Exhausted::Time)));
}

#[test]
fn the_checker_refuses_the_moves_of_other_sums() {
    let sums = ["nim:9 nim:5", "nim:4 nim:7", "kayles:9", "kayles:12", "torus:4", "sphere:3"];
    let solutions = sums.map(solve);
    for (own, solution) in solutions.iter().enumerate() {
        for (other, best) in solutions.iter().map(|s| s.winning_move().unwrap()).enumerate() {
            assert_eq!(solution.verify(best), own == other, "{best:?} in {}", sums[own]);
        }
    }
}

#[test]
fn with_nothing_to_play_the_second_player_wins() {
    for sum in ["", "nim:0", "0.0:7", "grundy:2 kayles:0"] {
        assert_eq!((solve(sum).winner(), solve(sum).winning_move()), (Winner::Second, None));
    }
}
