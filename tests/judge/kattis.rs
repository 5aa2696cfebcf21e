//! Kattis problem packages, in the legacy version and in that of 2025-09.

use std::fs;

use moonring_testing::as_people_save_it;

use crate::folder::{Folder, awk, sh};

const CURRENT: &str = "problem_format_version: 2025-09\n";
const ADD: &str = "{ print $1 + $2 }";

/// The problem A+B, in the package `p`.
fn package(more: &[(&str, &str)]) -> Folder {
    let add = awk(ADD);
    let files = [
        ("p/problem.yaml", "name: A plus B\n"),
        ("p/data/sample/1.in", "1 2\n"),
        ("p/data/sample/1.ans", "3\n"),
        ("p/data/secret/large/1.in", "500 600\n"),
        ("p/data/secret/large/1.ans", "1100\n"),
        ("add", &add),
    ];
    Folder::with(&[&files, more].concat())
}

#[test]
fn the_cases_are_those_of_every_group_however_they_were_saved() {
    let folder = package(&[
        ("p/data/invalid_input/1.in", "not a case\n"),
        ("p/data/sample/2.interaction", "<1\n"),
        ("p/data/secret/large/1.desc", "large\n"),
        ("wrong", &awk("NF { print ($1 + $2) % 1000 }")),
    ]);
    assert_eq!(folder.run("p -- ./add").stdout, "accepted: passed 2 cases (seed 1)\n");
    let clean = folder.report("p -- ./wrong");
    assert_eq!(
        (&clean["family"], &clean["input"]),
        (&"secret/large/1.in".into(), &"500 600\n".into())
    );
    let yaml = "name: A plus B\nlimits:\n  memory: 64\n";
    for (file, text) in [
        ("problem.yaml", yaml),
        ("data/secret/large/1.in", "500 600\n"),
        ("data/sample/1.ans", "3\n"),
    ] {
        for (way, bytes) in as_people_save_it(text) {
            folder.write(&format!("p/{file}"), bytes);
            assert_eq!(folder.report("p -- ./wrong")["reason"], clean["reason"], "{file}: {way}");
        }
    }
}

#[test]
fn the_default_validator_heeds_its_flags() {
    let folder = Folder::with(&[("p/data/secret/1.in", "1\n")]);
    for (flags, answer, output, is_right) in [
        ("", "Yes 1\n", " yES\x0b1", true),
        ("", "0.5\n", "0.50\n", false),
        ("", "1\n", "1 1\n", false),
        ("case_sensitive", "Yes\n", "yes\n", false),
        ("space_change_sensitive", "a b\n", "A b\n", true),
        ("space_change_sensitive", "a b\n", "a  b\n", false),
        ("space_change_sensitive", "a b\n", "a b", false),
        ("float_tolerance 1e-3", "0.0314 2000 x\n", "3.2e-2 2001 X\n", true),
        ("float_tolerance 1e-3", "1\n", "nan\n", false),
        ("float_absolute_tolerance 0.1", "0\n", "-.05\n", true),
        ("float_absolute_tolerance 0.1", "100\n", "101\n", false),
        ("float_relative_tolerance 0.1", "100\n", "+109\n", true),
        ("float_relative_tolerance 0.1", "0\n", "0.01\n", false),
    ] {
        folder.write("p/problem.yaml", format!("validator_flags: {flags}\n"));
        folder.write("p/data/secret/1.ans", answer);
        folder.write("output", output);
        let run = folder.run("p -- cat output");
        assert_eq!(run.code, i32::from(!is_right), "{flags} {output:?}: {run:?}");
    }
}

