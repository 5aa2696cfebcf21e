//! A question about a level, and the one report of its answer that every front end shows.
//!
//! Each kind of answer has a file, which holds its fields, its outcome and its words.

mod accepted;
mod annotations;
mod audit;
mod fields;
mod fill;
mod fix;
mod impasse;
mod key_logic;
mod outcome;
mod question;
mod solve;
mod verify;

use std::sync::{Arc, OnceLock};

pub(crate) use accepted::AcceptedLists;
pub use annotations::without_commands;
use moonring_core::text::printable;
use moonring_core::{Budget, Error, ErrorKind, Exhausted};
use moonring_level::{Label, Level, Model};
use moonring_solve::{Assumptions, Audit, Fixes, Impasse, Solution, Status};
pub use outcome::Outcome;
pub use question::Question;
use serde::ser::{Serialize, SerializeMap, Serializer};

use self::audit::AuditAnswer;
use self::fields::Fields;
use self::fill::FillAnswer;
use self::fix::FixAnswer;
use self::impasse::ImpasseAnswer;
use self::key_logic::KeyLogicAnswer;
use self::solve::SolveAnswer;
use self::verify::VerifyAnswer;
use crate::picture::{Picture, Style};

/// The answer to a [`Question`]. It serialises as the object that `--json` prints.
#[derive(Clone, Debug)]
pub struct Report {
    subject: Subject,
    content: Content,
}

/// Which level a report is about.
#[derive(Clone, Debug, Default)]
pub struct Subject {
    /// The name of its file; `-` is standard input.
    pub file: Option<String>,
    /// Which level it is, where the file has several.
    pub label: Option<Label>,
}

#[derive(Clone, Debug)]
enum Content {
    Answered(Answered),
    Failed { error: Error, is_audit: bool },
}

#[derive(Clone, Debug)]
struct Answered {
    level: Arc<Level>,
    found: Found,
    assumptions: Assumptions,
    /// Why the level is unsolvable, once that has been looked for.
    impasse: OnceLock<Box<Result<Option<Impasse>, Exhausted>>>,
}

#[derive(Clone, Debug)]
enum Found {
    Solve(SolveAnswer),
    Audit(Box<AuditAnswer>),
    Verify(VerifyAnswer),
    Fix(FixAnswer),
    Fill(Box<FillAnswer>),
    KeyLogic(KeyLogicAnswer),
    Impasse(Box<ImpasseAnswer>),
}

impl Report {
    /// Whether the answer is a proved yes that rests on no open assumption. An audit passes once
    /// its verdict does, even if a limit then runs out.
    #[must_use]
    pub fn passed(&self) -> bool {
        match self.answered().map(|answered| &answered.found) {
            Some(Found::Audit(audit)) => audit.passed(),
            _ => self.exit_code() == 0,
        }
    }

    /// The command's exit code: 0 yes, 1 proved no, 2 bad input, 3 unconfirmed or not proved.
    #[must_use]
    pub fn exit_code(&self) -> u8 {
        self.outcome().exit_code()
    }

    /// The level's assumptions that could change this answer.
    #[must_use]
    pub fn assumptions(&self) -> &[String] {
        self.answered().map_or(&[], |answered| &answered.assumptions.sentences)
    }

    /// What the command prints for people.
    #[must_use]
    pub fn text(&self) -> String {
        self.styled_text(Style::default())
    }

    /// The level with all that was found, ready to draw; `None` if the level could not be read.
    #[must_use]
    pub fn picture(&self) -> Option<Picture<'_>> {
        let answered = self.answered()?;
        let mut picture = Picture::new(answered.level());
        picture = match &answered.found {
            Found::Solve(SolveAnswer(solution)) => picture.with_solution(solution),
            Found::Audit(answer) => picture.with_audit(&answer.audit),
            Found::Impasse(answer) => answer.0.iter().fold(picture, Picture::with_impasse),
            Found::Verify(_) | Found::Fix(_) | Found::Fill(_) | Found::KeyLogic(_) => picture,
        };
        if let Some(Ok(Some(impasse))) = answered.impasse() {
            picture = picture.with_impasse(impasse);
        }
        if let Some(title) = self.subject.title() {
            picture = picture.with_title(title);
        }
        Some(picture.with_assumptions(&answered.assumptions))
    }

    /// The route that `solve` or `audit` found, or that there is none.
    #[must_use]
    pub fn solution(&self) -> Option<&Solution> {
        self.answered()?.solution()
    }

    /// The findings of `audit`.
    #[must_use]
    pub fn audit(&self) -> Option<&Audit> {
        match &self.answered()?.found {
            Found::Audit(answer) => Some(&answer.audit),
            _ => None,
        }
    }

    /// What `fix` found.
    #[must_use]
    pub fn fixes(&self) -> Option<&Fixes> {
        match &self.answered()?.found {
            Found::Fix(answer) => Some(&answer.0),
            _ => None,
        }
    }

    /// Why there is no answer.
    #[must_use]
    pub fn error(&self) -> Option<&Error> {
        match &self.content {
            Content::Failed { error, .. } => Some(error),
            Content::Answered(_) => None,
        }
    }

    fn answered(&self) -> Option<&Answered> {
        match &self.content {
            Content::Answered(answered) => Some(answered),
            Content::Failed { .. } => None,
        }
    }
}

/// For the front ends, and not part of the API.
#[doc(hidden)]
impl Report {
    /// An error in place of an answer.
    pub fn failure(subject: Subject, error: Error) -> Self {
        Self { subject, content: Content::Failed { error, is_audit: false } }
    }

