//! The manual says what the program does: its commands are run, and its links lead somewhere.
//!
//! Each `$` line of a `console` block runs in a shell, in a folder with a copy of `examples`. It
//! must print the lines below it, where `...` stands for any text. A line `cd FOLDER` holds for the
//! rest of its page. The `rust` blocks run as doc tests, and the `python` blocks among the Python tests.
#![cfg(unix)]

#[path = "../common/mod.rs"]
mod common;
mod help;

use std::fs;
use std::path::{Path, PathBuf};

use assert_cmd::Command;
use common::{CACHE_HOME, DEADLINE};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// Makes `cargo run --release -- ...` run the program that is built already.
const PRELUDE: &str = r#"exec 2>&1
cargo() { [ "$1 $2 $3" = "run --release --" ] && shift 3 && moonring "$@"; }
"#;

/// The README, the changelog and each page of `docs`, with its text.
fn pages() -> Vec<(PathBuf, String)> {
    let folders = ["", "docs", "docs/guide", "docs/reference", "docs/internals"];
    let entries = folders.iter().flat_map(|name| Path::new(ROOT).join(name).read_dir().unwrap());
    let docs = entries.map(|entry| entry.unwrap().path());
    let paths = docs.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    let read = |path: PathBuf| (path.clone(), fs::read_to_string(path).unwrap());
    paths.map(read).collect()
}

/// The commands of a page, each with what it should print.
fn commands(page: &str) -> Vec<(&str, &str)> {
    let blocks = page.split("```console").skip(1).map(|rest| rest.split("\n```").next().unwrap());
    let commands = blocks.flat_map(|block| block.split("\n$ ").skip(1));
    commands.map(|command| command.split_once('\n').unwrap_or((command, ""))).collect()
}

fn matches(pattern: &str, text: &str) -> bool {
    let tidy = |text: &str| -> String {
        text.trim_end().lines().flat_map(|line| [line.trim_end(), "\n"]).collect()
    };
    let pattern: String = format!("\n{}", tidy(pattern));
    let text: String = tidy(text);
    // A line of `...` may stand for no lines at all.
    let pattern = pattern.replace("\n...\n", "\n...");
    let text = format!("\n{text}");
    let mut parts = pattern.split("...").collect::<Vec<_>>().into_iter();
    let Some(mut rest) = text.strip_prefix(parts.next().unwrap()) else { return false };
    let Some(last) = parts.next_back() else { return rest.is_empty() };
    parts.all(|part| rest.split_once(part).map(|(_, after)| rest = after).is_some())
        && rest.ends_with(last)
}

#[test]
fn a_pattern_matches_only_what_it_shows() {
    assert!(matches("a\n...\nb ... d", "a\nx\ny\nb c d\n") && matches("a\n...\nb", "a\nb"));
    assert!(!matches("a", "a\nb") && !matches("a\n...\nc", "a\nb") && !matches("", "a"));
}

#[test]
fn every_command_prints_what_the_manual_shows() {
    let programs = Path::new(env!("CARGO_BIN_EXE_moonring")).parent().unwrap();
    let path = format!("{}:{}", programs.display(), std::env::var("PATH").unwrap());
    let mut count = 0;
    let mut faults = Vec::new();
    for (page, text) in pages() {
        let folder = tempfile::tempdir().unwrap();
        let mut copy = Command::new("cp");
        copy.arg("-R").arg(Path::new(ROOT).join("examples")).arg(folder.path());
        copy.timeout(DEADLINE).assert().success();
        let mut here = folder.path().to_owned();
        for (command, expected) in commands(&text) {
            if let Some(next) = command.strip_prefix("cd ") {
                here.push(next);
                continue;
            }
            let mut shell = Command::new("bash");
            shell.args(["-c", &format!("{PRELUDE}{command}")]).current_dir(&here);
            shell.env("PATH", &path).env_remove("CLICOLOR_FORCE").timeout(DEADLINE);
            shell.env("XDG_CACHE_HOME", CACHE_HOME);
            let printed = String::from_utf8(shell.output().unwrap().stdout).unwrap();
            if !matches(expected, &printed) {
                faults.push(format!("{}: $ {command}\n{printed}", page.display()));
            }
            count += 1;
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    assert!(count > 30, "only {count} commands were found");
}

#[test]
fn every_page_with_rust_is_a_doc_test() {
    let library = fs::read_to_string(Path::new(ROOT).join("src/lib.rs")).unwrap();
    for (page, _) in pages().iter().filter(|(_, text)| text.contains("```rust")) {
        let name = page.strip_prefix(ROOT).unwrap().display();
        assert!(library.contains(&format!("\"../{name}\"")), "{name} is not in src/lib.rs");
    }
}

/// Whether a page has the heading that GitHub gives this anchor.
fn has_heading(page: &str, anchor: &str) -> bool {
    let headings = page.lines().filter_map(|line| line.strip_prefix('#')?.split_once(' '));
    let plain =
        |words: &str| words.replace(|c: char| !c.is_alphanumeric() && !" -".contains(c), "");
    headings.map(|(_, words)| plain(words).replace(' ', "-").to_lowercase()).any(|it| it == anchor)
}

#[test]
fn every_link_leads_somewhere_and_every_page_is_listed() {
    let index = fs::read_to_string(Path::new(ROOT).join("docs/README.md")).unwrap();
    for (page, text) in pages() {
        let prose = text.split("```").step_by(2).flat_map(|prose| prose.split("](").skip(1));
        let links = prose.map(|rest| rest.split(')').next().unwrap());
        for link in links.filter(|link| !link.starts_with("https:")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let file = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let is_there = || has_heading(&fs::read_to_string(&file).unwrap(), anchor);
            assert!(
                file.exists() && (anchor.is_empty() || is_there()),
                "{}: {link}",
                page.display()
            );
        }
        if let Ok(name) = page.strip_prefix(Path::new(ROOT).join("docs")) {
            let name = name.display().to_string();
            assert!(name == "README.md" || index.contains(&format!("]({name})")), "{name}");
        }
    }
}
