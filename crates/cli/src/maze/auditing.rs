//! The flags that only `maze audit` has: what fails it, and how CI is told.

use std::fmt::Write;
use std::path::{Component, Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use moonring_core::{Budget, Error, Result};
use moonring_level::{Label, Level, Model, Place};
use moonring_solve::{Accepted, Audit, Flaw, Options, Soundness};

use crate::input;

#[derive(clap::Args)]
pub(crate) struct Auditing {
    /// Report this flaw, but do not fail for it; repeat it, or use commas
    #[arg(long, value_name = "FLAW", value_delimiter = ',', value_parser = flaw_parser())]
    pub(super) allow: Vec<Flaw>,
    /// List every step that can lose a level
    #[arg(long)]
    all_soft_locks: bool,
    /// Do not fail for the steps in this earlier output of --all-soft-locks --json
    #[arg(long, value_name = "FILE")]
    pub(super) accept: Option<PathBuf>,
    /// Also print each finding as a workflow command; with --json, on standard error
    #[arg(long, value_name = "SERVICE", value_parser = ["github"])]
    annotate: Option<String>,
}

fn flaw_parser() -> impl TypedValueParser<Value = Flaw> {
    PossibleValuesParser::new(["soft-lock", "unreachable-keys"])
        .map(|name| if name == "soft-lock" { Flaw::SoftLock } else { Flaw::UnreachableKeys })
}

impl Auditing {
    pub(super) fn accepted(&self) -> Result<Vec<Accepted>> {
        self.accept
            .as_ref()
            .map_or(Ok(Vec::new()), |file| input::parse(file, &Budget::new(), Accepted::parse))
    }

    /// The options for one level. A list for just one is meant for the only file, whatever its name.
    pub(super) fn options(
        &self,
        all: &[Accepted],
        (file, is_alone): (&Path, bool),
        label: Option<&Label>,
    ) -> Options {
        let parts = |path: &'_ Path| -> PathBuf {
            path.components().filter(|part| *part != Component::CurDir).collect()
        };
        let label = label.map(|label| {
            if let Label::Index(index) = label { index.to_string() } else { label.to_string() }
        });
        let is_one_file = is_alone && all.iter().all(|accepted| accepted.file == all[0].file);
        let is_meant = |accepted: &&Accepted| {
            let is_file = |name: &String| parts(Path::new(&name.replace('\\', "/"))) == parts(file);
            accepted.level == label && (is_one_file || accepted.file.as_ref().is_none_or(is_file))
        };
        let options =
            Options::new().with_all_soft_locks(self.all_soft_locks || self.accept.is_some());
        all.iter().filter(is_meant).fold(options, |options, accepted| {
            options.with_accepted(accepted.steps.iter().cloned())
        })
    }

    /// The findings as GitHub's workflow commands, if those are asked for.
    pub(super) fn annotations(
        &self,
        (file, label): (&Path, Option<&Label>),
        level: &Level,
        audit: &Audit,
    ) -> String {
        let mut text = String::new();
        if self.annotate.is_none() {
            return text;
        }
        let within = label.map_or(String::new(), |label| format!("level {label}: "));
        let mut note = |is_error: bool, title: &str, place: Option<&Place>, message: &str| {
            let position =
                place.and_then(|place| Model::of(level).position(Model::of(level).spot(place)?));
            text += &command(is_error, (file, position), title, &format!("{within}{message}"));
        };
        match audit.verdict() {
            Soundness::Unsolvable => note(true, "unsolvable", None, "no walk reaches the goal"),
            Soundness::Unknown => {
                note(true, "unknown", None, "a limit ran out before the level was proved sound");
            }
            _ => {}
        }
        let first =
            audit.soft_lock_step().ok().flatten().filter(|_| audit.fatal_steps().is_empty());
        for step in audit.fatal_steps().iter().chain(first).filter(|step| !step.is_accepted()) {
            let cause = step.lost().map_or(String::new(), |lost| format!(": {}", lost.cause()));
            let message =
                format!("the step from {} to {} can lose the level{cause}", step.from(), step.to());
            note(!self.allow.contains(&Flaw::SoftLock), "soft-lock", Some(step.to()), &message);
        }
        for key in audit.unreachable_keys().into_iter().flatten() {
            let message = format!("no walk picks up the key {} ({})", key.name(), key.place());
            note(
                !self.allow.contains(&Flaw::UnreachableKeys),
                "unreachable key",
                Some(key.place()),
                &message,
            );
        }
        level
            .assumptions()
            .iter()
            .for_each(|assumption| note(false, "assumption", None, assumption));
        text
    }

    /// The same for a level that could not be read.
    pub(super) fn annotation(&self, file: &Path, error: &Error) -> String {
        let file = error.file().map_or(file, Path::new);
        let position = error.line().map(|line| (line, error.column().unwrap_or(0)));
        let error = error.clone().worded(|option| format!("--{option}"));
        self.annotate
            .as_ref()
            .map(|_| command(true, (file, position), "unreadable", error.message()))
            .unwrap_or_default()
    }
}

fn command(
    is_error: bool,
    (file, position): (&Path, Option<(usize, usize)>),
    title: &str,
    message: &str,
) -> String {
    let escaped = |text: &str| text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
    let file = escaped(&file.to_string_lossy()).replace(':', "%3A").replace(',', "%2C");
    let mut command = format!("::{} file={file}", if is_error { "error" } else { "warning" });
    position.map(|(line, column)| write!(command, ",line={},col={}", line + 1, column + 1));
    format!("{command},title={title}::{}\n", escaped(message))
}
