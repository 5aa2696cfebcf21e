//! Finding an input that a program fails.

mod report;
mod saved;
mod shrink;
mod text;
mod trials;

use std::ffi::OsString;
use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::time::Duration;

use moonring_core::budget::Budget;
use moonring_core::error::{Error, ErrorKind, Result};
pub use report::{Counterexample, Report};
use shrink::Shrunk;
use trials::{Criteria, Trials};

use crate::case::make_folder;
use crate::jury::{CompiledJury, Jury, Setup};
use crate::launcher::{Launcher, Variable};
use crate::notes::Notes;
use crate::plan::Plan;
use crate::problem::Problem;
use crate::process::Stop;
use crate::process::limits::Limits;
use crate::program::{Builder, Source};
use crate::referee::{CASES, Explained, QUICK, Referee};
use crate::verdict::Verdict;
use crate::{cache, process};

#[derive(Clone, Debug)]
enum Subject {
    BuiltIn(Problem),
    Jury(Box<Jury>),
}

/// A search for an input that a program fails: fixed cases, then random ones.
///
/// ```
/// # #[cfg(unix)] {
/// use moonring::Budget;
/// use moonring::judge::{Stress, Verdict};
///
/// let report = Stress::new("1194".parse()?, ["echo", "7"]).with_seed(1).run(&Budget::new())?;
/// assert_eq!(report.verdict(), Verdict::WrongAnswer);
/// let found = report.counterexample().unwrap();
/// assert_eq!((found.input().len(), found.expected(), found.got()), (7, "1\n", "7\n"));
/// # }
/// # Ok::<(), moonring::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Stress {
    subject: Subject,
    command: Vec<OsString>,
    includes: Vec<PathBuf>,
    seed: u64,
    count: Option<usize>,
    time_limit: Option<Duration>,
    memory_limit: Option<usize>,
    cache: Option<PathBuf>,
    shrink_time: Duration,
    folder: Option<PathBuf>,
    adopt_orphans: bool,
    variables: Vec<Variable>,
}

impl Stress {
    /// A run of `command`, a program and its arguments, with the problem's limits and a new seed.
    ///
    /// The program may be a source file in C, C++, Rust, Python, Java or JavaScript. It is compiled
    /// with the usual compiler or the one that `CC`, `CXX`, `RUSTC`, `PYTHON` or `JAVAC` names, and
    /// [kept](Self::with_cache). It runs in a scratch folder, and gets none of this process's variables
    /// but its search paths.
    ///
    /// Judges let a program use its memory as stack, so on Unix the run raises this process's limit
    /// on the stack, which the programs inherit.
    #[must_use]
    pub fn new(problem: Problem, command: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        Self::of(Subject::BuiltIn(problem), command.into_iter().map(Into::into).collect())
    }

    /// [`Self::new`] for any problem.
    #[must_use]
    pub fn against(jury: Jury, command: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        Self::of(Subject::Jury(jury.into()), command.into_iter().map(Into::into).collect())
    }

    fn of(subject: Subject, command: Vec<OsString>) -> Self {
        Self {
            subject,
            command,
            includes: Vec::new(),
            seed: RandomState::new().hash_one(()) % 1_000_000,
            count: None,
            time_limit: None,
            memory_limit: None,
            cache: cache::usual_folder(),
            shrink_time: Duration::from_secs(8),
            folder: None,
            adopt_orphans: false,
            variables: Vec::new(),
        }
    }

    /// The seed, which decides the cases.
    #[must_use]
    pub fn with_seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// Runs the cases of the [`TestSet`](crate::TestSet) of this count, or a jury's fixed cases
    /// and this many of its generators'. The default is 400, and then 2600 more if the programs
    /// start as quickly as compiled ones do.
    #[must_use]
    pub fn with_count(mut self, count: usize) -> Self {
        self.count = Some(count);
        self
    }

    /// The program's time for each case: processor time and time asleep.
    #[must_use]
    pub fn with_time_limit(mut self, limit: Duration) -> Self {
        self.time_limit = Some(limit);
        self
    }

    /// The program's resident memory for each case, in bytes.
    #[must_use]
    pub fn with_memory_limit(mut self, bytes: usize) -> Self {
        self.memory_limit = Some(bytes);
        self
    }

    /// About how long shrinking may take; 8 seconds by default.
    #[must_use]
    pub fn with_shrink_time(mut self, time: Duration) -> Self {
        self.shrink_time = time;
        self
    }

    /// Tries the `.in` files of this folder first, and adds any counterexample to it.
    #[must_use]
    pub fn with_save(mut self, folder: impl Into<PathBuf>) -> Self {
        self.folder = Some(folder.into());
        self
    }

    /// One more folder in which C and C++ compilers look for headers, such as `testlib.h`.
    #[must_use]
    pub fn with_include(mut self, folder: impl Into<PathBuf>) -> Self {
        self.includes.push(folder.into());
        self
    }

    /// Where compiled programs are kept for later runs, in place of `moonring` in the user's cache
    /// folder. It is made private to the user, and holds at most 256 MiB.
    #[must_use]
    pub fn with_cache(mut self, folder: impl Into<PathBuf>) -> Self {
        self.cache = Some(folder.into());
        self
    }

    /// A program's process group is always ended. With this, on Linux, so are descendants that
    /// leave the group. The calling process then adopts orphans during the run and ends them all,
    /// so its main thread should start no other programs meanwhile.
    #[must_use]
    pub fn with_orphans_ended(mut self, ended: bool) -> Self {
        self.adopt_orphans = ended;
        self
    }

