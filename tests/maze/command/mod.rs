//! The `maze` command, run as its users run it.

mod audit;
mod batch;
mod fill;
mod fix;
mod pictures;
mod solve;
mod unconfirmed;
mod verify;

use std::path::Path;

const SPENDTHRIFT: [&str; 3] =
    ["examples/levels/spendthrift.txt", "--legend", "examples/legends/small-keys.toml"];

/// Writes a file in a folder, and gives its path.
fn put(folder: impl AsRef<Path>, name: &str, text: &str) -> String {
    let path = folder.as_ref().join(name);
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    std::fs::write(&path, text).unwrap();
    path.to_str().unwrap().to_owned()
}

/// `moonring maze` with some words, further arguments and standard input.
fn maze(words: &str, more: &[&str], input: &str) -> crate::common::Run {
    let arguments: Vec<_> = ["maze"].into_iter().chain(words.split(' ')).collect();
    crate::common::run(&[&arguments, more].concat(), input)
}

/// Open floor with 26 keys and 4 walkers, which no search finishes in a test's time.
fn hard_level() -> String {
    let mut cells = vec![b'.'; 40 * 40];
    let mut random = moonring_core::Random::new(1);
    for (cell, glyph) in (b'a'..=b'z').cycle().take(26 * 4).chain(*b"@@@@").enumerate() {
        cells[cell] = glyph;
    }
    random.shuffle(&mut cells);
    let rows = cells.chunks(40).map(|row| String::from_utf8_lossy(row) + "\n");
    format!("40 40\n{}", rows.collect::<String>())
}
