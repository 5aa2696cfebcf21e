//! What can be asked of a level.

use std::sync::{Arc, OnceLock};

use moonring_core::{Budget, Error, ErrorKind, Result};
use moonring_level::{EditKind, Level};
use moonring_solve::{Accepted, Assumptions, Flaw, Options, Solution, confirm};

use super::accepted::AcceptedLists;
use super::audit::AuditAnswer;
use super::fix::FixAnswer;
use super::impasse::ImpasseAnswer;
use super::key_logic::KeyLogicAnswer;
use super::solve::SolveAnswer;
use super::verify::VerifyAnswer;
use super::{Answered, Content, Found, Report, Subject};

/// What one of the maze commands asks. Its [`Report`] has that command's text, JSON and exit code.
///
/// While one of the level's assumptions could change the answer, the report is unconfirmed.
///
/// ```
/// use moonring::Budget;
/// use moonring::maze::{Level, Options, Question};
///
/// let level = Level::parse("digraph { start -> exit [label=ladder] }")?;
/// let question = Question::solve(Options::new());
/// assert_eq!(question.ask(level.clone(), &Budget::new())?.exit_code(), 3);
/// assert!(question.ask(level.with_assume(), &Budget::new())?.passed());
/// # Ok::<(), moonring::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Question {
    kind: Kind,
    wants_impasse: bool,
}

#[derive(Clone, Debug)]
enum Kind {
    Solve(Options),
    Audit(AuditQuestion),
    Verify { route: String },
    Fix { edits: Vec<EditKind> },
    KeyLogic { kind: String },
    Impasse,
}

#[derive(Clone, Debug)]
struct AuditQuestion {
    options: Options,
    allowed: Vec<Flaw>,
    accepted: Option<AcceptedLists>,
}

impl Question {
    /// What is a shortest route, and if there is none, why?
    #[must_use]
    pub fn solve(options: Options) -> Self {
        Self::new(Kind::Solve(options))
    }

    /// Is the level sound, but for the flaws that are allowed?
    #[must_use]
    pub fn audit(options: Options, allowed: &[Flaw]) -> Self {
        Self::new(Kind::Audit(AuditQuestion { options, allowed: allowed.to_vec(), accepted: None }))
    }

    /// Is this route legal, and does it end just as it reaches the goal?
    #[must_use]
    pub fn verify(route: impl Into<String>) -> Self {
        Self::new(Kind::Verify { route: route.into() })
    }

    /// Which are the fewest edits after which the level is solvable and has no soft-lock?
    #[must_use]
    pub fn fix() -> Self {
        Self::fix_by(&EditKind::ALL)
    }

    /// [`Self::fix`] with only these kinds of edit.
    #[must_use]
    pub fn fix_by(edits: &[EditKind]) -> Self {
        Self::new(Kind::Fix { edits: edits.to_vec() })
    }

    /// How many keys of this kind make each place sure?
    #[must_use]
    pub fn key_logic(kind: impl Into<String>) -> Self {
        Self::new(Kind::KeyLogic { kind: kind.into() })
    }

    fn new(kind: Kind) -> Self {
        Self { kind, wants_impasse: true }
    }

    /// Finds the answer.
    ///
    /// # Errors
    /// If a route or a kind that it names is bad, or the budget runs out. For `solve` and `audit`
    /// the report then says what is unknown, and there is no error.
    pub fn ask(&self, level: impl Into<Arc<Level>>, budget: &Budget) -> Result<Report> {
        self.ask_about(Subject::default(), level.into(), budget)
    }

