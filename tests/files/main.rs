//! What `--out` does to the file that it names, and how reading keeps to its limits.
#![cfg(unix)]

#[path = "../common/mod.rs"]
mod common;
mod outside;

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::Path;

use common::{DEADLINE, Run, run};

const PROGRAM: &str = env!("CARGO_BIN_EXE_moonring");

/// Writes `2` and a line feed.
fn write_to(path: &Path) -> Run {
    run(&["xor", "rank", "--out", path.to_str().unwrap()], "10\n01\n")
}

/// A shell in which `$0` is the command.
fn shell(script: &str) -> assert_cmd::Command {
    let mut shell = assert_cmd::Command::new("sh");
    shell.args(["-c", script, PROGRAM]).timeout(DEADLINE);
    shell
}

fn text(path: impl AsRef<Path>) -> String {
    fs::read_to_string(path).unwrap()
}

#[test]
fn a_descriptor_is_written_to_and_its_file_keeps_what_it_had() {
    let folder = tempfile::tempdir().unwrap();
    symlink("/dev/stdout", folder.path().join("link")).unwrap();
    for (out, expected) in [
        ("/dev/stdout >> log", "old\n1\nrank 1 (1 x 1)\n"),
        ("/dev/stdout > log", "1\nrank 1 (1 x 1)\n"),
        ("link >> log", "old\n1\nrank 1 (1 x 1)\n"),
        ("/dev/stdout | cat >> log", "old\n1\nrank 1 (1 x 1)\n"),
        ("/dev/stderr 2>> log", "old\n1\n"),
        ("/dev/fd/3 3>> log", "old\n1\n"),
        ("/dev/null", "old\n"),
    ] {
        let script = format!("echo old > log; echo 1 | \"$0\" xor rank --out {out}");
        let output = shell(&script).current_dir(&folder).output().unwrap();
        assert!(output.status.success(), "{out}: {output:?}");
        assert_eq!(text(folder.path().join("log")), expected, "{out}");
    }
}

#[test]
fn a_link_is_followed_even_to_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    fs::create_dir(path("sub")).unwrap();
    for (link, target) in [("a", "sub/b"), ("sub/b", "../c"), ("round", "round"), ("lost", "no/d")]
    {
        symlink(target, path(link)).unwrap();
    }
    for _ in 0..2 {
        assert_eq!(write_to(&path("a")).code, 0);
        assert!(path("a").is_symlink() && path("sub/b").is_symlink());
        assert_eq!(text(path("c")), "2\n");
        fs::write(path("c"), "1").unwrap();
    }
    for (name, cause) in
        [("round", "circle"), ("lost", "folder does not exist"), ("sub", "directory")]
    {
        let run = write_to(&path(name));
        assert!(run.code == 2 && run.stderr.contains(cause), "{run:?}");
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 5);
}

#[test]
fn a_file_keeps_its_permissions_and_a_read_only_one_its_contents() {
    let file = tempfile::NamedTempFile::new().unwrap();
    for (mode, code, contents) in [(0o640, 0, "2\n"), (0o444, 2, "1")] {
        fs::write(&file, "1").unwrap();
        fs::set_permissions(&file, fs::Permissions::from_mode(mode)).unwrap();
        let run = write_to(file.path());
        assert_eq!((run.code, run.stderr.contains("read-only")), (code, code == 2), "{run:?}");
        let kept = file.path().metadata().unwrap().permissions().mode() & 0o777;
        assert_eq!((kept, text(&file).as_str()), (mode, contents));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_signal_while_writing_leaves_the_folder_as_it_was() {
    use common::{heeding_signals, wait_for_exit, wait_until};
    use rustix::process::{Pid, Signal, kill_process};
    let folder = tempfile::tempdir().unwrap();
    let root = folder.path().canonicalize().unwrap();
    let out = folder.path().join("levels.txt");
    let earlier = run(&["maze", "generate", "--rows", "9", "--columns", "9"], "").stdout;
    fs::write(&out, &earlier).unwrap();
    for signal in [Signal::INT, Signal::TERM, Signal::KILL] {
        let mut command = heeding_signals();
        command.args(["maze", "generate", "--rows", "9", "--columns", "9", "--count", "100000000"]);
        let mut child = command.args(["-j", "1", "--out"]).arg(&out).spawn().unwrap();
        let descriptors = format!("/proc/{}/fd", child.id());
        let is_draft = |path: &Path| {
            path.read_link()
                .is_ok_and(|file| file.starts_with(&root) && !file.ends_with("levels.txt"))
        };
        wait_until(&mut child, "a draft is open", || {
            fs::read_dir(&descriptors).unwrap().flatten().any(|entry| is_draft(&entry.path()))
        });
        kill_process(Pid::from_child(&child), signal).unwrap();
        assert_eq!(wait_for_exit(&mut child).code(), None);
        assert_eq!((root.read_dir().unwrap().count(), &text(&out)), (1, &earlier));
    }
}

#[test]
fn reading_an_endless_stream_keeps_to_the_time_limit() {
    let script = "yes 1 | \"$0\" game solve --time-limit 0 --memory-limit 64";
    let output = shell(script).output().unwrap();
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(3) && errors.contains("time limit"), "{output:?}");
}

#[test]
fn writing_that_is_cancelled_leaves_the_file_as_it_was() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, "1").unwrap();
    let matrix: moonring::xor::Matrix = ("1".repeat(2000) + "\n").repeat(2000).parse().unwrap();
    let saved = matrix.save(&file, None, &moonring::Budget::new().with_cancellation(|| true));
    let cancelled = moonring::ErrorKind::Exhausted(moonring::Exhausted::Cancelled);
    assert_eq!((saved.unwrap_err().kind(), text(&file).as_str()), (cancelled, "1"));
}
