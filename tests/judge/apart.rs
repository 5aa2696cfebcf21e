//! A solution sees neither the caller's variables nor the caller's folder.

use crate::folder::{Folder, sh};

/// A problem of three cases, whose answers are all 5.
fn fives(more: &[(&str, &str)]) -> Folder {
    let folder = Folder::with(more);
    for case in 1..=3 {
        folder.write(&format!("p/{case}.in"), format!("{case}\n"));
        folder.write(&format!("p/{case}.out"), "5\n");
    }
    folder
}

#[test]
fn a_solution_gets_only_the_variables_that_are_named() {
    let folder = fives(&[]);
    let ours = [("TOKEN", "private"), ("HOME", "/home/private"), ("SHARED", "yes")];
    for problem in ["p", "1194"] {
        let arguments =
            format!("{problem} --json --shrink-time 0 --env SHARED --env MORE=a=b -- env");
        let report = folder.run_in(&ours, &arguments.split(' ').collect::<Vec<_>>()).json();
        let seen = report["got"].as_str().unwrap();
        assert!(
            ["PATH=", "SHARED=yes", "MORE=a=b"].iter().all(|line| seen.contains(line)),
            "{seen}"
        );
        assert!(!seen.contains("=private") && !seen.contains("/home/private"), "{seen}");
        assert!(report["repeat"].as_str().unwrap().contains("--env SHARED --env 'MORE=a=b'"));
    }
}

#[test]
fn each_case_starts_in_an_empty_folder_that_is_not_the_callers() {
    let litter = sh("ls -A; echo lost > notes; mkdir made; touch ~/home $TMPDIR/temporary; echo 5");
    let folder = fives(&[("litter", &litter), ("notes", "mine")]);
    assert_eq!(folder.report("p -j 1 -- ./litter")["verdict"], "accepted");
    assert_eq!(std::fs::read_to_string(folder.path("notes")).unwrap(), "mine");
    assert_eq!(folder.path("").read_dir().unwrap().count(), 4);
}

#[test]
fn relative_paths_lead_where_they_did() {
    let folder = fives(&[
        ("src/main.py", "import helper; print(helper.FIVE)"),
        ("src/helper.py", "FIVE = 5"),
        ("bin/five", &sh("echo 5")),
        ("5", "5\n"),
        ("my answer", "5\n"),
    ]);
    let around = format!("../{}/5", folder.path("").file_name().unwrap().display());
    for command in [
        &["python3", "src/main.py"][..],
        &["src/main.py"],
        &["bin/five"],
        &["sh", "-c", "./bin/five >/dev/null; cat <5"],
        &["cat", "my answer"],
        &["cat", &around],
        &["echo", "5"],
    ] {
        let run = folder.run_in(&[], &[&["p", "--"], command].concat());
        assert_eq!(run.code, 0, "{command:?}: {run:?}");
    }
    assert_eq!(folder.run_in(&[("PATH", "bin")], &["p", "--", "five"]).code, 0);
    assert!(folder.path("src/helper.py").exists());
}
