//! Users' own games.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use moonring::game::{self, Custom, CustomError, MoveList};
use moonring::{Budget, Exhausted};
use proptest::prelude::*;

use crate::oracle::{HeapGame, heap_games};

proptest! {
    #![proptest_config(moonring_testing::cases(60))]

    #[test]
    fn a_function_or_a_text_has_the_same_values(game in heap_games(), heap in 0..40_usize) {
        let moves = |&heap: &usize| game.moves(heap);
        let budget = Budget::new();
        let expected = game.values(heap + 1)[heap];
        prop_assert_eq!(Custom::new(moves).grundy(&heap, &budget), Ok(expected));

        let mut lines = vec![heap.to_string()];
        for from in 0..=heap {
            for leaves in game.moves(from) {
                let leaves: Vec<_> = leaves.iter().map(usize::to_string).chain(["end".into()]).collect();
                lines.push(format!("{from} {}", leaves.join(" + ")));
            }
        }
        let list = MoveList::parse(&lines.join("\n"), &budget).unwrap();
        let solution = game::solve(&[list.part(&heap.to_string()).unwrap()], &budget).unwrap();
        let built_in = crate::solve(&format!("{}:{heap}", game.name()));
        prop_assert_eq!(solution.grundy(), expected);
        let count = |solution: &game::Solution| solution.winning_moves(&budget).count();
        prop_assert_eq!(count(&solution), count(&built_in));
    }
}

#[test]
fn a_deep_game_needs_no_deep_stack_and_expands_each_position_once() {
    let calls = AtomicUsize::new(0);
    let mut game = Custom::new(|&n: &u32| {
        calls.fetch_add(1, Relaxed);
        (n.saturating_sub(2)..n).map(|left| vec![left]).collect()
    });
    assert_eq!(game.grundy(&400_000, &Budget::new()), Ok(400_000 % 3));
    assert_eq!(game.grundy(&5, &Budget::new()), Ok(2));
    assert_eq!(calls.load(Relaxed), 400_001);
}

#[test]
fn a_cycle_is_shown_without_the_way_to_it() {
    let mut game = Custom::new(|&n: &u8| vec![vec![if n == 5 { 3 } else { n + 1 }]]);
    let error = game.grundy(&0, &Budget::new()).unwrap_err();
    assert_eq!(error, CustomError::Cycle(vec![3, 4, 5, 3]));
    assert!(error.to_string().ends_with("3 -> 4 -> 5 -> 3"));
    assert_eq!(game.grundy(&4, &Budget::new()), Err(CustomError::Cycle(vec![4, 5, 3, 4])));

    let mut long = Custom::new(|&n: &u32| vec![vec![(n + 1) % 1000]]);
    let message = long.grundy(&0, &Budget::new()).unwrap_err().to_string();
    assert!(message.contains("9 -> (981 more) -> 991"), "{message}");
}

#[test]
fn the_game_outlives_a_failure_of_its_function() {
    let broken = AtomicBool::new(true);
    let mut game = Custom::fallible(|word: &String| match word.len() {
        2 if broken.swap(false, Relaxed) => Err("too short"),
        len => Ok((0..len).map(|cut| vec![word[..cut].to_owned()]).collect()),
    });
    let word = "moonring".to_owned();
    assert_eq!(game.grundy(&word, &Budget::new()), Err(CustomError::Moves("too short")));
    assert_eq!(game.grundy(&word, &Budget::new()), Ok(8));
}

#[test]
fn an_endless_game_stops_at_the_memory_limit() {
    let mut game = Custom::new(|&n: &u64| vec![vec![n + 1]]);
    let error = game.grundy(&0, &Budget::new().with_memory_limit(1 << 20));
    assert_eq!(error, Err(CustomError::Exhausted(Exhausted::Memory)));
}

#[test]
fn a_move_written_twice_is_one_move() {
    let budget = Budget::new();
    let list = MoveList::parse("a b\na b # again\na c#1\n", &budget).unwrap();
    let solution = game::solve(&[list.part("a").unwrap()], &budget).unwrap();
    let leaves = |index: Option<usize>| list.leaves("a", index.unwrap()).unwrap();
    let moves: Vec<_> =
        solution.winning_moves(&budget).map(|m| leaves(m.unwrap().index())).collect();
    assert_eq!(moves, [["b"], ["c#1"]]);
}

