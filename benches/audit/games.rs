//! Whole games, and the levels that once took longest.

use std::fs;
use std::time::Duration;

use moonring::Budget;
use moonring::maze::{Flaw, Generator, GraphBuilder, Legend, Level, Options, Reader, audit, fix};

use crate::common::{self, compare, heading, shared, show, timed, wanted};

/// The rows of a table of outside data.
pub(crate) fn table(path: &str) -> Vec<Vec<String>> {
    let text = shared(path).map(|path| fs::read_to_string(path).unwrap()).unwrap_or_default();
    text.lines().skip(1).map(|line| line.split('\t').map(str::to_owned).collect()).collect()
}

pub(crate) fn read(reader: &Reader, path: &str) -> Level {
    reader.read(shared(path).unwrap(), &Budget::new()).unwrap().swap_remove(0)
}

/// What is not done by then counts as unknown.
pub(crate) fn patience() -> Budget {
    Budget::new().with_cancellation({
        let start = cpu_time::ProcessTime::now();
        move || start.elapsed() > Duration::from_secs(5)
    })
}

/// For each world whose answer is known: its seconds, and the resolver's.
pub(crate) fn audit_worlds(prints: bool) -> Vec<(f64, f64)> {
    let mut times = Vec::new();
    for row in table("maze/worlds/answers.tsv")
        .iter()
        .filter(|row| prints || row[4..6].iter().all(|cell| cell != "?"))
    {
        let [plain, warped] = [false, true].map(|has_warp| {
            let (report, seconds) = timed(|| {
                let level =
                    read(&Reader::new(), &format!("maze/worlds/{}", row[0])).with_warp(has_warp);
                Options::new().with_quick(true).audit(&level, &patience())
            });
            let answer =
                report.has(Flaw::SoftLock).map_or("unknown", |has| if has { "yes" } else { "no" });
            let known = &row[4 + usize::from(has_warp)];
            assert!([answer, "?", "-"].contains(&&**known) || answer == "unknown", "{row:?}");
            let unfinished = if report.exhausted().is_some() { ", unfinished" } else { "" };
            (seconds, format!("{} | {answer}{unfinished}", show(seconds)))
        });
        if prints {
            println!("| {} | {} | {} | {} s |", row[0], plain.1, warped.1, row[6]);
        }
        times.push((plain.0, row[6].parse().unwrap()));
    }
    times
}

pub(crate) fn worlds() {
    if !wanted("worlds") || shared("maze/worlds").is_none() {
        return;
    }
    println!(
        "\n| quick audit, reading included | moonring | soft-lock | with a warp | soft-lock | resolver |"
    );
    println!("| --- | ---: | --- | ---: | --- | ---: |");
    let (ours, theirs) =
        audit_worlds(true).iter().fold((0.0, 0.0), |sum, row| (sum.0 + row.0, sum.1 + row.1));
    let peak = common::peak_of("worlds all").unwrap_or_default();
    println!(
        "| all | {} | {:.0} times, in {peak:.0} MB | | | {} |",
        show(ours),
        theirs / ours,
        show(theirs)
    );
    let (report, seconds) =
        timed(|| audit(&read(&Reader::new(), "maze/worlds/planets.json"), &patience()));
    println!("| planets.json in full | {} | {:?} | | | |", show(seconds), report.exhausted());
}

pub(crate) fn slow_levels() {
    for (index, row) in table("maze/slow/answers.tsv")
        .iter()
        .filter(|row| wanted(&format!("slow {}", row[0])))
        .enumerate()
    {
        if index == 0 {
            println!(
                "\n| slow levels | quick | in full | steps | soft-lock |\n| --- | ---: | ---: | ---: | --- |"
            );
        }
        let words: Vec<_> = row[0].split(' ').collect();
        let reader = words[2..].chunks(2).fold(Reader::new(), |reader, flag| match flag[0] {
            "--goal" => reader.with_goal(flag[1].parse().unwrap()),
            _ => reader
                .with_legend(Legend::read(shared("maze/slow").unwrap().join(flag[1])).unwrap()),
        });
        let level = || read(&reader, &format!("maze/slow/{}", words[1]));
        let [(quick, _), (full, (steps, soft_lock))] = [true, false].map(|is_quick| {
            let options = Options::new().with_quick(is_quick);
            let ((is_whole, steps, soft_lock), seconds) = timed(|| {
                if words[0] == "solve" {
                    let steps = options.solve(&level(), &patience()).steps();
                    return (steps.is_some(), steps, "-");
                }
                let report = options.audit(&level(), &patience());
                let has = report
                    .has(Flaw::SoftLock)
                    .map_or("unknown", |has| if has { "yes" } else { "no" });
                (report.exhausted().is_none(), report.solution().steps(), has)
            });
            (
                format!("{}{}", if is_whole { "" } else { "over " }, show(seconds)),
                (steps, soft_lock),
            )
        });
        assert!(steps.is_none_or(|steps| steps.to_string() == row[1]), "{row:?}");
        assert!([soft_lock, "?"].contains(&&*row[2]) || soft_lock == "unknown", "{row:?}");
        println!("| {} {} | {quick} | {full} | {} | {soft_lock} |", words[0], words[1], row[1]);
    }
}

