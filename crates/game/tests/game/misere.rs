//! Misère play, against its definition.

use std::collections::HashMap;

use moonring::game::{self, Custom, MoveList, Part, Solution, Winner};
use moonring::{Budget, ErrorKind, Exhausted};
use proptest::prelude::*;

use crate::oracle::{HeapGame, heap_games, octal_games};
use crate::parts;

/// For each game, the moves of each of its positions.
type Games = Vec<Vec<Vec<Vec<usize>>>>;
/// A game and a position of it.
type Position = (usize, usize);

/// Whoever cannot move wins.
struct Definition {
    games: Games,
    known: HashMap<Vec<Position>, bool>,
}

impl Definition {
    fn of_heaps(games: &[HeapGame], largest: usize) -> Self {
        let moves = |game: &HeapGame| (0..=largest).map(|heap| game.moves(heap)).collect();
        Self { games: games.iter().map(moves).collect(), known: HashMap::new() }
    }

    /// Each move as its part, its place in that part's list, and the sum that it leaves.
    fn moves(&self, sum: &[Position]) -> Vec<(usize, usize, Vec<Position>)> {
        let mut moves = Vec::new();
        for (part, &(game, position)) in sum.iter().enumerate() {
            for (index, leaves) in self.games[game][position].iter().enumerate() {
                let mut after = sum.to_vec();
                after.splice(part..=part, leaves.iter().map(|&left| (game, left)));
                after.sort_unstable();
                moves.push((part, index, after));
            }
        }
        moves
    }

    fn wins(&mut self, sum: &[Position]) -> bool {
        if !self.known.contains_key(sum) {
            let moves = self.moves(sum);
            let wins = moves.is_empty() || moves.iter().any(|(.., after)| !self.wins(after));
            self.known.insert(sum.to_vec(), wins);
        }
        self.known[sum]
    }

    /// The winner, the one move and the list of all moves must be those of the definition.
    fn check(&mut self, sum: &[Position], solution: &Solution) {
        assert_eq!(solution.winner() == Winner::First, self.wins(sum), "{solution:?}");
        let winning = self.moves(sum).into_iter().filter(|(.., after)| !self.wins(after));
        let expected: Vec<_> = winning.map(|(part, index, _)| (part, index)).collect();
        let plain = |found: &game::Move| {
            let (game, position) = sum[found.part()];
            let leaves =
                found.leaves().map(|it| it.iter().map(|&n| n as usize).collect::<Vec<_>>());
            let is_it = |listed| Some(listed) == leaves.as_ref();
            let index = found.index().or_else(|| self.games[game][position].iter().position(is_it));
            (found.part(), index.unwrap())
        };
        let mut found: Vec<_> =
            solution.winning_moves(&Budget::new()).map(|found| plain(&found.unwrap())).collect();
        found.sort_unstable();
        assert_eq!(found, expected, "{solution:?}");
        let best = solution.winning_move().map(plain);
        assert!(best.map_or(expected.is_empty(), |best| expected.contains(&best)), "{solution:?}");
    }
}

fn solve(parts: &[Part]) -> Solution {
    game::solve_misere(parts, &Budget::new()).unwrap()
}

fn check_heaps(games: &[HeapGame], sum: &[Position]) {
    let name = |&(game, heap): &Position| format!("{}:{heap}", games[game].name()).parse().unwrap();
    let largest = sum.iter().map(|&(_, heap)| heap).max().unwrap_or(0);
    Definition::of_heaps(games, largest)
        .check(sum, &solve(&sum.iter().map(name).collect::<Vec<_>>()));
}

/// Positions whose moves leave up to two earlier ones.
fn own_games() -> impl Strategy<Value = Vec<Vec<Vec<usize>>>> {
    let moves = |position: usize| {
        let leaves = prop::collection::vec(0..position.max(1), 1..3);
        prop::collection::btree_set(leaves, 0..=position.min(3)).prop_map(Vec::from_iter)
    };
    (0..7).map(moves).collect::<Vec<_>>()
}

proptest! {
    #![proptest_config(moonring_testing::cases(400))]

    #[test]
    fn sums_of_one_octal_game(game in octal_games(4), heaps in prop::collection::vec(0..13_usize, 0..4)) {
        check_heaps(&[game], &heaps.into_iter().map(|heap| (0, heap)).collect::<Vec<_>>());
    }

    #[test]
    fn one_larger_heap(game in heap_games(), heap in 10..26_usize) {
        check_heaps(&[game], &[(0, heap)]);
    }

    #[test]
    fn sums_of_any_games(sum in prop::collection::vec((heap_games(), 0..10_usize), 1..4)) {
        let (games, heaps): (Vec<_>, Vec<_>) = sum.into_iter().unzip();
        check_heaps(&games, &heaps.into_iter().enumerate().collect::<Vec<_>>());
    }

    #[test]
    fn games_of_ones_own(own in own_games(), other in 0..7_usize, game in heap_games(), heap in 0..6_usize) {
        let budget = Budget::new();
        let mut lines = vec!["0\n1\n2\n3\n4\n5\n6\nunused end".to_owned()];
        for (from, leaves) in own.iter().enumerate().flat_map(|(n, it)| it.iter().map(move |to| (n, to))) {
            lines.push(format!("{from} {}", leaves.iter().map(usize::to_string).collect::<Vec<_>>().join(" + ")));
        }
        let list = MoveList::parse(&lines.join("\n"), &budget).unwrap();
        let parts = [
            Custom::new(|&at: &usize| own[at].clone()).misere_part(&6, "6", &budget).unwrap(),
            list.part(&other.to_string()).unwrap(),
            format!("{}:{heap}", game.name()).parse().unwrap(),
        ];
        let mut definition = Definition::of_heaps(&[game], heap);
        definition.games.push(own.clone());
        definition.check(&[(1, 6), (1, other), (0, heap)], &solve(&parts));
    }
}

