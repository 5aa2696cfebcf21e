//! The builders, the rules and the verifier, on cases that can be followed by eye.

use moonring::maze::{
    Direction, Goal, GraphBuilder, GridBuilder, Level, Place, Route, solve, verify,
};
use moonring::{Budget, ErrorKind};

fn fault(level: &Level, route: &str) -> String {
    verify(level, route).unwrap().fault().map_or("none".to_owned(), ToString::to_string)
}

#[test]
fn the_first_bad_step_is_named() {
    let level = Level::parse("f0.F..1\n.#.....").unwrap();
    assert_eq!(fault(&level, "LRRRRRR"), "none");
    assert_eq!(fault(&level, " lrr\r\nrrrr\n"), "none");
    assert_eq!(fault(&level, "U"), "step 1: U from row 1, column 2: the level ends there");
    assert_eq!(fault(&level, "D"), "step 1: D from row 1, column 2: a wall is in the way");
    assert!(fault(&level, "RR").ends_with("the door needs a key `f`, and none is held"));
    assert!(fault(&level, "LRRRRRRL").starts_with("step 8: "));
    assert_eq!(fault(&level, "L"), "the route ends after 1 step with no walker on an exit");
    assert!(fault(&level, "1:L").contains("there is no walker 1"));
    assert_eq!(
        verify(&level, "LR\nRX").unwrap_err().to_string(),
        "line 2, column 2: `X` is not U, D, L or R"
    );
}

#[test]
fn several_walkers_take_turns_in_runs() {
    let level = Level::parse("a0#0A1").unwrap();
    assert_eq!(solve(&level, &Budget::new()).route().unwrap().as_str(), "0:L 1:RR");
    assert_eq!(fault(&level, "0:L 1:R 1:R"), "none");
    assert!(fault(&level, "1:RR 0:L").starts_with("step 1: "));
    assert!(verify(&level, "LRR").is_err());
}

#[test]
fn a_walker_may_wait_on_the_exit_for_the_last_key() {
    let level = Level::parse("a0#01").unwrap().with_goal(Goal::KeysThenExit);
    assert_eq!(fault(&level, "1:R 0:L"), "none");
    assert_eq!(fault(&level, "1:R"), "the route ends after 1 step without `a`");
}

#[test]
fn touching_door_cells_cost_one_key() {
    let steps = |door_columns: [usize; 2]| {
        let mut grid = GridBuilder::new(1, 6).unwrap();
        grid.spent("k").start(0, 0).key(0, 1, "k").exit(0, 5);
        for column in door_columns {
            grid.door(0, column, [("k", 1)]);
        }
        solve(&grid.build().unwrap(), &Budget::new()).steps()
    };
    assert_eq!((steps([2, 3]), steps([2, 4])), (Some(5), None));
}

#[test]
fn a_dead_end_beside_a_portal_is_of_use() {
    // The only way past the first portal is through it, off its twin, and back through.
    let mut grid = GridBuilder::new(1, 6).unwrap();
    grid.start(0, 0).portal(0, 1, "p").exit(0, 2).wall(0, 3).portal(0, 4, "p");
    assert_eq!(solve(&grid.build().unwrap(), &Budget::new()).route().unwrap().as_str(), "RRLR");
}

