//! Source files as programs, and reports that show why a program failed.

use std::fs;

use crate::folder::{Folder, sh};

const C: &str = "#include <stdio.h>\n#include <math.h>\n\
    int main(void) { int a, b; scanf(\"%d %d\", &a, &b); printf(\"%.0f\\n\", hypot(a, b)); }\n";
const CPP: &str =
    "#include <cstdio>\n#include <five.h>\nint main() { std::printf(\"%d\\n\", FIVE); }\n";

/// A problem of one case, whose answer is 5.
fn five(more: &[(&str, &str)]) -> Folder {
    Folder::with(&[&[("p/a.in", "3 4\n"), ("p/a.out", "5\n")], more].concat())
}

#[test]
fn each_language_is_compiled_whatever_the_files_name() {
    let folder = five(&[("include/five.h", "#define FIVE 5\n")]);
    for (extension, source) in
        [("c", C), ("cpp", CPP), ("py", "print(5)"), ("rs", "fn main() { println!(\"5\") }")]
    {
        let name = format!("-o $(touch x); '풀이'.{extension}");
        folder.write(&name, source);
        let run = folder.run_in(&[], &["p", "--include", "include", "--", &name]);
        assert_eq!(run.stdout, "accepted: passed 1 case (seed 1)\n", "{run:?}");
        fs::remove_file(folder.path(&name)).unwrap();
    }
    assert_eq!(folder.path("").read_dir().unwrap().count(), 3);
}

#[test]
fn the_chosen_compiler_runs_once_and_outside_the_time_limit() {
    let solution = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/judge/solutions/1194.c");
    let folder = five(&[("slow cc", &sh("echo \"$@\" >> calls; sleep 0.6; exec cc \"$@\""))]);
    let environment = [("CC", "./slow cc"), ("CFLAGS", "-O0 -std=c17")];
    let run = folder
        .run_in(&environment, &["1194", "--count", "6", "--time-limit", "0.5", "--", solution]);
    assert_eq!(run.code, 0, "{run:?}");
    let calls = fs::read_to_string(folder.path("calls")).unwrap();
    assert!(calls.lines().count() == 1 && calls.contains("-DBOJ -O0 -std=c17"), "{calls}");
    let run = folder.run_in(&[("CC", "no-such-cc")], &["1194", "--", solution]);
    assert!(run.code == 2 && run.stderr.contains("CC names another"), "{run:?}");
}

#[test]
fn the_metadata_names_a_files_dialect() {
    let source =
        "#include <cstdio>\nint main() { std::puts(__cplusplus == 201402 ? \"5\" : \"6\"); }\n";
    let metadata = "codes:\n  correct.cpp: cpp14\n";
    let folder = five(&[("p/correct.cpp", source), ("p/metadata.yaml", metadata)]);
    assert_eq!(folder.report("p -- echo 5")["verdict"], "accepted");
}

#[test]
fn an_executable_script_keeps_its_own_interpreter() {
    assert_eq!(five(&[("a.py", &sh("echo 5"))]).report("p -- ./a.py")["verdict"], "accepted");
}

#[test]
fn a_compile_error_is_shown_as_one() {
    let folder = five(&[
        ("a.cpp", "int main() {\n  return missing;\n}\n"),
        ("a.py", "print(5\n"),
        ("check.cpp", "#include \"testlib.h\"\n"),
    ]);
    folder.assert_refuses("1194 -- a.cpp", &["a.cpp: compile error", "a.cpp:2", "missing"]);
    folder.assert_refuses("p --reference a.py -- true", &["a.py: compile error", "SyntaxError"]);
    folder.assert_refuses("p --checker check.cpp -- true", &["testlib.h", "with --include"]);
}

#[test]
fn an_interpreter_that_finds_no_program_cannot_start() {
    let folder = five(&[("a.go", "")]);
    for command in ["python3 missing.py", "sh -c no-such-program", "missing.cpp", "./a.go"] {
        folder.assert_refuses(&format!("1194 -- {command}"), &["cannot start"]);
    }
}

#[test]
#[ignore = "needs Java"]
fn java_is_compiled_once_under_its_classs_name() {
    let main =
        "public class Main { public static void main(String[] a) { System.out.println(5); } }";
    let folder = five(&[("Main.java", main), ("five_1.java", &format!("package a.b; {main}"))]);
    folder.write("counted", sh("echo >> calls; exec javac \"$@\""));
    for command in [&["five_1.java"][..], &["java", "-Xss8m", "Main.java"]] {
        let run = folder.run_in(&[("JAVAC", "./counted")], &[&["p", "--"], command].concat());
        assert_eq!(run.code, 0, "{run:?}");
    }
    assert_eq!(fs::read_to_string(folder.path("calls")).unwrap(), "\n\n");
    assert_cmd::Command::new("javac").arg(folder.path("Main.java")).assert().success();
    for command in ["java Main", "java -cp . Main"] {
        assert_eq!(folder.report(&format!("p -- {command}"))["verdict"], "accepted");
    }
    folder.assert_refuses("1194 -- java Main.class", &["cannot start", "without `.class`"]);
}

#[test]
fn the_start_of_a_message_is_shown_however_much_surrounds_it() {
    let script = "seq 5000; echo '==7==ERROR: AddressSanitizer: heap-buffer-overflow'; \
        echo '    #0 in main a.cpp:4'; seq 5000; echo ABORTING; exit 1";
    let folder = five(&[("crash", &sh(&format!("exec >&2; {script}")))]);
    let text = folder.run("p -- ./crash").stdout;
    let report = folder.report("p -- ./crash");
    for text in [&text, report["stderr"].as_str().unwrap()] {
        let parts = ["heap-buffer-overflow", "a.cpp:4", "ABORTING"];
        assert!(parts.iter().all(|part| text.contains(part)) && text.len() < 7000, "{text}");
    }
    assert!(text.lines().count() < 40, "{text}");
}

#[test]
fn a_program_that_never_reads_gets_a_hint() {
    let folder = five(&[]);
    assert!(folder.run("p -- echo 0").stdout.contains("hint: the program never read its input"));
    for reader in ["cat", "cat /dev/stdin"] {
        assert!(folder.report(&format!("p -- {reader}"))["hint"].is_null(), "{reader}");
    }
}
