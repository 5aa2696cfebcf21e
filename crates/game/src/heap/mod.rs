//! Heap games whose values are computed heap after heap: octal and hexadecimal games, subtraction
//! games, all-but subtraction games and Grundy's game.

pub(super) mod all_but;
pub(super) mod amounts;
pub(super) mod back_end;
pub(super) mod code;
mod engine;
mod growth;
mod hexadecimal;
mod repeats;
pub(super) mod rules;
mod saltus;
pub(super) mod table;