pub(crate) fn zelda() {
    let Some(folder) = shared("maze/vglc").filter(|_| wanted("vglc")) else { return };
    let reader = Reader::new().with_legend(Legend::named("vglc").unwrap());
    let files = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let mut totals = [0.0; 3];
    let mut ratios = [Vec::new(), Vec::new()];
    for file in files.filter(|file| file.extension().is_some_and(|end| end == "dot")) {
        let level = || reader.read(&file, &Budget::new()).unwrap().swap_remove(0);
        let budget = Budget::new();
        let least = |work: &dyn Fn()| (0..3).map(|_| timed(work).1).fold(f64::MAX, f64::min);
        let times = [
            least(&|| assert_eq!(audit(&level(), &budget).exhausted(), None)),
            least(&|| {
                assert!(
                    Options::new()
                        .with_all_soft_locks(true)
                        .audit(&level(), &budget)
                        .fatal_steps_complete()
                );
            }),
            least(&|| _ = fix(&level(), &budget).unwrap()),
        ];
        totals.iter_mut().zip(times).for_each(|(total, time)| *total += time);
        ratios.iter_mut().zip(&times[1..]).for_each(|(ratios, time)| ratios.push(time / times[0]));
    }
    println!(
        "\n| the dungeons of vglc, reading included | all | median, in audits | worst | over 20 |"
    );
    println!("| --- | ---: | ---: | ---: | ---: |\n| audit | {} | | | |", show(totals[0]));
    for ((name, total), mut ratios) in
        ["all soft-locks", "fix"].iter().zip(&totals[1..]).zip(ratios)
    {
        ratios.sort_by(f64::total_cmp);
        let over = ratios.iter().filter(|&&ratio| ratio > 20.0).count();
        let last = ratios.len() - 1;
        println!(
            "| {name} | {} | {:.1} | {:.1} | {over} |",
            show(*total),
            ratios[last / 2],
            ratios[last]
        );
    }
}

/// Dungeons of eight rooms around a hub, each with its own small keys and a medal for the last door.
fn hub(dungeons: usize) -> Level {
    let mut rooms = GraphBuilder::new();
    let mut random = moonring_core::Random::new(14);
    let medals: Vec<_> = (0..dungeons).map(|dungeon| format!("medal {dungeon}")).collect();
    for (dungeon, medal) in medals.iter().enumerate() {
        let room = |room: usize| format!("{dungeon}.{room}");
        let key = format!("small {dungeon}");
        rooms.spent(&key).passage("hub", &room(0), &[]).key(&room(0), &key).key(&room(7), medal);
        for next in 1..8 {
            let door = rooms.door([(&*key, 1)]);
            rooms.passage(&room(random.below(next)), &room(next), &[door]);
            if next < 7 {
                rooms.key(&room(next), &key);
            }
        }
    }
    let last = rooms.door(medals.iter().map(|medal| (&**medal, 1)));
    rooms.start("hub").exit("end").passage("hub", "end", &[last]);
    rooms.build().unwrap()
}

pub(crate) fn hubs() {
    heading("quick audit", "a tenth of the dungeons");
    for few in [4, 10] {
        let [large, small] = [10 * few, few].map(hub);
        let options = Options::new().with_quick(true);
        let run = |level| assert_eq!(options.audit(level, &Budget::new()).exhausted(), None);
        compare(&format!("hub of {} dungeons", 10 * few), "0.033", || run(&large), || run(&small));
    }
}

/// A maze with a one-way cell, and a door whose key was forgotten.
pub(crate) fn forgotten_key() {
    if !wanted("fix") {
        return;
    }
    println!("\n| fix on a maze whose key is missing | time |\n| --- | ---: |");
    let budget = Budget::new();
    let reader = Reader::new().with_legend(Legend::named("generated").unwrap());
    for side in [127, 401, 1267] {
        let generator = Generator::new(side, side).with_keys(1).with_one_way_cells(1);
        let text = generator.generate(1, &budget).unwrap().text().replace('a', ".");
        let level = reader.parse(&text, &budget).unwrap().swap_remove(0);
        let (fixes, time) = timed(|| fix(&level, &budget).unwrap());
        assert!(!fixes.fixes().is_empty());
        println!("| {side}x{side} | {} |", show(time));
    }
}
