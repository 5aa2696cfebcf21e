//! The decoder against all 2^n sets of errors, and against a dynamic programme on long models.

use std::time::Duration;

use moonring::xor::{BitVec, Decoder, Decoding, Matrix};
use moonring::{Budget, ErrorKind, Exhausted};
use moonring_core::Random;
use moonring_testing::cases;
use moonring_testing::xor::oracle::{dense, from_fn};
use moonring_testing::xor::sparse::regular;
use proptest::prelude::*;

fn cost(probability: f64) -> f64 {
    if probability < 1.0 { ((1.0 - probability) / probability).ln() } else { 0.0 }
}

/// Of several kinds: small, all equal, of a few values, or anything with the extremes too.
fn probabilities(count: usize, random: &mut Random) -> Vec<f64> {
    let kind = random.below(4);
    let one = |_| match kind {
        0 => (1 + random.below(1000)) as f64 / 1e4,
        1 => 0.01,
        2 => *random.pick(&[0.1, 0.01, 0.001]),
        _ => random.below(11) as f64 / 10.0,
    };
    (0..count).map(one).collect()
}

/// The least cost of each shot, a column at a time. That tries all sets, and shares their sums.
fn least_costs(detectors: &Matrix, probabilities: &[f64]) -> Vec<f64> {
    let mut least = vec![f64::INFINITY; 1 << detectors.rows()];
    least[0] = 0.0;
    for (column, &probability) in probabilities.iter().enumerate() {
        let flips = detectors.column(column).ones().map(|row| 1 << row).sum::<usize>();
        let without = |shot: usize| if probability < 1.0 { least[shot] } else { f64::INFINITY };
        least = (0..least.len())
            .map(|shot| without(shot).min(least[shot ^ flips] + cost(probability)))
            .collect();
    }
    least
}

fn word_of(answer: &Decoding, columns: usize) -> BitVec {
    BitVec::from_positions(columns, answer.errors().unwrap().iter().copied()).unwrap()
}

fn check_shots(detectors: &Matrix, shots: &[u64], random: &mut Random) {
    let budget = &Budget::new();
    let columns = detectors.columns();
    let probabilities = probabilities(columns, random);
    let observables = dense(2, columns, random);
    let decoder = Decoder::new(detectors, Some(&observables), &probabilities, budget).unwrap();
    let least = least_costs(detectors, &probabilities);
    let matrix = Matrix::from_words(shots.len(), detectors.rows(), shots).unwrap();
    for (row, answer) in decoder.decode_batch(&matrix, budget).unwrap().iter().enumerate() {
        let least = least[shots[row] as usize];
        assert!(answer.is_proved(), "{detectors:?} {probabilities:?} {}", shots[row]);
        assert_eq!(answer.errors().is_some(), least.is_finite());
        if let Some(errors) = answer.errors() {
            let word = word_of(answer, columns);
            assert_eq!(detectors.apply(&word).unwrap(), matrix.row(row));
            assert_eq!(observables.apply(&word).ok().as_ref(), answer.observables());
            let own: f64 = errors.iter().map(|&error| cost(probabilities[error])).sum();
            assert!((own - least).abs() < 1e-7 && (own - answer.cost().unwrap()).abs() < 1e-7);
        }
    }
}

proptest! {
    #![proptest_config(cases(300))]

    #[test]
    fn every_shot_of_a_small_model(rows in 1..7_usize, columns in 0..14_usize, seed: u64) {
        let random = &mut Random::new(seed);
        let odds = 2 + random.below(3);
        let detectors = from_fn(rows, columns, |_, _| random.chance(1, odds));
        check_shots(&detectors, &(0..1 << rows).collect::<Vec<_>>(), random);
    }
}

