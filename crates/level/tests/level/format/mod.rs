//! The readers. Most tests compare a file with the text level that it should equal.

mod assumptions;
mod cases;
mod dot;
mod draft;
mod guesses;
mod ldtk;
mod legend;
mod logic;
mod moving;
mod outside;
mod rooms;
mod scene;
mod stored;
mod table;
mod text;
mod tiled;
mod tiled_spec;

use moonring::maze::{Legend, Level, Reader, solve};
use moonring::{Budget, Result};

fn with(legend: &str) -> Reader {
    Reader::new().with_legend(Legend::parse(legend).unwrap())
}

fn read(reader: &Reader, text: &str) -> Result<Level> {
    let mut levels = reader.parse(text, &Budget::new())?;
    assert_eq!(levels.len(), 1);
    Ok(levels.remove(0))
}

fn steps(level: &Level) -> Option<usize> {
    let solution = solve(level, &Budget::new());
    assert_eq!(solution.exhausted(), None);
    solution.steps()
}

/// A level without its name and remarks, and with no trace of the order in which it was built.
fn bare(level: &Level) -> serde_json::Value {
    let mut form: serde_json::Value = serde_json::from_str(&level.to_json()).unwrap();
    let locks = form["locks"].take();
    if let Some(doors) = form.pointer_mut("/layout/grid/doors") {
        for door in doors.as_array_mut().unwrap() {
            door[1] = locks[door[1].as_u64().unwrap() as usize].clone();
        }
    } else {
        form["locks"] = locks;
    }
    form["name"].take();
    form["remarks"].take();
    form
}

#[track_caller]
fn assert_reads_as(level: Result<Level>, rows: &str) {
    assert_eq!(bare(&level.unwrap()), bare(&Level::parse(&rows.replace('/', "\n")).unwrap()));
}

#[track_caller]
fn assert_fails<T: std::fmt::Debug>(result: Result<T>, expected: &str) {
    let message = result.unwrap_err().to_string();
    assert!(message.contains(expected), "`{message}` lacks `{expected}`");
}

#[track_caller]
fn assert_assumes(level: Result<Level>, expected: &str) {
    let all = level.unwrap().assumptions().join("\n");
    assert!(all.contains(expected), "`{all}` lacks `{expected}`");
}

/// A starter legend once its user has read it.
fn checked(starter: &str) -> Reader {
    with(&starter.replace("\ndraft = true", "\n# draft = true"))
}

/// The starter legend of a file gives the level that no legend gives. It confirms no guess while it
/// is a draft, and after that leaves open only what is spent.
#[track_caller]
fn assert_starter_agrees(text: &str) {
    let starter = Legend::starter(text, None, &Budget::new()).unwrap();
    let guessed = Level::parse(text).unwrap();
    let draft = read(&with(&starter), text).unwrap();
    assert_eq!(bare(&draft), bare(&guessed), "{starter}");
    assert_eq!(draft.assumptions().is_empty(), guessed.assumptions().is_empty(), "{starter}");
    for assumption in read(&checked(&starter), text).unwrap().assumptions() {
        assert!(assumption.contains("is taken as kept"), "{assumption}\n{starter}");
    }
}

/// However people save a file, it reads the same.
#[track_caller]
fn assert_survives_saving(clean: &str) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("level");
    let expected = Reader::new().parse(clean, &Budget::new()).unwrap();
    for (way, bytes) in moonring_testing::as_people_save_it(clean) {
        std::fs::write(&path, bytes).unwrap();
        assert_eq!(Reader::new().read(&path, &Budget::new()).as_ref(), Ok(&expected), "{way}");
    }
}

/// No part of a file is a level, and no slip of one character is a panic.
#[track_caller]
fn assert_survives_damage(whole: &str) {
    let whole = whole.trim_end();
    for (cut, c) in whole.char_indices() {
        assert!(Level::parse(&whole[..cut]).is_err(), "{}", &whole[..cut]);
        for slip in ["", "-", "0", "99999999999", "é"] {
            _ = Level::parse(&[&whole[..cut], slip, &whole[cut + c.len_utf8()..]].concat());
        }
    }
}
