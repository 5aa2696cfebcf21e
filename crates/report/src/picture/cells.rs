//! A grid in characters, with the route drawn through it in lines.

use std::fmt::Write;

use anstyle::{Ansi256Color, AnsiColor, Color, Style};
use moonring_core::text::counted;
use moonring_level::model::{Direction, Grid, Spot, feature, mark};
use rustc_hash::FxHashSet;
use unicode_width::UnicodeWidthStr;

use super::Hint;
use super::colour::Colour;
use super::drawing::{Drawing, ShownWalk};
use super::fit::shortened;
use super::letters::NO_LETTER;
use super::moving::{DEAD, FEATURES};
use super::signs::{Sign, spelled_out};

const INDENT: &str = "  ";
/// The longest meaning in the key, in columns.
const LONGEST: usize = 80;
const WALL: char = '█';
const START: char = '@';
const EXIT: char = '★';
const PORTAL: char = '○';
const STUCK: char = '×';
const SHADED: char = '·';
const WARP: char = '↯';
const BLOCK: char = '▣';
const BLOCK_ON_PLATE: char = '◙';
const DEAD_CELL: char = '░';
/// For the first sorts of switch and the first conditions. The last sign is for all the rest.
const SWITCHES: &str = "◆◇▲△▼▽■□◈◊";
const CONDITIONS: &str = "123456789%&$=+~^▒";
const ARROWS: [char; 4] = ['↑', '↓', '←', '→'];
/// By the set of the [`Direction`]s in which a line leaves the cell.
const ONCE: [char; 16] =
    [' ', '╵', '╷', '│', '╴', '╯', '╮', '┤', '╶', '╰', '╭', '├', '─', '┴', '┬', '┼'];
const AGAIN: [char; 16] =
    [' ', '║', '║', '║', '═', '╝', '╗', '╣', '═', '╚', '╔', '╠', '═', '╩', '╦', '╬'];

/// The grid and a key to it, if it has at most `rows` and fits `width`. Nothing for a graph.
pub(super) fn draw(drawing: &Drawing, rows: usize, width: Option<usize>) -> String {
    let Some(grid) = drawing.level.grid() else { return String::new() };
    let fits = |columns: usize, width: usize| INDENT.len() + columns <= width;
    if grid.rows > rows || width.is_some_and(|width| !fits(grid.columns, width)) {
        let size = format!("{}x{}", grid.rows, grid.columns);
        let hint = (drawing.picture.style.hint)(Hint::Picture);
        return format!("{INDENT}({size} is too large to show here{hint})\n");
    }
    let cells = Cells::new(drawing, grid);
    let is_spaced = fits(2 * grid.columns - 1, drawing.picture.style.width);
    let mut text: String = (0..grid.rows).map(|row| cells.row(row, is_spaced)).collect();
    text += &cells.key();
    text
}

struct Cells<'a> {
    drawing: &'a Drawing<'a>,
    grid: &'a Grid,
    /// For each spot, how often the walk crosses each of its sides.
    crossings: Vec<[u8; 4]>,
    /// Where the soft-lock and the fatal steps end.
    stuck_at: FxHashSet<Spot>,
    warps: FxHashSet<Spot>,
    /// Where a soft-lock leaves the blocks, or else where they begin.
    blocks: FxHashSet<Spot>,
    switches: Vec<char>,
    conditions: Vec<char>,
    line: Style,
}

type Cell = (char, Style);
/// Signs, and what they mean.
type Item = (Vec<Cell>, String);

