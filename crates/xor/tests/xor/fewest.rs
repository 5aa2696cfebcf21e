//! The fewest vectors, against all subsets and against a search over all sums.

use std::collections::HashMap;
use std::time::Duration;

use moonring::Budget;
use moonring::xor::{BitVec, Matrix, SearchOptions, Subset, Vector, fewest, fewest_with};
use moonring_core::Random;
use moonring_testing::cases;
use moonring_testing::xor::oracle::{dense, from_fn};
use moonring_xor::Method;
use proptest::prelude::*;

use crate::distance::bivariate_bicycle;

const METHODS: [Method; 5] =
    [Method::Trellis, Method::Halves, Method::Walsh, Method::Brouwer, Method::Clusters];

fn fewest_by<V: Vector>(method: Option<Method>, vectors: &[V], target: &V) -> Subset<V> {
    let options = method.into_iter().fold(SearchOptions::new(), SearchOptions::with_method);
    fewest_with::<V>(vectors, target, &options, &Budget::new()).unwrap()
}

/// The fewest vectors for every sum that can be made.
fn fewest_for_each_sum(vectors: &[u64]) -> HashMap<u64, usize> {
    let mut sizes = HashMap::from([(0, 0)]);
    for vector in vectors {
        for (sum, size) in sizes.clone() {
            let best = sizes.entry(sum ^ vector).or_insert(usize::MAX);
            *best = (size + 1).min(*best);
        }
    }
    sizes
}

fn proved_size(vectors: &[u64], target: u64) -> usize {
    let answer = fewest(vectors, target, &Budget::new()).unwrap();
    assert!(answer.is_fewest() && answer.verify(vectors, target));
    answer.indices().unwrap().len()
}

fn some_sum(vectors: &[u64], random: &mut Random) -> u64 {
    vectors.iter().filter(|_| random.chance(1, 2)).fold(0, |sum, vector| sum ^ vector)
}

proptest! {
    #![proptest_config(cases(200))]

    #[test]
    fn every_method_finds_the_fewest(bits in 1..11_u32, count in 0..26_usize, seed: u64) {
        let mut random = Random::new(seed);
        let mut draw = || (random.word() & random.word()) >> (64 - bits);
        let vectors: Vec<_> = (0..count).map(|_| draw()).collect();
        let target = draw() ^ draw();
        let expected = fewest_for_each_sum(&vectors).get(&target).copied();
        for method in METHODS.map(Some).into_iter().chain([None]) {
            let answer = fewest_by(method, &vectors, &target);
            prop_assert!(answer.verify(&vectors, target));
            prop_assert_eq!(answer.indices().map(<[_]>::len), expected, "{:?}", method);
            prop_assert_eq!(answer.is_fewest(), expected.is_some());
        }
    }
}

#[test]
fn the_methods_agree_above_rank_64() {
    let mut random = Random::new(1);
    let mut vectors: Vec<_> =
        (0..90).map(|_| BitVec::from_words(100, [random.word(), random.word()])).collect();
    let sum = |vectors: &[BitVec], items: &[usize]| {
        let mut sum = BitVec::default();
        for &item in items {
            sum ^= &vectors[item];
        }
        sum
    };
    for shortcut in [&[70, 71, 72][..], &[3, 80, 85], &[1, 2, 88], &[70, 3, 5]] {
        vectors.push(sum(&vectors, shortcut));
    }
    let target = sum(&vectors, &[70, 71, 72, 3, 80, 85, 89]);
    for method in [Method::Trellis, Method::Halves, Method::Brouwer] {
        let answer = fewest_by(Some(method), &vectors, &target);
        assert_eq!((answer.indices(), answer.is_fewest()), (Some(&[89, 90, 91][..]), true));
    }
}

#[test]
fn swaps_of_tori_for_spheres_are_always_proved() {
    let torus = |n: u64| if n <= 7 { n * (n - 1) / 2 } else { 3 * n };
    let sphere = |n: u64| if n == 2 { 1 } else { 3 * n - 6 };
    let mut random = Random::new(2);
    for bits in [10, 60] {
        let near_powers = (2..bits).flat_map(|k| (0..6).map(move |d| (1 << k) / 3 + 2 + d));
        let counts = near_powers.chain((0..bits - 2).flat_map(|k| [1 << k, 2 << k].map(|n| n + 1)));
        let mut vectors: Vec<_> = counts.map(|n| torus(n) ^ sphere(n)).collect();
        random.shuffle(&mut vectors);
        let oracle = (bits == 10).then(|| fewest_for_each_sum(&vectors));
        for _ in 0..20 {
            let target = some_sum(&vectors, &mut random);
            let size = proved_size(&vectors, target);
            assert!(oracle.as_ref().is_none_or(|sizes| sizes[&target] == size));
        }
    }
}

