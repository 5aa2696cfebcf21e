//! The referee that runs a jury's programs.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use moonring_core::budget::Budget;
use moonring_core::error::{Error, Result};
use moonring_core::text::lines;
use moonring_core::{encoding, file};

use super::call::{Call, Member};
use super::edits;
use super::files::answer_of;
use super::judging::{Judging, Trial};
use super::materials::{Fixed, Jury, Origin};
use super::runner::Runner;
use crate::launcher::{Launcher, Variable};
use crate::notes::Notes;
use crate::plan::Plan;
use crate::pool::Pool;
use crate::process::Stop;
use crate::process::limits::Limits;
use crate::program::{Builder, Program, Source, name_of};
use crate::referee::{Answer, Edits, Explained, Input, MORE_CASES, QUICK, Referee};
use crate::verdict::Attempt;

/// What a run gives to its referee.
#[derive(Clone, Copy)]
pub(crate) struct Setup<'a> {
    pub(crate) builder: &'a Builder<'a>,
    /// For the programs that run apart.
    pub(crate) variables: &'a [Variable],
    pub(crate) plan: Plan,
    /// The solution's.
    pub(crate) limits: Limits,
    pub(crate) notes: &'a Notes,
    pub(crate) budget: &'a Budget,
}

/// A jury with its programs compiled. Its cases are the files from small to large, the single
/// generators, and then the generators in turn.
pub(crate) struct CompiledJury<'a> {
    pub(super) jury: &'a Jury,
    pub(super) setup: Setup<'a>,
    /// For each fixed case, its program if it has one.
    single_generators: Vec<Option<Launcher>>,
    generators: Vec<Launcher>,
    /// A package gets one only when there is an input to shrink.
    reference: OnceLock<Launcher>,
    validators: Vec<Member>,
    pub(super) judging: Judging<'a>,
    /// The first cases that were generated, from which shrinking learns the format.
    samples: [OnceLock<String>; 12],
}

impl Setup<'_> {
    /// A package's programs run apart, as its format demands.
    fn launcher(&self, source: &Source, program: Program) -> Result<Launcher> {
        match source.packaging {
            Some(_) => Launcher::apart(program, self.variables),
            None => Ok(Launcher::in_place(program)),
        }
    }
}

impl<'a> CompiledJury<'a> {
    /// Compiles the programs of a jury that has been checked, and with them the solution.
    pub(crate) fn new(
        jury: &'a Jury,
        solution: &Source,
        setup: Setup<'a>,
    ) -> Result<(Self, Program)> {
        let singles: Vec<_> = jury.fixed.iter().filter_map(Fixed::program).collect();
        let roles = [
            singles,
            jury.generators.iter().collect(),
            jury.reference().into_iter().collect(),
            jury.validators.iter().collect(),
            jury.checkers.iter().collect(),
            jury.interactor.iter().collect(),
        ];
        let sources: Vec<_> = [solution].into_iter().chain(roles.concat()).collect();
        let mut programs = setup.builder.build_all(&sources, setup.budget)?.into_iter();
        let solution = programs.next().expect("each source has its program");
        let [singles, generators, reference, validators, checkers, interactor] =
            roles.map(|role| {
                let member = |(source, program)| {
                    let launcher = setup.launcher(source, program)?;
                    Ok(Member { launcher, is_kattis: jury.is_kattis(source) })
                };
                role.into_iter().zip(programs.by_ref()).map(member).collect::<Result<Vec<_>>>()
            });
        let launchers = |members: Vec<Member>| members.into_iter().map(|member| member.launcher);
        let mut singles = launchers(singles?);
        let Setup { limits, budget, notes, .. } = setup;
        // A reference is often a brute force, so its limits are far above the solution's.
        let runner = match &jury.package {
            Some(package) => Runner::new(package.validation_time, package.validation_memory),
            None => Runner::new(
                limits.time.saturating_mul(5).max(Duration::from_secs(10)),
                limits.memory.max(budget.memory_limit()),
            ),
        };
        jury.notes.iter().for_each(|note| notes.add(note));
        let compiled = Self {
            jury,
            setup,
            single_generators: jury
                .fixed
                .iter()
                .map(|case| case.program().and_then(|_| singles.next()))
                .collect(),
            generators: launchers(generators?).collect(),
            reference: launchers(reference?).next().map(OnceLock::from).unwrap_or_default(),
            validators: validators?,
            judging: Judging {
                jury,
                checkers: checkers?,
                interactor: interactor?.pop(),
                runner,
                spare_files: Pool::new(),
                notes,
            },
            samples: Default::default(),
        };
        Ok((compiled, solution))
    }

