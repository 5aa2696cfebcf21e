//! `maze fix` and `maze key-logic`.

use std::collections::BTreeMap;
use std::fmt::Write;

use moonring_core::text::{counted, printable};
use moonring_core::{Budget, Result};
use moonring_level::{Edit, Level, Place};
use moonring_solve::Fixes;
use serde_json::{Value, json};

use super::json::{at, place};
use super::single::Reply;

pub(super) fn fix(level: &Level, budget: &Budget) -> Result<Reply> {
    let fixes = moonring_solve::fix(level, budget)?;
    let (all, mut lines) = (fixes.fixes(), String::new());
    for (number, edits) in (1..).zip(all) {
        let edits: Vec<_> = edits.iter().map(Edit::to_string).collect();
        _ = writeln!(lines, "  {number:>2}. {}", edits.join(",\n      and "));
    }
    let (word, rest) = match all {
        _ if !fixes.is_needed() => {
            ("no fix is needed", "it is solvable, and has no soft-lock".to_owned())
        }
        [] => ("no fix", format!("it takes more than {} edits, if any will do", Fixes::MOST_EDITS)),
        [only] => {
            ("fixable", format!("this fix takes {}, the fewest", counted(only.len(), "edit")))
        }
        [first, ..] => {
            ("fixable", format!("each of these takes {}, the fewest", counted(first.len(), "edit")))
        }
    };
    let edit = |edit: &Edit| match edit.name() {
        Some(name) => json!({ "edit": edit.edit(), "name": name, "at": at(edit.at()) }),
        None => json!({ "edit": edit.edit(), "at": at(edit.at()) }),
    };
    let list = all.iter().map(|edits| edits.iter().map(edit).collect::<Value>()).collect();
    let fields = vec![("needed", fixes.is_needed().into()), ("fixes", list)];
    Ok(Reply { is_yes: !fixes.is_needed() || !all.is_empty(), fields, words: (word, rest, lines) })
}

pub(super) fn key_logic(level: &Level, kind: &str, budget: &Budget) -> Result<Reply> {
    let places = moonring_solve::key_logic(level, kind, budget)?;
    let mut things = BTreeMap::<Place, String>::new();
    let keys =
        level.keys().map(|key| (key.place().clone(), format!("key {}", printable(key.name()))));
    for (place, thing) in keys.chain(level.exits().map(|exit| (exit, "exit".to_owned()))) {
        things.entry(place).or_default().extend([", ", &thing]);
    }
    let mut lines = String::new();
    for (place, keys) in &places {
        let keys = keys.map_or_else(|| "never".to_owned(), |keys| keys.to_string());
        let things =
            things.get(place).map_or(String::new(), |things| format!(" ({})", &things[2..]));
        _ = writeln!(lines, "  {keys:>5}  {place}{things}");
    }
    let list = places.iter().map(|(at, keys)| json!({ "at": place(at), "keys": keys })).collect();
    let rest = format!(
        "so many keys {} make each place sure, in whatever order they are spent",
        printable(kind)
    );
    Ok(Reply {
        is_yes: true,
        fields: vec![("key", kind.into()), ("places", list)],
        words: ("key logic", rest, lines),
    })
}
