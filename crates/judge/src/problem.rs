//! A problem, whatever its rules.

use std::fmt;
use std::io::Read;
use std::str::FromStr;
use std::time::Duration;

use moonring_core::error::{Error, Result};
use moonring_core::text::quoted;

use crate::built_in::BuiltIn;
use crate::case::Case;
use crate::check::Check;
use crate::plan::Plan;
use crate::referee::Referee;
use crate::rules::Rules;
use crate::{boj1194, boj32233, check};

/// Every built-in problem. A new one implements [`Rules`], and takes its place here.
static PROBLEMS: &[Problem] = &[Problem::of::<boj1194::Grid>(), Problem::of::<boj32233::Tori>()];

type Checker = fn(&[u8], &[u8], Option<&[u8]>) -> Check;

/// A built-in contest problem, found by its number: `1194` or `32233`. Any other is a
/// [`Jury`](crate::Jury).
///
/// ```
/// let problem: moonring::judge::Problem = "1194".parse()?;
/// assert_eq!(problem.solve("1 7\nf0.F..1\n".as_bytes())?, "7\n");
/// # Ok::<(), moonring::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Problem {
    id: &'static str,
    title: &'static str,
    pub(super) time_limit: Duration,
    /// In bytes.
    pub(super) memory_limit: usize,
    solve: fn(&mut dyn Read) -> Result<String>,
    validate: fn(&[u8]) -> Result<()>,
    check: Checker,
    pub(super) family: fn(Plan, usize) -> &'static str,
    pub(super) case: fn(Plan, usize) -> Case,
    pub(super) referee: fn(Plan) -> Box<dyn Referee>,
}

impl Problem {
    const fn of<R: Rules>() -> Self {
        Self {
            id: R::ID,
            title: R::TITLE,
            time_limit: R::TIME_LIMIT,
            memory_limit: R::MEMORY_LIMIT,
            solve: R::solve,
            validate: check::validate::<R>,
            check: check::check::<R>,
            family: Plan::family::<R>,
            case: |plan, index| {
                let input = plan.case::<R>(index);
                Case { input: input.text(), answer: input.answer() }
            },
            referee: |plan| Box::new(BuiltIn::<R>::new(plan)),
        }
    }

    /// Every problem that the kit knows.
    #[must_use]
    pub fn all() -> &'static [Self] {
        PROBLEMS
    }

    /// Its number at the Baekjoon Online Judge.
    #[must_use]
    pub fn id(&self) -> &'static str {
        self.id
    }

    /// What it is about, in a few words.
    #[must_use]
    pub fn title(&self) -> &'static str {
        self.title
    }

    /// The judge's output for the judge's input, which is read as people save it: any line ends,
    /// UTF-8 or UTF-16, white space to spare.
    ///
    /// # Errors
    /// If the input cannot be read or breaks the problem's rules, with the line and the column.
    ///
    /// # Complexity
    /// Linear in the input. The counts of 32233 are streamed, in constant memory.
    pub fn solve(&self, mut input: impl Read) -> Result<String> {
        (self.solve)(&mut input)
    }

    /// Holds an input to the problem's limits and to the judge's exact form, byte for byte.
    ///
    /// # Errors
    /// At the first fault, with its line and column.
    ///
    /// ```
    /// let problem: moonring::judge::Problem = "32233".parse()?;
    /// assert!(problem.validate(b"2\n8 10\n").is_ok());
    /// let fault = problem.validate(b"2\n8  10\n").unwrap_err();
    /// assert_eq!(fault.to_string(), "line 2, column 3: expected `1`, but found a space");
    /// # Ok::<(), moonring::Error>(())
    /// ```
    pub fn validate(&self, input: &[u8]) -> Result<()> {
        (self.validate)(input)
    }

    /// Judges an output. Every right output is accepted. The jury's `answer` is not needed, and is
    /// itself checked if it is given.
    ///
    /// ```
    /// use moonring::judge::{Check, Problem};
    ///
    /// let problem: Problem = "32233".parse()?;
    /// let check = problem.check(b"2\n9 9\n", b"Y\n2\n1 1\n", None);
    /// assert_eq!(check, Check::Wrong("index 1 is repeated".to_owned()));
    /// # Ok::<(), moonring::Error>(())
    /// ```
    #[must_use]
    pub fn check(&self, input: &[u8], output: &[u8], answer: Option<&[u8]>) -> Check {
        (self.check)(input, output, answer)
    }
}

impl FromStr for Problem {
    type Err = Error;

    fn from_str(id: &str) -> Result<Self> {
        Self::all().iter().find(|problem| problem.id == id).copied().ok_or_else(|| {
            let known: Vec<_> = Self::all().iter().map(Self::id).collect();
            Error::invalid(format!("no problem {}; expected {}", quoted(id), known.join(" or ")))
        })
    }
}

impl PartialEq for Problem {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl Eq for Problem {}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.id)
    }
}

impl fmt::Debug for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Problem").field(&self.id).finish()
    }
}
