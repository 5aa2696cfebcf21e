//! Growing a word one column at a time, always next to a check that it does not yet satisfy.
//!
//! Some further column of the word must be in that check, so try each of them, and bar each from the
//! tries after it. A lightest word has no part that passes the checks by itself, since that part or
//! the rest would be a lighter one. So a cluster that satisfies every check is finished.
//!
//! Unsatisfied checks with no free column in common each need a column of their own, so a greedy
//! packing of them bounds the weight still to come. One packing also rules out most of the next
//! columns before they are tried, and those are then barred from all the other tries.
//!
//! A lightest word holds at most half of any stabiliser, or adding that would make it lighter. And
//! the lightest word that comes first in dictionary order holds exactly half only without the
//! stabiliser's first column. A symmetry may move that word, so the two are not used together.

use super::race::{Runner, Stop};
use super::system::System;
use super::tanner::Tanner;
use crate::kernel::aligned::{Line, Lines, WORDS};
use crate::lists::Lists;
use crate::words::{bit, flip};

/// What the threads of a turn share.
#[derive(Clone, Copy)]
pub(super) struct Turn<'a> {
    pub(super) system: &'a System<'a>,
    pub(super) tanner: &'a Tanner,
    /// The columns of each stabiliser, and the stabilisers of each column.
    pub(super) stabilisers: Option<&'a [Lists; 2]>,
    pub(super) uses_symmetries: bool,
    pub(super) heaviest: usize,
    /// The clusters of this size are the tasks.
    pub(super) task_size: usize,
}

/// One thread's word in the making.
pub(super) struct Cluster<'a> {
    turn: Turn<'a>,
    is_decoding: bool,
    chosen: Vec<usize>,
    /// The columns that are neither chosen nor barred.
    free: Lines,
    /// How many of those each check has.
    free_count: Vec<u32>,
    is_unsatisfied: Vec<bool>,
    /// The unsatisfied checks of each cluster on the way to this one, and then its own.
    unsatisfied: Vec<u32>,
    /// The free columns of the packed checks.
    packed: Lines,
    /// For each check, twice the last packing that it was compared with, plus 1 if it met that.
    met: Vec<u64>,
    packings: u64,
    /// The columns to try, for each cluster on the way to this one.
    tries: Vec<u32>,
    barred: Vec<u32>,
    /// For each stabiliser its weight, less the [`Self::share`] of each chosen column.
    room: Vec<u32>,
}

impl<'a> Cluster<'a> {
    pub(super) fn new(turn: Turn<'a>) -> Self {
        let Turn { system, tanner, stabilisers, .. } = turn;
        let strips = system.checks.strip_count();
        let mut free = Lines::zeros(strips);
        free.fill([u64::MAX; WORDS]);
        Self {
            turn,
            is_decoding: false,
            chosen: Vec::new(),
            free,
            free_count: tanner.columns_of.iter().map(|columns| columns.len() as u32).collect(),
            is_unsatisfied: vec![false; tanner.columns_of.len()],
            unsatisfied: Vec::new(),
            packed: Lines::zeros(strips),
            met: vec![0; tanner.columns_of.len()],
            packings: 0,
            tries: Vec::new(),
            barred: Vec::new(),
            room: stabilisers
                .iter()
                .flat_map(|[rows, _]| rows.iter())
                .map(|row| row.len() as u32)
                .collect(),
        }
    }

