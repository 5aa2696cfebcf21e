//! Code distance and decoding, beside the plain cluster search.

use std::fs::{self, File};
use std::path::Path;

use cpu_time::ProcessTime;
use moonring::Budget;
use moonring::xor::{self, Code, Matrix, MatrixFile, SearchOptions, Wanted};
use moonring_core::Random;
use moonring_testing::xor::quadratic_residue::quadratic_residue_checks;

use crate::common::{compare, heading, shared, show, wanted};

fn one_thread() -> Budget {
    Budget::new().with_jobs(1)
}

fn read(folder: &Path, name: &str) -> MatrixFile {
    MatrixFile::read(File::open(folder.join(name)).unwrap(), None, Wanted::System, &one_thread())
        .unwrap()
}

fn css(folder: &Path, name: &str) -> [Matrix; 2] {
    ["x", "z"].map(|kind| read(folder, &format!("{name}-{kind}.mtx")).matrix)
}

fn proved(code: &Code) -> usize {
    let answer = xor::distance(code, &SearchOptions::new(), &one_thread()).unwrap();
    assert!(answer.is_proved());
    answer.distance().unwrap()
}

/// The baseline, for up to 512 checks and 128 logicals: take an unsatisfied check with the fewest
/// free columns, branch on them, bar each from its later siblings, and stop when the unsatisfied
/// checks outnumber what the weight left can mend.
struct Plain<const WORDS: usize> {
    columns_of: Vec<Vec<usize>>,
    checks_of: Vec<[u64; WORDS]>,
    flips_of: Vec<u128>,
    degree: u32,
    is_barred: Vec<bool>,
    barred: Vec<usize>,
}

impl<const WORDS: usize> Plain<WORDS> {
    fn new(checks: &Matrix, trivial: &Matrix) -> Self {
        let logicals = trivial.kernel_modulo(checks, &one_thread()).unwrap();
        let mut checks_of = vec![[0_u64; WORDS]; checks.columns()];
        checks.ones().for_each(|(row, column)| checks_of[column][row / 64] |= 1 << (row % 64));
        let mut flips_of = vec![0; checks.columns()];
        logicals.ones().for_each(|(row, column)| flips_of[column] |= 1 << row);
        Self {
            columns_of: (0..checks.rows()).map(|row| checks.row(row).ones().collect()).collect(),
            degree: checks_of
                .iter()
                .map(|words| words.iter().map(|word| word.count_ones()).sum())
                .max()
                .unwrap(),
            is_barred: vec![false; checks.columns()],
            barred: Vec::new(),
            checks_of,
            flips_of,
        }
    }

    /// Whether one of `columns` and at most `left - 1` more make a logical.
    fn branch(
        &mut self,
        check: Option<usize>,
        syndrome: [u64; WORDS],
        flips: u128,
        left: u32,
    ) -> bool {
        let first = self.barred.len();
        let count = check.map_or(self.checks_of.len(), |check| self.columns_of[check].len());
        let found = (0..count).any(|at| {
            let column = check.map_or(at, |check| self.columns_of[check][at]);
            !std::mem::replace(&mut self.is_barred[column], true) && {
                self.barred.push(column);
                let syndrome = std::array::from_fn(|at| syndrome[at] ^ self.checks_of[column][at]);
                self.grow(syndrome, flips ^ self.flips_of[column], left - 1)
            }
        });
        self.barred.drain(first..).for_each(|column| self.is_barred[column] = false);
        found
    }

    fn grow(&mut self, syndrome: [u64; WORDS], flips: u128, left: u32) -> bool {
        let unsatisfied: u32 = syndrome.iter().map(|word| word.count_ones()).sum();
        if unsatisfied == 0 || unsatisfied > self.degree * left {
            return unsatisfied == 0 && flips != 0;
        }
        let mut best = (usize::MAX, 0);
        for (index, mut word) in syndrome.into_iter().enumerate() {
            while word != 0 {
                let check = 64 * index + word.trailing_zeros() as usize;
                best = best.min((
                    self.columns_of[check]
                        .iter()
                        .filter(|&&column| !self.is_barred[column])
                        .count(),
                    check,
                ));
                word &= word - 1;
            }
        }
        self.branch(Some(best.1), syndrome, flips, left)
    }

