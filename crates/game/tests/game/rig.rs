//! Rigging, against all subsets.

use moonring::Budget;
use moonring::game::{self, Choice, Winner};
use moonring_core::Random;
use proptest::prelude::*;

use crate::solve;

fn choices() -> impl Strategy<Value = String> {
    let part = || {
        let rules = prop::sample::select(&["nim", "kayles", "grundy", "klein", "subtract2,5"][..]);
        (rules, 2..40_u64).prop_map(|(rules, size)| format!("{rules}:{size}"))
    };
    prop_oneof![
        4 => (2..40_u64).prop_map(|points| points.to_string()),
        1 => (2..=game::LARGEST_SIZE).prop_map(|points| points.to_string()),
        3 => (part(), part()).prop_map(|(part, other)| format!("{part}/{other}")),
        1 => part(),
    ]
}

proptest! {
    #![proptest_config(moonring_testing::cases(300))]

    #[test]
    fn the_swaps_are_the_fewest(words in prop::collection::vec(choices(), 0..10), first: bool) {
        let choices: Vec<Choice> = words.iter().map(|word| word.parse().unwrap()).collect();
        let value = |part: &game::Part| solve(&part.to_string()).grundy();
        let values: Vec<_> = choices
            .iter()
            .map(|choice| [choice.part(), choice.alternative().unwrap_or(choice.part())].map(value))
            .collect();
        let sum = |set: usize| (0..values.len()).fold(0, |sum, i| sum ^ values[i][set >> i & 1]);
        let works = |set: &usize| (sum(*set) != 0) == first;
        let fewest = (0..1 << values.len()).filter(works).map(usize::count_ones).min();

        let winner = if first { Winner::First } else { Winner::Second };
        let rigging = game::rig(&choices, winner, &Budget::new()).unwrap();
        prop_assert_eq!(rigging.swap().map(|swap| swap.len() as u32), fewest);
        if let Some(swap) = rigging.swap() {
            let set = swap.iter().map(|choice| 1 << choice).sum();
            prop_assert!(works(&set) && rigging.is_fewest());
            prop_assert_eq!((rigging.grundy_before(), rigging.grundy_after()), (sum(0), sum(set)));
        } else if !first {
            let mask = rigging.certificate().unwrap();
            prop_assert!((0..1 << values.len()).all(|set| (sum(set) & mask).count_ones() % 2 == 1));
        }
    }
}

#[test]
fn tori_with_every_kind_of_change_are_proved_fewest() {
    let mut random = Random::new(32233);
    // A swap borrows from 3n through its run of zeros, so these change bits all the way up.
    let near_powers = (3..60).flat_map(|bit| (0..3).map(move |more| (1_u64 << bit) / 3 + more));
    let mut points: Vec<_> = near_powers.chain(2..40).collect();
    points.extend((0..20_000).map(|_| random.within(2..=1 << 55)));
    let choices: Vec<_> = points.into_iter().map(|n| Choice::torus_or_sphere(n).unwrap()).collect();
    let rigging = game::rig(&choices, Winner::Second, &Budget::new()).unwrap();
    assert!(rigging.is_fewest() && rigging.grundy_after() == 0);
    assert!(rigging.swap().unwrap().len() > 10);
}
