//! Every operation on every back end, against the textbook.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use moonring::xor::{BitVec, Matrix};
use moonring::{Budget, ErrorKind, Exhausted};
use moonring_core::Random;
use moonring_testing::cases;
use moonring_testing::xor::oracle::{self, KINDS, SIDES, dense, of_kind};
use moonring_xor::{backends, with_backend};
use proptest::prelude::*;
use proptest::sample::select;

fn check_echelon(matrix: &Matrix) {
    let budget = Budget::new();
    let (form, pivots) = oracle::echelon(matrix);
    for backend in backends() {
        with_backend(backend, || {
            let echelon = matrix.echelon(&budget).unwrap();
            assert_eq!((echelon.matrix(), echelon.pivots()), (&form, &pivots[..]), "{backend}");
        });
    }
    assert_eq!(matrix.rank(&budget).unwrap(), pivots.len());
}

/// One solvable side and one random one, each answer checked entry by entry.
fn check_solve(matrix: &Matrix, random: &mut Random) {
    let solvable = oracle::product(matrix, &dense(matrix.columns(), 1, random));
    for (side, must_solve) in [(solvable, true), (dense(matrix.rows(), 1, random), false)] {
        let answer = matrix.solve(&side.column(0), &Budget::new()).unwrap();
        assert!(answer.verify(matrix, &side.column(0)));
        assert_eq!(answer.rank() + answer.nullity(), matrix.columns());
        if let Some(x) = answer.solution() {
            let x = oracle::from_fn(x.len(), 1, |row, _| x.get(row));
            assert_eq!(oracle::product(matrix, &x), side);
        } else {
            let rows = answer.certificate().unwrap();
            assert!(!must_solve && sum_of(matrix, rows).count_ones() == 0);
            assert!(sum_of(&side, rows).get(0, 0));
        }
    }
}

fn sum_of(matrix: &Matrix, rows: &[usize]) -> Matrix {
    let chosen = Matrix::from_positions(1, matrix.rows(), rows.iter().map(|&row| (0, row)));
    oracle::product(&chosen.unwrap(), matrix)
}

fn matrices() -> impl Strategy<Value = (Matrix, Random)> {
    (select(&SIDES[..]), select(&SIDES[..]), 0..KINDS, any::<u64>()).prop_map(
        |(rows, columns, kind, seed)| {
            let mut random = Random::new(seed);
            (of_kind(kind, rows, columns, &mut random), random)
        },
    )
}

proptest! {
    #![proptest_config(cases(100))]

    #[test]
    fn the_echelon_form_is_the_textbook_one((matrix, _) in matrices()) {
        check_echelon(&matrix);
    }

    #[test]
    fn the_transform_is_invertible_and_gives_the_form((matrix, _) in matrices()) {
        let echelon = matrix.echelon_with_transform(&Budget::new()).unwrap();
        let transform = echelon.transform().unwrap();
        prop_assert_eq!(&oracle::product(transform, &matrix), echelon.matrix());
        prop_assert_eq!(oracle::echelon(transform).1.len(), matrix.rows());
    }

    #[test]
    fn a_system_gets_a_solution_or_a_certificate((matrix, mut random) in matrices()) {
        check_solve(&matrix, &mut random);
    }

    #[test]
    fn many_sides_are_solved_at_once((matrix, mut random) in matrices(), count in select(&SIDES[..])) {
        let mut sides = oracle::product(&matrix, &dense(matrix.columns(), count, &mut random));
        let answer = matrix.solve_many(&sides, &Budget::new()).unwrap();
        prop_assert_eq!(&oracle::product(&matrix, answer.solution().unwrap()), &sides);
        if answer.rank() + 20 < matrix.rows() && count > 0 {
            let spoilt = random.below(count);
            (0..matrix.rows()).for_each(|row| sides.set(row, spoilt, random.chance(1, 2)));
            let answer = matrix.solve_many(&sides, &Budget::new()).unwrap();
            let rows = answer.certificate().unwrap();
            prop_assert_eq!(answer.unsolvable_side(), Some(spoilt));
            prop_assert!(sum_of(&matrix, rows).count_ones() == 0 && sum_of(&sides, rows).get(0, spoilt));
        }
    }

    #[test]
    fn the_kernel_is_a_basis_of_all_that_goes_to_zero((matrix, _) in matrices()) {
        let kernel = matrix.kernel(&Budget::new()).unwrap();
        let nullity = matrix.columns() - oracle::echelon(&matrix).1.len();
        prop_assert_eq!((kernel.rows(), oracle::echelon(&kernel).1.len()), (nullity, nullity));
        prop_assert_eq!(oracle::product(&matrix, &oracle::transpose(&kernel)).count_ones(), 0);
    }

    #[test]
    fn the_product_is_the_textbook_one((left, mut random) in matrices(), columns in select(&SIDES[..])) {
        let right = dense(left.columns(), columns, &mut random);
        let expected = oracle::product(&left, &right);
        for backend in backends() {
            let product = with_backend(backend, || left.product(&right, &Budget::new()));
            prop_assert_eq!(&product.unwrap(), &expected, "{}", backend);
        }
    }

    #[test]
    fn the_transpose_is_the_textbook_one((matrix, _) in matrices()) {
        prop_assert_eq!(matrix.transpose(&Budget::new()).unwrap(), oracle::transpose(&matrix));
    }

    #[test]
    fn conversions_keep_every_entry((matrix, _) in matrices()) {
        let rows = matrix.rows();
        let columns = matrix.columns();
        for again in [
            Matrix::from_words(rows, columns, &matrix.to_words()),
            Matrix::from_positions(rows, columns, matrix.ones()),
            Matrix::from_rows(columns, &(0..rows).map(|row| matrix.row(row)).collect::<Vec<_>>()),
        ] {
            prop_assert_eq!(&again.unwrap(), &matrix);
        }
    }
}