#[test]
fn arguments_come_from_the_innermost_group_or_case_that_has_them() {
    let log = |first: u8| sh(&format!("shift {first}; echo \"$*\" >> $LOG; exit 42"));
    let folder = package(&[
        ("p/problem.yaml", "validation: custom\nvalidator_flags: all\n"),
        ("p/data/testdata.yaml", "input_validator_flags: outer\noutput_validator_flags: a b\n"),
        ("p/data/secret/test_group.yaml", "input_validator_args:\n  bounds: [inner, 7]\n"),
        ("p/data/secret/large/1.yaml", "args: [fast]\noutput_validator_args: [own]\n"),
        ("p/data/secret/large/1.files/more/extra", "1100\n"),
        ("p/input_validators/bounds.sh", &log(0)),
        ("p/output_validators/check/run", &log(3)),
        ("reader", &sh("[ $# = 0 ] || cat more/extra >> $LOG")),
    ]);
    let run = folder.run(&format!("p -j 1 --env LOG={} -- ./reader", folder.path("log").display()));
    assert_eq!(run.code, 0, "{run:?}");
    let log = fs::read_to_string(folder.path("log")).unwrap();
    assert_eq!(log, "outer\nall a b\ninner 7 fast\n1100\nall own\n");
}

#[test]
fn an_output_validator_may_be_built_in_any_of_the_formats_ways() {
    let c = "#include <stdio.h>\n#include \"codes.h\"\nint same(int, int);\n\
        int main(int n, char **words) { int a, b; fscanf(fopen(words[2], \"r\"), \"%d\", &a); scanf(\"%d\", &b);\n\
        if (same(a, b)) return YES; char name[4096]; sprintf(name, \"%sjudgemessage.txt\", words[3]);\n\
        fputs(\"far off\", fopen(name, \"w\")); return 43; }\n";
    let python = "import sys, codes\nif abs(int(input())) == int(open(sys.argv[2]).read()): sys.exit(codes.YES)\n\
        open(sys.argv[3] + 'judgemessage.txt', 'w').write('far off')\nsys.exit(43)\n";
    let same = "int same(int a, int b) { return a == b || a == -b; }\n";
    let sources = [("check.c", c), ("same.c", same), ("codes.h", "#define YES {{yes}}\n")];
    let build = "cc -o check *.c\r\necho \"exec $PWD/check \\\"\\$@\\\"\" > run\r\n";
    for files in [
        sources.to_vec(),
        [&sources[..], &[("build", build)]].concat(),
        vec![("__main__.py", python), ("__init__.py", ""), ("codes.py", "YES = {{yes}}")],
    ] {
        let yaml = format!("{CURRENT}constants:\n  yes: 42\n");
        let folder = package(&[("p/problem.yaml", &yaml), ("negate", &awk("{ print -$1 - $2 }"))]);
        for (name, text) in &files {
            folder.write(&format!("p/output_validator/{name}"), text);
        }
        assert_eq!(folder.report("p -- ./negate")["verdict"], "accepted");
        assert_eq!(folder.report("p -- echo 3")["reason"], "far off");
        assert_eq!(folder.path("p/output_validator").read_dir().unwrap().count(), files.len());
    }
}

#[test]
fn a_failing_case_is_shrunk_with_an_accepted_submission_and_keeps_its_flags() {
    let folder = package(&[
        (
            "p/data/secret/large/testdata.yaml",
            "output_validator_flags: float_absolute_tolerance 0.5\n",
        ),
        (
            "p/input_validators/at_least_5",
            &awk("{ exit NF == 2 && $2 >= 5 || $1 == 1 && $2 == 2 ? 42 : 43 }"),
        ),
        ("p/submissions/accepted/a.kt", "a language that we lack"),
        ("p/submissions/accepted/add.sh", &awk(ADD)),
        ("wrong", &awk("{ print $1 == 1 && $2 == 2 ? 3 : $1 < 40 ? $1 + $2 + 0.25 : 0 }")),
        ("near", &awk("{ print $1 == 1 && $2 == 2 ? 3 : $1 + $2 + 0.25 }")),
    ]);
    let report = folder.report("p --save kept -- ./wrong");
    assert_eq!((&report["input"], &report["unvalidated"]), (&"40 5\n".into(), &false.into()));
    assert_eq!(folder.run("p --save kept -- ./near").stdout, "accepted: passed 3 cases (seed 1)\n");

    folder.write("gen", sh("echo $1 9"));
    assert_eq!(folder.report("p --generator gen --count 4 -- ./add")["cases"], 6);
    folder.write("p/input_validators/more.ctd", "INT(1, 9)");
    let report = folder.report("p -- ./wrong");
    assert_eq!(report["unvalidated"], true);
    assert!(report["notes"][0].as_str().unwrap().contains("more.ctd"), "{report}");
}

