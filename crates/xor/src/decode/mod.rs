//! The likeliest errors for each shot of a detector error model.
//!
//! Errors are independent, so the likeliest set is the one with the least sum of ln((1 - p) / p).
//! [`search`] finds it and proves it, with the bounds of [`prices`]. Where that takes long,
//! [`estimate`] gives a good set meanwhile.

pub(crate) mod batch;
mod estimate;
pub(crate) mod model;
mod prices;
mod search;

use std::fmt;
use std::time::Duration;

use moonring_core::budget::Budget;
use moonring_core::error::{Error, Result};
use moonring_core::text::counted;
use rustc_hash::FxHashMap;
use serde::{Serialize, Serializer};

use self::batch::{Found, Solver};
use self::model::{Model, flipped_by};
use crate::bits::BitVec;
use crate::lists::{Lists, sum};
use crate::matrix::Matrix;

/// A detector error model, prepared once for any number of shots.
///
/// ```
/// use moonring::{Budget, xor::{Decoder, Matrix}};
///
/// let detectors: Matrix = "101\n011".parse()?;
/// let decoder = Decoder::new(&detectors, None, &[0.2, 0.2, 0.001], &Budget::new())?;
/// let answer = decoder.decode(&"11".parse()?, &Budget::new())?;
/// assert_eq!((answer.errors(), answer.is_proved()), (Some(&[0, 1][..]), true));
/// # Ok::<(), moonring::Error>(())
/// ```
pub struct Decoder {
    solver: Solver,
    detectors_of: Lists,
    observables_of: Lists,
    detectors: usize,
    observables: usize,
    /// For each column; negative for an error that is likelier to happen than not.
    costs: Vec<f64>,
    /// Those errors, which the search takes as given and pays to undo; and what they set off.
    expected: Vec<u32>,
    expected_shot: Vec<u32>,
}

/// The errors that a [`Decoder`] found for one shot.
#[derive(Clone, Debug, PartialEq)]
pub struct Decoding {
    /// Nothing if no errors make the shot.
    explanation: Option<Explanation>,
    is_proved: bool,
}

#[derive(Clone, Debug, PartialEq)]
struct Explanation {
    errors: Vec<usize>,
    observables: BitVec,
    cost: f64,
}

impl Decoder {
    /// Both matrices have a column for each error, and `probabilities` one for each, or one for all.
    ///
    /// An error of probability 0 is never used. One of probability 1 always is, and costs nothing.
    ///
    /// # Errors
    /// If the widths differ, a probability is not from 0 to 1, or the budget runs out.
    pub fn new(
        detectors: &Matrix,
        observables: Option<&Matrix>,
        probabilities: &[f64],
        budget: &Budget,
    ) -> Result<Self> {
        Self::build(detectors, observables, probabilities, false, budget)
    }

    /// [`Self::new`], where errors with the same detectors and observables count as one. That is the
    /// first of them, with the probability that an odd number of them happen.
    ///
    /// # Errors
    /// As for [`Self::new`].
    pub fn merged(
        detectors: &Matrix,
        observables: Option<&Matrix>,
        probabilities: &[f64],
        budget: &Budget,
    ) -> Result<Self> {
        Self::build(detectors, observables, probabilities, true, budget)
    }

    fn build(
        detectors: &Matrix,
        observables: Option<&Matrix>,
        probabilities: &[f64],
        merges: bool,
        budget: &Budget,
    ) -> Result<Self> {
        let columns = detectors.columns();
        let none = Matrix::zeros_if_room(0, columns, budget)?;
        let observables = observables.unwrap_or(&none);
        detectors.expect_width_of(observables)?;
        let mut probabilities = for_each_column(probabilities, columns, budget)?;
        let detectors_of = detectors.column_lists(budget)?;
        let observables_of = observables.column_lists(budget)?;
        if merges {
            merge(&mut probabilities, &detectors_of, &observables_of, budget)?;
        }
        let costs: Vec<_> = probabilities.into_iter().map(|p| (1.0 - p).ln() - p.ln()).collect();
        let expected: Vec<_> = (0..columns as u32).filter(|&at| costs[at as usize] < 0.0).collect();
        let model = Model::new(detectors.rows(), &detectors_of, |at| costs[at].abs(), budget)?;
        Ok(Self {
            solver: Solver::new(model),
            expected_shot: flipped_by(&expected, &detectors_of),
            detectors_of,
            observables_of,
            detectors: detectors.rows(),
            observables: observables.rows(),
            costs,
            expected,
        })
    }

    /// How many bits a shot has.
    #[must_use]
    pub fn detectors(&self) -> usize {
        self.detectors
    }

    /// How many observables an answer tells of.
    #[must_use]
    pub fn observables(&self) -> usize {
        self.observables
    }

    /// The likeliest errors that set off just these detectors.
    ///
    /// The search goes on until it has a proof or the time is up; without a time limit, for some
    /// seconds. However short the limit, there is an answer, which takes a bounded effort.
    ///
    /// # Errors
    /// If the shot has not a bit for each detector, the work is cancelled, or there is no memory
    /// even for a first answer.
    ///
    /// # Complexity
    /// The problem is NP-hard. The work grows by a factor with each further error of the shot.
    pub fn decode(&self, shot: &BitVec, budget: &Budget) -> Result<Decoding> {
        self.expect_bits(shot.len())?;
        let mut shots = Lists::new();
        shots.push(shot.ones().map(|detector| detector as u32), budget)?;
        Ok(self.decode_lists(&shots, budget)?.swap_remove(0))
    }

