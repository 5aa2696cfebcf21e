//! A starter legend, as TOML.

use std::collections::BTreeSet;
use std::fmt::Write;

use moonring_core::text::printable;

use super::role::Role;
use crate::model::Goal;

/// A starter legend. It notes the roles that it is given, to fill in `[keys]`.
#[derive(Default)]
pub(crate) struct Starter {
    lines: String,
    kinds: BTreeSet<String>,
    /// The kinds that the file says are spent.
    pub(crate) spent: BTreeSet<String>,
    /// The goal to set, if any.
    pub(crate) goal: Option<Goal>,
    /// Whether it holds a guess, so that it must not be believed until someone has read it.
    pub(crate) is_draft: bool,
    /// Whether it offers a setting of version 3.
    is_new: bool,
}

const ROLES: &str = "\
# Roles: floor, wall, ignore, start, exit, key KIND, door KIND, one-way DIRECTION, portal NAME,
# when CONDITION, sets FLAG, clears FLAG, toggles FLAG, once, switch, block, plate NAME, target NAME,
# ice, resets, toll KIND, teleport NAME, landing NAME, slot.
";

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

impl Starter {
    /// A line, with a comment unless that is empty.
    pub(crate) fn line(&mut self, line: &str, comment: &str) {
        self.lines += line;
        if !comment.is_empty() {
            let gap = if line.is_empty() { "" } else { "  " };
            _ = write!(self.lines, "{gap}# {}", printable(comment));
        }
        self.lines.push('\n');
    }

    /// `name = roles`, where a `{` in a kind stands for itself. No role is written `guess`.
    pub(crate) fn roles(&mut self, name: &str, roles: &[Role], comment: &str) {
        self.kinds(roles.iter().flat_map(Role::kinds));
        let written = |role: &Role| string(&role.to_string().replace('{', "{{"));
        match &roles.iter().map(written).collect::<Vec<_>>()[..] {
            [] => self.line(&format!("{name} = \"guess\""), &format!("no guess; {comment}")),
            [only] => self.line(&format!("{name} = {only}"), comment),
            all => self.line(&format!("{name} = [{}]", all.join(", ")), comment),
        }
    }

    pub(crate) fn kinds<'a>(&mut self, kinds: impl IntoIterator<Item = &'a str>) {
        self.kinds.extend(kinds.into_iter().map(str::to_owned));
    }

    /// Offers the setting for the start or the exit of a grid that has none.
    pub(crate) fn ask_for_end(&mut self, end: &Role) {
        self.is_new = true;
        let comment = format!("TO DO: no {end} was found; give its cell, or a role `{end}` below");
        self.line(&format!("# {end} = [ROW, COLUMN]"), &comment);
    }

    /// Lists what the vocabulary settled.
    pub(crate) fn list_known(&mut self, known: &BTreeSet<String>) {
        if !known.is_empty() {
            self.lines += "\n# Known by name, with no need of a line here:\n";
        }
        for thing in known {
            self.line("", &format!("  {thing}"));
        }
    }

    pub(crate) fn finish(self) -> String {
        let version = if self.is_draft || self.is_new { 3 } else { 1 };
        let mut legend = format!("# Pass this file to --legend.\n{ROLES}version = {version}\n");
        if self.is_draft {
            legend += "draft = true  # TO DO: correct the guesses below, then delete this line\n";
        }
        match self.goal {
            Some(goal) => _ = write!(legend, "goal = \"{goal}\""),
            None => legend += "# goal = \"exit\"",
        }
        legend += "  # exit, keys, keys-then-exit, every-key, every-key-then-exit or win\n";
        legend += &self.lines;
        if !self.kinds.is_empty() {
            legend +=
                "\n[keys]  # uncomment each kind: true if a door uses it up, false if it is kept\n";
        }
        for kind in &self.kinds {
            let lead = if self.spent.contains(kind) { "" } else { "# " };
            _ = writeln!(legend, "{lead}{} = {{ spent = true }}", string(kind));
        }
        legend
    }
}
