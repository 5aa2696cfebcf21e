//! `judge stress` for any problem: its jury's programs, and its folder.

use std::fs;

use moonring::Budget;
use moonring::judge::{Jury, Stress, Verdict};
use moonring_testing::as_people_save_it;

use crate::common::CACHE_HOME;
use crate::folder::{Folder, awk, sh};

const EXAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/max_subarray");
const JURY: &str = "--generator gen --reference add --count 6";

/// A right solution that keeps its inputs beside itself.
const LOG: &str = "cd \"${0%/*}\"; tee -a seen | ./add";

/// The problem A+B. The generator prints its seed and 20.
fn adding(more: &[(&str, &str)]) -> Folder {
    let generator = sh("echo $1 20");
    let add = awk("{ print $1 + $2 }");
    Folder::with(&[&[("gen", &*generator), ("add", &add)], more].concat())
}

#[test]
fn a_wrong_maximum_subarray_ends_at_one_number() {
    let [generator, reference, wrong] =
        ["generator_random.py", "correct_brute.cpp", "wrong.cpp"].map(|n| format!("{EXAMPLE}/{n}"));
    let unvalidated = Jury::new().with_generator(generator).with_reference(reference);
    for (jury, has_validator) in [(Jury::from_folder(EXAMPLE).unwrap(), true), (unvalidated, false)]
    {
        let stress = Stress::against(jury, [&wrong]).with_seed(1).with_count(12);
        let stress = stress.with_cache(format!("{CACHE_HOME}/moonring"));
        let report = stress.with_shrink_time(std::time::Duration::from_mins(5)).run(&Budget::new());
        let report = report.unwrap();
        let found = report.counterexample().unwrap();
        assert_eq!((found.input(), found.expected(), found.got()), ("1\n-1\n", "-1\n", "0\n"));
        let object = serde_json::to_value(&report).unwrap();
        assert_eq!((report.verdict(), &object["minimal"]), (Verdict::WrongAnswer, &true.into()));
        assert_eq!([found.is_unvalidated(), object["original"].is_string()], [!has_validator; 2]);
    }
}

#[test]
fn generators_take_turns_and_get_the_seeds_in_order() {
    let folder = adding(&[("other", &sh("echo $1 30")), ("log", &sh(LOG))]);
    assert_eq!(folder.report(&format!("{JURY} --generator other -j 1 -- ./log"))["cases"], 6);
    assert_eq!(
        fs::read_to_string(folder.path("seen")).unwrap(),
        "1 20\n1 30\n2 20\n2 30\n3 20\n3 30\n"
    );
}

#[test]
fn the_smallest_failing_seed_is_shown_beside_an_unvalidated_input() {
    let generator =
        sh("case $1 in 2) echo 7000 7000;; 5) echo 70 70;; 6) echo 700 70;; *) echo 1 1;; esac");
    let folder = adding(&[("gen", &generator), ("wrong", &awk("{ print ($1 + $2) % 100 }"))]);
    let report = folder.report(&format!("{JURY} -j 1 -- ./wrong"));
    assert_eq!((&report["cases"], &report["family"]), (&2.into(), &"gen 2".into()));
    assert_eq!((&report["original"], &report["unvalidated"]), (&"70 70\n".into(), &true.into()));
    assert_eq!(report["expected"], "100\n");
    assert_eq!(report, folder.report(&format!("{JURY} -j 4 -- ./wrong")));

    let text = folder.run(&format!("{JURY} -- ./wrong")).stdout;
    let repeat = "stress --generator gen --reference add --seed 1 --count 6 -- ./wrong\n";
    assert!(text.contains("unvalidated") && text.contains("shrinking:\n70 70\n"), "{text}");
    assert!(text.ends_with(repeat), "{text}");
}

