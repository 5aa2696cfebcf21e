//! The streaming solver of 32233, and what the stress kit adds to the cost of starting a program.

mod common;

use std::fmt::Write;
use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};

use common::{Clock, compare, heading, pair, show, wanted};
use moonring::Budget;
use moonring::judge::{Check, Jury, Problem, Stress, Verdict};
use moonring_core::Random;

const MOST_POINTS: u64 = 1_000_000_000_000_000_000;
const SMALL_CASES: usize = 500;

fn main() {
    let tori: Problem = "32233".parse().unwrap();
    if let Some(path) = common::peak_asked() {
        tori.solve(File::open(path).unwrap()).unwrap();
        return common::report_peak();
    }
    let folder = tempfile::tempdir().unwrap();
    streaming(tori, &folder.path().join("counts.txt"));
    overhead(folder.path());
}

fn streaming(tori: Problem, path: &Path) {
    heading("32233, 10^6 counts, from a file", "split, parse, reduce");
    let near_the_limit = |random: &mut Random| random.within(MOST_POINTS / 10 * 9..=MOST_POINTS);
    let any_length =
        |random: &mut Random| (random.within(0..=MOST_POINTS) >> random.below(60)).max(2);
    let mut peak = None;
    for (name, target, count) in [
        ("32233 counts near 10^18", "8", &near_the_limit as &dyn Fn(&mut Random) -> u64),
        ("32233 counts of every length", "", &any_length),
    ] {
        if !wanted(name) {
            continue;
        }
        let mut text = "1000000\n".to_owned();
        let mut random = Random::new(32233);
        (0..1_000_000).for_each(|_| write!(text, "{} ", count(&mut random)).unwrap());
        fs::write(path, &text).unwrap();
        let ours = || tori.solve(File::open(path).unwrap()).unwrap();
        let theirs = || baseline(&fs::read_to_string(path).unwrap());
        assert_eq!(
            tori.check(text.as_bytes(), ours().as_bytes(), Some(theirs().as_bytes())),
            Check::Right
        );
        compare(name, target, ours, theirs);
        peak = peak.or_else(|| common::peak_of(path.to_str()?));
    }
    if let Some(peak) = peak {
        println!("| 32233 peak memory of the process | {peak:.1} MB | | | 16 MB |");
    }
}

/// Reads with `split_whitespace` and `parse`, and reduces every input against a 64-row basis.
fn baseline(text: &str) -> String {
    let reduce = |rows: &[(u64, u64); 64], mut vector: u64| {
        let mut recipe = 0;
        for bit in (0..64).rev() {
            if vector >> bit & 1 == 1 {
                if rows[bit].0 == 0 {
                    return (vector, recipe, Some(bit));
                }
                (vector, recipe) = (vector ^ rows[bit].0, recipe ^ rows[bit].1);
            }
        }
        (vector, recipe, None)
    };
    let mut rows = [(0, 0); 64];
    let mut owners = [0; 64];
    let mut sum = 0;
    for (index, word) in text.split_whitespace().enumerate().skip(1) {
        let n: u64 = word.parse().unwrap();
        let torus = if n <= 7 { n * (n - 1) / 2 } else { 3 * n };
        let sphere = if n == 2 { 1 } else { 3 * n - 6 };
        sum ^= torus;
        if let (vector, recipe, Some(bit)) = reduce(&rows, torus ^ sphere) {
            (rows[bit], owners[bit]) = ((vector, recipe | 1 << bit), index);
        }
    }
    let (0, recipe, _) = reduce(&rows, sum) else { return "N\n".to_owned() };
    let swaps = (0..64).filter(|bit| recipe >> bit & 1 == 1).map(|bit| owners[bit].to_string());
    format!("Y\n{}\n{}\n", recipe.count_ones(), swaps.collect::<Vec<_>>().join(" "))
}

/// The kit's own work is this process's processor time, which leaves out its children's, less what
/// a bare start costs it.
fn overhead(folder: &Path) {
    println!("\n| stress, for one small case | the kit's work | starting C | share | target |");
    println!("| --- | ---: | ---: | ---: | ---: |");
    let build = |name: &str, body: &str| {
        let source = folder.join(format!("{name}.c"));
        let headers = "#include <stdio.h>\n#include <stdlib.h>";
        fs::write(&source, format!("{headers}\nint main(int n, char **words) {{ {body} }}\n"))
            .unwrap();
        compile(&source, folder)
    };
    let trivial = build("trivial", "");
    let start = |program: &str| Command::new(program).stdin(Stdio::null()).status().unwrap();
    let row = |name: &str, stress: Stress, programs: &[&str]| {
        let stress = stress.with_seed(1).with_orphans_ended(true).with_count(SMALL_CASES);
        let small = || {
            let report = stress.run(&Budget::new().with_jobs(1)).unwrap();
            assert_eq!(report.verdict(), Verdict::Accepted);
        };
        let bare = || (0..SMALL_CASES).for_each(|_| programs.iter().for_each(|p| _ = start(p)));
        let (with_kit, without) = pair(Clock::Processor, small, bare);
        let own = (with_kit - without) / SMALL_CASES as f64;
        let (starting, _) = pair(Clock::Wall, || start(&trivial), || ());
        let share = own / starting;
        println!("| {name} | {} | {} | {share:.2} | under 0.2 |", show(own), show(starting));
    };

    if wanted("stress with a jury") {
        let numbers = r#"if (n < 2) return 0; srand(atoi(words[1])); puts("20");
            for (int i = 0; i < 20; i++) printf("%d%c", rand() % 1000, i < 19 ? ' ' : '\n');"#;
        let sum =
            r#"int sum = 0; while (scanf("%d", &n) == 1) sum += n; if (sum) printf("%d", sum);"#;
        let generator = build("generator", numbers);
        let sum = build("sum", sum);
        let jury = Jury::new().with_generator(&generator).with_reference(&sum);
        let programs = [&*generator, &sum, &sum, &trivial, &trivial];
        row("stress with a jury", Stress::against(jury.clone(), [&sum]), &programs[..3]);
        let full = Stress::against(jury.with_validator(&trivial).with_checker(&trivial), [&sum]);
        row("stress with a jury, a validator and a checker", full, &programs);
    }
}

fn compile(source: &Path, folder: &Path) -> String {
    let program = folder.join(source.file_stem().unwrap());
    let built = Command::new("cc").arg("-O2").arg("-o").arg(&program).arg(source).status();
    assert!(built.expect("a C compiler, `cc`, is needed").success());
    program.into_os_string().into_string().unwrap()
}
