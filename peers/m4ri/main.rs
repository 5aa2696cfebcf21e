//! Elimination and products beside M4RI (Debian's `libm4ri-dev`), on one thread.
//!
//! Each row takes the quickest of M4RI's routines for that matrix, and checks that the answers
//! agree. Both sides work on a copy, and that copy is timed.

#[path = "../../benches/common/mod.rs"]
mod common;
mod library;
#[path = "../../benches/xor/matrices.rs"]
mod matrices;

use common::{compare, heading, wanted};
use cpu_time::ProcessTime;
use library::{Mzd, Routine};
use matrices::{dense, low_rank, sparse, twister};
use moonring::Budget;
use moonring::xor::Matrix;

fn main() {
    let backend = moonring::xor::backend().unwrap();
    heading(&format!("GF(2), {backend}"), "M4RI");
    for (side, target) in [(1024, "1.5, aim 3"), (4096, "4, aim 5"), (16384, "5, aim 7")] {
        eliminate(&format!("random {side}"), target, || dense(side, side, 1));
    }
    eliminate("small 64 x 64", "1.5", || dense(64, 64, 1));
    eliminate("small 256 x 256", "1", || dense(256, 256, 1));
    eliminate("wide 1024 x 65536", "1", || dense(1024, 65536, 1));
    eliminate("wide 16 x 1048576", "1", || dense(16, 1 << 20, 1));
    eliminate("wide 128 x 131072", "1", || dense(128, 1 << 17, 1));
    eliminate("tall 65536 x 1024", "1", || dense(65536, 1024, 1));
    eliminate("tall 1048576 x 16", "1", || dense(1 << 20, 16, 1));
    eliminate("sparse 8192, 3 a row", "1", || sparse(8192, 8192, 3));
    eliminate("sparse 4096 x 8192, 8 a row", "1", || sparse(4096, 8192, 8));
    eliminate("sparse 8192, identity", "1", || Matrix::identity(8192).unwrap());
    eliminate("low rank 4096, rank 1", "1", || low_rank(4096, 4096, 1));
    eliminate("low rank 8192, rank 100", "1", || low_rank(8192, 8192, 100));
    eliminate("low rank 8192, rank 16", "1", || low_rank(8192, 8192, 16));
    eliminate("low rank 8192, rank 1000", "1", || low_rank(8192, 8192, 1000));
    eliminate("low rank 262144 x 128, rank 100", "1", || low_rank(1 << 18, 128, 100));
    solve("solve random 20000 x 19968", || dense(20000, 19968, 1));
    solve("solve Mersenne Twister 20000 x 19968", || twister(20000));
    multiply(4096);
}

fn one_thread() -> Budget {
    Budget::new().with_jobs(1)
}

/// The choice for which `work` is quickest.
fn quickest<C: Copy, T>(choices: &[C], mut work: impl FnMut(C) -> T) -> C {
    let mut time = |choice| {
        let start = ProcessTime::now();
        let mut runs = 0;
        while runs == 0 || start.elapsed().as_millis() < 100 {
            work(choice);
            runs += 1;
        }
        start.elapsed() / runs
    };
    *choices.iter().min_by_key(|&&choice| time(choice)).unwrap()
}

fn eliminate(kind: &str, target: &str, make: impl Fn() -> Matrix) {
    const ROUTINES: [Routine; 4] =
        [Routine::Hybrid, Routine::FourRussians, Routine::Pluq, Routine::Ple];
    let budget = one_thread();
    for (name, reduced) in [(format!("rank, {kind}"), false), (format!("echelon, {kind}"), true)] {
        if !wanted(&name) {
            continue;
        }
        let ours = make();
        let theirs = Mzd::of(&ours);
        let routines = if reduced { &ROUTINES[..3] } else { &ROUTINES };
        let best = quickest(routines, |routine| theirs.eliminate(routine, reduced));
        let name = format!("{name} ({best:?})");
        let baseline = || theirs.eliminate(best, reduced);
        if reduced {
            assert!(Mzd::of(ours.echelon(&budget).unwrap().matrix()) == baseline().1);
            compare(&name, target, || ours.echelon(&budget), baseline);
        } else {
            assert_eq!(ours.rank(&budget).unwrap(), baseline().0);
            compare(&name, target, || ours.rank(&budget), baseline);
        }
    }
}

fn solve(name: &str, make: impl Fn() -> Matrix) {
    if wanted(name) {
        let matrix = make();
        let budget = one_thread();
        let sides = matrix.product(&dense(matrix.columns(), 1, 2), &budget).unwrap();
        let side = sides.column(0);
        let theirs = [&matrix, &sides].map(Mzd::of);
        let ours = || assert!(matrix.solve(&side, &budget).unwrap().is_solvable());
        compare(name, "3", ours, || assert!(theirs[0].solve(&theirs[1])));
    }
}

fn multiply(side: usize) {
    let name = format!("product, random {side}");
    if wanted(&name) {
        let ours = [1, 2].map(|seed| dense(side, side, seed));
        let budget = one_thread();
        let theirs = ours.each_ref().map(Mzd::of);
        let strassen = quickest(&[false, true], |strassen| theirs[0].product(&theirs[1], strassen));
        let product = || ours[0].product(&ours[1], &budget).unwrap();
        let baseline = || theirs[0].product(&theirs[1], strassen);
        assert!(Mzd::of(&product()) == baseline());
        compare(&name, "1", product, baseline);
    }
}
