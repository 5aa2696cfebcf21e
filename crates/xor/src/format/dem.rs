//! Stim's detector error models: a row for each detector, and a column for each error.
//!
//! The file is first measured without unrolling its `repeat` blocks, so that one that is too large
//! is refused at once. An error flips what it names an odd number of times, however `^` splits it.
//! One of probability 0 keeps its column, and flips nothing.

use moonring_core::budget::Meter;
use moonring_core::error::{Error, Result};

use super::contents::MatrixFile;
use super::source::{Line, Source, content_lines, fields, shown};
use crate::matrix::sparse::positions::Positions;

const DEEPEST: usize = 100;
const NAMES: [&str; 5] = ["error", "detector", "logical_observable", "shift_detectors", "repeat"];

enum Instruction {
    Error { probability: f64, detectors: Vec<usize>, observables: Vec<usize> },
    Shift(usize),
    Repeat(usize, Vec<Instruction>),
}

/// Some instructions, and their sizes once unrolled. The sizes saturate.
#[derive(Default)]
struct Block {
    instructions: Vec<Instruction>,
    errors: usize,
    shift: usize,
    /// One more than the last detector that it names.
    detectors: usize,
    observables: usize,
}

pub(super) fn is_likely(head: &[u8]) -> bool {
    content_lines(head).next().is_some_and(|line| {
        let (name, rest) = split_name(line);
        let has_target = matches!(
            rest.trim_ascii_start(),
            [b'D' | b'L', b'0'..=b'9', ..] | [b'0'..=b'9' | b'(' | b'[', ..]
        );
        has_target && NAMES.iter().any(|known| name.eq_ignore_ascii_case(known.as_bytes()))
    })
}

pub(super) fn read(source: &mut Source) -> Result<MatrixFile> {
    let meter = source.budget.meter();
    let model = read_block(source, 0)?;
    meter.budget.ensure_room(model.errors.saturating_mul(size_of::<f64>()))?;
    let mut unrolled = Unrolled {
        detectors: Positions::new(model.detectors, model.errors, 0, source.budget)?,
        observables: Positions::new(model.observables, model.errors, 0, source.budget)?,
        probabilities: Vec::with_capacity(model.errors),
        shift: 0,
        meter,
    };
    unrolled.run(&model.instructions)?;
    drop(model);
    Ok(MatrixFile {
        observables: Some(unrolled.observables.finish()?),
        probabilities: Some(unrolled.probabilities),
        ..MatrixFile::of(unrolled.detectors.finish()?)
    })
}

/// Refuses a Stim circuit, which is easily taken for its model.
pub(super) fn refuse_circuit(head: &[u8]) -> Result<()> {
    const GATES: &str = "QUBIT_COORDS TICK R RX RY RZ M MX MY MZ MR MPP H S CX CZ CNOT X_ERROR \
                         Z_ERROR DEPOLARIZE1 DEPOLARIZE2 OBSERVABLE_INCLUDE";
    let is_gate = |line: &[u8]| {
        let (name, rest) = split_name(line);
        let has_target = matches!(rest, [b'(', ..] | [b' ', b'0'..=b'9' | b'X'..=b'Z', ..]);
        has_target && GATES.split(' ').any(|gate| gate.as_bytes() == name)
    };
    let starts_with_words = content_lines(head).take(2).all(|line| line[0].is_ascii_alphabetic());
    if starts_with_words && content_lines(head).take(100).filter(|line| is_gate(line)).count() > 1 {
        return Err(Error::invalid(
            "this is a Stim circuit, and its detector error model is needed: make that with \
             `stim analyze_errors --in FILE.stim --out FILE.dem`, or in Python pass \
             `stim.Circuit.from_file(...)`",
        ));
    }
    Ok(())
}

fn split_name(text: &[u8]) -> (&[u8], &[u8]) {
    let is_letter = |byte: &&u8| byte.is_ascii_alphanumeric() || **byte == b'_';
    text.split_at(text.iter().take_while(is_letter).count())
}

/// The name, the arguments and the targets of an instruction, without its tag and its comment.
fn parts(line: Line<'_>) -> Result<[&[u8]; 3]> {
    let (name, mut rest) = split_name(line.text.trim_ascii());
    let mut arguments = &rest[..0];
    for [opening, closing] in [*b"[]", *b"()"] {
        if rest.first() == Some(&opening) {
            let unclosed = || line.fault(rest, format!("no `{}` closes this", char::from(closing)));
            let end = memchr::memchr(closing, rest).ok_or_else(unclosed)?;
            arguments = &rest[1..if opening == b'(' { end } else { 1 }];
            rest = &rest[end + 1..];
        }
    }
    Ok([name, arguments, rest[..memchr::memchr(b'#', rest).unwrap_or(rest.len())].trim_ascii()])
}