impl<'a> Cells<'a> {
    fn new(drawing: &'a Drawing<'a>, grid: &'a Grid) -> Self {
        let shown = drawing.walks.first();
        let mut crossings = vec![[0_u8; 4]; drawing.level.marks.len()];
        let strides = shown.iter().flat_map(|shown| &shown.walk.strides);
        for stride in strides.filter(|stride| !stride.step.is_warp()) {
            let way = stride.step.way as usize;
            let cell =
                |index: u32| stride.from.wrapping_add(grid.offsets()[way].wrapping_mul(index));
            for (spot, side) in
                (0..stride.cells).flat_map(|it| [(cell(it), way), (cell(it + 1), way ^ 1)])
            {
                let count = &mut crossings[spot as usize][side];
                *count = count.saturating_add(1);
            }
        }
        let fatal = drawing.fatal_steps.iter().map(|fatal| fatal.stride.to);
        let stuck_at: FxHashSet<_> = fatal.chain(shown.and_then(ShownWalk::stuck_at)).collect();
        let line = if stuck_at.is_empty() { AnsiColor::Cyan } else { AnsiColor::Red };
        let warps = shown.into_iter().flat_map(ShownWalk::warps).collect();
        let [switches, conditions] =
            [SWITCHES, CONDITIONS].map(|signs| drawing.letters.spare(signs));
        let line = line.on_default();
        let soft_lock = shown.filter(|shown| shown.is_soft_lock);
        let blocks = soft_lock.map_or(&drawing.level.mechanics.blocks, |shown| &shown.walk.blocks);
        let blocks = blocks.iter().copied().collect();
        Self { drawing, grid, crossings, stuck_at, warps, blocks, switches, conditions, line }
    }

    fn row(&self, row: usize, is_spaced: bool) -> String {
        let spots = (0..self.grid.columns).filter_map(|column| self.grid.spot(row, column));
        let mut cells = Vec::new();
        for spot in spots {
            if is_spaced && !cells.is_empty() {
                cells.push(self.gap_before(spot));
            }
            cells.push(self.cell(spot));
        }
        let line: String = cells.chunk_by(|a, b| a.1 == b.1).map(|run| self.paint(run)).collect();
        format!("{INDENT}{line}").trim_end().to_owned() + "\n"
    }

    fn paint(&self, run: &[Cell]) -> String {
        let style = self.drawing.picture.style(run[0].1);
        format!("{style}{}{style:#}", run.iter().map(|cell| cell.0).collect::<String>())
    }

    fn gap_before(&self, spot: Spot) -> Cell {
        // The sign of a warp goes beside a thing that has its cell: to the right, if that is free.
        let is_free = |right: Spot| {
            self.grid.cell(right).1 < self.grid.columns
                && self.crossings[right as usize][Direction::Left as usize] == 0
        };
        let is_beside = |from: Spot| self.warps.contains(&from) && self.thing(from).is_some();
        if (is_beside(spot - 1) && is_free(spot)) || (is_beside(spot) && !is_free(spot + 1)) {
            return (WARP, self.line);
        }
        match self.crossings[spot as usize][Direction::Left as usize] {
            0 if [spot - 1, spot].iter().all(|&s| self.drawing.level.has(s, mark::WALL)) => wall(),
            0 => (' ', Style::new()),
            1 => ('─', self.line),
            _ => ('═', self.line),
        }
    }

    fn cell(&self, spot: Spot) -> Cell {
        self.thing(spot).unwrap_or_else(|| {
            let crossings = self.crossings[spot as usize];
            let sides = (0..4).filter(|&side| crossings[side] > 0).map(|side| 1 << side);
            let lines = if crossings.iter().any(|&count| count > 1) { AGAIN } else { ONCE };
            let sign = match sides.sum::<usize>() {
                _ if self.warps.contains(&spot) => WARP,
                0 if self.drawing.level.mechanics.has(spot, feature::ICE) => return ice(),
                0 if self.drawing.dead_cells.binary_search(&spot).is_ok() => return dead(),
                0 if self.drawing.is_shaded(spot) => SHADED,
                sides => lines[sides],
            };
            (sign, self.line)
        })
    }

