//! What is compiled is kept, and is compiled again exactly when something that it depends on changes.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;

use crate::common::{heeding_signals, wait_for_exit, wait_until};
use crate::folder::{Folder, sh};

const LOGGING_CC: &str =
    "for word; do case $word in *.c) echo \"${word##*/}\" >> \"${0%/*}/calls\";; esac; done";
const PRINT: &str = "int printf(const char *, ...); int main(void) { printf(\"%d\\n\", VALUE); }\n";

/// A problem whose reference prints 5, with a compiler that lists the files that it compiles.
fn problem() -> Folder {
    Folder::with(&[
        ("cc", &sh(&format!("{LOGGING_CC}\nexec cc \"$@\""))),
        ("p/a.in", "1\n"),
        ("p/correct.c", &format!("#define VALUE 5\n{PRINT}")),
        ("my headers/value.h", "#include \"inner.h\"\n"),
        ("my headers/inner.h", "#ifndef VALUE\n#define VALUE 5\n#endif\n"),
        ("src/a.c", &format!("#include \"value.h\"\n{PRINT}")),
    ])
}

/// The exit code of a run, and the files that it compiled.
fn run(folder: &Folder, variables: &[(&str, &str)]) -> (i32, String) {
    let variables = [&[("CC", "./cc")], variables].concat();
    let run = folder.run_in(&variables, &["p", "--include", "my headers", "--", "src/a.c"]);
    (run.code, take_calls(folder))
}

fn take_calls(folder: &Folder) -> String {
    let calls = fs::read_to_string(folder.path("calls")).unwrap_or_default();
    folder.write("calls", "");
    let mut calls: Vec<_> = calls.lines().collect();
    calls.sort_unstable();
    calls.join(" ")
}

fn entries(folder: &Folder) -> Vec<PathBuf> {
    let entries = folder.cache_home.path().join("moonring/programs").read_dir().unwrap();
    entries.map(|entry| entry.unwrap().path()).collect()
}

#[test]
fn only_what_has_changed_is_compiled_again() {
    let folder = problem();
    let expect = |variables: &[(&str, &str)], code, calls: &str| {
        assert_eq!(run(&folder, variables), (code, calls.to_owned()));
    };
    expect(&[], 0, "a.c correct.c");
    expect(&[], 0, "");

    // The same size and the same time, so only the text can tell.
    let inner = folder.path("my headers/inner.h");
    let time = inner.metadata().unwrap().modified().unwrap();
    let text = fs::read_to_string(&inner).unwrap();
    fs::write(&inner, text.replace('5', "6")).unwrap();
    fs::File::open(&inner).unwrap().set_modified(time).unwrap();
    expect(&[], 1, "a.c");
    fs::write(&inner, text).unwrap();
    expect(&[], 0, "");

    folder.write("src/value.h", "#define VALUE 7\n");
    expect(&[], 1, "a.c");
    fs::remove_file(folder.path("src/value.h")).unwrap();
    expect(&[("CFLAGS", "-DVALUE=8")], 1, "a.c correct.c");
    expect(&[], 0, "");

    folder.write("src/a.c", format!("#define VALUE 9\n{PRINT}"));
    expect(&[], 1, "a.c");
    folder.write("cc", sh(&format!("{LOGGING_CC}\nexec cc -O0 \"$@\"")));
    expect(&[], 1, "a.c correct.c");
}

#[test]
fn a_module_of_rust_counts_as_a_header_does() {
    let main = "mod value; fn main() { println!(\"{}\", value::VALUE) }";
    let folder = Folder::with(&[("p/a.in", "1\n"), ("p/a.out", "5\n"), ("a.rs", main)]);
    for (value, code, count) in [(5, 0, 1), (6, 1, 2), (5, 0, 2)] {
        folder.write("value.rs", format!("pub const VALUE: u8 = {value};"));
        assert_eq!((folder.run("p -- a.rs").code, entries(&folder).len()), (code, count));
    }
}

#[test]
fn a_header_that_is_edited_while_the_compiler_runs_is_not_vouched_for() {
    let folder = problem();
    let edit =
        "case $* in */a.c*) sleep 0.05; echo '#define VALUE 6' > 'my headers/inner.h';; esac";
    folder.write("cc", sh(&format!("{LOGGING_CC}\ncc \"$@\" && {edit}")));
    assert_eq!(run(&folder, &[]).0, 0);
    assert_eq!(run(&folder, &[]), (1, "a.c".to_owned()));
}

