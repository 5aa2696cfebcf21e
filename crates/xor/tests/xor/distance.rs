//! Code distance and logical operators, against all 2^n words and against known codes.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use moonring::xor::{BitVec, Code, Distance, Matrix, SearchOptions, distance};
use moonring::{Budget, Exhausted};
use moonring_core::Random;
use moonring_testing::cases;
use moonring_testing::xor::oracle::{dense, from_fn, of_kind};
use moonring_testing::xor::quadratic_residue::quadratic_residue_checks;
use moonring_xor::{Method, backends, with_backend};
use proptest::prelude::*;

fn rows(matrix: &Matrix) -> Vec<u64> {
    matrix.to_words()
}

fn is_odd_on_some(rows: &[u64], word: u64) -> bool {
    rows.iter().any(|row| (row & word).count_ones() % 2 == 1)
}

/// For each word, whether it is a sum of rows.
fn span(matrix: &Matrix) -> Vec<bool> {
    let mut is_in: Vec<_> = (0..1 << matrix.columns()).map(|word| word == 0).collect();
    for row in rows(matrix) {
        is_in = (0..is_in.len()).map(|word| is_in[word] || is_in[word ^ row as usize]).collect();
    }
    is_in
}

fn plain_distance(checks: &Matrix, is_wanted: impl Fn(u64) -> bool) -> Option<usize> {
    plain_weights(checks, is_wanted).min()
}

fn plain_modulo(checks: &Matrix, trivial: &Matrix) -> Option<usize> {
    let is_trivial = span(trivial);
    plain_distance(checks, |word| !is_trivial[word as usize])
}

fn by(method: Option<Method>, code: &Code, budget: &Budget) -> Distance {
    let options = method.into_iter().fold(SearchOptions::new(), SearchOptions::with_method);
    let answer = distance(code, &options, budget).unwrap();
    assert!(answer.verify(code), "{method:?}");
    answer
}

/// Cycles alone need not finish, but must not be wrong.
fn check_every_method(code: &Code, expected: Option<usize>) {
    for method in [None, Some(Method::Clusters), Some(Method::Brouwer)] {
        let answer = by(method, code, &Budget::new());
        assert_eq!(
            (answer.distance(), answer.is_proved()),
            (expected, true),
            "{method:?} {code:?}"
        );
    }
    let answer = by(Some(Method::Cycles), code, &Budget::new());
    assert!(answer.lower_bound() <= expected && expected <= answer.distance(), "{code:?}");
}

/// The distance, and how many words have it, by each method.
fn check_count(code: &Code, weights: impl Iterator<Item = usize>) {
    let weights: Vec<_> = weights.collect();
    let least = weights.iter().copied().min();
    let count = weights.iter().filter(|&&weight| Some(weight) == least).count() as u64;
    for method in [None, Some(Method::Clusters), Some(Method::Brouwer)] {
        let options =
            method.into_iter().fold(SearchOptions::new().with_count(), SearchOptions::with_method);
        let answer = distance(code, &options, &Budget::new()).unwrap();
        assert!(answer.verify(code) && answer.is_proved());
        assert_eq!(
            (answer.distance(), answer.count()),
            (least, Some(count)),
            "{method:?} {code:?}"
        );
    }
}

fn plain_weights(checks: &Matrix, is_wanted: impl Fn(u64) -> bool) -> impl Iterator<Item = usize> {
    let all = 1..1_u64 << checks.columns();
    let checks = rows(checks);
    let wanted = all.filter(move |&word| !is_odd_on_some(&checks, word) && is_wanted(word));
    wanted.map(|word| word.count_ones() as usize)
}

/// Each column has about `degree` ones.
fn sparse(rows: usize, columns: usize, degree: usize, random: &mut Random) -> Matrix {
    let ones = (0..columns * degree).map(|at| (random.below(rows), at / degree));
    Matrix::from_positions(rows, columns, ones.filter(|_| rows > 0).collect::<Vec<_>>()).unwrap()
}

