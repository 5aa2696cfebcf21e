//! A plot of a game's values, whose size does not grow with their number.
//!
//! The plot is a fixed grid. Each cell is shaded by the share of its column's values that it holds,
//! and a single value is still plain to see, since the rare ones are what people look for.

use std::fmt::{self, Display, Formatter, Write};

use moonring_core::text::markup;

use crate::values::Values;

const COLUMNS: usize = 280;
const MOST_ROWS: u64 = 120;
const LEFT: f64 = 72.0;
const TOP: f64 = 64.0;
const WIDTH: f64 = 840.0;
const HEIGHT: f64 = 360.0;
/// From the sparsest cells to the fullest.
const SHADES: [&str; 4] = ["#9dbfe3", "#5b93cf", "#2b62a8", "#10305f"];

impl Values {
    /// A plot as an SVG document: a dot for each of a few values, and shades of density for many.
    #[must_use]
    pub fn to_svg(&self) -> String {
        Plot::new(self).to_string()
    }
}

struct Plot<'a> {
    values: &'a Values,
    /// One more than the largest size, and than the largest value.
    extent: (u64, u64),
}

impl<'a> Plot<'a> {
    fn new(values: &'a Values) -> Self {
        Self { values, extent: (values.sizes().end() + 1, values.largest() + 1) }
    }

    fn x(&self, size: u64) -> f64 {
        LEFT + WIDTH * (size as f64 + 0.5) / self.extent.0 as f64
    }

    fn y(&self, value: u64) -> f64 {
        TOP + HEIGHT * (1.0 - (value as f64 + 0.5) / self.extent.1 as f64)
    }

    fn titles(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let name = self.values.rules().to_string();
        let name = markup(&name[..name.floor_char_boundary(60)]);
        writeln!(f, "<title>Grundy values of {name}</title>")?;
        writeln!(f, r##"<rect width="100%" height="100%" fill="#fff"/>"##)?;
        writeln!(f, r#"<text x="{LEFT}" y="28" font-size="18">Grundy values of {name}</text>"#)?;
        write!(f, r#"<text x="{LEFT}" y="49">The largest is {}."#, self.extent.1 - 1)?;
        self.values.notes().try_for_each(|note| write!(f, " {note}"))?;
        if self.extent.0 > COLUMNS as u64 {
            write!(f, " Darker values are more frequent.")?;
        }
        let unit = if self.values.rules().smallest_size() == 0 { "heap" } else { "points" };
        let x = LEFT + WIDTH / 2.0;
        let y = TOP + HEIGHT + 42.0;
        writeln!(f, "</text>\n<text x=\"{x}\" y=\"{y}\" text-anchor=\"middle\">{unit}</text>")
    }

    fn axes(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let bottom = TOP + HEIGHT;
        for value in ticks(self.extent.1) {
            let x = LEFT - 8.0;
            let y = self.y(value);
            let label = label(value);
            writeln!(f, r##"<path d="M{LEFT} {y:.1}h{WIDTH}" stroke="#e6e6e6"/>"##)?;
            writeln!(f, r#"<text x="{x}" y="{y:.1}" dy="4" text-anchor="end">{label}</text>"#)?;
        }
        for size in ticks(self.extent.0) {
            let x = self.x(size);
            let y = bottom + 21.0;
            let label = label(size);
            writeln!(f, r##"<path d="M{x:.1} {bottom}v5" stroke="#888"/>"##)?;
            writeln!(f, r#"<text x="{x:.1}" y="{y}" text-anchor="middle">{label}</text>"#)?;
        }
        if let Some(period) = self.values.period().filter(|period| period.preperiod() > 0) {
            let x = self.x(period.preperiod());
            let dashed = r#"stroke-dasharray="4 4""#;
            writeln!(f, r##"<path d="M{x:.1} {TOP}V{bottom}" stroke="#d1495b" {dashed}/>"##)?;
        }
        writeln!(f, r##"<path d="M{LEFT} {TOP}V{bottom}h{WIDTH}" fill="none" stroke="#888"/>"##)
    }

    fn dots(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let radius = (WIDTH / self.extent.0 as f64 / 2.0).clamp(2.0, 4.5);
        writeln!(f, r#"<g fill="{}">"#, SHADES[2])?;
        for (size, value) in self.values.iter() {
            let x = self.x(size);
            let y = self.y(value);
            writeln!(f, r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius:.1}"/>"#)?;
        }
        writeln!(f, "</g>")
    }

    /// The shade of each row of a column, where it holds any value.
    fn column(&self, column: usize, rows: u64) -> Vec<Option<usize>> {
        let edge = |column: usize| scale(column as u64, COLUMNS as u64, self.extent.0);
        let mut counts = vec![0_u64; rows as usize];
        for value in self.values.sample(edge(column)..edge(column + 1)) {
            let row = if rows == self.extent.1 { value } else { scale(value, self.extent.1, rows) };
            counts[row as usize] += 1;
        }
        let fullest = counts.iter().copied().max().unwrap_or(0);
        let shade = |count: u64| [2, 8, 32].iter().filter(|&&part| count * part > fullest).count();
        counts.into_iter().map(|count| (count > 0).then(|| shade(count))).collect()
    }

    /// One path for each shade, in units of cells, with a stroke for each run in a row.
    fn density(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let rows = self.extent.1.min(MOST_ROWS);
        let columns: Vec<_> = (0..COLUMNS).map(|column| self.column(column, rows)).collect();
        let mut paths = SHADES.map(|_| String::new());
        for row in 0..rows as usize {
            let mut x = 0;
            for run in columns.chunk_by(|a, b| a[row] == b[row]) {
                if let Some(shade) = run[0][row] {
                    write!(paths[shade], "M{x} {row}h{}", run.len())?;
                }
                x += run.len();
            }
        }
        let across = WIDTH / COLUMNS as f64;
        let up = HEIGHT / rows as f64;
        let base = TOP + HEIGHT - up / 2.0;
        let thickness = (5.0 / up).min(1.0);
        let transform = format!("matrix({across} 0 0 -{up:.4} {LEFT} {base:.2})");
        writeln!(f, r#"<g transform="{transform}" stroke-width="{thickness:.3}">"#)?;
        for (shade, path) in SHADES.iter().zip(paths).filter(|(_, path)| !path.is_empty()) {
            writeln!(f, r#"<path stroke="{shade}" d="{path}"/>"#)?;
        }
        writeln!(f, "</g>")
    }
}

impl Display for Plot<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let width = LEFT + WIDTH + 48.0;
        let height = TOP + HEIGHT + 56.0;
        write!(f, r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" "#)?;
        write!(f, r#"viewBox="0 0 {width} {height}" "#)?;
        writeln!(f, r##"font-family="sans-serif" font-size="13" fill="#333">"##)?;
        self.titles(f)?;
        self.axes(f)?;
        if self.extent.0 <= COLUMNS as u64 { self.dots(f) } else { self.density(f) }?;
        writeln!(f, "</svg>")
    }
}

/// `number` out of `from`, as a number out of `to`.
fn scale(number: u64, from: u64, to: u64) -> u64 {
    (u128::from(number) * u128::from(to) / u128::from(from)) as u64
}

/// Up to nine round numbers below `end`.
fn ticks(end: u64) -> impl Iterator<Item = u64> {
    let mut steps = (0..=18).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_u64.pow(power)));
    let step = steps.find(|step| (end - 1) / step <= 8).unwrap_or(end);
    (0..=(end - 1) / step).map(move |tick| tick * step)
}

fn label(number: u64) -> String {
    if number < 10_000_000 { number.to_string() } else { format!("{number:e}") }
}