proptest! {
    #![proptest_config(cases(40))]

    #[test]
    fn heavy_shots_of_a_larger_model(columns in 15..90_usize, degree in 2..6_usize, seed: u64) {
        let random = &mut Random::new(seed);
        let shots = [(); 12].map(|()| random.word() % (1 << 13));
        check_shots(&regular(13, columns, degree, random), &shots, random);
    }

    /// More detectors are set off than a word has bits. Each block has its own least cost.
    #[test]
    fn a_shot_of_many_blocks(blocks in 40..60_usize, seed: u64) {
        let random = &mut Random::new(seed);
        let budget = &Budget::new().with_time_limit(Duration::from_millis(20));
        let parts: Vec<_> = (0..blocks).map(|_| dense(4, 9, random)).collect();
        let ones = parts.iter().enumerate().flat_map(|(at, part)| part.ones().map(move |(row, column)| (4 * at + row, 9 * at + column)));
        let detectors = Matrix::from_positions(4 * blocks, 9 * blocks, ones)?;
        let probabilities: Vec<_> = (0..9 * blocks).map(|_| (1 + random.below(100)) as f64 / 1e3).collect();
        let shot = detectors.apply(&dense(1, 9 * blocks, random).row(0))?;
        let least: f64 = parts.iter().enumerate().map(|(at, part)| {
            let own = (0..4).map(|row| usize::from(shot.get(4 * at + row)) << row).sum::<usize>();
            least_costs(part, &probabilities[9 * at..][..9])[own]
        }).sum();
        let answer = Decoder::new(&detectors, None, &probabilities, &Budget::new())?.decode(&shot, budget)?;
        prop_assert!((answer.cost().unwrap() - least).abs() < 1e-7, "{answer:?} {least}");
    }
}

#[test]
fn with_no_time_the_answer_is_good_and_unproved() {
    let random = &mut Random::new(1);
    let detectors = regular(1000, 2000, 3, random);
    let decoder = Decoder::new(&detectors, None, &[0.05], &Budget::new()).unwrap();
    let errors = from_fn(8, 2000, |_, _| random.chance(1, 20));
    let shots =
        errors.product(&detectors.transpose(&Budget::new()).unwrap(), &Budget::new()).unwrap();
    let [one, three] = [1, 3].map(|jobs| {
        let budget = Budget::new().with_time_limit(Duration::ZERO).with_jobs(jobs);
        decoder.decode_batch(&shots, &budget).unwrap()
    });
    assert!(one == three && one.iter().any(|answer| !answer.is_proved()));
    for (row, answer) in one.iter().enumerate() {
        assert!(word_of(answer, 2000).count_ones() <= errors.row(row).count_ones());
    }
    let cancelled = decoder.decode_batch(&shots, &Budget::new().with_cancellation(|| true));
    assert_eq!(cancelled.unwrap_err().kind(), ErrorKind::Exhausted(Exhausted::Cancelled));
}

#[test]
fn merging_adds_up_equal_errors() {
    let budget = &Budget::new();
    let [detectors, observables] = ["111", "001"].map(|row| row.parse::<Matrix>().unwrap());
    let probabilities = [0.1, 0.1, 0.15];
    let [apart, merged] = [Decoder::new, Decoder::merged].map(|build| {
        let decoder = build(&detectors, Some(&observables), &probabilities, budget).unwrap();
        decoder.decode(&"1".parse().unwrap(), budget).unwrap()
    });
    assert_eq!((apart.errors(), merged.errors()), (Some(&[2][..]), Some(&[0][..])));
    assert!((merged.cost().unwrap() - cost(0.18)).abs() < 1e-12);
}

#[test]
fn bad_input_is_refused() {
    let budget = &Budget::new();
    let detectors: Matrix = "110\n011".parse().unwrap();
    for wrong in [&[0.1, 0.1][..], &[], &[1.5], &[f64::NAN]] {
        assert!(Decoder::new(&detectors, None, wrong, budget).is_err());
    }
    assert!(Decoder::new(&detectors, Some(&"11".parse().unwrap()), &[0.1], budget).is_err());
    let decoder = Decoder::new(&detectors, None, &[0.1], budget).unwrap();
    assert!(decoder.decode(&"101".parse().unwrap(), budget).is_err());
}
