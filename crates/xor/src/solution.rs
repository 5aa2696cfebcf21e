//! The answers about linear systems, and their checkers.

use serde::{Serialize, Serializer};

use crate::bits::BitVec;
use crate::matrix::Matrix;

/// A solution `X` of `A X = B`, or the proof that there is none.
///
/// `X` is a [`BitVec`] for one right-hand side, and a [`Matrix`] for many. It serialises without
/// `X`, which may be too large to hold as text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution<X = BitVec> {
    outcome: Result<X, Contradiction>,
    rank: usize,
    pub(crate) nullity: usize,
    pub(crate) weights: Vec<usize>,
    pub(crate) fewest: Vec<bool>,
}

/// Rows whose sum is 0 on the left, and 1 in one column on the right.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Contradiction {
    pub(crate) rows: Vec<usize>,
    pub(crate) side: usize,
}

impl<X> Solution<X> {
    pub(crate) fn new(outcome: Result<X, Contradiction>, rank: usize, columns: usize) -> Self {
        Self { outcome, rank, nullity: columns - rank, weights: Vec::new(), fewest: Vec::new() }
    }

    pub(crate) fn map<Y>(self, convert: impl FnOnce(X) -> Y) -> Solution<Y> {
        let Self { outcome, rank, nullity, weights, fewest } = self;
        Solution { outcome: outcome.map(convert), rank, nullity, weights, fewest }
    }

    /// Whether there is a solution.
    #[must_use]
    pub fn is_solvable(&self) -> bool {
        self.outcome.is_ok()
    }

    /// The solution, if there is one.
    #[must_use]
    pub fn solution(&self) -> Option<&X> {
        self.outcome.as_ref().ok()
    }

    pub(crate) fn solution_mut(&mut self) -> Option<&mut X> {
        self.outcome.as_mut().ok()
    }

    /// The solution, if there is one, without copying it.
    #[must_use]
    pub fn into_solution(self) -> Option<X> {
        self.outcome.ok()
    }

    /// Where there is no solution, the rows that add up to 0 = 1, in increasing order.
    #[must_use]
    pub fn certificate(&self) -> Option<&[usize]> {
        self.outcome.as_ref().err().map(|contradiction| &contradiction.rows[..])
    }

    /// The rank of `A`.
    #[must_use]
    pub fn rank(&self) -> usize {
        self.rank
    }

    /// The dimension of the kernel of `A`: a solvable side has 2<sup>nullity</sup> solutions.
    #[must_use]
    pub fn nullity(&self) -> usize {
        self.nullity
    }
}

impl Solution {
    /// Checks the solution or the certificate against the system, with no elimination.
    #[must_use]
    pub fn verify(&self, matrix: &Matrix, side: &BitVec) -> bool {
        match &self.outcome {
            Ok(x) => matrix.apply(x).is_ok_and(|image| image == *side),
            Err(contradiction) => contradiction.holds(matrix, side),
        }
    }
}

impl Solution<Matrix> {
    /// The first right-hand side without a solution, which the certificate is about.
    #[must_use]
    pub fn unsolvable_side(&self) -> Option<usize> {
        self.outcome.as_ref().err().map(|contradiction| contradiction.side)
    }

    /// From [`Matrix::solve_fewest`], how many ones each solution has. Otherwise it is empty.
    #[must_use]
    pub fn weights(&self) -> &[usize] {
        &self.weights
    }

    /// Beside each of [`Self::weights`], whether it is proved that no solution has fewer ones.
    #[must_use]
    pub fn fewest(&self) -> &[bool] {
        &self.fewest
    }

    pub(crate) fn seems_right(&self, matrix: &Matrix, sides: &Matrix) -> bool {
        match &self.outcome {
            Ok(x) => sides.seems_product(matrix, x),
            Err(contradiction) => contradiction.holds(matrix, &sides.column(contradiction.side)),
        }
    }
}

impl Contradiction {
    fn holds(&self, matrix: &Matrix, side: &BitVec) -> bool {
        side.len() == matrix.rows()
            && matrix.rows_cancel(&self.rows)
            && self.rows.iter().filter(|&&row| side.get(row)).count() % 2 == 1
    }
}

/// A field that is a value for a single side, and a list for several.
#[derive(Serialize)]
#[serde(untagged)]
enum PerSide<'a, T> {
    One(&'a T),
    Many(&'a [T]),
}

impl<'a, T> PerSide<'a, T> {
    fn of(values: &'a [T]) -> Option<Self> {
        match values {
            [] => None,
            [only] => Some(Self::One(only)),
            _ => Some(Self::Many(values)),
        }
    }
}

impl<X> Serialize for Solution<X> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Solution<'a> {
            solvable: bool,
            #[serde(skip_serializing_if = "Option::is_none")]
            certificate: Option<&'a [usize]>,
            #[serde(skip_serializing_if = "Option::is_none")]
            side: Option<usize>,
            #[serde(skip_serializing_if = "Option::is_none")]
            weight: Option<PerSide<'a, usize>>,
            #[serde(skip_serializing_if = "Option::is_none")]
            fewest: Option<PerSide<'a, bool>>,
            nullity: usize,
            rank: usize,
        }
        let fields = Solution {
            solvable: self.is_solvable(),
            certificate: self.certificate(),
            side: self.outcome.as_ref().err().map(|contradiction| contradiction.side),
            weight: PerSide::of(&self.weights),
            fewest: PerSide::of(&self.fewest),
            nullity: self.nullity,
            rank: self.rank,
        };
        fields.serialize(serializer)
    }
}

/// The inverse of a matrix, or the proof that it is singular. It serialises without the inverse.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Inverse {
    #[serde(skip)]
    matrix: Option<Matrix>,
    rank: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    certificate: Option<Vec<usize>>,
}

impl Inverse {
    pub(crate) fn of(solution: Solution<Matrix>) -> Self {
        let certificate = solution.certificate().map(Vec::from);
        Self { rank: solution.rank, certificate, matrix: solution.into_solution() }
    }

    /// The inverse, if there is one.
    #[must_use]
    pub fn matrix(&self) -> Option<&Matrix> {
        self.matrix.as_ref()
    }

    /// [`Self::matrix`], without copying it.
    #[must_use]
    pub fn into_matrix(self) -> Option<Matrix> {
        self.matrix
    }

    /// The rank.
    #[must_use]
    pub fn rank(&self) -> usize {
        self.rank
    }

    /// For a singular matrix, rows that add up to 0, in increasing order.
    #[must_use]
    pub fn certificate(&self) -> Option<&[usize]> {
        self.certificate.as_deref()
    }
}
