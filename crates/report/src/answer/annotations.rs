//! An audit as GitHub's workflow commands, and keeping all other text from being taken for one.

use std::fmt::Write;

use moonring_core::Error;
use moonring_core::text::printable;
use moonring_level::{Model, Place};
use moonring_solve::{Flaw, Soundness};

use super::audit::AuditAnswer;
use super::{Content, Found, Report};

/// One workflow command.
struct Annotation<'a> {
    is_error: bool,
    title: &'static str,
    message: String,
    place: Option<&'a Place>,
}

impl Report {
    /// A workflow command for each finding of an audit, or for the failure to read its level.
    #[doc(hidden)]
    pub fn annotations(&self) -> String {
        let file = self.subject.file.as_deref().unwrap_or_default();
        let answered = match &self.content {
            Content::Failed { error, .. } => return failure(file, error),
            Content::Answered(answered) => answered,
        };
        let Found::Audit(answer) = &answered.found else { return String::new() };
        let level = Model::of(&answered.level);
        let within = self.subject.label.as_ref().map(|label| format!("level {label}: "));
        let within = within.unwrap_or_default();
        let command = |mut annotation: Annotation| {
            annotation.message.insert_str(0, &within);
            let position = annotation.place.and_then(|place| level.position(level.spot(place)?));
            annotation.command(file, position)
        };
        findings(answer).into_iter().map(command).collect()
    }
}

fn failure(file: &str, error: &Error) -> String {
    let message = error.message().to_owned();
    let position = error.line().map(|line| (line, error.column().unwrap_or(0)));
    Annotation { is_error: true, title: "unreadable", message, place: None }
        .command(error.file().unwrap_or(file), position)
}

fn findings(answer: &AuditAnswer) -> Vec<Annotation<'_>> {
    let audit = &answer.audit;
    let general = |is_error, title, message: &str| Annotation {
        is_error,
        title,
        message: message.to_owned(),
        place: None,
    };
    let mut all = Vec::new();
    if audit.assumptions.are_open() {
        let verdict = audit.verdict_if_assumed().name();
        let message = format!("the verdict is `{verdict}` only if the assumptions hold");
        all.push(general(true, "unconfirmed", &message));
    }
    all.extend(match audit.verdict_if_assumed() {
        Soundness::Unsolvable => Some(general(true, "unsolvable", "no walk reaches the goal")),
        Soundness::Unknown => {
            Some(general(true, "unknown", "a limit ran out before the level was proved sound"))
        }
        _ => None,
    });
    let first = audit.soft_lock_step().ok().flatten().filter(|_| audit.fatal_steps().is_empty());
    for step in audit.fatal_steps().iter().chain(first).filter(|step| !step.is_accepted()) {
        let cause = step.lost().map_or(String::new(), |lost| format!(": {}", lost.cause()));
        all.push(Annotation {
            is_error: !answer.allowed.contains(&Flaw::SoftLock),
            title: "soft-lock",
            message: format!(
                "the step from {} to {} can lose the level{cause}",
                step.from(),
                step.to()
            ),
            place: Some(step.to()),
        });
    }
    all.extend(audit.unreachable_keys().into_iter().flatten().map(|key| Annotation {
        is_error: !answer.allowed.contains(&Flaw::UnreachableKeys),
        title: "unreachable key",
        message: format!("no walk picks up the key {} ({})", key.name(), key.place()),
        place: Some(key.place()),
    }));
    all.extend(audit.assumptions.sentences.iter().map(|text| general(false, "assumption", text)));
    all
}

impl Annotation<'_> {
    /// `position` is a line and a column that count from 0.
    fn command(&self, file: &str, position: Option<(usize, usize)>) -> String {
        let file = escaped(file).replace(':', "%3A").replace(',', "%2C");
        let severity = if self.is_error { "error" } else { "warning" };
        let mut command = format!("::{severity} file={file}");
        if let Some((line, column)) = position {
            _ = write!(command, ",line={},col={}", line + 1, column + 1);
        }
        format!("{command},title={}::{}\n", self.title, escaped(&self.message))
    }
}

/// GitHub has escapes for line breaks only, so other control characters are spelled out.
fn escaped(text: &str) -> String {
    let text = text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
    printable(&text).replace(OLD_OPENING, NO_OPENING)
}

/// GitHub takes this for the start of a command anywhere in a line.
const OLD_OPENING: &str = "##[";
/// In a string of JSON this means the same.
const NO_OPENING: &str = "##\\u005b";

/// A report, a line of JSON or an error, changed so that GitHub finds no command in it.
///
/// It is a file's name that can put `::` at the start of a line, so `./` goes before that.
pub fn without_commands(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for line in text.split_inclusive(['\n', '\r']) {
        safe += if line.trim_start().starts_with("::") { "./" } else { "" };
        safe += &line.replace(OLD_OPENING, NO_OPENING);
    }
    safe
}