/// The CSS code of two sums of shifts x^a y^b on a torus, which has all of the torus's symmetries.
pub(crate) fn bicycle(
    (across, down): (usize, usize),
    terms: [&[(usize, usize)]; 2],
) -> [Matrix; 2] {
    let size = across * down;
    let shift =
        |at: usize, (a, b): (usize, usize)| (at / down + a) % across * down + (at + b) % down;
    let ones = |half: usize| {
        (0..size).flat_map(move |at| terms[half].iter().map(move |&term| (at, shift(at, term))))
    };
    let x = ones(0).chain(ones(1).map(|(row, column)| (row, size + column)));
    let z = ones(1)
        .map(|(column, row)| (row, column))
        .chain(ones(0).map(|(column, row)| (row, size + column)));
    [
        Matrix::from_positions(size, 2 * size, x).unwrap(),
        Matrix::from_positions(size, 2 * size, z).unwrap(),
    ]
}

/// The [[144, 12, 12]] code for a torus of 12 x 6, and [[72, 12, 6]] for 6 x 6.
pub(crate) fn bivariate_bicycle(across: usize, down: usize) -> [Matrix; 2] {
    bicycle((across, down), [&[(3, 0), (0, 1), (0, 2)], &[(0, 3), (1, 0), (2, 0)]])
}

fn shuffled_columns([x, z]: &[Matrix; 2], random: &mut Random) -> [Matrix; 2] {
    let mut order: Vec<_> = (0..x.columns()).collect();
    random.shuffle(&mut order);
    [x, z].map(|matrix| from_fn(matrix.rows(), matrix.columns(), |r, c| matrix.get(r, order[c])))
}