#[test]
fn nothing_is_compiled_for_a_folder_that_cannot_be_used() {
    for (file, text, cause) in [
        ("p/metadata.yaml", "isSpecialJudge: true\n", "no checker"),
        (
            "p/generator.kt",
            "fun main() {}\n",
            "generator.kt: the generator cannot be used: cannot start a program in Kotlin",
        ),
        ("p/generator.cpp", "int main() {}\n", "CXX names another"),
    ] {
        let folder = problem();
        folder.write(file, text);
        let run =
            folder.run_in(&[("CC", "./cc"), ("CXX", "no-such-compiler")], &["p", "--", "src/a.c"]);
        assert!(run.code == 2 && run.stderr.contains(cause), "{run:?}");
        assert_eq!(take_calls(&folder), "");
    }
}

#[test]
fn a_missing_testlib_is_found_out_first() {
    let folder = problem();
    folder.write("p/validator.c", "#include \"testlib.h\"\n");
    let run = folder.run_in(&[("CC", "./cc")], &["p", "-j", "1", "--", "src/a.c"]);
    assert!(run.code == 2 && run.stderr.contains("--include"), "{run:?}");
    assert_eq!(take_calls(&folder), "validator.c");
}

#[test]
fn programs_are_compiled_side_by_side() {
    let folder = problem();
    let meet = "for i in $(seq 3000); do [ $(wc -l < calls) = 2 ] && exec cc \"$@\"; sleep 0.02; done; exit 1";
    folder.write("cc", sh(&format!("{LOGGING_CC}\n{meet}")));
    let run =
        folder.run_in(&[("CC", "./cc")], &["p", "-j", "2", "-I", "my headers", "--", "src/a.c"]);
    assert_eq!(run.code, 0, "{run:?}");
}

#[test]
fn runs_at_once_share_the_cache() {
    let folder = problem();
    let start = || {
        let mut command = heeding_signals();
        command.args(["judge", "stress", "p", "-I", "my headers", "--", "src/a.c"]);
        command.current_dir(folder.path("")).env("XDG_CACHE_HOME", folder.cache_home.path());
        command.env("CC", "./cc").stdout(std::process::Stdio::null()).spawn().unwrap()
    };
    for mut kit in [start(), start(), start()] {
        assert!(wait_for_exit(&mut kit).success());
    }
    take_calls(&folder);
    assert_eq!(run(&folder, &[]), (0, String::new()));
}

#[test]
fn what_a_killed_run_leaves_is_never_used_and_soon_gone() {
    let folder = problem();
    let stall = "[ -e stall ] && { while [ $1 != -o ]; do shift; done; echo half > $2; touch stalled; \
        while [ -e stall ]; do sleep 0.02; done; exit; }";
    folder.write("cc", sh(&format!("{stall}\n{LOGGING_CC}\nexec cc \"$@\"")));
    folder.write("stall", "");
    let mut command = heeding_signals();
    command.args(["judge", "stress", "p", "-j", "1", "-I", "my headers", "--", "src/a.c"]);
    command.current_dir(folder.path("")).env("XDG_CACHE_HOME", folder.cache_home.path());
    let mut kit = command.env("CC", "./cc").spawn().unwrap();
    wait_until(&mut kit, "the compiler runs", || folder.path("stalled").exists());
    kit.kill().unwrap();
    wait_for_exit(&mut kit);
    fs::remove_file(folder.path("stall")).unwrap();
    let left = entries(&folder);
    assert_eq!(run(&folder, &[]), (0, "a.c correct.c".to_owned()));
    assert!(left.len() == 1 && !left[0].exists(), "{left:?}");
}

#[test]
fn a_damaged_program_is_compiled_again() {
    let folder = problem();
    run(&folder, &[]);
    for entry in entries(&folder) {
        fs::write(entry.join("made/program"), "").unwrap();
    }
    assert_eq!(run(&folder, &[]), (0, "a.c correct.c".to_owned()));
}

#[test]
fn the_cache_is_private_and_a_run_can_do_without_it() {
    let folder = problem();
    let root = folder.cache_home.path().join("moonring");
    fs::create_dir(&root).unwrap();
    fs::set_permissions(&root, fs::Permissions::from_mode(0o777)).unwrap();
    run(&folder, &[]);
    assert_eq!(root.metadata().unwrap().permissions().mode() & 0o777, 0o700);

    let home = folder.path("home");
    run(&folder, &[("XDG_CACHE_HOME", ""), ("HOME", home.to_str().unwrap())]);
    assert!(home.join(".cache/moonring").exists() || home.join("Library/Caches/moonring").exists());

    let file = folder.path("p/a.in");
    let run =
        folder.run_in(&[("XDG_CACHE_HOME", file.to_str().unwrap())], &["p", "--", "echo", "5"]);
    assert!(run.code == 0 && run.stdout.contains("note: what was compiled is not kept"), "{run:?}");
}
