//! Computing values until they reach a heap or prove a period.

use moonring_core::budget::Meter;
use moonring_core::text::quoted;
use moonring_core::{Budget, Error, ErrorKind, Exhausted, Result};

use crate::period::Period;

/// The largest heap whose value can be computed without a period.
pub(crate) const LARGEST_COMPUTED: u64 = 4_000_000_000;
/// With no limit given, a period is looked for up to this heap...
const SEARCH: u64 = 1 << 25;
/// ...while the work is within this much...
const FIRST_WORK: u64 = 3_000_000_000;
/// ...and this much more for each heap.
const WORK_PER_HEAP: u64 = 600;

/// One way to compute values, heap after heap.
pub(super) trait Engine {
    /// Computes the values of the heaps below `len`, on the way to `goal` if that is known.
    fn extend(&mut self, len: usize, goal: Option<u64>, meter: &mut Meter)
    -> Result<(), Exhausted>;

    /// How many values there are so far.
    fn len(&self) -> usize;

    /// About how many processor cycles have been spent, by a count that no machine changes.
    fn work(&self) -> u64;

    /// The period, if the values so far prove one.
    fn period(&mut self, meter: &mut Meter) -> Result<Option<Period>, Exhausted>;

    /// Gives up the first `len` values.
    fn take(&mut self, len: usize) -> Cells;

    /// With no limit given, a heap up to this size is computed however long that takes.
    fn outright(&self) -> u64 {
        100_000_000
    }
}

/// Finished values.
#[derive(Debug)]
pub(super) enum Cells {
    Narrow(Box<[u8]>),
    Middle(Box<[u16]>),
    Wide(Box<[u32]>),
}

impl Cells {
    /// Takes the first `len` of `values`.
    pub(super) fn first<T>(values: &mut Vec<T>, len: usize) -> Box<[T]> {
        values.truncate(len);
        std::mem::take(values).into()
    }

    #[inline]
    pub(super) fn get(&self, heap: usize) -> u64 {
        match self {
            Self::Narrow(values) => values[heap].into(),
            Self::Middle(values) => values[heap].into(),
            Self::Wide(values) => values[heap].into(),
        }
    }
}

/// How far a game's values are wanted.
#[derive(Clone, Copy)]
pub(crate) struct Request<'a> {
    pub(crate) name: &'a str,
    pub(crate) needed: u64,
    pub(crate) max_heap: Option<u64>,
    pub(crate) budget: &'a Budget,
}

/// The values of the first heaps, and of all others if there is a period.
pub(crate) struct Table {
    pub(super) cells: Cells,
    pub(super) period: Option<Period>,
}

impl Table {
    /// Computes values until they reach the heap that is needed or prove a period.
    pub(super) fn new(engine: &mut dyn Engine, request: Request) -> Result<Self> {
        let period = compute(engine, request).map_err(|exhausted| {
            let name = quoted(request.name);
            let last = engine.len().saturating_sub(1);
            let cause =
                format!("{exhausted}; the values of {name} were computed up to heap {last}");
            Error::new(ErrorKind::Exhausted(exhausted), cause)
        })?;
        let len = period.map_or(engine.len(), |period| period.end() as usize);
        Ok(Self { cells: engine.take(len), period })
    }

    #[inline]
    pub(super) fn get(&self, heap: u64) -> u64 {
        let (earlier, growth) = self.period.map_or((heap, 0), |period| period.reduce(heap));
        self.cells.get(earlier as usize) + growth
    }
}

fn compute(engine: &mut dyn Engine, request: Request) -> Result<Option<Period>, Exhausted> {
    let max_heap = request.max_heap.map(|heap| heap.min(LARGEST_COMPUTED));
    let in_reach = request.needed <= max_heap.unwrap_or(engine.outright());
    let goal = if in_reach { Some(request.needed) } else { max_heap };
    let full = goal.unwrap_or(SEARCH.min(request.needed)) as usize + 1;
    let mut meter = request.budget.meter();
    loop {
        let len = full.min(engine.len() + engine.len() / 4 + 64);
        engine.extend(len, goal, &mut meter)?;
        if let Some(period) = engine.period(&mut meter)? {
            return Ok(Some(period));
        }
        if len as u64 > request.needed {
            return Ok(None);
        }
        if len == full || goal.is_none() && engine.work() > FIRST_WORK + WORK_PER_HEAP * len as u64
        {
            return Err(Exhausted::MaxHeap);
        }
    }
}