#[test]
fn outputs_are_compared_by_tokens() {
    let folder = Folder::with(&[("p/a.in", "1\n")]);
    for (answer, output, tolerance, reason) in [
        ("1 2\n3\n", "\u{feff}1\r\n2   3", "", None),
        ("1 2 3", "1 2 4", "", Some("token 3: expected `3`, but found `4`")),
        ("1 2", "1", "", Some("token 2: expected `2`, but the output ends")),
        ("1", "1 2", "", Some("trailing text after the answer: `2`")),
        ("YES", "yes", "1e-6", Some("expected `YES`, but found `yes`")),
        ("0.5", "0.50", "", Some("expected `0.5`, but found `0.50`")),
        ("0.5 2000000 0", "0.500001 2.000001e6 -0", "1e-6", None),
        ("0.5", "0.500002", "1e-6", Some("expected `0.5`, but found `0.500002`")),
        ("0.5", "nan", "1e-6", Some("expected `0.5`, but found `nan`")),
        ("2000000", "2000001", "1e-6", Some("expected `2000000`, but found `2000001`")),
    ] {
        folder.write("p/a.out", answer);
        folder.write("output", output);
        let flag =
            if tolerance.is_empty() { String::new() } else { format!(" --tolerance {tolerance}") };
        assert_eq!(folder.report(&format!("p{flag} -- cat output"))["reason"].as_str(), reason);
    }
}

#[test]
fn case_counts_unless_it_is_to_be_ignored() {
    let folder = adding(&[("p/a.in", "1\n"), ("p/a.out", "YES 5\n")]);
    assert_eq!(folder.report("p -- echo yEs 5")["verdict"], "wrong-answer");
    assert_eq!(folder.report("p --ignore-case -- echo yEs 5")["verdict"], "accepted");
    let report = folder.report("p --ignore-case -- echo no 5");
    assert!(report["repeat"].as_str().unwrap().contains(" --ignore-case "), "{report}");
    folder.assert_refuses("p --ignore-case --checker add -- true", &["would have no effect"]);
    folder.assert_refuses("1194 --ignore-case -- true", &["takes no --ignore-case"]);
}

#[test]
fn a_checker_gets_testlibs_arguments_and_its_words_are_the_reason() {
    let checker = "import sys\n\
        given, output, answer = (open(name).read().split() for name in sys.argv[1:])\n\
        assert int(answer[0]) == sum(map(int, given))\n\
        if abs(int(output[0])) != int(answer[0]): sys.exit('wrong answer far off')\n";
    let folder = adding(&[("check.py", checker), ("negate", &awk("{ print -$1 - $2 }"))]);
    assert_eq!(
        folder.report(&format!("{JURY} --checker check.py -- ./negate"))["verdict"],
        "accepted"
    );
    let report = folder.report(&format!("{JURY} --checker check.py -- echo 5"));
    assert_eq!(
        (&report["verdict"], &report["reason"]),
        (&"wrong-answer".into(), &"far off".into())
    );
}

#[test]
fn a_jury_that_fails_is_at_fault_and_gives_no_counterexample() {
    let folder = adding(&[
        ("fail", &sh("echo broken >&2; exit 3")),
        ("crash", &sh("kill -SEGV $$")),
        ("no", &sh("exit 1")),
        ("silent", &sh("true")),
    ]);
    for (jury, words) in [
        ("fail --reference add", &["generator fail", "seed 1", "exit code 3", "broken"][..]),
        ("silent --reference add", &["seed 1 of silent gave no input"]),
        ("missing --reference add", &["generator missing", "cannot start"]),
        ("gen --reference crash", &["reference crash", "SIGSEGV", "input:\n1 20"]),
        ("gen --reference add --checker fail", &["checker fail", "exit code 3"]),
        ("gen --reference add --checker crash", &["checker crash", "SIGSEGV"]),
        ("gen --reference add --checker no", &["no does not accept the answer of add"]),
        ("gen --reference add --validator fail", &["validator fail", "seed 1 of gen", "broken"]),
    ] {
        let words = [words, &["the jury is at fault"]].concat();
        folder.assert_refuses(&format!("--generator {jury} -- echo 0"), &words);
    }
}

