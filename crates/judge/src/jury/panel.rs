//! The referee that runs a jury's programs.

use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock, PoisonError};

use moonring_core::budget::Budget;
use moonring_core::error::{Error, Result};
use moonring_core::file;
use moonring_core::text::{lines, printable};
use tempfile::NamedTempFile;

use super::files::answer_of;
use super::materials::{Fixed, Jury, Origin};
use super::runner::{Call, Runner, shown};
use super::{edits, tokens};
use crate::plan::Plan;
use crate::process::limits::Limits;
use crate::process::{Stop, stderr};
use crate::program::{Builder, Program, Source, name_of};
use crate::referee::{Answer, Edits, Explained, Input, MORE_CASES, QUICK, Referee};

/// A jury with its programs compiled. Its cases are the files from small to large, the single
/// generators, and then the generators in turn.
pub(crate) struct Panel<'a> {
    jury: &'a Jury,
    /// For each fixed case, its program if it has one.
    single_generators: Vec<Option<Program>>,
    generators: Vec<Program>,
    reference: Option<Program>,
    checker: Option<Program>,
    validator: Option<Program>,
    builder: &'a Builder<'a>,
    plan: Plan,
    runner: Runner,
    /// Files that are not in use now. Making new ones costs several times as much.
    checker_files: Mutex<Vec<NamedTempFile>>,
    budget: &'a Budget,
    /// The first cases that were generated, from which shrinking learns the format.
    samples: [OnceLock<String>; 12],
}

impl<'a> Panel<'a> {
    /// Compiles the jury's programs, and with them the solution, which will run under `limits`.
    pub(crate) fn new(
        jury: &'a Jury,
        solution: &Source,
        builder: &'a Builder<'a>,
        plan: Plan,
        limits: Limits,
        budget: &'a Budget,
    ) -> Result<(Self, Program)> {
        jury.check()?;
        let singles = jury.fixed.iter().filter_map(Fixed::program);
        let others = [&jury.reference, &jury.checker, &jury.validator];
        let sources = [solution].into_iter().chain(singles).chain(&jury.generators);
        let sources: Vec<_> = sources.chain(others.into_iter().flatten()).collect();
        let mut programs = builder.build_all(&sources, budget)?.into_iter();
        let solution = programs.next().expect("each source has its program");
        let single_generators =
            jury.fixed.iter().map(|case| case.program().and_then(|_| programs.next())).collect();
        let generators = programs.by_ref().take(jury.generators.len()).collect();
        let [reference, checker, validator] =
            others.map(|s| s.as_ref().and_then(|_| programs.next()));

        let panel = Self {
            jury,
            single_generators,
            generators,
            reference,
            checker,
            validator,
            builder,
            plan,
            runner: Runner::new(limits, budget),
            budget,
            checker_files: Mutex::default(),
            samples: Default::default(),
        };
        Ok((panel, solution))
    }

    fn fixed_cases(&self) -> usize {
        self.jury.fixed.len()
    }

    /// The generator of a case past the fixed ones, and its seed.
    fn turn(&self, index: usize) -> (&Program, u64) {
        let turn = index - self.fixed_cases();
        let generators = self.generators.len();
        (
            &self.generators[turn % generators],
            self.plan.seed.wrapping_add((turn / generators) as u64),
        )
    }

    fn generate(&self, program: &Program, seed: Option<u64>, stop: Stop<'_>) -> Result<Input> {
        let mut call = Call::new("generator", program, &[]);
        call.command.args(seed.map(|seed| seed.to_string()));
        let seed = seed.map(|seed| format!("seed {seed}"));
        let nothing = Input { name: seed.clone().unwrap_or_default(), ..Input::default() };
        let output = self.runner.run(call, &nothing, stop)?.output;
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
        Input { weight: edits::weight(&text), text, name, ..Input::default() }
    }

    /// A file as people save it, with the line ends that a judge would give it.
    fn text_of(&self, path: &Path) -> Result<String> {
        file::read_named(path, self.budget, |text| {
            Ok(lines(moonring_core::encoding::body(text)).flat_map(|line| [line, "\n"]).collect())
        })
    }

    fn with_answer(&self, mut input: Input, answer: Option<&PathBuf>) -> Result<Input> {
        if let Some(path) = answer {
            input.answer =
                Some(Answer { bytes: self.text_of(path)?.into(), origin: name_of(path) });
        }
        Ok(input)
    }