/// Reads up to the `}` of a block within `depth` others, or to the end of the file.
fn read_block(source: &mut Source, depth: usize) -> Result<Block> {
    let mut block = Block::default();
    while source.advance_past(b'#')? {
        let line = source.line();
        let [name, arguments, targets] = parts(line)?;
        match (&name.to_ascii_lowercase()[..], targets) {
            (b"error", _) => {
                let number = str::from_utf8(arguments).ok().and_then(|p| p.trim().parse().ok());
                let Some(probability @ 0.0..=1.0_f64) = number else {
                    return Err(line.fault(arguments, "expected a probability, as in `error(0.1)`"));
                };
                let [mut detectors, mut observables] = block.declare(line, targets)?;
                if probability == 0.0 {
                    (detectors, observables) = Default::default();
                }
                block.instructions.push(Instruction::Error { probability, detectors, observables });
                block.errors = block.errors.saturating_add(1);
            }
            (b"detector" | b"logical_observable", _) => _ = block.declare(line, targets)?,
            (b"shift_detectors", _) => {
                block.shift_by(line.whole(targets, "a number of detectors")?);
            }
            (b"repeat", [count @ .., b'{']) if depth < DEEPEST => {
                let count = line.whole(count.trim_ascii(), "a number of repetitions")?;
                block.repeat(count, read_block(source, depth + 1)?);
            }
            (b"repeat", [.., b'{']) => {
                return Err(line.fault(name, format!("blocks nest at most {DEEPEST} deep")));
            }
            (b"repeat", _) => return Err(line.fault(targets, "expected a count and a `{`")),
            (b"", b"}") if depth > 0 => return Ok(block),
            (b"", b"}") => return Err(line.fault(targets, "this `}` closes no block")),
            _ => {
                let word = fields(line.text).next().unwrap_or(name);
                let found = shown(word);
                let known = NAMES.join(", ");
                let cause = format!("{found} is not in a detector error model, which has {known}");
                return Err(line.fault(word, cause));
            }
        }
    }
    if depth > 0 { Err(source.ends_before("the `}` of a `repeat`")) } else { Ok(block) }
}

impl Block {
    /// The detectors and the observables among `targets`.
    fn declare(&mut self, line: Line, targets: &[u8]) -> Result<[Vec<usize>; 2]> {
        let [mut detectors, mut observables] = [Vec::new(), Vec::new()];
        for target in fields(targets).filter(|target| target != b"^") {
            let (list, count, shift) = match target[0].to_ascii_uppercase() {
                b'D' => (&mut detectors, &mut self.detectors, self.shift),
                b'L' => (&mut observables, &mut self.observables, 0),
                _ => {
                    let cause = format!("expected the likes of D0, L0 or ^, not {}", shown(target));
                    return Err(line.fault(target, cause));
                }
            };
            let index = line.whole(&target[1..], "a number")?;
            *count = shift.saturating_add(index + 1).max(*count);
            list.push(index);
        }
        Ok([detectors, observables])
    }

    fn shift_by(&mut self, detectors: usize) {
        self.shift = self.shift.saturating_add(detectors);
        self.instructions.push(Instruction::Shift(detectors));
    }

    fn repeat(&mut self, count: usize, body: Self) {
        let Some(earlier) = count.checked_sub(1) else { return };
        if body.detectors > 0 {
            let last_shift = self.shift.saturating_add(body.shift.saturating_mul(earlier));
            self.detectors = last_shift.saturating_add(body.detectors).max(self.detectors);
        }
        self.observables = self.observables.max(body.observables);
        if body.errors == 0 {
            return self.shift_by(body.shift.saturating_mul(count));
        }
        self.errors = self.errors.saturating_add(body.errors.saturating_mul(count));
        self.shift = self.shift.saturating_add(body.shift.saturating_mul(count));
        self.instructions.push(Instruction::Repeat(count, body.instructions));
    }
}

struct Unrolled<'a> {
    detectors: Positions<'a>,
    observables: Positions<'a>,
    probabilities: Vec<f64>,
    shift: usize,
    meter: Meter<'a>,
}

impl Unrolled<'_> {
    fn run(&mut self, instructions: &[Instruction]) -> Result<()> {
        for instruction in instructions {
            let error = self.probabilities.len();
            self.meter.progress(4, "errors", error)?;
            match instruction {
                Instruction::Error { probability, detectors, observables } => {
                    for &detector in detectors {
                        self.detectors.flip(self.shift + detector, error)?;
                    }
                    for &observable in observables {
                        self.observables.flip(observable, error)?;
                    }
                    self.probabilities.push(*probability);
                }
                Instruction::Shift(detectors) => self.shift = self.shift.saturating_add(*detectors),
                Instruction::Repeat(count, body) => (0..*count).try_for_each(|_| self.run(body))?,
            }
        }
        Ok(())
    }
}
