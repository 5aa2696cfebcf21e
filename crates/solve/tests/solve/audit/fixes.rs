//! Fixes against every edit and every pair of edits.

use std::collections::HashSet;

use moonring::Budget;
use moonring::maze::{Direction, Edit, EditKind, GraphBuilder, GridBuilder, Level, Place, fix};
use moonring_level::model::{Model, Spot};
use moonring_solve::fix_by;
use moonring_testing::cases;
use moonring_testing::maze::levels::Sample;
use moonring_testing::maze::{levels, moving};
use proptest::prelude::*;

use super::fields::{live_states, states_from};

/// Whether the goal can be reached after every legal walk.
fn cannot_be_lost(level: &Level) -> bool {
    live_states(level).len() == states_from(level, level.start()).len()
}

/// The levels that one edit more makes: every edit is tried at every place.
fn edited(level: &Level, kinds: &[EditKind]) -> Vec<Level> {
    let model = Model::of(level);
    let conditions = model.logic.conditions();
    let mut keys: Vec<&str> = model.kinds.iter().map(|kind| &*kind.name).collect();
    keys.extend(conditions.names.iter().map(String::as_str));
    keys.sort_unstable();
    keys.dedup();
    keys.retain(|name| !model.kinds_in_win().contains(*name));
    let mut edits: Vec<_> = level.doors().map(|door| Edit::remove_door(&door)).collect();
    let spots: Vec<Spot> = match model.grid() {
        Some(grid) => (0..grid.rows * grid.columns)
            .filter_map(|cell| grid.spot(cell / grid.columns, cell % grid.columns))
            .collect(),
        None => (0..model.marks.len() as Spot).collect(),
    };
    for spot in spots {
        let mut add = |kind, name: Option<&str>, beyond: Option<Spot>| {
            edits.push(Edit::new(kind, name, model.place(spot), beyond.map(|it| model.place(it))));
        };
        let is_bare = model.marks[spot as usize] == 0
            && model.mechanics.features(spot) == 0
            && !model.starts.contains(&spot)
            && !model.mechanics.blocks.contains(&spot);
        if is_bare || (model.grid().is_none() && !model.exits.contains(&spot)) {
            for &key in &keys {
                add(EditKind::AddKey, Some(key), None);
            }
        }
        level.flags().for_each(|flag| add(EditKind::RemoveSwitch, Some(flag), None));
        for kind in [EditKind::RemoveWall, EditKind::Repeatable, EditKind::AddReset] {
            add(kind, None, None);
        }
        let ends: Vec<_> = match model.grid() {
            Some(_) => vec![None],
            None => model.passages(spot).map(|passage| Some(passage.to)).collect(),
        };
        for beyond in ends {
            add(EditKind::TwoWay, None, beyond);
            for when in conditions.all() {
                add(EditKind::RemoveCondition, Some(conditions.text(when)), beyond);
            }
        }
    }
    edits.retain(|edit| kinds.contains(&edit.kind()));
    edits.iter().filter_map(|edit| level.clone().with_edit(edit).ok()).collect()
}

fn agrees(sample: &Sample, choice: u8) -> Result<(), TestCaseError> {
    prop_assume!(!sample.is_wide && sample.level.keys().len() <= 8);
    agrees_on(&sample.level, choice)
}

/// With the kinds of edit that the bits of `choice` name.
fn agrees_on(level: &Level, choice: u8) -> Result<(), TestCaseError> {
    prop_assume!(states_from(level, level.start()).len() <= 60);
    let chosen = (0..8).zip(EditKind::ALL).filter(|(bit, _)| choice >> bit & 1 == 1);
    let kinds: Vec<_> = chosen.map(|(_, kind)| kind).collect();
    let once = edited(level, &kinds);
    prop_assume!(once.len() <= if Model::of(level).has_mechanics() { 12 } else { 60 });
    let fixes = fix_by(level, &kinds, &Budget::new()).unwrap();
    assert_eq!(fixes.is_needed(), !cannot_be_lost(level));
    let fewest = fixes.fixes().first().map_or(usize::MAX, Vec::len);
    for edits in fixes.fixes() {
        assert_eq!(edits.len(), fewest);
        assert!(edits.iter().all(|edit| kinds.contains(&edit.kind())));
        let mended = edits.iter().try_fold(level.clone(), Level::with_edit).unwrap();
        assert!(cannot_be_lost(&mended), "{edits:?}");
    }
    if fixes.is_needed() && fewest > 1 {
        let missed = || level.to_json();
        assert!(!once.iter().any(cannot_be_lost), "{}", missed());
        let mut twice = once.iter().flat_map(|once| edited(once, &kinds));
        assert!(
            fewest == 2 || once.len() > 20 || !twice.any(|it| cannot_be_lost(&it)),
            "{}",
            missed()
        );
    }
    Ok(())
}

proptest! {
    #![proptest_config(cases(150))]

    #[test]
    fn fixes_mend_small_levels_and_none_is_shorter(seed: u64, choice: u8) {
        agrees(&levels::small(seed), choice)?;
    }

    #[test]
    fn fixes_mend_levels_with_logic_and_none_is_shorter(seed: u64, choice: u8) {
        agrees(&levels::logical(seed), choice)?;
    }

    #[test]
    fn fixes_mend_levels_with_ledges_and_none_is_shorter(seed: u64, choice: u8) {
        agrees(&levels::dead_ends(seed), choice)?;
    }

    #[test]
    fn fixes_mend_dungeons_and_none_is_shorter(seed: u64, choice: u8) {
        agrees(&levels::dungeons(seed), choice)?;
    }

    #[test]
    fn fixes_mend_levels_in_which_things_move_and_none_is_shorter(seed: u64, choice: u8) {
        let level = if seed % 3 == 0 { moving::graph(seed) } else { moving::mixed(seed) };
        prop_assume!(level.is_some());
        agrees_on(&level.unwrap(), choice)?;
    }
}

