//! The judge kit. The tests that run programs need Unix, C and C++ compilers, and Python.

#[cfg(unix)]
mod apart;
#[cfg(unix)]
mod archive;
mod boj1194;
mod boj32233;
#[cfg(unix)]
mod cache;
mod check;
#[path = "../common/mod.rs"]
mod common;
#[cfg(unix)]
mod folder;
#[cfg(unix)]
mod interactive;
#[cfg(unix)]
mod jury;
#[cfg(unix)]
mod kattis;
#[cfg(unix)]
mod layouts;
#[cfg(unix)]
mod process;
#[cfg(unix)]
mod programs;
#[cfg(unix)]
mod sources;
#[cfg(unix)]
mod stress;
mod test_set;
#[cfg(unix)]
mod wrong_solutions;

use moonring::judge::Problem;

fn problem(id: &str) -> Problem {
    id.parse().unwrap()
}

/// Each input must be refused with exit code 2, at this line and column, for this cause.
fn assert_refused(id: &str, faults: &[(&str, (usize, usize), &str)]) {
    for (input, (line, column), cause) in faults {
        let run = common::run(&["judge", "solve", id], input);
        let place = format!("standard input: line {line}, column {column}: ");
        assert_eq!((run.code, run.stdout.as_str()), (2, ""), "{input:?}");
        assert!(run.stderr.contains(&place) && run.stderr.contains(cause), "{input:?}: {run:?}");
    }
}
