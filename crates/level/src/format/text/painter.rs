//! From a row of glyphs to its cells.
//!
//! Nearly every cell is the one wall glyph or the one floor glyph. Sixteen bytes at a time are
//! compared with both, which gives their marks and a mask of the other cells without a branch.
//! Only those others are looked up. Rows that are not ASCII are read cell by cell.
//!
//! Keys and doors come in no order that a processor could foresee. So they are first sorted into
//! lists, which takes no branch either, and then put on the grid a list at a time.

use std::collections::BTreeMap;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x16};
use moonring_core::bits::members;
use moonring_core::text::quoted;
use moonring_core::{Error, Result};
use rustc_hash::FxHashMap;

use super::super::canvas::Canvas;
use super::super::legend::{Glyphs, Role, Sort};
use super::super::notes::Notes;
use super::super::options::Options;
use super::super::questions::{Answers, Doubt, Entry, Places, Question};
use super::minigrid;
use crate::model::{Goal, GridBuilder, Model, Place, mark};

const NO_EXIT: Doubt = Doubt {
    what: "the level has no exit, so its goal is taken to be `keys`, though no key opens these doors",
    cure: "say what ends a walk by `--goal`, or give them their role in a legend",
};

/// How many cells may wait in the lists.
const MOST_WAITING: usize = 1 << 12;

#[derive(Clone, Copy)]
struct Cell {
    row: u16,
    column: u16,
    glyph: u32,
}

pub(crate) struct Painter<'a> {
    pub(in super::super) canvas: Canvas<'a>,
    glyphs: &'a Glyphs,
    /// The cells of keys, of doors and of other things that are not yet on the grid.
    waiting: [Vec<Cell>; 3],
    /// The kind or the lock of each glyph that has been met.
    numbers: Vec<Option<u32>>,
    /// Whether a plain key has been met; the default glyphs have no others.
    has_key: bool,
    /// The cells of each glyph that has the role `guess`.
    unbound: BTreeMap<u32, Places>,
}

impl<'a> Painter<'a> {
    pub(in super::super) fn new(canvas: Canvas<'a>, glyphs: &'a Glyphs) -> Self {
        let waiting = [64, 64, 4].map(Vec::with_capacity);
        Self {
            canvas,
            glyphs,
            waiting,
            numbers: vec![None; glyphs.len()],
            has_key: false,
            unbound: BTreeMap::new(),
        }
    }

    /// False if a byte is no glyph.
    #[inline]
    pub(super) fn ascii_row(
        &mut self,
        row: usize,
        bytes: &[u8],
        wall: u8,
        floor: u8,
    ) -> Result<bool> {
        let mut next = 0;
        while next < bytes.len() {
            // A last piece of under 16 bytes would be looked up cell by cell.
            let first = next;
            let left = bytes.len() - next;
            next += if (65..80).contains(&left) { 48 } else { left.min(64) };
            let bytes = &bytes[first..next];
            let marks = &mut self.canvas.grid.row_mut(row)[first..next];
            let others =
                dispatch!(Level::baseline(), simd => mark_walls(simd, bytes, marks, wall, floor));
            for offset in members(others) {
                let Some(glyph) = self.glyphs.of_byte(bytes[offset]) else { return Ok(false) };
                self.note(row, first + offset, glyph);
            }
        }
        self.flush_if_full().map(|()| true)
    }

    /// False if a cell is no glyph, or the row is not `columns` wide, blanks aside.
    pub(super) fn any_row(&mut self, row: usize, text: &str, columns: usize) -> Result<bool> {
        let mut cells = self.glyphs.cells(text);
        for column in 0..columns {
            let Some((_, Some(glyph))) = cells.next() else { return Ok(false) };
            self.note(row, column, glyph);
        }
        self.flush_if_full().map(|()| cells.all(|(cell, _)| cell.trim().is_empty()))
    }

    #[inline]
    pub(crate) fn note(&mut self, row: usize, column: usize, glyph: u32) {
        let sort = self.glyphs.sort(glyph);
        if let Some(list) = self.waiting.get_mut(sort as usize) {
            list.push(Cell { row: row as u16, column: column as u16, glyph });
        } else {
            self.canvas.grid.row_mut(row)[column] = if sort == Sort::Wall { mark::WALL } else { 0 };
        }
    }

    #[inline]
    pub(crate) fn flush_if_full(&mut self) -> Result<()> {
        let waiting: usize = self.waiting.iter().map(Vec::len).sum();
        if waiting > MOST_WAITING { self.flush() } else { Ok(()) }
    }

