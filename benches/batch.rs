//! The `maze solve` command on many small levels: beside the textbook search, two threads beside
//! one, and peak memory.

mod common;
#[allow(dead_code, reason = "this uses a part")]
#[path = "maze/levels.rs"]
mod levels;
#[allow(dead_code, reason = "this uses a part")]
#[path = "maze/textbook.rs"]
mod textbook;

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use common::{Clock, compare_by, heading, wanted};
use moonring::Budget;
use moonring::maze::Generator;
use wait4::Wait4;

const LEVELS: usize = 10_000;
const ONE_FILE: &str = "batch: one file";
const FILES: &str = "batch: a file each";
const MEMORY: &str = "batch: memory";

fn main() {
    if let Some(name) = common::peak_asked() {
        return solve_for_peak(&name);
    }
    beside_the_textbook();
    if ![ONE_FILE, FILES, MEMORY].into_iter().any(wanted) {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let levels = generated();
    let files: Vec<String> = (0..LEVELS).map(|index| index.to_string()).collect();
    for (file, level) in files.iter().zip(&levels) {
        fs::write(folder.join(file), level).unwrap();
    }
    fs::write(folder.join("all"), levels.concat()).unwrap();
    fs::write(folder.join("tenfold"), levels.concat().repeat(10)).unwrap();

    heading("10,000 levels of 50x50 with 6 keys, `--jobs 2`", "`--jobs 1`");
    for (name, files) in [(ONE_FILE, &["all".to_owned()][..]), (FILES, &files)] {
        let solve = |jobs| {
            let mut command = Command::new(env!("CARGO_BIN_EXE_moonring"));
            command.args(["maze", "solve", "--json", "--jobs", jobs]).args(files);
            assert!(command.current_dir(folder).stdout(Stdio::null()).status().unwrap().success());
        };
        compare_by(Clock::Wall, name, "1.7", || solve("2"), || solve("1"));
    }
    if wanted(MEMORY) {
        print_peaks(folder);
    }
}

/// The command's start, its reading and its output all count. The textbook search only reads.
fn beside_the_textbook() {
    heading("the whole command, on 1,000 files of a 1194 level each", "textbook, array");
    let all = levels::KINDS.map(|(kind, target)| (kind, target, levels::contest(kind)));
    let together = ("all four", "30", all.iter().flat_map(|kind| kind.2.clone()).collect());
    for (kind, target, texts) in all.into_iter().chain([together]) {
        let folder = tempfile::tempdir().unwrap();
        let files: Vec<_> = (0..1000).map(|index| folder.path().join(index.to_string())).collect();
        for (file, text) in files.iter().zip(texts.iter().cycle()) {
            fs::write(file, text).unwrap();
        }
        let ours = || {
            let mut command = Command::new(env!("CARGO_BIN_EXE_moonring"));
            command.args(["maze", "solve", "--json", "--jobs", "1"]).args(&files);
            assert!(command.stdout(Stdio::null()).status().unwrap().code() < Some(2));
        };
        let steps =
            |file| textbook::in_array(&fs::read_to_string(file).unwrap(), textbook::CONTEST, 6);
        let baseline = || files.iter().map(steps).collect::<Vec<_>>();
        compare_by(Clock::Wall, &format!("command: {kind}"), target, ours, baseline);
    }
}

fn generated() -> Vec<String> {
    let generator = Generator::new(50, 50).with_keys(6).with_loops(40);
    let budget = Budget::new();
    let level = |seed| format!("50 50\n{}", generator.generate(seed, &budget).unwrap().text());
    (0..LEVELS as u64).map(level).collect()
}

fn print_peaks(folder: &Path) {
    println!("\n| peak memory, `--jobs 2` | levels | MB |\n| --- | ---: | ---: |");
    for (name, levels, input) in [
        ("one file", LEVELS, "all"),
        ("one file", 10 * LEVELS, "tenfold"),
        ("a file each", LEVELS / 10, ""),
        ("a file each", LEVELS, ""),
    ] {
        if let Some(peak) = common::peak_of(&format!("{levels}:{input}:{}", folder.display())) {
            println!("| batch: {name} | {levels} | {peak:.1} |");
        }
    }
}

/// A child's peak starts from its parent's, so a fresh and small parent runs the command.
fn solve_for_peak(name: &str) {
    let [levels, input, folder] = name.splitn(3, ':').collect::<Vec<_>>()[..] else { return };
    let mut command = Command::new(env!("CARGO_BIN_EXE_moonring"));
    command.args(["maze", "solve", "--json", "--jobs", "2"]).current_dir(folder);
    match input {
        "" => command.args((0..levels.parse().unwrap()).map(|index: usize| index.to_string())),
        input => command.arg(input),
    };
    let ended = command.stdout(Stdio::null()).spawn().and_then(Wait4::wait4).unwrap();
    assert!(ended.status.success());
    println!("{}", ended.rusage.maxrss as f64 / 1e6);
}
