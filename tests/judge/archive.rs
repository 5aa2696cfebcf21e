//! The languages and limits in folders of the testcase.ac archive.

use crate::folder::{Folder, sh};

#[test]
fn a_file_that_is_tagged_pypy3_runs_under_pypy_or_the_report_says_so() {
    let folder = Folder::with(&[
        ("p/metadata.yaml", "codes:\n  correct_b.py: pypy3\n"),
        ("p/a.in", "1\n"),
        ("p/correct_a", &sh("echo 5")),
        ("p/correct_b.py", "print(5)"),
        ("with/pypy3", &sh("echo ran >> \"${0%/*}/calls\"; echo 5")),
        ("without/python3", &sh("echo 5")),
    ]);
    let report = |path: &str, command: &[&str]| {
        let arguments = [&["p", "--json", "--reference", "p/correct_a", "--"], command].concat();
        folder.run_in(&[("PATH", path)], &arguments).json()
    };
    assert_eq!(report("with:without", &["p/correct_b.py"])["notes"], serde_json::json!([]));
    assert_eq!(std::fs::read_to_string(folder.path("with/calls")).unwrap(), "ran\nran\n");
    for command in [&["p/correct_b.py"][..], &["python3", "p/correct_b.py"]] {
        let report = report("without", command);
        let note = report["notes"][0].as_str().unwrap();
        assert!(
            note.starts_with("p/correct_b.py is meant for PyPy") && note.contains("python3"),
            "{note}"
        );
    }
}

#[test]
fn the_reference_is_one_that_this_machine_can_run() {
    let folder = Folder::with(&[
        ("p/testcase_1.txt", "1\n"),
        ("p/correct_a.go", ""),
        ("p/correct_b.java", ""),
    ]);
    let run = || folder.run_in(&[("JAVAC", "no-such-javac")], &["p", "--", "echo", "5"]);
    let refusal = run();
    assert!(
        refusal.code == 2 && refusal.stderr.contains("correct_a.go: the reference cannot be used")
    );
    assert!(refusal.stderr.contains("in Go"), "{refusal:?}");
    folder.write("p/correct_c.py", "print(5)");
    assert_eq!(run().code, 0);
}

#[test]
fn slow_languages_get_baekjoons_further_time() {
    let folder = Folder::with(&[("python3", &sh("sleep 0.3; echo 5"))]);
    for problem in ["boj/1", "other/1"] {
        folder.write(&format!("{problem}/metadata.yaml"), "timeLimitMs: 100\n");
        folder.write(&format!("{problem}/a.in"), "1\n");
        folder.write(&format!("{problem}/a.out"), "5\n");
    }
    assert_eq!(folder.report("boj/1 -- ./python3")["verdict"], "accepted");
    for arguments in
        ["other/1 -- ./python3", "boj/1 -- sleep 60", "boj/1 --time-limit 0.1 -- ./python3"]
    {
        assert_eq!(folder.report(arguments)["reason"], "it took more than 0.1 s", "{arguments}");
    }
}

#[test]
#[ignore = "needs Node"]
fn javascript_is_a_language_too() {
    let folder =
        Folder::with(&[("p/a.in", "1\n"), ("p/correct.js", "console.log(5)"), ("a.js", "(")]);
    assert_eq!(folder.report("p -- echo 6")["expected"], "5\n");
    folder.assert_refuses("p -- a.js", &["a.js: compile error", "SyntaxError"]);
}
