//! The generator, in the library and as a command.

use moonring::Budget;
use moonring::maze::{Generator, Legend, Level, Reader, audit, solve};
use moonring_testing::cases;
use proptest::prelude::*;

use crate::common::run;

fn is_solvable(text: &str) -> bool {
    let reader = Reader::new().with_legend(Legend::named("generated").unwrap());
    solve(&reader.parse(text, &Budget::new()).unwrap()[0], &Budget::new()).steps().is_some()
}

/// The independent cycles of a connected floor.
fn loops_in(text: &str) -> usize {
    let rows: Vec<Vec<bool>> =
        text.lines().map(|r| r.chars().map(|c| c != '#').collect()).collect();
    let cells = rows.iter().flatten().filter(|&&open| open).count();
    let across = rows.iter().flat_map(|row| row.windows(2)).filter(|pair| pair[0] && pair[1]);
    let down =
        rows.windows(2).flat_map(|pair| pair[0].iter().zip(&pair[1])).filter(|(a, b)| **a && **b);
    across.count() + down.count() + 1 - cells
}

fn check(text: &str, rows: usize, columns: usize, keys: usize, loops: usize) {
    assert!(text.lines().map(|row| row.chars().count()).eq(vec![columns; rows]), "{text}");
    assert_eq!(text.chars().filter(char::is_ascii_lowercase).count(), keys, "{text}");
    assert_eq!(loops_in(text), loops, "{text}");
    assert!(is_solvable(text), "{text}");
    for key in ('a'..).take(keys) {
        assert!(!is_solvable(&text.replace(key, ".")), "{key} does not matter in\n{text}");
    }
}

proptest! {
    #![proptest_config(cases(150))]

    #[test]
    fn every_key_matters(
        (rows, columns) in (11..30_usize, 11..30_usize),
        (keys, loops, seed) in (0..=26_usize, 0..=25_usize, any::<u64>()),
    ) {
        let generator = Generator::new(rows, columns).with_keys(keys).with_loops(loops);
        let generated = generator.generate(seed, &Budget::new()).unwrap();
        check(generated.text(), rows, columns, keys, loops);
        prop_assert_eq!(generated.level(), &Level::parse(generated.text()).unwrap());
    }

    #[test]
    fn spent_keys_and_one_way_cells_leave_that_so(
        (keys, spent, one_way, seed) in (0..4_usize, 0..5_usize, 0..4_usize, any::<u64>()),
    ) {
        let generator = Generator::new(16, 21).with_keys(keys).with_loops(4);
        let generator = generator.with_spent_keys(spent).with_one_way_cells(one_way);
        let generated = generator.generate(seed, &Budget::new()).unwrap();
        let text = generated.text();
        check(text, 16, 21, keys, 4);
        let counts = [&['$'][..], &['+'], &['↑', '↓', '←', '→']].map(|of| text.matches(of).count());
        prop_assert_eq!(counts, [spent, spent, one_way]);
    }
}

#[test]
fn tiny_sizes_work_up_to_what_they_hold() {
    for (rows, columns) in (1..8).flat_map(|rows| (1..8).map(move |columns| (rows, columns))) {
        let mut most = None;
        for (keys, loops) in (0..26).flat_map(|keys| [0, 1, 3].map(|loops| (keys, loops))) {
            let generator = Generator::new(rows, columns).with_keys(keys).with_loops(loops);
            match generator.generate(keys as u64, &Budget::new()) {
                Ok(generated) => {
                    check(generated.text(), rows, columns, keys, loops);
                    most = Some(keys);
                }
                Err(error) => assert!(error.message().contains("room for"), "{error}"),
            }
        }
        assert!(most >= (rows * columns / 4).checked_sub(1), "{rows}x{columns} holds {most:?}");
    }
}

#[test]
fn as_many_spent_keys_as_are_accepted_are_placed() {
    for (seed, spent) in (0..40).zip((1..8).cycle()) {
        let generator = Generator::new(7, 7).with_keys(1).with_spent_keys(spent);
        match generator.generate(seed, &Budget::new()) {
            Ok(made) => assert_eq!(made.text().matches(['$', '+']).count(), 2 * spent),
            Err(error) => assert!(spent > 5, "{error}"),
        }
    }
}

