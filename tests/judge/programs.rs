//! The programs that the tests stress.

use std::path::Path;
use std::process::Command;
use std::sync::LazyLock;

use serde_json::Value;

use crate::common::run;

static BOJ1194: LazyLock<String> = LazyLock::new(|| compile("1194"));
static BOJ32233: LazyLock<String> = LazyLock::new(|| compile("32233"));

/// The solution in C. It is right unless its argument names a mistake.
pub(crate) fn solution(id: &str) -> &'static str {
    if id == "1194" { &BOJ1194 } else { &BOJ32233 }
}

fn compile(id: &str) -> String {
    let source =
        Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/judge/solutions/{id}.c"));
    let program = format!("{}/solution-{id}", env!("CARGO_TARGET_TMPDIR"));
    // Another test process may be running the program, so it is replaced in one step.
    let draft = format!("{program}-{}", std::process::id());
    assert!(Command::new("cc").args(["-O2", "-o", &draft]).arg(source).status().unwrap().success());
    std::fs::rename(draft, &program).unwrap();
    program
}

/// The report of `judge stress` with seed 1, whose exit code must agree with its verdict.
pub(crate) fn stress(id: &str, flags: &[&str], command: &[&str]) -> Value {
    let run = run(
        &[&["judge", "stress", id, "--json", "--seed", "1"], flags, &["--"], command].concat(),
        "",
    );
    let report = run.json();
    assert_eq!(run.code, i32::from(report["verdict"] != "accepted"), "{run:?}");
    report
}
