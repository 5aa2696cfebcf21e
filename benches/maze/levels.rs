//! The levels of the benchmarks, as text.

use moonring_core::Random;

use super::common::shared;

/// The kinds of [`contest`] level, each with the speed that is wanted beside the textbook search.
pub(crate) const KINDS: [(&str, &str); 4] =
    [("open", "50"), ("dense", "12"), ("corridors", "3"), ("unsolvable", "")];

pub(crate) struct Canvas {
    side: usize,
    cells: Vec<u8>,
}

impl Canvas {
    /// Floor, with a wall on so many cells in a hundred.
    pub(crate) fn open(random: &mut Random, side: usize, walls: usize) -> Self {
        let cell = |_| if random.chance(walls, 100) { b'#' } else { b'.' };
        Self { side, cells: (0..side * side).map(cell).collect() }
    }

    /// One tree of corridors, with so many walls knocked out afterwards.
    pub(crate) fn corridors(random: &mut Random, side: usize, loops: usize) -> Self {
        let mut canvas = Self { side, cells: vec![b'#'; side * side] };
        canvas.carve(random, (0, 0), side.div_ceil(2));
        canvas.knock_out(random, loops);
        canvas
    }

    /// Carves a depth-first tree of `rooms` by `rooms` from a corner.
    fn carve(&mut self, random: &mut Random, (top, left): (usize, usize), rooms: usize) {
        let side = self.side;
        let cell = |(row, column): (usize, usize)| (top + 2 * row) * side + left + 2 * column;
        let mut path = vec![(0_usize, 0_usize)];
        self.cells[cell((0, 0))] = b'.';
        while let Some(&(row, column)) = path.last() {
            let up = row.wrapping_sub(1);
            let back = column.wrapping_sub(1);
            let mut next = vec![(up, column), (row + 1, column), (row, back), (row, column + 1)];
            next.retain(|&room| room.0.max(room.1) < rooms && self.cells[cell(room)] == b'#');
            if next.is_empty() {
                path.pop();
                continue;
            }
            let room = *random.pick(&next);
            self.cells[cell(room)] = b'.';
            self.cells[cell(room).midpoint(cell((row, column)))] = b'.';
            path.push(room);
        }
    }

    fn knock_out(&mut self, random: &mut Random, mut walls: usize) {
        while walls > 0 {
            let row = 1 + random.below(self.side - 2);
            let column = 1 + random.below(self.side - 2);
            if (row + column) % 2 == 1 && self.cells[row * self.side + column] == b'#' {
                self.cells[row * self.side + column] = b'.';
                walls -= 1;
            }
        }
    }

    pub(crate) fn put(mut self, row: usize, column: usize, glyph: u8) -> Self {
        self.cells[row * self.side + column] = glyph;
        self
    }

    /// Puts each glyph on so many floor cells.
    pub(crate) fn scatter(mut self, random: &mut Random, glyphs: &[u8], times: usize) -> Self {
        for &glyph in glyphs.iter().cycle().take(glyphs.len() * times) {
            let mut cells = std::iter::repeat_with(|| random.below(self.side * self.side));
            let cell = cells.find(|&cell| self.cells[cell] == b'.').unwrap();
            self.cells[cell] = glyph;
        }
        self
    }

    pub(crate) fn rows(&self) -> String {
        let rows = self.cells.chunks(self.side).map(|row| str::from_utf8(row).unwrap());
        rows.flat_map(|row| [row, "\n"]).collect()
    }

    /// The rows under their size line.
    pub(crate) fn text(&self) -> String {
        format!("{0} {0}\n{1}", self.side, self.rows())
    }
}

/// Fifty levels of problem 1194, of 50x50: those of the outside data, or else some like them.
pub(crate) fn contest(kind: &str) -> Vec<String> {
    if let Some(path) = shared(&format!("maze/contest/{kind}.txt")) {
        let text = std::fs::read_to_string(path).unwrap();
        return text.split("50 50\n").skip(1).map(|rows| format!("50 50\n{rows}")).collect();
    }
    let random = &mut Random::new(1194);
    let level = |_| match kind {
        "open" => behind_doors(random, 50, b"ABCDEF", b"abcdef"),
        "unsolvable" => behind_doors(random, 50, b"ABCDE#", b"abcdef"),
        "dense" => {
            let canvas = Canvas::open(random, 50, 12).scatter(random, b"01", 1);
            canvas.scatter(random, b"abcdef", 10).scatter(random, b"ABCDEF", 70)
        }
        _ => Canvas::corridors(random, 50, 10).scatter(random, b"01abcdefABCDEF", 1),
    };
    (0..50).map(level).map(|canvas| canvas.text()).collect()
}

/// Open floor with a tenth walls and some keys, and a row of doors before the exit.
fn behind_doors(random: &mut Random, side: usize, doors: &[u8], keys: &[u8]) -> Canvas {
    let mut canvas = Canvas::open(random, side, 10).put(side / 2, side / 2, b'0');
    for (column, glyph) in (side - doors.len() - 2..).zip([b".", doors, b"1"].concat()) {
        let above = if glyph == b'.' { b'.' } else { b'#' };
        canvas = canvas.put(side - 1, column, glyph).put(side - 2, column, above);
    }
    canvas.scatter(random, keys, 1)
}

/// Open floor on which all of ten keys are needed.
pub(crate) fn open_floor(side: usize) -> String {
    behind_doors(&mut Random::new(4), side, b"ABCDEFGHIJ", b"abcdefghij").rows()
}

/// An 81x81 vault: four trees of corridors around an open centre. It may have no solution.
pub(crate) fn vault(random: &mut Random, keys: usize, loops: usize) -> Canvas {
    let mut canvas = Canvas { side: 81, cells: vec![b'#'; 81 * 81] };
    for corner in [(1, 1), (1, 41), (41, 1), (41, 41)] {
        canvas.carve(random, corner, 20);
    }
    canvas.knock_out(random, loops);
    let letters: Vec<u8> = (b'a'..).take(keys).collect();
    let canvas = with_centre(canvas, *b"....@....").scatter(random, &letters, 1);
    canvas.scatter(random, &letters.to_ascii_uppercase(), 1)
}

pub(crate) fn with_centre(canvas: Canvas, glyphs: [u8; 9]) -> Canvas {
    (0..9).fold(canvas, |canvas, i| canvas.put(39 + i / 3, 39 + i % 3, glyphs[i]))
}
