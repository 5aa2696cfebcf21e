//! Answers about levels, one at a time or in batches: as data, as text, as SVG and as a page.

mod answer;
mod batch;
mod picture;

pub use answer::{Outcome, Question, Report, Subject, without_commands};
pub use batch::{Answer, Batch, Origin, SharedBudget, Source, audit_many, solve_many};
pub use picture::{Detail, Hint, Picture, Style};
