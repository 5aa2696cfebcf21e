//! The story of a route.

use std::collections::BTreeSet;

use moonring::Budget;
use moonring::maze::{
    Action, Event, Goal, GraphBuilder, GridBuilder, Legend, Level, Reader, solve,
};
use moonring_testing::cases;
use moonring_testing::maze::levels;
use proptest::prelude::*;
use serde_json::json;

fn story(text: &str) -> Vec<String> {
    let glyphs = "[glyphs]\n'$' = 'key coin'\n'+' = 'door coin'\n'2' = 'portal blue'\n";
    let legend = Legend::parse(&format!("{glyphs}[keys]\ncoin = {{ spent = true }}")).unwrap();
    let level: Level =
        Reader::new().with_legend(legend).parse(text, &Budget::new()).unwrap().remove(0);
    told(&level)
}

fn told(level: &Level) -> Vec<String> {
    let story = solve(level, &Budget::new()).route().unwrap().story(level);
    story.iter().map(|event| format!("{} {event}", event.steps())).collect()
}

#[test]
fn a_second_key_is_told_only_where_it_is_of_use() {
    assert_eq!(story("0aaAA1"), ["1 picks up key a", "3 opens door A", "5 reaches the exit"]);
    let spent = ["1 picks up key coin", "2 picks up key coin", "3 spends a key on door coin"];
    assert_eq!(story("0$$+1")[..3], spent);
}

#[test]
fn a_portal_is_told() {
    assert_eq!(story("02#21"), ["1 comes out of a portal", "2 reaches the exit"]);
}

#[test]
fn missiles_a_switch_a_warp_and_a_win_are_told() {
    let mut rooms = GraphBuilder::new();
    rooms.start("ship").warp().win("boss and not calm").flag("calm", true).key("ship", "missile");
    for kind in ["missile", "missile", "map", "missile", "missile"] {
        rooms.key("pit", kind);
    }
    rooms.one_way("ship", "pit", &[]).clears("pit", "calm").clears("lair", "calm");
    rooms.passage_when("ship", "lair", &[], "5 missile").key("lair", "boss");
    let story = [
        "0 picks up key missile",
        "1 picks up 4 keys missile",
        "1 picks up key map",
        "1 presses a switch, turning calm off",
        "2 warps to the start",
        "3 passes, as `5 missile` holds",
        "3 picks up key boss",
        "3 wins, as `boss and not calm` holds",
    ];
    assert_eq!(told(&rooms.build().unwrap()), story);
}

#[test]
fn an_editors_switch_is_pressed_though_it_works_as_a_key() {
    let object = |(x, class): (usize, &str)| {
        let opens = json!({ "name": "opens", "type": "object", "value": 3 });
        let fields = Vec::from_iter((class == "Lever").then_some(opens));
        json!({ "id": x + 1, "type": class, "x": x, "y": 0, "width": 1, "height": 1, "properties": fields })
    };
    let objects: Vec<_> =
        ["Start", "Lever", "Gate", "Exit"].into_iter().enumerate().map(object).collect();
    let map = json!({
        "type": "map", "orientation": "orthogonal", "width": 4, "height": 1,
        "tilewidth": 1, "tileheight": 1, "tilesets": [],
        "layers": [{ "type": "objectgroup", "name": "things", "objects": objects }],
    });
    let story = told(&Level::parse(&map.to_string()).unwrap());
    assert_eq!(story[..2], ["1 presses switch-1", "2 opens door switch-1"]);
}

#[test]
fn every_key_is_told_where_the_goal_asks_for_it() {
    let mut grid = GridBuilder::new(1, 3).unwrap();
    grid.start(0, 0).key(0, 1, "a").key(0, 2, "a").goal(Goal::EveryKey);
    assert_eq!(told(&grid.build().unwrap()), ["1 picks up key a", "2 picks up key a"]);
}

proptest! {
    #![proptest_config(cases(300))]

    #[test]
    fn each_event_is_where_its_walker_then_stands(seed: u64) {
        let level = if seed.is_multiple_of(2) { levels::small(seed) } else { levels::logical(seed) }.level;
        let solution = solve(&level, &Budget::new());
        prop_assume!(solution.route().is_some());
        let route = solution.route().unwrap();
        let story = route.story(&level);
        let mut state = level.start();
        let mut flags: BTreeSet<_> = level.flags_on(&state).into_iter().collect();
        for steps in 0..=route.steps() {
            for event in story.iter().filter(|event| event.steps() == steps) {
                prop_assert_eq!(event.place(), &level.places(&state)[event.walker()]);
                match event.is_on() {
                    Some(true) => prop_assert!(flags.insert(event.name())),
                    Some(false) => prop_assert!(flags.remove(event.name())),
                    None => {}
                }
            }
            prop_assert!(flags.iter().eq(&level.flags_on(&state)));
            for (kind, _) in level.held(&state) {
                let mut keys = story.iter().filter(|event| event.action() == Action::Key);
                prop_assert!(keys.any(|event| event.name() == kind && event.steps() <= steps));
            }
            if let Some(&step) = route.moves().get(steps) {
                level.step(&mut state, step).unwrap();
            }
        }
        let warps = route.moves().iter().filter(|step| step.is_warp()).count();
        prop_assert_eq!(story.iter().filter(|event| event.action() == Action::Warp).count(), warps);
        let has_won = story.last().map(Event::action) == Some(Action::Win);
        prop_assert_eq!(has_won, level.goal() == Goal::Win);
    }
}
