//! Which vectors XOR to a target: the answer, and its checker.

use std::borrow::Borrow;

use serde::{Serialize, Serializer};

use crate::vector::Vector;
use crate::words::{dot, highest};

/// Some inputs that XOR to a target, or the proof that none do.
///
/// ```
/// let answer = moonring::xor::subset(&[3_u64, 6], 1);
/// assert_eq!((answer.indices(), answer.certificate()), (None, Some(&7)));
/// assert!(answer.verify(&[3, 6], 1));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Subset<V: Vector = u64> {
    outcome: Result<Vec<usize>, V>,
    fewest: bool,
}

impl<V: Vector> Subset<V> {
    pub(super) fn found(indices: Vec<usize>) -> Self {
        Self { fewest: indices.len() <= 1, outcome: Ok(indices) }
    }

    pub(super) fn impossible(mask: V) -> Self {
        Self { outcome: Err(mask), fewest: false }
    }

    pub(super) fn proved_fewest(mut self, proved: bool) -> Self {
        self.fewest |= proved;
        self
    }

    /// Whether some of the inputs XOR to the target.
    #[must_use]
    pub fn is_possible(&self) -> bool {
        self.outcome.is_ok()
    }

    /// The inputs that XOR to the target, counted from 0, in increasing order.
    #[must_use]
    pub fn indices(&self) -> Option<&[usize]> {
        self.outcome.as_deref().ok()
    }

    /// Where no subset works, a mask that shares an even number of ones with every input and an
    /// odd number with the target.
    #[must_use]
    pub fn certificate(&self) -> Option<&V> {
        self.outcome.as_ref().err()
    }

    /// Whether it is proved that no smaller subset works.
    #[must_use]
    pub fn is_fewest(&self) -> bool {
        self.fewest
    }

    /// Checks the indices or the certificate against the question, in one pass and with no basis.
    #[must_use]
    pub fn verify(&self, vectors: &[V], target: impl Borrow<V>) -> bool {
        let mut sum = target.borrow().clone();
        match &self.outcome {
            Ok(indices) => {
                let all_there =
                    indices.iter().all(|&i| vectors.get(i).map(|v| sum.add(v)).is_some());
                all_there && highest(sum.as_words()).is_none()
            }
            Err(mask) => {
                let is_odd = |vector: &V| dot(vector.as_words(), mask.as_words());
                is_odd(&sum) && !vectors.iter().any(is_odd)
            }
        }
    }
}

impl<V: Vector> Serialize for Subset<V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Subset<'a> {
            possible: bool,
            #[serde(skip_serializing_if = "Option::is_none")]
            indices: Option<&'a [usize]>,
            #[serde(skip_serializing_if = "Option::is_none")]
            fewest: Option<bool>,
            #[serde(skip_serializing_if = "Option::is_none")]
            certificate: Option<String>,
        }
        let fields = Subset {
            possible: self.is_possible(),
            indices: self.indices(),
            fewest: self.is_possible().then_some(self.fewest),
            certificate: self.certificate().map(|mask| format!("{mask:#x}")),
        };
        fields.serialize(serializer)
    }
}
