//! Ordinary levels whose states are far too many to list: levers, dungeons, and seeds of whole games.

use std::fs;

use moonring::maze::{Legend, Level, Options, Reader, Soundness};
use moonring_testing::maze::families::{self, Dungeon};

use crate::common::{compare, heading, shared, show, timed, wanted};
use crate::games::{patience, read, table};
use crate::seeds::Shuffler;

/// How many levels of each family of dungeons are audited, and how many seeds of each game.
const DUNGEONS: u64 = 20;
const SEEDS: u64 = 200;

fn quick() -> Options {
    Options::new().with_quick(true)
}

/// The commands of the outside data, but for `fix`.
pub(crate) fn commands() {
    let rows = table("maze/cliffs/commands.tsv");
    let rows = rows
        .iter()
        .filter(|row| !row[0].starts_with("fix") && wanted(&format!("cliffs {}", row[0])));
    for (index, row) in rows.enumerate() {
        if index == 0 {
            println!("\n| cliffs, reading included | moonring | answer |\n| --- | ---: | --- |");
        }
        let words: Vec<_> = row[0].split(' ').collect();
        let mut reader = Reader::new();
        if let Some(name) = words.iter().skip_while(|&&word| word != "--legend").nth(1) {
            reader = reader
                .with_legend(Legend::read(shared("maze/cliffs").unwrap().join(name)).unwrap());
        }
        if words.contains(&"--warp") {
            reader = reader.with_warp();
        }
        let (answer, seconds) = timed(|| {
            let level = read(&reader, &format!("maze/cliffs/{}", words[1]));
            if words[0] == "solve" {
                return Options::new()
                    .solve(&level, &patience())
                    .steps()
                    .map(|steps| steps.to_string());
            }
            let report = quick()
                .with_all_soft_locks(words.contains(&"--all-soft-locks"))
                .audit(&level, &patience());
            report.exhausted().is_none().then(|| report.verdict().name().to_owned())
        });
        assert!(answer.as_ref().is_none_or(|answer| [answer, "?"].contains(&&*row[1])), "{row:?}");
        println!(
            "| {} | {} | {} |",
            row[0],
            show(seconds),
            answer.as_deref().unwrap_or("unfinished")
        );
    }
}

fn heading_of_many(title: &str) {
    println!("\n| {title} | sound | unknown | unfinished | median | worst |");
    println!("| --- | ---: | ---: | ---: | ---: | ---: |");
}

fn audit_many(name: &str, options: &Options, levels: impl Iterator<Item = Level>) {
    let audit = |level| {
        let (report, seconds) = timed(|| options.audit(&level, &patience()));
        (seconds, report.verdict(), report.exhausted().is_some())
    };
    let mut all: Vec<_> = levels.map(audit).collect();
    all.sort_by(|one, other| one.0.total_cmp(&other.0));
    let [sound, unknown] = [Soundness::Sound, Soundness::Unknown]
        .map(|verdict| all.iter().filter(|it| it.1 == verdict).count());
    let unfinished = all.iter().filter(|it| it.2).count();
    let [median, worst] = [all.len() / 2, all.len() - 1].map(|index| show(all[index].0));
    println!("| {name} | {sound} | {unknown} | {unfinished} | {median} | {worst} |");
}

pub(crate) fn dungeons() {
    let plain = Dungeon { rooms: 100, doors: 20, ..Dungeon::default() };
    heading_of_many(&format!("quick audits of {DUNGEONS} dungeons"));
    for (name, dungeon) in [
        ("a crystal", Dungeon { crystals: 4, ..plain }),
        ("20 toggles", Dungeon { doors: 0, toggles: 20, ..plain }),
        ("30 doors, all soft-locks", Dungeon { doors: 30, ..plain }),
        ("2,000 rooms", Dungeon { rooms: 2000, doors: 100, spare_keys: 10, ..plain }),
        ("5 ledges", Dungeon { ledges: 5, ..plain }),
        (
            "500 rooms, 25 ledges",
            Dungeon { rooms: 500, doors: 40, spare_keys: 13, ledges: 25, ..plain },
        ),
        (
            "ledges and switches",
            Dungeon { spare_keys: 4, ledges: 3, crystals: 2, toggles: 3, ..plain },
        ),
    ] {
        if wanted(&format!("dungeons {name}")) {
            let options = quick().with_all_soft_locks(name.ends_with("soft-locks"));
            audit_many(name, &options, (0..DUNGEONS).map(|seed| dungeon.build(seed)));
        }
    }
}

pub(crate) fn levers() {
    heading("quick audit", "a tenth of the levers");
    for (name, build) in [
        ("closets", families::closets as fn(usize) -> Level),
        ("combination", families::combination),
    ] {
        for few in [32, 100] {
            let [large, small] = [10 * few, few].map(build);
            let run =
                |level| assert_eq!(quick().audit(level, &patience()).verdict(), Soundness::Sound);
            compare(
                &format!("{name} of {} levers", 10 * few),
                "0.033",
                || run(&large),
                || run(&small),
            );
        }
    }
}

pub(crate) fn seeds() {
    let games = table("maze/worlds/answers.tsv");
    for (index, row) in games.iter().filter(|row| wanted(&format!("seeds {}", row[0]))).enumerate()
    {
        if index == 0 {
            heading_of_many(&format!("quick audits of {SEEDS} seeds"));
        }
        let text = |folder| fs::read_to_string(shared(folder).unwrap().join(&row[0])).unwrap();
        let shuffler = Shuffler::new(&text("maze/worlds"), &text("maze/pools"));
        let levels: Vec<_> =
            (0..SEEDS).map(|seed| Level::parse(&shuffler.seed(seed)).unwrap()).collect();
        for (has_warp, flag) in [(false, ""), (true, " --warp")] {
            let levels = levels.iter().map(|level| level.clone().with_warp(has_warp));
            audit_many(&format!("{}{flag}", row[0]), &quick(), levels);
        }
    }
}
