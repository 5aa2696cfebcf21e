//! The pieces of a starter legend, as TOML.

use std::collections::BTreeSet;
use std::fmt::Write;

use moonring_core::text::printable;

use super::pattern::Pattern;
use super::role::Role;
use crate::model::Goal;

/// A starter legend. It notes the roles that it is given, to fill in `goal` and `[keys]`.
#[derive(Default)]
pub(crate) struct Starter {
    tables: String,
    kinds: BTreeSet<String>,
    /// The kinds that the file says are spent.
    pub(crate) spent: BTreeSet<String>,
    /// The goal to set, if any.
    pub(crate) goal: Option<Goal>,
}

/// A TOML string.
pub(crate) fn string(text: &str) -> String {
    let mut quoted = String::from('"');
    for c in text.chars() {
        match c {
            '"' | '\\' => quoted.extend(['\\', c]),
            _ if c.is_control() => _ = write!(quoted, "\\u{:04X}", u32::from(c)),
            _ => quoted.push(c),
        }
    }
    quoted + "\""
}

/// A TOML string with the pattern that matches `name` alone.
pub(crate) fn pattern(name: &str) -> String {
    string(&Pattern::escape(name))
}

/// One value, or a list of several.
pub(crate) fn list(values: &[String]) -> String {
    if let [only] = values { only.clone() } else { format!("[{}]", values.join(", ")) }
}

impl Starter {
    /// A line, with a comment unless that is empty.
    pub(crate) fn line(&mut self, line: &str, comment: &str) {
        self.tables += line;
        if !comment.is_empty() {
            let gap = if line.is_empty() { "" } else { "  " };
            _ = write!(self.tables, "{gap}# {}", printable(comment));
        }
        self.tables.push('\n');
    }

    /// `name = "guess"`, which settles nothing, for roles that are in doubt.
    pub(crate) fn doubtful(&mut self, name: &str, roles: &[Role], why: &str) {
        self.kinds(roles.iter().flat_map(Role::kinds));
        let roles: Vec<_> = roles.iter().map(|role| string(&role.to_string())).collect();
        self.line(&format!("{name} = \"guess\""), &format!("perhaps {}; {why}", list(&roles)));
    }

    /// `name = roles`, where a `{` in a kind stands for itself. No role is written `guess`.
    pub(crate) fn roles(&mut self, name: &str, roles: &[Role], comment: &str) {
        let written = |role: &Role| string(&role.to_string().replace('{', "{{"));
        self.kinds(roles.iter().flat_map(Role::kinds));
        if roles.is_empty() {
            let gap = if comment.is_empty() { "" } else { "; " };
            self.line(&format!("{name} = \"guess\""), &format!("no guess{gap}{comment}"));
        } else {
            let roles: Vec<_> = roles.iter().map(written).collect();
            self.line(&format!("{name} = {}", list(&roles)), comment);
        }
    }

    pub(crate) fn kinds<'a>(&mut self, kinds: impl IntoIterator<Item = &'a str>) {
        self.kinds.extend(kinds.into_iter().map(str::to_owned));
    }

    pub(crate) fn finish(self) -> String {
        let goal =
            self.goal.map_or("# goal = \"exit\"".to_owned(), |goal| format!("goal = \"{goal}\""));
        let mut legend = format!(
            "# Every role below is a guess: correct it, then pass this file to --legend.\n\
             # The role `guess` settles nothing: what has it stays an assumption.\n\
             # Roles: floor, wall, start, exit, key KIND, door KIND, one-way DIRECTION, portal NAME,\n\
             # when CONDITION, sets FLAG, clears FLAG, toggles FLAG, switch, ignore.\n\
             version = 1\n{goal}  # exit, keys, keys-then-exit, every-key, every-key-then-exit or win\n{}",
            self.tables
        );
        if !self.kinds.is_empty() {
            legend += "\n[keys]  # uncomment the kinds that a door uses up\n";
        }
        for kind in &self.kinds {
            let lead = if self.spent.contains(kind) { "" } else { "# " };
            _ = writeln!(legend, "{lead}{} = {{ spent = true }}", string(kind));
        }
        legend
    }
}
