//! What the tests and benchmarks of every crate share.
#![allow(missing_docs, clippy::missing_panics_doc, reason = "only tests and benchmarks use it")]

#[cfg(feature = "maze")]
pub mod maze;
#[cfg(feature = "xor")]
pub mod xor;

use std::path::{Path, PathBuf};

pub use moonring_core::Random;
use proptest::test_runner::{Config, RngSeed};

#[global_allocator]
static ALLOCATOR: moonring_core::CountingAllocator = moonring_core::CountingAllocator;

/// A path from the root of the project.
pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

/// A file of outside data. Tests that call this are `#[ignore]`d, in modules named `outside`.
pub fn shared(path: &str) -> PathBuf {
    project("../shared/data").join(path)
}

/// The rows of a table of outside data, without its heading.
pub fn shared_table(path: &str) -> Vec<Vec<String>> {
    let text = std::fs::read_to_string(shared(path)).unwrap();
    let rows: Vec<Vec<_>> =
        text.lines().skip(1).map(|line| line.split('\t').map(str::to_owned).collect()).collect();
    assert!(!rows.is_empty(), "{path} has no rows");
    rows
}

/// This many cases of a property test, the same on every run. `PROPTEST_CASES` asks for more.
///
/// A sample that a test passes over with `prop_assume!` does not count, and the test fails if it
/// passes over nearly all.
pub fn cases(count: u32) -> Config {
    let cases = std::env::var("PROPTEST_CASES").map_or(count, |cases| cases.parse().unwrap());
    Config {
        cases,
        max_global_rejects: cases.saturating_mul(10),
        rng_seed: RngSeed::Fixed(1194),
        failure_persistence: None,
        ..Config::default()
    }
}

/// A clean text, which ends in a line feed, in the other ways that people save it.
pub fn as_people_save_it(clean: &str) -> Vec<(&'static str, Vec<u8>)> {
    let crlf = clean.replace('\n', "\r\n");
    let marked = format!("\u{feff}{crlf}");
    vec![
        ("CRLF", crlf.clone().into()),
        ("CR", clean.replace('\n', "\r").into()),
        ("byte-order mark", marked.clone().into()),
        ("UTF-16 LE", marked.encode_utf16().flat_map(u16::to_le_bytes).collect()),
        ("UTF-16 BE", marked.encode_utf16().flat_map(u16::to_be_bytes).collect()),
        ("UTF-16 with no mark", crlf.encode_utf16().flat_map(u16::to_le_bytes).collect()),
        ("trailing spaces", clean.replace('\n', " \t \n").into()),
        ("blank lines around", format!("\n \n{clean}\n\n").into()),
        ("no last newline", clean.trim_end_matches('\n').into()),
    ]
}
