use serde_json::json;

use super::{SPENDTHRIFT, hard_level, maze};

#[test]
fn the_object_has_the_contracts_fields_in_order() {
    let run = maze("audit --json", &[], "a0A1b");
    let line = concat!(
        r#"{"file":"-","goal":"exit","status":"solved","steps":4,"route":"LRRR","verdict":"flawed","#,
        r#""soft_lock":null,"unreachable_keys":[{"name":"b","at":[0,4]}],"required_keys":["a"],"#,
        r#""required_doors":[{"name":"a","at":[0,2]}],"spheres":[[{"name":"a","at":[0,0]}]],"#,
        r#""backtracking":1}"#,
    );
    assert_eq!((run.code, run.stdout.trim_end()), (1, line));
}

#[test]
fn on_a_graph_places_are_names() {
    let graph = "digraph { a [label=s]; b [label=k]; c [label=t]; a -> b; b -> c [label=k] }";
    let object = maze("audit --json --legend vglc", &[], graph).json();
    assert_eq!(object["required_doors"][0]["at"], json!(["b", "c"]));
    assert_eq!(object["spheres"][0][0]["at"], "b");
}

#[test]
fn a_soft_lock_is_shown_with_its_walk() {
    let object = maze("audit --json", &SPENDTHRIFT, "").json();
    let soft_lock = json!({
        "steps": 13, "route": "RRRRLLLLDDRRD", "from": [3, 3], "to": [4, 3],
        "lost": [
            { "what": "key", "name": "small", "at": [3, 11] },
            { "what": "exit", "name": "exit", "at": [3, 17] },
        ],
        "cause": "spending a key small here leaves none for the 2 doors before the exit",
    });
    assert_eq!(object["soft_lock"], soft_lock);
    let report = maze("audit", &SPENDTHRIFT, "").stdout;
    assert!(report.lines().next().unwrap().ends_with("but with a soft-lock"), "{report}");
    assert!(report.contains("spends a key on door small at row 5, column 4"), "{report}");
}

#[test]
fn only_allowed_flaws_pass() {
    let code = |words: &str, level| maze(words, &["--legend", "generated"], level).code;
    let both = ".+0$+1a";
    assert_eq!(code("audit", "0$+1"), 0);
    assert_eq!(code("audit", both), 1);
    assert_eq!(code("audit --allow soft-lock", both), 1);
    assert_eq!(code("audit --allow unreachable-keys", both), 1);
    assert_eq!(code("audit --allow soft-lock,unreachable-keys", both), 0);
    assert_eq!(code("audit --allow soft-lock --allow unreachable-keys", both), 0);
    assert_eq!(code("audit --allow soft-lock,unreachable-keys", "0+1"), 1);
    assert_eq!(code("audit --allow everything", "01"), 2);
}

#[test]
fn unfinished_fields_do_not_look_like_none() {
    let slow = maze("audit --json --time-limit 0.1", &[], &hard_level());
    assert_eq!((slow.code, &slow.json()["backtracking"]), (3, &json!("unknown")));
    let unread = maze("audit --json --memory-limit 0", &[], "01");
    assert_eq!((unread.code, &unread.json()["soft_lock"]), (3, &json!("unknown")));
}

const PITS: &str = ".←0$+1\n##↓###\n##.###";

#[test]
fn a_quick_audit_leaves_out_what_is_required() {
    let run = maze("audit --quick --json --legend generated", &[], PITS);
    let object = run.json();
    assert_eq!(
        (run.code, &object["verdict"], &object["shortest"]),
        (1, &json!("flawed"), &json!(false))
    );
    assert_eq!(object["soft_lock"]["shortest"], false);
    assert!(
        object
            .get("required_keys")
            .or(object.get("required_doors"))
            .or(object.get("reason"))
            .is_none()
    );
    assert!(maze("solve --quick", &[], "0.1").stdout.contains("solved in at most 2 steps"));
}