    /// A program that the run can do without.
    pub(super) fn build_if_possible(&self, source: &Source) -> Result<Option<Program>> {
        let built = self.setup.builder.build_all(&[source], self.setup.budget);
        self.setup.budget.check()?;
        Ok(built.ok().and_then(|mut programs| programs.pop()))
    }

    fn is_fully_validated(&self) -> bool {
        !self.validators.is_empty() && !self.jury.lacks_a_validator
    }

    /// Whether the outputs of a program can stand in for a package's `.ans` files, which may hold
    /// anything that its validator reads. This tells by one case.
    fn can_answer(&self, program: &Launcher, input: &Input, stop: Stop<'_>) -> Result<()> {
        let output = self.judging.answer_of(program, input, stop)?;
        let Some(given) = &input.answer else { return Ok(()) };
        let is_blank = given.bytes.trim_ascii().is_empty();
        if self.jury.has_dialogues() {
            return is_blank.then_some(()).ok_or_else(|| Error::invalid("the answer is not empty"));
        }
        self.judging.confirm(input, &output, &program.name, stop)?;
        if !is_blank {
            self.judging.confirm(input, &given.bytes, &given.origin, stop)?;
        }
        let answer = Some(Answer { bytes: output.clone(), ..Answer::default() });
        self.judging.confirm(&Input { answer, ..input.clone() }, &output, &program.name, stop)
    }

    fn fixed_cases(&self) -> usize {
        self.jury.fixed.len()
    }

    /// The generator of a case past the fixed ones, and its seed.
    fn turn(&self, index: usize) -> (&Launcher, u64) {
        let turn = index - self.fixed_cases();
        let generators = self.generators.len();
        (
            &self.generators[turn % generators],
            self.setup.plan.seed.wrapping_add((turn / generators) as u64),
        )
    }

    fn generate(&self, program: &Launcher, seed: Option<u64>, stop: Stop<'_>) -> Result<Input> {
        let mut call = Call::new("generator", program);
        call.arguments.extend(seed.map(|seed| seed.to_string().into()));
        let seed = seed.map(|seed| format!("seed {seed}"));
        let nothing = Input { name: seed.clone().unwrap_or_default(), ..Input::default() };
        let output = self.judging.runner.run(&call, &nothing, stop)?.output;
        let name =
            format!("{}{}", seed.map(|seed| seed + " of ").unwrap_or_default(), program.name);
        let fault = |cause| Error::invalid(format!("the jury is at fault: {name} gave {cause}"));
        match String::from_utf8(output) {
            // The archive has problems that take no input.
            Ok(text) if text.is_empty() && !self.jury.trims_inputs => Err(fault("no input")),
            Ok(text) => Ok(self.input(text, name)),
            Err(_) => Err(fault("an input that is not UTF-8 text")),
        }
    }

    fn input(&self, mut text: String, name: String) -> Input {
        if self.jury.trims_inputs {
            let trimmed = |line| [str::trim_end_matches(line, [' ', '\t', '\r']), "\n"];
            text = text.trim_ascii_end().split('\n').flat_map(trimmed).collect();
        }
        let settings = Arc::clone(&self.jury.settings);
        Input { weight: edits::weight(&text), text, name, settings, ..Input::default() }
    }

