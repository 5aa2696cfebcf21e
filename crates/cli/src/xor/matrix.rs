//! `rank`, and the commands that give a matrix.

use std::io::Write;
use std::path::PathBuf;

use moonring_core::budget::Budget;
use moonring_core::error::{Error, Result};
use moonring_core::file;
use moonring_core::file::Metered;
use moonring_xor::format::Format;
use moonring_xor::format::contents::Wanted;
use moonring_xor::matrix::Matrix;
use serde_json::json;

use super::common::{Common, listed, rows_add_up};
use super::files::{Input, Output};
use crate::input;
use crate::output::{BAD, Exit, Failure, Out, protect_inputs};

#[derive(clap::Args)]
pub(crate) struct Rank {
    #[command(flatten)]
    input: Input,
    /// Also write the rank to this file, as a number on a line
    #[arg(long, short, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    common: Common,
}

impl Rank {
    pub(super) fn run(&self, out: &mut Out) -> Result<Exit, Failure> {
        let path = self.out.as_deref().filter(|path| !input::is_stdin(path));
        path.map_or(Ok(()), |path| protect_inputs(path, [&self.input.file]))?;
        let (rows, columns, rank) = self.common.within(out, |budget| {
            let matrix = self.input.matrix(&self.common, budget)?;
            Ok((matrix.rows(), matrix.columns(), matrix.into_rank(budget)?))
        })?;
        if let Some(path) = path {
            file::write(path, |file| writeln!(file, "{rank}"))?;
        }
        if self.common.json {
            self.common.write_json(
                out,
                &json!({ "rows": rows, "columns": columns, "rank": rank }),
                &[],
            )?;
        } else {
            writeln!(out, "rank {rank} ({rows} x {columns}){}", self.common.caveat())?;
        }
        Ok(Exit::YES)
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
        let result = self.apply(out, operation)?;
        self.give(&result, out)
    }

    pub(super) fn invert(&self, out: &mut Out) -> Result<Exit, Failure> {
        let answer = self.apply(out, Matrix::inverse)?;
        if let Some(inverse) = answer.solution() {
            return self.give(inverse, out);
        }
        let (rank, rows) = (answer.rank(), answer.certificate().unwrap_or_default());
        if self.common.json {
            self.common.write_json(
                out,
                &json!({ "matrix": null, "rank": rank, "certificate": rows }),
                &[],
            )?;
        } else {
            let (style, caveat) = (out.style(BAD), self.common.caveat());
            writeln!(
                out,
                "{style}singular{style:#}{caveat}, of rank {rank}: {} 0",
                rows_add_up(rows)
            )?;
        }
        Ok(Exit::NO)
    }

    fn apply<T>(
        &self,
        out: &mut Out,
        operation: impl FnOnce(&Matrix, &Budget) -> Result<T>,
    ) -> Result<T, Failure> {
        self.output.protect(&self.input, None)?;
        self.common.within(out, |budget| {
            let result = operation(&self.input.matrix(&self.common, budget)?, budget);
            result.map_err(|error| error.in_file(input::name(&self.input.file)))
        })
    }

    fn give(&self, matrix: &Matrix, out: &mut Out) -> Result<Exit, Failure> {
        self.output.save(matrix, &self.common, out)?;
        if self.common.json {
            let shape = json!({ "rows": matrix.rows(), "columns": matrix.columns() });
            self.common.write_json(out, &shape, &[("matrix", Some(matrix))])?;
        } else {
            self.output.show(matrix, &self.common, out)?;
        }
        Ok(Exit::YES)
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
        output.protect(input, Some(path))?;
        let basis = common.within(out, |budget| {
            let checks = input.matrix(common, budget)?;
            let trivial = input.read(path, Wanted::Matrix, common, budget)?.matrix;
            checks
                .kernel_modulo(&trivial, budget)
                .map_err(|error| error.in_file(input.name_with(Some(path))))
        })?;
        self.unary.give(&basis, out)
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
        let Unary { output, common, .. } = &self.unary;
        if self.transform && !common.json && !output.allows_comments() {
            let cause = "the transform cannot be printed beside that format; add --out or --json";
            return Err(Error::invalid(cause).into());
        }
        let reduce = if self.transform { Matrix::echelon_with_transform } else { Matrix::echelon };
        let echelon = self.unary.apply(out, reduce)?;
        let (form, rank, pivots) = (echelon.matrix(), echelon.rank(), echelon.pivots());
        output.save(form, common, out)?;
        if common.json {
            let (rows, columns) = (form.rows(), form.columns());
            let fields =
                json!({ "rows": rows, "columns": columns, "rank": rank, "pivots": pivots });
            common.write_json(
                out,
                &fields,
                &[("matrix", Some(form)), ("transform", echelon.transform())],
            )?;
            return Ok(Exit::YES);
        }
        output.show(form, common, out)?;
        match rank {
            _ if !output.allows_comments() => {}
            0 => writeln!(out, "# rank 0")?,
            1 => writeln!(out, "# rank 1, with the pivot in column {}", listed(pivots))?,
            _ => writeln!(out, "# rank {rank}, with pivots in columns {}", listed(pivots))?,
        }
        if let Some(transform) = echelon.transform() {
            writeln!(out, "# the transform:")?;
            transform.write(Metered::new(out, &common.budget()), Format::Bits)?;
        }
        Ok(Exit::YES)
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
        output.protect(input, self.right.as_deref())?;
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
        self.unary.give(&product, out)
    }
}

fn both_factors(input: &Input, common: &Common, budget: &Budget) -> Result<(Matrix, Matrix)> {
    const ALONE: &str = "this is one matrix; name a second file, or put both under a line `N M K`";
    let file = input.read(&input.file, Wanted::Factors, common, budget)?;
    let alone = || Error::invalid(ALONE).in_file(input::name(&input.file));
    Ok((file.matrix, file.factor.ok_or_else(alone)?))
}