    /// One more variable for the program.
    #[must_use]
    pub fn with_env(mut self, name: impl Into<OsString>, value: impl Into<OsString>) -> Self {
        self.variables.push(Variable { name: name.into(), value: value.into() });
        self
    }

    /// The seed.
    #[must_use]
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// Runs the cases, as many at once as the budget has jobs. The failure that is shrunk is the
    /// first in their order, however many jobs there are.
    ///
    /// # Errors
    /// If a program cannot be compiled or started, the jury is at fault, the folder cannot be used
    /// or holds a bad input, the budget's time runs out before there is a verdict, or it is
    /// cancelled.
    pub fn run(&self, budget: &Budget) -> Result<Report> {
        if self.command.is_empty() {
            return Err(Error::invalid("there is no program to run"));
        }
        let notes = Notes::default();
        match self.run_noting(&notes, budget) {
            Ok(report) => Ok(Report { notes: notes.all(), ..report }),
            // A note may be the very cause, as when a reference is too slow for want of PyPy.
            Err(error)
                if error.kind() == ErrorKind::Invalid
                    && error.file().is_none()
                    && !notes.all().is_empty() =>
            {
                let notes = notes.all().join("\nnote: ");
                Err(Error::invalid(format!("{error}\nnote: {notes}")))
            }
            Err(error) => Err(error),
        }
    }

    fn run_noting(&self, notes: &Notes, budget: &Budget) -> Result<Report> {
        let mut solution = Source::command(self.command.clone());
        let mut limits = match &self.subject {
            Subject::BuiltIn(problem) => Limits::new(problem.time_limit, problem.memory_limit),
            Subject::Jury(jury) => {
                jury.check()?;
                solution = jury.solution(&self.command, notes);
                jury.limits(&solution)
            }
        };
        limits.time = self.time_limit.unwrap_or(limits.time);
        limits.memory = self.memory_limit.unwrap_or(limits.memory);
        self.folder.as_deref().map(make_folder).transpose()?;
        process::allow_stack(limits.memory.min(1 << 30));
        let builder = &Builder::new(&self.includes, self.cache.as_deref(), notes);
        let plan = Plan { seed: self.seed, count: self.count.unwrap_or(CASES) };
        let variables = &self.variables;
        let (referee, program) = match &self.subject {
            Subject::BuiltIn(problem) => {
                ((problem.referee)(plan), builder.build_all(&[&solution], budget)?.remove(0))
            }
            Subject::Jury(jury) => {
                let setup = Setup { builder, variables, plan, limits, notes, budget };
                let (compiled, program) = CompiledJury::new(jury, &solution, setup)?;
                (Box::new(compiled) as Box<dyn Referee>, program)
            }
        };
        self.search(&*referee, &Launcher::apart(program, variables)?, limits, budget)
    }

    fn search(
        &self,
        referee: &dyn Referee,
        solution: &Launcher,
        mut limits: Limits,
        budget: &Budget,
    ) -> Result<Report> {
        let folder = self.folder.as_deref();
        let saved = folder.map_or(Ok(Vec::new()), |folder| saved::load(folder, referee))?;
        let trials = Trials::new(referee, solution, self.adopt_orphans, budget);
        let case = |index: usize, stop: Stop<'_>| match index.checked_sub(saved.len()) {
            Some(index) => referee.case(index, stop).map(Some),
            None => Ok(Some(saved[index].clone())),
        };

        let mut cases = saved.len().saturating_add(referee.cases());
        let mut found = trials.first_failure(0..cases, &case, Criteria::in_full(limits))?;
        if let Some((index, failure)) = &found
            && failure.verdict == Verdict::TimeLimit
            && self.time_limit.is_none()
            && let Some(time) = referee.measured_time_limit()?.filter(|time| *time > limits.time)
        {
            limits.time = time;
            found = trials.first_failure(*index..cases, &case, Criteria::in_full(limits))?;
        }
        if found.is_none() && self.count.is_none() && trials.quickest().is_some_and(|t| t < QUICK) {
            let more = referee.more_cases();
            found = trials.first_failure(cases..cases + more, &case, Criteria::in_full(limits))?;
            cases += more;
        }
        let Some((index, failure)) = found else {
            return Ok(Report { seed: self.seed, cases, counterexample: None, notes: Vec::new() });
        };

        let family = index.checked_sub(saved.len()).map(|index| referee.family(index));
        let Shrunk { failure, original, is_minimal } =
            shrink::shrink(&trials, failure, limits, self.shrink_time)?;
        let input = &failure.input;
        let Explained { answer, why } = referee.explain(input);
        let file = folder.map(|folder| saved::keep(folder, referee.id(), input, &answer));
        let counterexample = Counterexample {
            verdict: failure.verdict,
            reason: failure.reason,
            family: family.unwrap_or_else(|| "saved".to_owned()),
            unvalidated: input.is_unvalidated,
            original: (input.is_unvalidated && original != input.text).then_some(original),
            input: failure.input.text,
            expected: answer,
            got: String::from_utf8_lossy(&failure.output).into_owned(),
            dialogue: failure.dialogue,
            stderr: failure.errors,
            hint: failure.hint,
            explanation: why,
            minimal: is_minimal,
            problem: referee.id(),
            file: file.transpose()?,
            original_file: None,
        };
        Ok(Report {
            seed: self.seed,
            cases: index + 1,
            counterexample: Some(counterexample),
            notes: Vec::new(),
        })
    }
}
