//! No answer rests on a guess unsaid, and the command prints the library's reports.

use moonring::Budget;
use moonring::maze::{Level, Options, Question};
use serde_json::json;

use super::{maze, put};

const LADDER: &str = "digraph { start -> exit [label=ladder]; start [key=a] }";

fn questions() -> [(&'static str, Vec<&'static str>, Question); 5] {
    [
        ("solve", vec![], Question::solve(Options::new())),
        ("audit", vec![], Question::audit(Options::new(), &[])),
        ("verify", vec!["--route", "start exit"], Question::verify("start exit")),
        ("fix", vec![], Question::fix()),
        ("key-logic", vec!["--key", "a"], Question::key_logic("a")),
    ]
}

#[test]
fn every_command_opens_with_unconfirmed_until_it_may_assume() {
    for (command, flags, _) in questions() {
        let open = maze(command, &flags, LADDER);
        assert!(
            open.code == 3 && open.stdout.starts_with("standard input: unconfirmed"),
            "{open:?}"
        );
        assert_eq!(maze(&format!("{command} --json"), &flags, LADDER).json()["unconfirmed"], true);
        let assumed = maze(&format!("{command} --assume"), &flags, LADDER);
        assert!(assumed.code == 0 && !assumed.stdout.contains("unconfirmed"), "{assumed:?}");
        assert_eq!(maze(&format!("{command} --strict"), &flags, LADDER).code, 2);
    }
}

#[test]
fn the_command_prints_the_librarys_report() {
    for (command, flags, question) in questions() {
        let report = question.ask(Level::parse(LADDER).unwrap(), &Budget::new()).unwrap();
        let run = maze(&format!("{command} --json"), &flags, LADDER);
        let mut printed = run.json();
        assert_eq!(printed.as_object_mut().unwrap().remove("file"), Some(json!("-")));
        assert_eq!((printed, run.code), (json!(report), report.exit_code().into()));
    }
}

#[test]
fn a_batch_its_pictures_and_its_annotations_keep_unconfirmed_levels_apart() {
    let folder = tempfile::tempdir().unwrap();
    let files = [put(&folder, "a.dot", LADDER), put(&folder, "b.txt", "01")];
    let out = folder.path().to_str().unwrap();
    let run = maze("audit --annotate github --svg", &[out, &files[0], &files[1]], "");
    assert!(run.code == 3 && run.stdout.ends_with("2 levels: 1 sound, 1 unconfirmed\n"), "{run:?}");
    assert!(run.stdout.contains("::error file=") && run.stdout.contains("title=unconfirmed::"));
    assert!(std::fs::read_to_string(folder.path().join("a.svg")).unwrap().contains("unconfirmed"));
    let object = maze("audit --json", &[], LADDER).json();
    let verdicts = [&object["status"], &object["verdict"], &object["verdict_if_assumed"]];
    assert_eq!(verdicts, ["solved", "unconfirmed", "sound"]);
}
