//! The vaults of `../shared/data/maze` beside the `advent-of-code` crate (2019, day 18), with the
//! answers of both. That crate makes its four walkers from the one-walker file by itself.

#[path = "../../benches/common/mod.rs"]
mod common;

use std::fs;

use common::{Clock, pair, shared, show, wanted};
use moonring::Budget;
use moonring::maze::{Level, solve};

fn main() {
    let Some(folder) = shared("maze/vaults") else {
        return println!("skipped: ../shared/data/maze/vaults is not there");
    };
    let read = |name: &str| fs::read_to_string(folder.join(name)).unwrap();
    println!("\n| vault | moonring | advent-of-code | ratio | steps | its answer |");
    println!("| --- | ---: | ---: | ---: | ---: | ---: |");
    for line in read("answers.tsv").lines().skip(1).filter(|line| wanted(line)) {
        let (name, steps) = line.split_once('\t').unwrap();
        let text = read(name);
        let its_text = read(&name.replace("-four", ""));
        let ours = || solve(&Level::parse(&text).unwrap(), &Budget::new()).steps();
        assert_eq!(ours(), steps.parse().ok(), "{name}");

        let part = if name.contains("-four") { 2 } else { 1 };
        let mut answer = String::new();
        let theirs =
            || answer = advent_of_code::solve(2019, 18, part, &its_text).unwrap_or("none".into());
        let (ours, theirs) = pair(Clock::Processor, ours, theirs);
        let ratio = theirs / ours;
        let verdict = if answer == steps { "" } else { ", wrong" };
        let name = name.trim_end_matches(".txt");
        let ours = show(ours);
        let theirs = show(theirs);
        println!("| {name} | {ours} | {theirs} | {ratio:.1} | {steps} | {answer}{verdict} |");
    }
}
