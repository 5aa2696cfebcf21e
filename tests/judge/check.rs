//! `judge check` and `judge validate`.

use std::fs;

use moonring_testing::as_people_save_it;

use crate::common::{Run, run};

fn check(id: &str, contents: &[&str]) -> Run {
    let folder = tempfile::tempdir().unwrap();
    let paths = ["in", "out", "ans"].map(|name| folder.path().join(name).display().to_string());
    let mut arguments = vec!["judge", "check", id];
    for (path, text) in paths.iter().zip(contents) {
        fs::write(path, text).unwrap();
        arguments.push(path);
    }
    run(&arguments, "")
}

#[test]
fn outputs_get_testlibs_codes_and_a_cause() {
    let tori = "4\n8 10 10 10\n";
    let level = "1 3\n0.1\n";
    for (id, files, code, cause) in [
        ("32233", &[tori, "Y\n1\n2\n", "Y\n1\n3\n"][..], 0, "ok"),
        ("32233", &[tori, "Y 3 4 2 3"], 0, "ok"),
        ("32233", &["2\n9 9\n", "Y\r\n0"], 0, "ok"),
        ("32233", &["1\n5\n", "N\n"], 0, "ok"),
        ("32233", &[tori, "Y\n3\n2 3 3\n"], 1, "index 3 is repeated"),
        ("32233", &[tori, "Y\n1\n0\n"], 1, "index 0 is out of range"),
        ("32233", &[tori, "Y\n1\n5\n"], 1, "index 5 is out of range"),
        ("32233", &[tori, "Y\n-1\n"], 1, "count -1 is out of range"),
        ("32233", &[tori, "Y\n9000000000000000000\n"], 1, "out of range"),
        ("32233", &[tori, "Y\n2\n2 3\n"], 1, "the XOR is 6, not 0"),
        ("32233", &[tori, "N\n"], 1, "a set of 1 swap works"),
        ("32233", &["1\n5\n", "Y\n0\n"], 1, "no set of swaps works"),
        ("32233", &[tori, "Y\n2\n2\n"], 2, "the count disagrees"),
        ("32233", &[tori, "Y\n1\n2 3\n"], 2, "the count disagrees"),
        ("32233", &[tori, "Y\n1\n2\ndone\n"], 2, "trailing text"),
        ("32233", &[tori, "YES\n1\n2\n"], 2, "found `YES`"),
        ("32233", &[tori, ""], 2, "the output ends"),
        ("32233", &[tori, "Y\n1\n2\n", "N\n"], 3, "the jury's answer"),
        ("32233", &["2\n8\n", "N\n"], 3, "the input is not valid"),
        ("1194", &[level, "2", "2\n"], 0, "ok"),
        ("1194", &[level, "-1\n"], 1, "expected 2, but found -1"),
        ("1194", &[level, "02\n"], 2, "found `02`"),
        ("1194", &[level, "2 2\n"], 2, "trailing text"),
        ("1194", &[level, "3\n", "3\n"], 3, "the jury's answer"),
    ] {
        let run = check(id, files);
        assert!(run.code == code && run.stderr.contains(cause), "{files:?}: {run:?}");
    }
}

#[test]
fn a_missing_file_is_blamed_on_its_owner() {
    assert_eq!(run(&["judge", "check", "1194", "-", "missing"], "1 2\n01\n").code, 2);
    assert_eq!(run(&["judge", "check", "1194", "missing", "-"], "1\n").code, 3);
}

#[test]
fn kattis_gets_its_codes_and_its_message() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).display().to_string();
    fs::write(path("in"), "4\n8 10 10 10\n").unwrap();
    for (answer, output, code, message) in [
        ("Y 1 2", "Y 1 3", 42, "ok"),
        ("", "Y 1 3", 42, "ok"),
        ("Y 1 2", "Y 2 3 3", 43, "repeated"),
        ("Y 1 2", "what", 43, "`what`"),
        ("N", "Y 1 3", 3, "jury"),
    ] {
        fs::write(path("ans"), answer).unwrap();
        let arguments =
            ["judge", "check", "32233", "--kattis", &path("in"), &path("ans"), &path("")];
        assert_eq!(run(&arguments, output).code, code, "{output}");
        assert!(fs::read_to_string(path("judgemessage.txt")).unwrap().contains(message));
    }
}

#[test]
fn wrong_arguments_are_not_blamed_on_the_contestant() {
    for files in [&[][..], &["-"], &["a", "b", "c", "d", "e"], &["--kattis", "a", "b"]] {
        let run = run(&[&["judge", "check", "1194"], files].concat(), "");
        assert!(run.code == 3 && run.stderr.contains("INPUT"), "{files:?}: {run:?}");
    }
    for call in
        ["", " 1195 a b c", " 1194 a -x c", " 1194 a b --group", " 1194 a b c --kattis -appes"]
    {
        let call = format!("judge check{call}");
        assert_eq!(run(&call.split(' ').collect::<Vec<_>>(), "").code, 3, "{call}");
    }
    assert_eq!(run(&["judge", "check", "--help"], "").code, 0);
}

