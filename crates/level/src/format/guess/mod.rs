//! Loose guessing. It only proposes: a role from here is an assumption, unless the
//! [vocabulary](super::vocabulary) is found to say the same.

pub(super) mod fields;
pub(super) mod glyphs;
pub(super) mod labels;
pub(super) mod level;
pub(super) mod moving;
pub(super) mod names;
pub(super) mod things;
