//! Generating levels in which every key matters.
//!
//! A random tree of corridors is cut into a chain of regions. Each region is entered only through
//! doors of its own kind or of a later region's, and holds the key to the next; the last holds the
//! exit. So the keys can be found one after another, and without any one of them neither the next
//! nor the exit can. A loop within a region changes none of this, and one between two regions gets
//! a door of the later. All choices come from the seed by integer arithmetic; the solver checks
//! the result but has no say in it.

mod draft;
mod sheet;
mod tree;

use std::sync::LazyLock;

use moonring_core::random::Random;
use moonring_core::text::counted;
use moonring_core::{Budget, Error, Result};
use moonring_level::Level;
use moonring_level::format::{Legend, Reader};

use self::draft::{Draft, sample};
use self::sheet::{EXIT, FLOOR, Lattice, START, Sheet, winding_corridor};
use self::tree::Tree;
use crate::audit::Options;
use crate::search::solve;
use crate::solution::{Solution, Status};

/// How many drafts of a sound level are audited before the request counts as too much for its size.
const MOST_DRAFTS: usize = 500;

static LEGEND: LazyLock<Option<Legend>> = LazyLock::new(|| Legend::named("generated"));

/// Makes solvable levels in which every key matters, the same for a seed on every platform.
///
/// ```
/// use moonring::Budget;
/// use moonring::maze::Generator;
///
/// let generated = Generator::new(9, 25).with_keys(3).with_loops(2).generate(7, &Budget::new())?;
/// assert_eq!(generated.level().size(), Some((9, 25)));
/// assert_eq!(generated.text().lines().count(), 9);
/// assert!(generated.solution().steps().is_some());
/// # Ok::<(), moonring::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Generator {
    rows: usize,
    columns: usize,
    keys: usize,
    loops: usize,
    spent_keys: usize,
    one_way_cells: usize,
    is_sound: bool,
}

/// A level from a [`Generator`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Generated {
    level: Level,
    text: String,
    solution: Solution,
}

impl Generated {
    /// The level.
    #[must_use]
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// Its rows, each with a line feed. With spent keys or one-way cells they are read with the
    /// built-in legend `generated`, and otherwise with none.
    #[must_use]
    pub fn text(&self) -> &str {
        &self.text
    }

    /// What the solver found when it checked the level.
    #[must_use]
    pub fn solution(&self) -> &Solution {
        &self.solution
    }
}

impl Generator {
    /// The most keys that the default glyphs have letters for.
    #[doc(hidden)]
    pub const MOST_KEYS: usize = 26;

    /// For levels of exactly this size, with no keys and no loops.
    #[must_use]
    pub fn new(rows: usize, columns: usize) -> Self {
        Self { rows, columns, keys: 0, loops: 0, spent_keys: 0, one_way_cells: 0, is_sound: false }
    }

    /// Adds so many kinds of key with their doors. The exit cannot be reached without all.
    #[must_use]
    pub fn with_keys(self, keys: usize) -> Self {
        Self { keys, ..self }
    }

    /// Opens so many walls, each of which closes a loop.
    #[must_use]
    pub fn with_loops(self, loops: usize) -> Self {
        Self { loops, ..self }
    }

    /// Adds so many keys of the spent kind `small`, and as many doors. About half of the doors
    /// are decoys, and spending a key on one may be a soft-lock.
    #[must_use]
    pub fn with_spent_keys(self, spent_keys: usize) -> Self {
        Self { spent_keys, ..self }
    }

    /// Adds so many one-way cells, which may lead into a soft-lock.
    #[must_use]
    pub fn with_one_way_cells(self, one_way_cells: usize) -> Self {
        Self { one_way_cells, ..self }
    }

    /// Gives only levels that pass the audit. Each spent key then lies before its own door, and
    /// each one-way cell is a shortcut, through a wall of its own if the loops are too few.
    #[must_use]
    pub fn with_sound(self, is_sound: bool) -> Self {
        Self { is_sound, ..self }
    }

    /// The level of a seed, checked by the solver.
    ///
    /// # Errors
    /// If what is asked for does not fit the size, the size or the keys are past their limits, or
    /// the budget runs out.
    ///
    /// # Panics
    /// If the solver finds the level unsolvable, which would be a bug.
    ///
    /// # Complexity
    /// Linear in the cells, and then one [`solve`].
    pub fn generate(&self, seed: u64, budget: &Budget) -> Result<Generated> {
        let mut reader = Reader::new();
        if self.needs_legend()
            && let Some(legend) = LEGEND.clone()
        {
            reader = reader.with_legend(legend);
        }
        let random = &mut Random::new(seed);
        for _ in 0..MOST_DRAFTS {
            let Some(text) = self.draw(random, budget)?.map(|sheet| sheet.text()) else { continue };
            let level = reader.parse(&text, budget)?.swap_remove(0);
            let audit =
                self.is_sound.then(|| Options::new().with_quick(true).audit(&level, budget));
            match audit.map(|audit| (audit.passed(), audit.exhausted())) {
                None | Some((true, _)) => return self.solved(seed, level, text, budget),
                Some((false, Some(reason))) => return Err(reason.into()),
                Some((false, None)) => {}
            }
        }
        let Self { rows, columns, .. } = self;
        Err(Error::invalid(format!(
            "{rows}x{columns} has too little room for a sound level with all that; ask for a larger level"
        )))
    }

