//! Programs that misbehave get the right verdict, and leave nothing behind.

use serde_json::Value;

use crate::common::run;
use crate::programs::{solution, stress};

/// Runs a shell script, in which `$0` is a right solution, on the first two samples.
fn script(flags: &[&str], script: &str) -> Value {
    let flags = [&["--count", "2", "--shrink-time", "0"], flags].concat();
    stress("1194", &flags, &["sh", "-c", script, solution("1194")])
}

#[test]
fn each_misbehaviour_has_its_verdict() {
    let quick = &["--time-limit", "0.15"][..];
    for (flags, text, verdict, reason) in [
        (quick, "while :; do :; done", "time-limit", "0.15 s"),
        (quick, "sleep 60", "time-limit", "0.15 s"),
        (quick, "exec >&- 2>&-; trap '' TERM; sleep 60", "time-limit", "0.15 s"),
        (quick, "kill -STOP $$", "time-limit", "0.15 s"),
        (&[], "yes", "wrong-answer", "16 MiB of output"),
        (&[], "true", "wrong-answer", "the output ends"),
        (&[], "printf '\\377\\0'", "wrong-answer", "binary"),
        (&[], "\"$0\"; exit 3", "runtime-error", "exit code 3"),
        (&[], "kill -SEGV $$", "runtime-error", "SIGSEGV"),
    ] {
        let report = script(flags, text);
        assert_eq!(report["verdict"], verdict, "{text}");
        assert!(report["reason"].as_str().unwrap().contains(reason), "{report}");
        assert!(report["got"].as_str().unwrap().len() < 10_000);
    }
}

#[test]
fn noise_on_standard_error_is_no_failure_and_its_end_is_kept() {
    let noise = "yes | head -c 40000000 >&2; echo last >&2";
    assert_eq!(script(&[], &format!("{noise}; \"$0\""))["verdict"], "accepted");
    let report = script(&[], "yes | head -c 100000 >&2; echo last >&2; exit 1");
    assert!(report["stderr"].as_str().unwrap().ends_with("y\nlast\n"));
}

#[test]
fn a_program_that_cannot_start_is_bad_usage() {
    for program in ["no-such-program", "./Cargo.toml", "./src"] {
        let run = run(&["judge", "stress", "1194", "--", program], "");
        assert!(run.code == 2 && run.stderr.contains("cannot start"), "{run:?}");
    }
}

#[cfg(target_os = "linux")]
mod linux {
    use std::os::unix::process::ExitStatusExt;
    use std::path::Path;

    use moonring::Budget;
    use moonring::judge::{Stress, Verdict};
    use rustix::process::{Pid, Signal, kill_process};

    use super::{script, solution, stress};
    use crate::common::{heeding_signals, wait_for_exit, wait_until};
    use crate::problem;

    /// The processes that a script has listed in a file, and which of them still exist.
    fn listed(file: &Path) -> (usize, Vec<String>) {
        let list = std::fs::read_to_string(file).unwrap_or_default();
        let alive = list.lines().filter(|pid| Path::new("/proc").join(pid).exists());
        (list.lines().count(), alive.map(str::to_owned).collect())
    }

    #[test]
    fn a_hang_is_shrunk_and_confirmed() {
        let text = "grep -q '#' && sleep 60; \"$0\" < /dev/stdin";
        let flags = ["--time-limit", "0.5", "--shrink-time", "300"];
        let report = stress("1194", &flags, &["sh", "-c", text, solution("1194")]);
        assert_eq!((&report["verdict"], &report["minimal"]), (&"time-limit".into(), &true.into()));
        assert!(report["input"].as_str().unwrap().len() <= "3 1\n0\n#\n1\n".len(), "{report}");
    }

    #[test]
    fn a_runaway_allocator_is_stopped_even_in_a_child() {
        let report = script(&["--memory-limit", "32"], "yes | tr -d '\\n' | tail -n 1; true");
        assert_eq!(report["verdict"], "memory-limit");
    }

    #[test]
    fn our_own_memory_is_not_counted_as_the_programs() {
        let ballast = std::hint::black_box(vec![1_u8; 64 << 20]);
        let stress = Stress::new(problem("1194"), [solution("1194")]).with_count(4);
        let report = stress.with_memory_limit(ballast.len() / 2).run(&Budget::new()).unwrap();
        assert_eq!(report.verdict(), Verdict::Accepted);
    }

    #[test]
    fn children_are_ended_even_outside_the_group() {
        let list = tempfile::NamedTempFile::new().unwrap();
        let path = list.path().display();
        let text = format!(
            "sleep 60 & echo $! >> {path}; setsid sleep 60 & echo $! >> {path}; sleep 0.05; \"$0\""
        );
        assert_eq!(script(&[], &text)["verdict"], "accepted");
        assert_eq!(listed(list.path()), (4, vec![]));
    }

    #[test]
    fn an_interrupt_ends_the_programs_and_then_us() {
        let list = tempfile::NamedTempFile::new().unwrap();
        let text = format!("sleep 60 & printf '%s\\n' $$ $! >> {}; wait", list.path().display());
        let mut command = heeding_signals();
        command.args([
            "judge",
            "stress",
            "1194",
            "--time-limit",
            "50",
            "-j",
            "2",
            "--",
            "sh",
            "-c",
            &text,
        ]);
        let mut kit = command.stderr(std::process::Stdio::null()).spawn().unwrap();
        wait_until(&mut kit, "two programs run", || listed(list.path()).0 >= 4);
        kill_process(Pid::from_child(&kit), Signal::INT).unwrap();
        assert_eq!(wait_for_exit(&mut kit).signal(), Some(libc::SIGINT));
        assert_eq!(listed(list.path()), (4, vec![]));
    }
}
