//! The names of rooms, in a few short lines that still tell them apart.

use moonring_core::text::printable;
use moonring_level::model::Graph;
use rustc_hash::FxHashMap;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

const COLUMNS: usize = 20;
const MOST_LINES: usize = 4;

/// The lines for each room. A name such as `Caves/Lake` leaves its region to the region's frame.
pub(super) fn lines(graph: &Graph) -> Vec<Vec<String>> {
    let own = |(room, name): (u32, &String)| {
        let region = graph.regions.get(&room).map(String::as_str);
        let rest = region.and_then(|region| name.strip_prefix(region)?.strip_prefix('/'));
        (region, printable(rest.filter(|rest| !rest.is_empty()).unwrap_or(name)).into_owned())
    };
    let names: Vec<_> = (0..).zip(&graph.names).map(own).collect();
    let mut all: Vec<_> = names.iter().map(|name| wrapped(&name.1)).collect();
    let alike = |all: &[Vec<String>]| {
        let mut groups = FxHashMap::<_, Vec<usize>>::default();
        for (room, lines) in all.iter().enumerate() {
            groups.entry((names[room].0, lines)).or_default().push(room);
        }
        groups.into_values().filter(|group| group.len() > 1).collect::<Vec<_>>()
    };
    // Names that are cut to the same lines lose the beginning that they share instead.
    for group in alike(&all) {
        let first = &names[group[0]].1;
        let shared = |&room: &usize| {
            first.bytes().zip(names[room].1.bytes()).take_while(|(a, b)| a == b).count()
        };
        let shared = group.iter().map(shared).min().unwrap_or(0);
        let from = first.floor_char_boundary(shared.saturating_sub(COLUMNS));
        for room in group.into_iter().filter(|_| from > 0) {
            all[room] = wrapped(&format!("…{}", &names[room].1[from..]));
        }
    }
    // Any that are still alike get their rooms' numbers.
    for room in alike(&all).concat() {
        all[room].truncate(MOST_LINES - 1);
        all[room].push(format!("… no. {}", room + 1));
    }
    all
}

/// A line ends after a `/` or a space where it can.
fn wrapped(mut rest: &str) -> Vec<String> {
    let mut lines = Vec::new();
    while rest.width() > COLUMNS {
        let mut width = 0;
        let is_past = |&(_, c): &(usize, char)| {
            width += c.width().unwrap_or(0);
            width > COLUMNS
        };
        let end = rest.char_indices().find(is_past).map_or(rest.len(), |past| past.0);
        if lines.len() + 1 == MOST_LINES {
            lines.push(format!("{}…", &rest[..end]));
            return lines;
        }
        let after = |marks: &[char]| rest[..end].rfind(marks).filter(|&at| at > 2).map(|at| at + 1);
        let word = if rest[end..].starts_with(' ') { Some(end) } else { after(&[' ', '_', '-']) };
        let (line, next) = rest.split_at(after(&['/']).or(word).unwrap_or(end));
        lines.push(line.trim_end().to_owned());
        rest = next.trim_start();
    }
    lines.push(rest.to_owned());
    lines
}
