//! The distance of a code: its lightest word that is not trivial.

mod pauli;
mod projection;

use moonring_core::budget::{Budget, Exhausted};
use moonring_core::error::{Error, ErrorKind, Result};

use serde::{Serialize, Serializer};

use self::projection::Projection;
use crate::bits::BitVec;
use crate::lightest::options::SearchOptions;
use crate::lightest::search::WordSearch;
use crate::lightest::system::System;
use crate::matrix::Matrix;

/// Checks that a word must pass, and which of the words that do are trivial.
#[derive(Clone, Copy, Debug)]
pub struct Code<'a> {
    checks: &'a Matrix,
    trivial: Trivial<'a>,
}

#[derive(Clone, Copy, Debug)]
enum Trivial<'a> {
    Zero,
    SumsOf(&'a Matrix),
    BothWays(&'a Matrix),
    EvenOn(&'a Matrix),
    Stabilisers,
}

impl<'a> Code<'a> {
    /// The words x with `checks` x = 0, of which only 0 is trivial.
    #[must_use]
    pub fn classical(checks: &'a Matrix) -> Self {
        Self { checks, trivial: Trivial::Zero }
    }

    /// Likewise, but every sum of rows of `trivial` is trivial.
    #[must_use]
    pub fn modulo(checks: &'a Matrix, trivial: &'a Matrix) -> Self {
        Self { checks, trivial: Trivial::SumsOf(trivial) }
    }

    /// A CSS code: each of the two matrices modulo the other. Their rows must commute.
    #[must_use]
    pub fn css(first: &'a Matrix, second: &'a Matrix) -> Self {
        Self { checks: first, trivial: Trivial::BothWays(second) }
    }

    /// The words that set off no detector, of which those that flip no observable are trivial.
    #[must_use]
    pub fn observables(detectors: &'a Matrix, observables: &'a Matrix) -> Self {
        Self { checks: detectors, trivial: Trivial::EvenOn(observables) }
    }

    /// A stabiliser code, CSS or not, whose words are weighed in qubits. Each row is the X part of
    /// a stabiliser and then its Z part, as Pauli strings are read. The rows must commute.
    #[must_use]
    pub fn pauli(stabilisers: &'a Matrix) -> Self {
        Self { checks: stabilisers, trivial: Trivial::Stabilisers }
    }
}

/// The lightest word that [`distance`] found, and how far it is proved to be the lightest.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Distance {
    witness: Option<Vec<usize>>,
    lower_bound: usize,
    /// Only a CSS code has this.
    is_swapped: Option<bool>,
    /// The witness of [`Code::pauli`] as a string.
    operator: Option<String>,
    count: Option<u64>,
    exhausted: Option<Exhausted>,
}

impl Distance {
    /// The weight of the witness, which is the distance if [`Self::is_proved`]. Nothing if every
    /// word is trivial.
    #[must_use]
    pub fn distance(&self) -> Option<usize> {
        self.witness.as_ref().map(Vec::len)
    }

    /// The columns of a word that is not trivial, in increasing order; or its qubits.
    #[must_use]
    pub fn witness(&self) -> Option<&[usize]> {
        self.witness.as_deref()
    }

    /// It is proved that every lighter word is trivial. Nothing if all of them are.
    #[must_use]
    pub fn lower_bound(&self) -> Option<usize> {
        self.witness.as_ref().map(|_| self.lower_bound)
    }

    /// Whether the lower bound has met the witness, or there is none to meet.
    #[must_use]
    pub fn is_proved(&self) -> bool {
        self.lower_bound() == self.distance()
    }

    /// For a CSS code, whether the witness passes the second matrix, and is no sum of rows of the first.
    #[must_use]
    pub fn is_swapped(&self) -> bool {
        self.is_swapped == Some(true)
    }

    /// For [`Code::pauli`], the witness as a Pauli string.
    #[must_use]
    pub fn operator(&self) -> Option<&str> {
        self.operator.as_deref()
    }

    /// How many words are as light as the witness and not trivial, if that was asked for and found.
    #[must_use]
    pub fn count(&self) -> Option<u64> {
        self.count
    }

    /// What ran out, if that ended the search.
    #[must_use]
    pub fn exhausted(&self) -> Option<Exhausted> {
        self.exhausted
    }

    /// Checks that the witness passes the checks and is not trivial, by a product and two ranks.
    /// The lower bound has no short certificate.
    #[must_use]
    pub fn verify(&self, code: &Code) -> bool {
        let Some(witness) = &self.witness else { return true };
        let holds = || {
            let budget = Budget::new();
            let is_outside = |rows: &Matrix, word: &BitVec| {
                let row = Matrix::from_rows(rows.columns(), std::slice::from_ref(word))?;
                let more = Matrix::vstack(&[rows, &row], &budget)?;
                Ok::<_, Error>(more.into_rank(&budget)? > rows.rank(&budget)?)
            };
            let mut word = BitVec::from_positions(code.checks.columns(), witness.iter().copied())?;
            let has_its_weight = word.count_ones() == witness.len();
            let (checks, is_logical) = match code.trivial {
                Trivial::Zero => (code.checks, !witness.is_empty()),
                Trivial::BothWays(rows) if self.is_swapped() => {
                    (rows, is_outside(code.checks, &word)?)
                }
                Trivial::SumsOf(rows) | Trivial::BothWays(rows) => {
                    (code.checks, is_outside(rows, &word)?)
                }
                Trivial::EvenOn(rows) => (code.checks, rows.apply(&word)?.count_ones() > 0),
                Trivial::Stabilisers => {
                    let [row, twisted] = pauli::rows_of(self.operator().unwrap_or_default());
                    word = twisted;
                    (code.checks, is_outside(code.checks, &row)?)
                }
            };
            Ok::<_, Error>(is_logical && has_its_weight && checks.apply(&word)?.count_ones() == 0)
        };
        holds() == Ok(true)
    }
}

impl Serialize for Distance {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields<'a> {
            distance: Option<usize>,
            proved: bool,
            lower_bound: Option<usize>,
            witness: Option<&'a [usize]>,
            #[serde(skip_serializing_if = "Option::is_none")]
            swapped: Option<bool>,
            #[serde(skip_serializing_if = "Option::is_none")]
            operator: Option<&'a str>,
            #[serde(skip_serializing_if = "Option::is_none")]
            count: Option<u64>,
            #[serde(skip_serializing_if = "Option::is_none")]
            reason: Option<&'static str>,
        }
        let fields = Fields {
            distance: self.distance(),
            proved: self.is_proved(),
            lower_bound: self.lower_bound(),
            witness: self.witness(),
            swapped: self.is_swapped,
            operator: self.operator(),
            count: self.count,
            reason: self.exhausted.map(Exhausted::name),
        };
        fields.serialize(serializer)
    }
}