#[test]
fn a_jury_that_lacks_something_says_what() {
    let folder = adding(&[
        ("bare/a.in", "1 2\n"),
        ("empty/notes.md", ""),
        ("special/metadata.yaml", "isSpecialJudge: true\n"),
        ("special/a.in", "1 2\n"),
        ("special/a.out", "3\n"),
    ]);
    for (arguments, cause) in [
        ("--generator gen", "with --reference"),
        ("--reference add", "required"),
        ("bare", "a.in: this has no answer"),
        ("empty", "empty: no problem is here"),
        ("special", "with --checker"),
        ("1195", "no problem `1195`; expected 1194, 32233 or a folder"),
        ("1194 --reference add", "takes no --reference"),
        ("special --checker add --tolerance 0.1", "would have no effect"),
        ("special --tolerance -1", "from 0 up"),
    ] {
        folder.assert_refuses(&format!("{arguments} -- ./add"), &[cause]);
    }
    assert_eq!(folder.report("bare --reference add -- ./add")["cases"], 1);
}

#[test]
fn each_file_of_the_archive_has_its_role() {
    let folder = adding(&[
        ("p/correct_a.kt", "not a language that we compile"),
        ("p/correct_b.py", "print(sum(map(int, input().split())))"),
        ("p/generator_x", &sh("echo \"$1 50 \"; echo")),
        ("p/generator_x~", "an editor's"),
        ("p/singlegen_big.sh", &sh("echo 60 $#")),
        ("p/singlegen_big.sh.out", "60\n"),
        ("p/validator", &sh("! grep -qv '^[0-9]* [0-9]*$'")),
        ("p/testcase_1.txt", "1 1"),
        ("p/testcase_2.in.txt", "2 20\r\n"),
        ("p/testcase_2.out.txt", "22\r\n"),
        ("p/sample_1.in", "3 3000\n"),
        ("p/sample_1.out", "3003\n"),
        ("p/additional_1.in", "4 40000\n"),
        ("p/description.md", "A+B"),
        ("log", &sh(LOG)),
    ]);
    assert_eq!(folder.report("p --count 2 -j 1 -- ./log")["cases"], 7);
    let seen = fs::read_to_string(folder.path("seen")).unwrap();
    assert_eq!(seen, "1 1\n2 20\n3 3000\n4 40000\n60 0\n1 50\n2 50\n");
    for answer in ["testcase_2.out.txt", "sample_1.out", "singlegen_big.sh.out"] {
        let right = fs::read(folder.path(&format!("p/{answer}"))).unwrap();
        folder.write(&format!("p/{answer}"), "0\n");
        folder.assert_refuses("p -- ./add", &["the jury is at fault", answer]);
        folder.write(&format!("p/{answer}"), right);
    }
}

#[test]
fn the_limits_are_those_of_the_metadata() {
    let folder = adding(&[("p/a.in", "1 2\n"), ("p/a.out", "3\n")]);
    let clean = "title: \"A+B: 덧셈\"\ntimeLimitMs: 150 # short\nmemoryLimitMb: 64\n";
    for (way, bytes) in as_people_save_it(clean) {
        folder.write("p/metadata.yaml", bytes);
        assert_eq!(folder.report("p -- sleep 60")["reason"], "it took more than 0.15 s", "{way}");
    }
    #[cfg(target_os = "linux")]
    assert_eq!(
        folder.report("p --time-limit 60 -- tail /dev/zero")["reason"],
        "it used more than 64 MiB"
    );
    assert_eq!(
        folder.report("p --time-limit 0.1 -- sleep 60")["reason"],
        "it took more than 0.1 s"
    );
    for (text, cause) in
        [("a: 1\ntimeLimitMs: 2 s\n", "line 2"), ("a: [\n", "not YAML"), ("- 1", "fields")]
    {
        folder.write("p/metadata.yaml", text);
        folder.assert_refuses("p -- ./add", &["metadata.yaml", cause]);
    }
}

