//! `moonring xor solve`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use moonring_core::budget::Budget;
use moonring_core::error::{Error, Result};
use moonring_core::text::counted;
use moonring_xor::format::contents::Wanted;
use moonring_xor::matrix::Matrix;
use moonring_xor::matrix::solve::Solution;
use serde_json::json;

use super::common::{Common, Searching, rows_add_up, with_weight};
use super::files::{Input, Output};
use crate::input;
use crate::output::{BAD, Exit, Failure, GOOD, Out, note};

#[derive(clap::Args)]
#[command(mut_arg("stop_at", |arg| arg.requires("fewest")), mut_arg("seed", |arg| arg.requires("fewest")))]
pub(crate) struct Solve {
    #[command(flatten)]
    input: Input,
    /// The right-hand side as one row or column, or many sides as columns [default: the one in FILE]
    #[arg(long, value_name = "FILE")]
    rhs: Option<PathBuf>,
    /// Also give a basis of the kernel: adding its rows to a solution gives all the others
    #[arg(long)]
    kernel: bool,
    /// Use as few ones as can be found, and say whether that is proved
    #[arg(long)]
    fewest: bool,
    #[command(flatten)]
    searching: Searching,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    common: Common,
}

struct Answer {
    solution: Solution<Matrix>,
    has_one_side: bool,
    /// A row for each side.
    solutions: Option<Matrix>,
    kernel: Option<Matrix>,
    /// With `--fewest`, the ones of each solution, and whether they are proved the fewest.
    weights: Vec<(usize, bool)>,
}

impl Solve {
    pub(super) fn run(&self, out: &mut Out) -> Result<Exit, Failure> {
        self.output.protect(&self.input, self.rhs.as_deref())?;
        // The search for the fewest may use up the time, which must not cost its result.
        let grace = Duration::from_secs(if self.fewest { 10 } else { 0 });
        let answer = self.common.within(out, |budget| {
            let (matrix, sides) = self.read(budget)?;
            let (mut weights, options) = (Vec::new(), self.searching.options());
            let solution = if self.fewest {
                let found = matrix.solve_fewest(&sides, &options, budget)?;
                weights.extend(found.weights().iter().copied().zip(found.fewest().iter().copied()));
                found.into_solution()
            } else {
                matrix.solve_many(&sides, budget)?
            };
            let budget = &budget.with_grace(grace);
            let solutions = solution.solution().map(|x| x.transpose(budget)).transpose()?;
            let wants_kernel = self.kernel && solution.is_solvable();
            let kernel = wants_kernel.then(|| matrix.kernel(budget)).transpose()?;
            Ok(Answer { solution, has_one_side: sides.columns() == 1, solutions, kernel, weights })
        })?;
        self.common.allow_for_writing(grace);
        answer.solution.solution().map_or(Ok(()), |x| self.output.save(x, &self.common, out))?;
        if self.common.json {
            answer.json(&self.common, out)?;
        } else if let Some(x) = answer.solution.solution().filter(|_| self.output.is_asked()) {
            self.output.show(x, &self.common, out)?;
            answer.show_kernel(&self.common, out)?;
            answer.fewest_remark().into_iter().for_each(|remark| note(format!("solved{remark}")));
        } else {
            answer.show(&self.common, out)?;
        }
        let falls_short = answer
            .weights
            .iter()
            .any(|&(ones, is_fewest)| self.searching.falls_short(ones, is_fewest));
        Ok(if falls_short { Exit::UNKNOWN } else { Exit::yes_if(answer.solution.is_solvable()) })
    }

    fn read(&self, budget: &Budget) -> Result<(Matrix, Matrix)> {
        const NO_SIDE: &str = "there is no right-hand side; give --rhs FILE, or put it on one more \
                               line after the rows that a size line announces";
        let Self { input, common, .. } = self;
        let Some(rhs) = &self.rhs else {
            let file = input.read(&input.file, Wanted::System, common, budget)?;
            let no_side = || Error::invalid(NO_SIDE).in_file(input::name(&input.file));
            let side = file.side.ok_or_else(no_side)?;
            return Ok((file.matrix, Matrix::from_rows(side.len(), &[side])?.transpose(budget)?));
        };
        let matrix = input.matrix(common, budget)?;
        let sides = input.read(rhs, Wanted::Sides(matrix.rows()), common, budget)?.matrix;
        Ok((matrix, sides))
    }
}