#[test]
fn an_answer_that_is_no_output_is_neither_blamed_nor_replaced() {
    let check = "read word sum < $2; read got; [ $word = sum ] || exit 43; [ $got = $sum ] && exit 42; exit 43";
    let folder = package(&[
        ("p/problem.yaml", CURRENT),
        ("p/data/sample/1.ans", "sum 3\n"),
        ("p/data/secret/large/1.ans", "sum 1100\n"),
        ("p/output_validator/run", &sh(check)),
        ("p/submissions/accepted/add.sh", &awk(ADD)),
    ]);
    assert_eq!(folder.report("p -- echo 3")["input"], "500 600\n");
}

#[test]
fn the_limits_are_the_packages() {
    let limits = "limits:\n  time_limit: 0.15\n  memory: 64\n  output: 1\n";
    let folder = package(&[("p/problem.yaml", &format!("{CURRENT}{limits}"))]);
    let reason = |arguments: &str| folder.report(arguments)["reason"].clone();
    assert_eq!(reason("p -- sleep 60"), "it took more than 0.15 s");
    assert_eq!(reason("p --time-limit 60 -- seq 300000"), "it wrote more than 1 MiB of output");
    #[cfg(target_os = "linux")]
    assert_eq!(reason("p --time-limit 60 -- tail /dev/zero"), "it used more than 64 MiB");
    folder.write("p/problem.yaml", "");
    folder.write("p/domjudge-problem.ini", "probid='A'\ntimelimit='0.2'\n");
    assert_eq!(reason("p -- sleep 60"), "it took more than 0.2 s");
    folder.write("p/.timelimit", "0.1\n");
    assert_eq!(reason("p -- sleep 60"), "it took more than 0.1 s");
}

#[cfg(target_os = "linux")]
#[test]
fn a_missing_time_limit_is_measured_once_and_only_if_it_matters() {
    let limits = "limits:\n  time_resolution: 0.1\n  time_multipliers:\n    ac_to_time_limit: 8\n";
    let slow = format!("sleep 0.25; awk '{ADD}'");
    let folder =
        package(&[("p/problem.yaml", &format!("{CURRENT}{limits}")), ("slow", &sh(&slow))]);
    let log = folder.path("log");
    folder.write("p/submissions/accepted/a.sh", sh(&format!("echo >> {}; {slow}", log.display())));
    assert_eq!((folder.run("p -- ./add").code, log.exists()), (0, false));
    for _ in 0..2 {
        let run = folder.run("p -- ./slow");
        assert!(run.code == 0 && run.stdout.contains("8 times the 0."), "{run:?}");
        assert_eq!(fs::read_to_string(&log).unwrap(), "\n\n");
    }
    assert_eq!(folder.run("p --shrink-time 0 -- sleep 60").code, 1);
}

#[test]
fn a_solution_is_built_with_the_included_files() {
    let driver = "#include <stdio.h>\nint add(int, int);\n\
        int main(void) { int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\\n\", add(a, b)); }\n";
    let folder = package(&[
        ("p/include/c/driver.c", driver),
        ("p/include/default/zero.txt", "0\n"),
        ("add.c", "int add(int a, int b) { return a + b; }\n"),
        ("bad.c", "int add(int a, int b) { return missing; }\n"),
        ("add.py", "print(sum(map(int, input().split())) + int(open('zero.txt').read()))"),
    ]);
    for solution in ["add.c", "add.py"] {
        assert_eq!(folder.report(&format!("p -- {solution}"))["verdict"], "accepted");
    }
    folder.assert_refuses("p -- bad.c", &["bad.c: compile error", "\n  bad.c:1:"]);
}

