//! Measuring the memory that a piece of work has taken.
//!
//! [`CountingAllocator`] keeps a counter for each thread: the bytes that it has allocated, less
//! those that it has freed. An `Account` adds up how far the counters of its threads have moved
//! since each joined it. So nothing is charged by hand, and unrelated work on other threads does
//! not count. In a program with another allocator, an account watches the process's resident
//! memory instead.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicIsize, AtomicUsize};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

/// The system's allocator, with a count of the bytes in use.
///
/// With it a [`Budget`](crate::Budget) measures just what its own work allocates. Without it, the
/// limit applies to how much the whole process grows once the budget is in use, give or take 32 MB.
/// The command, the Python package and the playground all have it.
///
/// ```
/// #[global_allocator]
/// static ALLOCATOR: moonring::CountingAllocator = moonring::CountingAllocator;
/// # fn main() {}
/// ```
#[derive(Clone, Copy, Debug)]
pub struct CountingAllocator;

#[expect(unsafe_code, reason = "an allocator is an unsafe trait")]
// SAFETY: each method hands its arguments to `System`, and its result back, unchanged. Counting
// neither allocates nor unwinds.
unsafe impl GlobalAlloc for CountingAllocator {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's contract is that of `System`.
        counted(layout.size() as isize, || unsafe { System.alloc(layout) })
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's contract is that of `System`.
        counted(layout.size() as isize, || unsafe { System.alloc_zeroed(layout) })
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        let growth = size as isize - layout.size() as isize;
        // SAFETY: the caller's contract is that of `System`.
        counted(growth, || unsafe { System.realloc(block, layout, size) })
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        Counter::of_this_thread().add(-(layout.size() as isize));
        // SAFETY: the caller's contract is that of `System`.
        unsafe { System.dealloc(block, layout) }
    }
}

#[inline]
fn counted(growth: isize, allocate: impl FnOnce() -> *mut u8) -> *mut u8 {
    let counter = Counter::of_this_thread();
    let before = counter.add(growth);
    let has_passed_a_mebibyte = before.wrapping_add(growth) >> 20 > before >> 20;
    if has_passed_a_mebibyte || before == 0 {
        look_at_the_process();
    }
    let block = allocate();
    if block.is_null() {
        counter.add(-growth);
    }
    block
}

#[cold]
fn look_at_the_process() {
    IS_COUNTING.store(true, Relaxed);
    let Some(ceiling) = CEILING.get() else { return };
    let in_use = COUNTERS.iter().take(THREADS_SEEN.load(Relaxed)).map(Counter::bytes);
    if in_use.fold(0, isize::wrapping_add) > ceiling.bytes {
        (ceiling.stop)();
    }
}

struct Ceiling {
    bytes: isize,
    stop: fn() -> !,
}

/// Calls `stop` before an allocation takes the whole process past `bytes`. That catches code which
/// never looks at its budget. `stop` runs inside the allocator, so it must not allocate.
pub fn set_ceiling(bytes: usize, stop: fn() -> !) {
    _ = CEILING.set(Ceiling { bytes: bytes.try_into().unwrap_or(isize::MAX), stop });
}

static CEILING: OnceLock<Ceiling> = OnceLock::new();
static IS_COUNTING: AtomicBool = AtomicBool::new(false);
static THREADS_SEEN: AtomicUsize = AtomicUsize::new(0);
/// So many threads get a counter of their own. Later ones take as many others in turn, and share them.
const UNSHARED: usize = 512;
static COUNTERS: [Counter; 2 * UNSHARED] = [const { Counter(AtomicIsize::new(0)) }; _];

/// What one thread has allocated, less what it has freed. Each has a cache line to itself.
#[derive(Debug)]
#[repr(align(128))]
pub(crate) struct Counter(AtomicIsize);

impl Counter {
    #[inline]
    fn of_this_thread() -> &'static Self {
        thread_local! {
            static OWN: Cell<Option<&'static Counter>> = const { Cell::new(None) };
        }
        OWN.get().unwrap_or_else(|| {
            let number = THREADS_SEEN.fetch_add(1, Relaxed);
            let next = &COUNTERS[number.min(UNSHARED + number % UNSHARED)];
            OWN.set(Some(next));
            next
        })
    }

    /// Gives the count before. Only a shared counter pays for a locked instruction.
    #[inline]
    fn add(&self, growth: isize) -> isize {
        if std::ptr::from_ref(self) >= &raw const COUNTERS[UNSHARED] {
            return self.0.fetch_add(growth, Relaxed);
        }
        let before = self.bytes();
        self.0.store(before.wrapping_add(growth), Relaxed);
        before
    }

    #[inline]
    pub(crate) fn bytes(&self) -> isize {
        self.0.load(Relaxed)
    }
}

/// The memory that the work on one budget holds.
#[derive(Debug, Default)]
pub(crate) struct Account {
    /// The counter of each thread that has joined, and where it stood then.
    threads: Mutex<Vec<(&'static Counter, isize)>>,
    resident: Resident,
}

impl Account {
    /// Counts what this thread allocates and frees from now on.
    pub(crate) fn join(&self) -> &'static Counter {
        drop(self.joined());
        Counter::of_this_thread()
    }

    /// The bytes held, as seen by a thread that is about to allocate `wanted` more.
    pub(crate) fn used(&self, wanted: usize) -> usize {
        if !IS_COUNTING.load(Relaxed) {
            return self.resident.growth(wanted);
        }
        let threads = self.joined();
        let growth = threads.iter().map(|(counter, start)| counter.bytes().wrapping_sub(*start));
        growth.fold(0, isize::wrapping_add).max(0) as usize
    }

    fn joined(&self) -> MutexGuard<'_, Vec<(&'static Counter, isize)>> {
        let own = Counter::of_this_thread();
        let mut threads = self.threads.lock().unwrap_or_else(PoisonError::into_inner);
        if !threads.iter().any(|&(counter, _)| std::ptr::eq(counter, own)) {
            threads.reserve(1);
            threads.push((own, own.bytes()));
        }
        threads
    }
}

/// The growth of the process's resident memory, for a program that does not count its allocations.
#[derive(Debug, Default)]
struct Resident {
    looks: AtomicUsize,
    first: OnceLock<usize>,
}

impl Resident {
    /// Asking the system takes microseconds, so most looks for little memory are passed over.
    const LOOKS_PER_MEASUREMENT: usize = 32;
    /// The rest of the program may grow this much without ending the work.
    const ALLOWANCE: usize = 32 << 20;

    fn growth(&self, wanted: usize) -> usize {
        let looks = self.looks.fetch_add(1, Relaxed) + 1;
        if wanted < 1 << 20 && !looks.is_multiple_of(Self::LOOKS_PER_MEASUREMENT) {
            return 0;
        }
        let now = memory_stats::memory_stats().map_or(0, |stats| stats.physical_mem);
        now.saturating_sub(self.first.get_or_init(|| now) + Self::ALLOWANCE)
    }
}