    fn distance([x, z]: &[Matrix; 2]) -> usize {
        let mut ways = [Self::new(x, z), Self::new(z, x)];
        (1..u32::MAX)
            .find(|&weight| ways.iter_mut().any(|way| way.branch(None, [0; WORDS], 0, weight)))
            .unwrap() as usize
    }
}

fn plain_distance(code: &[Matrix; 2]) -> usize {
    match code[0].rows().max(code[1].rows()) {
        ..=128 => Plain::<2>::distance(code),
        129..=192 => Plain::<3>::distance(code),
        _ => Plain::<8>::distance(code),
    }
}

/// Prints a row with the median processor time of `work` over the seeds.
fn alone(name: &str, target: &str, seeds: u64, mut work: impl FnMut(u64)) {
    if wanted(name) {
        let time = |seed| {
            let start = ProcessTime::now();
            work(seed);
            start.elapsed()
        };
        let mut times: Vec<_> = (0..seeds).map(time).collect();
        times.sort_unstable();
        println!("| {name} | {} | {target} |", show(times[times.len() / 2].as_secs_f64()));
    }
}

pub(crate) fn run() {
    let Some(folder) = &shared("xor/distance") else { return };
    heading("Code distance", "plain cluster search");
    let table = fs::read_to_string(folder.join("answers.tsv")).unwrap();
    for (name, target) in [("bicycle-144", "10"), ("challenge", "5")] {
        let rows = table.lines().filter(|line| line.starts_with(name)).map(|line| line.split('\t'));
        let load = |mut row: std::str::Split<char>| {
            (css(folder, row.next().unwrap()), row.next_back().unwrap().parse().unwrap())
        };
        let codes: Vec<([Matrix; 2], usize)> = rows.map(load).collect();
        let ours = || {
            for ([x, z], known) in &codes {
                assert_eq!(proved(&Code::css(x, z)), *known);
            }
        };
        let plain =
            || codes.iter().for_each(|(code, known)| assert_eq!(plain_distance(code), *known));
        compare(&format!("distance of {name}"), target, ours, plain);
    }

    println!("\n| Distance and decoding | moonring | target |\n| --- | ---: | ---: |");
    let [x, z] = css(folder, "bicycle-288");
    alone("distance of bicycle-288", "1 s", 3, |_| assert_eq!(proved(&Code::css(&x, &z)), 18));
    let model = read(folder, "surface-5.dem");
    let code = Code::observables(&model.matrix, model.observables.as_ref().unwrap());
    alone("distance of surface-5.dem", "1 s", 9, |_| assert_eq!(proved(&code), 5));
    for (prime, known, target) in [(79, 15, "1 s"), (103, 19, "30 s")] {
        let name = format!("distance of the quadratic-residue code {prime}");
        let checks = quadratic_residue_checks(prime);
        alone(&name, target, 3, |_| assert_eq!(proved(&Code::classical(&checks)), known));
    }

    let as_column = |side: xor::BitVec| {
        Matrix::from_positions(side.len(), 1, side.ones().map(|row| (row, 0))).unwrap()
    };
    let system = read(folder, "syndrome-240.txt");
    let side = as_column(system.side.unwrap());
    alone("decoding syndrome-240 to weight 31", "2 s", 15, |seed| {
        let options = SearchOptions::new().with_seed(seed).with_stop_at(31);
        assert!(
            system.matrix.solve_fewest(&side, &options, &one_thread()).unwrap().weights()[0] <= 31
        );
    });
    let [checks, _] = css(folder, "bicycle-144");
    alone("decoding weight 4 on bicycle-144", "200 µs", 1001, |seed| {
        let mut random = Random::new(seed);
        let error = xor::BitVec::from_positions(144, [(); 4].map(|()| random.below(144))).unwrap();
        let side = as_column(checks.apply(&error).unwrap());
        let answer = checks.solve_fewest(&side, &SearchOptions::new(), &one_thread()).unwrap();
        assert!(answer.fewest()[0] && answer.weights()[0] <= 4);
    });
}
