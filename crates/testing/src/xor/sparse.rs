//! Large sparse matrices whose ranks are known, or whose shapes strain one part of the elimination.

use moonring_xor::Matrix;

use crate::Random;

/// Both matrices of the toric code of this side. Each has a rank of one less than its rows.
#[must_use]
pub fn toric(side: usize) -> [Matrix; 2] {
    let cells = side * side;
    [1, side - 1].map(|step| {
        let ones = (0..cells).flat_map(|cell| {
            let across = cell / side * side + (cell + step) % side;
            let down = (cell + step * side) % cells;
            let [first, second] = if step == 1 { [across, down] } else { [down, across] };
            [cell, first, cells + cell, cells + second].map(|column| (cell, column))
        });
        Matrix::from_positions(cells, 2 * cells, ones).unwrap()
    })
}

/// The faces of a three-dimensional torus over its edges. A third of the rows are redundant.
#[must_use]
pub fn faces_of_torus(side: usize) -> Matrix {
    let cells = side.pow(3);
    let next = |cell: usize, axis: usize| {
        let stride = side.pow(axis as u32);
        if cell / stride % side == side - 1 { cell + stride - stride * side } else { cell + stride }
    };
    let ones = (0..3 * cells).flat_map(|face| {
        let cell = face / 3;
        let [a, b] = [face % 3, (face + 1) % 3];
        [3 * cell + a, 3 * cell + b, 3 * next(cell, a) + b, 3 * next(cell, b) + a]
            .map(|edge| (face, edge))
    });
    Matrix::from_positions(3 * cells, 3 * cells, ones).unwrap()
}

/// Random, with `degree` ones in each column and equally many in each row, but for those that meet.
pub fn regular(rows: usize, columns: usize, degree: usize, random: &mut Random) -> Matrix {
    let mut ends: Vec<_> = (0..columns * degree).map(|end| end % rows).collect();
    random.shuffle(&mut ends);
    let ones = ends.into_iter().enumerate().map(|(end, row)| (row, end / degree));
    Matrix::from_positions(rows, columns, ones).unwrap()
}

/// The same matrix with its rows and its columns in a random order.
pub fn shuffled(matrix: &Matrix, random: &mut Random) -> Matrix {
    let [rows, columns] = [matrix.rows(), matrix.columns()].map(|len| {
        let mut order: Vec<_> = (0..len).collect();
        random.shuffle(&mut order);
        order
    });
    let ones = matrix.ones().map(|(row, column)| (rows[row], columns[column]));
    Matrix::from_positions(rows.len(), columns.len(), ones).unwrap()
}
