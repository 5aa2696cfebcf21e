//! Sparse matrices against the dense echelon form, and at sizes that only they can have.

use std::hash::{BuildHasher, RandomState};

use moonring::Budget;
use moonring::xor::{BitVec, Code, Format, Matrix, MatrixFile, SearchOptions, Wanted, distance};
use moonring_core::Random;
use moonring_testing::cases;
use moonring_testing::xor::oracle::{self, dense};
use moonring_testing::xor::sparse::{faces_of_torus, regular, shuffled, toric};
use proptest::prelude::*;

/// The same entries, stored with a bit for each.
fn as_bits(matrix: &Matrix) -> Matrix {
    Matrix::from_words(matrix.rows(), matrix.columns(), &matrix.to_words()).unwrap()
}

/// The echelon form is always found by the dense kernels.
fn dense_rank(matrix: &Matrix) -> usize {
    matrix.echelon(&Budget::new()).unwrap().rank()
}

fn of_kind(kind: usize, random: &mut Random) -> Matrix {
    let rows = 2100 + random.below(600);
    let matrix = match kind {
        0 => toric(40 + random.below(8))[0].clone(),
        1 => faces_of_torus(10),
        2 => regular(rows, rows + random.below(50), 1 + random.below(5), random),
        // Its core is dense and wide, and with an even degree it lacks a rank.
        3 => regular(rows, 3 * rows, 3 + random.below(3), random),
        // A sample of its core misses the few columns that its last rows have.
        4 => {
            let most = regular(rows, 3 * rows, 4, random);
            let copies = most.ones().filter(|&(row, _)| row < 30).map(|(row, at)| (rows + row, at));
            let rare = (0..60).map(|at| (at / 2 + at % 2 * rows, 3 * rows + at / 2));
            let ones: Vec<_> = most
                .ones()
                .chain(copies)
                .chain(rare.clone().skip(31))
                .chain(rare.take(9))
                .collect();
            Matrix::from_positions(rows + 30, 3 * rows + 30, ones).unwrap()
        }
        // Small blocks, whose core is sparse again; or hardly any ones.
        _ => {
            let count = if kind == 5 { 5 * rows } else { random.below(20) };
            let one = |_| {
                let block = random.below(rows / 12) * 12;
                (block + random.below(12), block + random.below(12))
            };
            Matrix::from_positions(rows, rows, (0..count).map(one).collect::<Vec<_>>()).unwrap()
        }
    };
    let matrix = if random.chance(1, 2) { shuffled(&matrix, random) } else { matrix };
    if random.chance(1, 2) { matrix.transpose(&Budget::new()).unwrap() } else { matrix }
}

