//! The XOR area beside plain code, on two threads beside one, and its peak memory.
//! `peers/` has it beside M4RI.

mod codes;
#[path = "../common/mod.rs"]
mod common;
mod matrices;

use common::{Clock, compare, compare_by, heading, wanted};
use matrices::dense;
use moonring::Budget;
use moonring::xor::{self, Basis, Format, Matrix, MatrixFile, Wanted};
use moonring_core::Random;
use moonring_xor::{backends, with_backend};

const LARGE: usize = 16384;

fn main() {
    if let Some(path) = common::peak_asked() {
        let budget = Budget::new();
        let matrix = MatrixFile::open(path, None, Wanted::Matrix, &budget).unwrap().matrix;
        matrix.into_rank(&budget).unwrap();
        return common::report_peak();
    }
    heading("XOR", "plain code");
    subsets();
    conversions();
    heading("XOR back ends", "portable");
    back_ends();
    heading("XOR on two threads", "one thread");
    threads();
    memory();
    codes::run();
}

fn jobs(count: usize) -> Budget {
    Budget::new().with_jobs(count)
}

/// The rank by the basis that contest programs use: one row for each highest bit.
fn plain_rank(vectors: &[u64]) -> usize {
    let mut rows = [0; 64];
    for mut vector in vectors.iter().copied() {
        for bit in (0..64).rev() {
            if vector >> bit & 1 == 1 {
                if rows[bit] == 0 {
                    rows[bit] = vector;
                }
                vector ^= rows[bit];
            }
        }
    }
    rows.iter().filter(|&&row| row != 0).count()
}

fn subsets() {
    let mut random = Random::new(1);
    let numbers: Vec<_> = (0..1_000_000).map(|_| random.word() >> 4).collect();
    let ours = || numbers.iter().copied().collect::<Basis>().rank();
    compare("basis of 10^6 numbers of 60 bits", "1", ours, || plain_rank(&numbers));

    let swap = |points: u64| (3 * points) ^ (3 * points - 6);
    let mut near_a_power = || (1 << random.within(5..=60)) / 3 + random.within(0..=2);
    let swaps: Vec<_> = (0..1_000_000).map(|_| swap(near_a_power())).collect();
    let target = swaps.iter().fold(0, |sum, swap| sum ^ swap);
    let ours = || assert!(xor::fewest(&swaps, target, &jobs(1)).unwrap().is_fewest());
    compare("fewest of 10^6 swaps, beside a basis alone", "-", ours, || plain_rank(&swaps));
}

fn conversions() {
    const SIDE: usize = 2048;
    let matrix = dense(SIDE, SIDE, 1);
    let text = matrix.to_string();
    let pack = |bytes: &[u8]| -> Vec<u64> {
        let word = |bytes: &[u8]| bytes.iter().rev().fold(0, |w, &b| w << 1 | u64::from(b & 1));
        bytes.chunks(64).map(word).collect()
    };
    let plain = || text.lines().map(|line| pack(line.as_bytes())).collect::<Vec<_>>();
    compare("from text, 2048", "-", || text.parse::<Matrix>(), plain);
}

fn back_ends() {
    let matrix = dense(4096, 4096, 1);
    let rank = |backend| with_backend(backend, || matrix.rank(&jobs(1)));
    for name in backends().into_iter().take_while(|&name| name != "portable") {
        compare(&format!("rank 4096 by {name}"), "-", || rank(name), || rank("portable"));
    }
}

fn threads() {
    let name = format!("threads, rank {LARGE}");
    if wanted(&name) {
        let matrix = dense(LARGE, LARGE, 1);
        compare_by(Clock::Wall, &name, "1.7", || matrix.rank(&jobs(2)), || matrix.rank(&jobs(1)));
    }
}

fn memory() {
    if !wanted("memory") {
        return;
    }
    println!(
        "\n| memory to read a file and take its rank | peak | at most |\n| --- | ---: | ---: |"
    );
    let shapes = [(LARGE, LARGE), (1 << 24, 1), (1, 1 << 24)];
    for (format, (rows, columns)) in
        shapes.into_iter().flat_map(|s| [(Format::Bits, s), (Format::Pbm, s)])
    {
        let file = tempfile::NamedTempFile::new().unwrap();
        dense(rows, columns, 1).write(&file, format).unwrap();
        let most = 1.3 * (rows * columns.div_ceil(64) * 8) as f64 / 1e6 + 32.0;
        if let Some(peak) = common::peak_of(&file.path().to_string_lossy()) {
            println!("| {rows} x {columns}, {format} | {peak:.0} MB | {most:.0} MB |");
        }
    }
}