#[test]
fn every_small_sum_of_kayles_beside_laskers_nim() {
    let games = [HeapGame::code("0.77"), HeapGame::Lasker];
    let mut definition = Definition::of_heaps(&games, 12);
    for (a, b, c) in (0..13 * 13 * 8).map(|n| (n % 13, n / 13 % 13, n / 169)).filter(|n| n.0 <= n.1)
    {
        let solution = solve(&parts(&format!("kayles:{a} kayles:{b} lasker:{c}")));
        definition.check(&[(0, a), (0, b), (1, c)], &solution);
    }
}

#[test]
fn heaps_of_any_size() {
    let best = |sum: &str| {
        let solution = solve(&parts(sum));
        assert_eq!(solution.winner() == Winner::First, solution.winning_move().is_some(), "{sum}");
        solution
            .winning_move()
            .map(|it| (it.part(), it.leaves().map_or(it.edges(), |left| left.first().copied())))
    };
    let most = game::LARGEST_SIZE;
    assert_eq!(best("1e18 1e18"), None);
    assert_eq!(best("1 1 1e18"), Some((2, Some(1))));
    assert_eq!(best("1 torus:1e18"), Some((1, Some(3 * most))));
    assert_eq!(best("sphere:1e18"), Some((0, Some(3 * most - 7))));
    // Whoever takes the last match loses, so one more than a multiple of 4 is to be left.
    assert_eq!(best("subtract1-3:1e18"), Some((0, Some(most - 3))));
    assert_eq!(best("subtract1-3:999999999999999997"), None);
    // The losing heaps are 1 and 3 modulo 7, and 10^18 is 1.
    assert_eq!(best("subtract1,3,4:1e18"), None);
    assert_eq!(best("subtract1,3,4:999999999999999999"), Some((0, Some(most - 5))));
    assert_eq!(best("lasker:1e18 nim:999999999999999999"), None);
    assert_eq!(best("lasker:1e18 2"), Some((0, Some(2))));
    // Beside a wild part too: just one Nim heap makes Kayles' row of 5 lose.
    let mut definition = Definition::of_heaps(&[HeapGame::code("0.77"), HeapGame::Nim], 9);
    let losing = (0..9).find(|&heap| !definition.wins(&[(0, 5), (1, heap)])).unwrap();
    assert_eq!(best("kayles:5 1e18"), Some((1, Some(losing as u64))));
}

#[test]
fn many_tame_parts_need_no_search() {
    let sum = parts(&format!("{}kayles:4 0.77:3", "1 ".repeat(100_000)));
    assert!(solve(&sum).winning_move().is_some_and(|best| best.part() >= 100_000));
}

#[test]
fn a_deep_wild_game_needs_no_deep_stack() {
    // Only forced moves lead down to Kayles' row of 5, which the first player wins.
    let kayles = HeapGame::code("0.77");
    let mut game =
        Custom::new(|&n: &usize| if n > 5 { vec![vec![n - 1]] } else { kayles.moves(n) });
    let mut winner = |n| solve(&[game.misere_part(&n, "n", &Budget::new()).unwrap()]).winner();
    assert_eq!((winner(200_005), winner(200_006)), (Winner::First, Winner::Second));
}

#[test]
fn what_cannot_be_decided_is_an_error() {
    let small = Budget::new().with_memory_limit(4 << 20);
    for sum in ["kayles:1e18", "kayles:100000", "kayles:5 1e17 1e18", "kayles:5 lasker:1e18"] {
        let error = game::solve_misere(&parts(sum), &small).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Exhausted(Exhausted::Memory), "{sum}");
    }
    let part = Custom::new(|_: &u8| vec![]).part(&0, "0", &small).unwrap();
    assert!(game::solve_misere(&[part], &small).unwrap_err().message().contains("misere_part"));
}

#[test]
fn the_checker_tells_misere_play_from_normal() {
    let misere = solve(&parts("5"));
    let normal = crate::solve("5");
    assert!(misere.is_misere() && !misere.verify(normal.winning_move().unwrap()));
    assert!(!normal.is_misere() && !normal.verify(misere.winning_move().unwrap()));
}