    /// The level. `place` finds a cell in the file.
    pub(in super::super) fn finish(
        mut self,
        options: &Options,
        place: &dyn Fn(Error, usize, usize) -> Error,
    ) -> Result<Model> {
        self.flush()?;
        let is_told = options.legend.is_some() || options.goal().is_some();
        let is_assumed = !is_told && self.has_key && !self.canvas.has_exit;
        let level = self.canvas.finish(is_assumed.then_some(Goal::Keys), place);
        let mut notes = Notes::default();
        for (glyph, places) in self.unbound {
            let glyph = self.glyphs.declared(glyph).unwrap_or_default();
            notes.questions.push(ask(Doubt::UNBOUND, glyph, places));
        }
        if is_assumed && let Ok(level) = &level {
            notes.questions.extend(keyless_doors(level));
        }
        let mut level =
            if notes.questions.is_empty() { level } else { notes.attach(level, options) }?;
        level.assumptions.extend(minigrid::assumption(self.glyphs, &level));
        level.goal_is_assumed = is_assumed;
        keep_letters(self.glyphs, &mut level);
        Ok(level)
    }

    /// Puts the waiting cells on the grid.
    fn flush(&mut self) -> Result<()> {
        let Self { canvas, glyphs, waiting: [keys, doors, others], numbers, has_key, unbound } =
            self;
        canvas.expect(keys.len() + doors.len() + others.len())?;
        canvas.grid.reserve(keys.len(), doors.len());
        *has_key |= !keys.is_empty();
        let mut number = |grid: &mut GridBuilder, glyph: u32| {
            *numbers[glyph as usize].get_or_insert_with(|| kind_or_lock(grid, glyphs.roles(glyph)))
        };
        for Cell { row, column, glyph } in keys.drain(..) {
            let kind = number(&mut canvas.grid, glyph);
            canvas.grid.numbered_key(row.into(), column.into(), kind);
        }
        for Cell { row, column, glyph } in doors.drain(..) {
            let lock = number(&mut canvas.grid, glyph);
            canvas.grid.numbered_door(row.into(), column.into(), lock);
        }
        for Cell { row, column, glyph } in others.drain(..) {
            for role in glyphs.roles(glyph) {
                canvas.put(row.into(), column.into(), role)?;
                if *role == Role::Guess {
                    unbound.entry(glyph).or_default().push(Place::Cell(row.into(), column.into()));
                }
            }
        }
        Ok(())
    }
}

fn ask(doubt: Doubt, glyph: String, places: Places) -> Question {
    let subject = quoted(&glyph);
    Question {
        doubt,
        subject,
        places,
        entry: Entry::Key("glyphs", glyph),
        answers: Answers::Role(Vec::new()),
    }
}

/// Asks about the doors of the default glyphs that have no key, as one may be meant as the exit.
fn keyless_doors(level: &Model) -> impl Iterator<Item = Question> {
    (level.key_kinds as u32..level.kinds.len() as u32).map(|kind| {
        let mut places = Places::default();
        let cells = level.grid().into_iter().flat_map(|grid| &grid.door_cells);
        for (spot, _) in cells.filter(|cell| level.needs(cell.1)[0].kind == kind) {
            places.push(level.place(*spot));
        }
        ask(NO_EXIT, level.kind_name(kind).to_uppercase(), places)
    })
}

/// Tells the pictures which glyphs stand for each kind's keys and doors.
fn keep_letters(glyphs: &Glyphs, level: &mut Model) {
    for kind in &mut level.kinds {
        if let &[letter @ b'a'..=b'z'] = kind.name.as_bytes() {
            kind.look.key = Some(letter.into());
            kind.look.door = Some(letter.to_ascii_uppercase().into());
        }
    }
    if glyphs.characters().next().is_none() {
        return;
    }
    let mut looks: FxHashMap<&str, _> =
        level.kinds.iter_mut().map(|k| (&*k.name, &mut k.look)).collect();
    for (glyph, number) in glyphs.characters() {
        for role in glyphs.roles(number) {
            if let [kind] = role.kinds()[..]
                && (role.is_key() || role.is_door())
                && let Some(look) = looks.get_mut(kind)
            {
                *if role.is_key() { &mut look.key } else { &mut look.door } = Some(glyph);
            }
        }
    }
}

#[inline(never)]
fn kind_or_lock(grid: &mut GridBuilder, roles: &[Role]) -> u32 {
    match roles {
        [Role::Key(kind, _)] => grid.kind(kind),
        [Role::Door(needs)] => grid.lock(needs.iter().map(|need| (&*need.0, need.1))),
        _ => unreachable!("only plain keys and doors are numbered"),
    }
}

/// Marks the walls among at most 64 bytes, and gives a bit for each byte that is left to look up.
#[expect(clippy::inline_always, reason = "it must be compiled for the caller's instructions")]
#[inline(always)]
fn mark_walls<S: Simd>(simd: S, bytes: &[u8], marks: &mut [u8], wall: u8, floor: u8) -> u64 {
    let Some(last) = bytes.len().checked_sub(16) else { return (1 << bytes.len()) - 1 };
    let mut others = 0;
    for start in [0, 16, 32, 48] {
        let start = start.min(last);
        let glyphs = u8x16::from_slice(simd, &bytes[start..start + 16]);
        let is_wall = glyphs.simd_eq(wall);
        let walls = is_wall.select(u8x16::splat(simd, mark::WALL), u8x16::splat(simd, 0));
        walls.store_slice(&mut marks[start..start + 16]);
        others |= ((is_wall | glyphs.simd_eq(floor)).to_bitmask() ^ 0xffff) << start;
    }
    others
}