#[test]
fn accepted_steps_pass_and_new_ones_do_not() {
    let known = tempfile::NamedTempFile::new().unwrap();
    let listed = maze("audit --all-soft-locks --json --legend generated", &[], PITS);
    assert_eq!(listed.json()["fatal_steps"].as_array().unwrap().len(), 2);
    assert_eq!((listed.code, &listed.json()["fatal_steps_complete"]), (1, &json!(true)));
    std::fs::write(&known, &listed.stdout).unwrap();
    let accepting = |level: &str| {
        maze("audit --legend generated --accept", &[known.path().to_str().unwrap()], level)
    };
    assert_eq!(accepting(PITS).code, 0);
    let worse = accepting(".←0$+1\n##↓↓##\n##..##");
    assert!(
        worse.code == 1 && worse.stdout.contains("from row 1, column 4 to row 2, column 4"),
        "{worse:?}"
    );
    std::fs::write(&known, "{}").unwrap();
    assert!(accepting(PITS).stderr.contains("line 1, column 1: this is not what an audit"));
}

#[test]
fn annotations_have_a_place_and_keep_names_as_text() {
    let run = maze(
        "audit --all-soft-locks --annotate github --legend generated",
        &[],
        &format!("\n{PITS}"),
    );
    assert!(
        run.stdout.contains("\n::error file=-,line=2,col=2,title=soft-lock::the step from"),
        "{run:?}"
    );
    let rooms = json!({
        "version": 2,
        "rooms": [{ "name": "a", "start": true, "exit": true }, { "name": "b", "holds": { "%\n::x": 1 } }],
        "passages": [],
    });
    let run = maze("audit --annotate github --json", &[], &rooms.to_string());
    assert!(run.stderr.lines().count() == 1 && run.stderr.contains("key %25%0A::x"), "{run:?}");
    assert_eq!(run.json()["verdict"], "flawed");
}

#[cfg(unix)]
#[test]
fn no_name_of_a_file_starts_a_workflow_command() {
    let folder = tempfile::tempdir().unwrap();
    let names = ["::stop-commands::x", " ::add-mask::x", "a\n::error::x", "##[error]x", "\x1b[2J"];
    for (index, name) in names.iter().enumerate() {
        std::fs::write(folder.path().join(name), ["01a", "?"][index % 2]).unwrap();
    }
    for flags in [&[][..], &["--json"], &["--full"], &["--json", "--legend", "##[error]x"]] {
        let words = [&["maze", "audit", "--annotate", "github"], flags, &names].concat();
        let output = crate::common::moonring(&words).current_dir(&folder).output().unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(!text.contains("##[") && !text.contains('\x1b'), "{text}");
        let commands = text.lines().filter(|line| line.trim_start().starts_with("::"));
        let commands: Vec<_> = commands.collect();
        assert!(commands.iter().all(|line| line.starts_with("::error file=")), "{text}");
        assert_eq!(commands.len(), if flags.contains(&"--legend") { 0 } else { names.len() });
    }
}

#[test]
fn fixes_and_key_logic_have_the_contracts_fields() {
    let fix = |level| maze("fix --json --legend generated", &[], level);
    assert_eq!(fix("1.0→..").json()["fixes"], json!([[{ "edit": "two-way", "at": [0, 3] }]]));
    assert_eq!(fix("0.+1").json()["fixes"].as_array().unwrap().len(), 2);
    assert_eq!([fix("0.+1"), fix("01"), fix("0####1")].map(|run| run.code), [0, 0, 1]);
    let logic = maze("key-logic --key small --json --legend generated", &[], ".+0$+1").json();
    assert_eq!(logic["places"], json!([{ "at": [0, 3], "keys": 0 }, { "at": [0, 5], "keys": 2 }]));
    assert!(
        maze("key-logic --key smal --legend generated", &[], "0$+1")
            .stderr
            .contains("did you mean `small`")
    );
}