/// The distance of a code, with a witness and a proved lower bound.
///
/// The two bounds close in until they meet or the budget runs out; the budget's progress is the
/// lower of the upper. Without a time limit, the answer does not depend on the threads.
///
/// # Errors
/// If the matrices differ in width, the rows of a quantum code do not commute, or the budget runs out
/// before there is any witness.
///
/// # Panics
/// If a witness fails its check against the whole model, which would be a bug.
///
/// # Complexity
/// The problem is NP-hard, and the work grows by a factor with each unit of distance.
///
/// ```
/// use moonring::xor::{Code, Matrix, SearchOptions, distance};
///
/// let hamming: Matrix = "1010101\n0110011\n0001111".parse()?;
/// let steane = Code::css(&hamming, &hamming);
/// let answer = distance(&steane, &SearchOptions::new(), &moonring::Budget::new())?;
/// assert_eq!((answer.distance(), answer.is_proved()), (Some(3), true));
/// assert!(answer.verify(&steane));
/// # Ok::<(), moonring::Error>(())
/// ```
pub fn distance(code: &Code, options: &SearchOptions, budget: &Budget) -> Result<Distance> {
    // Even when no time is left, a small code gets a witness.
    let setup = &budget.with_grace(std::time::Duration::from_millis(200));
    let checks = code.checks;
    let answer = match code.trivial {
        Trivial::Zero => {
            search(&[System::new(checks, checks.rank(setup)?)], None, options, budget, setup)?
        }
        Trivial::SumsOf(rows) | Trivial::BothWays(rows) => {
            checks.expect_width_of(rows)?;
            let is_css = matches!(code.trivial, Trivial::BothWays(_));
            let clash = checks.product(&rows.transpose(setup)?, setup)?.ones().next();
            if let Some((first, second)) = clash.filter(|_| is_css) {
                let first = first + 1;
                let second = second + 1;
                return Err(Error::invalid(format!(
                    "the checks do not commute: row {first} of the first matrix and row {second} \
                     of the second share an odd number of ones"
                )));
            }
            let ways = &[(checks, rows), (rows, checks)][..=usize::from(is_css)];
            let logicals = ways.iter().map(|(checks, rows)| rows.kernel_modulo(checks, setup));
            let logicals = logicals.collect::<Result<Vec<_>>>()?;
            let mut systems = Vec::new();
            for (&(checks, rows), logicals) in ways.iter().zip(&logicals) {
                let stabilisers = clash.is_none().then_some(rows);
                systems.push(
                    System::new(checks, checks.rank(setup)?).modulo(Some(logicals), stabilisers),
                );
            }
            search(&systems, None, options, budget, setup)?
        }
        Trivial::EvenOn(observables) => {
            checks.expect_width_of(observables)?;
            let answer = search_projected(checks, observables, options, budget, setup)?;
            assert!(answer.verify(code), "the witness holds in the whole model");
            answer
        }
        Trivial::Stabilisers => {
            let [binary, logicals] = pauli::checks_and_logicals(checks, setup)?;
            let answer = search_projected(&binary, &logicals, options, budget, setup)?;
            let operator = answer.witness().map(|word| pauli::operator(word, checks.columns() / 2));
            let (witness, operator) = operator.unzip();
            Distance { witness, operator, ..answer }
        }
    };
    debug_assert!(answer.verify(code));
    Ok(answer)
}