proptest! {
    #![proptest_config(cases(300))]

    #[test]
    fn small_codes_of_every_kind(columns in 1..15_usize, degree in 0..5_usize, seed: u64) {
        let random = &mut Random::new(seed);
        let count = columns / 3 + random.below(columns);
        let checks = if degree == 0 { dense(count, columns, random) } else { sparse(count, columns, degree, random) };
        check_every_method(&Code::classical(&checks), plain_distance(&checks, |_| true));

        let other = of_kind(2 * random.below(2), random.below(4), columns, random);
        let flips = rows(&other);
        check_every_method(&Code::observables(&checks, &other), plain_distance(&checks, |word| is_odd_on_some(&flips, word)));
        check_every_method(&Code::modulo(&checks, &other), plain_modulo(&checks, &other));

        let kernel = checks.kernel(&Budget::new()).unwrap();
        let commuting = dense(random.below(kernel.rows() + 1), kernel.rows(), random).product(&kernel, &Budget::new()).unwrap();
        let ways = [plain_modulo(&checks, &commuting), plain_modulo(&commuting, &checks)];
        check_every_method(&Code::modulo(&checks, &commuting), ways[0]);
        check_every_method(&Code::css(&checks, &commuting), ways[0].min(ways[1]));
    }

    #[test]
    fn planted_symmetries(across in 1..5_usize, down in 2..10_usize, seed: u64) {
        let random = &mut Random::new(seed);
        let down = down.min(9 / across);
        let [a, b] = [(); 2].map(|()| (0..2 + random.below(2)).map(|_| (random.below(across), random.below(down))).collect::<Vec<_>>());
        let [x, z] = shuffled_columns(&bicycle((across, down), [&a, &b]), random);
        check_every_method(&Code::classical(&x), plain_distance(&x, |_| true));
        check_every_method(&Code::modulo(&x, &z), plain_modulo(&x, &z));
        // The checks keep their symmetries here, but the trivial words do not.
        let broken = from_fn(z.rows() / 2 + 1, z.columns(), |r, c| z.get(r, c));
        check_every_method(&Code::modulo(&x, &broken), plain_modulo(&x, &broken));
        let observable = from_fn(1, x.columns(), |_, _| random.chance(1, 4));
        let flips = rows(&observable);
        check_every_method(&Code::observables(&x, &observable), plain_distance(&x, |word| is_odd_on_some(&flips, word)));
    }

    #[test]
    fn the_lightest_words_are_counted(across in 1..4_usize, down in 2..8_usize, seed: u64) {
        let random = &mut Random::new(seed);
        let down = down.min(7 / across);
        let [a, b] = [(); 2].map(|()| (0..2 + random.below(2)).map(|_| (random.below(across), random.below(down))).collect::<Vec<_>>());
        let [x, z] = bicycle((across, down), [&a, &b]);
        let [of_x, of_z] = [&x, &z].map(span);
        let one_way = || plain_weights(&x, |word| !of_z[word as usize]);
        check_count(&Code::classical(&x), plain_weights(&x, |_| true));
        check_count(&Code::modulo(&x, &z), one_way());
        check_count(&Code::css(&x, &z), one_way().chain(plain_weights(&z, |word| !of_x[word as usize])));
        let checks = dense(random.below(12), 13, random);
        check_count(&Code::classical(&checks), plain_weights(&checks, |_| true));
    }

    /// Two bases of three detectors and an observable each, with errors in one, in both, and stray.
    #[test]
    fn models_of_two_bases_lose_nothing(strays in 0..2_usize, seed: u64) {
        let random = &mut Random::new(seed);
        let [x, z] = [0, 4].map(|shift| [(); 4].map(|()| random.within(1..=15) << shift));
        let mut errors = [x, z].concat();
        errors.extend([(); 6].map(|()| random.pick(&x) ^ random.pick(&z)));
        errors.extend((0..strays).map(|_| random.within(0..=255)));
        random.shuffle(&mut errors);
        let of_bits = |bits: &[usize]| from_fn(bits.len(), errors.len(), |r, c| errors[c] >> bits[r] & 1 == 1);
        let detectors = of_bits(&[0, 4, 1, 5, 2, 6]);
        for observables in [of_bits(&[3]), of_bits(&[7, 3])] {
            let flips = rows(&observables);
            let weights = plain_weights(&detectors, |word| is_odd_on_some(&flips, word));
            check_count(&Code::observables(&detectors, &observables), weights);
        }
    }

    #[test]
    fn pauli_strings_are_weighed_in_qubits(qubits in 1..7_usize, seed: u64) {
        let random = &mut Random::new(seed);
        let mask = (1 << qubits) - 1;
        let twisted = |word: u64| word >> qubits | (word & mask) << qubits;
        let mut strings = Vec::new();
        for _ in 0..random.below(60) {
            let string = random.word() % (1 << (2 * qubits));
            if strings.len() + 1 < qubits && !is_odd_on_some(&strings, twisted(string)) {
                strings.push(string);
            }
        }
        let stabilisers = Matrix::from_words(strings.len(), 2 * qubits, &strings).unwrap();
        let is_trivial = span(&stabilisers);
        let is_logical = |&word: &u64| !is_trivial[word as usize] && !is_odd_on_some(&strings, twisted(word));
        let logicals = (0..1 << (2 * qubits)).filter(is_logical);
        check_count(&Code::pauli(&stabilisers), logicals.map(|word| ((word | word >> qubits) & mask).count_ones() as usize));
    }

    #[test]
    fn cycles_settle_every_graph(columns in 1..15_usize, seed: u64) {
        let random = &mut Random::new(seed);
        let checks = sparse(1 + random.below(columns), columns, 2, random);
        let checks = from_fn(checks.rows() - 1, columns, |r, c| checks.get(r, c));
        let observables = of_kind(2, 2, columns, random);
        let code = Code::observables(&checks, &observables);
        let flips = rows(&observables);
        let answer = by(Some(Method::Cycles), &code, &Budget::new());
        prop_assert!(answer.is_proved());
        prop_assert_eq!(answer.distance(), plain_distance(&checks, |word| is_odd_on_some(&flips, word)));
    }

    #[test]
    fn a_kernel_modulo_rows_is_a_basis_of_the_quotient(columns in 1..11_usize, seed: u64) {
        let random = &mut Random::new(seed);
        let budget = &Budget::new();
        let [checks, trivial] = [(); 2].map(|()| of_kind(2, random.below(columns), columns, random));
        let logicals = checks.kernel_modulo(&trivial, budget).unwrap();
        let before = span(&trivial);
        let after = span(&Matrix::vstack(&[&trivial, &logicals], budget).unwrap());
        let size = |span: &[bool]| span.iter().filter(|&&is_in| is_in).count();
        prop_assert_eq!(size(&after), size(&before) << logicals.rows());
        let passes = |word| !is_odd_on_some(&rows(&checks), word);
        prop_assert!(rows(&logicals).into_iter().all(passes));
        prop_assert!((0..1 << columns).all(|word| !passes(word) || after[word as usize]));
    }
}

proptest! {
    #![proptest_config(cases(40))]

    #[test]
    fn the_methods_agree_past_the_reach_of_all_words(across in 3..7_usize, down in 3..6_usize, seed: u64) {
        let random = &mut Random::new(seed);
        let [a, b] = [(); 2].map(|()| (0..2 + random.below(3)).map(|_| (random.below(across), random.below(down))).collect::<Vec<_>>());
        let [x, z] = bicycle((across, down), [&a, &b]);
        let checks = sparse(4 * across * down, 4 * across * down + 12, 3, random);
        for code in [Code::css(&x, &z), Code::classical(&x), Code::classical(&checks)] {
            check_every_method(&code, by(Some(Method::Brouwer), &code, &Budget::new()).distance());
        }
    }
}