/// An edit that fails rules out others. None of those may be one that mends.
#[test]
fn every_key_and_door_that_mends_a_level_of_small_keys_is_listed() {
    let kinds = [EditKind::AddKey, EditKind::RemoveDoor];
    let mut left = cases(150).cases;
    for seed in 0..200 * u64::from(left) {
        let Sample { level, is_wide, .. } = levels::dead_ends(seed);
        let level = if is_wide || cannot_be_lost(&level) { continue } else { level };
        let mended = edited(&level, &kinds).into_iter().filter(cannot_be_lost);
        let mended: HashSet<_> = mended.map(|level| level.to_json()).collect();
        if (1..10).contains(&mended.len()) {
            let fixes = fix_by(&level, &kinds, &Budget::new()).unwrap();
            let edit = |edits: &Vec<Edit>| level.clone().with_edit(&edits[0]).unwrap().to_json();
            let listed: HashSet<_> = fixes.fixes().iter().map(edit).collect();
            assert!(fixes.fixes().len() == 10 || listed.is_superset(&mended), "{seed}");
            left -= 1;
        }
        if left == 0 {
            break;
        }
    }
    assert_eq!(left, 0, "too few levels have a fix of one edit");
}

#[test]
fn a_key_that_raises_a_price_is_tried_anywhere_and_stands_for_no_other_edit() {
    let fixes = |text: &str, kinds: &[_]| {
        let level = Level::parse(text).unwrap();
        let fixes = fix_by(&level, kinds, &Budget::new()).unwrap();
        fixes.fixes().iter().map(|edits| (edits.len(), edits[0].to_string())).collect::<Vec<_>>()
    };
    for gate in [r#"needs="all gem""#, r#"when="all gem""#] {
        let text = format!(
            r#"digraph {{ S [start=true, holds="gem"]; U; E [exit=true]; S -> Pit [{gate}]; S -> E }}"#
        );
        let found = fixes(&text, &[EditKind::AddKey]);
        assert!(found.contains(&(1, "add a key gem in room `U`".to_owned())), "{found:?}");
    }
    let text = r#"digraph { spent="small"
        A [start=true]; S [holds="2 small"]; E [exit=true]; U [holds="3 red, 3 blue"]
        A -> P; A -> Q; P -> E [needs="3 red"]; Q -> E [needs="3 blue"]; A -> S
        S -> X [dir=both, needs="small"]; S -> M [needs="all small"]; M -> E; M -> Pit [needs="small"] }"#;
    assert_eq!(fixes(text, &[EditKind::AddKey, EditKind::RemoveDoor])[0].0, 3);
}

#[test]
fn no_keys_are_tried_for_a_door_that_misses_too_many() {
    let mut rooms = GraphBuilder::new();
    let names = (0..40).map(|kind| kind.to_string());
    let names: Vec<_> = names.collect();
    for pair in names.windows(2).take(4) {
        let door = rooms.door(names.iter().map(|name| (&**name, 1)));
        rooms.passage(&pair[0], &pair[1], &[door]);
    }
    names[5..].iter().for_each(|room| _ = rooms.passage("0", room, &[]));
    let level = rooms.start("0").exit("4").clone().build().unwrap();
    assert!(fix(&level, &Budget::new()).unwrap().fixes().is_empty());
}

#[test]
fn the_fix_that_changes_least_comes_first() {
    let mut rooms = GraphBuilder::new();
    let gate = rooms.door([("small", 1)]);
    let closet = rooms.door([("small", 1)]);
    rooms.spent("small").start("porch").key("porch", "small").exit("yard").passage(
        "porch",
        "hall",
        &[],
    );
    rooms.passage("hall", "yard", &[gate]).passage("hall", "closet", &[closet]);
    let fixes = fix(&rooms.build().unwrap(), &Budget::new()).unwrap();
    let [first, .., last] = fixes.fixes() else { panic!("{fixes:?}") };
    assert_eq!(
        first,
        &[Edit::new(EditKind::AddKey, Some("small"), Place::Room("closet".into()), None)]
    );
    // That would leave no key required.
    assert_eq!(last[0].to_string(), "remove the door small between room `hall` and room `yard`");
}

#[test]
fn a_tunnel_takes_an_edit_for_each_wall() {
    let walls = |text| {
        let fixes = fix(&Level::parse(text).unwrap(), &Budget::new()).unwrap();
        fixes.fixes().first().map(Vec::len)
    };
    let counts = ["0#1", "0##1", "0##\n##1", "0###1", "0####1"].map(walls);
    assert_eq!(counts, [Some(1), Some(2), Some(2), Some(3), None]);
}

#[test]
fn a_key_is_tried_where_no_walker_can_miss_it() {
    let mut grid = GridBuilder::new(2, 9).unwrap();
    for column in [0, 1, 2, 3, 4, 5] {
        grid.wall(1, column);
    }
    grid.start(0, 5).one_way(0, 3, Direction::Left).door(0, 1, [("a", 1)]).exit(0, 0);
    let fixes = fix_by(&grid.build().unwrap(), &[EditKind::AddKey], &Budget::new()).unwrap();
    let places: Vec<_> = fixes.fixes().iter().map(|fix| fix[0].at().0.clone()).collect();
    assert_eq!(places, [Place::Cell(0, 2), Place::Cell(0, 4)]);
}
