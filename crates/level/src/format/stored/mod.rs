//! The stored form of a level: the calls that build it again, as JSON.
//!
//! A place is a room's index, or a cell's index in reading order. Kinds, locks and doors are
//! indices too.
//!
//! | field | holds |
//! | --- | --- |
//! | `moonring` | the version of the program that wrote it, which marks the format |
//! | `remarks` | the remarks, then each assumption after `assumed: ` |
//! | `kinds`, `locks`, `keys` | `[name, is spent]`; lists of `[kind, count]`; `[place, kind]` |
//! | `layout.grid` | `rows` of walls, floor and arrows; `doors` as `[cell, lock]`; `portals` |
//! | `layout.graph` | `names`; `doors` as `[lock, its first ends]`; `passages` as `[from, to, doors]` |
//!
//! Version 2 is written only for a level that needs it. It adds `logic`; a grid's `when`, as
//! `[cell, condition]`; a graph's `regions`, as `[room, name]`; a passage's condition as its fourth
//! item; and a door's index as the third item of its cells, where doors that touch are separate.
//!
//! So is version 3. It adds `mechanics`; the lock of a passage's toll as its fifth item; and the
//! count 4294967295 for all keys of a kind.

mod logic;
mod mechanics;
mod read;
mod write;

pub(super) use mechanics::is_needed as needs_version_3;
pub(super) use read::Stored;
