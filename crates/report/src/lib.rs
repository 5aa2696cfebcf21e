//! Answers about levels, one at a time or in batches: as data, as text, as SVG and as a page.

mod answer;
mod batch;
mod picture;

pub use answer::{Outcome, Question, Report, Subject, without_commands};
pub use batch::{Batch, Origin, SharedBudget, Source, audit_many, solve_many, with_linked_files};
pub use picture::{Detail, Hint, Picture, Style};
