//! `judge gen`, and the cases that it shares with `judge stress`.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use moonring::Budget;
use moonring::judge::TestSet;

use crate::common::run;
use crate::problem;

fn contents(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let entries = fs::read_dir(folder).unwrap().map(Result::unwrap);
    entries
        .map(|file| (file.file_name().into_string().unwrap(), fs::read(file.path()).unwrap()))
        .collect()
}

#[test]
fn any_count_gives_that_many_cases() {
    for count in 0..12 {
        let folder = tempfile::tempdir().unwrap();
        let set = TestSet::new(problem("1194")).with_seed(count as u64).with_count(count);
        set.write(&folder, &Budget::new()).unwrap();
        assert_eq!(
            contents(folder.path()).values().filter(|file| !file.is_empty()).count(),
            2 * count
        );
    }
}

#[test]
fn force_replaces_tests_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("sample-2.out"), "1. my notes\n").unwrap();
    let before = contents(folder.path());
    let out = folder.path().to_str().unwrap();
    let run = run(&["judge", "gen", "1194", "--count", "4", "--force", "--out", out], "");
    assert!(run.code == 2 && run.stderr.contains("sample-2.out: this is not a test"), "{run:?}");
    assert_eq!(contents(folder.path()), before);
}

#[cfg(unix)]
#[test]
fn an_interrupt_leaves_whole_cases_and_no_draft() {
    use std::os::unix::process::ExitStatusExt;

    use rustix::process::{Pid, Signal, kill_process};

    use crate::common::{heeding_signals, wait_for_exit, wait_until};

    for _ in 0..5 {
        let folder = tempfile::tempdir().unwrap();
        let mut command = heeding_signals();
        command.args(["judge", "gen", "1194", "--count", "20000", "-j", "4", "--out"]);
        let mut kit = command.arg(folder.path()).spawn().unwrap();
        wait_until(&mut kit, "it writes", || folder.path().read_dir().unwrap().count() > 10);
        kill_process(Pid::from_child(&kit), Signal::INT).unwrap();
        assert_eq!(wait_for_exit(&mut kit).signal(), Some(libc::SIGINT));
        let files = contents(folder.path());
        for name in files.keys() {
            let stem = name.split('.').next().unwrap();
            let answer = problem("1194").solve(&files[&format!("{stem}.in")][..]).unwrap();
            assert_eq!(answer.as_bytes(), files[&format!("{stem}.out")]);
        }
    }
}

#[test]
fn a_seed_gives_one_set_and_nothing_is_replaced_unasked() {
    let root = tempfile::tempdir().unwrap();
    let generate = |folder: &str, flags: &[&str]| {
        let folder = root.path().join(folder);
        let arguments =
            ["judge", "gen", "1194", "--count", "30", "--out", folder.to_str().unwrap()];
        (run(&[&arguments, flags].concat(), "").code, contents(&folder))
    };
    let (code, first) = generate("one/two", &["--seed", "3", "--jobs", "1"]);
    assert_eq!((code, first.len()), (0, 60));
    assert_eq!(first["sample-01.in"], b"1 7\nf0.F..1\n");
    assert_eq!(generate("other", &["--seed", "3", "--jobs", "3"]), (0, first.clone()));

    fs::remove_file(root.path().join("other/sample-01.in")).unwrap();
    let (code, kept) = generate("other", &["--seed", "4"]);
    assert_eq!((code, kept.len()), (2, 59));
    assert!(kept.iter().all(|(name, bytes)| first[name] == *bytes));
    let (code, replaced) = generate("other", &["--seed", "4", "--force"]);
    assert!(code == 0 && replaced.len() == 60 && replaced != first);
}

#[cfg(unix)]
#[test]
#[ignore = "needs `oj`, from the Python package online-judge-tools"]
fn oj_runs_a_set_as_it_is() {
    let root = tempfile::tempdir().unwrap();
    let own = Path::new(env!("CARGO_MANIFEST_DIR")).join(".venv/bin/oj");
    let oj = if own.exists() { own } else { "oj".into() };

    // oj asks the network for its own updates unless its cache says that it just has.
    let fresh = serde_json::json!({ "time": u32::MAX, "version": "0.0.0" });
    let versions =
        serde_json::json!({ "online-judge-tools": fresh, "online-judge-api-client": fresh });
    for cache in ["online-judge-tools", "Library/Caches/online-judge-tools"] {
        fs::create_dir_all(root.path().join(cache)).unwrap();
        fs::write(root.path().join(cache).join("pypi.json"), versions.to_string()).unwrap();
    }
    for (id, mistake) in [("1194", "KEY_ADDED"), ("32233", "TWO_SWAPS_AT_MOST")] {
        let folder = root.path().join(id).join("test");
        let arguments = ["judge", "gen", id, "--count", "24", "--out", folder.to_str().unwrap()];
        assert_eq!(run(&arguments, "").code, 0);
        for (argument, summary) in [("", "test success: 24 cases"), (mistake, "test failed")] {
            let mut command = assert_cmd::Command::new(&oj);
            command.timeout(crate::common::DEADLINE);
            command.current_dir(root.path().join(id)).env("XDG_CACHE_HOME", root.path());
            if cfg!(target_os = "macos") {
                command.env("HOME", root.path());
            }
            let solution = format!("'{}' {argument}", crate::programs::solution(id));
            let checker = format!("'{}' judge check {id}", env!("CARGO_BIN_EXE_moonring"));
            command.args(["test", "--command", &solution, "--judge-command", &checker]);
            let output = command.output().expect("oj is in .venv/bin or on PATH");
            let log =
                String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
            assert!(log.contains(summary) && !log.contains("GET:"), "{log}");
            assert_eq!(output.status.success(), argument.is_empty());
        }
    }
}
