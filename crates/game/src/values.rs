//! One game's values, size after size.

use std::fmt::{self, Write};
use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use moonring_core::{Error, Result};

use crate::period::Period;
use crate::rules::{Kind, Moves, Rules};
use crate::size::LARGEST_SIZE;
use crate::tables::Tables;

/// What [`values`](crate::values) finds, which keeps no more than one period however many sizes; or
/// what [`Custom::values`](crate::Custom::values) does.
#[derive(Clone)]
pub struct Values {
    rules: Rules,
    up_to: u64,
    source: Source,
}

#[derive(Clone)]
enum Source {
    Tables(Tables),
    List(Arc<Vec<u64>>),
}

impl Values {
    pub(super) fn new(rules: Rules, up_to: u64, tables: Tables) -> Self {
        Self { rules, up_to, source: Source::Tables(tables) }
    }

    /// `values` must not be empty.
    pub(super) fn listed(name: &str, values: Vec<u64>) -> Self {
        let up_to = values.len() as u64 - 1;
        Self { rules: Rules(Kind::Own(name.into())), up_to, source: Source::List(values.into()) }
    }

    /// For the bindings: the values of a game of their own, from size 0 on.
    #[doc(hidden)]
    pub fn from_list(name: &str, values: Vec<u64>) -> Result<Self> {
        match values.iter().max() {
            Some(..=LARGEST_SIZE) => Ok(Self::listed(name, values)),
            _ => Err(Error::invalid("expected at least one value, and none past 10^18")),
        }
    }

    /// A function from a size to its value.
    fn lookup(&self) -> impl Fn(u64) -> u64 + Copy {
        let (family, list) = match &self.source {
            Source::Tables(tables) => (Some(tables.family(&self.rules)), &[][..]),
            Source::List(values) => (None, &values[..]),
        };
        move |size| family.map_or_else(|| list[size as usize], |family| family.grundy(size))
    }

    /// The game. For one of your own this is only its name, which makes no part.
    #[must_use]
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The sizes that have values here: from 0, or from 2 points on a surface.
    #[must_use]
    pub fn sizes(&self) -> RangeInclusive<u64> {
        self.rules.smallest_size()..=self.up_to
    }

    /// The value of one of those sizes, in constant time.
    #[must_use]
    pub fn get(&self, size: u64) -> Option<u64> {
        self.sizes().contains(&size).then(|| self.lookup()(size))
    }

    /// Each size with its value.
    pub fn iter(&self) -> impl Iterator<Item = (u64, u64)> {
        let grundy = self.lookup();
        self.sizes().map(move |size| (size, grundy(size)))
    }

    /// The largest of the values.
    #[must_use]
    pub fn largest(&self) -> u64 {
        let end = self.up_to + 1;
        // With a saltus, it lies in the preperiod or in the last period.
        let growing = self.period().filter(|period| period.saltus() > 0);
        let ends = growing
            .map(|it| (0..it.preperiod().min(end)).chain(end.saturating_sub(it.period())..end));
        self.sample(0..end).chain(ends.into_iter().flatten().map(self.lookup())).max().unwrap_or(0)
    }

    /// The period, if these values are enough to prove it.
    #[must_use]
    pub fn period(&self) -> Option<Period> {
        let Source::Tables(tables) = &self.source else { return None };
        tables.family(&self.rules).period()
    }

    /// A table: ten values to a row, after their first size.
    ///
    /// ```
    /// let values = moonring::game::values(&"kayles".parse()?, 11, &moonring::Budget::new())?;
    /// assert!(values.to_text().ends_with("10:   2   6\n"));
    /// # Ok::<(), moonring::Error>(())
    /// ```
    #[must_use]
    pub fn to_text(&self) -> String {
        self.table().map(|line| line + "\n").collect()
    }

    /// The lines of that table, each made as it is asked for.
    #[doc(hidden)]
    pub fn table(&self) -> impl Iterator<Item = String> {
        let (first, last) = self.sizes().into_inner();
        let margin = (last - last % 10).to_string().len();
        let width = self.largest().to_string().len().max(2) + 2;
        let mut heading = " ".repeat(margin + 1);
        (0..=last.min(9)).for_each(|offset| _ = write!(heading, "{offset:+width$}"));
        let grundy = self.lookup();
        let row = move |start: u64| {
            let blank = first.saturating_sub(start) as usize * width;
            let mut row = format!("{start:margin$}:{:blank$}", "");
            for value in (start.max(first)..=last.min(start + 9)).map(grundy) {
                _ = write!(row, "{value:width$}");
            }
            row
        };
        let notes = self.notes().flat_map(|note| [String::new(), note]);
        std::iter::once(heading).chain((0..=last).step_by(10).map(row)).chain(notes)
    }

    /// The sentences that go with a table or a plot.
    pub(super) fn notes(&self) -> impl Iterator<Item = String> {
        let strip = self.rules.is_treblecross().then(|| "Heap n is a strip of n - 2 cells.".into());
        self.period().map(|period| format!("Proved: {period}.")).into_iter().chain(strip)
    }

    /// Enough of the values of `sizes` to show them all. With no saltus, the largest is among them.
    pub(super) fn sample(&self, sizes: Range<u64>) -> impl Iterator<Item = u64> {
        let start = sizes.start.max(self.rules.smallest_size());
        let repeating = self.period().filter(|period| period.saltus() == 0);
        let end =
            repeating.map_or(sizes.end, |it| sizes.end.min(it.end().max(start + it.period())));
        // Where values grow steadily, an even sample from the last down shows the same.
        let is_steady = match &self.rules.0 {
            Kind::Heap(game) => {
                matches!(game.moves, Moves::Interval(_)) || self.period() != repeating
            }
            Kind::Nim | Kind::Surface(_) => true,
            Kind::Own(_) => false,
        };
        let grundy = self.lookup();
        let count = end.saturating_sub(start);
        let step = if is_steady { (count / 512).max(1) } else { 1 };
        (0..count.div_ceil(step)).map(move |back| grundy(end - 1 - back * step))
    }
}

impl fmt::Debug for Values {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Values")
            .field("rules", &self.rules)
            .field("sizes", &self.sizes())
            .field("period", &self.period())
            .finish_non_exhaustive()
    }
}