proptest! {
    #![proptest_config(cases(6))]

    #[test]
    fn elimination_agrees_with_the_dense_one(seed: u64) {
        let random = &mut Random::new(seed);
        let budget = &Budget::new();
        for kind in 0..7 {
            let matrix = of_kind(kind, random);
            let bits = as_bits(&matrix);
            let rank = dense_rank(&matrix);
            prop_assert_eq!([matrix.rank(budget)?, bits.clone().into_rank(budget)?], [rank; 2]);

            let kernel = matrix.kernel(budget)?;
            prop_assert_eq!([kernel.rows(), dense_rank(&kernel)], [matrix.columns() - rank; 2]);
            prop_assert_eq!(bits.product(&as_bits(&kernel).transpose(budget)?, budget)?.count_ones(), 0);

            let count = *random.pick(&[1, 70, 600]);
            let mut sides = bits.product(&dense(matrix.columns(), count, random), budget)?;
            let solved = matrix.solve_many(&sides, budget)?;
            prop_assert_eq!(&bits.product(&as_bits(solved.solution().unwrap()), budget)?, &sides);
            prop_assert_eq!(&solved, &bits.solve_many(&sides, budget)?);

            let spoilt = random.below(count);
            (0..matrix.rows()).for_each(|row| sides.set(row, spoilt, random.chance(1, 2)));
            let side = sides.column(spoilt);
            let answer = matrix.solve(&side, budget)?;
            prop_assert!(answer.verify(&bits, &side) && answer.rank() == rank);
            let first = matrix.solve_many(&sides, budget)?.unsolvable_side();
            prop_assert_eq!(first, (!answer.is_solvable()).then_some(spoilt));
        }
    }

    #[test]
    fn all_else_is_as_for_bits(kind in 0..7_usize, seed: u64) {
        let random = &mut Random::new(seed);
        let budget = &Budget::new();
        let matrix = of_kind(kind, random);
        let bits = as_bits(&matrix);
        let hasher = RandomState::new();
        prop_assert!(matrix == bits && hasher.hash_one(&matrix) == hasher.hash_one(&bits));
        let turned = matrix.transpose(budget)?;
        let turned_bits = bits.transpose(budget)?;
        prop_assert_eq!(&turned, &turned_bits);
        let square = bits.product(&turned_bits, budget)?;
        for (left, right) in [(&matrix, &turned), (&matrix, &turned_bits), (&bits, &turned)] {
            prop_assert_eq!(&left.product(right, budget)?, &square);
        }
        let few = dense(3, matrix.rows(), random);
        prop_assert_eq!(few.product(&matrix, budget)?, few.product(&bits, budget)?);
        let other = shuffled(&matrix, random);
        let sum = bits.sum(&as_bits(&other), budget)?;
        prop_assert!(matrix.sum(&other, budget)? == sum && other.sum(&bits, budget)? == sum);
        let both = Matrix::vstack(&[&other, &bits], budget)?;
        let lower: Vec<_> = (matrix.rows()..both.rows()).collect();
        prop_assert_eq!(&both.select_rows(&lower, budget)?, &bits);
        for format in [Format::Mtx, Format::Alist, Format::Dimacs, Format::Npz, Format::Pbm] {
            let mut file = Vec::new();
            matrix.write(&mut file, format)?;
            prop_assert_eq!(&MatrixFile::read(&file[..], None, Wanted::Matrix, budget)?.matrix, &bits);
        }
    }
}

proptest! {
    #![proptest_config(cases(200))]

    #[test]
    fn small_matrices_and_stacks_of_them(rows in 1..70_usize, columns in 0..70_usize, kind in 0..oracle::KINDS, seed: u64) {
        let random = &mut Random::new(seed);
        let budget = &Budget::new();
        let all = [(); 3].map(|()| oracle::of_kind(kind, rows, columns, random));
        let ranks = all.each_ref().map(|matrix| oracle::echelon(matrix).1.len());
        prop_assert_eq!(Matrix::vstack(&all.each_ref(), budget)?.ranks(rows, budget)?, ranks);
        let tall = Matrix::vstack(&[&all[0], &Matrix::zeros(64, columns)?], budget)?;
        prop_assert_eq!(all[0].kernel(budget)?, tall.kernel(budget)?);
    }
}

#[test]
fn a_code_too_large_for_bits() {
    const SIDE: usize = 150;
    // As bits, each matrix would take 127 MB.
    let budget = &Budget::new().with_memory_limit(60 << 20);
    let [x, z] = toric(SIDE);
    assert_eq!(x.rank(budget).unwrap(), SIDE * SIDE - 1);
    assert_eq!(x.kernel_modulo(&z, budget).unwrap().rows(), 2);
    let answer = distance(&Code::css(&x, &z), &SearchOptions::new(), budget).unwrap();
    assert_eq!((answer.distance(), answer.is_proved()), (Some(SIDE), true));
    let error = BitVec::from_positions(x.columns(), [5, 6, 9000, 30000]).unwrap();
    let side = x.apply(&error).unwrap();
    let sides = Matrix::from_positions(x.rows(), 1, side.ones().map(|row| (row, 0))).unwrap();
    let fewest = x.solve_fewest(&sides, &SearchOptions::new(), budget).unwrap();
    assert_eq!((fewest.weights(), fewest.fewest()), (&[4][..], &[true][..]));

    let mut changed = toric(2 * SIDE)[0].clone();
    let ones = changed.count_ones();
    changed.set(7, 7, false);
    changed.set(7, 500, true);
    assert!(changed.get(7, 500) && !changed.get(7, 7) && changed.count_ones() == ones);
}

#[test]
fn an_entry_given_twice_is_found_in_a_large_file_too() {
    let file = "%%MatrixMarket matrix coordinate pattern general\n90000 90000 3\n5 6\n7 8\n5 6\n";
    let error = file.parse::<Matrix>().unwrap_err();
    assert!(error.message().contains("row 5, column 6 is given twice") && error.line() == Some(4));
}