impl Answer {
    fn json(&self, common: &Common, out: &mut Out) -> io::Result<()> {
        let (rank, nullity) = (self.solution.rank(), self.solution.nullity());
        let mut fields = json!({ "solvable": self.solution.is_solvable() });
        let (one, many) = match &self.solutions {
            Some(solutions) if self.has_one_side => (Some(solutions.row(0)), None),
            solutions => (None, solutions.as_ref()),
        };
        if let Some(solution) = one {
            fields["solution"] = solution.to_string().into();
        }
        if let Some(rows) = self.solution.certificate() {
            fields["certificate"] = rows.into();
            fields["side"] = self.solution.unsolvable_side().into();
        }
        let (weights, fewest): (Vec<_>, Vec<_>) = self.weights.iter().copied().unzip();
        match self.weights[..] {
            [] => {}
            [(weight, is_fewest)] => {
                (fields["weight"], fields["fewest"]) = (weight.into(), is_fewest.into());
            }
            _ => (fields["weight"], fields["fewest"]) = (weights.into(), fewest.into()),
        }
        (fields["nullity"], fields["rank"]) = (nullity.into(), rank.into());
        common.write_json(out, &fields, &[("solutions", many), ("kernel", self.kernel.as_ref())])
    }

    fn show(&self, common: &Common, out: &mut Out) -> io::Result<()> {
        let caveat = common.caveat();
        let Some(solutions) = &self.solutions else {
            let side = self.solution.unsolvable_side().filter(|_| !self.has_one_side);
            let side = side.map(|side| format!(" for side {}", side + 1)).unwrap_or_default();
            let rows = rows_add_up(self.solution.certificate().unwrap_or_default());
            let style = out.style(BAD);
            return writeln!(out, "{style}no solution{style:#}{side}{caveat}: {rows} 0 = 1");
        };
        let (style, each) =
            (out.style(GOOD), if self.has_one_side { "" } else { " for each side" });
        if let Some(remark) = self.fewest_remark() {
            writeln!(out, "{style}solvable{style:#}{caveat}{remark}:")?;
            for (side, &(weight, is_fewest)) in self.weights.iter().enumerate() {
                if !is_fewest && !self.has_one_side {
                    writeln!(
                        out,
                        "# side {}{}",
                        side + 1,
                        with_weight(&counted(weight, "one"), false)
                    )?;
                }
                writeln!(out, "{}", solutions.row(side))?;
            }
            return self.show_kernel(common, out);
        }
        match self.solution.nullity() {
            0 => writeln!(out, "{style}solvable{style:#}{caveat}, with one solution{each}:")?,
            free => {
                writeln!(
                    out,
                    "{style}solvable{style:#}{caveat}, with 2^{free} solutions{each}, such as:"
                )?;
            }
        }
        common.print(solutions, out)?;
        self.show_kernel(common, out)
    }

    fn fewest_remark(&self) -> Option<String> {
        let open = self.weights.iter().filter(|(_, is_fewest)| !is_fewest).count();
        Some(match self.weights[..] {
            [] => return None,
            [(weight, is_fewest)] => with_weight(&counted(weight, "one"), is_fewest),
            _ if open == 0 => " with the fewest ones for each side".to_owned(),
            _ => format!(", but not proved the fewest for {open} of {} sides", self.weights.len()),
        })
    }

    fn show_kernel(&self, common: &Common, out: &mut Out) -> io::Result<()> {
        match &self.kernel {
            Some(kernel) if kernel.rows() == 0 => writeln!(out, "The kernel holds only 0."),
            Some(kernel) => {
                writeln!(out, "Adding any of these gives the others:")?;
                common.print(kernel, out)
            }
            None => Ok(()),
        }
    }
}
