//! `rank`, and the commands that give a matrix.

use std::io::Write;
use std::path::PathBuf;

use anstyle::Style;
use moonring_core::budget::Budget;
use moonring_core::error::{Error, Result};
use moonring_core::file::{self, FileKind, Inputs, Metered};
use moonring_xor::{self as xor, BitVec, Format, Matrix, Wanted};
use serde_json::{Value, json};

use super::common::{Both, Common, listed, rows_add_up};
use super::files::{Input, Output, Target};
use crate::input;
use crate::output::{BAD, Exit, Failure, Out, note};

const RANK: FileKind = FileKind {
    name: "a rank",
    endings: &["txt", "csv", "tsv", "json"],
    begins_like: |start| str::from_utf8(start).is_ok_and(|text| text.trim().parse::<u32>().is_ok()),
};

fn shape(matrix: &Matrix) -> Value {
    json!({ "rows": matrix.rows(), "columns": matrix.columns() })
}

#[derive(clap::Args)]
pub(crate) struct Rank {
    #[command(flatten)]
    input: Input,
    /// Also write the rank to this file, as a number on a line
    #[arg(long, short, value_name = "FILE")]
    out: Option<PathBuf>,
    /// FILE is many matrices of so many rows, one below another: give the rank of each
    #[arg(long, value_name = "ROWS", conflicts_with = "out")]
    stack: Option<usize>,
    #[command(flatten)]
    common: Common,
}

impl Rank {
    fn of_stack(&self, rows: usize, out: &mut Out) -> Result<Exit, Failure> {
        let Self { input, common, .. } = self;
        let ranks = common.within(out, |budget| {
            let ranks = input.matrix(common, budget)?.ranks(rows, budget);
            ranks.map_err(|error| error.in_file(input::name(&input.file)))
        })?;
        if common.json {
            common.write_json(out, &json!({ "ranks": ranks }), &[])?;
        } else {
            common.open("ranks", Style::new(), out)?;
            ranks.iter().try_for_each(|rank| write!(out, " {rank}"))?;
            writeln!(out)?;
        }
        Ok(common.exit(Exit::YES))
    }

    pub(super) fn run(&self, out: &mut Out) -> Result<Exit, Failure> {
        if let Some(rows) = self.stack {
            return self.of_stack(rows, out);
        }
        let path = self.out.as_deref().filter(|path| !input::is_stdin(path));
        let inputs = Inputs::new([&self.input.file]);
        let file = path.map(|path| file::Output::claim(path, &RANK, &inputs)).transpose()?;
        let (rows, columns, rank) = self.common.within(out, |budget| {
            let matrix = self.input.matrix(&self.common, budget)?;
            Ok((matrix.rows(), matrix.columns(), matrix.into_rank(budget)?))
        })?;
        if let Some(file) = file {
            file.write_bytes(format!("{rank}\n"))?;
        }
        if self.common.json {
            self.common.write_json(
                out,
                &json!({ "rows": rows, "columns": columns, "rank": rank }),
                &[],
            )?;
        } else {
            self.common.open("rank", Style::new(), out)?;
            writeln!(out, " {rank} ({rows} x {columns})")?;
        }
        Ok(self.common.exit(Exit::YES))
    }
}

#[derive(clap::Args)]
pub(crate) struct Unary {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    common: Common,
}

impl Unary {
    pub(super) fn run(
        &self,
        out: &mut Out,
        operation: fn(&Matrix, &Budget) -> Result<Matrix>,
    ) -> Result<Exit, Failure> {
        let target = self.output.claim(&self.input, None)?;
        let result = self.apply(out, Wanted::Matrix, operation)?;
        self.give(&result, &target, out)
    }

    pub(super) fn invert(&self, out: &mut Out) -> Result<Exit, Failure> {
        let target = self.output.claim(&self.input, None)?;
        let answer = self.apply(out, Wanted::Square, Matrix::inverse)?;
        if let Some(inverse) = answer.matrix() {
            return self.give(inverse, &target, out);
        }
        if self.common.json {
            let fields = Both { first: json!({ "matrix": null }), second: &answer };
            self.common.write_json(out, &fields, &[])?;
        } else {
            self.common.open("singular", BAD, out)?;
            let rows = rows_add_up(answer.certificate().unwrap_or_default());
            writeln!(out, ", of rank {}: {rows} 0", answer.rank())?;
        }
        Ok(self.common.exit(Exit::NO))
    }

    fn apply<T>(
        &self,
        out: &mut Out,
        wanted: Wanted,
        operation: impl FnOnce(&Matrix, &Budget) -> Result<T>,
    ) -> Result<T, Failure> {
        self.common.within(out, |budget| {
            let file = self.input.read(&self.input.file, wanted, &self.common, budget)?;
            let result = operation(&file.matrix, budget);
            result.map_err(|error| error.in_file(input::name(&self.input.file)))
        })
    }

    fn give(&self, matrix: &Matrix, target: &Target, out: &mut Out) -> Result<Exit, Failure> {
        target.save(matrix, &self.common, out)?;
        if self.common.json {
            self.common.write_json(out, &shape(matrix), &[("matrix", Some(matrix))])?;
        } else {
            target.show(matrix, &self.common, out)?;
        }
        Ok(self.common.exit(Exit::YES))
    }
}

