//! The further time and memory that Baekjoon gives to some languages, as the testcase.ac archive has it.

use std::time::Duration;

use crate::process::limits::Limits;
use crate::program::{Language, Source};

struct Allowance {
    time_factor: u32,
    more_seconds: u64,
    memory_factor: usize,
    more_mebibytes: usize,
}

pub(super) fn at_baekjoon(limits: Limits, solution: &Source) -> Limits {
    let script = Allowance { time_factor: 3, more_seconds: 2, memory_factor: 2, more_mebibytes: 0 };
    let allowance = match solution.language() {
        Some(Language::Python) if solution.is_for_pypy() => {
            Allowance { more_mebibytes: 128, ..script }
        }
        Some(Language::Python) => Allowance { more_mebibytes: 32, ..script },
        Some(Language::JavaScript) => script,
        Some(Language::Java) => {
            Allowance { time_factor: 2, more_seconds: 1, memory_factor: 2, more_mebibytes: 16 }
        }
        Some(Language::Rust) => {
            Allowance { time_factor: 1, more_seconds: 0, memory_factor: 1, more_mebibytes: 16 }
        }
        Some(Language::C | Language::Cpp) | None => return limits,
    };
    let memory = limits.memory.saturating_mul(allowance.memory_factor);
    Limits {
        time: limits.time * allowance.time_factor + Duration::from_secs(allowance.more_seconds),
        memory: memory.saturating_add(allowance.more_mebibytes << 20),
        ..limits
    }
}
