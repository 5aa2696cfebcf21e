//! What an oracle remembers, and what it forgets first.

use rustc_hash::FxHashMap;

/// Steps left, or one of the two values below.
pub(super) type Steps = u32;
pub(super) const UNKNOWN: Steps = Steps::MAX;
/// The goal cannot be reached.
pub(super) const NEVER: Steps = Steps::MAX - 1;

/// What an entry of a map takes beside its words, with the map at its emptiest.
const ENTRY_BYTES: usize = 128;

#[derive(Clone, Debug)]
struct Field {
    /// For each spot.
    steps: Vec<Steps>,
    last_used: u64,
}

/// The steps left from states. A state is a row: each walker's spot, then the inventory.
#[derive(Clone, Debug, Default)]
pub(super) struct Memory {
    /// For one walker, by inventory.
    fields: FxHashMap<Box<[u64]>, Field>,
    field_bytes: usize,
    states: FxHashMap<Box<[u64]>, Steps>,
    state_bytes: usize,
    clock: u64,
}

impl Memory {
    pub(super) fn bytes(&self) -> usize {
        self.field_bytes + self.state_bytes
    }

    #[inline]
    pub(super) fn recall(&mut self, row: &[u64]) -> Option<Steps> {
        if let Some(field) = self.fields.get_mut(&row[1..]) {
            self.clock += 1;
            field.last_used = self.clock;
            if field.steps[row[0] as usize] != UNKNOWN {
                return Some(field.steps[row[0] as usize]);
            }
        }
        self.states.get(row).copied()
    }

    /// Remembers one state, within `room` bytes in all.
    pub(super) fn keep_state(&mut self, row: &[u64], steps: Steps, room: usize) {
        let bytes = ENTRY_BYTES + size_of_val(row);
        if self.make_room(bytes, room) && self.states.insert(row.into(), steps).is_none() {
            self.state_bytes += bytes;
        }
    }

    /// Remembers a field, within `room` bytes in all.
    pub(super) fn keep_field(&mut self, items: &[u64], steps: Vec<Steps>, room: usize) {
        let bytes = field_bytes(items, &steps);
        if self.make_room(bytes, room) {
            self.field_bytes += bytes;
            self.clock += 1;
            self.fields.insert(items.into(), Field { steps, last_used: self.clock });
        }
    }

    /// Takes a field out, to be added to.
    pub(super) fn take_field(&mut self, items: &[u64]) -> Option<Vec<Steps>> {
        let steps = self.fields.remove(items)?.steps;
        self.field_bytes -= field_bytes(items, &steps);
        Some(steps)
    }

    /// Forgets until `more` bytes fit, and says whether they do. Fields go first, the older half
    /// at a time, since they are quickly filled again from the states.
    pub(super) fn make_room(&mut self, more: usize, room: usize) -> bool {
        while self.bytes() + more > room && self.bytes() > 0 {
            if self.state_bytes > self.field_bytes {
                (self.states, self.state_bytes) = Default::default();
                continue;
            }
            let mut uses: Vec<u64> = self.fields.values().map(|field| field.last_used).collect();
            let middle = (uses.len() - 1) / 2;
            let stale = *uses.select_nth_unstable(middle).1;
            for (items, field) in self.fields.extract_if(|_, field| field.last_used <= stale) {
                self.field_bytes -= field_bytes(&items, &field.steps);
            }
            self.fields.shrink_to_fit();
        }
        more <= room
    }
}

fn field_bytes(items: &[u64], steps: &[Steps]) -> usize {
    ENTRY_BYTES + size_of_val(items) + size_of_val(steps)
}
