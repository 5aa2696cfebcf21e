//! Matrices as a byte for each entry, the textbook methods on them, and matrices to try.

use moonring_core::Random;
use moonring_xor::Matrix;

pub fn entries(matrix: &Matrix) -> Vec<Vec<u8>> {
    let row = |r| (0..matrix.columns()).map(|c| u8::from(matrix.get(r, c))).collect();
    (0..matrix.rows()).map(row).collect()
}

pub fn from_fn(rows: usize, columns: usize, mut entry: impl FnMut(usize, usize) -> bool) -> Matrix {
    let mut matrix = Matrix::zeros(rows, columns).unwrap();
    for row in 0..rows {
        (0..columns).for_each(|column| matrix.set(row, column, entry(row, column)));
    }
    matrix
}

/// Eight entries at a time, because test builds do not vectorise.
fn add(row: &mut [u8], other: &[u8]) {
    let (eights, rest) = row.as_chunks_mut();
    let (other_eights, other_rest) = other.as_chunks();
    for (a, b) in eights.iter_mut().zip(other_eights) {
        *a = (u64::from_ne_bytes(*a) ^ u64::from_ne_bytes(*b)).to_ne_bytes();
    }
    rest.iter_mut().zip(other_rest).for_each(|(a, b)| *a ^= b);
}

/// The reduced echelon form and its pivots, one pivot at a time.
pub fn echelon(matrix: &Matrix) -> (Matrix, Vec<usize>) {
    let mut rows = entries(matrix);
    let mut pivots = Vec::new();
    for column in 0..matrix.columns() {
        let rank = pivots.len();
        let Some(found) = (rank..rows.len()).find(|&r| rows[r][column] == 1) else { continue };
        rows.swap(rank, found);
        let pivot_row = rows[rank].clone();
        for (_, row) in
            rows.iter_mut().enumerate().filter(|(r, row)| *r != rank && row[column] == 1)
        {
            add(&mut row[column..], &pivot_row[column..]);
        }
        pivots.push(column);
    }
    (from_fn(matrix.rows(), matrix.columns(), |r, c| rows[r][c] == 1), pivots)
}

pub fn product(left: &Matrix, right: &Matrix) -> Matrix {
    let terms = entries(right);
    let mut sums = vec![vec![0; right.columns()]; left.rows()];
    for (sum, row) in sums.iter_mut().zip(entries(left)) {
        row.iter().zip(&terms).filter(|(one, _)| **one == 1).for_each(|(_, term)| add(sum, term));
    }
    from_fn(left.rows(), right.columns(), |r, c| sums[r][c] == 1)
}

pub fn transpose(matrix: &Matrix) -> Matrix {
    from_fn(matrix.columns(), matrix.rows(), |r, c| matrix.get(c, r))
}

pub fn dense(rows: usize, columns: usize, random: &mut Random) -> Matrix {
    let words: Vec<_> = (0..rows * columns.div_ceil(64)).map(|_| random.word()).collect();
    Matrix::from_words(rows, columns, &words).unwrap()
}

/// How many kinds [`of_kind`] knows.
pub const KINDS: usize = 7;

/// Dense, of low rank, sparse, banded, with columns missing, with late rows, or with new pivots
/// to the left of the old ones.
pub fn of_kind(kind: usize, rows: usize, columns: usize, random: &mut Random) -> Matrix {
    match kind {
        0 => dense(rows, columns, random),
        1 => {
            let rank = random.below(rows.min(columns) + 1);
            product(&dense(rows, rank, random), &dense(rank, columns, random))
        }
        2 => from_fn(rows, columns, |_, _| random.chance(3, columns)),
        3 => from_fn(rows, columns, |r, c| r.abs_diff(c) < 40 && random.chance(1, 2)),
        4 => {
            let kept: Vec<_> = (0..columns).map(|c| c / 512 != 1 && random.chance(2, 3)).collect();
            from_fn(rows, columns, |_, c| kept[c] && random.chance(1, 2))
        }
        5 => {
            let few = dense(3, columns, random);
            from_fn(rows, columns, |r, c| {
                if r + 70 < rows { few.get(r % 3, c) } else { random.chance(1, 2) }
            })
        }
        _ => from_fn(rows, columns, |r, c| c * rows >= (rows - r) * columns && random.chance(1, 2)),
    }
}

/// Sides around the ends of a byte, a word, a vector and a strip.
pub const SIDES: [usize; 21] =
    [0, 1, 2, 7, 8, 9, 63, 64, 65, 72, 73, 127, 129, 255, 256, 257, 448, 511, 512, 513, 577];