    /// What a cell shows in place of the route.
    fn thing(&self, spot: Spot) -> Option<Cell> {
        let drawing @ Drawing { level, letters, signs, .. } = self.drawing;
        let marks = level.marks[spot as usize];
        Some(if marks & mark::WALL != 0 {
            wall()
        } else if self.blocks.contains(&spot) {
            block(level.mechanics.has(spot, feature::PLATE | feature::TARGET))
        } else if self.stuck_at.contains(&spot) {
            stuck()
        } else if level.starts.contains(&spot) {
            (START, Style::new().bold())
        } else if marks & mark::EXIT != 0 {
            exit()
        } else if let Some(key) = level.keys_at(spot).next() {
            let kind = level.kind_of(key);
            (letters.key(kind), badge(drawing.colour(kind)))
        } else if marks & mark::DOOR != 0
            && let Some(need) = level.needs(*self.grid.door_at(spot)).first()
        {
            (letters.door(need.kind), badge(drawing.colour(need.kind)))
        } else if let Some(sort) = signs.switch_at(spot) {
            signed(&self.switches, sort, &signs.switches[sort])
        } else if let Some(number) = signs.condition(self.grid.condition_at(spot)) {
            signed(&self.conditions, number, &signs.conditions[number].1)
        } else if level.twin(spot).is_some() {
            (PORTAL, Style::new().bold())
        } else if let Some(&(_, sign, _)) =
            FEATURES.iter().find(|it| level.mechanics.has(spot, it.0 & !feature::ICE))
        {
            (sign, Style::new().bold())
        } else {
            (ARROWS[Direction::of_marks(marks)? as usize], Style::new().bold())
        })
    }

    /// What the characters mean, in lines that fit.
    fn key(&self) -> String {
        let drawing = self.drawing;
        let level = self.drawing.level;
        let bold = Style::new().bold();
        let shaded = drawing.shade().map_or("", |shade| shade.1);
        let has_moved = level.mechanics.blocks.iter().any(|block| !self.blocks.contains(block));
        let is_pressing =
            |&spot: &Spot| level.mechanics.has(spot, feature::PLATE | feature::TARGET);
        let signs = [
            (true, (START, bold), "start"),
            (!level.exits.is_empty(), exit(), "exit"),
            (self.grid.has_one_way, (ARROWS[3], bold), "one way"),
            (!self.grid.portals.is_empty(), (PORTAL, bold), "portal"),
            (
                self.crossings.as_flattened().iter().any(|&n| n > 1),
                ('═', self.line),
                "walked again",
            ),
            (!self.warps.is_empty(), (WARP, self.line), "warp"),
            (!shaded.is_empty(), (SHADED, self.line), shaded),
            (!self.stuck_at.is_empty(), stuck(), "stuck"),
            (
                !self.blocks.is_empty(),
                block(false),
                if has_moved { "block, after the walk" } else { "block" },
            ),
            (self.blocks.iter().any(is_pressing), block(true), "block in place"),
            (!drawing.dead_cells.is_empty(), dead(), DEAD),
        ];
        let features = FEATURES.map(|(bit, sign, name)| {
            (
                level.mechanics.uses(bit),
                if bit == feature::ICE { ice() } else { (sign, bold) },
                name,
            )
        });
        let signs = signs.into_iter().chain(features).filter(|sign| sign.0);
        let mut items: Vec<_> =
            signs.map(|(_, cell, name)| (vec![cell], name.to_owned())).collect();
        items.extend(self.kinds());
        items.extend(explained(&self.switches, drawing.signs.switches.iter(), "other switches"));
        let mut text = self.flow(&items);

        let conditions = drawing.signs.conditions.iter().map(|placed| &placed.1);
        let mut items = explained(&self.conditions, conditions, "other conditions");
        let unmet: FxHashSet<_> = drawing.signs.unmet.iter().map(|unmet| unmet.0).collect();
        for (item, (when, _)) in
            items.iter_mut().zip(&drawing.signs.conditions).take(self.conditions.len() - 1)
        {
            item.1 += if unmet.contains(when) { " (stays shut)" } else { "" };
        }
        let win = level.win().map(|win| shortened(&spelled_out(level, win), LONGEST));
        items.extend(win.map(|win| (Vec::new(), format!("won once {win}"))));
        text.extend((!items.is_empty()).then(|| self.flow(&items)));
        text
    }

