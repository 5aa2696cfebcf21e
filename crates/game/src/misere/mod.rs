//! Misère play, in which whoever cannot move wins.
//!
//! No number stands for a position here. So each part is first reduced, to a Nim heap wherever that
//! is exact. If all parts are then tame, a rule like Bouton's decides. Otherwise a search does.

mod forest;
mod search;
pub(super) mod sum;