#[test]
fn known_codes_on_every_back_end() {
    let toric = bicycle((17, 17), [&[(0, 0), (1, 0)], &[(0, 0), (0, 1)]]);
    let wide = bicycle((60, 5), [&[(0, 0), (1, 0)], &[(0, 0), (0, 1)]]);
    let [x, z] = shuffled_columns(&bivariate_bicycle(12, 6), &mut Random::new(1));
    let golay = quadratic_residue_checks(23);
    let larger = quadratic_residue_checks(47);
    for name in backends().into_iter().filter(|name| !name.starts_with("model")) {
        for (code, method, known) in [
            (Code::css(&x, &z), None, 12),
            (Code::css(&toric[0], &toric[1]), None, 17),
            (Code::css(&wide[0], &wide[1]), Some(Method::Clusters), 5),
            (Code::classical(&golay), Some(Method::Clusters), 7),
            (Code::classical(&larger), None, 11),
            (Code::css(&larger, &larger), None, 11),
        ] {
            let answer = with_backend(name, || by(method, &code, &Budget::new()));
            assert_eq!((answer.distance(), answer.is_proved()), (Some(known), true), "{name}");
        }
    }
}

#[test]
fn threads_change_nothing() {
    let random = &mut Random::new(2);
    let checks = dense(44, 90, random);
    let ldpc = sparse(110, 170, 3, random);
    let [x, z] = bivariate_bicycle(12, 6);
    let x = from_fn(x.rows() - 3, x.columns(), |r, c| x.get(r, c));
    for (code, method) in [
        (Code::classical(&checks), Some(Method::Brouwer)),
        (Code::classical(&checks), None),
        (Code::classical(&ldpc), Some(Method::Clusters)),
        (Code::modulo(&x, &z), Some(Method::Clusters)),
    ] {
        let [one, three] = [1, 3].map(|jobs| by(method, &code, &Budget::new().with_jobs(jobs)));
        assert!(one.is_proved() && one == three, "{one:?} {three:?}");
    }
}

#[test]
fn the_bounds_close_in_and_outlast_the_budget() {
    let checks = dense(200, 400, &mut Random::new(3));
    let seen = Arc::new(Mutex::new(Vec::new()));
    let told = Arc::clone(&seen);
    let asked = Arc::clone(&seen);
    let budget = Budget::new()
        .with_jobs(1)
        .with_progress(move |progress| {
            if progress.unit().starts_with("ones") {
                told.lock().unwrap().push((progress.done(), progress.total().unwrap()));
            }
        })
        .with_cancellation(move || asked.lock().unwrap().last().is_some_and(|last| last.0 >= 7));
    let answer = by(None, &Code::classical(&checks), &budget);
    assert_eq!((answer.is_proved(), answer.exhausted()), (false, Some(Exhausted::Cancelled)));
    let seen = seen.lock().unwrap();
    assert!(
        seen.is_sorted_by(|a, b| a.0 <= b.0 && a.1 >= b.1) && seen[0].1 > seen[seen.len() - 1].1
    );
    assert_eq!(answer.lower_bound(), Some(seen[seen.len() - 1].0 as usize));

    let options = SearchOptions::new().with_stop_at(68);
    let budget = Budget::new().with_time_limit(Duration::from_mins(10));
    let answer = distance(&Code::classical(&checks), &options, &budget).unwrap();
    assert!(answer.distance() <= Some(68) && !answer.is_proved() && answer.exhausted().is_none());
}

#[test]
fn a_witness_of_another_code_fails_the_check() {
    let hamming: Matrix = "1010101\n0110011\n0001111".parse().unwrap();
    let answer = by(None, &Code::classical(&hamming), &Budget::new());
    let word = BitVec::from_positions(7, answer.witness().unwrap().iter().copied()).unwrap();
    let itself = Matrix::from_rows(7, &[word]).unwrap();
    let identity = Matrix::identity(7).unwrap();
    for code in [
        Code::classical(&identity),
        Code::modulo(&hamming, &itself),
        Code::observables(&hamming, &hamming),
    ] {
        assert!(!answer.verify(&code));
    }
}