    fn kinds(&self) -> Vec<Item> {
        let drawing @ Drawing { letters, .. } = self.drawing;
        let pair = |kind| {
            [letters.key(kind), letters.door(kind)].map(|c| (c, badge(drawing.colour(kind))))
        };
        let (plain, mut named, more) = drawing.kinds();
        let locks = drawing.lock_kinds();
        let more = more + named.extract_if(.., |kind| letters.key(*kind) == NO_LETTER).count();
        let plain = plain.into_iter().flat_map(pair).zip(["key", "door"]);
        let plain = plain.take(1 + usize::from(!locks.is_empty()));
        let mut items: Vec<Item> = plain.map(|(cell, name)| (vec![cell], name.into())).collect();
        for kind in named {
            let cells = &pair(kind)[..=usize::from(locks.contains(kind))];
            items.push((cells.into(), drawing.kind_meaning(kind)));
        }
        items.extend(
            (more > 0).then(|| (vec![(NO_LETTER, Style::new())], counted(more, "more kind"))),
        );
        items
    }

    fn flow(&self, items: &[Item]) -> String {
        let mut text = String::new();
        let mut column = 0;
        for (cells, name) in items {
            let width = INDENT.len() + cells.len() + 1 + name.width();
            if column > 0 && column + width > self.drawing.picture.style.width.min(100) {
                text.push('\n');
                column = 0;
            }
            let signs = if cells.is_empty() { String::new() } else { self.paint(cells) + " " };
            _ = write!(text, "{INDENT}{signs}{name}");
            column += width;
        }
        text + "\n"
    }
}

fn wall() -> Cell {
    (WALL, AnsiColor::BrightBlack.on_default())
}

fn exit() -> Cell {
    (EXIT, AnsiColor::Yellow.on_default().bold())
}

fn block(is_on_plate: bool) -> Cell {
    (if is_on_plate { BLOCK_ON_PLATE } else { BLOCK }, AnsiColor::Yellow.on_default())
}

fn ice() -> Cell {
    (FEATURES[FEATURES.len() - 1].1, AnsiColor::BrightCyan.on_default())
}

fn dead() -> Cell {
    (DEAD_CELL, AnsiColor::BrightBlack.on_default())
}

fn stuck() -> Cell {
    (STUCK, AnsiColor::BrightWhite.on(AnsiColor::Red).bold())
}

/// The switch or the condition with this index.
fn signed(characters: &[char], index: usize, sign: &Sign) -> Cell {
    let colour = if sign.is_hollow { sign.colour.mix(Colour::WHITE, 0.65) } else { sign.colour };
    (characters[index.min(characters.len() - 1)], badge(colour))
}

/// The switches or the conditions that have a character to themselves, and then the `others`.
fn explained<'a>(
    characters: &[char],
    signs: impl Iterator<Item = &'a Sign>,
    others: &str,
) -> Vec<Item> {
    let item = |(index, sign): (usize, &Sign)| {
        let meaning = if index + 1 < characters.len() { &sign.meaning } else { others };
        (vec![signed(characters, index, sign)], shortened(meaning, LONGEST))
    };
    signs.enumerate().take(characters.len()).map(item).collect()
}

/// A colour behind a letter, which reads on light and on dark terminals.
fn badge(colour: Colour) -> Style {
    let nearest = |Colour(rgb): Colour| {
        let [red, green, blue] = rgb.map(|value| value.saturating_sub(35) / 40);
        Color::from(Ansi256Color(16 + 36 * red + 6 * green + blue))
    };
    nearest(colour.ink()).on(nearest(colour)).bold()
}
