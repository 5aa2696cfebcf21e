//! `moonring xor solve`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use moonring_core::budget::Budget;
use moonring_core::error::{Error, Result};
use moonring_core::text::counted;
use moonring_xor::{Format, Matrix, MatrixFile, Solution, Wanted};
use serde_json::json;

use super::common::{Both, Common, Searching, rows_add_up, with_weight};
use super::files::{self, Input, Output, formats};
use crate::input;
use crate::output::{BAD, Exit, Failure, GOOD, Out, note};

#[derive(clap::Args)]
#[command(mut_arg("stop_at", |arg| arg.requires("fewest")), mut_arg("seed", |arg| arg.requires("fewest")))]
pub(crate) struct Solve {
    #[command(flatten)]
    input: Input,
    /// The right-hand side as one row or column, or many sides as columns; in Stim's .01 and .b8, a
    /// side in each row [default: the one in FILE]
    #[arg(long, value_name = "FILE")]
    rhs: Option<PathBuf>,
    /// The format of --rhs [default: detected]
    #[arg(long, value_name = "FORMAT", requires = "rhs", value_parser = formats(false))]
    rhs_format: Option<Format>,
    /// Also give a basis of the kernel: adding its rows to a solution gives all the others
    #[arg(long)]
    kernel: bool,
    /// Use as few ones as can be found, with exit code 3 unless that is proved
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
}

impl Solve {
    pub(super) fn run(&self, out: &mut Out) -> Result<Exit, Failure> {
        let common = &self.common;
        let target = self.output.claim(&self.input, self.rhs.as_deref())?;
        let options = self.searching.options();
        // The search for the fewest may use up the time, which must not cost its result.
        let grace = Duration::from_secs(if self.fewest { 10 } else { 0 });
        let (answer, caution) = common.within(out, |budget| {
            let (file, sides) = self.read(budget)?;
            let solution = if self.fewest {
                file.matrix.solve_fewest(&sides, &options, budget)?
            } else {
                file.matrix.solve_many(&sides, budget)?
            };
            let budget = &budget.with_grace(grace);
            let solutions = solution.solution().map(|x| x.transpose(budget)).transpose()?;
            let wants_kernel = self.kernel && solution.is_solvable();
            let kernel = wants_kernel.then(|| file.matrix.kernel(budget)).transpose()?;
            let answer = Answer { solution, has_one_side: sides.columns() == 1, solutions, kernel };
            Ok((answer, file.caution_for_fewest().filter(|_| self.fewest)))
        })?;
        if let Some(caution) = caution {
            note(format!("{caution}; see `xor decode`"));
        }
        common.allow_for_writing(grace);
        let is_stims = [Format::Stim01, Format::B8].contains(&target.format);
        let result = if is_stims { answer.solutions.as_ref() } else { answer.solution.solution() };
        result.map_or(Ok(()), |x| target.save(x, common, out))?;
        if common.json {
            answer.json(common, out)?;
        } else if let Some(x) = result.filter(|_| self.output.is_asked()) {
            target.show(x, common, out)?;
            answer.show_kernel(common, out)?;
            answer.fewest_remark().into_iter().for_each(|remark| note(format!("solved{remark}")));
        } else {
            answer.show(common, out)?;
        }
        let mut weights = answer.solution.weights().iter().zip(answer.solution.fewest());
        if !weights.all(|(&weight, &is_fewest)| options.accepts(weight, is_fewest)) {
            return Ok(Exit::UNKNOWN);
        }
        Ok(common.exit(Exit::yes_if(answer.solution.is_solvable())))
    }

    fn read(&self, budget: &Budget) -> Result<(MatrixFile, Matrix)> {
        const NO_SIDE: &str = "there is no right-hand side; give --rhs FILE, or put it on one more \
                               line after the rows that a size line announces";
        let Self { input, common, .. } = self;
        let Some(rhs) = &self.rhs else {
            let file = input.read(&input.file, Wanted::System, common, budget)?;
            let no_side = || Error::invalid(NO_SIDE).in_file(input::name(&input.file));
            let side = Matrix::of_column(file.side.as_ref().ok_or_else(no_side)?, budget)?;
            return Ok((file, side));
        };
        let file = input.read(&input.file, Wanted::Matrix, common, budget)?;
        let sides = files::read(rhs, self.rhs_format, file.wanted_sides(), common, budget)?;
        Ok((file, sides.matrix))
    }
}

impl Answer {
    fn json(&self, common: &Common, out: &mut Out) -> io::Result<()> {
        let (second, many) = match &self.solutions {
            Some(one) if self.has_one_side => (json!({ "solution": one.row(0).to_string() }), None),
            solutions => (json!({}), solutions.as_ref()),
        };
        let matrices = [("solutions", many), ("kernel", self.kernel.as_ref())];
        common.write_json(out, &Both { first: &self.solution, second }, &matrices)
    }

    fn show(&self, common: &Common, out: &mut Out) -> io::Result<()> {
        let Some(solutions) = &self.solutions else {
            let side = self.solution.unsolvable_side().filter(|_| !self.has_one_side);
            let side = side.map(|side| format!(" for side {}", side + 1)).unwrap_or_default();
            let rows = rows_add_up(self.solution.certificate().unwrap_or_default());
            common.open("no solution", BAD, out)?;
            return writeln!(out, "{side}: {rows} 0 = 1");
        };
        common.open("solvable", GOOD, out)?;
        if let Some(remark) = self.fewest_remark() {
            writeln!(out, "{remark}:")?;
            for (side, &weight) in self.solution.weights().iter().enumerate() {
                if !self.solution.fewest()[side] && !self.has_one_side {
                    let remark = with_weight(&counted(weight, "one"), false);
                    writeln!(out, "# side {}{remark}", side + 1)?;
                }
                writeln!(out, "{}", solutions.row(side))?;
            }
            return self.show_kernel(common, out);
        }
        let each = if self.has_one_side { "" } else { " for each side" };
        match self.solution.nullity() {
            0 => writeln!(out, ", with one solution{each}:")?,
            free => writeln!(out, ", with 2^{free} solutions{each}, such as:")?,
        }
        common.print(solutions, out)?;
        self.show_kernel(common, out)
    }

    fn fewest_remark(&self) -> Option<String> {
        let fewest = self.solution.fewest();
        let open = fewest.iter().filter(|&&is_fewest| !is_fewest).count();
        Some(match *self.solution.weights() {
            [] => return None,
            [weight] => with_weight(&counted(weight, "one"), open == 0),
            _ if open == 0 => " with the fewest ones for each side".to_owned(),
            _ => format!(", but not proved the fewest for {open} of {} sides", fewest.len()),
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
