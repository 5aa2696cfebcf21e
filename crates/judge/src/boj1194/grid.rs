//! A level as glyphs, which generators and edits are free to redraw.

use moonring_core::random::Random;

pub(super) const FLOOR: u8 = b'.';
pub(super) const WALL: u8 = b'#';
pub(super) const START: u8 = b'0';
pub(super) const EXIT: u8 = b'1';
pub(super) const KINDS: usize = 6;
pub(super) const LONGEST_SIDE: usize = 50;

pub(super) const fn key(kind: usize) -> u8 {
    b'a' + kind as u8
}

pub(super) const fn door(kind: usize) -> u8 {
    b'A' + kind as u8
}

/// The cells in reading order. A cell is named by its place in that order.
#[derive(Clone)]
pub(crate) struct Grid {
    pub(super) columns: usize,
    pub(super) cells: Vec<u8>,
}

impl Grid {
    pub(super) fn filled(rows: usize, columns: usize, glyph: u8) -> Self {
        Self { columns, cells: vec![glyph; rows * columns] }
    }

    pub(super) fn from_fn(rows: usize, columns: usize, glyph: impl Fn(usize, usize) -> u8) -> Self {
        let mut cells = Vec::with_capacity(rows * columns);
        for row in 0..rows {
            cells.extend((0..columns).map(|column| glyph(row, column)));
        }
        Self { columns, cells }
    }

    /// From rows with `/` between them.
    pub(super) fn drawn(rows: &str) -> Self {
        let columns = rows.find('/').unwrap_or(rows.len());
        Self { columns, cells: rows.bytes().filter(|&glyph| glyph != b'/').collect() }
    }

    pub(super) fn rows(&self) -> usize {
        self.cells.len() / self.columns
    }

    pub(super) fn at(&self, row: usize, column: usize) -> u8 {
        self.cells[row * self.columns + column]
    }

    pub(super) fn find(&self, glyph: u8) -> Option<usize> {
        self.cells.iter().position(|&other| other == glyph)
    }

    /// Whether it has its start and an exit.
    pub(super) fn is_valid(&self) -> bool {
        self.cells.contains(&START) && self.cells.contains(&EXIT)
    }

    pub(super) fn neighbours(&self, cell: usize) -> impl Iterator<Item = usize> + use<> {
        let columns = self.columns;
        let column = cell % self.columns;
        let sides = [
            cell.checked_sub(columns),
            Some(cell + columns).filter(|&below| below < self.cells.len()),
            (column > 0).then(|| cell - 1),
            (column + 1 < columns).then_some(cell + 1),
        ];
        sides.into_iter().flatten()
    }

    /// Puts a glyph on a random cell of floor, if one turns up in a few tries.
    pub(super) fn scatter(&mut self, glyph: u8, random: &mut Random) {
        let mut tries = (0..8).map(|_| random.below(self.cells.len()));
        if let Some(cell) = tries.find(|&cell| self.cells[cell] == FLOOR) {
            self.cells[cell] = glyph;
        }
    }

    pub(super) fn transposed(&self) -> Self {
        Self::from_fn(self.columns, self.rows(), |row, column| self.at(column, row))
    }

    /// One of the eight turns and reflections. The first two keep the corner where reading starts.
    pub(super) fn turned(self, turn: usize) -> Self {
        let mut grid = if turn & 1 == 0 { self } else { self.transposed() };
        if turn & 2 != 0 {
            grid.cells.reverse();
        }
        if turn & 4 != 0 {
            grid.cells.chunks_mut(grid.columns).for_each(<[u8]>::reverse);
        }
        grid
    }

    /// With each kind of key and door given the name of another.
    pub(super) fn renamed(mut self, name: impl Fn(usize) -> usize) -> Self {
        for glyph in &mut self.cells {
            match *glyph {
                b'a'..=b'f' => *glyph = key(name(usize::from(*glyph - b'a'))),
                b'A'..=b'F' => *glyph = door(name(usize::from(*glyph - b'A'))),
                _ => {}
            }
        }
        self
    }

    pub(super) fn with_random_names(self, random: &mut Random) -> Self {
        let mut names: [usize; KINDS] = std::array::from_fn(|kind| kind);
        random.shuffle(&mut names);
        self.renamed(|kind| names[kind])
    }

    /// The same puzzle to a right solution, and another to one that favours a direction or a key.
    pub(super) fn disguised(self, random: &mut Random) -> Self {
        self.turned(random.below(8)).with_random_names(random)
    }

    /// What can be reached from a cell with all doors shut.
    pub(super) fn flood(&self, from: usize) -> Flood {
        let mut flood = Flood { order: vec![from], before: vec![None; self.cells.len()] };
        let mut done = 0;
        while let Some(&cell) = flood.order.get(done) {
            for next in self.neighbours(cell) {
                let shut = self.cells[next] == WALL || self.cells[next].is_ascii_uppercase();
                if !shut && next != from && flood.before[next].is_none() {
                    flood.before[next] = Some(cell);
                    flood.order.push(next);
                }
            }
            done += 1;
        }
        flood
    }
}

pub(super) struct Flood {
    /// The cells reached, the nearest first.
    pub(super) order: Vec<usize>,
    before: Vec<Option<usize>>,
}

impl Flood {
    pub(super) fn farthest(&self) -> usize {
        self.order[self.order.len() - 1]
    }

    /// A shortest way from a cell back to where the flood began, with both ends.
    pub(super) fn way_back(&self, from: usize) -> Vec<usize> {
        std::iter::successors(Some(from), |&cell| self.before[cell]).collect()
    }
}
