//! Key logic against every order of opening doors.

use std::collections::{BTreeSet, HashSet};

use moonring::Budget;
use moonring::maze::key_logic;
use moonring_testing::cases;
use moonring_testing::maze::levels;
use moonring_testing::maze::levels::{NAMES, Sample};
use moonring_testing::maze::plain::Plan;
use proptest::prelude::*;

/// What is within reach at the end of each order, for a walker with so many keys of the first kind.
fn endings(plan: &Plan, keys: u32) -> Vec<BTreeSet<usize>> {
    let count =
        |door: usize| plan.doors[door].iter().find(|need| need.0 == 0).map_or(0, |need| need.1);
    let affords = |doors: u64| {
        let counts = (0..plan.doors.len()).filter(|door| doors >> door & 1 == 1).map(count);
        keys >= if plan.spent[0] { counts.sum() } else { counts.max().unwrap_or(0) }
    };
    let mut endings = Vec::new();
    let mut seen = HashSet::new();
    let mut pending = vec![0_u64];
    while let Some(opened) = pending.pop() {
        let mut region = BTreeSet::new();
        let mut places = plan.starts.clone();
        let mut next = Vec::new();
        while let Some(place) = places.pop() {
            let is_new = region.insert(place);
            for (_, to, doors) in plan.passages.iter().filter(|way| is_new && way.0 == place) {
                match doors
                    .iter()
                    .filter(|&&door| count(door) > 0)
                    .fold(opened, |all, door| all | 1 << door)
                {
                    same if same == opened => places.push(*to),
                    more => next.extend(affords(more).then_some(more)),
                }
            }
        }
        endings.extend(next.is_empty().then_some(region));
        pending.extend(next.into_iter().filter(|&more| seen.insert(more)));
    }
    endings
}

fn agrees(sample: &Sample) -> Result<(), TestCaseError> {
    prop_assume!(sample.plan.keys.iter().any(|key| key.1 == 0));
    let places = key_logic(&sample.level, NAMES[0], &Budget::new()).unwrap();
    let sure = |keys| {
        let sure =
            endings(&sample.plan, keys).into_iter().reduce(|one, other| &one & &other).unwrap();
        sure.into_iter().map(|place| sample.place(place)).collect::<BTreeSet<_>>()
    };
    let sure: Vec<_> = (0..=2 * sample.plan.doors.len() as u32).map(sure).collect();
    for (place, keys) in &places {
        assert_eq!(*keys, sure.iter().position(|sure| sure.contains(place)), "{place}");
    }
    let listed: BTreeSet<_> = places.into_iter().map(|(place, _)| place).collect();
    assert!(
        sample
            .level
            .exits()
            .chain(sample.level.keys().map(|key| key.place().clone()))
            .all(|at| listed.contains(&at))
    );
    Ok(())
}

proptest! {
    #![proptest_config(cases(600))]

    #[test]
    fn key_logic_agrees_with_every_order(seed: u64) {
        agrees(&levels::spending(seed))?;
        agrees(&levels::logical(seed))?;
    }
}