    /// A file as people save it, with the line ends that a judge would give it.
    fn text_of(&self, path: &Path) -> Result<String> {
        file::read_named(path, self.setup.budget, |text| {
            Ok(lines(encoding::body(text)).flat_map(|line| [line, "\n"]).collect())
        })
    }

    /// Inputs from which shrinking learns the format.
    fn other_inputs(&self) -> Vec<String> {
        let files = self.jury.fixed.iter().take(4).filter_map(|case| match &case.origin {
            Origin::File(path) => self.text_of(path).ok(),
            _ => None,
        });
        files.chain(self.samples.iter().filter_map(|sample| sample.get().cloned())).collect()
    }

    fn with_answer(&self, mut input: Input, answer: Option<&PathBuf>) -> Result<Input> {
        let Some(path) = answer else { return Ok(input) };
        // Where white space counts, so does the lack of a last line feed.
        let read = |text: &str| Ok(encoding::body(text).replace("\r\n", "\n"));
        let is_for_checker = self.jury.package.is_some();
        let text = if is_for_checker {
            file::read_named(path, self.setup.budget, read)?
        } else {
            self.text_of(path)?
        };
        input.answer = Some(Answer { bytes: text.into(), origin: name_of(path), is_for_checker });
        Ok(input)
    }
}

