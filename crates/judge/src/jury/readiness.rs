//! Finding what a jury lacks, and what it means for a solution, before anything is compiled.

use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

use moonring_core::error::{Error, Result};

use super::allowance;
use super::materials::{Jury, Origin};
use super::metadata::dialect_of;
use crate::notes::Notes;
use crate::process::limits::Limits;
use crate::program::{Language, PYPY, Packaging, Source, name_of};

impl Jury {
    /// Finds what is missing or at odds.
    pub(crate) fn check(&self) -> Result<()> {
        self.check_cases()?;
        self.check_judging()?;
        let singles = self.fixed.iter().filter_map(|case| case.program());
        let roles = [
            ("reference", self.reference().into_iter().collect::<Vec<_>>()),
            ("generator", singles.chain(&self.generators).collect()),
            ("validator", self.validators.iter().collect()),
            ("checker", self.checkers.iter().collect()),
            ("interactor", self.interactor.iter().collect()),
        ];
        for (role, sources) in roles {
            for source in sources {
                let Err(error) = source.check() else { continue };
                let name = name_of(source.path());
                let place = if error.file().is_some() {
                    format!("the {role} cannot be used")
                } else {
                    format!("the jury is at fault: the {role} {name}")
                };
                return Err(error.within(place));
            }
        }
        Ok(())
    }

    fn check_cases(&self) -> Result<()> {
        let lacks = |cause: &str, options| Err(Error::invalid(cause).with_options(options));
        if self.generators.is_empty() && self.fixed.is_empty() {
            return lacks("there are no inputs; name a program that makes some", &["generator"]);
        }
        if self.reference().is_some() || !self.needs_answers() {
            return Ok(());
        }
        if !self.generators.is_empty() {
            let cause = "nothing answers the generator's inputs; name a right solution";
            return lacks(cause, &["reference"]);
        }
        let Some(unanswered) = self.fixed.iter().find(|case| case.answer.is_none()) else {
            return Ok(());
        };
        let path = match &unanswered.origin {
            Origin::File(path) => path,
            Origin::Program(source) => source.path(),
            Origin::Nothing => {
                return lacks("nothing gives the answer; name a right solution", &["reference"]);
            }
        };
        let cause = "this has no answer; add its `.out` file, or name a right solution";
        lacks(cause, &["reference"]).map_err(|error| error.in_file(path.display()))
    }

    fn check_judging(&self) -> Result<()> {
        if self.tolerance.is_some_and(|tolerance| !(0.0..f64::INFINITY).contains(&tolerance)) {
            return Err(Error::invalid("the tolerance must be a number from 0 up, such as 1e-6"));
        }
        let leniency =
            self.tolerance.map(|_| "a tolerance").or(self.ignores_case.then_some("ignoring case"));
        let has_kattis_interactor = self.interactor.as_ref().is_some_and(|own| self.is_kattis(own));
        let (program, cause) = match (self.checkers.first().or(self.interactor.as_ref()), leniency)
        {
            (None, None) if self.is_special => {
                let cause = "the problem has several right outputs (isSpecialJudge), and no checker; name one";
                return Err(Error::invalid(cause).with_options(&["checker"]));
            }
            (Some(judge), Some(leniency)) => (
                judge,
                format!("this program decides what is right, so {leniency} would have no effect"),
            ),
            (Some(checker), None) if has_kattis_interactor && !self.checkers.is_empty() => {
                (checker, "a Kattis interactor leaves nothing for a checker to read".to_owned())
            }
            _ => return Ok(()),
        };
        Err(Error::invalid(cause).in_file(name_of(program.path())))
    }

    /// The solution's command, with what the problem's files say about it.
    pub(crate) fn solution(&self, words: &[OsString], notes: &Notes) -> Source {
        let mut source = Source::command(words.to_vec());
        let path = Path::new(&words[0]);
        source.dialect = dialect_of(path);
        let is_tagged = |word: &&OsString| dialect_of(word.as_ref()).as_deref() == Some(PYPY);
        if let Some(file) = words[1..].iter().find(is_tagged).filter(|_| !source.is_for_pypy()) {
            let [file, program] = [file.as_ref(), path].map(name_of);
            notes.add(format!("{file} is meant for PyPy, but the command ran it under {program}"));
        }
        let Some(package) = &self.package else { return source };
        let is_its_own =
            path.canonicalize().is_ok_and(|path| path.starts_with(&package.submissions));
        let is_source = path.is_dir() || (path.is_file() && Language::of(path).is_some());
        let included = package.packaging.included.clone();
        if is_source && is_its_own {
            source.packaging = Some(package.packaging.clone());
        } else if is_source && (path.is_dir() || !included.is_empty()) {
            source.packaging = Some(Packaging { included, ..Packaging::default() });
        } else if !included.is_empty() {
            notes.add("the files in include/ go only with a solution that is given as source");
        }
        source
    }

    /// The limits of the problem. A time limit that has to be measured is the least that it can be.
    pub(crate) fn limits(&self, solution: &Source) -> Limits {
        let least = self.package.as_ref().map(|package| package.timing.resolution);
        let time = self.time_limit.or(least).unwrap_or(Duration::from_secs(2));
        let limits = Limits::new(time, self.memory_limit.unwrap_or(256 << 20));
        if self.is_baekjoon { allowance::at_baekjoon(limits, solution) } else { limits }
    }
}
