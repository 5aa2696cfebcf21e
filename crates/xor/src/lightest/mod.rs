//! The lightest x with H x = s; or, for s = 0, the lightest that is not trivial.
//!
//! That is decoding a linear code, or finding its distance. Both are NP-hard, so there are several
//! methods, each quick on its own kind of input. All but the last raise a proved lower bound:
//!
//! | method | for | quick when | work |
//! | --- | --- | --- | --- |
//! | [`clusters`] | both | the checks are sparse | (weight of a check)^(answer / 2) |
//! | [`brouwer`] | both | the rate is low, or the nullity small | nullity^(answer * rate) |
//! | [`cycles`] | distance | the checks, or enough of them, form a graph | n^2 |
//! | [`trellis`] | decoding | the columns are few, or form a narrow band | n 2^width |
//! | [`halves`] | decoding | the answer is small | n^(answer / 2) |
//! | [`walsh`] | decoding | the rank is small | answer * rank * 2^rank |
//! | [`stern`] | both | it only has to find light words | |
//!
//! [`search`] gives the next turn to whichever is cheapest. Work is counted in steps of about a
//! nanosecond, never by the clock, so without a time limit no answer depends on the machine.

mod bounds;
mod brouwer;
mod cluster_walk;
mod clusters;
mod cycles;
mod enumeration;
mod halves;
pub(crate) mod options;
pub(super) mod race;
pub(super) mod search;
mod stern;
mod symmetry;
pub(super) mod system;
mod tableau;
mod tanner;
mod trellis;
mod walsh;