impl Referee for CompiledJury<'_> {
    fn id(&self) -> &'static str {
        "case"
    }

    fn cases(&self) -> usize {
        self.fixed_cases().saturating_add(if self.generators.is_empty() {
            0
        } else {
            self.setup.plan.count
        })
    }

    fn more_cases(&self) -> usize {
        let each = self.judging.runner.time_taken().div_f64(self.cases().max(1) as f64);
        if self.generators.is_empty() || each > 3 * QUICK { 0 } else { MORE_CASES }
    }

    fn family(&self, index: usize) -> String {
        let name = |path: &str| name_of(Path::new(path).file_name().unwrap_or_default().as_ref());
        if let Some(case) = self.jury.fixed.get(index) {
            return case.name.clone();
        }
        let (generator, seed) = self.turn(index);
        format!("{} {seed}", name(&generator.name))
    }

    fn case(&self, index: usize, stop: Stop<'_>) -> Result<Input> {
        let Some(case) = self.jury.fixed.get(index) else {
            let (program, seed) = self.turn(index);
            let input = self.generate(program, Some(seed), stop)?;
            let sample = self.samples.get(index - self.fixed_cases());
            if let Some(sample) = sample.filter(|_| input.text.len() < 1 << 20) {
                sample.get_or_init(|| input.text.clone());
            }
            return Ok(input);
        };
        let input = match (&case.origin, &self.single_generators[index]) {
            (Origin::File(path), _) => self.input(self.text_of(path)?, name_of(path)),
            (_, Some(program)) => self.generate(program, None, stop)?,
            _ => Input { name: case.name.clone(), is_small: true, ..Input::default() },
        };
        let settings = Arc::clone(&case.settings);
        self.with_answer(Input { settings, ..input }, case.answer.as_ref())
    }

    /// The files before the one that failed have passed, and those after it are larger.
    fn small_case(&self, index: usize, stop: Stop<'_>) -> Option<Input> {
        (index >= self.fixed_cases()).then(|| self.case(index, stop).ok())?
    }

    fn read(&self, path: &Path) -> Result<Input> {
        let has_reference = self.reference.get().is_some();
        let answer = answer_of(path).filter(|_| !has_reference);
        if !has_reference && answer.is_none() && self.jury.needs_answers() {
            return Err(Error::invalid("this has no `.out` file").in_file(path.display()));
        }
        let mut input = self.input(self.text_of(path)?, name_of(path));
        let label = path.file_stem().and_then(|stem| Some(stem.to_str()?.split_once('@')?.1));
        let is_its_origin = |case: &&Fixed| Some(case.settings.label.as_str()) == label;
        if let Some(case) = self.jury.fixed.iter().find(is_its_origin) {
            input.settings = Arc::clone(&case.settings);
        }
        self.with_answer(input, answer.as_ref())
    }

    fn prepare_edits(&self, input: &Input) -> Result<()> {
        const MOST_TRIES: usize = 3;
        let package = self.jury.package.as_ref().filter(|_| self.reference.get().is_none());
        let accepted = package.into_iter().flat_map(|package| &package.accepted);
        let stop = || self.setup.budget.check().is_err();
        for source in accepted.filter(|source| source.check().is_ok()).take(MOST_TRIES) {
            let Some(program) = self.build_if_possible(source)? else { continue };
            let reference = self.setup.launcher(source, program)?;
            if self.can_answer(&reference, input, &stop).is_ok() {
                _ = self.reference.set(reference);
                break;
            }
        }
        Ok(())
    }

    fn edits(&self, input: &Input) -> Option<Edits> {
        let needs_no_reference =
            !self.jury.needs_answers() && input.answer.is_none() && self.is_fully_validated();
        if self.reference.get().is_none() && !needs_no_reference {
            return None;
        }
        let Edits { count, apply } = input.edits.as_ref().map_or_else(
            || edits::all(&input.text, &self.other_inputs(), self.is_fully_validated()),
            |edits| edits(&input.text),
        );
        let settings = Arc::clone(&input.settings);
        let apply = move |index| Some(Input { settings: Arc::clone(&settings), ..apply(index)? });
        Some(Edits { count, apply: Box::new(apply) })
    }

    fn admit(&self, input: &mut Input, stop: Stop<'_>) -> Result<()> {
        for validator in &self.validators {
            self.judging.runner.run(&Call::validator(validator, input), input, stop)?;
        }
        input.is_unvalidated &= !self.is_fully_validated();
        let Some(reference) = self.reference.get() else { return Ok(()) };
        let output = self.judging.answer_of(reference, input, stop)?;
        let is_compared = self.jury.needs_answers() && self.jury.most_passes().is_none();
        if input.answer.is_some() && !input.is_edited {
            return if is_compared {
                self.judging.confirm(input, &output, &reference.name, stop)
            } else {
                Ok(())
            };
        }
        if is_compared && input.is_unvalidated && output.trim_ascii().is_empty() {
            return Err(Error::invalid("the reference has no answer"));
        }
        let origin = reference.name.clone();
        input.answer =
            is_compared.then_some(Answer { bytes: output, origin, is_for_checker: false });
        Ok(())
    }

    fn attempt(
        &self,
        solution: &Launcher,
        input: &Input,
        mut limits: Limits,
        stop: Stop<'_>,
    ) -> Result<Attempt> {
        let stated = self.jury.package.as_ref().and_then(|package| package.output_limit);
        let answer = input.answer.as_ref().map_or(0, |answer| answer.bytes.len());
        limits.output = stated.map_or(limits.output + 2 * answer as u64, |bytes| bytes as u64);
        self.judging.attempt(Trial { program: solution, input, limits, stop })
    }

    fn measured_time_limit(&self) -> Result<Option<Duration>> {
        let package = self.jury.package.as_ref().filter(|_| self.jury.time_limit.is_none());
        package.map(|package| self.measure_time_limit(package)).transpose()
    }

    fn explain(&self, input: &Input) -> Explained {
        let Answer { bytes, origin, .. } = input.answer.clone().unwrap_or_default();
        let answer = String::from_utf8_lossy(&bytes).into_owned();
        let Judging { interactor, checkers, .. } = &self.judging;
        let why = match interactor.as_ref().or(checkers.first()) {
            Some(judge) if self.jury.has_dialogues() => {
                format!("the judge is {}", judge.launcher.name)
            }
            _ => format!("that is the answer of {origin}"),
        };
        Explained { answer, why }
    }
}