/// A row of rooms with two doors between each two, and keys for just one of them.
#[test]
fn choices_among_parallel_passages_do_not_multiply() {
    let names: Vec<_> = (0..=40).map(|room| format!("r{room}")).collect();
    let mut rooms = GraphBuilder::new();
    for (index, pair) in names.windows(2).enumerate() {
        for kind in ["small", "bomb"] {
            let door = rooms.door([(kind, 1)]);
            rooms.passage(&pair[0], &pair[1], &[door]);
        }
        rooms.key("r0", if index < 20 { "small" } else { "bomb" });
    }
    // The last door takes the one key that is left, if that is of the right kind.
    let last = rooms.door([("small", 1)]);
    rooms.spent("small").spent("bomb").start("r0").key("r0", "small").exit("yard");
    let level = rooms.passage("r40", "yard", &[last]).clone().build().unwrap();
    let forth = names.join(" ");
    assert!(verify(&level, &format!("{forth} yard")).unwrap().is_valid());
    assert_eq!(Route::parse(&level, &format!("{forth} yard")).unwrap().steps(), 41);
    assert_eq!(verify(&level, &forth).unwrap().fault().unwrap().step(), None);
    assert_eq!(verify(&level, &format!("{forth} r0")).unwrap().fault().unwrap().step(), Some(40));
    let back: Vec<_> = names[..40].iter().rev().map(String::as_str).collect();
    let thrice = format!("{forth} {} {} yard", back.join(" "), names[1..].join(" "));
    assert!(verify(&level, &thrice).unwrap().is_valid());
}

#[test]
fn any_reading_of_parallel_passages_will_do() {
    let mut rooms = GraphBuilder::new();
    let [red, blue, last] = ["red", "blue", "red"].map(|kind| rooms.door([(kind, 1)]));
    rooms.spent("red").spent("blue").start("a b").key("a b", "red").key("a b", "blue");
    rooms.passage("a b", "2:1", &[red]).passage("a b", "2:1", &[blue]).one_way("2:1", "", &[last]);
    rooms.exit("");
    let level = rooms.build().unwrap();
    assert_eq!(solve(&level, &Budget::new()).route().unwrap().as_str(), r#""a b" "2:1" """#);
    assert_eq!(fault(&level, r#""a b" 2:1 """#), "none");
    assert!(fault(&level, r#""a b" """#).ends_with("no passage leads there"));
    assert!(fault(&level, r#"2:1 """#).starts_with("step 1: the walker is in room `a b`"));
    assert!(verify(&level, "cellar").is_err());
}

#[test]
fn stepping_keeps_the_inventory() {
    let mut grid = GridBuilder::new(1, 4).unwrap();
    grid.spent("k").start(0, 0).key(0, 1, "k").key(0, 1, "k").door(0, 2, [("k", 1)]).exit(0, 3);
    grid.one_way(0, 1, Direction::Right);
    let level = grid.build().unwrap();
    let mut state = level.start();
    for held in [2, 1] {
        let moves = level.moves(&state);
        assert_eq!(moves.len(), 1);
        level.step(&mut state, moves[0]).unwrap();
        assert_eq!(level.held(&state), [("k", held)]);
    }
    assert_eq!(level.places(&state), [Place::Cell(0, 2)]);
}

#[test]
fn builders_refuse_what_is_not_a_level() {
    let error = |change: &dyn Fn(&mut GridBuilder)| {
        let mut grid = GridBuilder::new(2, 70).unwrap();
        grid.start(0, 0).exit(0, 1);
        change(&mut grid);
        grid.build().unwrap_err().to_string()
    };
    assert!(error(&|grid| _ = grid.wall(2, 0)).contains("outside the grid"));
    assert!(error(&|grid| _ = grid.portal(1, 4, "p")).ends_with("the portal `p` has no twin"));
    assert!(error(&|grid| _ = grid.portal(0, 1, "p").portal(1, 1, "p")).contains("to itself"));
    assert!(error(&|grid| (0..8).for_each(|c| _ = grid.start(1, c))).contains("the limit is 8"));
    let keys = error(&|grid| (0..65_537).for_each(|n| _ = grid.key(1, n / 1000, &format!("k{n}"))));
    assert!(
        keys.starts_with("at row 2, column 66 of the grid: `k65536` is one kind of key too many"),
        "{keys}"
    );
    assert_eq!(GridBuilder::new(4097, 1).unwrap_err().kind(), ErrorKind::TooLarge);
    assert!(GridBuilder::new(1, 1).unwrap().build().unwrap_err().message().contains("no start"));
    let mut rooms = GraphBuilder::new();
    rooms.start("hall");
    assert!(rooms.build().unwrap_err().message().contains("the option `goal`"));
}