#[test]
fn each_easy_kind_is_proved() {
    let mut random = Random::new(3);
    let mut draw = |count, bits: u32| -> Vec<u64> {
        (0..count).map(|_| random.word() >> (64 - bits)).collect()
    };
    let band = draw(600, 7).iter().zip(0..).map(|(vector, at)| vector << (at % 57)).collect();
    let few = draw(36, 18);
    let small_rank = draw(100_000, 20);
    let small_nullity = draw(84, 64);
    for vectors in [few, small_rank, small_nullity, band] {
        proved_size(&vectors, some_sum(&vectors, &mut random));
    }
}

#[test]
fn a_hard_case_gives_a_subset_and_claims_nothing() {
    let mut random = Random::new(4);
    let target = random.word();
    let vectors: Vec<_> = (0..300).map(|_| random.word()).collect();
    let budget = Budget::new().with_time_limit(Duration::from_millis(300));
    let answer = fewest(&vectors, target, &budget).unwrap();
    assert!(answer.is_possible() && answer.verify(&vectors, target) && !answer.is_fewest());
}

proptest! {
    #![proptest_config(cases(60))]

    #[test]
    fn each_side_gets_its_lightest_solution(rows in 1..11_usize, columns in 1..30_usize, count in 0..20_usize, seed: u64) {
        let random = &mut Random::new(seed);
        let budget = &Budget::new();
        let matrix = from_fn(rows, columns, |_, _| random.chance(1, 4));
        let sides = matrix.product(&dense(columns, count, random), budget).unwrap();
        let sizes = fewest_for_each_sum(&matrix.transpose(budget).unwrap().to_words());
        let answer = matrix.solve_fewest(&sides, &SearchOptions::new(), budget).unwrap();
        let solutions = answer.solution().unwrap();
        prop_assert_eq!(&matrix.product(solutions, budget).unwrap(), &sides);
        for side in 0..count {
            let expected = sizes[&sides.column(side).words()[0]];
            prop_assert_eq!((answer.weights()[side], answer.fewest()[side]), (expected, true));
            prop_assert_eq!(solutions.column(side).count_ones(), expected);
        }
    }
}

#[test]
fn a_sparse_code_corrects_all_that_it_can() {
    let [checks, _] = bivariate_bicycle(12, 6);
    let random = &mut Random::new(5);
    let errors = from_fn(144, 60, |_, side| random.chance(side / 6, 144));
    let sides = checks.product(&errors, &Budget::new()).unwrap();
    let [one, three] = [1, 3].map(|jobs| {
        checks.solve_fewest(&sides, &SearchOptions::new(), &Budget::new().with_jobs(jobs)).unwrap()
    });
    assert!(one == three && one.fewest() == [true; 60]);
    assert!((0..60).all(|side| one.weights()[side] <= errors.column(side).count_ones()));
}

#[test]
fn a_planted_error_is_found_and_the_seed_decides_the_rest() {
    let random = &mut Random::new(6);
    let checks = dense(80, 160, random);
    let error = Matrix::from_positions(160, 1, (0..12).map(|at| (13 * at, 0))).unwrap();
    let solve = |side: &Matrix, seed, weight, jobs| {
        let options = SearchOptions::new().with_seed(seed).with_stop_at(weight);
        checks.solve_fewest(side, &options, &Budget::new().with_jobs(jobs)).unwrap()
    };
    let found = solve(&checks.product(&error, &Budget::new()).unwrap(), 0, 12, 1);
    assert_eq!(found.solution(), Some(&error));
    let side = dense(80, 1, random);
    assert_eq!(solve(&side, 1, 20, 1), solve(&side, 1, 20, 3));
    assert_ne!(solve(&side, 1, 23, 1), solve(&side, 2, 23, 1));
}