/// Each position, followed by what each of its moves leaves.
fn read(text: &str) -> String {
    let list = MoveList::parse(text, &Budget::new()).unwrap();
    let moves = |name| {
        (0..).map_while(|index| Some(list.leaves(name, index)?.join(" "))).collect::<Vec<_>>()
    };
    list.positions().map(|name| format!("{name} {:?}", moves(name))).collect::<Vec<_>>().join(" ")
}

#[test]
fn moves_read_as_people_write_them() {
    let expected = r#"a ["b c", "c"] b ["c"] c []"#;
    for text in [
        "a b + c\na c\nb c",
        "a b+c\na c\nb c",
        "a b+ c\na\tc\nb c",
        "a,b+c\na,c\nb,c",
        "a,b +c,\na,c,\nb,c,",
        "a, b + c\na, c\nb , c",
        "a;b + c\na;c\nb c;",
        "a -> b + c\na->c\nb → c",
        "a: b+c\na => c\nb|c",
        "# a table\nFrom,To\na,b+c\na,c\nb,c",
        "\u{feff}source target\r\na b+c\r\na c\r\nb c\r\n\u{1a}",
    ] {
        assert_eq!(read(text), expected, "{text}");
    }
}

#[test]
fn marks_that_are_part_of_names_stay_so() {
    assert_eq!(read("1,2 0,2\n1,2 1 + 0,0"), r#"1,2 ["0,2", "1 0,0"] 0,2 [] 1 [] 0,0 []"#);
    assert_eq!(read("1+1 1\n1 0+0"), r#"1+1 ["1"] 1 ["0+0"] 0+0 []"#);
    assert_eq!(read("start x,y\nstart c++"), r#"start ["x,y", "c++"] x,y [] c++ []"#);
    assert_eq!(read("from to\nto end"), r#"from ["to"] to ["end"] end []"#);
    assert_eq!(read("from to"), r#"from ["to"] to []"#);
    assert_eq!(read("alone"), "alone []");
}

#[test]
fn a_function_has_a_table_and_a_plot() {
    let kayles = HeapGame::code("0.77");
    let budget = Budget::new();
    let mut game = Custom::new(|&heap: &usize| kayles.moves(heap));
    let own = game.values("<pins>", 60, |size| size as usize, &budget).unwrap();
    let built_in = game::values(&"kayles".parse().unwrap(), 60, &budget).unwrap();
    assert!(own.iter().eq(built_in.iter()) && own.to_text() == built_in.to_text());
    assert_eq!(own.to_svg(), built_in.to_svg().replace("kayles", "&lt;pins&gt;"));
    assert!(game::Part::new(own.rules().clone(), 3).is_err());
    assert!(game::period(own.rules(), &budget).is_err());
    let endless = game.values("pins", u64::MAX, |size| size as usize, &budget);
    assert_eq!(endless.unwrap_err(), CustomError::Exhausted(Exhausted::Memory));
}

#[test]
fn bad_lists_say_where_and_why() {
    for (text, expected) in [
        ("a b\né c d\n", "line 2, column 5: `d` is one name too many"),
        ("a b +\n", "line 1, column 5: `+` must stand between"),
        ("a + b\n", "line 1, column 3: `+` must stand between"),
        ("# nothing\n", "line 1, column 1: expected a move"),
        (
            "a-b\nb-c\n",
            "line 1, column 1: expected a move, `FROM TO`, found only names, such as `a-b`",
        ),
        ("\n a\nb\n", "line 2, column 2: expected a move"),
        ("a,b,1\n", "line 1, column 5: `1` is one name too many"),
        ("a b,c\nb c\n", "line 1, column 5: `c` is one name too many"),
        ("a: b c\n", "line 1, column 6: `c` is one name too many"),
        ("a a\n", "line 1, column 1: the moves form a cycle, so play need not end: a -> a"),
        ("a z\nb c\nc z + b\n", "line 3, column 1: the moves form a cycle"),
    ] {
        let error = MoveList::parse(text, &Budget::new()).unwrap_err().to_string();
        assert!(error.starts_with(expected), "{error}");
    }
}
