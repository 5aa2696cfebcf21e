//! The rules and the words, on levels that can be followed by eye.

use std::time::Duration;

use moonring::Budget;
use moonring::maze::{
    Direction, GridBuilder, Level, Move, Place, Soundness, audit, key_logic, solve, verify,
};
use moonring_level::model::Model;
use moonring_testing::maze::moving::{Gates, dungeon};

/// Rows with `/` between them.
fn level(rows: &str) -> Level {
    let rows: Vec<&str> = rows.split('/').collect();
    let mut grid = GridBuilder::new(rows.len(), rows[0].len()).unwrap();
    for (row, text) in rows.iter().enumerate() {
        for (column, glyph) in text.chars().enumerate() {
            match glyph {
                '#' => grid.wall(row, column),
                '@' => grid.start(row, column),
                'E' => grid.exit(row, column),
                '$' => grid.block(row, column),
                '_' => grid.plate(row, column, "plate"),
                'G' => grid.when(row, column, "all plate"),
                '~' => grid.ice(row, column),
                'R' => grid.resets(row, column),
                'b' => grid.key(row, column, "bomb"),
                'B' => grid.key(row, column, "bomb").ice(row, column),
                '!' => grid.toll(row, column, [("bomb", 1)]),
                'T' => grid.teleport(row, column, "t"),
                'U' => grid.teleport(row, column, "t").ice(row, column),
                't' => grid.landing(row, column, "t"),
                'u' => grid.landing(row, column, "t").ice(row, column),
                'o' => grid.toggles(row, column, "lamp").once(row, column),
                'L' => grid.when(row, column, "not lamp"),
                _ => &mut grid,
            };
        }
    }
    grid.build().unwrap()
}

/// The columns of the walker and of the blocks after some steps along one row.
fn columns(rows: &str, letters: &str) -> Option<Vec<usize>> {
    let level = level(rows);
    let mut state = level.start();
    for letter in letters.chars() {
        let direction = if letter == 'L' { Direction::Left } else { Direction::Right };
        level.step(&mut state, Move::new(0, direction)).ok()?;
    }
    let column = |place| if let Place::Cell(_, column) = place { column } else { unreachable!() };
    Some(level.places(&state).into_iter().chain(level.blocks(&state)).map(column).collect())
}

#[test]
fn a_step_follows_the_manual() {
    assert_eq!(columns("@$.E", "R"), Some(vec![1, 2]));
    assert_eq!(columns("@$$.E", "R"), None, "a block pushes no other");
    assert_eq!(columns("b@$!E", "LRR"), None, "a block pays no toll");
    assert_eq!(columns("@$tET", "R"), None, "a block keeps off a landing");
    assert_eq!(columns("@$~~.E", "R"), Some(vec![1, 4]), "a block slides");
    assert_eq!(columns("@$~~..E", "RR"), Some(vec![3, 4]), "a slide pushes nothing");
    assert_eq!(columns("@B~!E", "R"), Some(vec![2]), "a slide pays nothing");
    assert_eq!(columns("@B~!E", "RR"), Some(vec![3]), "a slide picks up keys");
    assert_eq!(columns("@b!.E", "RRRL"), None, "every entry pays");
    assert_eq!(columns("R@$.E", "RLL"), Some(vec![0, 2]), "a reset puts the blocks back");
    assert_eq!(columns("@T#t.E", "R"), Some(vec![3]));
    assert_eq!(columns("@u~UE", "R"), None, "an endless slide is no step");
    assert_eq!(columns("@_G.E", "RRR"), Some(vec![3]), "a test looks at the state before");
    assert_eq!(columns("@_.GE", "RRR"), None);
    assert_eq!(columns("@o.LE", "RRLRR"), None, "the switch acts once");
}

fn cause(rows: &str) -> String {
    let report = audit(&level(rows), &Budget::new());
    report.soft_lock_step().unwrap().unwrap().lost().unwrap().cause().to_owned()
}

#[test]
fn a_soft_lock_is_told_in_a_designers_words() {
    for (rows, words) in [
        (
            ".$@._./....../##G###/##E###",
            "the block at row 1, column 1 can never move again, and the gate needs it on a plate",
        ),
        (
            "......#/..$._.#/..@...G/######E",
            "the block at row 1, column 3 can never get to a plate, and the gate needs it on one",
        ),
        (
            "#...#/#@$.E/#...#",
            "the block at row 2, column 5 can never move again, which leaves no way to the exit",
        ),
        ("!b@.!E", "paying a key bomb as a toll here leaves none to get to the exit"),
        ("@b!.E", "the way back to the exit takes a toll, and too few keys bomb are left"),
        ("o@LE", "turning lamp on here, by a switch that acts once, shuts the way to the exit"),
        ("t#T@E", "after this teleport there is no way back to the exit"),
    ] {
        assert_eq!(cause(rows), words);
    }
}

#[test]
fn the_dead_cells_are_those_from_which_no_plate_can_be_reached() {
    let level = level("....#/.$_.#/@...G/####E");
    let dead = audit(&level, &Budget::new()).dead_cells;
    let level = Model::of(&level);
    let dead: Vec<_> = dead.into_iter().map(|spot| level.grid().unwrap().cell(spot)).collect();
    assert!(dead.contains(&(0, 0)) && dead.contains(&(0, 2)) && dead.contains(&(2, 1)));
    assert!(!dead.contains(&(1, 1)) && !dead.contains(&(1, 2)));
}

#[test]
fn many_rooms_add_and_do_not_multiply() {
    const ROOM: &str = "#######\n#     #\n# $ $ #\n# . . #\n#     #\n#######";
    // Their product would need far more.
    let budget =
        || Budget::new().with_memory_limit(64 << 20).with_time_limit(Duration::from_mins(2));
    for (gates, rooms) in [(Gates::Between, 12), (Gates::AtTheEnd, 6)] {
        for has_warp in [false, true] {
            let level = dungeon(&vec![ROOM; rooms], gates, has_warp);
            let report = audit(&level, &budget());
            assert_eq!(report.exhausted(), None, "{gates:?} {has_warp}");
            let expected = if has_warp { Soundness::Sound } else { Soundness::Flawed };
            assert_eq!(report.verdict(), expected);
            let route = report.solution().route().unwrap();
            assert!(verify(&level, route.as_str()).unwrap().is_valid());
        }
    }
}

#[test]
fn an_impasse_names_a_toll_that_cannot_be_paid() {
    let why = moonring::maze::impasse(&level("@b!!E"), &Budget::new()).unwrap().unwrap();
    let unmet = &why.unmet_conditions()[0];
    assert_eq!((unmet.text(), unmet.to()), ("toll 1 bomb", &Place::Cell(0, 3)));
}

#[test]
fn key_logic_refuses_rules_that_it_does_not_know() {
    let level = level("@b!E");
    assert_eq!(solve(&level, &Budget::new()).steps(), Some(3));
    let error = key_logic(&level, "bomb", &Budget::new()).unwrap_err();
    assert!(error.to_string().contains("tolls"));
}