    pub(super) fn search(
        &mut self,
        known: &[usize],
        orbits: &[Vec<usize>],
        runner: &mut Runner,
    ) -> Result<(), Stop> {
        if !known.is_empty() {
            self.is_decoding = true;
            for &column in known {
                self.toggle(column);
            }
            let checks = 0..self.is_unsatisfied.len() as u32;
            self.unsatisfied =
                checks.filter(|&check| self.is_unsatisfied[check as usize]).collect();
            return self.grow(0, runner);
        }
        if let Some([rows, _]) = self.turn.stabilisers {
            rows.iter().enumerate().for_each(|(at, row)| self.bar_past_room(row, self.room[at]));
        }
        for orbit in orbits {
            for &column in orbit {
                if self.is_free(column as u32) {
                    self.bar(column as u32);
                    if column == orbit[0] {
                        self.take(column, 0, runner)?;
                    }
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn is_free(&self, column: u32) -> bool {
        bit(self.free.as_flattened(), column as usize)
    }

    #[inline(always)]
    fn share(&self, column: u32, stabiliser: &[u32]) -> u32 {
        2 + u32::from(!self.turn.uses_symmetries && stabiliser[0] == column)
    }

    #[inline(always)]
    fn bar_past_room(&mut self, stabiliser: &[u32], room: u32) {
        let too_large = match room {
            3.. => 0,
            2 => usize::from(!self.turn.uses_symmetries),
            _ => stabiliser.len(),
        };
        for &column in &stabiliser[..too_large] {
            if self.is_free(column) {
                self.bar(column);
            }
        }
    }

    #[inline(always)]
    fn toggle(&mut self, column: usize) {
        for &check in self.turn.tanner.checks_of.get(column) {
            self.is_unsatisfied[check as usize] ^= true;
        }
    }

    #[inline(always)]
    fn bar(&mut self, column: u32) {
        flip(self.free.as_flattened_mut(), column as usize);
        for &check in self.turn.tanner.checks_of.get(column as usize) {
            self.free_count[check as usize] -= 1;
        }
        self.barred.push(column);
    }

    #[inline(always)]
    fn unbar_from(&mut self, first: usize) {
        for &column in &self.barred[first..] {
            flip(self.free.as_flattened_mut(), column as usize);
            for &check in self.turn.tanner.checks_of.get(column as usize) {
                self.free_count[check as usize] += 1;
            }
        }
        self.barred.truncate(first);
    }

    /// Searches on with one more column, which is barred already. The present unsatisfied checks
    /// start at `first`.
    #[inline(always)]
    fn take(&mut self, column: usize, first: usize, runner: &mut Runner) -> Result<(), Stop> {
        self.toggle(column);
        self.chosen.push(column);
        let end = self.unsatisfied.len();
        self.unsatisfied.extend_from_slice(self.turn.tanner.checks_of.get(column));
        self.unsatisfied.extend_from_within(first..end);
        let mut kept = end;
        for at in end..self.unsatisfied.len() {
            let check = self.unsatisfied[at];
            self.unsatisfied[kept] = check;
            kept += usize::from(self.is_unsatisfied[check as usize]);
        }
        self.unsatisfied.truncate(kept);
        let first_barred = self.barred.len();
        if let Some([rows, stabilisers_of]) = self.turn.stabilisers {
            for at in stabilisers_of.get(column).iter().map(|&at| at as usize) {
                self.room[at] -= self.share(column as u32, rows.get(at));
                self.bar_past_room(rows.get(at), self.room[at]);
            }
        }
        self.grow(end, runner)?;
        if let Some([rows, stabilisers_of]) = self.turn.stabilisers {
            for at in stabilisers_of.get(column).iter().map(|&at| at as usize) {
                self.room[at] += self.share(column as u32, rows.get(at));
            }
        }
        self.unbar_from(first_barred);
        self.unsatisfied.truncate(end);
        self.chosen.pop();
        self.toggle(column);
        Ok(())
    }

    fn grow(&mut self, first: usize, runner: &mut Runner) -> Result<(), Stop> {
        let size = self.chosen.len();
        let is_finished = first == self.unsatisfied.len();
        if (size == self.turn.task_size || (is_finished && size < self.turn.task_size))
            && !runner.claim()?
        {
            return Ok(());
        }
        if is_finished {
            let is_wanted = self.is_decoding || self.turn.system.is_logical(&self.chosen);
            return if is_wanted { runner.offer(self.chosen.clone()) } else { Ok(()) };
        }
        self.turn.system.instructions.run(
            #[inline(always)]
            || self.branch(first, runner),
        )
    }

    #[inline(always)]
    fn branch(&mut self, first: usize, runner: &mut Runner) -> Result<(), Stop> {
        let first_try = self.tries.len();
        let first_barred = self.barred.len();
        let (check, work) = if self.free.len() == 1 {
            self.list_tries::<true>(first)
        } else {
            self.list_tries::<false>(first)
        };
        if self.chosen.len() < self.turn.task_size {
            runner.pass(work)
        } else {
            runner.spend(work)
        }?;
        let end = self.tries.len();
        if end == first_try {
            return Ok(());
        }
        let mut next_try = first_try;
        for &column in self.turn.tanner.columns_of.get(check) {
            if self.tries.get(next_try) == Some(&column) {
                next_try += 1;
            } else if self.is_free(column) {
                self.bar(column);
            }
        }
        for at in first_try..end {
            self.bar(self.tries[at]);
            self.take(self.tries[at] as usize, first, runner)?;
        }
        self.tries.truncate(first_try);
        self.unbar_from(first_barred);
        Ok(())
    }

    /// Picks the unsatisfied check with the fewest free columns, and lists those of them that the
    /// bounds allow. It gives that check and the work done.
    #[inline(always)]
    fn list_tries<const ONE_STRIP: bool>(&mut self, first: usize) -> (usize, usize) {
        let tanner = self.turn.tanner;
        let unsatisfied = &self.unsatisfied[first..];
        let left = self.turn.heaviest - self.chosen.len();
        let key =
            |&check: &u32| u64::from(self.free_count[check as usize]) << 32 | u64::from(check);
        let branch = unsatisfied.iter().map(key).min().unwrap_or(0) as u32 as usize;
        if left == 0 || self.free_count[branch] == 0 {
            return (branch, 20);
        }
        let mut one_line = [Line::default()];
        let packed = if ONE_STRIP { &mut one_line[..] } else { &mut self.packed[..] };
        packed.fill(Line::default());
        let free = &self.free[..];
        let mut needed = 0;
        let parts =
            |check: usize| if ONE_STRIP { check..check + 1 } else { tanner.strips_of.range(check) };
        let strip = |part: usize| if ONE_STRIP { 0 } else { tanner.strips_of.item(part) };
        let lines = &tanner.lines[..];
        for check in
            unsatisfied.iter().map(|&check| check as usize).filter(|&check| check != branch)
        {
            if !check_meets::<ONE_STRIP>(tanner, check, packed) {
                needed += 1;
                for part in parts(check) {
                    add_common(&mut packed[strip(part)], &lines[part], &free[strip(part)]);
                }
            }
        }
        let mut work = 30 + unsatisfied.len();
        self.packings += 1;
        if needed <= left {
            for &column in tanner.columns_of.get(branch) {
                let at = column as usize;
                if !bit(free.as_flattened(), at) {
                    continue;
                }
                let mut needed = needed - usize::from(bit(packed.as_flattened(), at));
                let checks = tanner.checks_of.get(at);
                let mut mended = 0;
                for (&check, &is_apart) in
                    checks.iter().zip(&tanner.is_apart[tanner.checks_of.range(at)])
                {
                    let is_mended = self.is_unsatisfied[check as usize];
                    let is_met = if ONE_STRIP {
                        check_meets::<true>(tanner, check as usize, packed)
                    } else {
                        // The columns of one check share most of their other checks.
                        let known = &mut self.met[check as usize];
                        if *known / 2 != self.packings {
                            let is_met = check_meets::<false>(tanner, check as usize, packed);
                            *known = 2 * self.packings + u64::from(is_met);
                        }
                        *known % 2 == 1
                    };
                    mended += usize::from(is_mended);
                    needed += usize::from(is_apart && !is_mended && !is_met);
                }
                let after = unsatisfied.len() + checks.len() - 2 * mended;
                if needed < left && after <= tanner.degree * (left - 1) {
                    self.tries.push(column);
                }
                work += 2 * checks.len();
            }
        }
        (branch, work * (1 + lines.len() / tanner.columns_of.len()))
    }
}

/// A plain loop, since an iterator's `any` is not always inlined, and then lacks the instructions.
#[inline(always)]
fn check_meets<const ONE_STRIP: bool>(tanner: &Tanner, check: usize, packed: &[Line]) -> bool {
    if ONE_STRIP {
        return meets(&tanner.lines[check], &packed[0]);
    }
    for part in tanner.strips_of.range(check) {
        if meets(&tanner.lines[part], &packed[tanner.strips_of.item(part)]) {
            return true;
        }
    }
    false
}

#[inline(always)]
fn add_common(sum: &mut Line, first: &Line, second: &Line) {
    for at in 0..WORDS {
        sum[at] |= first[at] & second[at];
    }
}

#[inline(always)]
fn meets(first: &Line, second: &Line) -> bool {
    (0..WORDS).fold(0, |common, at| common | first[at] & second[at]) != 0
}