    pub fn outcome(&self) -> Outcome {
        match &self.content {
            Content::Failed { error, .. } => Outcome::of_error(error),
            Content::Answered(answered) if answered.assumptions.are_open() => Outcome::Unconfirmed,
            Content::Answered(answered) => match &answered.found {
                Found::Solve(answer) => answer.outcome(),
                Found::Audit(answer) => answer.outcome(),
                Found::Verify(answer) => Outcome::yes_if(answer.0.is_valid()),
                Found::Fill(answer) => answer.outcome(),
                Found::Fix(answer) => answer.outcome(),
                Found::KeyLogic(_) => Outcome::Yes,
                Found::Impasse(answer) => Outcome::yes_if(answer.0.is_none()),
            },
        }
    }

    pub fn level(&self) -> Option<&Arc<Level>> {
        self.answered().map(Answered::level)
    }

    /// Takes the name of the file out of its title and its fields.
    pub fn without_file(mut self) -> Self {
        self.subject.file = None;
        self
    }

    /// Spells the options that its error names, as [`Error::worded`] does.
    pub fn worded(mut self, spell: impl Fn(&str) -> String) -> Self {
        if let Content::Failed { error, .. } = &mut self.content {
            *error = error.clone().worded(spell);
        }
        self
    }

    /// Why some part is unknown, if any is.
    pub fn exhausted(&self) -> Option<Exhausted> {
        let answered = self.answered()?;
        let reason = match &answered.found {
            Found::Solve(answer) => answer.0.exhausted(),
            Found::Audit(answer) => answer.audit.exhausted(),
            Found::Fill(answer) => answer.fill.exhausted(),
            _ => None,
        };
        reason.or_else(|| answered.impasse()?.as_ref().err().copied())
    }

    /// Whether an audit has found what `fix` is for.
    pub fn needs_fix(&self) -> bool {
        let found = self.answered().map(|answered| &answered.found);
        matches!(found, Some(Found::Audit(answer)) if answer.needs_fix())
    }

    /// Finds out why the level is unsolvable, if it is, for the text and the pictures.
    pub fn find_impasse(&self, budget: &Budget) {
        let is_unsolvable = |it: &&Answered| {
            it.solution().is_some_and(|solution| solution.status() == Status::Unsolvable)
        };
        if let Some(answered) = self.answered().filter(is_unsolvable) {
            answered
                .impasse
                .get_or_init(|| moonring_solve::impasse(&answered.level, budget).into());
        }
    }

    /// [`Self::text`] for a terminal. A failure has none: its error goes elsewhere.
    pub fn styled_text(&self, style: Style) -> String {
        let Some((answered, picture)) = self.answered().zip(self.picture()) else {
            return String::new();
        };
        let picture = picture.with_style(style);
        let mut text = match &answered.found {
            Found::Verify(answer) => picture.advice(&answer.advice()),
            Found::Fix(answer) => picture.advice(&answer.advice()),
            Found::Fill(answer) => picture.advice(&answer.advice(style)),
            Found::KeyLogic(answer) => picture.advice(&answer.advice(&answered.level)),
            Found::Solve(_) | Found::Audit(_) | Found::Impasse(_) => picture.text(),
        };
        if let Some(Err(reason)) = answered.impasse() {
            text.extend(["  ", &reason.to_string(), " before the cause was found\n"]);
        }
        if let Found::Audit(answer) = &answered.found {
            text += answer.last_line();
        }
        text
    }
}

impl Subject {
    /// How people are told which level is meant.
    fn title(&self) -> Option<String> {
        let file = self.file.as_deref()?;
        let file = if file == "-" { "standard input".into() } else { printable(file) };
        Some(match &self.label {
            Some(label) => format!("{file}, level {}", printable(&label.to_string())),
            None => file.into_owned(),
        })
    }
}

impl Answered {
    /// The level that was asked about, or that was made of it.
    fn level(&self) -> &Arc<Level> {
        match &self.found {
            Found::Fill(answer) => answer.level().unwrap_or(&self.level),
            _ => &self.level,
        }
    }

    fn solution(&self) -> Option<&Solution> {
        match &self.found {
            Found::Solve(answer) => Some(&answer.0),
            Found::Audit(answer) => Some(answer.audit.solution()),
            _ => None,
        }
    }

    fn impasse(&self) -> Option<&Result<Option<Impasse>, Exhausted>> {
        self.impasse.get().map(Box::as_ref)
    }

    fn fields<M: SerializeMap>(&self, out: &mut Fields<M>) -> Result<(), M::Error> {
        let level = Model::of(&self.level);
        match &self.found {
            Found::Solve(answer) => answer.fields(level, out),
            Found::Audit(answer) => answer.fields(level, out),
            Found::Verify(answer) => answer.fields(level, out),
            Found::Fix(answer) => answer.fields(out),
            Found::Fill(answer) => answer.fields(out),
            Found::KeyLogic(answer) => answer.fields(out),
            Found::Impasse(answer) => answer.fields(out),
        }?;
        out.if_true("unconfirmed", self.assumptions.are_open())?;
        out.if_true("goal_assumed", level.goal_is_assumed())?;
        out.if_any("remarks", level.remarks())?;
        out.if_any("assumptions", &self.assumptions.sentences)
    }
}

impl Serialize for Report {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut out = Fields(serializer.serialize_map(None)?);
        out.if_some("file", self.subject.file.as_ref())?;
        out.if_some("level", self.subject.label.as_ref())?;
        match &self.content {
            Content::Answered(answered) => answered.fields(&mut out)?,
            Content::Failed { error, is_audit } => {
                if let ErrorKind::Exhausted(reason) = error.kind() {
                    solve::unknown_fields(reason, &mut out)?;
                    is_audit.then(|| audit::unknown_fields(&mut out)).transpose()?;
                } else {
                    out.always("status", "error")?;
                    out.always("error", error.to_string())?;
                }
            }
        }
        out.0.end()
    }
}