#[test]
fn a_validator_may_ask_for_more_passes() {
    let check = "read got; if [ -e ${3}seen ]; then [ $got = 10 ] && exit 42; exit 43; fi; \
        touch ${3}seen; echo 5 5 > ${3}nextpass.in; exit 42";
    let yaml = format!("{CURRENT}type: multi-pass\n");
    let folder = package(&[("p/problem.yaml", &yaml), ("p/output_validator/run", &sh(check))]);
    assert_eq!(folder.report("p -- ./add")["verdict"], "accepted");
    assert_eq!(folder.report("p -- echo 3")["dialogue"], "<1 2\n>3\n---\n<5 5\n>3\n");
    folder.write("p/output_validator/run", sh("echo > ${3}nextpass.in; exit 42"));
    folder.assert_refuses("p -- ./add", &["the jury is at fault", "validation_passes"]);
}

#[test]
fn a_broken_package_gets_an_error_with_the_file_and_the_cause() {
    let custom = ("p/problem.yaml", "validation: custom\n");
    let yaml = |text| vec![("p/problem.yaml", text)];
    for (files, cause) in [
        (yaml("name: a\nlimits: [\n"), "problem.yaml: line 3, column 1: this is not YAML"),
        (
            yaml("name: a\nvalidator_flag: x\n"),
            "line 2, column 1: unknown field `validator_flag`; did you mean",
        ),
        (yaml("limits:\n  memory: 1 GB\n"), "line 2, column 3: `memory` must be a number"),
        (
            yaml("problem_format_version: 2031-01\n"),
            "line 1, column 1: unknown `problem_format_version`",
        ),
        (yaml("type: submit-answer\n"), "no solution to run"),
        (yaml("type: interactve\n"), "did you mean `interactive`"),
        (
            yaml("name: a\nvalidator_flags: float_tolerance\n"),
            "line 2, column 1: `float_tolerance` needs a number",
        ),
        (vec![custom], "problem.yaml: line 1, column 1: this problem needs an output validator"),
        (vec![("p/output_validators/a.py", "")], "write `validation: custom`"),
        (
            vec![("p/data/testdata.yaml", "output_validator_flags: exact\n")],
            "testdata.yaml: line 1, column 1: the default",
        ),
        (
            vec![("p/data/secret/2.in", "1 1\n")],
            "secret/2.in: this input has no answer; expected 2.ans",
        ),
        (vec![("p/data/secret/2.ans", "2\n")], "secret/2.ans: this answer has no `.in` file"),
        (vec![("p/.timelimit", "fast\n")], ".timelimit: line 1"),
        (
            vec![("p/input_validators/v", "#!/bin/sh\necho too small; exit 43\n")],
            "on p/data/sample/1.in: it ended with exit code 43, and a valid input gets 42\n  too small",
        ),
        (
            vec![custom, ("p/output_validators/v/run", "exit 0\n")],
            "p/output_validators/v failed on p/data/sample/1.in",
        ),
        (
            vec![custom, ("p/output_validators/v/build", "true\n")],
            "p/output_validators/v: its `build` script left no `run`",
        ),
        (
            vec![custom, ("p/output_validators/v/a.c", "oops")],
            "p/output_validators/v: compile error",
        ),
        (vec![custom, ("p/output_validators/v.kt", "")], "v.kt: the checker cannot be used"),
    ] {
        package(&files).assert_refuses("p -- ./add", &[cause]);
    }
    let folder = package(&[("p/submissions/accepted/a.py", "")]);
    fs::remove_dir_all(folder.path("p/data/sample")).unwrap();
    fs::remove_dir_all(folder.path("p/data/secret")).unwrap();
    folder.assert_refuses("p -- ./add", &["p/data: there are no cases"]);
    fs::remove_file(folder.path("p/problem.yaml")).unwrap();
    folder.assert_refuses("p -- ./add", &["p/problem.yaml: No such file"]);
}