#[test]
fn what_judges_add_to_the_arguments_is_understood() {
    let folder = tempfile::tempdir().unwrap();
    let [input, answer, report, feedback] =
        ["in", "ans", "report", ""].map(|name| folder.path().join(name).display().to_string());
    fs::write(&input, "1 2\n01\n").unwrap();
    fs::write(&answer, "1\n").unwrap();
    let check = |rest: &[&str], output| {
        run(&[&["judge", "check", "1194", &input], rest].concat(), output).code
    };
    assert_eq!(check(&["-", &answer, "--testset", "tests", "--group", "1"], "1"), 0);
    assert_eq!(check(&[&answer, &feedback, "--kattis", "float_tolerance", "1e-6"], "1"), 42);
    for (output, code, element) in [
        ("1", 0, r#"<result outcome="accepted">ok</result>"#),
        ("2", 1, r#"<result outcome="wrong-answer">expected 1, but found 2</result>"#),
        ("<&", 2, "found `&#60;&#38;`</result>"),
    ] {
        assert_eq!(check(&["-", &answer, &report, "-appes"], output), code);
        assert!(fs::read_to_string(&report).unwrap().contains(element), "{output}");
    }
}

#[test]
fn further_arguments_are_taken_wherever_they_stand() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("in"), "1 2\n01\n").unwrap();
    fs::write(folder.path().join("ans"), "1\n").unwrap();
    let valid = "1 2\n01\n";
    let invalid = "1 2\n00\n";
    for (call, input, code) in [
        ("validate 1194 in --testOverviewLogFileName log", "", 0),
        ("validate --testset tests --group -1 1194 --testCase 1 --testCaseFileName in", valid, 0),
        ("validate 1194 --testMarkupFileName=x --testOverviewLogFileName /dev/null", invalid, 3),
        ("validate 1194 in --testOverviewLogFileName in", "", 3),
        ("validate 1194 --kattis max_n=50 small --max-m 50 -x", valid, 42),
        ("validate --max-m 50 1194 max_n=50 --kattis", invalid, 43),
        ("validate 1194 --kattis in max_n=50", invalid, 42),
        ("check --group 1 1194 in --testset pretests - ans", "1", 0),
        ("check 1194 in - ans report -APPES --testset tests", "2", 1),
        ("check 1194 --kattis float_tolerance 1e-6 in ans . --strict -1", "1", 42),
        ("check 1194 in ans . case_sensitive --kattis", "2", 43),
    ] {
        let mut command = crate::common::moonring(&["judge"]);
        command.args(call.split(' ')).current_dir(&folder).write_stdin(input);
        assert_eq!(command.output().unwrap().status.code(), Some(code), "{call}");
    }
    let text = |name: &str| fs::read_to_string(folder.path().join(name)).unwrap();
    assert!(text("log").is_empty() && text("in") == valid && text("report").starts_with("<?xml"));
}

#[test]
fn a_report_never_replaces_an_input() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, "1\n").unwrap();
    let path = file.path().to_str().unwrap();
    assert_eq!(run(&["judge", "check", "1194", "-", path, path, path], "1 2\n01\n").code, 3);
    assert_eq!(fs::read_to_string(&file).unwrap(), "1\n");
}

#[test]
fn only_the_exact_form_is_valid() {
    for (id, clean) in [("1194", "2 2\n0a\nA1\n"), ("32233", "2\n8 10\n")] {
        assert_eq!(run(&["judge", "validate", id], clean).code, 0);
        assert_eq!(run(&["judge", "validate", id, "--kattis"], clean).code, 42);
        assert_eq!(run(&["judge", "validate", id, "--kattis"], "").code, 43);
        for (way, bytes) in as_people_save_it(clean) {
            assert_eq!(run(&["judge", "validate", id], bytes).code, 3, "{id}: {way}");
        }
    }
    for (id, input, message) in [
        ("32233", "2\n8\n10\n", "line 2, column 2: expected a space, but found a line feed"),
        ("32233", "1\n05\n", "line 2, column 1: expected `5`, but found `0`"),
        ("32233", "1\n5\n\n", "line 3, column 1: expected the end of the file"),
        ("32233", "1\n1\n", "line 2, column 1: `1` is too small"),
        ("1194", "1 2\r\n01\r\n", "line 1, column 4: expected a line feed, but found a carriage"),
        ("1194", "1 2\n0.\n", "no exit"),
    ] {
        let run = run(&["judge", "validate", id], input);
        assert!(run.code == 3 && run.stderr.contains(message), "{run:?}");
    }
}
