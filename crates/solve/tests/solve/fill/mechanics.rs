//! Shuffling the keys of grids with blocks, ice, tolls, teleports and groups, against every placement.

use std::collections::BTreeSet;

use moonring::Budget;
use moonring::maze::{Filler, Legend, Level, Pool, Reader, verify};
use moonring_solve::fill::Method;
use moonring_testing::Random;

use super::states::States;

const LEGEND: &str = r#"
version = 3
[groups]
both = ["a", "b"]
[glyphs]
"_" = "slot"
"$" = "block"
"~" = "ice"
"p" = "plate p"
"P" = "door p"
"k" = "key coin"
"T" = "toll coin"
"G" = "door all both"
"t" = "teleport t"
"l" = "landing t"
">" = "one-way right"
"#;
const COLUMNS: usize = 5;
const ITEMS: [char; 4] = ['a', 'b', 'k', '_'];

fn level(cells: &[char]) -> Level {
    let rows = cells.chunks(COLUMNS).map(|row| String::from_iter(row) + "\n");
    let reader = Reader::new().with_legend(Legend::parse(LEGEND).unwrap()).with_assume();
    reader.parse(&rows.collect::<String>(), &Budget::new()).unwrap().remove(0)
}

/// The levels that pass, among those with the items in any order. `None` if one is too large.
fn good_levels(cells: &[char]) -> Option<BTreeSet<Vec<String>>> {
    let mut good = BTreeSet::new();
    for mut order in 0..24 {
        let mut left = ITEMS.to_vec();
        let mut shuffled = cells.to_vec();
        for cell in shuffled.iter_mut().filter(|cell| ITEMS.contains(cell)) {
            let count = left.len();
            *cell = left.remove(order % count);
            order /= count;
        }
        let level = level(&shuffled);
        let states = States::of(&level)?;
        if states.is_safe && states.most_held.len() == 3 {
            good.insert(keys(&level));
        }
    }
    Some(good)
}

fn keys(level: &Level) -> Vec<String> {
    level.keys().map(|key| format!("{} {}", key.name(), key.place())).collect()
}

#[test]
fn the_good_placements_are_just_those_that_come_up() {
    let mut counts = [0; 3];
    for seed in 0..150 {
        let random = &mut Random::new(seed);
        let features = ["$", "$pP", "~~~", "T", "G", "tl", ">", "A", "B", "##"];
        let features = features.into_iter().filter(|_| random.chance(1, 3));
        let mut cells: Vec<char> =
            "01abk_A#".chars().chain(features.flat_map(str::chars)).collect();
        if cells.len() > 3 * COLUMNS {
            continue;
        }
        cells.resize(3 * COLUMNS, '.');
        random.shuffle(&mut cells);
        let Some(good) = good_levels(&cells) else { continue };
        counts[usize::from(!good.is_empty()) + usize::from(good.len() == 24)] += 1;

        let filler = Filler::new(&level(&cells), &Pool::own_keys(), &Budget::new()).unwrap();
        let mut missing = good.clone();
        let methods = [Method::Exhaustive, Method::NoShuffles].into_iter();
        for (seed, method) in (0..20 * good.len() as u64 + 3).zip(methods.chain([Method::All; 500]))
        {
            let fill = filler.clone().with_method(method).fill(seed, &Budget::new());
            let context = String::from_iter(&cells);
            assert_eq!(
                fill.status(),
                if good.is_empty() { "impossible" } else { "filled" },
                "{context}"
            );
            if let Some(level) = fill.level() {
                assert!(good.contains(&keys(&level)), "{context}");
                assert!(verify(&level, fill.route().unwrap().as_str()).unwrap().is_valid());
                missing.remove(&keys(&level));
            }
            if missing.is_empty() && method == Method::All {
                break;
            }
        }
        assert_eq!(missing, BTreeSet::new());
    }
    assert!(counts[0] >= 10 && counts[1] >= 10, "{counts:?}");
}