    fn find(
        &self,
        subject: &Subject,
        level: &Level,
        budget: &Budget,
    ) -> Result<(Found, Assumptions)> {
        fn same<T: PartialEq>(answer: &T, other: &T, _: &Level) -> bool {
            answer == other
        }
        Ok(match &self.kind {
            Kind::Solve(options) => {
                let ask = |level: &Level| options.solve(level, budget);
                let (solution, assumptions) = confirm(level, ask, Solution::holds);
                (Found::Solve(SolveAnswer(solution)), assumptions)
            }
            Kind::Audit(question) => {
                let answer = question.answer(subject, level, budget)?;
                let assumptions = answer.audit.assumptions.clone();
                (Found::Audit(answer.into()), assumptions)
            }
            Kind::Verify { route } => {
                let ask = |level: &Level| moonring_level::verify(level, route);
                let (verdict, assumptions) = confirm(level, ask, same);
                (Found::Verify(VerifyAnswer(verdict?)), assumptions)
            }
            Kind::Fix { edits } => {
                let ask = |level: &Level| moonring_solve::fix_by(level, edits, budget);
                let (fixes, assumptions) = confirm(level, ask, same);
                (Found::Fix(FixAnswer(fixes?)), assumptions)
            }
            Kind::KeyLogic { kind } => {
                let ask = |level: &Level| moonring_solve::key_logic(level, kind, budget);
                let (places, assumptions) = confirm(level, ask, same);
                (
                    Found::KeyLogic(KeyLogicAnswer { kind: kind.clone(), places: places? }),
                    assumptions,
                )
            }
            Kind::Impasse => {
                let ask = |level: &Level| moonring_solve::impasse(level, budget);
                let (impasse, assumptions) = confirm(level, ask, same);
                (Found::Impasse(ImpasseAnswer(impasse?).into()), assumptions)
            }
        })
    }
}

/// For the front ends, and not part of the API.
#[doc(hidden)]
impl Question {
    /// How far do the walks of an unsolvable level get?
    pub fn impasse() -> Self {
        Self::new(Kind::Impasse)
    }

    /// Only the text and the pictures tell why a level is unsolvable. Without them that can wait
    /// for [`Report::find_impasse`].
    pub fn without_impasse(self) -> Self {
        Self { wants_impasse: false, ..self }
    }

    /// Lets an audit of so many files accept the fatal steps that an earlier one listed.
    pub fn with_accepted(mut self, lists: Vec<Accepted>, files: usize) -> Self {
        if let Kind::Audit(question) = &mut self.kind {
            question.accepted = Some(AcceptedLists::new(lists, files));
        }
        self
    }

    /// [`Self::ask`] about a level that has a name.
    pub fn ask_about(
        &self,
        subject: Subject,
        level: Arc<Level>,
        budget: &Budget,
    ) -> Result<Report> {
        let (found, assumptions) = self.find(&subject, &level, budget)?;
        let answered = Answered { level, found, assumptions, impasse: OnceLock::new() };
        let report = Report { subject, content: Content::Answered(answered) };
        if self.wants_impasse {
            report.find_impasse(budget);
        }
        Ok(report)
    }

    /// Whether an error is a limit, which this question answers with "unknown".
    pub(crate) fn reports(&self, error: &Error) -> bool {
        matches!(error.kind(), ErrorKind::Exhausted(_))
            && matches!(self.kind, Kind::Solve(_) | Kind::Audit(_))
    }

    /// [`Report::failure`], with the fields of this question where a limit ran out.
    pub(crate) fn failed(&self, subject: Subject, error: Error) -> Report {
        let is_audit = matches!(self.kind, Kind::Audit(_));
        Report { subject, content: Content::Failed { error, is_audit } }
    }
}

impl AuditQuestion {
    fn answer(&self, subject: &Subject, level: &Level, budget: &Budget) -> Result<AuditAnswer> {
        let mut options = self.options.clone();
        if let Some(lists) = &self.accepted {
            options = options.with_accepted(lists.steps_for(subject, level)?);
        }
        Ok(AuditAnswer {
            audit: options.audit(level, budget),
            allowed: self.allowed.clone(),
            has_accepted: self.accepted.is_some(),
        })
    }
}
