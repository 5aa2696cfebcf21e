//! Paired timing: both sides run in turn in one process, and the figure is their ratio.
//!
//! `cargo bench -- WORD` runs the rows whose names contain WORD.
#![allow(dead_code, reason = "each benchmark uses a part")]

use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use cpu_time::ProcessTime;

/// What is counted.
#[derive(Clone, Copy)]
pub(crate) enum Clock {
    /// This process's processor time, which other programs disturb least. For one thread.
    Processor,
    /// Elapsed time. For several threads or processes.
    Wall,
}

impl Clock {
    /// Seconds for one of `repeats` calls.
    fn time<T>(self, repeats: usize, work: &mut impl FnMut() -> T) -> f64 {
        let wall = Instant::now();
        let processor = ProcessTime::now();
        for _ in 0..repeats {
            black_box(work());
        }
        let taken = match self {
            Self::Processor => processor.elapsed(),
            Self::Wall => wall.elapsed(),
        };
        taken.as_secs_f64() / repeats as f64
    }
}

/// Whether the command line asks for this row. Ask before preparing large inputs.
pub(crate) fn wanted(name: &str) -> bool {
    let words: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    words.is_empty() || words.iter().any(|word| name.contains(word.as_str()))
}

/// Starts a Markdown table.
pub(crate) fn heading(title: &str, baseline: &str) {
    println!("\n| {title} | moonring | {baseline} | ratio | target |");
    println!("| --- | ---: | ---: | ---: | ---: |");
}

/// Prints a row with how many times faster `ours` is than `baseline` on one thread, and gives
/// that ratio.
pub(crate) fn compare<A, B>(
    name: &str,
    target: &str,
    ours: impl FnMut() -> A,
    baseline: impl FnMut() -> B,
) -> Option<f64> {
    compare_by(Clock::Processor, name, target, ours, baseline)
}

/// [`compare`] by either clock.
pub(crate) fn compare_by<A, B>(
    clock: Clock,
    name: &str,
    target: &str,
    ours: impl FnMut() -> A,
    baseline: impl FnMut() -> B,
) -> Option<f64> {
    wanted(name).then(|| {
        let (ours, baseline) = pair(clock, ours, baseline);
        let ratio = baseline / ours;
        let digits = if ratio < 10.0 { 2 } else { usize::from(ratio < 100.0) };
        println!("| {name} | {} | {} | {ratio:.digits$} | {target} |", show(ours), show(baseline));
        ratio
    })
}

/// The median seconds of each side, over rounds that alternate for about two seconds. A side
/// that takes longer than that runs once or twice.
pub(crate) fn pair<A, B>(
    clock: Clock,
    mut first: impl FnMut() -> A,
    mut second: impl FnMut() -> B,
) -> (f64, f64) {
    let mut times = [vec![clock.time(1, &mut first)], vec![clock.time(1, &mut second)]];
    let repeats = times.each_ref().map(|time| (0.01 / time[0].max(1e-8)).ceil() as usize);
    let start = Instant::now();
    while times[0].len() < 3 || (start.elapsed() < Duration::from_secs(2) && times[0].len() < 41) {
        if times[0][0] < 20.0 {
            times[0].push(clock.time(repeats[0], &mut first));
        } else {
            break;
        }
        if times[1].iter().sum::<f64>() < 5.0 {
            times[1].push(clock.time(repeats[1], &mut second));
        }
    }
    let [first, second] = times.map(|mut times| {
        times.sort_by(f64::total_cmp);
        times[(times.len() - 1) / 2]
    });
    (first, second)
}

/// Seconds, in the unit that suits them.
pub(crate) fn show(seconds: f64) -> String {
    match seconds {
        ..1e-3 => format!("{:.1} µs", seconds * 1e6),
        ..1.0 => format!("{:.2} ms", seconds * 1e3),
        _ => format!("{seconds:.2} s"),
    }
}

/// The peak resident memory, in MB, of this program run again with `--peak NAME`, where it must
/// do that piece of work alone and call [`report_peak`]. Linux only.
pub(crate) fn peak_of(name: &str) -> Option<f64> {
    let mut again = std::process::Command::new(std::env::current_exe().ok()?);
    let output = again.args(["--peak", name]).output().ok()?;
    String::from_utf8(output.stdout).ok()?.trim().parse().ok()
}

/// The NAME of `--peak NAME`.
pub(crate) fn peak_asked() -> Option<String> {
    std::env::args().skip_while(|word| word != "--peak").nth(1)
}

/// Prints this process's peak resident memory in MB.
pub(crate) fn report_peak() {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let field = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
    if let Some(kib) = field.and_then(|field| field.replace("kB", "").trim().parse::<f64>().ok()) {
        println!("{}", kib * 1024.0 / 1e6);
    }
}

/// A file or folder of outside data, where it is present.
pub(crate) fn shared(path: &str) -> Option<PathBuf> {
    let roots = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().skip(1).take(2);
    roots.map(|root| root.join("shared/data").join(path)).find(|path| path.exists())
}

/// What some work gives, and its seconds of processor time.
pub(crate) fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = ProcessTime::now();
    (work(), start.elapsed().as_secs_f64())
}