fn search_projected(
    checks: &Matrix,
    observables: &Matrix,
    options: &SearchOptions,
    budget: &Budget,
    setup: &Budget,
) -> Result<Distance> {
    let projection = Projection::new(checks, observables, setup)?;
    let Projection { checks, logicals, columns, .. } = &projection;
    let system = System::new(checks, checks.rank(setup)?).modulo(Some(logicals), None);
    let mut answer = search(&[system], Some(&projection), options, budget, setup)?;
    answer.witness.iter_mut().flatten().for_each(|column| *column = columns[*column]);
    Ok(answer)
}

/// The lightest word of any of the systems. The one whose bound is lowest has the next turn.
fn search(
    systems: &[System],
    projection: Option<&Projection>,
    options: &SearchOptions,
    budget: &Budget,
    setup: &Budget,
) -> Result<Distance> {
    let mut searches = Vec::new();
    let mut exhausted = None;
    for system in systems {
        searches.extend(WordSearch::distance(system, options, budget, setup)?);
    }
    while let Some(lightest) = searches.iter().map(|search| search.best().len()).min() {
        for search in &mut searches {
            search.cap(lightest);
        }
        let open = searches.iter_mut().filter(|search| exhausted.is_none() && !search.is_over());
        let Some(search) = open.min_by_key(|search| search.lower()) else { break };
        if let Err(error) = search.advance() {
            let ErrorKind::Exhausted(reason) = error.kind() else { return Err(error) };
            exhausted = Some(reason);
        }
    }
    let best = (0..searches.len()).min_by_key(|&at| searches[at].best().len());
    let mut witness = best.map(|at| searches[at].best().to_vec());
    if let Some(columns) = &mut witness {
        columns.sort_unstable();
    }
    let lower_bound = searches.iter().map(WordSearch::lower).min().unwrap_or(0);
    let mut exhausted =
        exhausted.filter(|_| witness.as_ref().is_some_and(|word| word.len() > lower_bound));
    let is_swapped = (systems.len() == 2).then_some(best == Some(1));
    let count_all = || {
        let mut words = Vec::new();
        for search in &searches {
            words.extend(search.all_words(lower_bound, options)?);
        }
        projection.map_or(Ok(words.len() as u64), |whole| whole.count_whole_words(&words, budget))
    };
    let is_proved = witness.as_ref().is_none_or(|word| word.len() == lower_bound);
    let count = match (options.counts && is_proved).then(count_all).transpose() {
        Ok(count) => count,
        Err(error) => {
            let ErrorKind::Exhausted(reason) = error.kind() else { return Err(error) };
            exhausted = Some(reason);
            None
        }
    };
    Ok(Distance { witness, lower_bound, is_swapped, operator: None, count, exhausted })
}
