//! Interactive problems: who is at fault, whichever program ends first.

use crate::folder::{Folder, sh};

/// Sends the input's number, and wants its double.
const DOUBLE: &str = "read n < $1; echo $n; read reply || { echo no reply >&2; exit $NO; }; \
    [ \"$reply\" = $((2 * n)) ] || { echo bye; echo \"$reply is not it\" >&2; exit $NO; }; echo ok; exit $YES";
const RIGHT: &str = "read n; echo $((2 * n)); read ok";

fn problem() -> Folder {
    let kattis = sh(&format!("YES=42 NO=43; exec 2> ${{3}}judgemessage.txt; {DOUBLE}"));
    Folder::with(&[
        ("testlib/1.in", "21\n"),
        ("testlib/interactor", &sh(&format!("YES=0 NO=1; {DOUBLE}"))),
        ("kattis/problem.yaml", "validation: custom interactive\n"),
        ("kattis/data/secret/1.in", "21\n"),
        ("kattis/data/secret/1.ans", ""),
        ("kattis/output_validators/double/run", &kattis),
        ("right", &sh(RIGHT)),
    ])
}

#[test]
fn each_misbehaviour_has_its_verdict_and_its_dialogue() {
    let folder = problem();
    for (script, verdict, reason, dialogue) in [
        ("read n; echo 7", "wrong-answer", "7 is not it", "<21\n>7\n<bye\n"),
        ("read n; echo 7; read bye; exit 3", "wrong-answer", "7 is not it", "<21\n>7\n<bye\n"),
        ("read n; echo 7; while :; do :; done", "wrong-answer", "7 is not it", "<21\n>7\n<bye\n"),
        (
            "read n; echo 7; cat > /dev/null; echo 8",
            "wrong-answer",
            "7 is not it",
            "<21\n>7\n<bye\n",
        ),
        ("read n", "wrong-answer", "no reply", "<21\n"),
        ("read n; exec >&-; sleep 60", "wrong-answer", "no reply", "<21\n"),
        ("read n; kill -SEGV $$", "runtime-error", "SIGSEGV", "<21\n"),
        ("read n; echo 42; read ok; exit 3", "runtime-error", "exit code 3", "<21\n>42\n<ok\n"),
        ("read n; while :; do :; done", "time-limit", "0.4 s", "<21\n"),
        ("read n; echo 42; sleep 60", "time-limit", "0.4 s", "<21\n>42\n<ok\n"),
        ("read n; printf 42; read ok", "time-limit", "0.4 s", "<21\n>42\n"),
    ] {
        folder.write("a", sh(script));
        for kind in ["testlib", "kattis"] {
            let report = folder.report(&format!("{kind} --time-limit 0.4 -- ./a"));
            let found = (&report["verdict"], &report["dialogue"]);
            assert_eq!(found, (&verdict.into(), &dialogue.into()), "{script}: {report}");
            assert!(report["reason"].as_str().unwrap().contains(reason), "{script}: {report}");
            assert_eq!(report["hint"].is_string(), script.contains("printf"), "{script}: {report}");
        }
    }
    for kind in ["testlib", "kattis"] {
        assert_eq!(
            folder.run(&format!("{kind} -- ./right")).stdout,
            "accepted: passed 1 case (seed 1)\n"
        );
    }
}

#[test]
fn people_get_the_start_and_the_end_of_a_long_dialogue() {
    let folder = problem();
    folder.write(
        "testlib/interactor",
        sh("seq 200000; head -n 200000 > /dev/null; echo last; exit 1"),
    );
    let report = folder.report("testlib -- sh -c cat");
    assert_eq!(report["verdict"], "wrong-answer");
    let dialogue = report["dialogue"].as_str().unwrap();
    assert!(
        dialogue.starts_with("<1\n<2\n")
            && dialogue.contains("\n...\n")
            && dialogue.len() < 100_000
    );
    folder.write("testlib/interactor", sh("for i in $(seq 99); do echo $i; read x; done; exit 1"));
    let text = folder.run("testlib -- cat").stdout;
    assert!(text.contains("dialogue:\n  judge:   1\n  program: 1\n"), "{text}");
    assert!(text.contains("  ...\n  judge:   90\n") && text.contains("program: 99\n"), "{text}");
}

#[test]
fn the_solution_does_not_pay_for_the_interactors_time() {
    let folder = problem();
    let think = "for i in 1 2 3 4 5 6; do sleep 0.15; echo $i; read reply; done";
    folder.write("testlib/interactor", sh(think));
    assert_eq!(folder.report("testlib --time-limit 0.6 -- cat")["verdict"], "accepted");
}

#[test]
fn an_interactor_may_close_its_output_and_go_on() {
    let folder = problem();
    folder.write("testlib/interactor", sh("seq 3; exec >&-; read count; [ $count = 3 ]"));
    assert_eq!(folder.report("testlib -- wc -l")["verdict"], "accepted");
}

#[test]
fn an_interactor_that_fails_is_at_fault() {
    let folder = problem();
    folder.write("testlib/interactor", sh("echo 1; read reply; echo broken >&2; exit 3"));
    let words = ["the jury is at fault: the interactor", "exit code 3", "broken", "<1\n  >2"];
    folder.assert_refuses("testlib -- ./right", &words);
    folder.write("kattis/output_validators/double/run", sh("exit 0"));
    folder.assert_refuses("kattis -- ./right", &["the interactor", "neither 42 nor 43"]);
}

#[test]
fn a_kattis_interactor_needs_no_package() {
    let folder = problem();
    let flags = "testlib --interactor kattis/output_validators/double/run";
    assert_eq!(folder.report(&format!("{flags} --kattis -- ./right"))["verdict"], "accepted");
    folder.write("yes", sh("exit 42"));
    folder.assert_refuses("testlib --interactor yes -- ./right", &["--kattis"]);
}

#[test]
fn a_checker_judges_what_a_testlib_interactor_wrote() {
    let folder = problem();
    folder.write("relay", sh("cat $1; read reply; echo $reply > $2"));
    folder.write("same", sh("cmp -s $2 $3 || { echo other >&2; exit 1; }"));
    folder.write("gen", sh("echo $((100 * $1))"));
    folder.write("wrong", sh("read n; echo $((n < 17 ? 2 * n : 0))"));
    let jury = "--generator gen --count 3 --interactor relay";
    let full = format!("{jury} --checker same --reference right");
    folder.write("right", sh("read n; echo $((2 * n))"));
    assert_eq!(folder.report(&format!("{full} -- ./right"))["verdict"], "accepted");
    let report = folder.report(&format!("{full} -- ./wrong"));
    assert_eq!((&report["reason"], &report["dialogue"]), (&"other".into(), &"<17\n>0\n".into()));
    assert!(folder.run(&format!("{jury} -- ./wrong")).stdout.contains("no --checker has judged"));
}
