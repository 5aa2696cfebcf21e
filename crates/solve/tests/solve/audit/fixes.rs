//! Fixes against every edit and every pair of edits.

use moonring::Budget;
use moonring::maze::{Edit, EditKind, GraphBuilder, Level, Place, fix};
use moonring_testing::cases;
use moonring_testing::maze::levels;
use moonring_testing::maze::levels::{NAMES, Sample};
use proptest::prelude::*;

use super::fields::{live_states, states_from};

/// Whether the goal can be reached after every legal walk.
fn cannot_be_lost(level: &Level) -> bool {
    live_states(level).len() == states_from(level, level.start()).len()
}

/// The levels that one edit more makes.
fn edited(sample: &Sample, level: &Level) -> Vec<Level> {
    let plan = &sample.plan;
    let is_free = |&&place: &&usize| {
        level.size().is_none() || level.keys().all(|key| *key.place() != sample.place(place))
    };
    let key = |(place, kind): (&usize, usize)| {
        Edit::new(EditKind::AddKey, Some(NAMES[kind]), sample.place(*place), None)
    };
    let keys = plan
        .bare
        .iter()
        .filter(is_free)
        .flat_map(|place| (0..plan.spent.len()).map(move |kind| (place, kind)))
        .map(key);
    let two_way = |&(from, to, _): &(usize, usize, _)| match level.size() {
        Some(_) => Edit::new(EditKind::TwoWay, None, sample.place(from), None),
        None => Edit::new(EditKind::TwoWay, None, sample.place(from), Some(sample.place(to))),
    };
    let cells =
        (0..level.size().map_or(0, |size| size.0 * size.1)).map(|cell| (cell, cell, vec![]));
    let passages: Vec<_> =
        if level.size().is_some() { cells.collect() } else { plan.passages.clone() };
    let edits = keys
        .chain(level.doors().map(|door| Edit::remove_door(&door)))
        .chain(passages.iter().map(two_way));
    edits.filter_map(|edit| level.clone().with_edit(&edit).ok()).collect()
}

fn agrees(sample: &Sample) -> Result<(), TestCaseError> {
    let level = &sample.level;
    prop_assume!(!sample.is_wide && level.keys().len() <= 8);
    prop_assume!(states_from(level, level.start()).len() <= 60);
    let fixes = fix(level, &Budget::new()).unwrap();
    assert_eq!(fixes.is_needed(), !cannot_be_lost(level));
    let fewest = fixes.fixes().first().map_or(usize::MAX, Vec::len);
    for edits in fixes.fixes() {
        assert_eq!(edits.len(), fewest);
        assert!(
            cannot_be_lost(&edits.iter().try_fold(level.clone(), Level::with_edit).unwrap()),
            "{edits:?}"
        );
    }
    if fixes.is_needed() && fewest > 1 {
        let once = edited(sample, level);
        assert!(!once.iter().any(cannot_be_lost));
        let mut twice = once.iter().flat_map(|once| edited(sample, once));
        assert!(fewest == 2 || once.len() > 20 || !twice.any(|twice| cannot_be_lost(&twice)));
    }
    Ok(())
}

proptest! {
    #![proptest_config(cases(150))]

    #[test]
    fn fixes_mend_small_levels_and_none_is_shorter(seed: u64) {
        agrees(&levels::small(seed))?;
    }

    #[test]
    fn fixes_mend_levels_with_logic_and_none_is_shorter(seed: u64) {
        agrees(&levels::logical(seed))?;
    }

    #[test]
    fn fixes_mend_dungeons_and_none_is_shorter(seed: u64) {
        agrees(&levels::dungeons(seed))?;
    }
}

#[test]
fn no_keys_are_tried_for_a_door_that_misses_too_many() {
    let (mut rooms, names) = (GraphBuilder::new(), (0..40).map(|kind| kind.to_string()));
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
    let (gate, closet) = (rooms.door([("small", 1)]), rooms.door([("small", 1)]));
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
