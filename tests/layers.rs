//! Uses run downwards only, and in no circle. This reads the `use` lines of `src`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// The modules of the crate and of `maze`, from the bottom up. Each may use those in earlier rows.
const LAYERS: [(&str, &[&str]); 2] = [
    (
        "",
        &[
            "bits machine random simd text",
            "budget",
            "error threads",
            "encoding ordered_map",
            "file",
            "xor maze",
            "game",
            "judge",
            "cli",
        ],
    ),
    (
        "maze",
        &[
            "model adjacency row_table",
            "inventory format route",
            "reach solution story verify",
            "search",
            "audit oracle",
            "generate batch report",
        ],
    ),
];

type Module = Vec<String>;

/// Each module with its source, without comments.
fn sources(folder: &Path, module: &[String], all: &mut BTreeMap<Module, String>) {
    for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.file_stem().unwrap().to_str().unwrap().to_owned();
        let is_root = ["mod", "lib"].contains(&&*name);
        let module: Module = module.iter().cloned().chain((!is_root).then_some(name)).collect();
        if path.is_dir() {
            sources(&path, &module, all);
        } else if path.extension().is_some_and(|end| end == "rs") && module != ["main"] {
            let text = std::fs::read_to_string(path).unwrap();
            let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
            all.insert(module, code.collect::<Vec<_>>().join("\n"));
        }
    }
}

/// The paths of a tree such as `a::{b, c::{d, e}}`.
fn flatten(tree: &str) -> Vec<Module> {
    let (mut paths, mut path, mut depths) = (Vec::new(), Module::new(), vec![0]);
    for piece in tree.split_inclusive(['{', '}', ',', ';']) {
        let (words, end) = piece.split_at(piece.len() - 1);
        let words = words.split(" as ").next().unwrap().split("::").map(str::trim);
        let before = path.len();
        path.extend(words.filter(|word| !word.is_empty()).map(str::to_owned));
        if end == "{" {
            depths.push(path.len());
            continue;
        }
        paths.extend((path.len() > before).then(|| path.clone()));
        depths.truncate(depths.len() - usize::from(end == "}"));
        path.truncate(depths[depths.len() - 1]);
    }
    paths
}

/// What a module imports from the crate, each by its whole path.
fn imports(module: &Module, all: &BTreeMap<Module, String>) -> Vec<Module> {
    let trees = all[module].split_inclusive(';').filter_map(|statement| {
        let (before, tree) = statement.rsplit_once("use ")?;
        let visibility = before.rsplit('\n').next()?.trim();
        let is_path = |c: char| c.is_alphanumeric() || c.is_whitespace() || "_:{},*;".contains(c);
        let is_use = ["", "pub"].contains(&visibility.split('(').next()?);
        (is_use && tree.chars().all(is_path)).then_some(tree)
    });
    let whole = |path: Module| {
        let mut whole = module.clone();
        let is_child = all.contains_key(&[&module[..], &path[..1]].concat());
        let is_ours = is_child || ["crate", "super", "self"].contains(&&*path[0]);
        for word in path {
            match &*word {
                "crate" => whole.clear(),
                "super" => _ = whole.pop(),
                "self" => {}
                _ => whole.push(word),
            }
        }
        is_ours.then_some(whole)
    };
    trees.flat_map(flatten).filter_map(whole).collect()
}

/// The module that a path names or lies in.
fn module_of(path: &[String], all: &BTreeMap<Module, String>) -> Module {
    (0..=path.len()).rev().map(|end| path[..end].to_vec()).find(|m| all.contains_key(m)).unwrap()
}

/// The module that defines a thing, past those that only pass it on.
fn definer(path: &Module, all: &BTreeMap<Module, String>) -> Module {
    let module = module_of(path, all);
    let name = path.get(module.len());
    let passed = imports(&module, all).into_iter().find(|source| source.last() == name);
    passed.map_or(module, |source| definer(&source, all))
}

/// What is wrong with the uses of these modules.
fn faults(all: &BTreeMap<Module, String>) -> Vec<String> {
    let mut faults = Vec::new();
    // Each use, as one between two children of the module that holds both ends.
    let mut uses = BTreeSet::new();
    for (from, path) in all.keys().flat_map(|m| imports(m, all).into_iter().map(move |p| (m, p))) {
        if from.len() > 1 && from[0] == "maze" && module_of(&path, all) == ["maze"] {
            faults.push(format!("{} takes {} through maze/mod.rs", from.join("/"), path[1]));
        }
        let to = definer(&path, all);
        let common = from.iter().zip(&to).take_while(|(one, other)| one == other).count();
        if common < from.len().min(to.len()) {
            uses.insert((from[..common].join("/"), from[common].clone(), to[common].clone()));
        }
    }
    for (parent, from, to) in &uses {
        let Some((_, rows)) = LAYERS.iter().find(|layers| layers.0 == parent) else { continue };
        let row = |name: &str| rows.iter().position(|row| row.split(' ').any(|word| word == name));
        if row(to).is_none() || row(from) <= row(to) {
            faults.push(format!("{parent}/{from} uses {to}, which is in no lower layer"));
        }
    }
    for (parent, from, to) in &uses {
        let (mut reached, mut pending) = (BTreeSet::new(), vec![to]);
        while let Some(module) = pending.pop() {
            let edges = uses.iter().filter(|other| other.0 == *parent && other.1 == *module);
            pending.extend(edges.map(|other| &other.2).filter(|&next| reached.insert(next)));
        }
        if reached.contains(from) {
            faults.push(format!("{parent}/{from} uses {to} in a circle"));
        }
    }
    faults
}

#[test]
fn uses_run_downwards() {
    let mut all = BTreeMap::new();
    sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &[], &mut all);
    assert_eq!(faults(&all), [""; 0]);
}

#[test]
fn a_use_upwards_or_in_a_circle_is_found() {
    let all = [
        ("", "pub use error::Error;"),
        ("error", ""),
        ("budget", "use crate::{Error};"),
        ("maze", "pub use model::Level;"),
        ("maze model", ""),
        ("maze search", "use super::Level;"),
        ("xor", ""),
        ("xor a", "use super::{b::{B, C}, c::D};"),
        ("xor b", "use crate::xor::a;"),
        ("xor c", ""),
    ];
    let module = |name: &str| name.split_whitespace().map(str::to_owned).collect();
    let expected = [
        "maze/search takes Level through maze/mod.rs",
        "/budget uses error, which is in no lower layer",
        "xor/a uses b in a circle",
        "xor/b uses a in a circle",
    ];
    assert_eq!(faults(&all.map(|(name, text)| (module(name), text.to_owned())).into()), expected);
}