#[test]
fn spent_keys_give_some_seeds_a_soft_lock() {
    let generator = Generator::new(11, 21).with_keys(1).with_spent_keys(3);
    let is_stuck = |&seed: &u64| {
        let generated = generator.generate(seed, &Budget::new()).unwrap();
        audit(generated.level(), &Budget::new()).soft_lock().unwrap().is_some()
    };
    let stuck = (0..40).filter(is_stuck).count();
    assert!((4..36).contains(&stuck), "{stuck} of 40");
}

fn generate(words: &str) -> crate::common::Run {
    run(&["maze", "generate"].into_iter().chain(words.split(' ')).collect::<Vec<_>>(), "")
}

#[test]
fn a_seed_gives_the_same_level_for_ever() {
    let expected = "\
#####################
#1#.....B...#.......#
#.#.#####.#.###.#.#.#
#.#.#####.#.###.#.#.#
#.#.#0....#aC...#...#
#.#.#.#.#######.###.#
#...#...A....c#.#b..#
#####################
";
    let made = generate("--rows 8 --columns 21 --keys 3 --loops 2 --seed 1194");
    assert_eq!((made.code, &*made.stdout, &*made.stderr), (0, expected, ""));
}

#[test]
fn a_random_seed_is_told() {
    let first = generate("--rows 9 --columns 30 --keys 2");
    let seed = first.stderr.split(' ').find(|word| word.parse::<u64>().is_ok()).unwrap();
    assert_eq!(
        generate(&format!("--rows 9 --columns 30 --keys 2 --seed {seed}")).stdout,
        first.stdout
    );
}

#[test]
fn a_count_gives_the_next_seeds_under_size_lines() {
    let level = |seed| generate(&format!("--rows 5 --columns 9 --keys 1 --seed {seed}")).stdout;
    let all = generate("--rows 5 --columns 9 --keys 1 --seed 7 --count 3").stdout;
    assert_eq!(all, [7, 8, 9].map(|seed| format!("5 9\n{}", level(seed))).concat());
    let objects = generate("--rows 5 --columns 9 --keys 1 --seed 7 --count 3 --json").objects();
    assert_eq!(
        (objects[2]["seed"].as_u64(), objects[2]["text"].as_str()),
        (Some(9), Some(&*level(9)))
    );
}

#[test]
fn impossible_requests_are_clear_errors_and_write_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("level.txt");
    for (words, cause) in [
        ("--rows 1 --columns 1", "no room for a start and an exit"),
        ("--rows 0 --columns 9", "no room for a start and an exit"),
        ("--rows 3 --columns 3 --keys 9", "at most 2 keys, not 9"),
        ("--rows 5 --columns 5 --loops 9", "at most 4 loops, not 9"),
        ("--rows 99 --columns 99 --keys 27", "27 keys are too many"),
        ("--rows 5000 --columns 9", "past the limit of 4096x4096"),
        ("--rows 9 --columns 9 --spent-keys 18446744073709551615", "larger level"),
        ("--rows 9 --columns 9 --one-way-cells 99", "one-way cells, not 99"),
    ] {
        let words: Vec<_> =
            words.split(' ').chain(["--seed", "1", "--out", out.to_str().unwrap()]).collect();
        let made = run(&[&["maze", "generate"], &words[..]].concat(), "");
        assert!(made.code == 2 && made.stderr.contains(cause) && !out.exists(), "{made:?}");
    }
}

#[test]
fn sound_levels_pass_the_audit_and_have_all_that_was_asked_for() {
    for (seed, loops) in (0..40).map(|seed| (seed, seed as usize % 4 * 2)) {
        let generator = Generator::new(21, 31).with_keys(3).with_loops(loops).with_spent_keys(4);
        let generator = generator.with_one_way_cells(3).with_sound(true);
        let generated = generator.generate(seed, &Budget::new()).unwrap();
        let report = moonring::maze::audit(generated.level(), &Budget::new());
        assert!(
            report.passed() && report.required_keys().unwrap().len() >= 3,
            "{}",
            generated.text()
        );
        assert_eq!(generated.level().keys().filter(|key| key.name() == "small").count(), 4);
        assert_eq!(generated.text().matches(['↑', '↓', '←', '→']).count(), 3);
    }
}