    /// What the checker, or else the comparison of tokens, finds wrong with an output.
    fn compare(&self, input: &Input, output: &[u8], stop: Stop<'_>) -> Result<Option<String>> {
        let answer = input.answer.as_ref().map_or(&[][..], |answer| &answer.bytes);
        let Some(checker) = &self.checker else {
            return Ok(tokens::difference(output, answer, self.jury.tolerance));
        };
        let mut call = Call::new("checker", checker, &[]);
        // Right, wrong, unreadable, trailing text, and an early end.
        call.allowed = &[0, 1, 2, 4, 8];
        let spare = || self.checker_files.lock().unwrap_or_else(PoisonError::into_inner);
        let mut files = Vec::new();
        for bytes in [input.text.as_bytes(), output, answer] {
            let kept = spare().pop();
            let folder = self.builder.folder()?;
            let mut file = kept.map_or_else(|| NamedTempFile::new_in(folder), Ok)?;
            file.rewind()?;
            file.write_all(bytes)?;
            file.as_file().set_len(bytes.len() as u64)?;
            call.command.arg(file.path());
            files.push(file);
        }
        let outcome = self.runner.run(call, input, stop)?;
        spare().extend(files);
        if outcome.ending.code() == Some(0) {
            return Ok(None);
        }
        let said = outcome.errors()? + &String::from_utf8_lossy(&outcome.output);
        let said = said.trim().strip_prefix("wrong answer").unwrap_or(said.trim());
        Ok(Some(match said.trim_start_matches([':', ' ']) {
            "" => "the checker refused the output".to_owned(),
            said if said.len() < 200 && !said.contains('\n') => printable(said).into_owned(),
            said => format!("the checker says:{}", stderr::summary(said)),
        }))
    }

    /// It is the jury's fault if an output of its own is not right.
    fn confirm(&self, input: &Input, output: &[u8], whose: &str, stop: Stop<'_>) -> Result<()> {
        let Some(flaw) = self.compare(input, output, stop)? else { return Ok(()) };
        let against = self.checker.as_ref().map(|checker| &checker.name);
        let against = against.or(input.answer.as_ref().map(|answer| &answer.origin));
        let against = against.map_or("", String::as_str);
        let name = &input.name;
        let cause = format!("{against} does not accept the answer of {whose} on {name}: {flaw}");
        Err(Error::invalid(format!("the jury is at fault: {cause}{}", shown(input))))
    }
}

impl Referee for Panel<'_> {
    fn id(&self) -> &'static str {
        "case"
    }

    fn cases(&self) -> usize {
        self.fixed_cases().saturating_add(if self.generators.is_empty() {
            0
        } else {
            self.plan.count
        })
    }

    fn more_cases(&self) -> usize {
        let each = self.runner.time_taken().div_f64(self.cases().max(1) as f64);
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
        self.with_answer(input, case.answer.as_ref())
    }

    /// The files before the one that failed have passed, and those after it are larger.
    fn small_case(&self, index: usize, stop: Stop<'_>) -> Option<Input> {
        (index >= self.fixed_cases()).then(|| self.case(index, stop).ok())?
    }

    fn read(&self, path: &Path) -> Result<Input> {
        let answer = answer_of(path).filter(|_| self.reference.is_none());
        if self.reference.is_none() && answer.is_none() {
            return Err(Error::invalid("this has no `.out` file").in_file(path.display()));
        }
        self.with_answer(self.input(self.text_of(path)?, name_of(path)), answer.as_ref())
    }

    fn edits(&self, input: &Input) -> Option<Edits> {
        self.reference.as_ref()?;
        if let Some(edits) = &input.edits {
            return Some(edits(&input.text));
        }
        let files = self.jury.fixed.iter().take(4).filter_map(|case| match &case.origin {
            Origin::File(path) => self.text_of(path).ok(),
            _ => None,
        });
        let generated = self.samples.iter().filter_map(|sample| sample.get().cloned());
        let others: Vec<_> = files.chain(generated).collect();
        Some(edits::all(&input.text, &others, self.validator.is_some()))
    }

    fn admit(&self, input: &mut Input, stop: Stop<'_>) -> Result<()> {
        let text = input.text.as_bytes();
        if let Some(validator) = &self.validator {
            self.runner.run(Call::new("validator", validator, text), input, stop)?;
            input.is_unvalidated = false;
        }
        let Some(reference) = &self.reference else { return Ok(()) };
        let output = self.runner.run(Call::new("reference", reference, text), input, stop)?.output;
        if input.answer.is_some() && !input.is_edited {
            return self.confirm(input, &output, &reference.name, stop);
        }
        if input.is_unvalidated && output.trim_ascii().is_empty() {
            return Err(Error::invalid("the reference has no answer"));
        }
        input.answer = Some(Answer { bytes: output, origin: reference.name.clone() });
        Ok(())
    }

    fn flaw(&self, input: &Input, output: &[u8], stop: Stop<'_>) -> Result<Option<String>> {
        let flaw = self.compare(input, output, stop)?;
        // A checker that crashes may exit as one that says no. It then refuses the answer too.
        if let (Some(_), Some(_), Some(answer)) = (&flaw, &self.checker, &input.answer) {
            self.confirm(input, &answer.bytes, &answer.origin, stop)?;
        }
        Ok(flaw)
    }

    fn explain(&self, input: &Input) -> Explained {
        let Answer { bytes, origin } = input.answer.clone().unwrap_or_default();
        let answer = String::from_utf8_lossy(&bytes).into_owned();
        Explained { answer, why: format!("that is the answer of {origin}") }
    }
}