#[test]
fn several_strips_blocks_and_groups() {
    let mut random = Random::new(1);
    for kind in 0..KINDS {
        for (rows, columns) in
            [(1023 + kind % 3, 1025 - kind % 3), (4093 + kind, 520), (20, 34_400)]
        {
            let matrix = of_kind(kind, rows, columns, &mut random);
            check_echelon(&matrix);
            check_solve(&matrix, &mut random);
        }
    }
    check_echelon(&oracle::from_fn(90, 70_000, |r, c| c > r * 770 && random.chance(1, 2)));
}

#[test]
fn an_inverse_or_rows_that_cancel() {
    let mut random = Random::new(2);
    let mut inverted = 0;
    for side in SIDES.into_iter().chain([1030; 3]) {
        let matrix = dense(side, side, &mut random);
        let answer = matrix.inverse(&Budget::new()).unwrap();
        if let Some(inverse) = answer.matrix() {
            assert_eq!(oracle::product(&matrix, inverse), Matrix::identity(side).unwrap());
            inverted += 1;
        } else {
            let rows = answer.certificate().unwrap();
            assert!(!rows.is_empty() && sum_of(&matrix, rows).count_ones() == 0);
        }
    }
    assert!((3..20).contains(&inverted));
}

#[test]
fn threads_change_nothing() {
    let mut random = Random::new(3);
    let left = dense(4200, 2700, &mut random);
    let right = dense(2700, 3100, &mut random);
    let answers = [1, 3].map(|jobs| {
        let budget = Budget::new().with_jobs(jobs);
        let product = left.product(&right, &budget).unwrap();
        (product.echelon_with_transform(&budget).unwrap(), product)
    });
    assert_eq!(answers[0].0.rank(), 2700);
    assert_eq!(answers[0], answers[1]);
}

#[test]
fn extreme_shapes() {
    const LONG: usize = 1 << 20;
    let budget = Budget::new().with_memory_limit(64 << 20);
    let wide = Matrix::from_positions(1, LONG, [(0, 77), (0, LONG - 1)]).unwrap();
    let tall = wide.transpose(&budget).unwrap();
    assert_eq!(wide.echelon(&budget).unwrap().pivots(), [77]);
    assert_eq!(tall.echelon(&budget).unwrap().matrix().ones().collect::<Vec<_>>(), [(0, 0)]);
    assert_eq!(wide.product(&tall, &budget).unwrap(), Matrix::zeros(1, 1).unwrap());
    assert_eq!(tall.kernel(&budget).unwrap(), Matrix::zeros(0, 1).unwrap());
    let side = BitVec::from_positions(LONG, [77]).unwrap();
    assert_eq!(tall.solve(&side, &budget).unwrap().certificate(), Some(&[77, LONG - 1][..]));
    assert_eq!(wide.kernel(&budget).unwrap().count_ones(), LONG);
    let half = dense(300, LONG, &mut Random::new(1));
    for too_large in [half.kernel(&budget), tall.product(&wide, &budget)] {
        assert_eq!(too_large.unwrap_err().kind(), ErrorKind::Exhausted(Exhausted::Memory));
    }
}

#[test]
fn the_budget_is_kept_and_told() {
    let matrix = dense(1500, 1500, &mut Random::new(4));
    for (budget, reason) in [
        (Budget::new().with_time_limit(Duration::ZERO), Exhausted::Time),
        (Budget::new().with_memory_limit(100_000), Exhausted::Memory),
        (Budget::new().with_cancellation(|| true), Exhausted::Cancelled),
    ] {
        assert_eq!(matrix.rank(&budget).unwrap_err().kind(), ErrorKind::Exhausted(reason));
        assert_eq!(
            matrix.product(&matrix, &budget).unwrap_err().kind(),
            ErrorKind::Exhausted(reason)
        );
    }
    let done = Arc::new(AtomicU64::new(0));
    let seen = Arc::clone(&done);
    matrix.rank(&Budget::new().with_progress(move |now| seen.store(now.done(), Relaxed))).unwrap();
    assert_eq!(done.load(Relaxed), 1500);
}

#[test]
fn what_does_not_fit_is_refused() {
    let matrix = Matrix::zeros(2, 3).unwrap();
    let budget = Budget::new();
    for (error, cause) in [
        (matrix.product(&matrix, &budget).unwrap_err(), "3 columns against 2 rows"),
        (matrix.inverse(&budget).unwrap_err(), "this is 2 x 3"),
        (matrix.solve(&BitVec::zeros(3), &budget).unwrap_err(), "has 3 bits, but"),
        (Matrix::from_words(2, 2, &[0]).unwrap_err(), "takes 2 words, not 1"),
        (Matrix::from_positions(2, 2, [(0, 2)]).unwrap_err(), "outside"),
        (Matrix::from_rows(2, &[4.into()]).unwrap_err(), "outside"),
        (Matrix::zeros(usize::MAX, usize::MAX).unwrap_err(), "memory"),
    ] {
        assert!(error.message().contains(cause), "{error}");
    }
}