    /// [`Self::decode`] for each row, on all threads. The shots share the time limit, the easy ones
    /// first. Unless it runs out, no answer depends on the threads or on the other shots.
    ///
    /// # Errors
    /// As for [`Self::decode`].
    pub fn decode_batch(&self, shots: &Matrix, budget: &Budget) -> Result<Vec<Decoding>> {
        if shots.rows() > 0 {
            self.expect_bits(shots.columns())?;
        }
        self.decode_lists(&*shots.row_lists(&budget.with_grace(Duration::MAX))?, budget)
    }

    /// The observables of each answer as a row. An impossible shot has zeros.
    #[doc(hidden)]
    pub fn predictions(&self, answers: &[Decoding]) -> Result<Matrix> {
        let ones = answers.iter().enumerate().flat_map(|(row, answer)| {
            answer.observables().into_iter().flat_map(BitVec::ones).map(move |column| (row, column))
        });
        Matrix::from_positions(answers.len(), self.observables, ones)
    }

    fn expect_bits(&self, bits: usize) -> Result<()> {
        if bits == self.detectors {
            return Ok(());
        }
        let bits = counted(bits, "bit");
        let detectors = counted(self.detectors, "detector");
        Err(Error::invalid(format!("a shot has {bits}, but the model has {detectors}")))
    }

    fn decode_lists(&self, shots: &Lists, budget: &Budget) -> Result<Vec<Decoding>> {
        let mut unexpected = Lists::new();
        shots
            .iter()
            .try_for_each(|shot| unexpected.push(sum(shot, &self.expected_shot), budget))?;
        let mut all = self.solver.first_answers(&unexpected, &budget.with_grace(Duration::MAX))?;
        self.solver.prove(&unexpected, &mut all, budget)?;
        Ok(all.iter().zip(shots.iter()).map(|(found, shot)| self.decoding(found, shot)).collect())
    }

    fn decoding(&self, found: &Found, shot: &[u32]) -> Decoding {
        let explanation = self.solver.columns(found).map(|columns| {
            let errors: Vec<_> = sum(&columns, &self.expected).collect();
            assert_eq!(flipped_by(&errors, &self.detectors_of), shot, "the errors make the shot");
            let mut observables = BitVec::zeros(self.observables);
            for observable in flipped_by(&errors, &self.observables_of) {
                observables.set(observable as usize, true);
            }
            let errors: Vec<_> = errors.into_iter().map(|error| error as usize).collect();
            let costs =
                errors.iter().map(|&error| self.costs[error]).filter(|cost| cost.is_finite());
            Explanation { cost: costs.fold(0.0, |sum, cost| sum + cost), errors, observables }
        });
        Decoding { explanation, is_proved: found.is_proved }
    }
}

impl fmt::Debug for Decoder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Decoder({} detectors, {} errors)", self.detectors, self.costs.len())
    }
}

fn for_each_column(probabilities: &[f64], columns: usize, budget: &Budget) -> Result<Vec<f64>> {
    if let Some(wrong) = probabilities.iter().find(|p| !(0.0..=1.0).contains(*p)) {
        return Err(Error::invalid(format!("a probability is from 0 to 1, not {wrong}")));
    }
    match *probabilities {
        [only] => Ok(budget.filled(only, columns)?),
        _ if probabilities.len() == columns => Ok(probabilities.to_vec()),
        _ => Err(Error::invalid(format!(
            "there are {} probabilities, but the matrix has {}",
            probabilities.len(),
            counted(columns, "column")
        ))),
    }
}

fn merge(
    probabilities: &mut [f64],
    detectors_of: &Lists,
    observables_of: &Lists,
    budget: &Budget,
) -> Result<()> {
    let mut firsts = FxHashMap::default();
    budget.reserve_entries(&mut firsts, probabilities.len())?;
    for (column, effect) in detectors_of.iter().zip(observables_of.iter()).enumerate() {
        if probabilities[column] > 0.0 {
            let first = *firsts.entry(effect).or_insert(column);
            if first != column {
                let own = std::mem::take(&mut probabilities[column]);
                probabilities[first] += own * (1.0 - 2.0 * probabilities[first]);
            }
        }
    }
    Ok(())
}

impl Decoding {
    /// The columns of the errors, in increasing order. Nothing if no set of errors makes the shot.
    #[must_use]
    pub fn errors(&self) -> Option<&[usize]> {
        self.explanation.as_ref().map(|explanation| &explanation.errors[..])
    }

    /// Which observables those errors flip.
    #[must_use]
    pub fn observables(&self) -> Option<&BitVec> {
        self.explanation.as_ref().map(|explanation| &explanation.observables)
    }

    /// The sum of ln((1 - p) / p) over those errors.
    #[must_use]
    pub fn cost(&self) -> Option<f64> {
        self.explanation.as_ref().map(|explanation| explanation.cost)
    }

    /// Whether it is proved that no set costs less, or that there is none.
    #[must_use]
    pub fn is_proved(&self) -> bool {
        self.is_proved
    }
}

impl Serialize for Decoding {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Decoding<'a> {
            errors: Option<&'a [usize]>,
            observables: Option<String>,
            cost: Option<f64>,
            proved: bool,
        }
        let fields = Decoding {
            errors: self.errors(),
            observables: self.observables().map(BitVec::to_string),
            cost: self.cost(),
            proved: self.is_proved,
        };
        fields.serialize(serializer)
    }
}