    fn solved(&self, seed: u64, level: Level, text: String, budget: &Budget) -> Result<Generated> {
        let solution = solve(&level, budget);
        if let Some(reason) = solution.exhausted() {
            return Err(reason.into());
        }
        assert_eq!(solution.status(), Status::Solved, "seed {seed} of {self:?}");
        Ok(Generated { level, text, solution })
    }

    /// Whether the text has glyphs that only the legend `generated` knows.
    fn needs_legend(&self) -> bool {
        self.spent_keys > 0 || self.one_way_cells > 0
    }

    /// `None` if this draft of a sound level has no room for all.
    fn draw(&self, random: &mut Random, budget: &Budget) -> Result<Option<Sheet>> {
        let Self { rows, columns, keys, .. } = *self;
        self.check_limits()?;
        budget.ensure_room(rows * columns * (2 + Tree::BYTES_PER_ROOM / 2))?;
        let mut sheet = Sheet::new(rows, columns);
        let letters = sample((b'a'..).take(keys).collect(), keys, random);
        let Some(border) = [1, 0].into_iter().find(|&border| self.fits(border)) else {
            return self.draw_corridor(sheet, &letters, random).map(Some);
        };
        let lattice = Lattice::new(rows, columns, border, random);
        let mut draft = Draft::new(&mut sheet, lattice, &letters, random);
        budget.check()?;
        draft.add_loops(self.loops);
        if self.is_sound {
            let is_whole = draft.add_safely(self.spent_keys, self.one_way_cells);
            return Ok(is_whole.then_some(sheet));
        }
        draft.add_spent_keys(self.spent_keys);
        let made = draft.add_one_way_cells(self.one_way_cells);
        if made < self.one_way_cells {
            let made = counted(made, "one-way cell");
            let asked = self.one_way_cells;
            let cause = format!("the level of this seed has room for {made}, not {asked}");
            return Err(Error::invalid(cause + "; ask for more loops or a larger level"));
        }
        Ok(Some(sheet))
    }

    fn check_limits(&self) -> Result<()> {
        let Self { rows, columns, keys, .. } = *self;
        let most = moonring_level::Level::MOST_ROWS;
        if rows.max(columns) > most {
            let cause = format!("{rows}x{columns} is past the limit of {most}x{most}");
            Err(Error::too_large(cause))
        } else if keys > Self::MOST_KEYS {
            let most = Self::MOST_KEYS;
            Err(Error::too_large(format!("{keys} keys are too many: a to z name {most}")))
        } else if rows * columns < 2 {
            Err(Error::invalid(format!("{rows}x{columns} has no room for a start and an exit")))
        } else {
            Ok(())
        }
    }

    /// How many rooms and loops the lattice within such a border has.
    fn capacity(&self, border: usize) -> (usize, usize) {
        let [down, across] = [self.rows, self.columns].map(|s| Lattice::rooms_along(s, border));
        (down * across, down.saturating_sub(1) * across.saturating_sub(1))
    }

    fn fits(&self, border: usize) -> bool {
        let (rooms, loops) = self.capacity(border);
        // A spent key and its door each take a room that has no other key and no other door, and
        // one more may be left over in pairing them.
        let spent = self.spent_keys.saturating_mul(2).saturating_add(self.keys + 1);
        let extra = if self.spent_keys == 0 { 0 } else { spent };
        rooms >= extra.saturating_add(self.keys + 2) && loops >= self.loops
    }

    /// For the smallest levels: all in a row along one corridor.
    fn draw_corridor(&self, mut sheet: Sheet, keys: &[u8], random: &mut Random) -> Result<Sheet> {
        let corridor = winding_corridor(self.rows, self.columns);
        let most_keys = corridor.len() / 2 - 1;
        let most_loops = self.capacity(0).1;
        let lack = if self.keys > most_keys {
            format!("at most {}, not {}", counted(most_keys, "key"), self.keys)
        } else if self.loops > most_loops {
            format!("at most {}, not {}", counted(most_loops, "loop"), self.loops)
        } else if self.loops > 0 || self.needs_legend() {
            "less than all that".to_owned()
        } else {
            let mut places = sample((1..corridor.len() - 1).collect(), 2 * keys.len(), random);
            places.sort_unstable();
            for &cell in &corridor {
                sheet.cells[cell] = FLOOR;
            }
            let things = keys.iter().flat_map(|&key| [key, key.to_ascii_uppercase()]);
            let ends = [(0, START), (corridor.len() - 1, EXIT)];
            for (place, glyph) in places.into_iter().zip(things).chain(ends) {
                sheet.cells[corridor[place]] = glyph;
            }
            return Ok(sheet);
        };
        let Self { rows, columns, .. } = self;
        Err(Error::invalid(format!("{rows}x{columns} has room for {lack}; ask for a larger level")))
    }
}