#[derive(clap::Args)]
pub(crate) struct Kernel {
    /// Give a basis modulo the rows of this matrix: a quantum code's logical operators
    #[arg(long, value_name = "G")]
    modulo: Option<PathBuf>,
    #[command(flatten)]
    unary: Unary,
}

impl Kernel {
    pub(super) fn run(&self, out: &mut Out) -> Result<Exit, Failure> {
        let Some(path) = self.modulo.as_deref() else { return self.unary.run(out, Matrix::kernel) };
        let Unary { input, output, common } = &self.unary;
        let target = output.claim(input, Some(path))?;
        let basis = common.within(out, |budget| {
            let checks = input.matrix(common, budget)?;
            let trivial = input.read(path, Wanted::Matrix, common, budget)?.matrix;
            checks
                .kernel_modulo(&trivial, budget)
                .map_err(|error| error.in_file(input.name_with(Some(path))))
        })?;
        self.unary.give(&basis, &target, out)
    }
}

#[derive(clap::Args)]
pub(crate) struct Echelon {
    /// Also give the invertible matrix that, times the input, makes the form
    #[arg(long)]
    transform: bool,
    #[command(flatten)]
    unary: Unary,
}

impl Echelon {
    pub(super) fn run(&self, out: &mut Out) -> Result<Exit, Failure> {
        let Unary { input, output, common } = &self.unary;
        let mut target = output.claim(input, None)?;
        if self.transform && !common.json && !target.allows_comments() {
            let cause = "the transform cannot be printed beside that format; add --out or --json";
            return Err(Error::invalid(cause).into());
        }
        let (echelon, side) = common.within(out, |budget| {
            self.reduce(target.format, budget)
                .map_err(|error| error.in_file(input::name(&input.file)))
        })?;
        let form = echelon.matrix();
        target.side = side.clone().filter(|_| output.is_asked());
        target.save(form, common, out)?;
        if common.json {
            if target.side.is_some() {
                note("the right-hand side is reduced and kept with the form");
            }
            let mut first = shape(form);
            if let Some(side) = side {
                first["side"] = side.to_string().into();
            }
            let matrices = [("matrix", Some(form)), ("transform", echelon.transform())];
            common.write_json(out, &Both { first, second: &echelon }, &matrices)?;
            return Ok(common.exit(Exit::YES));
        }
        target.show(form, common, out)?;
        let pivots = listed(echelon.pivots());
        match echelon.rank() {
            _ if !target.allows_comments() => {}
            0 => writeln!(out, "# rank 0")?,
            1 => writeln!(out, "# rank 1, with the pivot in column {pivots}")?,
            rank => writeln!(out, "# rank {rank}, with pivots in columns {pivots}")?,
        }
        if let Some(side) = side.filter(|_| target.side.is_none()) {
            writeln!(out, "# the right-hand side: {side}")?;
        }
        if let Some(transform) = echelon.transform() {
            writeln!(out, "# the transform:")?;
            transform.write(Metered::new(out, &common.budget()), Format::Bits)?;
        }
        Ok(common.exit(Exit::YES))
    }

    /// The form, and for a system its right-hand side, which `format` must be able to hold.
    fn reduce(&self, format: Format, budget: &Budget) -> Result<(xor::Echelon, Option<BitVec>)> {
        let Unary { input, common, .. } = &self.unary;
        let file = input.read(&input.file, Wanted::Matrix, common, budget)?;
        // A matrix alone stands for the system whose side is 0.
        let side = file.side.filter(|side| side.count_ones() > 0);
        if side.is_some() && ![Format::Bits, Format::Dimacs].contains(&format) {
            return Err(Error::invalid(format!(
                "this system has a right-hand side, which `{format}` cannot hold; write .cnf or .txt"
            )));
        }
        if self.transform {
            let echelon = file.matrix.echelon_with_transform(budget)?;
            let reduced = echelon.transform().zip(side).map(|(steps, side)| steps.apply(&side));
            return Ok((echelon, reduced.transpose()?));
        }
        match side {
            Some(side) => {
                file.matrix.echelon_with_side(&side, budget).map(|(form, side)| (form, Some(side)))
            }
            None => Ok((file.matrix.echelon(budget)?, None)),
        }
    }
}

#[derive(clap::Args)]
pub(crate) struct Product {
    #[command(flatten)]
    unary: Unary,
    /// The right factor, unless FILE holds both under a size line `N M K`
    #[arg(value_name = "RIGHT", help_heading = None)]
    right: Option<PathBuf>,
}

impl Product {
    pub(super) fn run(&self, out: &mut Out) -> Result<Exit, Failure> {
        let Unary { input, output, common } = &self.unary;
        let target = output.claim(input, self.right.as_deref())?;
        let product = common.within(out, |budget| {
            let (left, right) = match &self.right {
                Some(right) => (
                    input.matrix(common, budget)?,
                    input.read(right, Wanted::Matrix, common, budget)?.matrix,
                ),
                None => both_factors(input, common, budget)?,
            };
            left.product(&right, budget)
        })?;
        self.unary.give(&product, &target, out)
    }
}

fn both_factors(input: &Input, common: &Common, budget: &Budget) -> Result<(Matrix, Matrix)> {
    const ALONE: &str = "this is one matrix; name a second file, or put both under a line `N M K`";
    let file = input.read(&input.file, Wanted::Factors, common, budget)?;
    let alone = || Error::invalid(ALONE).in_file(input::name(&input.file));
    Ok((file.matrix, file.factor.ok_or_else(alone)?))
}
