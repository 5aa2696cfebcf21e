//! Whether the player can get stuck, and what a level asks of every player.
//!
//! Whether a level can be won and whether it can be lost are questions for
//! `reach`, which knows no distances. They are settled first. Shortest walks are
//! looked for only then, and only for what exists.

mod cause;
mod fatal_step;
mod findings;
mod fix;
mod games;
mod impasse;
mod key_logic;
mod options;
mod reached;
mod report;
mod required;
mod short_of_win;
mod soft_lock;
mod spheres;
mod unreachable_keys;

pub use fatal_step::{FatalStep, Lost};
pub use fix::{Fixes, fix, fix_by};
pub use impasse::{Impasse, ShutDoor, UnmetCondition, Want, impasse};
pub use key_logic::key_logic;
use moonring_core::Budget;
use moonring_level::model::Level;
pub use options::{Accepted, Options};
pub use report::{Audit, Flaw, Soundness};

/// Solves a level, and finds its soft-lock, its unreachable keys and what it requires.
///
/// Every field is exact. One that the budget leaves unfinished says so, and the rest are kept.
///
/// ```
/// use moonring::Budget;
/// use moonring::maze::{GraphBuilder, audit};
///
/// let mut rooms = GraphBuilder::new();
/// let gate = rooms.door([("small", 1)]);
/// let closet = rooms.door([("small", 1)]);
/// rooms.spent("small").start("hall").key("hall", "small").exit("yard");
/// rooms.passage("hall", "yard", &[gate]).passage("hall", "closet", &[closet]);
///
/// let report = audit(&rooms.build()?, &Budget::new());
/// assert_eq!(report.solution().steps(), Some(1));
/// assert_eq!(report.soft_lock()?.unwrap().as_str(), "hall closet");
/// assert_eq!(report.required_keys()?, ["small"]);
/// # Ok::<(), moonring::Error>(())
/// ```
///
/// # Complexity
/// That of [`solve`](crate::solve), and where nothing can be lost a few floods for each kind
/// of key. Spent keys and one-way passages can make it exponential in the number of doors and keys.
#[must_use]
pub fn audit(level: &Level, budget: &Budget) -> Audit {
    Options::new().audit(level, budget)
}