#[test]
fn a_plain_folder_gives_its_smallest_failing_file_as_it_is() {
    let folder = adding(&[("p/1.in", "500 500\n"), ("p/1.out", "1000\n"), ("p/2.ans", "100\n")]);
    for (way, bytes) in as_people_save_it("50 50\n") {
        folder.write("p/2.in", bytes);
        folder.write("total", awk("{ sum += $1 + $2 } END { print sum }"));
        assert_eq!(folder.report("p -- ./total")["verdict"], "accepted", "{way}");
    }
    let text = folder.run("p -- echo 0").stdout;
    assert!(text.contains("(2.in, seed 1)\n\ninput:\n50 50\n\nexpected: 100\n"), "{text}");
    assert!(!text.contains("unvalidated"), "{text}");
}

#[test]
fn a_saved_input_stays_unvalidated_until_a_validator_sees_it() {
    let folder = adding(&[("large", &awk("{ exit $2 < 20 }")), ("wrong", &awk("{ print 0 }"))]);
    let run = |more: &str| folder.report(&format!("{JURY} --save kept{more} -- ./wrong"));
    let first = run("");
    let second = run("");
    let third = run(" --validator large");
    assert_eq!((&first["input"], &first["file"]), (&"1 1\n".into(), &second["file"]));
    assert_eq!((&second["family"], &second["unvalidated"]), (&"saved".into(), &true.into()));
    assert_eq!((&third["input"], &third["unvalidated"]), (&"0 20\n".into(), &false.into()));
}

#[cfg(target_os = "linux")]
#[test]
fn a_program_may_use_its_memory_as_stack() {
    let deep = "#include <stdio.h>\n\
        int down(int n) { volatile char pad[1024]; pad[0] = 0; return n ? down(n - 1) + pad[0] : 3; }\n\
        int main(void) { printf(\"%d\\n\", down(30000)); }\n";
    let folder = Folder::with(&[("p/a.in", "1\n"), ("p/a.out", "3\n"), ("deep.c", deep)]);
    assert_eq!(folder.report("p -- deep.c")["verdict"], "accepted");
    folder.write("deep.c", deep.replace(": 3;", ": 7;"));
    assert_eq!(folder.report("1194 --count 1 -- deep.c")["verdict"], "accepted");
}

#[test]
fn tests_count_wherever_they_lie_and_however_they_are_spelled() {
    let folder = adding(&[
        ("p/1.in", "1 1\n"),
        ("p/1.out", "2\n"),
        ("p/other/correct.py", "print(0)"),
        ("p/other/1.in", "another problem\n"),
        ("p/kept/unvalidated-1.in", "not the jury's\n"),
        ("p/.git/1.in", "hidden\n"),
    ]);
    std::os::unix::fs::symlink("..", folder.path("p/kept/circle")).unwrap();
    for (input, answer) in [
        ("secret/deep/1.in", "secret/deep/1.ans"),
        ("SUM.IN", "SUM.OUT"),
        ("sum.in.2a", "sum.out.2a"),
    ] {
        folder.write(&format!("p/{input}"), "3 40\n");
        folder.write(&format!("p/{answer}"), "43\n");
        assert_eq!(folder.report("p -- echo 2")["family"], input);
        assert_eq!(folder.report("p -- ./add")["cases"], 2);
        fs::remove_file(folder.path(&format!("p/{input}"))).unwrap();
    }
    folder.write("saved/old/mine.in", "1 2\n01\n");
    assert_eq!(folder.report("1194 --save saved -- echo 7")["family"], "saved");
}

#[test]
fn a_problem_with_no_input_has_one_case() {
    let folder = Folder::with(&[
        ("p/metadata.yaml", "outputOnly: true\n"),
        ("p/correct", &sh("echo hello")),
        ("p/validator", &sh("exit 1")),
        ("p/generator", &sh("exit 1")),
        ("p/sample.in", "ignored\n"),
    ]);
    assert_eq!(folder.run("p -- echo hello").stdout, "accepted: passed 1 case (seed 1)\n");
    let report = folder.report("p -- echo bye");
    assert_eq!((&report["input"], &report["expected"]), (&"".into(), &"hello\n".into()));
}
