//! What the worker calls, and what it provides. The worker writes a request where `reserve` says,
//! calls `answer`, and is given the reply through `reply`.
#![expect(unsafe_code, reason = "for linking alone: no pointer is read here")]

use std::cell::RefCell;

use moonring::Budget;

use crate::Engine;

/// A quarter of what a module can address.
const MEMORY_LIMIT: usize = 1 << 30;

#[global_allocator]
static ALLOCATOR: moonring::CountingAllocator = moonring::CountingAllocator;

#[link(wasm_import_module = "worker")]
unsafe extern "C" {
    safe fn reply(json: *const u8, length: usize);
    safe fn progress(unit: *const u8, length: usize, done: f64);
    safe fn is_late() -> bool;
}

thread_local! {
    static REQUEST: RefCell<Vec<u8>> = RefCell::default();
    static ENGINE: RefCell<Engine> = RefCell::default();
}

#[unsafe(no_mangle)]
extern "C" fn reserve(length: usize) -> *mut u8 {
    REQUEST.set(vec![0; length]);
    REQUEST.with_borrow_mut(Vec::as_mut_ptr)
}

#[unsafe(no_mangle)]
extern "C" fn answer() {
    let request = serde_json::from_slice(&REQUEST.take()).unwrap_or_default();
    let budget = Budget::new()
        .with_memory_limit(MEMORY_LIMIT)
        .with_cancellation(|| is_late())
        .with_progress(|now| progress(now.unit().as_ptr(), now.unit().len(), now.done() as f64));
    let json = ENGINE.with_borrow_mut(|engine| engine.answer(&request, &budget)).to_string();
    reply(json.as_ptr(), json.len());
}
